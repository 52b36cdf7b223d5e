//! A part of a session, as a session of its own.

use super::{Action, Entry, GameKind, Games, Journal, Moves, Session};
use crate::base::grid::Direction;
use crate::maze::{Maze, emf};
use crate::space::{Board, Stage, Strategy};

/// How many steps before a position are tried as the place to lay out, before the whole game is
/// played again instead.
const STEPS_TRIED: usize = 16;

/// The steps after one step, behind steps that set up the position which that one left.
pub struct Cut {
    pub journal: Journal,
    /// For that step and each later one, how many entries of the cut lead to its position.
    pub lengths: Vec<usize>,
    session: Session,
}

impl Cut {
    pub fn after(whole: &Journal, from: usize) -> Self {
        let mut played = whole.filtered(|index| index < from);
        let mut original = played.session();
        let mut cut = Self {
            journal: Journal::new(original.seed()),
            lengths: Vec::new(),
            session: Session::new(original.seed()),
        };
        if original.strategy() != Strategy::default() {
            cut.push(Entry::of(Action::Strategy(original.strategy())));
        }
        cut.set_up(original.games(), &played);
        if let Some(note) = played
            .last()
            .filter(|last| last.is_note() && !counts_rounds(last))
        {
            cut.push(note.clone());
        }
        cut.lengths.push(cut.journal.entries().len());
        for entry in whole.entries().iter_from(from) {
            let result = original.apply(&entry.action);
            played.push(entry.clone());
            // Only these depend on what came before the position.
            let looks_back = entry.action.rewinds()
                || matches!(entry.action, Action::Restart | Action::MazeRestart);
            let does_the_same = !looks_back || {
                let mut trial = cut.session.clone();
                trial.apply(&entry.action).is_ok() == result.is_ok()
                    && look_alike(trial.games(), original.games())
            };
            let is_renumbered = cut.session.game().round() != original.game().round();
            if is_renumbered && counts_rounds(entry) {
                // Its numbers would be false in the cut.
            } else if does_the_same {
                cut.push(entry.clone());
            } else {
                cut.set_up(original.games(), &played);
            }
            cut.lengths.push(cut.journal.entries().len());
        }
        cut
    }

    fn push(&mut self, mut entry: Entry) {
        entry.refused = self.session.apply(&entry.action).is_err();
        self.journal.push(entry);
    }

    /// Brings both games to `wanted`, which `played` has led to.
    fn set_up(&mut self, wanted: &Games, played: &Journal) {
        // Only an `undo` takes a maze away.
        if wanted.maze.is_none() && self.session.maze().is_some() {
            let steps = (1..).zip(self.journal.last_played());
            let in_maze = steps.filter(|(_, (_, action))| action.game() == Some(GameKind::Maze));
            let count = in_maze.last().map_or(0, |(count, _)| count);
            self.push(Entry::of(Action::Undo(count)));
        }
        let in_view = wanted.in_view();
        for kind in [in_view.other(), in_view] {
            let games = self.session.games();
            if !have_alike(kind, games, wanted) || (kind == in_view && games.in_view() != kind) {
                for action in shortest_setup(kind, wanted, played) {
                    self.push(Entry::of(action));
                }
            }
        }
    }
}

/// Whether it keeps an answer that speaks of rounds.
fn counts_rounds(entry: &Entry) -> bool {
    let asked = entry.asked.as_deref();
    asked.is_some_and(|asked| asked == "review" || asked.contains("round"))
}

fn look_alike(one: &Games, other: &Games) -> bool {
    one.in_view() == other.in_view()
        && [GameKind::Space, GameKind::Maze]
            .into_iter()
            .all(|kind| have_alike(kind, one, other))
}

/// Whether one game has the same position in both, whatever its round.
fn have_alike(kind: GameKind, one: &Games, other: &Games) -> bool {
    let space = |games: &Games| {
        let game = &games.space.game;
        (*game.board(), game.stage(), game.cause())
    };
    match (kind, &one.maze, &other.maze) {
        (GameKind::Space, ..) => space(one) == space(other),
        (GameKind::Maze, Some(one), Some(other)) => {
            one.players().eq(other.players())
                && one.turn() == other.turn()
                && one.has_walls_of(other)
        }
        (GameKind::Maze, one, other) => one.is_none() && other.is_none(),
    }
}

/// Lays the position out if a picture can show it. None shows a capture or a goal under a player,
/// so those are reached by the last steps that were played.
fn shortest_setup(kind: GameKind, wanted: &Games, played: &Journal) -> Vec<Action> {
    let reaches_it = |actions: &Vec<Action>| {
        let mut session = Session::default();
        actions.iter().all(|action| session.apply(action).is_ok())
            && have_alike(kind, session.games(), wanted)
    };
    if let Some(direct) = laid_out(kind, wanted).filter(reaches_it) {
        return direct;
    }
    let mut actions = played.actions_of(kind);
    if !actions.first().is_some_and(Action::replaces_board) {
        actions.insert(0, Action::New);
    }
    let mut session = Session::default();
    let mut shortest = None;
    for (index, action) in actions.iter().enumerate() {
        if actions.len() - index <= STEPS_TRIED && index > 0 {
            let setup =
                laid_out(kind, session.games()).map(|setup| [&setup, &actions[index..]].concat());
            shortest = setup.filter(reaches_it).or(shortest);
        }
        // Each was accepted before, in the same position.
        let _ = session.apply(action);
    }
    shortest.unwrap_or(actions)
}

fn laid_out(kind: GameKind, games: &Games) -> Option<Vec<Action>> {
    if kind == GameKind::Maze {
        return maze_laid_out(games.maze.as_ref()?);
    }
    let game = &games.space.game;
    let board = Board::from_picture(&game.board().rows(), None).ok()?;
    let start = (game.stage() != Stage::Setup).then_some(Action::Start);
    Some(
        [Action::Layout(Box::new(board))]
            .into_iter()
            .chain(start)
            .collect(),
    )
}

/// A maze begins with its first player. Those before the one to move pass by running into a wall.
fn maze_laid_out(maze: &Maze) -> Option<Vec<Action>> {
    let rows = maze.rows();
    let fresh = emf::from_rows(rows.iter().map(|row| (0, row.as_str()))).ok()?;
    let mut actions = vec![Action::MazeLayout(Box::new(fresh))];
    for (player, _) in maze
        .players()
        .take_while(|&(player, _)| player != maze.turn())
    {
        let is_closed = |&way: &Direction| maze.path(player, way).is_ok_and(|path| path.is_empty());
        let way = Direction::ALL.into_iter().find(is_closed)?;
        actions.push(Action::MazeMoves(Moves::One(way), None));
    }
    Some(actions)
}
