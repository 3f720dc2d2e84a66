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

fn check(movement: &str, text: &str) {
    let mut walker = Walker { level: Level::new(text, false), ways: WAYS.into() };
    walker.level.is_push = movement == "push";
    if movement == "8-way" {
        walker.ways.extend(DIAGONALS);
    }
    let format =
        format!("rules = {{ soft-lock = 'warning', tile-count = 'off' }}\n{}", DUNGEON.replace("4-way", movement));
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
        check("4-way", &text);
    }

    #[test]
    fn eight_ways_agree_with_a_plain_search(text in board()) {
        check("8-way", &text);
    }

    #[test]
    fn pushing_agrees_with_a_plain_search(text in board()) {
        check("push", &text);
    }
}
