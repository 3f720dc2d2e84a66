//! `unread-board`: something is plainly meant as a board, but cannot be read, so it is not checked.

use super::report::Findings;
use crate::board::fault::{Obstacle, Unread};
use crate::format::Code;
use crate::text::wording::quoted;

pub fn check(findings: &mut Findings, unread: &Unread) {
    let what = match (&unread.title, unread.obstacle) {
        (_, Obstacle::Encoding) => "This file".into(),
        (_, Obstacle::BrokenXml) => "The rest of this file".into(),
        (Some(title), _) => format!("The board {}", quoted(title)),
        (None, _) => "This board".into(),
    };
    let why = match unread.obstacle {
        Obstacle::MissingComma => "a comma is missing after this",
        Obstacle::ExtraComma => "there is a comma too many here",
        Obstacle::Computed => "this part of it is computed, and gridls runs no code. Write its rows out in full",
        Obstacle::UnclosedString => "this string is not closed",
        Obstacle::UnopenedString => "this row has no opening quote, so it is a comment",
        Obstacle::CurlyQuote => "this quote is curly. Type a straight one",
        Obstacle::Semicolon => "this semicolon stands where a comma belongs",
        Obstacle::MissingJoiner => "nothing joins this string to the next",
        Obstacle::UnclosedBracket => "this bracket is not closed",
        Obstacle::Directive => "this preprocessor line is among its rows. Put it around whole boards",
        Obstacle::BrokenXml => "its XML is broken from here on",
        Obstacle::NotCsv => "it is not kept as CSV. In Tiled's map properties, set Tile Layer Format to CSV",
        Obstacle::NoTileNumber => "this is not the number of a tile",
        Obstacle::TooLong => "it is longer than 4 MiB. Keep it in a file of its own",
        Obstacle::Encoding => "its encoding seems to be UTF-32, or UTF-16 with no byte order mark. Save it as UTF-8",
    };
    findings.add(Code::UnreadBoard, || (unread.span.clone(), None, format!("{what} is not checked: {why}.")));
}

#[cfg(test)]
mod tests {
    use crate::board::Document;
    use crate::invariants::host_format;
    use crate::rules::diagnose_once;
    use crate::rules::testing::{check, format};

    const LEGEND: &str = "tiles = { '.' = {}, '#' = { role = 'wall' }, 0 = {}, 1 = { role = 'wall' } }";

    /// Each diagnostic, as its text and its message.
    fn found(extension: &str, text: &str) -> Vec<String> {
        let document = Document::new(text, host_format(extension, Some(&format(LEGEND))));
        let report = diagnose_once(&document, 9, None);
        report.diagnostics.iter().map(|found| format!("{} {}", &text[found.span.clone()], found.message)).collect()
    }

    #[test]
    fn each_obstacle_is_named_where_it_is() {
        let cases = [
            ("js", "m = ['###', '#.#'\n '###']", "'#.#'", "comma is missing"),
            ("js", "m = [[1,1,1],\n[1,0,1]\n[1,1,1]]", "]", "comma is missing"),
            ("js", "m = [[1,1,1], [1,0 1], [1,1,1]]", "0", "comma is missing"),
            ("c", "int m[] = {1,1,1,\n1,0,1\n1,1,1};", "1", "comma is missing"),
            ("js", "m = ['###',, '#.#', '###']", ",", "too many"),
            ("py", "m = ['#' * 3, '#.#', '#' * 3]", "'#' * 3", "computed"),
            ("py", "m = [wall, '#.#', '#.#', wall]", "wall", "computed"),
            ("py", "m = ['###', '#.#'] + more", "+", "computed"),
            ("py", "m = ''\nm += '###'\nm += '#.#'\nm += '#' * 3\n", "m += '#' * 3", "computed"),
            ("js", "m = `\n######\n#..${a}\n######`", "`\n######\n#..${a}\n######`", "computed"),
            ("py", "m = [\n'###',\n'#.#,\n'###',\n]", "'#.#,", "string is not closed"),
            ("py", "m = [\n'###',\n'#.#',\n'###',\nn = 1", "[", "bracket is not closed"),
            ("py", "m = ['###', '#.#';\n'###']", ";", "semicolon"),
            ("js", "m = ['###',\n'#.#',\n'###';\n]", ";", "semicolon"),
            ("c", "int m[3][3] = {{1,1,1};\n{1,0,1},\n{1,1,1}};", ";", "semicolon"),
            ("py", "m = [\n'###',\n“#.#”,\n'#.#',\n'###']", "“", "curly"),
            ("py", "m = [\n'###',\n#.#',\n'#.#',\n'###']", "#.#',", "no opening quote"),
            ("py", "m = [wall, '#.01#', wall]", "wall", "computed"),
            ("js", "m = ['###', '#.#'].concat(['###'])", "concat", "computed"),
            ("js", "m = '###\\n' + '#.#\\n'\n'#.#\\n' + '###'", "'#.#\\n'", "nothing joins"),
            ("js", "if (hard)\n  m.push('#.#');\nm.push('###');\nm.push('#.#');", "m.push('#.#');", "computed"),
            (
                "py",
                "m.append('###')\nm.append('#.#')\nif hard: m.append('#.#')",
                "if hard: m.append('#.#')",
                "computed",
            ),
            (
                "py",
                "m.append('###')\nm.append('#.#')\nfor _ in r:\n  m.append('#..')\nm.append('#.#')\nm.append('###')",
                "m.append('#..')",
                "computed",
            ),
            ("c", "char *m[] = {\"###\",\n#if A\n\"#.#\",\n#endif\n\"###\"};", "#if A", "preprocessor"),
        ];
        for (extension, text, place, why) in cases {
            let [found] = &found(extension, text)[..] else { panic!("{text}: {:?}", found(extension, text)) };
            assert!(
                found.starts_with(&format!("{place} The board 'm' is not checked")) && found.contains(why),
                "{found}"
            );
        }
    }

    #[test]
    fn other_code_is_left_in_peace() {
        let code = "keys = ['left', 'right', other]\nsteps = [(0, 1), (1, 0), last]\nprint(f'{a}\\n{b}\\n', '#', x)";
        assert_eq!(found("py", code), [""; 0]);
    }

    #[test]
    fn each_branch_may_build_a_board_of_its_own() {
        let rows = "  m.append('###')\n  m.append('#.#')\n  m.append('###')\n";
        let code = format!("if easy:\n{rows}else:\n{rows}");
        let document = Document::new(code.as_str(), host_format("py", Some(&format(LEGEND))));
        assert_eq!((document.boards.len(), found("py", &code)), (2, vec![]));
    }

    #[test]
    fn an_encoding_that_gridls_lacks_is_named() {
        check(LEGEND, "«#\0#\0#\0»\n\0#\0.\0#\0\n\0", &["unread-board"]);
    }
}
