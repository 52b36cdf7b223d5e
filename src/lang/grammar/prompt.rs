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
use super::terminal::{
    comma, either, keyword, map_token, statement_end, suggesting, token, with_usage,
};
use super::text::path;
use super::value::{no_value, sum, value};
use super::{GrammarRule, Parse, lexeme, maze};
use crate::base::grid::Direction;
use crate::base::source::Dialect;
use crate::lang::syntax::{
    ArgNode, CommandNode, ExportOptions, KeywordOnly, PromptNode, Role, StmtNode, TargetNode,
    WordArgNode,
};
use crate::session::GameKind;

/// The commands that both games have. Each means that of the game which is in view when it runs.
const SHARED_WORDS: [&str; 7] = [
    "hint", "solve", "show", "restart", "status", "analyze", "review",
];

/// A statement at a prompt.
pub fn typed_statement(before: ParserInput) -> Parse<StmtNode> {
    let start = before.after_blanks();
    let (after, word) = lexeme::keyword(start.text).unwrap_or_default();
    if let Some((after, help)) = start.text.strip_prefix('?').zip(table::find("help")) {
        return by_entry(start, help, start.accept(Role::Command, after).0);
    }
    let word = table::find(word).map_or(word, |entry| entry.word);
    let is = |known: &str| word.eq_ignore_ascii_case(known);
    let after_word = || start.accept(Role::Command, after).0;

    let saves_maze = is("save") && lexeme::file_ending_in(".emf", after).is_some();
    let saves_picture = is("save")
        && [".svg", ".png"]
            .into_iter()
            .any(|ending| lexeme::file_ending_in(ending, after).is_some());
    if saves_picture
        && let Some((space, maze)) = Group::Spaceship.find(word).zip(Group::Maze.find(word))
    {
        let (_, space) = by_entry(start, space, after_word())?;
        let (rest, maze) = by_entry(start, maze, after_word())?;
        return Ok((rest, in_view(Some(space.command), maze)));
    }
    if let Some(entry) = Group::Maze
        .find(word)
        .filter(|_| saves_maze || SHARED_WORDS.into_iter().any(is))
    {
        let (rest, maze) = by_entry(start, entry, after_word())?;
        // Only the maze's commands take anything after these words.
        let is_shared = lexeme::ends_statement(lexeme::after_blanks(after));
        let space = Group::Spaceship
            .find(word)
            .and_then(|entry| (entry.rule)(rest).ok());
        return Ok((
            rest,
            if is_shared {
                in_view(space.map(|(_, space)| space), maze)
            } else {
                maze
            },
        ));
    }
    if is_in_maze_possible(start)
        && lexeme::item(start.text).is_ok_and(|(more, item)| are_ways(item, more))
    {
        let (rest, maze) = without_command_word(start, maze_moves, before)?;
        return Ok((rest, in_view(as_ship_moves(&maze.command, start), maze)));
    }
    if is("maze") && statement_end(after_word()).is_ok() {
        after_word().suggest_words(|| Group::Maze.words());
        let show = |rest| Ok((rest, CommandNode::KeywordOnly(KeywordOnly::MazeShow)));
        return without_command_word(start, show, after_word());
    }
    if let Some(entry) = Group::Prompt
        .find(word)
        .filter(|entry| entry.is_meant_before(after))
    {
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

fn in_view(space: Option<CommandNode>, maze: StmtNode) -> StmtNode {
    let span = maze.span;
    let space = space.map(|command| StmtNode { span, command });
    StmtNode {
        span,
        command: command(PromptNode::InView { space, maze }),
    }
}

/// The game in view is known only for the first statement, where it gives a better error.
fn is_in_maze_possible(start: ParserInput) -> bool {
    let source = start.state.source;
    source.dialect == Dialect::MazePrompt || !source.text[..start.offset()].trim().is_empty()
}

/// Whether `word`, which `after` follows, begins moves in the maze.
fn are_ways(word: &str, after: &str) -> bool {
    let dictates_robots = lexeme::keyword(lexeme::after_blanks(after))
        .is_ok_and(|(_, next)| next.eq_ignore_ascii_case("robots"));
    is_maze_ways(word) && !dictates_robots
}

/// The same words as moves of the ship, if they can be that.
fn as_ship_moves(maze_moves: &CommandNode, start: ParserInput) -> Option<CommandNode> {
    let CommandNode::MazeMoves {
        ways, player: None, ..
    } = maze_moves
    else {
        return None;
    };
    lexeme::item(start.text)
        .ok()
        .and_then(|(_, first)| Direction::from_ship_word(first))?;
    let written = |way: &WordArgNode| match way {
        ArgNode::Written(span) => Some(ArgNode::Written(*span)),
        ArgNode::Computed(_) => None,
    };
    Some(CommandNode::Moves {
        is_bare: true,
        ways: ways.iter().map(written).collect::<Option<_>>()?,
        robots: None,
    })
}

/// What completion offers where a typed statement begins, beside the statements of a script.
pub fn candidates() -> impl Iterator<Item = Candidate> {
    Group::Prompt
        .words()
        .map(Candidate::Word)
        .chain([Candidate::Value])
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
    either(
        value,
        terminated(condition, cut(statement_end)).map(PromptNode::Comparison),
    )
    .parse(rest)
}

/// Whether a word is a direction in the maze, or several letters run together as in `lrd`.
fn is_maze_ways(word: &str) -> bool {
    Direction::from_maze_word(word).is_some()
        || word
            .bytes()
            .all(|letter| Direction::from_maze_letter(letter).is_some())
}

/// `l`, `l,r,d` or `l r d`. After a comma any word is taken, and a wrong one is refused at run
/// time.
fn maze_moves(rest: ParserInput) -> Parse<CommandNode> {
    let word = || token(Role::Command, lexeme::item, "a direction: u, d, l or r");
    let further = alt((
        preceded(comma, cut(word())),
        verify(word(), |&span| is_maze_ways(rest.spelling(span))),
    ));
    let (rest, (first, further, player)) = (word(), many0(further), maze::as_player).parse(rest)?;
    let ways = std::iter::once(first)
        .chain(further)
        .map(ArgNode::Written)
        .collect();
    Ok((
        rest,
        CommandNode::MazeMoves {
            is_plural: false,
            ways,
            player,
        },
    ))
}

/// Reads a block as in a script, so that a procedure or a test means the same wherever it was
/// written.
pub fn as_in_script<'a, T>(mut rule: impl GrammarRule<'a, T>) -> impl GrammarRule<'a, T> {
    move |rest: ParserInput<'a>| {
        let outside = rest.state.is_typed.replace(false);
        let parsed = rule.parse(rest);
        rest.state.is_typed.set(outside);
        parsed
    }
}

pub fn command(node: PromptNode) -> CommandNode {
    CommandNode::Prompt(Box::new(node))
}

/// An option may be spelled as on the command line, `--clean`, and may then stand before the file
/// too.
pub fn export(rest: ParserInput) -> Parse<CommandNode> {
    let (rest, (before, path, after)) = (
        many0(|rest| export_option(rest, true)),
        path,
        many0(suggesting(
            || EXPORT_OPTIONS,
            |rest| export_option(rest, false),
        )),
    )
        .parse(rest)?;
    let given = |name| {
        before
            .iter()
            .chain(&after)
            .rfind(|(option, _)| *option == name)
    };
    let step = |name| given(name).and_then(|&(_, step)| step);
    let options = ExportOptions {
        from: step("from"),
        to: step("to"),
        clean: given("clean").is_some(),
        live: given("live").is_some(),
        review: given("review").is_some(),
        game: None,
    };
    let is_forced = given("force").is_some();
    Ok((
        rest,
        command(PromptNode::Export(TargetNode { path, is_forced }, options)),
    ))
}

const EXPORT_OPTIONS: [&str; 6] = ["from", "to", "clean", "live", "review", "force"];

/// An option's name, and its step if it takes one.
fn export_option(rest: ParserInput, needs_dashes: bool) -> Parse<(&'static str, Option<usize>)> {
    let named = |word: &str| {
        let name = word
            .strip_prefix("--")
            .or((!needs_dashes).then_some(word))?;
        EXPORT_OPTIONS
            .into_iter()
            .find(|option| option.eq_ignore_ascii_case(name))
    };
    let expected = SyntaxErrorKind::Expected;
    let (rest, name) = map_token(Role::Keyword, lexeme::word, named, expected("an option"))(rest)?;
    if !["from", "to"].contains(&name.value) {
        return Ok((rest, (name.value, None)));
    }
    let number = |word: &str| word.parse().ok();
    let (rest, step) = cut(map_token(
        Role::Number,
        lexeme::word,
        number,
        expected("the number of a step"),
    ))
    .parse(rest)?;
    Ok((rest, (name.value, Some(step.value))))
}

pub fn replay(rest: ParserInput) -> Parse<CommandNode> {
    opt(path).map(PromptNode::Replay).map(command).parse(rest)
}

pub fn history(rest: ParserInput) -> Parse<CommandNode> {
    alt((no_value.map(|()| None), value("how many steps").map(Some)))
        .map(PromptNode::History)
        .map(command)
        .parse(rest)
}

pub fn puzzles(rest: ParserInput) -> Parse<CommandNode> {
    opt(alt((
        keyword("spaceship").map(|_| GameKind::Space),
        keyword("maze").map(|_| GameKind::Maze),
    )))
    .map(|named| command(PromptNode::Puzzles(named)))
    .parse(rest)
}
