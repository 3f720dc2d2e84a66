//! How closely a search follows the game. A coarse one is quick, and a finer one is tried where it does not decide.

use super::frame::{Novelty, Piece};
use super::pose::Pose;
use crate::format::Physics;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Grain {
    /// Only what the player can do, but not all of it: of poses that are nearly alike, few are kept. It finds wins.
    /// It tells apart this many heights in a tile, and this many run speeds each way.
    Thinned { heights: i64, speeds: i64 },
    /// All that the player can do, and a little more: any run speed, and a band of heights for one. It proves losses.
    Loose { heights: i64, has_inertia: bool },
    /// Just what the player can do.
    Exact,
}

impl Grain {
    /// Its player makes only full jumps from the ground, and under inertia never turns in the air. Most levels need no more.
    pub const HASTY: Self = Self::Thinned { heights: 1, speeds: 1 };
    pub const QUICK: Self = Self::Thinned { heights: 2, speeds: 1 };
    pub const CAREFUL: Self = Self::Thinned { heights: 8, speeds: 4 };
    pub const ROUGH: Self = Self::Loose { heights: 3, has_inertia: false };
    pub const TIGHT: Self = Self::Loose { heights: 24, has_inertia: false };
    pub const TIGHTEST: Self = Self::Loose { heights: 48, has_inertia: true };

    pub fn finds_wins(self) -> bool {
        !matches!(self, Self::Loose { .. })
    }

    pub fn proves_losses(self) -> bool {
        !matches!(self, Self::Thinned { .. })
    }

    pub fn has_inertia(self, physics: &Physics) -> bool {
        physics.has_inertia() && !matches!(self, Self::Loose { has_inertia: false, .. })
    }

    /// Between the places of a span.
    pub fn step(self, physics: &Physics) -> i64 {
        if self.finds_wins() { physics.run } else { 1 }
    }

    /// How near to what it has seen a thinned search may come, and find nothing new.
    pub fn tolerance(self, physics: &Physics, is_grounded: bool) -> i64 {
        match self {
            Self::Thinned { heights, .. } if !is_grounded || physics.has_inertia() => physics.tile[0] / heights / 2,
            Self::HASTY | Self::QUICK => physics.run - 1,
            _ => 0,
        }
    }

    /// The pose that stands for all that a search takes together with this piece.
    pub fn class(self, piece: &Piece, physics: &Physics) -> Pose {
        let mut pose = piece.pose;
        let Self::Thinned { heights, speeds } = self else { return pose };
        if piece.novelty == Novelty::Anywhere && !pose.stands {
            // A climb goes on only if each frame of it is a class of its own.
            let finest = if pose.climbs { physics.climb() } else { i64::MAX };
            pose.y -= pose.y.rem_euclid((physics.tile[1] / heights).clamp(1, finest));
        }
        if pose.vx != 0 {
            // So does a run-up.
            let least_change = physics.acceleration.min(if physics.friction > 0 { physics.friction } else { i64::MAX });
            let width = if pose.is_grounded() { least_change.min(physics.run) } else { (physics.run / speeds).max(1) };
            pose.vx = pose.vx.signum() * (pose.vx.abs() / width + 1);
        }
        pose
    }

    /// The bands of heights that a loose search puts in a piece's place. None has a floor's height inside it.
    pub fn bands(self, piece: &Piece, physics: &Physics) -> Option<impl Iterator<Item = Pose> + use<>> {
        let Self::Loose { heights, .. } = self else { return None };
        let (pose, tile, body) = (piece.pose, physics.tile[1], physics.body[1]);
        let heights = heights.max(2 * tile / body + 1);
        if piece.novelty != Novelty::Anywhere || pose.stands || heights > tile.min(1 << 12) {
            return None;
        }
        // The body's lowest point in band `n` is from `edge(n)` to just before `edge(n + 1)`.
        let edge = move |band: i64| {
            band.div_euclid(heights) * tile + (band.rem_euclid(heights) * tile + heights - 1) / heights
        };
        let band_of = |lowest: i64| lowest.div_euclid(tile) * heights + lowest.rem_euclid(tile) * heights / tile;
        let bands = band_of(pose.y + body - 1)..=band_of(pose.y + pose.slack + body - 1);
        Some(bands.map(move |band| Pose { y: edge(band) + 1 - body, slack: edge(band + 1) - edge(band) - 1, ..pose }))
    }
}
