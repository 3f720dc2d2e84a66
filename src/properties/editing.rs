//! Edits and fixes do just what they say.

use proptest::prelude::*;
use proptest::sample::select;

use super::{compact, grid, seeded};
use crate::board::Document;
use crate::edit::{Edit, align};
use crate::invariants::cells;

use crate::rules::testing::{document, made};
use crate::rules::{diagnose_once, fix_all, fixes};

/// Before, between and after the cells of a row, and between the rows.
const SPELLINGS: [[&str; 4]; 7] = [
    ["", "", "", "\n"],
    ["  ", "", " ", "\r\n"],
    ["", " ", "", "\r"],
    ["", "\t ", "", "\n\n"],
    ["", ".", ".", "\n"],
    ["{\"", "\", \"", "\"}", ",\r\n"],
    ["['", "','", "']", ", "],
];

fn written(rows: &[Vec<char>], [before, between, after, joint]: [&str; 4], has_size: bool) -> String {
    let size = if has_size { format!("{} {}\n", rows[0].len(), rows.len()) } else { String::new() };
    let row = |row: &Vec<char>| {
        format!("{before}{}{after}", row.iter().map(char::to_string).collect::<Vec<_>>().join(between))
    };
    size + &rows.iter().map(row).collect::<Vec<_>>().join(joint)
}

fn edited(before: &Document, edit: &Edit) -> Option<Document> {
    edit.apply(before, &before.boards[0]).ok().map(|edited| before.edited(&edited.edits()))
}

proptest! {
    #![proptest_config(seeded(400))]

    /// The model is the same text written from the changed cells, so every other byte is checked too.
    #[test]
    fn an_edit_changes_exactly_the_cells_it_names(
        rows in grid("__=P", 2..7, 1..5), spelling in select(&SPELLINGS[..]), has_size: bool,
        kind in 0..6, x in -1..7i64, y in -1..5i64, length in 0..5i64,
    ) {
        let (width, height) = (rows[0].len() as i64, rows.len() as i64);
        let (edit, columns, lines, tile) = match kind {
            0 => (Edit::Clear, 0..width, 0..height, '_'),
            1 => (Edit::Platform { x, y, length }, x..x + length, y..y + 1, '='),
            2 => (Edit::Item { x, y }, x..x + 1, y..y + 1, 'P'),
            3 => (Edit::SetRow { y, value: "=".into() }, 0..width, y..y + 1, '='),
            4 => (Edit::Set { x, y, value: "_".into() }, x..x + 1, y..y + 1, '_'),
            _ => (Edit::Fill { x, y, width: length, height: 2, value: "P".into() }, x..x + length, y..y + 2, 'P'),
        };
        let fits = !columns.is_empty() && columns.start >= 0 && columns.end <= width && lines.start >= 0 && lines.end <= height;
        let expected = fits.then(|| {
            let mut rows = rows.clone();
            lines.for_each(|y| rows[y as usize][columns.start as usize..columns.end as usize].fill(tile));
            written(&rows, spelling, has_size)
        });
        let after = edited(&document("level", &written(&rows, spelling, has_size)), &edit);
        prop_assert_eq!(after.map(|after| after.text.to_string()), expected);
    }

    #[test]
    fn turns_and_flips_come_back_round(rows in grid("_=P", 2..6, 2..6), spelling in select(&SPELLINGS[..]), has_size: bool) {
        let before = document("level", &written(&rows, spelling, has_size));
        let there_and_back = [vec![Edit::InsertRow { y: 1, keep_border: false }, Edit::DeleteRow { y: 1 }], vec![Edit::InsertColumn { x: 2, keep_border: false }, Edit::DeleteColumn { x: 2 }]];
        let turns = [vec![Edit::Rotate; 4], vec![Edit::FlipX; 2], vec![Edit::FlipY; 2], vec![Edit::Transpose; 2]];
        for edits in turns.into_iter().chain(there_and_back) {
            let after = edits[1..].iter().try_fold(edited(&before, &edits[0]).unwrap(), |document, edit| edited(&document, edit)).unwrap();
            prop_assert_eq!(cells(&after.boards[0]), cells(&before.boards[0]));
            prop_assert_eq!(diagnose_once(&after, 9, None).diagnostics, []);
        }
    }

    #[test]
    fn a_quick_fix_removes_its_diagnostic(
        (format, rows) in prop_oneof![
            (Just("level"), grid("____==P", 3..7, 3..6)),
            (Just("maze"), grid("____XXXWO", 3..7, 3..6)),
            (Just("so_long"), grid("0011111CEP", 3..6, 3..6)),
        ],
        size in prop::option::of((1..8, 1..7)), row in 0..3usize, kept in 1..8usize, typed in "[_=Pp#XW1 ]{0,3}",
    ) {
        let mut rows = rows;
        rows[row].truncate(kept);
        rows[row].extend(typed.chars());
        let size = size.filter(|_| format != "so_long").map(|(width, height)| format!("{width} {height}\n")).unwrap_or_default();
        let before = document(format, &(size + &compact(&rows)));
        let report = diagnose_once(&before, usize::MAX, None);
        for found in &report.diagnostics {
            let offered = fixes(&before, found, None);
            // A search may find nothing. And with more lines than a size line declares, padding one can make another a note.
            let has_extra_lines = before.text.len_lines() > before.boards[0].height + 2;
            prop_assert!(has_extra_lines || offered.iter().all(|fix| fix.is_search()) || offered.iter().any(|fix| made(fix).is_ok()), "every fix of {:?} is refused", found);
            for fix in offered {
                let Ok(edits) = made(&fix) else { continue };
                let tiles = |document: &Document| document.boards[0].tiles_where(|tile| tile.role != crate::format::Role::Floor).count();
                prop_assert!(fix.drops_tiles || tiles(&before.edited(&edits)) >= tiles(&before), "{:?} drops a tile", fix.title);
                let after = diagnose_once(&before.edited(&edits), usize::MAX, None);
                let remains = after.diagnostics.iter().any(|left| (left.code, left.cell, &left.message) == (found.code, found.cell, &found.message));
                prop_assert!(!remains, "{:?} leaves {:?}", fix.title, found);
            }
        }
        let fixed = before.edited(&fix_all(&before, None));
        let kept = |document: &Document| document.text.to_string().to_uppercase().replace(['_', '0', ' ', '\n'], "");
        prop_assert_eq!(kept(&fixed), kept(&before));
        prop_assert!(diagnose_once(&fixed, 0, None).errors <= report.errors);
    }

    #[test]
    fn aligning_is_idempotent_and_changes_no_cell(values in prop::collection::vec("[a-c0-9é🌍]{1,3}[ \t]{1,3}", 6)) {
        let before = document("grid", &format!("3 2\n {}\r\n{}", values[..3].concat(), values[3..].concat()));
        let after = before.edited(&align::align(&before.boards[0]));
        prop_assert_eq!(cells(&after.boards[0]), cells(&before.boards[0]));
        prop_assert_eq!(align::align(&after.boards[0]), []);
    }
}
