//! Which cells a selection in the text means.

use crate::board::{Board, Cell};
use crate::edit::Region;
use crate::text::Span;

/// The cursor's cell, or the rectangle between the two ends of a selection.
#[derive(Clone, Copy)]
pub struct Area {
    /// Where the selection starts in the text.
    pub anchor: Cell,
    pub corner: Cell,
    pub width: i64,
    pub height: i64,
}

impl Area {
    pub fn region(self) -> Region {
        Region { x: self.corner.x, y: self.corner.y, width: self.width, height: self.height }
    }
}

pub fn area(board: &Board, selection: &Span) -> Option<Area> {
    let text = &board.text;
    let inside = |cell: Cell| Cell { x: cell.x.min(board.width as i64 - 1), y: cell.y };
    if selection.is_empty() {
        return board.cell_at(selection.start).map(|anchor| Area { anchor, corner: anchor, width: 1, height: 1 });
    }
    // A selection may start in the header and end in the prose, or on the gap after a cell.
    let last_row = board.rows.len().checked_sub(1)?;
    let rows = board.row_span(0).start..board.row_span(last_row).end;
    let (start, end) = (selection.start.max(rows.start), selection.end.min(rows.end));
    let first = board.cell_at(start).filter(|_| start < end)?;
    let is_after = board.span_of(first).end <= start && board.written(first.plus((1, 0))).is_some();
    let anchor = first.plus((i64::from(is_after), 0));
    let last = board.cell_at(text.char_to_byte(text.byte_to_char(end - 1))).unwrap_or(anchor);
    let (a, b) = (inside(anchor), inside(last));
    Some(Area {
        anchor,
        corner: Cell { x: a.x.min(b.x), y: a.y },
        width: (a.x - b.x).abs() + 1,
        height: (b.y - a.y).max(0) + 1,
    })
}
