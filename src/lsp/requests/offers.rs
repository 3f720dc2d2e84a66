//! Which edits and commands make sense at a cursor or a selection. They come in order of use, and the first few are shown.

use clap::ValueEnum;
use serde_json::{Value, json};

use super::selection::{Area, area};
use crate::board::{Board, Cell};
use crate::edit::{Edit, Region, SpellingChoice};
use crate::format::Role;
use crate::text::wording::quoted;
use crate::text::{Lines, Span};

pub enum Offer {
    Edit(Edit),
    /// A server command and its keys.
    Command(&'static str, Value),
    /// A server command whose keys the client asks for, with these defaults.
    Prompt(&'static str, Value),
}

/// `is_on_fault` keeps the list to the basic edits, so that it does not bury the fixes.
pub fn offers(board: &Board, selection: &Span, prompts: bool, is_on_fault: bool) -> Vec<(String, Offer)> {
    if board.rows.is_empty() || board.width == 0 {
        return Vec::new();
    }
    let area = area(board, selection);
    let value = area.and_then(|area| board.written(area.anchor)).map(|value| board.text_of(value));
    let edits = |edits: Vec<(String, Edit)>| edits.into_iter().map(|(title, edit)| (title, Offer::Edit(edit)));
    let mut offers = match area.zip(value) {
        Some((area, value)) => edits(basics(board, area, value)).collect(),
        None if prompts => prompted(board, None, ""),
        None => Vec::new(),
    };
    offers.extend(board.format.empty().map(|_| ("Clear level".into(), Offer::Edit(Edit::Clear))));
    // What concerns the whole board is offered above it, and with all of it selected.
    let is_above = selection.start < board.text.line_start(board.rows[0].line());
    let is_whole = |area: Area| {
        area.width * area.height > 1 && (area.width, area.height) == (board.width as i64, board.rows.len() as i64)
    };
    if !is_on_fault && area.map_or(is_above, is_whole) {
        offers.extend(whole_board(board, prompts));
    }
    offers.extend(value.filter(|_| area.is_some_and(|area| area.width * area.height == 1)).map(|value| {
        (format!("Find {}", quoted(value)), Offer::Command("gridls.findValue", json!({ "value": value })))
    }));
    // A plugin has a lens for this.
    if board.format.has_aim() && !prompts && area.is_none_or(|area| area.width * area.height == 1) {
        offers.push(("Play solution".into(), Offer::Command("gridls.playback", json!({}))));
    }
    if is_on_fault {
        return offers;
    }
    offers.extend(area.zip(value).into_iter().flat_map(|(area, value)| edits(painting(board, area, value))));
    offers.extend(value.filter(|_| prompts).into_iter().flat_map(|value| prompted(board, area, value)));
    offers
}

/// Whether more than one cell may hold a value.
fn may_repeat(board: &Board, value: &str) -> bool {
    let format = &board.format;
    !format.has_legend() || format.tile(value).is_some_and(|tile| tile.max != Some(1) && !tile.role.is_start())
}

/// Platform, item and set-row, which are always at hand.
fn basics(board: &Board, Area { anchor, corner, width, height }: Area, value: &str) -> Vec<(String, Edit)> {
    let (format, Cell { x, y }) = (&board.format, corner);
    let has_platform = board.contains(corner) && height == 1 && format.first(Role::Platform).is_some();
    let has_item = board.contains(anchor) && format.first(Role::Item).is_some();
    let basics = [
        has_platform
            .then(|| (format!("Add platform at {corner}, length {width}"), Edit::Platform { x, y, length: width })),
        has_item.then(|| (format!("Add item at {anchor}"), Edit::Item { x: anchor.x, y: anchor.y })),
        may_repeat(board, value)
            .then(|| (format!("Set row {y} to {}", quoted(value)), Edit::SetRow { y, value: value.into() })),
    ];
    basics.into_iter().flatten().collect()
}

fn painting(board: &Board, Area { corner, width, height, .. }: Area, value: &str) -> Vec<(String, Edit)> {
    let (format, Cell { x, y }) = (&board.format, corner);
    let (is_tile, is_inside, empty) = (may_repeat(board, value), board.contains(corner), format.empty());
    let mut edits = Vec::new();
    let mut offer = |applies: bool, title: String, edit: Edit| edits.extend(applies.then_some((title, edit)));
    if width * height > 1 {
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
        offer(
            is_crop,
            format!("Resize to the selection, {width}×{height}"),
            Edit::Resize { width, height, keep_border: false },
        );
        let region = Some(Region { x, y, width, height });
        let outline =
            format.wall().filter(|_| width.min(height) > 2).map(|wall| Edit::Border { value: wall.value.clone() });
        let turns = [
            (width > 1).then_some(Edit::FlipX),
            (height > 1).then_some(Edit::FlipY),
            (width == height).then_some(Edit::Rotate),
        ];
        for edit in outline.into_iter().chain(turns.into_iter().flatten()).map(|edit| edit.within(region)) {
            offer(is_inside, edit.label(), edit);
        }
        return edits;
    }
    // At the left edge the cursor means its row, and at the top its column.
    let is_last = |at: i64, size: usize| at as usize + 1 == size;
    let rows = [
        (
            empty.is_some() && is_last(y, board.rows.len()),
            "Insert row below".into(),
            Edit::InsertRow { y: y + 1, keep_border: true },
        ),
        (empty.is_some(), "Insert row above".into(), Edit::InsertRow { y, keep_border: true }),
        (board.rows.len() > 1, format!("Delete row {y}"), Edit::DeleteRow { y }),
    ];
    let columns = [
        (
            empty.is_some() && is_last(x, board.width),
            "Insert column to the right".into(),
            Edit::InsertColumn { x: x + 1, keep_border: true },
        ),
        (empty.is_some() && is_inside, "Insert column to the left".into(), Edit::InsertColumn { x, keep_border: true }),
        (is_inside && board.width > 1, format!("Delete column {x}"), Edit::DeleteColumn { x }),
    ];
    let flood = empty.map(|empty| {
        (
            is_inside && empty != value,
            format!("Flood this area with {}", quoted(empty)),
            Edit::Flood { x, y, value: empty.into() },
        )
    });
    let (first, second) = if y == 0 && x > 0 { (columns, rows) } else { (rows, columns) };
    let (inner, outer) = if x > 0 && y > 0 { (flood, None) } else { (None, flood) };
    inner
        .into_iter()
        .chain(first)
        .chain(second)
        .chain(outer)
        .for_each(|(applies, title, edit)| offer(applies, title, edit));
    edits
}

/// The basics again, for a plugin to ask their keys.
fn prompted(board: &Board, area: Option<Area>, value: &str) -> Vec<(String, Offer)> {
    let (Cell { x, y }, length) = area.map_or((Cell::default(), 1), |area| (area.corner, area.width));
    let has = |role: Role| board.format.first(role).is_some();
    let offers = [
        (has(Role::Platform), "Add platform…", "gridls.addPlatform", json!({ "x": x, "y": y, "length": length })),
        (has(Role::Item), "Add item…", "gridls.addItem", json!({ "x": x, "y": y })),
        (true, "Set row…", "gridls.setRow", json!({ "y": y, "value": value })),
    ];
    let offers = offers.into_iter().filter(|offer| offer.0);
    offers.map(|(_, title, command, defaults)| (title.into(), Offer::Prompt(command, defaults))).collect()
}

fn whole_board(board: &Board, prompts: bool) -> Vec<(String, Offer)> {
    let mut edits: Vec<(String, Edit)> = Vec::new();
    if board.common_width().is_some() || board.format.ragged {
        let turns = [
            ("Flip left to right", Edit::FlipX),
            ("Flip top to bottom", Edit::FlipY),
            ("Rotate clockwise", Edit::Rotate),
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
    // Only a plugin can ask for numbers.
    if prompts {
        let defaults = json!({ "width": board.width, "height": board.height });
        offers.insert(0, ("Resize…".into(), Offer::Prompt("gridls.resize", defaults)));
    }
    offers
}
