//! Everything that the player can do, a span of places at a time.
//!
//! Until it hits something, the body's height does not depend on Left and Right. So a whole ledge takes off as one span,
//! which widens with each frame and is cut at walls. The search goes in waves: first along the ground, then through the
//! air in the order of the falling speed. That only grows in flight, so all that leads to a pose is merged before it is played.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use rustc_hash::FxHashMap;

use super::course::Course;
use super::frame::{Frame, Novelty, Piece};
use super::grain::Grain;
use super::keys::Keys;
use super::pose::Pose;
use super::span::{Span, Spans};
use super::trail::{Back, Link, Trail};
use super::work::{Halt, Work};
use crate::format::Physics;
use crate::play::Budget;

/// What one entry of `seen` takes, with the map's spare room.
const BYTES_A_CLASS: usize = 320;

/// The order in which poses are played.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    wave: u32,
    /// On the ground the fastest come first. In the air, those with the most jumps left.
    rank: Reverse<(bool, i64)>,
    class: Pose,
    is_novel: bool,
}

#[derive(Clone, Copy)]
struct Arrival {
    pose: Pose,
    link: Link,
}

/// A span in one pose, whose next frame has just been played.
#[derive(Clone, Copy)]
pub struct Node {
    pub pose: Pose,
    pub span: Span,
    pub wave: u32,
    id: u32,
    /// The way by which it was entered.
    entry: Link,
}

pub struct Search<'a> {
    /// What came of the latest node.
    pub frame: Frame<'a>,
    /// For finding the ground that a node can run along.
    probe: Frame<'a>,
    course: &'a Course,
    physics: &'a Physics,
    work: &'a Work<'a>,
    grain: Grain,
    step: i64,
    waiting: BTreeMap<Turn, Vec<Arrival>>,
    waiting_count: usize,
    spare_lists: Vec<Vec<Arrival>>,
    turn: Option<Turn>,
    ready: Vec<Node>,
    /// By class and the offset of its places. Only where an arc begins, and on the ground.
    seen: FxHashMap<(Pose, i64), Spans>,
    trail: Trail,
}

impl<'a> Search<'a> {
    /// `marks` is as in `Frame`.
    pub fn new(course: &'a Course, physics: &'a Physics, grain: Grain, marks: &'a [u16], work: &'a Work<'a>) -> Self {
        let step = grain.step(physics);
        let (frame, probe) = (Frame::new(course, physics, marks, step), Frame::new(course, physics, marks, 1));
        let (waiting, spare_lists, ready, seen, trail) = Default::default();
        Self {
            frame,
            probe,
            course,
            physics,
            work,
            grain,
            step,
            waiting,
            waiting_count: 0,
            spare_lists,
            turn: None,
            ready,
            seen,
            trail,
        }
    }

    pub fn starting(mut self, pose: Pose, x: i64) -> Self {
        let pose = Pose { vx: if self.grain.has_inertia(self.physics) { pose.vx } else { 0 }, ..pose };
        let link = Link { span: Span::at(x), parent: 0, keys: Keys::default(), back: Back::Start };
        self.wait(pose, true, Arrival { pose, link });
        self
    }

    /// The keys that lead to a node.
    pub fn keys_to(&self, node: &Node) -> Vec<Keys> {
        self.trail.keys(node.entry, self.nearest_to_start(node.entry.span), self.physics.run)
    }

    /// The keys that lead to a piece of its next frame.
    pub fn keys_through(&self, node: &Node, piece: &Piece) -> Vec<Keys> {
        self.trail.keys(link(node, piece), self.nearest_to_start(piece.span), self.physics.run)
    }

    fn nearest_to_start(&self, span: Span) -> i64 {
        if self.course.start[0] <= span.lo { span.lo } else { span.hi }
    }

    /// Plays the next node. `None` when there is nothing left.
    pub fn advance(&mut self) -> Result<Option<Node>, Halt> {
        let node = loop {
            if let Some(node) = self.ready.pop() {
                break node;
            }
            let Some((turn, mut arrivals)) = self.waiting.pop_first() else { return Ok(None) };
            self.work.spend(arrivals.len())?;
            (self.turn, self.waiting_count) = (Some(turn), self.waiting_count - arrivals.len());
            self.take_turn(turn, &mut arrivals);
            arrivals.clear();
            self.spare_lists.push(arrivals);
        };
        let held = self.trail.bytes() + self.seen.len() * BYTES_A_CLASS + self.waiting_count * 6 * size_of::<Arrival>();
        if held > Budget::MEMORY / 2 {
            return Err(Halt::OutOfMemory);
        }
        self.play(&node);
        self.work.spend(self.frame.touches.len() + self.frame.ends.len())?;
        let pieces = std::mem::take(&mut self.frame.pieces);
        pieces.iter().for_each(|piece| self.add(&node, piece));
        self.frame.pieces = pieces;
        Ok(Some(node))
    }

    fn play(&mut self, node: &Node) {
        let (pose, physics, none) = (&node.pose, self.physics, Keys::default());
        // Holding Jump for nothing only keeps the player from an air jump.
        let jump = Keys { jump: true, ..none };
        let has_jump = Pose { was_held: false, ..pose.controlled(jump, physics) } != pose.controlled(none, physics);
        let is_hasty = self.grain == Grain::HASTY && !pose.is_grounded();
        let is_rising = pose.vy < 0 && physics.jump_cut.is_some();
        let (lets_go, has_jump) = (!(is_hasty && is_rising && has_jump), has_jump && (!is_hasty || is_rising));
        let sides: &[i8] = match pose.vx.signum() {
            _ if !is_hasty => &[-1, 0, 1],
            -1 => &[-1],
            0 => &[-1, 1],
            _ => &[1],
        };
        let climbs = [-1, 1].map(|vertical| (pose.at_ladder, Keys { vertical, ..none }));
        self.frame.clear();
        for (_, keys) in
            [(lets_go, none), (has_jump, jump)].into_iter().chain(climbs).filter(|&(is_of_use, _)| is_of_use)
        {
            if self.grain.has_inertia(physics) {
                sides.iter().for_each(|&side| self.frame.play(pose, node.span, Keys { side, ..keys }));
            } else {
                self.frame.play_any_side(pose, node.span, keys);
            }
        }
    }

    fn add(&mut self, node: &Node, piece: &Piece) {
        let (link, is_novel) = (link(node, piece), piece.novelty != Novelty::None || piece.pose.is_grounded());
        let Some(bands) = self.grain.bands(piece, self.physics) else {
            return self.wait(self.grain.class(piece, self.physics), is_novel, Arrival { pose: piece.pose, link });
        };
        for pose in bands {
            for span in self.frame.free_parts(&pose, piece.span) {
                self.wait(pose, is_novel, Arrival { pose, link: Link { span, ..link } });
            }
        }
    }

    fn wait(&mut self, class: Pose, is_novel: bool, arrival: Arrival) {
        let is_grounded = class.is_grounded();
        let rank = if is_grounded { class.vx.abs() } else { i64::from(class.air_jumps) << 8 | i64::from(class.grace) };
        let mut turn = Turn { wave: 0, rank: Reverse((is_grounded, rank)), class, is_novel };
        if let Some(now) = self.turn {
            turn.wave = now.wave;
            turn.wave += u32::from(turn <= now && !now.class.is_grounded());
        }
        self.waiting_count += 1;
        self.waiting.entry(turn).or_insert_with(|| self.spare_lists.pop().unwrap_or_default()).push(arrival);
    }

    /// Makes nodes of what is new among the arrivals.
    fn take_turn(&mut self, turn: Turn, arrivals: &mut [Arrival]) {
        let step = self.step;
        let lattice = |arrival: &Arrival| (arrival.pose, arrival.link.span.lo.rem_euclid(step));
        arrivals.sort_unstable_by_key(|arrival| (lattice(arrival), arrival.link.span.lo));
        let mut merged: Vec<(Span, &[Arrival])> = Vec::new();
        let mut rest = &*arrivals;
        while let Some(first) = rest.first() {
            let (mut span, mut count) = (first.link.span, 1);
            while let Some(next) =
                rest.get(count).filter(|next| next.link.span.lo <= span.hi + step && lattice(next) == lattice(first))
            {
                (span.hi, count) = (span.hi.max(next.link.span.hi), count + 1);
            }
            merged.push((span, &rest[..count]));
            rest = &rest[count..];
        }
        if merged.len() > 1 && !self.grain.proves_losses() && !turn.class.is_grounded() {
            self.thin(&mut merged);
        }
        for (span, arrivals) in merged {
            self.add_node(turn, span, arrivals);
        }
    }

    /// Keeps the fewest spans that leave no large gap, and those that reach furthest each way.
    fn thin(&self, spans: &mut Vec<(Span, &[Arrival])>) {
        let frames_to_stop = (self.physics.run / self.physics.acceleration).clamp(1, 64);
        let heading = |(span, arrivals): &(Span, &[Arrival])| span.shifted(arrivals[0].pose.vx * frames_to_stop);
        let gap = self.grain.tolerance(self.physics, false);
        spans.sort_by_key(|it| (heading(it).lo, Reverse(heading(it).hi)));
        let mut kept = 1;
        for next in 1..spans.len() {
            if heading(&spans[next]).hi <= heading(&spans[kept - 1]).hi {
                continue;
            }
            let replaces_last = kept > 1 && heading(&spans[next]).lo <= heading(&spans[kept - 2]).hi + gap;
            kept += usize::from(!replaces_last);
            spans[kept - 1] = spans[next];
        }
        spans.truncate(kept);
    }

    fn add_node(&mut self, turn: Turn, entered: Span, arrivals: &[Arrival]) {
        let (Arrival { pose, link: entry }, step) = (arrivals[0], self.step);
        let key = (turn.class, if self.grain == Grain::Exact { entered.lo.rem_euclid(step) } else { 0 });
        // A fine search may still gain by the same ground on other places.
        if turn.is_novel && self.grain != Grain::CAREFUL && self.seen.get(&key).is_some_and(|seen| seen.covers(entered))
        {
            return;
        }
        let span = if pose.is_grounded() { self.ground_around(&pose, entered) } else { entered };
        let (first, node) = (self.ready.len(), |span: Span| Node { pose, span, wave: turn.wave, id: 0, entry });
        if !turn.is_novel {
            self.ready.push(node(span));
        } else if self.grain.proves_losses() {
            let seen = self.seen.entry(key).or_default();
            span.divide(step, seen.overlapping(span).iter().map(|&known| (known, ())), |part, known| {
                if known.is_none() {
                    self.ready.push(node(part));
                }
            });
            seen.insert(span, step);
        } else {
            let seen = self.seen.entry(key).or_default();
            if !seen.covers(span) {
                seen.insert(span.widened(self.grain.tolerance(self.physics, pose.is_grounded())), 1);
                self.ready.push(node(span));
            }
        }
        if self.grain.finds_wins() && self.ready.len() > first {
            let mut id = self.trail.add(entered, arrivals.iter().map(|arrival| arrival.link));
            if span != entered {
                id = self.trail.add(span, [Link { span, parent: id, keys: Keys::default(), back: Back::Run }]);
            }
            self.ready[first..].iter_mut().for_each(|node| node.id = id);
        }
    }

    /// The span, with all that the player can run to from it while nothing else changes.
    fn ground_around(&mut self, pose: &Pose, span: Span) -> Span {
        let is_free_to_turn = !self.grain.has_inertia(self.physics) || (pose.vx == 0 && !self.grain.finds_wins());
        if !is_free_to_turn && pose.vx.abs() != self.physics.run {
            return span;
        }
        let mut ground = self.ground(&Pose { vx: 0, ..*pose }, span).unwrap_or(span);
        if pose.vx > 0 {
            ground.lo = span.lo;
        } else if pose.vx < 0 {
            ground.hi = span.hi;
        }
        span.filling(ground, self.step)
    }

    /// The stretch around a span on which waiting changes nothing.
    fn ground(&mut self, resting: &Pose, span: Span) -> Option<Span> {
        let [(lo, _), (hi, _)] = self.probe.limits(resting, span, self.course.sides);
        self.probe.clear();
        self.probe.play(resting, Span { lo, hi }, Keys::default());
        let mut calm = Spans::default();
        self.probe.pieces.iter().filter(|piece| piece.pose == *resting).for_each(|piece| calm.insert(piece.span, 1));
        calm.covers(span).then(|| calm.overlapping(span)[0])
    }
}

fn link(node: &Node, piece: &Piece) -> Link {
    Link { span: piece.span, parent: node.id, keys: piece.keys, back: piece.back }
}
