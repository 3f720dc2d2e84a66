//! `open-border`: the border has a hole, or the floor leaks into the void.

use std::collections::VecDeque;
use std::ops::Range;

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::{Board, Cell, CellSet, Fact, Spelling};
use crate::edit::{Edit, Plan};
use crate::format::{Border, Code, Role, Severity};
use crate::play::{Budget, Stopped};
use crate::text::wording::count;
use crate::text::{Lines, TextEdit};

/// Past this many cells, no stripped space is looked for: each guess searches the board again.
const MOST_GUESSED: usize = 1 << 14;
/// Past this many cells that leak, the rest are not counted.
const MOST_HOLES: usize = 1 << 20;

/// A board cut in two by a blank line has that one fault, whatever else its halves lack. Returns whether it is one.
pub fn check_cut(findings: &mut Findings) -> bool {
    let board = findings.board;
    let mut is_cut = false;
    for fact in board.facts.iter().filter(|_| board.severity(Code::OpenBorder) == Severity::Error) {
        let Fact::CutInTwo { lines, is_upper_half } = fact else { continue };
        is_cut = true;
        if *is_upper_half {
            let span = board.text.line_start(lines.start)..board.text.line_to_byte(lines.end);
            findings.add(Code::OpenBorder, || {
                (span, None, "This blank line cuts the board in two, and leaves the halves open.".into())
            });
        }
    }
    is_cut
}

pub fn check(findings: &mut Findings) -> Result<(), Stopped> {
    let budget = findings.context.budget;
    let board = findings.board;
    match board.format.border {
        _ if !findings.wants(Code::OpenBorder) || board.walls.is_some() => {}
        Border::Any => {}
        Border::Wall => check_ring(findings),
        Border::Enclosed => {
            budget.spend(board.area())?;
            let holes = Shifted { board, row: None }.holes(budget)?;
            if let Some(y) = stripped_row(board, &holes) {
                let message = format!(
                    "Row {y} looks as if a leading space was stripped: the floor leaks out at {}, and would not with the space.",
                    holes[0]
                );
                findings.add(Code::OpenBorder, || (board.span_of(Cell::at(0, y)), Some(Cell::at(0, y)), message));
                return Ok(());
            }
            for run in holes.chunk_by(|a, b| a.plus((1, 0)) == *b) {
                let (x, y) = (run[0].x as usize, run[0].y as usize);
                findings.add(Code::OpenBorder, || hole(board, x..x + run.len(), y, "The floor leaks out of the level"));
            }
        }
    }
    Ok(())
}

fn hole(board: &Board, run: Range<usize>, y: usize, what: &str) -> (crate::text::Span, Option<Cell>, String) {
    let first = Cell::at(run.start, y);
    let extent = if run.len() > 1 { format!(", for {}", count(run.len(), "cell")) } else { String::new() };
    (board.places(y).run(run), Some(first), format!("{what} at {first}{extent}. A wall is needed there."))
}

fn check_ring(findings: &mut Findings) {
    let board = findings.board;
    let width = board.common_width().unwrap_or(board.width);
    // An unknown value, or a row of the wrong length, has its own diagnostic.
    let is_unknown_reported = findings.wants(Code::UnknownTile);
    let is_ragged_an_error = board.severity(Code::RaggedRow) == Severity::Error;
    let is_hole = |&value: &_| board.tile(value).map_or(!is_unknown_reported, |tile| !tile.role.is_solid());
    for (y, row) in board.rows.iter().enumerate().filter(|(_, row)| row.len() > 0) {
        let (length, mut runs) = (row.len(), Vec::new());
        let is_hole_at = |x: usize| row.get(x).as_ref().is_some_and(is_hole) && !is_tunnel(board, Cell::at(x, y));
        if y == 0 || y + 1 == board.rows.len() {
            let holes = Vec::from_iter((0..length).filter(|&x| is_hole_at(x)));
            runs.extend(holes.chunk_by(|a, b| a + 1 == *b).map(|run| run[0]..run[0] + run.len()));
        } else if length == width || board.format.ragged || !is_ragged_an_error {
            let ends = [0, length - 1].into_iter().take(length);
            runs.extend(ends.filter(|&x| is_hole_at(x)).map(|x| x..x + 1));
        }
        for run in runs {
            findings.add(Code::OpenBorder, || hole(board, run, y, "The border has a hole"));
        }
    }
}

/// Whether each edge that this cell is on wraps, and has no wall opposite it.
fn is_tunnel(board: &Board, cell: Cell) -> bool {
    let leads_on = |next: Cell| !board.role_at(next).is_solid() && board.role_at(next) != Role::Void;
    let mut ways_out = cell.neighbours().into_iter().filter(|&next| board.get(next).is_none());
    board.format.wrap.is_some() && ways_out.all(|next| leads_on(wrapped(board, next)))
}

/// Where a step to this cell leads, over an edge that wraps.
fn wrapped(board: &Board, Cell { x, y }: Cell) -> Cell {
    let ((wraps_x, wraps_y), width, height) = (board.format.wraps(), board.width.max(1), board.rows.len().max(1));
    Cell {
        x: if wraps_x { x.rem_euclid(width as i64) } else { x },
        y: if wraps_y { y.rem_euclid(height as i64) } else { y },
    }
}

/// A board, perhaps with one row moved a cell to the right.
struct Shifted<'a> {
    board: &'a Board,
    row: Option<i64>,
}

impl Shifted<'_> {
    fn role(&self, cell: Cell) -> Role {
        let value = self.board.written(cell.plus((-i64::from(self.row == Some(cell.y)), 0)));
        // An unknown value has its own diagnostic, so it does not leak.
        let unknown = || if self.board.reports(Code::UnknownTile) { Role::Wall } else { Role::Floor };
        value.map_or(Role::Void, |value| self.board.tile(value).map_or_else(unknown, |tile| tile.role))
    }

    fn touches_void(&self, cell: Cell) -> bool {
        cell.neighbours().iter().any(|&next| self.role(next) == Role::Void) && !is_tunnel(self.board, cell)
    }

    fn holes(&self, budget: &Budget) -> Result<Vec<Cell>, Stopped> {
        let board = self.board;
        let moved = |cell: Cell| cell.plus((i64::from(self.row == Some(cell.y)), 0));
        // Where a space is floor it is the margin too, so only what the player gets to is inside.
        if board.format.margin_is_floor() {
            let Some(start) = board.tiles_where(|tile| tile.role.is_start()).next() else { return Ok(Vec::new()) };
            return self.way_out(moved(start), budget).map(Vec::from_iter);
        }
        let mut holes = Vec::new();
        for (count, cell) in board.tiles_where(|tile| !tile.role.is_solid() && tile.role != Role::Void).enumerate() {
            budget.tick(count)?;
            holes.extend(Some(moved(cell)).filter(|&cell| holes.len() < MOST_HOLES && self.touches_void(cell)));
        }
        Ok(holes)
    }

    /// The last gap between walls on the shortest way from `start` to the void.
    fn way_out(&self, start: Cell, budget: &Budget) -> Result<Option<Cell>, Stopped> {
        let mut seen = CellSet::new(&self.board.rows);
        seen.insert(start);
        let is_wall = |cell: Cell, side| self.role(cell.plus(side)).is_solid();
        let is_gap = |cell: Cell| {
            let is_between = |(dx, dy): (i64, i64)| is_wall(cell, (dx, dy)) && is_wall(cell, (-dx, -dy));
            self.role(cell) == Role::Floor && (is_between((0, 1)) || is_between((1, 0)))
        };
        // Each cell comes with the last few on the way to it.
        let mut queue = VecDeque::from([[start; 4]]);
        let mut count = 0;
        while let Some(way @ [cell, second, third, _]) = queue.pop_front() {
            if self.touches_void(cell) {
                return Ok(way.into_iter().find(|&cell| is_gap(cell)).or(Some(cell)));
            }
            let beside = cell.neighbours().into_iter().map(|next| wrapped(self.board, next));
            let open = beside.filter(|&next| !self.role(next).is_solid() && seen.insert(next));
            queue.extend(open.map(|next| [next, cell, second, third]));
            count += 1;
            budget.tick(count)?;
        }
        Ok(None)
    }
}

/// Whether the board has no hole once row `y` is moved right. It is small, so this takes no budget.
fn closes_when_moved(board: &Board, y: i64) -> bool {
    Budget::unlimited_for(|budget| Shifted { board, row: Some(y) }.holes(budget)).is_empty()
}

/// A row beside the first hole that closes every hole when it moves right.
fn stripped_row(board: &Board, holes: &[Cell]) -> Option<usize> {
    let first = holes
        .first()
        .filter(|_| board.spelling() == Spelling::CharsWithSpaces && board.cell_count() <= MOST_GUESSED)?;
    let is_indented = |y: i64| board.get(Cell { x: 0, y }).is_some_and(|value| board.text_of(value) == " ");
    let rows = [first.y, first.y - 1, first.y + 1]
        .into_iter()
        .filter(|&y| board.contains(Cell { x: 0, y }) && (y - 1..=y + 1).any(is_indented));
    rows.into_iter().find(|&y| closes_when_moved(board, y)).map(|y| y as usize)
}

/// Where a space is floor, a leak is reported at one cell. This is the whole gap in the edge, from wall to wall.
fn wide_gap(board: &Board, hole: Cell) -> Option<Vec<Cell>> {
    let grid = Shifted { board, row: None };
    let is_gap = |cell: Cell| grid.role(cell) == Role::Floor && grid.touches_void(cell);
    let along = |way: (i64, i64)| {
        let cells = Vec::from_iter(
            std::iter::successors(Some(hole), |cell| Some(cell.plus(way))).take_while(|&cell| is_gap(cell)),
        );
        grid.role(cells.last()?.plus(way)).is_solid().then_some(cells)
    };
    let across = |(x, y): (i64, i64)| Some([&along((-x, -y))?[..], &along((x, y))?[1..]].concat());
    [(1, 0), (0, 1)].into_iter().filter(|_| board.format.empty() == Some(" ")).find_map(across)
}

pub fn fixes(fixer: Fixer<'_>) -> Vec<Fix<'_>> {
    let (board, span) = (fixer.board, fixer.diagnostic.span.clone());
    if board.walls.is_some() {
        return super::broken_wall::fixes(fixer);
    }
    let Some((x, y)) = fixer.place() else {
        return vec![fixer.text("Remove the blank line", vec![TextEdit::delete(span)])];
    };
    let holes = || Budget::unlimited_for(|budget| Shifted { board, row: None }.holes(budget));
    if board.format.border == Border::Enclosed
        && board.cell_count() <= MOST_GUESSED
        && stripped_row(board, &holes()).is_some()
    {
        return vec![fixer.text("Put the leading space back", vec![TextEdit::insert(span.start, " ")])];
    }
    let Some(wall) = board.format.wall() else { return Vec::new() };
    if let Some(cells) = wide_gap(board, Cell::at(x, y)) {
        return vec![fixer.edit("Wall the hole", Edit::Paint { cells, value: wall.value.clone() })];
    }
    let (places, length) = (board.places(y), board.rows[y].len());
    let is_hole = |x: usize| places.cell(x).end <= span.end && !board.role(board.rows[y].cells()[x]).is_solid();
    let run = x..x + (x..length).take_while(|&x| is_hole(x)).count();
    let drops_tiles = fixer.has_tiles(&board.rows[y].cells()[run.clone()]);
    let wall_it = move |plan: &mut Plan| plan.value(&wall.value).and_then(|wall| plan.put(y, run.clone(), wall));
    vec![fixer.plan("Wall the hole", wall_it).dropping_tiles(drops_tiles)]
}

#[cfg(test)]
mod tests {
    use crate::format::Code;
    use crate::rules::testing::{CUB, check, check_fix};

    #[test]
    fn a_cut_board_with_this_rule_off_shows_its_other_faults() {
        let off = "extends = 'sokoban'\nrules = { open-border = 'off' }";
        assert!(crate::rules::testing::errors(off, "######\n#@$$.#\n\n#    #\n######\n").contains(&Code::TileCount));
    }

    #[test]
    fn a_ring_has_one_diagnostic_a_hole() {
        check(
            "so_long",
            "11«00»1\n1PCE1\n«0»0001\n11111\n",
            &["open-border: The border has a hole at (2, 0), for 2 cells. A wall is needed there.", "open-border"],
        );
        check_fix("so_long", "11001\n1PCE1\n11111\n", "Wall", "11111\n1PCE1\n11111\n");
    }

    #[test]
    fn a_wide_gap_is_walled_whole() {
        check_fix("sokoban", "##  #\n#@$.#\n#####\n", "Wall", "#####\n#@$.#\n#####\n");
    }

    #[test]
    fn floor_beside_the_void_leaks() {
        check(
            "cub3d",
            &format!("{CUB}1111\n1N«0»1\n11 1\n"),
            &["open-border: The floor leaks out of the level at (2, 1). A wall is needed there."],
        );
        check(
            "sokoban",
            "  #####\n  « »@$.#\n  #####\n",
            &["open-border: The floor leaks out of the level at (2, 1). A wall is needed there."],
        );
    }

    #[test]
    fn a_stripped_space_and_a_blank_line_are_named() {
        check(
            "cub3d",
            &format!("{CUB}«1»1\n 1N1\n 111\n"),
            &[
                "open-border: Row 0 looks as if a leading space was stripped: the floor leaks out at (2, 1), and would not with the space.",
            ],
        );
        check_fix(
            "sokoban",
            "  ###
#@$.#
  ###
",
            "Put the leading",
            "  ###
 #@$.#
  ###
",
        );
        check(
            "sokoban",
            "#####\n#@$.#\n«\n»#   #\n#####\n",
            &["open-border: This blank line cuts the board in two, and leaves the halves open."],
        );
        check_fix("sokoban", "#####\n#@$.#\n\n#####\n", "Remove the blank", "#####\n#@$.#\n#####\n");
    }
}
