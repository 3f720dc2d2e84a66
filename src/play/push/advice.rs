//! Which haul to try next in a position, and how much it weighs against the line of play that follows.
//!
//! Each advisor stands for one way of making progress. Its best haul that does not lose weighs nothing. Then come the
//! best haul of each box, the hauls that do no harm, and the rest.

use super::features::{Features, Haul};
use super::puzzle::Spot;

pub struct Choices {
    now: Features,
    /// Those not yet tried, from the best.
    hauls: Vec<Haul>,
    /// A bit for each advisor that has had its way.
    followed: u8,
    /// The boxes that have had a haul that did not lose.
    moved: Vec<Spot>,
}

impl Choices {
    pub fn new(now: Features, mut hauls: Vec<Haul>) -> Self {
        hauls.sort_by_key(|haul| haul.features);
        hauls.shrink_to_fit();
        Self { now, hauls, followed: 0, moved: Vec::new() }
    }

    fn is_harmless(&self, next: Features) -> bool {
        next.unpacked <= self.now.unpacked && next.regions <= self.now.regions
    }

    /// A bit for each advisor that approves.
    fn advice(&self, &Haul { features: next, opens_floor, .. }: &Haul) -> u8 {
        let (now, is_harmless, keeps_packed) = (self.now, self.is_harmless(next), next.unpacked <= self.now.unpacked);
        let advisors = [
            next.unpacked < now.unpacked,
            keeps_packed && next.regions < now.regions,
            keeps_packed && opens_floor,
            is_harmless && next.strays < now.strays,
            is_harmless && next.cuts < now.cuts,
            is_harmless && next.obstructions < now.obstructions,
        ];
        advisors.into_iter().fold(0, |bits, approves| bits << 1 | u8::from(approves))
    }

    fn weight(&self, haul: &Haul) -> u32 {
        match () {
            _ if self.advice(haul) & !self.followed != 0 => 0,
            _ if !self.moved.contains(&haul.from) => 1,
            _ if self.is_harmless(haul.features) => 2,
            _ => 3,
        }
    }

    /// Takes out the lightest haul, and gives its weight.
    pub fn take(&mut self) -> Option<(u32, Haul)> {
        let (weight, index) = self.hauls.iter().map(|haul| self.weight(haul)).zip(0..).min()?;
        Some((weight, self.hauls.remove(index)))
    }

    /// Notes that this haul led to a new position that is not lost.
    pub fn follow(&mut self, haul: &Haul) {
        self.followed |= self.advice(haul);
        if !self.moved.contains(&haul.from) {
            self.moved.push(haul.from);
        }
    }

    pub fn untried(&self) -> &[Haul] {
        &self.hauls
    }
}
