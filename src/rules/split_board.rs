//! `split-board`: blocks of rows are joined into one board, though they look like several.

use super::Findings;
use crate::board::Fact;
use crate::format::Code;
use crate::text::Lines;
use crate::text::wording::clipped;

pub fn check(findings: &mut Findings) {
    let board = findings.board;
    for fact in &board.facts {
        let Fact::Split(lines) = fact else { continue };
        let message = format!(
            "The rows above and below this blank line are read as one board. If they are separate, set several = true under [format.{}] in gridls.toml.",
            clipped(&board.format.name)
        );
        findings.add(Code::SplitBoard, || {
            (board.text.line_start(lines.start)..board.text.line_to_byte(lines.end), None, message)
        });
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::testing::check;

    #[test]
    fn blocks_of_three_rows_are_not_joined_in_silence() {
        check("cells = 'chars'", "ab\nab\nab\n«\n»ba\nba\nba\n", &["split-board"]);
        check("cells = 'chars'", "ab\nab\n\nba\nba\n", &[]);
        check("several = true", "ab\nab\nab\n\nba\nba\nba\n", &[]);
    }
}
