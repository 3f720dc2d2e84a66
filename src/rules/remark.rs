//! Words for people inside the grid. They are one mistake, not one for each letter.

use crate::board::{Board, has_word};

/// The first cell of the words that make up row `y`, or that follow its last cell.
pub fn start(board: &Board, y: usize) -> Option<usize> {
    let row = &board.rows[y];
    if row.is_all_tiles() || !board.format.has_legend() || board.format.ragged || row.len() == board.width {
        return None;
    }
    let is_words = |&x: &usize| {
        let cells = &row.cells()[x..];
        let gap = if board.spelling().is_one_character() { "" } else { " " };
        cells.iter().filter(|&&value| board.tile(value).is_none()).count() * 2 > cells.len()
            && has_word(&board.texts(y).skip(x).take(64).collect::<Vec<_>>().join(gap))
    };
    let is_after_a_row =
        row.len() > board.width && row.cells()[..board.width].iter().all(|&value| board.tile(value).is_some());
    Some(if is_after_a_row { board.width } else { 0 })
        .filter(|&x| x > 0 || board.tile(row.cells()[0]).is_none())
        .filter(is_words)
}
