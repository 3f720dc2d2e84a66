//! `not-decided`: the board has something to win, and no error, but gridls cannot tell whether it can be won.

use super::Findings;
use crate::format::Code;
use crate::play::{Judgement, Stopped};

pub fn check(findings: &mut Findings, judgement: &Judgement) -> Result<(), Stopped> {
    let (board, solution) = (findings.board, judgement.solution());
    if !judgement.is_decided() && findings.is_sound() {
        let cell = solution.unmodelled.unwrap_or(judgement.grid.start);
        findings.add(Code::NotDecided, || {
            (
                board.span_of(cell),
                Some(cell),
                format!("It is not decided whether this level can be won. {}", solution.message),
            )
        });
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{DUNGEON, check};

    #[test]
    fn it_points_at_the_unmodelled_tile_where_the_rule_is_on() {
        let on = format!("rules = {{ not-decided = 'warning' }}\n{DUNGEON}");
        check(&on, "@.«?»>", &["not-decided"]);
        check(&on, "@?>\n...", &[]);
        check(&on, "@?.", &[]);
        check(DUNGEON, "@?>", &[]);
    }
}
