//! Keys and doors, as bits of a bag.

use indexmap::IndexMap;
use rustc_hash::FxHashMap;

use crate::board::Cell;
use crate::format::{Role, Tile};
use crate::play::Grid;
use crate::play::effects::Held;

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Lock {
    /// The bits of its link's keys, and of the doors that use one up.
    keys: u64,
    spent: u64,
    /// Its own bit, if it is such a door.
    pub opened: u64,
}

impl Lock {
    fn keys_held(self, bag: u64) -> u32 {
        (bag & self.keys).count_ones().saturating_sub((bag & self.spent).count_ones())
    }

    pub fn is_shut(self, bag: u64) -> bool {
        bag & self.opened == 0 && self.keys_held(bag) == 0
    }
}

#[derive(Default)]
pub struct Locks {
    links: IndexMap<String, Lock>,
    bits: FxHashMap<Cell, u64>,
}

impl Locks {
    /// `None` where a bag has too few bits.
    pub fn of(grid: &Grid) -> Option<Self> {
        let (mut locks, mut free) = (Self::default(), (0..u64::BITS).map(|bit| 1 << bit));
        for first in grid.tiles_where(|tile| tile.role == Role::Door && tile.uses_key) {
            let Some(tile) = grid.tile_at(first).filter(|_| !locks.bits.contains_key(&first)) else { continue };
            let bit = free.next()?;
            locks.links.entry(tile.link.clone()).or_default().spent |= bit;
            // A tall door is several cells, and takes one key.
            let mut pending = vec![first];
            while let Some(cell) = pending.pop() {
                if grid.get(cell) == grid.get(first) && locks.bits.insert(cell, bit).is_none() {
                    pending.extend(cell.neighbours());
                }
            }
        }
        for cell in grid.tiles_where(|tile| tile.role == Role::Key) {
            let Some(tile) = grid.tile_at(cell) else { continue };
            let link = locks.links.entry(tile.link.clone()).or_default();
            // Keys that are never used up need not be counted.
            let bit = if link.spent == 0 && link.keys != 0 { link.keys } else { free.next()? };
            link.keys |= bit;
            locks.bits.insert(cell, bit);
        }
        Some(locks)
    }

    /// It is 0 for a cell that sets none.
    pub fn bit(&self, cell: Cell) -> u64 {
        self.bits.get(&cell).copied().unwrap_or(0)
    }

    pub fn lock(&self, cell: Cell, door: &Tile) -> Lock {
        Lock { opened: self.bit(cell), ..self.links.get(&door.link).copied().unwrap_or_default() }
    }

    pub fn held(&self, grid: &Grid, bag: u64) -> Vec<Held> {
        let of_link = |(link, lock): (&String, &Lock)| {
            let count = Some(lock.keys_held(bag)).filter(|&count| count > 0)?;
            let key = grid.format.tiles.iter().find(|tile| tile.role == Role::Key && tile.link == *link)?;
            Some(Held { name: key.name.clone(), color: key.colour.to_string(), count })
        };
        self.links.iter().filter_map(of_link).collect()
    }
}
