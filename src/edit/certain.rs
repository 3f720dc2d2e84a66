//! Knowing that an edit will not be refused, without making it. On a large board, making it takes too long to wait for.

use super::Edit;
use crate::board::{Arrangement, Board, Fact, MAX_BYTES, MAX_CELLS, MAX_LINES, Row, Spelling};

/// Whether the board reads as planned after any change of its cells that leaves it at least two by two.
pub fn is_predictable(board: &Board) -> bool {
    let format = &board.format;
    let has_size = board.header.size().is_some();
    let is_clear = |row: &Row| (row.is_all_tiles() || !format.has_legend()) && (row.len() > 2 || board.rows.len() == 1);
    (format.has_legend() || has_size)
        && format.empty().is_some()
        && matches!(board.spelling(), Spelling::Chars | Spelling::Spaced | Spelling::Dotted | Spelling::Csv(_))
        && board.arrangement == Arrangement::Lines
        && (crate::format::Layout { header: Vec::new(), ..format.layout.clone() }) == Default::default()
        && !format.syntax.guesses_layout
        && !format.layout.header.iter().any(|line| line.fields.contains(&crate::format::Field::Size))
        && board.width.min(board.height) > 2
        && board.facts.iter().all(|fact| matches!(fact, Fact::BlankLines(_)))
        && board.rows.iter().all(is_clear)
        && has_room(board, 0)
}

/// Whether the rectangle around the board, and this many more rows and columns, is within the limits.
fn has_room(board: &Board, more: usize) -> bool {
    let width = board.rows.iter().map(Row::len).fold(board.width, usize::max) + more;
    let height = board.height.max(board.rows.len()) + more;
    let longest = board.format.tiles.iter().map(|tile| tile.value.len()).max().unwrap_or(1);
    let cell_bytes = longest + usize::from(!board.spelling().is_one_character());
    let cells = width.saturating_mul(height);
    let bytes = cells.saturating_mul(cell_bytes).max(board.text.len_bytes() + (width + height) * cell_bytes);
    cells <= MAX_CELLS && width.max(height) + 64 < MAX_LINES && bytes.saturating_add(2 * height) <= MAX_BYTES
}

impl Edit {
    /// Whether it is sure to be accepted on a predictable board, given that it names cells and tiles that exist.
    pub fn is_certain(&self, board: &Board) -> bool {
        match self {
            Edit::InsertRow { .. } | Edit::InsertColumn { .. } => has_room(board, 1),
            Edit::Resize { width, height, .. } => *width.min(height) > 1,
            Edit::Convert { .. } => false,
            Edit::FlipX | Edit::FlipY | Edit::Rotate | Edit::Transpose | Edit::Within { .. } | Edit::Mirror { .. } => {
                board.format.tiles.iter().all(|tile| tile.direction.is_none())
            }
            _ => true,
        }
    }
}
