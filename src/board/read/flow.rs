//! Grids that start with their size, after which the values may break lines anywhere.

use std::ops::Range;
use std::sync::Arc;

use super::header::{HEAD, SIZE_TEMPLATE, TITLE_LINES, is_meant_as_size, is_number, note_titles, number};
use super::source::{Source, TooLarge, check_declared, filled_lines, row};
use super::{body, guess};
use crate::board::{Arrangement, Board, Cell, Fact, Row, Spelling, Value, has_word};
use crate::format::Splitting;
use crate::text::{Lines, span_within, words};

/// Where the values start: a line, and how many words of it are sizes.
#[derive(Clone, Copy)]
struct Start {
    line: usize,
    skip: usize,
}

pub fn read(source: &mut Source, mut board: Board, first: usize) -> Result<Board, TooLarge> {
    let lines: Vec<usize> = source.filled(first..source.line_count()).take(TITLE_LINES + 2).collect();
    if lines.is_empty() {
        return Ok(board);
    }
    let at = size_line(source, &lines);
    note_titles(&mut board, &lines[..at]);
    let lines = &lines[at..];
    let Some(start) = sizes(source, &mut board, lines) else { return without_size(source, board, lines) };
    check_declared(&board.header)?;
    let (width, height) = board.header.size().unwrap_or_default();

    let first = start.line + usize::from(start.skip == 0);
    let spelling = if start.skip > 0 { Spelling::Spaced } else { spelling(source, first, Some((width, height))) };
    source.scanner.scan_all(source.text, spelling)?;
    let counts: Vec<(usize, usize)> = (first..source.line_count())
        .map(|line| (line, source.scan(line).solid().saturating_sub(if line == start.line { start.skip } else { 0 })))
        .filter(|&(_, count)| count > 0)
        .collect();
    let (counts, note) = counts.split_at(lines_before_note(source, &counts, width, height));
    let total: usize = counts.iter().map(|&(_, count)| count).sum();

    let as_rows = counts.iter().filter(|&&(_, count)| count == width).count();
    let has_its_rows =
        start.skip == 0 && counts.len() >= height && counts[..height].iter().all(|&(_, count)| count == width);
    let look_like_rows = start.skip == 0 && (as_rows * 2 > counts.len() || counts.len() == height);
    let is_swapped = |counts: &[(usize, usize)]| {
        width != height
            && width.min(height) > 1
            && counts.len() == width
            && counts.iter().all(|&(_, count)| count == height)
    };
    let values =
        if total == width * height { counts.len() } else { lines_before_prose(source, counts, width * height) };
    let is_whole = counts[..values].iter().map(|&(_, count)| count).sum::<usize>() == width * height;

    // A third word after the sizes, above rows that are complete without it, is part of the size line.
    // And numbers as many as on every other line are a row, not a size.
    let has_long_size = || start.skip == 1 || total - counts[0].1 == width * height;
    let is_first_row = || counts[1..].iter().all(|&(_, count)| count == counts[0].1 + start.skip);
    if start.skip > 0
        && !is_whole
        && counts.len() > 1
        && (has_long_size() || (is_first_row() && are_numbers(source, start.line)))
    {
        board.header = Default::default();
        return without_size(source, board, lines);
    }
    let is_compact_rows = spelling != Spelling::Spaced && !is_swapped(counts);
    if has_its_rows || is_compact_rows || (look_like_rows && !is_whole) {
        body::read(source, &mut board, first..note.first().map_or(source.line_count(), |&(line, _)| line));
        note_below(&mut board, note);
        return Ok(board);
    }

    note_below(&mut board, &[&counts[values..], note].concat());
    let counts = &counts[..values];
    (board.width, board.height, board.arrangement) = (width, height, Arrangement::Flowing);
    board.header.is_swapped = is_swapped(counts);
    board.rows = rows(source, counts, start, width, spelling);
    board.facts.push(Fact::ValueCount(if is_whole { width * height } else { total }));
    if is_whole && counts.len() == height && start.skip == 0 {
        note_uneven_lines(source, &mut board, counts);
    }
    Ok(board)
}

/// Cuts the values in these lines into rows, where the format or its header has given the width.
pub fn read_values(source: &mut Source, board: &mut Board, lines: Range<usize>) {
    let counts: Vec<(usize, usize)> =
        lines.map(|line| (line, source.scan(line).solid())).filter(|&(_, count)| count > 0).collect();
    let width = board.header.width.as_ref().map_or(1, |width| width.value);
    let declared = board.header.height.as_ref().map(|height| height.value);
    let values = declared.map_or(counts.len(), |height| lines_before_prose(source, &counts, width * height));
    note_below(board, &counts[values..]);
    let total: usize = counts[..values].iter().map(|&(_, count)| count).sum();
    (board.width, board.height) = (width, declared.unwrap_or(total.div_ceil(width)));
    board.arrangement = Arrangement::Flowing;
    if let Some(&(line, _)) = counts.first() {
        board.rows = rows(source, &counts[..values], Start { line, skip: 0 }, width, source.scan(line).spelling);
    }
    board.facts.push(Fact::ValueCount(total));
}

fn note_below(board: &mut Board, counts: &[(usize, usize)]) {
    let (Some(&(first, _)), Some(&(last, _))) = (counts.first(), counts.last()) else { return };
    match board.facts.last_mut() {
        Some(Fact::StrayText { lines, is_above: false }) => lines.end = last + 1,
        _ => board.facts.push(Fact::StrayText { lines: first..last + 1, is_above: false }),
    }
}

/// How many lines come before a note: the first line with words, below values that are none.
fn lines_before_note(source: &Source, counts: &[(usize, usize)], width: usize, height: usize) -> usize {
    let is_sound = counts.iter().map(|&(_, count)| count).sum::<usize>() == width * height;
    let is_spaced = counts.first().is_some_and(|&(line, _)| source.scan(line).spelling == Spelling::Spaced);
    if is_sound || !is_spaced {
        return counts.len();
    }
    let is_wordy = |&(line, _): &(usize, usize)| {
        let head = source.text.line_head(line, HEAD);
        head.split_whitespace().filter(|word| has_word(word)).count() * 2 >= head.split_whitespace().count().max(1)
    };
    let last_row = counts.iter().rposition(|line| !is_wordy(line));
    let is_note = |&at: &usize| {
        let is_set_apart = counts.get(at).is_some_and(|&(line, _)| line > counts[at - 1].0 + 1);
        (at >= height || is_set_apart) && !counts[..at].iter().take(8).any(is_wordy)
    };
    let first_wordy = last_row.map(|last| last + 1).filter(|&at| at < counts.len());
    first_wordy.filter(is_note).unwrap_or(counts.len())
}

fn are_numbers(source: &Source, line: usize) -> bool {
    source.text.line_head(line, HEAD).split_whitespace().all(is_number)
}

/// Which of the first filled lines is meant as the size.
fn size_line(source: &Source, lines: &[usize]) -> usize {
    let head = |at: usize| source.text.line_head(lines[at], HEAD);
    let is_title = |at: usize| {
        let text = head(at);
        let first_two_are_sizes = text.split_whitespace().take(2).filter(|word| is_number(word)).count() == 2;
        !first_two_are_sizes
            && (has_word(&text)
                || text.trim_start().starts_with(['#', '/', ';'])
                || (at == 0 && !is_meant_as_size(&text)))
    };
    let titles = (0..lines.len()).take_while(|&at| is_title(at)).count();
    if titles < lines.len()
        && is_meant_as_size(&head(titles))
        && (has_word(&head(0)) || head(titles).split_whitespace().count() <= 2)
    {
        return titles;
    }
    0
}

/// Reads two sound sizes, from one line or two.
fn sizes(source: &Source, board: &mut Board, lines: &[usize]) -> Option<Start> {
    let mut found = Vec::new();
    for &line in lines.iter().take(2) {
        let head = source.text.line_head(line, HEAD);
        let mut words = words(&head);
        let wanted = 2 - found.len();
        found.extend(words.by_ref().take(wanted).map(|word| number(word, source.text.line_start(line))));
        if let [width, height] = &found[..] {
            (board.header.width, board.header.height) = (Some(width.clone()?), Some(height.clone()?));
            return Some(Start { line, skip: if words.next().is_some() { wanted } else { 0 } });
        }
    }
    None
}

/// With no sound size, the rows are read a line each.
fn without_size(source: &mut Source, mut board: Board, lines: &[usize]) -> Result<Board, TooLarge> {
    board.header = Default::default();
    let word_count = |at: usize| lines.get(at).map(|&line| source.text.line_text(line).split_whitespace().count());
    let head = |at: usize| source.text.line_head(lines[at], HEAD);
    let is_row_of_numbers = word_count(0) > Some(2) && word_count(0) == word_count(1) && are_numbers(source, lines[0]);
    let is_missing = !is_meant_as_size(&head(0)) || is_row_of_numbers;
    let is_on_two_lines = !is_missing
        && word_count(0) == Some(1)
        && word_count(1) == Some(1)
        && is_number(head(0).trim())
        && (word_count(2) > Some(1) || is_number(head(1).trim()));
    let last = lines[usize::from(is_on_two_lines)];
    let span = match is_missing {
        true => source.text.line_span(last),
        false => source.trimmed_span(lines[0]).start..source.trimmed_span(last).end,
    };
    board.facts.push(Fact::MalformedSize { span, is_missing, template: SIZE_TEMPLATE.into() });
    let first = last + usize::from(!is_missing);
    source.scanner.scan_all(source.text, spelling(source, first, None))?;
    body::read(source, &mut board, first..source.line_count());
    Ok(board)
}

/// Spaced, unless the lines are rows with no spaces in them.
fn spelling(source: &Source, first: usize, size: Option<(usize, usize)>) -> Spelling {
    if source.format.cells != Splitting::Auto {
        return guess::guess_spelling(source, first..source.line_count());
    }
    let sample = guess::sample(source, first..source.line_count());
    let is_one_word = |&&line: &&usize| source.text.line_head(line, 64).split_whitespace().count() == 1;
    let solid: Vec<usize> = sample.iter().filter(is_one_word).copied().collect();
    if solid.len() * 2 <= sample.len() {
        return Spelling::Spaced;
    }
    let length = |line: usize| {
        let mut cells = 0;
        Spelling::Chars.split(source.text.line_text(line).trim(), |_| cells += 1);
        cells
    };
    let lengths: Vec<usize> = solid.into_iter().map(length).collect();
    let mostly =
        |length: usize| length > 1 && lengths.iter().filter(|&&found| found == length).count() * 2 >= lengths.len();
    let is_compact = match size {
        None => mostly(lengths[0]),
        Some((1, _)) => false,
        Some((width, height)) => {
            let lines = || filled_lines(source.text, first).take(width * height).count();
            let is_rows =
                source.line_count() - first <= height + 1 || lines() <= (height.max(width) + height * width) / 2;
            is_rows
                && (mostly(width) || (mostly(height) && lines() == width) || (mostly(lengths[0]) && lines() == height))
        }
    };
    if is_compact { Spelling::Chars } else { Spelling::Spaced }
}

/// How many lines hold the declared values, if only prose follows them; else all of them.
fn lines_before_prose(source: &Source, counts: &[(usize, usize)], expected: usize) -> usize {
    let mut total = 0;
    let full = counts.iter().position(|&(_, count)| {
        total += count;
        total >= expected
    });
    let is_prose = |at: usize| {
        counts
            .get(at)
            .is_some_and(|&(line, count)| count != counts[at - 1].1 && has_word(&source.text.line_head(line, HEAD)))
    };
    full.filter(|&at| total == expected && is_prose(at + 1)).map_or(counts.len(), |at| at + 1)
}

/// Cuts the values into rows of `width`, wherever the lines break.
fn rows(source: &mut Source, counts: &[(usize, usize)], start: Start, width: usize, spelling: Spelling) -> Vec<Row> {
    let mut rows = Vec::new();
    let mut cells: Vec<Value> = Vec::new();
    // The row in hand: its line, its offset in that line, and its offset in the text.
    let mut from = (0, 0, 0);
    let mut places = Vec::new();
    for (at, &(line, _)) in counts.iter().enumerate() {
        let (text, line_start, scan) =
            (source.text.line_text(line), source.text.line_start(line), source.scan(line).clone());
        let mut spans = Vec::new();
        spelling.split(&text[scan.lead as usize..][..scan.bytes as usize], |cell| spans.push(span_within(&text, cell)));
        spans.truncate(scan.solid());
        for (x, span) in spans.iter().enumerate().skip(if line == start.line { start.skip } else { 0 }) {
            if cells.is_empty() {
                from = (line, span.start, line_start + span.start);
            }
            cells.push(scan.cells[x]);
            places.push((line_start + span.start - from.2) as u32..(line_start + span.end - from.2) as u32);
            if cells.len() == width || (at + 1 == counts.len() && x + 1 == spans.len()) {
                let mut scan = source.scanner.of_cells(std::mem::take(&mut cells), "", spelling);
                (scan.bytes, scan.miscased) = ((line_start + span.end - from.2) as u32, source.format.syntax.fold_case);
                // Within a line, the spelling tells where the cells are.
                let places = std::mem::take(&mut places);
                scan.places = (from.0 != line || spelling != Spelling::Spaced).then(|| places.into());
                rows.push(row(from.0, from.1, Arc::new(scan)));
            }
        }
    }
    rows
}

fn note_uneven_lines(source: &Source, board: &mut Board, counts: &[(usize, usize)]) {
    let mut before = 0;
    for &(line, found) in counts {
        if found != board.width {
            let first = Cell::at(before % board.width, before / board.width);
            board.facts.push(Fact::UnevenLine { span: source.trimmed_span(line), found, first });
        }
        before += found;
    }
}
