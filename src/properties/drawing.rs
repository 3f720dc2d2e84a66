//! Edits of a rectangle change just its cells, in every syntax, and undo one another as they should.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::literals::{LEGEND, TEMPLATES, written};
use super::{compact, grid, seeded};
use crate::board::{Cell, Document};
use crate::edit::{Edit, Region, Side};
use crate::invariants::host_format;
use crate::rules::testing::{document, format};

type Rows = Vec<Vec<char>>;
/// By its place in the rectangle.
type NewCell<'a> = &'a dyn Fn(i64, i64) -> char;

/// The rows in each spelling, each reader's syntax and each kind of literal.
fn documents(rows: &Rows) -> Vec<Document> {
    let joined = |joint: &str| {
        String::from_iter(rows.iter().map(|row| Vec::from_iter(row.iter().map(char::to_string)).join(joint) + "\n"))
    };
    let own = |keys: &str, text: String| document(&format!("{keys}\n{LEGEND}"), &text);
    let (width, height) = (rows[0].len(), rows.len());
    let mut all = vec![
        own("cells = 'chars'", compact(rows)),
        own("cells = 'spaced'", joined("  ")),
        own("cells = 'csv'", joined(",")),
        own(
            "cells = 'spaced'\nflow = true\nheader = ['width height']",
            format!("{width} {height}\n{}", joined(" ").replace('\n', " ")),
        ),
        own("cells = 'chars'\nseveral = true", format!("{}\n...\n...\n", compact(rows))),
        own("cell-width = 3", joined("  ").replace('\n', "  \n")),
        own("separator = '::'", joined("::")),
    ];
    all.extend(
        TEMPLATES
            .map(|template| Document::new(written(template, rows), host_format(template[0], Some(&format(LEGEND))))),
    );
    all
}

fn after(document: &Document, edits: &[Edit]) -> Document {
    let apply = |document: &Document, edit: &Edit| edit.apply(document, &document.boards[0]).unwrap().document();
    edits[1..].iter().fold(apply(document, &edits[0]), |document, edit| apply(&document, edit))
}

fn rows_of(document: &Document) -> Rows {
    (0..document.boards[0].rows.len()).map(|y| document.boards[0].texts(y).flat_map(str::chars).collect()).collect()
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn a_region_edit_changes_its_cells_and_no_others(rows in grid("..#o", 4..7, 4..7), size in 1..4i64, places: [Index; 4]) {
        let [x, y, to_x, to_y] = [0, 1, 2, 3].map(|nth| places[nth].index([rows[0].len(), rows.len()][nth % 2] + 1 - size as usize) as i64);
        let (from, last) = (Region { x, y, width: size, height: size }, size - 1);
        let (to, old) = (Region { x: to_x, y: to_y, ..from }, |dx: i64, dy: i64| rows[(y + dy) as usize][(x + dx) as usize]);
        let is_edge = |dx: i64, dy: i64| [dx, dy].iter().any(|&at| at == 0 || at == last);
        let edits: [(Edit, Region, NewCell); 9] = [
            (Edit::Clear.within(Some(from)), from, &|_, _| '.'),
            (Edit::FlipX.within(Some(from)), from, &|dx, dy| old(last - dx, dy)),
            (Edit::FlipY.within(Some(from)), from, &|dx, dy| old(dx, last - dy)),
            (Edit::Rotate.within(Some(from)), from, &|dx, dy| old(dy, last - dx)),
            (Edit::Transpose.within(Some(from)), from, &|dx, dy| old(dy, dx)),
            (Edit::Border { value: "#".into() }.within(Some(from)), from, &|dx, dy| if is_edge(dx, dy) { '#' } else { old(dx, dy) }),
            (Edit::Replace { old: old(0, 0).into(), new: "o".into() }.within(Some(from)), from, &|dx, dy| if old(dx, dy) == old(0, 0) { 'o' } else { old(dx, dy) }),
            (Edit::Copy { x, y, width: size, height: size, to_x, to_y }, to, &old),
            (Edit::Move { x, y, width: size, height: size, to_x, to_y }, to, &old),
        ];
        for document in documents(&rows) {
            for (edit, region, new) in &edits {
                let cell = |cell: Cell| match edit {
                    _ if region.contains(cell) => new(cell.x - region.x, cell.y - region.y),
                    Edit::Move { .. } if from.contains(cell) => '.',
                    _ => rows[cell.y as usize][cell.x as usize],
                };
                let expected: Rows = (0..rows.len()).map(|y| (0..rows[0].len()).map(|x| cell(Cell::at(x, y))).collect()).collect();
                let edited = after(&document, std::slice::from_ref(edit));
                prop_assert_eq!(rows_of(&edited), expected, "{:?}", edit);
                let around_cells = |document: &Document| document.text.to_string().replace(['#', 'o'], ".");
                prop_assert_eq!(around_cells(&edited), around_cells(&document));
            }
        }
    }

    #[test]
    fn a_move_can_be_reversed_and_a_second_mirror_changes_nothing(
        mut rows in grid("..#o", 4..7, 4..7), side in select(&[Side::Left, Side::Right, Side::Top, Side::Bottom][..]),
    ) {
        rows.iter_mut().for_each(|row| row[2] = '.');
        let shift = |x, to_x| Edit::Move { x, y: 1, width: 2, height: 2, to_x, to_y: 1 };
        for document in documents(&rows) {
            prop_assert_eq!(&after(&document, &[shift(0, 1), shift(1, 0)]).text, &document.text);
            let (mirror, flip) = (Edit::Mirror { side }, if matches!(side, Side::Left | Side::Right) { Edit::FlipX } else { Edit::FlipY });
            let once = after(&document, std::slice::from_ref(&mirror));
            prop_assert_eq!(&after(&once, &[mirror]).text, &once.text);
            prop_assert_eq!(rows_of(&after(&once, &[flip])), rows_of(&once));
        }
    }
}
