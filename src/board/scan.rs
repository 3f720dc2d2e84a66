//! One line of text as cells, and the cache that lets a keystroke scan only the lines it touched.

use std::ops::Range;
use std::sync::Arc;

use ropey::Rope;
use rustc_hash::FxHashMap;

use super::lattice::Fence;
use super::prose::without_comment;
use super::row_values::RowValues;
use super::{MAX_CELLS, Spelling, Value, Values};
use crate::format::Format;
use crate::text::{each_line, span_within};

/// Lines this short repeat, and cost more in bookkeeping than in cells, so equal ones share a scan.
const SHORT_LINE: usize = 8;
/// From this length, and up to this many values, a pass for each value is quicker than one over the cells.
const LONG_LINE: usize = 128;
const FEW_VALUES: usize = 48;
/// Old values stay interned while a file is edited. Past this many, and one more for each KiB, it is read afresh.
const SPARE_VALUES: usize = 32;

#[derive(Debug)]
pub struct Scan {
    pub cells: RowValues,
    /// Each value and how often it occurs, in order of value.
    pub counts: Box<[(Value, u32)]>,
    /// Bytes of white space before the row, of the row, and of white space after it.
    pub lead: u32,
    pub bytes: u32,
    pub trail: u32,
    /// Where a comment starts in the line. It is part of `trail`.
    pub comment: Option<u32>,
    /// The format's `ignore` matches the line.
    pub is_ignored: bool,
    /// Where each cell is within the row, if the spelling alone does not tell.
    pub places: Option<Box<[Range<u32>]>>,
    /// Trailing cells that count only as far as the board is wide.
    pub padding: u32,
    /// Whether a tile is typed in the other letter case.
    pub miscased: bool,
    /// Whether every cell is in the legend.
    pub is_all_tiles: bool,
    pub spelling: Spelling,
    /// In a maze with walls between its cells, those that the line draws.
    pub fence: Option<Box<Fence>>,
}

impl Scan {
    /// The cells that are more than padding.
    pub fn solid(&self) -> usize {
        self.cells.len() - self.padding as usize
    }

    pub fn is_blank(&self) -> bool {
        self.solid() == 0
    }

    pub fn fits(&self, width: usize) -> bool {
        (self.solid()..=self.cells.len()).contains(&width)
    }

    pub fn count(&self, value: Value) -> usize {
        self.counts.binary_search_by_key(&value, |&(value, _)| value).map_or(0, |at| self.counts[at].1 as usize)
    }
}

#[derive(Clone, Debug)]
pub struct Scanner {
    format: Arc<Format>,
    pub values: Arc<Values>,
    spelling: Option<Spelling>,
    /// One slot a line, or none at all before the first scan.
    lines: Vec<Option<Arc<Scan>>>,
    values_when_fresh: usize,
    /// Scratch space: zero between scans.
    tally: Vec<u32>,
}

impl Scanner {
    pub fn new(format: Arc<Format>) -> Self {
        let values = Arc::new(Values::new(&format));
        Self { format, values, spelling: None, lines: Vec::new(), values_when_fresh: 0, tally: Vec::new() }
    }

    /// Forgets `lines`, which have become `count` lines.
    pub fn splice(&mut self, lines: Range<usize>, count: usize) {
        if !self.lines.is_empty() {
            self.lines.splice(lines, std::iter::repeat_n(None, count));
        }
    }

    /// Scans every line that is not scanned yet. Fails, before allocating, on more than [`MAX_CELLS`].
    pub fn scan_all(&mut self, text: &Rope, spelling: Spelling) -> Result<(), TooManyCells> {
        let scanned = self.lines.iter().flatten().map(|scan| (scan.lead + scan.bytes + scan.trail) as usize + 2);
        let grew_a_lot = text.len_bytes() > MAX_CELLS && text.len_bytes().saturating_sub(scanned.sum()) > 1 << 20;
        if grew_a_lot && !matches!(spelling, Spelling::Walled(_)) && has_too_many_cells(text, spelling) {
            return Err(TooManyCells);
        }
        let most_values = 2 * self.values_when_fresh + SPARE_VALUES + (text.len_bytes() >> 10);
        let is_fresh = self.spelling != Some(spelling) || self.values.len() > most_values || self.values.is_full();
        if is_fresh {
            *self = Self {
                spelling: Some(spelling),
                lines: vec![None; text.len_lines()],
                ..Self::new(self.format.clone())
            };
        }
        let mut short_lines: FxHashMap<Box<str>, Arc<Scan>> = FxHashMap::default();
        let mut next = 0;
        while let Some(start) = self.lines[next..].iter().position(Option::is_none).map(|at| next + at) {
            next = self.lines[start..].iter().position(Option::is_some).map_or(self.lines.len(), |at| start + at);
            each_line(text, start..next, |index, line| {
                let known = if line.len() <= SHORT_LINE { short_lines.get(line).cloned() } else { None };
                self.lines[index] = known.or_else(|| {
                    let scan = self.scan(line, spelling);
                    if line.len() <= SHORT_LINE && short_lines.len() < 1 << 16 {
                        short_lines.insert(line.into(), scan.clone());
                    }
                    Some(scan)
                });
            });
        }
        if is_fresh {
            self.values_when_fresh = self.values.len();
        }
        Ok(())
    }

    /// For readers whose rows are not lines: they intern every value anew each time.
    pub fn reset(&mut self) {
        *self = Self::new(self.format.clone());
    }

    pub fn spelling(&self) -> Option<Spelling> {
        self.spelling
    }

    /// Valid after [`Self::scan_all`].
    pub fn line(&self, line: usize) -> &Arc<Scan> {
        self.lines[line].as_ref().expect("every line is scanned before it is read")
    }

    pub fn scan(&mut self, line: &str, spelling: Spelling) -> Arc<Scan> {
        let layout = &self.format.layout;
        let is_ignored = !layout.ignore.is_empty() && layout.ignored(line).is_some();
        // A line without the prefix of a row is all comment.
        let uncommented = layout.row_in(line).map_or(&line[..0], |_| without_comment(line, &self.format));
        let code = layout.row_in(uncommented).filter(|_| !is_ignored).unwrap_or(&line[..0]);
        let row = spelling.trim(code);
        let lead = span_within(line, row).start;
        let mut scan = self.of_bytes(row, spelling).unwrap_or_else(|| {
            let mut cells = Vec::with_capacity(if spelling.is_one_character() { row.len() } else { row.len() / 2 + 1 });
            spelling.split(row, |cell| cells.push(Values::intern(&mut self.values, &spelling.decode(cell))));
            self.of_cells(cells, row, spelling)
        });
        let filler = spelling.padding().and_then(|text| self.values.get(text));
        let padding = filler.map_or(0, |filler| scan.cells.trailing(filler));
        (scan.lead, scan.trail, scan.padding) = (lead as u32, (line.len() - lead - row.len()) as u32, padding as u32);
        scan.comment =
            (!is_ignored && !line[uncommented.len()..].trim().is_empty()).then_some(uncommented.len() as u32);
        scan.is_ignored = is_ignored;
        if let Spelling::Walled(lattice) = spelling {
            scan.fence = Some(Box::new(lattice.fence(row)));
        }
        Arc::new(scan)
    }

    /// The usual long row, whose cells are a byte each and all seen before, is counted a value at a time with SIMD.
    fn of_bytes(&self, row: &str, spelling: Spelling) -> Option<Scan> {
        let bytes = Some(row.as_bytes()).filter(|bytes| bytes.len() >= LONG_LINE && self.values.len() <= FEW_VALUES)?;
        let is_spaced = spelling == Spelling::Spaced;
        let bytes: Box<[u8]> = match (spelling, bytes.as_chunks()) {
            (Spelling::Chars | Spelling::CharsWithSpaces, _) => bytes.into(),
            (Spelling::Spaced, (pairs, &[last])) if pairs.iter().fold(true, |all, &[_, gap]| all & (gap == b' ')) => {
                pairs.iter().map(|&[cell, _]| cell).chain([last]).collect()
            }
            _ => return None,
        };
        let (mut legend, mut counts, mut left) = (Vec::new(), Vec::new(), bytes.len());
        for (byte, value) in self.values.of_bytes().filter(|&(byte, _)| !is_spaced || byte > b' ') {
            let count @ 1.. = memchr::memchr_iter(byte, &bytes).count() else { continue };
            legend.push((byte, value));
            match counts.binary_search_by_key(&value, |&(value, _)| value) {
                Ok(at) => counts[at].1 += count as u32,
                Err(at) => counts.insert(at, (value, count as u32)),
            }
            left -= count;
            if left == 0 {
                return Some(self.counted(RowValues::of_bytes(bytes, legend), counts.into(), row, spelling));
            }
        }
        None
    }

    /// The scan of `row`, whose cells are already interned.
    pub fn of_cells(&mut self, cells: Vec<Value>, row: &str, spelling: Spelling) -> Scan {
        self.tally.resize(self.values.len(), 0);
        let mut seen = Vec::new();
        for &value in &cells {
            let tally = &mut self.tally[value.index()];
            if *tally == 0 {
                seen.push(value);
            }
            *tally += 1;
        }
        seen.sort_unstable();
        let counts: Box<[(Value, u32)]> =
            seen.into_iter().map(|value| (value, std::mem::take(&mut self.tally[value.index()]))).collect();
        // A long row of one-byte values is kept as bytes even the first time that they are seen.

        let byte_of = |value: Value| <[u8; 1]>::try_from(self.values.text(value).as_bytes()).ok().map(|[byte]| byte);
        let legend = counts.iter().map(|&(value, _)| Some((byte_of(value)?, value)));
        let cells = match legend.collect::<Option<Vec<_>>>().filter(|_| cells.len() >= LONG_LINE) {
            Some(legend) => RowValues::of_bytes(cells.into_iter().filter_map(byte_of).collect(), legend),
            None => RowValues::Values(cells.into()),
        };
        self.counted(cells, counts, row, spelling)
    }

    fn counted(&self, cells: RowValues, counts: Box<[(Value, u32)]>, row: &str, spelling: Spelling) -> Scan {
        Scan {
            cells,
            is_all_tiles: counts.last().is_none_or(|(highest, _)| highest.index() < self.format.tiles.len()),
            counts,
            lead: 0,
            bytes: row.len() as u32,
            trail: 0,
            comment: None,
            is_ignored: false,
            places: None,
            padding: 0,
            miscased: self.format.syntax.fold_case && self.may_be_miscased(row),
            spelling,
            fence: None,
        }
    }

    fn may_be_miscased(&self, row: &str) -> bool {
        self.format.tiles.iter().any(|tile| match tile.value.as_bytes() {
            &[byte] if row.is_ascii() => {
                byte.is_ascii_alphabetic() && memchr::memchr(byte ^ 0x20, row.as_bytes()).is_some()
            }
            _ => true,
        })
    }
}

pub struct TooManyCells;

fn has_too_many_cells(text: &Rope, spelling: Spelling) -> bool {
    // Chunk by chunk, which is fast on any shape of file, but may count a cell twice at each cut.
    let mut cells = 0usize;
    for chunk in text.chunks() {
        if spelling.is_one_character() && chunk.is_ascii() {
            cells += chunk.bytes().filter(|&byte| byte > b' ' || (byte == b' ' && spelling != Spelling::Chars)).count();
        } else {
            chunk.split(['\n', '\r']).for_each(|line| spelling.split(spelling.trim(line), |_| cells += 1));
            cells = cells.saturating_sub(1);
        }
        // The margin is for header and title lines. The exact count is made once the rows are known.
        if cells > MAX_CELLS + (1 << 16) {
            return true;
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::board::Document;
    use crate::format::builtin;
    use crate::text::TextEdit;

    #[test]
    fn values_that_are_typed_over_do_not_pile_up() {
        let mut document = Document::new("1 1\n000\n", builtin::named("grid").unwrap().clone());
        for value in 0..200 {
            document = document.edited(&[TextEdit::replace(4..7, format!("{value:03}"))]);
        }
        assert!(document.boards[0].values.len() < 40);
    }

    #[test]
    fn a_long_row_is_counted_as_its_cells_are() {
        let cases = [
            (Spelling::Chars, "_Xxo", true),
            (Spelling::Chars, "_Xx", true),
            (Spelling::Chars, "_X?", false),
            (Spelling::Chars, "_é", false),
            (Spelling::Spaced, "_ x W ", true),
            (Spelling::Spaced, "_   X ", false),
            (Spelling::Spaced, "_ XXX ", false),
        ];
        for (spelling, part, is_quick) in cases {
            let (mut scanner, line) = (Scanner::new(builtin::named("maze").unwrap().clone()), part.repeat(LONG_LINE));
            let (row, mut cells) = (line.trim(), Vec::new());
            let quick = scanner.of_bytes(row, spelling);
            spelling.split(row, |cell| cells.push(Values::intern(&mut scanner.values, cell)));
            let plain = Some(scanner.of_cells(cells, row, spelling)).filter(|_| is_quick);
            let facts = |scan: Scan| {
                (
                    scan.cells.trailing(*scan.cells.last().unwrap()),
                    scan.cells.to_vec(),
                    scan.counts,
                    scan.is_all_tiles,
                    scan.miscased,
                )
            };
            assert_eq!(quick.map(facts), plain.map(facts), "{part}");
        }
    }
}
