//! `gridls init`: finds a game's levels, and drafts a `gridls.toml` for them.

mod ask;
mod config_file;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use indexmap::IndexMap;
use rayon::prelude::*;

use super::check::walk;
use super::output::{self, Progress};
use super::{Failure, Options, Outcome, OutputFormat, Status, file, note};
use crate::edit::Refusal;
use crate::format::config::amend::NOT_KNOWN;
use crate::format::config::{Config, FILE_NAME};
use crate::project::{Projects, absolute, art};
use crate::setup::find::{self, Folders, Hint};
use crate::setup::{self, Disk, Drafted, Text};
use crate::text::encoding::decode;
use crate::text::wording::{count, printable};
use config_file::ConfigFile;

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
    /// Ask about what could not be told, in a new gridls.toml or in the one that is there
    #[arg(long, conflicts_with = "print")]
    ask: bool,
    /// Add new levels and new values to the gridls.toml that is there
    #[arg(long)]
    update: bool,
}

type Wanted = (PathBuf, Hint);

impl Init {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        let exists = Path::new(FILE_NAME).symlink_metadata().is_ok();
        if exists && self.update {
            self.update(options, out)?;
        } else if !exists || self.print {
            self.create(options, out)?;
        } else if !self.ask {
            let advice = "'gridls init --update' adds what is new, and 'gridls init --print' shows a new draft.";
            return Err(Refusal(format!("{FILE_NAME} is there already, and is left as it is. {advice}")).into());
        }
        if self.ask {
            ask::ask(out)?;
        }
        Ok(Status::Fine)
    }

    fn create(&self, options: &Options, out: &mut dyn Write) -> Result<(), Failure> {
        let (drafted, searched) = self.search(|drafted, _| drafted)?;
        if drafted.text.is_empty() {
            let (searched, advice) = (count(searched, "file"), "If you know of one, name it: gridls init PATH.");
            let reasons = String::from_iter(drafted.summary.iter().map(|line| format!(" {}", printable(line))));
            return Err(Refusal(format!(
                "No levels were found in {searched}, so no {FILE_NAME} was written.{reasons} {advice}"
            ))
            .into());
        }
        if self.print {
            return print(&drafted.text, &drafted.summary, out);
        }
        file::create(Path::new(FILE_NAME), drafted.text.as_bytes())?;
        let next = match (self.ask, drafted.text.contains(NOT_KNOWN) || drafted.text.contains("# movement =")) {
            (true, _) => None,
            (false, true) => Some("Next, answer its questions with `gridls init --ask`, and run `gridls report`."),
            (false, false) => Some("Next, run `gridls report` for each level's verdict."),
        };
        tell(options, out, &format!("Wrote {FILE_NAME}."), &drafted, next)
    }

    fn update(&self, options: &Options, out: &mut dyn Write) -> Result<(), Failure> {
        let file = ConfigFile::open()?;
        let config = file.config()?;
        let update = |drafted: Drafted, disk: &Disk| {
            (setup::update::update(&file.project.text, config, &drafted, disk), drafted)
        };
        let ((updated, mut drafted), _) = self.search(update)?;
        let text;
        (text, drafted.summary) = updated.map_err(Refusal)?;
        if self.print {
            return print(&text, &drafted.summary, out);
        }
        let is_new = text != file.project.text && !drafted.summary.is_empty();
        if is_new {
            file.save(&text)?;
        }
        let news =
            if is_new { format!("Added to {FILE_NAME}.") } else { format!("{FILE_NAME} has all that was found.") };
        tell(options, out, &news, &drafted, None)
    }

    /// Makes a draft, and hands it to `take`. Also returns how many files were searched.
    fn search<T>(&self, take: impl FnOnce(Drafted, &Disk) -> T) -> Result<(T, usize), Failure> {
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
        let measure = |path: &Path| art::size(Path::new("."), path);
        let disk = &Disk { files: &files, texts: &texts, read: &text_of, measure: &measure };
        Ok((take(setup::draft(found.into_iter().flatten().collect(), disk), disk), wanted.len()))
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

fn print(text: &str, summary: &[String], out: &mut dyn Write) -> Result<(), Failure> {
    out.write_all(text.as_bytes())?;
    summary.iter().for_each(|line| note(line));
    Ok(())
}

fn tell(
    options: &Options,
    out: &mut dyn Write,
    news: &str,
    drafted: &Drafted,
    next: Option<&str>,
) -> Result<(), Failure> {
    if options.output_format == OutputFormat::Json {
        let first = drafted
            .first_level
            .as_ref()
            .map(|(path, line)| serde_json::json!({ "path": path.to_string_lossy(), "line": line + 1 }));
        output::json(out, &serde_json::json!({ "message": news, "summary": drafted.summary, "firstLevel": first }))?;
        return Ok(());
    }
    writeln!(out, "{news}")?;
    drafted.summary.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
    Ok(next.into_iter().try_for_each(|next| writeln!(out, "{next}"))?)
}

fn text_of(path: &Path) -> Option<String> {
    let bytes =
        path.metadata().ok().filter(|file| file.len() <= LARGEST_FILE).and_then(|_| std::fs::read(path).ok())?;
    let text = decode(&bytes).0;
    (!text.contains('\0')).then(|| text.into_owned())
}
