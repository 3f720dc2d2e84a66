//! What must hold for any input at all. The property tests and the fuzz targets both feed these.

use std::io;
use std::path::Path;
use std::sync::{Arc, OnceLock};

use crate::board::{Board, Cell, Document, detect, with_constants};
use crate::edit::{Edit, SpellingChoice, WallState, align, blank};
use crate::format::config::Config;
use crate::format::host::LANGUAGES;
use crate::format::{Direction, Format, Role, builtin};
use crate::lsp::transport::{BUG, Outbox};
use crate::play::{self, Ending, Grid, Verdict};
use crate::rules::testing::{Files, made};
use crate::rules::testing::{played, played_route, route, solved};
use crate::rules::{self, diagnose_once};
use crate::text::TextEdit;
use crate::text::encoding::{Decoder, decode};

/// Settings that no built-in format has.
const UNUSUAL: &str = r##"
[format.headed]
extends = "maze"
header = ["_ height width", "start-x start-y goal-x goal-y"]
movement = "8-way"
goal-blocks = true
[format.spacey]
cells = "chars"
empty = " "
strict = true
header = ["width height"]
[format.leaper]
extends = "level"
movement = "jump"
jump = { height = 1, distance = 2 }
ragged = true
rules = { unknown-tile = "off", size-mismatch = "hint" }
[format.runner]
extends = "leaper"
falling-loses = true
physics = { tile = 4, body = [3, 3], run = 1, gravity = 1, jump = 4, jump-cut = 1, margin = 0.1 }
[format.sheet]
cells = "csv"
empty = "0"
border = "enclosed"
movement = "push"
tiles = { 0 = {}, 1 = { role = "wall" }, 10 = { role = "box" }, P = { role = "start" }, "." = { role = "target" } }
[format.pack]
extends = "maze"
several = true
ignore = ['^;']
header = []
[format.wrapped]
several = true
begin = '^go'
header = ["({size})"]
footer = ["start-x start-y"]
row-prefix = "|"
row-suffix = ";"
empty = "0"
[format.stream]
cells = "csv"
width = 3
flow = true
empty = "0"
[format.wide]
extends = "maze"
cell-width = 2
wrap = "both"
goal-edge = "right"
[format.parted]
extends = "so_long"
separator = "::"
header = ["need par"]
[format.flowing]
extends = "grid"
movement = "4-way"
border = "wall"
rules = { ragged-row = "off", open-border = "hint" }
tiles = { _ = {}, X = { role = "wall" }, W = { role = "goal" }, P = { role = "item", required = true } }
"##;

/// Costly steps are kept to boards of this many cells, so that one input takes little time.
const SMALL: usize = 600;

pub fn formats() -> &'static [Arc<Format>] {
    static FORMATS: OnceLock<Vec<Arc<Format>>> = OnceLock::new();
    FORMATS.get_or_init(|| Config::parse(UNUSUAL).unwrap().formats().cloned().collect())
}

/// Reads the bytes in each format that `wanted` picks by its reader's name.
pub fn reading(bytes: &[u8], wanted: &str) {
    let (text, encoding) = decode(bytes);
    if let Ok(again) = encoding.encode(&text) {
        assert_eq!(again, bytes);
    }
    let mut decoder = Decoder::default();
    bytes.chunks(5).for_each(|piece| decoder.push(piece));
    let (in_pieces, its_encoding) = decoder.finish();
    assert!(in_pieces == *text && its_encoding.encode(&text) == encoding.encode(&text));
    // The length picks the name and, under the fuzzer, the one format: with all of them it would get few runs.
    let name = ["test.txt", "a.map", "a.cub", "a.txt"][bytes.len() % 4];
    detect::detect(&Config::default(), Path::new(name), &text, true).unwrap();
    let is_wanted = |format: &&Arc<Format>| format!("{:?}", format.syntax.reader).to_lowercase().starts_with(wanted);
    let formats: Vec<_> = formats().iter().filter(is_wanted).collect();
    let picked = if cfg!(fuzzing) { &formats[bytes.len() % formats.len()..][..1] } else { &formats };
    picked.iter().for_each(|&format| exercise(&Document::new(&*text, format.clone())));
}

/// Whatever the code, `init` drafts a sound `gridls.toml`. The first line is the code's extension.
pub fn setting_up(code: &str) {
    use crate::setup::find::{Folders, Hint, search};
    use crate::setup::{Disk, Text, draft};
    const LEVEL: &str = "#######\n#P.1.k#\n#.X.^G#\n#######\n";
    let (extension, code) = code.split_once('\n').unwrap_or(("py", code));
    let Some(language) = LANGUAGES.iter().find(|language| language.extensions.contains(&extension)) else { return };
    let texts = [Text { path: format!("game.{}", language.extensions[0]).into(), text: code.into() }];
    let files = [(texts[0].path.clone(), code), ("level1.txt".into(), LEVEL)];
    let config = &Config::default();
    let found =
        files.into_iter().filter_map(|(path, text)| Some((path.clone(), search(config, &path, text, Hint::Strong)?)));
    let disk = Disk { files: &Folders::default(), texts: &texts, read: &|_| None, measure: &|_| None };
    let text = draft(found.collect(), &disk).text;
    let mut look_up =
        |_: &str, name: &str| with_constants(code, language, |code| code.find(name)).flatten().ok_or_else(String::new);
    if let Err(error) = Config::parse_with(&text, &mut look_up) {
        panic!("{}\n{text}", error.message);
    }
}

/// How a host of this extension is read when it is named on the command line, with this format if one is given.
pub fn host_format(extension: &str, chosen: Option<&Arc<Format>>) -> Arc<Format> {
    crate::project::Project::none().asked_format(Path::new(&format!("a.{extension}")), chosen).unwrap().unwrap()
}

/// Reads the text as a host. Its length picks the language, and whether a format claims it.
pub fn hosting(text: &str) {
    let language = &LANGUAGES[text.len() % LANGUAGES.len()];
    let chosen = builtin::named(["", "maze", "sokoban"][text.len() / LANGUAGES.len() % 3]);
    exercise(&Document::new(text, host_format(language.extensions[0], chosen)));
    let names = text.split(|c: char| !c.is_alphanumeric() && c != '.').take(16);
    let found = with_constants(text, language, |code| Vec::from_iter(names.filter_map(|name| code.find(name))));
    assert!(
        found.iter().flatten().all(|constant| constant.value.is_finite() && text.get(constant.span.clone()).is_some())
    );
}

/// Everything that a user can ask of a document.
pub fn exercise(document: &Document) {
    let report = diagnose_once(document, 8, Some(&Files(|path| path.len() % 2 == 0)));
    report.diagnostics.iter().for_each(|found| _ = document.text.byte_slice(found.span.clone()));
    if document.boards.iter().map(|board| board.cell_count().max(board.width * board.height)).sum::<usize>() > SMALL {
        return;
    }
    for found in &report.diagnostics {
        for fix in rules::fixes(document, found, Some(found.span.start)) {
            made(&fix).into_iter().for_each(|edits| check_edits(document, &edits));
        }
    }
    check_edits(document, &rules::fix_all(document, None));
    for board in document.boards.iter().take(2).filter(|_| document.is_level()) {
        check_places(board);
        check_edits(document, &align::align(board));
        let value = || board.format.tiles.get(1).map_or("Q".into(), |tile| tile.value.clone());
        let edits = [
            Edit::Clear,
            Edit::Platform { x: 1, y: 1, length: 2 },
            Edit::SetRow { y: 0, value: value() },
            Edit::Flood { x: 0, y: 0, value: value() },
            Edit::Border { value: value() },
            Edit::InsertRow { y: board.rows.len() as i64, keep_border: false },
            Edit::DeleteRow { y: 0 },
            Edit::InsertColumn { x: 1, keep_border: false },
            Edit::DeleteColumn { x: 0 },
            Edit::Resize { width: 3, height: 2, keep_border: false },
            Edit::Rotate,
            Edit::FlipX,
            Edit::Resize { width: 4, height: 5, keep_border: true },
            Edit::Move { x: 0, y: 0, width: 2, height: 2, to_x: 1, to_y: 1 },
            Edit::Mirror { side: crate::edit::Side::Right },
            Edit::AddBoard { width: 4, height: 3 },
            Edit::CopyBoard,
            Edit::InsertColumn { x: 0, keep_border: true },
            Edit::Wall { x: 0, y: 0, side: Direction::Right, state: WallState::Toggle },
            Edit::MoveBoard { to: 2 },
            Edit::DeleteBoard,
            Edit::Convert { spelling: SpellingChoice::Spaced },
        ];
        edits
            .iter()
            .filter_map(|edit| edit.apply(document, board).ok())
            .for_each(|edited| check_edits(document, &edited.edits()));
        if play::require_movement(&board.format).is_ok() {
            let solution = solved(board);
            if solution.outcome == Verdict::Solved {
                assert_eq!(played_route(board, &solution).unwrap().outcome, Ending::Won);
                assert!(
                    solution
                        .path
                        .iter()
                        .all(|&cell| !board.role_at(cell).is_solid() && board.role_at(cell) != Role::Hazard)
                );
                // Typed moves meet every obstacle. A jumper has none.
                if let Ok(typed) = played(board, &solution.move_names().join(" ")) {
                    assert_eq!((typed.outcome, typed.steps.len()), (Ending::Won, solution.move_names().len()));
                }
            }
            route(board, Grid::of(board).start, Cell::at(1, 1));
        }
    }
}

fn check_places(board: &Board) {
    for (cell, span) in board.with_spans(board.cells_where(|_| true)) {
        let (written, value) =
            (String::from(board.text.byte_slice(span.clone())), board.text_of(board.written(cell).unwrap()));
        let is_escaped = board.literal.is_some() && written.contains(['\\', '"', '\'', '`']);
        let decoded = board.rows[cell.y as usize].spelling().decode(&written);
        assert!(is_escaped || decoded.to_uppercase() == value.to_uppercase(), "{cell} is {written:?}, not {value:?}");
        let found = board.cell_at(span.start).unwrap();
        assert!(span.is_empty() || board.span_of(found) == span, "{cell} is found as {found}");
    }
}

/// Edits are in order, and reading them in reads the same as reading the result afresh.
pub fn check_edits(document: &Document, edits: &[TextEdit]) {
    assert!(edits.windows(2).all(|pair| pair[0].span.end <= pair[1].span.start), "{edits:?}");
    if !edits.is_empty() {
        assert_reads_as_fresh(&document.edited(edits));
    }
}

pub fn assert_reads_as_fresh(document: &Document) {
    let fresh = Document::new(document.text.to_string(), document.format.clone());
    let boards = |document: &Document| {
        document
            .boards
            .iter()
            .map(|board| (board.width, board.height, board.lines.clone(), board.title.clone(), cells(board)))
            .collect::<Vec<_>>()
    };
    assert_eq!(boards(document), boards(&fresh));
    assert_eq!(diagnose_once(document, 50, None), diagnose_once(&fresh, 50, None));
}

pub fn cells(board: &Board) -> Vec<Vec<String>> {
    (0..board.rows.len()).map(|y| board.texts(y).map(String::from).collect()).collect()
}

/// A `gridls.toml` is a mistake with a place, or formats that work.
pub fn configuring(text: &str) {
    crate::format::config::means_to_claim(text, Path::new("a.txt"));
    match Config::parse(text) {
        Err(error) => assert!(text.get(error.span.clone()).is_some() && !error.message.is_empty(), "{error:?}"),
        Ok(config) => {
            let _ = (config.claims(Path::new("levels/a.txt")), config.excludes(Path::new("a/b")));
            for format in config.formats().filter(|format| builtin::named(&format.name) != Some(format)) {
                exercise(&Document::new(
                    blank::starter(format).unwrap_or_else(|_| "2 2\n#.\n@>\n".into()),
                    format.clone(),
                ));
            }
        }
    }
}

/// Any text is moves, and the player stays on the board.
pub fn moving(moves: &str) {
    let stored = format!("#######\n# @$ .#\n#  $. #\n#######\nSolution\n{moves}");
    for (name, text) in [
        ("maze", "O_X\n__W\n"),
        ("headed", "0 2 3\n0 0 2 1\n__X\n___\n"),
        ("sokoban", &stored),
        ("runner", "__P\n===\n"),
    ] {
        let document = Document::new(text, formats().iter().find(|format| format.name == name).unwrap().clone());
        let board = &document.boards[0];
        diagnose_once(&document, 8, None);
        if play::require_start(&Grid::of(board)).is_ok() {
            assert!(played(board, moves).unwrap().steps.iter().all(|step| board.contains(step.cell)));
        }
    }
}

/// The server ends with its input, whatever that is, and no handler panics. Each line is sent as one frame, then all of it raw.
pub fn serving(bytes: &[u8]) {
    let opening = [
        r#"{"jsonrpc":"2.0","id":0,"method":"initialize","params":{"capabilities":{}}}"#,
        r#"{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":"a:a.maze","languageId":"","version":1,"text":"O_X\r\n_🌍W"}}}"#,
    ];
    let frames = opening.iter().map(|body| body.as_bytes()).chain(bytes.split(|&byte| byte == b'\n'));
    let mut input: Vec<u8> =
        frames.flat_map(|body| [format!("Content-Length: {}\r\n\r\n", body.len()).as_bytes(), body].concat()).collect();
    input.extend(bytes);
    let replies = Replies::default();
    crate::lsp::run(io::Cursor::new(input), Outbox::new(replies.clone()));
    let replies = String::from_utf8(replies.0.lock().unwrap().clone()).unwrap();
    assert!(replies.contains("capabilities") && !replies.contains(BUG), "{replies}");
}

#[derive(Clone, Default)]
struct Replies(Arc<std::sync::Mutex<Vec<u8>>>);

impl io::Write for Replies {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
