//! `empty-grid`: no cells and no size line.

use super::Findings;
use super::fix::{Fix, Fixer};
use crate::board::Fact;
use crate::edit::blank;
use crate::format::Code;
use crate::text::wording::quoted;
use crate::text::{Lines, TextEdit};

pub fn check(findings: &mut Findings) {
    if !findings.board.rows.is_empty() {
        return;
    }
    let board = findings.board;
    if board.header.size_span().is_none() && !board.facts.iter().any(|fact| matches!(fact, Fact::MalformedSize { .. }))
    {
        let message = format!("There is no board here: the file has no rows of {}.", quoted(&board.format.name));
        findings.add(Code::EmptyGrid, || (board.text.line_span(0), None, message));
    }
}

pub fn fixes(fixer @ Fixer { board, .. }: Fixer<'_>) -> Vec<Fix<'_>> {
    let Ok(starter) = blank::starter(&board.format) else { return Vec::new() };
    let text = &board.text;
    let (all, ending) = (text.line_start(0)..text.len_bytes(), text.line_ending(0));
    let edit = if text.text_at(all.clone()).trim().is_empty() {
        TextEdit::replace(all, starter.replace('\n', ending))
    } else {
        // What is there already is a header, or notes.
        let rows = starter.rsplit("\n\n").next().unwrap_or_default();
        TextEdit::insert(all.end, format!("\n{rows}").replace('\n', ending))
    };
    vec![fixer.text("Insert a starter board", vec![edit])]
}

#[cfg(test)]
mod tests {
    use crate::format::builtin;
    use crate::rules::testing::{check, check_fix, errors};

    #[test]
    fn an_empty_file_gets_a_starter() {
        check("maze", "«»\n\n", &["empty-grid: There is no board here: the file has no rows of 'maze'."]);
        check_fix("maze", "", "Insert", "________\n________\n_OW_____\n________\n");
    }

    #[test]
    fn every_starter_is_sound() {
        for format in builtin::all().iter().filter(|format| format.empty().is_some() && format.name != "tiled") {
            let starter = crate::edit::blank::starter(format).unwrap();
            assert_eq!(errors(&format.name, &starter), [], "{}:\n{starter}", format.name);
        }
    }
}
