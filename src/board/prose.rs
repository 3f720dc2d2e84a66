//! Words for people in and beside the rows. They hold no cells, and no edit may lose them.

use std::hash::Hash;
use std::ops::Range;

use rustc_hash::FxHashSet;

use super::Board;
use crate::format::Format;

/// How many lines of a title may stand at each end of the rows.
const MOST_TITLES: usize = 3;

/// The line up to its comment, in a format that has comments.
pub fn without_comment<'a>(line: &'a str, format: &Format) -> &'a str {
    if !format.syntax.comments || memchr::memchr2(b'/', b'#', line.as_bytes()).is_none() {
        return line;
    }
    // Among spaced cells, a `#` with only tiles after it is a slip for a wall.
    let is_comment = |&at: &usize| {
        let is_cell_or_gap = |c: char| " \t#.,".contains(c) || format.tile(c.encode_utf8(&mut [0; 4])).is_some();
        let is_after_compact_row = line[..at].ends_with(' ') && line[..at].split_whitespace().all(|row| row.len() > 1);
        is_after_compact_row || !line[at..].chars().all(is_cell_or_gap)
    };
    let slashes = line.find("//").filter(|_| format.tile("/").is_none());
    let hash = line.find("# ").filter(|_| format.tile("#").is_none());
    // In `_ # _ # note` it is the last one that starts the words.
    let hash = hash.and_then(|first| line.rfind("# ").filter(|&last| !has_word(&line[first..last])).or(hash));
    &line[..slashes.into_iter().chain(hash.filter(is_comment)).min().unwrap_or(line.len())]
}

/// Whether the text has a word in it, as opposed to a run of one letter.
pub fn has_word(text: &str) -> bool {
    text.split(|c: char| !c.is_alphabetic()).any(|word| {
        let mut letters: Vec<char> = word.chars().take(12).collect();
        let is_long_enough = letters.len() >= if word.is_ascii() { 3 } else { 2 };
        letters.sort_unstable();
        letters.dedup();
        is_long_enough && letters.len() >= word.chars().count().min(3)
    })
}

/// Three or more different letters, some in lower case, and no tile of the legend.
pub fn reads_as_title(line: &str, format: &Format) -> bool {
    let is_tile = |c: char| c != ' ' && format.tile(c.encode_utf8(&mut [0; 4])).is_some();
    line.contains(char::is_lowercase)
        && FxHashSet::from_iter(line.chars().filter(|c| c.is_alphabetic())).len() >= 3
        && !line.contains(is_tile)
}

/// Of `count` lines, those that are left without the titles at either end that share no value with the rest.
///
/// `values` gives a line's values, but for spaces.
pub fn between_titles<V: Eq + Hash, I: Iterator<Item = V>>(
    count: usize,
    reads_as_title: impl Fn(usize) -> bool,
    values: impl Fn(usize) -> I,
) -> Range<usize> {
    let is_title = |at: usize, rows: Range<usize>| {
        if rows.len() < 2 {
            return false;
        }
        let own = FxHashSet::from_iter(values(at));
        // Where no row shares a value with another, all are alike, and none is a title.
        let mut seen = FxHashSet::default();
        !rows.clone().flat_map(&values).any(|value| own.contains(&value))
            && rows.flat_map(|row| FxHashSet::from_iter(values(row))).any(|value| !seen.insert(value))
    };
    // Titles share letters with each other, so they are held against the rows between them all.
    let above = (0..count).take(MOST_TITLES).take_while(|&at| reads_as_title(at)).count();
    let below = (0..count).rev().take(MOST_TITLES).take_while(|&at| reads_as_title(at)).count();
    let mut choices = (0..=above).rev().flat_map(|above| (0..=below).rev().map(move |below| above..count - below));
    let are_rows = |rows: &Range<usize>| (0..rows.start).chain(rows.end..count).all(|at| is_title(at, rows.clone()));
    choices.find(are_rows).unwrap_or(0..count)
}

/// The first cell of the words that make up row `y`, or that follow its last cell.
pub fn start(board: &Board, y: usize) -> Option<usize> {
    let row = &board.rows[y];
    if row.is_all_tiles() || !board.format.has_legend() {
        return None;
    }
    let cells = row.cells();
    let is_words = |&x: &usize| {
        let gap = if board.spelling().is_one_character() { "" } else { " " };
        let text = board.texts(y).skip(x).take(64).collect::<Vec<_>>().join(gap);
        // A row of the right length is more likely typos, unless it reads as a phrase.
        let could_be_row = board.format.ragged || row.len() == board.width || ![0, board.width].contains(&x);
        cells[x..].iter().filter(|&&value| board.tile(value).is_none()).count() * 2 > cells.len() - x
            && has_word(&text)
            && (!could_be_row || text.trim().contains(' '))
    };
    let is_after_a_row =
        row.len() > board.width && cells[..board.width].iter().all(|&value| board.tile(value).is_some());
    let is_unknown = |x: usize| board.tile(cells[x]).is_none();
    let breaks = (1..cells.len()).filter(|&x| is_unknown(x) && !is_unknown(x - 1)).take(8);
    let likeliest = if is_after_a_row { Some(board.width) } else { is_unknown(0).then_some(0) };
    likeliest.into_iter().chain(breaks).find(is_words)
}

/// Whether half of row `y` or more is no tile. Such a line may be anything, so `--fix` leaves it alone.
pub fn is_mostly_unknown(board: &Board, y: usize) -> bool {
    let row = &board.rows[y];
    let unknown: usize = row.counts().filter(|&(value, _)| board.tile(value).is_none()).map(|(_, count)| count).sum();
    unknown * 2 >= row.len()
}
