//! Sokoban collections: many boards, with titles, notes and stored moves between them.

use std::ops::Range;
use std::sync::Arc;

use super::Syntax;
use crate::board::fit::is_pushable;
use crate::board::pack::Pack;
use crate::board::read::between::{self, Line};
use crate::board::read::source::{Part, Source, TooLarge, row};
use crate::board::read::width;
use crate::board::scan::TooManyCells;
use crate::board::{Arrangement, Board, Document, Fact, MAX_CELLS, Row, Spelling, StoredMoves, Value, run_length};
use crate::format::{Format, Role};
use crate::text::wording::clipped;
use crate::text::{Lines, span_within};

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Blank,
    /// Only tiles, with a wall among them.
    Row,
    /// One or more rows with counts or `|` in them.
    Packed,
    /// A wall, and a typo or two.
    Flawed,
    /// Only tiles, but no wall: a row inside a board, or a rule between boards.
    Wallless,
    Text,
}

pub struct Collection;

impl Syntax for Collection {
    fn could_be(&self, sample: &Document, is_cut: bool) -> bool {
        let (board, text) = (&sample.boards[0], sample.text.to_string());
        let is_just_begun = text.lines().count() < 3 && !text.contains(char::is_alphabetic);
        !board.rows.is_empty() || board.too_large().is_some() || is_cut || is_just_begun
    }

    fn flaws(&self, format: &Arc<Format>, sample: &str, _is_cut: bool) -> Option<usize> {
        if !sample.lines().any(|line| is_row_with_box(format, line)) {
            return None;
        }
        let document = Document::new(sample, format.clone());
        collection_flaws(&document).or_else(|| cut_board_flaws(&document))
    }

    fn read(&self, source: &mut Source) -> Result<Vec<Board>, TooLarge> {
        read(source)
    }

    fn part(&self, _whole: &Source, _lines: &Range<usize>, _earlier: Spelling) -> Option<Part> {
        Some(Part::default())
    }

    fn hides_outer_spaces(&self) -> bool {
        true
    }

    fn holds_several(&self, _format: &Format) -> bool {
        true
    }

    fn pack(&self, document: &Document, _board: &Board) -> Option<Pack> {
        let rows = |board: &Board| Some(board.rows.first()?.line()..board.rows.last()?.line() + 1);
        let cores: Vec<Range<usize>> = document.boards.iter().map(rows).collect::<Option<_>>()?;
        let kind = |line: usize| {
            let (text, board) =
                (document.text.line_head(line, 256), &document.boards[document.boards.index_at_line(line)]);
            let moves = &board.stored_moves[board.stored_moves.partition_point(|moves| moves.lines.end <= line)..];
            match text.trim_start() {
                _ if moves.first().is_some_and(|moves| moves.lines.contains(&line)) => Line::Moves,
                text if text.starts_with("::") => Line::Fixed,
                text if text.starts_with(';') => Line::Comment,
                text if is_keyed(text) => Line::Keyed,
                _ => Line::Text,
            }
        };
        Some(between::pack(document, &cores, 0, kind))
    }

    fn stores_solutions(&self) -> bool {
        true
    }
}

/// A quick test that source code and prose fail, which is most of what a folder holds.
fn is_row_with_box(format: &Format, line: &str) -> bool {
    let is_foreign =
        |c: char| !c.is_ascii_digit() && !"|()\t".contains(c) && format.tile(c.encode_utf8(&mut [0; 4])).is_none();
    let holds = |role: Role| format.tiles.iter().any(|tile| tile.role == role && line.contains(&tile.value));
    holds(Role::Wall) && holds(Role::Box) && line.chars().filter(|&c| is_foreign(c)).nth(2).is_none()
}

/// One board with a blank line in it reads as two, and neither is playable.
fn cut_board_flaws(document: &Document) -> Option<usize> {
    let text = (document.boards.len() <= 2).then(|| document.text.to_string())?;
    let filled: Vec<&str> = text.lines().filter(|line| !line.trim().is_empty()).collect();
    collection_flaws(&Document::new(filled.join("\n"), document.format.clone())).map(|flaws| flaws + 1)
}

/// Prose is at home between boards, so the boards must be playable and take up much of the file.
fn collection_flaws(document: &Document) -> Option<usize> {
    let playable: Vec<&Board> = document.boards.iter().filter(|board| is_pushable(board)).collect();
    let rows: usize = playable
        .iter()
        .map(|board| board.rows.len() + 2 + board.stored_moves.iter().map(|moves| moves.lines.len() + 1).sum::<usize>())
        .sum();
    let is_note = |line: &str| {
        line.starts_with([';', ':', '\'']) || line.split_whitespace().next().is_none_or(|word| word.ends_with(':'))
    };
    let lines = (0..document.text.len_lines()).filter(|&line| !is_note(&document.text.line_head(line, 64))).count();
    (playable.len() * 2 >= document.boards.len() && !playable.is_empty() && rows * 4 >= lines * 3).then_some(0)
}

fn read(source: &mut Source) -> Result<Vec<Board>, TooLarge> {
    source.scanner.scan_all(source.text, Spelling::CharsWithSpaces)?;
    let mut cells = 0usize;
    let mut kinds = Vec::with_capacity(source.line_count());
    for line in 0..source.line_count() {
        let (kind, unpacked) = kind(source, line);
        cells = cells.saturating_add(unpacked);
        if cells > MAX_CELLS {
            return Err(TooLarge(source.trimmed_span(line), "Written out, these rows hold too many cells".into()));
        }
        kinds.push(kind);
    }

    let mut boards: Vec<Board> = Vec::new();
    let mut grids: Vec<Range<usize>> = Vec::new();
    for lines in grid_lines(&kinds) {
        let lines = with_wallless_edges(source, &kinds, lines);
        let tabs = lines.clone().map(|line| leading_tabs(source, line)).min().unwrap_or(0);
        let rows: Vec<Row> = lines.clone().flat_map(|line| rows_of(source, line, kinds[line], tabs)).collect();
        let is_packed = rows.iter().any(|row| row.spelling() == Spelling::RunLength);
        let arrangement = if is_packed { Arrangement::Items("|") } else { Arrangement::Lines };
        let mut board = Board { rows, arrangement, ..source.board() };
        let has_piece = board.tiles_where(|tile| !matches!(tile.role, Role::Wall | Role::Floor)).next().is_some();
        let follows_board =
            grids.last().is_some_and(|above| kinds[above.end..lines.start].iter().all(|&kind| kind == Kind::Blank));
        width::settle(&mut board, None);
        // A lone line of walls is a rule between boards, unless it is the bottom that the board above lacks.
        if has_piece
            || board.rows.len() > 2
            || (follows_board && boards.last().is_some_and(|above| is_open(above, above.rows.last())))
        {
            boards.push(board);
            grids.push(lines);
        }
    }
    if boards.is_empty() {
        return Ok(vec![source.board()]);
    }
    if boards.iter().map(Board::cell_count).sum::<usize>() > MAX_CELLS {
        return Err(TooManyCells.into());
    }
    for index in 0..boards.len() {
        let above = index.checked_sub(1).map_or(0, |above| grids[above].end)..grids[index].start;
        let title = title_lines(source, &kinds, above.clone());
        let words = |line: usize| {
            source.text.line_head(line, 256).trim_matches(|c: char| c == ';' || c.is_whitespace()).to_string()
        };
        boards[index].title = title.clone().map(|lines| clipped(&Vec::from_iter(lines.map(words)).join(" ")));
        boards[index].lines = title.map_or(grids[index].start, |lines| lines.start)..source.line_count();
        if let Some((first, title)) = keyed_heading(source, &kinds, above.clone()) {
            (boards[index].lines.start, boards[index].title) = (first, Some(title));
        }
        if index > 0 {
            boards[index - 1].lines.end = boards[index].lines.start;
            if kinds[above.clone()].iter().all(|&kind| kind == Kind::Blank) {
                note_cut(&mut boards[index - 1..=index], above);
            }
        }
    }
    for (board, grid) in boards.iter_mut().zip(grids) {
        read_notes(source, &kinds, board, grid.end);
    }
    Ok(boards)
}

/// What a line is, and how many cells it stands for if it is packed.
fn kind(source: &Source, line: usize) -> (Kind, usize) {
    let scan = source.scan(line);
    let role = |value: Value| source.format.tiles.get(value.index()).map(|tile| tile.role);
    let walls: u32 =
        scan.counts.iter().filter(|&&(value, _)| role(value) == Some(Role::Wall)).map(|&(_, count)| count).sum();
    let (known, unknown) = source.legend_fit(scan);
    let unknown = unknown - leading_tabs(source, line);
    let kind = match (walls, unknown) {
        _ if scan.is_blank() => Kind::Blank,
        (0, 0) => Kind::Wallless,
        (_, 0) => Kind::Row,
        _ => {
            let is_syntax = |value: Value| {
                role(value).is_some()
                    || source.scanner.values.text(value).bytes().all(|b| b"0123456789()|".contains(&b))
            };
            if scan.counts.iter().all(|&(value, _)| is_syntax(value)) {
                let text = source.text.line_text(line);
                let lengths: Option<Vec<usize>> = packed_rows(&text).map(run_length::length).collect();
                match lengths {
                    Some(lengths) if walls > 0 => {
                        return (Kind::Packed, lengths.into_iter().fold(0, usize::saturating_add));
                    }
                    Some(_) if known > 0 => return (Kind::Wallless, 0),
                    _ => {}
                }
            }
            let first = scan.cells.iter().find(|&&value| role(value) != Some(Role::Floor));
            let starts_like_row =
                first.is_some_and(|&value| !matches!(source.scanner.values.text(value), ";" | ":" | "'"));
            if walls >= 2 && starts_like_row && unknown <= known.div_ceil(2) { Kind::Flawed } else { Kind::Text }
        }
    };
    (kind, 0)
}

fn leading_tabs(source: &Source, line: usize) -> usize {
    let cells = &source.scan(line).cells;
    source.scanner.values.get("\t").map_or(0, |tab| (0..cells.len()).take_while(|&x| cells.at(x) == tab).count())
}

/// A line of floor and boxes on targets at a grid's edge is a row, unless it is a rule: one character, closing nothing.
fn with_wallless_edges(source: &Source, kinds: &[Kind], mut lines: Range<usize>) -> Range<usize> {
    let is_row = |line: usize, edge: usize| {
        let roles = || source.scan(line).counts.iter().filter_map(|&(value, _)| source.format.tiles.get(value.index()));
        let is_rule = source.scan(line).counts.len() == 1 && source.scan(line).solid() > 2;
        let closes_edge =
            || roles().any(|tile| tile.role != Role::Floor) && is_open(&source.board(), Some(&source.row(edge)));
        roles().all(|tile| matches!(tile.role, Role::Floor | Role::BoxOnTarget)) && (!is_rule || closes_edge())
    };
    let edges = lines.clone();
    while lines.start > 0 && kinds[lines.start - 1] == Kind::Wallless && is_row(lines.start - 1, edges.start) {
        lines.start -= 1;
    }
    while kinds.get(lines.end) == Some(&Kind::Wallless) && is_row(lines.end, edges.end - 1) {
        lines.end += 1;
    }
    lines
}

fn packed_rows(line: &str) -> impl Iterator<Item = &str> {
    line.trim_end().split('|').filter(|row| !row.is_empty())
}

/// The runs of lines that make a grid each.
fn grid_lines(kinds: &[Kind]) -> Vec<Range<usize>> {
    let mut grids = Vec::new();
    let mut start = 0;
    for run in kinds.split(|kind| matches!(kind, Kind::Blank | Kind::Text)) {
        let is_walled = |kind: &Kind| *kind != Kind::Wallless;
        let ends = (run.iter().position(is_walled), run.iter().rposition(is_walled));
        if let (Some(first), Some(last), true) =
            (ends.0, ends.1, run.iter().any(|kind| matches!(kind, Kind::Row | Kind::Packed)))
        {
            grids.push(start + first..start + last + 1);
        }
        start += run.len() + 1;
    }
    grids
}

/// `tabs` is the indentation that all rows of the board share.
fn rows_of(source: &mut Source, line: usize, kind: Kind, tabs: usize) -> Vec<Row> {
    let is_plain = source.legend_fit(source.scan(line)).1 == leading_tabs(source, line) || kind == Kind::Flawed;
    if is_plain && tabs == 0 {
        return vec![source.row(line)];
    }
    let text = source.text.line_text(line);
    if is_plain {
        return vec![row(line, tabs, source.scanner.scan(&text[tabs..], Spelling::CharsWithSpaces))];
    }
    let is_short = |row: &str| run_length::length(row).is_some_and(|cells| kind == Kind::Packed || cells <= 1 << 12);
    if !packed_rows(&text).all(is_short) {
        return vec![source.row(line)];
    }
    let packed = |part: &str| {
        let mut cells = Vec::new();
        run_length::expand(part, &mut |symbol| cells.extend(source.scanner.values.get(symbol)));
        row(line, span_within(&text, part).start, source.scanner.of_cells(cells, part, Spelling::RunLength).into())
    };
    packed_rows(&text).map(packed).collect()
}

/// Whether a board's top or bottom row has a gap between its walls with pieces or floor in it.
fn is_open(board: &Board, row: Option<&Row>) -> bool {
    let cells = row.map_or(&[][..], Row::cells);
    let is_wall = |value: &Value| board.role(*value) == Role::Wall;
    cells
        .iter()
        .position(is_wall)
        .zip(cells.iter().rposition(is_wall))
        .is_some_and(|(first, last)| !cells[first..last].iter().all(is_wall))
}

/// Two boards with one player between them, and open ends facing each other, are one board with a blank line in it.
fn note_cut(pair: &mut [Board], lines: Range<usize>) {
    let players: usize = pair.iter().map(|board| board.tiles_where(|tile| tile.role.is_start()).count()).sum();
    if players == 1 && (is_open(&pair[0], pair[0].rows.last()) || is_open(&pair[1], pair[1].rows.first())) {
        pair[0].facts.push(Fact::CutInTwo { lines: lines.clone(), is_upper_half: true });
        pair[1].facts.push(Fact::CutInTwo { lines, is_upper_half: false });
    }
}

/// The last line of text above a board, if a blank line or nothing comes before it; or `; 7` with `'A name'` below.
fn title_lines(source: &Source, kinds: &[Kind], above: Range<usize>) -> Option<Range<usize>> {
    let line = above.clone().rfind(|&line| kinds[line] != Kind::Blank)?;
    let text = source.text.line_head(line, 256);
    if text.starts_with('\'') && line > above.start && source.text.line_head(line - 1, 8).starts_with(';') {
        return Some(line - 1..line + 1);
    }
    // A line that ends in a count is no moves, unless more follow it.
    let is_titled = line > above.start && kinds[line - 1] != Kind::Blank;
    let is_moves = is_moves(&text) && run_length::length(&text).is_some() && (is_titled || !is_capitalised(&text));
    let is_only_line = above.start > 0 && above.clone().filter(|&line| kinds[line] != Kind::Blank).count() == 1;
    let is_keyed = text.split_whitespace().next().is_some_and(|word| word.ends_with(':'));
    if is_only_line && !is_moves && !is_keyed && !text.starts_with("::") && kinds[line] == Kind::Text {
        return Some(line..line + 1);
    }
    let is_comment = text.starts_with(';') && line + 1 == above.end;
    let is_note = text.starts_with("::")
        || is_moves
        || (line + 1 < above.end && (line == above.start && line > 0 || text.len() > 80));
    (is_comment || (!is_note && (line == above.start || kinds[line - 1] == Kind::Blank))).then_some(line..line + 1)
}

/// The first line and the title of a paragraph with a `Title:` line, if it touches the board below and not the one above.
fn keyed_heading(source: &Source, kinds: &[Kind], above: Range<usize>) -> Option<(usize, String)> {
    let first = above.clone().rfind(|&line| kinds[line] == Kind::Blank).map(|blank| blank + 1);
    let first = first.or((above.start == 0).then_some(0))?;
    let lines = || (first..above.end).map(|line| source.text.line_head(line, 256));
    let title = lines().rev().find_map(|line| titled(&line))?;
    (!lines().any(|line| is_moves(&line))).then_some((first, title))
}

/// What follows `Title:`.
fn titled(line: &str) -> Option<String> {
    let (key, title) = line.split_once(':')?;
    key.eq_ignore_ascii_case("title").then(|| clipped(title.trim()))
}

/// Such as `Author: Ann` or `Date of Last Change: 2020`.
fn is_keyed(line: &str) -> bool {
    let is_key = |key: &str| key.len() <= 32 && key.chars().all(|c| c.is_alphabetic() || " -'".contains(c));
    line.split_once(':').is_some_and(|(key, _)| !key.is_empty() && is_key(key))
}

/// Such as `Dull`. Moves that win and tell pushes from steps end with a push, in upper case.
fn is_capitalised(line: &str) -> bool {
    let word = line.trim().as_bytes();
    word.len() > 2 && word[0].is_ascii_uppercase() && word[1..].iter().all(u8::is_ascii_lowercase)
}

fn is_moves(line: &str) -> bool {
    let is_move = |c: char| matches!(c.to_ascii_lowercase(), 'u' | 'd' | 'l' | 'r');
    line.contains(is_move) && line.chars().all(|c| is_move(c) || c.is_ascii_digit() || " \t()[]{}*".contains(c))
}

/// Reads what stands below a board: a `Title:` line, and moves.
fn read_notes(source: &Source, kinds: &[Kind], board: &mut Board, first: usize) {
    let mut title = String::new();
    for line in (first..board.lines.end).filter(|&line| kinds[line] != Kind::Blank) {
        let text = source.text.line_text(line);
        if !is_moves(&text) {
            title = text.to_lowercase();
            board.title = titled(&text).or(board.title.take());
            continue;
        }
        match board.stored_moves.last_mut() {
            Some(moves) if moves.lines.end == line => moves.lines.end += 1,
            _ => {
                // A sentence that mentions a solution is no title.
                let is_title =
                    title.split_whitespace().take(3).any(|word| word.trim_start_matches(';').starts_with("solution"));
                let is_solution = is_title && !["saved", "snapshot", "reverse"].iter().any(|word| title.contains(word));
                board.stored_moves.push(StoredMoves { lines: line..line + 1, is_solution });
                title.clear();
            }
        }
    }
}
