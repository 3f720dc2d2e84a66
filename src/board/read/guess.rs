//! Which spelling a file uses, judged from a few of its lines so that a keystroke can afford to ask.

use std::borrow::Cow;
use std::ops::Range;

use super::header::is_number;
use super::source::Source;
use crate::board::prose::without_comment;
use crate::board::{QUOTES, Sheet, Spelling};
use crate::format::{Format, Splitting};
use crate::text::Lines;

const SEPARATORS: [char; 3] = [',', ';', '\t'];

/// Some of these lines that are filled: the top ones, and a spread of the rest.
pub fn sample(source: &Source, within: Range<usize>) -> Vec<usize> {
    let mut lines: Vec<usize> = source.filled(within.clone()).take(8).collect();
    let rest = lines.last().map_or(within.end, |last| last + 1)..within.end;
    let spread = rest.clone().step_by(rest.len().div_ceil(6).max(1));
    let is_filled = |head: Cow<str>| !head.trim().is_empty() && source.format.layout.ignored(&head).is_none();
    lines.extend(spread.filter(|&line| is_filled(source.text.line_head(line, 64))));
    lines
}

/// The spelling of the rows in these lines.
pub fn guess_spelling(source: &Source, lines: Range<usize>) -> Spelling {
    let (text, format) = (source.text, &**source.format);
    let chars = if format.space_is_tile() { Spelling::CharsWithSpaces } else { Spelling::Chars };
    fn row<'a>(line: &'a str, format: &Format) -> &'a str {
        format.layout.row_in(without_comment(line, format)).unwrap_or_default()
    }
    let head = |line: usize, bytes: usize| match text.line_head(line, bytes) {
        Cow::Borrowed(head) => Cow::Borrowed(row(head, format)),
        Cow::Owned(head) => Cow::Owned(row(&head, format).into()),
    };
    let heads = |bytes| sample(source, lines.clone()).into_iter().map(|line| head(line, bytes)).collect::<Vec<_>>();
    if let Some(spelling) = Spelling::fixed_by(format) {
        return spelling;
    }
    match format.cells {
        Splitting::Spaced => Spelling::Spaced,
        Splitting::Dotted => Spelling::Dotted,
        Splitting::Csv => {
            let lines = heads(4096);
            sheet(separator(&lines).map_or(',', |(separator, _)| separator), &lines, format)
        }
        Splitting::Chars if format.has_legend() => chars,
        Splitting::Chars => chars_without_legend(&heads(4096), chars),
        Splitting::Auto => {
            let lines = heads(if format.has_legend() { 64 } else { 1 << 14 });
            if lines.iter().any(|line| line.contains('|')) && is_split_by_bars(&heads(1 << 14), format) {
                sheet('|', &lines, format)
            } else if format.has_legend() {
                by_legend(&lines, format, chars)
            } else {
                by_shape(&lines, format, chars)
            }
        }
    }
}

/// Whether a bar stands between the values. One that starts a row, or touches another, is a wall.
pub fn is_split_by_bars(lines: &[Cow<str>], format: &Format) -> bool {
    let is_wall = |line: &Cow<str>| line.trim_start().starts_with('|') || line.contains("||");
    let bars = lines.iter().map(|line| line.matches('|').count()).filter(|&bars| bars > 0);
    if lines.iter().any(is_wall) || agreement(bars) * 4 < lines.len() * 3 {
        return false;
    }
    let mut values = Vec::from_iter(lines.iter().flat_map(|line| line.trim().split_terminator('|')).map(str::trim));
    values.sort_unstable();
    let is_usual = |same: &&[&str]| if format.has_legend() { format.tile(same[0]).is_some() } else { same.len() > 1 };
    values.chunk_by(|a, b| a == b).filter(is_usual).map(<[&str]>::len).sum::<usize>() * 2 > values.len()
}

fn sheet(separator: char, lines: &[Cow<str>], format: &Format) -> Spelling {
    let space_is_tile = format.space_is_tile() || (!format.has_legend() && !is_padded(separator, lines));
    Spelling::Csv(Sheet::new(separator.encode_utf8(&mut [0; 4]), space_is_tile))
}

/// Whether spaces stand around some field, or after the separators that end the rows.
fn is_padded(separator: char, lines: &[Cow<str>]) -> bool {
    let has_padding = |field: &str| field != " " && field.trim_matches(' ') != field;
    let ends_in_space = |line: &Cow<str>| line.ends_with(' ');
    let ends_in_separator = |line: &Cow<str>| line.trim_end_matches(' ').ends_with(separator);
    lines.iter().any(|line| line.contains(' ') && line.split(separator).any(has_padding))
        || (lines.iter().any(ends_in_space) && lines.iter().rev().skip(1).all(ends_in_separator))
}

/// The spelling under which the most cells are tiles.
fn by_legend(lines: &[Cow<str>], format: &Format, chars: Spelling) -> Spelling {
    let is_tile = |cell: &str| {
        format.tile(cell).is_some() || (format.syntax.fold_case && format.tiles.in_any_case(cell).is_some())
    };
    let score = |spelling: Spelling| -> usize {
        let line_score = |line: &Cow<str>| {
            let (mut known, mut unknown) = (0usize, 0);
            spelling.split(spelling.trim(line), |cell| match cell.split_at_checked(1) {
                // By its characters, so that `12` as one tile counts as much as its digits would as two.
                _ if is_tile(cell) => known += if cell.is_ascii() { cell.len().max(1) } else { 1 },
                // One missing separator.
                Some((first, rest)) if is_tile(first) && is_tile(rest) => (known, unknown) = (known + 2, unknown + 1),
                _ => unknown += 1,
            });
            // Twice, so that prose scores nothing while a row with a typo still counts.
            (2 * known).saturating_sub(unknown)
        };
        lines.iter().map(line_score).sum()
    };
    let mut occurs = [false; 256];
    lines.iter().flat_map(|line| line.bytes()).for_each(|byte| occurs[usize::from(byte)] = true);
    let any_has = |marks: &[char]| marks.iter().any(|&mark| occurs[mark as usize]);
    let is_literal = |line: &Cow<str>| {
        line.contains(['{', '[']) && (line.contains(',') || line.contains(QUOTES) || line.trim().len() == 1)
    };
    let is_array = any_has(&['{', '[']) && lines.iter().any(is_literal) && !["{", "[", "\""].into_iter().any(is_tile);
    let has_long_tiles =
        format.tiles.iter().any(|tile| Spelling::Chars.rejects(&tile.value).is_some() && tile.value != " ");

    let mut others = Vec::new();
    others.extend((any_has(&[' ', '\t']) || has_long_tiles).then_some(Spelling::Spaced));
    others.extend(any_has(&['.']).then_some(Spelling::Dotted));
    others.extend(
        [',', ';']
            .into_iter()
            .filter(|&separator| any_has(&[separator]))
            .map(|separator| sheet(separator, lines, format)),
    );
    if others.is_empty() && !is_array {
        return chars;
    }
    let mut best = (score(chars), chars);
    for (score, spelling) in others.into_iter().map(|spelling| (score(spelling), spelling)) {
        if score > best.0 {
            best = (score, spelling);
        }
    }
    let has_literal_row = lines.iter().any(|line| is_literal(line) && !crate::board::has_word(line));
    if is_array && score(Spelling::Array) >= best.0 + usize::from(!has_literal_row) { Spelling::Array } else { best.1 }
}

/// The spelling under which the lines agree best on a width.
fn by_shape(lines: &[Cow<str>], format: &Format, chars: Spelling) -> Spelling {
    let as_chars = agreement(lines.iter().map(|line| line.chars().count()));
    let word_counts = lines.iter().map(|line| line.split_whitespace().count());
    let as_words = agreement(word_counts.clone().filter(|&words| words > 1));
    if let Some((separator, holders)) = separator(lines).filter(|&(_, holders)| holders * 2 > lines.len()) {
        let fields = lines.iter().map(|line| line.trim_end().trim_end_matches(separator).split(separator));
        let as_fields = agreement(fields.clone().map(Iterator::count).filter(|&count| count > 1));
        let has_digits = fields.flatten().filter(|field| is_number(field.trim())).count() >= holders;
        let is_csv = match separator {
            '\t' => as_fields > as_words,
            // Rows that all agree as characters, and not as fields, have the separator as a tile.
            _ if as_chars == lines.len() && as_fields < as_chars && !has_digits => false,
            _ => as_fields >= as_chars || has_digits || as_fields * 4 >= lines.len() * 3,
        };
        if is_csv {
            return sheet(separator, lines, format);
        }
    }
    let is_short = |line: &&Cow<str>| {
        line.split_whitespace().count() > 1
            && line.split_whitespace().all(|word| word.len() <= 3)
            && !line.trim().contains("  ")
    };
    let mostly_spaced = word_counts.filter(|&words| words > 1).count() * 2 > lines.len();
    let mostly_short = lines.iter().filter(is_short).count() * 4 >= lines.len() * 3;
    let is_spaced = mostly_spaced && (mostly_short || (as_words >= as_chars && as_words * 2 >= lines.len()));
    if is_spaced && chars == Spelling::Chars { Spelling::Spaced } else { chars_without_legend(lines, chars) }
}

/// A space is a cell where several rows have one inside, or rows are indented by different amounts to one end.
fn chars_without_legend(lines: &[Cow<str>], chars: Spelling) -> Spelling {
    let rows = || lines.iter().filter(|line| !crate::board::has_word(line));
    let holders = rows().filter(|line| line.trim().contains(' ')).count();
    let as_written = agreement(lines.iter().map(|line| line.chars().count()));
    let as_trimmed = agreement(lines.iter().map(|line| line.trim().chars().count()));
    let fills_a_gap = holders == 1 && as_written == lines.len();
    if holders > 1 || fills_a_gap || as_written > as_trimmed { Spelling::CharsWithSpaces } else { chars }
}

/// The separator that the most lines have, and how many have it.
fn separator(lines: &[Cow<str>]) -> Option<(char, usize)> {
    let holders = |separator: char| lines.iter().filter(|line| line.trim().contains(separator)).count();
    // A later one wins a tie: where both occur, commas are decimal marks.
    SEPARATORS
        .into_iter()
        .map(|separator| (separator, holders(separator)))
        .max_by_key(|&(_, holders)| holders)
        .filter(|&(_, holders)| holders > 0)
}

/// How many of the numbers are the most common one.
fn agreement(numbers: impl Iterator<Item = usize>) -> usize {
    let mut numbers: Vec<usize> = numbers.collect();
    numbers.sort_unstable();
    numbers.chunk_by(|a, b| a == b).map(<[usize]>::len).max().unwrap_or(0)
}
