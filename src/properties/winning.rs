//! Verdicts, costs and repairs, against plain searches that share no code with the engine.

use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

use proptest::prelude::*;
use proptest::sample::Index;

use super::{compact, grid, seeded};
use crate::board::Cell;
use crate::format::Code;
use crate::play::{Budget, Effort, Ending, Grid, Judgement, Question, Reach};
use crate::rules::testing::{self, document, made, played, played_route};
use crate::rules::{diagnose_once, fixes};
use crate::text::TextEdit;

type Rows = Vec<Vec<char>>;
type Place = (i32, i32);

const TILES: &str = "cells = 'chars'\ntiles = { '.' = {}, '#' = { role = 'wall' }, '^' = { role = 'hazard' }, '-' = { role = 'one-way' }, \
    H = { role = 'ladder' }, '@' = { role = 'start' }, '>' = { role = 'goal' }, '$' = { role = 'item', required = true } }";

fn tile(rows: &Rows, (x, y): Place) -> Option<char> {
    rows.get(y as usize)?.get(x as usize).copied()
}

fn places(rows: &Rows, wanted: char) -> Vec<Place> {
    (0..rows.len() as i32)
        .flat_map(|y| (0..rows[0].len() as i32).map(move |x| (x, y)))
        .filter(|&place| tile(rows, place) == Some(wanted))
        .collect()
}

/// The cheapest win, by relaxing every state and set of items until nothing improves.
fn cheapest<S: Copy + Eq + Hash>(
    rows: &Rows,
    start: S,
    place: impl Fn(S) -> Place,
    steps: impl Fn(S) -> Vec<(S, f64)>,
) -> Option<f64> {
    let (items, has_goal) = (places(rows, '$'), !places(rows, '>').is_empty());
    let mut costs = HashMap::from([((start, 0u64), 0.0)]);
    let mut pending = VecDeque::from([(start, 0)]);
    while let Some((state, held)) = pending.pop_front() {
        for (next, step) in steps(state) {
            let key = (next, held | items.iter().position(|&item| item == place(next)).map_or(0, |item| 1 << item));
            let cost = costs[&(state, held)] + step;
            if costs.get(&key).is_none_or(|&known| cost < known - 1e-9) {
                costs.insert(key, cost);
                pending.push_back(key);
            }
        }
    }
    let wins = |state: S, held: u64| {
        held.count_ones() as usize == items.len() && (!has_goal || tile(rows, place(state)) == Some('>'))
    };
    costs
        .into_iter()
        .filter(|&((state, held), _)| wins(state, held) && (has_goal || !items.is_empty()))
        .map(|(_, cost)| cost)
        .min_by(f64::total_cmp)
}

fn walk(rows: &Rows, has_diagonals: bool, goal_blocks: bool) -> Option<f64> {
    let is_open = |place: Place| tile(rows, place).is_some_and(|tile| !"#^".contains(tile));
    let is_through = |place: Place| is_open(place) && !(goal_blocks && tile(rows, place) == Some('>'));
    cheapest(
        rows,
        places(rows, '@')[0],
        |place| place,
        |(x, y)| {
            let offsets = (-1..=1)
                .flat_map(|dx| (-1..=1).map(move |dy| (dx, dy)))
                .filter(|&(dx, dy)| is_through((x, y)) && is_open((x + dx, y + dy)));
            let possible = offsets.filter(|&(dx, dy)| {
                dx * dy == 0 || (has_diagonals && is_through((x + dx, y)) && is_through((x, y + dy)))
            });
            possible.map(|(dx, dy)| ((x + dx, y + dy), f64::from(dx * dx + dy * dy).sqrt())).collect()
        },
    )
}

/// A state is the place, the take-off row, the sideways steps taken, whether the fall has begun, and whether this row's drift is spent.
fn leap(rows: &Rows, height: i32, distance: i32) -> Option<f64> {
    let is_open = |(x, y): Place| {
        (0..rows[0].len() as i32).contains(&x) && (y < 0 || tile(rows, (x, y)).is_some_and(|tile| !"#^".contains(tile)))
    };
    let stands = |(x, y): Place| {
        tile(rows, (x, y)) == Some('H')
            || y + 1 == rows.len() as i32
            || tile(rows, (x, y + 1)).is_some_and(|tile| "#-H".contains(tile))
    };
    let arriving = |state: (Place, i32, i32, bool, bool)| {
        if stands(state.0) { (state.0, state.0.1, 0, false, false) } else { state }
    };
    let start = places(rows, '@')[0];
    cheapest(
        rows,
        arriving((start, start.1 - 1, 0, true, false)),
        |state| state.0,
        |((x, y), take_off, sideways, is_falling, has_drifted)| {
            let mut next = Vec::new();
            if !is_falling && (take_off - y < height || tile(rows, (x, y)) == Some('H')) {
                next.push(((x, y - 1), take_off, sideways, false, false));
            }
            if if y > take_off { !has_drifted } else { sideways <= distance } {
                next.extend([x - 1, x + 1].map(|x| ((x, y), take_off, sideways + 1, is_falling, true)));
            }
            if tile(rows, (x, y + 1)) != Some('-') {
                next.push(((x, y + 1), take_off, sideways, true, false));
            }
            next.into_iter().filter(|state| is_open(state.0)).map(|state| (arriving(state), 1.0)).collect()
        },
    )
}

/// With one start, and few enough items for the plain search.
fn board(tiles: &'static str) -> impl Strategy<Value = Rows> {
    (grid(tiles, 2..8, 2..7), any::<(Index, Index)>()).prop_map(|(mut rows, (x, y))| {
        rows.iter_mut().flatten().filter(|tile| **tile == '$').skip(4).for_each(|tile| *tile = '.');
        let (x, y) = (x.index(rows[0].len()), y.index(rows.len()));
        rows[y][x] = '@';
        rows
    })
}

/// The engine's cost, once its solution has been replayed and its diagnostics found to agree.
fn solved(settings: &str, rows: &Rows) -> Option<f64> {
    let document = document(&format!("{settings}\n{TILES}"), &compact(rows));
    let board = &document.boards[0];
    let solution = testing::solved(board);
    let is_flagged = !diagnose_once(&document, 9, None).diagnostics.is_empty();
    if solution.cost.is_some() {
        let moves = solution.directions().join(" ");
        let playback = played(board, &moves).or_else(|_| played_route(board, &solution)).unwrap();
        assert_eq!(
            (playback.outcome, playback.steps.len() + 1, is_flagged, solution.optimal),
            (Ending::Won, solution.path.len(), false, true)
        );
    } else if !settings.contains("jump") {
        assert_eq!(is_flagged, rows.iter().flatten().any(|tile| "$>".contains(*tile)));
    }
    solution.cost
}

fn rounded(cost: Option<f64>) -> Option<i64> {
    cost.map(|cost| (cost * 1e6).round() as i64)
}

/// Whether opening `walls` more of these candidates can make the board winnable.
fn can_be_opened(rows: &mut Rows, candidates: &[Place], walls: usize) -> bool {
    walk(rows, false, false).is_some()
        || (0..candidates.len() * usize::from(walls > 0)).any(|at| {
            let (x, y) = candidates[at];
            rows[y as usize][x as usize] = '.';
            let works = can_be_opened(rows, &candidates[at + 1..], walls - 1);
            rows[y as usize][x as usize] = '#';
            works
        })
}

proptest! {
    #![proptest_config(seeded(300))]

    #[test]
    fn walking_agrees_with_a_plain_search(rows in board("..........####^$>"), has_diagonals: bool, goal_blocks: bool) {
        let settings = format!("movement = '{}-way'\ngoal-blocks = {goal_blocks}", if has_diagonals { 8 } else { 4 });
        prop_assert_eq!(rounded(solved(&settings, &rows)), rounded(walk(&rows, has_diagonals, goal_blocks)));
    }

    #[test]
    fn a_route_between_two_cells_agrees_with_a_plain_search(
        mut rows in prop_oneof![grid("..#", 2..24, 2..24), grid("...........#", 2..24, 2..24)],
        ends: [(Index, Index); 2],
        has_diagonals: bool,
    ) {
        let [from, to] = ends.map(|(x, y)| Cell::at(x.index(rows[0].len()), y.index(rows.len())));
        prop_assume!(from != to);
        (rows[from.y as usize][from.x as usize], rows[to.y as usize][to.x as usize]) = ('@', '>');
        let document = document(&format!("movement = '{}-way'\n{TILES}", if has_diagonals { 8 } else { 4 }), &compact(&rows));
        let route = testing::route(&document.boards[0], from, to);
        prop_assert_eq!(rounded(route.cost), rounded(walk(&rows, has_diagonals, false)));
        let playback = played(&document.boards[0], &route.directions().join(" ")).unwrap();
        prop_assert_eq!(playback.outcome == Ending::Won, route.cost.is_some());
    }

    #[test]
    fn jumping_agrees_with_a_plain_search(rows in board("..............###^-H$>"), height in 0..3, distance in 0..3) {
        let settings = format!("movement = 'jump'\njump = {{ height = {height}, distance = {distance} }}");
        prop_assert_eq!(rounded(solved(&settings, &rows)), rounded(leap(&rows, height, distance)));
    }

    #[test]
    fn what_is_reached_after_each_edit_is_what_a_flood_reaches(
        rows in grid("............#######>", 1..140, 1..9),
        edits in prop::collection::vec((any::<(Index, Index)>(), prop::sample::select(&[".", "#", ">", "@"][..])), 6),
        has_diagonals: bool,
        goal_blocks: bool,
    ) {
        let settings = format!("movement = '{}-way'\ngoal-blocks = {goal_blocks}", if has_diagonals { 8 } else { 4 });
        let (mut document, mut earlier) = (document(&format!("{settings}\n{TILES}"), &compact(&rows)), None);
        let cells = || (0..rows.len()).flat_map(|y| (0..rows[0].len()).map(move |x| Cell::at(x, y)));
        for ((x, y), tile) in edits {
            let target = Cell::at(x.index(rows[0].len()), y.index(rows.len()));
            document = document.edited(&[TextEdit::replace(document.boards[0].span_of(target), tile)]);
            let (grid, question) = (Grid::of(&document.boards[0]), Question::verdict(Effort::Editor));
            earlier = Some(Budget::unlimited_for(|budget| Judgement::of(&grid, question, earlier.as_ref(), budget)));
            let kept = earlier.as_ref().unwrap().finding.reach().unwrap();
            let fresh = Budget::unlimited_for(|budget| Reach::new(&grid, budget)).unwrap();
            let flooded: Vec<Cell> = cells().filter(|&cell| fresh.steps_to(cell).is_some()).collect();
            prop_assert_eq!(&cells().filter(|&cell| kept.reaches(cell)).collect::<Vec<_>>(), &flooded);
            let nearest = flooded.iter().map(|cell| cell.distance(target)).min();
            prop_assert_eq!(kept.nearest(target).map(|cell| cell.distance(target)), nearest);
        }
    }

    #[test]
    fn the_fewest_walls_are_opened_and_the_border_stays(inside in grid(".##", 2..5, 2..4)) {
        let mut rows: Rows = vec![vec!['#'; inside[0].len() + 2]; inside.len() + 2];
        inside.iter().enumerate().for_each(|(y, row)| rows[y + 1][1..=row.len()].copy_from_slice(row));
        (rows[1][1], rows[inside.len()][inside[0].len()]) = ('@', '>');
        let before = document(&format!("movement = '4-way'\nborder = 'wall'\n{TILES}"), &compact(&rows));
        let report = diagnose_once(&before, 9, None);
        prop_assert_eq!(report.diagnostics.is_empty(), walk(&rows, false, false).is_some());
        for found in &report.diagnostics {
            prop_assert_eq!(found.code, Code::UnreachableGoal);
            let after = before.edited(&made(&fixes(&before, found, None)[0]).unwrap());
            prop_assert_eq!(diagnose_once(&after, 9, None).diagnostics, []);
            let opened = before.boards[0].count_text("#") - after.boards[0].count_text("#");
            let mut walls = places(&rows, '#');
            walls.retain(|&(x, y)| (1..=inside[0].len() as i32).contains(&x) && (1..=inside.len() as i32).contains(&y));
            prop_assert!(can_be_opened(&mut rows, &walls, opened) && !can_be_opened(&mut rows, &walls, opened - 1));
        }
    }
}
