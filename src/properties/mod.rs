//! Property tests of the engine. They are seeded, so a run is the same on every machine.

mod agreeing;
mod drawing;
mod editing;
mod hosting;
mod jumping;
mod keeping;
mod literals;
mod mechanics;
mod numbers;
mod packs;
mod plain_search;
mod platforming;
mod pushing;
mod reading;
mod walled;
mod winning;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// `PROPTEST_CASES` asks for a longer run.
fn seeded(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").ok().and_then(|cases| cases.parse().ok()).unwrap_or(cases);
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(2026), failure_persistence: None, ..ProptestConfig::default() }
}

/// A rectangle of these tiles. Repeat a tile to make it more common.
fn grid(
    tiles: &'static str,
    widths: std::ops::Range<usize>,
    heights: std::ops::Range<usize>,
) -> impl Strategy<Value = Vec<Vec<char>>> {
    let tile = move || prop::sample::select(tiles.chars().collect::<Vec<_>>());
    (widths, heights)
        .prop_flat_map(move |(width, height)| prop::collection::vec(prop::collection::vec(tile(), width), height))
}

fn compact(rows: &[Vec<char>]) -> String {
    rows.iter().flat_map(|row| row.iter().chain(&['\n'])).collect()
}
