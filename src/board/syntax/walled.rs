//! A maze that is drawn with its walls between the cells.

use std::ops::Range;
use std::sync::Arc;

use ropey::Rope;

use super::Syntax;
use crate::board::lattice::Lattice;
use crate::board::read::header::TITLE_LINES;
use crate::board::read::source::{Source, TooLarge, filled_lines};
use crate::board::read::{openings, slips};
use crate::board::scan::{Scan, TooManyCells};
use crate::board::{Board, Document, Fact, MAX_CELLS, Spelling, Walls};
use crate::format::Format;
use crate::text::Lines;

const LONGEST_WALL: usize = 4;
/// This many lines of posts decide the lattice, so that a slip in one does not move it.
const VOTERS: usize = 5;

pub struct Walled;

impl Syntax for Walled {
    fn could_be(&self, sample: &Document, _is_cut: bool) -> bool {
        !sample.boards[0].rows.is_empty()
    }

    /// A table is drawn with the same lines, but has text in its cells.
    fn flaws(&self, format: &Arc<Format>, sample: &str, _is_cut: bool) -> Option<usize> {
        sample.lines().take(TITLE_LINES).find(|line| is_line_of_posts(line))?;
        let board = &Document::new(sample, format.clone()).boards[0];
        let (rooms, known) = (board.cell_count(), board.tile_counts().iter().sum::<usize>());
        let slips = board.facts.iter().filter(|fact| matches!(fact, Fact::BrokenWall(_))).count();
        // A second maze, or the rest of one that a blank line has cut, is reported once the file is claimed.
        let is_prose = |line: &&str| !line.trim().is_empty() && !line.trim_start().starts_with(['+', 'o', '|']);
        let is_alone = sample.lines().filter(is_prose).count() <= board.rows.len().clamp(2, TITLE_LINES);
        let has_way_through = board
            .walls
            .as_ref()
            .is_some_and(|walls| (0..walls.line_count()).any(|line| walls.along(line).contains(&false)));
        let most_unknown = (rooms / 8).max(usize::from(has_way_through && rooms >= 4));
        let fits = rooms > 1 && rooms - known <= most_unknown && slips <= board.rows.len().max(2) && is_alone;
        fits.then_some(rooms - known + slips)
    }

    fn read(&self, source: &mut Source) -> Result<Vec<Board>, TooLarge> {
        let Some((first, lattice)) = find_lattice(source.text) else { return Ok(vec![source.board()]) };
        if lattice.columns as usize * source.line_count() > 2 * MAX_CELLS {
            return Err(TooManyCells.into());
        }
        source.scanner.scan_all(source.text, Spelling::Walled(lattice))?;
        let (lines, mut board) = (extent(source, first), source.board());
        note_stray_text(source, &mut board, &lines);
        let walls = read_lines(source, &mut board, lattice, lines);
        if !board.rows.is_empty() {
            (board.width, board.height) = (lattice.columns as usize, board.rows.len());
            openings::read(&mut board, &walls);
            board.walls = Some(Arc::new(walls));
        }
        Ok(vec![board])
    }
}

fn is_line_of_posts(line: &str) -> bool {
    let drawn = line.trim();
    let others = drawn.bytes().filter(|byte| !b"+o- ".contains(byte)).count();
    let posts = memchr::memchr2_iter(b'+', b'o', drawn.as_bytes()).count();
    others <= 1 && others * 4 < drawn.len() && (posts > 1 || (posts == 1 && drawn.contains('-')))
}

/// The earliest of the most common.
fn commonest<T: Copy + PartialEq>(all: &[T]) -> Option<T> {
    all.iter().rev().copied().max_by_key(|one| all.iter().filter(|&other| other == one).count())
}

/// The maze's first line, and its lattice.
fn find_lattice(text: &Rope) -> Option<(usize, Lattice)> {
    let lines = filled_lines(text, 0).take(TITLE_LINES + 2 * VOTERS).map(|line| (line, text.line_text(line)));
    let voters = Vec::from_iter(lines.filter(|(_, text)| is_line_of_posts(text)).take(VOTERS));
    let vote =
        |opinion: &dyn Fn(&str) -> usize| commonest(&Vec::from_iter(voters.iter().map(|(_, line)| opinion(line))));
    let gaps = voters.iter().flat_map(|(_, line)| line.trim().split(['+', 'o']).take(VOTERS + 1)).map(str::len);
    let run = commonest(&Vec::from_iter(gaps.filter(|gap| (1..=LONGEST_WALL).contains(gap))))?;
    let indent = vote(&|line| line.len() - line.trim_start().len())?;
    let columns = vote(&|line| (line.trim_end().len().saturating_sub(indent + 1) + run / 2) / (run + 1))?;
    let post = vote(&|line| line.bytes().find(|byte| b"+o".contains(byte)).unwrap_or(b'+').into())?;
    let lattice = Lattice {
        post: post as u8,
        run: run as u8,
        indent: indent.try_into().ok()?,
        columns: u32::try_from(columns).ok().filter(|&columns| columns > 0)?,
    };
    Some((voters[0].0, lattice))
}

fn has_posts(scan: &Scan) -> bool {
    scan.fence.as_ref().is_some_and(|fence| fence.has_posts)
}

/// The lines of the maze. A line with no bar is one of its rows only between two lines of posts.
fn extent(source: &Source, first: usize) -> Range<usize> {
    let has_bars = |line: usize| source.text.line_head(line, 256).trim_start().starts_with('|');
    let is_posts = |line: usize| line < source.line_count() && has_posts(source.scan(line));
    // A blank line between two closed lines parts two mazes.
    let is_closed = |line: usize| source.text.line_text(line).trim().matches(' ').count() <= 2 * LONGEST_WALL;
    let parts_mazes = |line: usize| {
        source.text.line_head(line, 256).trim().is_empty()
            && line > first + 1
            && is_closed(line - 1)
            && is_closed(line + 1)
    };
    let is_inside = |&line: &usize| {
        let is_walled = source.scan(line).fence.as_ref().is_some_and(|fence| fence.walls[0]);
        let is_between = || is_posts(line - 1) && is_posts(line + 1) && (is_walled || !parts_mazes(line));
        is_posts(line) || is_between() || has_bars(line)
    };
    let start = first - (0..first).rev().take_while(|&line| has_bars(line)).count();
    start..first + 1 + (first + 1..source.line_count()).take_while(is_inside).count()
}

fn note_stray_text(source: &Source, board: &mut Board, maze: &Range<usize>) {
    for (lines, is_above) in [(0..maze.start, true), (maze.end..source.line_count(), false)] {
        let mut filled = source.filled(lines);
        if let Some(first) = filled.next() {
            board.facts.push(Fact::StrayText { lines: first..filled.last().unwrap_or(first) + 1, is_above });
        }
    }
}

/// Gives the board its rows. A line of posts that is missing is taken for a whole wall.
fn read_lines(source: &mut Source, board: &mut Board, lattice: Lattice, lines: Range<usize>) -> Walls {
    let mut walls = Walls { lattice, lines: Vec::with_capacity(lines.len()) };
    let whole_wall =
        |source: &mut Source| source.scanner.scan(&lattice.line_of_posts(|_| true), Spelling::Walled(lattice));
    board.rows.reserve(lines.len() / 2);
    for line in lines.clone() {
        let scan = source.scan(line).clone();
        slips::note(board, line, &scan, lattice);
        match (has_posts(&scan), walls.lines.len().is_multiple_of(2)) {
            (true, false) => {
                slips::note_extra_posts(board, line);
                continue;
            }
            (false, true) => {
                slips::note_missing_posts(board, line, lattice, true);
                walls.lines.push(whole_wall(source));
            }
            _ => {}
        }
        if !has_posts(&scan) {
            board.rows.push(source.row(line));
        }
        walls.lines.push(scan);
    }
    if walls.lines.len().is_multiple_of(2) {
        slips::note_missing_posts(board, lines.end - 1, lattice, false);
        walls.lines.push(whole_wall(source));
    }
    walls
}
