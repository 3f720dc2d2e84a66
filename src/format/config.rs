//! `gridls.toml`: from its text to a set of formats, or to a mistake with its place.

use std::path::Path;
use std::sync::Arc;

use globset::{GlobBuilder, GlobMatcher};
use indexmap::IndexMap;
use toml::de::{DeTable, DeValue};

use super::host::Language;
use super::resolve::{Mistake, mistake};
use super::schema::{ConfigTable, FormatTable, OverrideTable};
use super::{Code, Format, Severity, builtin};
use crate::text::Span;
use crate::text::wording::{capitalised, clipped, closest, listed, printable, quoted, suggestion};

pub const FILE_NAME: &str = "gridls.toml";
const LONGEST_GLOB: usize = 512;
const DEEPEST_EXTENDS: usize = 32;

/// The formats in force in a folder.
#[derive(Debug)]
pub struct Config {
    formats: IndexMap<String, Arc<Format>>,
    claims: Vec<Claim>,
    exclude: Vec<GlobMatcher>,
    overrides: Vec<(Vec<Claim>, OverrideTable)>,
    /// Each `unused-role`, and how severe it is.
    pub unused_roles: Vec<(ConfigError, Severity)>,
}

#[derive(Debug)]
struct Claim {
    glob: GlobMatcher,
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
        Self { formats, claims: Vec::new(), exclude: Vec::new(), overrides: Vec::new(), unused_roles: Vec::new() }
    }
}

impl Config {
    pub fn parse(text: &str) -> Result<Self, ConfigError> {
        let table: ConfigTable = toml::from_str(text).map_err(|error| reworded(&error))?;
        let places = DeTable::parse(text).map_err(|error| reworded(&error))?;
        let places = DeValue::Table(places.into_inner());
        let located = |prefix: &[&str], mistake: Mistake| {
            let keys: Vec<&str> = prefix.iter().copied().chain(mistake.keys.iter().map(String::as_str)).collect();
            ConfigError { span: place(&places, &keys).unwrap_or(0..0), message: mistake.message }
        };

        let mut config = Config::default();
        for (index, pattern) in table.exclude.iter().enumerate() {
            config.exclude.push(glob(pattern).map_err(|m| located(&["exclude", &index.to_string()], m))?);
        }
        for (name, format) in &table.format {
            check_name(name, &table.format).map_err(|m| located(&["format"], m))?;
            let resolved = resolve(name, &table.format, &mut Vec::new()).map_err(|m| located(&["format"], m))?;
            for (tile, message) in resolved.unused_roles().filter(|_| resolved.reports(Code::UnusedRole)) {
                let keys =
                    if format.tiles.contains_key(&tile.value) { vec!["tiles", &tile.value] } else { vec!["movement"] };
                let span = place(&places, &[&["format", name][..], &keys].concat()).unwrap_or(0..0);
                config.unused_roles.push((ConfigError { span, message }, resolved.severity(Code::UnusedRole)));
            }
            config.formats.insert(name.clone(), Arc::new(resolved));
            for (index, pattern) in format.files.iter().enumerate() {
                let keys = ["format", name, "files", &index.to_string()];
                let glob = glob(pattern).map_err(|m| located(&keys, m))?;
                config.claims.push(Claim { glob, format: name.clone(), span: place(&places, &keys).unwrap_or(0..0) });
            }
        }
        for (index, table) in table.overrides.into_iter().enumerate() {
            let index = &index.to_string();
            if let Some(code) =
                [Code::TooLarge, Code::BadConfig].into_iter().find(|code| table.rules.contains_key(code))
            {
                let fixed = Mistake { keys: Vec::new(), message: format!("'{}' is always an error.", code.name()) };
                return Err(located(&["override", index, "rules", code.name()], fixed));
            }
            let globs = table.files.iter().enumerate().map(|(nth, pattern)| {
                let keys = ["override", index, "files", &nth.to_string()];
                let glob = glob(pattern).map_err(|m| located(&keys, m))?;
                Ok(Claim { glob, format: "[[override]]".into(), span: place(&places, &keys).unwrap_or(0..0) })
            });
            config.overrides.push((globs.collect::<Result<_, ConfigError>>()?, table));
        }
        Ok(config)
    }

    /// A format with the severities that `[[override]]` gives the file at `path`.
    pub fn overridden(&self, format: Arc<Format>, path: &Path) -> Arc<Format> {
        let mut tables =
            self.overrides.iter().filter(|(files, _)| files.iter().any(|claim| claim.glob.is_match(path))).peekable();
        if tables.peek().is_none() {
            return format;
        }
        let mut format = Arc::unwrap_or_clone(format);
        for (_, OverrideTable { names, rules, .. }) in tables {
            match names.is_empty() {
                true => format.rules.extend(rules),
                false => format.named_rules.push((names.clone(), rules.clone().into_iter().collect())),
            }
        }
        for host in format.host.iter_mut().map(Arc::make_mut) {
            let inner = host.claims.iter_mut().chain(&mut host.by_content).chain(&mut host.guess);
            inner.for_each(|inner| *inner = self.overridden(inner.clone(), path));
        }
        Arc::new(format)
    }

    pub fn formats(&self) -> impl Iterator<Item = &Arc<Format>> + Clone {
        self.formats.values()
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
        let matches = |path: &Path| self.exclude.iter().any(|glob| glob.is_match(path));
        path.ancestors().take_while(|path| !path.as_os_str().is_empty()).any(matches)
    }

    /// A warning for each glob in a `files` that matches none of these paths.
    pub fn unmatched(&self, mut paths: impl Iterator<Item = impl AsRef<Path>>) -> Vec<ConfigError> {
        let mut claims: Vec<&Claim> =
            self.claims.iter().chain(self.overrides.iter().flat_map(|(files, _)| files)).collect();
        while let Some(path) = if claims.is_empty() { None } else { paths.next() } {
            claims.retain(|claim| !claim.glob.is_match(&path));
        }
        let warning = |claim: &Claim| {
            let (glob, format) = (quoted(claim.glob.glob().glob()), quoted(&claim.format));
            ConfigError { span: claim.span.clone(), message: format!("The glob {glob} of {format} matches no file.") }
        };
        claims.into_iter().map(warning).collect()
    }

    /// The formats whose `files` match `path`. Only in a host, and told apart by `names`, may there be several.
    pub fn claims(&self, path: &Path) -> Result<Vec<Arc<Format>>, ConfigError> {
        let mut found: Vec<Arc<Format>> = Vec::new();
        for claim in self.claims.iter().filter(|claim| claim.glob.is_match(path)) {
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
        .filter_map(|pattern| glob(pattern.get_ref().as_str()?).ok())
        .any(|glob| glob.is_match(path))
}

fn no_such_format<'a>(name: &str, names: impl IntoIterator<Item = &'a str> + Clone) -> String {
    format!("There is no format {}. {}", quoted(name), suggestion(name, names))
}

/// A table that only adjusts, under a name one slip from a built-in's, would do nothing at all.
fn check_name(name: &str, tables: &IndexMap<String, FormatTable>) -> Result<(), Mistake> {
    let table = &tables[name];
    let is_a_format = !table.files.is_empty()
        || !table.tiles.is_empty()
        || table.extends.is_some()
        || table.header.is_some()
        || table.cells.is_some()
        || tables.values().any(|other| other.extends.as_deref() == Some(name));
    let is_near = |format: &&Arc<Format>| strsim::damerau_levenshtein(&clipped(name), &format.name) == 1;
    match builtin::all().iter().find(is_near).filter(|_| !is_a_format) {
        Some(meant) => mistake(
            &[name],
            format!("{} has no files, and is not built in. Did you mean {}?", quoted(name), quoted(&meant.name)),
        ),
        None => Ok(()),
    }
}

/// `chain` holds the formats that are waiting for this one.
fn resolve<'a>(
    name: &'a str,
    tables: &'a IndexMap<String, FormatTable>,
    chain: &mut Vec<&'a str>,
) -> Result<Format, Mistake> {
    let own_builtin = builtin::named(name);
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
    // The names and the content that claim a file belong to the built-in, not to what extends it.
    base.private.names = own_builtin.map(|format| format.private.names.clone()).unwrap_or_default();
    base.private.by_content = own_builtin.is_some_and(|format| format.private.by_content);
    base.private.by_content_in_hosts = own_builtin.is_some_and(|format| format.private.by_content_in_hosts);
    base.private.guesses_layout &= own_builtin.is_some();
    base.private.is_own = own_builtin.is_none();
    base.adjusted(name, table).map_err(|mut mistake| {
        mistake.keys.insert(0, name.into());
        mistake
    })
}

fn glob(pattern: &str) -> Result<GlobMatcher, Mistake> {
    if pattern.len() > LONGEST_GLOB || pattern.matches('{').count() > 32 {
        return mistake(&[], "This glob is too long. Split it into several.");
    }
    let relative = pattern.strip_prefix("./").unwrap_or(pattern).trim_end_matches('/');
    if relative.starts_with('/') || relative.starts_with("../") {
        return mistake(
            &[],
            format!("A glob names files in or below the folder of {FILE_NAME}, such as \"levels/*.txt\"."),
        );
    }
    match GlobBuilder::new(relative).literal_separator(true).backslash_escape(true).build() {
        Ok(glob) => Ok(glob.compile_matcher()),
        Err(error) => {
            mistake(&[], format!("{} is not a glob: {}.", quoted(pattern), printable(&error.kind().to_string())))
        }
    }
}

/// The span of the deepest of these keys that the file has.
fn place(value: &DeValue, keys: &[&str]) -> Option<Span> {
    let (key, rest) = keys.split_first()?;
    let (span, inner) = match value {
        DeValue::Table(table) => {
            let (name, inner) = table.iter().find(|(name, _)| name.get_ref() == key)?;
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
            let hint = match closest(word, choices()).filter(|_| choices().any(|choice| choice == "unmodelled")) {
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
        assert!(mine.private.names.is_empty());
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
