//! `tile-case`: a tile is typed in the other letter case.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::prose;
use crate::board::{Board, Cell};
use crate::format::Code;
use crate::text::wording::quoted;
use crate::text::{Lines, TextEdit};

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    for (cell, span, tile) in board.miscased() {
        let message = || {
            format!(
                "{} at {cell} is read as {}, but a game may not do the same.",
                quoted(&board.text.text_at(span.clone())),
                tile.label()
            )
        };
        findings.add(Code::TileCase, || (span.clone(), Some(cell), message()));
    }
}

pub fn corrections(board: &Board) -> impl Iterator<Item = TextEdit> {
    let is_in_a_row = |(cell, ..): &(Cell, _, _)| {
        board.rows[cell.y as usize].is_all_tiles() || !prose::is_mostly_unknown(board, cell.y as usize)
    };
    board.miscased().filter(is_in_a_row).map(|(_, span, tile)| TextEdit::replace(span, &tile.value))
}

pub fn fixes(fixer: Fixer<'_>) -> Vec<Fix<'_>> {
    let value = fixer.place().map(|(x, y)| fixer.board.text_of(fixer.board.rows[y].cells()[x]));
    Vec::from_iter(value.map(|value| {
        fixer.text(
            format!("Correct to {}", quoted(value)),
            vec![TextEdit::replace(fixer.diagnostic.span.clone(), value)],
        )
    }))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    #[test]
    fn the_other_case_reads_as_the_tile() {
        check(
            "maze",
            "O X\n_ «w»\n",
            &["tile-case: 'w' at (1, 1) is read as 'W' (goal), but a game may not do the same."],
        );
        check_fix("maze", "O X\n_ w\n", "Correct", "O X\n_ W\n");
    }
}
