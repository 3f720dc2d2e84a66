//! One file a request, or a few that belong together.

mod arguments;
pub mod boards;
pub mod code_action;
pub mod code_lens;
pub mod completion;
pub mod editing;
pub mod execute_command;
pub mod find;
pub mod formatting;
pub mod hover;
pub mod images;
pub mod inlay_hint;
pub mod internal;
pub mod legend;
pub mod live;
pub mod new_level;
pub mod numbers;
mod offers;
pub mod preview;
pub mod rename;
mod searching;
mod selection;
pub mod semantic_tokens;

use std::ops::RangeInclusive;

use tower_lsp::lsp_types::Range;

fn lines_of(range: Range) -> RangeInclusive<usize> {
    range.start.line as usize..=range.end.line.max(range.start.line) as usize
}
