//! The shortest win for a walker.

use super::router::Router;
use super::solve::Found;
use super::terrain::{GOAL, ITEM};
use super::tour::{MOST_EXACT, NO_WAY, Tour};
use super::{Cancelled, Survey, Watch};
use crate::format::Movement;

/// The survey has shown that every aim can be reached, and a walker can always turn back.
pub fn shortest_win(survey: &Survey, start: usize, watch: &Watch) -> Result<Found, Cancelled> {
    let terrain = &survey.terrain;
    let mut router = Router::new(terrain, survey.board.format.movement == Movement::EightWay);
    let items: Vec<usize> = survey.aims.items.iter().filter_map(|&item| terrain.index(item)).collect();
    let has_goal = !survey.aims.goals.is_empty();
    let mut path = vec![start];
    let is_exact = items.len() <= MOST_EXACT;
    let mut is_whole = true;

    if !is_exact {
        let mut is_held = vec![false; terrain.flags.len()];
        for _ in &items {
            is_whole &= router.extend(&mut path, watch, |at| terrain.is(at, ITEM) && !is_held[at])?;
            is_held[path[path.len() - 1]] = true;
            watch.check()?;
        }
    } else if !items.is_empty() {
        // The costs from one cell to each item, then to the goal.
        let mut costs_from = |from: usize| {
            let mut costs = vec![NO_WAY; items.len()];
            costs.push(if has_goal { NO_WAY } else { 0 });
            router.search(from, watch, |at, cost| {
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
        let tour = Tour::new(&between, &to_end, watch)?;
        let (mut held, mut costs) = (0, &from_start);
        while let Some((_, next)) = tour.best_next(held, |next| costs[next]) {
            is_whole &= router.extend(&mut path, watch, |at| at == items[next])?;
            (held, costs) = (held | 1 << next, &between[next]);
        }
    }
    if has_goal {
        is_whole &= router.extend(&mut path, watch, |at| terrain.is(at, GOAL))?;
    }
    Ok(if is_whole { Found::Path { path, is_optimal: is_exact } } else { Found::NoOrder })
}
