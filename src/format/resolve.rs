//! Lays one `[format.…]` table over the format that it extends, and checks that the result makes sense.

use unicode_segmentation::UnicodeSegmentation;

use super::schema::{FormatTable, TileTable};
use super::{Border, Code, Colour, Field, Format, Movement, Reader, Role, SizeLine, Splitting, Tile};
use crate::text::wording::{quoted, suggestion};

const LONGEST_JUMP: u32 = 100;

/// What is wrong, and the path of keys to it from the format's table.
#[derive(Debug)]
pub struct Mistake {
    pub keys: Vec<String>,
    pub message: String,
}

pub fn mistake<T>(keys: &[&str], message: impl Into<String>) -> Result<T, Mistake> {
    Err(Mistake { keys: keys.iter().map(|key| key.to_string()).collect(), message: message.into() })
}

impl Format {
    pub(super) fn adjusted(&self, name: &str, table: &FormatTable) -> Result<Format, Mistake> {
        let mut format = Format {
            name: name.into(),
            cells: table.cells.unwrap_or(self.cells),
            ragged: table.ragged.unwrap_or(self.ragged),
            strict: table.strict.unwrap_or(self.strict),
            empty: table.empty.clone().or_else(|| self.empty.clone()),
            border: table.border.unwrap_or(self.border),
            movement: table.movement.unwrap_or(self.movement),
            falling_loses: table.falling_loses.unwrap_or(self.falling_loses),
            hit_wall: table.hit_wall.unwrap_or(self.hit_wall),
            goal_blocks: table.goal_blocks.unwrap_or(self.goal_blocks),
            ..self.clone()
        };
        if let Some(jump) = table.jump {
            format.jump.height = jump_size("height", jump.height)?.unwrap_or(self.jump.height);
            format.jump.distance = jump_size("distance", jump.distance)?.unwrap_or(self.jump.distance);
        }
        if let Some(lines) = &table.header {
            format.header = header(lines)?;
            format.private.size_line = SizeLine::None;
        }
        for code in [Code::BadConfig, Code::TooLarge] {
            if table.rules.contains_key(&code) {
                return mistake(&["rules", code.name()], format!("'{}' is always an error.", code.name()));
            }
        }
        format.rules.extend(&table.rules);
        for (value, tile) in &table.tiles {
            format.set_tile(value, tile)?;
        }
        if format.private.reader != Reader::Table && (table.header.is_some() || format.cells != Splitting::Chars) {
            let key = if table.header.is_some() { "header" } else { "cells" };
            return mistake(&[key], format!("'{}' has a syntax of its own, so '{key}' cannot be set.", self.name));
        }
        format.check(table)?;
        Ok(format)
    }

    fn set_tile(&mut self, value: &str, table: &TileTable) -> Result<(), Mistake> {
        let inherited = self.tile(value);
        let role = table.role.or(inherited.map(|tile| tile.role)).unwrap_or_default();
        let inherited = inherited.filter(|tile| tile.role == role);
        let colour = match table.color.as_deref().map(|text| (text, Colour::parse(text))) {
            Some((_, Some(colour))) => colour,
            Some((text, None)) => {
                let message = format!("{} is not a colour. Write it like \"#5b5f6b\".", quoted(text));
                return mistake(&["tiles", value, "color"], message);
            }
            None => inherited.map_or(role.colour(), |tile| tile.colour),
        };
        let role_name = || serde_json::json!(role).as_str().unwrap_or_default().to_string();
        let tile = Tile {
            value: value.into(),
            name: table.name.clone().or(inherited.map(|tile| tile.name.clone())).unwrap_or_else(role_name),
            role,
            colour,
            min: table.min.map(|min| min as usize).or(inherited.map(|tile| tile.min)).unwrap_or(0),
            max: table.max.map(|max| max as usize).or(inherited.and_then(|tile| tile.max)),
            required: table.required.or(inherited.map(|tile| tile.required)).unwrap_or(false),
        };
        if let Some(max) = tile.max.filter(|&max| max < tile.min) {
            return mistake(&["tiles", value], format!("'min' is {}, which is more than 'max', {max}.", tile.min));
        }
        if tile.required && role != Role::Item {
            return mistake(&["tiles", value, "required"], "Only a tile with role = \"item\" can be required.");
        }
        match self.tiles.iter_mut().find(|old| old.value == value) {
            Some(old) => *old = tile,
            None => self.tiles.push(tile),
        }
        Ok(())
    }

    fn check(&self, table: &FormatTable) -> Result<(), Mistake> {
        for tile in &self.tiles {
            if let Some(reason) = self.unfit(&tile.value) {
                return mistake(&["tiles", &tile.value], reason);
            }
        }
        if let Some(empty) = &self.empty {
            if let Some(reason) = self.unfit(empty) {
                return mistake(&["empty"], reason);
            }
            if table.empty.is_some() && self.has_legend() && self.tile(empty).is_none() {
                let hint = suggestion(empty, self.tiles.iter().map(|tile| tile.value.as_str()));
                return mistake(
                    &["empty"],
                    format!("The empty tile, {}, is not among the tiles. {hint}", quoted(empty)),
                );
            }
        }
        if self.border != Border::Any && self.wall().is_none() {
            return mistake(&["border"], "A border needs a tile with role = \"wall\".");
        }
        if self.movement == Movement::Push && !self.tiles.iter().any(|tile| tile.role.is_box()) {
            return mistake(&["movement"], "Pushing needs a tile with role = \"box\".");
        }
        Ok(())
    }

    /// Why no row of this format could hold the value.
    fn unfit(&self, value: &str) -> Option<String> {
        let reason = match self.cells {
            _ if value.contains(['\n', '\r']) => "a value cannot hold a line break",
            Splitting::Chars if value.graphemes(true).count() != 1 => {
                "with cells = \"chars\", a value is one character"
            }
            Splitting::Spaced if value.is_empty() || value.contains(char::is_whitespace) => {
                "with cells = \"spaced\", a value has no white space"
            }
            Splitting::Dotted if value.contains('.') => "with cells = \"dotted\", a value has no dot",
            _ => return None,
        };
        Some(format!("No cell can hold {}: {reason}.", quoted(value)))
    }
}

fn jump_size(key: &str, size: Option<u32>) -> Result<Option<u8>, Mistake> {
    match size {
        Some(size) if size > LONGEST_JUMP => {
            mistake(&["jump", key], format!("A jump's {key} is at most {LONGEST_JUMP} cells, not {size}."))
        }
        _ => Ok(size.map(|size| size as u8)),
    }
}

fn header(lines: &[String]) -> Result<Vec<Vec<Field>>, Mistake> {
    let mut header: Vec<Vec<Field>> = Vec::new();
    for (index, line) in lines.iter().enumerate() {
        let keys = ["header", &index.to_string()];
        let mut fields = Vec::new();
        for word in line.split_whitespace() {
            let Some(&(_, field)) = Field::NAMED.iter().find(|(name, _)| *name == word) else {
                let hint = suggestion(word, Field::NAMED.map(|(name, _)| name));
                return mistake(&keys, format!("{} is not a header field. {hint}", quoted(word)));
            };
            if field != Field::Skip && header.iter().flatten().chain(&fields).any(|&seen| seen == field) {
                return mistake(&keys, format!("'{word}' is in the header twice."));
            }
            fields.push(field);
        }
        if fields.is_empty() {
            return mistake(&keys, "A header line names at least one number, such as \"width height\".");
        }
        header.push(fields);
    }
    let has = |field| header.iter().any(|line| line.contains(&field));
    for (x, y) in [(Field::StartX, Field::StartY), (Field::GoalX, Field::GoalY)] {
        if has(x) != has(y) {
            return mistake(&["header"], format!("'{}' and '{}' go together: one is missing.", x.name(), y.name()));
        }
    }
    Ok(header)
}
