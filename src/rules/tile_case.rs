//! `tile-case`: a tile is typed in the other letter case.

use super::fix::{Fix, Site};
use super::{Findings, remark};
use crate::board::{Board, Cell};
use crate::format::{Code, Tile};
use crate::text::wording::quoted;
use crate::text::{Lines, Span, TextEdit};

fn miscased(board: &Board) -> impl Iterator<Item = (Cell, Span, &Tile)> {
    board.rows.iter().enumerate().filter(|(_, row)| row.may_be_miscased()).flat_map(move |(y, row)| {
        let places = board.places(y);
        let text = board.text.text_at(places.row.clone());
        row.cells()[..remark::start(board, y).unwrap_or(row.len())].iter().enumerate().filter_map(move |(x, &value)| {
            let (tile, span) = (board.tile(value)?, places.cell(x));
            (text[span.start - places.row.start..span.end - places.row.start] != tile.value).then_some((
                Cell::at(x, y),
                span,
                tile,
            ))
        })
    })
}

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    for (cell, span, tile) in miscased(board) {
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
    miscased(board).map(|(_, span, tile)| TextEdit::replace(span, &tile.value))
}

pub fn fixes(site: Site<'_>) -> Vec<Fix<'_>> {
    let value = site.place().map(|(x, y)| site.board.text_of(site.board.rows[y].cells()[x]));
    Vec::from_iter(value.map(|value| {
        Fix::text(format!("Correct to {}", quoted(value)), vec![TextEdit::replace(site.diagnostic.span.clone(), value)])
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
