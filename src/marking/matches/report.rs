//! What a match comes to.

use serde::Serialize;

use super::offence::Offence;
use super::{Pairing, Played};
use crate::base::words::counted;
use crate::space::{Outcome, Rule};
use crate::view::{StyledText, Tone, printable};

/// So many of the offences against one rule are shrunk, and the smallest result is shown.
const SHRUNK: usize = 3;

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

#[derive(Serialize)]
struct Broken {
    rule: &'static str,
    count: usize,
    message: String,
    script: String,
}

#[derive(Serialize)]
pub struct Report {
    games: usize,
    outcomes: Outcomes,
    forfeits: usize,
    first_forfeit: Option<String>,
    fouls: Vec<Broken>,
    standings: Vec<Standing>,
}

impl Outcomes {
    fn of(games: &[Played]) -> Self {
        let count = |outcome| games.iter().filter(|game| game.outcome == outcome).count();
        Self { user: count(Outcome::User), computer: count(Outcome::Computer), draw: count(Outcome::Draw) }
    }
}

impl Standing {
    /// The side is `robots` or `ship`.
    pub fn new(side: &'static str, player: &str, games: &[Played]) -> Self {
        Self { side, player: player.into(), outcomes: Outcomes::of(games) }
    }
}

impl Report {
    pub fn new(pairing: Pairing, games: &[Played], standings: Vec<Standing>) -> Self {
        let broken = |&rule: &Rule| {
            let mut offences: Vec<&Offence> =
                games.iter().flat_map(|game| &game.offences).filter(|offence| offence.rule == rule).collect();
            offences.sort_by_key(|offence| offence.objects());
            let smallest = offences
                .iter()
                .take(SHRUNK)
                .map(|&offence| offence.clone().shrunk(pairing))
                .min_by_key(Offence::objects)?;
            Some(Broken {
                rule: rule.name(),
                count: offences.len(),
                script: smallest.script(),
                message: smallest.message,
            })
        };
        let forfeits = || {
            (1..)
                .zip(games)
                .filter_map(|(number, game)| Some(format!("Game {number}. {}", game.forfeit.as_ref()?)))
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
                text.line(Tone::Strong, format_args!("  won  drawn   lost  {}", of_side[0].side));
                for Standing { side, player, outcomes: Outcomes { user, computer, draw } } in of_side {
                    let (won, lost) = if *side == "ship" { (user, computer) } else { (computer, user) };
                    text.line(Tone::Plain, format_args!("{won:>5}{draw:>7}{lost:>7}  {}", printable(player)));
                }
            });
            text.end_line();
        }
        for Broken { rule, count, message, script } in &self.fouls {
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
        let tone = if self.is_clean() { Tone::Good } else { Tone::Bad };
        text.line(
            tone,
            format_args!("{}, {fouls}, {}.", counted(self.games, "game"), counted(self.forfeits, "forfeit")),
        );
        if let Some(first) = &self.first_forfeit {
            text.line(Tone::Plain, printable(first));
        }
        text
    }
}
