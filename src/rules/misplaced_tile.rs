//! `misplaced-tile`: a tile has a neighbour that its `beside` does not allow.

use super::Findings;
use crate::format::{Code, Direction};
use crate::text::wording::{capitalised, listed, quoted};

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    if !findings.wants(Code::MisplacedTile) || !board.has_tile(|tile| !tile.beside.is_empty()) {
        return;
    }
    for (cell, span) in board.with_spans(board.tiles_where(|tile| !tile.beside.is_empty())) {
        let Some(tile) = board.tile_at(cell) else { continue };
        let wrong = tile.beside.iter().find_map(|(side, allowed)| {
            let found = board.text_of(board.get(cell.plus(side.offset()))?);
            (!allowed.iter().any(|value| value == found)).then_some((side, allowed, found))
        });
        let Some((side, allowed, found)) = wrong else { continue };
        findings.add(Code::MisplacedTile, || {
            let place = match side {
                Direction::Up | Direction::Down => format!("{} it", side.as_side()),
                Direction::Left | Direction::Right => format!("to its {}", side.as_side()),
            };
            let wanted = if allowed.is_empty() {
                "the board's edge".into()
            } else {
                listed(allowed.iter().map(|value| quoted(value)), "or")
            };
            let message =
                format!("{} at {cell} needs {wanted} {place}, but has {}.", capitalised(&tile.label()), quoted(found));
            (span, Some(cell), message)
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::check;

    const PIPES: &str =
        "cells = 'chars'\ntiles = { '.' = {}, P = { name = 'top', beside = { below = ['p'] } }, p = {} }";

    #[test]
    fn the_edge_is_allowed_and_any_other_value_is_not() {
        check(PIPES, "P.«P»\np..\np.P\n", &["misplaced-tile: 'P' (top) at (2, 0) needs 'p' below it, but has '.'."]);
    }
}
