//! A platformer's own numbers, in whole millionths of the game's units, and frames.

use super::physics_table::{Number, Per, PhysicsTable, Size};
use super::resolve::{Mistake, mistake};
use super::schema::FormatTable;
use super::{Format, Movement};

/// One of the game's units.
pub const UNIT: i64 = 1_000_000;
/// No number is larger, which keeps every place on the largest board within 64 bits.
const LARGEST: f64 = 100_000.0;
/// The most tiles that a body or a hitbox spans, and that anything moves in a frame.
const MOST_TILES: i64 = 32;
/// The most frames that a jump rises for, or that crossing one tile takes.
const MOST_FRAMES: i64 = 10_000;
const HIGHEST_JUMP: i64 = 1000;
/// An acceleration that reaches any speed in one frame.
const AT_ONCE: i64 = i64::MAX / 4;

#[derive(Clone, Debug, PartialEq)]
pub struct Physics {
    /// These two are a width and a height.
    pub tile: [i64; 2],
    pub body: [i64; 2],
    pub fps: f64,
    /// How many frames the speeds in `gridls.toml` are per.
    period: f64,
    pub run: i64,
    pub jump: i64,
    pub gravity: i64,
    pub fall_gravity: i64,
    pub max_fall: i64,
    pub gravity_last: bool,
    pub acceleration: i64,
    pub friction: i64,
    pub jump_cut: Option<i64>,
    pub air_jumps: u8,
    pub coyote: u8,
    climb: Option<i64>,
    pub ceiling: bool,
    pub start: Option<[i64; 2]>,
    pub unmodelled: Vec<String>,
    pub margin: Option<f64>,
}

/// A half goes upwards, even where a decimal fraction has come out a hair below it.
pub fn millionths(value: f64) -> i64 {
    (value * UNIT as f64 + 0.500_000_1).floor() as i64
}

pub fn units(millionths: i64) -> f64 {
    millionths as f64 / UNIT as f64
}

impl Physics {
    /// For a speed as `gridls.toml` gives it.
    pub fn speed(&self, written: f64) -> i64 {
        millionths(written / self.period)
    }

    pub fn climb(&self) -> i64 {
        self.climb.unwrap_or(self.run)
    }

    /// Whether the run speed takes more than a frame to change.
    pub fn has_inertia(&self) -> bool {
        self.acceleration < 2 * self.run || self.friction < self.run
    }

    /// Whether Jump does something in the air too, so that one ledge has many ways up.
    pub fn has_many_arcs(&self) -> bool {
        self.jump_cut.is_some() || self.air_jumps > 0 || self.coyote > 0
    }

    /// With `run` and `jump` multiplied.
    pub fn scaled(&self, factor: f64) -> Self {
        let scaled = |speed: i64| ((speed as f64 * factor).round() as i64).max(1);
        Self { run: scaled(self.run), jump: scaled(self.jump), ..self.clone() }
    }

    /// A length in words, such as "6 pixels".
    pub fn length(&self, millionths: i64) -> String {
        let (unit, precision) = match self.tile[0] {
            UNIT => ("tile", 100.0),
            tile if tile >= 4 * UNIT => ("pixel", 10.0),
            _ => ("unit", 100.0),
        };
        let rounded = ((units(millionths) * precision).round()).max(1.0) / precision;
        format!("{rounded} {unit}{}", if rounded == 1.0 { "" } else { "s" })
    }

    fn of(table: &PhysicsTable) -> Result<Self, Mistake> {
        let fps = above_zero("fps", table.fps.as_ref().map_or(60.0, Number::value))?;
        if !(1.0..=1000.0).contains(&fps) {
            return mistake(&["physics", "fps"], format!("'fps' is from 1 to 1000, not {fps}."));
        }
        let period = if table.per == Some(Per::Second) { fps } else { 1.0 };
        // `power` is 1 for a speed, and 2 for an acceleration.
        let rate = |key: &str, number: &Number, power: i32| positive(key, number.value() / period.powi(power));
        let optional = |key: &str, number: &Option<Number>, power: i32| {
            number.as_ref().map(|number| rate(key, number, power)).transpose()
        };
        let or_zero = |key: &str, number: &Option<Number>, power: i32| match number {
            Some(number) if number.value() == 0.0 => Ok(Some(0)),
            _ => optional(key, number, power),
        };
        let required = |key: &str, number: &Option<Number>, power: i32| match optional(key, number, power)? {
            Some(value) => Ok(value),
            None => mistake(&["physics"], format!("'physics' needs 'run', 'gravity' and 'jump'. Add '{key}'.")),
        };
        let tile = table.tile.as_ref().map_or(Ok([UNIT; 2]), |tile| size("tile", tile))?;
        let gravity = required("gravity", &table.gravity, 2)?;
        let acceleration = optional("acceleration", &table.acceleration, 2)?.unwrap_or(AT_ONCE);
        let start = table.start.as_ref().map(|[x, y]| Ok([bounded("start", x.value())?, bounded("start", y.value())?]));
        let margin = table.margin.as_ref().map(Number::value);
        if margin.is_some_and(|margin| !(0.0..1.0).contains(&margin)) {
            return mistake(&["physics", "margin"], "'margin' is a share from 0 to below 1, such as 0.05.");
        }
        Ok(Self {
            tile,
            body: table.body.as_ref().map_or(Ok(tile), |body| size("body", body))?,
            fps,
            period,
            run: required("run", &table.run, 1)?,
            jump: required("jump", &table.jump, 1)?,
            gravity,
            fall_gravity: optional("fall-gravity", &table.fall_gravity, 2)?.unwrap_or(gravity),
            max_fall: optional("max-fall", &table.max_fall, 1)?.unwrap_or(AT_ONCE),
            gravity_last: table.gravity_last.unwrap_or(false),
            acceleration,
            friction: or_zero("friction", &table.friction, 2)?.unwrap_or(acceleration),
            jump_cut: or_zero("jump-cut", &table.jump_cut, 1)?,
            air_jumps: whole("air-jumps", &table.air_jumps)?,
            coyote: whole("coyote", &table.coyote)?,
            climb: optional("climb", &table.climb, 1)?,
            ceiling: table.ceiling.unwrap_or(false),
            start: start.transpose()?,
            unmodelled: table.unmodelled.clone(),
            margin: margin.filter(|&margin| margin > 0.0),
        })
    }

    /// Numbers that no game has are nearly always in the wrong units.
    fn check_proportions(&self) -> Result<(), Mistake> {
        let [width, height] = self.tile;
        let absurd = |key: &str, fault: String| {
            mistake(&["physics", key], format!("{fault} Check 'tile', and whether speeds are per frame or per second."))
        };
        if self.body[0] > MOST_TILES * width || self.body[1] > MOST_TILES * height {
            return mistake(
                &["physics", "body"],
                format!("The body is more than {MOST_TILES} tiles across. It is in the same unit as 'tile'."),
            );
        }
        let speeds = [
            ("run", self.run, width),
            ("climb", self.climb(), height),
            ("gravity", self.gravity, height),
            ("fall-gravity", self.fall_gravity, height),
        ];
        if let Some((key, ..)) = speeds.into_iter().find(|&(_, speed, tile)| speed > MOST_TILES * tile) {
            return absurd(
                key,
                format!("With this '{key}', the player moves more than {MOST_TILES} tiles in a frame."),
            );
        }
        let slowest = [("run", self.run, width), ("climb", self.climb(), height), ("max-fall", self.max_fall, height)];
        if let Some((key, ..)) = slowest.into_iter().find(|&(_, speed, tile)| speed < tile / MOST_FRAMES) {
            return absurd(key, format!("With this '{key}', one tile takes more than {MOST_FRAMES} frames."));
        }
        self.why_absurd_leap(self.jump).map_or(Ok(()), |fault| absurd("jump", fault))
    }

    fn why_absurd_leap(&self, speed: i64) -> Option<String> {
        let frames = speed / self.gravity.min(self.fall_gravity);
        if speed > MOST_TILES * self.tile[1] {
            Some(format!("The player would rise more than {MOST_TILES} tiles in a frame."))
        } else if frames > MOST_FRAMES || speed / self.gravity * speed / 2 > HIGHEST_JUMP * self.tile[1] {
            Some(format!("The player would rise for over {MOST_FRAMES} frames, or over {HIGHEST_JUMP} tiles high."))
        } else {
            None
        }
    }
}

impl Format {
    /// A `physics` table replaces the whole of one that is inherited.
    pub(super) fn set_physics(&mut self, table: &FormatTable) -> Result<(), Mistake> {
        match &table.physics {
            Some(_) if self.movement != Movement::Jump => {
                return mistake(&["physics"], "'physics' is for a platformer. Set movement = \"jump\".");
            }
            Some(physics) => self.physics = Some(Physics::of(physics)?),
            None if self.movement != Movement::Jump => self.physics = None,
            None => {}
        }
        let Some(physics) = &self.physics else { return Ok(()) };
        physics.check_proportions()?;
        for tile in self.tiles.iter() {
            let at = |key: &str, message: String| mistake(&["tiles", &tile.value, key], message);
            if let Some(launch) = tile.launch {
                if !(launch.is_finite() && physics.speed(launch) > 0) {
                    return at("launch", "'launch' must be above 0.".into());
                }
                physics.why_absurd_leap(physics.speed(launch)).map_or(Ok(()), |fault| at("launch", fault))?;
            }
            let fits = |(nth, &length): (usize, &f64)| {
                length.abs() <= units(MOST_TILES * physics.tile[nth % 2]) && (nth < 2 || millionths(length) > 0)
            };
            if tile.hitbox.is_some_and(|hitbox| !hitbox.iter().enumerate().all(fits)) {
                let limits = format!("with a size above 0, and no number of more than {MOST_TILES} tiles");
                return at("hitbox", format!("'hitbox' is [x, y, width, height], {limits}."));
            }
        }
        Ok(())
    }
}

fn above_zero(key: &str, value: f64) -> Result<f64, Mistake> {
    if value > 0.0 { Ok(value) } else { mistake(&["physics", key], format!("'{key}' must be above 0.")) }
}

fn bounded(key: &str, value: f64) -> Result<i64, Mistake> {
    if value.abs() <= LARGEST {
        return Ok(millionths(value));
    }
    mistake(&["physics", key], format!("'{key}' is too large: no length, or speed a frame, is over {LARGEST}."))
}

fn positive(key: &str, value: f64) -> Result<i64, Mistake> {
    match bounded(key, above_zero(key, value)?)? {
        0 => mistake(&["physics", key], format!("'{key}' is too small: it comes to less than a millionth.")),
        value => Ok(value),
    }
}

fn size(key: &str, size: &Size) -> Result<[i64; 2], Mistake> {
    let (width, height) = match size {
        Size::Square(side) => (side, side),
        Size::Sides([width, height]) => (width, height),
    };
    Ok([positive(key, width.value())?, positive(key, height.value())?])
}

fn whole(key: &str, number: &Option<Number>) -> Result<u8, Mistake> {
    match number.as_ref().map_or(0.0, Number::value) {
        count if count.fract() == 0.0 && (0.0..=100.0).contains(&count) => Ok(count as u8),
        count => mistake(&["physics", key], format!("'{key}' is a whole number from 0 to 100, not {count}.")),
    }
}
