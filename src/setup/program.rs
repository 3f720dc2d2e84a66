//! Which of a repository's code is the game that some levels belong to.

use super::code::{Code, Sense, Source};
use super::levels::Levels;
use super::tiles::Evidence;
use super::tree::Tree;

/// Programs beside a game that read its levels too.
const TOOLS: [&str; 5] = ["edit", "maker", "creator", "generat", "solver"];

/// One repository may hold many games. The levels' own is the nearest folder that has their loader, and a player.
pub fn circle_of(levels: &Levels, tree: &Tree) -> Vec<usize> {
    let mut circles = tree.circles(&levels.files[0].path);
    let is_whole_game = |circle: &Vec<usize>| {
        let code = &Code::new(tree.sources(circle));
        let has_input = code.spots().any(|spot| spot.senses().has_all(&[Sense::Keyboard, Sense::Key]));
        has_input && Evidence::new(code, levels).values_known() * 2 >= levels.values.len()
    };
    let widest = circles.pop().unwrap_or_default();
    circles.into_iter().find(is_whole_game).unwrap_or(widest)
}

/// A folder of Python scripts may hold several games. Theirs is the one with the loader, and all that imports join it to.
pub fn own_program<'a>(code: Code<'a>, levels: &'a Levels<'a>) -> Code<'a> {
    let evidence = Evidence::new(&code, levels);
    let spots = Vec::from_iter(
        evidence
            .mentions
            .iter()
            .filter(|it| it.value.is_some())
            .map(|it| it.spot)
            .chain(evidence.spelling.names.iter().map(|it| it.spot)),
    );
    let weight = |source: &Source| {
        let holds_levels = levels.files.iter().any(|file| file.path == source.path);
        let name = levels.files[0].path.file_name().unwrap_or_default().to_string_lossy();
        let mentions = spots.iter().filter(|spot| spot.source.path == source.path).count();
        let is_tool = TOOLS.iter().any(|word| {
            source.path.file_name().is_some_and(|name| name.to_string_lossy().to_lowercase().contains(word))
        });
        (mentions > 0 && !is_tool, mentions > 0 && (holds_levels || source.tokens.source.contains(&*name)), mentions)
    };
    let Some(&loader) =
        code.sources.iter().max_by_key(|source| weight(source)).filter(|it| it.is_in("py") && weight(it).2 > 0)
    else {
        return Code::new(code.sources.clone());
    };
    let imports = |one: &Source, other: &Source| {
        let module = other.path.file_stem().unwrap_or_default().to_string_lossy();
        let is_import =
            |line: &&str| line.trim_start().starts_with("import ") || line.trim_start().starts_with("from ");
        one.tokens.source.lines().filter(is_import).any(|line| line.split([' ', '.', ',']).any(|word| word == module))
    };
    // What uses the loader, and then what those use.
    let mut own = vec![loader];
    for is_upwards in [true, false] {
        let mut next = 0;
        while let Some(&source) = own.get(next) {
            let is_joined = |other: &&&Source| if is_upwards { imports(other, source) } else { imports(source, other) };
            let joined = Vec::from_iter(
                code.sources.iter().filter(|other| !own.iter().any(|it| it.path == other.path)).filter(is_joined),
            );
            own.extend(joined);
            next += 1;
        }
    }
    Code::new(
        code.sources
            .iter()
            .copied()
            .filter(|source| !source.is_in("py") || own.iter().any(|it| it.path == source.path))
            .collect(),
    )
}
