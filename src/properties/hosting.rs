//! Boards in source code: edits do what they do on plain rows and nothing else, and changes read as a fresh open.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::literals::{LEGEND, TEMPLATES, VALUES, written};
use super::{compact, grid, seeded};
use crate::board::Document;
use crate::edit::Edit;
use crate::invariants::{self, assert_reads_as_fresh, cells, host_format};
use crate::rules::testing::{document, format};
use crate::text::TextEdit;

fn edit(kind: usize, x: i64, y: i64, value: &str) -> Edit {
    let value = value.to_string();
    match kind {
        0 => Edit::Set { x, y, value },
        1 => Edit::SetRow { y, value },
        2 => Edit::Flood { x, y, value },
        3 => Edit::InsertRow { y, keep_border: false },
        4 => Edit::DeleteRow { y },
        5 => Edit::InsertColumn { x, keep_border: false },
        6 => Edit::DeleteColumn { x },
        7 => Edit::Resize { width: x + 2, height: y + 2, keep_border: false },
        8 => Edit::Rotate,
        9 => Edit::FlipY,
        _ => Edit::Clear,
    }
}

#[test]
fn a_file_may_end_anywhere_while_it_is_typed() {
    let (claimed, rows) = (format(LEGEND), vec![vec!['#', '.', '#']; 3]);
    for template in TEMPLATES {
        let (text, format) = (written(template, &rows), host_format(template[0], Some(&claimed)));
        for (end, _) in text.char_indices() {
            assert!(Document::new(&text[..end], format.clone()).boards.iter().all(|board| board.height <= 3));
        }
    }
    let half_typed = Document::new("m = '#.#'\nm += '#o#'\nm +=", host_format("py", Some(&claimed)));
    assert_eq!(cells(&half_typed.boards[0]), [["#", ".", "#"], ["#", "o", "#"]]);
}

proptest! {
    #![proptest_config(seeded(600))]

    #[test]
    fn an_edit_of_a_literal_reads_back_as_on_plain_rows_and_changes_nothing_outside(
        rows in grid("..#o", 3..6, 3..6), template in select(&TEMPLATES[..]), kind in 0..11usize, x in 0..6i64, y in 0..6i64, value in select(&VALUES[..]),
    ) {
        let (edit, text) = (edit(kind, x, y, value), written(template, &rows));
        let plain = document(&format!("cells = 'chars'\n{LEGEND}"), &compact(&rows));
        let before = Document::new(text.as_str(), host_format(template[0], Some(&format(LEGEND))));
        prop_assert_eq!(cells(&before.boards[0]), cells(&plain.boards[0]));
        match (edit.apply(&before, &before.boards[0]), edit.apply(&plain, &plain.boards[0])) {
            (Ok(edited), Ok(expected)) => {
                let after = edited.document();
                prop_assert_eq!(cells(&after.boards[0]), cells(&expected.document().boards[0]));
                let (new, span) = (after.text.to_string(), before.boards[0].literal_span().unwrap());
                prop_assert!(new.starts_with(&text[..span.start]) && new.ends_with(&text[span.end..]), "{new}");
                for comment in ["a row", "between", "last"] {
                    prop_assert_eq!(new.matches(comment).count(), text.matches(comment).count(), "{}", new);
                }
            }
            (Err(refusal), Ok(_)) => prop_assert!(refusal.0.starts_with("This edit would lose the text"), "{refusal}\n{text}"),
            (edited, Err(_)) => prop_assert!(edited.is_err()),
        }
    }

    #[test]
    fn changes_in_a_host_read_as_a_fresh_open(
        rows in grid("..#o", 3..5, 3..5), template in select(&TEMPLATES[..]), is_claimed: bool,
        changes in prop::collection::vec((any::<Index>(), 0..3usize, "[#.,'\"`\\\\\n \\[\\]{}=:/é-]{0,2}"), 1..8),
    ) {
        let claimed = format(LEGEND);
        let mut document = Document::new(written(template, &rows).repeat(3), host_format(template[0], is_claimed.then_some(&claimed)));
        for (at, removed, typed) in changes {
            let (text, start) = (&document.text, at.index(document.text.len_chars()));
            document = document.edited(&[TextEdit::replace(text.char_to_byte(start)..text.char_to_byte((start + removed).min(text.len_chars())), typed)]);
            assert_reads_as_fresh(&document);
        }
        invariants::hosting(&document.text.to_string());
    }
}
