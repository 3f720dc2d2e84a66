//! `gridls edit`.

use std::path::PathBuf;

use clap::Args;

use super::file::{LevelFile, is_stdin};
use super::{Options, Outcome, Status};
use crate::edit::Edit;

#[derive(Args)]
#[command(subcommand_value_name = "EDIT", subcommand_help_heading = "Edits", disable_help_subcommand = true)]
pub struct EditFile {
    /// The level file, or - to go from standard input to standard output
    file: PathBuf,
    #[command(subcommand)]
    edit: Edit,
}

impl EditFile {
    pub fn run(self, options: &Options) -> Outcome {
        let file = LevelFile::open(&self.file, options)?;
        let edited = self.edit.apply(&file.document, file.document.numbered(options.board.unwrap_or(1))?)?;
        if !edited.edits.is_empty() || is_stdin(&self.file) {
            file.save(&edited.document.text)?;
        }
        Ok(Status::Fine)
    }
}
