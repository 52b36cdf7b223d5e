//! `gridplay test --page`.

use super::{add_script, mark, with_page};
use crate::support::{Folder, Output};

const GAME: &str = "place u 1 1; place m 1 2; place m 10 1; place r 8 8; place r 10 10; start";

fn test(folder: &Folder, script: &str, more: &[&str]) -> Output {
    folder.write("a.grid", script);
    folder.run(&[&["test", "a.grid", "--page", "game.html"], more].concat())
}

#[test]
#[ignore = "needs a browser"]
fn each_test_goes_on_from_the_script_around_it_with_the_pages_own_robots() {
    let script = format!(
        "{GAME}; move d
        test \"on\" {{ move d,s; expect correct; expect error {{ move x }}; end }}
        test \"again\" {{ expect round 2; expect error off-grid {{ move w }} }}
        test \"anew\" {{ layout fill . {{ u.r m }}; start; move d; expect outcome computer }}"
    );
    for page in ["boxes", "colours"] {
        test(&with_page(page), &script, &[])
            .exits(0)
            .prints("3 passed, 0 failed");
    }
}

#[test]
#[ignore = "needs a browser"]
fn what_a_page_cannot_do_is_undecided_and_names_its_line() {
    let script = format!(
        "test \"dictated\" {{ layout fill a {{ u.am aaaa r. }}; start\nmove d robots 3,1>3,2 }}
        test \"active\" {{ layout fill . {{ u* }} }}
        test \"undo\" {{ place u 1 1; undo }}
        test \"other turn\" {{ {GAME}; move s; let ours = cells(\"r\"); restart; strategy random; start; move s; expect cell 7 7 . }}
        test \"wrong anyway\" {{ place u 1 1; expect user 2 2 }}"
    );
    let folder = with_page("letters");
    let output = test(&folder, &script, &["--junit", "r.xml"])
        .exits(1)
        .prints("0 passed, 1 failed, 4 undecided");
    output
        .prints("UNDECIDED a.grid: dictated")
        .prints("a.grid:2:")
        .prints("active mine")
        .prints("`undo`")
        .prints("another way")
        .prints("the script's own failure");
    assert_eq!(folder.read("r.xml").matches("<skipped").count(), 4);
}

#[test]
#[ignore = "needs a browser"]
fn a_difference_fails_at_its_step_with_the_clicks_a_picture_and_a_recording() {
    let folder = with_page("letters");
    folder.edit("rules.js", "this.round += 1", "this.round += 2");
    let script = format!("{GAME}\nmove d\nmove d");
    let output = test(&folder, &script, &["--feedback", "out"])
        .exits(1)
        .prints("the round should be 2, but the page shows 3");
    output
        .prints("a.grid:2:")
        .prints("click 1,1, type u; click 1,2, type m;")
        .prints("click \"Start game\"; type d");
    assert!(
        std::fs::read(folder.path("out/page-test-01-script.png"))
            .unwrap()
            .starts_with(b"\x89PNG")
    );
    folder
        .run(&["replay", "out/page-test-01-script.replay.yaml"])
        .exits(0)
        .prints("the page shows 3");

    folder.edit("rules.js", "this.round += 2", "this.round += 1");
    folder.write("out/mine.png", "kept");
    test(&folder, &script, &["--feedback", "out"]).exits(0);
    assert_eq!(std::fs::read_dir(folder.path("out")).unwrap().count(), 1);
}

#[test]
#[ignore = "needs a browser"]
fn a_page_that_hangs_or_remembers_costs_only_that_test() {
    let folder = with_page("letters");
    add_script(
        &folder,
        "if (localStorage.used) document.body.remove(); localStorage.used = 1;
        addEventListener('keydown', ({ key }) => { while (key === 'q'); });
        addEventListener('beforeunload', (event) => event.preventDefault());",
    );
    let script = format!(
        "test \"hang\" {{ {GAME}; expect error {{ move q }} }}\ntest \"next\" {{ {GAME}; move d }}"
    );
    test(&folder, &script, &["--timeout", "3"])
        .exits(1)
        .prints("the page hangs")
        .prints("ok      a.grid: next");
}

#[test]
#[ignore = "needs a browser"]
fn words_that_only_sound_like_an_outcome_or_an_error_decide_nothing() {
    let folder = with_page("letters");
    folder.edit(
        "game.html",
        "asteroid: \"An asteroid is in the way.\"",
        "asteroid: \"You moved a little.\"",
    );
    folder.edit(
        "game.html",
        "?? \"\")",
        "?? (game.stage === \"setup\" ? \"\" : game.ship === 55 ? \"The robots win.\" : \"You moved.\"))",
    );
    let script = "place m 10 1; place r 10 10
        test \"outcome\" { place u 6 5; start; move d }
        test \"error\" { place u 1 1; place a 1 2; start; expect error { move d } }";
    test(&folder, script, &[])
        .exits(1)
        .prints("0 passed, 0 failed, 2 undecided")
        .prints("plays on")
        .prints("meant as an error");
}

#[test]
#[ignore = "needs a browser"]
fn a_ship_that_faces_its_way_and_cells_that_are_painted_late_are_read() {
    let folder = with_page("letters");
    folder.edit("game.html", "? \"U\" :", "? (window.face ?? \"U\") :");
    folder.edit(
        "game.html",
        "const error = game.moveShip",
        "window.face = { w: \"^\", a: \"<\", s: \"v\", d: \">\" }[event.key];\nconst error = game.moveShip",
    );
    folder.edit(
        "game.html",
        "cell.classList.toggle(\"active\"",
        "cell.style.background = \"azure\";\ncell.classList.toggle(\"active\"",
    );
    test(
        &folder,
        "place u 3 3; place m 10 1; place r 10 10; start; move w,a,s,d",
        &[],
    )
    .exits(0);
}

#[test]
#[ignore = "needs a browser"]
fn an_outcome_that_comes_too_early_is_quoted_after_later_steps_too() {
    let folder = with_page("letters").with(
        "checks.grid",
        format!("test \"a\" {{ {GAME}; move s,s,s; expect round 4 }}"),
    );
    folder.edit(
        "rules.js",
        "this.isWrecked || this.all",
        "this.ship === 20 || this.all",
    );
    let mark = mark(&folder, &["game.html", "--checks", "checks.grid"]);
    let feedback = mark["feedback"].as_str().unwrap();
    assert!(
        feedback.contains("the game should go on") && feedback.contains("It is a draw."),
        "{feedback}"
    );
}

#[test]
#[ignore = "needs a browser"]
fn a_style_sheet_from_the_network_leaves_a_failure_undecided_and_a_missing_one_is_named() {
    let script = format!("{GAME}; move d,d");
    let with_style = |address: &str| {
        let folder = with_page("letters");
        folder.edit(
            "game.html",
            "td.active { color: red; font-weight: bold; }",
            "",
        );
        folder.edit(
            "game.html",
            "<style>",
            &format!("<link rel=stylesheet href='{address}'><style>"),
        );
        test(&folder, &script, &[])
            .exits(1)
            .prints("draws an active mine just as")
    };
    with_style("https://styles.invalid/a.css")
        .prints("UNDECIDED")
        .prints("wants the style sheet");
    with_style("game.css")
        .prints("FAILED")
        .prints("asks for game.css");
}

#[test]
#[ignore = "needs a browser"]
fn swapped_counts_fail_and_a_script_error_is_named() {
    let folder = with_page("letters");
    folder.edit("game.html", "Inactive mines: ${", "Robots left: ${");
    folder.edit("game.html", "| Robots: ${", "| Mines: ${");
    test(
        &folder,
        "place u 1 1; place m 5 1; place m 5 2; place r 9 9; start",
        &[],
    )
    .exits(1)
    .prints("inactive mines should be 2, but the page shows 1");
    folder.edit("rules.js", "this.ship = to;", "this.ship = ot;");
    test(&folder, GAME, &[])
        .exits(1)
        .prints("UNDECIDED")
        .prints("ot is not defined");
}

#[test]
#[ignore = "needs a browser"]
fn a_ship_over_a_mine_is_read_whichever_of_them_comes_first_in_the_page() {
    let folder = with_page("letters");
    add_script(
        &folder,
        "const drawBoard = draw;
        draw = (error) => {
          drawBoard(error);
          if (game.things[game.ship] !== '*') return;
          const pieces = ['<b>U</b>', '<b>M</b>'];
          cells[game.ship].innerHTML = (game.ship < 50 ? pieces : pieces.reverse()).join('');
        };",
    );
    test(
        &folder,
        "place u 7 1; place m 7 2; place m 1 1; place r 1 9; start; move d",
        &[],
    )
    .exits(0);
}
