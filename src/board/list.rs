//! The boards of a file. A change shares the boards that it did not touch, and moves one only when it is looked at.

use std::ops::{Index, Range};
use std::sync::{Arc, OnceLock};

use ropey::Rope;

use super::Board;

/// How far a board's text has moved since it was read.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shift {
    pub lines: isize,
    pub bytes: isize,
}

impl Shift {
    pub fn between(old: &Rope, new: &Rope) -> Self {
        Self {
            lines: new.len_lines() as isize - old.len_lines() as isize,
            bytes: new.len_bytes() as isize - old.len_bytes() as isize,
        }
    }

    /// For what was read from the part of `text` that starts at this line.
    pub fn to_line(text: &Rope, line: usize) -> Self {
        Self { lines: line as isize, bytes: text.line_to_byte(line) as isize }
    }

    pub fn of_lines(self, lines: &Range<usize>) -> Range<usize> {
        lines.start.wrapping_add_signed(self.lines)..lines.end.wrapping_add_signed(self.lines)
    }

    pub fn of_span(self, span: &Range<usize>) -> Range<usize> {
        span.start.wrapping_add_signed(self.bytes)..span.end.wrapping_add_signed(self.bytes)
    }

    fn plus(self, other: Self) -> Self {
        Self { lines: self.lines + other.lines, bytes: self.bytes + other.bytes }
    }
}

/// Boards that were read together, and have moved together since.
#[derive(Clone, Debug)]
struct Run {
    read: Arc<Vec<Board>>,
    /// The keys of `read`, side by side, because every keystroke compares them all.
    keys: Arc<[u64]>,
    range: Range<usize>,
    /// The place of the first in the file.
    first: usize,
    shift: Shift,
}

#[derive(Debug)]
pub struct Boards {
    text: Rope,
    runs: Vec<Run>,
    /// Empty where the one run was read from this very text.
    moved: Vec<OnceLock<Box<Board>>>,
}

impl Boards {
    /// Boards that were read from all of `text`.
    pub(super) fn of_text(text: &Rope, mut boards: Vec<Board>) -> Self {
        boards.iter_mut().enumerate().for_each(|(index, board)| board.index = index);
        let mut all = Self::none(text);
        all.add(boards, Shift::default());
        all.moved = Vec::new();
        all
    }

    pub(super) fn none(text: &Rope) -> Self {
        Self { text: text.clone(), runs: Vec::new(), moved: Vec::new() }
    }

    /// Appends boards that were read from a part of the text.
    pub(super) fn add(&mut self, boards: Vec<Board>, shift: Shift) {
        let keys = boards.iter().map(|board| board.key).collect();
        self.push(Run { range: 0..boards.len(), read: Arc::new(boards), keys, first: 0, shift });
    }

    /// Appends some boards of an earlier version.
    pub(super) fn keep(&mut self, earlier: &Boards, indices: Range<usize>, shift: Shift) {
        let from = earlier.runs.partition_point(|run| run.first + run.range.len() <= indices.start);
        for run in earlier.runs[from..].iter().take_while(|run| run.first < indices.end) {
            let within = |index: usize| run.range.start + index.saturating_sub(run.first).min(run.range.len());
            self.push(Run {
                range: within(indices.start)..within(indices.end),
                shift: run.shift.plus(shift),
                ..run.clone()
            });
        }
    }

    fn push(&mut self, run: Run) {
        let first = self.len();
        self.moved.resize_with(first + run.range.len(), OnceLock::new);
        match self.runs.last_mut() {
            _ if run.range.is_empty() => {}
            Some(last)
                if Arc::ptr_eq(&last.read, &run.read)
                    && (last.range.end, last.shift) == (run.range.start, run.shift) =>
            {
                last.range.end = run.range.end
            }
            _ => self.runs.push(Run { first, ..run }),
        }
    }

    pub fn len(&self) -> usize {
        self.runs.last().map_or(0, |run| run.first + run.range.len())
    }

    /// A board where it was read, and how far it has moved.
    pub(super) fn unmoved(&self, index: usize) -> (&Board, Shift) {
        let run = &self.runs[self.runs.partition_point(|run| run.first <= index) - 1];
        (&run.read[run.range.start + index - run.first], run.shift)
    }

    pub fn get(&self, index: usize) -> Option<&Board> {
        let (board, shift) = (index < self.len()).then(|| self.unmoved(index))?;
        Some(match self.moved.get(index) {
            Some(slot) => slot.get_or_init(|| Box::new(Board { index, ..board.clone().moved(&self.text, shift) })),
            None => board,
        })
    }

    pub fn iter(&self) -> impl Iterator<Item = &Board> + Clone {
        (0..self.len()).map(|index| &self[index])
    }

    pub fn keys(&self) -> Vec<u64> {
        self.runs.iter().map(|run| &run.keys[run.range.clone()]).collect::<Vec<_>>().concat()
    }

    /// Where a board's first line starts.
    pub fn origin(&self, index: usize) -> usize {
        self.text.line_to_byte(self.lines(index).start)
    }

    pub fn lines(&self, index: usize) -> Range<usize> {
        let (board, shift) = self.unmoved(index);
        shift.of_lines(&board.lines)
    }

    /// The index of the last board that starts on this line or above it, or else 0.
    pub fn index_at_line(&self, line: usize) -> usize {
        let (mut low, mut high) = (0, self.len());
        while high - low > 1 {
            let middle = (low + high) / 2;
            if self.lines(middle).start <= line { low = middle } else { high = middle }
        }
        low
    }
}

impl Index<usize> for Boards {
    type Output = Board;

    fn index(&self, index: usize) -> &Board {
        self.get(index).expect("the index is a board's")
    }
}

/// The part of each list that is left without what the two start and end with alike.
pub fn differing(old: &[u64], new: &[u64]) -> [Range<usize>; 2] {
    let head = old.iter().zip(new).take_while(|(a, b)| a == b).count();
    let tail = old[head..].iter().rev().zip(new[head..].iter().rev()).take_while(|(a, b)| a == b).count();
    [head..old.len() - tail, head..new.len() - tail]
}
