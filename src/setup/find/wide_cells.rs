//! Levels whose cells are several characters each, with nothing between them.

use std::collections::HashSet;

use super::found::{Layout, LevelFile};
use crate::format::config::Config;
use crate::setup::code::{Code, Passage, Sense, Spot, arguments};
use crate::setup::toml;

const WIDEST: usize = 4;
const CUTTING_CALLS: [&str; 6] = ["substring", "substr", "slice", "sub", "Substring", "charAt"];

/// The width at which the rows fall into few different pieces. Cut one character further on, they give many more.
pub fn likely_width(file: &LevelFile) -> Option<usize> {
    if file.layout.cells != Some("chars") || !file.layout.header.is_empty() {
        return None;
    }
    let boards = file.boards.iter().take(8);
    let rows = Vec::from_iter(boards.flat_map(|board| (0..board.rows.len()).map(|y| Vec::from_iter(board.texts(y)))));
    let pieces = |width: usize, skipped: usize| {
        HashSet::<&[&str]>::from_iter(rows.iter().flat_map(|row| row[skipped.min(row.len())..].chunks_exact(width)))
            .len()
    };
    let fits = |&width: &usize| {
        let is_even = rows.iter().all(|row| row.len().is_multiple_of(width));
        is_even
            && pieces(width, 0) > 1
            && pieces(width, 0) <= pieces(1, 0) + 2
            && pieces(width, 0) * 5 <= pieces(width, 1) * 4
    };
    (2..=WIDEST).find(fits)
}

/// Whether the code cuts a row at this many characters, as in `row[x * 2 : x * 2 + 2]` or `range(0, len(row), 2)`.
pub fn is_stepped_by(code: &Code, width: usize) -> bool {
    let is_width = |spot: Spot| code.number(Passage::of(spot)).is_some_and(|number| number.value == width as f64);
    let is_cut = |open: Spot| {
        let inside = Passage::inside(open);
        let is_of_text = open.previous().is_any(&CUTTING_CALLS)
            || (open.is("[") && Passage::operand_before(open).senses().has(Sense::Map));
        let has_width = |spot: Spot| spot.previous().is_any(&["*", "+"]) || spot.next().is("*");
        let is_span = open.is("(") || inside.has_any(&[":", "*"]) || inside.has_marks("..");
        inside.len < 30 && is_of_text && is_span && inside.spots().any(|spot| has_width(spot) && is_width(spot))
    };
    let is_stride = |open: Spot| match arguments(open)[..] {
        [_, end, step] => open.previous().is("range") && end.has("len") && step.len == 1 && is_width(step.start),
        _ => false,
    };
    code.spots().filter(|spot| spot.is_any(&["(", "["])).any(|open| is_cut(open) || is_stride(open))
}

/// The same boards, with cells of that width.
pub fn read(file: &LevelFile, width: usize) -> Option<LevelFile> {
    let layout = Layout { cell_width: Some(width), ..file.layout.clone() };
    let (ignore, other_titles) = (file.ignore.clone(), file.other_titles.clone());
    let mut wide = LevelFile { ignore, other_titles, ..LevelFile::new(&file.path, &file.text, layout) };
    let keys = toml::layout_keys(&[&wide], !file.layout.is_host && file.boards.len() > 1);
    let config = Config::parse(&format!("[format.found]\n{keys}")).ok()?;
    let document = file.read_as(&config, config.format("found").ok()?)?;
    let lines = HashSet::<usize>::from_iter(file.boards.iter().map(|board| board.lines.start));
    wide.boards = document.boards.iter().filter(|board| lines.contains(&board.lines.start)).cloned().collect();
    (wide.boards.len() == file.boards.len()).then_some(wide)
}
