//! A corral is floor that boxes fence off from the player. If its fence can only be pushed inwards, and has to be pushed
//! some time, then that may as well be now, and no other push need be tried.

use super::puzzle::{FAR, Push, Puzzle, Spot, WAYS};

/// The pushes into the corral that has fewest, or else all that the player can make. With none, the position is lost.
pub fn needed_pushes(puzzle: &Puzzle, boxes: &[Spot], blocked: &[bool], walks: &[u16]) -> Vec<Push> {
    let mut fewest = Vec::from_iter(puzzle.open_pushes(boxes, blocked, walks));
    let mut is_tried = vec![false; puzzle.len()];
    for inner in boxes.iter().flat_map(|&spot| puzzle.sides(spot)) {
        if !blocked[inner as usize] && walks[inner as usize] == FAR && !is_tried[inner as usize] {
            let (is_inside, fills_every_target) = (puzzle.blocked(&[]), boxes.len() == puzzle.targets.len());
            let mut corral =
                Corral { puzzle, blocked, fills_every_target, is_inside, fence: vec![], has_to_open: false };
            corral.take_in(inner);
            is_tried.iter_mut().zip(&corral.is_inside).for_each(|(is_tried, is_inside)| *is_tried |= is_inside);
            fewest = corral.pushes_inwards(walks).filter(|pushes| pushes.len() < fewest.len()).unwrap_or(fewest);
        }
    }
    fewest
}

struct Corral<'a> {
    puzzle: &'a Puzzle,
    blocked: &'a [bool],
    /// Not so where boxes have been taken away: one of those may stand on a target that looks bare.
    fills_every_target: bool,
    /// By spot. The fence and the walls count as inside.
    is_inside: Vec<bool>,
    /// The boxes whose pushes have not been looked at yet.
    fence: Vec<Spot>,
    /// It has a box off a target, or a target to fill.
    has_to_open: bool,
}

impl Corral<'_> {
    /// Adds a box, or a piece of floor with the boxes around it.
    fn take_in(&mut self, spot: Spot) {
        let mut pending = vec![spot];
        while let Some(spot) = pending.pop() {
            if !std::mem::replace(&mut self.is_inside[spot as usize], true) {
                let has_box = self.blocked[spot as usize];
                self.has_to_open |=
                    has_box != self.puzzle.is_target[spot as usize] && (has_box || self.fills_every_target);
                if has_box { self.fence.push(spot) } else { pending.extend(self.puzzle.sides(spot)) }
            }
        }
    }

    /// `None` if some push leads outwards. Whatever outside holds the fence might be moved first, so it is taken in.
    fn pushes_inwards(mut self, walks: &[u16]) -> Option<Vec<Push>> {
        let mut pushes = Vec::new();
        while let Some(spot) = self.fence.pop() {
            for way in WAYS {
                let (behind, to) = (self.puzzle.side(spot, way ^ 1), self.puzzle.side(spot, way));
                if self.puzzle.is_dead(to)
                    || self.is_inside[behind as usize]
                    || (self.is_inside[to as usize] && self.blocked[to as usize])
                {
                    continue;
                }
                if walks[behind as usize] == FAR {
                    self.take_in(behind);
                } else if walks[to as usize] == FAR {
                    self.take_in(to);
                    pushes.extend((!self.blocked[to as usize]).then_some((spot, way)));
                } else {
                    return None;
                }
            }
        }
        self.has_to_open.then_some(pushes)
    }
}
