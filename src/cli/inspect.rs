//! `gridls show`, `get` and `find`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::file::LevelFile;
use super::output::{self, Each};
use super::{Options, Outcome, OutputFormat, Status, note};
use crate::board::Cell;
use crate::edit::export::{Language, export, export_strings};
use crate::edit::region::{Region, joined};
use crate::edit::value_at;
use crate::text::wording::{existence, printable};

#[derive(Args)]
pub struct Show {
    /// The level file, or - for standard input
    file: PathBuf,
    /// Print the board as an array literal
    #[arg(long, value_enum, value_name = "LANGUAGE")]
    array: Option<Language>,
    /// With --array, write a string a row
    #[arg(long, requires = "array")]
    strings: bool,
    /// Print only this rectangle
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", conflicts_with = "array", allow_hyphen_values = true)]
    region: Option<Region>,
}

impl Show {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        #[derive(Serialize)]
        struct Shown<'a, T> {
            format: &'a str,
            boards: T,
        }
        #[derive(Serialize)]
        struct ShownBoard<'a, T> {
            title: &'a Option<String>,
            width: usize,
            height: usize,
            rows: T,
        }

        let file = LevelFile::open(&self.file, options)?;
        if !file.document.is_level() && options.output_format == OutputFormat::Json {
            output::json(out, &Shown { format: &file.document.format.name, boards: [(); 0] })?;
            return Ok(Status::Fine);
        }
        let picked = file.board(options)?;
        let boards: Vec<_> = if options.board.is_some() { vec![picked] } else { file.document.boards.iter().collect() };
        if let Some(language) = self.array {
            out.write_all(
                if self.strings { export_strings(picked, language) } else { export(picked, language) }.as_bytes(),
            )?;
        } else if let Some(region) = self.region {
            let rows = region.rows(picked)?;
            if options.output_format == OutputFormat::Json {
                let shown = ShownBoard { title: &picked.title, width: rows[0].len(), height: rows.len(), rows: &rows };
                output::json(out, &Shown { format: &picked.format.name, boards: [shown] })?;
            } else {
                rows.iter().try_for_each(|row| writeln!(out, "{}", printable(&joined(picked, row))))?;
            }
        } else if options.output_format == OutputFormat::Json {
            let boards = Each(|| {
                boards.iter().map(|board| {
                    let rows = Each(move || (0..board.rows.len()).map(move |y| Each(move || board.texts(y))));
                    ShownBoard { title: &board.title, width: board.width, height: board.height, rows }
                })
            });
            output::json(out, &Shown { format: &picked.format.name, boards })?;
        } else {
            for board in &boards {
                if boards.len() > 1 {
                    let title = board.title.as_ref().map(|title| format!(": {title}")).unwrap_or_default();
                    writeln!(out, "{}Board {}{title}", if board.index > 0 { "\n" } else { "" }, board.index + 1)?;
                }
                output::grid(out, board)?;
            }
        }
        Ok(Status::Fine)
    }
}

#[derive(Args)]
pub struct Get {
    /// The level file, or - for standard input
    file: PathBuf,
    /// The column, from 0
    x: i64,
    /// The row, from 0
    y: i64,
}

impl Get {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        let file = LevelFile::open(&self.file, options)?;
        let value = value_at(file.board(options)?, Cell { x: self.x, y: self.y })?;
        match options.output_format {
            OutputFormat::Json => output::json(out, &serde_json::json!({ "value": value }))?,
            _ => writeln!(out, "{}", printable(value))?,
        }
        Ok(Status::Fine)
    }
}

#[derive(Args)]
pub struct Find {
    /// The level file, or - for standard input
    file: PathBuf,
    /// The whole value of a cell
    value: String,
}

impl Find {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        #[derive(Serialize)]
        struct Found<T> {
            exists: bool,
            count: usize,
            cells: T,
        }

        let file = LevelFile::open(&self.file, options)?;
        let board = file.board(options)?;
        let count = board.count_text(&self.value);
        match options.output_format {
            OutputFormat::Json => {
                output::json(out, &Found { exists: count > 0, count, cells: Each(|| board.find(&self.value)) })?
            }
            _ if count == 0 => note(&existence(&self.value, 0)),
            _ => board.find(&self.value).try_for_each(|Cell { x, y }| writeln!(out, "{x} {y}"))?,
        }
        Ok(Status::of(count > 0))
    }
}
