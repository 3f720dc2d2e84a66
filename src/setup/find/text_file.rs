//! Whether a text file holds levels, and how it is laid out. Each line is sorted into a kind, and the guess is then tried.

use std::collections::HashSet;
use std::path::Path;

use indexmap::IndexSet;
use regex::Regex;

use super::dividers::dividers;
use super::evidence::{Hint, is_level};
use super::found::{Layout, LevelFile, cells_key};
use crate::board::picture::{Look, letters_in_words};
use crate::board::{Board, Document, has_word};
use crate::format::config::Config;
use crate::setup::toml;

const MOST_NUMBERS: usize = 6;
/// A file that needs more patterns than this to pass over its text is prose.
const MOST_PATTERNS: usize = 8;
/// PuzzleScript and its like put their levels last, under this heading.
const BEGIN: &str = r"^(?i)levels\s*$";
/// A line with a word in it.
const NOTE: &str = "[A-Za-z][a-z]{2}";
const COMMENT_MARKS: [&str; 7] = [";", "//", "# ", "--", "(", "'", "%"];

#[derive(Clone, PartialEq)]
enum Kind {
    Blank,
    Text,
    Numbers(Vec<i64>),
    Row,
}

/// `hint` is what the path suggests.
pub fn find(path: &Path, text: &str, hint: Hint) -> Result<LevelFile, &'static str> {
    let file = read(path, text).ok_or("no run of its lines could be read as rows")?;
    let is_picture = |board: &Board| {
        let (look, fewest) = (Look::of(board), if board.header.size().is_some() { 2 } else { 3 });
        let is_sized = board.header.size() == board.common_width().map(|width| (width, board.rows.len()))
            && fewest == 2
            && !look.has_long_numbers;
        let is_named = hint >= Hint::Weak && look.is_even_and_wordless();
        board.width.min(board.rows.len()) >= fewest && (is_sized || is_named || look.is_picture())
    };
    let levels = file.boards.iter().filter(|board| is_picture(board) && is_level(board, hint)).count();
    if levels * 3 >= file.boards.len() * 2 {
        Ok(file)
    } else {
        Err("its rows look more like text or a table than a picture")
    }
}

/// The file as levels, however unlikely they are.
fn read(path: &Path, text: &str) -> Option<LevelFile> {
    let all: Vec<&str> = text.lines().collect();
    let heading = all.iter().rposition(|line| line.trim().eq_ignore_ascii_case("levels")).filter(|&at| at > 4);
    let lines = &all[heading.map_or(0, |at| at + 1)..];
    let notes = notes_below(lines);
    let row_prefix = row_prefix(lines);
    let dividers = dividers(lines);
    let bare =
        |at: usize| if dividers[at].is_some() { "" } else { lines[at].strip_prefix(&row_prefix).unwrap_or(lines[at]) };
    let bare: Vec<&str> = (0..lines.len()).map(bare).collect();
    let model = model(&bare[..notes])?;
    let mut kinds = kinds(&bare, &model);
    for (at, kind) in kinds.iter_mut().enumerate() {
        if dividers[at].is_some()
            || (at >= notes && *kind != Kind::Blank)
            || (*kind == Kind::Row && !lines[at].starts_with(&row_prefix))
        {
            *kind = Kind::Text;
        }
    }
    let count = |wanted: &Kind| kinds.iter().filter(|kind| *kind == wanted).count();
    // A pattern that takes in only a title's mark or first word leaves the rest of it as the board's title.
    let has_mark =
        |line: &str| has_word(line) || COMMENT_MARKS.iter().any(|mark| line.starts_with(mark) && *mark != "# ");
    let pattern_of =
        |at: usize| dividers[at].clone().filter(|_| !has_mark(lines[at])).unwrap_or_else(|| pattern(lines[at]));
    let pattern_of = |at: usize| if at >= notes && !is_comment(lines[at]) { NOTE.into() } else { pattern_of(at) };
    let mut ignore: IndexSet<String> = (0..lines.len()).filter(|&at| kinds[at] == Kind::Text).map(pattern_of).collect();
    // A pattern must never drop a row.
    let rows = Vec::from_iter((0..notes).filter(|&at| kinds[at] == Kind::Row).map(|at| lines[at]));
    ignore.retain(|pattern| Regex::new(pattern).is_ok_and(|pattern| !rows.iter().any(|row| pattern.is_match(row))));
    let is_prose = |&at: &usize| kinds[at] == Kind::Text && !is_comment(lines[at]);
    if (0..notes).filter(is_prose).count() > count(&Kind::Row) || ignore.len() > MOST_PATTERNS {
        return None;
    }
    let (header, footer, boards, has_count) = numbers_around_rows(&kinds);
    ignore.extend(has_count.then(|| r"^\s*\d+\s*$".to_string()));
    let lengths = |lines: &[Vec<i64>]| lines.iter().map(Vec::len).collect();
    let layout = Layout {
        cells: cells_key(model.spelling()),
        header: lengths(&header),
        footer: lengths(&footer),
        begin: heading.map(|_| BEGIN),
        row_prefix,
        ..Layout::default()
    };
    let mut file = LevelFile { header, ignore: ignore.into_iter().collect(), ..LevelFile::new(path, text, layout) };
    // Once without the header's meaning, to learn the size, and again with it.
    for _ in 0..1 + usize::from(!file.header.is_empty()) {
        let settings = toml::layout_keys(&[&file], boards > 1);
        let format = Config::parse(&format!("[format.found]\n{settings}")).ok()?.format("found").ok()?.clone();
        file.boards =
            Document::new(text, format).boards.iter().filter(|board| !board.rows.is_empty()).cloned().collect();
    }
    (!file.boards.is_empty()).then_some(file)
}

/// Where the notes at the end of a file begin: the paragraphs in which every line has a word, below a picture that has none.
fn notes_below(lines: &[&str]) -> usize {
    let has_note = |line: &&str| line.trim().is_empty() || letters_in_words(line) > 0 || is_comment(line);
    let start = lines.len() - lines.iter().rev().take_while(|line| has_note(line)).count();
    let is_set_apart = start > 0 && lines.get(start).is_some_and(|line| line.trim().is_empty());
    let has_titles = lines[..start].iter().any(|line| is_wordy(line));
    if is_set_apart && !has_titles { start } else { lines.len() }
}

/// Such as `D:`, where most lines start with it.
fn row_prefix(lines: &[&str]) -> String {
    let prefix = |line: &str| {
        line.split_once(':')
            .map(|(key, _)| key)
            .filter(|key| (1..=3).contains(&key.len()) && key.chars().all(char::is_alphabetic))
            .map(|key| format!("{key}:"))
    };
    let middle = lines.iter().skip(lines.len() / 2).take(4).filter_map(|line| prefix(line));
    middle
        .into_iter()
        .find(|found| lines.iter().filter(|line| line.starts_with(found)).count() * 2 > lines.len())
        .unwrap_or_default()
}

fn is_comment(line: &str) -> bool {
    line.starts_with(';') || line.starts_with("//")
}

fn is_wordy(line: &str) -> bool {
    letters_in_words(line) * 3 > line.chars().filter(|c| !c.is_whitespace()).count()
}

/// The largest run of lines that are alike, read as a board. It shows the spelling, the width and the alphabet.
fn model(lines: &[&str]) -> Option<Board> {
    let fields = |line: &str| line.split([' ', '\t', ',', ';']).filter(|field| !field.is_empty()).count();
    let is_alike =
        |a: &&str, b: &&str| a.chars().count() == b.chars().count() || (fields(a) > 2 && fields(a) == fields(b));
    let is_drawn = |line: &&str| !line.trim().is_empty() && !is_wordy(line);
    let area = |run: &&[&str]| run.iter().map(|line| line.len()).sum::<usize>();
    // A few words may happen in a row of letters, but not in a run of rows that agree.
    let is_rows = |run: &&[&str]| {
        run.len() > 1
            && !run[0].trim().is_empty()
            && (run.iter().all(is_drawn) || (run.len() > 3 && !run.concat().contains(' ')))
    };
    let even = lines.chunk_by(is_alike).filter(is_rows).max_by_key(area);
    let ragged = lines.split(|line| !is_drawn(line)).max_by_key(area);
    let run = even
        .filter(|even| ragged.is_none_or(|ragged| area(even) * 4 >= area(&ragged)))
        .or(ragged)
        .filter(|run| run.len() > 1)?;
    // A line of numbers may happen to be as long as the rows below it.
    let is_header = run.len() > 2
        && fields(run[0]) > 1
        && run[0].split_whitespace().all(|word| word.parse::<u32>().is_ok())
        && !run[1..].iter().any(|line| line.contains(|c: char| c.is_ascii_digit()));
    let run = &run[usize::from(is_header)..];
    let format = Config::parse("[format.found]").ok()?.format("found").ok()?.clone();
    Some(Document::new(run.join("\n"), format).boards[0].clone())
}

fn kinds(lines: &[&str], model: &Board) -> Vec<Kind> {
    let model_text = model.text.to_string();
    let alphabet: HashSet<char> = model_text.chars().collect();
    let model_lines: HashSet<&str> = model_text.lines().map(str::trim).collect();
    let foreign_marks = Vec::from_iter(COMMENT_MARKS.into_iter().filter(|mark| !model_text.contains(mark)));
    let numbers = |line: &str| -> Option<Vec<i64>> {
        let words = line.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty());
        let numbers: Vec<i64> = words
            .take(MOST_NUMBERS + 1)
            .map(|word| word.parse().ok().filter(|_| word.len() < 7))
            .collect::<Option<_>>()?;
        let is_unlike_rows = match model.spelling().is_one_character() {
            true => (numbers.len() > 1 && !model_lines.contains(line.trim())) || line.trim().len() * 2 <= model.width,
            false => {
                numbers.len().abs_diff(model.width) > 1
                    || (numbers.len() != model.width && numbers.contains(&(model.width as i64)))
            }
        };
        (numbers.len() <= MOST_NUMBERS && is_unlike_rows).then_some(numbers)
    };
    let is_blank = |at: usize| lines.get(at).is_none_or(|line| line.trim().is_empty());
    let kind = |(at, line): (usize, &&str)| {
        let marks: Vec<char> = line.chars().filter(|c| !c.is_whitespace()).collect();
        let foreign = marks.iter().filter(|c| !alphabet.contains(c)).count();
        let is_like_neighbour = [at.wrapping_sub(1), at + 1]
            .iter()
            .any(|&other| lines.get(other).is_some_and(|other| other.chars().count() == line.chars().count()));
        let is_alone = is_blank(at.wrapping_sub(1)) && is_blank(at + 1);
        let is_text = match has_word(line) {
            true => (is_wordy(line) && foreign > 0 && !is_like_neighbour) || foreign * 2 > marks.len(),
            false => {
                foreign > 0
                    && !is_like_neighbour
                    && (is_alone
                        || (foreign == marks.len() && marks.len() * 2 <= model.width)
                        || foreign_marks.iter().any(|mark| line.starts_with(mark)))
            }
        };
        match numbers(line) {
            _ if line.is_empty() || (marks.is_empty() && !is_like_neighbour) => Kind::Blank,
            Some(numbers) if !numbers.is_empty() => Kind::Numbers(numbers),
            _ if is_text => Kind::Text,
            _ => Kind::Row,
        }
    };
    lines.iter().enumerate().map(kind).collect()
}

/// The header and footer lines of a board, how many boards there are, and whether a lone number counts or numbers them.
fn numbers_around_rows(kinds: &[Kind]) -> (Vec<Vec<i64>>, Vec<Vec<i64>>, usize, bool) {
    let numbers = |gap: &[Kind]| {
        Vec::from_iter(
            gap.iter().filter_map(|kind| if let Kind::Numbers(numbers) = kind { Some(numbers.clone()) } else { None }),
        )
    };
    let runs: Vec<&[Kind]> = kinds.chunk_by(|a, b| (*a == Kind::Row) == (*b == Kind::Row)).collect();
    let gap = |run: Option<&&[Kind]>| run.map_or_else(Vec::new, |run| numbers(run));
    let (mut header, footer) = (gap(runs.first()), gap(runs.last()));
    let boards = runs.iter().filter(|run| run[0] == Kind::Row && run.len() > 1).count();
    let between = gap(runs.iter().skip_while(|run| run[0] != Kind::Row).nth(1).filter(|_| boards > 1));
    let has_count = boards > 1
        && header.first().is_some_and(|first| first.len() == 1)
        && header.len() + footer.len() > between.len();
    header.drain(..usize::from(has_count));
    (header, footer, boards, has_count)
}

/// A regular expression for this line of text, and for those like it.
fn pattern(line: &str) -> String {
    let indent = if line.starts_with(char::is_whitespace) { r"^\s*" } else { "^" };
    let line = line.trim();
    let word: String = line.chars().take_while(|c| c.is_alphabetic()).collect();
    let key = line
        .split_once(['=', ':'])
        .map(|(key, _)| key.trim_end())
        .filter(|key| has_word(key) && key.chars().all(|c| c.is_alphanumeric() || c == '_'));
    match COMMENT_MARKS.iter().find(|mark| line.starts_with(**mark)) {
        Some(&"# ") => format!(r"{indent}# +[A-Za-z]{{2}}"),
        Some(mark) => format!("{indent}{}", regex::escape(mark)),
        None if key.is_some() && !word.eq_ignore_ascii_case("message") => format!(r"{indent}[A-Za-z]\w\w+ *[=:]"),
        None if word.chars().count() > 1 => format!("{indent}(?i){}", regex::escape(&word.to_lowercase())),
        None if line.chars().count() <= 3 => format!(r"{indent}{}\s*$", regex::escape(line)),
        None => format!("{indent}{}", regex::escape(&line.chars().take(3).collect::<String>())),
    }
}
