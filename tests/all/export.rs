//! `gridplay export`. `tests/browser/` tries the page in a browser.

use serde_json::Value;

use crate::support::{Folder, GAME};

fn page_data(html: &str) -> Value {
    let data = html.split("type=\"application/json\">").nth(1).unwrap();
    serde_json::from_str(data.split("</script>").next().unwrap()).unwrap()
}

#[test]
fn a_note_before_the_first_move_survives_every_export() {
    let folder = Folder::new();
    folder.record(&format!("note Read me first\n{GAME}; move w; undo 6"));
    for flags in [
        &["x.grid"][..],
        &["x.grid", "--clean"],
        &["x.grid", "--live"],
        &["x.html"],
        &["x.html", "--clean", "--review"],
    ] {
        folder
            .run(&[&["export", "game.replay.yaml", "--force", "-o"], flags].concat())
            .exits(0);
        assert!(folder.read(flags[0]).contains("Read me first"), "{flags:?}");
    }
}

#[test]
fn clean_drops_refused_and_undone_steps_and_live_drops_the_strategys_turns() {
    let folder = Folder::new();
    folder.record(&format!(
        "{GAME}; move x; move w; undo; move a; undo; redo; move a robots 9,9>10,10"
    ));
    folder
        .run(&[
            "export",
            "game.replay.yaml",
            "-o",
            "x.grid",
            "--clean",
            "--live",
        ])
        .exits(0);
    let script = folder.read("x.grid");
    let moves: Vec<&str> = script
        .lines()
        .filter(|line| line.contains("move") || line.contains("do"))
        .collect();
    assert_eq!(moves, ["move a", "move a robots 9,9>10,10"]);
    folder.edit("x.grid", "seed 0", "strategy random");
    folder.run(&["test", "x.grid"]).exits(1);
}

#[test]
fn nothing_is_overwritten_without_force_and_a_failing_script_is_not_exported() {
    let folder = Folder::new()
        .with("a.grid", "new")
        .with("b.grid", "start")
        .with("x.html", "precious");
    folder
        .run(&["export", "a.grid", "-o", "x.html"])
        .exits(2)
        .complains("--force");
    folder
        .run(&["export", "b.grid", "-o", "x.html", "--force"])
        .exits(1)
        .complains("no-user");
    folder
        .run(&["export", "a.grid", "-o", "x.pdf"])
        .exits(2)
        .complains(".html");
    assert_eq!(folder.read("x.html"), "precious");
}

#[test]
fn a_page_holds_answers_tasks_and_reviews_and_each_maze_once() {
    let script = "note </script><b>\nlayout fill a { u..mm.r }; start; hint; task \"Go\" goal round 3 solution { move d,a }
                  maze layout { 1--x xx-g }; maze r; maze restart; maze layout { 1--x xx-g }";
    let folder = Folder::new().with("a.grid", script);
    folder
        .run(&["export", "a.grid", "-o", "x.html", "--review"])
        .exits(0);
    let (html, data) = (folder.read("x.html"), page_data(&folder.read("x.html")));
    assert_eq!(html.matches("</script>").count(), 2);
    let steps = &data["steps"];
    assert_eq!(steps[1]["lines"][0], "</script><b>");
    assert!(
        steps[4]["lines"][0]
            .as_str()
            .unwrap()
            .contains("forces a win in 3 moves")
    );
    assert_eq!(
        [&data["tasks"][0]["step"], &data["tasks"][0]["end"]],
        [5, 7]
    );
    assert_eq!(
        (steps[6].get("review"), &steps[7]["review"]["mistake"]),
        (None, &Value::Bool(true))
    );
    assert_eq!(data["mazes"], serde_json::json!([["---x", "xx-g"]]));
}

#[test]
fn a_page_does_not_grow_with_the_length_of_a_slide() {
    let turn = |row| {
        if row % 4 == 1 {
            "x".repeat(200) + "-"
        } else {
            "-".to_owned() + &"x".repeat(200)
        }
    };
    let rows: Vec<String> = (0..201)
        .map(|row| {
            if row % 2 == 0 {
                "-".repeat(201)
            } else {
                turn(row)
            }
        })
        .collect();
    let maze = format!(
        "1{}\n{}\n{}g",
        &rows.join("\n")[1..],
        "x".repeat(201),
        "x".repeat(200)
    );
    let folder = Folder::new()
        .with("m", maze)
        .with("a.grid", "maze load m; repeat 10 { maze r; maze l }");
    folder.run(&["export", "a.grid", "-o", "x.html"]).exits(0);
    assert!(page_data(&folder.read("x.html"))["steps"].to_string().len() < 25_000);
}

#[test]
fn a_copy_of_the_app_holds_what_the_lesson_read_from_its_own_folder() {
    let lesson = "source parts/board.grid; source ../secret.grid; note </script>\ntask \"Go\" goal round 2 solution { move d }";
    let folder = Folder::new()
        .with(
            "app.html",
            "<script id=\"pack\" type=\"application/json\">null</script>rest",
        )
        .with("week/l.grid", lesson)
        .with("week/parts/board.grid", GAME)
        .with("week/unread.grid", "new")
        .with("secret.grid", "let a = 1");
    folder
        .run(&["export", "week/l.grid", "-o", "l.html", "--app", "app.html"])
        .exits(0)
        .prints("parts/board.grid")
        .complains("secret.grid");
    assert_eq!(
        page_data(&folder.read("l.html"))["files"],
        serde_json::json!({"l.grid": lesson, "parts/board.grid": GAME})
    );
    folder
        .run(&[
            "export",
            "week/l.grid",
            "-o",
            "m.html",
            "--app",
            "secret.grid",
        ])
        .exits(2)
        .complains("not the app");
}
