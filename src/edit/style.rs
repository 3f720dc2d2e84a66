//! The text around and between the cells of a row.

use crate::board::{Board, QUOTES, Spelling};
use crate::format::Splitting;
use crate::text::Lines;

#[derive(Clone, Debug, Default)]
pub struct Style {
    pub before: String,
    pub between: String,
    pub after: String,
    /// The spelling, and the text of a cell for new ones to be written like.
    pub model: Option<(Spelling, String)>,
}

impl Style {
    pub fn of_spelling(spelling: Spelling) -> Self {
        let (between, after) = match spelling {
            Spelling::Spaced => (" ".into(), ""),
            Spelling::Dotted => (".".into(), "."),
            Spelling::Csv(sheet) => (sheet.separator.to_string(), ""),
            _ => (String::new(), ""),
        };
        Self { before: String::new(), between, after: after.into(), model: Some((spelling, String::new())) }
    }

    /// For a board with no row to copy.
    pub fn of_format(format: &crate::format::Format) -> Self {
        if let Some(spelling) = Spelling::fixed_by(format) {
            return Self { between: format.separator.clone().unwrap_or_default(), ..Self::of_spelling(spelling) };
        }
        let has_long_tiles = format.tiles.iter().any(|tile| Spelling::CharsWithSpaces.rejects(&tile.value).is_some());
        Self::of_spelling(match format.cells {
            Splitting::Auto if has_long_tiles || !(format.has_legend() || format.space_is_tile()) => Spelling::Spaced,
            Splitting::Auto | Splitting::Chars => Spelling::Chars,
            Splitting::Spaced => Spelling::Spaced,
            Splitting::Dotted => Spelling::Dotted,
            Splitting::Csv => Spelling::csv(),
        })
    }

    pub fn of_row(board: &Board, y: usize) -> Self {
        let (row, places) = (&board.rows[y], board.places(y));
        let mut style = Self::of_spelling(row.spelling());
        if row.spelling().is_one_character() || row.len() == 0 {
            return style;
        }
        let text = |span| board.text.text_at(span).into_owned();
        style.before = text(places.row.start..places.cell(0).start);
        style.model = Some((row.spelling(), text(places.cell(0))));
        style.after = text(places.cell(row.len() - 1).end..places.row.end);
        let gaps = (1..row.len().min(16)).map(|x| text(places.cell(x - 1).end..places.cell(x).start));
        let quotes = |text: &str| text.matches(QUOTES).collect::<String>();
        style.between = gaps
            .filter(|gap| !gap.contains(['\n', '\r', '/', '#']))
            .min_by_key(String::len)
            .unwrap_or_else(|| match row.spelling() {
                Spelling::Array => format!("{},{}", quotes(&style.after), quotes(&style.before)),
                _ => style.between.clone(),
            });
        style
    }

    pub fn row(&self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> String {
        let mut text = self.before.clone();
        for (x, cell) in cells.into_iter().enumerate() {
            text += if x > 0 { &self.between } else { "" };
            let cell = cell.as_ref();
            text += &self.model.as_ref().map_or(cell.into(), |(spelling, model)| spelling.encode(cell, model));
        }
        text + &self.after
    }
}
