//! `gridls new`.

use std::io::Write;
use std::path::PathBuf;

use clap::Args;

use super::{Options, Outcome, Status, file};
use crate::edit::blank::blank;

#[derive(Args)]
pub struct New {
    /// The file to write, or - for standard output. Its name picks the format; the default is level
    file: PathBuf,
    /// Cells across
    width: i64,
    /// Cells down
    height: i64,
}

impl New {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        let text = blank(&*file::format_for_new(&self.file, options)?, self.width, self.height)?;
        if file::is_stdin(&self.file) {
            out.write_all(text.as_bytes())?;
        } else {
            file::create(&self.file, text.as_bytes())?;
        }
        Ok(Status::Fine)
    }
}
