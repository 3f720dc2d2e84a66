//! Walking back from a place that a search has found, for the keys that lead there.

use super::keys::Keys;
use super::span::Span;

/// Where the places of a span were a frame earlier.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Back {
    /// The search began here.
    Start,
    /// Each was a run's step to one side, or just where it is.
    AnySide,
    /// Each was this far to the left.
    Shift(i64),
    From(i64),
    /// They were reached by running along the ground for as many frames as it takes.
    Run,
}

impl Back {
    /// The place in `source` that leads to `x`, and the keys for that. Of several, it takes the one with this `side`.
    pub fn before(self, x: i64, keys: Keys, source: Span, run: i64, side: i8) -> (i64, Keys) {
        let with = |side: i8| (x - i64::from(side) * run, Keys { side, ..keys });
        match self {
            Back::Start => (x, keys),
            Back::Shift(distance) => (x - distance, keys),
            Back::From(from) => (from, keys),
            Back::AnySide if source.contains(with(side).0) => with(side),
            Back::AnySide | Back::Run => with((x - x.clamp(source.lo, source.hi)).signum() as i8),
        }
    }
}

/// One way into a node.
#[derive(Clone, Copy)]
pub struct Link {
    pub span: Span,
    pub parent: u32,
    pub keys: Keys,
    pub back: Back,
}

/// The nodes of a search. Each is a span, and is the union of its links.
#[derive(Default)]
pub struct Trail {
    links: Vec<Link>,
    /// Each node's span, and its first link.
    nodes: Vec<(Span, u32)>,
}

impl Trail {
    pub fn add(&mut self, span: Span, links: impl IntoIterator<Item = Link>) -> u32 {
        self.nodes.push((span, self.links.len() as u32));
        self.links.extend(links);
        self.nodes.len() as u32 - 1
    }

    pub fn bytes(&self) -> usize {
        self.links.capacity() * size_of::<Link>() + self.nodes.capacity() * size_of::<(Span, u32)>()
    }

    /// The keys of each frame up to the place `x` of a link.
    pub fn keys(&self, mut link: Link, mut x: i64, run: i64) -> Vec<Keys> {
        let mut frames: Vec<Keys> = Vec::new();
        while link.back != Back::Start {
            let (source, first) = self.nodes[link.parent as usize];
            while link.back != Back::Run || !source.contains(x) {
                let side = frames.last().map_or(0, |keys| keys.side);
                let (before, keys) = link.back.before(x, link.keys, source, run, side);
                x = before;
                frames.push(keys);
                if link.back != Back::Run {
                    break;
                }
            }
            let mut ways = self.links[first as usize..].iter();
            link = *ways.find(|way| way.span.contains(x)).expect("a node is the union of its links");
        }
        frames.reverse();
        frames
    }
}
