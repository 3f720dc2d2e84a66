//! An easier game, backwards: from the won position, pull the boxes out to where boxes start, and take them away there.
//!
//! Where none can get out, some are first pulled aside. Forwards, those are parked on the way to their targets.
//! Taking a box away only makes things easier, so if no way of parking empties the targets, there is no win.

use std::cmp::Reverse;

use rustc_hash::FxHashSet;

use super::agenda::Agenda;
use super::effort::{Halt, Meter};
use super::hauls::Hauler;
use super::puzzle::{FAR, Position, Puzzle, Spot, first_reached};

/// How many ways of parking are tried.
const MOST_TRIED: usize = 600;
/// And how many may be waiting, at some forty bytes each.
const MOST_WAITING: usize = 1_000_000;

/// Which starts of boxes a box may be pulled out to. No one choice suits every board.
#[derive(Clone, Copy, PartialEq)]
pub enum Exits {
    Any,
    /// The half that are farthest from the targets, so that the way in stays open for those.
    Farther,
    /// Each once, from the farthest, and one box at a time. This suits targets with several ways in.
    EachOnce,
}

/// The boxes on `lifted` leave their spots, and `left` is where boxes stand afterwards.
#[derive(Clone)]
pub struct Step {
    pub lifted: Vec<Spot>,
    pub left: Box<[Spot]>,
}

struct Node {
    position: Position,
    /// By spot.
    is_exit: Vec<bool>,
    parent: Option<usize>,
    /// From the parent to here.
    steps: Vec<Step>,
    parkings: u32,
}

/// Fewer parkings are tried first, then those that leave the player more room.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Parking {
    count: u32,
    room: Reverse<u16>,
    node: usize,
    from: Spot,
    to: Spot,
    player: Spot,
}

/// A box that can get out. The least goes first.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Leaver {
    distance: Reverse<u16>,
    regions: usize,
    from: Spot,
    exit: Spot,
    player: Spot,
}

/// The boxes that are left, those of them on targets, and the pieces of floor.
type Kind = (usize, usize, usize);

/// What can be done in a position.
struct Pulls {
    leavers: Vec<Leaver>,
    /// They matter only where no box can get out.
    parkings: Vec<(Kind, Parking)>,
}

struct Unpacker<'a> {
    puzzle: &'a Puzzle,
    exits: Exits,
    hauler: Hauler<'a>,
    /// By spot, the pushes to it from the nearest start of a box.
    depths: Vec<u16>,
    nodes: Vec<Node>,
    agenda: Agenda<Kind, Parking>,
    waiting: usize,
}

/// The steps that empty the board. Boxes that were not got out all leave in the last.
pub fn unpack(puzzle: &Puzzle, exits: Exits, meter: &mut Meter) -> Result<Vec<Step>, Halt> {
    let mut starts =
        Vec::from_iter(puzzle.start.boxes.iter().copied().filter(|&spot| !puzzle.is_target[spot as usize]));
    if exits == Exits::Farther {
        starts.sort_by_key(|&spot| puzzle.nearest[spot as usize]);
        starts.drain(..starts.len() / 2);
    }
    let (hauler, depths) = (Hauler::new(puzzle), puzzle.pushes(&puzzle.start.boxes, &puzzle.blocked(&[])));
    let mut unpacker = Unpacker { puzzle, exits, hauler, depths, nodes: Vec::new(), agenda: Agenda::new(), waiting: 0 };
    for player in puzzle.regions(&puzzle.blocked(&puzzle.targets)) {
        let (position, is_exit) = (Position::new(puzzle.targets.clone(), player), puzzle.blocked(&starts));
        unpacker.add(Node { position, is_exit, parent: None, steps: Vec::new(), parkings: 0 }, meter)?;
    }
    let (done, nodes) = (unpacker.try_parkings(meter)?, &unpacker.nodes);
    let best =
        done.or((0..nodes.len()).min_by_key(|&index| (nodes[index].position.boxes.len(), nodes[index].parkings)));
    let line = Vec::from_iter(std::iter::successors(best, |&index| nodes[index].parent));
    let mut steps = Vec::from_iter(line.into_iter().rev().flat_map(|index| nodes[index].steps.clone()));
    let left = steps.last().map_or(puzzle.targets.clone(), |step| step.left.to_vec());
    steps.extend((!left.is_empty()).then(|| Step { lifted: left, left: [].into() }));
    Ok(steps)
}

impl Unpacker<'_> {
    /// Returns a node where each box has got out, or stands where one starts.
    fn try_parkings(&mut self, meter: &mut Meter) -> Result<Option<usize>, Halt> {
        let (puzzle, mut seen) = (self.puzzle, FxHashSet::default());
        let is_done = |node: &Node| node.position.boxes.iter().all(|spot| puzzle.start.boxes.contains(spot));
        let mut done = self.nodes.iter().position(is_done);
        while done.is_none() && self.nodes.len() < MOST_TRIED && self.waiting < MOST_WAITING {
            if !self.agenda.pass_turn() {
                return Err(self.stuck_target().map_or(Halt::GaveUp, Halt::Unfillable));
            }
            while let Some(Parking { count, node, from, to, player, .. }) = self.agenda.take() {
                meter.spend(2 * puzzle.len())?;
                let mut position = self.nodes[node].position.after(from, to, player);
                position.player = first_reached(&puzzle.walks(player, &puzzle.blocked(&position.boxes)));
                if seen.insert(position.clone()) {
                    let steps = vec![Step { lifted: vec![from], left: position.boxes.clone() }];
                    let is_exit = self.nodes[node].is_exit.clone();
                    self.add(Node { position, is_exit, parent: Some(node), steps, parkings: count }, meter)?;
                    done = Some(self.nodes.len() - 1).filter(|&last| is_done(&self.nodes[last]));
                    break;
                }
            }
        }
        Ok(done)
    }

    /// One whose box cannot get out before any is parked, from where the player gets most out.
    fn stuck_target(&self) -> Option<Spot> {
        let first = self.nodes.iter().filter(|node| node.parkings == 0).min_by_key(|node| node.position.boxes.len())?;
        first.position.boxes.iter().copied().find(|spot| !self.puzzle.start.boxes.contains(spot))
    }

    /// Takes out every box that can get out, and lists the ways to park one of the rest.
    fn add(&mut self, mut node: Node, meter: &mut Meter) -> Result<(), Halt> {
        loop {
            let Pulls { mut leavers, parkings } = self.pulls(&node, meter)?;
            let Some(&Leaver { exit, player, .. }) = leavers.first() else {
                self.waiting += parkings.len();
                parkings.into_iter().for_each(|(kind, parking)| self.agenda.add(kind, parking));
                self.nodes.push(node);
                return Ok(());
            };
            if self.exits == Exits::EachOnce {
                node.is_exit[exit as usize] = false;
                leavers.truncate(1);
            }
            let lifted = Vec::from_iter(leavers.iter().map(|leaver| leaver.from));
            let left: Box<[Spot]> = node.position.boxes.iter().copied().filter(|spot| !lifted.contains(spot)).collect();
            node.position = Position { boxes: left.clone(), player };
            node.steps.push(Step { lifted, left });
        }
    }

    fn pulls(&mut self, node: &Node, meter: &mut Meter) -> Result<Pulls, Halt> {
        let (Self { puzzle, hauler, depths, nodes, .. }, Position { boxes, player }) = (self, &node.position);
        let blocked = puzzle.blocked(boxes);
        let (walks, regions) = (puzzle.walks(*player, &blocked), puzzle.regions(&blocked).len());
        let is_target = |spot: Spot| usize::from(puzzle.is_target[spot as usize]);
        let on_targets: usize = boxes.iter().map(|&spot| is_target(spot)).sum();
        let (mut leavers, mut parkings) = (Vec::new(), Vec::new());
        for from in puzzle.within_reach(boxes, &walks) {
            meter.spend(4 * puzzle.len())?;
            hauler.lift(from, &blocked);
            hauler.pull(from, *player);
            let (regions, stops) = (regions - hauler.pieces(from), &hauler.stops[1..]);
            let exits = stops.iter().filter(|stop| node.is_exit[stop.spot as usize]);
            if let Some(stop) = exits.max_by_key(|stop| puzzle.nearest[stop.spot as usize]) {
                let distance = Reverse(puzzle.nearest[stop.spot as usize]);
                leavers.push(Leaver { distance, regions, from, exit: stop.spot, player: stop.player });
            }
            for stop in stops.iter().filter(|stop| leavers.is_empty() && depths[stop.spot as usize] != FAR) {
                let (to, player, room) = (stop.spot, stop.player, Reverse(hauler.room(stop.spot, stop.player)));
                let kind = (boxes.len(), on_targets + is_target(to) - is_target(from), regions + hauler.pieces(to));
                parkings.push((kind, Parking { count: node.parkings + 1, room, node: nodes.len(), from, to, player }));
            }
        }
        leavers.sort_unstable();
        Ok(Pulls { leavers, parkings })
    }
}
