//! A list of boards in a host: each one's element, with the comments that plainly belong to it.

use super::tokens::{Kind, Part, Tokens, line_end};
use crate::board::pack::{Addition, Pack, Place, first_heading, section_banners};
use crate::board::{Board, Document};
use crate::text::{BLANKS, Lines, Span, TextEdit};

/// How many brackets of wrappers, such as `Level(…)`, may stand around a board in a list.
const DEEPEST_WRAPPER: usize = 3;
const PAIRED_MARKS: [&str; 6] = ["region", "endregion", "editor-fold", "fmt:", "clang-format", "@formatter:"];

/// `None` where the board is not in a list of boards alone, or of objects that hold one each.
pub fn around(tokens: &Tokens, document: &Document, board: &Board) -> Option<Pack> {
    let mut parents = tokens.enclosing(tokens.index_at(board.literal_span()?.start)).take(DEEPEST_WRAPPER);
    parents.find_map(|open| List::of(tokens, document, board, open)).map(|list| list.pack())
}

struct List<'a> {
    tokens: &'a Tokens<'a>,
    document: &'a Document,
    open: usize,
    /// The index of its first board in the document.
    first: usize,
    items: Vec<Part>,
}

impl<'a> List<'a> {
    fn of(tokens: &'a Tokens<'a>, document: &'a Document, board: &Board, open: usize) -> Option<Self> {
        let items: Vec<Part> = tokens.elements(open).collect();
        if items.iter().any(Part::is_empty) || !is_list(tokens, open, items.len()) {
            return None;
        }
        let start = board.literal_span()?.start;
        let first = board.index.checked_sub(items.iter().position(|item| tokens.text_span(item).contains(&start))?)?;
        let is_board = |(item, index): (&Part, usize)| {
            let Some(literal) = document.boards.get(index).and_then(Board::literal_span) else { return false };
            let (span, is_outside) = (tokens.text_span(item), |&at: &usize| !literal.contains(&tokens.span(at).start));
            let outermost = std::iter::successors(Some(item.start), |&at| Some(tokens.after(at)));
            let next_board = document.boards.get(index + 1).and_then(Board::literal_span);
            // A comma that takes no room is not written, or is inside a heredoc.
            let has_real_comma = tokens.kind(item.end) != Some(Kind::Mark(b',')) || !tokens.span(item.end).is_empty();
            (span.start <= literal.start && literal.end <= span.end)
                && !tokens.source[span.clone()].starts_with("<<")
                && has_real_comma
                && tokens.directives_in(&span).is_empty()
                && next_board.is_none_or(|next| next.start >= span.end)
                && outermost.take_while(|&at| at < item.end).filter(is_outside).all(|at| tokens.is_wrapping(at))
        };
        let are_boards = items.iter().zip(first..).all(is_board);
        are_boards.then_some(Self { tokens, document, open, first, items })
    }

    fn pack(&self) -> Pack {
        let mut headings: Vec<&[Span]> = (0..self.items.len()).map(|at| self.comments_above(at)).collect();
        let texts =
            |comments: &[Span]| Vec::from_iter(comments.iter().map(|span| self.source(span.clone()).to_string()));
        let others: Vec<Vec<String>> = headings[1..].iter().map(|heading| texts(heading)).collect();
        headings[0] = &headings[0][headings[0].len() - first_heading(&texts(headings[0]), true, &others)..];
        let banners = section_banners(&Vec::from_iter(headings.iter().map(|heading| texts(heading))));
        for (heading, banner) in headings.iter_mut().zip(banners) {
            *heading = &heading[banner..];
        }
        let bodies: Vec<Span> = (0..self.items.len())
            .map(|at| headings[at].first().map_or(self.item(at).start, |comment| comment.start)..self.item(at).end)
            .collect();
        let places = (0..bodies.len()).map(|at| self.place(&bodies, at)).collect();
        Pack { first: self.first, places, declared_length: self.tokens.declared_length(self.open) }
    }

    fn source(&self, span: Span) -> &'a str {
        &self.tokens.source[span]
    }

    fn item(&self, at: usize) -> Span {
        self.tokens.text_span(&self.items[at])
    }

    fn comma_after(&self, at: usize) -> Option<Span> {
        let token = self.items[at].end;
        (self.tokens.kind(token) == Some(Kind::Mark(b','))).then(|| self.tokens.span(token))
    }

    fn starts_line(&self, offset: usize) -> bool {
        self.source(0..offset).trim_end_matches(BLANKS).ends_with(['\n', '\r'])
    }

    fn ends_line(&self, offset: usize) -> bool {
        self.tokens.source[offset..].trim_start_matches(BLANKS).starts_with(['\n', '\r'])
    }

    /// The comments that lead up to an item with no blank line or code between, and are not at the end of a line of code.
    fn comments_above(&self, at: usize) -> &'a [Span] {
        let after_token = self.tokens.span(self.items[at].start - 1).end;
        let after_remark = at.checked_sub(1).map_or(0, |above| self.remark(above).end);
        let comments = self.tokens.comments_in(&(after_token.max(after_remark)..self.item(at).start));
        let (mut first, mut start) = (comments.len(), self.item(at).start);
        while let Some(comment) = first.checked_sub(1).map(|last| &comments[last]) {
            let gap = self.source(comment.end..start);
            let breaks = gap.replace("\r\n", "\n").matches(['\n', '\r']).count();
            let is_attached =
                gap.trim().is_empty() && (breaks == 0 || (breaks == 1 && self.starts_line(comment.start)));
            if !is_attached || self.is_code(comment) {
                break;
            }
            (first, start) = (first - 1, comment.start);
        }
        &comments[first..]
    }

    /// Whether a comment holds a board or a part of one, or is one of a pair of marks for a tool.
    fn is_code(&self, comment: &Span) -> bool {
        let is_code = |line: &str| {
            let marks = self.tokens.language.line_comments.iter().chain(&["/*", "*"]);
            let code = marks.filter_map(|mark| line.trim().strip_prefix(mark)).next().unwrap_or(line);
            let code = code.trim().trim_end_matches("*/").trim_end();
            let opens_rows = |(at, _)| code[at + 1..].trim_start().starts_with(['"', '\'', '`', '[', '{']);
            let is_numbers = code.contains(',') && !code.contains(char::is_alphabetic);
            code.ends_with(['[', '{', '('])
                || (code.ends_with(',') && code.contains(['"', '\'', '`', ']', '}', ')']))
                || (!code.is_empty() && code.chars().all(|c| "]})`,".contains(c)))
                || is_numbers
                || PAIRED_MARKS.iter().any(|mark| code.trim_start_matches(['#', '<', '/']).starts_with(mark))
                || code.match_indices(['[', '{']).any(opens_rows)
        };
        self.source(comment.clone()).lines().any(is_code)
    }

    /// The comments after an item on its last line, with the spaces before them, or else the place for one.
    fn remark(&self, at: usize) -> Span {
        let body = self.item(at);
        let last = line_end(self.tokens.source, body.end);
        let comma = self.comma_after(at).filter(|comma| comma.start < last);
        let next_token = self.tokens.span(self.items[at].end + usize::from(comma.is_some())).start;
        let after_comma = comma.as_ref().map_or(body.end, |comma| comma.end);
        let before_comma = self.tokens.comments_in(&(body.end..after_comma));
        // With several boards on its line, a comment there is none of theirs.
        let shares_line = at > 0 && !self.source(self.item(at - 1).end..body.end).contains(['\n', '\r']);
        match (before_comma.last(), self.tokens.comments_in(&(after_comma..last)).last()) {
            (Some(comment), _) => body.end..comment.end,
            (_, Some(comment)) if next_token > last && !shares_line => after_comma..self.continued(comment, next_token),
            _ => after_comma..after_comma,
        }
    }

    /// The end of the comments that go on in the lines below this one, in its column.
    fn continued(&self, comment: &Span, limit: usize) -> usize {
        let text = &self.document.text;
        let place = |offset: usize| (text.byte_to_line(offset), offset - text.line_start(text.byte_to_line(offset)));
        let (line, column) = place(comment.start);
        let below = self.tokens.comments_in(&(comment.end..limit)).iter().zip(line + 1..);
        let last = below.take_while(|(next, line)| place(next.start) == (*line, column)).last();
        last.map_or(comment.end, |(last, _)| last.end)
    }

    fn place(&self, bodies: &[Span], at: usize) -> Place {
        let body = bodies[at].clone();
        let remark = self.remark(at);
        let is_line_comment =
            |comment: &Span| self.ends_line(comment.end) && !self.source(comment.clone()).ends_with("*/");
        let heading = body.start..self.item(at).start;
        let above = at.checked_sub(1).map_or(0..0, |above| self.remark(above).end..body.start);
        let commented_out = self.tokens.comments_in(&above).iter().find(|comment| self.is_code(comment));
        Place {
            needs_own_lines: [&heading, &remark]
                .iter()
                .any(|span| self.tokens.comments_in(span).iter().any(is_line_comment)),
            has_own_lines: self.ends_line(remark.end),
            removal: self.removal(bodies, at, &remark),
            code_above: self.tokens.directives_in(&above).first().or(commented_out).cloned(),
            addition: self.addition(at, &remark),
            rows: self.item(at),
            body,
            remark,
        }
    }

    /// Whether deleting a board would leave one value in round brackets, which is a tuple only with a comma.
    fn is_pair_without_last_comma(&self) -> bool {
        let is_tuple = self.tokens.kind(self.open) == Some(Kind::Open(b'('))
            && self.tokens.kind(self.open.wrapping_sub(1)) != Some(Kind::Word);
        is_tuple && self.items.len() == 2 && self.comma_after(1).is_none()
    }

    fn removal(&self, bodies: &[Span], at: usize, remark: &Span) -> Vec<TextEdit> {
        let mut edits: Vec<TextEdit> = self.removed(bodies, at, remark).into_iter().map(TextEdit::delete).collect();
        if self.is_pair_without_last_comma() {
            edits.push(TextEdit::insert(self.item(1 - at).end, ","));
            edits.sort_by_key(|edit| (edit.span.start, edit.span.end));
        }
        edits
    }

    fn removed(&self, bodies: &[Span], at: usize, remark: &Span) -> Vec<Span> {
        let (text, body) = (&self.document.text, bodies[at].clone());
        let comma = self.comma_after(at);
        let is_bare = |gap: Span| self.source(gap).trim_matches(|c: char| c.is_whitespace() || c == ',').is_empty();
        let mut own = body.start
            ..remark.end.max(
                comma
                    .clone()
                    .filter(|comma| is_bare(remark.end.min(comma.start)..comma.start))
                    .map_or(0, |comma| comma.end),
            );
        let mut spans = Vec::from_iter(comma.clone().filter(|comma| comma.end > own.end));
        match (at.checked_sub(1), bodies.get(at + 1)) {
            (_, Some(next)) if spans.is_empty() && is_bare(own.end..next.start) => own.end = next.start,
            (Some(above), None)
                if remark.is_empty() && is_bare(bodies[above].end..body.start) && !self.is_before_comment(own.end) =>
            {
                let with_gap = bodies[above].end..body.end;
                return vec![with_gap];
            }
            _ if self.starts_line(own.start) && self.ends_line(own.end) => {
                own = text.whole_lines(text.byte_to_line(own.start)..text.byte_to_line(own.end) + 1);
            }
            _ => {}
        }
        // Where the last board has no comma, the one that becomes last must have none: JSON allows none there.
        if comma.is_none() && at > 0 && self.tokens.directives_in(&(bodies[at - 1].end..body.start)).is_empty() {
            spans.extend(self.comma_after(at - 1).filter(|comma| comma.end <= own.start));
        }
        spans.push(own);
        spans.sort_by_key(|span| span.start);
        spans
    }

    fn is_before_comment(&self, offset: usize) -> bool {
        !self.tokens.comments_in(&(offset..line_end(self.tokens.source, offset))).is_empty()
    }

    fn addition(&self, at: usize, remark: &Span) -> Addition {
        let (text, item) = (&self.document.text, self.item(at));
        let line = text.byte_to_line(item.start);
        let start = self.source(text.line_start(line)..item.start);
        let new_line = format!("{}{}", text.line_ending(line), &start[..start.len() - start.trim_start().len()]);
        if remark.is_empty() {
            return Addition { separator: None, at: item.end, before: format!(",{new_line}"), after: String::new() };
        }
        let has_comma = self.comma_after(at).is_some_and(|comma| comma.end <= remark.start);
        Addition {
            separator: (!has_comma).then(|| TextEdit::insert(item.end, ",")),
            at: remark.end,
            before: new_line,
            after: if has_comma { ",".into() } else { String::new() },
        }
    }
}

/// Whether a bracket opens a list, and not a subscript, a block or the arguments of a call.
fn is_list(tokens: &Tokens, open: usize, items: usize) -> bool {
    const MAKERS: [&str; 9] = ["listOf", "arrayOf", "mutableListOf", "asList", "of", "array", "Array", "List", "Seq"];
    let is_joined = open > 0 && tokens.span(open - 1).end == tokens.span(open).start;
    let name = open
        .checked_sub(1)
        .filter(|&before| is_joined && matches!(tokens.tokens[before].kind, Kind::Word | Kind::Close));
    let has_comma = items > 1 || tokens.kind(tokens.after(open).saturating_sub(2)) == Some(Kind::Mark(b','));
    match (tokens.tokens[open].kind, name) {
        _ if tokens.span(open).is_empty() => false,
        (Kind::Open(b'['), name) => name.is_none(),
        (Kind::Open(b'('), Some(name)) => MAKERS.contains(&tokens.text(name)),
        (Kind::Open(b'('), None) => has_comma && tokens.kind(open.wrapping_sub(1)) != Some(Kind::Word),
        _ => has_comma || tokens.is_value(open),
    }
}
