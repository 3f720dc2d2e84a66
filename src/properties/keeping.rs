//! Whatever is edited or fixed, the text that is no cell is still there, once.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::seeded;
use crate::board::Document;
use crate::edit::{Edit, SpellingChoice, align};
use crate::rules::testing::{CUB, document, made};
use crate::rules::{diagnose_once, fix_all, fixes};
use crate::text::TextEdit;

/// A format, and a file in which each `¶` may become a note.
const FILES: [(&str, &str); 12] = [
    ("level", "¶\n6 3\n__P___ //¶\n//¶\n_==___\n______ # ¶\n¶"),
    ("maze", "O X _ X # ¶\n_ _ _ _\n# ¶\nX X _ W //¶\n"),
    ("maze", "O._.X._.\n¶\n_._._._. ¶\nX.X._.W.\n"),
    ("maze", "//¶\nm = [ //¶\n ['O','X','_'], //¶\n //¶\n ['_','_','_'],\n ['X','_','W'] //¶\n]; x = '¶'\n"),
    ("grid", "¶\n3 3\nA B C\nD E F\nG H I\n\n¶\n"),
    ("grid", "3 2 A B\nC D E F\n\n¶\n"),
    ("plain", "¶\n1,0,1,\n0,\"0\",0,\n1,1,1\n\n¶\n"),
    ("so_long", "¶\n111111\n1PC0E1 ¶\n¶\n100001\n111111\n¶\n"),
    ("pacman", "¶\n%%%%%%\n%P ..%\n%%%%%%\n¶\n"),
    ("cub3d", "11111\n10N01\n11111\n\n¶\n"),
    ("movingai", "¶\ntype octile\nheight 2\nwidth 4\nmap\n..@.\n....\n¶\n"),
    ("sokoban", "; ¶\n######\n#@$ .#\n######\n¶\n\n¶\n\n5#|#@$.#\n5#\n¶\n"),
];

/// The file with some of its notes, no two alike, and those notes.
fn noted(file: &str, wanted: u16) -> (String, Vec<String>) {
    let (mut text, mut notes) = (String::new(), Vec::new());
    for (nth, line) in file.split_inclusive('\n').enumerate() {
        let note = format!("check this jump{nth}");
        match line.split_once('¶') {
            Some((before, after)) if wanted >> nth & 1 == 1 => {
                text += &format!("{before}{note}{after}");
                notes.push(note);
            }
            Some((before, after)) if !before.contains(';') || after.len() == 1 => {
                let row = before.trim_end_matches([' ', '/', '#', ';']);
                text += &if row.is_empty() { String::new() } else { format!("{row}{after}") };
            }
            _ => text += &line.replace('¶', ""),
        }
    }
    (text, notes)
}

fn edits(document: &Document, x: i64, y: i64) -> Vec<Edit> {
    let value = || document.format.tiles.get(1).map_or("7".into(), |tile| tile.value.clone());
    vec![
        Edit::Clear,
        Edit::SetRow { y, value: value() },
        Edit::Set { x, y, value: value() },
        Edit::Flood { x, y, value: value() },
        Edit::Border { value: value() },
        Edit::InsertRow { y, keep_border: false },
        Edit::DeleteRow { y },
        Edit::InsertColumn { x, keep_border: false },
        Edit::DeleteColumn { x },
        Edit::Resize { width: x + 1, height: y + 1, keep_border: false },
        Edit::FlipX,
        Edit::FlipY,
        Edit::Rotate,
        Edit::Convert { spelling: SpellingChoice::Compact },
        Edit::Convert { spelling: SpellingChoice::Csv },
    ]
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn no_note_is_changed_copied_or_dropped(
        (format, file) in select(&FILES[..]), wanted: u16, x in 0..7i64, y in 0..4i64, slip in prop::option::of((any::<Index>(), "[_p0?]{0,2}")),
    ) {
        let (text, notes) = noted(file, wanted);
        let mut before = document(format, &if format == "cub3d" { format!("{CUB}{text}") } else { text });
        if let Some((cell, typed)) = slip {
            let board = &before.boards[0];
            let tiles: Vec<_> = board.with_spans(board.cells_where(|_| true)).map(|(_, span)| span).collect();
            let slipped = before.edited(&[TextEdit::replace(cell.get(&tiles).clone(), typed)]);
            prop_assume!(notes.iter().all(|note| slipped.text.to_string().contains(note)));
            before = slipped;
        }
        let mut changes = vec![("fix all".to_string(), fix_all(&before, None)), ("format".into(), align::align(&before.boards[0]))];
        for (board, edit) in before.boards.iter().flat_map(|board| edits(&before, x, y).into_iter().map(move |edit| (board, edit))) {
            changes.extend(edit.apply(&before, board).ok().map(|edited| (edit.label(), edited.edits())));
        }
        prop_assert!(changes.len() > 2, "every edit is refused");
        for found in &diagnose_once(&before, usize::MAX, None).diagnostics {
            let removes_text = |title: &str| ["Remove this text", "Remove the text", "Remove this line"].contains(&title);
            let others = fixes(&before, found, None).into_iter().filter(|fix| !removes_text(&fix.title));
            changes.extend(others.filter_map(|fix| Some((fix.title.clone(), made(&fix).ok()?))));
        }
        for (title, edits) in changes {
            let after = before.edited(&edits).text.to_string();
            for note in &notes {
                prop_assert_eq!(after.matches(note).count(), 1, "{}:\n{}\nbecomes\n{}", title, before.text, after);
            }
        }
    }
}
