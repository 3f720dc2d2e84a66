//! Diagnostics and their fixes, one rule a file.

mod bad_header;
mod bad_solution;
mod blocked_start;
mod dead_box;
mod empty_grid;
mod fix;
mod malformed_size;
mod missing_texture;
mod open_border;
mod out_of_bounds;
mod ragged_row;
mod remark;
mod report;
mod size_mismatch;
mod stray_text;
mod stray_whitespace;
mod swapped_size;
#[cfg(test)]
pub mod testing;
mod tile_case;
mod tile_count;
mod unknown_tile;
mod unreachable;

pub use fix::{Fix, fix_all};
pub use report::{Diagnostic, Report};

use crate::board::{Board, Document, Fact, too_large};
use crate::format::Code;
use crate::play::{Cancelled, Surveys, Watch};
use report::Findings;

/// How many diagnostics of one file an editor or a terminal is given.
pub const MOST_SHOWN: usize = 200;

/// Tells whether a path that a level names exists.
pub type Disk<'a> = &'a (dyn Fn(&str) -> bool + Sync);

pub struct Context<'a> {
    /// Diagnostics past this many are counted, not made.
    pub limit: usize,
    /// `None` for a text that is in no folder.
    pub disk: Option<Disk<'a>>,
    pub surveys: &'a Surveys,
    /// A rule that looks at every cell checks this first, so a cancelled watch asks for "only if it is cheap".
    pub watch: &'a Watch,
}

pub fn diagnose(document: &Document, context: &Context) -> Result<Report, Cancelled> {
    let mut report = Report::default();
    for board in &document.boards {
        check(&mut Findings::new(board, &mut report, context.limit), context)?;
    }
    report.finish(context.limit);
    Ok(report)
}

/// For callers with nothing to cancel and nothing to keep.
pub fn diagnose_once(document: &Document, limit: usize, disk: Option<Disk>) -> Report {
    Watch::to_the_end(|watch| diagnose(document, &Context { limit, disk, surveys: &Surveys::default(), watch }))
}

/// Whether the board has no error but for what its player cannot do.
pub fn is_sound(board: &Board) -> bool {
    let mut report = Report::default();
    let mut findings = Findings::new(board, &mut report, 0);
    Watch::to_the_end(|watch| check_form(&mut findings, None, watch));
    findings.is_sound()
}

fn check(findings: &mut Findings, context: &Context) -> Result<(), Cancelled> {
    if check_form(findings, context.disk, context.watch)? && findings.is_sound() {
        findings.mark_judged();
        unreachable::check(findings, context)?;
        dead_box::check(findings, context.watch)?;
        bad_solution::check(findings, context.watch)?;
    }
    Ok(())
}

/// Returns whether there is a board to play at all.
fn check_form(findings: &mut Findings, disk: Option<Disk>, watch: &Watch) -> Result<bool, Cancelled> {
    let board = findings.board;
    if let Some(Fact::TooLarge { span, what }) = board.facts.first() {
        findings.add(Code::TooLarge, || (span.clone(), None, too_large(what)));
        return Ok(false);
    }
    if open_border::check_cut(findings) {
        return Ok(false);
    }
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
    open_border::check(findings, watch)?;
    Ok(true)
}

/// The quick fixes of a diagnostic, best first. `typed` is where the latest typing ended.
pub fn fixes<'a>(document: &'a Document, diagnostic: &'a Diagnostic, typed: Option<usize>) -> Vec<Fix<'a>> {
    let board: &Board = &document.boards[diagnostic.board];
    let site = fix::Site { document, board, diagnostic, typed };
    match diagnostic.code {
        Code::MalformedSize => malformed_size::fixes(site),
        Code::SizeMismatch => size_mismatch::fixes(site),
        Code::SwappedSize => swapped_size::fixes(site),
        Code::RaggedRow => ragged_row::fixes(site),
        Code::PlatformOutOfBounds | Code::ItemOutOfBounds => out_of_bounds::fixes(site),
        Code::UnknownTile => unknown_tile::fixes(site),
        Code::TileCase => tile_case::fixes(site),
        Code::StrayText => stray_text::fixes(site),
        Code::StrayWhitespace => stray_whitespace::fixes(site),
        Code::EmptyGrid => empty_grid::fixes(site),
        Code::TileCount => tile_count::fixes(site),
        Code::BlockedStart => blocked_start::fixes(site),
        Code::OpenBorder => open_border::fixes(site),
        Code::UnreachableGoal | Code::UnreachableItem => unreachable::fixes(site),
        Code::BadHeader => bad_header::fixes(site),
        Code::MissingTexture | Code::DeadBox | Code::BadSolution | Code::BadConfig | Code::TooLarge => Vec::new(),
    }
}
