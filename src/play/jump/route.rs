//! The shortest win for a jumper. A drop cannot be undone, and an item can be caught in mid-air, so the
//! order of the items is searched over the states of the jump itself.

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};

use rustc_hash::{FxHashMap, FxHashSet};

use super::physics::{Physics, State};
use crate::play::solution::Found;
use crate::play::terrain::{GOAL, ITEM};
use crate::play::tour::{MOST_EXACT, NO_WAY, Tour};
use crate::play::{Aims, Budget, Reach, Stopped};

/// A node has its entry in a table, and a list of steps each way.
const MOST_NODES: usize = Budget::MEMORY / 160;
/// A node with the items held has its entry in a table and in the heap, and both double as they grow.
const MOST_STATES: usize = Budget::MEMORY / 96;
const MOST_DISTANCES: usize = Budget::MEMORY / 8;
const FAR: u32 = u32::MAX;

/// With `any_will_do`, a win that is easy to find is not made shorter.
pub fn shortest_win(reach: &Reach, start: usize, any_will_do: bool, budget: &Budget) -> Result<Found, Stopped> {
    let terrain = reach.terrain();
    let physics = Physics::new(terrain, &reach.grid.format);
    if reach.aims.count() == 1 {
        return Ok(Found::of_search(physics.path(start, |at| terrain.is(at, GOAL | ITEM), budget)?));
    }
    let items: Vec<usize> = Aims::items(&reach.grid).filter_map(|item| terrain.index(item)).collect();
    let Some(graph) =
        Graph::new(&physics, start, budget)?.filter(|graph| graph.cells.len() * items.len() <= MOST_DISTANCES)
    else {
        return Ok(Found::GaveUp);
    };
    let has_goal = reach.aims.has_goal;
    let search = ItemSearch {
        to_item: items.iter().map(|&item| graph.distances_to(|at| at == item, budget)).collect::<Result<_, _>>()?,
        to_end: graph.distances_to(|at| !has_goal || terrain.is(at, GOAL), budget)?,
        item_at: graph
            .cells
            .iter()
            .map(|&at| terrain.is(at, ITEM).then(|| items.binary_search(&at).ok()).flatten())
            .collect(),
        graph,
        budget,
    };
    if any_will_do && let found @ Found::Path { .. } = search.greedy()? {
        return Ok(found);
    }
    let found = if items.len() <= MOST_EXACT { search.best()? } else { Found::GaveUp };
    if matches!(found, Found::GaveUp) { search.greedy() } else { Ok(found) }
}

/// Every state that the player can be in. Node 0 is the start.
struct Graph {
    cells: Vec<usize>,
    next: Vec<Vec<u32>>,
    previous: Vec<Vec<u32>>,
}

impl Graph {
    fn new(physics: &Physics, start: usize, budget: &Budget) -> Result<Option<Self>, Stopped> {
        let mut states = vec![physics.first_state(start)];
        let mut numbers: FxHashMap<State, u32> = FxHashMap::from_iter([(states[0], 0)]);
        let mut next: Vec<Vec<u32>> = Vec::new();
        while let Some(&state) = states.get(next.len()) {
            let mut steps = Vec::new();
            physics.each_step(state, |step| {
                steps.push(*numbers.entry(step).or_insert_with(|| {
                    states.push(step);
                    states.len() as u32 - 1
                }));
            });
            next.push(steps);
            budget.tick(next.len())?;
            if states.len() > MOST_NODES {
                return Ok(None);
            }
        }
        let mut previous = vec![Vec::new(); next.len()];
        for (node, steps) in next.iter().enumerate() {
            steps.iter().for_each(|&step| previous[step as usize].push(node as u32));
        }
        Ok(Some(Self { cells: states.iter().map(|state| state.at as usize).collect(), next, previous }))
    }

    fn distances_to(&self, is_target: impl Fn(usize) -> bool, budget: &Budget) -> Result<Vec<u32>, Stopped> {
        let mut distances: Vec<u32> = self.cells.iter().map(|&at| if is_target(at) { 0 } else { FAR }).collect();
        let mut queue: VecDeque<usize> = (0..distances.len()).filter(|&node| distances[node] == 0).collect();
        while let Some(node) = queue.pop_front() {
            for from in self.previous[node].iter().map(|&from| from as usize) {
                if distances[from] == FAR {
                    distances[from] = distances[node] + 1;
                    queue.push_back(from);
                }
            }
        }
        budget.spend(distances.len()).map(|()| distances)
    }
}

struct ItemSearch<'a> {
    graph: Graph,
    /// By item, then by node.
    to_item: Vec<Vec<u32>>,
    to_end: Vec<u32>,
    item_at: Vec<Option<usize>>,
    budget: &'a Budget,
}

fn cost(distance: u32) -> u64 {
    if distance == FAR { NO_WAY } else { distance.into() }
}

impl ItemSearch<'_> {
    /// A* over a node and the items held. The estimate is the best tour if each item could be left in its best state.
    fn best(&self) -> Result<Found, Stopped> {
        let items = self.to_item.len();
        let (mut between, mut to_end) = (vec![vec![NO_WAY; items]; items], vec![NO_WAY; items]);
        for (node, item) in self.item_at.iter().enumerate().filter_map(|(node, item)| Some((node, (*item)?))) {
            to_end[item] = to_end[item].min(cost(self.to_end[node]));
            (0..items).for_each(|next| between[item][next] = between[item][next].min(cost(self.to_item[next][node])));
        }
        let tour = Tour::new(&between, &to_end, items, self.budget)?;

        type Key = (u32, u16);
        let arriving = |node: u32, held: u16| (node, held | self.item_at[node as usize].map_or(0, |item| 1 << item));
        let estimate = |(node, held): Key| {
            let next = tour.best_next(held.into(), |item| cost(self.to_item[item][node as usize]));
            next.map_or(cost(self.to_end[node as usize]), |(cost, _)| cost)
        };
        let first = arriving(0, 0);
        // The fewest steps to each, and the node before it with the items held there. The first is its own.
        let mut seen: FxHashMap<Key, (u32, Key)> = FxHashMap::from_iter([(first, (0, first))]);
        let total =
            |key: Key, steps: u32| Reverse(u32::try_from(estimate(key)).map_or(FAR, |rest| rest.saturating_add(steps)));
        // Among equal totals the one furthest along goes first, or every tie would be explored.
        let mut heap = BinaryHeap::from([(total(first, 0), 0, first)]);
        let mut count = 0;
        while seen.len().max(heap.len()) < MOST_STATES {
            let Some((Reverse(least), steps, key)) = heap.pop().filter(|(total, ..)| total.0 != FAR) else {
                return Ok(Found::NoOrder);
            };
            if least == steps && key.1.count_ones() as usize == items {
                let back = std::iter::successors(Some(key), |key| (*key != first).then(|| seen[key].1));
                let mut path: Vec<usize> = back.map(|key| self.graph.cells[key.0 as usize]).collect();
                path.reverse();
                return Ok(Found::Path { path, is_optimal: true });
            }
            for next in self.graph.next[key.0 as usize].iter().map(|&node| arriving(node, key.1)) {
                if seen.get(&next).is_none_or(|&(known, _)| steps + 1 < known) {
                    seen.insert(next, (steps + 1, key));
                    heap.push((total(next, steps + 1), steps + 1, next));
                }
            }
            count += 1;
            self.budget.tick(count)?;
        }
        Ok(Found::GaveUp)
    }

    /// Goes to the nearest item from which all that is left can still be reached.
    fn greedy(&self) -> Result<Found, Stopped> {
        let mut missing: FxHashSet<usize> = (0..self.to_item.len()).collect();
        let mut nodes = vec![0];
        while !missing.is_empty() {
            let is_safe =
                |node: usize| self.to_end[node] != FAR && missing.iter().all(|&item| self.to_item[item][node] != FAR);
            let is_wanted =
                |node: usize| self.item_at[node].is_some_and(|item| missing.contains(&item)) && is_safe(node);
            let joint = nodes.len() - 1;
            if !self.extend(&mut nodes, is_wanted) {
                return Ok(Found::GaveUp);
            }
            nodes[joint..].iter().filter_map(|&node| self.item_at[node]).for_each(|item| _ = missing.remove(&item));
            self.budget.check()?;
        }
        self.extend(&mut nodes, |node| self.to_end[node] == 0);
        Ok(Found::Path { path: nodes.into_iter().map(|node| self.graph.cells[node]).collect(), is_optimal: false })
    }

    fn extend(&self, nodes: &mut Vec<usize>, is_target: impl Fn(usize) -> bool) -> bool {
        let (joint, start) = (nodes.len(), nodes[nodes.len() - 1]);
        let mut parents = FxHashMap::from_iter([(start, start)]);
        let mut queue = VecDeque::from([start]);
        while let Some(node) = queue.pop_front() {
            if is_target(node) {
                nodes.extend(
                    std::iter::successors(Some(node), |node| Some(parents[node])).take_while(|&node| node != start),
                );
                nodes[joint..].reverse();
                return true;
            }
            for next in self.graph.next[node].iter().map(|&next| next as usize) {
                parents.entry(next).or_insert_with(|| {
                    queue.push_back(next);
                    node
                });
            }
        }
        false
    }
}
