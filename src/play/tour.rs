//! The best order to collect items in, by dynamic programming over the sets already collected.

use super::{Budget, Stopped};

/// The most items for which every order is weighed.
pub const MOST_EXACT: usize = 16;
pub const NO_WAY: u64 = u64::MAX;

/// What it costs to finish, from each item, with each set of items in hand.
pub struct Tour {
    items: usize,
    needed: usize,
    rest: Vec<u64>,
}

impl Tour {
    /// `between[i][j]` is the cost from item `i` to item `j`, and `to_end[i]` from item `i` to the goal.
    pub fn new(between: &[Vec<u64>], to_end: &[u64], needed: usize, budget: &Budget) -> Result<Self, Stopped> {
        let items = to_end.len();
        let mut tour = Self { items, needed, rest: vec![NO_WAY; items << items] };
        for held in (1..1usize << items).rev() {
            for at in (0..items).filter(|at| held >> at & 1 == 1) {
                tour.rest[held * items + at] =
                    tour.best_next(held, |next| between[at][next]).map_or(to_end[at], |(cost, _)| cost);
            }
            budget.spend(items)?;
        }
        Ok(tour)
    }

    /// The cost of finishing and the item to fetch next; `None` once enough are held.
    pub fn best_next(&self, held: usize, cost_to: impl Fn(usize) -> u64) -> Option<(u64, usize)> {
        let missing =
            (0..self.items).filter(|next| held >> next & 1 == 0 && (held.count_ones() as usize) < self.needed);
        missing
            .map(|next| (cost_to(next).saturating_add(self.rest[(held | 1 << next) * self.items + next]), next))
            .min()
    }
}
