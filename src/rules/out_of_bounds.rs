//! `platform-out-of-bounds` and `item-out-of-bounds`: something lies past the width or below the height.

use std::ops::Range;

use super::fix::{Fix, Fixer};
use super::{Findings, unknown_tile};
use crate::board::{Board, Cell, Row};
use crate::edit::{Edit, NO_ROOM_FOR_PLATFORM, NOT_A_LOCATION};
use crate::format::{Code, Role};
use crate::text::wording::count;

/// The platforms and items of a row that are not wholly inside the board.
fn outside(board: &Board, y: usize) -> Vec<(Code, Range<usize>)> {
    let cells = board.rows[y].cells();
    let mut x = if y < board.height { board.width } else { 0 };
    // Where a wall sticks out too, the whole row has shifted: that is a ragged row.
    if x >= cells.len()
        || (y < board.height && board.format.syntax.ignores_excess)
        || cells[x..].iter().any(|&value| board.role(value) == Role::Wall)
        || unknown_tile::explains_length(board, y)
    {
        return Vec::new();
    }
    let mut found = Vec::new();
    while x < cells.len() {
        let run = if board.role(cells[x]) == Role::Platform { board.run_at(x, y) } else { x..x + 1 };
        match board.role(cells[x]) {
            Role::Platform => found.push((Code::PlatformOutOfBounds, run.clone())),
            Role::Item => found.push((Code::ItemOutOfBounds, run.clone())),
            _ => {}
        }
        x = run.end;
    }
    found
}

pub fn explains_length(findings: &Findings, y: usize) -> bool {
    let board = findings.board;
    board.rows[y].len() > board.width && outside(board, y).iter().any(|&(code, _)| findings.wants(code))
}

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    let (width, height) = (board.width, board.height);
    for y in board.drawn_rows().filter(|&y| y >= height || board.rows[y].len() > width) {
        let places = std::cell::LazyCell::new(|| board.places(y));
        for (code, run) in outside(board, y) {
            findings.add(code, || {
                let first = Cell::at(run.start, y);
                let message = match code {
                    Code::ItemOutOfBounds => {
                        format!("{NOT_A_LOCATION} The item is at {first}, and the level is {width}×{height}.")
                    }
                    _ if y >= height => {
                        format!("{NO_ROOM_FOR_PLATFORM} It is in row {y}, and the level's last row is {}.", height - 1)
                    }
                    _ => format!(
                        "{NO_ROOM_FOR_PLATFORM} It runs from x = {} to {}, and the level is {width} wide: {} too far.",
                        run.start,
                        run.end - 1,
                        count(run.end - width, "cell")
                    ),
                };
                (places.run(run), Some(first), message)
            });
        }
    }
}

/// Grows the board until every cell is inside.
pub fn enlarge<'a>(fixer: Fixer<'a>, verb: &str) -> Option<Fix<'a>> {
    let board = fixer.board;
    let (width, height) = (board.rows.iter().map(Row::len).max()?.max(board.width), board.height.max(board.rows.len()));
    board.format.empty().map(|_| {
        fixer.edit(
            format!("{verb} to {width}×{height}"),
            Edit::Resize { width: width as i64, height: height as i64, keep_border: false },
        )
    })
}

/// Typing into a row pushes the rest along. This takes out the empty cells after the typing instead of the row's end.
pub fn put_back(fixer: Fixer<'_>, y: usize) -> Option<Fix<'_>> {
    let board = fixer.board;
    let (cells, places) = (board.rows.get(y)?.cells(), board.places(y));
    let excess = cells.len().checked_sub(board.width).filter(|&excess| excess > 0)?;
    let typed = fixer.typed.filter(|typed| (places.row.start..=places.row.end).contains(typed))?;
    let from = (0..cells.len()).find(|&x| places.cell(x).start >= typed)?;
    let empty = board.values.get(board.format.empty()?)?;
    let at = from + cells[from..].iter().position(|&value| value == empty)?;
    cells.get(at..at + excess)?.iter().all(|&value| value == empty).then(|| {
        fixer.row(
            format!("Trim {} after the typing, putting shifted tiles back", count(excess, "empty cell")),
            y,
            move |cells| drop(cells.drain(at..at + excess)),
        )
    })
}

pub fn fixes(fixer: Fixer<'_>) -> Vec<Fix<'_>> {
    let board = fixer.board;
    let Some((x, y)) = fixer.place() else { return Vec::new() };
    let (cells, width) = (board.rows[y].cells(), board.width);
    let is_platform = fixer.diagnostic.code == Code::PlatformOutOfBounds;
    let run = if is_platform { board.run_at(x, y) } else { x..x + 1 };
    let is_in_a_row = y < board.height;

    // Empties `gone`, moves the platform to `to` if there is one, and drops the empty cells past the width.
    let rewrite = |title: String, gone: Range<usize>, to: Option<usize>| {
        let run = run.clone();
        fixer.plan(title, move |plan| {
            let empty = plan.empty()?;
            let cells = plan.cells_mut(y);
            let moved = cells[run.clone()].to_vec();
            cells[gone.clone()].fill(empty);
            to.into_iter().for_each(|to| cells[to..to + moved.len()].copy_from_slice(&moved));
            while cells.len() > width && cells.pop_if(|last| last.value == empty.value).is_some() {}
            Ok(())
        })
    };
    let mut fixes = Vec::from_iter(put_back(fixer, y).filter(|_| is_in_a_row));
    if is_platform && is_in_a_row && run.start < width {
        fixes.push(
            rewrite(format!("Shorten the platform to {}", width - run.start), width..run.end, None)
                .dropping_tiles(true),
        );
    } else {
        fixes.push(
            rewrite(format!("Remove the {}", if is_platform { "platform" } else { "item" }), run.clone(), None)
                .dropping_tiles(true),
        );
    }
    let to = width.checked_sub(run.len()).filter(|_| is_platform && is_in_a_row);
    if let Some(to) =
        to.filter(|&to| cells[to..run.start.min(width)].iter().all(|&value| board.role(value) == Role::Floor))
    {
        fixes.push(rewrite(format!("Shift the platform left by {}", run.start - to), run.clone(), Some(to)));
    }
    fixes.extend(enlarge(fixer, "Enlarge the level"));
    fixes
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    #[test]
    fn the_whole_platform_is_marked() {
        check(
            "level",
            "____\n__«====»\n____\n",
            &[
                "platform-out-of-bounds: This platform won't fit in the level! It runs from x = 2 to 5, and the level is 4 wide: 2 cells too far.",
            ],
        );
        check(
            "level",
            "«3 1»\n___\n«==»_\n",
            &[
                "size-mismatch",
                "platform-out-of-bounds: This platform won't fit in the level! It is in row 1, and the level's last row is 0.",
            ],
        );
        check(
            "level",
            "3 2\n___\n_=__«P»\n",
            &["item-out-of-bounds: This is not a valid location! The item is at (4, 1), and the level is 3×2."],
        );
    }

    #[test]
    fn each_fix_leaves_a_sound_level() {
        let level = "4 2\n____\n__===_\n";
        check_fix("level", level, "Shorten", "4 2\n____\n__==\n");
        check_fix("level", level, "Shift", "4 2\n____\n_===\n");
        check_fix("level", level, "Enlarge", "6 2\n______\n__===_\n");
        check_fix("level", "3 2\n___\n_=__P\n", "Remove the item", "3 2\n___\n_=_\n");
        check_fix("level", "_____\nP‸___==\n_____\n", "Trim 1 empty cell after", "_____\nP__==\n_____\n");
    }
}
