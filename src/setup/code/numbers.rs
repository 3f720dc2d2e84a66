//! The number that an expression comes to, through names in any file.

use std::cell::Cell;

use super::{Code, Definition, Passage, Sense, Spot};
use crate::board::{Amount, Arithmetic, with_constants};
use crate::format::host::Language;
use crate::setup::toml::slashed;

/// How many definitions may be tried for one number. Names can go round in circles.
const MOST_TRIES: u32 = 60;

#[derive(Clone, Copy)]
pub struct Number<'a> {
    pub value: f64,
    /// Its name where that is defined, or else the place where it is written out.
    pub spot: Spot<'a>,
    is_named: bool,
}

impl<'a> Number<'a> {
    /// One that the code does not write out, such as the size of an image.
    pub fn at(spot: Spot<'a>, value: f64) -> Self {
        Self { value, spot, is_named: false }
    }

    /// Another number, that rests on this one.
    pub fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, is_named: self.is_named && factor == 1.0, ..self }
    }

    /// `FILE:NAME`, if that gives this number.
    pub fn reference(&self, code: &Code) -> Option<String> {
        let (source, name) = (self.spot.source, self.spot.label()?);
        if !self.is_named || Language::of(source.path).is_none() {
            return None;
        }
        let holds_it = |owner: &&Definition| owner.body.contains(self.spot);
        let mut owners = Vec::from_iter(code.definitions.iter().filter(holds_it).map(|owner| owner.name.text()));
        owners.push(self.spot.shifted(-2).text());
        let mut names = [name.to_string()].into_iter().chain(owners.iter().map(|owner| format!("{owner}.{name}")));
        let found = with_constants(source.tokens.source, source.tokens.language, |constants| {
            names.find(|name| constants.find(name).is_some_and(|found| found.value.abs() == self.value.abs()))
        });
        found.flatten().map(|name| format!("{}:{name}", slashed(source.path)))
    }
}

impl<'a> Code<'a> {
    /// Where the expression is only arithmetic.
    pub fn number(&self, expression: Passage<'a>) -> Option<Number<'a>> {
        self.evaluate(expression, &Cell::new(MOST_TRIES)).map(|(_, number)| number)
    }

    pub fn number_named(&self, definition: Definition<'a>) -> Option<Number<'a>> {
        self.evaluate_definition(definition, &Cell::new(MOST_TRIES)).map(|(_, number)| number)
    }

    /// The same as `number`, less the factors that are a frame's time or a direction.
    pub fn rate(&self, expression: Passage<'a>) -> Option<Number<'a>> {
        if expression.start.is("(") && expression.start.after() == expression.end() {
            return self.rate(Passage::inside(expression.start));
        }
        let is_passing = |factor: &Passage| {
            let is_time = factor.senses().has(Sense::Time) && !factor.senses().has_any(&[Sense::Jump, Sense::Gravity]);
            is_time || (factor.last().senses().has(Sense::Direction) && !factor.last().senses().has(Sense::Speed))
        };
        let factors = expression.split("*");
        if factors.len() == 1 {
            return self.number(expression);
        }
        let mut numbers = factors.into_iter().filter(|factor| !is_passing(factor)).filter_map(|it| self.number(it));
        let first = numbers.next()?;
        Some(numbers.fold(first, |product, factor| product.times(factor.value)))
    }

    fn evaluate(&self, mut expression: Passage<'a>, tries: &Cell<u32>) -> Option<(Amount, Number<'a>)> {
        if expression.is_empty() || expression.len > 40 {
            return None;
        }
        if expression.start.is_name()
            && expression.start.next().is_any(&["=", ":"])
            && !expression.start.next().reads("::")
        {
            expression = Passage::between(expression.start.shifted(2), expression.end());
        }
        let (start, end) = (expression.start, expression.end());
        let is_negated = start.is("-");
        let operand = Passage::operand_before(end);
        if operand.start == start.shifted(is_negated.into()) && operand.start.is_name() {
            let name = if end.follows("()") { end.shifted(-3) } else { end.previous() };
            if name.is_name() {
                let (amount, number) = self.look_up(name.text(), name.shifted(-2).label(), start, tries)?;
                let value = if is_negated { -number.value } else { number.value };
                return Some((amount.with_value(value), Number { value, ..number }));
            }
        }
        let mut names = |name: &str, owner: Option<&str>| Some(self.look_up(name, owner, start, tries)?.0);
        let amount = Arithmetic::new(&start.source.tokens, start.at, &mut names).value_until(end.at)?;
        Some((amount, Number { value: amount.value, spot: start, is_named: false }))
    }

    fn evaluate_definition(&self, definition: Definition<'a>, tries: &Cell<u32>) -> Option<(Amount, Number<'a>)> {
        tries.set(tries.get().checked_sub(1)?);
        if definition.is_routine {
            let returned = Some(definition.body.start).filter(|start| start.is("return"))?;
            return self.evaluate(Passage::expression(returned.next()), tries);
        }
        let (amount, number) = self.evaluate(definition.body, tries)?;
        Some((
            amount,
            if number.is_named { number } else { Number { spot: definition.name, is_named: true, ..number } },
        ))
    }

    /// Definitions in the owner that is named come first, then those that are nearest. A 0 is often only a first value.
    fn look_up(
        &self,
        name: &str,
        owner: Option<&str>,
        near: Spot<'a>,
        tries: &Cell<u32>,
    ) -> Option<(Amount, Number<'a>)> {
        let home = self.owners(near).last();
        let distance = |definition: &Definition<'a>| {
            let is_owner = |spot: Spot| owner.is_some_and(|owner| spot.text().eq_ignore_ascii_case(owner));
            let is_owned = self.owners(definition.name).any(|it| is_owner(it.name));
            let is_at_home = home.is_some_and(|home| home.body.contains(definition.name));
            let is_foreign = self.affinity(Passage::of(definition.name)) < 0;
            (!is_owned, !is_at_home, is_foreign, definition.name.id().0 != near.id().0)
        };
        let mut definitions = Vec::from_iter(self.definitions_of(name).take(32).filter(|it| !it.body.contains(near)));
        definitions.sort_by_cached_key(distance);
        let mut found = definitions.into_iter().filter_map(|definition| self.evaluate_definition(definition, tries));
        let first = found.next()?;
        Some(if first.0.value == 0.0 { found.find(|(amount, _)| amount.value != 0.0).unwrap_or(first) } else { first })
    }
}
