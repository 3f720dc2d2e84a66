//! `gridls.toml`: from its text to a set of formats, or to a mistake with its place.

pub mod amend;
mod globs;
mod overrides;
mod references;

use std::collections::HashSet;
use std::path::Path;
use std::sync::Arc;

use globset::Glob;
use indexmap::IndexMap;
use toml::de::{DeTable, DeValue};

use super::host::Language;
use super::resolve::{Mistake, mistake};
use super::schema::{ConfigTable, FormatTable};
use super::{Code, Format, Image, Severity, builtin};
use crate::text::Span;
use crate::text::wording::{capitalised, clipped, closest, listed, printable, quoted, suggestion};
use globs::Globs;
use overrides::Overrides;
pub use references::{Constant, LookUp, Reference};

pub const FILE_NAME: &str = "gridls.toml";
const DEEPEST_EXTENDS: usize = 32;

/// The formats in force in a folder.
#[derive(Debug)]
pub struct Config {
    formats: IndexMap<String, Arc<Format>>,
    /// Every glob of a `files`: first the formats', then those of `[[override]]`.
    claims: Vec<Claim>,
    /// The formats' globs, with their places in `claims`.
    claiming: Globs<usize>,
    exclude: Globs<()>,
    overrides: Overrides,
    /// Each `unused-role`, and how severe it is.
    pub unused_roles: Vec<(ConfigError, Severity)>,
    pub references: Vec<Reference>,
    pub images: Vec<ImageUse>,
}

/// A tile's `image`, where it is written.
#[derive(Clone, Debug)]
pub struct ImageUse {
    pub image: Image,
    pub span: Span,
    /// Of `missing-image`.
    pub severity: Severity,
}

#[derive(Debug)]
struct Claim {
    glob: Glob,
    /// The name of a format, or `[[override]]`.
    format: String,
    span: Span,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct ConfigError {
    pub span: Span,
    pub message: String,
}

impl Default for Config {
    fn default() -> Self {
        let formats = builtin::all().iter().map(|format| (format.name.clone(), format.clone())).collect();
        Self {
            formats,
            claims: Vec::new(),
            claiming: Globs::default(),
            exclude: Globs::default(),
            overrides: Overrides::default(),
            unused_roles: Vec::new(),
            references: Vec::new(),
            images: Vec::new(),
        }
    }
}

impl Config {
    /// For a text that is in no folder.
    pub fn parse(text: &str) -> Result<Self, ConfigError> {
        Self::parse_with(text, &mut |file, _| Err(format!("{} cannot be read from here.", quoted(file))))
    }

    pub fn parse_with(text: &str, look_up: LookUp) -> Result<Self, ConfigError> {
        let mut table: ConfigTable = toml::from_str(text).map_err(|error| reworded(&error))?;
        let places = DeTable::parse(text).map_err(|error| reworded(&error))?;
        let places = DeValue::Table(places.into_inner());
        let located = |prefix: &[&str], mistake: Mistake| {
            let keys: Vec<&str> = prefix.iter().copied().chain(mistake.keys.iter().map(String::as_str)).collect();
            ConfigError { span: place(&places, &keys).unwrap_or(0..0), message: mistake.message }
        };

        let references = references::resolve(&mut table, &places, look_up)?;
        let mut config = Config { references, ..Config::default() };
        let mut excluded = Vec::new();
        for (index, pattern) in table.exclude.iter().enumerate() {
            let glob = globs::parse(pattern).map_err(|m| located(&["exclude", &index.to_string()], m))?;
            excluded.extend(globs::below(&glob));
            excluded.push(glob);
        }
        config.exclude = Globs::new(excluded.into_iter().map(|glob| (glob, ())));
        for (name, format) in &table.format {
            check_name(name, &table.format).map_err(|m| located(&["format"], m))?;
            let resolved = resolve(name, &table.format, &mut Vec::new()).map_err(|m| located(&["format"], m))?;
            for (tile, message) in resolved.unused_roles().filter(|_| resolved.reports(Code::UnusedRole)) {
                let keys =
                    if format.tiles.contains_key(&tile.value) { vec!["tiles", &tile.value] } else { vec!["movement"] };
                let span = place(&places, &[&["format", name][..], &keys].concat()).unwrap_or(0..0);
                config.unused_roles.push((ConfigError { span, message }, resolved.severity(Code::UnusedRole)));
            }
            for (value, _) in format.tiles.iter().filter(|(_, tile)| tile.image.is_some() || tile.crop.is_some()) {
                let span = place(&places, &["format", name, "tiles", value, "image"]).unwrap_or(0..0);
                let (image, severity) =
                    (resolved.tile(value).and_then(|tile| tile.image.clone()), resolved.severity(Code::MissingImage));
                config.images.extend(image.map(|image| ImageUse { image, span, severity }));
            }
            config.formats.insert(name.clone(), Arc::new(resolved));
            for (index, pattern) in format.files.iter().enumerate() {
                let keys = ["format", name, "files", &index.to_string()];
                let glob = globs::parse(pattern).map_err(|m| located(&keys, m))?;
                config.claims.push(Claim { glob, format: name.clone(), span: place(&places, &keys).unwrap_or(0..0) });
            }
        }
        config.claiming = Globs::new(config.claims.iter().map(|claim| claim.glob.clone()).zip(0..));
        let mut overrides = Vec::new();
        for (index, table) in table.overrides.into_iter().enumerate() {
            let index = &index.to_string();
            if let Some(code) =
                [Code::TooLarge, Code::BadConfig].into_iter().find(|code| table.rules.contains_key(code))
            {
                let fixed = Mistake { keys: Vec::new(), message: format!("'{}' is always an error.", code.name()) };
                return Err(located(&["override", index, "rules", code.name()], fixed));
            }
            let mut files = Vec::new();
            for (nth, pattern) in table.files.iter().enumerate() {
                let keys = ["override", index, "files", &nth.to_string()];
                let glob = globs::parse(pattern).map_err(|m| located(&keys, m))?;
                let span = place(&places, &keys).unwrap_or(0..0);
                config.claims.push(Claim { glob: glob.clone(), format: "[[override]]".into(), span });
                files.push(glob);
            }
            overrides.push((files, table));
        }
        config.overrides = Overrides::new(overrides);
        Ok(config)
    }

    /// A format with the severities that `[[override]]` gives the file at `path`.
    pub fn overridden(&self, format: Arc<Format>, path: &Path) -> Arc<Format> {
        match self.overrides.effect_on(path) {
            Some(effect) => self.overrides.apply(&effect, &format, &self.formats),
            None => format,
        }
    }

    pub fn formats(&self) -> impl Iterator<Item = &Arc<Format>> + Clone {
        self.formats.values()
    }

    /// The globs that claim files, in the order of the text.
    pub fn globs(&self) -> impl Iterator<Item = &str> {
        self.claims.iter().map(|claim| claim.glob.glob())
    }

    pub fn formats_with_files(&self) -> impl Iterator<Item = &Arc<Format>> {
        self.formats().filter(|format| self.claims.iter().any(|claim| claim.format == format.name))
    }

    /// The formats that have a glob with this path's extension.
    pub fn formats_of_kind<'a>(&'a self, path: &'a Path) -> impl Iterator<Item = &'a Arc<Format>> {
        let is_alike = |claim: &Claim| Path::new(claim.glob.glob()).extension() == path.extension();
        self.formats()
            .filter(move |format| self.claims.iter().any(|claim| claim.format == format.name && is_alike(claim)))
    }

    /// The format of that name, or a message that suggests one.
    pub fn format(&self, name: &str) -> Result<&Arc<Format>, String> {
        self.formats.get(name).ok_or_else(|| no_such_format(name, self.formats.keys().map(String::as_str)))
    }

    /// A built-in format as this project has adjusted it.
    pub fn builtin(&self, name: &'static str) -> Arc<Format> {
        self.formats[name].clone()
    }

    /// `path` is relative to the folder of the file. Excluding a folder excludes what is in it.
    pub fn excludes(&self, path: &Path) -> bool {
        self.exclude.matching(path).next().is_some()
    }

    /// A warning for each glob in a `files` that matches none of these paths.
    pub fn unmatched(&self, mut paths: impl Iterator<Item = impl AsRef<Path>>) -> Vec<ConfigError> {
        let mut unmatched: HashSet<&Glob> = self.claims.iter().map(|claim| &claim.glob).collect();
        let all = Globs::new(unmatched.iter().map(|&glob| (glob.clone(), glob)));
        while !unmatched.is_empty()
            && let Some(path) = paths.next()
        {
            for glob in all.matching(path.as_ref()) {
                unmatched.remove(glob);
            }
        }
        let warning = |claim: &Claim| {
            let (glob, format) = (quoted(claim.glob.glob()), quoted(&claim.format));
            ConfigError { span: claim.span.clone(), message: format!("The glob {glob} of {format} matches no file.") }
        };
        self.claims.iter().filter(|claim| unmatched.contains(&claim.glob)).map(warning).collect()
    }

    /// The formats whose `files` match `path`. Only in a host, and told apart by `names`, may there be several.
    pub fn claims(&self, path: &Path) -> Result<Vec<Arc<Format>>, ConfigError> {
        let mut found: Vec<Arc<Format>> = Vec::new();
        for claim in self.claiming.matching(path).map(|&index| &self.claims[index]) {
            let format = &self.formats[&claim.format];
            let can_share = |other: &Arc<Format>| {
                Language::of(path).is_some() && !(other.names.is_empty() && format.names.is_empty())
            };
            match found.iter().find(|other| !can_share(other)) {
                _ if found.iter().any(|other| other.name == format.name) => {}
                None => found.push(format.clone()),
                Some(first) => {
                    let (path, advice) = (
                        printable(&path.to_string_lossy()).into_owned(),
                        if Language::of(path).is_some() { ", or give each its 'names'" } else { "" },
                    );
                    let (first, second) = (quoted(&first.name), quoted(&format.name));
                    let message = format!(
                        "{path} matches the files of both {first} and {second}. Narrow one of the globs{advice}."
                    );
                    return Err(ConfigError { span: claim.span.clone(), message });
                }
            }
        }
        // One that names its boards has the first pick.
        found.sort_by_key(|format| format.names.is_empty());
        Ok(found)
    }
}

/// Where a tile is in the text, in the table of its format or of one that this extends.
pub fn place_of_tile(text: &str, format: &str, value: &str) -> Option<Span> {
    let (table, _) = DeTable::parse_recoverable(text);
    let formats = table.get_ref().get("format")?.get_ref();
    let parent = |name: &&str| formats.get(*name)?.get_ref().get("extends")?.get_ref().as_str();
    std::iter::successors(Some(format), parent).take(DEEPEST_EXTENDS).find_map(|name| {
        let tiles = formats.get(name)?.get_ref().get("tiles")?.get_ref().as_table()?;
        Some(tiles.get_key_value(value)?.0.span())
    })
}

/// Whether a file with a mistake in it still shows that it means to claim `path`.
pub fn means_to_claim(text: &str, path: &Path) -> bool {
    let (table, _) = DeTable::parse_recoverable(text);
    let formats = table.get_ref().get("format").and_then(|formats| formats.get_ref().as_table());
    let lists = formats
        .into_iter()
        .flat_map(|formats| formats.values())
        .filter_map(|format| format.get_ref().get("files")?.get_ref().as_array());
    lists
        .flat_map(|list| list.iter())
        .filter_map(|pattern| globs::parse(pattern.get_ref().as_str()?).ok())
        .any(|glob| glob.compile_matcher().is_match(path))
}

fn no_such_format<'a>(name: &str, names: impl IntoIterator<Item = &'a str> + Clone) -> String {
    format!("There is no format {}. {}", quoted(name), suggestion(name, names))
}

/// A table that only adjusts, under a name one slip from a built-in's, would do nothing at all.
fn check_name(name: &str, tables: &IndexMap<String, FormatTable>) -> Result<(), Mistake> {
    let table = &tables[name];
    let is_a_format = || {
        !table.files.is_empty()
            || !table.tiles.is_empty()
            || table.extends.is_some()
            || table.header.is_some()
            || table.cells.is_some()
            || tables.values().any(|other| other.extends.as_deref() == Some(name))
    };
    let is_near = |format: &&Arc<Format>| strsim::damerau_levenshtein(&clipped(name), &format.name) == 1;
    match builtin::all().iter().find(is_near) {
        Some(meant) if !is_a_format() => mistake(
            &[name],
            format!("{} has no files, and is not built in. Did you mean {}?", quoted(name), quoted(&meant.name)),
        ),
        _ => Ok(()),
    }
}

/// `chain` holds the formats that are waiting for this one.
fn resolve<'a>(
    name: &'a str,
    tables: &'a IndexMap<String, FormatTable>,
    chain: &mut Vec<&'a str>,
) -> Result<Format, Mistake> {
    let is_own_format = |table: &FormatTable| {
        let has_layout = table.cells.is_some() || table.header.is_some() || table.several.is_some();
        table.extends.is_none() && (has_layout || (!table.files.is_empty() && !table.tiles.is_empty()))
    };
    let gives_way = |format: &Format| format.detection.yields_name && tables.get(name).is_some_and(is_own_format);
    let own_builtin = builtin::named(name).filter(|format| !gives_way(format));
    let Some(table) = tables.get(name) else {
        let names = builtin::all().iter().map(|format| format.name.as_str()).chain(tables.keys().map(String::as_str));
        let child = chain.last().copied().unwrap_or(name);
        return own_builtin.map_or_else(
            || mistake(&[child, "extends"], no_such_format(name, names)),
            |format| Ok((**format).clone()),
        );
    };
    if chain.contains(&name) || chain.len() > DEEPEST_EXTENDS {
        let circle = listed(chain.iter().map(|name| quoted(name)), "and");
        return mistake(
            &[name, "extends"],
            format!("'extends' never ends: it goes round {circle}. Extend a built-in format."),
        );
    }
    chain.push(name);
    let mut base = match (table.extends.as_deref(), own_builtin) {
        (None, Some(format)) => (**format).clone(),
        (Some(parent), Some(format)) if parent == name => (**format).clone(),
        (parent, _) => resolve(parent.unwrap_or(builtin::FALLBACK), tables, chain)?,
    };
    if own_builtin.is_none() {
        base.syntax.guesses_layout = false;
    }
    base.detection = own_builtin.map(|format| format.detection.clone()).unwrap_or_default();
    base.origin = own_builtin.map_or(super::Origin::Project, |format| format.origin);
    base.adjusted(name, table).map_err(|mut mistake| {
        mistake.keys.insert(0, name.into());
        mistake
    })
}

/// The span of the deepest of these keys that the file has.
fn place(value: &DeValue, keys: &[&str]) -> Option<Span> {
    let (key, rest) = keys.split_first()?;
    let (span, inner) = match value {
        DeValue::Table(table) => {
            let (name, inner) = table.get_key_value(*key)?;
            (if inner.get_ref().is_table() { name.span() } else { inner.span() }, inner)
        }
        DeValue::Array(items) => items.get(key.parse::<usize>().ok()?).map(|item| (item.span(), item))?,
        _ => return None,
    };
    place(inner.get_ref(), rest).or(Some(span))
}

/// Serde lists what it expected in backticks, which is all that a suggestion needs.
fn reworded(error: &toml::de::Error) -> ConfigError {
    let original = printable(error.message().trim_end());
    let unknown =
        [("unknown field `", "a key"), ("unknown variant `", "a choice")].into_iter().find_map(|(start, what)| {
            let (word, expected) = original.strip_prefix(start)?.rsplit_once("`, expected ")?;
            let choices = || expected.split('`').skip(1).step_by(2);
            let hint = match closest(word, choices()).filter(|_| choices().any(|choice| choice == "hazard")) {
                Some(role) => {
                    format!("Did you mean {}? The roles are {}.", quoted(role), listed(choices().map(quoted), "and"))
                }
                None => suggestion(word, choices()),
            };
            Some(format!("{} is not {what} here. {hint}", quoted(word)))
        });
    let plain = || {
        let message =
            original.replace("u32", "a whole number, 0 or more").replace("a sequence", "a list in [brackets]");
        let message = message.split_once("struct ").map_or(message.clone(), |(start, _)| format!("{start}a table"));
        format!("{}.", capitalised(&message.replace('`', "'")))
    };
    ConfigError { span: error.span().unwrap_or(0..0), message: unknown.unwrap_or_else(plain) }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::format::{Movement, Role};

    #[track_caller]
    fn check(text: &str, place: &str, message: &str) {
        let error = Config::parse(text).unwrap_err();
        assert_eq!((&text[error.span], error.message.as_str()), (place, message));
    }

    #[test]
    fn mistakes_have_a_place_and_a_suggestion() {
        check("[format.a]\nbordre = 'wall'", "bordre", "'bordre' is not a key here. Did you mean 'border'?");
        check("[format.a]\nmovement = '4way'", "'4way'", "'4way' is not a choice here. Did you mean '4-way'?");
        check("[format.a]\nextends = 'mase'", "'mase'", "There is no format 'mase'. Did you mean 'maze'?");
        check(
            "[format.a]\nheader = ['widht height']",
            "'widht height'",
            "'widht' is not a header field. Did you mean 'width'?",
        );
        check(
            "[format.a.rules]\nraged-row = 'off'",
            "raged-row",
            "'raged-row' is not a choice here. Did you mean 'ragged-row'?",
        );
        check("[format.a.tiles]\nx = { color = 'red' }", "'red'", "'red' is not a colour. Write it like \"#5b5f6b\".");
        check(
            "[format.a.tiles]\nx = { role = 'wall', uses-key = true }",
            "true",
            "A tile with role = \"wall\" cannot use 'uses-key'. That is for the role 'door'.",
        );
        check(
            "[format.a.tiles]\nx = { role = 'arrow' }",
            "x",
            "A tile with role = \"arrow\" needs a 'direction': up, down, left or right.",
        );
        check("[format.a]\njump = { height = 999 }", "999", "A jump's height is at most 100 cells, not 999.");
        check(
            "[format.a]\nfiles = '*.txt'",
            "'*.txt'",
            "Invalid type: string \"*.txt\", expected a list in [brackets].",
        );
        check(
            "[format.a]\ncells = 'chars'\ntiles = { ab = {} }",
            "ab",
            "No cell can hold 'ab': with cells = \"chars\", a value is one character.",
        );
        check(
            "[format.a]\nextends = 'b'\n[format.b]\nextends = 'a'",
            "'b'",
            "'extends' never ends: it goes round 'a' and 'b'. Extend a built-in format.",
        );
    }

    #[test]
    fn extends_merges_tiles_and_rules_by_key() {
        let config = Config::parse(
            "[format.mine]\nextends = 'maze'\nrules = { tile-case = 'off' }\ntiles = { X = { name = 'hedge' }, k = { role = 'item' } }\n\
             [format.maze]\nrules = { stray-text = 'hint' }",
        )
        .unwrap();
        let mine = config.format("mine").unwrap();
        assert_eq!(mine.movement, Movement::FourWay);
        assert_eq!(mine.tile("X").map(|tile| (tile.name.as_str(), tile.role)), Some(("hedge", Role::Wall)));
        assert_eq!(mine.tile("k").unwrap().name, "item");
        assert_eq!([Code::TileCase, Code::StrayText].map(|code| mine.severity(code)), [Severity::Off, Severity::Hint]);
        assert!(mine.detection.names.is_empty());
    }

    #[test]
    fn the_later_override_wins_whichever_glob_it_has() {
        let table = |glob: &str, rest: &str| format!("[[override]]\nfiles = ['{glob}']\n{rest}\n");
        let text = [
            table("*.maze", "rules = { tile-case = 'off', stray-text = 'off' }"),
            table("a.*", "rules = { tile-case = 'hint', stray-text = 'hint' }"),
            table("*.maze", "rules = { tile-case = 'error' }"),
            table("c.*", "names = ['B*']\nrules = { tile-case = 'hint', stray-text = 'hint' }"),
            table("*.txt", "names = ['*']\nrules = { tile-case = 'off', dead-box = 'off' }"),
            table("c.*", "names = ['Big']\nrules = { dead-box = 'error' }"),
        ];
        let config = Config::parse(&text.concat()).unwrap();
        let of = |path: &str| config.overridden(config.builtin("maze"), Path::new(path));
        let severities = |path: &str| [Code::TileCase, Code::StrayText].map(|code| of(path).severity(code));
        assert_eq!(severities("a.maze"), [Severity::Error, Severity::Hint]);
        assert_eq!(severities("b.maze"), [Severity::Error, Severity::Off]);
        let of_big =
            [Code::StrayText, Code::TileCase, Code::DeadBox].map(|code| of("c.txt").named_rules.severity("Big", code));
        assert_eq!(of_big, [Severity::Hint, Severity::Off, Severity::Error].map(Some));
        assert!(Arc::ptr_eq(&of("b.maze"), &of("d.maze")), "the format is copied for each file");
    }

    #[test]
    fn globs_claim_and_exclude() {
        let text = "exclude = ['vendor']\n[format.a]\nfiles = ['*.txt', 'maps/**']\n[format.b]\nfiles = ['maps/b.*']";
        let config = Config::parse(text).unwrap();
        let claim = |path: &str| {
            config.claims(Path::new(path)).map(|formats| formats.first().map(|format| format.name.clone()))
        };
        assert_eq!(claim("one.txt"), Ok(Some("a".into())));
        assert_eq!(claim("sub/one.txt"), Ok(None));
        assert_eq!(&text[claim("maps/b.txt").unwrap_err().span], "'maps/b.*'");
        assert!(config.excludes(Path::new("vendor/deep/x.maze")));
        assert!(!config.excludes(Path::new("x.maze")));
    }
}
