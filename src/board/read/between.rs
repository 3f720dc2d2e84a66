//! The text between the boards of a plain file: which is a heading, which is notes, and which is nobody's.

use std::ops::Range;

use crate::board::pack::{Addition, Pack, Place, are_alike, first_heading, section_banners};
use crate::board::{Board, Document};
use crate::text::{Lines, Span, TextEdit};

/// What a line between boards is.
#[derive(Clone, Copy, PartialEq)]
pub enum Line {
    Blank,
    Moves,
    /// Such as `Author: Ann`.
    Keyed,
    Comment,
    Text,
    /// It is the file's, or the same between all boards.
    Fixed,
    /// A preprocessor line, or a row of a board that is commented out.
    Code,
}

/// `cores` has each board's lines from its header to its footer. `kind` sorts the filled lines from `first` on.
pub fn pack(document: &Document, cores: &[Range<usize>], first: usize, kind: impl Fn(usize) -> Line) -> Pack {
    let text = &document.text;
    let sorted = |line: usize| match cores.binary_search_by(|core| core.end.cmp(&(line + 1))) {
        _ if line < first => Line::Fixed,
        Ok(at) | Err(at) if cores.get(at).is_some_and(|core| core.contains(&line)) => Line::Text,
        _ if text.line_head(line, 256).trim().is_empty() => Line::Blank,
        _ => kind(line),
    };
    let mut file = File { document, cores, kinds: (0..text.len_lines()).map(sorted).collect(), separator: None };
    file.mark_blocks();
    file.mark_code();
    file.mark_separators();
    let own = file.own_lines();
    Pack { first: 0, places: (0..own.len()).map(|at| file.place(&own, at)).collect(), declared_length: None }
}

struct File<'a> {
    document: &'a Document,
    cores: &'a [Range<usize>],
    kinds: Vec<Line>,
    /// The line that stands between each two boards, and says nothing.
    separator: Option<String>,
}

/// What the file's first and last boards show of how all are written.
struct Habits {
    /// The last paragraph above the first board.
    top: Range<usize>,
    /// Nothing stands above the first board, and something just below the last.
    writes_below: bool,
}

impl File<'_> {
    /// The lines above a board, or with the number of boards, below the last.
    fn gap(&self, board: usize) -> Range<usize> {
        let start = board.checked_sub(1).map_or(0, |above| self.cores[above].end);
        start..self.cores.get(board).map_or(self.kinds.len(), |core| core.start.max(start))
    }

    fn text(&self, line: usize) -> String {
        self.document.text.line_head(line, 256).trim().into()
    }

    fn texts(&self, lines: Range<usize>) -> Vec<String> {
        lines.map(|line| self.text(line)).collect()
    }

    fn filled(&self, lines: Range<usize>) -> impl DoubleEndedIterator<Item = usize> {
        lines.filter(|&line| self.kinds[line] != Line::Blank)
    }

    fn has(&self, lines: &Range<usize>, kind: Line) -> bool {
        self.kinds[lines.clone()].contains(&kind)
    }

    fn has_title_key(&self, mut lines: Range<usize>) -> bool {
        lines.any(|line| self.text(line).to_lowercase().starts_with("title:"))
    }

    /// All from `Comment:` to `Comment-End:` is one note, whatever blank lines it has.
    fn mark_blocks(&mut self) {
        for board in 0..=self.cores.len() {
            let mut start = None;
            for line in self.gap(board) {
                let text = self.text(line).to_lowercase();
                if text.starts_with("comment:") {
                    start = start.or(Some(line));
                } else if ["comment-end", "comment_end"].iter().any(|end| text.starts_with(end)) {
                    self.kinds[start.take().unwrap_or(line)..=line].fill(Line::Keyed);
                }
            }
        }
    }

    fn mark_code(&mut self) {
        for board in 0..=self.cores.len() {
            let near = &self.document.boards[board.min(self.cores.len() - 1)];
            let rows: Vec<(usize, String)> =
                self.gap(board).filter_map(|line| Some((line, self.commented_row(line, near)?))).collect();
            // A rule above and below a title is one character throughout.
            let is_drawing = |run: &&[(usize, String)]| run.iter().any(|(_, row)| *row != run[0].1);
            for (line, _) in rows.chunk_by(|a, b| a.0 + 1 == b.0).filter(is_drawing).flatten() {
                self.kinds[*line] = Line::Code;
            }
            for line in self.gap(board) {
                if ["#if ", "#ifdef", "#ifndef", "#else", "#endif"].iter().any(|word| self.text(line).starts_with(word))
                {
                    self.kinds[line] = Line::Code;
                }
            }
        }
    }

    /// The cells after the mark of a comment that holds nothing else.
    fn commented_row(&self, line: usize, near: &Board) -> Option<String> {
        let text = Some(self.text(line)).filter(|_| self.kinds[line] == Line::Comment)?;
        let row = near.format.layout.ignored(&text).unwrap_or_else(|| text.trim_start_matches(';').trim().into());
        near.could_be_row(&row).then_some(row)
    }

    fn mark_separators(&mut self) {
        let Some(line) = self.filled(self.gap(1)).next().filter(|_| self.cores.len() > 1) else { return };
        let text = self.text(line);
        let is_only = |board: usize| self.filled(self.gap(board)).map(|line| self.text(line)).eq([text.clone()]);
        let is_above_first = self.filled(self.gap(0)).any(|line| self.text(line) == text);
        if text.contains(char::is_alphanumeric) || is_above_first || !(1..self.cores.len()).all(is_only) {
            return;
        }
        for line in (1..=self.cores.len()).flat_map(|board| self.gap(board)).collect::<Vec<_>>() {
            if self.text(line) == text {
                self.kinds[line] = Line::Fixed;
            }
        }
        self.separator = Some(text);
    }

    fn own_lines(&self) -> Vec<Range<usize>> {
        let (count, top) = (self.cores.len(), self.last_paragraph(self.gap(0)));
        let is_note = |line: usize| matches!(self.kinds[line], Line::Comment | Line::Text);
        let habits = Habits { writes_below: top.is_empty() && self.gap(count).next().is_some_and(is_note), top };
        let mut headings: Vec<Range<usize>> = (1..count).map(|board| self.heading(self.gap(board), &habits)).collect();

        let others: Vec<Vec<String>> = headings.iter().map(|heading| self.texts(heading.clone())).collect();
        let (mut top, first_row) = (habits.top.clone(), self.cores[0].start);
        // Where no other heading has keys, those at the top are about the file.
        if others.iter().any(|other| !other.is_empty()) && !headings.iter().any(|other| self.has(other, Line::Keyed)) {
            top.start = top.clone().rfind(|&line| self.kinds[line] == Line::Keyed).map_or(top.start, |line| line + 1);
        }
        let is_titled_below = others.iter().all(Vec::is_empty) && self.has_title_key(self.gap(1));
        let length = first_heading(&self.texts(top.clone()), top.end == first_row && !is_titled_below, &others);
        headings.insert(0, top.end - length..top.end);
        let texts: Vec<Vec<String>> = headings.iter().map(|heading| self.texts(heading.clone())).collect();
        for (heading, banner) in headings.iter_mut().zip(section_banners(&texts)) {
            heading.start += banner;
        }

        let start = |board: usize| match headings.get(board) {
            Some(heading) if !heading.is_empty() => heading.start,
            _ => self.gap(board).end,
        };
        let have_notes = (1..count).any(|board| self.has(&(self.gap(board).start..start(board)), Line::Keyed));
        // Keys that end the file may be about all of it, unless something shows that they are the last board's.
        let last_has_notes =
            have_notes || self.has(&self.gap(count), Line::Moves) || self.has_title_key(self.gap(count));
        let end =
            |board: usize| self.notes_end(self.cores[board].end..start(board + 1), board + 1 < count || last_has_notes);
        (0..count).map(|board| start(board)..end(board)).collect()
    }

    /// The last run of lines for people in a gap. Empty where the gap ends with anything else.
    fn last_paragraph(&self, gap: Range<usize>) -> Range<usize> {
        let end = self.filled(gap.clone()).next_back().map_or(gap.end, |last| last + 1);
        let is_words = |&line: &usize| matches!(self.kinds[line], Line::Keyed | Line::Comment | Line::Text);
        end - (gap.start..end).rev().take_while(is_words).count()..end
    }

    /// The heading of the board below this gap, which is not the first.
    fn heading(&self, gap: Range<usize>, habits: &Habits) -> Range<usize> {
        let lines = self.last_paragraph(gap.clone());
        let (none, top) = (gap.end..gap.end, &habits.top);
        if lines.is_empty() {
            return none;
        }
        let is_keyed = self.has(&lines, Line::Keyed);
        let key = |line: usize| self.text(line).split(':').next().map(String::from);
        let is_key_of_notes = self.gap(self.cores.len()).any(|line| key(line) == key(lines.start));
        let are_keys_above = self.has(top, Line::Keyed) && !is_key_of_notes;
        let is_after_moves = lines.start > gap.start && self.kinds[lines.start - 1] == Line::Moves;
        let touches_above = lines.start == gap.start || is_after_moves;
        let is_heading = match (touches_above, lines.end == gap.end) {
            (true, _) if habits.writes_below => false,
            (true, true) if is_keyed && !are_keys_above => {
                let last_note = lines.clone().rfind(|&line| self.kinds[line] == Line::Keyed);
                return last_note.map_or(lines.start, |line| line + 1)..lines.end;
            }
            (_, true) => true,
            (true, false) => lines.len() == 1 && !is_keyed && !is_after_moves,
            (false, false) if is_keyed => are_keys_above && (lines.len() == 1) == (top.len() == 1),
            (false, false) => {
                let is_like_top = || top.clone().any(|line| are_alike(&self.text(line), &self.text(lines.start)));
                let is_titled_below = self.has_title_key(gap.start..lines.start);
                let has_no_model = top.is_empty() || self.kinds[top.end - 1] == Line::Keyed;
                let could_be = lines.len() == 1 || !self.has(&lines, Line::Text) || lines.len() == top.len();
                is_like_top() || (could_be && !(is_titled_below && has_no_model))
            }
        };
        if is_heading { lines } else { none }
    }

    /// The line after a board's notes: what touches it, and all up to the last paragraph of moves or of keys.
    fn notes_end(&self, below: Range<usize>, takes_keys: bool) -> usize {
        let is_its_own = |line: usize| !matches!(self.kinds[line], Line::Fixed | Line::Code);
        let limit = below.clone().find(|&line| self.kinds[line] == Line::Code).unwrap_or(below.end);
        let is_note =
            |&line: &usize| self.kinds[line] == Line::Moves || (takes_keys && self.kinds[line] == Line::Keyed);
        let last = (below.start..limit).rfind(is_note).unwrap_or(below.start);
        (last..limit).find(|&line| self.kinds[line] == Line::Blank || !is_its_own(line)).unwrap_or(limit)
    }

    fn place(&self, own: &[Range<usize>], at: usize) -> Place {
        let (text, lines) = (&self.document.text, own[at].clone());
        let (body, ending) = (text.lines_span(lines.clone()), text.line_ending(lines.start));
        let above = at.checked_sub(1).map_or(0..0, |above| own[above].end..lines.start);
        let code = above.clone().find(|&line| self.kinds[line] == Line::Code);
        let before = match self.separator {
            Some(_) => text.text_at(text.lines_span(own[0].clone()).end..text.line_start(own[1].start)).into(),
            None => format!("{ending}{ending}"),
        };
        // A line straight below the new board would no longer be the heading of the next.
        let is_tight = self.separator.is_none() && self.filled(lines.end..self.kinds.len()).next() == Some(lines.end);
        let after = if is_tight { ending.into() } else { String::new() };
        Place {
            rows: text.lines_span(self.cores[at].clone()),
            remark: body.end..body.end,
            needs_own_lines: false,
            has_own_lines: true,
            removal: vec![TextEdit::delete(self.removal(own, at))],
            code_above: code.map(|line| text.line_span(line)),
            addition: Addition { separator: None, at: body.end, before, after },
            body,
        }
    }

    /// A board's lines, with the blank lines or the separator on one side.
    fn removal(&self, own: &[Range<usize>], at: usize) -> Span {
        let (text, lines) = (&self.document.text, own[at].clone());
        let (above, below) = match (self.separator.is_some(), own.get(at + 1)) {
            (true, Some(next)) => (0, next.start - lines.end),
            (true, None) => (lines.start - own[at - 1].end, 0),
            (false, _) => {
                let is_blank = |&line: &usize| self.kinds[line] == Line::Blank;
                let above = (0..lines.start).rev().take_while(is_blank).count();
                let below = (lines.end..self.kinds.len()).take_while(is_blank).count();
                let (is_at_top, is_at_end) = (above == lines.start, lines.end + below == self.kinds.len());
                // The wider gap stays, to keep the neighbours apart.
                if is_at_end || (above < below && !is_at_top) { (above, 0) } else { (0, below) }
            }
        };
        text.whole_lines(lines.start - above..lines.end + below)
    }
}
