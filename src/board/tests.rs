use std::path::Path;

use super::detect::detect;
use crate::format::config::Config;
use crate::rules::testing::{check, document};

fn sizes(format: &str, text: &str) -> Vec<(usize, usize)> {
    document(format, text).boards.iter().map(|board| (board.width, board.height)).collect()
}

fn titles(format: &str, text: &str) -> Vec<String> {
    document(format, text).boards.iter().map(|board| board.title.clone().unwrap_or_default()).collect()
}

fn detected(name: &str, text: &str) -> Option<String> {
    detect(&Config::default(), Path::new(name), text, true).unwrap().found().map(|format| format.name.clone())
}

#[test]
fn trailing_spaces_that_most_rows_have_are_cells() {
    assert_eq!(sizes("cells = 'chars'\nempty = ' '", "a  \n b \nc\n"), [(3, 3)]);
}

#[test]
fn a_comma_that_is_a_tile_separates_nothing() {
    assert_eq!(sizes("plain", "#####\n#.,.#\n#.,.#\n#.,.#\n#.,.#\n#.,.#\n#,,.#\n"), [(5, 7)]);
}

#[test]
fn numbers_of_two_digits_are_not_read_as_two_tiles() {
    assert_eq!(sizes("tiles = { 1 = {}, 2 = {}, 11 = {}, 12 = {}, 21 = {} }", "11,12,21\n12,21,11\n"), [(3, 2)]);
}

#[test]
fn a_collection_finds_its_titles_and_edges() {
    let board = "#####\n#@$.#\n#####\n";
    assert_eq!(titles("sokoban", &format!("R1\n\n{board}\nR2\n\n{board}Third\n\n{board}")), ["R1", "R2", "Third"]);
    assert_eq!(sizes("sokoban", &format!("{board}\n\t####\n\t#@*#\n\t####\n")), [(5, 3), (4, 3)]);
    assert_eq!(sizes("sokoban", " **\n#@ ###\n# $ .#\n######\n*****\n"), [(6, 4)]);
    check("sokoban", "#######\n#@$  .#\n#######\nSolution\nR2\nR\n", &[]);
}

#[test]
fn content_claims_a_file_only_in_its_own_case_and_with_a_box() {
    assert_eq!(detected("a.txt", "XXXX\nX__W\nXXXX\n").as_deref(), Some("maze"));
    assert_eq!(detected("a.txt", "xxxx\nx__w\nxxxx\n"), None);
    assert_eq!(detected("a.txt", "####\n#@.#\n####\n"), None);
    assert_eq!(detected("a.txt", "  # #\n # . #\n# $ @ #\n # # #\n").as_deref(), Some("sokoban"));
    assert_eq!(detected("test.txt", "5x2\n").as_deref(), Some("grid"));
}

#[test]
fn pacman_warns_of_what_its_game_trips_on() {
    check(
        "pacman",
        "\n%%%%\n«\n»%P.%«%»\n%«.»%%\n«\n»",
        &["stray-whitespace", "ragged-row", "open-border", "stray-whitespace"],
    );
    check("pacman", "%%%%%%%\n%12%34%\n%.%%%.%\n%%%%%%%\n", &[]);
}

#[test]
fn mario_starts_where_he_can_leave_and_finishes_anywhere_in_the_column() {
    check("mario", "-----\n-----\nSS---\n-S---\n-S---\nXXXXX\n", &[]);
    check("mario", "-----\nM--XX\n---XF\nXXXXX\n", &[]);
}

#[test]
fn a_pack_has_a_board_for_each_block_or_declared_size() {
    let pack = "several = true\nignore = ['^;']\nbegin = '^GO'";
    let text = "xx\nGO\n; One\nab\ncd\n; note\n; Two\naaa\n\nd\n";
    assert_eq!(
        (sizes(pack, text), titles(pack, text)),
        (vec![(2, 2), (3, 1), (1, 1)], vec!["One".into(), "Two".into(), String::new()])
    );
    assert_eq!(sizes("several = true\nheader = ['n={size}']", "n=2\nab\ncd\nn=1\ne\n"), [(2, 2), (1, 1)]);
    assert_eq!(
        sizes("several = true\nflow = true\ncells = 'spaced'\nheader = ['size']", "2\na b c\nd\n1\ne\n"),
        [(2, 2), (1, 1)]
    );
    assert_eq!(sizes("several = true\nfooter = ['_ _']", "ab\ncd\n0 0\n\nabc\ndef\n1 1\n"), [(2, 2), (3, 2)]);
}

#[test]
fn a_file_of_no_format_is_cut_into_blocks() {
    let text = "First one\n###\n#.#\n###\n\nSecond one\n3,4\n####\n#..#\n####\n";
    assert_eq!(
        (sizes("plain", text), titles("plain", text)),
        (vec![(3, 3), (4, 3)], vec!["First one".into(), "Second one".into()])
    );
    check("plain", text, &[]);
    assert_eq!(sizes("plain", "12\n150\n1 1 1 1\n1 0 0 1\n1 0 0 1\n1 1 1 1\n"), [(4, 4)]);
    assert_eq!(sizes("plain", "123\n456\n789\n\n123\n456\n789\n"), [(3, 6)]);
}

#[test]
fn a_layout_that_is_not_kept_is_reported() {
    check("width = 3", "«ab»\ncd\n", &["size-mismatch: gridls.toml says 3 wide and 2 high, but the rows are 2 wide."]);
    check(
        "footer = ['goal-x goal-y']",
        "ab\n«cd»\n",
        &["bad-header: The footer line 'goal-x goal-y' is missing below the grid."],
    );
    check("row-prefix = 'R:'", "R:ab\n«cd»\nR:ef\n", &["stray-text"]);
}

#[test]
fn a_line_of_spaces_as_wide_as_the_board_is_a_row_at_either_end() {
    assert_eq!(sizes("cells = 'chars'\nempty = ' '", " \n   \n a \nbbb\n   \n"), [(3, 4)]);
    assert_eq!(sizes("several = true\ncells = 'chars'\nempty = ' '", "  \naa\n\n   \nbbb\n   \n"), [(2, 2), (3, 3)]);
    assert_eq!(sizes("sokoban", "     \n#####\n#@$.#\n#####\n"), [(5, 3)]);
}

#[test]
fn a_comma_that_ends_every_row_is_no_cell() {
    check("plain", "1,1,1,\n«1,0»,\n1,1,1,\n1,1,1\n", &["ragged-row"]);
    check("plain", "1,1,1\n1,0,\n1,1,1\n", &[]);
}

#[test]
fn a_field_of_one_space_is_that_value_unless_fields_are_padded() {
    let middle = |text: &str| document("plain", text).boards[0].texts(1).nth(1).map(String::from);
    assert_eq!(middle("a,a,a\na, ,a\n").as_deref(), Some(" "));
    assert_eq!(middle("a, a, a\na, , a\n").as_deref(), Some(""));
    assert_eq!(sizes("plain", "1,1, \n1,1, \n1,1\n"), [(2, 3)]);
}

#[test]
fn a_heading_gives_its_title_to_the_board_below_it() {
    let board = "#####\n#@$.#\n#####\n";
    let keyed = format!("Title: One\nAuthor: Ann\n{board}\nTitle: Two\nAuthor: Bob\n{board}");
    assert_eq!(titles("sokoban", &keyed), ["One", "Two"]);
    assert_eq!(titles("sokoban", &format!("One\n\n{board}\nDull\n\n{board}")), ["One", "Dull"]);
}

#[test]
fn a_merge_conflict_does_not_hide_a_format() {
    let text = "XXXX\n<<<<<<< HEAD\nX__W\n=======\nX_W_\n>>>>>>> topic\nXXXX\n";
    assert_eq!(detected("a.txt", text).as_deref(), Some("maze"));
}

#[test]
fn no_files_that_read_import_each_other() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src/board/read");
    let siblings = regex::Regex::new(r"(?m)(?:super|board::read)::(\{[^;]*\}|\w+)|^(?:pub )?mod (\w+);").unwrap();
    for folder in [folder.join("host"), folder] {
        let mut imports: Vec<(String, Vec<String>)> = Vec::new();
        for path in folder.read_dir().unwrap().map(|entry| entry.unwrap().path()).filter(|path| path.is_file()) {
            let text = std::fs::read_to_string(&path).unwrap();
            let named =
                siblings.find_iter(&text).flat_map(|found| found.as_str().split(|c: char| !c.is_alphanumeric()));
            imports.push((path.file_stem().unwrap().to_string_lossy().into(), named.map(String::from).collect()));
        }
        // Files that import none of the others are taken away, until only those of a circle are left.
        while let Some(at) = imports
            .iter()
            .position(|(own, named)| imports.iter().all(|(other, _)| other == own || !named.contains(other)))
        {
            imports.remove(at);
        }
        assert_eq!(Vec::from_iter(imports.iter().map(|(name, _)| name)), [""; 0]);
    }
}
