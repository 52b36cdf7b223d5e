//! `suppose`, and the functions that read the games.

use crate::support::{Folder, GAME, printed, project, run};

const MAZE: &str = "maze layout { 1-- x-2 xgx }";

#[test]
fn supposed_commands_leave_only_variables_and_what_they_print() {
    let folder = Folder::new();
    let supposed =
        "suppose { seed 9; strategy random; undo; move s; new random; maze new 5 5; note no
        save a.grid; record b.replay.yaml; let x = current_seed(); print $x }";
    let [with, without] = [supposed, "print 9"].map(|middle| {
        let script = format!("{GAME}; move w,a; undo; print random(1, 999)\n{middle}\nredo; print random(1, 999); new random");
        let args = ["run", "-e", &script, "--record", "r.replay.yaml", "--force"];
        (folder.run(&args).exits(0).stdout, folder.read("r.replay.yaml"))
    });
    assert_eq!(with, without);
    folder
        .shell("ls")
        .prints("r.replay.yaml")
        .stdout
        .lines()
        .for_each(|name| assert_eq!(name, "r.replay.yaml"));
}

#[test]
fn it_nests_and_can_be_left_by_any_jump_or_failure() {
    let script = format!(
        "{MAZE}
        def after(way) {{ suppose {{ maze $way; return player(1) }} }}
        for way in maze_legal() {{ suppose {{ maze $way; suppose {{ undo; print player(1) }}; print player(1); break }} }}
        expect error {{ suppose {{ maze r; start }} }}
        print [after(\"r\"), player(1), maze_turn()]"
    );
    assert_eq!(printed(&script), "[1, 1]\n[1, 2]\n[[1, 2], [1, 1], 1]\n");
}

#[test]
fn new_words_reserve_no_name() {
    let script = "def suppose(n) { print $n }; def sort(n) { return 7 }; suppose(sort(1))";
    assert_eq!(printed(script), "7\n");
    run("print f()").exits(2).complains("unknown procedure `f`");
}

#[test]
fn a_script_reads_all_of_both_games() {
    let script = format!(
        "{MAZE}; print [maze_rows(), maze_size(), maze_glyph(2, 3), maze_glyph([0, 1]), maze_players(), maze_winner()]
        maze layout maze_rows(); maze r; print [maze_turn(), maze_legal()]
        layout fill a {{ u..mm.r }}; let r = rows(); new; layout $r; start; move d
        print [rows()[1], robot_steps(), current_stage(), current_strategy(), analysis()[\"value\"]]
        print keys(analysis()[\"options\"][1])"
    );
    assert_eq!(
        printed(&script),
        "[[\"1--\", \"x-2\", \"xgx\"], [3, 3], \"2\", [], [1, 2], []]\n[2, [\"u\", \"l\"]]\n\
         [\".u.mmr.aaa\", [[[1, 7], [1, 6]]], \"play\", \"hunter\", \"user\"]\n[\"move\", \"value\", \"in\"]\n"
    );
}

#[test]
fn a_review_of_the_maze_names_each_move_that_cost_one() {
    run("maze layout { x-x 1-- x-x xgx }; maze analyze; maze moves r,u,d,l; undo; maze moves r,u,d,d; maze review")
        .exits(0)
        .prints("r (right) 2 moves")
        .prints("Move 2: u (up) by player 1 made the shortest solution 2 moves longer. Better was d (down).")
        .prints("Reviewed 4 moves, and found 1 mistake.");
}

#[test]
fn a_supposed_win_earns_no_point() {
    let lesson = "maze layout { 1-g }; task \"Go.\" goal maze solved solution { maze r }";
    Folder::new()
        .with("l.grid", lesson)
        .pipe(&["tutorial", "l.grid"], "suppose { maze r }\nskip\n")
        .exits(0)
        .prints("would come about")
        .prints("earns 0 of 1");
}

#[test]
fn the_sample_ship_wins_more_games_than_the_cautious_one() {
    let ship = project("scripts/bots/ship.grid");
    let [sample, cautious] = [&ship.to_string_lossy(), "cautious"].map(|ship| {
        let args = [
            "match", "--ship", ship, "--games", "100", "--count", "1", "--alone", "--json",
        ];
        Folder::new().run(&args).exits(0).json()[0]["outcomes"]["user"]
            .as_u64()
            .unwrap()
    });
    assert!(sample > cautious, "{sample} against {cautious}");
}

#[test]
fn no_puzzle_of_three_moves_is_won_with_one_key() {
    printed(
        "for n in 1..40 { seed $n; new puzzle; start
           for way in legal() { suppose { repeat 3 { if $way in legal() { move $way } }; expect not outcome user } } }",
    );
}
