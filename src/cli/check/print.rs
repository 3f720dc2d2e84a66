//! The three outputs of `gridls check`.

use std::io::{self, Write};
use std::path::Path;

use ropey::Rope;
use serde::Serialize;

use super::annotation::Annotations;
use super::snippet::{self, Style};
use crate::cli::OutputFormat;
use crate::cli::file::place;
use crate::cli::output::{self, Each};
use crate::cli::tally::Tally;
use crate::format::{Code, Severity};
use crate::project::{Project, absolute};
use crate::rules::{Diagnostic, Report};
use crate::text::wording::{count, printable};

/// What one file has to say, with nothing of the file kept.
pub struct Findings {
    path: String,
    entries: Vec<Entry>,
    pub errors: usize,
    pub others: usize,
}

#[derive(Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Entry {
    pub path: String,
    pub code: Code,
    pub severity: Severity,
    pub message: String,
    pub line: usize,
    pub column: usize,
    pub end_line: usize,
    pub end_column: usize,
    board: Option<usize>,
    x: Option<i64>,
    y: Option<i64>,
    #[serde(skip)]
    snippet: String,
}

#[derive(Default)]
pub struct Totals {
    pub checked: usize,
    pub skipped: usize,
    /// Not checked, because their `gridls.toml` has a mistake.
    pub held_up: usize,
    pub fixed: usize,
    pub unreadable: usize,
    pub errors: usize,
    pub warnings: usize,
    pub boards: Tally,
}

impl Findings {
    /// One that was only counted is taken for a warning.
    pub fn has_warning(&self) -> bool {
        self.entries.iter().any(|entry| entry.severity == Severity::Warning)
            || self.entries.len() < self.errors + self.others
    }

    /// `style` is for the snippets, which only the text output has.
    pub fn of_report(path: &Path, text: &Rope, report: Report, style: Option<Style>) -> Self {
        let path = path.to_string_lossy().into_owned();
        let entry = |diagnostic: Diagnostic| {
            let ((line, column), (end_line, end_column)) =
                (place(text, diagnostic.span.start), place(text, diagnostic.span.end));
            let snippet = style.map(|style| snippet::render(&path, text, &diagnostic, style)).unwrap_or_default();
            let Diagnostic { code, severity, message, board, cell, .. } = diagnostic;
            let (board, x, y) = (
                (!matches!(code, Code::BadConfig | Code::UnusedRole)).then_some(board + 1),
                cell.map(|cell| cell.x),
                cell.map(|cell| cell.y),
            );
            Entry {
                path: path.clone(),
                code,
                severity,
                message,
                line,
                column,
                end_line,
                end_column,
                board,
                x,
                y,
                snippet,
            }
        };
        Self {
            entries: report.diagnostics.into_iter().map(entry).collect(),
            path,
            errors: report.errors,
            others: report.others,
        }
    }

    pub fn of_config(project: &Project, reports: impl IntoIterator<Item = Report>, style: Option<Style>) -> Vec<Self> {
        let file = project.file.clone().unwrap_or_default();
        let path = file.strip_prefix(absolute(Path::new("."))).unwrap_or(&file);
        let text = Rope::from_str(&project.text);
        reports.into_iter().map(|report| Self::of_report(path, &text, report, style)).collect()
    }

    fn omitted(&self) -> usize {
        self.errors + self.others - self.entries.len()
    }
}

pub fn print(out: &mut dyn Write, findings: &[Findings], totals: &Totals, format: OutputFormat) -> io::Result<()> {
    #[derive(Serialize)]
    struct Json<T> {
        checked: usize,
        skipped: usize,
        fixed: usize,
        omitted: usize,
        diagnostics: T,
    }

    if format == OutputFormat::Json {
        let (omitted, diagnostics) =
            (findings.iter().map(Findings::omitted).sum(), Each(|| findings.iter().flat_map(|file| &file.entries)));
        return output::json(
            out,
            &Json {
                checked: totals.checked,
                skipped: totals.skipped + totals.held_up,
                fixed: totals.fixed,
                omitted,
                diagnostics,
            },
        );
    }
    let mut annotations = Annotations::default();
    for file in findings {
        for entry in &file.entries {
            if format == OutputFormat::Github {
                annotations.write(out, entry)?
            } else {
                writeln!(out, "{}\n", entry.snippet)?
            }
        }
        if file.omitted() > 0 {
            writeln!(out, "…and {} more in {}.\n", file.omitted(), printable(&file.path))?;
        }
    }
    writeln!(out, "{}", summary(totals))
}

fn summary(totals: &Totals) -> String {
    let found = match (totals.errors, totals.warnings) {
        (0, 0) if totals.checked + totals.held_up + totals.unreadable == 0 => {
            "no level was found. If this is a game, `gridls init` looks for its levels".into()
        }
        (0, 0) => "no problems".into(),
        (errors, warnings) => format!("{}, {}", count(errors, "error"), count(warnings, "warning")),
    };
    let extras = [
        (totals.fixed, "Fixed {}."),
        (totals.skipped, "Skipped {} of no format."),
        (totals.held_up, "Skipped {} until gridls.toml is mended."),
        (totals.unreadable, "Could not read or write {}."),
    ];
    let extras = extras
        .into_iter()
        .filter(|&(files, _)| files > 0)
        .map(|(files, sentence)| format!(" {}", sentence.replace("{}", &count(files, "file"))));
    let advice = if totals.boards.open > 0 { " `gridls report` tells more." } else { "" };
    let boards = if totals.boards.boards() > 0 { format!(" {}{advice}", totals.boards) } else { String::new() };
    format!("Checked {}: {found}.{}{boards}", count(totals.checked, "file"), extras.collect::<String>())
}
