//! An order in which to fill the targets, found backwards: from the won position, pull out the boxes that can leave.

use super::effort::{Halt, Meter};
use super::hauls::Hauler;
use super::puzzle::{Puzzle, Spot};

/// Groups of targets, from the first to be filled. Within a group any order will do.
pub struct Packing {
    pub groups: Vec<Vec<Spot>>,
}

impl Packing {
    pub fn any_order(puzzle: &Puzzle) -> Self {
        Self { groups: vec![puzzle.targets.clone()] }
    }

    pub fn backwards(puzzle: &Puzzle, meter: &mut Meter) -> Result<Self, Halt> {
        let sources =
            Vec::from_iter(puzzle.start.boxes.iter().copied().filter(|&spot| !puzzle.is_target[spot as usize]));
        let (is_source, depths) = (puzzle.blocked(&sources), puzzle.pushes(&sources, &puzzle.blocked(&[])));
        let (mut left, mut groups, mut hauler) = (puzzle.targets.clone(), Vec::new(), Hauler::new(puzzle));
        left.sort_by_key(|&target| depths[target as usize]);
        while !left.is_empty() {
            meter.spend(left.len() * puzzle.len() * 6)?;
            let blocked = puzzle.blocked(&left);
            let mut can_leave = |target: Spot| {
                hauler.lift(target, &blocked);
                let sides = hauler.free_sides(target);
                let widest = sides.iter().map(|&side| hauler.room(target, side)).max().unwrap_or(0);
                // Only the last push may leave the player shut in.
                let sides = Vec::from_iter(
                    sides.into_iter().filter(|&side| groups.is_empty() || hauler.room(target, side) == widest),
                );
                sides.into_iter().any(|side| {
                    hauler.pull(target, side);
                    hauler.stops.iter().any(|stop| is_source[stop.spot as usize])
                })
            };

            let mut group: Vec<Spot> = left.iter().copied().filter(|&target| can_leave(target)).collect();
            // Where boxes must be parked on the way, none can leave. The search is left to find how.
            if group.is_empty() {
                group.push(left[0]);
            }
            left.retain(|target| !group.contains(target));
            groups.push(group);
        }
        groups.reverse();
        Ok(Self { groups })
    }

    /// How many boxes are on targets in this order.
    pub fn packed(&self, has_box: impl Fn(Spot) -> bool) -> usize {
        let mut packed = 0;
        for group in &self.groups {
            let filled = group.iter().filter(|&&target| has_box(target)).count();
            packed += filled;
            if filled < group.len() {
                break;
            }
        }
        packed
    }
}
