//! `gridls init`: finds a game's levels, and drafts a `gridls.toml` for them.

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use indexmap::IndexMap;
use rayon::prelude::*;

use super::check::walk;
use super::output::Progress;
use super::{Failure, Outcome, Status, file, note};
use crate::edit::Refusal;
use crate::format::config::{Config, FILE_NAME};
use crate::project::{Projects, absolute};
use crate::setup::find::{self, Folders, Hint};
use crate::setup::{self, Disk, Drafted, Text};
use crate::text::encoding::decode;
use crate::text::wording::{count, printable};

/// Levels are small, and so is what it takes to draft a format.
const LARGEST_FILE: u64 = 4 << 20;

#[derive(Args)]
pub struct Init {
    /// Where to look, in or below this folder
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Print the draft, and write nothing
    #[arg(long)]
    print: bool,
}

type Wanted = (PathBuf, Hint);

impl Init {
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        let target = Path::new(FILE_NAME);
        if !self.print && target.symlink_metadata().is_ok() {
            return Err(Refusal(format!(
                "{FILE_NAME} is there already, and is left as it is. 'gridls init --print' shows a new draft."
            ))
            .into());
        }
        let Drafted { text, summary, .. } = self.draft()?;
        if self.print {
            out.write_all(text.as_bytes())?;
            summary.iter().for_each(|line| note(line));
            return Ok(Status::Fine);
        }
        file::create(target, text.as_bytes())?;
        writeln!(out, "Wrote {FILE_NAME}.")?;
        summary.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
        writeln!(out, "Next, look over the guesses in {FILE_NAME}, and run `gridls check`.")?;
        Ok(Status::Fine)
    }

    fn draft(&self) -> Result<Drafted, Failure> {
        let ((files, wanted), config) = (self.files()?, Config::default());
        let progress = Progress::new("Searching", wanted.len());
        let search = |(path, hint): &Wanted| {
            progress.step();
            let text = text_of(path)?;
            let found = find::search(&config, path, &text, *hint).map(|found| (path.clone(), found));
            Some((found, Text::is_worth_reading(path, &text).then(|| Text { path: path.clone(), text })))
        };
        let (found, texts): (Vec<_>, Vec<_>) = wanted.par_iter().filter_map(search).unzip();
        drop(progress);
        let texts = Vec::from_iter(texts.into_iter().flatten());
        let measure = |path: &Path| image::image_dimensions(path).ok().map(<[u32; 2]>::from);
        let drafted = setup::draft(found.into_iter().flatten().collect(), &Disk { files: &files, texts: &texts, read: &text_of, measure: &measure });
        if drafted.text.is_empty() {
            let (searched, advice) = (count(wanted.len(), "file"), "If you know of one, name it: gridls init PATH.");
            let reasons = String::from_iter(drafted.summary.iter().map(|line| format!(" {}", printable(line))));
            return Err(Refusal(format!("No levels were found in {searched}, so no {FILE_NAME} was written.{reasons} {advice}")).into());
        }
        Ok(drafted)
    }

    /// All files beside or under the paths, and those to search with what their paths suggest. All are relative to this folder.
    fn files(&self) -> Result<(Folders, Vec<Wanted>), Failure> {
        let (projects, here) = (Projects::default(), absolute(Path::new(".")));
        let (mut all, mut wanted, mut listed) = (Folders::default(), IndexMap::new(), HashSet::new());
        for given in &self.paths {
            given.metadata().map_err(|error| file::trouble(given, "read", &error))?;
            let outside = |_| {
                format!(
                    "{} is outside this folder, where {FILE_NAME} goes. Run this at the top of the game.",
                    given.display()
                )
            };
            let path = projects.place(given).strip_prefix(&here).map_err(outside)?.to_path_buf();
            if !given.is_dir() {
                if listed.insert(path.with_file_name("")) {
                    let entries = std::fs::read_dir(absolute(&path).with_file_name("")).into_iter().flatten().flatten();
                    entries.for_each(|entry| all.add(path.with_file_name(entry.file_name())));
                }
                wanted.insert(path, Hint::Strong);
                continue;
            }
            for found in walk::files_in(&Path::new(".").join(&path), &projects)
                .filter_map(|found| found.map_err(|trouble| note(&trouble)).ok())
            {
                // A project further down has settings of its own, which this file would not change.
                let has_own_project = projects
                    .of_file(&absolute(&found))
                    .file
                    .as_deref()
                    .and_then(Path::parent)
                    .is_some_and(|root| root.starts_with(&here) && root != here);
                if !has_own_project
                    && !found.ends_with(FILE_NAME)
                    && !find::is_passed_over(found.strip_prefix(&path).unwrap_or(&found))
                {
                    wanted.entry(found.clone()).or_insert(Hint::of_path(&found));
                }
                all.add(found);
            }
        }
        wanted.sort_keys();
        Ok((all, wanted.into_iter().collect()))
    }
}

fn text_of(path: &Path) -> Option<String> {
    let bytes =
        path.metadata().ok().filter(|file| file.len() <= LARGEST_FILE).and_then(|_| std::fs::read(path).ok())?;
    let text = decode(&bytes).0;
    (!text.contains('\0')).then(|| text.into_owned())
}

