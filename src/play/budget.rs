//! How much work a search may do, and stopping it from another thread.

use std::sync::OnceLock;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::Relaxed};
use std::time::{Duration, Instant};

/// Work is counted in cells or positions looked at, so that it is the same on every machine.
#[derive(Debug)]
pub struct Budget {
    allowance: usize,
    spent: AtomicUsize,
    is_cancelled: AtomicBool,
    deadline: OnceLock<Instant>,
}

/// How hard a judge tries before it says "not decided". A `Budget` only stops it, and then nothing is said.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Effort {
    /// For each board of each file that is checked.
    Check,
    /// For a board that is open in an editor.
    Editor,
    Report,
    /// For a search that the user has asked for.
    Time(Duration),
}

impl Effort {
    /// Where the user has given no time.
    pub const ASKED: Self = Self::Time(Duration::from_secs(10));

    /// The cells that the Sokoban solver may look at.
    pub(super) fn work(self) -> usize {
        match self {
            Effort::Check => 150_000,
            Effort::Editor => 3_000_000,
            Effort::Report => 60_000_000,
            Effort::Time(_) => usize::MAX,
        }
    }
}

/// The search was cancelled, or has spent its allowance. It has proved nothing.
#[derive(Debug, PartialEq, Eq)]
pub struct Stopped;

impl Budget {
    /// How many positions a search takes between looks at its budget.
    pub(super) const STRIDE: usize = 1 << 12;
    /// The bytes that one search may hold. Past them its answer is "not decided".
    pub(super) const MEMORY: usize = 160 << 20;

    pub fn unlimited() -> Self {
        Self {
            allowance: usize::MAX,
            spent: AtomicUsize::new(0),
            is_cancelled: AtomicBool::new(false),
            deadline: OnceLock::new(),
        }
    }

    /// About as long as handing the work to another thread and back takes on a busy machine.
    pub fn keystroke() -> Self {
        Self { allowance: 1 << 15, ..Self::unlimited() }
    }

    /// Starts the clock, if the effort is a time. The first time that is given stands.
    pub fn begin(&self, effort: Effort) {
        if let Effort::Time(time) = effort
            && let Some(deadline) = Instant::now().checked_add(time)
        {
            self.deadline.get_or_init(|| deadline);
        }
    }

    pub fn is_late(&self) -> bool {
        self.deadline.get().is_some_and(|&deadline| Instant::now() > deadline)
    }

    /// Runs a search that nobody can stop. One that is given a time must not pass on being late.
    pub fn unlimited_for<T>(search: impl FnOnce(&Budget) -> Result<T, Stopped>) -> T {
        search(&Budget::unlimited()).expect("nobody else holds the budget")
    }

    pub fn cancel(&self) {
        self.is_cancelled.store(true, Relaxed);
    }

    pub fn spent(&self) -> usize {
        self.spent.load(Relaxed)
    }

    /// Call before doing this much work.
    pub fn spend(&self, work: usize) -> Result<(), Stopped> {
        let is_over = self.spent.fetch_add(work, Relaxed).saturating_add(work) > self.allowance;

        if is_over || self.is_late() || self.is_cancelled.load(Relaxed) { Err(Stopped) } else { Ok(()) }
    }

    pub fn check(&self) -> Result<(), Stopped> {
        self.spend(0)
    }

    /// Call with a count that goes up by one each time.
    #[inline]
    pub fn tick(&self, count: usize) -> Result<(), Stopped> {
        if count % Self::STRIDE < Self::STRIDE - 1 { Ok(()) } else { self.spend(Self::STRIDE) }
    }
}
