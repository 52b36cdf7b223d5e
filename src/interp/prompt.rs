//! The statements that can be typed at a prompt, and cannot stand in a script.

use super::{Body, Run, Stop, TerminalMode};
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::words::{brief, counted};
use crate::files::folder_of;
use crate::lang::{ExportOptions, Expr, ExprKind, PromptCommand, Stmt, Target};
use crate::recording::{Fate, Step, steps_from};
use crate::session::{GameKind, Journal};

/// How many steps `history` lists, unless it is given a number.
const HISTORY_STEPS: usize = 1000;
/// A longer value or command is cut in a listing. A whole board of the spaceship game still fits.
const LISTED_CHARS: usize = 160;

impl Run<'_> {
    #[inline(never)]
    pub(super) fn prompt_command(
        &mut self,
        command: &PromptCommand,
        stmt: &Stmt,
    ) -> Result<(), Stop> {
        let in_view = self.interpreter.state.session.games().in_view();
        let body = match command {
            PromptCommand::InView { maze, .. } if in_view == GameKind::Maze => {
                return self.block(std::slice::from_ref(maze)).map(drop);
            }
            PromptCommand::InView { space, maze } if space.is_empty() => {
                let problem = Problem::new(
                    ErrorCode::Syntax,
                    "these are moves in the maze, which is not in view",
                );
                return Err(problem
                    .with_help(format!(
                        "the ship moves with w a s d; for the maze, type `{maze}`"
                    ))
                    .into());
            }
            PromptCommand::InView { space, .. } => return self.block(space).map(drop),
            PromptCommand::Value(value) => self.printed_value(value)?,
            PromptCommand::Comparison(cond) => Body::Print(u8::from(self.holds(cond)?).to_string()),
            PromptCommand::Export(target, options) => self.export(target, *options, stmt)?,
            PromptCommand::Vars => self.vars(),
            PromptCommand::History(count) => {
                let count = self.evaluate_optional_count(count)?;
                history(
                    &self.interpreter.state.journal,
                    count.unwrap_or(HISTORY_STEPS),
                )
            }
            PromptCommand::Replay(path) => {
                let path = path.as_ref().map(|path| self.locate(path)).transpose()?;
                self.frontend
                    .enter_mode(TerminalMode::Replay(path), self.interpreter)?;
                Body::Done
            }
            PromptCommand::Clear => Body::ClearScreen,
            PromptCommand::Puzzles(game) => {
                self.frontend.enter_mode(
                    TerminalMode::Puzzles(game.unwrap_or(in_view)),
                    self.interpreter,
                )?;
                Body::Done
            }
        };
        self.answer(stmt, body.into())
    }

    /// A procedure that returns no value is called for what it does, so its `[]` is not printed.
    fn printed_value(&mut self, value: &Expr) -> Result<Body<'static>, Stop> {
        let value = match &value.kind {
            ExprKind::Call(call) => self.returned_by(call, value.span)?,
            _ => Some(value.evaluate(self)?),
        };
        Ok(value.map_or(Body::Done, |value| Body::Print(value.to_string())))
    }

    fn export(
        &mut self,
        target: &Target,
        options: ExportOptions,
        stmt: &Stmt,
    ) -> Result<Body<'static>, Stop> {
        if self.interpreter.state.journal.entries().is_empty() {
            return Err(Problem::new(
                Cause::NothingFound,
                "there is nothing to export, since nothing has been played yet",
            )
            .into());
        }
        // `spaceship` and `maze` bring a game into view without a step.
        let in_view = self.interpreter.state.session.games().in_view();
        let options = ExportOptions {
            game: options.to.is_none().then_some(in_view),
            ..options
        };
        let path = self.write_target(target, stmt, |run, files, path| {
            let bytes = run.exported(path, options)?;
            files.create_folder(folder_of(path))?;
            files.write(path, &bytes, target.overwrite)
        })?;
        Ok(Body::Exported(path))
    }

    fn vars(&self) -> Body<'static> {
        let bindings = &self.interpreter.bindings;
        let mut variables: Vec<_> = bindings.named_variables().collect();
        variables.sort_by_key(|&(name, _)| name);
        let mut procedures: Vec<String> = bindings
            .procedures
            .iter()
            .flatten()
            .map(|defined| format!("def {}", defined.procedure.signature()))
            .collect();
        procedures.sort();
        let variables = variables
            .iter()
            .map(|(name, value)| format!("${name} = {}", brief(&value.to_string(), LISTED_CHARS)));
        let mut lines: Vec<String> = variables.chain(procedures).collect();
        if lines.is_empty() {
            lines.push(
                "There are no variables or procedures yet. `let` and `def` make them.".into(),
            );
        }
        Body::Listing(lines)
    }
}

/// The last `count` steps.
fn history(journal: &Journal, count: usize) -> Body<'static> {
    let entries = journal.entries();
    let first = entries.len().saturating_sub(count);
    let width = entries.len().to_string().len();
    let mut lines = Vec::new();
    if entries.is_empty() {
        lines.push("There are no steps yet.".into());
    } else if first > 0 {
        lines.push(format!("({} left out)", counted(first, "earlier step")));
    }
    for Step {
        number,
        action,
        fate,
    } in steps_from(journal, first + 1)
    {
        let remark = match fate {
            Fate::Stands => "",
            Fate::Refused => "  # refused",
            Fate::Undone => "  # undone",
        };
        lines.push(format!(
            "{number:>width$}  {}{remark}",
            brief(&action.to_string(), LISTED_CHARS)
        ));
    }
    Body::Listing(lines)
}
