//! The ways of writing boards into a file, one a file. Each tells its files from others, reads them, says how their
//! rows are written, and which text belongs to which board.

mod collection;
mod cub;
mod host;
mod octile;
mod table;
mod tiled;
mod walled;

use std::ops::Range;
use std::sync::Arc;

use super::pack::Pack;
use super::read::source::{Part, Source, TooLarge};
use super::{Board, Document, Spelling};
use crate::format::{Format, Reader};

pub fn of(format: &Format) -> &'static dyn Syntax {
    match format.syntax.reader {
        _ if format.host.is_some() => &host::Host,
        Reader::Table => &table::Table,
        Reader::Octile => &octile::Octile,
        Reader::Cub => &cub::Cub,
        Reader::Collection => &collection::Collection,
        Reader::Walled => &walled::Walled,
        Reader::Tiled => &tiled::Tiled,
    }
}

pub trait Syntax {
    /// Whether a file with the format's name is anything like it. `sample` is its start, or all of it unless `is_cut`.
    fn could_be(&self, sample: &Document, is_cut: bool) -> bool;

    /// How many things are off in the sample, if few enough for its content alone to claim the file.
    fn flaws(&self, _format: &Arc<Format>, _sample: &str, _is_cut: bool) -> Option<usize> {
        None
    }

    /// Each board has an [`Arrangement`], by which edits write its rows.
    fn read(&self, source: &mut Source) -> Result<Vec<Board>, TooLarge>;

    /// What it takes to read these lines without the rest of the file, if that can be done.
    fn part(&self, _whole: &Source, _lines: &Range<usize>, _earlier: Spelling) -> Option<Part> {
        None
    }

    /// The lines above and below a new board of this width and height.
    fn blank_header(&self, _format: &Format, _width: usize, _height: usize) -> (String, String) {
        Default::default()
    }

    /// Whether spaces at the edge of a board are not read as its cells.
    fn hides_outer_spaces(&self) -> bool {
        false
    }

    /// Why no board of this syntax can change its size or its spelling.
    fn size_is_kept_by(&self) -> Option<&'static str> {
        None
    }

    /// Whether boards can be added to a file of this format.
    fn holds_several(&self, _format: &Format) -> bool {
        false
    }

    /// The boards that can change places with this one, and the text that belongs to each.
    fn pack(&self, _document: &Document, _board: &Board) -> Option<Pack> {
        None
    }

    /// Whether moves that win can be written below a board.
    fn stores_solutions(&self) -> bool {
        false
    }
}

/// How the rows of a board stand in its text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Arrangement {
    /// Each row is a line of the file.
    Lines,
    /// The values break lines anywhere, and the width cuts them into rows.
    Flowing,
    /// Each row is an item of a list, with this between the items. Nothing is between statements.
    Items(&'static str),
    /// Each row is a line of one string.
    LinesOfString,
}
