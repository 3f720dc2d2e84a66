//! The keys that say how a row is split into cells.

use super::resolve::{Mistake, mistake};
use super::schema::FormatTable;
use super::{Format, Splitting};

const WIDEST_CELL: u32 = 64;
/// In bytes.
pub const LONGEST_SEPARATOR: usize = 8;

impl Format {
    /// A table that sets any of the three keys replaces all that it inherits of them.
    pub(super) fn set_splitting(&mut self, table: &FormatTable) -> Result<(), Mistake> {
        if table.cells.is_some() || table.cell_width.is_some() || table.separator.is_some() {
            (self.cell_width, self.separator) = (None, None);
        }
        match (table.cell_width, table.separator.as_deref()) {
            (Some(_), Some(_)) => mistake(&["separator"], "Set 'cell-width' or 'separator', but not both."),
            (Some(width), None) => self.set_cell_width(width, table.cells),
            (None, Some(separator)) => self.set_separator(separator, table.cells),
            (None, None) => Ok(()),
        }
    }

    fn set_cell_width(&mut self, width: u32, cells: Option<Splitting>) -> Result<(), Mistake> {
        if !(1..=WIDEST_CELL).contains(&width) {
            return mistake(&["cell-width"], format!("'cell-width' is from 1 to {WIDEST_CELL}, not {width}."));
        }
        if !matches!(cells, None | Some(Splitting::Auto | Splitting::Chars)) {
            return mistake(&["cell-width"], "'cell-width' says how rows are split, so leave 'cells' out.");
        }
        (self.cells, self.cell_width) = (Splitting::Auto, Some(width as u8));
        Ok(())
    }

    fn set_separator(&mut self, separator: &str, cells: Option<Splitting>) -> Result<(), Mistake> {
        if separator.is_empty() || separator.len() > LONGEST_SEPARATOR || separator.contains(['\n', '\r']) {
            let message = format!("A separator is 1 to {LONGEST_SEPARATOR} bytes of text, with no line break.");
            return mistake(&["separator"], message);
        }
        if matches!(cells, Some(Splitting::Chars | Splitting::Dotted)) {
            return mistake(&["separator"], "'separator' says how rows are split, so leave 'cells' out.");
        }
        if separator.trim_matches(' ').is_empty() {
            self.cells = Splitting::Spaced;
        } else {
            (self.cells, self.separator) = (Splitting::Auto, Some(separator.into()));
        }
        Ok(())
    }
}
