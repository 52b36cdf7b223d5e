//! The statements that can be typed at a prompt, and cannot stand in a script.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt, verify};
use nom::multi::many0;
use nom::sequence::{preceded, terminated};

use super::condition::condition;
use super::error::{SyntaxErrorKind, Usage};
use super::parser_input::{Candidate, ParserInput};
use super::script::{by_entry, statement, without_command_word};
use super::table::{self, Group};
use super::terminal::{comma, either, keyword, map_token, statement_end, suggesting, token, with_usage};
use super::text::path;
use super::value::{no_value, sum, value};
use super::{GrammarRule, Parse, lexeme, maze};
use crate::base::grid::Direction;
use crate::base::source::Dialect;
use crate::lang::syntax::{
    ArgNode, CommandNode, ExportOptions, KeywordOnly, PromptNode, Role, StmtNode, TargetNode,
};
use crate::session::GameKind;

/// The commands that both games have, and that mean the maze's while the prompt shows the maze.
const SHARED_WORDS: [&str; 4] = ["hint", "solve", "show", "restart"];

/// A statement at a prompt. The statements after it are read as at the prompt of the game that it uses.
pub fn typed_statement(before: ParserInput) -> Parse<StmtNode> {
    let start = before.after_blanks();
    let dialect = &start.state.dialect;
    let is_in_maze = dialect.get() == Dialect::MazePrompt;
    let (after, word) = lexeme::keyword(start.text).unwrap_or_default();
    let is = |known: &str| word.eq_ignore_ascii_case(known);
    let after_word = || start.accept(Role::Command, after).0;

    let saves_maze = is("save") && lexeme::file_ending_in(".emf", after).is_some();
    if is_in_maze
        && let Some(entry) = Group::Maze.find(word).filter(|_| saves_maze || SHARED_WORDS.into_iter().any(is))
    {
        return by_entry(start, entry, after_word());
    }
    if is_in_maze && lexeme::item(start.text).is_ok_and(|(_, item)| is_maze_ways(item)) {
        return without_command_word(start, maze_moves, before);
    }
    if is("maze") {
        dialect.set(Dialect::MazePrompt);
        if statement_end(after_word()).is_ok() {
            after_word().suggest_words(|| Group::Maze.words());
            return without_command_word(
                start,
                |rest| Ok((rest, CommandNode::KeywordOnly(KeywordOnly::MazeShow))),
                after_word(),
            );
        }
    } else if is("spaceship") || (Group::Spaceship.find(word).is_some() && !is("strategy")) {
        dialect.set(Dialect::SpaceshipPrompt);
    }
    if let Some(entry) = Group::Prompt.find(word).filter(|entry| entry.is_meant_before(after)) {
        return by_entry(start, entry, after_word());
    }
    if begins_value(start.text, word) {
        return without_command_word(
            start,
            with_usage(Usage::Value, value_or_comparison).map(command),
            before,
        );
    }
    statement(before)
}

/// What completion offers where a typed statement begins, beside the statements of a script.
pub fn candidates() -> impl Iterator<Item = Candidate> {
    Group::Prompt.words().map(Candidate::Word).chain([Candidate::Value])
}

/// Whether `text`, whose first word is `word`, begins with a value and not with a command.
fn begins_value(text: &str, word: &str) -> bool {
    let is_command = word.eq_ignore_ascii_case("maze") || table::is_reserved(word);
    let is_number = text.starts_with(|first: char| first.is_ascii_digit() || "-−–".contains(first));
    is_number || lexeme::is_outcome_call(text) || (lexeme::begins_computed(text) && !is_command)
}

fn value_or_comparison(rest: ParserInput) -> Parse<PromptNode> {
    let mut value = terminated(sum, cut(statement_end)).map(PromptNode::Value);
    // `$x = 3` is more likely meant to set `x`, and to answer it with 0 would hide that it has not.
    let is_assignment = lexeme::variable(rest.after_blanks().text).is_ok_and(|(after, _)| {
        lexeme::comparison(lexeme::after_blanks(after)).is_ok_and(|(_, sign)| sign == "=")
    });
    if is_assignment {
        return value.parse(rest);
    }
    either(value, terminated(condition, cut(statement_end)).map(PromptNode::Comparison)).parse(rest)
}

/// Whether a word is a direction in the maze, or several letters run together as in `lrd`.
fn is_maze_ways(word: &str) -> bool {
    Direction::from_maze_word(word).is_some()
        || word.bytes().all(|letter| Direction::from_maze_letter(letter).is_some())
}

/// `l`, `l,r,d` or `l r d`. After a comma any word is taken, and a wrong one is refused at run time.
fn maze_moves(rest: ParserInput) -> Parse<CommandNode> {
    let word = || token(Role::Command, lexeme::item, "a direction: u, d, l or r");
    let further =
        alt((preceded(comma, cut(word())), verify(word(), |&span| is_maze_ways(rest.spelling(span)))));
    let (rest, (first, further, player)) = (word(), many0(further), maze::as_player).parse(rest)?;
    let ways = std::iter::once(first).chain(further).map(ArgNode::Written).collect();
    Ok((rest, CommandNode::MazeMoves { is_plural: false, ways, player }))
}

/// Reads a block as in a script, so that a procedure or a test means the same wherever it was written.
pub fn as_in_script<'a, T>(mut rule: impl GrammarRule<'a, T>) -> impl GrammarRule<'a, T> {
    move |rest: ParserInput<'a>| {
        let outside = rest.state.dialect.replace(Dialect::Script);
        let parsed = rule.parse(rest);
        rest.state.dialect.set(outside);
        parsed
    }
}

pub fn command(node: PromptNode) -> CommandNode {
    CommandNode::Prompt(Box::new(node))
}

/// An option may be spelled as on the command line, `--clean`, and may then stand before the file too.
pub fn export(rest: ParserInput) -> Parse<CommandNode> {
    const OPTIONS: [&str; 4] = ["clean", "live", "review", "force"];
    let option = |needs_dashes: bool| {
        let named = move |word: &str| {
            let name = word.strip_prefix("--").or((!needs_dashes).then_some(word))?;
            OPTIONS.into_iter().find(|option| option.eq_ignore_ascii_case(name))
        };
        map_token(Role::Keyword, lexeme::word, named, SyntaxErrorKind::Expected("an option"))
            .map(|option| option.value)
    };
    let (rest, (before, path, after)) =
        (many0(option(true)), path, many0(suggesting(|| OPTIONS, option(false)))).parse(rest)?;
    let [clean, live, review, is_forced] =
        OPTIONS.map(|option| before.contains(&option) || after.contains(&option));
    Ok((
        rest,
        command(PromptNode::Export(TargetNode { path, is_forced }, ExportOptions { clean, live, review })),
    ))
}

pub fn history(rest: ParserInput) -> Parse<CommandNode> {
    alt((no_value.map(|()| None), value("how many steps").map(Some)))
        .map(PromptNode::History)
        .map(command)
        .parse(rest)
}

pub fn puzzles(rest: ParserInput) -> Parse<CommandNode> {
    let in_view =
        if rest.state.dialect.get() == Dialect::MazePrompt { GameKind::Maze } else { GameKind::Space };
    opt(alt((keyword("spaceship").map(|_| GameKind::Space), keyword("maze").map(|_| GameKind::Maze))))
        .map(|named| command(PromptNode::Puzzles(named.unwrap_or(in_view))))
        .parse(rest)
}
