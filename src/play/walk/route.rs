//! The shortest win for a walker.

use super::router::Router;
use crate::format::Movement;
use crate::play::solution::Found;
use crate::play::terrain::{GOAL, ITEM};
use crate::play::tour::{MOST_EXACT, NO_WAY, Tour};
use crate::play::{Aims, Budget, Reach, Stopped};

/// The reach has shown that enough aims can be reached, and a walker can always turn back.
pub fn shortest_win(reach: &Reach, start: usize, budget: &Budget) -> Result<Found, Stopped> {
    let terrain = reach.terrain();
    let mut router = Router::new(terrain, reach.grid.format.movement == Movement::EightWay);
    let (needed, has_goal) = (reach.aims.needed, reach.aims.has_goal);
    let in_reach = Aims::items(&reach.grid).filter(|&item| needed > 0 && reach.reaches(item));
    let items: Vec<usize> = in_reach.filter_map(|item| terrain.index(item)).collect();
    let mut path = vec![start];
    let is_exact = items.len() <= MOST_EXACT;
    let mut is_whole = true;

    if !is_exact {
        let mut is_held = vec![false; terrain.flags.len()];
        for _ in 0..needed {
            is_whole &= router.extend(&mut path, budget, |at| terrain.is(at, ITEM) && !is_held[at])?;
            is_held[path[path.len() - 1]] = true;
            budget.check()?;
        }
    } else if !items.is_empty() {
        // The costs from one cell to each item, then to the goal.
        let mut costs_from = |from: usize| {
            let mut costs = vec![NO_WAY; items.len()];
            costs.push(if has_goal { NO_WAY } else { 0 });
            router.search(from, budget, |at, cost| {
                if !terrain.is(at, ITEM | GOAL) {
                    return false;
                }
                if let Some(item) = items.iter().position(|&item| item == at) {
                    costs[item] = cost;
                }
                if terrain.is(at, GOAL) {
                    costs[items.len()] = cost.min(costs[items.len()]);
                }
                !costs.contains(&NO_WAY)
            })?;
            Ok(costs)
        };
        let from_start = costs_from(start)?;
        let between = items.iter().map(|&item| costs_from(item)).collect::<Result<Vec<_>, _>>()?;
        let to_end: Vec<u64> = between.iter().map(|costs| costs[items.len()]).collect();
        let tour = Tour::new(&between, &to_end, needed, budget)?;
        let (mut held, mut costs) = (0, &from_start);
        while let Some((_, next)) = tour.best_next(held, |next| costs[next]) {
            is_whole &= router.extend(&mut path, budget, |at| at == items[next])?;
            (held, costs) = (held | 1 << next, &between[next]);
        }
    }
    if has_goal {
        is_whole &= router.extend(&mut path, budget, |at| terrain.is(at, GOAL))?;
    }
    Ok(if is_whole { Found::Path { path, is_optimal: is_exact } } else { Found::NoOrder })
}
