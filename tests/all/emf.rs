//! .emf files as people save them.

use gridplay::maze::emf::{read_maze, read_moves, write_moves};

use crate::support::{Folder, as_saved};

const ROWS: &str = "xxxxx\nx1-gx\nxxxxx\n";
const TUPLE: &str = "# both\n( \"lrd\",\n [\"xxxxx\", \"x1-gx\",\n \"xxxxx\"] )\n";
const SECTIONS: &str =
    "@directions /* // l * r\n* d --> */ @maze /*\n<< xxxxx | x1-gx |\nxxxxx >> */";

#[test]
fn every_spelling_of_a_maze_is_the_same_maze() {
    let spellings = [
        "x,x,x,x,x\nx,1,-,g,x\nx,x,x,x,x",
        "X;X;X;X;X;\r\nX;1;-;G;X;\r\n;;;;;\r\nX;X;X;X;X;\r\n",
        "x\tx\tx\tx\tx\t\nx\t1\t-\tg\tx\nx\tx\tx\tx\tx\n",
        "\"x\",\"x\",\"x\",\"x\",\"x\"\n\"x\",1,\"-\",\"g\",\"x\"\n\"x,x,x,x,x\"\n",
        "# a comment, with commas\n\n x, x ,x,x,x  \n#\nx 1 - g x\n\txxxxx\n,,,\n",
        "sep=;\n;x;x;x;x;x\n;x;1;-;g;x\n;x;x;x;x;x",
        "xxxxx x1-gx xxxxx\n",
        "x,x,x,x,x x,1,-,g,x x,x,x,x,x",
        "([\"xxxxx\",\"x1-gx\",\"xxxxx\"],\"\")",
        TUPLE,
        SECTIONS,
    ];
    for text in spellings {
        let read = read_maze(text).unwrap_or_else(|error| panic!("{text}: {error}"));
        assert_eq!(
            (read.value.to_string().as_str(), read.warnings),
            (ROWS, vec![]),
            "{text}"
        );
    }
    assert_eq!(read_maze("1 - - g").unwrap().value.to_string(), "1--g\n");
}

#[test]
fn every_spelling_of_moves_is_the_same_list() {
    for text in [
        "l,r,d",
        "lrd\n",
        "L; R;\r\nD;\r\n",
        "\"l\"\t\"r\"\n\n# then\nd",
        "left right down",
        "Moves\nl\nr\nd\n",
        TUPLE,
        SECTIONS,
    ] {
        assert_eq!(
            write_moves(&read_moves(text).unwrap().value),
            "l,r,d\n",
            "{text}"
        );
    }
    assert_eq!(read_moves("\n").unwrap().value, []);
    for text in ["l,x,d", "lefft\nr", "wasd\nl", "x\nl"] {
        assert!(read_moves(text).is_err(), "{text}");
    }
}

#[test]
fn a_title_is_skipped_with_a_warning_but_a_mistyped_row_is_not() {
    for title in ["My first maze", "Level two,,,,"] {
        let read = read_maze(&format!("{title}\n{ROWS}")).unwrap();
        assert_eq!(
            (read.value.to_string().as_str(), read.warnings.len()),
            (ROWS, 1)
        );
    }
    for row in [
        "#####",
        "ooooo",
        "oo ooo",
        "#,#,#,#,#",
        "xxoxxx",
        "#xxx",
        "xxxx",
    ] {
        assert!(read_maze(&format!("{row}\n{ROWS}")).is_err(), "{row}");
    }
}

#[test]
fn a_fault_is_pointed_at() {
    let faults = [
        (
            "xxxx\nx1-gx\nxxxxx",
            "m.emf:1:1",
            "row 1 has 4 cells where the maze is 5 wide",
        ),
        ("x,1,g\nx,?,x", "m.emf:2:3", "`?` at 2,2 is no maze symbol"),
        ("1-g\n-1-", "m.emf:2:2", "player 1 stands a second time"),
        ("1-g\ng--", "m.emf:2:1", "second goal"),
        ("x,1,g\nx,,x", "m.emf:2:3", "the cell at 2,2 is empty"),
        ("--g", "m.emf:1:1", "no player"),
        ("(\"l\", [\"1g\"", "m.emf:1:8", "a closing `]`"),
    ];
    for (text, place, cause) in faults {
        Folder::new()
            .with("m.emf", text)
            .with("l.emf", "l")
            .run(&["emf", "m.emf", "l.emf"])
            .exits(2)
            .complains(place)
            .complains(cause);
    }
}

#[test]
fn encodings_and_line_ends_change_nothing() {
    for (maze, moves) in as_saved(ROWS).into_iter().zip(as_saved("l,\nr\n")) {
        let output = Folder::new()
            .with("迷路 m.emf", maze)
            .with("l.emf", moves)
            .run(&["emf", "迷路 m.emf", "l.emf"])
            .exits(0);
        assert_eq!(
            (output.stdout.as_str(), output.stderr.as_str()),
            ("xxxxx\nx--1x\nxxxxx\n", "")
        );
    }
}

#[cfg(unix)]
#[test]
fn a_file_that_holds_both_keeps_its_moves_through_a_pipe() {
    for text in [TUPLE, SECTIONS] {
        let output = Folder::new().pipe(&["emf", "/dev/stdin"], text).exits(0);
        assert_eq!(output.stdout, "xxxxx\nx--1x\nxxxxx\n");
    }
}

#[test]
fn a_saved_maze_loads_again_and_is_not_overwritten_by_chance() {
    let folder = Folder::new().with("both.emf", TUPLE);
    folder.run(&["run", "-e", "maze load both.emf; maze moves from both.emf; maze save out.emf; maze load out.emf; expect maze solved"]).exits(0);
    folder
        .run(&["run", "-e", "maze new 5 5; maze save out.emf"])
        .exits(2)
        .complains("exists already");
    assert_eq!(folder.read("out.emf"), "x,x,x,x,x\nx,-,-,1,x\nx,x,x,x,x\n");
}

#[test]
fn the_wrong_kind_of_file_is_named() {
    let folder = Folder::new()
        .with("maze", ROWS)
        .with("moves", "l,r,d\n")
        .with("script", "new\nstatus\n")
        .with("binary", b"\x89PNG\0\0")
        .with("old", b"note caf\xe9");
    folder.record("new");
    let mistakes: [(&[&str], &str); 10] = [
        (
            &["emf", "moves", "maze"],
            "moves is a moves file, not a maze",
        ),
        (&["emf", "maze", "maze"], "maze is a maze, not a moves file"),
        (
            &["emf", "script", "moves"],
            "script is a script, not a maze",
        ),
        (&["run", "game.replay.yaml"], "is a recording, not a script"),
        (&["check", "maze"], "maze is a maze, not a script"),
        (&["replay", "script"], "script is a script, not a recording"),
        (&["run", "."], "it is a folder"),
        (&["replay", "."], "it is a folder"),
        (&["replay", "binary"], "binary is a binary file"),
        (&["run", "old"], "old:1:9"),
    ];
    for (args, message) in mistakes {
        folder.run(args).exits(2).complains(message);
    }
}

#[test]
fn without_a_part_every_generated_case_gives_its_solution() {
    let folder = Folder::new();
    folder.run(&["cases", ".", "--counts", "4,4,4,4"]).exits(0);
    for name in (1..=4).flat_map(|part| (1..=4).map(move |test| format!("part0{part}test0{test}")))
    {
        let output = folder
            .run(&[
                "emf",
                &format!("{name}.maze.emf"),
                &format!("{name}.moves.emf"),
            ])
            .exits(0);
        assert_eq!(
            (output.stdout, output.stderr),
            (folder.read(&format!("{name}.solution")), String::new())
        );
    }
    let mixed = ["emf", "part01test01.maze.emf", "part02test01.moves.emf"];
    folder.run(&mixed).exits(2).complains("says part 2");
    folder
        .run(&[&mixed[..], &["--part", "2"]].concat())
        .exits(0);
}

#[test]
fn the_end_of_another_word_names_no_part() {
    let folder = Folder::new();
    for (name, part) in [
        ("part03test01.maze.emf", 3),
        ("homeworkpart03.emf", 3),
        ("A-PART3.emf", 3),
        ("hw2part3.emf", 3),
        ("myPart3.emf", 3),
        ("rampart1-part3.emf", 3),
        ("counterpart1.emf", 4),
        ("RAMPART1.emf", 4),
        ("d\u{e9}part1.emf", 4),
        ("part12.emf", 4),
    ] {
        folder.write(name, ROWS);
        folder
            .run(&["emf", name, "r", "--json"])
            .prints(&format!("\"part\":{part}"));
    }
}

#[test]
fn a_figure_of_the_exercise_can_be_pasted() {
    let rows = "x,x,x,x,x x,1,-,-,x x,x,x,x,x";
    let (one_move, all_moves) = ("xxxxx\nx--1x\nxxxxx\n", "xxxxx\nx1--x\nxxxxx\n");
    let figures = [
        (
            format!("part01test01.maze.emf {rows}\npart01test01.moves.emf\nr,l\n"),
            one_move,
        ),
        (
            format!("part01test01.maze.emf\n{rows}\npart01test01.moves.emf r,l"),
            one_move,
        ),
        (
            format!("part02test01.maze.emf {rows}\npart02test01.moves.emf\nr,\nl\n"),
            all_moves,
        ),
        (format!("{}\n\nr l\n", rows.replace(' ', "\n")), all_moves),
        (format!("{rows}\nright"), one_move),
    ];
    for (figure, expected) in figures {
        // The goal is walled in, so that every move is played.
        let figure = figure.replacen("x,x,x,x,x", "x,x,x,x,g", 1);
        let output = Folder::new()
            .with("figure.txt", &figure)
            .run(&["emf", "figure.txt"])
            .exits(0);
        assert_eq!(
            (
                output.stdout.replace('g', "x").as_str(),
                output.stderr.as_str()
            ),
            (expected, ""),
            "{figure}"
        );
    }
    Folder::new()
        .with("a", format!("{ROWS}l,q"))
        .run(&["emf", "a"])
        .exits(2)
        .complains("`q` is no move");
}

#[test]
fn stray_spaces_are_passed_over_where_only_one_width_fits() {
    for text in [
        "xxxxxx x1xx -x x---gx xxxxxx",
        "xxx xxx x1xx -x x-- -gx xxxx xx",
        "x, x, x, x, x, x x, 1, x, x, -, x x, -, -, -, g, x x, x, x, x, x, x",
        "x x x x x x  x 1 x x - x  x - - - g x  x x x x x x",
        "xxxxxx x1xx-x\nx---gx xxxxxx",
        "xxx xxx\nx1x x-x\nx-- -gx\nxxx xxx",
    ] {
        assert_eq!(
            read_maze(text).unwrap().value.to_string(),
            "xxxxxx\nx1xx-x\nx---gx\nxxxxxx\n",
            "{text}"
        );
    }
    for text in ["xxxxxx x1xx x---gx xxxxxx", "1- -- -- -g -- - -"] {
        assert_eq!(
            read_maze(text).unwrap_err().fault,
            gridplay::maze::MazeFault::UnclearWidth,
            "{text}"
        );
    }
}
