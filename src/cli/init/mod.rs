//! `gridls init`: finds a game's levels, and drafts a `gridls.toml` for them.

mod dividers;
mod draft;
mod evidence;
mod found;
mod groups;
mod legend;
mod source_file;
mod text_file;
mod toml;

use std::collections::HashSet;
use std::io::Write;
use std::path::{Path, PathBuf};

use clap::Args;
use indexmap::IndexMap;
use rayon::prelude::*;

use super::check::walk;
use super::output::Progress;
use super::{Failure, Outcome, Status, file, note};
use crate::board::Document;
use crate::edit::Refusal;
use crate::format::config::FILE_NAME;
use crate::format::host::Language;
use crate::project::{Project, Projects, absolute};
use crate::text::encoding::decode;
use crate::text::wording::{count, printable};
use evidence::Hint;
use found::{Folders, LevelFile, kind_of, tally};
use groups::grouped;

/// Levels are small, and so is what it takes to draft a format.
const LARGEST_FILE: u64 = 4 << 20;
/// Files that may have pictures or tables in them, but no levels.
const DOCUMENTS: [&str; 20] = [
    "md", "rst", "adoc", "tex", "svg", "xml", "css", "log", "lock", "meta", "obj", "mtl", "pbm", "pgm", "ppm", "bdf",
    "flf", "ans", "hex", "srec",
];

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

enum Found {
    /// The name of the built-in format that reads it.
    BuiltIn(String),
    Levels(Box<LevelFile>),
}

impl Init {
    pub fn run(self, out: &mut dyn Write) -> Outcome {
        let target = Path::new(FILE_NAME);
        if !self.print && target.symlink_metadata().is_ok() {
            return Err(Refusal(format!(
                "{FILE_NAME} is there already, and is left as it is. 'gridls init --print' shows a new draft."
            ))
            .into());
        }
        let (files, wanted) = self.files()?;
        let progress = Progress::new("Searching", wanted.len());
        let search = |(path, hint): &(PathBuf, Hint)| {
            progress.step();
            Some((path.clone(), search(path, *hint)?))
        };
        let found: Vec<(PathBuf, Found)> = wanted.par_iter().filter_map(search).collect();
        drop(progress);
        if found.is_empty() {
            let advice = "If you know of one, name it: gridls init PATH.";
            return Err(Refusal(format!(
                "No levels were found in {}, so no {FILE_NAME} was written. {advice}",
                count(wanted.len(), "file")
            ))
            .into());
        }
        let (text, summary) = drafted(found, &files);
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
                    && !evidence::is_passed_over(found.strip_prefix(&path).unwrap_or(&found))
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

fn search(path: &Path, hint: Hint) -> Option<Found> {
    let (text, project) = (text_of(path)?, Project::none());
    let built_in = project.detect(path, &text, true).ok()?.found();
    if Language::of(path).is_none() {
        let own = || {
            text_file::find(path, &text, hint).filter(|_| !is_document(path, &text)).map(Box::new).map(Found::Levels)
        };
        return built_in.map(|format| Found::BuiltIn(format.name.clone())).or_else(own);
    }
    let levels = source_file::find(project.config().ok()?, path, &text, hint);
    let claimed = Document::new(text, built_in?);
    let has_them_all =
        claimed.is_level() && levels.as_ref().is_none_or(|levels| levels.boards.len() <= claimed.boards.len());
    has_them_all
        .then(|| Found::BuiltIn(claimed.boards[0].format.name.clone()))
        .or(levels.map(Box::new).map(Found::Levels))
}

fn is_document(path: &Path, text: &str) -> bool {
    let is_markup = text.starts_with("<?xml") && text.lines().all(|line| line.trim().is_empty() || line.contains('<'));
    is_markup
        || path.extension().is_some_and(|extension| DOCUMENTS.iter().any(|name| extension.eq_ignore_ascii_case(name)))
}

/// Files beside some levels, named like them and of their tiles, that are too broken to pass for levels alone.
fn broken_beside(levels: &[&LevelFile], files: &Folders, taken: &mut HashSet<PathBuf>) -> Vec<PathBuf> {
    let legend = tally(levels.iter().flat_map(|level| &level.boards));
    let mut kinds = HashSet::new();
    let firsts = levels.iter().filter(|level| !level.layout.is_host && kinds.insert(kind_of(&level.path)));
    let tiles: HashSet<char> = legend.keys().flat_map(|value| value.chars()).collect();
    let fits = |path: &Path| {
        let marks: Vec<char> = text_of(path).unwrap_or_default().chars().filter(|c| !c.is_whitespace()).collect();
        let has_tiles = marks.iter().filter(|c| tiles.contains(c)).count() * 2 > marks.len();
        let is_known = |c: &&char| tiles.contains(c) || "0123456789,;".contains(**c);
        marks.len() > 8 && has_tiles && marks.iter().filter(is_known).count() * 10 >= marks.len() * 9
    };
    let alike =
        firsts.flat_map(|level| files.beside(&level.path).filter(|path| path.extension() == level.path.extension()));
    let broken: Vec<PathBuf> = alike.filter(|path| !taken.contains(*path) && fits(path)).cloned().collect();
    taken.extend(broken.iter().cloned());
    broken
}

/// The text of the file, and a summary for the user.
fn drafted(found: Vec<(PathBuf, Found)>, files: &Folders) -> (String, Vec<String>) {
    let mut text = String::from("# Drafted by `gridls init`. Each guess is marked: check them.\n");
    let mut taken: HashSet<PathBuf> = found.iter().map(|(path, _)| path.clone()).collect();
    let (mut summary, mut levels, mut built_in) = (Vec::new(), Vec::new(), IndexMap::<String, Vec<PathBuf>>::new());
    for (path, found) in found {
        match found {
            Found::BuiltIn(name) => built_in.entry(name).or_default().push(path),
            Found::Levels(file) => levels.push(*file),
        }
    }
    for (name, paths) in &built_in {
        // A folder check looks into source code only where a glob says so.
        let hosts: Vec<&Path> =
            paths.iter().map(PathBuf::as_path).filter(|path| Language::of(path).is_some()).collect();
        text += &match hosts.is_empty() {
            true => format!(
                "\n# The built-in format {name} reads {}. To adjust it:\n# [format.{name}]\n",
                count(paths.len(), "file")
            ),
            false => format!("\n[format.{name}]\nfiles = {}\n", toml::list(draft::globs(&hosts, files).into_iter())),
        };
        summary.push(format!("{name} (built in): {}", count(paths.len(), "file")));
    }
    let mut names = draft::Names::default();
    for group in grouped(&levels) {
        let (name, broken) = (names.next(&group), broken_beside(&group, files, &mut taken));
        let draft = draft::draft(&name, &group, &broken, files);
        let boards = count(group.iter().map(|level| level.boards.len()).sum::<usize>(), "level");
        let place = if group.len() == 1 { String::new() } else { format!("{}, such as ", count(group.len(), "file")) };
        summary.push(format!("{name}: {boards} in {place}{}", group[0].path.display()));
        summary.extend(broken.first().map(|path| {
            format!("  It also takes in {} with mistakes, such as {}.", count(broken.len(), "file"), path.display())
        }));
        summary.extend(draft.doubts.iter().map(|doubt| format!("  {doubt}")));
        text += &draft.table;
    }
    (text, summary)
}
