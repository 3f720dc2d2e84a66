//! The shape of `physics` in `gridls.toml`. Doc comments here become the JSON Schema's descriptions.

use schemars::JsonSchema;
use serde::Deserialize;

use super::schema::FormatTable;

/// The game's own numbers, in its own units. They replace the rough `jump`.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct PhysicsTable {
    /// The size of a cell, or its `[width, height]`. The default is 1.
    pub tile: Option<Size>,
    /// The player's hitbox, as `[width, height]`. The default is one tile.
    pub body: Option<Size>,
    /// What speeds are per. The default is `frame`.
    pub per: Option<Per>,
    /// Frames a second. The default is 60.
    pub fps: Option<Number>,
    /// The top sideways speed. Required.
    pub run: Option<Number>,
    /// What is added to the falling speed. Required.
    pub gravity: Option<Number>,
    /// The speed at take-off. Required.
    pub jump: Option<Number>,
    /// How fast the run speed changes while a key is held. The default is at once.
    pub acceleration: Option<Number>,
    /// How fast the run speed drops while no key is held. The default is `acceleration`.
    pub friction: Option<Number>,
    /// Gravity while the player is not rising.
    pub fall_gravity: Option<Number>,
    /// The top falling speed.
    pub max_fall: Option<Number>,
    /// Whether the game adds gravity after it moves the player.
    pub gravity_last: Option<bool>,
    /// The most rising speed that is left while Jump is not held.
    pub jump_cut: Option<Number>,
    /// How many more jumps the player has before landing.
    pub air_jumps: Option<Number>,
    /// For how many frames after leaving a ledge the player can still jump.
    pub coyote: Option<Number>,
    /// The speed on a ladder. The default is `run`.
    pub climb: Option<Number>,
    /// Whether the top edge of the board blocks.
    pub ceiling: Option<bool>,
    /// The body's top left as `[x, y]`, in place of a start cell.
    pub start: Option<[Number; 2]>,
    /// Moves that the player has besides, such as "dash". A win stands, but a loss is not decided.
    #[serde(default)]
    pub unmodelled: Vec<String>,
    /// Warn of a jump that fails when `run` and `jump` are lower by this share, such as 0.05.
    pub margin: Option<Number>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Per {
    Frame,
    Second,
}

/// A number, or "FILE:NAME" for one in the game's code.
#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, or \"FILE:NAME\" for one in the game's code")]
pub enum Number {
    Given(f64),
    Named(String),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a number, \"FILE:NAME\", or two of those as [width, height]")]
pub enum Size {
    Square(Number),
    Sides([Number; 2]),
}

impl Number {
    /// Names have been looked up by the time that a format is made.
    pub(super) fn value(&self) -> f64 {
        match self {
            Number::Given(value) => *value,
            Number::Named(_) => f64::NAN,
        }
    }
}

/// A number, and the path of keys to it from its format's table.
pub type Placed<'a> = (Vec<String>, &'a mut Number);

fn place<'a>(keys: &[&str], numbers: &'a mut [Number], all: &mut Vec<Placed<'a>>) {
    for (index, number) in numbers.iter_mut().enumerate() {
        all.push((keys.iter().map(|key| key.to_string()).chain([index.to_string()]).collect(), number));
    }
}

fn listed<const N: usize>(numbers: &mut Option<[Number; N]>) -> &mut [Number] {
    numbers.as_mut().map_or(&mut [], |numbers| numbers)
}

fn sides(size: &mut Option<Size>) -> &mut [Number] {
    match size {
        Some(Size::Square(side)) => std::slice::from_mut(side),
        Some(Size::Sides(sides)) => sides,
        None => &mut [],
    }
}

impl FormatTable {
    /// Every number that may be a name.
    pub(super) fn numbers_mut(&mut self) -> Vec<Placed<'_>> {
        let mut all = Vec::new();
        for (value, tile) in &mut self.tiles {
            place(&["tiles", value, "launch"], tile.launch.as_mut_slice(), &mut all);
            place(&["tiles", value, "hitbox"], listed(&mut tile.hitbox), &mut all);
        }
        let Some(physics) = &mut self.physics else { return all };
        let by_key = [
            ("tile", sides(&mut physics.tile)),
            ("body", sides(&mut physics.body)),
            ("start", listed(&mut physics.start)),
            ("fps", physics.fps.as_mut_slice()),
            ("run", physics.run.as_mut_slice()),
            ("gravity", physics.gravity.as_mut_slice()),
            ("jump", physics.jump.as_mut_slice()),
            ("acceleration", physics.acceleration.as_mut_slice()),
            ("friction", physics.friction.as_mut_slice()),
            ("fall-gravity", physics.fall_gravity.as_mut_slice()),
            ("max-fall", physics.max_fall.as_mut_slice()),
            ("jump-cut", physics.jump_cut.as_mut_slice()),
            ("air-jumps", physics.air_jumps.as_mut_slice()),
            ("coyote", physics.coyote.as_mut_slice()),
            ("climb", physics.climb.as_mut_slice()),
            ("margin", physics.margin.as_mut_slice()),
        ];
        for (key, numbers) in by_key {
            place(&["physics", key], numbers, &mut all);
        }
        all
    }
}
