//! A board's cells and rules, without its text. It is all that the rest of `play` sees.

use std::sync::Arc;

use rustc_hash::FxHashSet;

use super::jump::physics::default_start;
use super::platformer::start::{centre_cell, nearest_cell};
use crate::board::{Board, Cell, Row, Value, Values, Walls};
use crate::format::{Code, Direction, Format, Movement, Role, Tile};
use crate::text::Lines;

/// It is cheap to clone. A tile's role here is the one that it plays under the format's movement.
#[derive(Clone, Debug)]
pub struct Grid {
    pub format: Arc<Format>,
    pub width: usize,
    pub height: usize,
    pub start: Cell,
    pub(super) rows: Arc<[Row]>,
    values: Arc<Values>,
    /// The format with its roles as they are written.
    declared: Arc<Format>,
    /// These two are given in numbers, and no tile shows them.
    pub(super) given_start: Option<Cell>,
    pub(super) given_goal: Option<Cell>,
    /// Under physics, the body's top left in place of a start cell.
    pub(super) start_point: Option<[i64; 2]>,
    pub(super) goal_is_column: bool,
    pub(super) need: Option<usize>,
    pub(super) walls: Option<Arc<Walls>>,
    pub(super) water: Option<Value>,
    pub(super) is_for_teams: bool,
    pub(super) checks_soft_locks: bool,
    pub(super) stored_moves: Arc<[String]>,
}

impl Grid {
    pub fn of(board: &Board) -> Self {
        let (format, private) = (&board.format, &board.format.private);
        let working = |tile: &Tile| if tile.role.works_under(format.movement) { tile.role } else { Role::Unmodelled };
        let moves = board.stored_moves.iter().map(|moves| board.text.lines_span(moves.lines.clone()));
        let mut grid = Self {
            format: format.recast(working),
            width: board.width,
            height: board.height.min(board.rows.len()),
            start: Cell::default(),
            rows: board.rows.as_slice().into(),
            values: board.values.clone(),
            declared: format.clone(),
            given_start: board.given_start(),
            given_goal: board.given_goal(),
            start_point: format.physics.as_ref().and_then(|physics| physics.start),
            goal_is_column: private.goal_is_column,
            need: board.need(),
            walls: board.walls.clone(),
            water: private.water.as_deref().and_then(|text| board.values.get(text)),
            is_for_teams: board.is_for_teams(),
            checks_soft_locks: false,
            stored_moves: moves.map(|span| board.text.text_at(span).into()).collect(),
        };
        grid.start = grid.find_start();
        // By default, soft-locks are looked for only where they are seldom meant.
        grid.checks_soft_locks = board.reports(Code::SoftLock) && (board.names_rule(Code::SoftLock) || !grid.is_vast());
        grid
    }

    /// The start that is given in numbers, else the first start tile, else the default for the movement.
    fn find_start(&self) -> Cell {
        if let Some((physics, corner)) = self.format.physics.as_ref().zip(self.start_point) {
            return nearest_cell(self, centre_cell(physics, corner));
        }
        if let Some(start) = self.given_start.or_else(|| self.tiles_where(|tile| tile.role.is_start()).next()) {
            return start;
        }
        match self.format.movement {
            Movement::Jump => default_start(self),
            _ if self.format.has_aim() => Cell::default(),
            _ => self.cells_where(|tile| tile.is_none_or(|tile| tile.role == Role::Floor)).next().unwrap_or_default(),
        }
    }

    pub fn starting_at(&self, start: Cell) -> Self {
        Self { start, given_start: Some(start), start_point: None, ..self.clone() }
    }

    pub(super) fn without_stored_moves(&self) -> Self {
        Self { stored_moves: Arc::default(), ..self.clone() }
    }

    pub(super) fn recast(&self, role_of: impl Fn(&Tile) -> Role) -> Self {
        Self { format: self.format.recast(role_of), ..self.clone() }
    }

    /// With these cells set to a tile of the legend.
    pub(super) fn painted(&self, cells: &[Cell], tile: &Tile) -> Option<Self> {
        let value = self.values.get(&tile.value)?;
        let mut rows = self.rows.to_vec();
        for run in cells.chunk_by(|a, b| a.y == b.y) {
            let row = rows.get_mut(run[0].y as usize)?;
            let mut values = row.to_vec();
            for cell in run {
                *values.get_mut(cell.x as usize)? = value;
            }
            *row = Row::of_cells(values);
        }
        let painted = Self { rows: rows.into(), ..self.clone() };
        Some(Self { start: painted.find_start(), ..painted })
    }

    /// The same game for a search: a key, switch or landing with nothing linked to it is a plain item.
    pub(super) fn without_idle_tiles(&self) -> Self {
        let may_be_idle = |tile: &Tile| matches!(tile.role, Role::Key | Role::Switch | Role::Plate | Role::Landing);
        if !self.has_tile(may_be_idle) {
            return self.clone();
        }
        let present: FxHashSet<(Role, &str)> = self.tile_counts().map(|(tile, _)| (tile.role, &*tile.link)).collect();
        let has = |role: Role, tile: &Tile| present.contains(&(role, &*tile.link));
        self.recast(|tile| {
            let is_linked = tile.role.partners().iter().any(|&partner| has(partner, tile));
            if may_be_idle(tile) && has(tile.role, tile) && !is_linked { Role::Item } else { tile.role }
        })
    }

    pub(super) fn has_rules_of(&self, other: &Grid) -> bool {
        Arc::ptr_eq(&self.format, &other.format) || self.format == other.format
    }

    /// Whether a search must follow the state of the game. Under `push`, boxes alone do not count.
    pub fn has_mechanics(&self) -> bool {
        let movement = self.format.movement;
        let slides = Role::Ice.works_under(movement);
        self.has_tile(|tile| {
            tile.role.is_mechanic() || (tile.slippery && slides) || (tile.role.is_box() && movement != Movement::Push)
        })
    }

    /// Boxes and crumbling cells multiply positions so fast that looking at more of them seldom decides.
    pub(super) fn is_vast(&self) -> bool {
        self.has_tile(|tile| tile.role.is_box() || tile.role == Role::Crumbling)
    }

    /// Whether no move can take away a way that there was.
    pub fn can_undo_every_move(&self) -> bool {
        let is_lasting = |tile: &Tile| {
            let is_harmless = matches!(tile.role, Role::Key | Role::Door | Role::Unmodelled | Role::Pit);
            tile.slippery || tile.uses_key || tile.role.is_box() || (tile.role.is_mechanic() && !is_harmless)
        };
        let can_return_to_start = !matches!(self.role_at(self.start), Role::Door | Role::Unmodelled);
        self.format.movement != Movement::Jump && can_return_to_start && !self.has_tile(is_lasting)
    }

    /// The cells that it has or declares, as a measure of what looking at all of it costs.
    pub fn area(&self) -> usize {
        self.rows.iter().map(Row::len).sum::<usize>().max(self.width.saturating_mul(self.rows.len()))
    }

    pub fn contains(&self, cell: Cell) -> bool {
        (0..self.width as i64).contains(&cell.x) && (0..self.height as i64).contains(&cell.y)
    }

    /// Whether each cell leads to just those that it touches: no edge wraps, and no wall stands between cells.
    pub(super) fn is_flat(&self) -> bool {
        self.format.wrap.is_none() && self.walls.is_none()
    }

    /// The cells that one step leads to, whatever is in them. They may be outside the board.
    pub fn neighbours(&self, cell: Cell) -> impl Iterator<Item = Cell> {
        let (wraps_x, wraps_y) = self.format.wraps();
        let wrapped =
            |at: i64, size: usize, wraps: bool| if wraps && size > 1 { at.rem_euclid(size as i64) } else { at };
        let is_open = move |&side: &Direction| !self.walls.as_ref().is_some_and(|walls| walls.has(cell, side));
        let beside = Direction::ALL.into_iter().filter(is_open).map(move |side| cell.plus(side.offset()));
        beside
            .map(move |next| Cell { x: wrapped(next.x, self.width, wraps_x), y: wrapped(next.y, self.height, wraps_y) })
    }

    pub(super) fn get(&self, cell: Cell) -> Option<Value> {
        if self.contains(cell) { self.rows[cell.y as usize].get(cell.x as usize) } else { None }
    }

    pub(super) fn tile(&self, value: Value) -> Option<&Tile> {
        self.format.tiles.get(value.index())
    }

    pub(super) fn text_of(&self, value: Value) -> &str {
        self.values.text(value)
    }

    pub fn tile_at(&self, cell: Cell) -> Option<&Tile> {
        self.tile(self.get(cell)?)
    }

    /// A value outside the legend is floor, and where there is no cell there is void.
    pub fn role_at(&self, cell: Cell) -> Role {
        self.get(cell).map_or(Role::Void, |value| self.tile(value).map_or(Role::Floor, |tile| tile.role))
    }

    pub(super) fn declared_role(&self, cell: Cell) -> Option<Role> {
        Some(self.declared.tiles.get(self.get(cell)?.index())?.role)
    }

    /// Each row's tiles and how often they occur there.
    pub(super) fn tile_counts(&self) -> impl Iterator<Item = (&Tile, usize)> {
        self.rows.iter().flat_map(Row::counts).filter_map(|(value, count)| Some((self.tile(value)?, count)))
    }

    pub(super) fn has_tile(&self, wanted: impl Fn(&Tile) -> bool) -> bool {
        self.format.tiles.iter().any(&wanted) && self.tile_counts().any(|(tile, _)| wanted(tile))
    }

    pub(super) fn count(&self, wanted: fn(Role) -> bool) -> usize {
        self.tile_counts().filter(|(tile, _)| wanted(tile.role)).map(|(_, count)| count).sum()
    }

    pub(super) fn cells_where<'a>(
        &'a self,
        wanted: impl Fn(Option<&Tile>) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = Cell> + 'a {
        Row::cells_where(&self.rows, move |value| wanted(self.tile(value)))
    }

    /// In reading order.
    pub(super) fn tiles_where<'a>(
        &'a self,
        wanted: impl Fn(&Tile) -> bool + Copy + 'a,
    ) -> impl Iterator<Item = Cell> + 'a {
        let rows = if self.format.tiles.iter().any(wanted) { &self.rows[..] } else { &[] };
        Row::cells_where(rows, move |value| self.tile(value).is_some_and(wanted))
    }
}
