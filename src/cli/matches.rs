//! `gridplay match`.

use std::path::PathBuf;

use rayon::prelude::*;

use super::jobs::in_parallel;
use super::marking_args::MatchArgs;
use super::players::{Entrant, ROBOTS, SHIP};
use crate::base::cause::Cause;
use crate::base::code::ErrorCode;
use crate::base::problem::Problem;
use crate::base::rng::{Rng, Seed};
use crate::files::Overwrite;
use crate::host::threads::until_interrupted;
use crate::host::{Disk, cleanup, outputs};
use crate::interp::Stop;
use crate::marking::matches::{Contestant, Pairing, PlayedGame, Report, Standing};
use crate::recording::Recorder;
use crate::space::{Board, Counts, Pilot, Strategy, random_board};
use crate::terminal::console::Console;
use crate::terminal::signals::is_interrupted;
use crate::view::json;

pub fn play_match(args: MatchArgs, console: &mut Console) -> Result<(), Stop> {
    let (seed, overwrite, is_json) = (Seed(args.seed), Overwrite::when(args.force), args.json);
    // A JavaScript player or the solver can be busy for long with one turn, and Ctrl-C must not
    // wait for it.
    let played = until_interrupted(is_interrupted, move || play_games(&args))
        .map_err(|error| Problem::new(Cause::System, format!("cannot start the match: {error}")))?;
    let Some(played) = played else {
        cleanup::before_exit();
        return Err(Problem::new(
            ErrorCode::Interrupted,
            "stopped by Ctrl-C, so the match has no result",
        )
        .into());
    };
    let PlayedMatch {
        games,
        recordings,
        report,
    } = played?;
    console.status = u8::from(!report.is_clean());
    for (path, game) in recordings.iter().zip(&games) {
        Recorder::create(&Disk, path, overwrite, &game.journal(seed))?;
    }
    if is_json {
        console.print(&json::line(&report))
    } else {
        console.print_styled(&report.to_text())
    }
}

struct PlayedMatch {
    games: Vec<PlayedGame>,
    /// Where to record each game. It is empty without `--record`.
    recordings: Vec<PathBuf>,
    report: Report,
}

fn play_games(args: &MatchArgs) -> Result<PlayedMatch, Problem> {
    let seed = Seed(args.seed);
    let ship = Entrant::new(
        &args.ship,
        SHIP,
        Pilot::ALL,
        seed,
        args.timeout,
        &args.confinement,
    )?;
    let robots = Entrant::new(
        &args.robots,
        ROBOTS,
        Strategy::ALL,
        seed,
        args.timeout,
        &args.confinement,
    )?;
    let pairing = Pairing {
        ship: ship.player(),
        robots: robots.player(),
        seed,
    };
    let boards = boards(args)?;
    let recordings = recordings(args)?;
    let rows = table_rows(pairing, args);
    let pairing_count = 1 + rows
        .iter()
        .filter(|row| row.other_pairing.is_some())
        .count();
    in_parallel(0, boards.len() * pairing_count, |bar| {
        let play = |pairing: Pairing| -> Vec<PlayedGame> {
            boards
                .par_iter()
                .with_max_len(1)
                .filter(|_| !is_interrupted())
                .map(|&board| pairing.play(board))
                .inspect(|_| bar.inc(1))
                .collect()
        };
        let games = play(pairing);
        let standings = rows
            .iter()
            .map(|row| match row.other_pairing {
                Some(other) => Standing::new(row.side, &row.player, &play(other)),
                None => Standing::new(row.side, &row.player, &games),
            })
            .collect();
        let report = Report::new(pairing, &games, standings);
        PlayedMatch {
            games,
            recordings,
            report,
        }
    })
}

/// A player in the table that compares the match's players with the built-in ones.
struct TableRow<'a> {
    side: &'static str,
    player: String,
    /// The pairing to play for this row, or `None` if the row shows the match's own games.
    other_pairing: Option<Pairing<'a>>,
}

fn table_rows<'a>(pairing: Pairing<'a>, args: &MatchArgs) -> Vec<TableRow<'a>> {
    let mut rows = Vec::new();
    let has_own_ship = matches!(pairing.ship, Contestant::Program(_));
    if matches!(pairing.robots, Contestant::Program(_)) || !has_own_ship {
        rows.push(TableRow {
            side: "robots",
            player: args.robots.clone(),
            other_pairing: None,
        });
        for &other in Strategy::ALL
            .iter()
            .filter(|other| !other.name().eq_ignore_ascii_case(&args.robots))
        {
            let other_pairing = Some(Pairing {
                robots: Contestant::BuiltIn(other),
                ..pairing
            });
            rows.push(TableRow {
                side: "robots",
                player: other.to_string(),
                other_pairing,
            });
        }
    }
    if has_own_ship {
        rows.push(TableRow {
            side: "ship",
            player: args.ship.clone(),
            other_pairing: None,
        });
        for &other in Pilot::ALL {
            let other_pairing = Some(Pairing {
                ship: Contestant::BuiltIn(other),
                ..pairing
            });
            rows.push(TableRow {
                side: "ship",
                player: other.to_string(),
                other_pairing,
            });
        }
    }
    if args.alone {
        rows.retain(|row| row.other_pairing.is_none());
    }
    rows
}

/// The match's boards: the ones that repeated `new random` gives with the same seed and counts.
fn boards(args: &MatchArgs) -> Result<Vec<Board>, Problem> {
    let [asteroids, mines, robots] =
        [args.asteroids, args.mines, args.count].map(|count| Some(count.into()));
    let board = |game| {
        random_board(
            Counts {
                asteroids,
                mines,
                robots,
            },
            &mut Rng::for_generator(Seed(args.seed), game),
        )
    };
    (0..args.games)
        .map(board)
        .collect::<Result<_, _>>()
        .map_err(|error| Problem::new(ErrorCode::Limit, error))
}

/// The path of each game's recording under `--record`. They are checked before any game is played.
fn recordings(args: &MatchArgs) -> Result<Vec<PathBuf>, Problem> {
    let paths: Vec<PathBuf> = args
        .record
        .iter()
        .flat_map(|dir| {
            (1..=args.games).map(|game| dir.join(format!("game-{game:03}.replay.yaml")))
        })
        .collect();
    for path in &paths {
        outputs::prepare(path)?;
        if path.exists() && !args.force {
            let problem = Problem::new(
                Cause::WouldLose,
                format!("{} is there already, so nothing was played", path.display()),
            );
            return Err(
                problem.with_help("choose another folder, or overwrite its games with `--force`")
            );
        }
    }
    Ok(paths)
}
