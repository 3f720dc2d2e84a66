//! The `gridls.toml` of this folder, to be added to.

use std::path::Path;
use std::sync::Arc;

use crate::cli::Failure;
use crate::cli::file::{config_failure, trouble};
use crate::cli::replace::{Replaced, replace};
use crate::edit::Refusal;
use crate::format::config::{Config, FILE_NAME};
use crate::project::{Project, Projects, absolute};
use crate::text::encoding::decode;

pub struct ConfigFile {
    pub project: Arc<Project>,
}

impl ConfigFile {
    pub fn open() -> Result<Self, Failure> {
        let file = Self { project: Projects::default().of_folder(&absolute(Path::new("."))) };
        if file.project.file != Some(absolute(Path::new(FILE_NAME))) {
            return Err(Failure::Trouble(format!("{FILE_NAME} is no file. Remove it, and run this again.")));
        }
        file.config()?;
        Ok(file)
    }

    pub fn config(&self) -> Result<&Config, Failure> {
        self.project.config().map_err(|error| config_failure(&self.project, &error))
    }

    /// In the encoding that it has, and only if the new text is sound.
    pub fn save(&self, text: &str) -> Result<(), Failure> {
        let path = Path::new(FILE_NAME);
        self.project.accepts(text).map_err(Refusal)?;
        let old = std::fs::read(path).map_err(|error| trouble(path, "read", &error))?;
        let bytes = decode(&old).1.encode(text).map_err(|error| Refusal(error.to_string()))?;
        let is_unchanged = |now: &[u8]| decode(now).0 == self.project.text;
        match replace(path, &bytes, is_unchanged).map_err(|error| trouble(path, "write", &error))? {
            Replaced::Done => Ok(()),
            Replaced::Outdated => {
                Err(Refusal(format!("{FILE_NAME} has changed in the meantime. Run this again.")).into())
            }
        }
    }
}
