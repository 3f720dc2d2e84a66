//! Changes to the text of a `gridls.toml` that keep its comments and its layout.

use serde::{Deserialize, Serialize};
use toml_edit::{Array, DocumentMut, InlineTable, Item, Table, TableLike, Value, value};

use super::FILE_NAME;
use crate::format::resolve_tile::keys_unusable_by;
use crate::format::{Format, Movement, Role};
use crate::text::wording::quoted;

/// How `init` begins its remarks. An answer outdates them, unlike the user's own comments.
pub const GUESS: &str = "# guess: ";
pub const NOT_KNOWN: &str = "# not known: give it a role";

/// Something that the user says about their game.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(tag = "about", rename_all = "lowercase")]
pub enum Answer {
    Role {
        value: String,
        role: Role,
    },
    /// With no path, the tile has no image any more.
    Image {
        value: String,
        path: Option<String>,
        crop: Option<[u32; 4]>,
    },
    Movement {
        movement: Movement,
    },
}

pub struct Amended {
    document: DocumentMut,
    has_returns: bool,
    has_last_break: bool,
}

impl Amended {
    pub fn parse(text: &str) -> Result<Self, String> {
        let document = text.parse().map_err(|_| format!("{FILE_NAME} has a mistake. Mend that first."))?;
        Ok(Self {
            document,
            has_returns: text.contains("\r\n"),
            has_last_break: text.is_empty() || text.ends_with('\n'),
        })
    }

    pub fn text(&self) -> String {
        self.text_with("")
    }

    /// With more tables at its end.
    pub fn text_with(&self, tables: &str) -> String {
        let text = format!("{}{tables}", self.document).replace("\r\n", "\n");
        let text = if self.has_last_break { &text } else { text.trim_end_matches('\n') };
        text.replace('\n', if self.has_returns { "\r\n" } else { "\n" })
    }

    pub fn answer(&mut self, format: &Format, answer: &Answer) -> Result<(), String> {
        match answer {
            Answer::Role { value, role } => self.set_role(format, value, *role),
            Answer::Image { value, path, crop } => self.set_image(format, value, path.as_deref(), *crop),
            Answer::Movement { movement } => {
                set(self.table(&["format", &format.name])?, "movement", movement.name());
                Ok(())
            }
        }
    }

    pub fn add_glob(&mut self, format: &str, glob: &str) -> Result<(), String> {
        let files = self.table(&["format", format])?.entry("files").or_insert(value(Array::new()));
        files.as_array_mut().ok_or("'files' must be a list.")?.push(glob);
        Ok(())
    }

    /// `tile` is its table, with the comment after it.
    pub fn add_tile(&mut self, format: &str, value: &str, tile: Item) -> Result<(), String> {
        self.table(&["format", format, "tiles"])?.insert(value, tile);
        Ok(())
    }

    fn set_role(&mut self, format: &Format, value: &str, role: Role) -> Result<(), String> {
        let old = format.tile(value).map(|tile| tile.role);
        let tile = self.tile(format, value)?;
        drop_own_remark(tile);
        let keys = tile.as_table_like_mut().ok_or_else(|| no_table(value))?;
        set(keys, "role", role.name());
        for key in keys_unusable_by(role) {
            keys.remove(key);
        }
        if old == Some(Role::Start) && role != Role::Start {
            keys.remove("min");
            keys.remove("max");
        }
        if matches!(role, Role::Key | Role::Door) && !keys.contains_key("link") {
            let partner = format.tiles.iter().find(|tile| role.partners().contains(&tile.role));
            set(keys, "link", partner.map_or("key", |partner| &partner.link));
        }
        tidy(tile);
        if role.is_start() {
            self.drop_guessed_start(format)?;
        }
        Ok(())
    }

    fn set_image(
        &mut self,
        format: &Format,
        value: &str,
        path: Option<&str>,
        crop: Option<[u32; 4]>,
    ) -> Result<(), String> {
        let tile = self.tile(format, value)?;
        let keys = tile.as_table_like_mut().ok_or_else(|| no_table(value))?;
        match path {
            Some(path) => set(keys, "image", path),
            None => drop(keys.remove("image")),
        }
        match crop {
            Some(crop) => set(keys, "crop", Array::from_iter(crop.map(i64::from))),
            None => drop(keys.remove("crop")),
        }
        tidy(tile);
        Ok(())
    }

    /// A start in numbers was guessed only for want of a tile that marks it.
    fn drop_guessed_start(&mut self, format: &Format) -> Result<(), String> {
        let drop_from = |table: &mut dyn TableLike| {
            if table.get("start").and_then(Item::as_value).is_some_and(|start| remark(start).starts_with(GUESS)) {
                table.remove("start");
            }
        };
        let table = self.table(&["format", &format.name])?;
        drop_from(table);
        if let Some(physics) = table.get_mut("physics").and_then(Item::as_table_like_mut) {
            drop_from(physics);
        }
        Ok(())
    }

    fn tile(&mut self, format: &Format, tile: &str) -> Result<&mut Item, String> {
        Ok(self.table(&["format", &format.name, "tiles"])?.entry(tile).or_insert(value(InlineTable::new())))
    }

    /// It is made if it is not there.
    fn table(&mut self, keys: &[&str]) -> Result<&mut dyn TableLike, String> {
        let mut item = self.document.as_item_mut();
        for key in keys {
            let mut fresh = Table::new();
            fresh.set_implicit(true);
            let fresh = if item.is_inline_table() { value(InlineTable::new()) } else { Item::Table(fresh) };
            item = item.as_table_like_mut().ok_or_else(|| no_table(key))?.entry(key).or_insert(fresh);
        }
        item.as_table_like_mut().ok_or_else(|| no_table(&keys.join(".")))
    }
}

fn no_table(key: &str) -> String {
    format!("{} is not a table in {FILE_NAME}. Mend that first.", quoted(key))
}

/// The comment after a value.
fn remark(value: &Value) -> &str {
    value.decor().suffix().and_then(|suffix| suffix.as_str()).unwrap_or_default().trim()
}

fn drop_own_remark(item: &mut Item) {
    if let Some(value) = item.as_value_mut()
        && [GUESS, NOT_KNOWN].iter().any(|own| remark(value).starts_with(own))
    {
        value.decor_mut().set_suffix("");
    }
}

/// The comments above the key and after the old value stay.
fn set(table: &mut dyn TableLike, key: &str, new: impl Into<Value>) {
    let mut new = new.into();
    match table.get_mut(key).and_then(Item::as_value_mut) {
        Some(old) => {
            *new.decor_mut() = old.decor().clone();
            *old = new;
        }
        None => drop(table.insert(key, Item::Value(new))),
    }
}

/// Puts the usual spaces into a table that is on one line.
fn tidy(item: &mut Item) {
    if let Some(table) = item.as_inline_table_mut()
        && !table.to_string().trim().contains('\n')
    {
        table.fmt();
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::config::Config;

    fn answered(text: &str, answer: Answer) -> String {
        let (config, mut amended) = (Config::parse(text).unwrap(), Amended::parse(text).unwrap());
        amended.answer(config.format("game").unwrap(), &answer).unwrap();
        Config::parse(&amended.text()).unwrap();
        amended.text()
    }

    fn role(value: &str, role: Role) -> Answer {
        Answer::Role { value: value.into(), role }
    }

    #[test]
    fn a_role_changes_one_line_and_keeps_the_users_comments() {
        let text =
            "# Mine.\r\n[format.game.tiles]\r\n# Gold.\r\n\"$\" = { role = \"item\", required = true }  # shiny\r\n";
        let after = "# Mine.\r\n[format.game.tiles]\r\n# Gold.\r\n\"$\" = { role = \"hazard\" }  # shiny\r\n";
        assert_eq!(answered(text, role("$", Role::Hazard)), after);
    }

    #[test]
    fn an_answer_replaces_the_question_and_a_guessed_start() {
        let text = "[format.game]\nstart = [1, 1]  # guess: a.py:3\n[format.game.tiles]\n\"p\" = { role = \"unmodelled\" }  # not known: give it a role\n";
        let after = "[format.game]\n[format.game.tiles]\n\"p\" = { role = \"start\" }\n";
        assert_eq!(answered(text, role("p", Role::Start)), after);
    }

    #[test]
    fn a_new_door_is_linked_to_the_key_in_any_style_of_table() {
        for text in [
            "[format.game.tiles]\nk = { role = \"key\" }\n",
            "[format.game.tiles.k]\nrole = \"key\"\n",
            "format.game.tiles.k.role = \"key\"\n",
            "[format]\ngame = { tiles = { k = { role = \"key\" } } }\n",
        ] {
            let config = Config::parse(&answered(text, role("\"", Role::Door))).unwrap();
            assert_eq!(config.format("game").unwrap().tile("\"").unwrap().link, "k", "{text}");
        }
    }

    #[test]
    fn an_image_is_set_and_taken_away() {
        let text = "[format.game.tiles]\n\"#\" = { role = \"wall\" }  # stone\n";
        let image = |path: Option<&str>, crop| Answer::Image { value: "#".into(), path: path.map(Into::into), crop };
        let with = answered(text, image(Some("a.png"), Some([16, 0, 16, 16])));
        assert!(with.ends_with("{ role = \"wall\", image = \"a.png\", crop = [16, 0, 16, 16] }  # stone\n"), "{with}");
        assert_eq!(answered(&with, image(None, None)), text);
    }
}
