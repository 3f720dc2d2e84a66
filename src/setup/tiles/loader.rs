//! From the code that names and tests the values, to claims about them.

use std::collections::{HashMap, HashSet};

use super::claims::{Basis, Claims, Kind};
use super::groups::{Handlers, is_only_for_enemies};
use super::mentions::{Form, Mention};
use super::names::Spelling;
use super::{behaviour, naming};
use crate::setup::code::{Branch, Code, Operator, Passage, Sense, Senses, Spot, assignments_in};

pub fn read<'a>(code: &Code<'a>, spelling: &Spelling<'a>, mentions: &[Mention<'a>], claims: &mut Claims) {
    for name in &spelling.names {
        let senses = name.words.senses();
        let stated = senses.has_any(&[Sense::Solid, Sense::Collide]).then_some((Kind::Wall, 6));
        let passed = senses.has(Sense::Walkable).then_some((Kind::Floor, 2));
        let commented = name.spot.comment().and_then(|comment| naming::kind(Senses::of(comment)));
        if let Some((kind, weight)) = naming::kind(senses).or(stated).or(passed).or(commented) {
            claims.add(name.value, (kind, weight + 3), Basis::at(name.spot));
        }
    }
    let (handlers, shared) = (Handlers::new(code), shared_names(mentions));
    for mention in mentions {
        let Some(value) = mention.value else { continue };
        let mut add = |claim: (Kind, i32)| claims.add(value, claim, Basis::at(mention.spot));
        // What a test of another cell inside it leads to is about that one.
        let inner = mentions.iter().find(|other| {
            other.value != mention.value && other.form != Form::Entry && mention.branch.body.contains(other.spot)
        });
        let own = inner.map_or(mention.branch.body, |inner| {
            Passage::between(mention.branch.body.start, inner.branch.condition.start)
        });
        let is_singled_out = |other: &Mention| {
            other.value == mention.value && other.form == Form::Is && mention.branch.body.contains(other.spot)
        };
        let is_exception = mention.branch.condition.len > behaviour::LONG_LIST
            && mentions.iter().any(|other| is_singled_out(other) && behaviour::takes(other.branch.body));
        let behaviour = if is_exception { None } else { behaviour::kind(code, mention, own) };
        behaviour.into_iter().for_each(&mut add);
        if mention.form == Form::IsNot {
            continue;
        }
        let body = mention.branch.body;
        if is_only_for_enemies(code, body) {
            add((Kind::Floor, 10));
        }
        let is_in_play = behaviour.is_some() && mention.form == Form::Is;
        named(code, own, is_in_play, &shared).into_iter().for_each(&mut add);
        let above = body
            .start
            .source
            .comments
            .iter()
            .filter(|(line, _)| (mention.spot.line()..body.start.line()).contains(line));
        let comments = above.map(|&(_, comment)| comment).chain(body.start.comment().filter(|_| !body.is_empty()));
        comments.filter(|it| it.len() < 60).filter_map(|it| naming::kind(Senses::of(it))).take(1).for_each(&mut add);
        if body.is_empty() {
            let stored_in = assignments_in(mention.branch.condition).next().map(|it| it.target.last().senses());
            naming::kind(stored_in.unwrap_or_else(|| code.routine_senses(mention.spot))).into_iter().for_each(&mut add);
        }
        // One handler for a group of several kinds of tile must tell them apart itself.
        let is_shared = |handler: &Branch| {
            let others = mentions.iter().filter(|other| other.value != mention.value && other.is_beside(mention));
            let has_it = |other: &Mention<'a>| {
                handlers.of(other.branch.body).iter().any(|it| it.body.start == handler.body.start)
            };
            handler.body.first(90).has_any(&["isinstance", "instanceof"]) && others.take(16).any(has_it)
        };
        for handler in handlers.of(body).into_iter().filter(|handler| !is_shared(handler)) {
            let taken = behaviour::takes(handler.body).then_some((Kind::Item, 5));
            behaviour::outcome(handler.body.first(90))
                .or(taken)
                .map(|(kind, weight)| (kind, weight + 1))
                .into_iter()
                .for_each(&mut add);
        }
    }
}

/// Names that most branches of a loader have, such as the list that each tile is put into. They say nothing of any one.
fn shared_names<'a>(mentions: &[Mention<'a>]) -> HashSet<(usize, &'a str)> {
    let mut shared = HashSet::new();
    for loader in mentions.chunk_by(|one, other| one.is_beside(other)) {
        let mut bodies = Vec::from_iter(loader.iter().map(|mention| mention.branch.body));
        bodies.dedup_by_key(|body| body.start);
        let mut counts: HashMap<&str, usize> = HashMap::new();
        for body in &bodies {
            let names = body.first(70).spots().filter(|spot| {
                spot.is_name() && spot.senses().has_any(&[Sense::Map, Sense::Item, Sense::Figure, Sense::Player])
            });
            HashSet::<&str>::from_iter(names.map(Spot::text))
                .into_iter()
                .for_each(|name| *counts.entry(name).or_default() += 1);
        }
        let is_shared = |count: usize| count >= 3 && count * 4 >= bodies.len() * 3;
        shared.extend(
            counts.into_iter().filter(|&(_, count)| is_shared(count)).map(|(name, _)| (loader[0].spot.id().0, name)),
        );
    }
    shared
}

/// By the names in the code that makes or draws a tile. Where the player meets it, they are mostly about the player.
fn named<'a>(
    code: &Code<'a>,
    body: Passage<'a>,
    is_in_play: bool,
    shared: &HashSet<(usize, &str)>,
) -> Vec<(Kind, i32)> {
    let own = body.first(70);
    let inner_test = own.spots().skip(1).find(|spot| spot.is_any(&["if", "switch"]) && !body.start.is("if"));
    let own = Passage::between(own.start, inner_test.unwrap_or(own.end()));
    let doubt = if is_in_play || body.len > 150 { 3 } else { 0 };
    let mut claims = Vec::new();
    for spot in
        own.spots().filter(|&spot| !is_part_of_the_language(spot) && !shared.contains(&(spot.id().0, spot.text())))
    {
        let Some((kind, weight)) = naming::kind(spot.senses()).or_else(|| by_definition(code, spot)) else { continue };
        let is_place = || assignments_in(own).any(|it| it.target.contains(spot) && it.operator == Operator::Set);
        let is_only_passed =
            (spot.previous().is_any(&[",", "("]) && spot != own.start) || spot.next().is_any(&[".", ","]);
        let is_aside = match kind {
            Kind::Start => !spot.senses().has(Sense::Start) && spot.is_name() && is_only_passed && !is_place(),
            _ => {
                naming::is_measure(spot.senses())
                    && !spot.senses().has(Sense::Colour)
                    && !is_place()
                    && kind != Kind::Ground
            }
        };
        let claim = if kind == Kind::Hazard && moves_by_itself(code, spot) {
            (Kind::Enemy, weight + 2)
        } else {
            (kind, weight)
        };
        claims.push((claim.0, claim.1 - doubt - if is_aside { 3 } else { 0 }));
    }
    let makes_a_tile = own.spots().any(|spot| {
        spot.senses().has(Sense::Tile) && spot.next().is_any(&["(", "."]) && !naming::is_measure(spot.senses())
    });
    if claims.is_empty() && makes_a_tile && !own.senses().has_any(&[Sense::Draw, Sense::Position]) {
        claims.push((Kind::Tile, 4));
    }
    claims
}

fn is_part_of_the_language(spot: Spot) -> bool {
    let is_method =
        spot.previous().is(".") && spot.is_any(&["end", "begin", "start", "exit", "fill", "key", "keys", "lock"]);
    is_method
        || spot.is_any(&["void", "None", "static", "pass", "Box", "char", "character", "Character"])
        || (spot.is("exit") && spot.next().is("("))
}

/// A name of no meaning may be that of a class with a telling parent, or of a picture with a telling file.
fn by_definition<'a>(code: &Code<'a>, spot: Spot<'a>) -> Option<(Kind, i32)> {
    let mut definitions = code.definitions_of(spot.label().filter(|name| name.len() > 2)?);
    let definition = definitions.next().filter(|_| definitions.count() < 2)?;
    let parents = Passage::between(definition.name.next(), definition.body.start);
    let is_class = definition.name.previous().is("class");
    let file = definition
        .body
        .first(if is_class { 80 } else { 24 })
        .spots()
        .filter_map(Spot::string)
        .find(|text| text.contains('.'));
    let of_file = file.and_then(|file| naming::kind(Senses::of(file.rsplit('/').next()?)));
    let of_parents = naming::kind(parents.senses()).filter(|_| is_class);
    let of_text = definition
        .body
        .start
        .string()
        .filter(|_| definition.body.len == 1)
        .and_then(|text| naming::kind(Senses::of(text)));
    of_parents.or(of_file).or(of_text).map(|(kind, weight)| (kind, weight - 1))
}

fn moves_by_itself<'a>(code: &Code<'a>, spot: Spot<'a>) -> bool {
    let has_speed =
        |body: Passage| body.spots().any(|spot| spot.senses().has(Sense::Speed) && !spot.senses().has(Sense::Other));
    spot.is_name()
        && code
            .definitions_of(spot.text())
            .any(|class| class.is_routine && class.name.previous().is("class") && has_speed(class.body))
}

/// Where the code takes every value that it does not name for something solid.
pub fn solid_by_default<'a>(
    code: &Code<'a>,
    mentions: &[Mention<'a>],
    is_floor: impl Fn(usize) -> bool,
) -> Option<Spot<'a>> {
    let says_so = |mention: &&Mention<'a>| {
        let makes_ground = || {
            let senses = mention.branch.body.first(60).senses();
            senses.has_any(&[Sense::Wall, Sense::Solid]) || senses.has_all(&[Sense::Add, Sense::Rect])
        };
        match (mention.form, behaviour::blocks(code, mention.branch)) {
            (Form::IsNot, blocks) => blocks == Some(true) || makes_ground(),
            (Form::Is, blocks) => blocks == Some(false),
            (Form::Entry, _) => false,
        }
    };
    mentions.iter().filter(|mention| mention.value.is_some_and(&is_floor)).find(says_so).map(|mention| mention.spot)
}
