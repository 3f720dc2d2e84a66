//! A board's size, once its rows are known.

use std::collections::BTreeMap;

use crate::board::scan::Scan;
use crate::board::{Board, Spelling, Value};

/// The most common width, and whether another is as common.
///
/// A row with padding agrees with every width that its padding reaches. On a tie the width of a row of
/// only `empty` wins, and else the earliest.
pub fn most_common<'a>(scans: impl Iterator<Item = &'a Scan> + Clone, empty: Option<Value>) -> (usize, bool) {
    // Each pass over a large board's scans is slow, since they lie far apart, so the usual board takes only this one.
    let first = scans.clone().find(|scan| !scan.is_blank()).map_or(0, Scan::solid);
    let (mut agreeing, mut filled, mut padded) = (0, 0, None);
    for scan in scans.clone() {
        agreeing += usize::from(!scan.is_blank() && scan.solid() == first);
        filled += usize::from(!scan.is_blank());
        if scan.padding > 0 {
            padded = Some(scan.spelling);
        }
    }
    if padded.is_none() && agreeing * 2 > filled {
        return (first, false);
    }
    // Trailing spaces that most rows have are cells.
    if padded.is_some_and(Spelling::keeps_outer_spaces) {
        let mut lengths: Vec<usize> = scans.clone().map(|scan| scan.cells.len()).collect();
        lengths.sort_unstable();
        let median = lengths[lengths.len() / 2];
        if lengths.iter().filter(|&&length| length == median).count() * 2 > lengths.len() {
            return (median, false);
        }
    }

    // For each width: how the number of agreeing rows changes there, and how it ranks in a tie.
    let mut widths: BTreeMap<usize, (isize, Option<(bool, isize)>)> = BTreeMap::new();
    for (index, scan) in scans.enumerate() {
        let entry = widths.entry(scan.solid()).or_default();
        let is_empty_row = scan.counts.len() == 1 && Some(scan.counts[0].0) == empty;
        entry.0 += 1;
        entry.1 = entry.1.max((!scan.is_blank()).then_some((is_empty_row, -(index as isize))));
        widths.entry(scan.cells.len() + 1).or_default().0 -= 1;
    }
    let mut support = 0;
    let mut ranked: Vec<_> = widths
        .into_iter()
        .filter_map(|(width, (change, rank))| {
            support += change;
            Some((support, rank?, width))
        })
        .collect();
    ranked.sort_unstable_by(|a, b| b.cmp(a));
    match ranked[..] {
        [] => (0, false),
        [(best, _, width), (second, ..), ..] => (width, best == second),
        [(.., width)] => (width, false),
    }
}

/// Sets the board's size from its header and rows, and lets each row's padding fill the width.
pub fn settle(board: &mut Board, empty: Option<Value>) {
    settle_from(0, board, empty);
}

/// The same in a host, where spaces before a closing quote are there on purpose, even in a ragged board.
pub fn settle_literal(board: &mut Board, empty: Option<Value>) {
    settle_from(most_common(board.rows.iter().map(|row| &*row.scan), empty).0, board, empty);
}

/// A ragged board is at least `least_width` wide.
fn settle_from(least_width: usize, board: &mut Board, empty: Option<Value>) {
    let scans = board.rows.iter().map(|row| &*row.scan);
    // Only a row of another length needs a look at its padding.
    let all_fit = |width: usize| board.rows.iter().all(|row| row.len() == width || row.scan.fits(width));
    let declared = board.header.width.as_ref().map(|number| number.value);
    let (found, is_tie) = match declared {
        Some(width) if all_fit(width) => (width, false),
        _ if board.format.ragged => (scans.clone().map(Scan::solid).fold(least_width, usize::max), false),
        _ => most_common(scans.clone(), empty),
    };
    let rows_agree = all_fit(found);
    let is_written =
        |number: &Option<crate::board::fact::Number>| number.as_ref().is_some_and(|number| number.span.is_some());
    board.header.is_swapped = board
        .header
        .size()
        .filter(|_| is_written(&board.header.width) && is_written(&board.header.height))
        .is_some_and(|(width, height)| {
            width != height && (rows_agree || board.format.ragged) && (found, board.rows.len()) == (height, width)
        });

    let trusted = |number: &Option<crate::board::fact::Number>| {
        number.as_ref().filter(|_| !board.header.is_swapped).map(|number| number.value)
    };
    board.width_is_tie = is_tie && declared.is_none();
    board.width = trusted(&board.header.width).unwrap_or(found);
    board.height = trusted(&board.header.height).unwrap_or(board.rows.len());
    let filled_to = if rows_agree { found } else { board.width };
    let ends_in_commas = has_closing_separators(board);
    for row in board.rows.iter_mut().filter(|row| row.len() != filled_to) {
        let written = row.scan.cells.len() - usize::from(ends_in_commas && row.scan.padding > 0);
        row.len = filled_to.clamp(row.scan.solid(), written) as u32;
    }
}

/// Whether every row of a CSV, or all but the last, ends in a separator. No cell follows that.
fn has_closing_separators(board: &Board) -> bool {
    let is_sheet = matches!(board.spelling(), Spelling::Csv(sheet) if !sheet.is_split_at("\t"));
    is_sheet && board.rows.iter().rev().skip(1).all(|row| row.scan.padding > 0)
}
