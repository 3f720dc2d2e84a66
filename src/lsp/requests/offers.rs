//! Which edits and commands make sense at a cursor or a selection. The list is kept short enough to read.

use clap::ValueEnum;
use serde_json::{Value, json};

use crate::board::{Board, Cell};
use crate::edit::{Edit, SpellingChoice};
use crate::format::{Movement, Role};
use crate::text::wording::quoted;
use crate::text::{Lines, Span};

pub enum Offer {
    Edit(Edit),
    /// A server command and its keys.
    Command(&'static str, Value),
    /// A server command whose keys the client asks for, with these defaults.
    Prompt(&'static str, Value),
}

/// The cursor's cell, or the rectangle between the two ends of a selection.
#[derive(Clone, Copy)]
struct Area {
    /// Where the selection starts in the text.
    anchor: Cell,
    corner: Cell,
    width: i64,
    height: i64,
}

fn area(board: &Board, selection: &Span) -> Option<Area> {
    let text = &board.text;
    let inside = |cell: Cell| Cell { x: cell.x.min(board.width as i64 - 1), y: cell.y };
    if selection.is_empty() {
        return board.cell_at(selection.start).map(|anchor| Area { anchor, corner: anchor, width: 1, height: 1 });
    }
    // A selection may start in the header and end in the prose, or on the gap after a cell.
    let rows = board.row_span(0).start..board.row_span(board.rows.len() - 1).end;
    let (start, end) = (selection.start.max(rows.start), selection.end.min(rows.end));
    let first = board.cell_at(start).filter(|_| start < end)?;
    let is_after = board.span_of(first).end <= start && board.written(first.plus((1, 0))).is_some();
    let anchor = first.plus((i64::from(is_after), 0));
    let last = board.cell_at(text.char_to_byte(text.byte_to_char(end - 1))).unwrap_or(anchor);
    let (a, b) = (inside(anchor), inside(last));
    Some(Area {
        anchor,
        corner: Cell { x: a.x.min(b.x), y: a.y },
        width: (a.x - b.x).abs() + 1,
        height: (b.y - a.y).max(0) + 1,
    })
}

pub fn offers(board: &Board, selection: &Span, prompts: bool) -> Vec<(String, Offer)> {
    if board.rows.is_empty() || board.width == 0 {
        return Vec::new();
    }
    let area = area(board, selection);
    let value = area.and_then(|area| board.written(area.anchor)).map(|value| board.text_of(value));
    let mut offers = Vec::new();
    if let Some((area, value)) = area.zip(value) {
        offers.extend(painting(board, area, value).into_iter().map(|(title, edit)| (title, Offer::Edit(edit))));
    }
    if board.format.empty().is_some() {
        offers.push(("Clear level".into(), Offer::Edit(Edit::Clear)));
    }
    offers.extend(value.map(|value| {
        (format!("Find {}", quoted(value)), Offer::Command("gridls.findValue", json!({ "value": value })))
    }));
    if board.format.has_aim() && (board.format.movement != Movement::Push || !board.stored_moves.is_empty()) {
        offers.push(("Play solution".into(), Offer::Command("gridls.playback", json!({}))));
    }
    if prompts {
        offers.extend(prompted(board, area, value.unwrap_or_default()));
    }
    // What concerns the whole board is offered at its top left corner, above it, and with all of it selected.
    let is_above = selection.start < board.text.line_start(board.rows[0].line());
    let is_whole = |area: Area| {
        area.corner == Cell::default()
            && [(1, 1), (board.width as i64, board.rows.len() as i64)].contains(&(area.width, area.height))
    };
    if area.map_or(is_above, is_whole) {
        offers.extend(whole_board(board, prompts));
    }
    offers
}

fn painting(board: &Board, Area { anchor, corner, width, height }: Area, value: &str) -> Vec<(String, Edit)> {
    let (format, Cell { x, y }) = (&board.format, corner);
    let is_tile = !format.has_legend() || format.tile(value).is_some();
    let is_one_cell = width * height == 1;
    let empty = format.empty();
    let mut edits = Vec::new();
    let mut offer = |applies: bool, title: String, edit: Edit| edits.extend(applies.then_some((title, edit)));

    let is_inside = board.contains(corner);
    offer(
        is_inside && height == 1 && format.platform().is_some(),
        format!("Add platform at {corner}, length {width}"),
        Edit::Platform { x, y, length: width },
    );
    offer(
        board.contains(anchor) && format.first(Role::Item).is_some(),
        format!("Add item at {anchor}"),
        Edit::Item { x: anchor.x, y: anchor.y },
    );
    offer(is_tile, format!("Set row {y} to {}", quoted(value)), Edit::SetRow { y, value: value.into() });
    if !is_one_cell {
        let mut values = Vec::from_iter(is_tile.then_some(value));
        let solid = format.platform().filter(|_| height > 1).map(|tile| tile.value.as_str());
        values.extend([solid, empty].into_iter().flatten().filter(|&other| other != value));
        for value in values {
            offer(
                is_inside,
                format!("Fill {width}×{height} with {}", quoted(value)),
                Edit::Fill { x, y, width, height, value: value.into() },
            );
        }
        let is_crop =
            corner == Cell::default() && height > 1 && (width, height) != (board.width as i64, board.rows.len() as i64);
        offer(is_crop, format!("Resize to the selection, {width}×{height}"), Edit::Resize { width, height });
        return edits;
    }
    if let Some(empty) = empty {
        offer(
            is_inside && empty != value,
            format!("Flood this area with {}", quoted(empty)),
            Edit::Flood { x, y, value: empty.into() },
        );
        offer(true, "Insert row above".into(), Edit::InsertRow { y });
        offer(y as usize + 1 == board.rows.len(), "Insert row below".into(), Edit::InsertRow { y: y + 1 });
        offer(is_inside, "Insert column to the left".into(), Edit::InsertColumn { x });
        offer(x as usize + 1 == board.width, "Insert column to the right".into(), Edit::InsertColumn { x: x + 1 });
    }
    offer(board.rows.len() > 1, format!("Delete row {y}"), Edit::DeleteRow { y });
    offer(is_inside && board.width > 1, format!("Delete column {x}"), Edit::DeleteColumn { x });
    edits
}

fn prompted(board: &Board, area: Option<Area>, value: &str) -> Vec<(String, Offer)> {
    let (Cell { x, y }, width, height) =
        area.map_or((Cell::default(), 1, 1), |area| (area.corner, area.width, area.height));
    let offers = [
        (
            board.format.platform().is_some(),
            "Add platform…",
            "gridls.addPlatform",
            json!({ "x": x, "y": y, "length": width }),
        ),
        (board.format.first(Role::Item).is_some(), "Add item…", "gridls.addItem", json!({ "x": x, "y": y })),
        (true, "Set row…", "gridls.setRow", json!({ "y": y, "value": value })),
        (
            width * height > 1,
            "Fill…",
            "gridls.fill",
            json!({ "x": x, "y": y, "width": width, "height": height, "value": value }),
        ),
        (true, "Find…", "gridls.findValue", json!({ "value": value })),
    ];
    offers
        .into_iter()
        .filter(|offer| offer.0)
        .map(|(_, title, command, defaults)| (title.into(), Offer::Prompt(command, defaults)))
        .collect()
}

fn whole_board(board: &Board, prompts: bool) -> Vec<(String, Offer)> {
    let mut edits: Vec<(String, Edit)> = Vec::new();
    if board.common_width().is_some() || board.format.ragged {
        let turns = [
            ("Flip left to right", Edit::FlipX),
            ("Flip top to bottom", Edit::FlipY),
            ("Rotate clockwise", Edit::Rotate),
            ("Transpose", Edit::Transpose),
        ];
        edits.extend(turns.map(|(title, edit)| (title.into(), edit)));
    }
    edits.extend(
        board.format.wall().map(|wall| {
            (format!("Draw a border of {}", quoted(&wall.value)), Edit::Border { value: wall.value.clone() })
        }),
    );
    let layouts =
        SpellingChoice::value_variants().iter().filter(|layout| layout.suits(board) && !layout.is_used_by(board));
    edits.extend(layouts.map(|&spelling| (format!("Convert to {}", spelling.name()), Edit::Convert { spelling })));

    let mut offers: Vec<_> = edits.into_iter().map(|(title, edit)| (title, Offer::Edit(edit))).collect();
    // Only a plugin can ask for numbers, or reach the clipboard.
    if prompts {
        offers.push((
            "Resize…".into(),
            Offer::Prompt("gridls.resize", json!({ "width": board.width, "height": board.height })),
        ));
        for language in ["Java", "Python", "C", "JSON"] {
            let title = format!("Copy as a {language} array");
            offers.push((title, Offer::Command("gridls.copyAs", json!({ "language": language.to_lowercase() }))));
        }
    }
    offers
}
