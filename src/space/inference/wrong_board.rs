//! Explains a board that no legal turn gives, by the steps that have the fewest faults.

use super::WrongBoard;
use crate::space::referee::{check_step, offered};
use crate::space::{Board, Cell, Cells, Foul, Glyph, RobotStep, Rule, check_legal};

/// After this many partial explanations, the search settles for the best one that it has found.
const MAX_TRIES: usize = 5000;
/// Longer than any step, so that a robot is said to vanish only if no step explains the board as
/// well.
const VANISHING_DISTANCE: usize = 1000;
/// The faults that a step of several cells counts for. It is blamed only if steps of one cell
/// explain nothing.
const FAULTS_OF_JUMP: usize = 100;
/// The faults that a cell counts for if the answer needs a robot there and no step brings one. It
/// is more than any steps can have: robots that appear from nowhere would explain away a whole row
/// that stood still.
const FAULTS_OF_UNREACHED_CELL: usize = 100 * FAULTS_OF_JUMP;

pub fn explain(board: &Board, glyphs: &[Glyph]) -> WrongBoard {
    let mut answer = Board::default();
    Cells::ALL
        .iter()
        .zip(glyphs)
        .for_each(|(cell, &glyph)| answer.set(cell, glyph));
    let fates = likeliest_fates(board, &answer);
    let steps = in_playing_order(board, &fates);
    let has_vanished = |robot| {
        fates
            .iter()
            .any(|fate| fate.from == robot && fate.to.is_none())
    };
    let missed_capture = answer
        .user
        .and(board.capturers().first())
        .map(Foul::MustCapture);
    let foul = missed_capture.or(check_legal(board, &steps).err());
    let robot_in_zone = (answer.robots & (board.blast_zone() - board.asteroids)).first();
    let (rule, message) = match (foul, robot_in_zone) {
        (None | Some(Foul::LeftStanding(_) | Foul::Blocked(_)), Some(robot)) => (
            Rule::Three,
            format!("rule 3: the robot at {robot} is in the blast zone, and so destroyed"),
        ),
        (Some(Foul::LeftStanding(robot)), _) if has_vanished(robot) => {
            (Rule::Step, format!("the robot at {robot} has vanished"))
        }
        (Some(foul), _) => (foul.rule(), foul.to_string()),
        (None, None) => (
            Rule::Step,
            "the board has changed in a way that the robots' moves cannot explain".into(),
        ),
    };
    WrongBoard {
        rule,
        message,
        steps,
    }
}

/// Of two explanations with equally few faults, the one that moves the robots less is the likelier.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Cost {
    faults: usize,
    distance: usize,
}

impl Cost {
    fn plus(self, faults: usize, distance: usize) -> Self {
        Self {
            faults: self.faults + faults,
            distance: self.distance + distance,
        }
    }
}

/// What may have become of one robot.
#[derive(Clone, Copy)]
struct Fate {
    from: Cell,
    /// The same as `from` if the robot stood still, and `None` if it vanished.
    to: Option<Cell>,
    /// Counts only the faults that do not depend on the other robots' fates.
    cost: Cost,
}

impl Fate {
    fn step(self) -> Option<RobotStep> {
        self.to.filter(|&to| to != self.from).map(|to| RobotStep {
            from: self.from,
            to,
        })
    }
}

/// Every fate of the robot at `from` that agrees with the answer.
fn possible_fates(board: &Board, answer: &Board, from: Cell) -> Vec<Fate> {
    let mines_left = board.mines & answer.mines;
    let is_capturer = board.capturers().contains(from);
    let faults = |to: Cell| {
        if to == from {
            let could_move = !offered(
                &Board {
                    mines: mines_left,
                    robots: answer.robots,
                    ..*board
                },
                from,
            )
            .is_empty();
            return usize::from(answer.user.is_some() && could_move);
        }
        let too_far = if from.around().contains(to) {
            0
        } else {
            FAULTS_OF_JUMP
        };
        let ignores_duty = if is_capturer {
            board.user != Some(to)
        } else {
            from.around().intersects(mines_left) && !board.mines.contains(to)
        };
        too_far + usize::from(ignores_duty || (board.asteroids | mines_left).contains(to))
    };
    let deaths = from.around() & (board.blast_zone() - board.asteroids - answer.user);
    let vanishing = Fate {
        from,
        to: None,
        cost: Cost {
            faults: 1,
            distance: VANISHING_DISTANCE,
        },
    };
    (answer.robots | deaths)
        .iter()
        .map(|to| Fate {
            from,
            to: Some(to),
            cost: Cost {
                faults: faults(to),
                distance: from.distance_squared(to),
            },
        })
        .chain([vanishing])
        .collect()
}

/// One fate for each robot.
fn likeliest_fates(board: &Board, answer: &Board) -> Vec<Fate> {
    let choices: Vec<Vec<Fate>> = board
        .robots
        .iter()
        .map(|from| possible_fates(board, answer, from))
        .collect();
    let captured = board.user.filter(|_| answer.user.is_none());
    let possible_ends: Cells = choices
        .iter()
        .flatten()
        .filter_map(|fate| fate.to)
        .collect();
    let to_reach = (answer.robots | (board.mines - answer.mines) | captured) & possible_ends;
    let best_of = |choices: &[Vec<Fate>], best| {
        let mut search = FateSearch {
            to_reach,
            blast_zone: board.blast_zone(),
            outlooks: (0..=choices.len())
                .map(|decided| Outlook::of(&choices[decided..]))
                .collect(),
            choices,
            chosen: Vec::new(),
            best,
            tries: 0,
        };
        search.extend(Cost::default(), Cells::NONE);
        search.best
    };
    // On a crowded board the search may give up, so it starts from the plain reading: a robot that
    // is still shown in its cell stood still.
    let mut plain = choices.clone();
    for fates in &mut plain {
        fates.retain(|fate| !answer.robots.contains(fate.from) || fate.to == Some(fate.from));
    }
    best_of(&choices, best_of(&plain, None))
        .map(|(_, fates)| fates)
        .unwrap_or_default()
}

/// The best that can be hoped of the robots whose fates are still open.
struct Outlook {
    /// The faults that these robots make whatever their fates are.
    sure_faults: usize,
    /// The cells that one of them can end on with no fault beyond those.
    within_reach: Cells,
    /// The cells that one of them can end on without a jump.
    within_one_step: Cells,
    robots: usize,
}

impl Outlook {
    fn of(choices: &[Vec<Fate>]) -> Self {
        let mut outlook = Self {
            sure_faults: 0,
            within_reach: Cells::NONE,
            within_one_step: Cells::NONE,
            robots: choices.len(),
        };
        for fates in choices {
            let fewest = fates
                .iter()
                .map(|fate| fate.cost.faults)
                .min()
                .unwrap_or_default();
            outlook.sure_faults += fewest;
            outlook.within_one_step |= fates
                .iter()
                .filter(|fate| fate.cost.faults < FAULTS_OF_JUMP)
                .filter_map(|fate| fate.to)
                .collect::<Cells>();
            outlook.within_reach |= fates
                .iter()
                .filter(|fate| fate.cost.faults == fewest)
                .filter_map(|fate| fate.to)
                .collect::<Cells>();
        }
        outlook
    }

    /// A lower bound on the faults to come, if these cells still need a robot.
    fn fewest_faults(&self, unreached: Cells) -> usize {
        let never_reached = unreached.len().saturating_sub(self.robots);
        let reached_beyond = |cells: Cells| (unreached - cells).len().saturating_sub(never_reached);
        let by_a_fault = reached_beyond(self.within_reach);
        // One fault of each jump is counted already, in `by_a_fault`.
        let by_a_jump = reached_beyond(self.within_one_step) * (FAULTS_OF_JUMP - 1);
        self.sure_faults + by_a_fault + by_a_jump + never_reached * FAULTS_OF_UNREACHED_CELL
    }
}

/// A branch-and-bound search that gives each robot in turn a fate.
struct FateSearch<'a> {
    /// The cells that the answer says a robot has ended on.
    to_reach: Cells,
    blast_zone: Cells,
    choices: &'a [Vec<Fate>],
    /// Indexed by the number of robots that have their fate.
    outlooks: Vec<Outlook>,
    chosen: Vec<Fate>,
    best: Option<(Cost, Vec<Fate>)>,
    tries: usize,
}

impl FateSearch<'_> {
    fn extend(&mut self, cost: Cost, reached: Cells) {
        self.tries += 1;
        let Some(fates) = self.choices.get(self.chosen.len()) else {
            let cost = cost.plus(
                (self.to_reach - reached).len() * FAULTS_OF_UNREACHED_CELL,
                0,
            );
            if self.would_be_best(cost) {
                self.best = Some((cost, self.chosen.clone()));
            }
            return;
        };
        let outlook = &self.outlooks[self.chosen.len() + 1];
        let mut branches: Vec<(Cost, Cost, Fate)> = fates
            .iter()
            .map(|&fate| {
                let collides = (reached - self.blast_zone).intersects(fate.to.into());
                let faults = fate.cost.faults + usize::from(collides) + self.length_of_circle(fate);
                let cost = cost.plus(faults, fate.cost.distance);
                (
                    cost.plus(outlook.fewest_faults(self.to_reach - reached - fate.to), 0),
                    cost,
                    fate,
                )
            })
            .collect();
        branches.sort_by_key(|&(bound, ..)| bound);
        for (bound, cost, fate) in branches {
            if !self.would_be_best(bound) || (self.tries > MAX_TRIES && self.best.is_some()) {
                break;
            }
            self.chosen.push(fate);
            self.extend(cost, reached | fate.to);
            self.chosen.pop();
        }
    }

    fn would_be_best(&self, cost: Cost) -> bool {
        self.best.as_ref().is_none_or(|&(best, _)| cost < best)
    }

    /// How many robots would, with this fate, take each other's cells in a circle. None of them
    /// could go first.
    fn length_of_circle(&self, fate: Fate) -> usize {
        let next = |step: &RobotStep| {
            self.chosen
                .iter()
                .find(|other| other.from == step.to)?
                .step()
        };
        std::iter::successors(fate.step(), next)
            .take(self.chosen.len() + 1)
            .position(|step| step.to == fate.from)
            .map_or(0, |index| index + 1)
    }
}

/// Orders the steps so that none is at fault only for coming too early, or after the capture.
fn in_playing_order(board: &Board, fates: &[Fate]) -> Vec<RobotStep> {
    let mut pending: Vec<RobotStep> = fates.iter().filter_map(|fate| fate.step()).collect();
    let (mut now, mut waiting) = (*board, board.robots);
    let mut steps = Vec::new();
    while let Some(step) = pending.iter().copied().min_by_key(|&step| {
        let foul = check_step(&now, waiting, step).err();
        let has_to_wait = pending.iter().any(|other| match foul {
            Some(Foul::MustTakeMine(_)) => (step.from.around() & now.mines).contains(other.to),
            _ => other.from == step.to,
        });
        (board.user == Some(step.to), has_to_wait, foul.is_some())
    }) {
        pending.retain(|other| other.from != step.from);
        now = now.after_robots(&[step]);
        waiting -= step.from;
        steps.push(step);
    }
    steps
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::rng::{Rng, Seed};
    use crate::space::{Counts, random_board, spell_turn, steps_giving};

    fn glyphs(board: &Board) -> Vec<Glyph> {
        Cells::ALL.iter().map(|cell| board.glyph(cell)).collect()
    }

    #[test]
    fn a_robot_that_died_is_not_taken_for_the_one_that_arrived_beside_it() {
        let board = |sixth, seventh| {
            let rows = [
                ".", ".", ".", "....u*", ".", sixth, seventh, ".", ".", ".......m",
            ];
            Board::from_picture(&rows, Some(Glyph::Empty)).unwrap()
        };
        let wrong = steps_giving(&board("...r..r", ".r"), &glyphs(&board("..r...r", ".")))
            .err()
            .unwrap();
        assert_eq!(
            wrong.message,
            "rule 4: the robot at 6,7 has not moved, and still could"
        );
        assert_eq!(spell_turn(&wrong.steps), "6,4>5,5 7,2>6,3");
    }

    #[test]
    fn each_kind_of_fault_is_named_with_its_steps() {
        let examples = [
            ("rr", "rr", "rule 4: the robot at 1,1", None),
            ("rrrr", "rrrr", "rule 4: the robot at 1,1", None),
            ("r.r", "r..r", "rule 4: the robot at 1,1", Some("1,3>1,4")),
            ("r", "..r", "exactly one cell", Some("1,1>1,3")),
            ("r", "......r", "exactly one cell", Some("1,1>1,7")),
            ("ra", ".r", "rule 2: 1,1>1,2", Some("1,1>1,2")),
            ("r.r", ".r", "rule 2: 1,3>1,2", Some("1,1>1,2 1,3>1,2")),
            ("mr", "m.r", "rule 1", Some("1,2>1,3")),
            ("r.*", ".r*", "rule 3", Some("1,1>1,2")),
            (
                "r...r",
                ".r",
                "the robot at 1,5 has vanished",
                Some("1,1>1,2"),
            ),
            ("r", ".r...r", "cannot explain", Some("1,1>1,2")),
        ];
        let board =
            |row| Board::from_picture(&[row, ".", ".", ".", "u.m"], Some(Glyph::Empty)).unwrap();
        for (before, after, words, turn) in examples {
            let padded = Cells::ALL.iter().map(|cell| match cell.coord() {
                place if place.row == 1 => after
                    .chars()
                    .nth(place.col - 1)
                    .and_then(Glyph::from_symbol)
                    .unwrap_or(Glyph::Empty),
                _ => board(before).glyph(cell),
            });
            let wrong = explain(&board(before), &padded.collect::<Vec<_>>());
            assert!(
                wrong.message.contains(words),
                "{before} to {after}: {}",
                wrong.message
            );
            assert_eq!(
                (!wrong.steps.is_empty())
                    .then(|| spell_turn(&wrong.steps))
                    .as_deref(),
                turn
            );
        }
    }

    /// Every robot but the first takes a legal step.
    #[test]
    fn a_robot_that_is_left_standing_is_never_explained_by_a_faulty_step() {
        let mut judged = 0;
        for seed in 0..600 {
            let counts = Counts {
                asteroids: Some(12),
                mines: Some(5),
                robots: Some(2 + seed as usize % 7),
            };
            let mut board = random_board(counts, &mut Rng::for_generator(Seed(seed), 0)).unwrap();
            board = board.with_user_at(board.mines.first());
            let mut now = board;
            for from in board.robots.iter().skip(1) {
                let offers: Vec<Cell> = offered(&now, from).iter().collect();
                if let Some(&to) = offers.get(seed as usize % offers.len().max(1)) {
                    now = now.after_robots(&[RobotStep { from, to }]);
                }
            }
            if let Err(wrong) = steps_giving(&board, &glyphs(&now)) {
                assert_eq!(wrong.rule, Rule::Four, "seed {seed}: {}", wrong.message);
                assert_eq!(board.after_robots(&wrong.steps), now, "seed {seed}");
                judged += 1;
            }
        }
        assert!(judged > 400, "{judged}");
    }
}
