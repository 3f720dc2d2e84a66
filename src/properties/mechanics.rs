//! Verdicts, costs and soft-locks on boards that mix mechanics, against a plain search that shares no code with the engine.

use std::collections::{BTreeSet, HashMap, HashSet, VecDeque};

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::{compact, grid, seeded};
use crate::format::Code;
use crate::play::judgement::{Depth, judge};
use crate::play::{self, Budget, Ending, Move, Quest};
use crate::rules::diagnose_once;
use crate::rules::testing::reference::{Level, Place, Position, WAYS};
use crate::rules::testing::{DUNGEON, document};

const MIXES: [&str; 6] = [
    "........##rRkkKK$",
    ".......##ew~~~NES^$",
    "........##!!|:_1T$",
    "........#BBxoo%%_|",
    "......##rRkK1Tew~NES!|:_Bxo%$^",
    "..............###rR1e!|kK$",
];

/// With one start and one goal, teleporters that lead somewhere, and few enough boxes and items for the plain search.
fn board() -> impl Strategy<Value = String> {
    (select(&MIXES[..]).prop_flat_map(|tiles| grid(tiles, 3..7, 2..6)), any::<[Index; 3]>()).prop_map(
        |(mut rows, places)| {
            let (width, mut free) = (rows[0].len(), Vec::from_iter(0..rows.len() * rows[0].len()));
            for (tile, place) in ['@', '>', 't'].into_iter().zip(places) {
                let at = free.swap_remove(place.index(free.len()));
                rows[at / width][at % width] = tile;
            }
            let teleporters = rows.iter().flatten().filter(|&&tile| tile == '1').count();
            for (limited, most) in
                [('B', 2), ('$', 3), ('%', 4), ('k', 3), ('r', 2), ('1', if teleporters < 2 { 0 } else { 2 })]
            {
                rows.iter_mut().flatten().filter(|tile| **tile == limited).skip(most).for_each(|tile| *tile = '.');
            }
            compact(&rows)
        },
    )
}

/// The fewest moves to a win, the positions from which there is one, and the cells where a move ends that leaves none.
fn plain_search(level: &Level) -> (Option<usize>, HashSet<Position>, BTreeSet<Place>) {
    let (mut costs, mut queue, mut edges) =
        (HashMap::from([(level.start(), 0)]), VecDeque::from([level.start()]), Vec::new());
    while let Some(now) = queue.pop_front() {
        for next in WAYS.iter().filter(|_| !level.is_won(&now)).filter_map(|&way| level.step(now, way)) {
            edges.push((now, next));
            if !costs.contains_key(&next) {
                costs.insert(next, costs[&now] + 1);
                queue.push_back(next);
            }
        }
    }
    let mut alive: HashSet<Position> = costs.keys().copied().filter(|now| level.is_won(now)).collect();
    let cost = alive.iter().map(|win| costs[win]).min();
    while edges.iter().rev().filter(|(from, to)| alive.contains(to) && alive.insert(*from)).count() > 0 {}
    let traps = edges
        .iter()
        .filter(|(from, to)| alive.contains(from) && !alive.contains(to))
        .map(|(_, to)| (to.player.1, to.player.0))
        .collect();
    (cost, alive, traps)
}

/// The first of each group of cells that touch, as `(y, x)`.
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

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn mechanics_agree_with_a_plain_search(text in board()) {
        let (level, document) = (Level::new(&text, false), document(&format!("rules = {{ soft-lock = 'warning' }}\n{DUNGEON}"), &text));
        let (board, (cost, alive, traps)) = (&document.boards[0], plain_search(&level));
        let judgement = Budget::unlimited_for(|budget| judge(board, Quest::Win, Depth::WithTraps, budget));
        prop_assert_eq!(judgement.solution.cost, cost.map(|cost| cost as f64), "{}", text);
        prop_assert_eq!(Vec::from_iter(judgement.traps.iter().map(|trap| (trap.cell.y as i32, trap.cell.x as i32))), firsts(traps), "{}", text);

        let after = |moves: &[Move]| moves.iter().try_fold(level.start(), |now, step| level.step(now, (step.offset().0 as i32, step.offset().1 as i32)));
        if cost.is_some() {
            prop_assert!(after(&judgement.solution.moves).is_some_and(|end| level.is_won(&end)));
            prop_assert_eq!(play::play_solution(board, &judgement.solution).unwrap().outcome, Ending::Won);
        }
        for trap in &judgement.traps {
            prop_assert!(after(&trap.route.moves).is_some_and(|end| !alive.contains(&end)));
        }
        let says_unwinnable = |code| matches!(code, Code::UnreachableGoal | Code::UnreachableItem | Code::NotWinnable);
        prop_assert_eq!(diagnose_once(&document, 99, None).diagnostics.iter().any(|found| says_unwinnable(found.code)), cost.is_none());
    }
}
