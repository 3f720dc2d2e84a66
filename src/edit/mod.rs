//! Edits: a board in, text edits out.
//!
//! Each one is planned as cells, written as the smallest change of text, and then read back. If the text does
//! not read as the plan, the edit is refused.

pub mod align;
pub mod blank;
mod certain;
mod checked;
mod convert;
pub mod export;
mod in_literal;
mod inline_rows;
mod notes;
mod paint;
mod plan;
mod reshape;
mod write;

use clap::Subcommand;
use serde::{Deserialize, Serialize};

pub use certain::is_predictable;
pub use checked::Edited;
pub use convert::SpellingChoice;
pub use plan::Plan;

use crate::board::{Board, Cell, Document};
use crate::text::wording::{count, quoted};

pub const NO_ROOM_FOR_PLATFORM: &str = "This platform won't fit in the level!";
pub const NOT_A_LOCATION: &str = "This is not a valid location!";

/// Why an edit changes nothing.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct Refusal(pub String);

pub fn value_at(board: &Board, cell: Cell) -> Result<&str, Refusal> {
    board.get(cell).map(|value| board.text_of(value)).ok_or_else(|| not_a_location(board, cell))
}

pub fn refuse<T>(message: impl Into<String>) -> Result<T, Refusal> {
    Err(Refusal(message.into()))
}

/// The variants are the subcommands of `gridls edit` and, as `gridls.…`, the server's commands.
#[derive(Clone, Debug, PartialEq, Eq, Subcommand, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "camelCase")]
pub enum Edit {
    /// Make every cell empty
    Clear,
    /// Add a platform of LENGTH cells, from (X, Y) rightwards
    #[serde(rename = "addPlatform")]
    Platform { x: i64, y: i64, length: i64 },
    /// Add an item at (X, Y)
    #[serde(rename = "addItem")]
    Item { x: i64, y: i64 },
    /// Set every cell of row Y
    SetRow { y: i64, value: String },
    /// Set one cell
    Set { x: i64, y: i64, value: String },
    /// Set a rectangle whose top left is (X, Y)
    Fill { x: i64, y: i64, width: i64, height: i64, value: String },
    /// Set the area of equal cells around (X, Y)
    Flood { x: i64, y: i64, value: String },
    /// Set every cell that holds OLD to NEW
    Replace { old: String, new: String },
    /// Set the outer ring of cells
    Border { value: String },
    /// Add an empty row before row Y
    InsertRow { y: i64 },
    /// Remove row Y
    DeleteRow { y: i64 },
    /// Add an empty column before column X
    InsertColumn { x: i64 },
    /// Remove column X
    DeleteColumn { x: i64 },
    /// Pad or trim at the right and the bottom
    Resize { width: i64, height: i64 },
    /// Mirror left to right
    FlipX,
    /// Mirror top to bottom
    FlipY,
    /// Turn a quarter clockwise
    Rotate,
    /// Swap rows and columns
    Transpose,
    /// Write the same cells in another spelling
    Convert { spelling: SpellingChoice },
    /// A stroke of a brush.
    #[command(skip)]
    Paint { cells: Vec<Cell>, value: String },
}

impl Edit {
    /// What it does, for an editor's undo list and messages.
    pub fn label(&self) -> String {
        let at = |x: &i64, y: &i64| Cell { x: *x, y: *y };
        match self {
            Edit::Clear => "Clear the level".into(),
            Edit::Platform { x, y, length } => format!("Add a platform at {}, length {length}", at(x, y)),
            Edit::Item { x, y } => format!("Add an item at {}", at(x, y)),
            Edit::SetRow { y, value } => format!("Set row {y} to {}", quoted(value)),
            Edit::Set { x, y, value } => format!("Set {} to {}", at(x, y), quoted(value)),
            Edit::Fill { width, height, value, .. } => format!("Fill {width}×{height} with {}", quoted(value)),
            Edit::Flood { x, y, value } => format!("Flood the area at {} with {}", at(x, y), quoted(value)),
            Edit::Replace { old, new } => format!("Replace {} with {}", quoted(old), quoted(new)),
            Edit::Border { value } => format!("Draw a border of {}", quoted(value)),
            Edit::InsertRow { y } => format!("Insert row {y}"),
            Edit::DeleteRow { y } => format!("Delete row {y}"),
            Edit::InsertColumn { x } => format!("Insert column {x}"),
            Edit::DeleteColumn { x } => format!("Delete column {x}"),
            Edit::Resize { width, height } => format!("Resize to {width}×{height}"),
            Edit::FlipX => "Flip left to right".into(),
            Edit::FlipY => "Flip top to bottom".into(),
            Edit::Rotate => "Rotate clockwise".into(),
            Edit::Transpose => "Transpose".into(),
            Edit::Convert { spelling } => format!("Convert to {}", spelling.name()),
            Edit::Paint { cells, value } => format!("Paint {} with {}", count(cells.len(), "cell"), quoted(value)),
        }
    }

    pub fn apply(&self, document: &Document, board: &Board) -> Result<Edited, Refusal> {
        let mut plan = Plan::new(board)?;
        match *self {
            Edit::Clear => plan.clear(),
            Edit::Platform { x, y, length } => plan.platform(Cell { x, y }, length),
            Edit::Item { x, y } => plan.item(Cell { x, y }),
            Edit::SetRow { y, ref value } => plan.set_row(y, value),
            Edit::Set { x, y, ref value } => plan.paint(&[Cell { x, y }], value),
            Edit::Paint { ref cells, ref value } => plan.paint(cells, value),
            Edit::Fill { x, y, width, height, ref value } => plan.fill(Cell { x, y }, width, height, value),
            Edit::Flood { x, y, ref value } => plan.flood(Cell { x, y }, value),
            Edit::Replace { ref old, ref new } => plan.replace(old, new),
            Edit::Border { ref value } => plan.border(value),
            Edit::InsertRow { y } => plan.insert_row(y),
            Edit::DeleteRow { y } => plan.delete_row(y),
            Edit::InsertColumn { x } => plan.insert_column(x),
            Edit::DeleteColumn { x } => plan.delete_column(x),
            Edit::Resize { width, height } => plan.resize(width, height),
            Edit::FlipX => plan.rearrange(false, |x, y, width, _| (width - 1 - x, y)),
            Edit::FlipY => plan.rearrange(false, |x, y, _, height| (x, height - 1 - y)),
            Edit::Rotate => plan.rearrange(true, |x, y, _, height| (y, height - 1 - x)),
            Edit::Transpose => plan.rearrange(true, |x, y, _, _| (y, x)),
            Edit::Convert { spelling } => return convert::convert(&plan, document, spelling),
        }?;
        Edited::of_plan(&plan, document)
    }
}

/// The refusal for a cell that the board does not have.
pub fn not_a_location(board: &Board, cell: Cell) -> Refusal {
    Refusal(match board.rows.get(cell.y as usize) {
        Some(row) if board.contains(cell) => {
            format!("{NOT_A_LOCATION} Row {} ends before {cell}: its length is {}.", cell.y, row.len())
        }
        _ => format!(
            "{NOT_A_LOCATION} {cell} is outside the {}×{} board.",
            board.width,
            board.height.min(board.rows.len())
        ),
    })
}

#[cfg(test)]
mod tests;
