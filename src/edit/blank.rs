//! The text of a new board.

use super::outer_wall::Sides;
use super::style::Style;
use super::{Plan, Refusal, refuse, walled_text};
use crate::board::{MAX_BYTES, syntax, too_large};
use crate::format::{Border, Format, Movement, Reader, Role};
use crate::text::wording::quoted;

/// An empty board, walled if the format needs that to be sound or to be read at all.
pub fn blank(format: &Format, width: i64, height: i64) -> Result<String, Refusal> {
    with_sides(format, width, height, usual_sides(format))
}

pub(super) fn with_sides(format: &Format, width: i64, height: i64, sides: Sides) -> Result<String, Refusal> {
    let [width, height] = [width, height].map(|size| usize::try_from(size).unwrap_or(0));
    written(format, (width, height), sides, &[])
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
    let height = format.layout.height.unwrap_or(if is_square { width } else { 4 });
    written(format, (width, height), usual_sides(format), &pieces)
}

/// The walls that the format needs around a new board.
pub(super) fn usual_sides(format: &Format) -> Sides<'_> {
    let (wall, is_spaces) = (format.wall().map(|tile| tile.value.as_str()), format.empty() == Some(" "));
    // Rows of spaces alone would not be read. A jumper's board is held by its ground, where a header gives the size.
    let has_size = !format.layout.header.is_empty() || format.layout.height.is_some();
    let is_unread = is_spaces && !(format.movement == Movement::Jump && has_size);
    let ring = wall.filter(|_| format.border != Border::Any || is_unread);
    Sides { top: ring, left: ring, right: ring, bottom: ring.or(wall.filter(|_| format.falling_loses || is_spaces)) }
}

impl Plan<'_> {
    /// Gives the planned rows the cells of a new board.
    pub(super) fn make_blank(&mut self, sides: Sides) -> Result<(), Refusal> {
        let (empty, (width, height)) = (self.empty()?, self.size.unwrap_or((self.board.width, self.rows.len())));
        for (x, y) in (0..height).flat_map(|y| (0..width).map(move |x| (x, y))) {
            let value = sides.at((x, y), (width, height)).map_or(Ok(empty), |wall| self.value(wall))?;
            self.put(y, x..x + 1, value)?;
        }
        Ok(())
    }
}

/// `pieces` stand in a line on the floor.
fn written(format: &Format, (width, height): (usize, usize), sides: Sides, pieces: &[&str]) -> Result<String, Refusal> {
    Plan::check_size(width, height)?;
    let Some(empty) = format.empty() else {
        return refuse(format!(
            "The format {} has no empty tile. Name one with 'empty' in gridls.toml.",
            quoted(&format.name)
        ));
    };
    let (style, is_walled) = (Style::of_format(format), format.syntax.reader == Reader::Walled);
    let longest = sides.bottom.map_or(0, str::len).max(empty.len()).max(format.cell_width.unwrap_or(0).into());
    if width * height * if is_walled { 8 } else { longest + style.between.len() } + height > MAX_BYTES {
        return refuse(too_large("The file would be too large"));
    }
    let piece =
        |x: usize, y: usize| x.checked_sub(1).filter(|_| y + 2 == height).and_then(|at| pieces.get(at).copied());
    if is_walled {
        return Ok(walled_text::blank(width, height, |x, y| piece(x, y).unwrap_or(empty)));
    }
    if syntax::of(format).size_is_kept_by().is_some() {
        return refuse("A Tiled map needs its tile sets, so make it in Tiled.");
    }
    let (mut text, footer) = syntax::of(format).blank_header(format, width, height);
    for y in 0..height {
        let cell = |x: usize| sides.at((x, y), (width, height)).or(piece(x, y)).unwrap_or(empty);
        text +=
            &format!("{}{}{}\n", format.layout.row_prefix, style.row((0..width).map(cell)), format.layout.row_suffix);
    }
    Ok(text + &footer)
}
