//! What a picture of a board shows, in units of one cell.

use std::ops::Range;
use std::sync::Arc;

use super::marks::{self, Shape};
use crate::board::{Appearance, Board, Cell, MAX_CELLS, Row, too_large};
use crate::edit::{Refusal, refuse};
use crate::format::{Colour, Role, Tile};
use crate::play::{Grid, Solution, Unmarked};
use crate::project::art::{Art, Sprite};

pub const ROUTE: Colour = Colour(0xe8336d);
const ROUTE_WIDTH: f32 = 0.2;
const WALL_WIDTH: f32 = 0.125;
/// Labels are left out where a cell has fewer pixels than this.
const LEGIBLE: usize = 16;
const SMALLEST_SPRITE: usize = 4;
const LARGEST_CELL: usize = 32;
const LONGEST_SIDE: usize = 4096;

/// What a cell shows.
pub struct Look<'a> {
    pub role: Role,
    pub colour: Colour,
    pub tile: Option<&'a Tile>,
}

pub struct Scene<'a> {
    pub board: &'a Board,
    route: Option<&'a Solution>,
    /// `None` to show the roles.
    art: Option<&'a Art>,
    pub width: usize,
    pub height: usize,
    /// Pixels a cell.
    pub scale: usize,
}

impl<'a> Scene<'a> {
    pub fn new(board: &'a Board, route: Option<&'a Solution>, art: Option<&'a Art>) -> Result<Self, Refusal> {
        let (width, height) = (board.rows.iter().map(Row::len).max().unwrap_or(0), board.rows.len());
        match width.saturating_mul(height) {
            0 => refuse("The board has no cells to draw."),
            cells if cells > MAX_CELLS => {
                refuse(too_large(&format!("A picture of {width}×{height} cells is too large")))
            }
            _ => Ok(Self {
                board,
                route,
                art,
                width,
                height,
                scale: (LONGEST_SIDE / width.max(height)).clamp(1, LARGEST_CELL),
            }),
        }
    }

    pub fn background(&self) -> Colour {
        self.board.format.floor().map_or(Role::Floor.colour(), |tile| self.colour_of(tile))
    }

    fn sprite(&self, tile: Option<&Tile>) -> Option<&'a Arc<Sprite>> {
        if self.scale >= SMALLEST_SPRITE { self.art?.of(tile?) } else { None }
    }

    /// Where there is no room for its image, it has that one's main colour.
    fn colour_of(&self, tile: &Tile) -> Colour {
        match self.art.and_then(|art| art.of(tile)) {
            Some(sprite) if self.scale < SMALLEST_SPRITE => sprite.main_colour,
            _ => tile.colour,
        }
    }

    /// Some cells of one row, over the background. The empty tile's image lies under them all.
    pub fn run(&self, columns: Range<usize>, y: f32, look: Look, draw: &mut impl FnMut(Shape, Colour)) {
        let Look { role, tile, .. } = look;
        let colour = tile.filter(|tile| tile.colour == look.colour).map_or(look.colour, |tile| self.colour_of(tile));
        let (floor, own) = (self.sprite(self.board.format.floor()), self.sprite(tile));
        let under = floor.filter(|floor| role != Role::Void && own.is_none_or(|own| own.key != floor.key));
        for sprite in under.into_iter().chain(own) {
            columns.clone().for_each(|x| draw(Shape::picture(sprite, x as f32, y), colour));
        }
        let band = |height| Shape::Rectangle { x: columns.start as f32, y, width: columns.len() as f32, height };
        let disc = |radius| move |x: usize| Shape::Disc { x: x as f32 + 0.5, y: y + 0.5, radius };
        let square = |x: usize| Shape::Rectangle { x: x as f32 + 0.125, y: y + 0.125, width: 0.75, height: 0.75 };
        let each = columns.clone();
        match (role, tile) {
            _ if own.is_some() || colour == self.background() => {}
            _ if self.scale < 6 => draw(band(1.0), colour),
            (Role::Item | Role::Target, _) => each.map(disc(0.24)).for_each(|shape| draw(shape, colour)),
            (Role::Start | Role::StartOnTarget | Role::Enemy, _) => {
                each.map(disc(0.38)).for_each(|shape| draw(shape, colour))
            }
            (Role::Goal | Role::Box | Role::BoxOnTarget | Role::Ladder, _) => {
                each.map(square).for_each(|shape| draw(shape, colour))
            }
            (role, Some(tile)) if role.is_mechanic() && role != Role::Ice => {
                for x in each {
                    marks::draw(tile, self.background(), &mut |shape, colour| draw(shape.moved(x as f32, y), colour));
                }
            }
            (Role::OneWay, _) => draw(band(0.25), colour),
            _ => draw(band(1.0), colour),
        }
    }

    /// Runs of solid tiles, and a mark for each piece, to be drawn over the background.
    pub fn shapes(&self, mut draw: impl FnMut(Shape, Colour)) {
        let (board, appearance) = (self.board, Appearance::of(self.board));
        for (y, row) in board.rows.iter().enumerate() {
            let (mut x, y) = (0, y as f32);
            for run in row.cells().chunk_by(|a, b| a == b) {
                let look =
                    Look { role: board.role(run[0]), colour: appearance.colour(run[0]), tile: board.tile(run[0]) };
                self.run(x..x + run.len(), y, look, &mut draw);
                x += run.len();
            }
            if x < self.width {
                draw(
                    Shape::Rectangle { x: x as f32, y, width: (self.width - x) as f32, height: 1.0 },
                    Role::Void.colour(),
                );
            }
        }
        for Cell { x, y } in appearance.outside().cells() {
            draw(Shape::Rectangle { x: x as f32, y: y as f32, width: 1.0, height: 1.0 }, Role::Void.colour());
        }
        self.unmarked_places(&mut draw);
        self.walls(&mut draw);
        self.body(&mut draw);
    }

    /// Under physics, the body where its route begins and where it ends.
    fn body(&self, draw: &mut impl FnMut(Shape, Colour)) {
        let Some(flight) = self.route.and_then(|route| route.flight.as_ref()) else { return };
        let ((width, height), mut centres) = (flight.body, flight.arcs.iter().flatten());
        for (x, y) in centres.next().into_iter().chain(centres.last()) {
            let (left, top) = (x - width / 2.0, y - height / 2.0);
            draw(
                self.player([left, top, width, height]).unwrap_or(Shape::Rectangle { x: left, y: top, width, height }),
                Role::Start.colour(),
            );
        }
    }

    /// The start tile's image, if it has one, with its feet where those of this body are.
    pub fn player(&self, [x, y, width, height]: [f32; 4]) -> Option<Shape> {
        let sprite = self.sprite(self.board.format.first(Role::Start))?;
        Some(Shape::picture(sprite, x + (width - 1.0) / 2.0, y + height - 1.0))
    }

    /// A start or a goal that no tile shows.
    fn unmarked_places(&self, draw: &mut impl FnMut(Shape, Colour)) {
        let Unmarked { start, goals } = Unmarked::of(&Grid::of(self.board));
        for (x, y) in goals.iter().map(|goal| (goal.x as f32, goal.y as f32)) {
            for (dx, dy, width, height) in
                [(0.0, 0.0, 0.7, 0.1), (0.0, 0.6, 0.7, 0.1), (0.0, 0.0, 0.1, 0.7), (0.6, 0.0, 0.1, 0.7)]
            {
                draw(Shape::Rectangle { x: x + 0.15 + dx, y: y + 0.15 + dy, width, height }, Role::Goal.colour());
            }
        }
        if let Some(Cell { x, y }) = start {
            draw(Shape::Disc { x: x as f32 + 0.5, y: y as f32 + 0.5, radius: 0.3 }, Role::Start.colour());
        }
    }

    /// The walls between the cells. The outer ones are moved in, so that all of them is in the picture.
    pub fn walls(&self, draw: &mut impl FnMut(Shape, Colour)) {
        let Some(walls) = &self.board.walls else { return };
        let thickness = WALL_WIDTH.max(1.0 / self.scale as f32);
        let edge = |post: usize, size: usize| (post as f32 - thickness / 2.0).clamp(0.0, size as f32 - thickness);
        for line in 0..walls.line_count() {
            for (post, _) in walls.along(line).iter().enumerate().filter(|&(_, &is_wall)| is_wall) {
                let (x, y) = (edge(post, self.width), edge(line / 2, self.height));
                let (right, bottom) = (edge(post + 1 - line % 2, self.width), edge(line / 2 + line % 2, self.height));
                let wall = Shape::Rectangle { x, y, width: right - x + thickness, height: bottom - y + thickness };
                draw(wall, Role::Wall.colour());
            }
        }
    }

    /// A value outside the legend has no shape of its own, so it is written out where there is room.
    pub fn labels(&self) -> impl Iterator<Item = (Cell, &str)> {
        let board = self.board;
        let cells = board.cells_where(|value| {
            self.scale >= LEGIBLE
                && board
                    .tile(value)
                    .is_none_or(|tile| tile.role == Role::Unmodelled && self.sprite(Some(tile)).is_none())
        });
        cells.filter_map(|cell| Some((cell, board.text_of(board.written(cell)?))))
    }

    /// The colour and the width of each stroke of the route. On art, a light edge sets it off.
    pub fn route_strokes(&self) -> Vec<(Colour, f32)> {
        let has_art = self.board.format.tiles.iter().any(|tile| self.sprite(Some(tile)).is_some());
        if has_art {
            vec![(Colour(0xffffff), ROUTE_WIDTH), (ROUTE, ROUTE_WIDTH * 0.55)]
        } else {
            vec![(ROUTE, ROUTE_WIDTH)]
        }
    }

    pub fn route(&self) -> impl Iterator<Item = Vec<(f32, f32)>> {
        let legs = self.route.map(|route| match &route.flight {
            Some(flight) => flight.arcs.clone(),
            None => legs(self.board, &route.path),
        });
        legs.into_iter().flatten()
    }
}

/// The centres of a route's cells, in legs that a teleport parts. A wrap leaves by one edge, and enters by the other.
fn legs(board: &Board, path: &[Cell]) -> Vec<Vec<(f32, f32)>> {
    let centre = |cell: Cell, (dx, dy): (i64, i64)| {
        (cell.x as f32 + 0.5 + dx as f32 / 2.0, cell.y as f32 + 0.5 + dy as f32 / 2.0)
    };
    let mut legs = Vec::from_iter(path.first().map(|&first| vec![centre(first, (0, 0))]));
    for pair in path.windows(2) {
        let (from, to, last) = (pair[0], pair[1], legs.len() - 1);
        match wrapping_step(board, from, to) {
            _ if from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) <= 1 => legs[last].push(centre(to, (0, 0))),
            Some((dx, dy)) => {
                legs[last].push(centre(from, (dx, dy)));
                legs.push(vec![centre(to, (-dx, -dy)), centre(to, (0, 0))]);
            }
            None => legs.push(vec![centre(to, (0, 0))]),
        }
    }
    legs
}

fn wrapping_step(board: &Board, from: Cell, to: Cell) -> Option<(i64, i64)> {
    let step = |distance: i64, size: usize, wraps: bool| match distance {
        -1..=1 => Some(distance),
        _ => (wraps && distance.abs() + 1 == size as i64).then_some(-distance.signum()),
    };
    let (wraps_x, wraps_y) = board.format.wraps();
    Some((step(to.x - from.x, board.width, wraps_x)?, step(to.y - from.y, board.height, wraps_y)?))
}
