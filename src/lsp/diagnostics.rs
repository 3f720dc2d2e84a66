//! Publishing diagnostics: at once where that is cheap, else when the search behind them ends.
//!
//! Nothing is published for a version while its search runs, so a diagnostic that still holds never blinks.

use std::collections::HashMap;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use ropey::Rope;
use serde::Serialize;
use tower_lsp::lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Url,
};

use super::client::Work;
use super::position::Positions;
use super::session::{Open, Session, State};
use super::snapshot::{OUT_OF_STEP, ReportChannel, Snapshot, is_small};
use crate::format::Severity;
use crate::format::config::{Config, ConfigError, FILE_NAME};
use crate::play::{Cancelled, Watch};
use crate::project::exists_near;
use crate::rules::{self, Context, Diagnostic, MOST_SHOWN, Report};
use crate::text::Lines;

/// Long enough to tell the end of a burst of changes, and too short for anyone to hover in.
const PAUSE: Duration = Duration::from_millis(20);

fn publish(session: &Session, uri: &str, version: Option<i32>, diagnostics: Vec<lsp::Diagnostic>) {
    #[derive(Serialize)]
    struct Params<'a> {
        uri: &'a str,
        #[serde(skip_serializing_if = "Option::is_none")]
        version: Option<i32>,
        diagnostics: Vec<lsp::Diagnostic>,
    }
    session.client.outbox.notify("textDocument/publishDiagnostics", Params { uri, version, diagnostics });
}

pub fn clear(session: &Session, uri: &str) {
    publish(session, uri, None, Vec::new());
}

pub fn to_lsp(diagnostic: &Diagnostic, uri: &Url, positions: Positions) -> lsp::Diagnostic {
    let related = diagnostic.related.as_deref().map(|(span, message)| {
        vec![DiagnosticRelatedInformation {
            location: Location::new(uri.clone(), positions.range(span.clone())),
            message: message.clone(),
        }]
    });
    let severity = match diagnostic.severity {
        Severity::Error => DiagnosticSeverity::ERROR,
        Severity::Warning => DiagnosticSeverity::WARNING,
        Severity::Hint | Severity::Off => DiagnosticSeverity::HINT,
    };
    let code = NumberOrString::String(diagnostic.code.name().into());
    lsp::Diagnostic {
        code: Some(code),
        related_information: related,
        ..note(positions.range(diagnostic.span.clone()), severity, diagnostic.message.clone())
    }
}

fn note(range: lsp::Range, severity: DiagnosticSeverity, message: String) -> lsp::Diagnostic {
    lsp::Diagnostic {
        range,
        severity: Some(severity),
        source: Some("gridls".into()),
        message,
        ..lsp::Diagnostic::default()
    }
}

fn of_config(session: &Session, uri: &Url, text: &Rope, error: &ConfigError) -> lsp::Diagnostic {
    to_lsp(
        &Report::of_config(error.clone()).diagnostics[0],
        uri,
        Positions { text, encoding: session.client.can().encoding },
    )
}

/// Starts on the diagnostics of the document's current version, and drops those of the one before.
pub fn check(session: &Arc<Session>, uri: &Url, open: &mut Open) {
    open.report = ReportChannel::new(None);
    let Some(snapshot) = session.snapshot_of(uri, open) else {
        let is_config = uri.path().rsplit('/').next() == Some(FILE_NAME);
        let error = is_config.then(|| Config::parse(&open.text.to_string()).err()).flatten();
        return publish(
            session,
            &open.uri,
            Some(open.version),
            Vec::from_iter(error.map(|error| of_config(session, uri, &open.text, &error))),
        );
    };
    if let Some(obstacle) = obstacle(session, open, &snapshot) {
        open.report.send_replace(Some(Arc::default()));
        return publish(session, &open.uri, Some(open.version), vec![obstacle]);
    }
    let watch = Watch::default();
    if !is_small(&snapshot.document) {
        watch.cancel();
    }
    if let Ok(report) = diagnose(&snapshot, open.path.as_deref(), &watch) {
        return deliver(session, open, &snapshot, report);
    }
    let (session, path) = (session.clone(), open.path.clone());
    tokio::spawn(async move {
        let searched = snapshot.clone();
        let report = snapshot
            .while_current(session.client.search(Work::Check, move |watch| diagnose(&searched, path.as_deref(), watch)))
            .await;
        let state = session.lock();
        // The channel closes under the same lock, so nothing is published after a newer version or a close.
        if let (Ok(report), Some(open), Ok(_)) =
            (report, state.documents.get(&snapshot.uri), snapshot.report.has_changed())
        {
            deliver(&session, open, &snapshot, report);
        }
    });
}

/// Why the level cannot be checked at all.
fn obstacle(session: &Session, open: &Open, snapshot: &Snapshot) -> Option<lsp::Diagnostic> {
    let first_line = || snapshot.range(open.text.line_span(0));
    if open.is_out_of_step {
        return Some(note(first_line(), DiagnosticSeverity::WARNING, OUT_OF_STEP.into()));
    }
    let (error, file) = (open.config_error.as_ref()?, Url::from_file_path(open.project.file.as_ref()?).ok()?);
    let mistake = of_config(session, &file, &Rope::from_str(&open.project.text), error);
    let message = format!(
        "This level is not checked until line {} of {FILE_NAME} is mended. {}",
        mistake.range.start.line + 1,
        error.message
    );
    let related =
        DiagnosticRelatedInformation { location: Location::new(file, mistake.range), message: error.message.clone() };
    Some(lsp::Diagnostic { range: first_line(), message, related_information: Some(vec![related]), ..mistake })
}

fn diagnose(snapshot: &Snapshot, path: Option<&Path>, watch: &Watch) -> Result<Report, Cancelled> {
    let exists = path.map(|path| move |named: &str| exists_near(path, named));
    let disk = exists.as_ref().map(|exists| exists as rules::Disk);
    rules::diagnose(&snapshot.document, &Context { limit: MOST_SHOWN, disk, surveys: &snapshot.surveys, watch })
}

fn deliver(session: &Arc<Session>, open: &Open, snapshot: &Snapshot, report: Report) {
    let mut diagnostics: Vec<_> =
        report.diagnostics.iter().map(|diagnostic| to_lsp(diagnostic, &snapshot.uri, snapshot.positions())).collect();
    if let (Some(last), more @ 1..) = (diagnostics.last(), report.omitted()) {
        diagnostics.push(note(
            last.range,
            DiagnosticSeverity::INFORMATION,
            format!("…and {more} more. Only the first {MOST_SHOWN} problems are shown."),
        ));
    }
    open.report.send_replace(Some(Arc::new(report)));
    publish(session, &open.uri, Some(open.version), diagnostics);
    if snapshot.surveys.latest().is_some_and(|survey| !survey.is_quick_to_measure()) {
        tokio::spawn(measure_in_a_pause(session.clone(), snapshot.clone()));
    }
}

/// Readies a large board's distances, because a hover does not wait for them.
async fn measure_in_a_pause(session: Arc<Session>, snapshot: Snapshot) {
    let surveys = snapshot.surveys.clone();
    let measure = async {
        tokio::time::sleep(PAUSE).await;
        session
            .client
            .search(Work::Check, move |watch| surveys.latest().map_or(Ok(()), |survey| survey.measure(watch)))
            .await
    };
    let _ = snapshot.while_current(measure).await;
}

/// Marks the mistake in each `gridls.toml` above an open file. One that is open itself is checked as it is typed.
pub fn flag_configs(session: &Session, state: &mut State) {
    let mistakes = state
        .documents
        .values()
        .filter_map(|open| Some((open.config_error.as_ref()?, open.project.file.as_ref()?, &open.project.text)));
    let mistakes: HashMap<Url, _> =
        mistakes.filter_map(|(error, file, text)| Some((Url::from_file_path(file).ok()?, (error, text)))).collect();
    let is_closed = |uri: &&Url| !state.documents.contains_key(uri);
    state
        .flagged_configs
        .iter()
        .filter(|uri| !mistakes.contains_key(uri))
        .filter(is_closed)
        .for_each(|uri| clear(session, uri.as_str()));
    for (uri, (error, text)) in mistakes.iter().filter(|(uri, _)| is_closed(uri)) {
        publish(session, uri.as_str(), None, vec![of_config(session, uri, &Rope::from_str(text), error)]);
    }
    state.flagged_configs = mistakes.into_keys().collect();
}
