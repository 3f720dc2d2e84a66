//! What a board still lacks before it can be played. A new board is not wrong, only unfinished.

use super::{Diagnostic, tile_count};
use crate::board::{Board, Cell};
use crate::format::{Code, Footing, Role, Tile};
use crate::play::Grid;
use crate::text::wording::{clipped, listed, quoted};

pub struct Needs<'a>(Vec<&'a Tile>);

impl<'a> Needs<'a> {
    pub fn of(board: &'a Board, grid: &Grid) -> Self {
        let format = &board.format;
        let mut tiles = if board.reports(Code::TileCount) { tile_count::lacking(board) } else { Vec::new() };
        let has = |wanted: fn(&Tile) -> bool| board.has_tile(wanted);
        if format.has_aim() && !board.is_for_teams() {
            let has_start = board.given_start().is_some() || has(|tile| tile.role.is_start());
            if !has_start && grid.role_at(grid.start).footing() != Footing::Open {
                tiles.extend(format.first(Role::Start));
            }
            let has_aim = board.given_goal().is_some()
                || format.goal_edge.is_some()
                || has(|tile| tile.required || tile.role == Role::Goal || tile.role.is_box());
            if !has_aim && !tiles.is_empty() {
                tiles.extend(format.first(Role::Goal));
            }
        }
        tiles.sort_by_key(|tile| (!tile.role.is_start(), &tile.value));
        tiles.dedup();
        Self(tiles)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// `add a hero ('@') and an exit ('>')`.
    pub fn advice(&self) -> Option<String> {
        let one = |tile: &&Tile| {
            let article = if tile.name.ends_with('s') && !tile.name.ends_with("ss") {
                ""
            } else if tile.name.starts_with(['a', 'e', 'i', 'o', 'u']) {
                "an "
            } else {
                "a "
            };
            format!("{article}{} ({})", clipped(&tile.name), quoted(&tile.value))
        };
        (!self.is_empty()).then(|| format!("add {}", listed(self.0.iter().map(one), "and")))
    }

    /// Whether a diagnostic says only this, and has no cell of its own to point at.
    pub fn explains(&self, diagnostic: &Diagnostic) -> bool {
        match diagnostic.code {
            Code::TileCount => !self.is_empty() && diagnostic.cell == Some(Cell::default()),
            Code::BlockedStart => self.0.iter().any(|tile| tile.role.is_start()),
            _ => false,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::testing::document;

    fn advice(format: &str, text: &str) -> Option<String> {
        let board = &document(format, text).boards[0];
        Needs::of(board, &Grid::of(board)).advice()
    }

    #[test]
    fn a_new_board_says_what_to_add() {
        let room = |row: &str| format!("#####\n{row}\n#####\n");
        assert_eq!(advice("sokoban", &room("#   #")).unwrap(), "add a player ('@'), a box ('$') and a target ('.')");
        assert_eq!(advice("sokoban", &room("#@$ #")).unwrap(), "add a target ('.')");
        assert_eq!(advice("sokoban", &room("#@$.#")), None);
        assert_eq!(advice("maze", "XXX\nX_X\nXXX\n").unwrap(), "add a start ('O') and a goal ('W')");
        assert_eq!(advice("maze", "___\n__W\n"), None);
    }
}
