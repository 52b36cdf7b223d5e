//! From a recording's step to the action that it names.

use super::documents::{damage_problem, field_line};
use super::format::StepDocument;
use crate::base::problem::Problem;
use crate::base::source::Source;
use crate::base::words::quoted;
use crate::lang::{self, Command, Constants, MazeCommand, StmtKind};
use crate::session::Action;

/// Parses a step's command. It accepts only an [`Action`], so a replay can never touch a file or
/// ask a strategy.
pub fn read_action(
    step: &StepDocument,
    number: usize,
    document: &Source,
) -> Result<Action, Problem> {
    parse_action(step).map_err(|cause| {
        let message = format!("step {number} cannot be replayed: {cause}");
        damage_problem(document, field_line(document, "command"), message)
    })
}

fn parse_action(step: &StepDocument) -> Result<Action, String> {
    let robots = step.robots.as_ref().map(|steps| format!(" robots {steps}"));
    let source = Source::new("", step.command.clone() + &robots.unwrap_or_default(), 1);
    let cause = |problem: Problem| problem.message.clone();
    match lang::recorded_command(&source).map_err(cause)? {
        Some(StmtKind::Act(action)) => Ok(action),
        Some(StmtKind::Move { user_move, .. }) => Ok(Action::Round(user_move, [].into())),
        Some(StmtKind::Template(template)) => template.resolve(&mut Constants).map_err(cause),
        Some(StmtKind::Command(ref command))
            if let Command::Maze(MazeCommand::BadLayout(_, error)) = &**command =>
        {
            Err(error.to_string())
        }
        _ => Err(format!(
            "{} is not one command that only plays, and a replay runs nothing else",
            quoted(&step.command)
        )),
    }
}
