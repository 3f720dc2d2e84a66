//! The levels among a host's literals.

use std::collections::HashMap;
use std::path::Path;

use super::evidence::{Hint, is_level};
use super::found::{Layout, LevelFile, cells_key, share_in, tally};
use crate::board::detect::{self, Claiming};
use crate::board::{Board, Document};
use crate::format::config::Config;

/// Rows that end alike in a dot and a few letters, or that are patterns for such names.
fn is_list_of_names(board: &Board) -> bool {
    let is_name = |y: usize| {
        let row: String = board.texts(y).collect();
        let is_ending = |ending: &str| {
            (2..=4).contains(&ending.len())
                && ending.starts_with(|c: char| c.is_ascii_lowercase())
                && ending.chars().all(|c| c.is_ascii_alphanumeric())
        };
        row.rsplit_once('.').is_some_and(|(stem, ending)| {
            is_ending(ending) && stem.ends_with(|c: char| c.is_alphanumeric() || "*}".contains(c))
        })
    };
    (0..board.rows.len()).all(is_name)
}

/// `hint` is what the path suggests.
pub fn find(config: &Config, path: &Path, text: &str, hint: Hint) -> Option<LevelFile> {
    let format = detect::of_host(config, path, Claiming { guesses: true, ..Claiming::default() }).ok()??;
    let document = Document::new(text, format);
    let pictures: Vec<&Board> =
        document.boards.iter().filter(|board| board.literal.is_some() && !is_list_of_names(board)).collect();
    // The last part of a title says the most: `levels[0].sprite` is no level.
    let hint_of = |board: &Board| {
        let parts = board.title.iter().flat_map(|title| title.rsplit('.')).map(Hint::of);
        match parts.into_iter().find(|&own| own != Hint::None) {
            Some(Hint::Weak) => hint.max(Hint::Weak),
            own => own.unwrap_or(if hint == Hint::Strong { Hint::Weak } else { hint }),
        }
    };
    // Sprites come in series too, but they are square, or have names that tell.
    let mut sizes: HashMap<(usize, usize), usize> = HashMap::new();
    pictures.iter().for_each(|board| *sizes.entry((board.width, board.height)).or_default() += 1);
    let is_in_series = |board: &Board| {
        board.width != board.height && board.cell_count() >= 64 && sizes[&(board.width, board.height)] > 2
    };
    let with_series =
        |board: &Board| if hint_of(board) == Hint::None && is_in_series(board) { Hint::Weak } else { hint_of(board) };
    let sure: Vec<&Board> = pictures.iter().copied().filter(|board| is_level(board, with_series(board))).collect();
    let largest = sure.iter().max_by_key(|board| board.cell_count())?;
    let (legend, cells) = (tally(sure.iter().copied()), cells_key(largest.spelling()));
    let is_alike = |board: &Board| {
        hint_of(board) != Hint::Against
            && share_in(&tally([board]), &legend) >= 0.9
            && board.cell_count() * 8 >= largest.cell_count()
    };
    let (levels, others): (Vec<&Board>, Vec<&Board>) = pictures
        .iter()
        .partition(|board| sure.binary_search_by_key(&board.index, |sure| sure.index).is_ok() || is_alike(board));
    Some(LevelFile {
        path: path.into(),
        text: text.into(),
        layout: Layout {
            is_host: true,
            cells: cells.filter(|_| levels.iter().all(|board| cells_key(board.spelling()) == cells)),
            ..Layout::default()
        },
        boards: levels.into_iter().cloned().collect(),
        header: Vec::new(),
        ignore: Vec::new(),
        other_titles: others.into_iter().map(|board| board.title.clone()).collect(),
    })
}
