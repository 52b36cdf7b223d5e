//! The maze's solver and generator, and the exercise's four functions.

use std::collections::{HashSet, VecDeque};

use gridplay::maze::{self, Maze, Player};
use gridplay::{Direction, UNWATCHED};
use proptest::prelude::*;

use crate::support::{last, project, run, seeded};

fn small_mazes() -> impl Strategy<Value = Maze> {
    let cells = prop::collection::vec(prop::sample::select(b"---x".as_slice()), 30);
    (
        cells,
        Just((0..30).collect::<Vec<usize>>()).prop_shuffle(),
        2..=4_usize,
    )
        .prop_map(|(mut cells, places, pieces)| {
            places
                .into_iter()
                .zip(b"g257")
                .take(pieces)
                .for_each(|(at, &symbol)| cells[at] = symbol);
            cells
                .chunks(6)
                .map(|row| String::from_utf8_lossy(row) + "\n")
                .collect::<String>()
                .parse()
                .unwrap()
        })
}

fn shortest_by_breadth(maze: &Maze, player: Option<Player>) -> Option<usize> {
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(maze.clone(), 0)]));
    while let Some((maze, moves)) = queue.pop_front() {
        if maze.is_solved() {
            return Some(moves);
        }
        for direction in Direction::ALL {
            let mut next = maze.clone();
            next.play(&[direction], player).unwrap();
            if seen.insert((next.players().collect::<Vec<_>>(), next.turn())) {
                queue.push_back((next, moves + 1));
            }
        }
    }
    None
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn solutions_are_shortest_and_work(mut maze in small_mazes(), opening in 0..3_usize) {
        maze.play(&Direction::ALL[..opening], None).unwrap();
        for player in [None, Player::new(2)] {
            let solution = player.map_or_else(|| maze.solve(UNWATCHED), |player| maze.solve_as(player, UNWATCHED)).unwrap();
            prop_assert_eq!((solution.moves.as_ref().map(Vec::len), solution.exact), (shortest_by_breadth(&maze, player), true));
            let mut after = maze.clone();
            after.play(solution.moves.as_deref().unwrap_or_default(), player).unwrap();
            prop_assert_eq!(after.is_solved(), solution.moves.is_some());
        }
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    /// Slides are cached only for a long list of moves, so this compares the cached path with the
    /// plain one.
    #[test]
    fn a_long_list_ends_where_its_single_moves_do(
        maze in small_mazes(),
        moves in prop::collection::vec(prop::sample::select(Direction::ALL.as_slice()), 1500),
    ) {
        let out_of_reach: Maze = (maze.to_string().replace('g', "9") + "xxxxxx\nxxxxxg").parse().unwrap();
        for (maze, player) in [(&maze, None), (&out_of_reach, None), (&out_of_reach, Player::new(2))] {
            let (mut at_once, mut singly) = (maze.clone(), maze.clone());
            at_once.play(&moves, player).unwrap();
            moves.chunks(1).for_each(|one| singly.play(one, player).unwrap());
            prop_assert_eq!(at_once, singly);
        }
    }
}

fn generated(size: &str) -> Maze {
    let rows: Vec<String> = serde_json::from_value(
        last(&format!("maze new {size}; maze show"))["maze"]["board"].clone(),
    )
    .unwrap();
    rows.join("\n").parse().unwrap()
}

#[test]
fn three_players_in_a_course_maze_are_solved_exactly() {
    let maze: Maze = std::fs::read_to_string(project("tests/cases/maze/part03.maze.emf"))
        .unwrap()
        .parse()
        .unwrap();
    let solution = maze.solve(UNWATCHED).unwrap();
    assert_eq!(
        (solution.moves.map(|moves| moves.len()), solution.exact),
        (Some(26), true)
    );
}

#[test]
fn past_the_budget_the_list_still_works() {
    let maze = generated("101 101 players 9");
    let solution = maze.solve(UNWATCHED).unwrap();
    assert!(
        !solution.exact
            && maze::many_players_many_moves(&maze)(&solution.moves.unwrap()).is_solved()
    );
}

#[test]
fn generated_mazes_have_their_size_and_players_and_can_be_solved() {
    for (rows, cols, players) in [
        (1, 2, 1),
        (2, 5, 9),
        (3, 40, 2),
        (5, 5, 8),
        (12, 12, 2),
        (301, 300, 1),
    ] {
        let maze = generated(&format!("{rows} {cols} players {players}"));
        assert_eq!(
            (
                maze.height(),
                maze.width(),
                maze.players().count(),
                maze.is_solved()
            ),
            (rows, cols, players, false)
        );
        assert!(
            maze::many_players_many_moves(&maze)(&maze.solve(UNWATCHED).unwrap().moves.unwrap())
                .is_solved()
        );
    }
    run(
        "expect error bad-maze { maze new 1 1 }; expect error bad-maze { maze new 9 9 players 10 }",
    )
    .exits(0);
}

#[test]
fn generated_mazes_have_loops() {
    let rows = generated("15 21").rows();
    let is_open = |row: usize, col: usize| rows[row].as_bytes()[col] != b'x';
    let open: Vec<_> = (0..14)
        .flat_map(|row| (0..20).map(move |col| (row, col)))
        .filter(|&(row, col)| is_open(row, col))
        .collect();
    let passages: usize = open
        .iter()
        .map(|&(row, col)| usize::from(is_open(row + 1, col)) + usize::from(is_open(row, col + 1)))
        .sum();
    assert!(
        passages > open.len() + 10,
        "a tree has one passage fewer than it has cells"
    );
}

#[test]
fn the_four_functions_move_the_right_players() {
    use Direction::{Left, Right};
    let maze: Maze = "3--x\nxxxx\n5--x\nxxxg".parse().unwrap();
    assert_eq!(maze::one_player_one_move(&maze)(Right).rows()[0], "--3x");
    assert_eq!(maze::many_players_one_move(&maze)(Right).rows()[0], "--3x");
    assert_eq!(maze::one_player_many_moves(&maze)(&[Right, Left]), maze);
    assert_eq!(
        maze::many_players_many_moves(&maze)(&[Left, Right]).to_string(),
        "3--x\nxxxx\n--5x\nxxxg\n"
    );
}

#[test]
fn in_a_maze_of_corridors_few_slides_go_just_one_cell() {
    for size in ["11 21", "12 20", "5 5", "4 9", "1 7", "9 13 players 2"] {
        let script = format!(
            "for n in 1..30 {{ seed $n; maze new {size} corridors; maze moves maze_solution(); expect maze solved }}"
        );
        let answers = crate::support::json(&script);
        assert!(answers.iter().all(|answer| answer["ok"] == true), "{size}");
        let slides: Vec<_> = answers
            .iter()
            .flat_map(|answer| answer["events"].as_array().unwrap())
            .filter(|event| event["type"] == "slide")
            .collect();
        let gap = |slide: &serde_json::Value, axis: usize| {
            slide["from"][axis]
                .as_i64()
                .unwrap()
                .abs_diff(slide["to"][axis].as_i64().unwrap())
        };
        let short = slides
            .iter()
            .filter(|slide| gap(slide, 0) + gap(slide, 1) == 1)
            .count();
        assert!(
            short * 4 <= slides.len() && (short == 0 || size.contains("players")),
            "{size}: {short} of {}",
            slides.len()
        );
    }
    crate::support::run("maze new 2 2 corridors")
        .exits(2)
        .complains("bad-maze");
}
