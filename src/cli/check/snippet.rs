//! A diagnostic as a compiler would print it.

use annotate_snippets::{AnnotationKind, Group, Level, Origin, Renderer, Snippet};
use ropey::Rope;

use crate::cli::file::place;
use crate::format::Severity;
use crate::rules::Diagnostic;
use crate::text::Lines;
use crate::text::wording::printable;

const MOST_LINES: usize = 3;
/// A longer line is not quoted: 200 snippets would each go through all of it.
const LONGEST_LINE: usize = 8192;

#[derive(Clone, Copy)]
pub struct Style {
    pub has_colour: bool,
}

pub fn render(path: &str, text: &Rope, diagnostic: &Diagnostic, style: Style) -> String {
    let level = match diagnostic.severity {
        Severity::Error => Level::ERROR,
        Severity::Warning => Level::WARNING,
        _ => Level::HELP.with_name("hint"),
    };
    let (path, span) = (printable(path), &diagnostic.span);
    let group = Group::with_title(level.primary_title(&diagnostic.message).id(diagnostic.code.name()));

    // The rows around it are what a row is measured against.
    let (first, last) = (text.byte_to_line(span.start), text.byte_to_line(span.end.saturating_sub(1).max(span.start)));
    let last = last.min(first + MOST_LINES - 1);
    let has_next = last + 1 < text.len_lines() && !text.line_span(last + 1).is_empty();
    let lines = first.saturating_sub(1)..last + 1 + usize::from(has_next);
    let group = if lines.clone().any(|line| text.line_span(line).len() > LONGEST_LINE) || text.len_bytes() == 0 {
        let (line, column) = place(text, span.start);
        group.element(Origin::path(path).line(line).char_column(column))
    } else {
        let shown = |span| printable(&text.text_at(span)).into_owned();
        let (mut source, mut marked) = (String::new(), 0..0);
        for line in lines.clone() {
            let whole = text.line_span(line);
            let offset = |at: usize| source.len() + shown(whole.start..at.clamp(whole.start, whole.end)).len();
            marked.start = if line == first { offset(span.start) } else { marked.start };
            marked.end = if line == last { offset(span.end) } else { marked.end };
            source += &(shown(whole) + "\n");
        }
        let snippet = Snippet::source(source).line_start(lines.start + 1).path(path).fold(false);
        group.element(snippet.annotation(AnnotationKind::Primary.span(marked)))
    };
    if style.has_colour { Renderer::styled() } else { Renderer::plain() }.render(&[group])
}
