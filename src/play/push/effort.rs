//! How long the solver may go on.

use std::time::Duration;

use super::puzzle::{Push, Spot};
use crate::play::{Budget, Stopped};

/// Work is counted in cells looked at, some eight nanoseconds each.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Effort {
    Work(usize),
    Time(Duration),
}

impl Effort {
    /// For each board of each file that is checked.
    pub const CHECK: Self = Self::Work(150_000);
    /// For the verdict over a board in an editor.
    pub const LENS: Self = Self::Work(3_000_000);
    pub const REPORT: Self = Self::Work(60_000_000);
    /// For a search that the user has asked for, with no time given.
    pub const ASKED: Self = Self::Time(Duration::from_secs(10));
}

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

pub struct Meter<'a> {
    budget: &'a Budget,
    spent: usize,
    most: usize,
}

impl<'a> Meter<'a> {
    pub fn new(effort: Effort, budget: &'a Budget) -> Self {
        // The budget keeps the time.
        Self { budget, spent: 0, most: if let Effort::Work(work) = effort { work } else { usize::MAX } }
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
