//! `missing-link`: a teleporter has no one place to lead to, a door has no key, or nothing opens a gate.

use rustc_hash::FxHashSet;

use super::Findings;
use crate::format::{Code, Role, Severity};
use crate::text::wording::{clipped, count, quoted};

pub fn check(findings: &mut Findings) {
    let (board, format) = (findings.board, &findings.board.format);
    let needs_link =
        |role: Role| matches!(role, Role::Teleporter | Role::Door | Role::Gate) && role.works_under(format.movement);
    if !format.tiles.iter().any(|tile| needs_link(tile.role)) {
        return;
    }
    let (counts, mut seen) = (board.tile_counts(), FxHashSet::default());
    let present = || format.tiles.iter().zip(&counts).filter(|&(_, &count)| count > 0);
    for (tile, _) in
        present().filter(|(tile, _)| needs_link(tile.role) && seen.insert((tile.role as usize, &tile.link)))
    {
        let total = |role: Role| {
            present()
                .filter(|(other, _)| other.role == role && other.link == tile.link)
                .map(|(_, count)| count)
                .sum::<usize>()
        };
        let (teleporters, landings) = (total(Role::Teleporter), total(Role::Landing));
        let lack = match tile.role {
            Role::Door if total(Role::Key) == 0 => "has no key".into(),
            Role::Gate if total(Role::Switch) + total(Role::Plate) == 0 => "has no switch or plate".into(),
            Role::Teleporter if landings > 1 => format!("has no one place to lead to: there are {landings} landings"),
            Role::Teleporter if landings != 1 && (landings, teleporters) != (0, 2) => {
                format!(
                    "needs one landing or one partner, and there are {} and {}",
                    count(landings, "landing"),
                    count(teleporters - 1, "other teleporter")
                )
            }
            _ => continue,
        };
        let Some(cell) = board.find(&tile.value).next() else { continue };
        let most = if tile.role == Role::Teleporter || board.names_rule(Code::MissingLink) {
            Severity::Error
        } else {
            Severity::Warning
        };
        let message = format!("The {} at {cell} {lack} with the link {}.", clipped(&tile.name), quoted(&tile.link));
        findings.add_at_most(most, Code::MissingLink, || (board.span_of(cell), Some(cell), message));
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{DUNGEON, check, errors};

    #[test]
    fn each_link_is_reported_once() {
        check(
            DUNGEON,
            "@>«R»R«|»",
            &["missing-link: The red door at (2, 0) has no key with the link 'red'.", "missing-link"],
        );
        assert_eq!(
            (errors(DUNGEON, "@>R").len(), errors(DUNGEON, "@>111").len(), errors(DUNGEON, "@>TTt").len()),
            (0, 1, 0)
        );
    }
}
