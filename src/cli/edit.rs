//! `gridls edit`.

use std::path::PathBuf;

use clap::Args;

use super::file::LevelFile;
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
        LevelFile::open(&self.file, options)?.edit(&self.edit, options).map(|()| Status::Fine)
    }
}
