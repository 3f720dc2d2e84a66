//! The steps that do not lead to the cell beside: those into a wall between two cells, and those over an edge that wraps.

use super::Grid;
use super::terrain::Frame;
use crate::board::Cell;
use crate::format::Direction;

/// Where a step into a wall between two cells leads. It is a corner of the terrain's border, and is solid.
pub const WALL: usize = 0;

/// A bit for each [`Direction`]. Shifted by `WRAPPING`, the same bits are for steps that wrap.
const VERTICAL: u8 = 0b0011;
const HORIZONTAL: u8 = 0b1100;
const WRAPPING: u8 = 4;

/// By terrain index. Empty on a flat board.
#[derive(Clone, Debug, Default)]
pub struct Detours(Vec<u8>);

impl Detours {
    pub fn of(grid: &Grid, frame: Frame, length: usize) -> Self {
        if grid.is_flat() {
            return Self::default();
        }
        let mut bits = vec![0; length];
        let (wraps_x, wraps_y) = grid.format.wraps();
        for cell in (0..grid.height).flat_map(|y| (0..grid.width).map(move |x| Cell::at(x, y))) {
            let Some(at) = frame.index(cell) else { continue };
            for side in Direction::ALL {
                let bit = 1 << side as u8;
                let wraps = if bit & HORIZONTAL != 0 { wraps_x && grid.width > 1 } else { wraps_y && grid.height > 1 };
                if grid.walls.as_ref().is_some_and(|walls| walls.has(cell, side)) {
                    bits[at] |= bit;
                } else if wraps && !grid.contains(cell.plus(side.offset())) {
                    bits[at] |= bit << WRAPPING;
                }
            }
        }
        Self(bits)
    }

    #[inline]
    pub fn start_at(&self, at: usize) -> bool {
        self.0.get(at).is_some_and(|&bits| bits != 0)
    }

    pub fn step(&self, frame: Frame, at: usize, (mut dx, mut dy): (i64, i64)) -> usize {
        let towards = u8::from(dy < 0) | u8::from(dy > 0) << 1 | u8::from(dx < 0) << 2 | u8::from(dx > 0) << 3;
        if self.0[at] & towards != 0 {
            return WALL;
        }
        let wrapping = self.0[at] >> WRAPPING & towards;
        if wrapping & HORIZONTAL != 0 {
            dx *= 1 - (frame.stride as i64 - 2);
        }
        if wrapping & VERTICAL != 0 {
            dy *= 1 - frame.height as i64;
        }
        (at as i64 + dx + dy * frame.stride as i64) as usize
    }
}
