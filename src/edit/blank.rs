//! The text of a new board.

use super::style::Style;
use super::{Plan, Refusal, refuse};
use crate::board::{MAX_BYTES, syntax, too_large};
use crate::format::{Border, Format, Movement, Role};
use crate::text::wording::quoted;

/// An empty board, walled if the format needs that to be sound or to be read at all.
pub fn blank(format: &Format, width: i64, height: i64) -> Result<String, Refusal> {
    let [width, height] = [width, height].map(|size| usize::try_from(size).unwrap_or(0));
    written(format, width, height, &[])
}

/// A small board with each tile that the format requires.
pub fn starter(format: &Format) -> Result<String, Refusal> {
    let needs = |role: Role| match role {
        Role::Start => format.private.one_start || format.has_aim(),
        Role::Box | Role::Target | Role::Goal => true,
        _ => false,
    };
    let mut pieces: Vec<&str> = Vec::new();
    for role in [Role::Start, Role::Box, Role::Target, Role::Item, Role::Enemy, Role::Goal] {
        for (nth, tile) in format.tiles.iter().filter(|tile| tile.role == role).enumerate() {
            pieces.extend(std::iter::repeat_n(
                tile.value.as_str(),
                tile.min.max(usize::from(nth == 0 && needs(role))).min(64),
            ));
        }
    }
    let width = format.layout.width.unwrap_or((pieces.len() + 2).max(8));
    let is_square = format.layout.header.iter().any(|line| line.fields.contains(&crate::format::Field::Size));
    written(format, width, format.layout.height.unwrap_or(if is_square { width } else { 4 }), &pieces)
}

/// The tile for the outer ring of a new board, and the one for its bottom row.
fn walls<'a>(format: &'a Format, empty: &str) -> (Option<&'a str>, Option<&'a str>) {
    let wall = format.wall().map(|tile| tile.value.as_str());
    // Rows of spaces alone would not be read. A jumper's board is held by its ground, where a header gives the size.
    let has_size = !format.layout.header.is_empty() || format.layout.height.is_some();
    let is_unread = empty == " " && !(format.movement == Movement::Jump && has_size);
    let ring = wall.filter(|_| format.border != Border::Any || is_unread);
    (ring, ring.or(wall.filter(|_| format.falling_loses || empty == " ")))
}

impl Plan<'_> {
    /// Gives the planned rows the cells of a new board.
    pub(super) fn make_blank(&mut self) -> Result<(), Refusal> {
        let (board, empty) = (self.board, self.empty()?);
        let (ring, ground) = walls(&board.format, self.values.text(empty.value));
        let (width, height) = self.size.unwrap_or((board.width, self.rows.len()));
        for y in 0..height {
            let across = if y + 1 == height { ground } else { ring.filter(|_| y == 0) };
            let value = across.map_or(Ok(empty), |wall| self.value(wall))?;
            self.put(y, 0..width, value)?;
            if let Some(wall) = ring.map(|wall| self.value(wall)).transpose()? {
                [0, width - 1].into_iter().try_for_each(|x| self.put(y, x..x + 1, wall))?;
            }
        }
        Ok(())
    }
}

/// `pieces` stand in a line on the floor.
fn written(format: &Format, width: usize, height: usize, pieces: &[&str]) -> Result<String, Refusal> {
    Plan::check_size(width, height)?;
    let Some(empty) = format.empty() else {
        return refuse(format!(
            "The format {} has no empty tile. Name one with 'empty' in gridls.toml.",
            quoted(&format.name)
        ));
    };
    let (ring, ground) = walls(format, empty);
    let style = Style::of_format(format);
    if width * height * (empty.len().max(ring.map_or(0, str::len)) + style.between.len()) + height > MAX_BYTES {
        return refuse(too_large("The file would be too large"));
    }
    let (mut text, footer) = syntax::of(format).blank_header(format, width, height);
    for y in 0..height {
        let cell = |x: usize| match (ring, ground) {
            (Some(wall), _) if x == 0 || y == 0 || x + 1 == width => wall,
            (_, Some(wall)) if y + 1 == height => wall,
            _ => x.checked_sub(1).filter(|_| y + 2 == height).and_then(|at| pieces.get(at)).unwrap_or(&empty),
        };
        text +=
            &format!("{}{}{}\n", format.layout.row_prefix, style.row((0..width).map(cell)), format.layout.row_suffix);
    }
    Ok(text + &footer)
}
