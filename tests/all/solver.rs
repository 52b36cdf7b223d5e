//! The solver, `master`, the generators and `review`.

use gridplay::space::{Game, Outcome, Solver, Strategy, Value};
use gridplay::{Interrupted, Seed, UNWATCHED};
use proptest::prelude::{prop_assert, prop_assert_eq, proptest};
use serde_json::json;

use crate::model::{self, grid, rooms};
use crate::support::{Folder, json, last, run, seeded};

fn options(game: &Game, solver: &mut Solver) -> Vec<(Value, Option<usize>)> {
    solver
        .analyze(game, UNWATCHED)
        .unwrap()
        .options
        .iter()
        .map(|option| (option.value, option.moves))
        .collect()
}

fn by_brute_force(game: &Game) -> Vec<(Value, Option<usize>)> {
    model::solve(&grid(game.board()))
        .into_iter()
        .map(|(outcome, moves)| (outcome.into(), moves))
        .collect()
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn analyze_agrees_with_brute_force(game in rooms(3, 5, ".........aaamm*rr", 3)) {
        let (found, truth) = (options(&game, &mut Solver::default()), by_brute_force(&game));
        let is_in_reach_of_tables = game.board().mines().len() <= 4;
        for (found, truth) in found.iter().zip(&truth) {
            prop_assert!(found == truth || (found.0 == Value::Unknown && !is_in_reach_of_tables), "{found:?} {truth:?} {:?}", game.board().rows());
        }
    }

    #[test]
    fn master_keeps_the_value_and_no_answer_depends_on_the_kept_table(game in rooms(4, 4, "..........aaamrr", 2), choices: [usize; 3]) {
        let (mut game, mut solver) = (game, Solver::default());
        for choice in choices {
            let analysis = solver.analyze(&game, UNWATCHED).unwrap();
            prop_assert_eq!(&analysis, &Solver::default().analyze(&game, UNWATCHED).unwrap());
            let Some(option) = analysis.options.get(choice % analysis.options.len().max(1)) else { break };
            let reply = Strategy::Master.reply(&game, option.user_move, Seed(0), &mut solver, UNWATCHED).unwrap();
            game.play(option.user_move, &reply).unwrap();
            let after = solver.analyze(&game, UNWATCHED).unwrap();
            prop_assert_eq!(after.value, option.value);
            let lengths = after.options.iter().filter(|option| option.value == after.value).filter_map(|option| option.moves);
            let left = if after.value == Value::User { lengths.min() } else { lengths.max() };
            prop_assert_eq!(left.unwrap_or(0), option.moves.map_or(0, |moves| moves - 1));
        }
    }

    #[test]
    fn what_solve_returns_wins_and_nothing_shorter_does(game in rooms(4, 5, "..........aammr", 1), seed in 0..3_i64) {
        let strategy = Strategy::ALL[seed as usize];
        let mut solver = Solver::default();
        let after = |mut game: Game, user_move, solver: &mut Solver| {
            game.play(user_move, &strategy.reply(&game, user_move, Seed(seed), solver, UNWATCHED).unwrap()).unwrap();
            game
        };
        // Against `random`, a search that finds nothing runs to the end of its budget.
        if strategy == Strategy::Random && solver.analyze(&game, UNWATCHED).unwrap().value != Value::User {
            return Ok(());
        }
        let moves = solver.solve(&game, strategy, Seed(seed), UNWATCHED).unwrap().moves;
        let mut games = vec![game];
        for _ in 1..moves.as_ref().map_or(4, Vec::len).min(4) {
            games = games.iter().flat_map(|game| game.legal_moves().into_iter().map(move |next| (*game, next))).map(|(game, next)| after(game, next, &mut solver)).collect();
            prop_assert!(games.iter().all(|game| game.outcome() != Some(Outcome::User)));
        }
        if let Some(moves) = moves {
            prop_assert_eq!(moves.into_iter().fold(game, |game, next| after(game, next, &mut solver)).outcome(), Some(Outcome::User));
        }
    }
}

proptest! {
    #![proptest_config(seeded(12))]

    /// Mines that nobody can reach put the position beyond the tables without changing its value.
    #[test]
    fn the_search_past_the_tables_never_guesses(game in rooms(3, 5, "........aammrr", 2)) {
        let mut rows = game.board().rows();
        rows[8] = "m".repeat(10);
        rows[9] = "m".repeat(10);
        let mut game = Game::with_layout(gridplay::space::Board::from_picture(&rows, None).unwrap());
        game.start().unwrap();
        for (found, truth) in options(&game, &mut Solver::default()).into_iter().zip(by_brute_force(&game)) {
            prop_assert!(found == truth || (found.0 == Value::Unknown && truth.0 == Value::Draw), "{found:?} {truth:?}");
        }
    }
}

#[test]
fn the_promised_sizes_are_exact_on_the_open_board() {
    for counts in ["mines 8 robots 1", "mines 4 robots 2"] {
        let answer = last(&format!("new random asteroids 0 {counts}; start; analyze"));
        assert!(
            answer["options"]
                .as_array()
                .unwrap()
                .iter()
                .all(|option| option["value"] != "unknown"),
            "{answer}"
        );
    }
}

#[test]
fn a_large_position_still_shows_a_short_win_and_a_safe_move() {
    let answers = json(
        "layout fill . { . ..rrr .umrr ..rr . . m.m.m.m.m }; remove 2 5; remove 3 5; start; hint",
    );
    assert_eq!(answers.last().unwrap()["move"], "d");
    let answer = last("layout fill . { . ..r ..u . . . . m.m.m.m.m . r...r...r }; start; hint");
    assert_eq!(answer["move"], "s");
}

#[test]
fn an_interrupted_search_gives_no_answer() {
    let mut game = Game::with_layout(
        gridplay::space::Board::from_picture(
            &["u...r", "m......m"],
            Some(gridplay::space::Glyph::Empty),
        )
        .unwrap(),
    );
    game.start().unwrap();
    let reply = Strategy::Master.reply(
        &game,
        game.legal_moves()[1],
        Seed(0),
        &mut Solver::default(),
        &|| Err(Interrupted),
    );
    assert_eq!(reply, Err(Interrupted));
}

#[test]
fn a_default_board_can_be_won_against_hunter() {
    let answers = json("for n in 1..30 { seed $n; new random; start; solve }");
    let solutions: Vec<_> = answers
        .iter()
        .filter(|answer| answer["command"] == "solve")
        .collect();
    assert!(
        solutions.len() == 30
            && solutions.iter().all(|answer| answer["moves"]
                .as_array()
                .is_some_and(|moves| moves.len() >= 5))
    );
}

#[test]
fn a_random_board_is_undecided_and_has_no_robot_next_to_the_user() {
    for answer in json("repeat 100 { new random asteroids 30 mines 2 robots 50; start }")
        .iter()
        .skip(1)
        .step_by(2)
    {
        let rows: Vec<String> = serde_json::from_value(answer["space"]["board"].clone()).unwrap();
        assert_eq!(
            (&answer["space"]["stage"], &answer["space"]["robots"]),
            (&json!("play"), &json!(50))
        );
        assert_eq!(
            model::captures(rows.concat().as_bytes().try_into().unwrap()),
            []
        );
    }
    run("expect error bad-layout { new random robots 0 }; expect error bad-layout { new random asteroids 99 }").exits(0);
}

#[test]
fn a_puzzle_is_won_in_exactly_its_moves() {
    for moves in [1, 2, 3, 5, 7, 12, 16] {
        let answer = last(&format!(
            "seed {moves}; new puzzle moves {moves}; start; analyze"
        ));
        let wins = answer["options"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|option| option["value"] == "user");
        assert_eq!(
            wins.filter_map(|option| option["in"].as_u64()).min(),
            Some(moves),
            "{answer}"
        );
    }
}

#[test]
fn review_names_the_moves_that_threw_something_away() {
    let answer = last("layout fill a { u..mm.r }; start; move d; move d; undo; move a; review");
    let mistake = &answer["mistakes"][0];
    assert_eq!(
        (&mistake["round"], &mistake["played"]["move"]),
        (&json!(2), &json!("a"))
    );
    assert_eq!(
        mistake["better"],
        json!({"move": "d", "value": "user", "in": 2})
    );
    assert_eq!(answer["mistakes"].as_array().unwrap().len(), 1);
    run("strategy master; layout fill . { u . . . . . m.m.m.m.m . . r...r...r }; start; move d,d; review")
        .prints("too large to judge");
}

#[test]
fn review_judges_against_the_robots_that_were_played() {
    let game = "seed 2; new random; start";
    let win = last(&format!("{game}; solve"))["moves"]
        .as_array()
        .unwrap()
        .clone();
    // A strategy that is set afterwards was not played.
    let answer = last(&format!("{game}; move w; strategy master; review"));
    let expected = json!([{
        "round": 1,
        "played": {"move": "w", "value": "computer", "in": 1},
        "better": {"move": win[0], "value": "user", "in": win.len()},
    }]);
    assert_eq!(answer["mistakes"], expected);
    assert_eq!(
        last(&format!("{game}; strategy master; move w; review"))["mistakes"],
        json!([])
    );
}

#[test]
fn review_names_exactly_the_moves_after_which_solve_finds_no_win() {
    let mut thrown_away = 0;
    for seed in 0..12 {
        let mut script =
            format!("seed {seed}; new random asteroids 20 mines 5 robots 1; start; solve\n");
        script += "while stage play and round < 9 { autoplay random rounds 1; solve }\nreview";
        let answers = json(&script);
        let solves = answers.iter().filter(|answer| answer["command"] == "solve");
        let wins: Vec<bool> = solves.map(|answer| !answer["moves"].is_null()).collect();
        let expected: Vec<usize> = (1..wins.len())
            .filter(|&round| wins[round - 1] && !wins[round])
            .collect();
        let review = answers.last().unwrap();
        let mistakes = review["mistakes"].as_array().unwrap().iter();
        let named: Vec<_> = mistakes
            .filter(|one| one["better"]["value"] == "user")
            .map(|one| &one["round"])
            .collect();
        assert_eq!(
            (json!(named), &review["unjudged"]),
            (json!(expected), &json!([])),
            "seed {seed}"
        );
        thrown_away += expected.len();
    }
    assert!(thrown_away >= 2, "{thrown_away}");
}

#[test]
fn a_hint_ends_no_game_in_a_draw_that_solve_can_win() {
    let script = "seed 5; strategy random; new random robots 2 mines 3; start; repeat 8 { move best() }; hint";
    Folder::new()
        .run(&["run", "-e", script])
        .exits(0)
        .prints("Play w");
}
