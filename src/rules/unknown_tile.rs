//! `unknown-tile`: a value is not in the legend.

use std::ops::Range;

use super::Findings;
use super::fix::{Fix, Site};
use crate::board::{Board, Cell, Value};
use crate::format::{Code, Format, Role, Tile};
use crate::text::wording::{capitalised, closest, code_points, is_invisible, listed, quoted};

const MOST_LISTED: usize = 12;

/// Whether the row has just as many invisible cells that are no tile as it has cells too many.
pub fn explains_length(board: &Board, y: usize) -> bool {
    let row = &board.rows[y];
    let is_stray = |value: Value| board.tile(value).is_none() && board.text_of(value).chars().all(is_invisible);
    board.format.has_legend()
        && row.len() > board.width
        && row.counts().filter(|&(value, _)| is_stray(value)).map(|(_, count)| count).sum::<usize>()
            == row.len() - board.width
}

/// The tile that this value looks like or is a slip for.
pub fn likely_tile<'a>(format: &'a Format, value: &str) -> Option<&'a Tile> {
    let skeleton = |text: &str| {
        let plain = text.chars().take(16).filter(|&c| !is_invisible(c)).map(|c| match c {
            // Full-width forms, which the confusables list leaves to normalisation.
            '\u{ff01}'..='\u{ff5e}' => char::from((c as u32 - 0xfee0) as u8),
            _ => c,
        });
        unicode_security::skeleton(&plain.collect::<String>()).collect::<String>()
    };
    let looks = skeleton(value);
    let alike = |fold: fn(&str) -> String| {
        format.tiles.iter().find(|tile| !looks.is_empty() && fold(&skeleton(&tile.value)) == fold(&looks))
    };
    let by_habit = || match value {
        "#" | "█" | "■" => format.wall(),
        "-" | "—" | "–" => format.first(Role::Platform),
        _ if value.chars().all(char::is_whitespace) => format.tile(" "),
        _ if value.chars().count() > 2 => format
            .tile(closest(value, format.tiles.iter().map(|tile| tile.value.as_str()).filter(|tile| tile.len() > 2))?),
        _ => None,
    };
    let other_case = format.tiles.iter().find(|tile| tile.value.eq_ignore_ascii_case(value));
    other_case.or_else(|| alike(str::to_string)).or_else(|| alike(str::to_uppercase)).or_else(by_habit)
}

fn run_at(board: &Board, x: usize, y: usize) -> Range<usize> {
    let cells = board.rows[y].cells();
    x..x + cells[x..].iter().take_while(|&&value| value == cells[x]).count()
}

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    let is_unknown = |value: Value| board.format.has_legend() && board.tile(value).is_none();
    for (y, row) in board.rows.iter().enumerate().filter(|(_, row)| board.format.has_legend() && !row.is_all_tiles()) {
        let places = std::cell::LazyCell::new(|| (board.places(y), explains_length(board, y)));
        let mut x = 0;
        for run in row.cells().chunk_by(|a, b| a == b) {
            if is_unknown(run[0]) {
                findings.add(Code::UnknownTile, || {
                    (
                        places.0.run(x..x + run.len()),
                        Some(Cell::at(x, y)),
                        message(board, Cell::at(x, y), run[0], places.1),
                    )
                });
            }
            x += run.len();
        }
    }
}

fn message(board: &Board, cell: Cell, value: Value, is_extra: bool) -> String {
    let (format, text) = (&board.format, board.text_of(value));
    let mut name = quoted(text);
    if !text.is_ascii() && !name.starts_with("U+") || text == "\t" {
        name = format!("{name} ({})", code_points(text));
    }
    let advice = match likely_tile(format, text) {
        _ if is_extra && text.chars().all(is_invisible) => "It is stray, and makes the row too long.".into(),
        Some(tile) => format!("Did you mean {}?", tile.label()),
        None if format.tiles.len() > MOST_LISTED => "Add it to the legend in gridls.toml if the game has it.".into(),
        None => format!("The legend has {}.", listed(format.tiles.iter().map(|tile| quoted(&tile.value)), "and")),
    };
    format!("{} at {cell} is not a tile of {}. {advice}", capitalised(&name), quoted(&format.name))
}

pub fn fixes(site: Site<'_>) -> Vec<Fix<'_>> {
    let board = site.board;
    let Some((x, y)) = site.place() else { return Vec::new() };
    let (run, text) = (run_at(board, x, y), board.text_of(board.rows[y].cells()[x]));
    let mut fixes = Vec::new();
    if board.rows[y].len() >= board.width + run.len() && !board.format.ragged {
        let run = run.clone();
        fixes.push(site.row(format!("Remove {}", quoted(text).replace("a space", "the space")), y, move |cells| {
            drop(cells.drain(run.clone()))
        }));
    }
    let likely = likely_tile(&board.format, text);
    let empty = board.format.empty().and_then(|empty| board.format.tile(empty)).filter(|&empty| Some(empty) != likely);
    for tile in likely.into_iter().chain(empty) {
        let run = run.clone();
        fixes.push(site.plan(format!("Replace with {}", tile.label()), move |plan| {
            plan.value(&tile.value).and_then(|value| plan.put(y, run.clone(), value))
        }));
    }
    fixes
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    #[test]
    fn lookalikes_and_invisible_characters_are_named() {
        check(
            "level",
            "___\n_«Р»_\n",
            &["unknown-tile: 'Р' (U+0420) at (1, 1) is not a tile of 'level'. Did you mean 'P' (item)?"],
        );
        check(
            "level",
            "___\n_«\u{a0}»_\n",
            &["unknown-tile: U+00A0 at (1, 1) is not a tile of 'level'. The legend has '_', '=' and 'P'."],
        );
        check(
            "maze",
            "_«0»_\n__W\n",
            &["unknown-tile: '0' at (1, 0) is not a tile of 'maze'. Did you mean 'O' (start)?"],
        );
    }

    #[test]
    fn one_cause_is_one_diagnostic() {
        check("level", "_____\n_«???»_\n", &["unknown-tile"]);
        check(
            "level",
            "___\n_« »==\n___\n",
            &["unknown-tile: A space at (1, 1) is not a tile of 'level'. It is stray, and makes the row too long."],
        );
        check("so_long", "11111\n1PC«e»1\n11111\n", &["unknown-tile"]);
    }

    #[test]
    fn fixes_offer_the_likely_tile_and_the_empty_one() {
        check_fix("maze", "_##\n__W\n", "Replace with 'X'", "_XX\n__W\n");
        check_fix("maze", "_##\n__W\n", "Replace with '_'", "___\n__W\n");
        check_fix("level", "___\n_\u{200b}==\n___\n", "Remove U+200B", "___\n_==\n___\n");
    }
}
