//! `broken-wall`: a wall between two rooms is drawn in part, or a post is missing. The reader knows which.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::{Board, Fact, Flaw};
use crate::format::Code;

fn flaws(board: &Board) -> impl Iterator<Item = (Code, &Flaw)> {
    board.facts.iter().filter_map(|fact| match fact {
        Fact::BrokenWall(flaw) => Some((Code::BrokenWall, flaw)),
        Fact::Hole(flaw) => Some((Code::OpenBorder, flaw)),
        _ => None,
    })
}

/// It reports the holes in such a maze's outer wall too, as `open-border`.
pub fn check(findings: &mut Findings) {
    for (code, flaw) in flaws(findings.board) {
        findings.add(code, || (flaw.span.clone(), flaw.cell, flaw.message.clone()));
    }
}

pub fn fixes(fixer @ Fixer { board, diagnostic, .. }: Fixer<'_>) -> Vec<Fix<'_>> {
    let is_it = |(_, flaw): &(Code, &Flaw)| (&flaw.span, &flaw.message) == (&diagnostic.span, &diagnostic.message);
    let fixes = flaws(board).find(is_it).into_iter().flat_map(|(_, flaw)| &flaw.fixes);
    fixes.map(|(title, edit)| fixer.text(title, vec![edit.clone()])).collect()
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{check, check_fix};

    const SOUND: &str = "+---+---+\n| S     |\n+---+   +\n| G     |\n+---+---+\n";

    #[test]
    fn each_slip_is_one_diagnostic_with_a_fix() {
        let slips = [
            ("+---+   +", "+«- -»+   +", "Complete the wall"),
            ("+---+   +", "+---« »   +", "Put the post back"),
            ("+---+   +", "+«--+»   +", "Line the walls up"),
            ("| G     |", "| G «x»   |", "Make it a way through"),
            ("| G     |", "| G  «|»  |", "Take the wall away"),
        ];
        for (line, marked, fix) in slips {
            let text = SOUND.replace(line, marked);
            check("walled", &text, &["broken-wall"]);
            check_fix("walled", &text.replace(['«', '»'], ""), fix, SOUND);
        }
        check_fix("walled", &SOUND.replace("| G     |", "| G      |"), "Line the walls up", SOUND);
        check_fix("walled", SOUND.trim_end_matches("+---+---+\n"), "Add the posts", SOUND);
    }

    #[test]
    fn an_opening_is_the_way_in_or_out_or_else_a_hole() {
        check("walled", "+  +--+\n|      \n+--+--+\n", &[]);
        check("walled", "+  +--+\n|      \n+«  »+--+\n", &["open-border"]);
        check("walled", "+   +---+\n| S   G\n+---+---+\n", &[]);
        check_fix("walled", &SOUND.replace("| G     |", "| G"), "Wall the hole", SOUND);
    }

    #[test]
    fn a_second_maze_is_not_passed_in_silence() {
        check("walled", &format!("{SOUND}\n«{}»\n", SOUND.trim_end()), &["stray-text"]);
    }

    #[test]
    fn the_fewest_walls_are_taken_down() {
        let shut = "+-+-+-+\n|S| | |\n+-+ + +\n| | |G|\n+-+-+-+\n";
        check_fix("walled", shut, "Open the fewest walls", "+-+-+-+\n|S    |\n+-+ + +\n| | |G|\n+-+-+-+\n");
    }
}
