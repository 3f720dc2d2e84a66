//! The Sokoban solver against a plain search over single moves.

use std::collections::{BTreeSet, HashSet, VecDeque};

use proptest::prelude::*;
use proptest::sample::Index;

use super::{compact, grid, seeded};
use crate::play::push::{Fewest, Floor, Meter, Progress, Retreat};
use crate::play::{self, Budget, Effort, Ending, Grid, Verdict};
use crate::rules::testing::document;
use crate::rules::testing::{played, played_route};

/// A walled room. Boxes start away from its walls, so that a fair share of the boards can be won.
fn board() -> impl Strategy<Value = Vec<Vec<char>>> {
    (grid("       #", 6..8, 6..8), 1..4usize, any::<[Index; 7]>()).prop_map(|(mut rows, boxes, places)| {
        let (width, height) = (rows[0].len(), rows.len());
        let inside = |margin: usize| {
            Vec::from_iter((margin..height - margin).flat_map(|y| (margin..width - margin).map(move |x| (x, y))))
        };
        for (x, y) in inside(0).into_iter().filter(|cell| !inside(1).contains(cell)) {
            rows[y][x] = '#';
        }
        let (mut for_boxes, mut for_targets) = (inside(2), inside(1));
        for place in &places[..boxes] {
            let (x, y) = for_boxes.swap_remove(place.index(for_boxes.len()));
            rows[y][x] = '$';
        }
        for place in &places[3..3 + boxes] {
            let (x, y) = for_targets.swap_remove(place.index(for_targets.len()));
            rows[y][x] = if rows[y][x] == '$' { '*' } else { '.' };
        }
        for_targets.retain(|&(x, y)| rows[y][x] != '$');
        let (x, y) = *places[6].get(&for_targets);
        rows[y][x] = '@';
        rows
    })
}

/// The least cost of a win, where a push costs 1 and any other move `walk_cost`.
fn plain_search(rows: &[Vec<char>], walk_cost: usize) -> Option<usize> {
    let (cells, width) = (rows.concat(), rows[0].len() as isize);
    let all = |tiles: &str| BTreeSet::from_iter((0..cells.len()).filter(|&at| tiles.contains(cells[at])));
    let (targets, mut seen) = (all(".*"), HashSet::new());
    let mut queue = VecDeque::from([(0, *all("@").first()?, all("$*"))]);
    while let Some((cost, player, boxes)) = queue.pop_front() {
        if boxes == targets {
            return Some(cost);
        }
        if !seen.insert((player, boxes.clone())) {
            continue;
        }
        for step in [-1, 1, -width, width] {
            let (next, mut boxes) = (player.wrapping_add_signed(step), boxes.clone());
            let (is_push, beyond) = (boxes.remove(&next), next.wrapping_add_signed(step));
            match if is_push { 1 } else { walk_cost } {
                _ if cells[next] == '#' || (is_push && (cells[beyond] == '#' || !boxes.insert(beyond))) => {}
                0 => queue.push_front((cost, next, boxes)),
                _ => queue.push_back((cost + 1, next, boxes)),
            }
        }
    }
    None
}

/// A crowded board that can be won, since it is made by walking backwards from the win and pulling boxes along.
fn pulled_board() -> impl Strategy<Value = Vec<Vec<char>>> {
    (grid("      #*", 8..10, 7..9), prop::collection::vec((0..4usize, 0..4), 300)).prop_map(|(mut rows, walk)| {
        let (width, height) = (rows[0].len(), rows.len());
        for (x, y) in
            (0..width).flat_map(|x| [(x, 0), (x, height - 1)]).chain((0..height).flat_map(|y| [(0, y), (width - 1, y)]))
        {
            rows[y][x] = '#';
        }
        let (mut cells, mut player) = (rows.concat(), 3 * width + 3);
        (cells[player], cells[player + 1]) = (' ', '*');
        for (way, luck) in walk {
            let step = [-1, 1, -(width as isize), width as isize][way];
            let (next, behind) = (player.wrapping_add_signed(step), player.wrapping_add_signed(-step));
            if " .".contains(cells[next]) {
                if luck > 0 && "$*".contains(cells[behind]) {
                    cells[behind] = if cells[behind] == '*' { '.' } else { ' ' };
                    cells[player] = if cells[player] == '.' { '*' } else { '$' };
                }
                player = next;
            }
        }
        cells[player] = if cells[player] == '.' { '+' } else { '@' };
        cells.chunks(width).map(Vec::from).collect()
    })
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn a_board_made_by_pulling_is_won(rows in pulled_board()) {
        let text = compact(&rows);
        let board = &document("sokoban", &text).boards[0];
        let found = Budget::unlimited_for(|budget| play::push::search(&Grid::of(board), Effort::Report, None, budget));
        prop_assert_eq!(found.outcome, Verdict::Solved, "{}", text);
        prop_assert_eq!(played_route(board, &found).unwrap().outcome, Ending::Won);
    }

    /// On boards this small, the solver is done before the search backwards has had a turn.
    #[test]
    fn the_search_backwards_agrees_with_a_plain_search(rows in board()) {
        let text = compact(&rows);
        let board = &document("sokoban", &text).boards[0];
        let Floor { puzzle, .. } = Floor::of(&Grid::of(board)).unwrap();
        prop_assume!(puzzle.targets.len() == puzzle.start.boxes.len() && !puzzle.is_won(&puzzle.start.boxes));
        match Retreat::new(&puzzle).spread(1 << 30, &mut Meter::new(usize::MAX, &Budget::unlimited())) {
            Ok(Progress::Won(pushes)) => {
                let moves = String::from_iter(puzzle.steps(&pushes).into_iter().map(|way| ['u', 'd', 'l', 'r'][way]));
                let playback = played(board, &moves).unwrap();
                prop_assert_eq!(playback.outcome, Ending::Won, "{}", text);
            }
            Ok(Progress::Exhausted) => prop_assert_eq!(plain_search(&rows, 0), None, "{}", text),
            _ => prop_assert!(false, "not decided: {}", text),
        }
    }

    #[test]
    fn the_solver_agrees_with_a_plain_search(rows in board()) {
        let (text, moves) = (compact(&rows), plain_search(&rows, 1));
        let document = document("sokoban", &text);
        let board = &document.boards[0];
        for fewest in [None, Some(Fewest::Moves), Some(Fewest::Pushes)] {
            let found = match fewest {
                Some(fewest) => Budget::unlimited_for(|budget| play::fewest(&Grid::of(board), fewest, Effort::Report, budget)).solution,
                None => play::solve(&Grid::of(board), Effort::Report).solution,
            };
            prop_assert_eq!(found.outcome, if moves.is_some() { Verdict::Solved } else { Verdict::Unsolvable }, "{}", text);
            if moves.is_some() {
                prop_assert_eq!(played_route(board, &found).unwrap().outcome, Ending::Won);
                prop_assert!(found.optimal || fewest.is_none());
                match fewest {
                    Some(Fewest::Pushes) => prop_assert_eq!(found.pushes, plain_search(&rows, 0), "{}", text),
                    _ => prop_assert!(!found.optimal || Some(found.moves.len()) == moves, "{}", text),
                }
            }
        }
    }
}
