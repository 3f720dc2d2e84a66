//! One game, frame by frame.

use rustc_hash::FxHashSet;

use super::course::{Course, Effect};
use super::frame::{End, Frame};
use super::keys::Keys;
use super::pose::Pose;
use super::span::Span;
use crate::format::Physics;

#[derive(Clone)]
pub struct Run {
    pub pose: Pose,
    pub x: i64,
    /// The things that have been picked up or opened, in order.
    pub taken: Vec<u32>,
    is_taken: FxHashSet<u32>,
    /// How many of them count towards the win.
    pub items: usize,
    pub is_won: bool,
    pub end: Option<End>,
}

impl Run {
    pub fn new(course: &Course, physics: &Physics) -> Self {
        let pose = Frame::new(course, physics, &[], 1).place(course.start);
        Self {
            pose,
            x: course.start[0],
            taken: Vec::new(),
            is_taken: FxHashSet::default(),
            items: 0,
            is_won: false,
            end: None,
        }
    }

    pub fn corner(&self) -> [i64; 2] {
        [self.x, self.pose.y]
    }

    pub fn is_over(&self) -> bool {
        self.is_won || self.end.is_some()
    }

    pub fn has(&self, thing: u32) -> bool {
        self.is_taken.contains(&thing)
    }

    pub fn items_left(&self, course: &Course) -> Vec<u32> {
        course.items.iter().copied().filter(|&item| !self.has(item)).collect()
    }

    /// Plays until the keys or the game end. `each` sees the run after every frame.
    pub fn play(
        &mut self,
        course: &Course,
        physics: &Physics,
        frames: impl IntoIterator<Item = Keys>,
        mut each: impl FnMut(&Self),
    ) {
        let mut frame = Frame::new(course, physics, &[], 1);
        for keys in frames {
            if self.is_over() {
                return;
            }
            frame.clear();
            frame.play(&self.pose, Span::at(self.x), keys);
            self.end = frame.ends.first().map(|&(end, _)| end);
            let after = frame.ends.first().map_or_else(|| &frame.pieces[0], |(_, piece)| piece);
            (self.pose, self.x) = (after.pose, after.span.lo);
            let mut is_at_goal = !course.aims.has_goal;
            for &(id, _) in &frame.touches {
                if course.thing(id).effect == Effect::Goal {
                    is_at_goal = true;
                } else if self.is_taken.insert(id) {
                    self.taken.push(id);
                    self.items += usize::from(course.items.binary_search(&id).is_ok());
                }
            }
            self.is_won =
                self.end.is_none() && !course.aims.is_empty() && is_at_goal && self.items >= course.aims.needed;
            each(self);
        }
    }
}
