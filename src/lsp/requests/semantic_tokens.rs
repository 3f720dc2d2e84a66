//! Tiles coloured by role. Runs are merged, floor is skipped and the answer is capped: editors freeze on a token a cell.

use serde::Deserialize;
use serde_json::json;
use tower_lsp::jsonrpc::Result;
use tower_lsp::lsp_types::{
    Range, SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensFullOptions, SemanticTokensLegend,
    SemanticTokensOptions, Url,
};

use crate::board::{Board, Value};
use crate::format::Role;
use crate::lsp::session::Server;
use crate::lsp::snapshot::Snapshot;
use crate::text::Span;

const MOST_TOKENS: usize = 20_000;

/// Standard types, so that any theme has a colour for them. The role itself is the token's modifier.
const TYPES: [SemanticTokenType; 8] = [
    SemanticTokenType::NUMBER,
    SemanticTokenType::COMMENT,
    SemanticTokenType::TYPE,
    SemanticTokenType::KEYWORD,
    SemanticTokenType::FUNCTION,
    SemanticTokenType::STRING,
    SemanticTokenType::REGEXP,
    SemanticTokenType::ENUM_MEMBER,
];

fn token_type(role: Role) -> Option<u32> {
    match role {
        Role::Floor | Role::Void => None,
        Role::Wall => Some(1),
        Role::Platform | Role::OneWay | Role::Ladder => Some(2),
        Role::Start | Role::StartOnTarget => Some(3),
        Role::Goal | Role::Target => Some(4),
        Role::Item | Role::Box => Some(5),
        Role::Hazard | Role::Enemy => Some(6),
        Role::BoxOnTarget | Role::Switch | Role::Plate | Role::Gate => Some(7),
        Role::Key | Role::Door => Some(5),
        Role::Teleporter | Role::Landing => Some(3),
        Role::Arrow | Role::Ice | Role::Conveyor | Role::Crumbling | Role::Spring => Some(2),
        Role::Pit | Role::Unmodelled => Some(6),
    }
}

/// `one-way` is `oneWay`.
fn modifier(role: Role) -> String {
    let name = role.name();
    name.split('-')
        .enumerate()
        .map(|(nth, word)| if nth == 0 { word.into() } else { crate::text::wording::capitalised(word) })
        .collect()
}

pub fn options() -> SemanticTokensOptions {
    let legend = SemanticTokensLegend {
        token_types: TYPES.into(),
        token_modifiers: Role::ALL.map(|role| modifier(role).into()).into(),
    };
    SemanticTokensOptions {
        legend,
        range: Some(true),
        full: Some(SemanticTokensFullOptions::Bool(true)),
        ..Default::default()
    }
}

/// A span, its type and its modifiers.
type Token = (Span, u32, u32);

/// The runs of equal tiles in a row, but for floor and void that the legend gives no colour.
fn runs(board: &Board, y: usize) -> Vec<(Span, Value)> {
    let is_coloured = |value: Value| {
        board.tile(value).is_some_and(|tile| token_type(tile.role).is_some() || tile.colour != tile.role.colour())
    };
    if !board.rows[y].counts().any(|(value, _)| is_coloured(value)) {
        return Vec::new();
    }
    let (places, cells, mut x) = (board.places(y), board.rows[y].to_vec(), 0);
    // A token may not span lines, and a flowing row may.
    let runs = cells.chunk_by(|a, b| a == b && board.drawn_rows().contains(&y)).filter_map(|run| {
        x += run.len();
        is_coloured(run[0]).then(|| (places.run(x - run.len()..x), run[0]))
    });
    runs.take(MOST_TOKENS).collect()
}

fn of_row(board: &Board, y: usize) -> impl Iterator<Item = Token> {
    let token = |(span, value)| Some((span, token_type(board.role(value))?, 1 << board.role(value) as u32));
    runs(board, y).into_iter().filter_map(token)
}

#[derive(Deserialize)]
pub struct ColoursParams {
    uri: Url,
    range: Option<Range>,
}

/// The same runs, for a plugin that colours the text itself.
pub async fn colours(server: &Server, ColoursParams { uri, range }: ColoursParams) -> Result<serde_json::Value> {
    let Some(snapshot) = &server.session.snapshot(&uri) else { return Ok(serde_json::Value::Null) };
    snapshot.load_art().await;
    let lines = &range.map_or(0..=usize::MAX, super::lines_of);
    let coloured = |board: &Board, (span, value)| {
        let (role, colour) =
            (board.role(value), snapshot.sprite(board, value).map_or(board.colour(value), |sprite| sprite.main_colour));
        json!({ "range": snapshot.range(span), "role": role, "color": colour.to_string(), "own": colour != role.colour() })
    };
    let rows =
        snapshot.boards_within(lines.clone()).flat_map(|board| board.rows_within(lines).map(move |y| (board, y)));
    let runs = rows.flat_map(|(board, y)| runs(board, y).into_iter().map(move |run| coloured(board, run)));
    Ok(json!({ "version": snapshot.version, "runs": runs.take(MOST_TOKENS).collect::<Vec<_>>() }))
}

pub fn tokens(snapshot: &Snapshot, range: Option<Range>) -> SemanticTokens {
    let lines = range.map_or(0..=usize::MAX, super::lines_of);
    let of_board = |board| {
        let board: &Board = board;
        let sizes = board.header.width.iter().chain(&board.header.height);
        let sizes = sizes.filter_map(|number| Some((number.span.clone()?, 0, 0)));
        sizes.chain(board.rows_within(&lines).flat_map(move |y| of_row(board, y)))
    };
    let mut found: Vec<Token> = snapshot.boards_within(lines.clone()).flat_map(of_board).take(MOST_TOKENS).collect();
    // A size may stand above or below its rows.
    found.sort_by_key(|(span, ..)| span.start);
    let (mut data, mut previous, mut done) = (Vec::new(), Range::default(), 0);
    for (span, token_type, token_modifiers_bitset) in found {
        let range = snapshot.range(span.clone());
        // The cells of a run-length group share their text.
        if span.start < done || range.start.line != range.end.line || !lines.contains(&(range.start.line as usize)) {
            continue;
        }
        let delta_line = range.start.line - previous.start.line;
        let delta_start = range.start.character - if delta_line == 0 { previous.start.character } else { 0 };
        data.push(SemanticToken {
            delta_line,
            delta_start,
            length: range.end.character - range.start.character,
            token_type,
            token_modifiers_bitset,
        });
        (previous, done) = (range, span.end);
    }
    SemanticTokens { result_id: None, data }
}
