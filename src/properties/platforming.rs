//! Platformers under physics, against a plain search over every frame and key.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::{bool::weighted, option};

use super::{compact, grid, seeded};
use crate::play::platformer::Hold;
use crate::play::{Budget, Effort, Grid, Judgement, Question, Solution, Verdict};
use crate::rules::testing::{document, played};

#[path = "../../tests/support/frames.rs"]
mod frames;
use frames::{Body, Numbers, Stage, Status, UNIT};

const MOST_POSITIONS: usize = 40_000;
const MIXES: [&str; 5] =
    ["..........###", "..........###--^v", "............###-Sv", "...........####oo", "..........###-SvokDD"];

fn level() -> impl Strategy<Value = String> {
    (select(&MIXES[..]).prop_flat_map(|tiles| grid(tiles, 5..11, 4..8)), any::<[Index; 2]>()).prop_map(
        |(mut rows, places)| {
            let (width, height) = (rows[0].len(), rows.len());
            let y = places[0].index(height - 2) + 1;
            (rows[y - 1][0], rows[y][0], rows[y + 1][0]) = ('.', '@', '#');
            rows[places[1].index(height)][width - 1] = 'G';
            rows.iter_mut().flatten().filter(|tile| **tile == 'o').skip(2).for_each(|tile| *tile = '.');
            compact(&rows)
        },
    )
}

fn numbers() -> impl Strategy<Value = Numbers> {
    let halves = |range: std::ops::Range<i64>| range.prop_map(|halves| halves * UNIT / 2);
    let sometimes = move |range| option::weighted(0.25, halves(range));
    let sizes = (select(&[(8, 8), (8, 6)][..]), select(&[(6, 7), (8, 8), (4, 4), (6, 12), (10, 10)][..]));
    let speeds = (halves(3..7), halves(2..4), halves(7..15), sometimes(2..4), sometimes(2..5));
    let extras =
        (sometimes(3..5), sometimes(6..12), sometimes(0..5), select(&[0, 0, 0, 1][..]), select(&[0, 0, 0, 2][..]));
    (sizes, speeds, extras, any::<[bool; 3]>(), weighted(0.2)).prop_map(
        |((tile, body), speeds, extras, flags, goal_blocks)| {
            let (run, gravity, jump, acceleration, friction) = speeds;
            let (fall_gravity, max_fall, jump_cut, air_jumps, coyote) = extras;
            let ([gravity_last, ceiling, falling_loses], [tile, body]) =
                (flags, [tile, body].map(|(x, y)| (x * UNIT, y * UNIT)));
            Numbers {
                tile,
                body,
                run,
                gravity,
                jump,
                acceleration,
                friction,
                fall_gravity,
                max_fall,
                jump_cut,
                air_jumps,
                coyote,
                gravity_last,
                ceiling,
                falling_loses,
                goal_blocks,
            }
        },
    )
}

fn after(stage: &Stage, mut body: Body, holds: &[Hold]) -> (Body, Status) {
    for keys in holds.iter().flat_map(|hold| std::iter::repeat_n(hold.keys, hold.frames)) {
        match stage.frame(&mut body, keys.side.into(), keys.jump) {
            Status::On => {}
            ending => return (body, ending),
        }
    }
    (body, Status::On)
}

fn holds(route: &Solution) -> &[Hold] {
    &route.flight.as_ref().unwrap().holds
}

proptest! {
    #![proptest_config(seeded(250))]

    #[test]
    fn verdicts_and_soft_locks_agree_with_a_plain_search_and_every_win_replays(text in level(), numbers in numbers()) {
        let (stage, document) = (Stage::new(&text, numbers), document(&numbers.as_format(), &text));
        let grid = Grid::of(&document.boards[0]);
        let judgement = Budget::unlimited_for(|budget| Judgement::of(&grid, Question::verdict(Effort::Editor), None, budget));
        let Some(start) = stage.start() else {
            prop_assert!(judgement.solution().message.contains("does not fit"), "\n{}", text);
            return Ok(());
        };
        match judgement.solution().outcome {
            Verdict::Solved => prop_assert_eq!(after(&stage, start, holds(judgement.solution())).1, Status::Won, "\n{}", text),
            Verdict::Unsolvable => prop_assert_ne!(stage.can_end(start, &[Status::Won], MOST_POSITIONS), Some(true), "\n{}", text),
            Verdict::Unknown => prop_assert!(false, "not decided:\n{}", text),
        }
        for soft_lock in judgement.soft_locks() {
            let (body, status) = after(&stage, start, holds(&soft_lock.route));
            prop_assert_eq!(status, Status::On);
            prop_assert_ne!(stage.can_end(body, &[Status::Won, Status::Lost], MOST_POSITIONS), Some(true), "\n{}", text);
        }
    }

    #[test]
    fn any_keys_play_as_the_plain_rules_say(
        text in level(), numbers in numbers(),
        words in prop::collection::vec((select(&["Right", "Right+Jump", "Left", "Left+Jump", "Jump", "Wait"][..]), 1..9), 1..14),
    ) {
        let stage = Stage::new(&text, numbers);
        let Some(start) = stage.start() else { return Ok(()) };
        let words = Vec::from_iter(words.iter().map(|(keys, frames)| format!("{keys}*{frames}")));
        let (body, status) = after(&stage, start, &Vec::from_iter(words.iter().filter_map(|word| Hold::parse(word))));
        let playback = played(&document(&numbers.as_format(), &text).boards[0], &words.join(" ")).unwrap();
        prop_assert_eq!(playback.steps.last().unwrap().body, Some([body.x, body.y].into()), "\n{}", text);
        prop_assert_eq!(format!("{:?}", playback.outcome).replace("Unfinished", "On"), format!("{status:?}"));
    }
}
