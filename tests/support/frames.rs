//! A platformer's rules, frame by frame, written plainly and apart from the engine. The property tests and the benchmark search with them.

use std::collections::VecDeque;

use rustc_hash::FxHashSet;

/// Every length is in millionths, and every speed is per frame.
pub const UNIT: i64 = 1_000_000;

#[derive(Clone, Copy, Debug, Default)]
pub struct Numbers {
    pub tile: (i64, i64),
    pub body: (i64, i64),
    pub run: i64,
    pub gravity: i64,
    pub jump: i64,
    pub acceleration: Option<i64>,
    pub friction: Option<i64>,
    pub fall_gravity: Option<i64>,
    pub max_fall: Option<i64>,
    pub jump_cut: Option<i64>,
    pub air_jumps: u8,
    pub coyote: u8,
    pub gravity_last: bool,
    pub ceiling: bool,
    pub falling_loses: bool,
    pub goal_blocks: bool,
}

impl Numbers {
    /// The body of a format's table. `v` is a hazard in the lower half of its cell, and a spring gives half as much again as a jump.
    pub fn as_format(&self) -> String {
        let number = |millionths: i64| millionths as f64 / UNIT as f64;
        let optional = [
            ("acceleration", self.acceleration),
            ("friction", self.friction),
            ("fall-gravity", self.fall_gravity),
            ("max-fall", self.max_fall),
            ("jump-cut", self.jump_cut),
        ];
        let required = [("run", Some(self.run)), ("gravity", Some(self.gravity)), ("jump", Some(self.jump))];
        let line = |(key, value): (&str, Option<i64>)| Some(format!("physics.{key} = {}\n", number(value?)));
        let Self { air_jumps, coyote, gravity_last, ceiling, falling_loses, goal_blocks, .. } = self;
        let [width, height, body_width, body_height] = [self.tile.0, self.tile.1, self.body.0, self.body.1].map(number);
        let (half, launch) = (height / 2.0, number(self.jump * 3 / 2));
        String::from_iter(required.into_iter().chain(optional).filter_map(line))
            + &format!(
                r##"cells = "chars"
movement = "jump"
falling-loses = {falling_loses}
goal-blocks = {goal_blocks}
physics.tile = [{width}, {height}]
physics.body = [{body_width}, {body_height}]
physics.air-jumps = {air_jumps}
physics.coyote = {coyote}
physics.gravity-last = {gravity_last}
physics.ceiling = {ceiling}
tiles."." = {{}}
tiles."#" = {{ role = "wall" }}
tiles."-" = {{ role = "one-way" }}
tiles."@" = {{ role = "start" }}
tiles.G = {{ role = "goal" }}
tiles.o = {{ role = "item", required = true }}
tiles."^" = {{ role = "hazard" }}
tiles.v = {{ role = "hazard", hitbox = [0, {half}, {width}, {half}] }}
tiles.S = {{ role = "spring", launch = {launch} }}
tiles.k = {{ role = "key", link = "gold" }}
tiles.D = {{ role = "door", link = "gold" }}
"##
            )
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Body {
    pub x: i64,
    pub y: i64,
    vx: i64,
    vy: i64,
    air_jumps: u8,
    /// For how many more frames it may jump as if it stood.
    grace: u8,
    held_jump: bool,
    has_key: bool,
    items: u8,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Status {
    On,
    Won,
    Lost,
}

/// It has one goal, and at most eight items.
pub struct Stage {
    rows: Vec<Vec<u8>>,
    items: Vec<(i64, i64)>,
    numbers: Numbers,
}

impl Stage {
    pub fn new(text: &str, numbers: Numbers) -> Self {
        let mut stage = Self { rows: text.lines().map(Into::into).collect(), items: Vec::new(), numbers };
        stage.items = stage.all(b'o');
        stage
    }

    fn all(&self, tile: u8) -> Vec<(i64, i64)> {
        let cells = (0..self.rows.len() as i64).flat_map(|y| (0..self.rows[0].len() as i64).map(move |x| (x, y)));
        cells.filter(|&cell| self.tile(cell) == tile).collect()
    }

    fn tile(&self, (x, y): (i64, i64)) -> u8 {
        let is_edge = x < 0
            || x >= self.rows[0].len() as i64
            || (y < 0 && self.numbers.ceiling)
            || (y >= self.rows.len() as i64 && !self.numbers.falling_loses);
        if is_edge { b'#' } else { self.rows.get(y as usize).map_or(b'.', |row| row[x as usize]) }
    }

    fn is_solid(&self, body: &Body, cell: (i64, i64)) -> bool {
        match self.tile(cell) {
            b'#' | b'S' => true,
            b'D' => !body.has_key,
            b'G' => self.numbers.goal_blocks,
            _ => false,
        }
    }

    /// The cells that a box overlaps.
    fn cells(&self, x: i64, y: i64, width: i64, height: i64) -> impl Iterator<Item = (i64, i64)> + Clone + use<> {
        let tile = self.numbers.tile;
        let columns = x.div_euclid(tile.0)..=(x + width - 1).div_euclid(tile.0);
        (y.div_euclid(tile.1)..=(y + height - 1).div_euclid(tile.1))
            .flat_map(move |y| columns.clone().map(move |x| (x, y)))
    }

    /// `None` where the body does not fit.
    pub fn start(&self) -> Option<Body> {
        let (Numbers { tile, body: size, air_jumps, .. }, (x, y)) = (self.numbers, self.all(b'@')[0]);
        let xs = [x * tile.0 + (tile.0 - size.0).div_euclid(2), x * tile.0, (x + 1) * tile.0 - size.0];
        let mut bodies = [(y + 1) * tile.1 - size.1, y * tile.1]
            .into_iter()
            .flat_map(|y| xs.map(|x| Body { x, y, air_jumps, ..Body::default() }));
        bodies.find(|body| !self.cells(body.x, body.y, size.0, size.1).any(|cell| self.is_solid(body, cell)))
    }

    fn add_gravity(&self, body: &mut Body) {
        let Numbers { gravity, fall_gravity, max_fall, .. } = self.numbers;
        body.vy += if body.vy < 0 { gravity } else { fall_gravity.unwrap_or(gravity) };
        body.vy = body.vy.min(max_fall.unwrap_or(i64::MAX));
    }

    fn control(&self, body: &mut Body, side: i64, holds_jump: bool) {
        let Numbers { tile, body: size, run, jump, acceleration, friction, jump_cut, air_jumps, coyote, .. } =
            self.numbers;
        let change = if side == 0 { friction.or(acceleration) } else { acceleration }.unwrap_or(2 * run);
        body.vx += (side * run - body.vx).clamp(-change, change);

        let feet = body.y + size.1;
        let is_floor = |cell: (i64, i64)| self.is_solid(body, cell) || self.tile(cell) == b'-';
        if body.vy >= 0 && feet % tile.1 == 0 && self.cells(body.x, feet, size.0, 1).any(is_floor) {
            (body.air_jumps, body.grace) = (air_jumps, coyote + 1);
        }
        if holds_jump && body.grace > 0 {
            (body.vy, body.grace) = (-jump, 0);
        } else if holds_jump && !body.held_jump && body.air_jumps > 0 {
            (body.vy, body.air_jumps) = (-jump, body.air_jumps - 1);
        } else if !holds_jump && let Some(cut) = jump_cut {
            body.vy = body.vy.max(-cut);
        }
        (body.grace, body.held_jump) = (body.grace.saturating_sub(1), holds_jump && air_jumps > 0);
    }

    /// Returns whether a goal stopped it.
    fn move_sideways(&self, body: &mut Body) -> bool {
        let Numbers { tile, body: size, .. } = self.numbers;
        if body.vx == 0 {
            return false;
        }
        let swept =
            self.cells(if body.vx > 0 { body.x + size.0 } else { body.x + body.vx }, body.y, body.vx.abs(), size.1);
        let walls = swept.filter(|&cell| self.is_solid(body, cell));
        let Some(column) = walls.clone().map(|(x, _)| x).min_by_key(|x| x * body.vx.signum()) else {
            body.x += body.vx;
            return false;
        };
        let is_goal = walls.into_iter().any(|cell| cell.0 == column && self.tile(cell) == b'G');
        (body.x, body.vx) = (if body.vx > 0 { column * tile.0 - size.0 } else { (column + 1) * tile.0 }, 0);
        is_goal
    }

    fn move_up_or_down(&self, body: &mut Body) -> bool {
        let (Numbers { tile, body: size, jump, .. }, before) = (self.numbers, *body);
        if body.vy == 0 {
            return false;
        }
        let (feet, is_falling) = (body.y + size.1, body.vy > 0);
        let swept = self.cells(body.x, if is_falling { feet } else { body.y + body.vy }, size.0, body.vy.abs());
        let is_ledge = |cell: (i64, i64)| is_falling && self.tile(cell) == b'-' && feet <= cell.1 * tile.1;
        let stops = swept.filter(|&cell| self.is_solid(&before, cell) || is_ledge(cell));
        let Some(row) = stops.clone().map(|(_, y)| y).min_by_key(|y| y * before.vy.signum()) else {
            body.y += body.vy;
            return false;
        };
        let has = |wanted: u8| stops.clone().any(|cell| cell.1 == row && self.tile(cell) == wanted);
        (body.y, body.vy) = (if is_falling { row * tile.1 - size.1 } else { (row + 1) * tile.1 }, 0);
        if is_falling && has(b'S') {
            (body.vy, body.grace) = (-(jump * 3 / 2), 0);
        }
        has(b'G')
    }

    pub fn frame(&self, body: &mut Body, side: i64, holds_jump: bool) -> Status {
        let Numbers { tile, body: size, gravity_last, acceleration, friction, .. } = self.numbers;
        self.control(body, side, holds_jump);
        if !gravity_last {
            self.add_gravity(body);
        }
        let mut is_at_goal = self.move_sideways(body) | self.move_up_or_down(body);
        if gravity_last {
            self.add_gravity(body);
        }
        if acceleration.or(friction).is_none() {
            body.vx = 0;
        }
        for cell in self.cells(body.x, body.y, size.0, size.1) {
            match self.tile(cell) {
                b'^' => return Status::Lost,
                b'v' if body.y + size.1 > cell.1 * tile.1 + tile.1 / 2 => return Status::Lost,
                b'G' => is_at_goal = true,
                b'k' => body.has_key = true,
                b'o' => body.items |= 1 << self.items.iter().position(|&item| item == cell).unwrap(),
                _ => {}
            }
        }
        if body.y >= self.rows.len() as i64 * tile.1 {
            Status::Lost
        } else if is_at_goal && body.items.count_ones() as usize == self.items.len() {
            Status::Won
        } else {
            Status::On
        }
    }

    /// Whether any keys end the game in one of these ways. `None` past this many positions.
    pub fn can_end(&self, from: Body, endings: &[Status], most: usize) -> Option<bool> {
        let (mut seen, mut queue) = (FxHashSet::from_iter([from]), VecDeque::from([from]));
        while let Some(body) = queue.pop_front() {
            for (side, holds_jump) in [(1, false), (1, true), (0, false), (0, true), (-1, false), (-1, true)] {
                let mut next = body;
                match self.frame(&mut next, side, holds_jump) {
                    Status::On if seen.insert(next) => queue.push_back(next),
                    status if endings.contains(&status) => return Some(true),
                    _ => {}
                }
            }
            if seen.len() > most {
                return None;
            }
        }
        Some(false)
    }
}
