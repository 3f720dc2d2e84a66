//! Which new numbers and names may stand, with no quotes, among the elements of a literal.

use std::cell::OnceCell;

use rustc_hash::FxHashSet;

use super::quoting::is_plain_scalar;
use crate::board::literal::Literal;
use crate::board::{Board, is_number, names_in};
use crate::format::host::Quirk;

/// These are values of their own, and show no habit of naming tiles.
const CONSTANTS: [&str; 8] = ["true", "false", "null", "none", "nil", "undefined", "nullptr", "nan"];
/// The largest number of each type of integer.
const TYPE_LIMITS: [i64; 5] = [127, 255, 32_767, 65_535, i32::MAX as i64];

/// The kinds of element that a board has.
#[derive(Default)]
pub struct BareCells {
    lowest_and_highest: Option<(i64, i64)>,
    has_fractions: bool,
    longest_hex: usize,
    has_names: bool,
    names_in_file: OnceCell<FxHashSet<String>>,
}

impl BareCells {
    pub fn new<'a>(texts: impl Iterator<Item = &'a str>) -> Self {
        let mut cells = Self::default();
        for text in texts {
            if let Ok(number) = text.parse::<i64>() {
                let (lowest, highest) = cells.lowest_and_highest.unwrap_or((number, number));
                cells.lowest_and_highest = Some((lowest.min(number), highest.max(number)));
            } else if is_hex(text) {
                cells.longest_hex = cells.longest_hex.max(text.len());
            }
            cells.has_fractions |= is_number(text) && text.contains('.');
            cells.has_names |= is_name(text) && !CONSTANTS.contains(&&*text.to_ascii_lowercase());
        }
        cells
    }

    /// A number of a kind that the board has, and that its type is sure to hold.
    pub fn takes_number(&self, text: &str, literal: &Literal) -> bool {
        if is_hex(text) {
            return text.len() <= self.longest_hex;
        }
        let whole = text.split('.').next().unwrap_or_default();
        // With a leading zero, it would be octal or an error.
        let Some(number) = whole.parse::<i32>().ok().filter(|number| number.to_string() == whole && is_number(text))
        else {
            return false;
        };
        if text.contains('.') {
            return self.has_fractions;
        }
        let Some((lowest, highest)) = self.lowest_and_highest else { return false };
        let limit = TYPE_LIMITS.into_iter().find(|&limit| limit >= highest).unwrap_or(highest);
        let allowed = if lowest < 0 { lowest.min(-128) } else { 0 }..=limit;
        !literal.context.has_narrow_numbers || allowed.contains(&number.into())
    }

    /// A name, where the board has names, and the legend or the code vouches for this one.
    pub fn takes_name(&self, text: &str, board: &Board, literal: &Literal) -> bool {
        if !self.has_names || !is_name(text) {
            return false;
        }
        if literal.language.has(Quirk::Data) {
            // Only YAML takes a bare word for a string.
            return literal.language.has(Quirk::Blocks) && is_plain_scalar(text) && !text.contains(':');
        }
        let in_file = || self.names_in_file.get_or_init(|| names_in(&board.text, literal.language));
        board.format.tile(text).is_some()
            || text.split(['.', ':']).all(|part| part.is_empty() || in_file().contains(part))
    }
}

fn is_hex(text: &str) -> bool {
    text.strip_prefix("0x")
        .is_some_and(|digits| !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_hexdigit()))
}

/// `Wall`, `Tile.Wall` or `Tile::Wall`.
fn is_name(text: &str) -> bool {
    let is_part = |part: &str| {
        part.starts_with(|c: char| c.is_alphabetic() || c == '_')
            && part.chars().all(|c| c.is_alphanumeric() || c == '_')
    };
    text.split("::").flat_map(|part| part.split('.')).all(is_part)
}
