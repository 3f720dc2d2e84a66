//! `gridls check`.

mod annotation;
mod print;
mod snippet;
mod tracked;
pub mod walk;

use std::collections::HashSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use clap::Args;

use rayon::prelude::*;

use super::file::{LevelFile, Opened, is_stdin, trouble};
use super::replace::Replaced;
use super::tally::Tally;
use super::{Options, Outcome, OutputFormat, Status, note, output};
use crate::board::detect::{self, Detection};
use crate::format::Code;
use crate::format::config::{ConfigError, FILE_NAME};
use crate::format::host::Language;
use crate::play::{Budget, Effort, Question};
use crate::project::{Beside, Project, Projects, absolute};
use crate::rules::{self, MOST_SHOWN, Report};
use print::{Findings, Totals};

/// Programs read JSON, so it lists far more of a file's diagnostics than a person would want.
const MOST_IN_JSON: usize = 100_000;

#[derive(Args)]
pub struct Check {
    /// Files and folders, or - for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,
    /// Correct letter case and stray white space, and pad short rows where that is safe
    #[arg(long)]
    fix: bool,
    /// Skip named files that are excluded or have no format, as a folder walk does
    #[arg(long)]
    skip_unknown: bool,
    /// Exit with 1 on a warning too
    #[arg(long)]
    deny_warnings: bool,
    /// Exit with 1 if a board is proved impossible, and search as long as report does
    #[arg(long)]
    deny_unsolvable: bool,
}

pub enum Checked {
    Level { findings: Findings, tally: Tally, is_fixed: bool, trouble: Option<String> },
    Skipped,
    BadConfig(Arc<Project>, ConfigError),
    Trouble(String),
}

impl Check {
    pub fn run(self, options: &Options, out: &mut dyn Write) -> Outcome {
        let projects = Projects::default();
        if let (Some(name), Some(first)) = (&options.format, self.paths.first()) {
            // A misspelt format is one wrong call, not a fault of each file.
            let path = absolute(first);
            let project = if path.is_dir() { projects.of_folder(&path) } else { projects.of_file(&path) };
            project.config().ok().map(|config| config.format(name)).transpose()?;
        }
        let targets = walk::targets(&self.paths, &projects);
        let progress = output::Progress::new("Checking", targets.len());
        let check = |target: &Result<walk::Target, String>| {
            let checked = target.as_ref().map_or_else(
                |trouble| Checked::Trouble(trouble.clone()),
                |target| self.check(target, &projects, options),
            );
            progress.step();
            checked
        };
        let results: Vec<Checked> = if targets.len() > 1 {
            targets.par_iter().map(check).collect()
        } else {
            targets.iter().map(check).collect()
        };
        drop(progress);

        walk::unmatched_globs(&targets, &projects).iter().for_each(|warning| note(warning));
        let levels = targets
            .iter()
            .zip(&results)
            .filter_map(|(target, result)| target.as_ref().ok().filter(|_| matches!(result, Checked::Level { .. })));
        let warnings = config_warnings(levels.map(|target| projects.of_file(&target.place)), options);
        let (findings, totals) = gather(warnings, results, options);
        // The fixed text of standard input has taken standard output.
        let printed = match self.fix && self.paths.iter().any(|path| is_stdin(path)) {
            true => print::print(&mut io::stderr(), &findings, &totals, options.output_format),
            false => print::print(out, &findings, &totals, options.output_format),
        };
        match printed {
            Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
            _ if totals.unreadable > 0 => Ok(Status::Trouble),
            _ if self.deny_warnings && findings.iter().any(Findings::has_warning) => Ok(Status::No),
            _ if self.deny_unsolvable && totals.boards.lost > 0 => Ok(Status::No),
            _ => Ok(Status::of(totals.errors == 0)),
        }
    }

    fn check(&self, target: &walk::Target, projects: &Projects, options: &Options) -> Checked {
        match read(target, target.is_named && !self.skip_unknown, projects, options) {
            Ok((file, may_fix)) => self.check_level(file, &target.place, self.fix && may_fix, options),
            Err(other) => other,
        }
    }

    fn check_level(&self, mut file: LevelFile, place: &Path, may_fix: bool, options: &Options) -> Checked {
        let picked = match options.board.map(|number| file.document.numbered(number)).transpose() {
            Ok(board) => board.map(|board| board.index),
            Err(message) => return Checked::Trouble(format!("{}: {message}", file.path.display())),
        };
        let edits = if may_fix { rules::fix_all(&file.document, picked) } else { Vec::new() };
        let (mut is_fixed, mut trouble) = (false, None);
        if !edits.is_empty() || (self.fix && is_stdin(&file.path)) {
            let fixed = file.document.edited(&edits);
            match file.save(&fixed.text) {
                Ok(Replaced::Done) => (is_fixed, file.document) = (!edits.is_empty(), fixed),
                Ok(Replaced::Outdated) => {
                    trouble = Some(format!(
                        "{} changed while it was checked, so it is not fixed. Run this again.",
                        file.path.display()
                    ))
                }
                Err(failure) => trouble = Some(failure.to_string().trim_start_matches("error: ").into()),
            }
        }
        let boards = picked.map_or(0..file.document.boards.len(), |index| index..index + 1);
        let limit = if options.output_format == OutputFormat::Json { MOST_IN_JSON } else { MOST_SHOWN };
        let disk = Beside { level: place, has_bom: Some(file.encoding.has_utf8_bom()) };
        let (document, effort) = (&file.document, if self.deny_unsolvable { Effort::Report } else { Effort::Check });
        let mut tally =
            Tally { open: if picked.is_some() { 0 } else { document.faults.unread.len() }, ..Tally::default() };
        let report = rules::examine(document, boards, (limit, Some(&disk), effort), |board, analysis| {
            if document.is_level() {
                let said =
                    |budget: &Budget| rules::statement(document, board, analysis, Question::verdict(effort), budget);
                tally.add(Budget::unlimited_for(said).verdict());
            }
        });
        Checked::Level {
            findings: Findings::of_report(&file.path, &file.document.text, report, style(options)),
            tally,
            is_fixed,
            trouble,
        }
    }
}

/// A target's level, and whether its format is sure enough to fix it. A file that `is_wanted` is read even with no format.
pub fn read(
    target: &walk::Target,
    is_wanted: bool,
    projects: &Projects,
    options: &Options,
) -> Result<(LevelFile, bool), Checked> {
    let (path, place) = (&*target.path, &*target.place);
    let project = projects.of_file(place);
    if !is_wanted && project.excludes(place) {
        return Err(Checked::Skipped);
    }
    let opened = match Opened::new(path) {
        Ok(opened) => opened,
        Err(error) => return Err(Checked::Trouble(trouble(path, "read", &error))),
    };
    let config = match project.config() {
        Ok(_) if place.ends_with(FILE_NAME) => return Err(Checked::Skipped),
        Ok(config) => config,
        Err(error) => return Err(Checked::BadConfig(project, error)),
    };
    let chosen = match options.format.as_deref().map(|name| config.format(name)).transpose() {
        Ok(chosen) => chosen,
        Err(message) => return Err(Checked::Trouble(format!("{}: {message}", path.display()))),
    };
    // Only a host that is named is searched for boards that no glob claims.
    let detection = match Language::of(path) {
        Some(_) if !is_wanted && chosen.is_none() => project.detect(place, "", false),
        _ => project.asked_format(place, chosen).and_then(|asked| {
            asked.map_or_else(|| opened.detect(&project, place), |format| Ok(Detection::Found(format)))
        }),
    };
    if !matches!(detection, Ok(Detection::Found(_)))
        && let Some(hint) = opened.hint(&project, place)
    {
        note(&format!("hint: {}: {hint} 'gridls init --update' adds it.", path.display()));
    }
    let (is_found, format) = match detection {
        Ok(Detection::Found(format)) => (true, format),
        Ok(other) if is_wanted => (false, detect::or_plain(config, other)),
        Ok(_) => return Err(Checked::Skipped),
        Err(error) => return Err(Checked::BadConfig(project.clone(), error)),
    };
    let file = opened
        .read(path, project.overridden(format, place))
        .map_err(|error| Checked::Trouble(trouble(path, "read", &error)))?;
    if !file.document.is_level() && file.document.faults.is_empty() {
        return Err(Checked::Skipped);
    }
    // Rules of underscores in a form can pass for a level, and nobody has said that this is one.
    let is_by_content =
        options.format.is_none() && matches!(detect::by_path(config, project.relative(place)), Ok(Detection::Nothing));
    let is_ruled = || file.document.boards.iter().flat_map(|board| &board.rows).all(|row| row.counts().count() == 1);
    let may_fix = is_found && (target.is_named || !is_by_content || !is_ruled());
    Ok((file, may_fix))
}

fn style(options: &Options) -> Option<snippet::Style> {
    (options.output_format == OutputFormat::Text)
        .then(|| snippet::Style { has_colour: output::uses_colour(options.color) })
}

/// The warnings on each of these projects' files, once.
fn config_warnings(projects: impl Iterator<Item = Arc<Project>>, options: &Options) -> Vec<Findings> {
    let (mut seen, mut all) = (HashSet::new(), Vec::new());
    for project in projects.filter(|project| seen.insert(project.file.clone())) {
        let unused = project.config().into_iter().flat_map(|config| config.unused_roles.clone());
        let reports = unused.map(|(warning, severity)| Report::on_config(warning, Code::UnusedRole, severity));
        let missing = project.config().into_iter().flat_map(|config| project.art().faults(config));
        let reports =
            reports.chain(missing.map(|(warning, severity)| Report::on_config(warning, Code::MissingImage, severity)));
        all.extend(Findings::of_config(&project, reports, style(options)));
    }
    all
}

/// Counts the results, tells of trouble at once, and keeps each mistake in a `gridls.toml` only once.
fn gather(mut all: Vec<Findings>, results: Vec<Checked>, options: &Options) -> (Vec<Findings>, Totals) {
    let (mut totals, mut seen) = (Totals::default(), HashSet::new());
    for result in results {
        let trouble = match result {
            Checked::Level { findings, tally, is_fixed, trouble } => {
                totals.boards = totals.boards.plus(tally);
                totals.checked += 1;
                totals.fixed += usize::from(is_fixed);
                all.push(findings);
                trouble
            }
            Checked::Skipped => {
                totals.skipped += 1;
                None
            }
            Checked::BadConfig(project, error) => {
                totals.held_up += 1;
                if seen.insert((project.file.clone(), error.span.clone())) {
                    all.extend(Findings::of_config(&project, [Report::of_config(error)], style(options)));
                }
                None
            }
            Checked::Trouble(message) => Some(message),
        };
        if let Some(message) = trouble {
            totals.unreadable += 1;
            note(&format!("error: {message}"));
        }
    }
    totals.errors = all.iter().map(|findings| findings.errors).sum();
    totals.warnings = all.iter().map(|findings| findings.others).sum();
    (all, totals)
}
