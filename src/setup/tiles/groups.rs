//! What the code does with the group or the tag that the loader gives a tile.

use crate::setup::code::{Branch, Code, Passage, Sense, Spot, branch_at};

/// Code that runs when the player touches something, such as `onCollide("portal", …)`.
pub struct Handlers<'a>(Vec<Branch<'a>>);

impl<'a> Handlers<'a> {
    pub fn new(code: &Code<'a>) -> Self {
        let is_call = |spot: &Spot| spot.senses().has(Sense::Collide) && spot.is_name() && spot.next().is("(");
        let handler = |call: Spot<'a>| {
            let inside = Passage::inside(call.next());
            match inside.spots().find(|spot| spot.reads("=>") || spot.is("function")) {
                Some(start) => Branch {
                    condition: Passage::between(inside.start, start),
                    body: Passage::between(start, inside.end()),
                },
                None => branch_at(call),
            }
        };
        Self(code.spots().filter(is_call).map(handler).collect())
    }

    /// For the tags and the groups that a tile's code gives it.
    pub fn of(&self, body: Passage<'a>) -> Vec<Branch<'a>> {
        let is_group = |spot: Spot| spot.next().is(".") && spot.shifted(2).senses().has(Sense::Add);
        let is_tag = |spot: Spot| spot.string().is_some_and(|tag| tag.len() > 2) && !spot.previous().is("(");
        let labels =
            Vec::from_iter(body.first(80).spots().filter(|&it| is_group(it) || is_tag(it)).filter_map(Spot::label));
        let is_about_it = |handler: &&Branch| {
            let names_it = handler
                .condition
                .spots()
                .filter_map(Spot::label)
                .any(|label| labels.contains(&label) && label != "player");
            names_it && !handler.condition.senses().has(Sense::Other)
        };
        self.0.iter().filter(is_about_it).copied().collect()
    }
}

/// Whether it is put in a group that only the enemies are tested against, such as the marks at which they turn.
pub fn is_only_for_enemies<'a>(code: &Code<'a>, body: Passage<'a>) -> bool {
    let group = body.first(60).spots().find(|spot| spot.next().is(".") && spot.shifted(2).senses().has(Sense::Add));
    let Some(group) = group.filter(|group| {
        group.is_name() && !group.senses().has_any(&[Sense::Enemy, Sense::Item, Sense::Hazard, Sense::Player])
    }) else {
        return false;
    };
    let passed = code.names_like(group.text()).filter(|spot| spot.next().is_any(&[",", ")"]));
    let statements = passed.map(Passage::statement_before).filter(|statement| !statement.has("def"));
    let senses = Vec::from_iter(statements.map(|statement| statement.senses().and(statement.start.source.senses)));
    !senses.is_empty()
        && senses.iter().all(|senses| senses.has(Sense::Enemy) && !senses.has(Sense::Player))
        && !is_gone_through(code, group)
}

/// Such as `for tile in tiles`, outside the enemies' own file.
fn is_gone_through<'a>(code: &Code<'a>, group: Spot<'a>) -> bool {
    code.names_like(group.text())
        .filter(|spot| !spot.source.senses.has(Sense::Enemy))
        .any(|spot| Passage::statement_before(spot).has_any(&["for", "foreach"]) || spot.shifted(2).is("forEach"))
}
