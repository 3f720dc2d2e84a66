//! Boards that are literals in source code and data files. A change inside one literal reads only that. Any other
//! cuts the file into tokens again, and builds only the boards whose text is new.

mod arithmetic;
mod beside;
mod constants;
mod context;
mod jsx;
mod lexer;
mod list;
mod list_statements;
mod openings;
mod reading;
mod rows;
mod shapes;
#[cfg(test)]
mod tests;
mod tokens;
mod unread;
mod variable;
mod yaml;

use std::hash::{Hash, Hasher};
use std::ops::RangeInclusive;

use ropey::Rope;
use rustc_hash::{FxHashMap, FxHashSet, FxHasher};

use crate::board::fault::{Obstacle, Unread};
use crate::board::list::{Boards, Shift};
use crate::board::literal::Context;
use crate::board::pack::Pack;
use crate::board::{Board, Document, MAX_BYTES, MAX_CELLS, MAX_LINES};
use crate::format::host::{Host, Language, Quirk};
use crate::text::{Lines, Span};
pub use arithmetic::{Amount, Reader as Arithmetic};
use beside::KeyFinder;
use constants::Constants;
use context::{Parent, Siblings};
use lexer::Lexer;
use reading::Reading;
use shapes::Candidate;
use tokens::MOST_TOKENS;
pub use tokens::{Kind, Tokens};
pub use variable::Variable;

/// Reading a literal takes some 40 bytes a cell for a moment. A longer one is no board.
const LONGEST_LITERAL: usize = 4 << 20;

enum Found {
    /// The index of a board of the earlier version, and how far it has moved.
    Kept(usize, Shift),
    New(Box<Board>),
}

/// `None` for a file with too many.
pub fn tokens<'a>(source: &'a str, language: &'static Language) -> Option<Tokens<'a>> {
    let mut lexer = Lexer::new(Tokens::new(source, language));
    if language.has(Quirk::Blocks) {
        yaml::lex(&mut lexer);
    } else {
        lexer.lex_file();
    }
    (lexer.tokens.tokens.len() <= MOST_TOKENS).then_some(lexer.tokens)
}

/// The words of the code, as opposed to its strings and comments.
pub fn names_in(text: &Rope, language: &'static Language) -> FxHashSet<String> {
    let source = String::from(text);
    let Some(tokens) = tokens(&source, language) else { return FxHashSet::default() };
    let words = (0..tokens.tokens.len()).filter(|&at| tokens.kind(at) == Some(Kind::Word));
    words.map(|at| tokens.text(at).into()).collect()
}

/// Lets `read` look up the numbers that the code gives names to. `None` for a file that is too large.
pub fn with_constants<T>(
    source: &str,
    language: &'static Language,
    read: impl FnOnce(&mut Constants) -> T,
) -> Option<T> {
    Some(read(&mut Constants::new(&tokens(source, language)?)))
}

/// The list of boards that this one is in.
pub fn pack(document: &Document, board: &Board) -> Option<Pack> {
    let source = String::from(&document.text);
    list::around(&tokens(&source, board.literal.as_ref()?.language)?, document, board)
}

/// The variable that this board is, if its name ends in a number.
pub fn variable(board: &Board) -> Option<Variable> {
    let source = String::from(&board.text);
    variable::of(&tokens(&source, board.literal.as_ref()?.language)?, board)
}

/// The text of the number, or of the x and y, that a key beside the board holds.
pub fn numbers_beside(board: &Board, key: &str) -> Option<Vec<Span>> {
    let (source, start) = (String::from(&board.text), board.literal_span()?.start);
    let tokens = &tokens(&source, board.literal.as_ref()?.language)?;
    // A bracket that is not written may start where the literal does, and still be around it.
    let mut starts = (tokens.index_at(start)..tokens.tokens.len()).take_while(|&at| tokens.span(at).start == start);
    let first = starts.find(|&at| tokens.candidate(at).is_some())?;
    KeyFinder::new(tokens, vec![key]).spans(first, tokens.enclosing(first))
}

/// `None` for a file with too much code to look into.
pub fn read(text: &Rope, host: &Host) -> Option<(Vec<Board>, Vec<Unread>)> {
    let (found, unread) = find(text, host, None)?;
    let new = |found| if let Found::New(board) = found { Some(*board) } else { None };
    Some((found.into_iter().filter_map(new).collect(), unread))
}

/// The boards after a change, their cells, and what cannot be read. `None` where there are no boards, or too many.
pub fn read_again(text: &Rope, host: &Host, earlier: &Boards) -> Option<(Boards, usize, Vec<Unread>)> {
    if text.len_bytes() > MAX_BYTES || text.len_lines() > MAX_LINES {
        return None;
    }
    let (mut boards, mut cells) = (Boards::none(text), 0);
    let (found, unread) = find(text, host, Some(earlier))?;
    for found in found {
        match found {
            Found::Kept(index, shift) => {
                cells += earlier.unmoved(index).0.cell_count();
                boards.keep(earlier, index..index + 1, shift);
            }
            Found::New(board) => {
                cells += board.cell_count();
                boards.add(vec![*board], Shift::default());
            }
        }
    }
    (boards.len() > 0 && cells <= MAX_CELLS).then_some((boards, cells, unread))
}

/// The boards after a change to these lines, and the cells of the changed one, if they lie inside one literal that is still one of its kind.
pub fn read_inside(
    text: &Rope,
    host: &Host,
    earlier: &Boards,
    changed: RangeInclusive<usize>,
    shift: Shift,
) -> Option<(Boards, usize)> {
    let index = earlier.index_at_line(*changed.start());
    let (old, lines) = (earlier.unmoved(index).0, earlier.lines(index));
    let is_alone = index + 1 == earlier.len() || earlier.lines(index + 1).start >= lines.end;
    let is_inside = lines.start < *changed.start() && changed.end() + 1 < lines.end;
    let has_plain_tokens =
        !host.language.quirks.iter().any(|quirk| matches!(quirk, Quirk::Blocks | Quirk::PhpTags | Quirk::ScriptTags));
    let is_within_limits = text.len_bytes() <= MAX_BYTES && text.len_lines() <= MAX_LINES;
    let was = old.literal.as_ref().filter(|_| is_alone && is_inside && has_plain_tokens && is_within_limits)?;
    let span = Some(was.span.start..was.span.end.checked_add_signed(shift.bytes)?)
        .filter(|span| span.len() <= LONGEST_LITERAL)?;
    let place = Shift::to_line(text, lines.start);
    let origin = place.bytes as usize;
    let part = Rope::from(text.byte_slice(origin..text.line_to_byte(shift.of_lines(&lines).end)));
    let source = " ".repeat(span.start) + &part.text_at(span.clone());
    let tokens = tokens(&source, host.language)?;
    // A stray bracket could pair with one outside the literal.
    let is_stray =
        |at: usize| matches!(tokens.kind(at), Some(Kind::Open(_) | Kind::Close)) && tokens.partner(at).is_none();
    let is_closed = tokens.directives.is_empty()
        && tokens.partner(0).is_some_and(|close| close + 1 == tokens.tokens.len() && !(0..close).any(is_stray));
    let candidate =
        is_closed.then(|| tokens.candidate(0))?.filter(|candidate| tokens.text_span(&candidate.part) == span)?;
    if unread::beside(&tokens, &candidate).is_some() {
        return None;
    }
    let board =
        Reading { text: &part, tokens: &tokens, candidate: &candidate, context: &was.context }.best_board(host)?;
    let kind =
        |board: &Board| board.literal.as_ref().map(|literal| (board.arrangement, literal.is_flat, board.spelling()));
    if kind(&board) != kind(old) {
        return None;
    }
    let key = key(&source[span.clone()], origin + span.start, origin, &was.context);
    let (mut boards, cells) = (Boards::none(text), board.cell_count());
    boards.keep(earlier, 0..index, Shift::default());
    boards.add(vec![Board { key, ..board }], place);
    boards.keep(earlier, index + 1..earlier.len(), shift);
    Some((boards, cells))
}

/// For a literal that begins at `start`, on a line that begins at `origin`.
fn key(literal: &str, start: usize, origin: usize, context: &Context) -> u64 {
    let mut hasher = FxHasher::default();
    (literal, start - origin, start == 0, context).hash(&mut hasher);
    hasher.finish()
}

fn find(text: &Rope, host: &Host, earlier: Option<&Boards>) -> Option<(Vec<Found>, Vec<Unread>)> {
    let source = String::from(text);
    let tokens = &tokens(&source, host.language)?;
    let mut search = Search {
        text,
        tokens,
        host,
        earlier: earlier.map(|boards| (boards, boards.keys().into_iter().zip(0..).collect())),
        parents: Vec::new(),
        siblings: Siblings::default(),
        keys: KeyFinder::new(tokens, host.claims.iter().flat_map(|format| format.keys.names()).collect()),
        found: Vec::new(),
        unread: Vec::new(),
    };
    let mut at = 0;
    while at < tokens.tokens.len() {
        at = search.step(at);
    }
    Some((search.found, search.unread.into_iter().map(|(unread, _)| unread).collect()))
}

/// A pass over a file's tokens.
struct Search<'a> {
    text: &'a Rope,
    tokens: &'a Tokens<'a>,
    host: &'a Host,
    /// The boards of the earlier version, and the index of each key.
    earlier: Option<(&'a Boards, FxHashMap<u64, usize>)>,
    parents: Vec<Parent>,
    siblings: Siblings,
    keys: KeyFinder<'a>,
    found: Vec<Found>,
    /// With the text of the whole literal.
    unread: Vec<(Unread, Span)>,
}

impl Search<'_> {
    /// Looks at what starts at this token, and returns the next one to look at.
    fn step(&mut self, at: usize) -> usize {
        let (tokens, boards) = (self.tokens, self.found.len());
        let candidate = tokens.candidate(at);
        if let Some(candidate) = &candidate {
            self.take(candidate);
        }
        let is_claimed = !self.host.claims.is_empty();
        if is_claimed
            && self.found.len() == boards
            && let Some(attempt) = unread::attempt(tokens, at)
        {
            self.note_unread(&attempt.readable, attempt.obstacle, attempt.span);
        }
        // A literal of a board's shape holds no other.
        if let Some(candidate) = candidate {
            return candidate.part.end;
        }
        match tokens.tokens[at].kind {
            Kind::Open(_) if tokens.partner(at).is_some() => self.parents.push(Parent { open: at, commas: 0 }),
            Kind::Close => _ = self.parents.pop_if(|parent| Some(parent.open) == tokens.partner(at)),
            Kind::Mark(b',') => self.parents.last_mut().into_iter().for_each(|parent| parent.commas += 1),
            _ => {}
        }
        at + 1
    }

    fn take(&mut self, candidate: &Candidate) {
        let (text, tokens) = (self.text, self.tokens);
        let span = tokens.text_span(&candidate.part);
        if span.len() > LONGEST_LITERAL {
            return self.note_unread(candidate, Obstacle::TooLong, tokens.span(candidate.part.start));
        }
        match unread::beside(tokens, candidate) {
            // A guess claims nothing of the whole board, so a part of one will do.
            Some((obstacle, _)) if obstacle != Obstacle::Directive && self.host.claims.is_empty() => {}
            Some((obstacle, span)) => return self.note_unread(candidate, obstacle, span),
            None => {}
        }
        let mut context = tokens.context(candidate, &self.parents, &mut self.siblings);
        context.beside = self.keys.stated(candidate.part.start, self.parents.iter().rev().map(|parent| parent.open));
        let line = text.byte_to_line(span.start);
        let origin = text.line_to_byte(line);
        let key = key(&tokens.source[span.clone()], span.start, origin, &context);
        let kept = self.earlier.as_ref().and_then(|(boards, by_key)| {
            let index = *by_key.get(&key)?;
            let lines = line as isize - boards.lines(index).start as isize;
            Some(Found::Kept(index, Shift { lines, bytes: origin as isize - boards.origin(index) as isize }))
        });
        let reading = Reading { text, tokens, candidate, context: &context };
        let new = || reading.best_board(self.host).map(|board| Found::New(Box::new(Board { key, ..board })));
        if let Some(found) = kept.or_else(new) {
            // What holds a board is a list of them, and no broken board itself.
            self.unread.pop_if(|(_, literal)| literal.contains(&span.start));
            self.found.push(found);
        }
    }

    /// `readable` is what can be read of a literal.
    fn note_unread(&mut self, readable: &Candidate, obstacle: Obstacle, span: Span) {
        let (text, tokens) = (self.text, self.tokens);
        let literal = tokens.text_span(&readable.part);
        // The parts of one board have at most a line between them.
        let is_noted = |(earlier, whole): &(Unread, Span)| {
            let is_near = text.byte_to_line(literal.start) <= text.byte_to_line(whole.end) + 2;
            let is_between = earlier.span.start >= whole.end && span.end <= literal.start;
            whole.contains(&literal.start) || earlier.span == span || (is_near && is_between)
        };
        if self.host.claims.is_empty() || self.unread.last().is_some_and(is_noted) {
            return;
        }
        let context = tokens.context(readable, &self.parents, &mut self.siblings);
        let reading = Reading { text, tokens, candidate: &readable.sample(), context: &context };
        // Not even a sample can be taken of one huge string, so only `names` can tell that it is a board.
        let is_meant = if literal.len() > LONGEST_LITERAL && matches!(readable.shape, shapes::Shape::Lines(_)) {
            reading.named_formats(self.host).any(|format| !format.names.is_empty())
        } else {
            reading.claimed_board(self.host).is_some_and(|board| board.width > 2)
        };
        if is_meant {
            self.unread.push((Unread { obstacle, span, title: context.title }, literal));
        }
    }
}
