//! A format's tiles in their order, which can also be looked up quickly, however many there are.

use std::ops::Deref;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;

use super::{Role, Tile};
use crate::text::wording::is_invisible;

/// How much of a value is compared with the look of the tiles.
const LONGEST_LOOK: usize = 16;

#[derive(Clone, Debug, Default)]
pub struct Legend {
    tiles: Vec<Tile>,
    by_value: FxHashMap<String, usize>,
    /// These two are made when they are first needed.
    first_of_role: OnceLock<Vec<(Role, usize)>>,
    by_likeness: OnceLock<[FxHashMap<String, usize>; 3]>,
}

impl Legend {
    pub fn named(&self, value: &str) -> Option<&Tile> {
        self.by_value.get(value).map(|&index| &self.tiles[index])
    }

    pub fn first_with(&self, role: Role) -> Option<&Tile> {
        let first = |role: Role| Some((role, self.tiles.iter().position(|tile| tile.role == role)?));
        let firsts = self.first_of_role.get_or_init(|| Role::ALL.into_iter().filter_map(first).collect());
        firsts.iter().find(|&&(found, _)| found == role).map(|&(_, index)| &self.tiles[index])
    }

    /// The tile that is this value in the other letter case.
    pub fn in_any_case(&self, value: &str) -> Option<&Tile> {
        self.by_likeness()[0].get(&value.to_ascii_lowercase()).map(|&index| &self.tiles[index])
    }

    /// The tile that this value is in the other letter case, or else looks like.
    pub fn lookalike(&self, value: &str) -> Option<&Tile> {
        let mut found = self.by_likeness().iter().zip(likenesses(value)).filter(|(_, key)| !key.is_empty());
        found.find_map(|(tiles, key)| tiles.get(&key)).map(|&index| &self.tiles[index])
    }

    fn by_likeness(&self) -> &[FxHashMap<String, usize>; 3] {
        self.by_likeness.get_or_init(|| {
            let mut maps: [FxHashMap<String, usize>; 3] = Default::default();
            for (index, tile) in self.tiles.iter().enumerate() {
                for (map, key) in maps.iter_mut().zip(likenesses(&tile.value)) {
                    map.entry(key).or_insert(index);
                }
            }
            maps
        })
    }

    /// Adds a tile, or replaces the one with its value.
    pub(super) fn set(&mut self, tile: Tile) {
        (self.first_of_role, self.by_likeness) = Default::default();
        match self.by_value.get(&tile.value) {
            Some(&index) => self.tiles[index] = tile,
            None => {
                self.by_value.insert(tile.value.clone(), self.tiles.len());
                self.tiles.push(tile);
            }
        }
    }
}

/// What two values have in common if one is a slip for the other, from the likeliest slip.
fn likenesses(value: &str) -> [String; 3] {
    let plain = value.chars().take(LONGEST_LOOK).filter(|&c| !is_invisible(c)).map(|c| match c {
        // Full-width forms, which the confusables list leaves to normalisation.
        '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
        _ => c,
    });
    let look: String = unicode_security::skeleton(&plain.collect::<String>()).collect();
    [value.to_ascii_lowercase(), look.clone(), look.to_uppercase()]
}

impl Deref for Legend {
    type Target = [Tile];

    fn deref(&self) -> &[Tile] {
        &self.tiles
    }
}

impl PartialEq for Legend {
    fn eq(&self, other: &Self) -> bool {
        self.tiles == other.tiles
    }
}
