//! A test fails only for what its name says, and passes only on evidence. Each page here is `plain`
//! with one change.

use serde_json::Value;

use super::{mark, names};
use crate::support::{Folder, project};

const PASSES: [&str; 2] = ["", ""];
const A_ROUND: &str = "test \"a\" {
    place u 2 2; place m 9 9; place m 8 2; place r 7 2; start
    move d; expect cell 8 2 r and user 2 3
    end; expect outcome draw
}";
const ROBOTS_TURN: &str = "  if (stage == \"play\") computerTurn();
  if (stage == \"play\") checkEnd();
  if (stage == \"play\") {
    round++;
    draw();
  }";

fn plain(edits: &[(&str, &str)]) -> Folder {
    let read = |file: &str| std::fs::read_to_string(project(file)).unwrap();
    let folder = Folder::new().with("spaceship.grid", read("scripts/checks/spaceship.grid"));
    let mut files =
        ["index.html", "game.js"].map(|name| (name, read(&format!("tests/pages/plain/{name}"))));
    for (old, new) in edits {
        let has_it = files.iter_mut().find(|(_, text)| text.contains(old));
        let (_, text) = has_it.expect(old);
        *text = text.replace(old, new);
    }
    for (name, text) in files {
        folder.write(&format!("page/{name}"), text);
    }
    folder
}

fn marked(folder: &Folder, checks: &str, more: &[&str]) -> Value {
    folder.write("checks.grid", checks);
    mark(
        folder,
        &[&["page", "--checks", "checks.grid"], more].concat(),
    )
}

/// The tests that have failed, and those that are undecided.
fn lost(mark: &Value) -> [String; 2] {
    ["failed", "undecided"].map(|key| names(&mark[key]).join(", "))
}

/// The built-in checks, cut down to the tests whose names hold one of these.
fn built_in(words: &[&str]) -> String {
    let all = std::fs::read_to_string(project("scripts/checks/spaceship.grid")).unwrap();
    let is_kept = |part: &&str| {
        let heading = part.lines().next().unwrap();
        !heading.starts_with("test ") || words.iter().any(|words| heading.contains(words))
    };
    Vec::from_iter(all.split("\n\n").filter(is_kept)).join("\n\n")
}

fn lost_of(edits: &[(&str, &str)], tests: &[&str]) -> [String; 2] {
    let mark = marked(&plain(edits), &built_in(tests), &[]);
    assert_eq!(mark["out_of"], tests.len());
    lost(&mark)
}

#[test]
#[ignore = "needs a browser"]
fn a_missing_outcome_or_message_costs_only_the_test_that_is_about_it() {
    let edits = [
        (
            "gameOver(\"A robot got you. The computer wins.\")",
            "gameOver(\"\")",
        ),
        ("\"GAME OVER<br>\" + text", "text"),
        ("showError(\"You can't go there, it is an asteroid!\");", ""),
    ];
    let tests = [
        "does not count as a round",
        "into an asteroid",
        "next to the ship captures it",
        "wins when the ship is captured",
    ];
    let failed = "moves: a move into an asteroid shows an error, and does not end the turn, \
        ending: the computer wins when the ship is captured";
    assert_eq!(lost_of(&edits, &tests), [failed, ""]);
}

#[test]
#[ignore = "needs a browser"]
fn a_test_that_cannot_be_judged_names_the_test_that_is_in_the_way() {
    let folder = plain(&[("if (safeMines.length > 0) return safeMines;", "")]);
    let mark = marked(
        &folder,
        &built_in(&["a robot took", "moves onto it", "is gone"]),
        &[],
    );
    let failed = "robots: one that is next to an inactive mine moves onto it";
    let undecided =
        "status: a mine that a robot took no longer counts, robots: a mine that was taken is gone";
    assert_eq!(lost(&mark), [failed, undecided]);
    let remark = mark["points"][0]["remark"].as_str().unwrap();
    assert!(remark.contains(failed), "{remark}");
}

#[test]
#[ignore = "needs a browser"]
fn a_page_that_fails_anything_is_tried_in_mirrored_positions() {
    let failed = "status: the round goes up by one with each move, \
        moves: a move into an asteroid shows an error, and does not end the turn";
    for key in ["a", "d"] {
        let crosses = format!("board[row][col] == \"a\" && key != \"{key}\"");
        let edits = [
            ("board[row][col] == \"a\"", crosses.as_str()),
            ("round++", ""),
        ];
        assert_eq!(
            lost_of(&edits, &["round goes up", "into an asteroid"]),
            [failed, ""]
        );
    }
}

#[test]
#[ignore = "needs a browser"]
fn every_side_of_the_ship_and_of_the_grid_is_tried() {
    let edits = [
        (
            "== \"r\") {\n      moveRobot",
            "== \"r\" && k != 7) {\n      moveRobot",
        ),
        ("col < 0 ||", "col <= 0 ||"),
    ];
    let failed = "moves: a move off the grid shows an error, and does not end the turn, \
        ending: the computer wins when the ship is captured";
    assert_eq!(
        lost_of(&edits, &["off the grid", "ship is captured"]),
        [failed, ""]
    );
}

#[test]
#[ignore = "needs a browser"]
fn cells_that_were_clicked_in_setup_must_take_no_piece_in_play() {
    let edits = [
        (
            "if (stage != \"setup\") return;",
            "if (stage != \"setup\" && !window[[row, col]]) return void (clickedRow = -1);\n\
             window[[row, col]] = true;",
        ),
        (
            "if (stage == \"setup\") {\n    place",
            "if (stage == \"setup\" || event.key == \"m\") {\n    place",
        ),
    ];
    let failed = "start: nothing can be placed during play";
    assert_eq!(lost_of(&edits, &["placed during play"]), [failed, ""]);
}

#[test]
#[ignore = "needs a browser"]
fn a_frozen_game_does_not_go_on_and_a_robot_that_captures_was_not_destroyed() {
    let freezes = (
        "tryMoves([]);",
        "tryMoves([]);\nif (!bestMoves.length) { stage = \"robots\"; bestMoves[0].from; }",
    );
    let survives = (
        "if (nearActiveMine(to[0], to[1])) {\n    board",
        "if (false) {\n    board",
    );
    let failed = "robots: one that has to enter the blast zone is destroyed, \
        ending: the game goes on while only the ship can move";
    assert_eq!(
        lost_of(&[freezes, survives], &["has to enter", "goes on while"]),
        [failed, ""]
    );
}

#[test]
#[ignore = "needs a browser"]
fn a_border_round_an_active_mine_and_its_neighbours_tells_it_from_an_inactive_one() {
    let edits = [
        (
            "var text = board[i][j];",
            "var text = board[i][j].toLowerCase();",
        ),
        (
            "if (text == \"M\") colour = \"orange\";",
            "if (board[i][j] == \"M\" || nearActiveMine(i, j)) colour += \";border:2px solid red\";",
        ),
    ];
    assert_eq!(lost_of(&edits, &["looks unlike"]), PASSES);
}

#[test]
#[ignore = "needs a browser"]
fn hints_do_not_turn_a_draw_into_a_win() {
    let folder = plain(&[(
        "gameOver(\"There are no robots left. You win!!!\");",
        "alert(\"User Win\"); gameOver(\"Draw\");",
    )])
    .with(
        "hints.json",
        r#"{"version":1,"user_wins":["User Win"],"draw":["Draw"]}"#,
    );
    let checks = built_in(&["a blast destroys the last robot"]);
    assert_eq!(
        marked(&folder, &checks, &["--hints", "hints.json"])["score"],
        0
    );
}

#[test]
#[ignore = "needs a browser"]
fn test_and_grade_have_one_judge() {
    let folder = plain(&[("round++", "")]);
    let mark = marked(
        &folder,
        &built_in(&["round goes up", "d moves", "return to"]),
        &[],
    );
    assert_eq!(mark["score"], 2);
    let output = folder.run(&["test", "checks.grid", "--page", "page/index.html"]);
    output.exits(1).prints("2 passed").prints("1 failed");
}

#[test]
#[ignore = "needs a browser"]
fn a_page_is_waited_for_and_answered_as_a_player_would() {
    let later = |wait: &str| format!("draw(); const turn = () => {{ {ROBOTS_TURN} }}; {wait}");
    let waits = [
        "const sign = document.createElement('i'); document.body.append(sign); \
         sign.onanimationend = () => { sign.remove(); turn(); }; sign.style.animation = 'fade 1s';",
        "document.body.animate({ opacity: [1, 1] }, 700).onfinish = turn;",
        "const sound = new Audio('step.mp3'); sound.onended = turn; sound.play();",
    ]
    .map(later);
    let keyframes = ("</style>", "@keyframes fade { to { opacity: 0 } }</style>");
    let game_loop = "const down = new Set();
        onkeydown = (event) => down.add(event.key);
        onkeyup = (event) => down.delete(event.key);
        (function frame() {
          for (const key of down) { down.delete(key); keyPressed({ key }); }
          requestAnimationFrame(frame);
        })();
        function init() {";
    let pages: [&[(&str, &str)]; 6] = [
        &[(ROBOTS_TURN, &waits[0]), keyframes],
        &[(ROBOTS_TURN, &waits[1])],
        &[(ROBOTS_TURN, &waits[2])],
        &[(
            "gameOver(\"You stopped",
            "if (confirm(\"End the game against the robots?\")) gameOver(\"You stopped",
        )],
        &[(
            "function init() {",
            "function init() { document.title = prompt(\"What is your name?\").trim();",
        )],
        &[
            (" onkeypress=\"keyPressed(event)\"", ""),
            ("function init() {", game_loop),
        ],
    ];
    for edits in pages {
        let mark = marked(&plain(edits), A_ROUND, &[]);
        assert_eq!(lost(&mark), PASSES, "{}: {}", edits[0].1, mark["feedback"]);
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_library_from_the_network_leaves_tests_undecided_whatever_its_scheme() {
    for scheme in ["http", "https"] {
        let script = format!("<script src=\"{scheme}://library.invalid/a.js\"></script></head>");
        let folder = plain(&[
            ("</head>", &script),
            ("gameOver(\"You stopped", "library(\""),
        ]);
        assert_eq!(lost(&marked(&folder, A_ROUND, &[])), ["", "a"], "{scheme}");
    }
}

#[test]
#[ignore = "needs a browser"]
fn a_script_at_the_root_is_found_beside_a_page_in_a_folder() {
    let folder = plain(&[("src=\"game.js\"", "src=\"/game.js\"")]).with("checks.grid", A_ROUND);
    for name in ["index.html", "game.js"] {
        folder.write(
            &format!("work/site/{name}"),
            folder.read(&format!("page/{name}")),
        );
    }
    assert_eq!(
        mark(&folder, &["work", "--checks", "checks.grid"])["score"],
        1
    );
}

#[test]
#[ignore = "needs a browser"]
fn an_error_is_placed_in_the_readable_script_and_its_absence_is_said() {
    let folder = plain(&[("gameOver(\"You stopped", "oops(\"")]);
    let feedback = || marked(&folder, A_ROUND, &[])["feedback"].to_string();
    assert!(feedback().contains("game.pretty.js is missing"));

    let readable = folder.read("page/game.js");
    let line = 1 + readable
        .lines()
        .position(|line| line.contains("oops"))
        .unwrap();
    let code = readable
        .lines()
        .filter(|line| !line.trim().starts_with("//"));
    folder.write("page/game.js", Vec::from_iter(code).join(" "));
    folder.write("page/game.pretty.js", &readable);
    let said = feedback();
    assert!(
        said.contains(&format!("(game.pretty.js:{line})")) && !said.contains("missing"),
        "{said}"
    );
}

#[test]
#[ignore = "needs a browser"]
fn a_page_that_throws_in_a_tests_own_position_fails_that_test_alone() {
    let throws = "function choices(row, col) { if (row == 0) throw new TypeError(\"no such row\");";
    let edits = [("function choices(row, col) {", throws)];
    let failed = "robots: they stop at the edge of the grid";
    assert_eq!(
        lost_of(&edits, &["they stop at", "only cell"]),
        [failed, ""]
    );
}
