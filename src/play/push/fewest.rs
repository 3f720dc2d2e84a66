//! The win of fewest moves or fewest pushes: A* over single pushes, bounded by the matching.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::corral::needed_pushes;
use super::effort::{Halt, MEMORY, Meter};
use super::frozen::is_jammed;
use super::matching::fewest_pushes;
use super::puzzle::{Position, Push, Puzzle, Spot, first_reached};

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum, serde::Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Fewest {
    Moves,
    Pushes,
}

struct Node {
    position: Position,
    cost: u32,
    came: Option<(usize, Push)>,
}

/// `None` where it is proved that there is no win.
pub fn best_win(puzzle: &Puzzle, fewest: Fewest, meter: &mut Meter) -> Result<Option<Vec<Push>>, Halt> {
    let count = puzzle.targets.len();
    let mut nodes = vec![Node { position: puzzle.start.clone(), cost: 0, came: None }];
    let mut least = FxHashMap::<Position, u32>::default();
    // By boxes, the pushes that they need at least. The player stands in many places among the same boxes.
    let mut bounds = FxHashMap::<Box<[Spot]>, Option<u32>>::default();
    let mut waiting = BinaryHeap::from([(Reverse(0), 0, 0)]);
    while let Some((_, cost, index)) = waiting.pop() {
        let now = nodes[index].position.clone();
        if puzzle.is_won(&now.boxes) {
            let way_back = std::iter::successors(nodes[index].came, |&(parent, _)| nodes[parent].came);
            return Ok(Some(Vec::from_iter(way_back).into_iter().rev().map(|(_, push)| push).collect()));
        }
        if least.get(&now).is_some_and(|&least| least < nodes[index].cost) {
            continue;
        }
        if (2 * nodes.len() + bounds.len()) * (32 + now.bytes()) > MEMORY {
            return Err(Halt::GaveUp);
        }
        let blocked = puzzle.blocked(&now.boxes);
        let walks = puzzle.walks(now.player, &blocked);
        meter.spend(3 * puzzle.len())?;
        let mut pushes = needed_pushes(puzzle, &now.boxes, &blocked, &walks);
        // Opening a corral first never takes more pushes, but it may take more moves.
        if fewest == Fewest::Moves && !pushes.is_empty() {
            pushes = puzzle.open_pushes(&now.boxes, &blocked, &walks).collect();
        }
        for (spot, way) in pushes {
            meter.spend(32 + if fewest == Fewest::Pushes { puzzle.len() } else { count })?;
            let (mut position, mut cost) = (now.after(spot, puzzle.side(spot, way), spot), cost + 1);
            match fewest {
                Fewest::Moves => cost += u32::from(walks[puzzle.side(spot, way ^ 1) as usize]),
                Fewest::Pushes => {
                    position.player = first_reached(&puzzle.walks(spot, &puzzle.blocked(&position.boxes)))
                }
            }
            if least.get(&position).is_some_and(|&least| least <= cost) {
                continue;
            }
            if !bounds.contains_key(&position.boxes) {
                meter.spend(64 + puzzle.len() + count.pow(3) / 2)?;
                let bound =
                    if is_jammed(puzzle, &position.boxes) { None } else { fewest_pushes(puzzle, &position.boxes) };
                bounds.insert(position.boxes.clone(), bound);
            }
            if let Some(left) = bounds[&position.boxes] {
                least.insert(position.clone(), cost);
                waiting.push((Reverse(cost + left), cost, nodes.len()));
                nodes.push(Node { position, cost, came: Some((index, (spot, way))) });
            }
        }
    }
    Ok(None)
}
