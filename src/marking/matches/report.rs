//! The report of a match: the outcomes, the forfeits, and an example of each broken rule.

use serde::Serialize;

use super::violation::Violation;
use super::{Pairing, PlayedGame};
use crate::base::words::counted;
use crate::space::{Outcome, Rule};
use crate::view::{StyledText, Tone, printable};

/// How many violations of each rule are shrunk. The smallest result is shown.
const VIOLATIONS_TO_SHRINK: usize = 3;

#[derive(Clone, Copy, Serialize)]
struct Outcomes {
    user: usize,
    computer: usize,
    draw: usize,
}

/// How one player did against the other side of the match.
#[derive(Serialize)]
pub struct Standing {
    side: &'static str,
    player: String,
    outcomes: Outcomes,
}

/// How often a rule was broken, with the smallest example that was found.
#[derive(Serialize)]
struct BrokenRule {
    rule: &'static str,
    count: usize,
    message: String,
    script: String,
}

/// The result of a whole match. It serializes as the output of `match --json`.
#[derive(Serialize)]
pub struct Report {
    games: usize,
    outcomes: Outcomes,
    forfeits: usize,
    first_forfeit: Option<String>,
    fouls: Vec<BrokenRule>,
    standings: Vec<Standing>,
}

impl Outcomes {
    fn of(games: &[PlayedGame]) -> Self {
        let count = |outcome| games.iter().filter(|game| game.outcome == outcome).count();
        Self {
            user: count(Outcome::User),
            computer: count(Outcome::Computer),
            draw: count(Outcome::Draw),
        }
    }
}

impl Standing {
    /// The side is `robots` or `ship`.
    pub fn new(side: &'static str, player: &str, games: &[PlayedGame]) -> Self {
        Self {
            side,
            player: player.into(),
            outcomes: Outcomes::of(games),
        }
    }
}

impl Report {
    pub fn new(pairing: Pairing, games: &[PlayedGame], standings: Vec<Standing>) -> Self {
        let broken = |&rule: &Rule| {
            let mut violations: Vec<&Violation> = games
                .iter()
                .flat_map(|game| &game.violations)
                .filter(|violation| violation.rule == rule)
                .collect();
            violations.sort_by_key(|violation| violation.object_count());
            let smallest = violations
                .iter()
                .take(VIOLATIONS_TO_SHRINK)
                .map(|&violation| violation.clone().shrunk(pairing))
                .min_by_key(Violation::object_count)?;
            Some(BrokenRule {
                rule: rule.name(),
                count: violations.len(),
                script: smallest.script(),
                message: smallest.message,
            })
        };
        let forfeits = || {
            (1..).zip(games).filter_map(|(number, game)| {
                Some(format!("Game {number}. {}", game.forfeit.as_ref()?))
            })
        };
        let fouls = Rule::ALL.iter().filter_map(broken).collect();
        Self {
            games: games.len(),
            outcomes: Outcomes::of(games),
            forfeits: forfeits().count(),
            first_forfeit: forfeits().next(),
            fouls,
            standings,
        }
    }

    pub fn is_clean(&self) -> bool {
        self.forfeits == 0 && self.fouls.is_empty()
    }

    pub fn to_text(&self) -> StyledText {
        let mut text = StyledText::default();
        for of_side in self.standings.chunk_by(|one, other| one.side == other.side) {
            text.figure(|text| {
                text.line(
                    Tone::Strong,
                    format_args!("  won  drawn   lost  {}", of_side[0].side),
                );
                for Standing {
                    side,
                    player,
                    outcomes:
                        Outcomes {
                            user,
                            computer,
                            draw,
                        },
                } in of_side
                {
                    let (won, lost) = if *side == "ship" {
                        (user, computer)
                    } else {
                        (computer, user)
                    };
                    text.line(
                        Tone::Plain,
                        format_args!("{won:>5}{draw:>7}{lost:>7}  {}", printable(player)),
                    );
                }
            });
            text.end_line();
        }
        for BrokenRule {
            rule,
            count,
            message,
            script,
        } in &self.fouls
        {
            text.line(
                Tone::Bad,
                format_args!(
                    "Rule {rule} was broken {}, as here ({}):\n",
                    counted(*count, "time"),
                    printable(message)
                ),
            );
            text.figure(|text| text.line(Tone::Plain, textwrap::indent(script, "  ")));
        }
        let fouls = counted(self.fouls.iter().map(|broken| broken.count).sum(), "foul");
        let tone = if self.is_clean() {
            Tone::Good
        } else {
            Tone::Bad
        };
        text.line(
            tone,
            format_args!(
                "{}, {fouls}, {}.",
                counted(self.games, "game"),
                counted(self.forfeits, "forfeit")
            ),
        );
        if let Some(first) = &self.first_forfeit {
            text.line(Tone::Plain, printable(first));
        }
        text
    }
}
