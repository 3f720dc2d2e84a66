//! Reading never fails, and reading a change is reading afresh.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::seeded;
use crate::board::Document;
use crate::invariants::{self, assert_reads_as_fresh, formats};
use crate::play::{Budget, Effort};
use crate::rules::{Analyses, Context, diagnose, diagnose_once};
use crate::text::TextEdit;

/// Random bytes seldom get past a header, so most inputs are sound files with these spliced in.
const PIECES: [&str; 46] = [
    "\n",
    "\r\n",
    "\r",
    "\n\n",
    " ",
    "  ",
    "\t",
    "_",
    "===",
    "P",
    "p",
    "X",
    "W",
    "O",
    "0",
    "1",
    "2",
    "3 2",
    "99",
    "-1",
    "#",
    "@",
    "$",
    ".",
    "*",
    "%",
    ",",
    ";",
    "{",
    "}",
    "[",
    "\"",
    "“",
    "|",
    "(",
    ")",
    "é",
    "🌍",
    "\u{301}",
    "\u{feff}",
    "\u{1b}",
    "Some words",
    "Solution\n",
    "NO ",
    "+",
    "--",
];
const FILES: [&str; 20] = [
    "",
    "4 3\n_P__\n_==_\n____\n",
    "O_X\r\n__W\r\n",
    "O._.X.\n_._.W.\n",
    "m = [\n  [\"O\", \"X\"],\n  [\"_\", \"W\"]\n]\n",
    "3 2\nX _ P\n_ _ W\n",
    "2 2 _ X\nP\nW",
    "1,1,1,1,1\n1,P,10,.,1\n1,1,1,1,1\n",
    "11111\n1PCE1\n11111\n",
    "NO n.xpm\nSO s.xpm\nWE w.xpm\nEA e.xpm\nF 1,2,3\nC 1,2,3\n\n 111\n11N1\n1111\n",
    "%%%%%\n%P .%\n%%%%%\n",
    "type octile\nheight 2\nwidth 3\nmap\n..@\n...\n",
    "; 1\n #####\n##@$.#\n######\nSolution\nR\n\n5#|#@$.#|5#\n",
    "------\n-M--o-\nXX--XX\n",
    "0 2 3\n0 0 2 1\n__X\n___\n",
    "3 2\n # \n#  \n",
    "O _ X \n_ _ W \n",
    "1 2\n1::1::1::1::1\n1::P::C::E::1\n1::1::1::1::1\n",
    "+--+--+\n|S    |\n+--+  +\n|G    |\n+--+--+\n",
    "<map><layer name='a' width='2' height='2'><data encoding='csv'>\n1,0,\n0,2\n</data></layer></map>",
];

const BOARDS: [&str; 7] = [
    "#####\n#@$.#\n#####\n\n",
    "; A\n#####\n#@.$#\n#####\n",
    "Title\n\n####\n#@$.#\n",
    "\n#####\n\n",
    "# #\n\n",
    "5#|#@$.#|5#\nSolution\nL\n\n",
    "#####\n#@$.#\n#####\nTitle: B\n\n",
];

fn splices() -> impl Strategy<Value = Vec<(Index, usize, &'static str)>> {
    prop::collection::vec((any::<Index>(), 0..4usize, select([&PIECES[..], &[""; 8]].concat())), 0..7)
}

fn spliced(text: &str, (at, removed, piece): (Index, usize, &str)) -> TextEdit {
    let cuts: Vec<usize> = text.char_indices().map(|(at, _)| at).chain([text.len()]).collect();
    let start = at.index(cuts.len());
    TextEdit::replace(cuts[start]..cuts[(start + removed).min(cuts.len() - 1)], piece)
}

fn damaged(file: &str, splices: Vec<(Index, usize, &str)>) -> String {
    splices.into_iter().fold(file.to_string(), |mut text, splice| {
        let edit = spliced(&text, splice);
        text.replace_range(edit.span, &edit.text);
        text
    })
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_bytes_are_read(bytes in prop::collection::vec(any::<u8>(), 0..24)) {
        invariants::reading(&bytes, "");
    }

    #[test]
    fn any_damaged_file_is_read(file in select(&FILES[..]), splices in splices()) {
        invariants::reading(damaged(file, splices).as_bytes(), "");
    }

    #[test]
    fn changes_read_as_a_fresh_open(file in select(&FILES[..]), splices in splices()) {
        for format in formats() {
            let mut document = Document::new(file, format.clone());
            for &splice in &splices {
                document = document.edited(&[spliced(&document.text.to_string(), splice)]);
                assert_reads_as_fresh(&document);
            }
        }
    }

    /// With this many boards, a change is read with its neighbours alone.
    #[test]
    fn changes_among_many_boards_read_and_report_as_a_fresh_open(
        parts in prop::collection::vec(select(&BOARDS[..]), 12..20), splices in splices(),
        name in select(&["sokoban", "several = true\nignore = ['^;']", "extends = 'maze'\nseveral = true\nbegin = '^Title'"][..]),
    ) {
        let (mut document, analyses) = (crate::rules::testing::document(name, &parts.concat()), Analyses::default());
        for &splice in &splices {
            document = document.edited(&[spliced(&document.text.to_string(), splice)]);
            assert_reads_as_fresh(&document);
            analyses.follow(&document);
            let kept = Budget::unlimited_for(|budget| diagnose(&document, &analyses, &Context { limit: 5, disk: None, effort: Effort::Check, budget }));
            prop_assert_eq!(kept, diagnose_once(&document, 5, None));
        }
    }

    #[test]
    fn any_settings_are_a_mistake_or_work(splices in splices()) {
        let sound = "[format.a]\nfiles = [\"*.txt\"]\nheader = [\"width height\"]\nmovement = \"jump\"\n[format.a.tiles]\n\"#\" = { role = \"wall\", min = 1 }\n\".\" = {}\n";
        invariants::configuring(&damaged(sound, splices));
    }

    #[test]
    fn any_text_is_moves(moves in "[udlrUDLR0-9() ,\\[*x\n]{0,24}") {
        invariants::moving(&moves);
    }

    #[test]
    fn any_frames_are_served(splices in splices()) {
        let hover = r#"{"jsonrpc":"2.0","id":1,"method":"textDocument/hover","params":{"textDocument":{"uri":"a:a.maze"},"position":{"line":1,"character":2}}}"#;
        invariants::serving(damaged(hover, splices).as_bytes());
    }
}
