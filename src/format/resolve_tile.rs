//! Lays one tile's table over the tile that it adjusts, and checks that its role can use each key.

use indexmap::IndexMap;

use super::physics_table::Number;
use super::resolve::{LONGEST_JUMP, Mistake, mistake};
use super::schema::{BesideTable, TileTable};
use super::{Colour, Direction, Format, Image, Role, Tile};
use crate::text::wording::{listed, quoted, suggestion};

/// Searches number the tiles in 16 bits.
const MOST_TILES: usize = 60_000;

/// The roles that can use a key.
fn can_use(key: &str, role: Role) -> bool {
    match key {
        "required" => matches!(role, Role::Item | Role::Key),
        "link" => !role.partners().is_empty(),
        "direction" => matches!(role, Role::Arrow | Role::Conveyor),
        "uses-key" => role == Role::Door,
        "open" => role == Role::Gate,
        "height" => role == Role::Spring,
        "launch" => matches!(role, Role::Spring | Role::Enemy),
        _ => !role.is_solid() && !matches!(role, Role::Void | Role::Hazard | Role::Spring),
    }
}

/// The keys that a tile must lose to take this role.
pub(super) fn keys_unusable_by(role: Role) -> impl Iterator<Item = &'static str> {
    let keys = ["required", "link", "direction", "uses-key", "open", "height", "launch", "slippery"];
    keys.into_iter().filter(move |key| !can_use(key, role))
}

fn check_keys(value: &str, table: &TileTable, role: Role) -> Result<(), Mistake> {
    let given = [
        ("required", table.required == Some(true)),
        ("link", table.link.is_some()),
        ("direction", table.direction.is_some()),
        ("uses-key", table.uses_key.is_some()),
        ("open", table.open.is_some()),
        ("height", table.height.is_some()),
        ("launch", table.launch.is_some()),
        ("slippery", table.slippery.is_some()),
    ];
    let Some((key, _)) = given.into_iter().find(|&(key, is_given)| is_given && !can_use(key, role)) else {
        return Ok(());
    };
    let users: Vec<String> =
        Role::ALL.into_iter().filter(|&role| can_use(key, role)).map(|role| quoted(&role.name())).collect();
    let users = if key == "slippery" {
        "a tile that the player can stand on".into()
    } else {
        format!("the role {}", listed(users, "or"))
    };
    mistake(
        &["tiles", value, key],
        format!("A tile with role = \"{}\" cannot use '{key}'. That is for {users}.", role.name()),
    )
}

fn sides(table: &BesideTable) -> Vec<(Direction, Vec<String>)> {
    let lists = [&table.above, &table.below, &table.left, &table.right];
    Direction::ALL.into_iter().zip(lists).filter_map(|(side, values)| Some((side, values.clone()?))).collect()
}

impl Format {
    /// Each value that a `beside` allows is a tile.
    pub(super) fn check_neighbours(&self) -> Result<(), Mistake> {
        for tile in self.tiles.iter() {
            for (side, values) in &tile.beside {
                let Some(at) = values.iter().position(|value| self.tile(value).is_none()) else { continue };
                let hint = suggestion(&values[at], self.tiles.iter().map(|tile| tile.value.as_str()));
                let message = format!("{} is not among the tiles. {hint}", quoted(&values[at]));
                return mistake(&["tiles", &tile.value, "beside", side.as_side(), &at.to_string()], message);
            }
        }
        Ok(())
    }

    pub(super) fn set_tile(&mut self, value: &str, table: &TileTable) -> Result<(), Mistake> {
        let role = table.role.or(self.tile(value).map(|tile| tile.role)).unwrap_or_default();
        check_keys(value, table, role)?;
        let fresh = || Tile {
            value: value.into(),
            name: table.link.as_ref().map_or(role.name(), |link| format!("{link} {}", role.name())),
            role,
            colour: role.colour(),
            image: None,
            min: 0,
            max: None,
            required: false,
            link: value.into(),
            direction: None,
            uses_key: false,
            open: false,
            slippery: role == Role::Ice,
            height: None,
            launch: None,
            hitbox: None,
            has_own_colour: false,
            beside: Vec::new(),
        };
        let old = self.tile(value).filter(|tile| tile.role == role).cloned().unwrap_or_else(fresh);
        let not_a_colour = |text: &str| {
            mistake(&["tiles", value, "color"], format!("{} is not a colour. Write it like \"#5b5f6b\".", quoted(text)))
        };
        let colour = table
            .color
            .as_deref()
            .map(|text| Colour::parse(text).map_or_else(|| not_a_colour(text), Ok))
            .transpose()?;
        if let Some(height) = table.height.filter(|&height| height > LONGEST_JUMP) {
            return mistake(
                &["tiles", value, "height"],
                format!("A jump's height is at most {LONGEST_JUMP} cells, not {height}."),
            );
        }
        let tile = Tile {
            name: table.name.clone().unwrap_or(old.name),
            colour: colour.unwrap_or(old.colour),
            image: Image::of(value, table, old.image)?,
            min: table.min.map_or(old.min, |min| min as usize),
            max: table.max.map(|max| max as usize).or(old.max),
            required: table.required.unwrap_or(old.required),
            link: table.link.clone().unwrap_or(old.link),
            direction: table.direction.or(old.direction),
            uses_key: table.uses_key.unwrap_or(old.uses_key),
            open: table.open.unwrap_or(old.open),
            slippery: table.slippery.unwrap_or(old.slippery),
            height: table.height.map(|height| height as u8).or(old.height),
            launch: table.launch.as_ref().map(Number::value).or(old.launch),
            hitbox: table.hitbox.as_ref().map(|numbers| numbers.each_ref().map(Number::value)).or(old.hitbox),
            has_own_colour: colour.is_some() || old.has_own_colour,
            beside: table.beside.as_ref().map_or(old.beside, sides),
            ..old
        };
        if let Some(max) = tile.max.filter(|&max| max < tile.min) {
            return mistake(&["tiles", value], format!("'min' is {}, which is more than 'max', {max}.", tile.min));
        }
        if tile.direction.is_none() && can_use("direction", role) {
            return mistake(
                &["tiles", value],
                format!("A tile with role = \"{}\" needs a 'direction': up, down, left or right.", role.name()),
            );
        }
        if self.tiles.len() == MOST_TILES && self.tile(value).is_none() {
            return mistake(&["tiles", value], format!("A legend has at most {MOST_TILES} tiles."));
        }
        self.tiles.set(tile);
        Ok(())
    }

    /// Linked tiles share a colour: the first that one of them gives, or else their link's.
    pub(super) fn colour_links(&mut self) {
        let mut colours: IndexMap<String, Option<Colour>> = IndexMap::new();
        for tile in self.tiles.iter().filter(|tile| can_use("link", tile.role)) {
            let colour = colours.entry(tile.link.clone()).or_default();
            *colour = colour.or(tile.has_own_colour.then_some(tile.colour));
        }
        let uncoloured = self.tiles.iter().filter(|tile| can_use("link", tile.role) && !tile.has_own_colour);
        for tile in uncoloured.cloned().collect::<Vec<_>>() {
            let (nth, link, colour) = colours.get_full(&tile.link).expect("every link has been seen");
            self.tiles.set(Tile { colour: colour.unwrap_or_else(|| Colour::of_link(link, nth)), ..tile });
        }
    }

    /// A message for each tile whose role, or slipperiness, this movement cannot honour.
    pub(super) fn unused_roles(&self) -> impl Iterator<Item = (&Tile, String)> {
        self.tiles.iter().filter_map(|tile| {
            let (what, effect) = if !tile.role.works_under(self.movement) {
                (format!("The role '{}'", tile.role.name()), "is taken to be unmodelled")
            } else if tile.slippery && !Role::Ice.works_under(self.movement) {
                ("'slippery'".into(), "is read as if it had none")
            } else {
                return None;
            };
            let (movement, value) = (serde_json::json!(self.movement), quoted(&tile.value));
            Some((tile, format!("{what} does nothing with movement = {movement}, so {value} {effect}.")))
        })
    }
}
