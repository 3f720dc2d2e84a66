//! The judge of a board with no mechanics, where one flood shows all that the player can reach.

use std::sync::Arc;

use super::area::Area;
use super::game::{self, Judge};
use super::judgement::Finding;
use super::{Aims, Budget, Effort, Grid, Reach, Solution, Stopped, require_start};

/// A route through more items than this would not fit in memory.
const MOST_ITEMS: usize = 2_000_000;

pub struct Flooded;

impl Judge for Flooded {
    fn decide(&self, grid: &Grid, _: Effort, earlier: Option<&Finding>, budget: &Budget) -> Result<Finding, Stopped> {
        let earlier_reach = earlier.and_then(Finding::reach);
        if let (Some(earlier), Some(reach)) = (earlier, earlier_reach)
            && reach.holds_for(grid)
        {
            return Ok(Finding { soft_locks: None, ..earlier.clone() });
        }
        let reach = match earlier_reach {
            Some(earlier) => Reach::after(earlier, grid, budget)?,
            None => Reach::new(grid, budget)?,
        };
        let Some(reach) = reach else { return Ok(Solution::too_large().into()) };
        let solution = if reach.aims.is_empty() {
            Solution::nothing_to_win()
        } else if let Some(reason) = why_lost(&reach) {
            Solution::lost(&reason)
        } else if reach.aims.needed > MOST_ITEMS {
            Solution::too_large()
        } else if reach.aims.count() == 1 || grid.can_undo_every_move() {
            Solution::won_somehow()
        } else {
            // A player who cannot turn back may reach each aim, but not all in one run.
            win(&reach, true, budget)?
        };
        Ok(Finding { area: Some(Area::Flooded(Arc::new(reach))), ..solution.into() })
    }

    fn best_win(&self, _: &Grid, won: &Finding, _: Effort, budget: &Budget) -> Result<Option<Solution>, Stopped> {
        match won.reach() {
            Some(reach) if won.solution.is_win() => Ok(Some(win(reach, false, budget)?).filter(Solution::is_win)),
            _ => Ok(None),
        }
    }
}

fn why_lost(reach: &Reach) -> Option<String> {
    if let Err(reason) = require_start(&reach.grid) {
        Some(reason)
    } else if !reach.reaches(reach.start) {
        Some(format!("The player cannot stand on the start, {}.", reach.start))
    } else if let Some(item) = reach.missed_items().next() {
        Some(format!("The item at {item} cannot be reached."))
    } else if reach.misses_goal() {
        Some("The goal cannot be reached.".into())
    } else {
        Aims::shortfall(&reach.grid, |item| reach.reaches(item))
    }
}

fn win(reach: &Reach, any_will_do: bool, budget: &Budget) -> Result<Solution, Stopped> {
    budget.spend(reach.grid.area())?;
    let start = reach.terrain().index(reach.start).expect("the player can stand on the start");
    let found = game::of(&reach.grid).plain_win(reach, start, any_will_do, budget)?;
    let no_order = "Each item can be reached, but no one route wins with them all.";
    Ok(found.into_solution(reach.terrain(), reach.grid.format.movement, no_order))
}
