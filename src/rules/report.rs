//! Collecting diagnostics, without making more of them than will be shown.

use super::{Analysis, Context};
use crate::board::{Board, Cell};
use crate::format::config::ConfigError;
use crate::format::{Code, Severity};
use crate::play::Grid;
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
    pub related: Vec<(Span, String)>,
}

impl Diagnostic {
    fn moved(mut self, to: impl Fn(usize) -> usize) -> Self {
        let spans = self.related.iter_mut().map(|(span, _)| span).chain([&mut self.span]);
        spans.for_each(|span| *span = to(span.start)..to(span.end));
        self
    }
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// In the order of the text.
    pub diagnostics: Vec<Diagnostic>,
    /// These count what is left out, too.
    pub errors: usize,
    pub others: usize,
}

impl Report {
    /// The report of a `gridls.toml` with this mistake.
    pub fn of_config(mistake: ConfigError) -> Self {
        Self::on_config(mistake, Code::BadConfig, Severity::Error)
    }

    pub fn on_config(ConfigError { span, message }: ConfigError, code: Code, severity: Severity) -> Self {
        let diagnostic = Diagnostic { code, severity, span, message, board: 0, cell: None, related: Vec::new() };
        let errors = usize::from(severity == Severity::Error);
        Self { diagnostics: vec![diagnostic], errors, others: 1 - errors }
    }

    pub fn omitted(&self) -> usize {
        self.errors + self.others - self.diagnostics.len()
    }

    pub fn is_empty(&self) -> bool {
        self.errors + self.others == 0
    }

    /// Adds the report of the board with this index, whose spans count from `origin`.
    pub(super) fn append(&mut self, other: &Report, board: usize, origin: usize, limit: usize) {
        let mut counts = [self.others, self.errors];
        for found in &other.diagnostics {
            let count = &mut counts[usize::from(found.severity == Severity::Error)];
            *count += 1;
            if *count <= limit {
                self.diagnostics.push(Diagnostic { board, ..found.clone() }.moved(|offset| offset + origin));
            }
        }
        (self.errors, self.others) = (self.errors + other.errors, self.others + other.others);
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
    pub analysis: &'a Analysis,
    pub context: &'a Context<'a>,
    report: Report,
    is_sound: bool,
}

impl<'a> Findings<'a> {
    pub fn new(board: &'a Board, analysis: &'a Analysis, context: &'a Context) -> Self {
        Self { board, analysis, context, report: Report::default(), is_sound: true }
    }

    /// Whether no error has been found but those that give the verdict itself.
    pub fn is_sound(&self) -> bool {
        self.is_sound
    }

    pub fn grid(&self) -> &'a Grid {
        self.analysis.grid(self.board)
    }

    /// With spans that count from the board's first line.
    pub fn into_report(self) -> Report {
        let origin = self.board.origin();
        self.into_report_from(origin)
    }

    pub fn into_report_from(self, origin: usize) -> Report {
        let diagnostics =
            self.report.diagnostics.into_iter().map(|found| found.moved(|offset| offset - origin)).collect();
        Report { diagnostics, ..self.report }
    }

    pub fn wants(&self, code: Code) -> bool {
        self.board.severity(code) != Severity::Off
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
        let severity = self.board.severity(code).min(most);
        let is_verdict =
            matches!(code, Code::UnreachableGoal | Code::UnreachableItem | Code::NotWinnable | Code::NotDecided);
        self.is_sound &= severity != Severity::Error || is_verdict;
        let count = match severity {
            Severity::Off => return None,
            Severity::Error => &mut self.report.errors,
            _ => &mut self.report.others,
        };
        *count += 1;
        if *count > self.context.limit {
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
            related: Vec::new(),
        });
        self.report.diagnostics.last_mut()
    }
}
