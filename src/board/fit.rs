//! How well a board fits its format's legend, for deciding whether that format claims it.

use super::{Board, Fact};
use crate::format::{Format, Movement, Role};
use crate::text::Lines;

/// How many cells are tiles, and how many there are. Spaces count for neither.
pub fn legend_fit(board: &Board) -> (usize, usize) {
    let spaces = board.values.get(" ").map_or(0, |space| board.count(space));
    let known_spaces = if board.format.tile(" ").is_some() { spaces } else { 0 };
    (board.tile_counts().iter().sum::<usize>() - known_spaces, board.cell_count() - spaces)
}

pub fn stray_lines(board: &Board) -> usize {
    let lines = board.facts.iter().filter_map(|fact| match fact {
        Fact::StrayText { lines, .. } => Some(lines.clone()),
        _ => None,
    });
    lines.flatten().filter(|&line| !board.text.line_head(line, 64).trim().is_empty()).count()
}

/// How many cells and rows are off, if few enough for the file to be of this format.
pub fn legend_flaws(board: &Board) -> Option<usize> {
    let (rows, counts) = (board.rows.len(), board.tile_counts());
    let (known, all) = (counts.iter().sum::<usize>() - board.miscased().count(), board.cell_count());
    let width = board.common_width().unwrap_or(board.width);
    let uneven = board.rows.iter().filter(|row| row.len() != width).count();
    let has_floor = board.format.tiles.iter().zip(&counts).any(|(tile, &count)| tile.role == Role::Floor && count > 0);
    let fits = rows >= 2
        && width >= 2
        && has_floor
        && all - known <= (all / 20).max(2).min(all / 6)
        && uneven <= (rows / 4).max(2).min(rows / 2)
        && stray_lines(board) <= rows / 2;
    fits.then_some(all - known + uneven)
}

/// The share of its cells that are tiles. `None` with no legend.
pub fn legend_share(board: &Board) -> Option<f64> {
    let (known, all) = legend_fit(board);
    let is_all_spaces = all == 0 && board.cell_count() > 0 && board.format.space_is_tile();
    let share = if is_all_spaces { 1.0 } else { known as f64 / all.max(1) as f64 };
    board.format.has_legend().then_some(share)
}

/// Whether a literal in a file that the format claims is one of its boards. A pair of pairs of digits is not.
pub fn is_claimable(board: &Board, share: f64) -> bool {
    let is_numeric =
        board.rows.iter().flat_map(|row| row.counts()).all(|(value, _)| super::is_number(board.text_of(value)));
    share >= 0.75 && (board.width.min(board.height) > 2 || !is_numeric)
}

/// A quick refusal for most literals: the text lacks the goal or the box that a board of this format has.
pub fn has_aim_in(format: &Format, text: &str) -> bool {
    let is_aim = |role: Role| if format.movement == Movement::Push { role == Role::Box } else { role == Role::Goal };
    let holds =
        |wanted: &dyn Fn(Role) -> bool| format.tiles.iter().any(|tile| wanted(tile.role) && text.contains(&tile.value));
    holds(&is_aim) && holds(&Role::is_solid)
}

/// Whether the board's content alone says that it is of its format.
pub fn is_close(board: &Board) -> bool {
    match board.format.movement {
        Movement::Push => is_pushable(board) && legend_share(board) > Some(0.9),
        _ => board.cell_count() >= 9 && legend_flaws(board).is_some(),
    }
}

/// Other games are drawn with `#`, `.` and `*` too, but have no boxes that are still to be pushed.
pub fn is_pushable(board: &Board) -> bool {
    let count = |wanted: fn(Role) -> bool| board.tiles_where(move |tile| wanted(tile.role)).count();
    let (known, all) = legend_fit(board);
    let (players, boxes, targets) = (count(Role::is_start), count(Role::is_box), count(Role::is_target));
    board.rows.len() >= 3
        && all - known <= 2
        && players <= 2
        && boxes.abs_diff(targets) <= 2
        && count(|role| role == Role::Box) > 0
        && players + targets > 0
}
