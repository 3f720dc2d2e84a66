//! Lays one `[format.…]` table over the format that it extends, and checks that the result makes sense.

use unicode_segmentation::UnicodeSegmentation;

use super::layout::{Layout, NumberLine, Pattern};
use super::schema::FormatTable;
use super::{Border, Code, Field, Format, Movement, Reader, SizeLine, Splitting};

use crate::text::wording::{quoted, suggestion};

pub const LONGEST_JUMP: u32 = 100;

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
            keeps_short_rows: table.auto_pad.map_or(self.keeps_short_rows, |pads| !pads),
            names: table.names.clone().unwrap_or_default(),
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
        format.set_splitting(table)?;
        format.set_aims(table)?;
        format.layout = layout(&self.layout, table)?;
        if format.layout != self.layout {
            format.syntax.guesses_layout = false;
        }
        if table.header.is_some() || (format.layout.flow && format.layout.width.is_some()) {
            format.syntax.size_line = SizeLine::None;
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
        format.colour_links();
        format.set_physics(table)?;
        let is_fixed_size_only = Layout { width: None, height: None, ..format.layout.clone() } == Layout::default();
        let own_cells = if format.syntax.reader == Reader::Tiled { Splitting::Csv } else { Splitting::Chars };
        if format.syntax.reader != Reader::Table && (!is_fixed_size_only || format.cells != own_cells) {
            let key = layout_key(table, format.cells != own_cells);
            return mistake(&[key], format!("'{}' has a syntax of its own, so '{key}' cannot be set.", self.name));
        }
        let has_width = format.layout.width.is_some()
            || format.has_field(Field::Width)
            || format.syntax.size_line != SizeLine::None;
        if format.layout.flow && !has_width {
            return mistake(&["flow"], "'flow' needs a width: set 'width', or name it in 'header'.");
        }
        format.check(table)?;
        Ok(format)
    }

    fn check(&self, table: &FormatTable) -> Result<(), Mistake> {
        for tile in self.tiles.iter() {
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
        self.check_neighbours()?;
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
            _ if self.cell_width.is_some_and(|width| value.graphemes(true).count() > width.into()) => {
                "it is longer than 'cell-width'"
            }
            _ if self.cell_width.is_some() && value != " " && value.trim() != value => {
                "with 'cell-width', a value lacks the spaces that pad it"
            }
            _ if self.separator.as_ref().is_some_and(|separator| value.contains(separator)) => "it has the separator",
            Splitting::Chars if self.syntax.reader == Reader::Walled => return None,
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

/// The first key of the table that lays out a file.
fn layout_key(table: &FormatTable, has_other_cells: bool) -> &'static str {
    let keys = [
        ("cell-width", table.cell_width.is_some()),
        ("separator", table.separator.is_some()),
        ("cells", has_other_cells),
        ("footer", table.footer.is_some()),
        ("several", table.several.is_some()),
        ("ignore", table.ignore.is_some()),
        ("begin", table.begin.is_some()),
        ("row-prefix", table.row_prefix.is_some()),
        ("row-suffix", table.row_suffix.is_some()),
        ("flow", table.flow.is_some()),
    ];
    keys.into_iter().find(|&(_, is_set)| is_set).map_or("header", |(key, _)| key)
}

/// Parses each string of a list, or else keeps what is inherited.
fn each<T: Clone>(
    key: &str,
    texts: &Option<Vec<String>>,
    inherited: &[T],
    parse: fn(&str) -> Result<T, String>,
) -> Result<Vec<T>, Mistake> {
    let Some(texts) = texts else { return Ok(inherited.to_vec()) };
    texts
        .iter()
        .enumerate()
        .map(|(index, text)| parse(text).or_else(|message| mistake(&[key, &index.to_string()], message)))
        .collect()
}

fn layout(base: &Layout, table: &FormatTable) -> Result<Layout, Mistake> {
    let size = |key: &str, size: Option<u32>| match size {
        Some(0) => mistake(&[key], format!("'{key}' is at least 1.")),
        _ => Ok(size.map(|size| size as usize)),
    };
    let affix = |key: &str, text: &Option<String>, inherited: &str| match text {
        Some(text) if text.contains(['\n', '\r']) => mistake(&[key], format!("'{key}' cannot hold a line break.")),
        _ => Ok(text.as_deref().unwrap_or(inherited).to_string()),
    };
    let begin = table.begin.as_deref().map(|text| Pattern::new(text).or_else(|message| mistake(&["begin"], message)));
    let layout = Layout {
        header: each("header", &table.header, &base.header, NumberLine::parse)?,
        footer: each("footer", &table.footer, &base.footer, NumberLine::parse)?,
        several: table.several.unwrap_or(base.several),
        ignore: each("ignore", &table.ignore, &base.ignore, Pattern::new)?,
        begin: begin.transpose()?.or_else(|| base.begin.clone()),
        row_prefix: affix("row-prefix", &table.row_prefix, &base.row_prefix)?,
        row_suffix: affix("row-suffix", &table.row_suffix, &base.row_suffix)?,
        width: size("width", table.width)?.or(base.width),
        height: size("height", table.height)?.or(base.height),
        flow: table.flow.unwrap_or(base.flow),
    };
    let mut seen: Vec<Field> = Vec::new();
    for (key, lines) in [("header", &layout.header), ("footer", &layout.footer)] {
        for (index, field) in
            lines.iter().enumerate().flat_map(|(index, line)| line.fields.iter().map(move |&field| (index, field)))
        {
            let is_same = |&seen: &Field| {
                seen == field || (seen.is_size() && field.is_size() && [seen, field].contains(&Field::Size))
            };
            if field != Field::Skip && seen.iter().any(is_same) {
                return mistake(&[key, &index.to_string()], format!("'{}' is in the header twice.", field.name()));
            }
            seen.push(field);
        }
    }
    for (x, y) in [(Field::StartX, Field::StartY), (Field::GoalX, Field::GoalY)] {
        if layout.has_field(x) != layout.has_field(y) {
            let key = if table.header.is_some() { "header" } else { "footer" };
            return mistake(&[key], format!("'{}' and '{}' go together: one is missing.", x.name(), y.name()));
        }
    }
    Ok(layout)
}
