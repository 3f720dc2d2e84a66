//! The openings in the outer wall of a maze with walls between its cells. They are its way in and out, or else holes.

use crate::board::fact::Flaw;
use crate::board::{Board, Cell, Fact, Wall, Walls};
use crate::format::{Direction, Role};
use crate::text::{Lines, Span, TextEdit, shifted, span_within};

/// Past this many holes, no more are noted.
const MOST_NOTED: usize = 1000;

/// Gives the board the start and the goal that no room's text shows.
pub fn read(board: &mut Board, walls: &Walls) {
    let is_unmarked = |wall: &Wall| !matches!(board.role_at(wall.room), Role::Start | Role::Goal);
    let unmarked = Vec::from_iter(in_reading_order(board, walls).filter(is_unmarked).take(MOST_NOTED));
    let mut unmarked = unmarked.into_iter();
    let place = |board: &Board, room: Cell| (room, board.span_of(room));
    if board.given_start().is_none() && !board.has_tile(|tile| tile.role.is_start()) {
        let room = unmarked.next().map_or(Cell::at(0, board.height - 1), |wall| wall.room);
        board.header.start = Some(place(board, room));
    }
    if board.given_goal().is_none() && !board.has_tile(|tile| tile.role == Role::Goal) {
        board.header.goal = unmarked.next().map(|wall| place(board, wall.room));
    }
    // Where a line is out of step with the posts, what looks like a hole may be none.
    if !board.facts.iter().any(|fact| matches!(fact, Fact::BrokenWall(_))) {
        let holes = Vec::from_iter(unmarked.map(|wall| Fact::Hole(hole(board, walls, wall))));
        board.facts.extend(holes);
    }
}

fn in_reading_order(board: &Board, walls: &Walls) -> impl Iterator<Item = Wall> {
    let (width, height) = (board.width, board.height);
    let wall = |x: usize, y: usize, side| Wall { room: Cell::at(x, y), side };
    let top = (0..width).map(move |x| wall(x, 0, Direction::Up));
    let sides = (0..height).flat_map(move |y| [wall(0, y, Direction::Left), wall(width - 1, y, Direction::Right)]);
    let bottom = (0..width).map(move |x| wall(x, height - 1, Direction::Down));
    top.chain(sides).chain(bottom).filter(|wall| !walls.is_in_slot(wall.slot()))
}

fn hole(board: &Board, walls: &Walls, wall: Wall) -> Flaw {
    let (lattice, (x, y)) = (walls.lattice, wall.slot());
    let line = board.rows[0].line() - 1 + y;
    let text = board.text.line_text(line);
    let (bar, dashes) = lattice.pieces(lattice.unindented(&text)).nth(x / 2).unwrap_or_default();
    let (gap, closed) = if y % 2 == 0 {
        (dashes, "-".repeat(lattice.run.into()))
    } else {
        // The spaces before a bar at the end may have been trimmed.
        let column = usize::from(lattice.indent) + x / 2 * (usize::from(lattice.run) + 1);
        let lacking = if bar.is_empty() { column.saturating_sub(text.chars().count()) } else { 0 };
        (bar, " ".repeat(lacking) + "|")
    };
    let span: Span = shifted(span_within(&text, gap), board.text.line_start(line));
    let message = format!(
        "The outer wall has a hole at {}. An opening is for the start or a goal, and the maze has those.",
        wall.room
    );
    let fixes = vec![("Wall the hole".into(), TextEdit::replace(span.clone(), closed))];
    Flaw { span, cell: Some(wall.room), message, fixes }
}
