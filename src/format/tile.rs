//! What a value means.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Image, Movement};
use crate::text::wording::{clipped, quoted};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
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
    /// Pushed by the player, one cell at a time.
    Box,
    /// Where a box belongs.
    Target,
    /// A box that is already where one belongs.
    BoxOnTarget,
    /// The start, on a cell where a box belongs.
    StartOnTarget,
    /// Does something that gridls cannot know. No verdict depends on it.
    Unmodelled,
    /// Picked up on entering. It opens the doors of its link.
    Key,
    /// Blocks until a key of its link is held.
    Door,
    /// Moves the player to the landing of its link, or else to the link's other teleporter.
    Teleporter,
    /// Where the teleporters of its link lead.
    Landing,
    /// Cannot be entered against its direction, and is left only that way.
    Arrow,
    /// The player goes on in the same direction.
    Ice,
    /// Cannot be entered against its direction, and carries the player that way.
    Conveyor,
    /// Each entry turns its link on or off.
    Switch,
    /// Its link is on while each of its plates holds a box or the player.
    Plate,
    /// Blocks while its link is off.
    Gate,
    /// Entering it loses, until a box has filled it.
    Pit,
    /// Becomes a pit when the player first leaves it.
    Crumbling,
    /// Solid under `jump`, and the jump from it is higher.
    Spring,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Up,
    Down,
    Left,
    Right,
}

impl Direction {
    pub const ALL: [Direction; 4] = [Direction::Up, Direction::Down, Direction::Left, Direction::Right];

    /// As a key of `beside`.
    pub fn as_side(self) -> &'static str {
        ["above", "below", "left", "right"][self as usize]
    }

    pub fn offset(self) -> (i64, i64) {
        match self {
            Direction::Up => (0, -1),
            Direction::Down => (0, 1),
            Direction::Left => (-1, 0),
            Direction::Right => (1, 0),
        }
    }
}

/// What a cell is to a player who comes to it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Footing {
    /// It can be entered, though its mechanic may say otherwise.
    Open,
    Solid,
    Deadly,
    Outside,
}

/// Which movements can follow what a role does, where it does more than stand in the way or be reached.
#[derive(Clone, Copy, PartialEq)]
enum Mechanic {
    None,
    Unknown,
    Pushed,
    OnFoot,
    OnFootOrJumping,
    Jumping,
}

impl Role {
    /// In the order of the variants, which is that of the semantic token modifiers.
    #[rustfmt::skip]
    pub const ALL: [Role; 29] = {
        use Role::*;
        [
            Floor, Wall, Platform, OneWay, Ladder, Hazard, Start, Goal, Item, Enemy, Void, Box, Target, BoxOnTarget,
            StartOnTarget, Unmodelled, Key, Door, Teleporter, Landing, Arrow, Ice, Conveyor, Switch, Plate, Gate, Pit,
            Crumbling, Spring,
        ]
    };

    /// As in `gridls.toml`.
    pub fn name(self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().into()
    }

    /// The one table of what each role does to a search. `World::step` has the mechanics themselves.
    fn nature(self) -> (Footing, Mechanic) {
        use Role::*;
        match self {
            Floor | Start | Goal | Item | Enemy | OneWay | Ladder | Target | StartOnTarget => {
                (Footing::Open, Mechanic::None)
            }
            Wall | Platform => (Footing::Solid, Mechanic::None),
            Hazard => (Footing::Deadly, Mechanic::None),
            Void => (Footing::Outside, Mechanic::None),
            Box | BoxOnTarget => (Footing::Open, Mechanic::Pushed),
            Unmodelled => (Footing::Open, Mechanic::Unknown),
            Key | Door | Teleporter | Landing => (Footing::Open, Mechanic::OnFootOrJumping),
            Arrow | Ice | Conveyor | Switch | Plate | Gate | Pit | Crumbling => (Footing::Open, Mechanic::OnFoot),
            Spring => (Footing::Solid, Mechanic::Jumping),
        }
    }

    pub fn footing(self) -> Footing {
        self.nature().0
    }

    /// Whether a search must follow the state of the game because of it. Boxes are counted apart.
    pub fn is_mechanic(self) -> bool {
        !matches!(self.nature().1, Mechanic::None | Mechanic::Pushed)
    }

    /// A role that the movement cannot honour acts as `Unmodelled`.
    pub fn works_under(self, movement: Movement) -> bool {
        match self.nature().1 {
            Mechanic::None | Mechanic::Unknown => true,
            Mechanic::Pushed => movement != Movement::Jump,
            Mechanic::OnFoot => !matches!(movement, Movement::None | Movement::Jump),
            Mechanic::OnFootOrJumping => movement != Movement::None,
            Mechanic::Jumping => movement == Movement::Jump,
        }
    }

    /// The roles that a tile of this one is linked to.
    pub fn partners(self) -> &'static [Role] {
        match self {
            Role::Key => &[Role::Door],
            Role::Door => &[Role::Key],
            Role::Teleporter => &[Role::Landing, Role::Teleporter],
            Role::Landing => &[Role::Teleporter],
            Role::Switch | Role::Plate => &[Role::Gate],
            Role::Gate => &[Role::Switch, Role::Plate],
            _ => &[],
        }
    }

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
        Colour(match self {
            Role::Floor => 0xe9e5da,
            Role::Wall => 0x5b5f6b,
            Role::Platform => 0xb5793a,
            Role::OneWay => 0xd0a565,
            Role::Ladder => 0xc9b458,
            Role::Hazard => 0xe0483e,
            Role::Start => 0x3b82f6,
            Role::Goal => 0x2fb457,
            Role::Item | Role::Key | Role::Door => 0xf2b705,
            Role::Enemy => 0xb455d6,
            Role::Void => 0xffffff,
            Role::Box => 0xc8803c,
            Role::Target => 0x8fd3a4,
            Role::BoxOnTarget => 0x2f9457,
            Role::StartOnTarget => 0x2aa7c9,
            Role::Unmodelled => 0xa79fb5,
            Role::Teleporter | Role::Landing => 0x9b59d0,
            Role::Arrow => 0x6b7a99,
            Role::Ice => 0xa9dcf2,
            Role::Conveyor => 0x8a97a8,
            Role::Switch | Role::Plate | Role::Gate => 0x1fa6a0,
            Role::Pit => 0x26262e,
            Role::Crumbling => 0xbfa98a,
            Role::Spring => 0xe86fa8,
        })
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

    /// For a link: the colour that it names, or else one for its place among the format's links.
    pub fn of_link(link: &str, nth: usize) -> Self {
        const NAMED: [(&str, u32); 12] = [
            ("orange", 0xf08c28),
            ("purple", 0x9b59d0),
            ("cyan", 0x1fb0c4),
            ("pink", 0xe86fa8),
            ("brown", 0x96643c),
            ("silver", 0x98a2b0),
            ("yellow", 0xe3c220),
            ("gold", 0xd9a406),
            ("red", 0xd93a3a),
            ("blue", 0x2f6fe0),
            ("green", 0x2fa04c),
            ("black", 0x33333a),
        ];
        Self(NAMED.iter().find(|(name, _)| link.eq_ignore_ascii_case(name)).unwrap_or(&NAMED[nth % NAMED.len()]).1)
    }

    /// Halfway between the two.
    pub fn mixed_with(self, other: Self) -> Self {
        let half = |colour: Self| (colour.0 >> 1) & 0x7f7f7f;
        Self(half(self) + half(other))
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
    pub image: Option<Image>,
    pub min: usize,
    pub max: Option<usize>,
    /// An item or key that must be collected to win.
    pub required: bool,
    /// Its own value, unless another is given.
    pub link: String,
    pub direction: Option<Direction>,
    pub uses_key: bool,
    /// A gate that is open while its link is off.
    pub open: bool,
    pub slippery: bool,
    /// Of the jump from a spring.
    pub height: Option<u8>,
    /// These two are for `physics`, in the game's units.
    pub launch: Option<f64>,
    pub hitbox: Option<[f64; 4]>,
    pub has_own_colour: bool,
    /// The values that the cell on each of these sides may hold.
    pub beside: Vec<(Direction, Vec<String>)>,
}

impl Tile {
    /// `'X' (wall)`.
    pub fn label(&self) -> String {
        format!("{} ({})", quoted(&self.value), clipped(&self.name))
    }
}
