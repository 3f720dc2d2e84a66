//! The plainest search there is, for any game, and comparing the engine with it.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};
use std::hash::Hash;

use crate::board::Document;
use crate::format::Code;
use crate::play::{Budget, Effort, Ending, Grid, Judgement, Play, Question, Verdict};
use crate::rules::diagnose_once;
use crate::rules::testing::reference::{Place, WAYS};

pub enum Next<S> {
    At(S, f64),
    Unmodelled,
    /// A jumper loses, and may start again.
    Restart,
}

pub trait Rules {
    type State: Copy + Eq + Hash;

    fn first(&self) -> Self::State;
    fn wins(&self, state: Self::State) -> bool;
    fn ways(&self, state: Self::State) -> Vec<Next<Self::State>>;
    /// `None` in mid-air.
    fn resting_place(&self, state: Self::State) -> Option<Place>;
}

pub struct Truth<S> {
    cost: Option<f64>,
    meets_unmodelled: bool,
    /// The positions from which the game can still be won, be lost by a jumper, or meet something unmodelled.
    pub alive: HashSet<S>,
    /// As `(y, x)`.
    soft_locks: BTreeSet<Place>,
}

pub fn search<R: Rules>(rules: &R) -> Truth<R::State> {
    let (mut costs, mut queue) = (HashMap::from([(rules.first(), 0.0)]), VecDeque::from([rules.first()]));
    let (mut sources, mut ends, mut meets_unmodelled) = (HashMap::<_, HashSet<_>>::new(), Vec::new(), false);
    while let Some(now) = queue.pop_front() {
        if rules.wins(now) {
            ends.push(now);
            continue;
        }
        for way in rules.ways(now) {
            let Next::At(next, step) = way else {
                meets_unmodelled |= matches!(way, Next::Unmodelled);
                ends.push(now);
                continue;
            };
            sources.entry(next).or_default().insert(now);
            let cost = costs[&now] + step;
            if costs.get(&next).is_none_or(|&known| cost < known - 1e-9) {
                costs.insert(next, cost);
                queue.push_back(next);
            }
        }
    }
    let cost = ends.iter().filter(|&&end| rules.wins(end)).map(|end| costs[end]).min_by(f64::total_cmp);
    let mut alive = HashSet::new();
    while let Some(state) = ends.pop() {
        if alive.insert(state) {
            ends.extend(sources.get(&state).into_iter().flatten());
        }
    }
    let dies = |(state, from): &(&R::State, &HashSet<R::State>)| !alive.contains(*state) && !from.is_disjoint(&alive);
    let mut falling: Vec<R::State> = sources.iter().filter(dies).map(|(&state, _)| state).collect();
    let (mut soft_locks, mut seen) = (BTreeSet::new(), HashSet::new());
    while let Some(state) = falling.pop() {
        if let Some((x, y)) = rules.resting_place(state) {
            soft_locks.insert((y, x));
        } else if seen.insert(state) {
            falling.extend(
                rules.ways(state).iter().filter_map(|way| if let Next::At(next, _) = way { Some(*next) } else { None }),
            );
        }
    }
    Truth { cost, meets_unmodelled, alive, soft_locks }
}

/// The first of each group of cells that touch.
fn firsts(mut cells: BTreeSet<Place>) -> Vec<Place> {
    let mut firsts = Vec::new();
    while let Some(first) = cells.pop_first() {
        firsts.push(first);
        let mut pending = vec![first];
        while let Some((y, x)) = pending.pop() {
            pending.extend(WAYS.iter().map(|(dx, dy)| (y + dy, x + dx)).filter(|side| cells.remove(side)));
        }
    }
    firsts
}

/// The engine's verdict, cost, soft-locks and diagnostics are the true ones, however it is asked.
pub fn assert_agrees<S>(document: &Document, truth: &Truth<S>) -> Judgement {
    let (grid, text) = (Grid::of(&document.boards[0]), &document.text);
    let outcome = match truth.cost {
        Some(_) => Verdict::Solved,
        None if truth.meets_unmodelled => Verdict::Unknown,
        None => Verdict::Unsolvable,
    };
    let judged = |question| Budget::unlimited_for(|budget| Judgement::of(&grid, question, None, budget));
    let (quick, full) = (judged(Question::verdict(Effort::Check)), judged(Question::route(Effort::Report)));
    let further = Budget::unlimited_for(|budget| quick.carried_further(Question::route(Effort::Editor), budget));
    assert_eq!(quick.solution().outcome, outcome, "\n{text}");
    for judgement in [&full, &further] {
        let (solution, rounded) = (judgement.solution(), |cost: f64| (cost * 1e6).round());
        assert_eq!((solution.outcome, solution.cost.map(rounded)), (outcome, truth.cost.map(rounded)), "\n{text}");
        if solution.is_win() {
            assert!(solution.optimal || truth.meets_unmodelled, "\n{text}");
            assert_eq!(Play::new(&grid).unwrap().play_route(solution).unwrap().outcome, Ending::Won, "\n{text}");
            let found = judgement.soft_locks().iter().map(|found| (found.cell.y as i32, found.cell.x as i32));
            assert_eq!(Vec::from_iter(found), firsts(truth.soft_locks.clone()), "\n{text}");
        }
    }
    let says_lost =
        |code| matches!(code, Code::UnreachableGoal | Code::UnreachableItem | Code::NotWinnable | Code::DeadBox);
    let is_flagged = diagnose_once(document, 99, None).diagnostics.iter().any(|found| says_lost(found.code));
    let has_spare_boxes = document.boards[0].count_text("B") > document.boards[0].count_text("x");
    assert!(is_flagged == (outcome == Verdict::Unsolvable) || (is_flagged && has_spare_boxes), "\n{text}");
    full
}
