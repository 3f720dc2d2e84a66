//! The parts of a map that walls keep apart.

use std::cmp::Reverse;
use std::collections::VecDeque;

use super::{Budget, Grid, Stopped};
use crate::board::{Cell, CellSet, Row};
use crate::format::{Footing, Role};

pub struct OpenArea {
    /// In reading order.
    pub first: Cell,
    pub size: usize,
}

/// The largest comes first. The margin around an enclosed map is none of them.
pub fn open_areas(grid: &Grid, budget: &Budget) -> Result<Vec<OpenArea>, Stopped> {
    budget.spend(grid.area())?;
    let is_open = |cell: Cell| grid.role_at(cell).footing() == Footing::Open;
    let has_margin = grid.format.margin_is_floor() && grid.format.ragged;
    let (mut seen, mut areas) = (CellSet::new(&grid.rows), Vec::new());
    for first in grid.cells_where(|_| true).filter(|&cell| is_open(cell)) {
        let mut pending = VecDeque::from_iter(seen.insert(first).then_some(first));
        let (mut size, mut is_margin) = (0, false);
        while let Some(cell) = pending.pop_front() {
            size += 1;
            is_margin |= has_margin && grid.neighbours(cell).any(|next| grid.role_at(next) == Role::Void);
            let teleporter = grid.tile_at(cell).filter(|tile| matches!(tile.role, Role::Teleporter | Role::Landing));
            let far_ends = teleporter.map_or(Vec::new(), |tile| Row::linked(&grid.rows, &grid.format, cell, tile));
            pending.extend(grid.neighbours(cell).chain(far_ends).filter(|&next| is_open(next) && seen.insert(next)));
        }
        areas.extend((size > 0 && !is_margin).then_some(OpenArea { first, size }));
    }
    areas.sort_by_key(|area| Reverse(area.size));
    Ok(areas)
}
