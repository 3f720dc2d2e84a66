//! `gridls edit`.

use std::io::Read;
use std::path::PathBuf;

use clap::Args;

use super::file::{LevelFile, is_stdin};
use super::{Failure, Options, Outcome, Status};
use crate::board::MAX_BYTES;
use crate::edit::{Edit, Region};

#[derive(Args)]
#[command(subcommand_value_name = "EDIT", subcommand_help_heading = "Edits", disable_help_subcommand = true)]
pub struct EditFile {
    /// The level file, or - to go from standard input to standard output
    file: PathBuf,
    /// Keep the edit inside this rectangle: for clear, flip-x, flip-y, rotate, transpose, replace and border
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", global = true, allow_hyphen_values = true)]
    region: Option<Region>,
    #[command(subcommand)]
    edit: Edit,
}

impl EditFile {
    pub fn run(mut self, options: &Options) -> Outcome {
        if let Edit::Paste { text, .. } = &mut self.edit {
            if is_stdin(&self.file) {
                return Err(Failure::Trouble(
                    "paste reads its rows from standard input, so the level must be a file.".into(),
                ));
            }
            std::io::stdin().take(MAX_BYTES as u64).read_to_string(text)?;
        }
        LevelFile::open(&self.file, options)?.edit(&self.edit.within(self.region), options).map(|()| Status::Fine)
    }
}
