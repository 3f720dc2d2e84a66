//! `wrong-par`: the level states its fewest moves, and that is not so.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::numbers_beside;
use crate::edit::{Edited, Refusal};
use crate::format::Code;
use crate::play::{Effort, Judgement, Question, Stopped};
use crate::text::TextEdit;
use crate::text::wording::count;

pub fn check(findings: &mut Findings, judgement: &Judgement) -> Result<(), Stopped> {
    let (board, context) = (findings.board, findings.context);
    let Some((par, span)) =
        board.header.par.clone().filter(|_| findings.wants(Code::WrongPar) && judgement.solution().is_win())
    else {
        return Ok(());
    };
    let best = findings.analysis.judgement(board, Question::route(context.effort), context.budget)?;
    let truth = match best.moves_to_win() {
        Some((moves, true)) if moves != par => format!("the shortest win takes {moves}"),
        Some((moves, false)) if moves < par => format!("there is a win in {moves}"),
        _ => return Ok(()),
    };
    findings.add(Code::WrongPar, || (span, None, format!("The par is {}, but {truth}.", count(par, "move"))));
    Ok(())
}

pub fn fixes(fixer @ Fixer { document, board, .. }: Fixer<'_>) -> Vec<Fix<'_>> {
    let fix = fixer.search("Write the fewest moves as the par", move |analysis, budget| {
        let best = analysis.judgement(board, Question::route(Effort::Editor), budget)?;
        let span = match board.format.keys.par.as_deref().filter(|_| board.literal.is_some()) {
            Some(key) => numbers_beside(board, key).and_then(|mut spans| spans.pop()),
            None => board.header.par.clone().map(|(_, span)| span),
        };
        Ok(match (best.moves_to_win(), span) {
            (Some((moves, true)), Some(span)) => {
                Edited::around_cells(document, vec![TextEdit::replace(span, moves.to_string())]).map(Edited::edits)
            }
            _ => Err(Refusal("The fewest moves are not proved.".into())),
        })
    });
    vec![fix]
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{DUNGEON, check, check_fix};

    #[test]
    fn a_par_is_wrong_on_either_side_of_the_fewest_moves() {
        let format = &format!("header = ['Par: {{par}}']\n{DUNGEON}");
        check(format, "Par: 3\n@..>\n", &[]);
        check(format, "Par: «2»\n@..>\n", &["wrong-par: The par is 2 moves, but the shortest win takes 3."]);
        check_fix(format, "Par: 12\n@..>\n", "Write the fewest", "Par: 3\n@..>\n");
    }

    #[test]
    fn with_diagonals_only_a_shorter_win_is_proof() {
        let format = &format!("header = ['Par: {{par}}']\n{}", DUNGEON.replace("4-way", "8-way"));
        check(format, "Par: 1\n@..\n..>\n", &[]);
        check(format, "Par: «3»\n@..\n..>\n", &["wrong-par: The par is 3 moves, but there is a win in 2."]);
    }
}
