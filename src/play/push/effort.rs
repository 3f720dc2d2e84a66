//! How long the solver may go on.

use std::time::{Duration, Instant};

use crate::play::{Budget, Stopped};

/// Work is counted in cells looked at, some five nanoseconds each.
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

/// Why a search ended with no answer.
pub enum Halt {
    /// Its effort or its memory is used up.
    GaveUp,
    Stopped,
}

impl From<Stopped> for Halt {
    fn from(_: Stopped) -> Self {
        Halt::Stopped
    }
}

/// The bytes that one search may hold.
pub(super) const MEMORY: usize = 300 << 20;

pub(super) struct Meter<'a> {
    budget: &'a Budget,
    work_left: usize,
    deadline: Option<Instant>,
}

impl<'a> Meter<'a> {
    pub fn new(effort: Effort, budget: &'a Budget) -> Self {
        match effort {
            Effort::Work(work) => Self { budget, work_left: work, deadline: None },
            Effort::Time(time) => Self { budget, work_left: usize::MAX, deadline: Instant::now().checked_add(time) },
        }
    }

    pub fn spend(&mut self, work: usize) -> Result<(), Halt> {
        self.budget.spend(work)?;
        self.work_left = self.work_left.checked_sub(work).ok_or(Halt::GaveUp)?;
        if self.deadline.is_some_and(|deadline| Instant::now() > deadline) { Err(Halt::GaveUp) } else { Ok(()) }
    }

    /// Leaves at most this much work to do.
    pub fn shorten(&mut self, work: usize) {
        self.work_left = self.work_left.min(work);
    }
}
