//! Jumping among keys, doors, teleporters and springs, against a plain search that shares no code with the engine.

use proptest::prelude::*;

use super::mechanics::board_of;
use super::plain_search::{Next, Rules, assert_agrees, search};
use super::seeded;
use crate::rules::testing::reference::Place;
use crate::rules::testing::{DUNGEON, document};

const MIXES: [&str; 5] = [
    "..........####ss^$",
    "..........###rRkKK$",
    "..........###1T-H$",
    "..........####^-H$",
    "............####srRkK1T-H^$?|B",
];
const MORE_TILES: &str =
    "tiles.s = { role = 'spring', height = 3 }\ntiles.H = { role = 'ladder' }\ntiles.- = { role = 'one-way' }";

struct Jumper {
    rows: Vec<Vec<u8>>,
    height: i32,
    distance: i32,
    falling_loses: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Flight {
    place: Place,
    /// A bit for each cell that has been entered, of those where that matters.
    used: u32,
    take_off: i32,
    height: i32,
    sideways: i32,
    is_falling: bool,
    has_drifted: bool,
}

impl Jumper {
    /// There is sky above the board, and nothing beside or below it.
    fn tile(&self, (x, y): Place) -> Option<u8> {
        let tile = *self.rows.get(y.max(0) as usize)?.get(x as usize)?;
        Some(if y < 0 { b'.' } else { tile })
    }

    fn all(&self, tile: u8) -> Vec<Place> {
        let places = (0..self.rows.len() as i32).flat_map(|y| (0..self.rows[0].len() as i32).map(move |x| (x, y)));
        places.filter(|&place| self.tile(place) == Some(tile)).collect()
    }

    fn bit(&self, (x, y): Place) -> u32 {
        if self.tile((x, y)).is_some_and(|tile| b"$rkK".contains(&tile)) { 1 << (y * 6 + x) } else { 0 }
    }

    fn count(&self, used: u32, tile: u8) -> usize {
        self.all(tile).into_iter().filter(|&place| used & self.bit(place) != 0).count()
    }

    fn is_solid(&self, used: u32, place: Place) -> bool {
        match self.tile(place) {
            Some(b'#' | b's') => true,
            Some(b'R') => self.count(used, b'r') == 0,
            Some(b'K') => used & self.bit(place) == 0 && self.count(used, b'k') == self.count(used, b'K'),
            _ => false,
        }
    }

    fn stands(&self, Flight { place: (x, y), used, .. }: Flight) -> bool {
        let below = self.tile((x, y + 1));
        self.tile((x, y)) == Some(b'H')
            || self.is_solid(used, (x, y + 1))
            || matches!(below, Some(b'-' | b'H'))
            || (below.is_none() && !self.falling_loses)
    }

    fn landed(&self, now: Flight) -> Flight {
        let (x, y) = now.place;
        let height = if self.tile((x, y + 1)) == Some(b's') { 3 } else { self.height };
        let standing = Flight { take_off: y, height, sideways: 0, is_falling: false, has_drifted: false, ..now };
        if self.stands(now) { standing } else { now }
    }

    fn dropped_at(&self, place: Place, used: u32) -> Flight {
        self.landed(Flight {
            place,
            used,
            take_off: place.1 - 1,
            height: 0,
            sideways: 0,
            is_falling: true,
            has_drifted: false,
        })
    }

    fn entering(&self, next: Flight) -> Option<Next<Flight>> {
        let used = next.used | self.bit(next.place);
        let arrived = match self.tile(next.place) {
            _ if self.is_solid(next.used, next.place) => return None,
            None if next.place.1 == self.rows.len() as i32 && self.falling_loses => return Some(Next::Restart),
            None => return None,
            Some(b'^') => return Some(Next::Restart),
            Some(b'?' | b'|' | b'B') => return Some(Next::Unmodelled),
            Some(b'T') => self.dropped_at(self.all(b't')[0], used),
            Some(b'1') => self.dropped_at(self.all(b'1').into_iter().find(|&other| other != next.place)?, used),
            Some(_) => self.landed(Flight { used, ..next }),
        };
        Some(Next::At(arrived, 1.0))
    }
}

impl Rules for Jumper {
    type State = Flight;

    fn first(&self) -> Flight {
        self.dropped_at(self.all(b'@')[0], 0)
    }

    fn wins(&self, now: Flight) -> bool {
        self.tile(now.place) == Some(b'>') && self.count(now.used, b'$') == self.all(b'$').len()
    }

    fn ways(&self, now: Flight) -> Vec<Next<Flight>> {
        let ((x, y), mut tries) = (now.place, Vec::new());
        if !now.is_falling && (now.take_off - y < now.height || self.tile(now.place) == Some(b'H')) {
            tries.push(Flight { place: (x, y - 1), ..now });
        }
        let may_drift = if y > now.take_off { !now.has_drifted } else { now.sideways <= self.distance };
        if may_drift {
            tries.extend([x - 1, x + 1].map(|x| Flight {
                place: (x, y),
                sideways: now.sideways + 1,
                has_drifted: true,
                ..now
            }));
        }
        if self.tile((x, y + 1)) != Some(b'-') {
            tries.push(Flight { place: (x, y + 1), is_falling: true, has_drifted: false, ..now });
        }
        tries.into_iter().filter_map(|next| self.entering(next)).collect()
    }

    fn resting_place(&self, now: Flight) -> Option<Place> {
        self.stands(now).then_some(now.place)
    }
}

proptest! {
    #![proptest_config(seeded(700))]

    #[test]
    fn jumping_agrees_with_a_plain_search(text in board_of(&MIXES), height in 0..3, distance in 0..3, falling_loses: bool) {
        let format = format!(
            "rules = {{ soft-lock = 'warning' }}\njump = {{ height = {height}, distance = {distance} }}\n\
            falling-loses = {falling_loses}\n{}{MORE_TILES}",
            DUNGEON.replace("4-way", "jump")
        );
        let jumper = Jumper { rows: text.lines().map(Into::into).collect(), height, distance, falling_loses };
        assert_agrees(&document(&format, &text), &search(&jumper));
    }
}
