//! Counting boards by their verdict.

use crate::play::Verdict;
use crate::text::wording::count;

#[derive(Clone, Copy, Default)]
pub struct Tally {
    pub won: usize,
    pub lost: usize,
    pub open: usize,
}

impl Tally {
    pub fn add(&mut self, verdict: Verdict) {
        match verdict {
            Verdict::Solved => self.won += 1,
            Verdict::Unsolvable => self.lost += 1,
            Verdict::Unknown => self.open += 1,
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self { won: self.won + other.won, lost: self.lost + other.lost, open: self.open + other.open }
    }

    pub fn boards(self) -> usize {
        self.won + self.lost + self.open
    }
}

impl std::fmt::Display for Tally {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Self { won, lost, open } = self;
        write!(f, "{}: {won} winnable, {lost} cannot be won, {open} with no verdict.", count(self.boards(), "board"))
    }
}
