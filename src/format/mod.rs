//! Formats as data: legends, rules and movement, built in or read from `gridls.toml`.

pub mod builtin;
mod code;
pub mod config;
pub mod host;
mod image;
mod layout;
mod legend;
mod movement;
mod named_rules;
pub mod physics;
mod physics_table;
pub mod quote;
mod resolve;
mod resolve_aims;
mod resolve_cells;
mod resolve_tile;
pub mod schema;
mod tile;

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Deserialize;

pub use code::{Code, Severity};
pub use image::Image;
pub use layout::{Field, Layout, NumberLine};
pub use legend::Legend;
pub use movement::Movement;
pub use named_rules::NamedRules;
pub use physics::Physics;
pub use resolve_cells::LONGEST_SEPARATOR;
pub use schema::{Border, Edge, HitWall, Splitting, Wrap};
pub use tile::{Colour, Direction, Footing, Role, Tile};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Format {
    pub name: String,
    pub cells: Splitting,
    /// Either of these two decides how a row is split, in place of `cells`.
    pub cell_width: Option<u8>,
    pub separator: Option<String>,
    pub layout: Layout,
    pub ragged: bool,
    pub strict: bool,
    /// `--fix` may not pad short rows.
    pub keeps_short_rows: bool,
    empty: Option<String>,
    pub border: Border,
    pub movement: Movement,
    pub jump: Jump,
    /// It replaces `jump`.
    pub physics: Option<Physics>,
    pub falling_loses: bool,
    pub hit_wall: HitWall,
    pub goal_blocks: bool,
    pub start: Option<[u32; 2]>,
    pub goal: Option<[u32; 2]>,
    pub goal_edge: Option<Edge>,
    pub wrap: Option<Wrap>,
    pub need: Option<u32>,
    pub keys: Keys,
    pub rules: BTreeMap<Code, Severity>,
    /// From `[[override]]`: the titles of boards, and their severities.
    pub named_rules: NamedRules,
    pub tiles: Legend,
    /// In a host, the titles of the boards that have this format. With none, any board may.
    pub names: Vec<String>,
    /// For a file with a syntax of its own: how its boards are found. Each of those has a format of its own.
    pub host: Option<Arc<host::Host>>,
    pub origin: Origin,
    pub detection: Detection,
    pub syntax: SyntaxOptions,
    pub private: Private,
}

/// In a host, the names of the keys that hold these beside each board.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Keys {
    pub start: Option<String>,
    pub goal: Option<String>,
    pub need: Option<String>,
    pub par: Option<String>,
}

impl Keys {
    pub fn names(&self) -> impl Iterator<Item = &str> {
        [&self.start, &self.goal, &self.need, &self.par].into_iter().filter_map(Option::as_deref)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Origin {
    #[default]
    BuiltIn,
    Project,
    /// The board only looks like a level, so next to nothing is reported.
    Guess,
}

/// How a built-in format knows its files. What extends it does not inherit this.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Detection {
    /// Lower-case file names, or `*.extension`, that claim a file.
    pub names: Vec<String>,
    /// Other kinds of file go by these names too, so the content must agree even when the file is named outright.
    pub shared_name: bool,
    /// Projects may have had a format of this name before it was built in. Such a one stays their own.
    pub yields_name: bool,
    pub by_content: bool,
    /// Its content claims a board in source code too.
    pub by_content_in_hosts: bool,
}

/// How a built-in format's text is read. `extends` inherits it.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct SyntaxOptions {
    pub reader: Reader,
    pub size_line: SizeLine,
    /// Nothing is known of the file, so blocks of rows are boards, and a line of two numbers may be a size.
    pub guesses_layout: bool,
    /// A tile typed in the other letter case reads as that tile.
    pub fold_case: bool,
    /// `//` or `# ` begins a comment.
    pub comments: bool,
    /// The game reads each line after the first row as a row, blank or not, and skips no byte order mark.
    pub reads_every_line: bool,
    /// The game does not read past the width, so a long row is only a warning.
    pub ignores_excess: bool,
}

/// The rules of a built-in's game that `gridls.toml` has no key for. `extends` inherits them.
#[derive(Clone, Debug, Default, PartialEq, Deserialize)]
#[serde(default, deny_unknown_fields, rename_all = "kebab-case")]
pub struct Private {
    /// Exactly one cell holds any of the start tiles.
    pub one_start: bool,
    /// Every cell above and below a goal tile is the goal too, in place of `goal-edge`.
    pub goal_is_column: bool,
    /// A board with all of these tiles is played by teams: it needs no start, and is not judged.
    pub team_tiles: Vec<String>,
    /// This solid tile can be crossed by a route that starts on it, and then is all that can be.
    pub water: Option<String>,
    /// The board to play when no file is given.
    pub sample: Option<String>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reader {
    #[default]
    Table,
    Cub,
    Octile,
    Collection,
    Walled,
    Tiled,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum SizeLine {
    /// Only what `header` says.
    #[default]
    None,
    Optional,
    /// Required, and the values after it may break lines anywhere.
    Flowing,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Jump {
    pub height: u8,
    pub distance: u8,
}

impl Default for Jump {
    fn default() -> Self {
        Self { height: 4, distance: 5 }
    }
}

impl Format {
    /// This format, for a board in source code that only looks like a level.
    pub fn as_guess(&self) -> Self {
        Self { ragged: true, origin: Origin::Guess, ..self.clone() }
    }

    /// This format, for a new CSV file.
    pub fn as_sheet(&self) -> Self {
        Self { cells: Splitting::Csv, empty: Some(self.empty().unwrap_or("0").into()), ..self.clone() }
    }

    /// This format's rules, for the layers of a Tiled map. One that says where its rows are is left as it is.
    pub fn for_tiled_map(self: Arc<Self>) -> Arc<Self> {
        let finds_its_rows = self.layout.begin.is_some() || !self.layout.ignore.is_empty();
        if self.syntax.reader != Reader::Table || finds_its_rows {
            return self;
        }
        let syntax = SyntaxOptions { reader: Reader::Tiled, ..SyntaxOptions::default() };
        Arc::new(Self { syntax, layout: Layout::default(), strict: false, ..self.as_sheet() })
    }

    /// Whether its files hold other things too, so that one with no board is no mistake.
    pub fn holds_more_than_boards(&self) -> bool {
        self.host.is_some() || self.syntax.reader == Reader::Tiled
    }

    /// Whether the left and right edges are joined, and the top and bottom.
    pub fn wraps(&self) -> (bool, bool) {
        (matches!(self.wrap, Some(Wrap::X | Wrap::Both)), matches!(self.wrap, Some(Wrap::Y | Wrap::Both)))
    }

    pub fn is_own(&self) -> bool {
        self.origin == Origin::Project
    }

    pub fn is_guess(&self) -> bool {
        self.origin == Origin::Guess
    }

    pub fn minds_bom(&self) -> bool {
        self.strict || self.syntax.reads_every_line
    }

    pub fn has_legend(&self) -> bool {
        !self.tiles.is_empty()
    }

    pub fn tile(&self, value: &str) -> Option<&Tile> {
        self.tiles.named(value)
    }

    pub fn first(&self, role: Role) -> Option<&Tile> {
        self.tiles.first_with(role)
    }

    /// What clearing and padding write.
    pub fn empty(&self) -> Option<&str> {
        let named = self.empty.as_deref().filter(|value| !self.has_legend() || self.tile(value).is_some());
        named.or_else(|| Some(&self.first(Role::Floor)?.value))
    }

    /// What opening a wall writes: the empty tile, unless that cannot be walked on.
    pub fn floor(&self) -> Option<&Tile> {
        let empty = self.empty().and_then(|value| self.tile(value));
        empty.filter(|tile| tile.role == Role::Floor).or_else(|| self.first(Role::Floor))
    }

    pub fn platform(&self) -> Option<&Tile> {
        self.first(Role::Platform).or_else(|| self.first(Role::Wall))
    }

    pub fn wall(&self) -> Option<&Tile> {
        self.first(Role::Wall).or_else(|| self.first(Role::Platform))
    }

    /// The tile that a space stands for, where it is one.
    pub fn space(&self) -> Option<&Tile> {
        self.tile(" ")
    }

    /// Whether a space is open ground, so that the margin around a board cannot be told from its floor.
    pub fn margin_is_floor(&self) -> bool {
        self.space().is_some_and(|space| space.role != Role::Void)
    }

    pub fn space_is_tile(&self) -> bool {
        self.empty.as_deref() == Some(" ") || self.tile(" ").is_some()
    }

    /// Whether a line of spaces at the top or the bottom of a board can be one of its rows.
    pub fn has_rows_of_spaces(&self) -> bool {
        self.space_is_tile() && self.syntax.reader == Reader::Table && !self.syntax.reads_every_line
    }

    pub fn has_field(&self, field: Field) -> bool {
        self.layout.has_field(field)
    }

    /// Whether a board of this format can be won, so that it needs a place to start.
    pub fn has_aim(&self) -> bool {
        let aims = |tile: &Tile| tile.required || tile.role == Role::Goal || tile.role.is_box();
        self.movement != Movement::None
            && (self.tiles.iter().any(aims)
                || self.has_field(Field::GoalX)
                || self.goal.is_some()
                || self.keys.goal.is_some()
                || self.goal_edge.is_some())
    }

    /// Whether it is only a map: nothing says where a player begins, and nothing wins.
    pub fn is_startless(&self) -> bool {
        let has_start = self.start.is_some() || self.keys.start.is_some() || self.has_field(Field::StartX);
        !has_start && !self.has_aim() && !self.tiles.iter().any(|tile| tile.role.is_start())
    }

    pub fn has_movement(&self) -> bool {
        self.movement != Movement::None
    }

    /// This format, with another role for each tile that `role_of` gives one.
    pub fn recast(self: &Arc<Self>, role_of: impl Fn(&Tile) -> Role) -> Arc<Self> {
        let mut format = self.clone();
        for tile in self.tiles.iter().filter(|tile| role_of(tile) != tile.role) {
            Arc::make_mut(&mut format).tiles.set(Tile { role: role_of(tile), ..tile.clone() });
        }
        format
    }

    pub fn needs_start_tile(&self) -> bool {
        self.private.one_start || self.tiles.iter().any(|tile| tile.role.is_start() && tile.min > 0)
    }

    /// `Board::reports` knows of overrides by name too.
    pub fn reports(&self, code: Code) -> bool {
        self.severity(code) != Severity::Off
    }

    pub fn severity(&self, code: Code) -> Severity {
        let default = match (code, self.movement) {
            // Even with its own numbers, a game may move its player a little otherwise.
            (Code::UnreachableGoal | Code::UnreachableItem, Movement::Jump) => Severity::Warning,
            (Code::NotWinnable, Movement::Jump | Movement::Push) => Severity::Warning,
            (Code::SoftLock, Movement::Jump | Movement::Push) if self.physics.is_none() => Severity::Off,
            _ => code.default_severity(),
        };
        self.rules.get(&code).copied().unwrap_or(default)
    }
}
