//! What a tile is, by the words beside it.

use super::claims::Kind;
use crate::setup::code::{Sense, Senses};

/// The first that a name has decides: a `coin_block` is a coin, unless it behaves as a block. Each has a weight.
const MEANINGS: [(Sense, Kind, i32); 26] = [
    (Sense::Enemy, Kind::Enemy, 7),
    (Sense::Hazard, Kind::Hazard, 7),
    (Sense::Device, Kind::Device, 7),
    (Sense::OneWay, Kind::OneWay, 7),
    (Sense::Ladder, Kind::Ladder, 7),
    (Sense::Goal, Kind::Goal, 7),
    (Sense::Door, Kind::Door, 7),
    (Sense::Portal, Kind::Portal, 7),
    (Sense::Key, Kind::Key, 7),
    (Sense::Start, Kind::Start, 6),
    (Sense::Bonus, Kind::Bonus, 6),
    (Sense::Item, Kind::Item, 6),
    (Sense::Player, Kind::Start, 6),
    (Sense::Target, Kind::Target, 6),
    (Sense::Crate, Kind::Crate, 6),
    (Sense::Decoration, Kind::Floor, 6),
    (Sense::Wall, Kind::Wall, 6),
    (Sense::Water, Kind::Water, 5),
    (Sense::Ice, Kind::Ice, 5),
    (Sense::Tree, Kind::Tree, 5),
    (Sense::Block, Kind::Wall, 4),
    (Sense::Ground, Kind::Ground, 4),
    (Sense::Empty, Kind::Floor, 4),
    (Sense::Figure, Kind::Start, 3),
    (Sense::Spawn, Kind::Start, 3),
    (Sense::Win, Kind::Goal, 5),
];

/// For one name, or one short phrase.
pub fn kind(senses: Senses) -> Option<(Kind, i32)> {
    let is_about_it = senses.has_any(&[Sense::Position, Sense::X, Sense::Y, Sense::Colour]);
    if (is_measure(senses) && !is_about_it)
        || (senses.has(Sense::Other) && !senses.has_any(&[Sense::Item, Sense::Decoration]))
    {
        return None;
    }
    let is_on_target = senses.has_any(&[Sense::Target, Sense::Goal]);
    if is_on_target && senses.has(Sense::Crate) {
        return Some((Kind::CrateOnTarget, 8));
    } else if is_on_target && senses.has(Sense::Player) {
        return Some((Kind::StartOnTarget, 6));
    } else if senses.has(Sense::Moving) && senses.has(Sense::Hazard) {
        return Some((Kind::Enemy, 8));
    } else if senses.has(Sense::Moving)
        && senses.has_any(&[Sense::Wall, Sense::Block, Sense::Tile])
        && !senses.has_any(&[Sense::X, Sense::Y])
    {
        return Some((Kind::Device, 8));
    }
    MEANINGS.iter().find(|(sense, ..)| senses.has(*sense)).map(|&(_, kind, weight)| (kind, weight))
}

pub fn names_a_tile(senses: Senses) -> bool {
    MEANINGS.iter().any(|(sense, ..)| senses.has(*sense)) || senses.has(Sense::Solid)
}

/// Every game has tiles of this sort, and few other things are so called.
pub fn is_scenery(senses: Senses) -> bool {
    senses.has_any(&[Sense::Wall, Sense::Block, Sense::Ground, Sense::Empty, Sense::Solid])
}

/// Such as `WALL_HEIGHT`.
pub fn is_measure(senses: Senses) -> bool {
    senses.has(Sense::Measure)
}
