//! `open-border`: the border has a hole, or the floor leaks into the void.

use std::collections::VecDeque;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Findings;
use super::fix::{Fix, Site};
use crate::board::{Board, Cell, Fact, Spelling};
use crate::edit::Edit;
use crate::format::{Border, Code, Role};
use crate::play::{Cancelled, Watch};
use crate::text::wording::count;
use crate::text::{Lines, TextEdit};

/// Past this many cells, no stripped space is looked for: each guess searches the board again.
const MOST_GUESSED: usize = 1 << 14;

/// A board cut in two by a blank line has that one fault, whatever else its halves lack. Returns whether it is one.
pub fn check_cut(findings: &mut Findings) -> bool {
    let board = findings.board;
    let mut is_cut = false;
    for fact in &board.facts {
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

pub fn check(findings: &mut Findings, watch: &Watch) -> Result<(), Cancelled> {
    let board = findings.board;
    match board.format.border {
        _ if !findings.wants(Code::OpenBorder) => {}
        Border::Any => {}
        Border::Wall => check_ring(findings),
        Border::Enclosed => {
            watch.check()?;
            let holes = Shifted { board, row: None }.holes();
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
    let is_hole = |&value: &_| board.tile(value).is_some_and(|tile| !tile.role.is_solid());
    for (y, row) in board.rows.iter().enumerate().filter(|(_, row)| row.len() > 0) {
        let (cells, mut runs) = (row.cells(), Vec::new());
        if y == 0 || y + 1 == board.rows.len() {
            let mut x = 0;
            for run in cells.chunk_by(|a, b| is_hole(a) == is_hole(b)) {
                runs.extend(is_hole(&run[0]).then_some(x..x + run.len()));
                x += run.len();
            }
        } else if row.len() == width || board.format.ragged {
            runs.extend(
                [0, cells.len() - 1].into_iter().take(cells.len()).filter(|&x| is_hole(&cells[x])).map(|x| x..x + 1),
            );
        }
        for run in runs {
            findings.add(Code::OpenBorder, || hole(board, run, y, "The border has a hole"));
        }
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
        value.map_or(Role::Void, |value| self.board.tile(value).map_or(Role::Wall, |tile| tile.role))
    }

    fn is_inside(&self, cell: Cell) -> bool {
        !self.role(cell).is_solid() && self.role(cell) != Role::Void
    }

    fn touches_void(&self, cell: Cell) -> bool {
        cell.neighbours().iter().any(|&next| self.role(next) == Role::Void)
    }

    fn holes(&self) -> Vec<Cell> {
        let board = self.board;
        let moved = |cell: Cell| cell.plus((i64::from(self.row == Some(cell.y)), 0));
        // Where a space is floor it is the margin too, so only what the player gets to is inside.
        if board.format.tile(" ").is_some_and(|space| space.role != Role::Void) {
            return Vec::from_iter(
                board.tiles_where(|tile| tile.role.is_start()).next().and_then(|start| self.way_out(moved(start))),
            );
        }
        board
            .tiles_where(|tile| !tile.role.is_solid() && tile.role != Role::Void)
            .map(moved)
            .filter(|&cell| self.touches_void(cell))
            .collect()
    }

    /// The last gap between walls on the shortest way from `start` to the void.
    fn way_out(&self, start: Cell) -> Option<Cell> {
        let mut seen = FxHashSet::from_iter([start]);
        let mut visits = vec![(start, 0)];
        let mut queue = VecDeque::from([0]);
        while let Some(index) = queue.pop_front() {
            let cell = visits[index].0;
            if self.touches_void(cell) {
                let back = std::iter::successors(Some(index), |&index| (index > 0).then(|| visits[index].1))
                    .map(|index| visits[index].0);
                let is_wall = |cell: Cell, side| self.role(cell.plus(side)).is_solid();
                let is_gap = |&cell: &Cell| {
                    (is_wall(cell, (0, -1)) && is_wall(cell, (0, 1)))
                        || (is_wall(cell, (-1, 0)) && is_wall(cell, (1, 0)))
                };
                return back.take(4).filter(|&cell| self.role(cell) == Role::Floor).find(is_gap).or(Some(cell));
            }
            for next in cell.neighbours().into_iter().filter(|&next| self.is_inside(next) && seen.insert(next)) {
                queue.push_back(visits.len());
                visits.push((next, index));
            }
        }
        None
    }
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
    rows.into_iter().find(|&y| Shifted { board, row: Some(y) }.holes().is_empty()).map(|y| y as usize)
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

pub fn fixes(site: Site<'_>) -> Vec<Fix<'_>> {
    let (board, span) = (site.board, site.diagnostic.span.clone());
    let Some((x, y)) = site.place() else {
        return vec![Fix::text("Remove the blank line", vec![TextEdit::delete(span)])];
    };
    if board.format.border == Border::Enclosed && stripped_row(board, &Shifted { board, row: None }.holes()).is_some() {
        return vec![Fix::text("Put the leading space back", vec![TextEdit::insert(span.start, " ")])];
    }
    let Some(wall) = board.format.wall() else { return Vec::new() };
    if let Some(cells) = wide_gap(board, Cell::at(x, y)) {
        return vec![site.edit("Wall the hole", Edit::Paint { cells, value: wall.value.clone() })];
    }
    let (places, length) = (board.places(y), board.rows[y].len());
    let is_hole = |x: usize| places.cell(x).end <= span.end && !board.role(board.rows[y].cells()[x]).is_solid();
    let run = x..x + (x..length).take_while(|&x| is_hole(x)).count();
    vec![
        site.plan("Wall the hole", move |plan| plan.value(&wall.value).and_then(|wall| plan.put(y, run.clone(), wall))),
    ]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{CUB, check, check_fix};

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
