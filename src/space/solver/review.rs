//! `review`: the moves that threw away a win or a draw against the robots that were played.

use super::hint::EXPLOIT_NODES;
use super::shortest::SEARCH_NODES;
use super::{MoveValue, Solver, Value};
use crate::base::budget::{Interrupted, Solution, Watch};
use crate::space::{Game, Opponent, Strategy, UserMove};

/// Less than `analyze` spends, because a review pays it for every move.
const NODES_PER_MOVE: u64 = 300_000;
/// A search for a win takes seconds if it runs out of budget. After so many, a review looks only as
/// far as `hint`.
const MAX_FAILED_SEARCHES: usize = 2;

/// A move, with the game as it was before it.
#[derive(Clone, Copy, Debug)]
pub struct PlayedMove {
    pub game: Game,
    pub user_move: UserMove,
    pub opponent: Opponent,
}

/// Both values are what the move leads to against `strategy`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Its value is unknown if the move is only known to leave no win.
    pub played: MoveValue,
    pub better: MoveValue,
    pub strategy: Strategy,
}

/// The judgement of one move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Review {
    Sound,
    Mistake(Mistake),
    /// The position is too large to tell.
    Unjudged,
}

/// Judges the moves of a game. It is quickest if it is given them in order.
pub struct Reviewer<'a> {
    solver: &'a mut Solver,
    watch: Watch<'a>,
    failed_searches: usize,
    /// What is known of a win from the position that the last move led to.
    next: Option<(Game, Opponent, Solution<UserMove>)>,
}

impl<'a> Reviewer<'a> {
    pub fn new(solver: &'a mut Solver, watch: Watch<'a>) -> Self {
        Self {
            solver,
            watch,
            failed_searches: 0,
            next: None,
        }
    }

    pub fn review(&mut self, played: PlayedMove) -> Result<Review, Interrupted> {
        let PlayedMove {
            game,
            user_move,
            opponent,
        } = played;
        let options = self
            .solver
            .analyze_within(&game, NODES_PER_MOVE, self.watch)?
            .options;
        let Some(&forced) = options.iter().find(|option| option.user_move == user_move) else {
            return Ok(Review::Unjudged);
        };
        if forced.value == Value::User || options.len() == 1 {
            return Ok(Review::Sound);
        }
        let win_before = self.win_from(&game, opponent)?;
        let win_after = self.win_after(played, &win_before)?;
        if win_after.moves.is_some() {
            return Ok(Review::Sound);
        }
        let shortest_win = win_before.moves.as_ref().and_then(|line| {
            Some(MoveValue {
                user_move: *line.first()?,
                value: Value::User,
                moves: Some(line.len()),
            })
        });
        let forced_wins = options
            .iter()
            .copied()
            .filter(|option| option.value == Value::User);
        let win = shortest_win.or(forced_wins.min_by_key(|option| option.moves));
        let played = self
            .solver
            .holding_out(&game, forced, opponent, self.watch)?;
        let mistake = |better| {
            Review::Mistake(Mistake {
                played,
                better,
                strategy: opponent.strategy,
            })
        };
        Ok(match (win, played.value) {
            (Some(win), value) if win_after.exact || value == Value::Computer => mistake(win),
            (None, Value::Draw) if win_before.exact => Review::Sound,
            (None, Value::Computer) => {
                let mut review = Review::Sound;
                for &option in options
                    .iter()
                    .filter(|option| option.user_move != user_move)
                {
                    let other = self
                        .solver
                        .holding_out(&game, option, opponent, self.watch)?;
                    match other.value {
                        Value::User | Value::Draw => return Ok(mistake(other)),
                        Value::Unknown => review = Review::Unjudged,
                        Value::Computer => {}
                    }
                }
                review
            }
            _ => Review::Unjudged,
        })
    }

    fn win_from(
        &mut self,
        game: &Game,
        opponent: Opponent,
    ) -> Result<Solution<UserMove>, Interrupted> {
        if let Some((.., known)) = self
            .next
            .take()
            .filter(|next| (next.0, next.1) == (*game, opponent))
        {
            return Ok(known);
        }
        // Without a table each of `master`'s replies is a search itself, so `hint` does not try to
        // beat it either.
        if opponent.strategy == Strategy::Master && !opponent.plays_perfectly(game.board()) {
            return Ok(Solution::unproven(None));
        }
        let nodes = if self.failed_searches < MAX_FAILED_SEARCHES {
            SEARCH_NODES
        } else {
            EXPLOIT_NODES
        };
        let win =
            self.solver
                .solve_within(game, opponent.strategy, opponent.seed, nodes, self.watch)?;
        self.failed_searches += usize::from(!win.exact);
        Ok(win)
    }

    /// The win that is left once the opponent has answered the move. Often it follows from the one
    /// before.
    fn win_after(
        &mut self,
        PlayedMove {
            mut game,
            user_move,
            opponent,
        }: PlayedMove,
        before: &Solution<UserMove>,
    ) -> Result<Solution<UserMove>, Interrupted> {
        let reply =
            opponent
                .strategy
                .reply(&game, user_move, opponent.seed, self.solver, self.watch)?;
        // This cannot fail: the move is legal, and every strategy plays proper turns.
        let _ = game.play(user_move, &reply);
        let after = match before.moves.as_deref() {
            None if before.exact => Solution::exact(None),
            Some([first, rest @ ..]) if *first == user_move => Solution::exact(Some(rest.into())),
            _ => self.win_from(&game, opponent)?,
        };
        self.next = Some((game, opponent, after.clone()));
        Ok(after)
    }
}
