//! `size-mismatch`: the rows agree with each other, but not with the size line.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::{Board, Row};
use crate::edit::Edit;
use crate::format::Code;
use crate::text::wording::count;

/// The size that the rows have. Where they differ in length, each gets its own diagnostic instead.
fn found_size(board: &Board) -> (usize, usize) {
    let longest = board.rows.iter().map(Row::len).max().unwrap_or(0);
    let width = if board.format.ragged { Some(longest.max(board.width)) } else { board.common_width() };
    (width.unwrap_or(board.width), board.rows.len())
}

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    let is_fixed = board.header.size_span().is_none();
    let is_declared = board.header.width.is_some() || board.header.height.is_some();
    let first_row = || (is_declared && !board.rows.is_empty()).then(|| board.row_span(0));
    let Some(span) = board.header.size_span().or_else(first_row) else { return };
    if board.header.is_swapped {
        if !findings.wants(Code::SwappedSize) && board.value_count().is_none() {
            findings.add(Code::SizeMismatch, || {
                (span, None, format!("The rows make it {}×{}, and the size line does not.", board.width, board.height))
            });
        }
        return;
    }
    let (width, height) = found_size(board);
    let message = match board.value_count() {
        Some(found) if found == board.width * board.height => return,
        Some(found) => format!(
            "The size is {}×{}: expected {}, found {found}.",
            board.width,
            board.height,
            count(board.width * board.height, "value")
        ),
        None => {
            let found = match (width == board.width, height == board.height) {
                (true, true) => return,
                (false, true) => format!("the rows are {width} wide"),
                (true, false) => format!("there {} {}", if height == 1 { "is" } else { "are" }, count(height, "row")),
                (false, false) => format!("the rows make it {width}×{height}"),
            };
            let source = match board.format.syntax.reader {
                crate::format::Reader::Tiled => "The layer",
                _ if is_fixed => "gridls.toml",
                _ => "The size line",
            };
            format!("{source} says {} wide and {} high, but {found}.", board.width, board.height)
        }
    };
    let has_commas = board.spelling().is_one_character()
        && !board.format.has_legend()
        && board.width > 1
        && board
            .values
            .get(",")
            .zip(board.rows.first())
            .is_some_and(|(comma, row)| row.count(comma) == board.width - 1);
    let hint = if has_commas { " Commas do not separate values in this format." } else { "" };
    findings.add(Code::SizeMismatch, || (span, None, message + hint));
}

/// Whether the header's numbers can be made to say this size.
fn can_declare(board: &Board, width: usize, height: usize) -> bool {
    let [first, second] = [&board.header.width, &board.header.height]
        .map(|number| number.as_ref().and_then(|number| number.span.as_ref()));
    (first.is_some() || width == board.width || board.header.width.is_none())
        && (second.is_some() || height == board.height || board.header.height.is_none())
        && (first != second || (first.is_some() && width == height))
}

pub fn fixes(fixer: Fixer<'_>) -> Vec<Fix<'_>> {
    let board = fixer.board;
    let size = match board.value_count() {
        Some(found) if found % board.width == 0 => Some((board.width, found / board.width)),
        Some(found) => (found % board.height == 0).then_some((found / board.height, board.height)),
        None => Some(found_size(board)),
    };
    let correct =
        size.filter(|&(width, height)| height > 0 && can_declare(board, width, height)).map(|(width, height)| {
            fixer.text(format!("Correct the size to {width}×{height}"), board.header.resized(width, height))
        });
    let has_excess = board.rows.len() > board.height || board.rows.iter().any(|row| row.len() > board.width);
    let has_gap =
        board.rows.len() < board.height || board.rows.iter().take(board.height).any(|row| row.len() < board.width);
    let verb = match (has_excess, has_gap) {
        (true, true) => "Trim and pad",
        (true, false) => "Trim",
        (false, _) => "Pad",
    };
    let drops_tiles = board.rows.iter().enumerate().any(|(y, row)| {
        let kept = if y < board.height { board.width.min(row.len()) } else { 0 };
        kept < row.len() && fixer.has_tiles(&row.to_vec()[kept..])
    });
    let resize = Edit::Resize { width: board.width as i64, height: board.height as i64, keep_border: false };
    correct
        .into_iter()
        .chain([fixer
            .edit(format!("{verb} the board to {}×{}", board.width, board.height), resize)
            .dropping_tiles(drops_tiles)])
        .collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    #[test]
    fn the_message_says_which_side_is_off() {
        check(
            "level",
            "«4 2»\n___\n_=_\n",
            &["size-mismatch: The size line says 4 wide and 2 high, but the rows are 3 wide."],
        );
        check("level", "«3 2»\n___\n", &["size-mismatch: The size line says 3 wide and 2 high, but there is 1 row."]);
        check(
            "grid",
            "«3 2»\n1,2,3\n4,5,6\n",
            &[
                "size-mismatch: The size line says 3 wide and 2 high, but the rows are 5 wide. Commas do not separate values in this format.",
            ],
        );
        check("grid", "«2 2» A B C", &["size-mismatch: The size is 2×2: expected 4 values, found 3."]);
        check("grid", "«2 2»\n", &["size-mismatch: The size is 2×2: expected 4 values, found 0."]);
    }

    #[test]
    fn either_side_can_give_way() {
        check_fix("level", "4  2\n___\n_=_\n", "Correct the size", "3  2\n___\n_=_\n");
        check_fix("level", "4 3\n___\n_=_\n", "Pad the board", "4 3\n____\n_=__\n____\n");
        check_fix("grid", "2 1\nA B\nC D\n", "Trim the board", "2 1\nA B\n");
        check_fix("level", "4 2\n__\n__\n_P\n", "Trim and pad", "4 2\n____\n____\n");
        check_fix("grid", "2 2\n", "Pad the board", "2 2\n_ _\n_ _\n");
    }
}
