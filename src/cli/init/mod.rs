//! `gridls init`: drafts a `gridls.toml` from the levels in this folder.

mod draft;
mod legend;
mod shape;

use std::io::Write;
use std::path::{Path, PathBuf};

use indexmap::IndexMap;

use super::check::walk;
use super::{Outcome, Status, file, note};
use crate::board::detect::Detection;
use crate::edit::Refusal;
use crate::format::config::FILE_NAME;
use crate::project::{Project, Projects, absolute};
use crate::text::encoding::decode;
use crate::text::wording::{count, printable};
use shape::Shape;

/// Levels are small, and so is what it takes to draft a format.
const LARGEST_LEVEL: u64 = 8 << 20;

struct Level {
    path: PathBuf,
    text: String,
    shape: Shape,
}

pub fn run(out: &mut dyn Write) -> Outcome {
    let target = Path::new(FILE_NAME);
    if target.symlink_metadata().is_ok() {
        return Err(Refusal(format!("{FILE_NAME} is there already, and is left as it is.")).into());
    }
    let (projects, here) = (Projects::default(), absolute(Path::new(".")));
    let mut groups: IndexMap<_, Vec<Level>> = IndexMap::new();
    let mut built_in: IndexMap<String, usize> = IndexMap::new();
    let mut files = Vec::new();
    for path in walk::files_in(Path::new("."), &projects).filter_map(|path| path.map_err(|trouble| note(&trouble)).ok())
    {
        // A project further down has settings of its own, which this file would not change.
        if projects.of_file(&absolute(&path)).file.as_ref().is_some_and(|file| file.starts_with(&here)) {
            continue;
        }
        files.push(path.clone());
        let Some(bytes) =
            path.metadata().ok().filter(|file| file.len() <= LARGEST_LEVEL).and_then(|_| std::fs::read(&path).ok())
        else {
            continue;
        };
        let text = decode(&bytes).0.into_owned();
        if let Ok(Detection::Found(format)) = Project::none().detect(&path, &text, true) {
            *built_in.entry(format.name.clone()).or_default() += 1;
        } else if let Some(shape) = Shape::of(&text) {
            let kind = (
                path.extension().map(ToOwned::to_owned),
                shape.header.iter().map(Vec::len).collect::<Vec<_>>(),
                shape.cells,
            );
            groups.entry(kind).or_default().push(Level { path, text, shape });
        }
    }
    if groups.is_empty() && built_in.is_empty() {
        return Err(Refusal(format!("No levels were found in this folder, so no {FILE_NAME} was written.")).into());
    }

    let mut text = String::from("# Drafted by `gridls init`. Names and roles are guesses: check them.\n");
    let mut lines = Vec::new();
    for (name, files) in &built_in {
        text += &format!(
            "\n# The built-in format {name} reads {}. To adjust it:\n# [format.{name}]\n",
            count(files, "file")
        );
        lines.push(format!("{name} (built in): {}", count(files, "file")));
    }
    let mut names = Vec::new();
    for levels in groups.values() {
        let name = draft::name(levels, &names);
        text += &draft::table(&name, levels, &files);
        lines.push(format!("{name}: {}, such as {}", count(levels.len(), "file"), levels[0].path.display()));
        names.push(name);
    }
    file::create(target, text.as_bytes())?;
    writeln!(out, "Wrote {FILE_NAME}. Look it over, then run `gridls check`.")?;
    lines.iter().try_for_each(|line| writeln!(out, "  {}", printable(line)))?;
    Ok(Status::Fine)
}
