//! A* over the cells of all the players and the turn.

use std::collections::BTreeMap;
use std::hash::BuildHasher;

use hashbrown::HashTable;
use hashbrown::hash_table::Entry;
use rustc_hash::FxBuildHasher;

use super::Estimate;
use crate::base::budget::{Budget, SearchStop};
use crate::base::grid::Direction;
use crate::maze::Maze;
use crate::maze::terrain::CellIndex;

/// Keeping a state costs memory and a lookup. Walking a cell costs one node.
const NODES_PER_STATE: u64 = 12;

/// The shortest known way to a state.
#[derive(Clone, Copy)]
struct Node {
    parent: u32,
    moves: u32,
    last: Direction,
}

/// The states seen so far: the players' cells, and whose turn it is. The cells of all states lie
/// end to end in `positions`, so that no memory is spent on absent players.
struct States {
    players: usize,
    positions: Vec<CellIndex>,
    nodes: Vec<Node>,
    index: HashTable<u32>,
}

impl States {
    /// Records a way to a state. Returns the state's number, unless an equally short way is known
    /// already.
    fn reach(&mut self, positions: &[CellIndex], node: Node) -> Option<u32> {
        let Self {
            players,
            positions: all,
            nodes,
            index,
        } = self;
        let phase = |node: &Node| node.moves as usize % *players;
        let key = |&number: &u32| {
            (
                &all[number as usize * *players..][..*players],
                phase(&nodes[number as usize]),
            )
        };
        let wanted = (positions, phase(&node));
        let hash = |key: (&[CellIndex], usize)| FxBuildHasher.hash_one(key);
        let number = match index.entry(
            hash(wanted),
            |number| key(number) == wanted,
            |number| hash(key(number)),
        ) {
            Entry::Occupied(known) => *known.get(),
            Entry::Vacant(vacant) => {
                let number = *vacant.insert(nodes.len() as u32).get();
                all.extend_from_slice(positions);
                nodes.push(node);
                return Some(number);
            }
        };
        (node.moves < nodes[number as usize].moves).then(|| {
            nodes[number as usize] = node;
            number
        })
    }

    fn moves_to(&self, mut number: u32) -> Vec<Direction> {
        let mut moves = Vec::new();
        while number != 0 {
            let node = self.nodes[number as usize];
            moves.push(node.last);
            number = node.parent;
        }
        moves.reverse();
        moves
    }
}

/// A solution of at most `longest` moves. If the estimate is a lower bound, it is a shortest one,
/// and finding none proves that there is none.
pub fn search(
    maze: &Maze,
    estimate: &Estimate,
    longest: usize,
    mut budget: Budget,
) -> Result<Option<Vec<Direction>>, SearchStop> {
    let terrain = maze.terrain();
    let players = maze.positions().len();
    let mut states = States {
        players,
        positions: Vec::new(),
        nodes: Vec::new(),
        index: HashTable::new(),
    };
    let mut positions = maze.positions().to_vec();
    states.reach(
        &positions,
        Node {
            parent: 0,
            moves: 0,
            last: Direction::Up,
        },
    );
    // The states to expand, by estimated length. Each entry is a stack, so that among equals the
    // search goes deep.
    let mut open: BTreeMap<usize, Vec<u32>> = BTreeMap::from([(0, vec![0])]);
    while let Some(mut shortest) = open.first_entry() {
        let Some(parent) = shortest.get_mut().pop() else {
            shortest.remove();
            continue;
        };
        positions.copy_from_slice(&states.positions[parent as usize * players..][..players]);
        if terrain.goal.is_some_and(|goal| positions.contains(&goal)) {
            return Ok(Some(states.moves_to(parent)));
        }
        let moves = states.nodes[parent as usize].moves + 1;
        let turn = (maze.turn_index() + moves as usize) % players;
        let player_index = (turn + players - 1) % players;
        let from = positions[player_index];
        let mut nodes = 0;
        for last in Direction::ALL {
            positions[player_index] = terrain.slide(from, last, &positions, |_| nodes += 1);
            let length = moves as usize + estimate.moves_left(&positions, turn);
            if length <= longest
                && let Some(number) = states.reach(
                    &positions,
                    Node {
                        parent,
                        moves,
                        last,
                    },
                )
            {
                open.entry(length).or_default().push(number);
                nodes += NODES_PER_STATE;
            }
            positions[player_index] = from;
        }
        budget.spend(nodes)?;
    }
    Ok(None)
}
