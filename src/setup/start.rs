//! A start that the code sets in numbers.

use super::code::{Code, Operator, Passage, Sense, Senses, Spot, arguments};
use super::physics::sizes;
use super::table::Setting;
use super::tiles::{Basis, Evidence, Guess, Legend};
use super::toml::string;
use crate::board::{Board, Cell};
use crate::format::Role;

const MOST_KEPT: usize = 3;

#[derive(Clone, Copy)]
pub struct Place<'a> {
    /// In cells, or in pixels.
    pub xy: [f64; 2],
    pub spot: Spot<'a>,
    score: i32,
}

/// The likeliest first.
pub fn places<'a>(code: &Code<'a>) -> Vec<Place<'a>> {
    let mut places = pairs(code);
    places.extend(coordinates(code));
    // The corner is often only a first value.
    places.iter_mut().filter(|place| place.xy == [0.0; 2]).for_each(|place| place.score -= 2);
    places.retain(|place| place.score > 0);
    places.sort_by_key(|place| -place.score);
    places.dedup_by_key(|place| place.xy);
    places.truncate(MOST_KEPT);
    places
}

const NO_PLACE: [Sense; 9] = [
    Sense::Speed,
    Sense::Size,
    Sense::Direction,
    Sense::Acceleration,
    Sense::Colour,
    Sense::Goal,
    Sense::Other,
    Sense::Screen,
    Sense::Draw,
];

/// Such as `Player(100, 180)`, or `pos: vec(1, 1)`.
fn pairs<'a>(code: &Code<'a>) -> Vec<Place<'a>> {
    let place = |open: Spot<'a>| {
        let head = Passage::statement_before(open);
        let own = Passage::between(head.spots().rfind(|spot| spot.is(",")).map_or(head.start, Spot::next), open);
        let senses = own.senses();
        let is_player = senses.has_any(&[Sense::Player, Sense::Start, Sense::Spawn]);
        let is_drawn = senses.has_any(&[Sense::Image, Sense::Move]) && !senses.has(Sense::Position) && !own.has("add");
        if !(is_player || senses.has_any(&[Sense::Position, Sense::Rect]))
            || senses.has_any(&NO_PLACE)
            || is_drawn
            || own.has_any(&["Surface", "anchor"])
        {
            return None;
        }
        let items = arguments(open);
        let first = items.iter().position(|item| code.number(*item).is_some()).filter(|&first| first < 3)?;
        let xy = [code.number(items[first])?.value, code.number(*items.get(first + 1)?)?.value];
        let is_start = senses.has_any(&[Sense::Start, Sense::Spawn]);
        let is_size = first == 2 && senses.has(Sense::Rect);
        (!is_size).then(|| Place { xy, spot: open, score: code.affinity(head) + 2 * i32::from(is_start) })
    };
    code.spots().filter(|spot| spot.is_open() && Passage::inside(*spot).len < 50).filter_map(place).collect()
}

/// Such as `player_x = 1`, with its `y` close by.
fn coordinates<'a>(code: &Code<'a>) -> Vec<Place<'a>> {
    let is_coordinate = |senses: Senses| {
        senses.has(Sense::X) != senses.has(Sense::Y)
            && !senses.has_any(&NO_PLACE)
            && !senses.has_any(&[Sense::Time, Sense::Most, Sense::Move])
    };
    let is_in_loop = |target: Passage| Passage::statement_before(target.start).has("for");
    let set = code
        .assignments
        .iter()
        .filter(|it| it.operator == Operator::Set && !is_in_loop(it.target))
        .map(|it| (it.target, it.value));
    let setters = code.spots().filter(|spot| spot.text().starts_with("set") && spot.next().is("("));
    let by_setter = setters.map(|call| (Passage::operand_before(call.next()), Passage::inside(call.next())));
    let is_placed =
        |(target, _): &(Passage, Passage)| is_coordinate(target.last().senses()) && !target.senses().has_any(&NO_PLACE);
    let found = Vec::from_iter(
        set.chain(by_setter).filter(is_placed).filter_map(|(target, value)| Some((target, code.number(value)?.value))),
    );
    let place = |pair: &[(Passage<'a>, f64)]| {
        let [(first, one), (second, other)] = [pair[0], pair[1]];
        let is_x = |target: Passage| target.last().senses().has(Sense::X);
        let is_pair = first.start.id().0 == second.start.id().0
            && first.start.line().abs_diff(second.start.line()) <= 2
            && is_x(first) != is_x(second);
        let says_so = first.senses().has_any(&[Sense::Start, Sense::Spawn, Sense::Position]);
        let xy = if is_x(first) { [one, other] } else { [other, one] };
        is_pair.then(|| Place { xy, spot: first.start, score: code.affinity(first) + i32::from(says_so) })
    };
    found.windows(2).filter_map(place).collect()
}

/// For levels that are objects in the code: `start` and `goal`, as the names of the places that stand beside each board.
pub fn beside_boards(evidence: &Evidence) -> Vec<Setting> {
    let file = evidence.levels.files[0];
    let object = || {
        let source = evidence.code.sources.iter().find(|source| source.path == file.path)?;
        let offset = file.boards.first()?.literal_span()?.start;
        source.spots().find(|spot| source.tokens.span(spot.at).start >= offset)?.bracket()
    };
    let is_place =
        |key: &Spot| key.next().is_any(&[":", "="]) && key.shifted(2).is_open() && arguments(key.shifted(2)).len() == 2;
    let keys =
        Vec::from_iter(object().into_iter().flat_map(|open| Passage::inside(open).outer_spots()).filter(is_place));
    let setting = |name: &'static str, senses: &[Sense]| {
        let key = keys.iter().find(|key| key.senses().has_any(senses))?;
        Some(Setting::guess(name, string(key.label()?), key.cite()))
    };
    setting("start", &[Sense::Player, Sense::Start, Sense::Spawn])
        .into_iter()
        .chain(setting("goal", &[Sense::Goal]))
        .collect()
}

/// The values that nothing explains, and that most boards have once.
fn lone_values(evidence: &Evidence, legend: &Legend) -> Vec<usize> {
    let is_once = |value: usize| evidence.levels.values[value].is_mostly(|count| count == 1);
    (0..legend.0.len()).filter(|&value| legend.0[value].role == Role::Unmodelled && is_once(value)).collect()
}

/// Where the goal is known and the start is not, and just one value is left that could be it.
pub fn with_lone_value(evidence: &Evidence, legend: &Legend) -> Legend {
    let mut legend = legend.clone();
    let lacks_start = !legend.has(Role::Start) && legend.has(Role::Goal) && cells(evidence, &legend).is_empty();
    if let [lone] = lone_values(evidence, &legend)[..]
        && lacks_start
        && legend.0[lone].basis.is_none()
    {
        legend.0[lone] = Guess::new(Role::Start, Basis::Shape("it is the only other value that occurs once"));
    }
    legend
}

/// Each `start` that a walker may have, the likeliest first. `None` stands for a start tile.
pub fn settings(evidence: &Evidence, legend: &Legend) -> Vec<Option<Setting>> {
    if legend.has(Role::Start) {
        return vec![None];
    }
    let at = |cell: Cell, why: String| Some(Setting::guess("start", format!("[{}, {}]", cell.x, cell.y), why));
    let mut starts = Vec::from_iter(cells(evidence, legend).into_iter().map(|(cell, spot)| at(cell, spot.cite())));
    // While an unknown value may be the start, a corner would be a blind guess.
    if evidence.values_known() > 0 && lone_values(evidence, legend).is_empty() {
        let corner = [Cell::at(0, 0), Cell::at(1, 1)].into_iter().find(|&cell| is_open(evidence, legend, cell));
        starts.extend(corner.map(|cell| at(cell, "not found, so the first open cell".into())));
    }
    starts
}

/// The cells that a walker may start on: each is open on every board.
fn cells<'a>(evidence: &Evidence<'a>, legend: &Legend) -> Vec<(Cell, Spot<'a>)> {
    let (levels, tile) = (evidence.levels, sizes::tile(evidence).first().map(|tile| tile.number.value));
    let mut cells = Vec::new();
    for Place { xy: [x, y], spot, .. } in places(evidence.code) {
        let in_pixels = tile.filter(|&tile| x.max(y) >= tile).map(|tile| [x / tile, y / tile]);
        let readings = in_pixels.into_iter().chain([[x, y], [y, x]]).map(|[x, y]| Cell { x: x as i64, y: y as i64 });
        // SpriteKit counts upwards.
        let upright = |cell: Cell| Cell {
            y: if spot.source.is_in("swift") { levels.boards[0].height as i64 - 1 - cell.y } else { cell.y },
            ..cell
        };
        cells.extend(readings.map(upright).find(|&cell| is_open(evidence, legend, cell)).map(|cell| (cell, spot)));
    }
    cells
}

fn is_open(evidence: &Evidence, legend: &Legend, cell: Cell) -> bool {
    let levels = evidence.levels;
    let role = |board: &Board| board.get(cell).map(|value| legend.role_of(levels, board.text_of(value)));
    levels.boards.iter().all(|board| matches!(role(board), Some(Role::Floor | Role::Item)))
}
