//! Walking and pushing among mechanics, against a plain search that shares no code with the engine.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::plain_search::{Next, Rules, assert_agrees, search};
use super::{compact, grid, seeded};
use crate::play::Move;
use crate::rules::testing::reference::{DeadEnd, Level, Place, Position, WAYS};
use crate::rules::testing::{DUNGEON, document};

const MIXES: [&str; 9] = [
    "........##rRkkKK$",
    ".......##ew~~~NES^$",
    "..#~~~~~~~~ES$",
    "........##!!|:_1T$",
    "........#BBxoo%%_|",
    "...........#BB$",
    "........###rrrR$$o?",
    "......##rRkK1Tew~NES!|:_Bxo%$^?",
    "..............###rR1e!|kK$",
];
const DIAGONALS: [Place; 4] = [(-1, -1), (1, -1), (-1, 1), (1, 1)];

/// With one start and one goal, teleporters that lead somewhere, and few enough boxes and items for the plain search.
pub fn board_of(mixes: &'static [&'static str]) -> impl Strategy<Value = String> {
    (select(mixes).prop_flat_map(|tiles| grid(tiles, 3..7, 2..6)), any::<[Index; 3]>()).prop_map(
        |(mut rows, places)| {
            let (width, mut free) = (rows[0].len(), Vec::from_iter(0..rows.len() * rows[0].len()));
            for (tile, place) in ['@', '>', 't'].into_iter().zip(places) {
                let at = free.swap_remove(place.index(free.len()));
                rows[at / width][at % width] = tile;
            }
            let teleporters = rows.iter().flatten().filter(|&&tile| tile == '1').count();
            for (limited, most) in
                [('B', 2), ('$', 3), ('%', 4), ('k', 3), ('r', 3), ('1', if teleporters < 2 { 0 } else { 2 })]
            {
                rows.iter_mut().flatten().filter(|tile| **tile == limited).skip(most).for_each(|tile| *tile = '.');
            }
            compact(&rows)
        },
    )
}

pub fn board() -> impl Strategy<Value = String> {
    board_of(&MIXES)
}

struct Walker {
    level: Level,
    ways: Vec<Place>,
}

impl Rules for Walker {
    type State = Position;

    fn first(&self) -> Position {
        self.level.start()
    }

    fn wins(&self, now: Position) -> bool {
        self.level.is_won(&now)
    }

    fn ways(&self, now: Position) -> Vec<Next<Position>> {
        let way = |&(dx, dy): &Place| match self.level.step(now, (dx, dy)) {
            Ok(next) => Some(Next::At(next, f64::from(dx * dx + dy * dy).sqrt())),
            Err(DeadEnd::Unmodelled) => Some(Next::Unmodelled),
            Err(DeadEnd::BlockedOrLost) => None,
        };
        self.ways.iter().filter_map(way).collect()
    }

    fn resting_place(&self, now: Position) -> Option<Place> {
        Some(now.player)
    }
}

/// A key of the format, and what it makes of the plain rules.
type Setting = (&'static str, fn(&mut Level));

const WRAPS: [Setting; 4] = [
    ("", |_| {}),
    ("wrap = 'x'", |level| level.wraps = (true, false)),
    ("wrap = 'y'", |level| level.wraps = (false, true)),
    ("wrap = 'both'", |level| level.wraps = (true, true)),
];
const NEEDS: [Setting; 4] = [
    ("", |_| {}),
    ("need = 0", |level| level.need = Some(0)),
    ("need = 1", |level| level.need = Some(1)),
    ("need = 2", |level| level.need = Some(2)),
];
const EDGES: [Setting; 6] = [
    ("", |_| {}),
    ("", |_| {}),
    ("goal-edge = 'left'", |level| level.goal_edge = Some((-1, 0))),
    ("goal-edge = 'right'", |level| level.goal_edge = Some((1, 0))),
    ("goal-edge = 'top'", |level| level.goal_edge = Some((0, -1))),
    ("goal-edge = 'bottom'", |level| level.goal_edge = Some((0, 1))),
];

fn check(movement: &str, settings: &[Setting], text: &str) {
    let mut walker = Walker { level: Level::new(text, false), ways: WAYS.into() };
    settings.iter().for_each(|(_, apply)| apply(&mut walker.level));
    walker.level.is_push = movement == "push";
    if movement == "8-way" {
        walker.ways.extend(DIAGONALS);
    }
    let keys = String::from_iter(settings.iter().map(|(key, _)| format!("{key}\n")));
    let rules = "rules = { soft-lock = 'warning', tile-count = 'off' }";
    let format = format!("{keys}{rules}\n{}", DUNGEON.replace("4-way", movement));
    let truth = search(&walker);
    let judgement = assert_agrees(&document(&format, text), &truth);

    let step = |now, step: &Move| walker.level.step(now, (step.offset().0 as i32, step.offset().1 as i32)).ok();
    let after = |moves: &[Move]| moves.iter().try_fold(walker.first(), step);
    assert!(!judgement.solution().is_win() || after(&judgement.solution().moves).is_some_and(|end| walker.wins(end)));
    for soft_lock in judgement.soft_locks() {
        assert!(after(&soft_lock.route.moves).is_some_and(|end| !truth.alive.contains(&end)));
    }
}

proptest! {
    #![proptest_config(seeded(700))]

    #[test]
    fn four_ways_agree_with_a_plain_search(text in board()) {
        check("4-way", &[], &text);
    }

    #[test]
    fn eight_ways_agree_with_a_plain_search(text in board()) {
        check("8-way", &[], &text);
    }

    #[test]
    fn pushing_agrees_with_a_plain_search(text in board()) {
        check("push", &[], &text);
    }

    #[test]
    fn wraps_quotas_and_goal_edges_agree_with_a_plain_search(
        text in prop_oneof![board(), board_of(&["......####$$^"])], movement in select(&["4-way", "8-way", "push"][..]),
        wrap in select(&WRAPS[..]), need in select(&NEEDS[..]), edge in select(&EDGES[..]),
    ) {
        check(movement, &[wrap, need, edge], &text);
    }
}
