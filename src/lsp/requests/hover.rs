//! Hover on a cell or on the size line.

use tower_lsp::lsp_types::{Hover, HoverContents, MarkupContent, MarkupKind, Position};

use crate::board::{Board, Cell, Value};
use crate::format::{Role, Tile};
use crate::lsp::snapshot::Snapshot;
use crate::project::art;
use crate::text::wording::{count, is_invisible, listed, printable, quoted};

const LONGEST_SHOWN: usize = 400;
const PICTURE_SIDE: u32 = 48;

pub fn hover(snapshot: &Snapshot, position: Position) -> Option<Hover> {
    let offset = snapshot.positions().offset(position);
    let board = snapshot.board_under(offset)?;
    let size_span = board.header.size_span().or_else(|| board.malformed_size());
    let (span, paragraphs) = match size_span.filter(|span| (span.start..=span.end).contains(&offset)) {
        Some(span) => (span, vec![size(board)]),
        None => {
            let cell = board.cell_at(offset)?;
            (board.span_of(cell), describe(snapshot, board, cell, board.written(cell)?))
        }
    };
    let kind = if snapshot.can.plain_hover { MarkupKind::PlainText } else { MarkupKind::Markdown };
    Some(Hover {
        contents: HoverContents::Markup(MarkupContent { kind, value: paragraphs.join("\n\n") }),
        range: Some(snapshot.range(span)),
    })
}

fn size(board: &Board) -> String {
    let rows = count(board.rows.len(), "row");
    let actual = match board.common_width() {
        _ if board.value_count().is_some() => count(board.cell_count(), "value"),
        Some(width) => format!("{width}×{} ({rows} of {width})", board.rows.len()),
        None if board.rows.is_empty() => rows,
        None => format!("{rows} of different lengths"),
    };
    match board.header.size() {
        Some((width, height)) => {
            format!("Declared: {width}×{height} ({width} wide, {height} high)\n\nActual: {actual}")
        }
        None => format!("Declared: no sound size\n\nActual: {actual}"),
    }
}

fn describe(snapshot: &Snapshot, board: &Board, cell: Cell, value: Value) -> Vec<String> {
    let literal = |text: &str| if snapshot.can.plain_hover { quoted(text) } else { code_span(text) };
    let name = match board.tile(value) {
        Some(tile) => format!(" · {}", tile_name(tile, literal)),
        None if board.format.has_legend() => " · not in the legend".into(),
        None => String::new(),
    };
    let mut paragraphs = vec![format!("{cell} · {}{name}", literal(board.text_of(value)))];
    if let Some(sprite) = snapshot.sprite(board, value).filter(|_| snapshot.can.shows_images) {
        paragraphs.push(format!("![](data:image/png;base64,{})", art::encoded(&sprite.scaled(PICTURE_SIDE))));
    }
    if board.role(value) == Role::Platform {
        let run = board.run_at(cell.x as usize, cell.y as usize);
        paragraphs.push(format!("Platform from {}, length {}", Cell::at(run.start, cell.y as usize), run.len()));
    }
    let linked = board.linked(cell);
    if let Some(other) = linked.first().and_then(|&other| board.tile_at(other)) {
        let verb = match board.role(value) {
            Role::Key | Role::Switch | Role::Plate => "Works the",
            Role::Door | Role::Gate => "Worked by the",
            Role::Teleporter => "Leads to the",
            _ => "Reached from the",
        };
        let cells =
            listed(linked.iter().take(8).map(Cell::to_string).chain((linked.len() > 8).then(|| "more".into())), "and");
        paragraphs.push(format!("{verb} {} at {cells}", tile_name(other, literal)));
    }
    paragraphs.push(format!(
        "{} on this {}×{} board",
        count(board.count(value), "such cell"),
        board.width,
        board.height
    ));
    // Only what the diagnostics have already searched: a hover never waits for a search.
    let judgement = snapshot.analysis(board).known_judgement();
    paragraphs.extend(judgement.as_ref().and_then(|known| known.finding.reach()).and_then(|reach| {
        match reach.steps_to(cell) {
            Some(0) => Some("The player starts here".into()),
            Some(steps) => Some(format!("{} from the start", count(steps, crate::play::game::of(&reach.grid).unit()))),
            None => reach.is_cut_off(cell).then(|| "Cannot be reached from the start".into()),
        }
    }));
    paragraphs
}

fn tile_name(tile: &Tile, literal: impl Fn(&str) -> String) -> String {
    if tile.name.chars().all(|c| c.is_alphanumeric() || matches!(c, ' ' | '-' | ',')) {
        tile.name.clone()
    } else {
        literal(&tile.name)
    }
}

/// Markdown that shows the text as it is: inside a code span nothing is markup, if no run of backticks closes it.
fn code_span(text: &str) -> String {
    if text.chars().all(is_invisible) {
        return quoted(text);
    }
    let mut shown: String = printable(text).chars().take(LONGEST_SHOWN).collect();
    shown.extend(text.chars().nth(LONGEST_SHOWN).map(|_| '…'));
    let fence = "`".repeat(shown.split(|c| c != '`').map(str::len).max().unwrap_or(0) + 1);
    let gap = if fence.len() > 1 { " " } else { "" };
    format!("{fence}{gap}{shown}{gap}{fence}")
}
