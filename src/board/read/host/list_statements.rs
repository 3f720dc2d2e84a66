//! Rows of cells that a run of statements gives: `grid[0] = [1, 0]`, or `grid.append([1, 0])`.

use super::shapes::{APPENDS, Candidate, Shape};
use super::tokens::{Kind, Part, Tokens};

/// How many tokens may stand before a row's brackets, as in `new int[]`.
const LONGEST_WRAPPER: usize = 8;

struct Statement {
    variable: Part,
    /// `None` for a row that is appended.
    index: Option<usize>,
    cells: Vec<Part>,
    end: usize,
}

impl Tokens<'_> {
    pub fn list_statements(&self, start: usize) -> Option<Candidate> {
        let first = self.list_statement(start).filter(|first| first.index.is_none_or(|index| index <= 1))?;
        let words = |part: &Part| part.clone().map(|at| self.text(at));
        let (mut rows, mut at) = (Vec::new(), start);
        while let Some(next) = self.list_statement(at) {
            let starts_afresh = at > start && next.index.is_some() && next.index == first.index;
            if starts_afresh || !words(&next.variable).eq(words(&first.variable)) || self.has_left_block(start, at) {
                break;
            }
            // Rows out of their order are not the board that they look like.
            if next.index != first.index.map(|index| index + rows.len()) {
                return None;
            }
            rows.push((at..next.end, next.cells));
            at = next.end;
        }
        (rows.len() > 1 && self.are_rows_of_cells(&rows))
            .then_some(Candidate { part: start..at, shape: Shape::Lists(rows) })
    }

    fn list_statement(&self, start: usize) -> Option<Statement> {
        let end = Some(self.end_of_path(start)).filter(|&end| end > start)?;
        let (variable, index, row, after) = match self.kind(end)? {
            Kind::Open(b'[') if self.after(end) == end + 3 && self.kind(end + 3) == Some(Kind::Mark(b'=')) => {
                let index = self.text(end + 1).parse().ok()?;
                let value = std::iter::successors(Some(end + 4), |&at| Some(self.after(at))).take(LONGEST_WRAPPER);
                let is_in_value = |&at: &usize| self.is_wrapping(at) && (at == end + 4 || !self.tokens[at].starts_line);
                let after = self.after(value.take_while(is_in_value).last()?);
                (start..end, Some(index), end + 4..after, after)
            }
            Kind::Open(b'(') if end > start + 2 && APPENDS.contains(&self.text(end - 1)) => {
                (start..end - 2, None, end + 1..self.partner(end)?, self.after(end))
            }
            _ => return None,
        };
        // In `shapes.add(Box(1, 2))` the brackets are those of a call.
        let is_call = self.kind(row.start) == Some(Kind::Word) && self.kind(row.start + 1) == Some(Kind::Open(b'('));
        let cells = self.inner_cells(row.clone()).filter(|cells| !is_call || cells[0].start > row.start + 2)?;
        Some(Statement { variable, index, cells, end: self.end_of_statement(after)? })
    }
}
