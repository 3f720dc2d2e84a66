//! Diagnostics and their fixes, one rule a file.

mod analysis;
mod bad_header;
mod bad_solution;
mod blocked_start;
mod byte_order_mark;
mod dead_box;
mod empty_grid;
mod fix;
mod fix_all;
mod malformed_size;
mod merge_conflict;
mod missing_link;
mod missing_texture;
mod not_winnable;
mod open_border;
mod out_of_bounds;
mod ragged_row;
mod report;
mod safe_pads;
mod size_mismatch;
mod soft_lock;
mod split_board;
mod stray_text;
mod stray_whitespace;
mod swapped_size;
#[cfg(any(test, fuzzing))]
#[cfg_attr(fuzzing, allow(dead_code))]
pub mod testing;
mod tile_case;
mod tile_count;
mod unknown_tile;
mod unreachable;
mod unreachable_floor;
mod unread_board;

pub use analysis::{Analyses, Analysis, Search};
pub use fix::Fix;
pub use fix_all::fix_all;
pub use report::{Diagnostic, Report};

use crate::board::{Board, Document, Fact, too_large};
use crate::format::Code;
use crate::play::{Budget, Stopped};
use analysis::{Form, once};
use report::Findings;

/// How many diagnostics of one file an editor or a terminal is given.
pub const MOST_SHOWN: usize = 200;
/// What looking at a board costs apart from its rows, in the units of a budget.
const BOARD_COST: usize = 256;

/// What the rules need to know of a level's file.
pub trait Disk: Sync {
    /// Whether a path that the level names exists.
    fn has(&self, named: &str) -> bool;
    fn starts_with_bom(&self) -> bool;
}

pub struct Context<'a> {
    /// Diagnostics past this many are counted, not made.
    pub limit: usize,
    /// `None` for a text that is in no folder.
    pub disk: Option<&'a dyn Disk>,
    pub budget: &'a Budget,
}

/// The report of an open file. Only the boards that have changed are looked at: first for typos, then for verdicts.
pub fn diagnose(document: &Document, analyses: &Analyses, context: &Context) -> Result<Report, Stopped> {
    let boards = analyses.unquiet(document)?;
    for (index, analysis) in &boards {
        once(&analysis.form, || form(&document.boards[*index], context))?;
    }
    let mut report = Report::default();
    for (index, analysis) in &boards {
        once(&analysis.verdict, || verdict(&document.boards[*index], analysis, context))?;
        add_known(&mut report, document, *index, analysis, context.limit);
    }
    add_faults(&mut report, document, 0..document.boards.len(), context.limit);
    report.finish(context.limit);
    Ok(report)
}

/// The typos, while a verdict is still to come. What the board's last verdict said of a cell stands until then.
pub fn diagnose_so_far(document: &Document, analyses: &Analyses, limit: usize) -> Option<Report> {
    let mut report = Report::default();
    for (index, analysis) in analyses.unquiet(document).ok()? {
        let form = analysis.form.get()?;
        add_known(&mut report, document, index, &analysis, limit);
        if form.is_playable && analysis.verdict.get().is_none() {
            let (board, mut earlier) = (&document.boards[index], analysis.earlier_verdict());
            for found in earlier.diagnostics.drain(..) {
                let Some(cell) = found.cell.filter(|&cell| board.contains(cell)) else { continue };
                report.diagnostics.push(Diagnostic {
                    span: board.span_of(cell),
                    board: index,
                    related: Vec::new(),
                    ..found
                });
                report.others += 1;
            }
        }
    }
    add_faults(&mut report, document, 0..document.boards.len(), limit);
    report.finish(limit);
    Some(report)
}

/// For callers with nothing to cancel and nothing to keep.
pub fn diagnose_once(document: &Document, limit: usize, disk: Option<&dyn Disk>) -> Report {
    diagnose_boards(document, 0..document.boards.len(), limit, disk)
}

pub fn diagnose_boards(
    document: &Document,
    boards: std::ops::Range<usize>,
    limit: usize,
    disk: Option<&dyn Disk>,
) -> Report {
    let mut report = Report::default();
    for index in boards.clone() {
        let (board, analysis) = (&document.boards[index], Analysis::default());
        Budget::unlimited_for(|budget| {
            let context = Context { limit, disk, budget };
            once(&analysis.form, || form(board, &context))?;
            once(&analysis.verdict, || verdict(board, &analysis, &context)).map(drop)
        });
        add_known(&mut report, document, index, &analysis, limit);
    }
    add_faults(&mut report, document, boards, limit);
    report.finish(limit);
    report
}

/// Whether the board has no error but for what its player cannot do.
pub fn is_sound(board: &Board) -> bool {
    Budget::unlimited_for(|budget| form(board, &Context { limit: 0, disk: None, budget })).report.errors == 0
}

fn add_known(report: &mut Report, document: &Document, index: usize, analysis: &Analysis, limit: usize) {
    if !document.faults.is_empty() && is_hidden_by_fault(document, &document.boards[index]) {
        return;
    }
    let is_full = report.errors.min(report.others) >= limit;
    for part in analysis.form.get().map(|form| &form.report).into_iter().chain(analysis.verdict.get()) {
        let origin = if is_full || part.is_empty() { 0 } else { document.boards.origin(index) };
        report.append(part, index, origin, limit);
    }
}

/// Whether all that could be said of the board would only be a result of the file's fault.
pub fn is_hidden_by_fault(document: &Document, board: &Board) -> bool {
    let is_undecoded = document.faults.has_unknown_encoding() && board.reports(Code::UnreadBoard);
    is_undecoded || merge_conflict::breaks(document, board)
}

/// Adds the faults of the file itself. Each is counted with the board that it is in, or nearest below.
fn add_faults(report: &mut Report, document: &Document, boards: std::ops::Range<usize>, limit: usize) {
    let faults = &document.faults;
    let mut add = |offset: usize, check: &dyn Fn(&mut Findings)| {
        let index = document.board_at(offset);
        if boards.contains(&index) {
            let mut findings = Findings::new(&document.boards[index], limit);
            check(&mut findings);
            report.append(&findings.into_report_from(0), index, 0, limit);
        }
    };
    for lines in &faults.conflicts {
        add(document.text.line_to_byte(lines.start), &|findings| merge_conflict::check(findings, lines));
    }
    for unread in faults.unread.iter().filter(|unread| !merge_conflict::explains(document, &unread.span)) {
        add(unread.span.start, &|findings| unread_board::check(findings, unread));
    }
}

fn form(board: &Board, context: &Context) -> Result<Form, Stopped> {
    // The rules look at each row's counts, which is far cheaper than a search's look at a cell.
    context.budget.spend(BOARD_COST + board.rows.len() / 4)?;
    let mut findings = Findings::new(board, context.limit);
    let is_playable = check_form(&mut findings, context.disk, context.budget)? && findings.is_sound();
    Ok(Form { report: findings.into_report(), is_playable: is_playable && !board.is_for_teams() })
}

fn verdict(board: &Board, analysis: &Analysis, context: &Context) -> Result<Report, Stopped> {
    if !analysis.is_judged() {
        return Ok(Report::default());
    }
    let mut findings = Findings::new(board, context.limit);
    let is_explained =
        unreachable::check(&mut findings, analysis, context.budget)? | dead_box::check(&mut findings, context.budget)?;
    if !is_explained {
        not_winnable::check(&mut findings, analysis, context.budget)?;
        soft_lock::check(&mut findings, analysis, context.budget)?;
    }
    unreachable_floor::check(&mut findings, analysis, context.budget)?;
    bad_solution::check(&mut findings, context.budget)?;
    let report = findings.into_report();
    analysis.remember_verdict(&report);
    Ok(report)
}

/// Returns whether there is a board to play at all.
fn check_form(findings: &mut Findings, disk: Option<&dyn Disk>, budget: &Budget) -> Result<bool, Stopped> {
    let board = findings.board;
    if let Some(Fact::TooLarge { span, what }) = board.facts.first() {
        findings.add(Code::TooLarge, || (span.clone(), None, too_large(what)));
        return Ok(false);
    }
    let is_host_without_board = board.format.host.is_some() && board.rows.is_empty();
    if is_host_without_board {
        return Ok(false);
    }
    if board.format.private.is_guess {
        ragged_row::check_guess(findings);
        return Ok(false);
    }
    if open_border::check_cut(findings) {
        return Ok(false);
    }
    byte_order_mark::check(findings, disk);
    split_board::check(findings);
    stray_text::check(findings);
    bad_header::check(findings);
    missing_texture::check(findings, disk);
    malformed_size::check(findings);
    swapped_size::check(findings);
    size_mismatch::check(findings);
    if board.rows.is_empty() {
        empty_grid::check(findings);
        return Ok(false);
    }
    stray_whitespace::check(findings);
    out_of_bounds::check(findings);
    ragged_row::check(findings);
    unknown_tile::check(findings);
    tile_case::check(findings);
    tile_count::check(findings);
    blocked_start::check(findings);
    missing_link::check(findings);
    open_border::check(findings, budget)?;
    Ok(true)
}

/// The quick fixes of a diagnostic, best first. `typed` is where the latest typing ended.
pub fn fixes<'a>(document: &'a Document, diagnostic: &'a Diagnostic, typed: Option<usize>) -> Vec<Fix<'a>> {
    let board: &Board = &document.boards[diagnostic.board];
    let fixer = fix::Fixer { document, board, diagnostic, typed };
    match diagnostic.code {
        _ if board.format.private.is_guess || document.why_no_edits().is_some() => Vec::new(),
        Code::MalformedSize => malformed_size::fixes(fixer),
        Code::SizeMismatch => size_mismatch::fixes(fixer),
        Code::SwappedSize => swapped_size::fixes(fixer),
        Code::RaggedRow => ragged_row::fixes(fixer),
        Code::PlatformOutOfBounds | Code::ItemOutOfBounds => out_of_bounds::fixes(fixer),
        Code::UnknownTile => unknown_tile::fixes(fixer),
        Code::TileCase => tile_case::fixes(fixer),
        Code::StrayText => stray_text::fixes(fixer),
        Code::StrayWhitespace => stray_whitespace::fixes(fixer),
        Code::EmptyGrid => empty_grid::fixes(fixer),
        Code::TileCount => tile_count::fixes(fixer),
        Code::BlockedStart => blocked_start::fixes(fixer),
        Code::OpenBorder => open_border::fixes(fixer),
        Code::UnreachableGoal | Code::UnreachableItem => unreachable::fixes(fixer),
        Code::ByteOrderMark => byte_order_mark::fixes(fixer),
        Code::BadHeader => bad_header::fixes(fixer),
        Code::NotWinnable | Code::SoftLock | Code::MissingLink | Code::UnreachableFloor | Code::UnusedRole => {
            Vec::new()
        }
        Code::SplitBoard
        | Code::MissingTexture
        | Code::DeadBox
        | Code::BadSolution
        | Code::MergeConflict
        | Code::UnreadBoard
        | Code::BadConfig
        | Code::TooLarge => Vec::new(),
    }
}
