//! Collecting diagnostics, without making more of them than will be shown.

use crate::board::{Board, Cell};
use crate::format::config::ConfigError;
use crate::format::{Code, Severity};
use crate::text::Span;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Diagnostic {
    pub code: Code,
    pub severity: Severity,
    pub span: Span,
    pub message: String,
    /// An index into the document's boards.
    pub board: usize,
    /// The first cell of the span.
    pub cell: Option<Cell>,
    pub related: Option<Box<(Span, String)>>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// These count what is left out, too.
    pub errors: usize,
    pub others: usize,
    /// The indices of the boards that were sound enough to be searched, in order.
    pub judged: Vec<usize>,
}

impl Report {
    /// The report of a `gridls.toml` with this mistake.
    pub fn of_config(ConfigError { span, message }: ConfigError) -> Self {
        let diagnostic = Diagnostic {
            code: Code::BadConfig,
            severity: Severity::Error,
            span,
            message,
            board: 0,
            cell: None,
            related: None,
        };
        Self { diagnostics: vec![diagnostic], errors: 1, ..Self::default() }
    }

    pub fn omitted(&self) -> usize {
        self.errors + self.others - self.diagnostics.len()
    }

    pub fn is_judged(&self, board: &Board) -> bool {
        self.judged.binary_search(&board.index).is_ok()
    }

    /// Errors are the last to be left out.
    pub(super) fn finish(&mut self, limit: usize) {
        if self.diagnostics.len() > limit {
            self.diagnostics.sort_by_key(|diagnostic| diagnostic.severity != Severity::Error);
            self.diagnostics.truncate(limit);
        }
        self.diagnostics.sort_by_key(|diagnostic| diagnostic.span.start);
    }
}

/// Where the rules of one board put what they find.
pub(super) struct Findings<'a> {
    pub board: &'a Board,
    report: &'a mut Report,
    limit: usize,
    errors_before: usize,
}

impl<'a> Findings<'a> {
    pub fn new(board: &'a Board, report: &'a mut Report, limit: usize) -> Self {
        Self { board, errors_before: report.errors, report, limit }
    }

    pub fn is_sound(&self) -> bool {
        self.report.errors == self.errors_before
    }

    pub fn mark_judged(&mut self) {
        self.report.judged.push(self.board.index);
    }

    pub fn wants(&self, code: Code) -> bool {
        self.board.format.severity(code) != Severity::Off
    }

    /// `make` gives the span, its first cell and the message. It is not called past the limit.
    pub fn add(&mut self, code: Code, make: impl FnOnce() -> (Span, Option<Cell>, String)) -> Option<&mut Diagnostic> {
        self.add_at_most(Severity::Error, code, make)
    }

    pub fn add_at_most(
        &mut self,
        most: Severity,
        code: Code,
        make: impl FnOnce() -> (Span, Option<Cell>, String),
    ) -> Option<&mut Diagnostic> {
        let severity = self.board.format.severity(code).min(most);
        let count = match severity {
            Severity::Off => return None,
            Severity::Error => &mut self.report.errors,
            _ => &mut self.report.others,
        };
        *count += 1;
        if *count > self.limit {
            return None;
        }
        let (span, cell, message) = make();
        self.report.diagnostics.push(Diagnostic {
            code,
            severity,
            span,
            message,
            board: self.board.index,
            cell,
            related: None,
        });
        self.report.diagnostics.last_mut()
    }
}
