//! How long the solver may go on.

use super::puzzle::{Push, Spot};
use crate::play::{Budget, Stopped};

/// What a search has come to at the end of its turn.
pub enum Progress {
    Won(Vec<Push>),
    Exhausted,
    GoesOn,
}

/// Why a search broke off.
pub enum Halt {
    /// Its work or its memory is used up.
    GaveUp,
    Stopped,
    /// Its plan has proved that this target and some near it cannot all be filled.
    Unfillable(Spot),
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Halt::Stopped
    }
}

/// The bytes that the searches forwards may hold.
pub(super) const MEMORY: usize = 256 << 20;

/// Work is counted in cells looked at, some eight nanoseconds each.
pub struct Meter<'a> {
    budget: &'a Budget,
    spent: usize,
    most: usize,
}

impl<'a> Meter<'a> {
    pub fn new(most: usize, budget: &'a Budget) -> Self {
        Self { budget, spent: 0, most }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.budget.spend(work)?;
        self.spent += work;
        if self.spent > self.most { Err(Halt::GaveUp) } else { Ok(()) }
    }

    pub fn spent(&self) -> usize {
        self.spent
    }
}
