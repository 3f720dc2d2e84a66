//! Many documents, many changes and cancellations. `GRIDLS_SOAK_CHANGES=100000` makes it the full run.

use serde_json::json;

use crate::editor::{Editor, at, range, winding_maze};

const DOCUMENTS: usize = 200;
const ROUNDS: usize = 10;

#[test]
fn every_request_gets_one_answer_and_memory_levels_off() {
    let changes: usize = std::env::var("GRIDLS_SOAK_CHANGES").map_or(4_000, |changes| changes.parse().unwrap());
    let mut editor = Editor::new();
    let uri = |document: usize| format!("untitled:{document}.{}", ["maze", "grid"][document % 2]);
    for document in 0..DOCUMENTS {
        // Every twentieth is large enough to be searched in the background.
        let maze = || winding_maze(if document % 20 == 0 { 141 } else { 13 });
        editor.open(
            &uri(document),
            &if document % 2 == 0 { maze() } else { format!("2 9\n{}", "0000000 B\n".repeat(9)) },
        );
    }
    let mut seed = 2026usize;
    let mut random = move |below: usize| {
        seed = seed.wrapping_mul(1_103_515_245).wrapping_add(12_345) % (1 << 31);
        (seed >> 8) % below
    };
    #[cfg(target_os = "linux")]
    let mut memory = Vec::new();
    for round in 0..ROUNDS {
        let mut waiting = Vec::new();
        for change in round * changes / ROUNDS..(round + 1) * changes / ROUNDS {
            let (document, line) = (random(DOCUMENTS), 1 + random(8));
            // A grid gets a value that it has never held, which is what could pile up.
            let (span, text) = if document % 2 == 0 {
                (range((line, 3), (line, 4)), ["_", "X"][random(2)].into())
            } else {
                (range((line, 0), (line, 7)), format!("{change:07}"))
            };
            let text_document = json!({ "uri": uri(document), "version": DOCUMENTS + change + 1 });
            editor.notify(
                "textDocument/didChange",
                json!({ "textDocument": text_document, "contentChanges": [{ "range": span, "text": text }] }),
            );
            if change % 5 == 0 {
                let params = json!({ "textDocument": text_document, "position": at(line, 1), "range": span, "context": { "diagnostics": [] } });
                waiting.push(editor.start(
                    ["textDocument/hover", "textDocument/codeLens", "textDocument/codeAction"][random(3)],
                    params,
                ));
                if random(2) == 0 {
                    editor.notify("$/cancelRequest", json!({ "id": waiting[waiting.len() - 1] }));
                }
            }
            if waiting.len() == 20 || change + 1 == (round + 1) * changes / ROUNDS {
                for reply in waiting.drain(..).map(|id| editor.reply(id)) {
                    assert!(
                        reply.as_ref().err().is_none_or(|error| error["code"] == -32800 || error["code"] == -32801),
                        "{reply:?}"
                    );
                }
                assert!(editor.unread.drain(..).all(|message| message["id"].is_null()), "a request was answered twice");
            }
        }
        #[cfg(target_os = "linux")]
        memory.push(crate::wire::memory(&editor.child, "VmRSS"));
    }
    #[cfg(target_os = "linux")]
    {
        println!("resident KiB after each tenth of {changes} changes: {memory:?}");
        assert!(memory[ROUNDS - 1] <= memory[ROUNDS / 2 - 1] * 5 / 4, "{memory:?}");
    }
}
