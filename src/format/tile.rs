//! What a value means.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::text::wording::{clipped, quoted};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Role {
    /// Open space.
    #[default]
    Floor,
    /// Solid.
    Wall,
    /// Solid, and checked as a platform.
    Platform,
    /// A ledge that blocks only from above.
    OneWay,
    /// Climbed up and down under `jump`.
    Ladder,
    /// Entering it loses the game.
    Hazard,
    /// Where the player begins.
    Start,
    /// Where the player wins.
    Goal,
    /// Picked up on the way.
    Item,
    /// Passable.
    Enemy,
    /// Outside the level.
    Void,
    /// Pushed by the player under `push`.
    Box,
    /// Where a box belongs.
    Target,
    /// A box that is already where one belongs.
    BoxOnTarget,
    /// The start, on a cell where a box belongs.
    StartOnTarget,
}

impl Role {
    /// Each role's name and default colour, in the order of the variants.
    pub const LOOKS: [(&str, Colour); 15] = [
        ("floor", Colour(0xe9e5da)),
        ("wall", Colour(0x5b5f6b)),
        ("platform", Colour(0xb5793a)),
        ("oneWay", Colour(0xd0a565)),
        ("ladder", Colour(0xc9b458)),
        ("hazard", Colour(0xe0483e)),
        ("start", Colour(0x3b82f6)),
        ("goal", Colour(0x2fb457)),
        ("item", Colour(0xf2b705)),
        ("enemy", Colour(0xb455d6)),
        ("void", Colour(0xffffff)),
        ("box", Colour(0xc8803c)),
        ("target", Colour(0x8fd3a4)),
        ("boxOnTarget", Colour(0x2f9457)),
        ("startOnTarget", Colour(0x2aa7c9)),
    ];

    /// What people tend to mean by a value, whatever the legend says.
    pub fn usually_drawn_as(value: &str) -> Option<Role> {
        match value {
            "#" | "█" | "■" => Some(Role::Wall),
            "-" | "—" | "–" => Some(Role::Platform),
            _ => None,
        }
    }

    pub fn is_solid(self) -> bool {
        matches!(self, Role::Wall | Role::Platform)
    }

    pub fn is_start(self) -> bool {
        matches!(self, Role::Start | Role::StartOnTarget)
    }

    pub fn is_box(self) -> bool {
        matches!(self, Role::Box | Role::BoxOnTarget)
    }

    pub fn is_target(self) -> bool {
        matches!(self, Role::Target | Role::BoxOnTarget | Role::StartOnTarget)
    }

    pub fn colour(self) -> Colour {
        Self::LOOKS[self as usize].1
    }
}

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Colour(pub u32);

impl Colour {
    /// Reads `#rgb` or `#rrggbb`.
    pub fn parse(text: &str) -> Option<Self> {
        let digits = text.strip_prefix('#').filter(|digits| digits.bytes().all(|b| b.is_ascii_hexdigit()))?;
        let digits: String = match digits.len() {
            3 => digits.chars().flat_map(|c| [c, c]).collect(),
            6 => digits.into(),
            _ => return None,
        };
        u32::from_str_radix(&digits, 16).ok().map(Self)
    }

    /// For values outside any legend: the same value has the same colour in every file.
    pub fn of_value(value: &str) -> Self {
        const PALETTE: [u32; 13] = [
            0x6f9bd1, 0xe8a15c, 0x79b473, 0xdb7a76, 0xa58bc9, 0x6cbfbf, 0xe3c75f, 0xd98cb8, 0xa8876b, 0x9aa5b1,
            0xb4c95f, 0x5f7fb0, 0xc9b8a0,
        ];
        let hash = value.bytes().fold(0usize, |hash, byte| (hash * 31 + byte as usize) % PALETTE.len());
        Self(PALETTE[hash])
    }

    pub fn rgb(self) -> [u8; 3] {
        let [_, r, g, b] = self.0.to_be_bytes();
        [r, g, b]
    }
}

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "#{:06x}", self.0)
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Tile {
    pub value: String,
    pub name: String,
    pub role: Role,
    pub colour: Colour,
    pub min: usize,
    pub max: Option<usize>,
    /// An item that must be collected to win.
    pub required: bool,
}

impl Tile {
    /// `'X' (wall)`.
    pub fn label(&self) -> String {
        format!("{} ({})", quoted(&self.value), clipped(&self.name))
    }
}
