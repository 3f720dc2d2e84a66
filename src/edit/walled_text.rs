//! The text of a maze with walls between its cells. Only the lines that change are written again.

use super::plan::{Plan, PlannedRow};
use super::walls::PlannedWalls;
use crate::board::Walls;
use crate::board::lattice::Lattice;
use crate::text::{Lines, TextEdit, difference, shifted};

pub fn text_edits(plan: &Plan, old: &Walls, new: &PlannedWalls) -> Vec<TextEdit> {
    let (text, first) = (&plan.board.text, plan.board.rows[0].line() - 1);
    let lattice = Lattice { columns: plan.len(0) as u32, ..old.lattice };
    let top = text.line_text(first);
    let indent = &top[..top.len() - lattice.unindented(&top).len()];
    // A line that is open at its end keeps its spaces only in a file that has such lines.
    let keeps_spaces = (first..first + old.line_count()).any(|line| text.line_text(line).ends_with(' '));
    let written = |line: usize| {
        let walls = new.along(line);
        let drawn = if line.is_multiple_of(2) {
            lattice.line_of_posts(|x| walls[x])
        } else {
            let rooms = rooms(plan, old.lattice, line / 2);
            lattice.line_of_rooms(|x| walls[x], |x| &rooms[x])
        };
        let whole = format!("{indent}{drawn}");
        if keeps_spaces { whole } else { whole.trim_end().into() }
    };
    let edit = |span: crate::text::Span, new: String| {
        let edit = difference(&text.byte_slice(span.clone()).into(), &new);
        TextEdit::replace(shifted(edit.span, span.start), edit.text)
    };
    let lines = 0..2 * plan.rows.len() + 1;
    if lines.len() != old.line_count() {
        let all = Vec::from_iter(lines.map(written)).join(text.line_ending(first));
        return vec![edit(text.lines_span(first..first + old.line_count()), all)];
    }
    let has_changed = |&line: &usize| {
        let is_kept = line % 2 == 0 || matches!(plan.rows[line / 2], PlannedRow::Kept(from) if from == line / 2);
        !is_kept || new.along(line) != old.along(line)
    };
    let edits = lines.filter(has_changed).map(|line| edit(text.line_span(first + line), written(line)));
    edits.filter(|edit| !edit.span.is_empty() || !edit.text.is_empty()).collect()
}

/// A room that keeps its value keeps its text, wherever in the room that stands.
fn rooms(plan: &Plan, lattice: Lattice, y: usize) -> Vec<String> {
    let (board, cells) = (plan.board, plan.cells(y));
    let mut rooms = Vec::from_iter(cells.iter().map(|cell| plan.values.text(cell.value).to_string()));
    if let PlannedRow::Kept(from) | PlannedRow::Changed(from, _) = plan.rows[y] {
        let row = board.text.text_at(board.row_span(from));
        for (x, (_, old)) in lattice.pieces(&row).enumerate().take(cells.len()) {
            if board.rows[from].get(x) == Some(cells[x].value) {
                rooms[x] = format!("{old:<0$}", usize::from(lattice.run));
            }
        }
    }
    rooms
}

/// A maze with only its outer wall.
pub fn blank<'a>(width: usize, height: usize, room: impl Fn(usize, usize) -> &'a str) -> String {
    let lattice = Lattice::usual(width);
    let mut text = lattice.line_of_posts(|_| true) + "\n";
    for y in 0..height {
        text += &(lattice.line_of_rooms(|x| x == 0 || x == width, |x| room(x, y)) + "\n");
        text += &(lattice.line_of_posts(|_| y + 1 == height) + "\n");
    }
    text
}
