//! One frame, for a whole span of places at once. A game that is played is a span of one, so the rules are written once.

use super::course::{Block, Course, Effect, Stuff};
use super::keys::Keys;
use super::pose::Pose;
use super::span::Span;
use super::start::overlapped;
use super::trail::Back;
use crate::format::Physics;

/// The places that fare alike in a frame.
#[derive(Clone, Copy, Debug)]
pub struct Piece {
    pub pose: Pose,
    pub span: Span,
    /// How they came about.
    pub keys: Keys,
    pub back: Back,
    pub novelty: Novelty,
    /// The goal that blocks, if one stopped the body.
    bumped: Option<u32>,
}

/// Whether a piece only goes on along its arc.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Novelty {
    None,
    /// A new arc begins at one of few heights, such as a floor or a ceiling.
    AtTile,
    /// One begins at whatever height the player chose.
    Anywhere,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum End {
    Fell,
    /// These two have an index into the things.
    Hazard(u32),
    Unmodelled(u32),
}

pub struct Frame<'a> {
    course: &'a Course,
    physics: &'a Physics,
    /// By thing, the bit that it sets in `got`. It may be empty.
    marks: &'a [u16],
    /// Between the places of a span.
    step: i64,
    source: Span,
    near: Vec<u32>,
    parts: Vec<Piece>,
    /// What has come of the frames since `clear`.
    pub pieces: Vec<Piece>,
    pub touches: Vec<(u32, Piece)>,
    pub ends: Vec<(End, Piece)>,
}

/// The last place before a wall, and the goal that it is, if it is one.
type Limit = (i64, Option<u32>);

impl<'a> Frame<'a> {
    pub fn new(course: &'a Course, physics: &'a Physics, marks: &'a [u16], step: i64) -> Self {
        let (near, parts, pieces, touches, ends) = Default::default();
        Self { course, physics, marks, step, source: Span::at(0), near, parts, pieces, touches, ends }
    }

    pub fn clear(&mut self) {
        self.pieces.clear();
        self.touches.clear();
        self.ends.clear();
    }

    /// The pose of a body at rest, before any frame.
    pub fn place(&mut self, [x, y]: [i64; 2]) -> Pose {
        self.clear();
        let (pose, span) = (Pose { y, air_jumps: self.physics.air_jumps, ..Pose::default() }, Span::at(x));
        self.settle(Piece {
            pose,
            span,
            keys: Keys::default(),
            back: Back::Start,
            novelty: Novelty::None,
            bumped: None,
        });
        self.pieces[0].pose
    }

    pub fn play(&mut self, pose: &Pose, span: Span, keys: Keys) {
        let speed = pose.run_speed(keys.side, self.physics);
        let mut piece = self.controlled(pose, span, keys);
        piece.pose.vx = if self.physics.has_inertia() { speed } else { 0 };
        self.go_sideways(Piece { back: Back::Shift(speed), ..piece }, span.shifted(speed));
    }

    /// The same with Left, Right and neither, all at once and with no inertia.
    pub fn play_any_side(&mut self, pose: &Pose, span: Span, keys: Keys) {
        let piece = self.controlled(pose, span, keys);
        self.go_sideways(Piece { back: Back::AnySide, ..piece }, span.widened(self.physics.run));
    }

    fn controlled(&mut self, before: &Pose, span: Span, keys: Keys) -> Piece {
        self.source = span;
        let mut pose = before.controlled(keys, self.physics);
        let novelty = if pose.climbs || before.climbs || (pose.vy != before.vy && !before.stands) {
            Novelty::Anywhere
        } else if before.stands {
            Novelty::AtTile
        } else {
            Novelty::None
        };
        if !self.physics.gravity_last && !pose.climbs {
            pose.add_gravity(self.physics);
        }
        Piece { pose, span, keys, back: Back::Start, novelty, bumped: None }
    }

    /// The rows that the body is sure to overlap.
    fn rows(&self, pose: &Pose) -> std::ops::RangeInclusive<i64> {
        overlapped(pose.y + pose.slack, self.physics.body[1] - pose.slack, self.physics.tile[1])
    }

    /// The walls to the left and the right of a span. Those beyond `reach` are not looked for.
    pub fn limits(&self, pose: &Pose, span: Span, reach: Span) -> [Limit; 2] {
        let (mut left, mut right) = ((self.course.sides.lo, None), (self.course.sides.hi, None));
        for row in self.rows(pose) {
            for block in self.course.blocks_under(row, reach).filter(|block| block.stuff.is_solid(pose.bag)) {
                let goal = if let Stuff::Goal(goal) = block.stuff { Some(goal) } else { None };
                if block.range.hi < span.lo {
                    left = left.max((block.range.hi + 1, goal));
                } else if block.range.lo > span.hi {
                    let limit = block.range.lo - 1;
                    if limit < right.0 || (limit == right.0 && goal.is_some()) {
                        right = (limit, goal);
                    }
                    break;
                }
            }
        }
        [left, right]
    }

    fn go_sideways(&mut self, piece: Piece, moved: Span) {
        let source = piece.span;
        let reach = Span { lo: moved.lo.min(source.lo), hi: moved.hi.max(source.hi) };
        let [left, right] = self.limits(&piece.pose, source, reach);
        let free = moved.between(left.0, right.0, self.step);
        if let Some(span) = free {
            self.go_up_or_down(Piece { span, ..piece });
        }
        let contacts = [(moved.lo < left.0, left, source.lo, -1), (moved.hi > right.0, right, source.hi, 1)];
        for (is_stopped, (x, bumped), from, side) in contacts {
            let is_any_side = piece.back == Back::AnySide;
            let is_known = is_any_side && bumped.is_none() && free.is_some_and(|free| free.lo == x || free.hi == x);
            if is_stopped && !is_known {
                let keys = if is_any_side { Keys { side, ..piece.keys } } else { piece.keys };
                let pose = Pose { vx: 0, ..piece.pose };
                self.go_up_or_down(Piece { pose, span: Span::at(x), keys, back: Back::From(from), bumped, ..piece });
            }
        }
    }

    fn go_up_or_down(&mut self, piece: Piece) {
        let (Pose { y, slack, vy, .. }, height, tile) = (piece.pose, self.physics.body[1], self.physics.tile[1]);
        if vy > 0 {
            self.fall(piece, (y + height - 1).div_euclid(tile) + 1);
        } else {
            self.rise(piece, (y + slack).div_euclid(tile) - 1);
        }
    }

    fn fly(&mut self, mut piece: Piece) {
        piece.pose.y += piece.pose.vy;
        self.touch(piece);
    }

    /// No row above this one has stopped it.
    fn fall(&mut self, piece: Piece, row: i64) {
        let (course, physics, pose) = (self.course, self.physics, piece.pose);
        let landed = row * physics.tile[1] - physics.body[1];
        if pose.y + pose.slack + pose.vy <= landed || row > course.grid.height as i64 {
            return self.fly(piece);
        }
        let floors = course.blocks_under(row, piece.span).filter(|block| holds_up(block, &pose));
        piece.span.divide(self.step, floors.map(|block| (block.range, block)), |span, floor| {
            let Some(floor) = floor else { return self.fall(Piece { span, ..piece }, row + 1) };
            self.stop(Piece { span, ..piece }, row, landed);
            if pose.y + pose.slack > landed && !floor.stuff.is_solid(pose.bag) {
                self.fall(Piece { span, ..piece }, row + 1);
            } else if pose.y + pose.vy <= landed {
                self.fly(Piece { span, pose: Pose { slack: landed - pose.y - pose.vy, ..pose }, ..piece });
            }
        });
    }

    /// No row below this one has stopped it.
    fn rise(&mut self, piece: Piece, row: i64) {
        let (course, pose) = (self.course, piece.pose);
        let bumped = (row + 1) * self.physics.tile[1];
        if pose.y + pose.vy >= bumped || row < -1 {
            return self.fly(piece);
        }
        let roofs = course.blocks_under(row, piece.span).filter(|block| block.stuff.is_solid(pose.bag));
        piece.span.divide(self.step, roofs.map(|block| (block.range, ())), |span, roof| {
            if roof.is_none() {
                return self.rise(Piece { span, ..piece }, row - 1);
            }
            self.stop(Piece { span, ..piece }, row, bumped);
            let slack = pose.y + pose.slack + pose.vy - bumped;
            if slack >= 0 {
                self.touch(Piece { span, pose: Pose { y: bumped, slack, ..pose }, ..piece });
            }
        });
    }

    /// Cells of this row stop the body at the height `y`. Among them may be springs, and goals.
    fn stop(&mut self, piece: Piece, row: i64, y: i64) {
        let (course, physics, is_falling) = (self.course, self.physics, piece.pose.vy > 0);
        let pose = Pose { y, slack: 0, vy: 0, ..piece.pose };
        let stopped = |frame: &mut Self, span: Span| {
            let springs = course.blocks_under(row, span).filter_map(|block| match block.stuff {
                Stuff::Spring(launch) if is_falling => Some((block.range, launch.unwrap_or(physics.jump))),
                _ => None,
            });
            span.divide(frame.step, springs, |span, launch| {
                let pose = launch.map_or(pose, |launch| Pose { vy: -launch, grace: 0, climbs: false, ..pose });
                let goals = course.blocks_under(row, span).filter_map(|block| match block.stuff {
                    Stuff::Goal(goal) => Some((block.range, goal)),
                    _ => None,
                });
                span.divide(frame.step, goals, |span, goal| {
                    frame.touch(Piece { pose, span, novelty: Novelty::AtTile, bumped: goal.or(piece.bumped), ..piece });
                });
            });
        };
        if piece.pose.slack == 0 {
            stopped(self, piece.span);
        } else {
            self.free_parts(&pose, piece.span).into_iter().for_each(|span| stopped(self, span));
        }
    }

    /// The places where the body is not sure to be inside something solid.
    pub fn free_parts(&self, pose: &Pose, span: Span) -> Vec<Span> {
        let blocks = self.rows(pose).flat_map(|row| self.course.blocks_under(row, span));
        let mut solid = Vec::from_iter(blocks.filter(|block| block.stuff.is_solid(pose.bag)).map(|it| (it.range, ())));
        solid.sort_unstable_by_key(|(range, ())| range.lo);
        let mut free = Vec::new();
        span.divide(self.step, solid.into_iter(), |part, solid| {
            if solid.is_none() {
                free.push(part);
            }
        });
        free
    }

    fn touch(&mut self, mut piece: Piece) {
        let (course, pose) = (self.course, &mut piece.pose);
        if pose.climbs {
            pose.vy = 0;
        } else if self.physics.gravity_last {
            pose.add_gravity(self.physics);
        }
        let was_teleported = pose.is_teleported;
        (pose.at_ladder, pose.is_teleported) = (false, false);
        let heights = Span { lo: pose.y, hi: pose.y + pose.slack };
        if heights.hi >= course.bottom() {
            self.ends.push((End::Fell, piece));
            if heights.lo >= course.bottom() {
                return;
            }
        }
        self.near.clear();
        course.find_things(piece.span, heights, &mut self.near);
        if self.near.is_empty() && piece.bumped.is_none() {
            return self.settle(piece);
        }
        let (mut near, mut parts) = (std::mem::take(&mut self.near), std::mem::take(&mut self.parts));
        near.sort_unstable_by_key(|&id| (course.thing(id).effect, id));
        let teleporters = near.partition_point(|&id| !matches!(course.thing(id).effect, Effect::Teleporter(_)));
        parts.push(piece);
        near[..teleporters].iter().for_each(|&id| self.meet(id, &mut parts, false));
        for part in &parts {
            self.touches.extend(part.bumped.map(|goal| (goal, *part)));
            for &id in &near[..teleporters] {
                let thing = course.thing(id);
                if matches!(thing.effect, Effect::Taken(_) | Effect::Goal)
                    && let Some(span) = part.span.between(thing.range.lo, thing.range.hi, self.step)
                {
                    self.touches.push((id, Piece { span, ..*part }));
                }
            }
        }
        near[teleporters..].iter().for_each(|&id| self.meet(id, &mut parts, was_teleported));
        parts.drain(..).for_each(|part| self.settle(part));
        (self.near, self.parts) = (near, parts);
    }

    /// Changes the parts that overlap a thing. Where only some of a part's heights do, it also goes on as it is.
    fn meet(&mut self, id: u32, parts: &mut Vec<Piece>, was_teleported: bool) {
        let (thing, mark) = (self.course.thing(id), self.marks.get(id as usize).copied().unwrap_or(0));
        for index in (0..parts.len()).rev() {
            let (part, pose) = (parts[index], parts[index].pose);
            let is_idle = match thing.effect {
                Effect::Hazard | Effect::Unmodelled => false,
                Effect::Taken(bit) => pose.bag & bit == bit && pose.got & mark == mark,
                Effect::Ladder => pose.at_ladder,
                Effect::Goal => true,
                Effect::Teleporter(_) => pose.is_teleported,
            };
            if is_idle {
                continue;
            }
            let Some(span) = part.span.between(thing.range.lo, thing.range.hi, self.step) else { continue };
            if thing.heights.contains(pose.y) && thing.heights.contains(pose.y + pose.slack) {
                parts.swap_remove(index);
                let beside = [(part.span.lo, span.lo - self.step), (span.hi + self.step, part.span.hi)];
                parts.extend(
                    beside
                        .into_iter()
                        .filter(|(lo, hi)| lo <= hi)
                        .map(|(lo, hi)| Piece { span: Span { lo, hi }, ..part }),
                );
            }
            let inside = |pose: Pose| Piece { pose, span, ..part };
            match thing.effect {
                Effect::Hazard => self.ends.push((End::Hazard(id), inside(pose))),
                Effect::Unmodelled => self.ends.push((End::Unmodelled(id), inside(pose))),
                Effect::Taken(bit) => parts.push(inside(Pose { bag: pose.bag | bit, got: pose.got | mark, ..pose })),
                Effect::Ladder => parts.push(inside(Pose { at_ladder: true, ..pose })),
                Effect::Goal => {}
                Effect::Teleporter(_) if was_teleported => parts.push(inside(Pose { is_teleported: true, ..pose })),
                Effect::Teleporter(exit) => parts.push(self.teleported(inside(pose), exit)),
            }
        }
    }

    fn teleported(&self, piece: Piece, [x, y]: [i64; 2]) -> Piece {
        let Pose { bag, got, air_jumps, was_held, .. } = piece.pose;
        let pose = Pose { y, bag, got, air_jumps, was_held, is_teleported: true, ..Pose::default() };
        let (from, keys) = piece.back.before(piece.span.lo, piece.keys, self.source, self.physics.run, 0);
        Piece { pose, span: Span::at(x), keys, back: Back::From(from), novelty: Novelty::AtTile, bumped: None }
    }

    /// Finds out where the body stands.
    fn settle(&mut self, piece: Piece) {
        let (course, physics, pose) = (self.course, self.physics, piece.pose);
        let lowest = pose.y + pose.slack + physics.body[1];
        let (row, past_its_top) = (lowest.div_euclid(physics.tile[1]), lowest.rem_euclid(physics.tile[1]));
        let in_the_air = Piece { pose: pose.settled(false, physics), ..piece };
        if pose.vy < 0 || past_its_top > pose.slack {
            return self.pieces.push(in_the_air);
        }
        let standing = Pose { y: pose.y + pose.slack - past_its_top, slack: 0, ..pose }.settled(true, physics);
        let floors = course.blocks_under(row, piece.span).filter(|block| holds_up(block, &pose));
        piece.span.divide(self.step, floors.map(|block| (block.range, ())), |span, floor| match floor {
            Some(()) if pose.slack == 0 => self.pieces.push(Piece { pose: standing, span, ..piece }),
            Some(()) => {
                let free = self.free_parts(&standing, span);
                self.pieces.extend(free.into_iter().map(|span| Piece { pose: standing, span, ..piece }));
            }
            None if pose.slack == 0 => self.pieces.push(Piece { span, ..in_the_air }),
            None => {}
        });
        if pose.slack > 0 {
            self.pieces.push(in_the_air);
        }
    }
}

fn holds_up(block: &Block, pose: &Pose) -> bool {
    match block.stuff {
        Stuff::OneWay => true,
        Stuff::LadderTop => !pose.climbs,
        stuff => stuff.is_solid(pose.bag),
    }
}
