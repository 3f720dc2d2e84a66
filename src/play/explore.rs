//! The graph of a game's positions: each is a place of the player's, and a state of the world.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::terrain::GOAL;
use super::world::{BARE, MISSING, State, World};
use super::{Budget, Move, Stopped, loose_flood};
use crate::board::Cell;

/// How a player gets about. A place is a terrain index in its lower half, and whatever else the mover needs above.
pub trait Mover {
    fn first_place(&self, state: &State, at: u32) -> u64;
    /// Calls `visit` with each way on from here, and the state after it.
    fn each_way(&mut self, place: u64, state: &State, visit: &mut dyn FnMut(Way, &State));
    /// The moves of a way, and the cells that it passes.
    fn retrace(&mut self, from: u64, to: u64, label: u32, state: &State, route: &mut Route);
    /// Whether a move ends here. A jumper's does not in mid-air.
    fn is_at_rest(&self, place: u64) -> bool;
    /// What the player has come to, over all the ways so far.
    fn seen(&mut self) -> &mut Seen;
}

#[derive(Clone, Copy)]
pub enum Arrival {
    At(u64),
    /// It meets the unmodelled tile at this terrain index.
    Unmodelled(u32),
    /// A jumper loses, and the game starts again.
    Restart,
}

pub struct Way {
    pub to: Arrival,
    pub cost: u64,
    /// What the mover needs to retrace it.
    pub label: u32,
}

#[derive(Clone, Debug, Default)]
pub struct Route {
    /// As many as the moves, but a jumper has steps and no moves.
    pub steps: usize,
    pub moves: Vec<Move>,
    pub path: Vec<Cell>,
}

#[derive(Clone, Debug, Default)]
pub struct Seen {
    /// By terrain index.
    pub entered: Vec<bool>,
    /// A move has ended on a goal, or at one that blocks.
    pub goal: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    ShortestWin,
    /// Whatever has the least left to do goes first, and then what is nearest the goal. The win is found sooner, but may be long.
    AnyWin,
    /// The same where no move can do harm: whatever is found is kept, and no other order is tried.
    Greedy,
    /// The shortest win, and every position beside, for finding soft-locks.
    WholeGraph,
}

struct Node {
    place: u64,
    cost: u64,
    state: u32,
    parent: u32,
    label: u32,
}

pub struct Graph {
    states: IndexSet<Box<[u32]>, FxBuildHasher>,
    nodes: Vec<Node>,
    /// From and to. Only the whole graph has them.
    edges: Vec<(u32, u32)>,
    /// The positions that win, and those from which something unmodelled is met.
    pub wins: Vec<u32>,
    unknowns: Vec<u32>,
    /// The first unmodelled tile that was met.
    pub unmodelled: Option<u32>,
    /// The positions from which one step starts the game again.
    restarts: Vec<u32>,
    /// Something unmodelled was met before the first win, so there may be a shorter way.
    pub may_be_shorter: bool,
    /// Every position has been looked at.
    pub is_complete: bool,
}

impl Graph {
    /// Dijkstra's algorithm from one position. It gives up once it holds `memory` bytes, or `most` positions.
    pub fn explore(
        world: &World,
        mover: &mut dyn Mover,
        from: (u32, &State),
        order: Order,
        (memory, most): (usize, usize),
        budget: &Budget,
    ) -> Result<Self, Stopped> {
        let (place, mut state) = (mover.first_place(from.1, from.0), from.1.clone());
        let mut graph = Self {
            states: IndexSet::from_iter([state.words.clone().into()]),
            nodes: vec![Node { place, cost: 0, state: 0, parent: 0, label: 0 }],
            edges: Vec::new(),
            wins: Vec::new(),
            unknowns: Vec::new(),
            unmodelled: None,
            restarts: Vec::new(),
            may_be_shorter: false,
            is_complete: false,
        };
        let mut numbers: FxHashMap<(u32, u32, u32), u32> =
            FxHashMap::from_iter([((0, (place >> 32) as u32, place as u32), 0)]);
        let mut queue = BinaryHeap::from([Reverse((0u32, 0u64, 0u32))]);
        // A position has its node, and its entries in a table and a heap that both grow by doubling.
        let state_bytes = 4 * state.words.len() + 64;
        let (mut work, mut latest_state) = (0, 0);
        let is_hasty = matches!(order, Order::AnyWin | Order::Greedy);
        let goals = (0..world.terrain.flags.len()).filter(|&at| world.terrain.is(at, GOAL));
        let to_goal = (order == Order::AnyWin && world.has_aim).then(|| loose_flood::distances_to(world, goals));
        while let Some(Reverse((_, rank, index))) = queue.pop() {
            let Node { place, state: state_index, cost, .. } = graph.nodes[index as usize];
            if rank > cost && !is_hasty {
                continue;
            }
            if order == Order::Greedy && std::mem::replace(&mut latest_state, state_index) != state_index {
                queue.clear();
                numbers = FxHashMap::from_iter([((state_index, (place >> 32) as u32, place as u32), index)]);
            }
            state.words.copy_from_slice(&graph.states[state_index as usize]);
            if world.is_won(&state, place as u32) {
                graph.may_be_shorter |= graph.wins.is_empty() && !graph.unknowns.is_empty();
                graph.wins.push(index);
                if order == Order::WholeGraph {
                    continue;
                }
                return Ok(graph);
            }
            if graph.nodes.len() * 96 + graph.edges.len() * 24 + graph.states.len() * state_bytes > memory
                || graph.nodes.len() > most
            {
                return Ok(graph);
            }
            mover.each_way(place, &state, &mut |way, after| {
                work += 1;
                let to = match way.to {
                    Arrival::At(to) => to,
                    Arrival::Restart if order == Order::WholeGraph => return graph.restarts.push(index),
                    Arrival::Restart => return,
                    Arrival::Unmodelled(at) => {
                        graph.unmodelled.get_or_insert(at);
                        return graph.unknowns.push(index);
                    }
                };
                let known_state = if after.has_changed {
                    graph.states.get_index_of(&after.words[..])
                } else {
                    Some(state_index as usize)
                };
                let next_state =
                    known_state.unwrap_or_else(|| graph.states.insert_full(after.words[..].into()).0) as u32;
                let node =
                    Node { place: to, cost: cost + way.cost, state: next_state, parent: index, label: way.label };
                let left = if is_hasty { after.words[MISSING].wrapping_add(after.words[BARE]) } else { 0 };
                let next =
                    *numbers.entry((next_state, (to >> 32) as u32, to as u32)).or_insert(graph.nodes.len() as u32);
                if order == Order::WholeGraph && next != index {
                    graph.edges.push((index, next));
                }
                let rank = match &to_goal {
                    Some(to_goal) if left == 0 => to_goal[to as u32 as usize].into(),
                    _ => node.cost,
                };
                let entry = Reverse((left, rank, next));
                match graph.nodes.get_mut(next as usize) {
                    None => graph.nodes.push(node),
                    Some(known) if node.cost < known.cost && !is_hasty => *known = node,
                    Some(_) => return,
                }
                queue.push(entry);
            });
            if work >= Budget::STRIDE {
                budget.spend(2 * std::mem::take(&mut work))?;
            }
        }
        graph.is_complete = true;
        Ok(graph)
    }

    /// The way from the first position to this one.
    pub fn route(&self, world: &World, mover: &mut dyn Mover, to: u32) -> Route {
        let back = std::iter::successors(Some(to), |&index| (index > 0).then(|| self.nodes[index as usize].parent));
        let nodes: Vec<&Node> = back.map(|index| &self.nodes[index as usize]).collect();
        let mut route = Route { path: vec![world.cell(self.nodes[0].place as u32)], ..Route::default() };
        for pair in nodes.windows(2).rev() {
            let state = State { words: self.states[pair[1].state as usize].to_vec(), has_changed: false };
            mover.retrace(pair[1].place, pair[0].place, pair[0].label, &state, &mut route);
        }
        route
    }

    /// In a whole graph: the cheapest position in each cell where a move ends that makes winning impossible, and restarting too.
    pub fn soft_locks(&mut self, mover: &dyn Mover) -> Vec<(u32, u32)> {
        let mut is_alive = vec![false; self.nodes.len()];
        self.edges.sort_unstable_by_key(|&(_, to)| to);
        let mut pending = [&self.wins[..], &self.unknowns, &self.restarts].concat();
        while let Some(node) = pending.pop() {
            if !std::mem::replace(&mut is_alive[node as usize], true) {
                let sources = self.edges[self.edges.partition_point(|&(_, to)| to < node)..]
                    .iter()
                    .take_while(|&&(_, to)| to == node);
                pending.extend(sources.map(|&(from, _)| from).filter(|&from| !is_alive[from as usize]));
            }
        }
        let mut pending = Vec::from_iter(
            self.edges
                .iter()
                .filter(|&&(from, to)| is_alive[from as usize] && !is_alive[to as usize])
                .map(|&(_, to)| to),
        );
        if pending.iter().any(|&node| !mover.is_at_rest(self.nodes[node as usize].place)) {
            self.edges.sort_unstable();
        }
        let (mut is_done, mut soft_locks) = (is_alive, Vec::new());
        while let Some(node) = pending.pop() {
            let Node { place, cost, .. } = self.nodes[node as usize];
            if std::mem::replace(&mut is_done[node as usize], true) {
                continue;
            }
            if mover.is_at_rest(place) {
                soft_locks.push((place as u32, cost, node));
            } else {
                let onward = &self.edges[self.edges.partition_point(|&(from, _)| from < node)..];
                pending.extend(onward.iter().take_while(|&&(from, _)| from == node).map(|&(_, to)| to));
            }
        }
        soft_locks.sort_unstable();
        soft_locks.dedup_by_key(|&mut (at, ..)| at);
        soft_locks.into_iter().map(|(at, _, node)| (at, node)).collect()
    }
}
