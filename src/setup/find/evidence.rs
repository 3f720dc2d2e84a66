//! Telling levels from the other pictures in a project: banners, sprites, fonts and tables.

use std::path::Path;

use super::found::tally;
use crate::board::picture::Look;
use crate::board::{Board, Cell};

const LEVEL_WORDS: [&str; 14] = [
    "level",
    "lvl",
    "lv",
    "maze",
    "stage",
    "dungeon",
    "labyrinth",
    "tilemap",
    "niveau",
    "nivel",
    "mapa",
    "fase",
    "puzzle",
    "arena",
];
/// These name other things as often.
const WEAK_WORDS: [&str; 16] = [
    "map", "board", "grid", "world", "room", "layout", "tile", "floor", "track", "terrain", "cave", "field", "layer",
    "scheme", "game", "wall",
];
const OTHER_WORDS: [&str; 41] = [
    "font",
    "glyph",
    "sprite",
    "bitmap",
    "icon",
    "logo",
    "banner",
    "art",
    "image",
    "img",
    "cursor",
    "xpm",
    "pixel",
    "texture",
    "palette",
    "color",
    "colour",
    "table",
    "tab",
    "lut",
    "matrix",
    "kernel",
    "mask",
    "weight",
    "shape",
    "piece",
    "tetromino",
    "digit",
    "letter",
    "char",
    "key",
    "keymap",
    "unicode",
    "tune",
    "sound",
    "vertex",
    "vertices",
    "indices",
    "expected",
    "hangman",
    "splash",
];
/// Folders of tests, of other people's code, and of what a build makes.
const PASSED_FOLDERS: [&str; 22] = [
    "test",
    "tests",
    "__tests__",
    "testdata",
    "test_data",
    "fixtures",
    "spec",
    "node_modules",
    "vendor",
    "vendored",
    "third_party",
    "thirdparty",
    "third-party",
    "external",
    "deps",
    "site-packages",
    "venv",
    "target",
    "dist",
    "obj",
    "bower_components",
    "packagecache",
];

const MOST_CHARACTERS: usize = 48;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Hint {
    Against,
    None,
    Weak,
    Strong,
}

impl Hint {
    /// What a title or a file's name suggests.
    pub fn of(name: &str) -> Self {
        let mut spaced = String::new();
        let mut previous = ' ';
        for c in name.chars() {
            spaced.extend((c.is_uppercase() && previous.is_lowercase()).then_some(' '));
            spaced.push(if c.is_alphabetic() { c.to_ascii_lowercase() } else { ' ' });
            previous = c;
        }
        let has = |words: &[&str]| {
            spaced.split(' ').any(|word| words.contains(&word) || words.contains(&word.trim_end_matches('s')))
        };
        match () {
            _ if has(&LEVEL_WORDS) || ["level", "maze"].iter().any(|word| spaced.contains(word)) => Hint::Strong,
            _ if has(&OTHER_WORDS) => Hint::Against,
            _ if has(&WEAK_WORDS)
                || spaced.split(' ').any(|word| WEAK_WORDS.contains(&word.trim_end_matches("map"))) =>
            {
                Hint::Weak
            }
            _ => Hint::None,
        }
    }

    /// The file's own name counts first, and then its folder's.
    pub fn of_path(path: &Path) -> Self {
        let mut names = path.iter().rev().take(2).map(|name| Self::of(&name.to_string_lossy()));
        names.find(|&hint| hint != Hint::None).unwrap_or(Hint::None)
    }
}

/// `path` is relative to the folder that was searched.
pub fn is_passed_over(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy().to_lowercase();
    let is_test = path.extension().is_some_and(|extension| extension != "txt")
        && (name.starts_with("test_")
            || name.starts_with("tests.")
            || ["_test.", ".test.", ".spec."].iter().any(|mark| name.contains(mark)));
    let mut folders = path.parent().into_iter().flat_map(Path::iter);
    is_test && crate::format::host::Language::of(path).is_some()
        || name.contains(".min.")
        || folders.any(|folder| PASSED_FOLDERS.contains(&&*folder.to_string_lossy().to_lowercase()))
}

/// Whether it is in a folder that a build may have made.
pub fn is_built(path: &Path) -> bool {
    let is_of_build = |name: &str| {
        ["bin", "build", "out", "debug", "release", "www"].contains(&name) || name.starts_with("cmake-build")
    };
    path.parent().into_iter().flat_map(Path::iter).any(|folder| is_of_build(&folder.to_string_lossy().to_lowercase()))
}

/// Text has more different characters than any game has tiles, in a list of numbers they only grow, and a
/// table in hexadecimal has nearly all of its digits and nothing else.
fn is_text_or_list(board: &Board) -> bool {
    if !board.spelling().is_one_character() {
        return false;
    }
    let numbers =
        Vec::from_iter((0..board.rows.len()).filter_map(|y| String::from_iter(board.texts(y)).parse::<u64>().ok()));
    let is_list =
        numbers.len() * 2 > board.rows.len() && board.width <= 8 && numbers.is_sorted_by(|one, next| one < next);
    let counts = tally([board]);
    let is_hex_digit = |value: &&str| value.chars().all(|c| c.is_ascii_hexdigit() || c == ' ');
    let is_hex = counts.len() >= 14 && counts.keys().all(is_hex_digit);
    is_list || is_hex || counts.len() > MOST_CHARACTERS
}

/// Large letters, drawn with strokes of every slant.
fn is_lettering(board: &Board) -> bool {
    let counts = tally([board]);
    let count_of = |values: &[&str]| values.iter().filter_map(|value| counts.get(value)).sum::<usize>();
    let (strokes, inked) =
        (count_of(&["_", "|", "/", "\\", "(", ")", "'", ",", ".", "`", "-"]), board.cell_count() - count_of(&[" "]));
    ["_", "|", "/", "\\"].iter().all(|stroke| counts.contains_key(stroke)) && strokes * 10 >= inked * 9
}

/// The value that makes up nearly all of the board's outer ring, if one does.
pub fn ring(board: &Board) -> Option<&str> {
    let ends = board.rows.iter().enumerate().filter(|(_, row)| row.len() > 0).flat_map(|(y, row)| {
        let is_edge = y == 0 || y + 1 == board.rows.len();
        (0..row.len()).filter(move |&x| is_edge || x == 0 || x + 1 == row.len()).map(move |x| Cell::at(x, y))
    });
    let mut values: Vec<_> = ends.filter_map(|cell| board.written(cell)).collect();
    values.sort_unstable();
    let most = values.chunk_by(|a, b| a == b).max_by_key(|run| run.len())?;
    (most.len() * 5 >= values.len() * 4).then(|| board.text_of(most[0]))
}

/// Whether a picture is a level, given what its names suggest. The less they say, the more it must look like one.
pub fn is_level(board: &Board, hint: Hint) -> bool {
    let look = Look::of(board);
    let is_walled = || {
        ring(board).is_some_and(|wall| {
            !matches!(wall, " " | "." | "0" | "" | "_" | "-1") && tally([board])[wall] * 8 < look.cells * 7
        })
    };
    let is_drawn = look.values > 1 && look.evenness >= 0.75 && look.wordiness < 0.1;
    let is_bytes = tally([board]).keys().any(|value| value.starts_with("0x"));
    match hint {
        Hint::Against => false,
        _ if is_lettering(board) => false,
        Hint::Strong => true,
        _ if is_bytes || is_text_or_list(board) => false,
        Hint::Weak if look.cells >= 60 || (is_drawn && look.cells >= 16) => true,
        _ if board.literal.is_some() => is_drawn && look.cells >= 36 && board.height >= 5 && is_walled(),
        _ => is_drawn || (look.values > 1 && look.values <= 8 && board.height > 3 && look.sameness > 0.4),
    }
}
