//! `blocked-start`: the start is on a wall or outside the board.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::Cell;
use crate::edit::Edit;
use crate::format::{Code, Footing, Movement, Role};
use crate::play::platformer;

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    let format = &board.format;
    let start_tile = format.tiles.iter().find(|tile| tile.role.is_start());
    let has_start_point = format.physics.as_ref().is_some_and(|physics| physics.start.is_some());
    // Where a start tile is required, its absence is the cause.
    if board.given_start().is_none()
        && !has_start_point
        && ((format.needs_start_tile() && findings.wants(Code::TileCount))
            || board.is_for_teams()
            || !format.has_aim()
            || format.keys.start.is_some()
            || format.has_field(crate::format::Field::StartX))
    {
        return;
    }
    let start = findings.grid().start;
    if let Some(physics) = format.physics.as_ref().filter(|_| board.contains(start)) {
        if let Err(message) = platformer::start::start(findings.grid(), physics) {
            findings.add(Code::BlockedStart, || (board.span_of(start), Some(start), message));
        }
        return;
    }
    let is_blocked = match findings.grid().role_at(start) {
        Role::Void if format.movement == Movement::Jump => !board.contains(start),
        role => role.footing() != Footing::Open || role == Role::Pit,
    };
    match (board.get(start).and_then(|value| board.tile(value)), &board.header.start) {
        _ if !is_blocked => None,
        (Some(tile), given) => {
            let advice = start_tile
                .filter(|_| given.is_none() && format.start.is_none())
                .map(|tile| format!(" Clear it, or put {} where the player begins.", tile.label()));
            let message =
                format!("The player starts at {start}, which is {}.{}", tile.label(), advice.unwrap_or_default());
            findings.add(Code::BlockedStart, || (board.span_of(start), Some(start), message))
        }
        (None, Some((_, span))) => {
            let message = format!("The start, {start}, is outside the {}×{} board.", board.width, board.height);
            findings.add(Code::BlockedStart, || (span.clone(), None, message))
        }
        // A start tile past the end of the board is in a row that has its own diagnostic.
        (None, None) if format.start.is_none() => None,
        (None, None) => {
            let message =
                format!("The start in gridls.toml, {start}, is outside the {}×{} board.", board.width, board.height);
            findings.add(Code::BlockedStart, || (board.row_span(0), None, message))
        }
    };
}

pub fn fixes(fixer: Fixer<'_>) -> Vec<Fix<'_>> {
    // A body may not fit though its own cell is clear.
    let is_in_the_way = |&cell: &Cell| fixer.board.format.physics.is_none() || fixer.board.role_at(cell).is_solid();
    let clear = fixer.diagnostic.cell.filter(is_in_the_way).zip(fixer.board.format.floor());
    Vec::from_iter(clear.map(|(cell, floor)| {
        fixer
            .edit("Clear the cell", Edit::Set { x: cell.x, y: cell.y, value: floor.value.clone() })
            .dropping_tiles(true)
    }))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    #[test]
    fn the_default_start_must_be_open() {
        check(
            "maze",
            "«X»_\n_W\n",
            &[
                "blocked-start: The player starts at (0, 0), which is 'X' (wall). Clear it, or put 'O' (start) where the player begins.",
            ],
        );
        check_fix("maze", "X_\n_W\n", "Clear", "__\n_W\n");
    }

    #[test]
    fn a_start_in_the_header_must_be_inside() {
        check(
            "extends = 'maze'\nheader = ['start-x start-y']",
            "«5 -1»\nX_W\n",
            &["blocked-start: The start, (5, -1), is outside the 3×1 board."],
        );
    }
}
