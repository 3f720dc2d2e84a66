//! `ragged-row`: a row is shorter or longer than the board is wide.

use std::ops::Range;

use super::fix::{Fix, Fixer};
use super::{Findings, out_of_bounds, unknown_tile};
use crate::board::{Board, Cell, Fact, Row, Spelling, Value};
use crate::edit::{Edit, Plan, PlannedCell};
use crate::format::{Border, Code, Role, Severity};
use crate::text::wording::count;

/// What most likely made a row the wrong length, where the rows around it show that.
#[derive(PartialEq)]
pub enum Cause {
    StrippedLead,
    MissingSpace(usize),
    StraySpace(usize),
    Unclear,
}

pub fn uneven_rows(board: &Board) -> impl Iterator<Item = usize> {
    let applies = !board.format.ragged && board.common_width().is_none();
    let rows = if applies { board.drawn_rows() } else { 0..0 };
    rows.filter(|&y| board.rows[y].len() != board.width)
}

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    for fact in &board.facts {
        if let Fact::UnevenLine { span, found, first } = fact {
            let message = || {
                format!(
                    "This line has {}, but the grid is {} wide. The total is right, so values move between rows.",
                    count(found, "value"),
                    board.width
                )
            };
            findings.add_at_most(Severity::Warning, Code::RaggedRow, || (span.clone(), Some(*first), message()));
        }
    }
    let open_quote =
        board.facts.iter().find_map(|fact| if let Fact::OpenQuote(span) = fact { Some(span) } else { None });
    if let Some(span) = open_quote {
        let message =
            "This quote is not closed on its line. A cell cannot hold a line break, so the rows are not certain.";
        findings.add(Code::RaggedRow, || (span.clone(), None, message.into()));
        return;
    }
    for y in uneven_rows(board) {
        let is_explained = unknown_tile::explains_length(board, y) || out_of_bounds::explains_length(findings, y);
        let is_harmless = board.format.syntax.ignores_excess && board.rows[y].len() > board.width;
        if !is_explained {
            findings.add_at_most(
                if is_harmless { Severity::Warning } else { Severity::Error },
                Code::RaggedRow,
                || describe(board, y),
            );
        }
    }
}

/// A guessed board may be ragged on purpose. So a row is marked only where most agree, and spaces at its end do not explain it.
pub fn check_guess(findings: &mut Findings) {
    let board = findings.board;
    let mut lengths: Vec<usize> = board.rows.iter().map(Row::written_len).collect();
    lengths.sort_unstable();
    let width = lengths[lengths.len() / 2];
    if lengths.iter().filter(|&&length| length == width).count() * 4 < lengths.len() * 3 {
        return;
    }
    let has_spaces = board.count_text(" ") > 0;
    for (y, row) in board.rows.iter().enumerate() {
        let (length, solid) = (row.written_len(), row.solid_len());
        // Where rows end in spaces, or this one does, a short row has only been trimmed.
        let is_trimmed = length < width
            && has_spaces
            && (solid < length || board.rows.iter().any(|row| row.solid_len() < width && row.written_len() == width));
        if length != width && !is_trimmed && !(length > width && solid <= width) {
            let off = format!(
                "{} too {}",
                count(length.abs_diff(width), "cell"),
                if length < width { "short" } else { "long" }
            );
            let message = format!("Row {y} is {off}: it has {length}, and most rows have {width}.");
            findings
                .add_at_most(Severity::Warning, Code::RaggedRow, || (board.row_span(y), Some(Cell::at(0, y)), message));
        }
    }
}

fn describe(board: &Board, y: usize) -> (crate::text::Span, Option<Cell>, String) {
    let (length, width) = (board.rows[y].len(), board.width);
    let off =
        format!("{} too {}", count(length.abs_diff(width), "cell"), if length < width { "short" } else { "long" });
    let (cells, why): (Range<usize>, String) = match cause(board, y) {
        Cause::StrippedLead => (0..1, " It looks as if a leading space was stripped; a space is a tile here.".into()),
        Cause::MissingSpace(x) if x == length => {
            (length - 1..length, " It looks as if a trailing space was trimmed; a space is a tile here.".into())
        }
        Cause::MissingSpace(x) => (x..x + 1, " A space may be missing here; a space is a tile in this file.".into()),
        Cause::StraySpace(x) => (x..x + 1, format!(" The space at {} looks stray.", Cell::at(x, y))),
        Cause::Unclear if length > width => (width..length, String::new()),
        Cause::Unclear if board.spelling() == Spelling::CharsWithSpaces => {
            (0..length, " A space is a tile here, so one may be missing.".into())
        }
        Cause::Unclear => (0..length, String::new()),
    };
    let span = if cells.is_empty() { board.row_span(y) } else { board.places(y).run(cells.clone()) };
    (
        span,
        Some(Cell::at(cells.start, y)),
        format!("Row {y} is {off}: it has {length}, and the board is {width} wide.{why}"),
    )
}

/// Lines the row up with its neighbours, with a space added or taken away at each place in turn.
pub fn cause(board: &Board, y: usize) -> Cause {
    let (cells, width) = (board.rows[y].cells(), board.width);
    let Some(space) = board.values.get(" ").filter(|_| !cells.is_empty() && board.spelling().is_one_character()) else {
        return Cause::Unclear;
    };
    let near = y.saturating_sub(2)..(y + 3).min(board.rows.len());
    let models: Vec<&[Value]> = board.rows[near].iter().filter(|row| row.len() == width).map(Row::cells).collect();
    let matches = |x: usize, value: Value| models.iter().filter(|model| model.get(x) == Some(&value)).count() as isize;
    let gap = cells.len().abs_diff(width);
    if cells.len() > width {
        let mut score: isize = (1..cells.len()).map(|x| matches(x - 1, cells[x])).sum();
        let mut best = None;
        for x in (0..cells.len()).filter(|_| gap == 1) {
            best = best.max((cells[x] == space).then_some((score, x)));
            score += matches(x, cells[x]) - cells.get(x + 1).map_or(0, |&next| matches(x, next));
        }
        return best.map_or(Cause::Unclear, |(_, x)| Cause::StraySpace(x));
    }
    if board.spelling() != Spelling::CharsWithSpaces || gap > cells.len() + 8 {
        return Cause::Unclear;
    }
    let mut score: isize = (0..cells.len()).map(|x| matches(x + gap, cells[x])).sum();
    let mut best = None;
    for x in 0..=cells.len() {
        // Editors strip spaces at the ends; in the middle, a lost one was beside another.
        let is_end = x == 0 || x == cells.len();
        let fits = matches(x, space) > 0 && matches(x + gap - 1, space) > 0;
        let is_plausible = if is_end { fits } else { cells[x] == space };
        best = best.max(is_plausible.then_some((score + matches(x, space), is_end, x)));
        score += cells.get(x).map_or(0, |&value| matches(x, value) - matches(x + gap, value));
    }
    match best {
        Some((_, _, 0)) => Cause::StrippedLead,
        Some((_, _, x)) => Cause::MissingSpace(x),
        None => Cause::Unclear,
    }
}

/// Pads at the end, or where a space is seen to be missing.
pub fn pad(plan: &mut Plan, board: &Board, y: usize) -> Result<(), crate::edit::Refusal> {
    let length = board.rows[y].len();
    let (at, value) = match cause(board, y) {
        Cause::StrippedLead => (0, plan.value(" ")?),
        Cause::MissingSpace(x) => (x, plan.value(" ")?),
        _ => (length, plan.empty()?),
    };
    plan.cells_mut(y).splice(at..at, std::iter::repeat_n(value, board.width - length));
    Ok(())
}

/// The tile that the rows of the right length end in, where nearly all end in a wall. A few may end in a way out.
pub fn outer_wall(board: &Board) -> Option<Value> {
    let full = board.rows.iter().filter(|row| row.len() == board.width);
    let (mut ends, mut walls, mut open, mut first_wall) = (0, 0, 0, None);
    for end in full.filter_map(|row| row.get(board.width.checked_sub(1)?)) {
        ends += 1;
        match board.role(end) {
            role if role.is_solid() => (walls, first_wall) = (walls + 1, first_wall.or(Some(end))),
            Role::Floor if (open + 1) * 4 > board.rows.len() => return None,
            Role::Floor => open += 1,
            _ => {}
        }
    }
    if walls * 2 > ends.max(2) && open * 4 <= ends { first_wall } else { None }
}

/// Pads a row so that it ends in a wall: its own, or else one like that of the other rows.
fn pad_inside_wall(fixer: Fixer<'_>, y: usize) -> Option<Fix<'_>> {
    let board = fixer.board;
    let (width, last) = (board.width, board.rows[y].len().checked_sub(1)?);
    let own = board.rows[y].get(last).filter(|&value| board.role(value).is_solid());
    let wall = outer_wall(board).or(own.filter(|_| board.format.first(Role::Wall).is_some()))?;
    // A space that is put back inside the row moves its wall to the edge already.
    let is_padded_at_end = match cause(board, y) {
        Cause::Unclear => true,
        Cause::MissingSpace(x) => x > last && outer_wall(board).is_some(),
        Cause::StrippedLead | Cause::StraySpace(_) => false,
    };
    if !is_padded_at_end || board.format.empty().is_none() {
        return None;
    }
    Some(fixer.plan(format!("Pad the row to {width}, keeping its wall at the edge"), move |plan| {
        let wall = PlannedCell::new(own.unwrap_or(wall));
        let is_edge = (y == 0 || y + 1 == board.rows.len()) && own.is_some();
        let filler = if is_edge { wall } else { plan.empty()? };
        let cells = plan.cells_mut(y);
        let end = if own.is_some() { cells.pop().unwrap_or(wall) } else { wall };
        cells.resize(width - 1, filler);
        cells.push(end);
        Ok(())
    }))
}

pub fn fixes(fixer: Fixer<'_>) -> Vec<Fix<'_>> {
    let board = fixer.board;
    let Some((_, y)) = fixer.place() else { return Vec::new() };
    let width = board.width;
    if board.value_count().is_some() {
        return vec![fixer.edit(
            format!("Break the lines every {}", count(width, "value")),
            Edit::Resize { width: width as i64, height: board.height as i64, keep_border: false },
        )];
    }
    if board.rows[y].len() < width {
        let can_pad = board.format.empty().is_some() || cause(board, y) != Cause::Unclear;
        let mut fixes = Vec::new();
        if can_pad {
            fixes.push(fixer.plan(format!("Pad the row to {width}"), move |plan| pad(plan, board, y)));
        }
        if let Some(inside) = pad_inside_wall(fixer, y) {
            let is_walled =
                board.format.border != Border::Any || board.format.space_is_tile() || outer_wall(board).is_some();
            fixes.insert(if is_walled { 0 } else { fixes.len() }, inside);
        }
        return fixes;
    }
    let mut fixes = Vec::from_iter(out_of_bounds::put_back(fixer, y));
    if let Cause::StraySpace(x) = cause(board, y) {
        fixes.push(fixer.row("Remove the stray space", y, move |cells| _ = cells.remove(x)));
    }
    fixes.push(
        fixer
            .row(format!("Trim the row to {width}"), y, move |cells| cells.truncate(width))
            .dropping_tiles(fixer.has_tiles(&board.rows[y].cells()[width..])),
    );
    fixes.extend(out_of_bounds::enlarge(fixer, "Widen the board"));
    fixes
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    #[test]
    fn a_short_row_is_marked_whole_and_a_long_one_at_its_excess() {
        check(
            "level",
            "____\n«__»\n____\n",
            &["ragged-row: Row 1 is 2 cells too short: it has 2, and the board is 4 wide."],
        );
        check(
            "level",
            "____\n____«_»\n____\n",
            &["ragged-row: Row 1 is 1 cell too long: it has 5, and the board is 4 wide."],
        );
        check("grid", "3 2\nA B C\n«DEF»\n", &["ragged-row"]);
        check("grid", "3 3\n«AIB C»\nD E F\nG H I\n", &["ragged-row"]);
        check("level", "5 2\n«__»\n_===_\n«__»\n", &["ragged-row", "stray-text"]);
        check("so_long", "1111\n1P0E«C1»\n1111\n", &["ragged-row"]);
    }

    #[test]
    fn lost_spaces_are_named_where_space_is_a_tile() {
        let format = "cells = 'chars'\nempty = ' '";
        check(
            format,
            " ##.\n«#»..\n ##.\n",
            &[
                "ragged-row: Row 1 is 1 cell too short: it has 3, and the board is 4 wide. It looks as if a leading space was stripped; a space is a tile here.",
            ],
        );
        check(
            format,
            "####\n#.# \n#.«#»\n####\n",
            &[
                "ragged-row: Row 2 is 1 cell too short: it has 3, and the board is 4 wide. It looks as if a trailing space was trimmed; a space is a tile here.",
            ],
        );
        check(
            "pacman",
            "%%%%%%\n%P« ».%\n%   .%\n%%%%%%\n",
            &[
                "ragged-row: Row 1 is 1 cell too short: it has 5, and the board is 6 wide. A space may be missing here; a space is a tile in this file.",
            ],
        );
        check(
            "pacman",
            "%%%%%\n%P.« ».%\n%%%%%\n",
            &[
                "ragged-row: Row 1 is 1 cell too long: it has 6, and the board is 5 wide. The space at (3, 1) looks stray.",
            ],
        );
        check_fix(format, " ##.\n#..\n ##.\n", "Pad the row", " ##.\n #..\n ##.\n");
    }

    #[test]
    fn fixes_keep_the_spelling() {
        check_fix("maze", "O._._.\n_.W.\n_._._.\n", "Pad the row", "O._._.\n_.W._.\n_._._.\n");
        check_fix(
            "maze",
            "{\"O\", \"_\"},\n{\"W\"},\n{\"_\", \"_\"}\n",
            "Pad the row",
            "{\"O\", \"_\"},\n{\"W\",\"_\"},\n{\"_\", \"_\"}\n",
        );

        check_fix("grid", "2 3\nA B\nC D E\nF G\n", "Trim the row", "2 3\nA B\nC D\nF G\n");
        check_fix("grid", "2 3\nA B\nC D E\nF G\n", "Widen", "3 3\nA B _\nC D E\nF G _\n");
        check_fix("grid", "3 2\nA B\nC D E F\n", "Break the lines", "3 2\nA B C\nD E F\n");
        check_fix("so_long", "111111\n1PCE1\n111111\n", "Pad the row to 6, keeping", "111111\n1PCE01\n111111\n");
    }

    #[test]
    fn the_first_fix_keeps_an_outer_wall_whole() {
        check_fix("maze", "XXXXX\nXOWX\nXXXXX\n", "Pad", "XXXXX\nXOW_X\nXXXXX\n");
        check_fix("maze", "XXXXX\nXOW\nXXXXX\n", "Pad", "XXXXX\nXOW_X\nXXXXX\n");
        check_fix("maze", "XXXXX\nXO_WX\nXXX\n", "Pad", "XXXXX\nXO_WX\nXXXXX\n");
    }

    #[test]
    fn trimming_after_the_typing_puts_tiles_back() {
        check_fix("level", "______\n_==‸___P_\n______\n", "Trim 2 empty cells after", "______\n_==_P_\n______\n");
    }
}
