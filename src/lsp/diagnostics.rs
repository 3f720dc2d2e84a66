//! Publishing diagnostics: whole and at once where that is cheap; else the typos first, and the verdict when it comes.

use std::sync::Arc;
use std::time::Duration;

use ropey::Rope;
use serde::Serialize;
use tower_lsp::lsp_types::request::CodeLensRefresh;
use tower_lsp::lsp_types::{
    self as lsp, DiagnosticRelatedInformation, DiagnosticSeverity, Location, NumberOrString, Url,
};

use super::client::Work;
use super::position::Positions;
use super::session::{OpenDocument, Session};
use super::snapshot::{OUT_OF_STEP, ReportChannel, Snapshot};
use super::textures::Noting;
use crate::board::detect::SAMPLE_BYTES;
use crate::format::config::FILE_NAME;
use crate::format::{Code, Severity};
use crate::play::{Budget, Effort, Reach, Stopped};
use crate::rules::{self, Context, Diagnostic, MOST_SHOWN, Report};
use crate::text::Lines;

/// Long enough to tell the end of a burst of changes, and too short for anyone to hover in.
const PAUSE: Duration = Duration::from_millis(20);
/// A verdict that comes within this time is published with the typos. Nobody sees so short a wait.
const GRACE: Duration = Duration::from_millis(40);

pub fn publish(session: &Session, uri: &str, version: Option<i32>, diagnostics: Vec<lsp::Diagnostic>) {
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
    let relate = |(span, message): &(_, String)| DiagnosticRelatedInformation {
        location: Location::new(uri.clone(), positions.range(Clone::clone(span))),
        message: message.clone(),
    };
    let related = (!diagnostic.related.is_empty()).then(|| diagnostic.related.iter().map(relate).collect());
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

pub fn of_config(session: &Session, uri: &Url, text: &Rope, report: Report) -> lsp::Diagnostic {
    to_lsp(&report.diagnostics[0], uri, Positions { text, encoding: session.client.can().encoding, line_starts: None })
}

/// Starts on the diagnostics of the document's current version, and drops those of the one before.
pub fn check(session: &Arc<Session>, uri: &Url, open: &mut OpenDocument) {
    open.report = ReportChannel::new(None);
    let Some(snapshot) = session.snapshot_of(uri, open) else {
        open.shown.clear();
        if !open.is_config() {
            let found = without_boards(session, uri, open).into_iter().chain(unlisted(open)).collect();
            publish(session, &open.uri, Some(open.version), found);
        }
        return;
    };
    open.analyses.follow(&snapshot.document);
    if let Some(obstacle) = obstacle(session, open, &snapshot) {
        open.report.send_replace(Some(Arc::default()));
        // So that the typos replace it, even where there are none and the verdict is slow.
        open.shown = vec![(Code::BadConfig, obstacle.message.clone())];
        return publish(session, &open.uri, Some(open.version), vec![obstacle]);
    }
    let disk = open.textures.clone().map(|textures| Noting { textures, revision: open.revision.id });
    if let Ok(report) = diagnose(&snapshot, disk.as_ref(), &Budget::keystroke()) {
        return deliver(session, open, &snapshot, report);
    }
    tokio::spawn(check_slowly(session.clone(), snapshot, disk));
}

/// A hint on a file that looks like one of the project's levels, and that no glob takes in.
fn unlisted(open: &OpenDocument) -> Option<lsp::Diagnostic> {
    let (path, head) = (open.path.as_ref()?, crate::text::head(&open.text, SAMPLE_BYTES));
    let message = open.project.hint(path, &head)? + " 'gridls init --update' adds it.";
    let range = lsp::Range::new(lsp::Position::new(0, 0), lsp::Position::new(1, 0));
    Some(note(range, DiagnosticSeverity::HINT, message))
}

/// A host with no board may still hold one that cannot be read, or a merge conflict.
fn without_boards(session: &Session, uri: &Url, open: &OpenDocument) -> Vec<lsp::Diagnostic> {
    let Some(document) = open.level.as_ref().filter(|document| !document.faults.is_empty()) else { return Vec::new() };
    let (encoding, line_starts) = (session.client.can().encoding, open.line_starts.as_deref());
    let positions = Positions { text: &document.text, encoding, line_starts };
    let report = rules::diagnose_once(document, MOST_SHOWN, None);
    report.diagnostics.iter().map(|diagnostic| to_lsp(diagnostic, uri, positions)).collect()
}

/// If a longer search has settled this board, publishes the diagnostics again, which the preview follows too.
pub async fn follow_search(session: Arc<Session>, snapshot: Snapshot, board: usize) {
    if snapshot.report().await.is_ok() && snapshot.analyses.reopen(&snapshot.document.boards[board]) {
        // The rules that ask the disk have all run by the time that there is a report.
        check_slowly(session.clone(), snapshot, None).await;
        if session.client.can().refreshes_lenses {
            let _ = session.client.ask::<CodeLensRefresh>(()).await;
        }
    }
}

async fn check_slowly(session: Arc<Session>, snapshot: Snapshot, disk: Option<Noting>) {
    // The channel closes under the same lock, so nothing is published after a newer version or a close.
    let if_current = |act: &mut dyn FnMut(&mut OpenDocument)| {
        let mut state = session.lock();
        state.documents.get_mut(&snapshot.uri).filter(|_| snapshot.is_current()).map(act);
    };
    let searched = snapshot.clone();
    let search = session.client.search(Work::Check, move |budget| diagnose(&searched, disk.as_ref(), budget));
    let mut search = std::pin::pin!(snapshot.while_current(search));
    let mut has_shown_typos = false;
    let report = loop {
        match tokio::time::timeout(GRACE, &mut search).await {
            Ok(report) => break report,
            Err(_) if has_shown_typos => {}
            Err(_) => {
                let Some(typos) = rules::diagnose_so_far(&snapshot.document, &snapshot.analyses, MOST_SHOWN) else {
                    continue;
                };
                has_shown_typos = true;
                if_current(&mut |open| {
                    if !open
                        .shown
                        .iter()
                        .map(|(code, message)| (*code, message))
                        .eq(typos.diagnostics.iter().map(|found| (found.code, &found.message)))
                    {
                        show(&session, open, &snapshot, &typos);
                    }
                });
            }
        }
    };
    if let Ok(mut report) = report {
        if_current(&mut |open| deliver(&session, open, &snapshot, std::mem::take(&mut report)));
    }
}

/// Why the level cannot be checked at all.
fn obstacle(session: &Session, open: &OpenDocument, snapshot: &Snapshot) -> Option<lsp::Diagnostic> {
    let first_line = || snapshot.range(open.text.line_span(0));
    if open.is_out_of_step {
        return Some(note(first_line(), DiagnosticSeverity::WARNING, OUT_OF_STEP.into()));
    }
    let (error, file) = (open.config_error.as_ref()?, Url::from_file_path(open.project.file.as_ref()?).ok()?);
    let mistake = of_config(session, &file, &Rope::from_str(&open.project.text), Report::of_config(error.clone()));
    let message = format!(
        "This level is not checked until line {} of {FILE_NAME} is mended. {}",
        mistake.range.start.line + 1,
        error.message
    );
    let related =
        DiagnosticRelatedInformation { location: Location::new(file, mistake.range), message: error.message.clone() };
    Some(lsp::Diagnostic { range: first_line(), message, related_information: Some(vec![related]), ..mistake })
}

fn diagnose(snapshot: &Snapshot, disk: Option<&Noting>, budget: &Budget) -> Result<Report, Stopped> {
    let disk = disk.map(|disk| disk as &dyn rules::Disk);
    rules::diagnose(
        &snapshot.document,
        &snapshot.analyses,
        &Context { limit: MOST_SHOWN, disk, effort: Effort::Editor, budget },
    )
}

fn show(session: &Session, open: &mut OpenDocument, snapshot: &Snapshot, report: &Report) {
    let mut diagnostics: Vec<_> =
        report.diagnostics.iter().map(|diagnostic| to_lsp(diagnostic, &snapshot.uri, snapshot.positions())).collect();
    if let (Some(last), more @ 1..) = (diagnostics.last(), report.omitted()) {
        diagnostics.push(note(
            last.range,
            DiagnosticSeverity::INFORMATION,
            format!("…and {more} more. Only the first {MOST_SHOWN} problems are shown."),
        ));
    }
    open.shown = report.diagnostics.iter().map(|found| (found.code, found.message.clone())).collect();
    publish(session, &open.uri, Some(open.version), diagnostics);
}

fn deliver(session: &Arc<Session>, open: &mut OpenDocument, snapshot: &Snapshot, report: Report) {
    let report = Arc::new(report);
    open.report.send_replace(Some(report.clone()));
    show(session, open, snapshot, &report);
    let judgement = snapshot.analysis(snapshot.board_at(snapshot.typed.unwrap_or(0))).known_judgement();
    if let Some(reach) = judgement.as_ref().and_then(|known| known.finding.reach())
        && !reach.is_quick_to_measure()
    {
        tokio::spawn(measure_in_a_pause(session.clone(), snapshot.clone(), reach.clone()));
    }
}

/// Readies a large board's distances, because a hover does not wait for them.
async fn measure_in_a_pause(session: Arc<Session>, snapshot: Snapshot, reach: Arc<Reach>) {
    let measure = async {
        tokio::time::sleep(PAUSE).await;
        session.client.search(Work::Check, move |budget| reach.measure(budget)).await
    };
    let _ = snapshot.while_current(measure).await;
}
