//! `gridls render`.

mod marks;
mod png;
mod scene;
mod sheet;
mod svg;

use std::path::PathBuf;

use clap::Args;
use rayon::prelude::*;

use super::file::{self, LevelFile};
use super::replace::{create, replace};
use super::{Failure, Options, Outcome, Status, note};
use crate::edit::Refusal;
use crate::play::{self, Effort, Grid, Verdict};
use scene::Scene;
use sheet::Sheet;

#[derive(Args)]
pub struct Render {
    /// The level file, or - for standard input
    file: PathBuf,
    /// The picture to write: a .png or an .svg
    #[arg(short, long, value_name = "OUT")]
    output: PathBuf,
    /// Draw the win that solve finds
    #[arg(long)]
    route: bool,
    /// Draw every board of the file on one sheet, with titles and verdicts
    #[arg(long)]
    all: bool,
}

impl Render {
    pub fn run(self, options: &Options) -> Outcome {
        let is_png = match self.output.extension().map(|extension| extension.to_ascii_lowercase()) {
            Some(extension) if extension == "png" => true,
            Some(extension) if extension == "svg" => false,
            _ => return Err(Failure::Trouble(format!("{} must end in .png or .svg.", self.output.display()))),
        };
        let file = LevelFile::open(&self.file, options)?;
        let board = file.board(options)?;
        if self.all {
            let boards = Vec::from_iter(file.document.boards.iter().filter(|board| !board.rows.is_empty()));
            let statements: Vec<_> = boards
                .par_iter()
                .map(|board| super::report::judged(&file, board, crate::play::Effort::Report).1)
                .collect();
            let scenes = boards.iter().zip(&statements).map(|(board, statement)| {
                let route = self.route.then_some(&*statement.solution);
                let caption = if board.format.has_aim() { statement.summary() } else { String::new() };
                Ok((Scene::new(board, route)?, caption))
            });
            let sheet = &Sheet::new(scenes.collect::<Result<_, Refusal>>()?);
            return self
                .write(if is_png { png::draw_sheet(sheet) } else { svg::draw_sheet(sheet) })
                .map(|()| Status::Fine);
        }
        if self.route {
            play::require_movement(&board.format)?;
        }
        let solution = self.route.then(|| play::solve(&Grid::of(board), Effort::ASKED).solution);
        let scene = Scene::new(board, solution.as_deref())?;
        self.write(if is_png { png::draw(&scene) } else { svg::draw(&scene) })?;
        let missing = solution.filter(|solution| solution.outcome != Verdict::Solved);
        missing.iter().for_each(|solution| note(&format!("The picture has no route. {}", solution.message)));
        Ok(Status::of(missing.is_none()))
    }

    fn write(&self, picture: Option<Vec<u8>>) -> Result<(), Failure> {
        let picture = picture.ok_or_else(|| Refusal("The picture is too large to draw.".into()))?;
        let written = match self.output.exists() {
            true => replace(&self.output, &picture, |_| true).map(drop),
            false => create(&self.output, &picture),
        };
        Ok(written.map_err(|error| file::trouble(&self.output, "write", &error))?)
    }
}
