//! How much one try at a board may do.

use std::cell::Cell;

use crate::play::{Budget, Effort, Stopped};

/// Playing one span costs about as much as looking at this many cells.
const CELLS_A_SPAN: usize = 8;
const SPANS_BETWEEN_LOOKS: usize = 256;

#[derive(Debug, PartialEq, Eq)]
pub enum Halt {
    Stopped,
    OutOfWork,
    OutOfMemory,
}

pub struct Work<'a> {
    budget: &'a Budget,
    allowed: usize,
    spent: Cell<usize>,
}

impl<'a> Work<'a> {
    pub fn new(effort: Effort, budget: &'a Budget) -> Self {
        let allowed = match effort {
            Effort::Check | Effort::Editor => 3_000_000,
            Effort::Report => 12_000_000,
            Effort::Time(_) => 40_000_000,
        };
        Self { budget, allowed, spent: Cell::new(0) }
    }

    /// Call before playing this many spans.
    pub fn spend(&self, spans: usize) -> Result<(), Halt> {
        let before = self.spent.replace(self.spent.get() + spans);
        let looks = self.spent.get() / SPANS_BETWEEN_LOOKS - before / SPANS_BETWEEN_LOOKS;
        if looks > 0 && self.budget.spend(looks * SPANS_BETWEEN_LOOKS * CELLS_A_SPAN).is_err() {
            return Err(Halt::Stopped);
        }
        if self.spent.get() > self.allowed { Err(Halt::OutOfWork) } else { Ok(()) }
    }
}

/// `None` where the try has given up.
pub fn unless_given_up<T>(result: Result<T, Halt>) -> Result<Option<T>, Stopped> {
    match result {
        Ok(found) => Ok(Some(found)),
        Err(Halt::Stopped) => Err(Stopped),
        Err(Halt::OutOfWork | Halt::OutOfMemory) => Ok(None),
    }
}
