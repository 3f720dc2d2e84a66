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
use crate::play::{self, Budget, Verdict};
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
            let solutions: Vec<_> = boards.par_iter().map(|board| super::report::judged(board)).collect();
            let scenes = boards.iter().zip(&solutions).map(|(board, solution)| {
                let path = solution.as_ref().filter(|_| self.route).map_or(&[][..], |solution| &solution.path);
                Ok((
                    Scene::new(board, path)?,
                    solution.as_ref().and_then(|solution| super::report::verdict(board, solution)).unwrap_or_default(),
                ))
            });
            let sheet = &Sheet::new(scenes.collect::<Result<_, Refusal>>()?);
            return self
                .write(if is_png { png::draw_sheet(sheet) } else { svg::draw_sheet(sheet) })
                .map(|()| Status::Fine);
        }
        let solution = self
            .route
            .then(|| {
                play::require_movement(board).map(|()| {
                    Budget::unlimited_for(|budget| play::solve_with(board, play::push::Effort::ASKED, None, budget))
                })
            })
            .transpose()?;
        let scene = Scene::new(board, solution.as_ref().map_or(&[], |solution| &solution.path))?;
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
