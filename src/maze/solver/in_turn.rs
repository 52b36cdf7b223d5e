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
use crate::maze::terrain::Spot;

/// Keeping a position costs memory and a lookup. Walking a cell costs one node.
const NODES_PER_POSITION: u64 = 12;

#[derive(Clone, Copy)]
struct Reached {
    parent: u32,
    moves: u32,
    last: Direction,
}

/// The positions met so far. Their cells lie end to end, to spend no memory on absent players.
struct Positions {
    players: usize,
    spots: Vec<Spot>,
    nodes: Vec<Reached>,
    index: HashTable<u32>,
}

impl Positions {
    /// Notes a way to a position. Returns its number, unless a way as short is known.
    fn reach(&mut self, spots: &[Spot], node: Reached) -> Option<u32> {
        let Self { players, spots: all, nodes, index } = self;
        let phase = |node: &Reached| node.moves as usize % *players;
        let key =
            |&number: &u32| (&all[number as usize * *players..][..*players], phase(&nodes[number as usize]));
        let wanted = (spots, phase(&node));
        let hash = |key: (&[Spot], usize)| FxBuildHasher.hash_one(key);
        let number =
            match index.entry(hash(wanted), |number| key(number) == wanted, |number| hash(key(number))) {
                Entry::Occupied(known) => *known.get(),
                Entry::Vacant(vacant) => {
                    let number = *vacant.insert(nodes.len() as u32).get();
                    all.extend_from_slice(spots);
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
    let (terrain, players) = (maze.terrain(), maze.spots().len());
    let mut positions = Positions { players, spots: Vec::new(), nodes: Vec::new(), index: HashTable::new() };
    let mut spots = maze.spots().to_vec();
    positions.reach(&spots, Reached { parent: 0, moves: 0, last: Direction::Up });
    // By estimated length. Each is a stack, so that among equals the search goes deep.
    let mut open: BTreeMap<usize, Vec<u32>> = BTreeMap::from([(0, vec![0])]);
    while let Some(mut shortest) = open.first_entry() {
        let Some(parent) = shortest.get_mut().pop() else {
            shortest.remove();
            continue;
        };
        spots.copy_from_slice(&positions.spots[parent as usize * players..][..players]);
        if terrain.goal.is_some_and(|goal| spots.contains(&goal)) {
            return Ok(Some(positions.moves_to(parent)));
        }
        let moves = positions.nodes[parent as usize].moves + 1;
        let turn = (maze.turn_seat() + moves as usize) % players;
        let seat = (turn + players - 1) % players;
        let from = spots[seat];
        let mut nodes = 0;
        for last in Direction::ALL {
            spots[seat] = terrain.slide(from, last, &spots, |_| nodes += 1);
            let length = moves as usize + estimate.moves_left(&spots, turn);
            if length <= longest
                && let Some(number) = positions.reach(&spots, Reached { parent, moves, last })
            {
                open.entry(length).or_default().push(number);
                nodes += NODES_PER_POSITION;
            }
            spots[seat] = from;
        }
        budget.spend(nodes)?;
    }
    Ok(None)
}
