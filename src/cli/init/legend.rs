//! The tiles that some levels use, with the roles that they most likely have.

use indexmap::IndexMap;

use crate::board::{Board, is_number};

#[derive(Default)]
struct Usage {
    cells: usize,
    on_border: usize,
    /// How many of the levels have exactly one.
    once_in: usize,
}

/// Each value and its role, if one suggests itself, from the most common value down.
pub fn guess<'a>(boards: &[&'a Board]) -> Vec<(&'a str, Option<&'static str>)> {
    let mut usage: IndexMap<&str, Usage> = IndexMap::new();
    for board in boards {
        for (y, row) in board.rows.iter().enumerate() {
            for (x, text) in board.texts(y).enumerate() {
                let usage = usage.entry(text).or_default();
                usage.cells += 1;
                usage.on_border += usize::from(x == 0 || y == 0 || x + 1 == row.len() || y + 1 == board.rows.len());
            }
        }
        usage.iter_mut().for_each(|(text, usage)| usage.once_in += usize::from(board.count_text(text) == 1));
    }
    usage.sort_by(|_, a, _, b| b.cells.cmp(&a.cells));

    let has = |text: &&str| usage.contains_key(text);
    let border: usize = usage.values().map(|usage| usage.on_border).sum();
    let ring = usage.iter().find(|(text, usage)| {
        usage.on_border * 4 >= border * 3 && !matches!(**text, " " | "." | "-" | "_" | "0" | "-1" | "")
    });
    let wall = ["#", "█"].into_iter().find(has).or(ring.map(|(text, _)| *text)).or(["X", "%"].into_iter().find(has));
    let floor = [" ", "-1", ".", "-", "_", "0"]
        .into_iter()
        .find(has)
        .or(usage.keys().copied().find(|&text| Some(text) != wall));
    let only = |texts: &[&'static str]| {
        texts.iter().copied().find(|text| usage.get(text).is_some_and(|usage| usage.once_in * 2 > boards.len()))
    };
    let (start, goal) =
        (only(&["@", "P", "p", "S", "s", "A", "M"]), only(&[">", "G", "E", "F", "B", "x", "W", "T", "g", "e"]));

    let role = |text: &str| match text {
        _ if Some(text) == floor => Some("floor"),
        _ if Some(text) == wall => Some("wall"),
        _ if Some(text) == start => Some("start"),
        _ if Some(text) == goal => Some("goal"),
        _ if is_number(text) => None,
        "=" => Some("platform"),
        "H" => Some("ladder"),
        "^" | "~" => Some("hazard"),
        "$" | "o" | "C" | "c" => Some("item"),
        _ => None,
    };
    usage.keys().map(|&text| (text, role(text))).collect()
}
