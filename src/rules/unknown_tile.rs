//! `unknown-tile`: a value is not in the legend.

use std::ops::Range;

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::prose;
use crate::board::{Board, Cell, Value};
use crate::format::{Code, Format, Role, Tile};
use crate::text::wording::{capitalised, closest, code_points, is_invisible, listed, quoted};

const MOST_LISTED: usize = 12;
/// In a larger legend, some tile is near any value, and finding it for each would be slow.
const MOST_COMPARED: usize = 256;

/// Whether what is no tile in the row is also why it has the wrong length.
pub fn explains_length(board: &Board, y: usize) -> bool {
    board.reports(Code::UnknownTile)
        && (has_stray_invisibles(board, y) || prose::start(board, y).is_some() || lacks_separators(board, y))
}

/// The tiles that a value is made of, if a separator is missing between them.
fn run_together(board: &Board, value: Value) -> Option<Vec<&Tile>> {
    let text = board.text_of(value);
    let tiles = text.split_inclusive(|_| true).map(|part| board.format.tile(part));
    (board.tile(value).is_none() && !text.is_empty() && !board.spelling().is_one_character())
        .then(|| tiles.collect())?
}

fn lacks_separators(board: &Board, y: usize) -> bool {
    let row = &board.rows[y];
    let lost = |(value, count): (Value, usize)| run_together(board, value).map_or(0, |tiles| (tiles.len() - 1) * count);
    row.len() < board.width && row.len() + row.counts().map(lost).sum::<usize>() == board.width
}

/// Whether the row has just as many invisible cells that are no tile as it has cells too many.
fn has_stray_invisibles(board: &Board, y: usize) -> bool {
    let row = &board.rows[y];
    let is_stray = |value: Value| board.tile(value).is_none() && board.text_of(value).chars().all(is_invisible);
    board.format.has_legend()
        && row.len() > board.width
        && row.counts().filter(|&(value, _)| is_stray(value)).map(|(_, count)| count).sum::<usize>()
            == row.len() - board.width
}

/// The tile that this value looks like or is a slip for.
pub fn likely_tile<'a>(format: &'a Format, value: &str) -> Option<&'a Tile> {
    let by_habit = || match Role::usually_drawn_as(value) {
        Some(Role::Wall) => format.wall(),
        Some(role) => format.first(role),
        _ if value.chars().all(char::is_whitespace) => format.space(),
        _ if value.chars().count() > 2 && format.tiles.len() <= MOST_COMPARED => format
            .tile(closest(value, format.tiles.iter().map(|tile| tile.value.as_str()).filter(|tile| tile.len() > 2))?),
        _ => None,
    };
    format.tiles.lookalike(value).or_else(by_habit)
}

fn run_at(board: &Board, x: usize, y: usize) -> Range<usize> {
    let cells = board.rows[y].cells();
    x..x + cells[x..].iter().take_while(|&&value| value == cells[x]).count()
}

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    for (y, row) in board.rows.iter().enumerate().filter(|(_, row)| board.format.has_legend() && !row.is_all_tiles()) {
        if let Some(x) = prose::start(board, y) {
            let message =
                || format!("This text is no part of the level, but {} reads it as cells.", quoted(&board.format.name));
            findings.add(Code::UnknownTile, || (board.places(y).run(x..row.len()), Some(Cell::at(x, y)), message()));
            continue;
        }
        let places = std::cell::LazyCell::new(|| (board.places(y), explains_length(board, y)));
        let mut x = 0;
        for run in row.cells().chunk_by(|a, b| a == b) {
            if board.tile(run[0]).is_none() {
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

fn message(board: &Board, cell: Cell, value: Value, explains_length: bool) -> String {
    let (format, text) = (&board.format, board.text_of(value));
    let mut name = quoted(text);
    if !text.is_ascii() && !name.starts_with("U+") || text == "\t" {
        name = format!("{name} ({})", code_points(text));
    }
    let advice = match likely_tile(format, text) {
        _ if explains_length && run_together(board, value).is_some() => "A separator is missing in it.".into(),
        _ if explains_length && text.chars().all(is_invisible) => "It is stray, and makes the row too long.".into(),
        Some(tile) => format!("Did you mean {}?", tile.label()),
        None if format.tiles.len() > MOST_LISTED => "Add it to the legend in gridls.toml if the game has it.".into(),
        None => format!("The legend has {}.", listed(format.tiles.iter().map(|tile| quoted(&tile.value)), "and")),
    };
    format!("{} at {cell} is not a tile of {}. {advice}", capitalised(&name), quoted(&format.name))
}

pub fn fixes(fixer: Fixer<'_>) -> Vec<Fix<'_>> {
    let board = fixer.board;
    let Some((x, y)) = fixer.place() else { return Vec::new() };
    if prose::start(board, y).is_some() {
        return vec![
            fixer
                .plan("Remove the text", move |plan| {
                    plan.removes_text = true;
                    if x == 0 {
                        plan.remove_row(y)
                    } else {
                        plan.cells_mut(y).truncate(x)
                    }
                    Ok(())
                })
                .dropping_tiles(fixer.has_tiles(&board.rows[y].cells()[x..])),
        ];
    }
    let (run, text) = (run_at(board, x, y), board.text_of(board.rows[y].cells()[x]));
    let mut fixes = Vec::new();
    if let Some(tiles) = run_together(board, board.rows[y].cells()[x]).filter(|_| lacks_separators(board, y)) {
        let length = run.len();
        fixes.push(fixer.plan("Separate the tiles", move |plan| {
            let values = tiles.iter().map(|tile| plan.value(&tile.value)).collect::<Result<Vec<_>, _>>()?;
            plan.cells_mut(y).splice(x..x + length, values.repeat(length));
            Ok(())
        }));
    }
    if board.rows[y].len() >= board.width + run.len() && !board.format.ragged {
        let run = run.clone();
        fixes.push(fixer.row(format!("Remove {}", quoted(text).replace("a space", "the space")), y, move |cells| {
            drop(cells.drain(run.clone()))
        }));
    }
    let likely = likely_tile(&board.format, text);
    let empty = board.format.empty().and_then(|empty| board.format.tile(empty)).filter(|&empty| Some(empty) != likely);
    for tile in likely.into_iter().chain(empty) {
        let run = run.clone();
        fixes.push(fixer.plan(format!("Replace with {}", tile.label()), move |plan| {
            plan.value(&tile.value).and_then(|value| plan.put(y, run.clone(), value))
        }));
    }
    fixes
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix, check_fix_all};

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
    fn words_inside_the_grid_are_one_mistake() {
        let message = "unknown-tile: This text is no part of the level, but 'level' reads it as cells.";
        check("level", "____\n_==_« ledge»\n____\n", &[message]);
        check_fix("level", "____\n_==_ ledge\n____\n", "Remove the text", "____\n_==_\n____\n");
        check_fix("level", "______\n; lower\n======\n", "Remove the text", "______\n======\n");
        check_fix_all("level", "______\n; top\n======\n", "______\n; top\n======\n");
    }

    #[test]
    fn with_this_rule_off_a_row_is_still_too_long() {
        check("extends = 'level'\nrules = { unknown-tile = 'off' }", "___\n_« »=_\n___\n", &["ragged-row"]);
    }

    #[test]
    fn a_missing_separator_is_one_mistake() {
        check(
            "maze",
            "O X _\n_ «_X»\n_ _ W\n",
            &["unknown-tile: '_X' at (1, 1) is not a tile of 'maze'. A separator is missing in it."],
        );
        check_fix("maze", "O.X._.\n_._X.\n_._.W.\n", "Separate", "O.X._.\n_._.X.\n_._.W.\n");
        check_fix_all("maze", "O X _\n_ _X\n_ _ W\n", "O X _\n_ _X\n_ _ W\n");
    }

    #[test]
    fn fixes_offer_the_likely_tile_and_the_empty_one() {
        check_fix("maze", "_##\n__W\n", "Replace with 'X'", "_XX\n__W\n");
        check_fix("maze", "_##\n__W\n", "Replace with '_'", "___\n__W\n");
        check_fix("level", "___\n_\u{200b}==\n___\n", "Remove U+200B", "___\n_==\n___\n");
    }
}
