//! Hover and Go to Definition on a number that `gridls.toml` takes from the game's code.

use ropey::Rope;
use tower_lsp::lsp_types::{
    Hover, HoverContents, Location, MarkupContent, MarkupKind, TextDocumentPositionParams, Url,
};

use crate::lsp::config_report;
use crate::lsp::position::Positions;
use crate::lsp::session::Session;
use crate::project::absolute;
use crate::text::wording::printable;

pub fn at(session: &Session, place: &TextDocumentPositionParams) -> Option<(Hover, Location)> {
    let (state, encoding) = (session.lock(), session.client.can().encoding);
    let open = state.documents.get(&place.text_document.uri).filter(|open| open.is_config())?;
    let positions = Positions { text: &open.text, encoding, line_starts: open.line_starts.as_deref() };
    let (offset, (config, sources)) = (positions.offset(place.position), config_report::as_typed(&state, open));
    let number = config.ok()?.references.into_iter().find(|number| number.span.contains(&offset))?;

    let path = absolute(&open.path.as_ref()?.parent()?.join(&number.file));
    let source = Rope::from_str(sources.text(&path)?);
    let range = Positions { text: &source, encoding, line_starts: None }.range(number.constant.span);
    let (name, file, line) = (printable(&number.name), printable(&number.file), range.start.line + 1);
    let value = format!("{name} is {}, from line {line} of {file}.", number.constant.value);
    let contents = HoverContents::Markup(MarkupContent { kind: MarkupKind::PlainText, value });
    let hover = Hover { contents, range: Some(positions.range(number.span)) };
    Some((hover, Location::new(Url::from_file_path(path).ok()?, range)))
}
