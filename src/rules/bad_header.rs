//! `bad-header`: a format's own header lines are missing, repeated or malformed. Its reader knows which.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::Fact;
use crate::format::Code;

pub fn check(findings: &mut Findings) {
    for fact in &findings.board.facts {
        if let Fact::BadHeader { span, message, .. } = fact {
            findings.add(Code::BadHeader, || (span.clone(), None, message.clone()));
        }
    }
}

pub fn fixes(fixer @ Fixer { board, diagnostic, .. }: Fixer<'_>) -> Vec<Fix<'_>> {
    let fix = |fact: &Fact| match fact {
        Fact::BadHeader { span, message, fix: Some((title, edit)) }
            if (span, message) == (&diagnostic.span, &diagnostic.message) =>
        {
            Some(fixer.text(title, vec![edit.clone()]))
        }
        _ => None,
    };
    Vec::from_iter(board.facts.iter().find_map(fix))
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::{CUB, check, check_fix};

    const MAP: &str = "111\n1N1\n111\n";

    #[test]
    fn scene_settings_are_checked_one_by_one() {
        let scene = |from: &str, to: &str| CUB.replace(from, to) + MAP;
        check(
            "cub3d",
            &scene("C 1,2,3", "C 1, «256» ,3"),
            &["bad-header: Each part of a colour is a number from 0 to 255, not '256'."],
        );
        check(
            "cub3d",
            &scene("NO n.xpm", "NO n.xpm «m.xpm»"),
            &["bad-header: A texture line has one path, but 'm.xpm' follows it."],
        );
        check("cub3d", &scene("NO n.xpm", "NO my walls/n.xpm"), &[]);
        check("cub3d", &scene("NO n.xpm", "«N» n.xpm"), &["bad-header: 'N' is no setting. Did you mean 'NO'?"]);
        check(
            "cub3d",
            &format!("{}«111»\n1N1\n111\n", CUB.replace("F 1,2,3\n", "")),
            &["bad-header: The header lacks F. It needs NO, SO, WE, EA, F and C above the map."],
        );
        check("cub3d", &format!("{CUB}{MAP}\n«the end»\n"), &["bad-header: Nothing may follow the map."]);
        check_fix("cub3d", &format!("{CUB}F 4,5,6\n{MAP}"), "Remove", &format!("{CUB}{MAP}"));
    }

    #[test]
    fn the_octile_header_has_four_lines() {
        check("movingai", "type octile\nheight 1\nwidth 2\n«..»\n", &["bad-header: The header line 'map' is missing."]);
        check_fix(
            "movingai",
            "type octile\nheight 1\nmap\n..\n",
            "Add 'width 2'",
            "type octile\nheight 1\nwidth 2\nmap\n..\n",
        );
        check_fix(
            "movingai",
            "type octile\nhieght 1\nwidth 2\nmap\n..\n",
            "Write the size",
            "type octile\nheight 1\nwidth 2\nmap\n..\n",
        );
    }

    #[test]
    fn a_declared_line_must_be_there() {
        let format = "header = ['width height', 'start-x start-y']";
        check(
            format,
            "3 2\n«1 0 1»\n0 0 1\n",
            &["bad-header: The header line 'start-x start-y' is missing above the grid."],
        );
        check(
            format,
            "3 1\n«1 b»\n0 0 1\n",
            &["bad-header: Expected 2 whole numbers here (start-x start-y), but found '1 b'."],
        );
    }
}
