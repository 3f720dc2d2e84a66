//! Edits that change values and keep the shape.

use std::collections::VecDeque;

use super::{NO_ROOM_FOR_PLATFORM, NOT_A_LOCATION, Plan, Refusal, Region, not_a_location, refuse};
use crate::board::{Board, Cell, CellSet};
use crate::format::{Direction, Role, Tile};
use crate::text::wording::{count, quoted};

fn require(board: &Board, cell: Cell) -> Result<(usize, usize), Refusal> {
    if board.contains(cell) { Ok((cell.x as usize, cell.y as usize)) } else { Err(not_a_location(board, cell)) }
}

fn tile_for<'a>(board: &Board, tile: Option<&'a Tile>, what: &str) -> Result<&'a str, Refusal> {
    tile.map(|tile| tile.value.as_str())
        .ok_or_else(|| Refusal(format!("The format {} has no {what} tile.", quoted(&board.format.name))))
}

impl Plan<'_> {
    /// The cells that row `y` has, and those that it should have.
    fn full_length(&self, y: usize) -> usize {
        self.len(y).max(if self.board.format.ragged { 0 } else { self.board.width })
    }

    /// Refuses where a declared width or one long row would make padding every row too large.
    fn check_padded_size(&self) -> Result<(), Refusal> {
        if self.rows.is_empty() {
            return refuse("The board has no cells.");
        }
        Self::check_size((0..self.rows.len()).map(|y| self.full_length(y)).sum(), 1)
    }

    pub(super) fn clear(&mut self) -> Result<(), Refusal> {
        self.check_padded_size()?;
        let (empty, whole) = (self.empty()?, Region::whole(self.board));
        self.change_walls(|walls| walls.clear(whole));
        (0..self.rows.len()).try_for_each(|y| self.put(y, 0..self.full_length(y), empty))
    }

    pub(super) fn platform(&mut self, from: Cell, length: i64) -> Result<(), Refusal> {
        let board = self.board;
        let tile = tile_for(board, board.format.platform(), "platform or wall")?;
        if length < 1 {
            return refuse(format!("{NO_ROOM_FOR_PLATFORM} Its length must be at least 1, not {length}."));
        }
        let to = from.plus((length - 1, 0));
        if !board.contains(from) || !board.contains(to) {
            return refuse(format!(
                "{NO_ROOM_FOR_PLATFORM} It would run from {from} to {to}, and the level is {}×{}.",
                board.width, board.height
            ));
        }
        self.fill(from, length, 1, tile)
    }

    pub(super) fn item(&mut self, cell: Cell) -> Result<(), Refusal> {
        self.paint(&[cell], tile_for(self.board, self.board.format.first(Role::Item), "item")?)
    }

    pub(super) fn require_row(&self, y: i64) -> Result<usize, Refusal> {
        match usize::try_from(y) {
            Ok(y) if y < self.rows.len() => Ok(y),
            _ => refuse(format!(
                "{NOT_A_LOCATION} There is no row {y}: the board has {}, numbered from 0.",
                count(self.rows.len(), "row")
            )),
        }
    }

    pub(super) fn set_row(&mut self, y: i64, text: &str) -> Result<(), Refusal> {
        let (y, value) = (self.require_row(y)?, self.value(text)?);
        self.put(y, 0..self.full_length(y), value)
    }

    pub(super) fn paint(&mut self, cells: &[Cell], text: &str) -> Result<(), Refusal> {
        let value = self.value(text)?;
        cells.iter().try_for_each(|&cell| require(self.board, cell).and_then(|(x, y)| self.put(y, x..x + 1, value)))
    }

    pub(super) fn fill(&mut self, from: Cell, width: i64, height: i64, text: &str) -> Result<(), Refusal> {
        if width < 1 || height < 1 {
            return refuse(format!("A rectangle is at least 1×1, not {width}×{height}."));
        }
        let ((left, top), (right, bottom)) =
            (require(self.board, from)?, require(self.board, from.plus((width - 1, height - 1)))?);
        Self::check_size(right + 1, bottom + 1 - top)?;
        let value = self.value(text)?;
        (top..=bottom).try_for_each(|y| self.put(y, left..right + 1, value))
    }

    pub(super) fn flood(&mut self, from: Cell, text: &str) -> Result<(), Refusal> {
        let old = self.board.get(from).ok_or_else(|| not_a_location(self.board, from))?;
        let new = self.value(text)?;
        if let Some(walls) = &self.board.walls {
            let (board, mut seen) = (self.board, CellSet::new(&self.board.rows));
            let mut pending = vec![from];
            while let Some(room) = pending.pop() {
                if board.get(room) == Some(old) && seen.insert(room) {
                    self.cells_mut(room.y as usize)[room.x as usize] = new;
                    let ways = Direction::ALL.into_iter().filter(|&side| !walls.has(room, side));
                    pending.extend(ways.map(|side| room.plus(side.offset())));
                }
            }
            return Ok(());
        }
        let (width, height) = (self.board.width, self.board.height);
        let is_old = |plan: &Self, x: usize, y: usize| x < width && y < height && plan.get(x, y) == Some(old);
        // A run at a time, and the oldest first, which keeps the list short on any board.
        let mut pending = VecDeque::from_iter((old != new.value).then_some((from.x as usize, from.y as usize)));
        while let Some((x, y)) = pending.pop_front() {
            let right = (x..).take_while(|&x| is_old(self, x, y)).count();
            if right == 0 {
                continue;
            }
            let run = x - (0..x).rev().take_while(|&x| is_old(self, x, y)).count()..x + right;
            self.cells_mut(y)[run.clone()].fill(new);
            for y in [y.wrapping_sub(1), y + 1] {
                let starts = run.clone().filter(|&x| is_old(self, x, y) && (x == run.start || !is_old(self, x - 1, y)));
                pending.extend(starts.map(|x| (x, y)));
            }
        }
        Ok(())
    }

    pub(super) fn replace(&mut self, old: &str, new: &str) -> Result<(), Refusal> {
        let (board, new) = (self.board, self.value(new)?);
        if board.find(old).next().is_none() {
            return refuse(format!("No cell holds {}.", quoted(old)));
        }
        board.find(old).for_each(|cell| self.cells_mut(cell.y as usize)[cell.x as usize].set(new));
        Ok(())
    }

    pub(super) fn border(&mut self, text: &str) -> Result<(), Refusal> {
        self.check_padded_size()?;
        let (value, width, last) = (self.value(text)?, self.board.width, self.board.height.min(self.rows.len()) - 1);
        Self::check_size(width, last + 1)?;
        for y in 0..=last {
            self.put(y, 0..if y == 0 || y == last { width } else { 1 }, value)?;
            self.put(y, width - 1..width, value)?;
        }
        Ok(())
    }
}
