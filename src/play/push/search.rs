//! Any win, by a search that is spread over features: each kind of position gets its turn, however poor it looks.
//!
//! Every haul is tried in the end, and only lost positions are dropped, so running out of hauls proves there is no win.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

use rustc_hash::FxHashSet;

use super::deadlock::{Corrals, is_jammed};
use super::effort::{Halt, MEMORY, Meter};
use super::features::{Appraiser, Features, Haul, Obstructions, advise};
use super::hauls::Hauler;
use super::matching::fewest_pushes;
use super::packing::Packing;
use super::puzzle::{FAR, Position, Push, Puzzle, first_reached};

/// How many hauls one packing order tries before the next has its turn.
const TURN: usize = 200;

struct Node {
    position: Position,
    /// Its parent, and which of that one's hauls led here.
    came: Option<(u32, u32)>,
    /// The sum of the hauls on the way here.
    weight: u32,
    /// The best features on the way here. It waits with the positions that have those.
    kind: Features,
    hauls: Box<[Haul]>,
}

/// A haul that is waiting: its weight, its merit, its node and its index there.
type Waiting = Reverse<(u32, Features, u16, u32, u32)>;

struct Search<'a> {
    appraiser: Appraiser<'a>,
    nodes: Vec<Node>,
    seen: FxHashSet<Position>,
    waiting: BTreeMap<Features, BinaryHeap<Waiting>>,
    last_kind: Features,
    bytes: usize,
}

enum Progress {
    Won(Vec<Push>),
    Exhausted,
    GoesOn,
}

/// `None` where it is proved that there is no win.
pub fn any_win(puzzle: &Puzzle, meter: &mut Meter) -> Result<Option<Vec<Push>>, Halt> {
    let (obstructions, mut corrals) = (Obstructions::of(puzzle, meter)?, Corrals::default());
    let mut searches: Vec<Search> = Vec::new();
    for turn in 0.. {
        // The order found backwards does not suit every board, so where it is slow to win, any order gets one turn in five.
        let packing = match turn {
            0 => Some(Packing::backwards(puzzle, meter)?),
            4 => Some(Packing::any_order(puzzle)),
            _ => None,
        };
        if let Some(packing) =
            packing.filter(|new| searches.iter().all(|old| old.appraiser.packing.groups != new.groups))
        {
            let appraiser = Appraiser { puzzle, packing, obstructions: &obstructions, hauler: Hauler::new(puzzle) };
            let (nodes, seen, waiting, last_kind, bytes) = Default::default();
            let mut search = Search { appraiser, nodes, seen, waiting, last_kind, bytes };
            search.add(puzzle.start.clone(), None, &mut corrals, meter)?;
            searches.push(search);
        }
        if searches.iter().map(|search| search.bytes).sum::<usize>() > MEMORY {
            break;
        }
        let index = if turn % 5 == 4 { searches.len() - 1 } else { 0 };
        for _ in 0..TURN {
            match searches[index].step(&mut corrals, meter)? {
                Progress::Won(pushes) => return Ok(Some(pushes)),
                Progress::Exhausted => return Ok(None),
                Progress::GoesOn => {}
            }
        }
    }
    Err(Halt::GaveUp)
}

impl Search<'_> {
    /// Makes the lightest haul of the next kind.
    fn step(&mut self, corrals: &mut Corrals, meter: &mut Meter) -> Result<Progress, Halt> {
        let later = self.waiting.range((Bound::Excluded(self.last_kind), Bound::Unbounded));
        let Some((&kind, _)) = later.chain(&self.waiting).next() else { return Ok(Progress::Exhausted) };
        self.last_kind = kind;
        while let Some(Reverse((.., node, index))) = self.waiting.get_mut(&kind).and_then(BinaryHeap::pop) {
            self.enqueue(node, index + 1);
            let (parent, haul) = (&self.nodes[node as usize], self.nodes[node as usize].hauls[index as usize]);
            let position = parent.position.after(haul.from, haul.to, haul.player);
            if self.appraiser.puzzle.is_won(&position.boxes) {
                return Ok(Progress::Won(self.pushes_to((node, index))));
            }
            if self.add(position, Some((node, index)), corrals, meter)? {
                return Ok(Progress::GoesOn);
            }
        }
        self.waiting.remove(&kind);
        Ok(Progress::GoesOn)
    }

    /// A node waits with one haul at a time, since they are in order.
    fn enqueue(&mut self, node: u32, index: u32) {
        let Node { weight, kind, hauls, .. } = &self.nodes[node as usize];
        if let Some(haul) = hauls.get(index as usize) {
            let weight = weight + u32::from(haul.weight);
            self.waiting.entry(*kind).or_default().push(Reverse((weight, haul.features, haul.distance, node, index)));
        }
    }

    /// Returns whether the position is new, and not lost.
    fn add(
        &mut self,
        position: Position,
        came: Option<(u32, u32)>,
        corrals: &mut Corrals,
        meter: &mut Meter,
    ) -> Result<bool, Halt> {
        let puzzle = self.appraiser.puzzle;
        meter.spend(2 * puzzle.len() + std::mem::take(&mut corrals.work))?;
        let walks = puzzle.walks(position.player, &puzzle.blocked(&position.boxes));
        let parent =
            came.map(|(node, index)| (&self.nodes[node as usize], self.nodes[node as usize].hauls[index as usize]));
        if !self.seen.insert(Position { player: first_reached(&walks), ..position.clone() }) {
            return Ok(false);
        }
        self.bytes += 96 + 2 * position.boxes.len();
        if is_jammed(puzzle, &position.boxes)
            || parent.is_some_and(|(_, haul)| corrals.is_lost(puzzle, &position, haul.to, &walks))
            || fewest_pushes(puzzle, &position.boxes).is_none()
        {
            return Ok(false);
        }
        let (features, mut hauls) = self.appraiser.hauls(&position, &walks);
        hauls.sort_by_key(|haul| (haul.features, haul.distance));
        let room = walks.iter().filter(|&&steps| steps != FAR).count() as u16;
        advise(features, room, &mut hauls, |haul| {
            let next = position.after(haul.from, haul.to, haul.player);
            is_jammed(puzzle, &next.boxes)
                || corrals.is_lost(puzzle, &next, haul.to, &puzzle.walks(next.player, &puzzle.blocked(&next.boxes)))
        });
        hauls.sort_by_key(|haul| haul.weight);
        let count = position.boxes.len();
        meter.spend((count + 8) * puzzle.len() + hauls.len() * (count + 16) + count.pow(3) / 8)?;
        self.bytes += 200 + 2 * count + size_of_val(&hauls[..]);
        let weight = parent.map_or(0, |(parent, haul)| parent.weight + u32::from(haul.weight));
        let own = Features { obstructions: 0, ..features };
        let kind = parent.map_or(own, |(parent, _)| parent.kind.min(own));
        self.nodes.push(Node { position, came, weight, kind, hauls: hauls.into() });
        self.enqueue(self.nodes.len() as u32 - 1, 0);
        Ok(true)
    }

    fn pushes_to(&mut self, last: (u32, u32)) -> Vec<Push> {
        let (Appraiser { puzzle, hauler, .. }, mut pushes) = (&mut self.appraiser, Vec::new());
        for (node, index) in std::iter::successors(Some(last), |&(node, _)| self.nodes[node as usize].came) {
            let (position, haul) =
                (&self.nodes[node as usize].position, self.nodes[node as usize].hauls[index as usize]);
            hauler.lift(haul.from, &puzzle.blocked(&position.boxes));
            hauler.push(haul.from, position.player);
            let stop = hauler.stops.iter().rposition(|stop| (stop.spot, stop.player) == (haul.to, haul.player));
            pushes.extend(hauler.pushes_to(stop.unwrap_or(0)));
        }
        pushes.reverse();
        pushes
    }
}
