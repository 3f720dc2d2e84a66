//! A platformer's `physics`. Of the numbers that could be its own, it takes the likeliest that make a jump of a usual size.

pub mod extras;
pub mod sizes;
mod speeds;

use std::ops::RangeInclusive;

use speeds::Candidate;

use super::code::{Code, Number, Passage, Sense, Spot};
use super::looks::Pictures;
use super::table::Setting;
use super::tiles::Evidence;
use super::toml::{list, number, string};

const FPS: f64 = 60.0;
/// What nearly all games keep to: a jump in seconds, its height in tiles, and the run in tiles a second.
const AIRTIME: RangeInclusive<f64> = 0.25..=3.0;
const HEIGHT: RangeInclusive<f64> = 0.95..=10.0;
const PACE: RangeInclusive<f64> = 1.4..=30.0;

/// An engine's own numbers, per second, for a game that gives none.
struct Engine {
    /// A function that only its games call.
    call: &'static str,
    gravity: f64,
    jump: f64,
}

/// Kaboom before 2000 has `origin` and `action`, and 2000 has `origin` alone. Later ones have no gravity of their own.
const ENGINES: [Engine; 3] = [
    Engine { call: "keyDown", gravity: 980.0, jump: 480.0 },
    Engine { call: "solid", gravity: 1600.0, jump: 640.0 },
    Engine { call: "addLevel", gravity: 0.0, jump: 640.0 },
];

/// Where the code shows that things fall, and that the player jumps.
pub fn gravity_at<'a>(code: &Code<'a>) -> Option<Spot<'a>> {
    let jumps = speeds::jump(code).first().map(|it| it.number.spot);
    let falls = speeds::gravity(code).first().map(|it| it.number.spot);
    let named = || code.name_with(&[Sense::Jump]);
    let is_pulled = code.name_with(&[Sense::Gravity]).is_some() || engine(code).is_some();
    match (falls, jumps) {
        (Some(falls), _)
            if named().is_some()
                || (jumps.is_some() && (is_pulled || code.name_with(&[Sense::Grounded]).is_some())) =>
        {
            Some(falls)
        }
        (Some(falls), _) if falls.senses().has(Sense::Gravity) => Some(falls),
        (None, Some(_)) => named(),
        _ if is_pulled => named(),
        _ => None,
    }
}

fn engine<'a>(code: &Code<'a>) -> Option<(&'static Engine, Spot<'a>)> {
    let call = |name: &str| code.spots().find(|spot| spot.is(name) && spot.next().is("("));
    call("addLevel")?;
    ENGINES.iter().find_map(|engine| Some((engine, call(engine.call)?)))
}

pub struct Physics<'a> {
    /// `None` where a cell is the unit.
    pub tile: Option<Number<'a>>,
    pub body: Option<[Number<'a>; 2]>,
    gravity: Number<'a>,
    jump: Number<'a>,
    run: Number<'a>,
    /// What a vertical speed is multiplied by, to be per `per_second` or frame.
    vertical_factor: f64,
    per_second: bool,
}

impl<'a> Physics<'a> {
    pub fn read(evidence: &Evidence<'a>, pictures: &Pictures) -> Option<Self> {
        let code = evidence.code;
        let (mut gravities, mut jumps, runs) = (speeds::gravity(code), speeds::jump(code), speeds::run(code));
        if let Some((engine, spot)) = engine(code) {
            gravities.push(Candidate { number: Number::at(spot, engine.gravity), score: 1 });
            jumps.push(Candidate { number: Number::at(spot, engine.jump), score: 1 });
        }
        let tiles =
            Vec::from_iter(sizes::tile(evidence).into_iter().map(|it| (Some(it.number), it.score)).chain([(None, 0)]));
        let mut best: Option<(i32, Self)> = None;
        for (gravity, jump) in gravities.iter().flat_map(|gravity| jumps.iter().map(move |jump| (gravity, jump))) {
            for (run, &(tile, tile_score)) in runs.iter().flat_map(|run| tiles.iter().map(move |tile| (run, tile))) {
                let Some((physics, oddness)) = Self::in_usual_units(tile, [gravity, jump, run].map(|it| it.number))
                else {
                    continue;
                };
                let score = gravity.score + jump.score + run.score + tile_score - oddness;
                if best.as_ref().is_none_or(|&(best, _)| score > best) {
                    best = Some((score, physics));
                }
            }
        }
        let (_, physics) = best?;
        Some(Self { body: sizes::body(code, pictures, physics.tile_size()).map(|body| body.size), ..physics })
    }

    pub fn tile_size(&self) -> f64 {
        self.tile.map_or(1.0, |tile| tile.value)
    }

    /// The code seldom says what its speeds are per, but only one unit gives a jump of a usual length.
    /// With how unusual the mix of units is.
    fn in_usual_units(tile: Option<Number<'a>>, [gravity, jump, run]: [Number<'a>; 3]) -> Option<(Self, i32)> {
        let size = tile.map_or(1.0, |tile| tile.value);
        // How many of the jump's unit of time make a second, and how many of gravity's.
        let units = [(FPS, FPS, 0), (1.0, 1.0, 0), (1000.0, 1000.0, 2), (FPS, 1.0, 3)];
        units.into_iter().find_map(|(speed_unit, gravity_unit, oddness)| {
            let (pull, leap) = (gravity.value * speed_unit * gravity_unit, jump.value * speed_unit);
            let is_usual =
                AIRTIME.contains(&(2.0 * leap / pull)) && HEIGHT.contains(&(leap * leap / pull / 2.0 / size));
            let run_unit = [speed_unit, FPS, 1.0].into_iter().find(|unit| PACE.contains(&(run.value * unit / size)))?;
            let per_second = gravity_unit != FPS;
            let wanted = if per_second { 1.0 } else { FPS };
            let physics = Self {
                tile,
                body: None,
                gravity: gravity.times(speed_unit * gravity_unit / wanted / wanted),
                jump: jump.times(speed_unit / wanted),
                run: run.times(run_unit / wanted),
                vertical_factor: speed_unit / wanted,
                per_second,
            };
            is_usual.then_some((physics, oddness + if run_unit == speed_unit { 0 } else { 4 }))
        })
    }

    /// `boost` multiplies the run and the jump.
    pub fn settings(&self, code: &Code<'a>, boost: f64) -> Vec<Setting> {
        let written =
            |value: &Number| value.reference(code).map_or_else(|| number(value.value.abs()), |name| string(&name));
        let setting = |key, value: Number| Setting::guess(key, written(&value), value.spot.cite());
        let mut settings = Vec::from_iter(self.tile.map(|tile| setting("tile", tile)));
        settings.push(match &self.body {
            Some([width, height]) => {
                Setting::guess("body", format!("[{}, {}]", written(width), written(height)), width.spot.cite())
            }
            None => Setting::guess(
                "body",
                format!("[{}, {}]", number(self.tile_size() * 0.875), number(self.tile_size())),
                "not found, so about a tile",
            ),
        });
        let rates = code
            .definitions
            .iter()
            .filter(|it| it.name.text().eq_ignore_ascii_case("fps"))
            .filter_map(|it| code.number_named(*it));
        let ticks = code
            .spots()
            .filter(|spot| spot.is("tick") && spot.next().is("("))
            .filter_map(|it| code.number(Passage::inside(it.next())));
        let fps = ticks.chain(rates).find(|fps| (20.0..=144.0).contains(&fps.value));
        settings.extend(fps.filter(|fps| fps.value != FPS && !self.per_second).map(|fps| setting("fps", fps)));
        if self.per_second {
            settings.push(Setting::guess("per", string("second"), "only so does a jump take a usual time"));
        }
        settings.extend([
            setting("run", self.run.times(boost)),
            setting("gravity", self.gravity),
            setting("jump", self.jump.times(boost)),
        ]);
        let falling = speeds::named(code, |senses| {
            3 * i32::from(senses.has_all(&[Sense::Gravity, Sense::Down]) && !senses.has(Sense::Most))
        });
        let is_stronger =
            |it: &Number| self.vertical_factor == 1.0 && (1.05..4.0).contains(&(it.value / self.gravity.value));
        settings.extend(
            speeds::best(falling).first().map(|it| it.number).filter(is_stronger).map(|it| setting("fall-gravity", it)),
        );
        let is_near_jump = |it: &Number| (0.25..8.0).contains(&(it.value / self.jump.value));
        settings.extend(
            speeds::max_fall(code)
                .map(|it| it.times(self.vertical_factor))
                .filter(is_near_jump)
                .map(|it| setting("max-fall", it)),
        );
        settings.extend(
            extras::air_jumps(code).map(|(count, spot)| Setting::guess("air-jumps", count.to_string(), spot.cite())),
        );
        let moves = extras::unmodelled(code);
        if let Some((_, spot)) = moves.first() {
            settings.push(Setting::guess(
                "unmodelled",
                list(moves.iter().map(|(name, _)| name.to_string())),
                spot.cite(),
            ));
        }
        settings
    }
}
