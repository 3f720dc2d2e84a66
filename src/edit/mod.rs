//! Edits: a board in, text edits out.
//!
//! Each one is planned as cells, written as the smallest change of text, and then read back. If the text does
//! not read as the plan, the edit is refused.

pub mod align;
mod bare;
pub mod blank;
pub mod catalogue;
mod cell_text;
mod certain;
mod checked;
mod convert;
pub mod export;
mod inline_rows;
mod line_rows;
mod new_board;
mod notes;
mod outer_wall;
pub mod pack;
mod paint;
mod plan;
mod quoting;
pub mod region;
mod reshape;
mod row_text;
pub mod solution;
mod speller;
mod string_rows;
pub mod stroke;
mod style;
mod turn;
mod walled_text;
mod walls;
mod write;

use clap::Subcommand;
use serde::{Deserialize, Serialize};

pub use cell_text::PlannedCell;
pub use certain::is_predictable;
pub use checked::Edited;
pub use convert::SpellingChoice;
pub use plan::Plan;
pub use region::Region;
pub use stroke::Stroke;
pub use turn::Side;
pub use walls::WallState;

use turn::Turn;

use crate::board::{Board, Cell, Document, Wall};
use crate::format::Direction;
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
/// A `display_name` is the edit's place in the editors' menus.
#[derive(Clone, Debug, PartialEq, Eq, Subcommand, Serialize, Deserialize)]
#[serde(tag = "edit", rename_all = "camelCase", rename_all_fields = "camelCase")]
pub enum Edit {
    /// Make every cell empty
    #[command(display_name = "Clear level")]
    Clear,
    /// Add a platform of LENGTH cells, from (X, Y) rightwards
    #[serde(rename = "addPlatform")]
    #[command(display_name = "Add platform")]
    Platform { x: i64, y: i64, length: i64 },
    /// Add an item at (X, Y)
    #[serde(rename = "addItem")]
    #[command(display_name = "Add item")]
    Item { x: i64, y: i64 },
    /// Set every cell of row Y
    #[command(display_name = "Set row")]
    SetRow { y: i64, value: String },
    /// Set one cell
    #[command(display_name = "Paint/Set cell")]
    Set { x: i64, y: i64, value: String },
    /// Set a rectangle whose top left is (X, Y)
    #[command(display_name = "Paint/Fill rectangle")]
    Fill { x: i64, y: i64, width: i64, height: i64, value: String },
    /// Set the area of equal cells around (X, Y)
    #[command(display_name = "Paint/Flood fill")]
    Flood { x: i64, y: i64, value: String },
    /// Set every cell that holds OLD to NEW
    #[command(display_name = "Paint/Replace value")]
    Replace { old: String, new: String },
    /// Set the outer ring of cells
    #[command(display_name = "Paint/Draw border")]
    Border { value: String },
    /// Put up or take down the wall on one side of the room (X, Y), in a walled maze
    #[command(display_name = "Paint/Set wall")]
    Wall {
        x: i64,
        y: i64,
        /// the side of the room
        side: Direction,
        /// whether there is a wall
        state: WallState,
    },
    /// Add an empty row before row Y
    #[command(display_name = "Reshape/Insert row")]
    InsertRow {
        y: i64,
        /// Continue the outer wall through the new row
        #[arg(long)]
        #[serde(default)]
        keep_border: bool,
    },
    /// Remove row Y
    #[command(display_name = "Reshape/Delete row")]
    DeleteRow { y: i64 },
    /// Add an empty column before column X
    #[command(display_name = "Reshape/Insert column")]
    InsertColumn {
        x: i64,
        /// Continue the outer wall through the new column
        #[arg(long)]
        #[serde(default)]
        keep_border: bool,
    },
    /// Remove column X
    #[command(display_name = "Reshape/Delete column")]
    DeleteColumn { x: i64 },
    /// Pad or trim at the right and the bottom
    #[command(display_name = "Reshape/Resize board")]
    Resize {
        width: i64,
        height: i64,
        /// Keep the last row and column last, so that a wall around the board stays whole
        #[arg(long)]
        #[serde(default)]
        keep_border: bool,
    },
    /// Mirror left to right
    #[command(display_name = "Reshape/Flip left to right")]
    FlipX,
    /// Mirror top to bottom
    #[command(display_name = "Reshape/Flip top to bottom")]
    FlipY,
    /// Turn a quarter clockwise
    #[command(display_name = "Reshape/Rotate clockwise")]
    Rotate,
    /// Swap rows and columns
    #[command(display_name = "Reshape/Transpose board")]
    Transpose,
    /// Write the same cells in another spelling
    #[command(display_name = "Spelling/Convert spelling")]
    Convert { spelling: SpellingChoice },
    /// Write a rectangle over the cells from (TO_X, TO_Y)
    #[command(display_name = "Rectangles/Duplicate rectangle")]
    Copy { x: i64, y: i64, width: i64, height: i64, to_x: i64, to_y: i64 },
    /// Move a rectangle to (TO_X, TO_Y), and leave the empty tile behind
    #[command(display_name = "Rectangles/Move rectangle")]
    Move { x: i64, y: i64, width: i64, height: i64, to_x: i64, to_y: i64 },
    /// Write the rows on standard input from (X, Y)
    #[command(display_name = "Rectangles/Put cells over the board")]
    Paste {
        x: i64,
        y: i64,
        #[arg(skip)]
        #[serde(default)]
        rows: Vec<Vec<String>>,
        #[arg(skip)]
        #[serde(default)]
        text: String,
    },
    /// Set a straight run of cells, from (X, Y) to (TO_X, TO_Y)
    #[command(display_name = "Paint/Draw line")]
    Line { x: i64, y: i64, to_x: i64, to_y: i64, value: String },
    /// Reflect one half of the board onto the other
    #[command(display_name = "Reshape/Mirror one half")]
    Mirror { side: Side },
    /// Add an empty board of WIDTH by HEIGHT cells to a pack
    #[command(display_name = "Packs/Add board")]
    AddBoard { width: i64, height: i64 },
    /// Add a copy of a board to its pack, just after it
    #[command(display_name = "Packs/Copy board")]
    CopyBoard,
    /// Remove a board from a pack, with its title and solutions
    #[command(display_name = "Packs/Delete board")]
    DeleteBoard,
    /// Make a board of a pack the one with the number TO
    #[command(display_name = "Packs/Move board")]
    MoveBoard { to: i64 },
    /// Another edit, kept inside a rectangle.
    #[command(skip)]
    Within { region: Region, inner: Box<Edit> },
    /// Moves that are known to win.
    #[command(skip)]
    StoreSolution { lurd: String },
    /// Any cells, as a fix needs them.
    #[command(skip)]
    Paint { cells: Vec<Cell>, value: String },
    #[command(skip)]
    Stroke(Stroke),
    #[command(skip)]
    Walls { walls: Vec<Wall>, state: WallState },
}

impl Edit {
    pub fn within(self, region: Option<Region>) -> Self {
        match region {
            Some(region) => Edit::Within { region, inner: Box::new(self) },
            None => self,
        }
    }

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
            Edit::InsertRow { y, .. } => format!("Insert row {y}"),
            Edit::DeleteRow { y } => format!("Delete row {y}"),
            Edit::InsertColumn { x, .. } => format!("Insert column {x}"),
            Edit::DeleteColumn { x } => format!("Delete column {x}"),
            Edit::Resize { width, height, .. } => format!("Resize to {width}×{height}"),
            Edit::FlipX => "Flip left to right".into(),
            Edit::FlipY => "Flip top to bottom".into(),
            Edit::Rotate => "Rotate clockwise".into(),
            Edit::Transpose => "Transpose".into(),
            Edit::Convert { spelling } => format!("Convert to {}", spelling.name()),
            Edit::Copy { width, height, to_x, to_y, .. } => format!("Copy {width}×{height} to {}", at(to_x, to_y)),
            Edit::Move { width, height, to_x, to_y, .. } => format!("Move {width}×{height} to {}", at(to_x, to_y)),
            Edit::Paste { x, y, .. } => format!("Paste at {}", at(x, y)),
            Edit::Line { value, .. } => format!("Draw a line of {}", quoted(value)),
            Edit::Mirror { side } => format!("Mirror the {} half", format!("{side:?}").to_lowercase()),
            Edit::AddBoard { width, height } => format!("Add a board of {width}×{height}"),
            Edit::StoreSolution { .. } => "Store the solution".into(),
            Edit::Wall { x, y, .. } => format!("Set a wall of {}", at(x, y)),
            Edit::Walls { walls, .. } => format!("Set {}", count(walls.len(), "wall")),
            Edit::CopyBoard => "Copy the board".into(),
            Edit::DeleteBoard => "Delete the board".into(),
            Edit::MoveBoard { to } => format!("Make the board number {to}"),
            Edit::Within { region, inner } if **inner == Edit::Clear => {
                format!("Clear {}×{}", region.width, region.height)
            }
            Edit::Within { region, inner } => format!("{} in {}×{}", inner.label(), region.width, region.height),
            Edit::Paint { cells, value } => format!("Paint {} with {}", count(cells.len(), "cell"), quoted(value)),
            Edit::Stroke(stroke) => format!("Paint with {}", quoted(&stroke.value)),
        }
    }

    /// The index that the board has afterwards. For a board that is added it is the new one's, and for one that is
    /// deleted its neighbour's.
    pub fn board_after(&self, document: &Document, board: &Board) -> usize {
        match *self {
            Edit::AddBoard { .. } | Edit::CopyBoard => board.index + 1,
            Edit::DeleteBoard => board.index.min(document.boards.len().saturating_sub(2)),
            Edit::MoveBoard { to } => usize::try_from(to).unwrap_or(0).saturating_sub(1),
            _ => board.index,
        }
    }

    pub fn apply(&self, document: &Document, board: &Board) -> Result<Edited, Refusal> {
        if let Some(reason) = document.why_no_edits() {
            return refuse(reason);
        }
        let mut plan = Plan::new(board)?;
        match *self {
            Edit::Clear => plan.clear(),
            Edit::Platform { x, y, length } => plan.platform(Cell { x, y }, length),
            Edit::Item { x, y } => plan.item(Cell { x, y }),
            Edit::SetRow { y, ref value } => plan.set_row(y, value),
            Edit::Set { x, y, ref value } => plan.paint(&[Cell { x, y }], value),
            Edit::Paint { ref cells, ref value } => plan.paint(cells, value),
            Edit::Stroke(ref stroke) => plan.stroke(stroke),
            Edit::Fill { x, y, width, height, ref value } => plan.fill(Cell { x, y }, width, height, value),
            Edit::Flood { x, y, ref value } => plan.flood(Cell { x, y }, value),
            Edit::Replace { ref old, ref new } => plan.replace(old, new),
            Edit::Border { ref value } => plan.border(value),
            Edit::InsertRow { y, keep_border } => plan.insert_row(y, keep_border),
            Edit::DeleteRow { y } => plan.delete_row(y),
            Edit::InsertColumn { x, keep_border } => plan.insert_column(x, keep_border),
            Edit::DeleteColumn { x } => plan.delete_column(x),
            Edit::Resize { width, height, keep_border: false } => plan.resize(width, height),
            Edit::Resize { width, height, keep_border: true } => plan.resize_inside(width, height),
            Edit::FlipX => plan.turn(Turn::FlipX),
            Edit::FlipY => plan.turn(Turn::FlipY),
            Edit::Rotate => plan.turn(Turn::Rotate),
            Edit::Transpose => plan.turn(Turn::Transpose),
            Edit::Copy { x, y, width, height, to_x, to_y } => {
                plan.copy(Region { x, y, width, height }, Cell { x: to_x, y: to_y })
            }
            Edit::Move { x, y, width, height, to_x, to_y } => {
                plan.shift(Region { x, y, width, height }, Cell { x: to_x, y: to_y })
            }
            Edit::Paste { x, y, ref rows, ref text } => plan.paste(Cell { x, y }, rows, text),
            Edit::Line { x, y, to_x, to_y, ref value } => plan.line(Cell { x, y }, Cell { x: to_x, y: to_y }, value),
            Edit::Mirror { side } => plan.mirror(side),
            Edit::Within { region, ref inner } => inner.plan_within(&mut plan, region),
            Edit::AddBoard { width, height } => return new_board::add(document, board, width, height),
            Edit::CopyBoard => return new_board::copy(document, board),
            Edit::Wall { x, y, side, state } => plan.set_walls(&[Wall { room: Cell { x, y }, side }], state),
            Edit::Walls { ref walls, state } => plan.set_walls(walls, state),
            Edit::StoreSolution { ref lurd } => return solution::store(document, board, lurd),
            Edit::DeleteBoard => return pack::delete(document, board),
            Edit::MoveBoard { to } => return pack::shift(document, board, to),
            Edit::Convert { spelling } => return convert::convert(&plan, document, spelling),
        }?;
        Edited::of_plan(&plan, document)
    }

    fn plan_within(&self, plan: &mut Plan, region: Region) -> Result<(), Refusal> {
        match self {
            Edit::Clear => plan.clear_region(region),
            Edit::FlipX => plan.turn_region(Turn::FlipX, region),
            Edit::FlipY => plan.turn_region(Turn::FlipY, region),
            Edit::Rotate => plan.turn_region(Turn::Rotate, region),
            Edit::Transpose => plan.turn_region(Turn::Transpose, region),
            Edit::Replace { old, new } => plan.replace_in_region(region, old, new),
            Edit::Border { value } => plan.outline(region, value),
            _ => refuse(format!("Only these edits take a region: {}.", catalogue::REGION_EDITS.join(", "))),
        }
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
