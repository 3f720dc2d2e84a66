//! All about the player but where they are from left to right, and what the keys do to that.

use super::keys::Keys;
use crate::format::Physics;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Pose {
    /// Downwards.
    pub vy: i64,
    /// Of the body's top.
    pub y: i64,
    /// In a search for a proof, the body may be up to this much lower.
    pub slack: i64,
    /// A bit for each key that has been taken, and each door that has used one up.
    pub bag: u64,
    /// A bit for each item that a search follows.
    pub got: u16,
    pub air_jumps: u8,
    /// For how many more frames Jump is a jump from the ground.
    pub grace: u8,
    /// Jump was held in the frame before, where that matters.
    pub was_held: bool,
    pub stands: bool,
    pub at_ladder: bool,
    pub climbs: bool,
    /// The body has been on a teleporter ever since one moved it.
    pub is_teleported: bool,
    /// It is 0 where speeds change at once.
    pub vx: i64,
}

impl Pose {
    pub fn is_grounded(&self) -> bool {
        self.stands || self.climbs
    }

    /// After the frame's jump or climb, and before its gravity.
    pub fn controlled(&self, keys: Keys, physics: &Physics) -> Self {
        let climbs = self.at_ladder && !keys.jump && (self.climbs || keys.vertical != 0);
        let mut next = Self { climbs, was_held: keys.jump, grace: self.grace.saturating_sub(1), ..*self };
        if climbs {
            next.vy = i64::from(keys.vertical) * physics.climb();
        } else if keys.jump && self.grace > 0 {
            (next.vy, next.grace) = (-physics.jump, 0);
        } else if keys.jump && !self.was_held && self.air_jumps > 0 {
            (next.vy, next.air_jumps) = (-physics.jump, self.air_jumps - 1);
        } else if !keys.jump
            && let Some(cut) = physics.jump_cut
        {
            next.vy = self.vy.max(-cut);
        }
        next
    }

    pub fn add_gravity(&mut self, physics: &Physics) {
        let gravity = if self.vy < 0 { physics.gravity } else { physics.fall_gravity };
        self.vy = (self.vy + gravity).min(physics.max_fall);
    }

    pub fn run_speed(&self, side: i8, physics: &Physics) -> i64 {
        let change = if side == 0 { physics.friction } else { physics.acceleration };
        self.vx + (i64::from(side) * physics.run - self.vx).clamp(-change, change)
    }

    /// As the next frame finds it. Poses that play alike are made equal.
    pub fn settled(mut self, stands: bool, physics: &Physics) -> Self {
        self.stands = stands;
        self.climbs &= self.at_ladder;
        if self.is_grounded() {
            (self.air_jumps, self.grace) = (physics.air_jumps, physics.coyote + 1);
        }
        self.was_held &= self.air_jumps > 0 && self.grace == 0;
        self
    }
}
