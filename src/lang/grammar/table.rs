//! The one table of commands. The parser, help, completion and the reference page all read it.

use super::{CommandRule, Parse, ParserInput, maze, procedure, prompt, scripting, session, space};
use crate::base::code::ErrorCode;
use crate::base::grid::Direction;
use crate::base::problem::Problem;
use crate::base::words::{Named, nearest, quoted, vocabulary};
pub use crate::lang::syntax::Form;
use crate::lang::syntax::{CommandNode, Function, KeywordOnly, PromptNode};

vocabulary! {
    /// A section of the table, which is also a topic of `help`.
    pub enum Group {
        Spaceship = "spaceship",
        Maze = "maze",
        Session = "session",
        Scripting = "scripting",
        Prompt = "prompt",
    }
}

/// A command's entry in the table: its word, its parser and its usage lines.
pub struct CommandEntry {
    /// The command's first word. In the maze group, it is the word after `maze`.
    pub word: &'static str,
    pub(super) rule: CommandRule,
    pub forms: &'static [Form],
    /// Whether no procedure can have this name. Otherwise the word with a `(` after it is a call.
    reserves_word: bool,
    /// Whether its braces hold statements, as opposed to the rows of a picture.
    pub has_blocks: bool,
}

impl CommandEntry {
    const fn with_blocks(self) -> Self {
        Self {
            has_blocks: true,
            ..self
        }
    }

    /// Whether its word means this command, if the text `after` follows the word.
    pub fn is_meant_before(&self, after: &str) -> bool {
        self.reserves_word || !after.starts_with('(')
    }
}

const fn form(usage: &'static str, summary: &'static str) -> Form {
    Form { usage, summary }
}

const fn entry(word: &'static str, rule: CommandRule, forms: &'static [Form]) -> CommandEntry {
    CommandEntry {
        word,
        rule,
        forms,
        reserves_word: false,
        has_blocks: false,
    }
}

/// No new command may use this, since it would break a script that has a procedure of that name.
const fn reserved(word: &'static str, rule: CommandRule, forms: &'static [Form]) -> CommandEntry {
    CommandEntry {
        reserves_word: true,
        ..entry(word, rule, forms)
    }
}

/// The rule for a command that takes no arguments.
fn keyword_only(rest: ParserInput, command: KeywordOnly) -> Parse<CommandNode> {
    Ok((rest, CommandNode::KeywordOnly(command)))
}

impl Group {
    pub fn entries(self) -> &'static [CommandEntry] {
        match self {
            Self::Spaceship => SPACESHIP,
            Self::Maze => MAZE,
            Self::Session => SESSION,
            Self::Scripting => SCRIPTING,
            Self::Prompt => PROMPT,
        }
    }

    pub fn words(self) -> impl Iterator<Item = &'static str> {
        self.entries().iter().map(|entry| entry.word)
    }

    pub fn find(self, word: &str) -> Option<&'static CommandEntry> {
        self.entries()
            .iter()
            .find(|entry| entry.word.eq_ignore_ascii_case(word))
    }

    pub fn forms(self) -> impl Iterator<Item = &'static Form> {
        self.entries().iter().flat_map(|entry| entry.forms)
    }
}

/// The groups whose words begin a statement of a script.
const TOP_LEVEL: [Group; 3] = [Group::Spaceship, Group::Session, Group::Scripting];

/// Other spellings that people try first.
const SYNONYMS: [(&str, &str); 2] = [("exit", "quit"), ("analyse", "analyze")];

/// The command that begins with this word or a synonym of it. The maze's commands are not searched.
pub fn find(word: &str) -> Option<&'static CommandEntry> {
    let listed = |word| TOP_LEVEL.into_iter().find_map(|group| group.find(word));
    listed(word).or_else(|| {
        let (_, standard) = SYNONYMS
            .iter()
            .find(|(synonym, _)| synonym.eq_ignore_ascii_case(word))?;
        listed(standard)
    })
}

/// Every word that begins a statement, but for the bare directions.
pub fn first_words() -> impl Iterator<Item = &'static str> {
    TOP_LEVEL.into_iter().flat_map(Group::words).chain(["maze"])
}

/// Whether a word is a command, a direction or a word of conditions, and so cannot name a
/// procedure.
pub fn is_reserved(name: &str) -> bool {
    let conditions = CONDITIONS
        .iter()
        .filter_map(|form| form.usage.split(' ').next());
    let mut words = conditions
        .filter(|word| word.starts_with(char::is_lowercase))
        .chain(["error", "and", "or", "in", "else"]);
    find(name).is_some_and(|entry| entry.reserves_word)
        || Direction::from_ship_word(name)
            .or_else(|| Direction::from_maze_word(name))
            .is_some()
        || words.any(|word| word.eq_ignore_ascii_case(name))
}

pub fn all_forms() -> impl Iterator<Item = &'static Form> {
    Group::ALL.iter().flat_map(|group| group.forms())
}

pub const CONDITIONS_TOPIC: &str = "conditions";
pub const FUNCTIONS_TOPIC: &str = "functions";

/// The single words that `help` takes.
pub fn topics() -> impl Iterator<Item = &'static str> {
    first_words()
        .chain(Group::Prompt.words())
        .chain(Group::ALL.iter().map(|group| group.name()))
        .chain([CONDITIONS_TOPIC, FUNCTIONS_TOPIC])
}

/// Fails with a suggestion unless `help` knows the topic.
pub fn check_topic(topic: &str) -> Result<(), Problem> {
    if Group::from_name(topic).is_some()
        || [CONDITIONS_TOPIC, FUNCTIONS_TOPIC].contains(&topic)
        || forms_about(topic).next().is_some()
    {
        return Ok(());
    }
    let help = nearest(topic, topics()).map_or("`help` lists the topics".into(), |suggestion| {
        format!("did you mean `help {suggestion}`?")
    });
    Err(Problem::new(
        ErrorCode::Syntax,
        format!("there is no help on {}", quoted(topic)),
    )
    .with_help(help))
}

/// The commands that begin with these words, also after `maze`, and the function of that name.
pub fn forms_about(words: &str) -> impl Iterator<Item = Form> {
    let begins = move |usage: &str| {
        usage
            .strip_prefix(words)
            .is_some_and(|rest| rest.is_empty() || rest.starts_with(' '))
    };
    let commands = all_forms().filter(move |form| {
        begins(form.usage) || form.usage.strip_prefix("maze ").is_some_and(begins)
    });
    commands
        .copied()
        .chain(Function::from_name(words).map(Function::form))
}

#[rustfmt::skip]
static SPACESHIP: &[CommandEntry] = &[
    reserved("move", space::ship_move, &[
        form("move DIR", "Moves your ship: `w` up, `a` left, `s` down, `d` right. `w` alone works too, and `move w,w,d` is three commands."),
        form("move DIR robots STEPS", "Also dictates the robots' turn, in order: `robots 7,7>6,6 2,9>3,8`, or `robots none`."),
    ]),
    reserved("place", space::place, &[
        form("place KIND ROW COL", "In setup, puts down `a` (asteroid), `m` (mine), `r` (robot) or `u` (user)."),
    ]),
    reserved("remove", space::remove, &[form("remove ROW COL", "In setup, clears a cell.")]),
    reserved("layout", space::layout, &[
        form("layout [fill a|.] { ROWS }", "A new game from a picture of ten rows of ten glyphs. With `fill` it may be smaller, and is the top left."),
    ]),
    reserved("new", space::new, &[
        form("new", "A new, empty game."),
        form("new random [asteroids N] [mines N] [robots N]", "A random board. Without counts, it is one that can be won against `hunter`."),
        form("new puzzle [moves N]", "A board where you can force a win in exactly N moves (3 unless given)."),
    ]),
    reserved("start", |rest| keyword_only(rest, KeywordOnly::Start), &[form("start", "Ends setup and begins play.")]),
    reserved("end", |rest| keyword_only(rest, KeywordOnly::End), &[form("end", "Ends play, in a draw.")]),
    reserved("pass", space::pass, &[form("pass [robots STEPS]", "Gives up the turn when your ship is boxed in.")]),
    reserved("restart", |rest| keyword_only(rest, KeywordOnly::Restart), &[
        form("restart", "Goes back to setup, with the layout that this game started from."),
    ]),
    reserved("autoplay", space::autoplay, &[
        form("autoplay [cautious|random] [rounds N]", "Plays your side until the end, or for N rounds (200 unless given)."),
    ]),
    reserved("strategy", space::strategy, &[
        form("strategy random|hunter|master", "Sets how the robots play. It begins as `hunter`."),
    ]),
    reserved("show", |rest| keyword_only(rest, KeywordOnly::Show), &[form("show", "Shows the board and the status.")]),
    reserved("status", |rest| keyword_only(rest, KeywordOnly::Status), &[form("status", "Shows the round, the inactive mines and the robots.")]),
    reserved("save", space::save, &[
        form("save FILE [force]", "Writes the position as a script that lays it out, or draws it as an .svg or a .png."),
    ]),
    reserved("hint", |rest| keyword_only(rest, KeywordOnly::Hint), &[form("hint", "Names a good move, and why.")]),
    reserved("analyze", |rest| keyword_only(rest, KeywordOnly::Analyze), &[form("analyze", "Says what each move leads to under best play.")]),
    reserved("solve", |rest| keyword_only(rest, KeywordOnly::Solve), &[
        form("solve", "Finds the shortest win against the present strategy and seed."),
    ]),
    reserved("review", |rest| keyword_only(rest, KeywordOnly::Review), &[
        form("review", "Lists the moves of this game that threw away a win or a draw against the robots played, each with a better one."),
    ]),
];

#[rustfmt::skip]
static MAZE: &[CommandEntry] = &[
    entry("move", maze::one_move, &[
        form("maze move WAY [as N]", "Slides the player whose turn it is `u`, `d`, `l` or `r`; `maze l` works too. With `as N`, that player moves and the turn stays."),
    ]),
    entry("moves", maze::moves, &[
        form("maze moves WAYS [as N]", "Makes a list of moves, such as `l,r,d`, as one command."),
        form("maze moves from FILE [as N]", "Makes the moves of an .emf file."),
    ]),
    entry("load", maze::load, &[form("maze load FILE", "Loads a maze from an .emf file.")]),
    entry("layout", maze::layout, &[form("maze layout { ROWS }", "Loads a maze from a picture.")]),
    entry("new", maze::new, &[form("maze new ROWS COLS [corridors] [players N]", "Makes a random maze that can be solved. With `corridors` its slides are long.")]),
    entry("show", |rest| keyword_only(rest, KeywordOnly::MazeShow), &[form("maze show", "Shows the whole maze.")]),
    entry("restart", |rest| keyword_only(rest, KeywordOnly::MazeRestart), &[form("maze restart", "Goes back to the maze as it was loaded.")]),
    entry("save", maze::save, &[form("maze save FILE [force]", "Writes the maze as an .emf file, or draws it as an .svg or a .png.")]),
    entry("hint", |rest| keyword_only(rest, KeywordOnly::MazeHint), &[form("maze hint", "Names the next move of a shortest solution.")]),
    entry("status", |rest| keyword_only(rest, KeywordOnly::MazeStatus), &[form("maze status", "Shows whose turn it is, and where the players are.")]),
    entry("analyze", |rest| keyword_only(rest, KeywordOnly::MazeAnalyze), &[form("maze analyze", "Gives the shortest solution's length for each move.")]),
    entry("review", |rest| keyword_only(rest, KeywordOnly::MazeReview), &[form("maze review", "Lists the moves that made the shortest solution longer.")]),
    entry("solve", maze::solve, &[
        form("maze solve [as N]", "Finds a shortest solution: in turn, or by player N alone."),
    ]),
];

#[rustfmt::skip]
static SESSION: &[CommandEntry] = &[
    reserved("undo", session::undo, &[form("undo [N]", "Takes back the last command that played or set up, or the last N, in either game.")]),
    reserved("redo", session::redo, &[form("redo [N]", "Plays again what was undone.")]),
    reserved("seed", session::seed, &[form("seed N", "Sets the seed of the generators, of `autoplay` and of the `random` robots.")]),
    reserved("note", session::note, &[form("note TEXT", "Prints commentary and keeps it in the recording. Without quotes it runs to the line end.")]),
    reserved("record", session::record, &[
        form("record FILE [force]", "Writes the session from its very beginning, then keeps appending. At a prompt, a name without an ending gets .replay.yaml."),
        form("record stop", "Stops appending."),
    ]),
    reserved("source", session::source, &[form("source FILE", "Runs a script in this session.")]),
    reserved("help", session::help, &[form("help [TOPIC]", "Explains a command, `conditions`, `functions`, or the rules of `spaceship` or `maze`.")]),
    reserved("tutorial", |rest| keyword_only(rest, KeywordOnly::Tutorial), &[form("tutorial", "Takes you through the lessons. Your games wait as they are.")]),
    reserved("play", |rest| keyword_only(rest, KeywordOnly::Play), &[form("play", "Plays full-screen, with keys and mouse.")]),
    reserved("quit", |rest| keyword_only(rest, KeywordOnly::Quit), &[form("quit", "Leaves, or ends a script early.")]),
];

#[rustfmt::skip]
static SCRIPTING: &[CommandEntry] = &[
    reserved("expect", scripting::expect, &[
        form("expect COND", "Fails unless the condition holds."),
        form("expect error [CODE] { COMMAND }", "Fails unless the one command is refused, with that code if one is given."),
    ]),
    reserved("let", scripting::assign, &[form("let NAME = VALUE", "Sets a variable for the rest of the session, or in a procedure for that call."), form("let NAME[KEY] = VALUE", "Sets an item of the variable's map or list.")]),
    reserved("print", scripting::print, &[form("print VALUE", "Prints a value. In a text by itself, each `$NAME` is filled in. It is not recorded.")]),
    reserved("repeat", scripting::repeat, &[form("repeat N { COMMANDS }", "Runs the commands N times.")]).with_blocks(),
    reserved("for", scripting::for_loop, &[
        form("for NAME in A..B { COMMANDS }", "Counts from A up to B, both included."),
        form("for NAME in LIST { COMMANDS }", "Goes through the items of a list."),
    ]).with_blocks(),
    reserved("if", scripting::if_else, &[form("if COND { COMMANDS } [else { COMMANDS }]", "Chooses. `else` and `else if` stand on the line of their `}`.")]).with_blocks(),
    reserved("while", scripting::while_loop, &[form("while COND { COMMANDS }", "Runs the commands as long as the condition holds.")]).with_blocks(),
    entry("suppose", scripting::suppose, &[form("suppose { COMMANDS }", "Plays on a copy of both games. It shows and records nothing, but variables stay set.")]).with_blocks(),
    reserved("break", procedure::break_loop, &[form("break", "Leaves the loop.")]),
    reserved("continue", procedure::continue_loop, &[form("continue", "Goes on with the loop's next round.")]),
    reserved("def", procedure::def, &[
        form("def NAME(PARAMS) { COMMANDS }", "Defines a procedure, to be called as `NAME(1, 2)`. Its parameters, and whatever it sets, are its own."),
    ]).with_blocks(),
    reserved("return", procedure::return_value, &[form("return [VALUE]", "Leaves the procedure with a value, or with `[]`. A condition gives 1 or 0.")]),
    reserved("test", procedure::test, &[
        form("test TEXT { COMMANDS }", "Runs the commands on a copy of the session. `gridplay test` reports it by name."),
    ]).with_blocks(),
    reserved("task", scripting::task, &[
        form("task TEXT goal COND [within N] [hint TEXT] solution { COMMANDS }", "In the tutorial, hands over to the learner until the goal holds. Elsewhere it runs the solution and expects the goal."),
        form("task TEXT predict VALUE [hint TEXT] solution { COMMANDS }", "Shows the learner the commands, and asks what the value is after them."),
    ]).with_blocks(),
];

#[rustfmt::skip]
static PROMPT: &[CommandEntry] = &[
    entry("spaceship", |rest| keyword_only(rest, KeywordOnly::Show), &[
        form("spaceship", "Goes from the maze back to the spaceship game. `maze` by itself goes to the maze."),
    ]),
    entry("export", prompt::export, &[
        form("export FILE [from N] [to N] [clean] [live] [review] [force]", "Writes this session, or the steps that `history` numbers so, as a .grid test, a .replay.yaml recording, an .html page, an .svg or .png picture, or a .gif animation. `clean` drops what was refused or undone, `live` leaves a test's robots to the strategy, and `review` marks a page's mistakes."),
    ]),
    entry("vars", |rest| Ok((rest, prompt::command(PromptNode::Vars))), &[form("vars", "Lists the variables and the procedures.")]),
    entry("history", prompt::history, &[form("history [N]", "Lists the session's steps with their numbers: the last N, or the last 1000.")]),
    entry("replay", prompt::replay, &[form("replay [FILE]", "Steps through a recording, a script or this session. Your games wait as they are.")]),
    entry("clear", |rest| Ok((rest, prompt::command(PromptNode::Clear))), &[form("clear", "Clears the screen. The games stay as they are.")]),
    entry("puzzles", prompt::puzzles, &[
        form("puzzles [spaceship|maze]", "Sets puzzles of that game, or of the one in view, until you `quit`. Your games wait as they are."),
    ]),
];

#[rustfmt::skip]
pub static CONDITIONS: &[Form] = &[
    form("stage setup|play|end", "The game is in that stage."),
    form("outcome user|computer|draw|none", "The game has that outcome."),
    form("boxed-in", "Your ship cannot move."),
    form("round [OP] N", "The round is N, or compares so: OP is `=`, `!=`, `<`, `<=`, `>` or `>=`."),
    form("mines [OP] N", "So many mines are inactive."),
    form("robots [OP] N", "So many robots are left."),
    form("VALUE OP VALUE", "The two compare so. `=` and `!=` take any values, and the others numbers."),
    form("VALUE in LIST", "The list has that item, or the map that key."),
    form("CALL", "A call, or a variable, gives a number that is not 0."),
    form("user ROW COL", "Your ship is there."),
    form("cell ROW COL GLYPH", "The cell shows that glyph."),
    form("board [fill a|.] { ROWS }", "The board is this picture."),
    form("proper", "The last robots' turn was proper. A failure names the rule and shows a proper turn."),
    form("correct", "The last robots' turn was as the exercise asks: proper, or a capture after other steps."),
    form("value user|computer|draw|unknown", "`analyze` says so."),
    form("maze solved", "The maze is solved."),
    form("maze turn N", "It is player N's turn."),
    form("maze winner N", "Player N has reached the goal. `none` stands for nobody."),
    form("maze player N ROW COL", "Player N is there."),
    form("maze board { ROWS }", "The maze is this picture."),
    form("not COND", "The condition does not hold. `not` binds tightest, then `and`, then `or`; brackets group."),
];
