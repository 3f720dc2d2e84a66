//! The short rows that `--fix` may pad: those that are surely rows, and surely lack empty cells at their end.

use super::ragged_row::{Cause, cause, outer_wall, pad, uneven_rows};
use super::unknown_tile;
use crate::board::{Board, Document, Fact, MAX_CELLS, Row, prose};
use crate::edit::{Edited, Plan};
use crate::text::TextEdit;

/// How many lines one row may have been split into.
const MOST_PIECES: usize = 8;

pub fn safe_pads(document: &Document, board: &Board) -> Vec<TextEdit> {
    let short: Vec<usize> = uneven_rows(board).filter(|&y| board.rows[y].len() < board.width).collect();
    let format = &board.format;
    let may_pad = format.has_legend() && !format.keeps_short_rows && !board.width_is_tie;
    // Empty cells after a row's wall would be outside it.
    if short.is_empty()
        || !may_pad
        || outer_wall(board).is_some()
        || short.len().saturating_mul(board.width) > MAX_CELLS
    {
        return Vec::new();
    }
    let (is_split, is_apart) = (split_rows(board), rows_set_apart(board));
    let is_row = |y: usize| {
        let is_text = prose::is_mostly_unknown(board, y) || prose::start(board, y).is_some() || is_underline(board, y);
        !is_split[y] && !is_apart[y] && !is_text && !unknown_tile::explains_length(board, y)
    };
    // Spaces before a row may be meant as empty cells, and padding would then leave its tiles in the wrong place.
    let margin = board.rows.iter().filter(|row| row.len() == board.width).map(Row::indent).max();
    let is_indented = |y: usize| !format.strict && margin.is_some_and(|margin| board.rows[y].indent() > margin);
    let padded = Plan::new(board).and_then(|mut plan| {
        let mut certain = short.into_iter().filter(|&y| is_row(y) && lacks_its_end(board, y) && !is_indented(y));
        certain.try_for_each(|y| pad(&mut plan, board, y))?;
        Edited::of_plan(&plan, document)
    });
    padded.map(Edited::edits).unwrap_or_default()
}

fn lacks_its_end(board: &Board, y: usize) -> bool {
    match cause(board, y) {
        Cause::MissingSpace(x) => x == board.rows[y].len(),
        // A space after a row of wall would be a hole that nobody can see.
        Cause::Unclear if board.format.empty() == Some(" ") => {
            !board.rows[y].counts().all(|(value, _)| board.role(value).is_solid())
        }
        _ => true,
    }
}

/// Neighbouring short rows that add up to the width are one row, split in two or more.
fn split_rows(board: &Board) -> Vec<bool> {
    let mut is_split = vec![false; board.rows.len()];
    for first in uneven_rows(board) {
        let (mut total, mut end) = (0, first);
        while total < board.width && end < board.rows.len().min(first + MOST_PIECES) {
            (total, end) = (total + board.rows[end].len(), end + 1);
        }
        if total == board.width {
            is_split[first..end].fill(true);
        }
    }
    is_split
}

/// The rows that other lines keep from every row of the board's width, where those stand together.
fn rows_set_apart(board: &Board) -> Vec<bool> {
    let are_together = |above: &Row, below: &Row| board.literal.is_some() || below.line() <= above.line() + 1;
    let blocks: Vec<&[Row]> = board.rows.chunk_by(are_together).collect();
    let is_apart = |block: &[Row]| blocks.len() > 1 && block.iter().all(|row| row.len() != board.width);
    blocks.iter().flat_map(|block| std::iter::repeat_n(is_apart(block), block.len())).collect()
}

/// One character throughout, just below a title.
fn is_underline(board: &Board, y: usize) -> bool {
    let is_title = |fact: &Fact| matches!(fact, Fact::StrayText { lines, .. } if lines.end == board.rows[y].line());
    y == 0 && board.rows[y].counts().count() == 1 && board.header.size().is_none() && board.facts.iter().any(is_title)
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::check_fix_all;

    #[test]
    fn fix_all_pads_only_what_is_certain() {
        check_fix_all("level", "____\n_p\n____\n", "____\n_P__\n____\n");
        check_fix_all("maze", "O_X_\nX_\n_W\nXXXX\n____\n", "O_X_\nX_\n_W\nXXXX\n____\n");
        check_fix_all("maze", "O__W\n??\n____\n", "O__W\n??\n____\n");
        check_fix_all("maze", "Two rows\nO_X_X_X_\n_______W\n", "Two rows\nO_X_X_X_\n_______W\n");
        check_fix_all("level", "____\n_=\n", "____\n_=\n");
        check_fix_all("pacman", "%%%%%\n%P .%\n%%%%\n", "%%%%%\n%P .%\n%%%%\n");
        check_fix_all("level", "4 2\n  P\n====\n", "4 2\n  P\n====\n");
        check_fix_all("level", "4 2\n  P\n  ====\n", "4 2\n  P___\n  ====\n");
        check_fix_all("so_long", "111111\n1PCE1\n111111\n", "111111\n1PCE1\n111111\n");
    }

    #[test]
    fn a_wall_an_underline_and_a_line_set_apart_are_left_alone() {
        let unchanged = |format: &str, text: &str| check_fix_all(format, text, text);
        unchanged("maze", "XXXXX\nXO__X\nX_WX\nXXXXX\n");
        unchanged("level", "My level\n========\n__________\n___P______\n");
        unchanged("level", "______\n___P__\n======\n\n===\n");
    }
}
