//! The one list of rules. They run in its order.

use Check::{Cells, Layout, Play, Shape};
use SafeFix::{Always, IfHarmless};

use super::fix::{Fix, Fixer};
use super::*;
use crate::text::TextEdit;

pub struct Rule {
    /// The codes that its fixes are for.
    pub codes: &'static [Code],
    pub check: Check,
    /// Its quick fixes, best first.
    pub fixes: fn(Fixer<'_>) -> Vec<Fix<'_>>,
    /// What `--fix` does about it.
    pub safe_fix: Option<SafeFix>,
    /// Listing its fixes looks at one row, and not at the whole board.
    pub is_local: bool,
}

#[derive(Clone, Copy)]
pub enum Check {
    /// Of the text around the rows. It runs even where there are none.
    Layout(fn(&mut Findings)),
    Cells(fn(&mut Findings)),
    /// The same, where that takes a search.
    Shape(fn(&mut Findings) -> Result<(), Stopped>),
    /// Of a board with movement and no error.
    Play(fn(&mut Findings, &Judgement) -> Result<(), Stopped>),
}

#[derive(Clone, Copy)]
pub enum SafeFix {
    Always(fn(&Document, &Board) -> Vec<TextEdit>),
    /// Each edit is made only if it brings no new error.
    IfHarmless(fn(&Document, &Board) -> Vec<TextEdit>),
}

pub static RULES: &[Rule] = &[
    rule(Layout(byte_order_mark::check)).fixing(&[Code::ByteOrderMark], byte_order_mark::fixes),
    rule(Layout(split_board::check)),
    rule(Layout(stray_text::check)).fixing(&[Code::StrayText], stray_text::fixes),
    rule(Layout(bad_header::check)).fixing(&[Code::BadHeader], bad_header::fixes),
    rule(Layout(missing_texture::check)),
    rule(Layout(malformed_size::check)).fixing(&[Code::MalformedSize], malformed_size::fixes),
    rule(Layout(swapped_size::check)).fixing(&[Code::SwappedSize], swapped_size::fixes),
    rule(Layout(size_mismatch::check)).fixing(&[Code::SizeMismatch], size_mismatch::fixes),
    rule(Layout(empty_grid::check)).fixing(&[Code::EmptyGrid], empty_grid::fixes),
    rule(Layout(broken_wall::check)).fixing(&[Code::BrokenWall], broken_wall::fixes).local(),
    rule(Cells(stray_whitespace::check))
        .fixing(&[Code::StrayWhitespace], stray_whitespace::fixes)
        .safely(Always(|_, board| stray_whitespace::removals(board).collect())),
    rule(Cells(out_of_bounds::check))
        .fixing(&[Code::PlatformOutOfBounds, Code::ItemOutOfBounds], out_of_bounds::fixes)
        .local(),
    rule(Cells(ragged_row::check))
        .fixing(&[Code::RaggedRow], ragged_row::fixes)
        .safely(IfHarmless(safe_pads::safe_pads))
        .local(),
    rule(Cells(unknown_tile::check)).fixing(&[Code::UnknownTile], unknown_tile::fixes),
    rule(Cells(tile_case::check))
        .fixing(&[Code::TileCase], tile_case::fixes)
        .safely(Always(|_, board| tile_case::corrections(board).collect())),
    rule(Cells(tile_count::check)).fixing(&[Code::TileCount], tile_count::fixes),
    rule(Cells(blocked_start::check)).fixing(&[Code::BlockedStart], blocked_start::fixes),
    rule(Cells(missing_link::check)),
    rule(Cells(misplaced_tile::check)),
    rule(Shape(unreachable_floor::check_startless)),
    rule(Shape(open_border::check)).fixing(&[Code::OpenBorder], open_border::fixes),
    rule(Play(unreachable::check)).fixing(&[Code::UnreachableGoal, Code::UnreachableItem], unreachable::fixes),
    rule(Play(dead_box::check)),
    rule(Play(not_winnable::check)),
    rule(Play(soft_lock::check)),
    rule(Play(tight_jump::check)),
    rule(Play(stranded_start::check)),
    rule(Play(unreachable_floor::check)),
    rule(Play(bad_solution::check)),
    rule(Play(wrong_par::check)).fixing(&[Code::WrongPar], wrong_par::fixes),
    rule(Play(not_decided::check)),
];

/// The rule that has fixes for this code.
pub fn fixing(code: Code) -> Option<&'static Rule> {
    RULES.iter().find(|rule| rule.codes.contains(&code))
}

const fn rule(check: Check) -> Rule {
    Rule { codes: &[], check, fixes: |_| Vec::new(), safe_fix: None, is_local: false }
}

impl Rule {
    const fn fixing(self, codes: &'static [Code], fixes: fn(Fixer<'_>) -> Vec<Fix<'_>>) -> Self {
        Self { codes, fixes, ..self }
    }

    const fn safely(self, fix: SafeFix) -> Self {
        Self { safe_fix: Some(fix), ..self }
    }

    const fn local(self) -> Self {
        Self { is_local: true, ..self }
    }
}
