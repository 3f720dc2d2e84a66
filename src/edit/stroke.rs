//! What a drawing tool paints. The editors send the pointer's way, so a shape has the same cells wherever it is drawn.

use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::{Plan, Refusal, refuse};
use crate::board::{Board, Cell};
use crate::format::{Role, Tile};

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Stroke {
    pub tool: Tool,
    /// Where the pointer went. They may lie outside the board.
    pub points: Vec<Cell>,
    pub value: String,
    /// The stroke is repeated in the other half of the board.
    #[serde(default)]
    pub mirror_x: bool,
    #[serde(default)]
    pub mirror_y: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Tool {
    Brush,
    Line,
    Outline,
    Block,
    Flood,
}

impl Stroke {
    /// The cells to paint, each once. For a flood, those that it spreads from.
    pub fn cells(&self, board: &Board) -> Vec<Cell> {
        let (width, height) = (board.width as i64, board.height.min(board.rows.len()) as i64);
        let (Some(&first), Some(&last)) = (self.points.first(), self.points.last()) else { return Vec::new() };
        if width == 0 || height == 0 {
            return Vec::new();
        }
        let within = |margin: i64, cell: Cell| Cell {
            x: cell.x.clamp(-margin, width - 1 + margin),
            y: cell.y.clamp(-margin, height - 1 + margin),
        };
        // A shape that is dragged past the edge keeps its far side. A brush just leaves the board.
        let (from, to) = (within(0, first), within(0, last));
        let mut cells = match self.tool {
            Tool::Brush => brushed(&Vec::from_iter(self.points.iter().map(|&point| within(1, point)))),
            Tool::Line => line(from, to),
            Tool::Outline => outline(from, to),
            Tool::Block => block(from, to),
            Tool::Flood => vec![last],
        };
        cells.retain(|&cell| board.contains(cell));
        if board.format.tile(&self.value).is_some_and(|tile| is_unique(board, tile)) {
            return Vec::from_iter(if cells.contains(&to) { Some(to) } else { cells.pop() });
        }
        let mut cells = IndexSet::<Cell>::from_iter(cells);
        if self.mirror_x {
            cells.extend(Vec::from_iter(cells.iter().map(|cell| Cell { x: width - 1 - cell.x, y: cell.y })));
        }
        if self.mirror_y {
            cells.extend(Vec::from_iter(cells.iter().map(|cell| Cell { x: cell.x, y: height - 1 - cell.y })));
        }
        Vec::from_iter(cells)
    }
}

/// A straight run, with both its ends.
pub fn line(from: Cell, to: Cell) -> Vec<Cell> {
    let (across, down) = (to.x - from.x, to.y - from.y);
    let steps = across.abs().max(down.abs()).max(1);
    let part = |whole: i64, step: i64| (2 * whole * step + steps).div_euclid(2 * steps);
    (0..=steps).map(|step| from.plus((part(across, step), part(down, step)))).collect()
}

/// A fast pointer skips cells. They are filled in side by side, so that a corridor can be walked.
fn brushed(points: &[Cell]) -> Vec<Cell> {
    let mut cells = vec![points[0]];
    for next in points.windows(2).flat_map(|pair| line(pair[0], pair[1])) {
        let last = cells[cells.len() - 1];
        cells.extend([Cell { x: next.x, y: last.y }, next]);
    }
    cells
}

fn outline(from: Cell, to: Cell) -> Vec<Cell> {
    let corners = [from, Cell { x: to.x, y: from.y }, to, Cell { x: from.x, y: to.y }, from];
    corners.windows(2).flat_map(|side| line(side[0], side[1])).collect()
}

fn block(from: Cell, to: Cell) -> Vec<Cell> {
    let row = |y: i64| (from.x.min(to.x)..=from.x.max(to.x)).map(move |x| Cell { x, y });
    (from.y.min(to.y)..=from.y.max(to.y)).flat_map(row).collect()
}

/// Whether a board may hold only one of it.
fn is_unique(board: &Board, tile: &Tile) -> bool {
    tile.max == Some(1) || (tile.role.is_start() && board.format.private.one_start)
}

/// What a cell holds once `tile` is painted on it: a box or the player stands on a target, and does not replace it.
fn painted_on<'a>(board: &'a Board, cell: Cell, tile: &'a Tile) -> &'a Tile {
    let combined = match tile.role {
        Role::Box if board.role_at(cell).is_target() => board.format.first(Role::BoxOnTarget),
        Role::Start if board.role_at(cell).is_target() => board.format.first(Role::StartOnTarget),
        _ => None,
    };
    combined.unwrap_or(tile)
}

/// Spaces at the ends of all rows are no cells, so erasing the last column would take it away for good. The legend's
/// other spelling of that tile is used then, if it has one.
fn kept_visible<'a>(board: &'a Board, cells: &[Cell], tile: &'a Tile) -> &'a Tile {
    let x = board.width as i64 - 1;
    if tile.value != " " {
        return tile;
    }
    let erased: IndexSet<i64> = cells.iter().filter(|cell| cell.x == x).map(|cell| cell.y).collect();
    let holds_column =
        |y: i64| !erased.contains(&y) && board.get(Cell { x, y }).is_some_and(|value| board.text_of(value) != " ");
    if erased.is_empty() || (0..board.rows.len() as i64).any(holds_column) {
        return tile;
    }
    let is_twin = |other: &&Tile| other.value != tile.value && other.name == tile.name && other.role == tile.role;
    board.format.tiles.iter().find(is_twin).unwrap_or(tile)
}

impl Plan<'_> {
    pub(super) fn stroke(&mut self, stroke: &Stroke) -> Result<(), Refusal> {
        let board = self.board;
        Self::check_size(board.width, board.height.min(board.rows.len()))?;
        let cells = stroke.cells(board);
        if cells.is_empty() {
            return refuse("The stroke lies outside the board.");
        }
        let tile = board.format.tile(&stroke.value).map(|tile| kept_visible(board, &cells, tile));
        let unique = tile.filter(|tile| is_unique(board, tile));
        if let Some(tile) = unique {
            self.take_away(tile)?;
        }
        for cell in cells {
            let value = tile.map_or(&stroke.value, |tile| &painted_on(board, cell, tile).value);
            if stroke.tool == Tool::Flood && unique.is_none() {
                self.flood(cell, value)?;
            } else {
                self.paint(&[cell], value)?;
            }
        }
        Ok(())
    }

    /// Takes a piece off the board, so that it can be put down somewhere else.
    fn take_away(&mut self, piece: &Tile) -> Result<(), Refusal> {
        let (board, format) = (self.board, &self.board.format);
        let is_the_player = |tile: &Tile| {
            let is_either_on_target = tile.role == Role::StartOnTarget || piece.role == Role::StartOnTarget;
            piece.role.is_start() && tile.role.is_start() && (format.private.one_start || is_either_on_target)
        };
        for cell in board.tiles_where(|tile| tile.value == piece.value || is_the_player(tile)) {
            let left_behind = match format.first(Role::Target) {
                Some(target) if board.role_at(cell).is_target() && piece.role != Role::Target => {
                    self.value(&target.value)?
                }
                _ => self.empty()?,
            };
            self.put(cell.y as usize, cell.x as usize..cell.x as usize + 1, left_behind)?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::edit::Edit;
    use crate::rules::testing::document;

    const FLOOR: &str = "_____\n_____\n_____\n";

    fn stroke(tool: Tool, points: &[(i64, i64)], value: &str) -> Stroke {
        let points = points.iter().map(|&(x, y)| Cell { x, y }).collect();
        Stroke { tool, points, value: value.into(), mirror_x: false, mirror_y: false }
    }

    fn after(format: &str, text: &str, edit: Edit) -> String {
        let before = document(format, text);
        edit.apply(&before, &before.boards[0]).unwrap().document().text.to_string()
    }

    fn drawn(format: &str, text: &str, stroke: Stroke) -> String {
        after(format, text, Edit::Stroke(stroke))
    }

    #[test]
    fn a_line_has_the_cells_of_the_line_command() {
        for (x, y) in (0..5).flat_map(|x| (0..3).map(move |y| (x, y))) {
            let command = Edit::Line { x: 1, y: 2, to_x: x, to_y: y, value: "X".into() };
            assert_eq!(
                drawn("maze", FLOOR, stroke(Tool::Line, &[(1, 2), (4, 0), (x, y)], "X")),
                after("maze", FLOOR, command)
            );
        }
    }

    #[test]
    fn shapes_stay_on_the_board() {
        let far = [(1, 0), (i64::MAX, i64::MAX)];
        assert_eq!(drawn("maze", FLOOR, stroke(Tool::Outline, &far, "X")), "_XXXX\n_X__X\n_XXXX\n");
        assert_eq!(drawn("maze", FLOOR, stroke(Tool::Block, &far, "X")), "_XXXX\n_XXXX\n_XXXX\n");
        let way = [(0, 0), (2, 2), (2, 9), (4, 9), (4, 2)];
        assert_eq!(drawn("maze", FLOOR, stroke(Tool::Brush, &way, "X")), "XX___\n_XX__\n__X_X\n");
        let mirrored = Stroke { mirror_x: true, mirror_y: true, ..stroke(Tool::Brush, &[(1, 0)], "X") };
        assert_eq!(drawn("maze", FLOOR, mirrored), "_X_X_\n_____\n_X_X_\n");
    }

    #[test]
    fn a_tile_that_may_occur_once_moves() {
        assert_eq!(drawn("maze", "O__W\n", stroke(Tool::Brush, &[(1, 0), (2, 0)], "O")), "__OW\n");
        assert_eq!(drawn("maze", "O__W\n", stroke(Tool::Flood, &[(1, 0)], "O")), "_O_W\n");
    }

    #[test]
    fn a_box_or_the_player_stands_on_a_target() {
        let row = |row: &str| format!("######\n{row}\n######\n");
        let paint = |before: &str, x, value| drawn("sokoban", &row(before), stroke(Tool::Brush, &[(x, 1)], value));
        assert_eq!(paint("#@ ..#", 3, "$"), row("#@ *.#"));
        assert_eq!(paint("#@ *.#", 4, "@"), row("#  *+#"));
        assert_eq!(paint("#  *+#", 1, "@"), row("#@ *.#"));
        assert_eq!(paint("#@ *.#", 3, "."), row("#@ ..#"));
    }
}
