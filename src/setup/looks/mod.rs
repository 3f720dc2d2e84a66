//! How the game draws each value. The picture is mostly a step or two from the value: a class, a variable or a key.
//! A wrong picture misleads, so where there is a doubt there is none.

mod colours;
mod pictures;

use std::path::Path;

pub use pictures::{Measure, Pictures};

use super::code::{Passage, Sense, Senses, Spot, arguments, is_keyword, parts};
use super::tiles::mentions::Form;
use super::tiles::{Evidence, Legend};
use super::toml::{slashed, string};
use crate::format::{Colour, Role};

/// A function named for one of these is about one kind of tile.
const TILES: [Sense; 8] =
    [Sense::Wall, Sense::Block, Sense::Ground, Sense::Player, Sense::Goal, Sense::Item, Sense::Enemy, Sense::Hazard];
const MOST_STEPS: usize = 3;
/// A name with more definitions than this is a variable for anything.
const MOST_DEFINITIONS: usize = 3;

#[derive(Clone, PartialEq)]
pub enum Look {
    Image { path: String, crop: Option<[u32; 4]> },
    Colour(Colour),
}

impl Look {
    pub fn keys(&self) -> String {
        match self {
            Look::Image { path, crop: None } => format!("image = {}", string(path)),
            Look::Image { path, crop: Some(crop) } => format!("image = {}, crop = {crop:?}", string(path)),
            Look::Colour(colour) => format!("color = \"{colour}\""),
        }
    }
}

struct Finder<'a> {
    evidence: &'a Evidence<'a>,
    pictures: &'a Pictures<'a>,
    styles: &'a [&'a str],
    legend: &'a Legend,
}

/// By value.
pub fn read<'a>(
    evidence: &'a Evidence<'a>,
    pictures: &'a Pictures<'a>,
    styles: &'a [&'a str],
    legend: &'a Legend,
) -> Vec<Option<Look>> {
    let finder = Finder { evidence, pictures, styles, legend };
    let found = Vec::from_iter((0..legend.0.len()).map(|value| finder.image(value)));
    let images = Vec::from_iter((0..found.len()).map(|value| finder.unless_disputed(value, &found)));
    // In a game of pictures, the colours are those of its map or its editor.
    let has_images = images.iter().flatten().count() >= 2;
    let look = |(value, image): (usize, Option<Look>)| {
        if has_images { image } else { image.or_else(|| finder.styled(value)).or_else(|| finder.colour(value)) }
    };
    images.into_iter().enumerate().map(look).collect()
}

fn is_named_for(role: Role, path: &Path) -> bool {
    let senses: &[Sense] = match role {
        Role::Wall => &[Sense::Wall, Sense::Block, Sense::Ground],
        Role::Floor => &[Sense::Empty, Sense::Ground, Sense::Tile],
        Role::Start | Role::StartOnTarget => &[Sense::Player, Sense::Figure, Sense::Start],
        Role::Goal | Role::Target => &[Sense::Goal, Sense::Target, Sense::Door],
        Role::Box | Role::BoxOnTarget => &[Sense::Crate],
        Role::Item | Role::Key => &[Sense::Item, Sense::Key, Sense::Bonus],
        Role::Hazard | Role::Enemy => &[Sense::Hazard, Sense::Enemy],
        _ => &[],
    };
    Senses::of(&path.file_stem().unwrap_or_default().to_string_lossy()).has_any(senses)
}

impl<'a> Finder<'a> {
    /// The code that is about this value and no other.
    fn passages(&self, value: usize) -> Vec<Passage<'a>> {
        let evidence = self.evidence;
        let is_own = |body: &Passage| {
            let tests_another =
                evidence.mentions.iter().any(|other| body.contains(other.spot) && other.form != Form::Entry);
            !tests_another && body.len < 120 && super::tiles::behaviour::outcome(*body).is_none()
        };
        let bodies = evidence.mentions_of(value).filter(|it| it.form != Form::IsNot).map(|it| it.branch.body);
        let names = evidence
            .spelling
            .names
            .iter()
            .filter(|name| name.value == value && name.words.spots().any(|it| it.string().is_some()));
        bodies.filter(is_own).chain(names.map(|name| name.words)).collect()
    }

    /// What `find` sees at the fewest steps from some passages.
    fn nearest<T>(&self, mut passages: Vec<Passage<'a>>, find: impl Fn(Spot<'a>) -> Option<T>) -> Vec<T> {
        for step in 0..=MOST_STEPS {
            let mut found: Vec<T> = Vec::new();
            for passage in &passages {
                // The first picture of a class is the one that it starts with.
                found.extend(passage.spots().filter_map(&find).take(if step == 0 { usize::MAX } else { 1 }));
            }
            if !found.is_empty() {
                return found;
            }
            passages = passages
                .iter()
                .flat_map(|passage| passage.spots())
                .flat_map(|spot| self.meanings(spot))
                .take(24)
                .collect();
        }
        Vec::new()
    }

    /// The code that defines a name, or fills it.
    fn meanings(&self, spot: Spot<'a>) -> Vec<Passage<'a>> {
        let code = self.evidence.code;
        let is_texture = spot.shifted(-2).is_any(&["setTexture", "loadFromImage"]) || spot.shifted(-3).is("Sprite");
        let is_textured = is_texture || spot.shifted(2).text().eq_ignore_ascii_case("setTextureRect");
        let Some(name) = spot.label().filter(|name| !is_keyword(spot) && (name.len() > 2 || is_textured)) else {
            return Vec::new();
        };
        let is_holder = spot.next().is_any(&[".", "["])
            && (spot.shifted(2).senses().has_any(&[Sense::Add, Sense::Draw]) || spot.shifted(2).string().is_some());
        let is_general = (spot.senses().has_any(&[Sense::Screen, Sense::Map, Sense::Size, Sense::Position])
            && !is_textured)
            || spot.is_any(&["self", "this", "super", "__init__", "initialize"])
            || spot.senses().has_any(&[Sense::Spawn, Sense::Draw]) && !spot.senses().has_any(&TILES);
        let definitions =
            Vec::from_iter(code.definitions_of(name).filter(|it| !it.body.contains(spot)).take(MOST_DEFINITIONS + 1));
        if is_holder || is_general || definitions.len() > MOST_DEFINITIONS {
            return Vec::new();
        }
        let fills = |name: &Spot| {
            let method = name.shifted(2).text().to_lowercase();
            let is_made_of = name.next().is("(") && name.previous().is("Sprite");
            is_made_of
                || (name.next().is(".") && (method.starts_with("load") || method == "src" || method == "settexture"))
        };
        let loads = code.names_like(name).filter(fills);
        definitions.iter().map(|it| it.body.first(160)).chain(loads.map(Passage::rest_of_statement)).collect()
    }

    fn image(&self, value: usize) -> Option<Look> {
        let (code, passages) = (self.evidence.code, self.passages(value));
        let crop = passages.iter().find_map(|passage| self.crop(*passage));
        let is_telling = |spot: &Spot| spot.string().is_some_and(|text| text.chars().count() > 1);
        let is_for_tiles = |path: &&Path| !Senses::of(&path.to_string_lossy()).has(Sense::Other);
        let mut found = self.nearest(passages.clone(), |spot| self.pictures.at(code, Some(spot).filter(is_telling)?));
        found.retain(is_for_tiles);
        if found.is_empty() && crop.is_none() {
            found.extend(self.by_pattern(value).or_else(|| self.by_name(value, &passages)));
        }
        let path = self.own_among(value, found).or_else(|| self.by_name(value, &passages))?;
        let [width, height] = self.pictures.size(path)?;
        let is_sheet = Senses::of(&path.file_stem()?.to_string_lossy()).has(Sense::Sheet) || width >= height * 3;
        match crop {
            Some([x, y, across, down]) if x + across > width || y + down > height => None,
            None if is_sheet => None,
            _ => Some(Look::Image { path: slashed(path), crop }),
        }
    }

    /// A picture that was found for tiles of different roles belongs to one of them at most, and its name says which.
    fn unless_disputed(&self, value: usize, found: &[Option<Look>]) -> Option<Look> {
        let (look, role) = (found[value].clone()?, self.legend.0[value].role);
        let is_rival = |other: usize| found[other].as_ref() == Some(&look) && self.legend.0[other].role != role;
        match &look {
            Look::Image { path, crop: None }
                if (0..found.len()).any(is_rival) && !is_named_for(role, Path::new(path)) =>
            {
                None
            }
            _ => Some(look),
        }
    }

    /// Code often draws the floor, and then what stands on it.
    fn own_among(&self, value: usize, mut found: Vec<&'a Path>) -> Option<&'a Path> {
        let is_floor = |path: &&Path| {
            let senses = Senses::of(&path.file_stem().unwrap_or_default().to_string_lossy());
            senses.has_any(&[Sense::Empty, Sense::Ground, Sense::Tile]) && !senses.has_any(&[Sense::Wall, Sense::Enemy])
        };
        let may_be_ground = |role: Role| role == Role::Floor || (role == Role::Wall && found.iter().all(is_floor));
        if !may_be_ground(self.legend.0[value].role) {
            found.retain(|path| !is_floor(path));
        }
        found.first().copied()
    }

    /// Such as `setTextureRect(IntRect(32, 0, 16, 16))`.
    fn crop(&self, passage: Passage<'a>) -> Option<[u32; 4]> {
        let is_cut = passage.senses().has_all(&[Sense::Image, Sense::Rect])
            || passage.has_any(&["subsurface", "getSubimage", "newQuad"]);
        passage.spots().filter(|open| open.is_open() && is_cut).find_map(|open| {
            let numbers: Option<Vec<u32>> = arguments(open)
                .iter()
                .map(|it| {
                    self.evidence
                        .code
                        .number(*it)
                        .filter(|it| (0.0..8192.0).contains(&it.value))
                        .map(|it| it.value as u32)
                })
                .collect();
            <[u32; 4]>::try_from(numbers?).ok().filter(|&[.., width, height]| width > 0 && height > 0)
        })
    }

    /// Such as `"tile_" + letter + ".png"`.
    fn by_pattern(&self, value: usize) -> Option<&'a Path> {
        let value = self.evidence.levels.values[value].value;
        self.evidence.code.spots().find_map(|spot| {
            let text = spot.string()?;
            let (before, after) = match text.split_once('{') {
                Some((before, rest)) => (before.trim_end_matches('$'), rest.split_once('}')?.1),
                None if spot.next().is("+") => (text, spot.shifted(4).string()?),
                None => return None,
            };
            let is_of_tiles =
                Passage::statement_before(spot).senses().and(spot.senses()).has_any(&[Sense::Tile, Sense::Block]);
            let name = format!("{before}{value}{after}");
            if !is_of_tiles || !after.starts_with('.') {
                return None;
            }
            let found = self.pictures.find(&name, spot.source.path)?;
            slashed(found).ends_with(name.rsplit('/').next()?).then_some(found)
        })
    }

    /// A file named as the value is, or as the variable that is drawn for it.
    fn by_name(&self, value: usize, passages: &[Passage<'a>]) -> Option<&'a Path> {
        let names = self.evidence.spelling.names.iter().filter(|name| name.value == value).map(|name| name.spot);
        let pictured =
            passages.iter().flat_map(|it| it.spots()).filter(|it| it.is_name() && it.senses().has(Sense::Image));
        names.chain(pictured).find_map(|spot| {
            let words =
                Vec::from_iter(parts(spot.label()?).into_iter().filter(|word| !Senses::of(word).has(Sense::Image)));
            self.pictures.find(&words.join("_"), spot.source.path)
        })
    }

    /// In a game of page elements, a tile's name is its class in the style sheet.
    fn styled(&self, value: usize) -> Option<Look> {
        let entries = self.evidence.mentions_of(value).filter(|it| it.form == Form::Entry && it.branch.body.len == 1);
        let mut classes = entries.filter_map(|entry| entry.branch.body.start.label());
        classes.find_map(|class| self.styles.iter().find_map(|sheet| colours::of_class(sheet, class))).map(Look::Colour)
    }

    fn colour(&self, value: usize) -> Option<Look> {
        let mut found = self.nearest(self.passages(value), |spot| colours::at(self.evidence.code, spot));
        // A piece is seldom black, but its outline and its text are.
        found.retain(|colour| colour.0 != 0 || matches!(self.legend.0[value].role, Role::Floor | Role::Wall));
        found.first().filter(|first| found.iter().all(|other| other == *first)).map(|&colour| Look::Colour(colour))
    }
}
