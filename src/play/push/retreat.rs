//! The game backwards, in full: positions that can be won, spreading from the won one towards the start. A search
//! forwards has won as soon as it meets one. That suits cramped boards, whose last pushes are the hard ones.
//!
//! Every pull is tried in the end, unless no box could have come that way. So running out proves that there is no win.

use std::cmp::Reverse;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

use rustc_hash::{FxHashMap, FxHashSet};

use super::agenda::Agenda;
use super::effort::{Halt, Meter, Progress};
use super::features::Haul;
use super::hauls::Hauler;
use super::puzzle::{FAR, Position, Push, Puzzle, Spot, first_reached};

/// Past this it spreads no farther, but can still be met.
const MOST_BYTES: usize = 96 << 20;
/// A pull's place in the table and on the agenda.
const PULL_BYTES: usize = 48;

/// One box of a node, pulled somewhere.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Pull {
    node: u32,
    from: Spot,
    to: Spot,
    player: Spot,
}

struct Node {
    position: Position,
    came: Option<Pull>,
}

/// The boxes that stand where none starts, and the pieces of floor.
type Kind = (usize, usize);
/// The pulls on the way that improved neither of those, and the player's room. The least goes first.
type Task = (u16, Reverse<u16>, Pull);

pub struct Retreat<'a> {
    puzzle: &'a Puzzle,
    hauler: Hauler<'a>,
    /// By spot, the pushes to it from the nearest start of a box.
    depths: Vec<u16>,
    /// By spot. Some boxes' mark is the exclusive or of theirs, so that moving one changes it in two steps.
    marks: Vec<u32>,
    nodes: Vec<Node>,
    seen: FxHashSet<Position>,
    /// Every pull of every node, by the mark of the boxes afterwards. Of those with one mark, the first is kept.
    pulls: FxHashMap<u32, Pull>,
    agenda: Agenda<Kind, Task>,
    bytes: usize,
}

impl<'a> Retreat<'a> {
    pub fn new(puzzle: &'a Puzzle) -> Self {
        let scramble = |spot: Spot| BuildHasherDefault::<DefaultHasher>::default().hash_one(spot) as u32;
        Self {
            puzzle,
            hauler: Hauler::new(puzzle),
            depths: puzzle.pushes(&puzzle.start.boxes, &puzzle.blocked(&[])),
            marks: (0..puzzle.len() as Spot).map(scramble).collect(),
            nodes: Vec::new(),
            seen: FxHashSet::default(),
            pulls: FxHashMap::default(),
            agenda: Agenda::new(),
            bytes: 0,
        }
    }

    /// Goes on for about this much work.
    pub fn spread(&mut self, work: usize, meter: &mut Meter) -> Result<Progress, Halt> {
        let (puzzle, end) = (self.puzzle, meter.spent() + work);
        if self.nodes.is_empty() {
            for player in puzzle.regions(&puzzle.blocked(&puzzle.targets)) {
                self.add(Position::new(puzzle.targets.clone(), player), None, 0, meter)?;
            }
        }
        while meter.spent() < end && self.bytes < MOST_BYTES {
            if !self.agenda.pass_turn() {
                return Ok(Progress::Exhausted);
            }
            while let Some((weight, _, pull)) = self.agenda.take() {
                let position = self.after(pull);
                if self.are_alike(&position, &puzzle.start) {
                    return Ok(Progress::Won(self.pushes_undoing(pull)));
                }
                if self.add(position, Some(pull), weight, meter)? {
                    break;
                }
            }
        }
        Ok(Progress::GoesOn)
    }

    /// A haul that leads from this position to a known one, and the pushes that win from there.
    pub fn meet(&self, position: &Position, mut hauls: impl Iterator<Item = Haul>) -> Option<(Haul, Vec<Push>)> {
        let mark = self.mark(&position.boxes);
        hauls.find_map(|haul| {
            let pull = *self.pulls.get(&(mark ^ self.mark(&[haul.from, haul.to])))?;
            let is_met = self.are_alike(&self.after(pull), &position.after(haul.from, haul.to, haul.player));
            is_met.then(|| (haul, self.pushes_undoing(pull)))
        })
    }

    fn mark(&self, boxes: &[Spot]) -> u32 {
        boxes.iter().fold(0, |mark, &spot| mark ^ self.marks[spot as usize])
    }

    fn after(&self, pull: Pull) -> Position {
        self.nodes[pull.node as usize].position.after(pull.from, pull.to, pull.player)
    }

    /// Returns whether the position is new.
    fn add(&mut self, position: Position, came: Option<Pull>, weight: u16, meter: &mut Meter) -> Result<bool, Halt> {
        let (puzzle, Position { boxes, player }) = (self.puzzle, &position);
        meter.spend(2 * puzzle.len())?;
        let blocked = puzzle.blocked(boxes);
        let walks = puzzle.walks(*player, &blocked);
        if !self.seen.insert(Position { player: first_reached(&walks), ..position.clone() }) {
            return Ok(false);
        }
        let (node, mark) = (self.nodes.len() as u32, self.mark(boxes));
        let Self { hauler, depths, marks, pulls, agenda, bytes, .. } = self;
        let is_away = |spot: Spot| usize::from(depths[spot as usize] > 0);
        let (away, regions) = (boxes.iter().map(|&spot| is_away(spot)).sum::<usize>(), puzzle.regions(&blocked).len());
        for from in puzzle.within_reach(boxes, &walks) {
            hauler.lift(from, &blocked);
            hauler.pull(from, *player);
            meter.spend(2 * puzzle.len() + 24 * hauler.stops.len())?;
            for stop in hauler.stops[1..].iter().filter(|stop| depths[stop.spot as usize] != FAR) {
                let (to, player) = (stop.spot, stop.player);
                let kind = (away + is_away(to) - is_away(from), regions + hauler.pieces(to) - hauler.pieces(from));
                let is_better = kind.0 <= away && kind.1 <= regions && kind != (away, regions);
                let pull = Pull { node, from, to, player };
                pulls.entry(mark ^ marks[from as usize] ^ marks[to as usize]).or_insert(pull);
                agenda.add(kind, (weight.saturating_add((!is_better).into()), Reverse(hauler.room(to, player)), pull));
                *bytes += PULL_BYTES;
            }
        }
        self.bytes += 2 * position.bytes();
        self.nodes.push(Node { position, came });
        Ok(true)
    }

    /// Whether they differ only by a walk.
    fn are_alike(&self, known: &Position, Position { boxes, player }: &Position) -> bool {
        known.boxes == *boxes && self.puzzle.walks(*player, &self.puzzle.blocked(boxes))[known.player as usize] != FAR
    }

    /// The pushes that undo this pull and those before it, and so win.
    fn pushes_undoing(&self, last: Pull) -> Vec<Push> {
        let puzzle = self.puzzle;
        let (mut hauler, mut pushes) = (Hauler::new(puzzle), Vec::new());
        for pull in std::iter::successors(Some(last), |pull| self.nodes[pull.node as usize].came) {
            let before = &self.nodes[pull.node as usize].position;
            hauler.lift(pull.from, &puzzle.blocked(&before.boxes));
            hauler.pull(pull.from, before.player);
            pushes.extend(hauler.way_to(pull.to, pull.player).map(|(player, way)| (puzzle.side(player, way), way)));
        }
        pushes
    }
}
