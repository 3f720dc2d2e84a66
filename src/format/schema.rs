//! The shape of `gridls.toml`. Doc comments here become the JSON Schema's descriptions.

use indexmap::IndexMap;
use schemars::JsonSchema;
use serde::Deserialize;

pub use super::movement::Movement;
use super::physics_table::{Number, PhysicsTable};
use super::{Code, Direction, Role, Severity};

/// Settings for the level files in and below this folder.
#[derive(Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
#[schemars(title = "gridls.toml")]
pub struct ConfigTable {
    /// Globs of files to leave alone, relative to this file.
    #[serde(default)]
    pub exclude: Vec<String>,
    /// Formats by name. A table with a built-in format's name adjusts that format.
    #[serde(default)]
    pub format: IndexMap<String, FormatTable>,
    /// Other severities for some levels only.
    #[serde(default, rename = "override")]
    pub overrides: Vec<OverrideTable>,
}

/// Severities for the levels in some files.
#[derive(Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct OverrideTable {
    /// Globs of files, relative to this file.
    pub files: Vec<String>,
    /// The titles of the boards that it is for. With none, it is for every board.
    #[serde(default)]
    pub names: Vec<String>,
    /// Severities by diagnostic code.
    pub rules: IndexMap<Code, Severity>,
}

/// One format: how text maps to cells, what they mean, and how the player moves.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct FormatTable {
    /// Globs of the files in this format, relative to this file.
    #[serde(default)]
    pub files: Vec<String>,
    /// In source code, globs of the titles of the boards in this format, such as `LEVEL*`. Two formats with `names` may share a file.
    pub names: Option<Vec<String>>,
    /// The format to inherit everything but `files` from. The default is `plain`.
    pub extends: Option<String>,
    /// How a row is split into cells.
    pub cells: Option<Splitting>,
    /// Every cell is this many characters. Its value lacks the spaces that pad it.
    #[schemars(range(min = 1, max = 64))]
    pub cell_width: Option<u32>,
    /// The text between values.
    pub separator: Option<String>,
    /// The lines above the grid, a string each, made of `width`, `height`, `size` (both), `start-x`, `start-y`, `goal-x`, `goal-y`, `need`, `par`, and `_` for a number to skip. With braces it is a template: `"size={width}x{height}"`.
    pub header: Option<Vec<String>>,
    /// The lines below the grid, written as in `header`.
    pub footer: Option<Vec<String>>,
    /// Whether a file holds several boards. One ends at a blank or ignored line, or when its declared rows are read.
    pub several: Option<bool>,
    /// Regular expressions for lines that belong to no board. The nearest one above a board gives its title.
    pub ignore: Option<Vec<String>>,
    /// A regular expression. Everything up to and including the first line that matches is ignored.
    pub begin: Option<String>,
    /// Text at the start of every row that is no cell.
    pub row_prefix: Option<String>,
    /// Text at the end of every row that is no cell.
    pub row_suffix: Option<String>,
    /// The width that every board must have.
    #[schemars(range(min = 1))]
    pub width: Option<u32>,
    /// The height that every board must have.
    #[schemars(range(min = 1))]
    pub height: Option<u32>,
    /// Whether lines may break anywhere among the values. It needs a width.
    pub flow: Option<bool>,
    /// Whether `--fix` may pad a short row with the empty tile. The default is true.
    pub auto_pad: Option<bool>,
    /// Whether rows may differ in length.
    pub ragged: Option<bool>,
    /// Whether blank lines and spaces around a row are mistakes.
    pub strict: Option<bool>,
    /// The value that clearing, padding and new rows write. The default is the first floor tile.
    pub empty: Option<String>,
    /// What must surround the level.
    pub border: Option<Border>,
    /// How the player moves.
    pub movement: Option<Movement>,
    /// How far the player jumps under `movement = "jump"`.
    pub jump: Option<JumpTable>,
    /// The game's own numbers under `movement = "jump"`, in place of `jump`.
    pub physics: Option<PhysicsTable>,
    /// Whether the bottom edge is a pit under `movement = "jump"`, and not ground to stand on.
    pub falling_loses: Option<bool>,
    /// What walking into a wall does.
    pub hit_wall: Option<HitWall>,
    /// Whether the goal cannot be walked over before the required items are collected.
    pub goal_blocks: Option<bool>,
    /// The start as `[x, y]`, where the game sets it in code. Or the name of the key that holds it beside each board.
    pub start: Option<PlaceOrKey>,
    /// The goal as `[x, y]`, where the game sets it in code. Or the name of the key that holds it beside each board.
    pub goal: Option<PlaceOrKey>,
    /// Every open cell along this edge is a goal.
    pub goal_edge: Option<Edge>,
    /// A walker that leaves by one edge enters by the opposite one.
    pub wrap: Option<Wrap>,
    /// How many of the required items win. Or the name of the key that holds that beside each board.
    pub need: Option<CountOrKey>,
    /// The name of the key that holds the fewest moves beside each board.
    pub par: Option<String>,
    /// Severities by diagnostic code.
    #[serde(default)]
    pub rules: IndexMap<Code, Severity>,
    /// The legend, by value. With no tiles, any value is allowed.
    #[serde(default)]
    pub tiles: IndexMap<String, TileTable>,
}

/// What one value means.
#[derive(Clone, Debug, Default, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "kebab-case")]
pub struct TileTable {
    /// What hover and messages call it.
    pub name: Option<String>,
    /// How it behaves. The default is `floor`.
    pub role: Option<Role>,
    /// Its colour in previews and pictures: `#rgb` or `#rrggbb`.
    pub color: Option<String>,
    /// Its picture: a PNG, JPEG, GIF or BMP file, relative to this file.
    pub image: Option<String>,
    /// The part of `image` to show, as `[x, y, width, height]` in pixels.
    pub crop: Option<[u32; 4]>,
    /// The fewest that a board may hold.
    pub min: Option<u32>,
    /// The most that a board may hold.
    pub max: Option<u32>,
    /// For an item or a key: whether it must be collected to win.
    pub required: Option<bool>,
    /// What ties keys to doors, teleporters to each other, and switches and plates to gates. The default is the tile's own value.
    pub link: Option<String>,
    /// For an arrow or a conveyor: where it points.
    pub direction: Option<Direction>,
    /// For a door: whether opening it spends a key.
    pub uses_key: Option<bool>,
    /// For a gate: whether it is open while its link is off, and shut while it is on.
    pub open: Option<bool>,
    /// Whether the player slides on over it, as over ice.
    pub slippery: Option<bool>,
    /// For a spring: how high the jump from it is, in cells. The default is twice the usual.
    #[schemars(range(max = 100))]
    pub height: Option<u32>,
    /// Under `physics`, for a spring: its take-off speed. For an enemy: that it can be bounced off.
    pub launch: Option<Number>,
    /// Under `physics`: the part of its cell that counts as touching it, as `[x, y, width, height]`.
    pub hitbox: Option<[Number; 4]>,
    /// The values that the cells beside it may hold. The board's edge is always allowed.
    pub beside: Option<BesideTable>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct BesideTable {
    /// The values allowed in the cell above.
    pub above: Option<Vec<String>>,
    /// The values allowed in the cell below.
    pub below: Option<Vec<String>>,
    /// The values allowed in the cell to the left.
    pub left: Option<Vec<String>>,
    /// The values allowed in the cell to the right.
    pub right: Option<Vec<String>>,
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a cell such as [1, 2], counted from 0, or the name of a key")]
pub enum PlaceOrKey {
    Place([u32; 2]),
    Key(String),
}

#[derive(Clone, Debug, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "expected a whole number of items, or the name of a key")]
pub enum CountOrKey {
    Count(u32),
    Key(String),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Edge {
    Left,
    Right,
    Top,
    Bottom,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Wrap {
    /// Left and right.
    X,
    /// Top and bottom.
    Y,
    Both,
}

#[derive(Clone, Copy, Debug, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields)]
pub struct JumpTable {
    /// The tallest wall climbed, in cells.
    #[schemars(range(max = 100))]
    pub height: Option<u32>,
    /// The widest gap crossed between level ledges, in cells.
    #[schemars(range(max = 100))]
    pub distance: Option<u32>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
#[schemars(rename = "Cells")]
pub enum Splitting {
    /// Detected in each file.
    #[default]
    Auto,
    /// One character a cell.
    Chars,
    /// Separated by white space.
    Spaced,
    /// Each followed by a dot.
    Dotted,
    /// Separated by commas, semicolons or tabs.
    Csv,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum Border {
    /// Anything.
    #[default]
    Any,
    /// The outer ring is wall.
    Wall,
    /// The floor does not leak into the void.
    Enclosed,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "kebab-case")]
pub enum HitWall {
    /// The player stays, and the game goes on.
    #[default]
    Stay,
    /// The game is lost.
    Lose,
}

/// The JSON Schema that TOML editors use for completion.
pub fn json_schema() -> String {
    let generator = schemars::generate::SchemaSettings::draft07().into_generator();
    format!("{:#}\n", generator.into_root_schema_for::<ConfigTable>().as_value())
}
