//! Boards of numbers: in wide cells, between separators, in statements with an index, and in Tiled's layers.

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::seeded;
use crate::board::Document;
use crate::edit::Edit;
use crate::invariants::{assert_reads_as_fresh, cells, host_format};
use crate::rules::testing::{document, format};

const LEGEND: &str = "empty = '0'\ntiles = { 0 = {}, 7 = {}, 12 = {} }";
const VALUES: [&str; 3] = ["0", "7", "12"];

type Rows = Vec<Vec<&'static str>>;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Syntax {
    Wide,
    Separated,
    Statements,
    Tiled,
}

impl Syntax {
    fn written(self, rows: &Rows) -> String {
        let lines = |row: &dyn Fn(usize, &[&str]) -> String| {
            Vec::from_iter(rows.iter().enumerate().map(|(y, values)| row(y, values)))
        };
        match self {
            Syntax::Wide => lines(&|_, row| row.iter().map(|value| format!("{value:>3}")).collect()).join("\n") + "\n",
            Syntax::Separated => lines(&|_, row| row.join(":")).join("\r\n"),
            Syntax::Statements => {
                format!(
                    "let m = [];\n{}run(m);\n",
                    lines(&|y, row| format!("m[{y}] = [{}];\n", row.join(", "))).concat()
                )
            }
            Syntax::Tiled => format!(
                "<map>\n <layer name=\"a\" width=\"{}\" height=\"{}\">\n  <data encoding=\"csv\">\n{}\n</data>\n </layer>\n</map>\n",
                rows[0].len(),
                rows.len(),
                lines(&|_, row| row.join(",")).join(",\n")
            ),
        }
    }

    fn read(self, text: &str) -> Document {
        match self {
            Syntax::Wide => document(&format!("cell-width = 3\n{LEGEND}"), text),
            Syntax::Separated => document(&format!("separator = ':'\n{LEGEND}"), text),
            Syntax::Statements => Document::new(text, host_format("js", Some(&format(LEGEND)))),
            Syntax::Tiled => document("tiled", text),
        }
    }
}

fn rows() -> impl Strategy<Value = Rows> {
    (3..6usize, 3..6usize).prop_flat_map(|(width, height)| {
        prop::collection::vec(prop::collection::vec(select(&VALUES[..]), width), height)
    })
}

proptest! {
    #![proptest_config(seeded(150))]

    /// The model is the same text written from the changed cells, so every other byte is checked too.
    #[test]
    fn an_edit_changes_exactly_the_cells_it_names(
        rows in rows(), syntax in select(&[Syntax::Wide, Syntax::Separated, Syntax::Statements, Syntax::Tiled][..]),
        x: Index, y: Index, value in select(&VALUES[..]),
    ) {
        let (before, x, y) = (syntax.read(&syntax.written(&rows)), x.index(rows[0].len()), y.index(rows.len()));
        prop_assert_eq!(cells(&before.boards[0]), rows.clone());
        let changed = |change: &dyn Fn(&mut Rows)| {
            let mut rows = rows.clone();
            change(&mut rows);
            rows
        };
        let edits = [
            (Edit::Set { x: x as i64, y: y as i64, value: value.into() }, changed(&|rows| rows[y][x] = value)),
            (Edit::FlipX, changed(&|rows| rows.iter_mut().for_each(|row| row.reverse()))),
            (Edit::FlipY, changed(&|rows| rows.reverse())),
            (Edit::DeleteRow { y: y as i64 }, changed(&|rows| _ = rows.remove(y))),
            (Edit::InsertRow { y: y as i64, keep_border: false }, changed(&|rows| rows.insert(y, vec!["0"; rows[0].len()]))),
            (Edit::InsertColumn { x: x as i64, keep_border: false }, changed(&|rows| rows.iter_mut().for_each(|row| row.insert(x, "0")))),
        ];
        for (edit, expected) in edits {
            let edited = edit.apply(&before, &before.boards[0]);
            if syntax == Syntax::Tiled && (expected.len(), expected[0].len()) != (rows.len(), rows[0].len()) {
                prop_assert!(edited.is_err_and(|refusal| refusal.0.contains("Resize the map in Tiled")));
                continue;
            }
            // The rows below would need other indices.
            if syntax == Syntax::Statements && expected.len() != rows.len() {
                prop_assert!(edited.is_err_and(|refusal| refusal.0.contains("by hand")));
                continue;
            }
            let after = edited.map_err(|refusal| TestCaseError::fail(format!("{edit:?}: {refusal}")))?.document();
            assert_reads_as_fresh(&after);
            prop_assert_eq!(after.text.to_string(), syntax.written(&expected), "{:?}", edit);
        }
    }
}
