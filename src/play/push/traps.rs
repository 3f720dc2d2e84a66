//! A trap is a few boxes that cannot all get to targets, even with the rest taken away. Traps are learnt as the search
//! meets them, and any position that holds one is lost. Taking a box away only makes things easier, so each is proved.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashSet;

use super::corral::needed_pushes;
use super::effort::{Halt, Meter};
use super::frozen::frozen;
use super::hauls::Hauler;
use super::puzzle::{FAR, Position, Puzzle, Spot, first_reached};

/// How many boxes are tried as a trap, first and then.
const SIZES: [usize; 2] = [4, 9];
/// How many positions of them are tried.
const MOST_TRIED: usize = 60;

struct Trap {
    boxes: Box<[Spot]>,
    /// By spot, whether the boxes are stuck with the player there.
    holds_from: Vec<bool>,
}

pub struct Traps<'a> {
    puzzle: &'a Puzzle,
    hauler: Hauler<'a>,
    /// By the spot of one of their boxes.
    known: Vec<Vec<Trap>>,
    /// What was tried, and not proved lost.
    cleared: FxHashSet<Position>,
    pub count: usize,
    /// What looking for them has taken.
    pub work: usize,
    pub bytes: usize,
}

impl<'a> Traps<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let (known, cleared) = ((0..puzzle.len()).map(|_| Vec::new()).collect(), FxHashSet::default());
        Self { puzzle, hauler: Hauler::new(puzzle), known, cleared, count: 0, work: 0, bytes: 0 }
    }

    /// The boxes of a known trap in this position.
    pub fn held_by(&self, Position { boxes, player }: &Position) -> Option<&[Spot]> {
        let blocked = self.puzzle.blocked(boxes);
        let mut traps = boxes.iter().flat_map(|&spot| &self.known[spot as usize]);
        let is_held =
            |trap: &&Trap| trap.boxes.iter().all(|&spot| blocked[spot as usize]) && trap.holds_from[*player as usize];
        traps.find(is_held).map(|trap| &*trap.boxes)
    }

    /// Looks for a new trap among the boxes nearest to `near`. Returns whether there is one.
    pub fn learn(&mut self, position: &Position, near: Spot, meter: &mut Meter) -> Result<bool, Halt> {
        let (puzzle, before) = (self.puzzle, meter.spent());
        let trap = self.find(position, near, meter)?;
        self.work += meter.spent() - before;
        let Some(Position { boxes, player }) = trap else { return Ok(false) };
        let holds_from = puzzle.walks(player, &puzzle.blocked(&boxes)).into_iter().map(|steps| steps != FAR).collect();
        // Boxes are seldom on any one spot but a target, so few traps are looked at for each position.
        let key = boxes.iter().find(|&&spot| !puzzle.is_target[spot as usize]).map_or(near, |&spot| spot);
        self.known[key as usize].push(Trap { boxes, holds_from });
        self.count += 1;
        self.bytes += 128 + puzzle.len();
        Ok(true)
    }

    fn find(&mut self, position: &Position, near: Spot, meter: &mut Meter) -> Result<Option<Position>, Halt> {
        let puzzle = self.puzzle;
        let held = self.without_free_boxes(position, meter)?.boxes;
        let (packed, mut loose): (Vec<Spot>, Vec<Spot>) =
            held.iter().partition(|&&spot| puzzle.is_target[spot as usize]);
        let steps = puzzle.walks(near, &puzzle.blocked(&[]));
        loose.sort_by_key(|&spot| steps[spot as usize]);
        let with = |loose: &[Spot], packed: &[Spot]| Position::new([loose, packed].concat(), position.player);
        for size in SIZES {
            let mut loose = loose[..size.min(loose.len())].to_vec();
            if loose.is_empty() || !self.is_stuck(with(&loose, &packed), meter)? {
                continue;
            }
            // The fewer boxes a trap has, the more positions it settles.
            let needs_packed = !packed.is_empty() && !self.is_stuck(with(&loose, &[]), meter)?;
            let packed = if needs_packed { &packed[..] } else { &[] };
            for index in (0..loose.len()).rev() {
                let spot = loose.remove(index);
                if !self.is_stuck(with(&loose, packed), meter)? {
                    loose.insert(index, spot);
                }
            }
            return Ok(Some(with(&loose, packed)));
        }
        Ok(None)
    }

    /// Takes away each box that is on a target and not frozen, or can be hauled to one, until none can.
    fn without_free_boxes(&mut self, position: &Position, meter: &mut Meter) -> Result<Position, Halt> {
        let (puzzle, player) = (self.puzzle, position.player);
        let (frozen, mut boxes) = (frozen(puzzle, &position.boxes), position.boxes.to_vec());
        boxes.retain(|spot| !puzzle.is_target[*spot as usize] || frozen.contains(spot));
        boxes.sort_by_key(|&spot| puzzle.nearest[spot as usize]);
        let mut blocked = puzzle.blocked(&boxes);
        loop {
            meter.spend(puzzle.len())?;
            let (count, walks) = (boxes.len(), puzzle.walks(player, &blocked));
            for &spot in &boxes {
                if puzzle.open_pushes(&[spot], &blocked, &walks).next().is_some() {
                    meter.spend(3 * puzzle.len())?;
                    self.hauler.lift(spot, &blocked);
                    self.hauler.push(spot, player);
                    blocked[spot as usize] = !self.hauler.stops.iter().any(|stop| puzzle.is_target[stop.spot as usize]);
                }
            }
            boxes.retain(|&spot| blocked[spot as usize]);
            if boxes.len() == count {
                return Ok(Position::new(boxes, first_reached(&walks)));
            }
        }
    }

    /// Whether a short search proves that these boxes cannot all get to targets.
    fn is_stuck(&mut self, start: Position, meter: &mut Meter) -> Result<bool, Halt> {
        let (puzzle, start) = (self.puzzle, self.without_free_boxes(&start, meter)?);
        if self.cleared.contains(&start) {
            return Ok(false);
        }
        let (mut seen, mut met) = (FxHashSet::default(), vec![start.clone()]);
        let mut fewest_boxes_first = BinaryHeap::from([Reverse((0, 0))]);
        while let Some(Reverse((_, index))) = fewest_boxes_first.pop() {
            let now = if index == 0 { start.clone() } else { self.without_free_boxes(&met[index], meter)? };
            if !seen.insert(now.clone()) || self.held_by(&now).is_some() {
                continue;
            }
            if puzzle.is_won(&now.boxes) || seen.len() > MOST_TRIED || self.cleared.contains(&now) {
                self.bytes += start.bytes();
                self.cleared.insert(start);
                return Ok(false);
            }
            let blocked = puzzle.blocked(&now.boxes);
            for (spot, way) in needed_pushes(puzzle, &now.boxes, &blocked, &puzzle.walks(now.player, &blocked)) {
                meter.spend(puzzle.len())?;
                let next = now.after(spot, puzzle.side(spot, way), spot);
                if puzzle.is_won(&frozen(puzzle, &next.boxes)) {
                    fewest_boxes_first.push(Reverse((next.boxes.len(), met.len())));
                    met.push(next);
                }
            }
        }
        Ok(true)
    }
}
