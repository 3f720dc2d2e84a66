//! What a cell shows in a state of the game, so that whatever draws a playback needs to know no rule.

use serde::Serialize;

use super::world::{State, World};
use crate::board::Cell;
use crate::format::{Role, Tile};

/// A cell as it looks while the player is not on it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Change {
    #[serde(flatten)]
    pub cell: Cell,
    pub value: String,
    pub role: Role,
    pub color: String,
    pub name: String,
    /// For a gate.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub open: Option<bool>,
}

#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Held {
    pub name: String,
    pub color: String,
    pub count: u32,
}

impl World {
    /// `has_passed` says whether the player has been in the cell.
    pub fn look(&self, state: &State, at: u32, player: u32, has_passed: bool) -> Change {
        let (format, cell, tile) = (&self.grid.format, self.cell(at), self.tile(at));
        let is_done = || state.is_set(self.bit(at));
        let floor = |is_floor: bool| is_floor.then_some(Role::Floor);
        let shown = match tile.role {
            role if self.has_box(state, at) => Some(if role.is_target() { Role::BoxOnTarget } else { Role::Box }),
            Role::StartOnTarget | Role::BoxOnTarget => Some(Role::Target),
            Role::Start | Role::Box => Some(Role::Floor),

            Role::Crumbling if self.is_pit(state, at) => Some(Role::Pit),
            Role::Key | Role::Pit | Role::Crumbling => floor(is_done()),
            Role::Door => floor(has_passed && !self.is_shut(state, at, player)),
            _ => floor(tile.required && is_done()),
        };
        let of_role = |role: Role| if role == Role::Floor { format.floor() } else { format.first(role) };
        let like = |role: Role| of_role(role).or_else(|| format.first(Role::Box).filter(|_| role == Role::BoxOnTarget));
        let drawn: Option<&Tile> = shown.map_or(self.grid.tile_at(cell), like);
        let role = shown.unwrap_or(drawn.map_or(Role::Floor, |tile| tile.role));
        let written = || {
            self.grid
                .get(cell)
                .filter(|_| shown.is_none())
                .map_or(if role == Role::Pit { "○" } else { " " }, |value| self.grid.text_of(value))
        };
        Change {
            cell,
            value: drawn.map_or_else(written, |tile| &tile.value).into(),
            role,
            color: drawn.filter(|tile| tile.role == role).map_or(role.colour(), |tile| tile.colour).to_string(),
            name: drawn.map_or(role.name(), |tile| tile.name.clone()),
            open: (role == Role::Gate).then(|| !self.is_shut(state, at, player)),
        }
    }

    pub fn held(&self, state: &State) -> Vec<Held> {
        let of_link = |link: usize| {
            let count = Some(self.keys_held(state, link)).filter(|&count| count > 0)?;
            let key = self.key_of(link)?;
            Some(Held { name: key.name.clone(), color: key.colour.to_string(), count })
        };
        (0..self.links.len()).filter_map(of_link).collect()
    }
}
