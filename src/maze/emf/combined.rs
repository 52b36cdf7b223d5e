//! The course's two spellings for a maze and its moves in one file.

use nom::branch::alt;
use nom::bytes::complete::{tag, take, take_till, take_until, take_while1};
use nom::character::complete::anychar;
use nom::combinator::{eof, opt, verify};
use nom::error::{ErrorKind, ParseError};
use nom::multi::many0_count;
use nom::sequence::{delimited, preceded, terminated};
use nom::{IResult, Offset, Parser};

use super::Warning;
use super::line::{Line, is_filler, skip_title};
use crate::maze::{MazeError, MazeFault};

/// A piece of the file, with its offset.
type Piece<'a> = (usize, &'a str);

const QUOTES: [char; 3] = ['"', '“', '”'];

/// Where the maze and the moves are in a file that holds both.
pub struct CombinedFile<'a> {
    rows: Option<Piece<'a>>,
    /// The characters that separate the rows.
    row_ends: &'static [char],
    moves: Option<Piece<'a>>,
    end: usize,
    pub titles: Vec<Warning>,
}

impl<'a> CombinedFile<'a> {
    pub fn rows(&self) -> Result<impl Iterator<Item = Piece<'a>> + Clone + use<'a>, MazeError> {
        let (offset, text) = self.rows.ok_or_else(|| self.missing("a `@maze` section"))?;
        Ok(text
            .split(self.row_ends)
            .map(move |row| (offset + text.offset(row), row)))
    }

    pub fn moves(&self) -> Result<Piece<'a>, MazeError> {
        self.moves
            .ok_or_else(|| self.missing("a `@directions` section"))
    }

    fn missing(&self, what: &'static str) -> MazeError {
        MazeFault::Expected(what).at(self.end..self.end)
    }
}

/// Finds the two parts, if the file is in one of these spellings.
pub fn split(text: &str) -> Result<Option<CombinedFile<'_>>, MazeError> {
    let mut titles = Vec::new();
    for line in Line::all(text).filter(|line| !line.is_comment()) {
        let mut both = terminated(alt((tuple, sections)), required("the end of the file", eof));
        match both.parse(&text[line.offset..]) {
            Ok((
                _,
                Contents {
                    rows,
                    row_ends,
                    moves,
                },
            )) => {
                let placed = |piece| (text.offset(piece), piece);
                return Ok(Some(CombinedFile {
                    rows: rows.map(placed),
                    row_ends,
                    moves: moves.map(placed),
                    end: text.len(),
                    titles,
                }));
            }
            Err(nom::Err::Failure(Unexpected { rest, instead_of })) => {
                let at = text.offset(rest);
                return Err(MazeFault::Expected(instead_of).at(at..at));
            }
            Err(_) if line.is_mostly_symbols() || skip_title(line, &mut titles).is_err() => break,
            Err(_) => {}
        }
    }
    Ok(None)
}

struct Contents<'a> {
    rows: Option<&'a str>,
    row_ends: &'static [char],
    moves: Option<&'a str>,
}

struct Unexpected<'a> {
    rest: &'a str,
    instead_of: &'static str,
}

impl<'a> ParseError<&'a str> for Unexpected<'a> {
    fn from_error_kind(rest: &'a str, _: ErrorKind) -> Self {
        Self {
            rest,
            instead_of: "something else",
        }
    }

    fn append(_: &'a str, _: ErrorKind, inner: Self) -> Self {
        inner
    }
}

type ParseResult<'a, T> = IResult<&'a str, T, Unexpected<'a>>;

/// `("lrd", ["xxx", "x1g"])`, in either order.
fn tuple(text: &str) -> ParseResult<'_, Contents<'_>> {
    const BOTH: &str = "the moves in quotes and the rows in `[ ]`";
    let moves_first = (quoted_moves, required(BOTH, quoted_rows));
    let rows_first = (quoted_rows, required(BOTH, quoted_moves)).map(|(rows, moves)| (moves, rows));
    delimited(
        token("("),
        alt((moves_first, rows_first)),
        required("`)`", tag(")")),
    )
    .map(|(moves, rows)| Contents {
        rows: Some(rows),
        row_ends: &QUOTES,
        moves: Some(moves),
    })
    .parse(text)
}

fn quoted_moves(text: &str) -> ParseResult<'_, &str> {
    let moves = terminated(take_till(|symbol| symbol == '"' || symbol == '”'), anychar);
    preceded(
        alt((token("\""), token("“"))),
        unless_missing("a closing quote for the moves that begin", moves),
    )
    .parse(text)
}

fn quoted_rows(text: &str) -> ParseResult<'_, &str> {
    preceded(
        token("["),
        up_to("]", "a closing `]` for the rows that begin"),
    )
    .parse(text)
}

/// A `@maze` and a `@directions` section, in either order. One may be missing: that is an error
/// only when [`CombinedFile`] is asked for it.
fn sections(text: &str) -> ParseResult<'_, Contents<'_>> {
    let maze_first = (maze_section.map(Some), opt(directions_section));
    let directions_first =
        (directions_section, opt(maze_section)).map(|(moves, rows)| (rows, Some(moves)));
    alt((maze_first, directions_first))
        .map(|(rows, moves)| Contents {
            rows,
            row_ends: &['|'],
            moves,
        })
        .parse(text)
}

/// `@maze /* << xxx | x1g >> */`.
fn maze_section(text: &str) -> ParseResult<'_, &str> {
    let rows = preceded(
        required("`<<`", tag("<<")),
        up_to(">>", "a closing `>>` for the rows that begin"),
    );
    section("@maze", rows).parse(text)
}

/// `@directions /* // l * r --> */`.
fn directions_section(text: &str) -> ParseResult<'_, &str> {
    let moves = preceded(
        required("`//`", tag("//")),
        up_to("-->", "a closing `-->` for the moves that begin"),
    );
    section("@directions", moves).parse(text)
}

trait TextParser<'a>: Parser<&'a str, Output = &'a str, Error = Unexpected<'a>> {}

impl<'a, P: Parser<&'a str, Output = &'a str, Error = Unexpected<'a>>> TextParser<'a> for P {}

fn section<'a>(name: &'static str, content: impl TextParser<'a>) -> impl TextParser<'a> {
    delimited(
        (token(name), required("`/*`", tag("/*"))),
        content,
        required("`*/`", tag("*/")),
    )
}

/// White space, separators and comments.
fn gap(text: &str) -> ParseResult<'_, usize> {
    let filler = take_while1(|symbol| is_filler(symbol) && !QUOTES.contains(&symbol));
    many0_count(alt((
        filler,
        preceded(
            tag("#"),
            take_till(|symbol| symbol == '\n' || symbol == '\r'),
        ),
    )))
    .parse(text)
}

fn token<'a>(token: &'static str) -> impl TextParser<'a> {
    let is_token = move |found: &str| found.eq_ignore_ascii_case(token);
    preceded(gap, verify(take(token.chars().count()), is_token))
}

fn up_to<'a>(end: &'static str, what: &'static str) -> impl TextParser<'a> {
    unless_missing(what, terminated(take_until(end), tag(end)))
}

/// Skips a gap and runs `parser`. If that fails, the error is final and says that `what` was
/// expected.
fn required<'a>(what: &'static str, parser: impl TextParser<'a>) -> impl TextParser<'a> {
    preceded(gap, unless_missing(what, parser))
}

fn unless_missing<'a>(
    instead_of: &'static str,
    mut parser: impl TextParser<'a>,
) -> impl TextParser<'a> {
    move |rest| match parser.parse(rest) {
        Err(nom::Err::Error(_)) => Err(nom::Err::Failure(Unexpected { rest, instead_of })),
        parsed => parsed,
    }
}
