//! Scripts as players in `gridplay match`.

use serde_json::Value;

use crate::support::{Folder, Output, project};

fn play(folder: &Folder, side: &str) -> Output {
    folder.run(&[
        "match", side, "bot.grid", "--games", "3", "--alone", "--json",
    ])
}

fn report(side: &str, script: &str) -> Value {
    play(&Folder::new().with("bot.grid", script), side)
        .json()
        .remove(0)
}

#[test]
fn the_examples_keep_the_rules_and_the_ship_wins_more_often_than_cautious() {
    let [ship, robots] = ["ship", "robots"].map(|name| {
        project(&format!("scripts/bots/{name}.grid"))
            .display()
            .to_string()
    });
    let crowded = [
        "--games",
        "30",
        "--alone",
        "--asteroids",
        "40",
        "--count",
        "5",
    ];
    Folder::new()
        .run(
            &[
                &["match", "--ship", &ship, "--robots", &robots][..],
                &crowded,
            ]
            .concat(),
        )
        .exits(0)
        .prints("0 fouls, 0 forfeits");
    let wins = |ship: &str| {
        let args = [
            "match", "--ship", ship, "--robots", "random", "--count", "1", "--alone", "--json",
        ];
        Folder::new().run(&args).exits(0).json()[0]["outcomes"]["user"]
            .as_u64()
            .unwrap()
    };
    assert!(wins(&ship) > 2 * wins("cautious"));
}

#[test]
fn a_script_sees_the_match_and_not_its_scratch_session() {
    let script = "let ways = 4; place u 1 1; print \"noise\"; test \"skipped\" { expect 1 = 2 }
        def choose() { expect stage play and round >= 1 and len(cells(\"a\")) = 12; return legal()[min($ways, len(legal()))] }";
    let games = report("--ship", script);
    assert_eq!(
        (&games["forfeits"], &games["games"]),
        (&0.into(), &3.into()),
        "{games}"
    );
    let games = report(
        "--ship",
        "def choose() { expect round < 2; return legal()[1] }",
    );
    assert!(
        games["first_forfeit"].to_string().contains("bot.grid:1: "),
        "{games}"
    );
}

#[test]
fn a_turn_that_does_more_than_answer_forfeits() {
    for (body, reason) in [
        ("move legal()[1]", "cannot change the game"),
        ("w", "cannot change the game"),
        ("autoplay", "cannot change the game"),
        ("new random", "cannot change the game"),
        ("undo", "cannot change the game"),
        ("save out.grid", "cannot write files"),
        ("record out.replay.yaml", "cannot write files"),
        ("while 1 = 1 { }", "1000000 commands"),
        ("choose()", "nested deeper"),
        ("quit", "without returning"),
        ("return", "without returning"),
        ("return 5", "5 is not one of the letters"),
    ] {
        let folder = Folder::new().with(
            "bot.grid",
            format!("def choose() {{ {body}; return legal()[1] }}"),
        );
        let games = play(&folder, "--ship").exits(1).json().remove(0);
        assert!(
            games["first_forfeit"].to_string().contains(reason),
            "{body}: {games}"
        );
        assert!(!folder.path("out.grid").exists() && !folder.path("out.replay.yaml").exists());
    }
}

#[test]
fn idle_robots_are_shown_their_foul() {
    assert_eq!(
        report("--robots", "def steps() { return [] }")["fouls"][0]["count"]
            .as_u64()
            .map(|count| count > 0),
        Some(true)
    );
}

#[test]
fn a_script_that_cannot_play_is_refused_before_any_game() {
    for (script, reason) in [
        ("def steps() { return [] }", "has no `def choose()`"),
        (
            "def choose(board) { return \"w\" }",
            "has no `def choose()`",
        ),
        ("def choose() { retrun 1 }", "bot.grid:1"),
        ("save out.grid; def choose() { }", "cannot write files"),
        ("while 1 = 1 { }", "1000000 commands"),
    ] {
        let folder = Folder::new().with("bot.grid", script);
        assert!(play(&folder, "--ship").complains(reason).json()[0]["games"].is_null());
        assert!(!folder.path("out.grid").exists());
    }
    Folder::new()
        .run_programs(&["match", "--ship", "my bots/b.grid"])
        .exits(2)
        .complains("no file my bots/b.grid");
    Folder::new()
        .with("bot.py", "")
        .run_programs(&["match", "--ship", "bot.py"])
        .exits(2)
        .complains("python3 bot.py");
}
