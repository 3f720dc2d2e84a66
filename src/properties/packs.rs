//! Adding, deleting and moving boards, and storing wins: each board keeps its text, and all other text stays in order.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::seeded;
use crate::board::Document;
use crate::edit::Edit;
use crate::invariants::{assert_reads_as_fresh, host_format};
use crate::rules::testing::format;

const TILES: &str = "tiles = { '-' = {}, '#' = { role = 'wall' }, '@' = {}, '$' = {}, '.' = {} }";

/// A way to write a pack. In its texts, `N` is the board's number, and `¦` parts what stays together from what need not.
#[derive(Clone, Copy, Debug)]
struct Style {
    /// A built-in format, the keys of a pack of plain rows, or a host's extension.
    syntax: &'static str,
    /// The text that must start and end the file, and between them a choice of what may stand at its top.
    frame: [&'static str; 2],
    tops: &'static [&'static str],
    /// All boards of a file have the same kind of heading.
    headings: &'static [&'static str],
    /// The text before, between and after its rows.
    rows: [&'static str; 3],
    notes: &'static [&'static str],
    /// What ends a board, and then what may stand before the next. No board crosses one that starts with `!`.
    joint: &'static str,
    loose: &'static [&'static str],
}

const COLLECTION: Style = Style {
    syntax: "sokoban",
    frame: ["", ""],
    tops: &["", "; Made for the fair\n; Copyright Ann\n\n", ":: The notes of the file\n\n"],
    headings: &["", "; N\n", "; N\n; by maker N\n\n", "Level N\nby maker N\n", "Room N\n\n", "Title: tN\nAuthor: aN\n"],
    rows: ["", "\n", ""],
    notes: &[
        "",
        "",
        "\nComment: cN\nDate: dN",
        "\n\nSolution by sN\nrlR\nMoves: mN",
        "\n\nSaved game gN\nr\n\nDate: dN",
    ],
    joint: "\n\n",
    loose: &["", "", "", "!;####\n;#@.#\n;####\n\n"],
};

const PLAIN: Style = Style {
    syntax: "several = true\nignore = ['^;']",
    frame: ["", "; the end\n"],
    tops: &["", "; Made for the fair\n\n", "; Copyright Ann\n"],
    headings: &["; N\n", "; N\n; par N\n", "; N\n; par N\n\n"],
    notes: &["", "\n; below N"],
    loose: &["", "", "; part N\n\n", "!;####\n;#@.#\n;####\n\n"],
    ..COLLECTION
};

const SCRIPT: Style = Style {
    syntax: "js",
    frame: ["// the game\nconst L = [ // all levels\n", "]; // the end\n"],
    tops: &["", "  // in order\n\n"],
    headings: &["  ", "  // N\n  ", "  // N\n  // by maker N\n  ", "  /* N */ "],
    rows: ["[\"", "\", \"", "\"]"],
    notes: &["¦,", "¦,¦ // cN", "¦,¦ /* cN */"],
    joint: "\n",
    loose: &["", "", "\n  // part N\n\n", "!  // [\"####\", \"#@.#\", \"####\"], \n"],
};

const STYLES: [Style; 11] = [
    COLLECTION,
    PLAIN,
    Style {
        syntax: "several = true\nignore = ['^;']\nbegin = '^GO'",
        frame: ["rules\nGO\n", ""],
        tops: &[""],
        ..PLAIN
    },
    Style { syntax: "several = true\nignore = ['^;']\nfooter = ['_ _']", notes: &["\nN N"], ..PLAIN },
    Style { frame: ["", ""], notes: &[""], joint: "\n", loose: &[""], headings: &["; N\n", "; N\n; par N\n"], ..PLAIN },
    SCRIPT,
    Style { rows: ["{ name: 'nN', map: [\"", "\", \"", "\"], spawn: [1, 1] }"], ..SCRIPT },
    Style {
        syntax: "c",
        frame: ["const char *L[][8] = {\n", "};\n"],
        rows: ["{\"", "\", \"", "\"}"],
        loose: &["", "", "!#ifdef DEMON\n#endif\n", "!  /* {\"####\", \"#@.#\"}, */\n"],
        ..SCRIPT
    },
    Style {
        syntax: "py",
        frame: ["L = [\n", "]\n"],
        tops: &["", "    # in order\n\n"],
        headings: &["    ", "    # N\n    # by maker N\n    "],
        rows: ["\"\"\"\n", "\n", "\n\"\"\""],
        notes: &["¦,", "¦,¦  # cN"],
        loose: &["", "", "!    # [\n    #   \"####\",\n    # ],\n"],
        ..SCRIPT
    },
    Style {
        syntax: "lua",
        frame: ["L = {\n", "}\n"],
        tops: &[""],
        headings: &["  ", "  -- N\n  "],
        rows: ["{\n    \"", "\", -- a row\n    \"", "\"\n  }"],
        notes: &["¦,", "¦,¦ -- cN"],
        loose: &[""],
        ..SCRIPT
    },
    Style {
        syntax: "json",
        frame: ["{\"L\": [\n", "]}\n"],
        tops: &[""],
        headings: &["  "],
        notes: &["¦,"],
        loose: &[""],
        ..SCRIPT
    },
];

struct Pack {
    text: String,
    /// For each board, its pieces of text in order.
    own: Vec<Vec<String>>,
    /// All other text, in order.
    others: Vec<String>,
    /// The boards that have code above them.
    after_code: Vec<usize>,
}

fn pack(style: &Style, top: Index, heading: Index, boards: &[(Index, Index)]) -> Pack {
    let [start, end] = style.frame;
    let top = *top.get(style.tops);
    let mut pack = Pack {
        text: format!("{start}{top}"),
        own: Vec::new(),
        others: vec![start.into(), top.into()],
        after_code: Vec::new(),
    };
    for (nth, (notes, loose)) in boards.iter().enumerate() {
        let numbered = |text: &str| text.replace('N', &(nth + 1).to_string());
        let loose = if nth == 0 { "" } else { loose.get(style.loose) };
        if loose.starts_with('!') {
            pack.after_code.push(nth);
        }
        let loose = numbered(loose.trim_start_matches('!'));
        // Each has a width of its own.
        let (wall, row) = ("#".repeat(6 + nth), format!("#{}@$.#", "-".repeat(nth + 1)));
        let [open, between, close] = style.rows;
        let own = numbered(style.headings[heading.index(style.headings.len())])
            + &numbered(open)
            + &[&*wall, &row, &wall].join(between)
            + close
            + &numbered(style.notes[notes.index(style.notes.len())]);
        let is_last_in_json = style.syntax == "json" && nth + 1 == boards.len();
        pack.text += &format!(
            "{loose}{}{}",
            own.replace('¦', "").trim_end_matches(|c| c == ',' && is_last_in_json),
            style.joint
        );
        pack.own.push(own.split('¦').map(str::trim).filter(|&piece| piece != ",").map(String::from).collect());
        pack.others.push(loose);
    }
    pack.text += end;
    pack.others.push(end.into());
    pack
}

fn read(style: &Style, text: &str) -> Document {
    match style.syntax {
        "sokoban" => Document::new(text, format("sokoban")),
        keys if keys.contains('=') => Document::new(text, format(&format!("{keys}\n{TILES}"))),
        extension => Document::new(text, host_format(extension, Some(&format(TILES)))),
    }
}

/// The text that is left without these pieces, if it has them all in this order.
fn without<'a>(text: &str, pieces: impl IntoIterator<Item = &'a String>) -> Option<String> {
    let (mut left, mut rest) = (String::new(), text);
    for piece in pieces {
        let (before, after) = rest.split_once(piece.trim())?;
        (left, rest) = (left + before, after);
    }
    Some(left + rest)
}

proptest! {
    #![proptest_config(seeded(1500))]

    #[test]
    fn each_board_keeps_its_text_and_all_other_text_stays_in_order(
        style in select(&STYLES[..]), top: Index, heading: Index, boards in prop::collection::vec(any::<(Index, Index)>(), 2..5),
        kind in 0..4u8, picked: Index, to: Index, has_crlf: bool,
    ) {
        let pack = pack(&style, top, heading, &boards);
        let before = read(&style, &pack.text.replace('\n', if has_crlf { "\r\n" } else { "\n" }));
        prop_assert_eq!(before.boards.len(), boards.len(), "{}", pack.text);
        let (picked, to, mut own) = (picked.index(boards.len()), to.index(boards.len()), pack.own.clone());
        let edit = match kind {
            0 => {
                own.remove(picked);
                Edit::DeleteBoard
            }
            1 => {
                let moved = own.remove(picked);
                own.insert(to, moved);
                Edit::MoveBoard { to: to as i64 + 1 }
            }
            2 if style.syntax == "sokoban" => {
                own[picked].push("\n\nSolution\nR".into());
                Edit::StoreSolution { lurd: "R".into() }
            }
            _ => Edit::AddBoard { width: 6 + picked as i64, height: 3 },
        };
        let edited = edit.apply(&before, &before.boards[picked]);
        if kind == 1 && pack.after_code.iter().any(|&board| picked.min(to) < board && board <= picked.max(to)) {
            prop_assert!(edited.is_err_and(|refusal| refusal.0.contains("would cross")), "{}", pack.text);
            return Ok(());
        }
        let after = edited.map_err(|refusal| TestCaseError::fail(format!("{refusal}\n{}", pack.text)))?.document();
        assert_reads_as_fresh(&after);
        let text = after.text.to_string();
        prop_assert_eq!(text.matches('\n').count(), if has_crlf { text.matches("\r\n").count() } else { text.lines().count() });
        let text = text.replace('\r', "");
        let story = format!("{edit:?} of board {}:\n{}\nbecomes\n{text}", picked + 1, pack.text);
        let rest = without(&text, own.iter().flatten()).and_then(|rest| without(&rest, &pack.others));
        prop_assert!(rest.is_some(), "text is lost or out of order: {story}");
        // Only commas and white space are left, and the rows, keys and footer of a new board.
        let is_added = matches!(edit, Edit::AddBoard { .. });
        let keys = format!("{}{}{}", style.rows[0], style.rows[2], picked + 1);
        let is_left = |c: char| c.is_whitespace() || c == ',' || (is_added && ("#-0".contains(c) || keys.contains(c)));
        prop_assert!(rest.unwrap_or_default().chars().all(is_left), "text is left behind: {story}");
        if style.syntax == "json" {
            prop_assert!(serde_json::from_str::<serde_json::Value>(&text).is_ok(), "{story}");
        }
    }
}
