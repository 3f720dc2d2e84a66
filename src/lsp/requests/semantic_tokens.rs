//! Tiles coloured by role. Runs are merged, floor is skipped and the answer is capped: editors freeze on a token a cell.

use tower_lsp::lsp_types::{
    Range, SemanticToken, SemanticTokenType, SemanticTokens, SemanticTokensFullOptions, SemanticTokensLegend,
    SemanticTokensOptions,
};

use crate::board::Board;
use crate::format::Role;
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
        Role::BoxOnTarget => Some(7),
    }
}

pub fn options() -> SemanticTokensOptions {
    let legend = SemanticTokensLegend {
        token_types: TYPES.into(),
        token_modifiers: Role::LOOKS.map(|(name, _)| name.into()).into(),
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

fn of_row(board: &Board, y: usize) -> impl Iterator<Item = Token> {
    let has_tokens = board.rows[y].counts().any(|(value, _)| token_type(board.role(value)).is_some());
    has_tokens.then(|| board.places(y)).into_iter().flat_map(move |places| {
        let mut x = 0;
        // A token may not span lines, and a flowing row may.
        board.rows[y].cells().chunk_by(|a, b| a == b && !board.flows).filter_map(move |run| {
            x += run.len();
            let role = board.role(run[0]);
            Some((token_type(role).map(|_| places.run(x - run.len()..x))?, token_type(role)?, 1 << role as u32))
        })
    })
}

pub fn tokens(snapshot: &Snapshot, range: Option<Range>) -> SemanticTokens {
    let lines = range.map_or(0..=usize::MAX, super::lines_of);
    let of_board = |board| {
        let board: &Board = board;
        let mut sizes: Vec<Token> =
            board.header.width.iter().chain(&board.header.height).map(|number| (number.span.clone(), 0, 0)).collect();
        sizes.sort_by_key(|(span, ..)| span.start);
        sizes.into_iter().chain(board.rows_within(&lines).flat_map(move |y| of_row(board, y)))
    };
    let (mut data, mut previous, mut done) = (Vec::new(), Range::default(), 0);
    for (span, token_type, token_modifiers_bitset) in
        snapshot.boards_within(lines.clone()).iter().flat_map(of_board).take(MOST_TOKENS)
    {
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
