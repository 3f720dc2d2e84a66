//! Telling that a board repeats another, turned or flipped or not.

use std::collections::HashMap;
use std::hash::{DefaultHasher, Hash, Hasher};

use super::{Board, Cell, Row};

/// For each board, the first earlier one with the same cells and walls.
pub fn originals(boards: &[&Board]) -> Vec<Option<usize>> {
    let shape = |board: &Board| {
        let (width, height) = size(board);
        (width.min(height), width.max(height))
    };
    let mut boards_of_shape: HashMap<(usize, usize), usize> = HashMap::new();
    boards.iter().for_each(|board| *boards_of_shape.entry(shape(board)).or_default() += 1);
    let mut firsts = HashMap::new();
    let original = |(index, board): (usize, &&Board)| {
        let (short, long) = shape(board);
        let is_comparable =
            short > 0 && short.saturating_mul(long) <= super::MAX_CELLS && boards_of_shape[&(short, long)] > 1;
        let first = *firsts.entry(is_comparable.then(|| fingerprint(board))?).or_insert(index);
        (first < index).then_some(first)
    };
    boards.iter().enumerate().map(original).collect()
}

/// Walls between the cells take rows and columns of their own.
fn size(board: &Board) -> (usize, usize) {
    let (width, height) = (board.rows.iter().map(Row::len).max().unwrap_or(0), board.rows.len());
    if board.walls.is_some() { (2 * width + 1, 2 * height + 1) } else { (width, height) }
}

/// A short row is taken to end in spaces.
fn text_at(board: &Board, x: usize, y: usize) -> &str {
    let cell = |x: usize, y: usize| board.written(Cell::at(x, y)).map_or(" ", |value| board.text_of(value));
    match &board.walls {
        None => cell(x, y),
        Some(_) if x % 2 == 1 && y % 2 == 1 => cell(x / 2, y / 2),
        Some(walls) if walls.is_in_slot((x, y)) => "|",
        Some(_) => "",
    }
}

/// The least of the hashes of its eight turns and flips.
fn fingerprint(board: &Board) -> u64 {
    let (width, height) = size(board);
    let hash = |turn: u8| {
        let [flips_x, flips_y, swaps] = [1, 2, 4].map(|bit| turn & bit != 0);
        let (across, down) = if swaps { (height, width) } else { (width, height) };
        let mut hasher = DefaultHasher::new();
        across.hash(&mut hasher);
        for (a, b) in (0..down).flat_map(|b| (0..across).map(move |a| (a, b))) {
            let (x, y) = if swaps { (b, a) } else { (a, b) };
            let (x, y) = (if flips_x { width - 1 - x } else { x }, if flips_y { height - 1 - y } else { y });
            text_at(board, x, y).hash(&mut hasher);
        }
        hasher.finish()
    };
    (0..8).map(hash).fold(u64::MAX, u64::min)
}
