//! The slips in a maze with walls between its cells, and how each is mended.

use crate::board::fact::Flaw;
use crate::board::lattice::{Lattice, Slip};
use crate::board::scan::Scan;
use crate::board::{Board, Cell, Fact};
use crate::text::wording::{count, quoted};
use crate::text::{Lines, Span, TextEdit, shifted};

/// Past this many facts, no more slips are looked into.
const MOST_NOTED: usize = 1000;

/// The board has the rows above this line.
pub fn note(board: &mut Board, line: usize, scan: &Scan, lattice: Lattice) {
    let Some(fence) = scan.fence.as_ref().filter(|fence| !fence.slips.is_empty() && board.facts.len() < MOST_NOTED)
    else {
        return;
    };
    let (start, text) = (board.text.line_start(line) + scan.lead as usize, board.text.line_text(line));
    let row = &text[scan.lead as usize..];
    let room_at = |span: &Span| Some(Cell::at(lattice.column_after(&row[..span.start]), board.rows.len()));
    let in_file = |(title, edit): (String, TextEdit)| (title, TextEdit::replace(shifted(edit.span, start), edit.text));
    // One character too many or too few moves all that follows it, so that is one slip.
    let first = &fence.slips[0].1;
    let is_shifted = row.trim_end().chars().count() != lattice.length();
    let flaws: Vec<Flaw> = match is_shifted.then(|| realigned(row, first, lattice)).flatten() {
        Some(fix) => {
            let off = if fix.1.text.is_empty() { "too many" } else { "too few" };
            let message = format!("This line has a character {off}, so its walls do not meet the posts.");
            vec![Flaw { span: shifted(first.clone(), start), cell: room_at(first), message, fixes: vec![in_file(fix)] }]
        }
        None => {
            let flaw = |(slip, span): &(Slip, Span)| {
                let (message, fixes) = described(*slip, row, span, lattice);
                let fixes = fixes.into_iter().map(in_file).collect();
                Flaw { span: shifted(span.clone(), start), cell: room_at(span), message, fixes }
            };
            fence.slips.iter().take(if is_shifted { 1 } else { MOST_NOTED }).map(flaw).collect()
        }
    };
    board.facts.extend(flaws.into_iter().map(Fact::BrokenWall));
}

fn described(slip: Slip, row: &str, span: &Span, lattice: Lattice) -> (String, Vec<(String, TextEdit)>) {
    let (found, run) = (quoted(&row[span.clone()]), usize::from(lattice.run));
    let write = |title: &str, text: String| (title.into(), TextEdit::replace(span.clone(), text));
    match slip {
        Slip::MissingPost => {
            let post = char::from(lattice.post);
            let gap = (lattice.length() - 1).saturating_sub(row[..span.start].chars().count()) % (run + 1);
            let text = format!("{}{post}", " ".repeat(gap));
            (format!("A post, '{post}', is missing here."), vec![write("Put the post back", text)])
        }
        Slip::PartOfWall => (
            format!("This wall is drawn in part. A wall here is {} or as many spaces.", count(run, "dash")),
            vec![write("Complete the wall", "-".repeat(run)), write("Take the wall away", " ".repeat(run))],
        ),
        Slip::NoBar if &row[span.clone()] == "|" => (
            "This wall stands in a room, and not between two posts.".into(),
            vec![write("Take the wall away", " ".into())],
        ),
        Slip::NoBar => (
            format!("{found} stands between two rooms, where only '|' or a space can."),
            vec![write("Make it a wall", "|".into()), write("Make it a way through", " ".into())],
        ),
        Slip::PastTheEnd => {
            (format!("{found} is outside the maze, which is {} wide.", count(lattice.columns, "room")), Vec::new())
        }
    }
}

/// The one space or dash, added or taken away near the first slip, after which the line has none.
fn realigned(row: &str, slip: &Span, lattice: Lattice) -> Option<(String, TextEdit)> {
    let near = slip.start.saturating_sub(usize::from(lattice.run) + 1)..=slip.end.min(slip.start + 8);
    let mut places = near.rev().filter(|&at| row.is_char_boundary(at));
    let edit = places.find_map(|at| {
        let removal = row[at..].starts_with([' ', '-']).then(|| TextEdit::delete(at..at + 1));
        let mut edits = removal.into_iter().chain([" ", "-"].map(|text| TextEdit::insert(at, text)));
        edits.find(|edit| {
            let mended = format!("{}{}{}", &row[..edit.span.start], edit.text, &row[edit.span.end..]);
            let fence = lattice.fence(&mended);
            fence.slips.is_empty() && (fence.has_posts || edit.text != "-")
        })
    })?;
    Some(("Line the walls up with the posts".into(), edit))
}

pub fn note_missing_posts(board: &mut Board, line: usize, lattice: Lattice, is_above: bool) {
    if board.facts.len() >= MOST_NOTED {
        return;
    }
    let (span, ending) = (board.text.line_span(line), board.text.line_ending(line));
    let is_outer = board.rows.is_empty() || !is_above;
    let posts = " ".repeat(lattice.indent.into()) + &lattice.line_of_posts(|_| is_outer);
    let (side, edit) = if is_above {
        ("above", TextEdit::insert(span.start, format!("{posts}{ending}")))
    } else {
        ("below", TextEdit::insert(span.end, format!("{ending}{posts}")))
    };
    let message = format!("The line of posts {side} this row is missing.");
    board.facts.push(Fact::BrokenWall(Flaw { span, cell: None, message, fixes: vec![("Add the posts".into(), edit)] }));
}

pub fn note_extra_posts(board: &mut Board, line: usize) {
    let message = "No row of rooms stands between this line of posts and the one above.".into();
    let fixes = vec![("Remove this line".into(), TextEdit::delete(board.text.whole_lines(line..line + 1)))];
    board.facts.push(Fact::BrokenWall(Flaw { span: board.text.line_span(line), cell: None, message, fixes }));
}
