//! A walker's rules, written plainly and apart from the engine. The property tests and the benchmark search with them.

pub const DUNGEON: &str = r##"cells = "chars"
movement = "4-way"
tiles."." = {}
tiles."#" = { role = "wall" }
tiles."@" = { role = "start" }
tiles.">" = { role = "goal" }
tiles."$" = { role = "item", required = true }
tiles."^" = { role = "hazard" }
tiles."?" = { role = "unmodelled" }
tiles.r = { role = "key", link = "red" }
tiles.R = { role = "door", link = "red" }
tiles.k = { role = "key", link = "small" }
tiles.K = { role = "door", link = "small", uses-key = true }
tiles.1 = { role = "teleporter" }
tiles.T = { role = "teleporter", link = "out" }
tiles.t = { role = "landing", link = "out" }
tiles.e = { role = "arrow", direction = "right" }
tiles.w = { role = "arrow", direction = "left" }
tiles.N = { role = "conveyor", direction = "up" }
tiles.E = { role = "conveyor", direction = "right" }
tiles.S = { role = "conveyor", direction = "down" }
tiles."~" = { role = "ice" }
tiles."!" = { role = "switch", link = "blue" }
tiles._ = { role = "plate", link = "blue" }
tiles."|" = { role = "gate", link = "blue" }
tiles.":" = { role = "gate", link = "blue", open = true }
tiles.B = { role = "box" }
tiles.x = { role = "target" }
tiles.o = { role = "pit" }
tiles."%" = { role = "crumbling" }
"##;

pub const WAYS: [(i32, i32); 4] = [(0, -1), (0, 1), (-1, 0), (1, 0)];
pub type Place = (i32, i32);

/// Small, and free of the heap, so that a search over it is as quick as a plain one can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub player: Place,
    /// A bit for each cell in the level that can change: taken, opened or crumbled; and filled.
    used: u32,
    filled: u32,
    is_switched: bool,
    boxes: [Option<(i8, i8)>; 2],
}

pub struct Level {
    rows: Vec<Vec<u8>>,
    /// By cell, its bit.
    bits: Vec<Vec<u32>>,
    /// By tile, its cells and their bits.
    cells: Vec<Vec<Place>>,
    masks: Vec<u32>,
    /// In a vault, every letter is a required key or its door.
    is_vault: bool,
    /// Under `push`, the boxes win once as many are on targets as can be.
    pub is_push: bool,
    /// Whether the left and right edges are joined, and the top and bottom.
    pub wraps: (bool, bool),
    /// How many items win, if not all.
    pub need: Option<usize>,
    /// The way to the edge that is a goal.
    pub goal_edge: Option<Place>,
}

/// Why a move leads nowhere.
#[derive(PartialEq)]
pub enum DeadEnd {
    BlockedOrLost,
    Unmodelled,
}

impl Level {
    /// It has at most 32 cells that can change, and two boxes.
    pub fn new(text: &str, is_vault: bool) -> Self {
        let rows: Vec<Vec<u8>> = text.lines().map(Into::into).collect();
        let mut level = Self {
            bits: vec![vec![0; rows[0].len()]; rows.len()],
            rows,
            cells: vec![Vec::new(); 128],
            masks: vec![0; 128],
            is_vault,
            is_push: false,
            wraps: (false, false),
            need: None,
            goal_edge: None,
        };
        let mut count = 0;
        for (y, x) in (0..level.rows.len()).flat_map(|y| (0..text.find('\n').unwrap()).map(move |x| (y, x))) {
            let tile = level.rows[y][x];
            level.cells[usize::from(tile)].push((x as i32, y as i32));
            if if is_vault { tile.is_ascii_lowercase() } else { b"$rkKo%".contains(&tile) } {
                level.bits[y][x] = 1 << count;
                level.masks[usize::from(tile)] |= 1 << count;
                count += 1;
            }
        }
        level
    }

    pub fn start(&self) -> Position {
        let boxes = if self.is_vault { &[][..] } else { self.all(b'B') };
        let boxes = sorted([0, 1].map(|nth| boxes.get(nth).map(|&(x, y)| (x as i8, y as i8))));
        Position { player: self.all(b'@')[0], used: 0, filled: 0, is_switched: false, boxes }
    }

    fn all(&self, tile: u8) -> &[Place] {
        &self.cells[usize::from(tile)]
    }

    fn tile(&self, (x, y): Place) -> u8 {
        *self.rows.get(y as usize).and_then(|row| row.get(x as usize)).unwrap_or(&b'#')
    }

    fn size(&self) -> Place {
        (self.rows[0].len() as i32, self.rows.len() as i32)
    }

    fn after(&self, (x, y): Place, (dx, dy): Place) -> Place {
        let wrapped = |at: i32, size: i32, wraps: bool| if wraps { at.rem_euclid(size) } else { at };
        (wrapped(x + dx, self.size().0, self.wraps.0), wrapped(y + dy, self.size().1, self.wraps.1))
    }

    fn bit(&self, (x, y): Place) -> u32 {
        self.bits[y as usize][x as usize]
    }

    fn used(&self, now: &Position, tile: u8) -> u32 {
        (now.used & self.masks[usize::from(tile)]).count_ones()
    }

    pub fn is_won(&self, now: &Position) -> bool {
        let has_all = |tile: u8| self.used(now, tile) as usize == self.all(tile).len();
        let is_at_edge = |(dx, dy): Place| {
            !(0..self.size().0).contains(&(now.player.0 + dx)) || !(0..self.size().1).contains(&(now.player.1 + dy))
        };
        let is_on_goal =
            self.all(b'>').is_empty() || self.tile(now.player) == b'>' || self.goal_edge.is_some_and(is_at_edge);
        if self.is_vault {
            return is_on_goal && (!self.all(b'>').is_empty() || (b'a'..=b'z').all(has_all));
        }
        let (boxes, targets) = (self.all(b'B').len(), self.all(b'x'));
        let needed = if self.is_push { targets.len().clamp(1, boxes.max(1)) } else { targets.len() };
        is_on_goal
            && self.need.map_or(has_all(b'$'), |need| self.used(now, b'$') as usize >= need)
            && (boxes == 0 || targets.iter().filter(|&&target| now.has_box(target)).count() >= needed)
    }

    fn is_shut(&self, now: &Position, place: Place) -> bool {
        let is_on = || {
            now.is_switched
                || (!self.all(b'_').is_empty()
                    && self.all(b'_').iter().all(|&plate| plate == now.player || now.has_box(plate)))
        };
        match self.tile(place) {
            b'#' => true,
            door @ b'A'..=b'Z' if self.is_vault => self.used(now, door.to_ascii_lowercase()) == 0,
            b'R' => self.used(now, b'r') == 0,
            b'K' => now.used & self.bit(place) == 0 && self.used(now, b'k') == self.used(now, b'K'),
            b'|' => !is_on(),
            b':' => is_on(),
            _ => false,
        }
    }

    fn is_pit(&self, now: &Position, place: Place) -> bool {
        let is_hollow = self.tile(place) == b'o' || (self.tile(place) == b'%' && now.used & self.bit(place) != 0);
        !self.is_vault && is_hollow && now.filled & self.bit(place) == 0
    }

    /// The tile, unless it is a vault's letter.
    fn special(&self, place: Place) -> u8 {
        Some(self.tile(place)).filter(|tile| !(self.is_vault && tile.is_ascii_alphabetic())).unwrap_or(b'.')
    }

    pub fn step(&self, mut now: Position, mut way: Place) -> Result<Position, DeadEnd> {
        let pointing = |tile: u8| {
            [(b'e', (1, 0)), (b'w', (-1, 0)), (b'N', (0, -1)), (b'E', (1, 0)), (b'S', (0, 1))]
                .iter()
                .find(|arrow| arrow.0 == tile)
                .map(|arrow| arrow.1)
        };
        // A ride that is longer than this goes round in circles.
        for length in 0..1000 {
            let (here, next) = (now.player, self.after(now.player, way));
            let (tile, beyond) = (self.special(next), self.after(next, way));
            let is_held_by_arrow = b"ew".contains(&self.special(here)) && pointing(self.special(here)) != Some(way);
            let corners = [(next.0, here.1), (here.0, next.1)];
            let corners = if way.0 * way.1 == 0 { &[][..] } else { &corners[..] };
            let is_in_the_way = |&corner: &Place| {
                self.is_shut(&now, corner)
                    || self.tile(corner) == b'^'
                    || now.has_box(corner)
                    || self.is_pit(&now, corner)
            };
            let can_push = || {
                length == 0
                    && corners.is_empty()
                    && !self.is_shut(&now, beyond)
                    && !b"^RK".contains(&self.tile(beyond))
                    && !now.has_box(beyond)
            };
            if is_held_by_arrow
                || self.is_shut(&now, next)
                || corners.iter().any(is_in_the_way)
                || pointing(tile).is_some_and(|(dx, dy)| dx * way.0 + dy * way.1 < 0)
                || (now.has_box(next) && !can_push())
            {
                return if length > 0 { Ok(now) } else { Err(DeadEnd::BlockedOrLost) };
            }
            let is_unknown = |&place: &Place| self.tile(place) == b'?';
            if tile != b'^'
                && (tile == b'?' || corners.iter().any(is_unknown) || (now.has_box(next) && is_unknown(&beyond)))
            {
                return Err(DeadEnd::Unmodelled);
            }
            if now.has_box(next) {
                let is_swallowed = self.is_pit(&now, beyond);
                now.filled |= if is_swallowed { self.bit(beyond) } else { 0 };
                let pushed = |old| {
                    if old == Some((next.0 as i8, next.1 as i8)) {
                        (!is_swallowed).then_some((beyond.0 as i8, beyond.1 as i8))
                    } else {
                        old
                    }
                };
                now.boxes = sorted(now.boxes.map(pushed));
            }
            if tile == b'^' || self.is_pit(&now, next) {
                return Err(DeadEnd::BlockedOrLost);
            }
            now.used |= if self.special(here) == b'%' { self.bit(here) } else { 0 }
                | if b"o%".contains(&tile) { 0 } else { self.bit(next) };
            now.player = next;
            now.is_switched ^= tile == b'!';
            let arrival = match tile {
                b'1' => self.all(b'1').iter().find(|&&other| other != next),
                b'T' => self.all(b't').first(),
                _ => None,
            };
            now.player = *arrival.filter(|&&arrival| !now.has_box(arrival)).unwrap_or(&next);
            match tile {
                b'N' | b'E' | b'S' => way = pointing(tile).unwrap(),
                b'~' => {}
                _ => return Ok(now),
            }
        }
        Err(DeadEnd::BlockedOrLost)
    }
}

fn sorted(mut boxes: [Option<(i8, i8)>; 2]) -> [Option<(i8, i8)>; 2] {
    boxes.sort_unstable();
    boxes
}

impl Position {
    fn has_box(&self, (x, y): Place) -> bool {
        self.boxes.contains(&Some((x as i8, y as i8)))
    }
}
