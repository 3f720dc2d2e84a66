use crate::board::Document;
use crate::edit::Edit;
use crate::invariants::host_format;
use crate::rules::testing::format;

fn read(extension: &str, text: &str) -> Document {
    Document::new(text, host_format(extension, None))
}

/// Each board as its title, and its rows with `/` between them.
#[track_caller]
fn check(extension: &str, text: &str, expected: &[&str]) {
    let document = read(extension, text);
    let shown = document.boards.iter().filter(|_| document.is_level()).map(|board| {
        let rows: Vec<String> = (0..board.rows.len()).map(|y| board.texts(y).collect()).collect();
        format!("{} {}", board.title.as_deref().unwrap_or("-"), rows.join("/"))
    });
    assert_eq!(shown.collect::<Vec<_>>(), expected);
}

#[track_caller]
fn check_edit(extension: &str, text: &str, edit: Edit, expected: Result<&str, &str>) {
    let before = Document::new(text, host_format(extension, Some(&format("empty = '.'"))));
    let after = edit.apply(&before, &before.boards[0]).map(|edited| edited.document().text.to_string());
    assert_eq!(after.as_deref().map_err(|refusal| &*refusal.0), expected);
}

#[test]
fn each_language_has_its_strings() {
    let cases = [
        ("py", "m = r'''\n  WWW\n  W.W\n  WWW\n'''"),
        ("py", "m = ('WWW\\n'  # top\n 'W.W\\n'\n 'WWW')"),
        ("js", "s = /['\"]/; m = `WWW\nW.W\nWWW`"),
        ("cs", "var m = @\"WWW\nW.W\nWWW\";"),
        ("rs", "fn f<'a>() { let m: &str = r#\"\nWWW\nW.W\nWWW\"#; }"),
        ("rs", "let m = \"WWW\\n\\\n    W.W\\n\\\n    WWW\";"),
        ("kt", "val m = \"\"\"\n  |WWW\n  |W.W\n  |WWW\n\"\"\".trimMargin()"),
        ("java", "String m = \"\"\"\n  WWW  \n  W.W\n  WWW\n  \"\"\";"),
        ("rb", "m = %w[\n  WWW\n  W.W\n  WWW\n]"),
        ("yaml", "m:\n- WWW\n- W.W\n- WWW\n"),
        ("cpp", "auto m = R\"x(WWW\nW.W\nWWW)x\";"),
        ("lua", "--[[ \" ]] m = [=[\nWWW\nW.W\nWWW\n]=]"),
        ("php", "it's <?php $m = <<<'END'\n  WWW\n  W.W\n  WWW\n  END;"),
        ("swift", "let m = \"\"\"\n  WWW\n  W.W\n  WWW\n  \"\"\""),
        ("go", "m := [][]rune{[]rune(\"WWW\"), []rune(\"W.W\"), []rune(\"WWW\")}"),
        ("java", "m.add(\"WWW\");\nm.add(\"W.W\");\nm.add(\"WWW\");"),
        ("yaml", "m:\n- 'WWW'\n- \"W.W\"  # it's\n- 'WWW'\nn: 1"),
        ("yaml", "m:\n  - [W, W, W]\n  - [W, '.', W]\n  - [W, W, W]"),
        ("json", "{\"width\": 3, \"m\": [\"W\",\"W\",\"W\",\"W\",\".\",\"W\",\"W\",\"W\",\"W\"]}"),
    ];
    cases.into_iter().for_each(|(extension, text)| check(extension, text, &["m WWW/W.W/WWW"]));
}

#[test]
fn no_valid_code_hides_a_board() {
    let cases = [
        ("php", "<?php $tag = '?>'; /* ?> */"),
        ("php", "<?php // ?> it's <?php"),
        ("jsx", "const a = <p title='\"'>It's in levels/*.txt {x > 1 ? <b>`</b> : '}'}<br/></p>;"),
        ("tsx", "const same = <T,>(a: T) => a; const is = a < b; const c = <>/*</>;"),
        ("js", "const a = `${b ? `/* ${c} '` : '`'}`;"),
        ("kt", "val a = \"${f(\"/*\")}\""),
        ("rb", "a = %q{it's {so}} + %(\") + \"#{f(\"'\")}\"; b = ?\"; c = $'; d = 7 %(2)"),
        ("rb", "f(<<~a, <<~b)\n it's\na\n \"\nb"),
        ("lua", "a = \"one \\z\n  it's [[\""),
        ("c", "#error don't /* \"\n */"),
    ];
    for (extension, code) in cases {
        check(extension, &format!("{code}\nm = [\"WWW\", \"W.W\", \"WWW\"]"), &["m WWW/W.W/WWW"]);
    }
}

#[test]
fn escapes_are_read_by_the_rules_of_their_language() {
    let cases = [
        ("py", r"\N{FULL STOP}", "."),
        ("py", r"\.", r"\."),
        ("py", r"\s", r"\s"),
        ("js", r"\.", "."),
        ("lua", r"\046", "."),
        ("lua", "\\z\n  .", "."),
        ("php", r"\'", r"\'"),
        ("c", r"\x02e", "."),
        ("c", r#"" "."#, "."),
        ("json", r"\ud83c\udf0d", "🌍"),
    ];
    for (extension, written, meant) in cases {
        let start = if extension == "php" { "<?php " } else { "" };
        let document = read(extension, &format!("{start}m = [\"WWWW\", \"W{written}W\", \"WWWW\"]"));
        assert_eq!(document.boards[0].texts(1).collect::<String>(), format!("W{meant}W"), "{extension} {written}");
    }
}

#[test]
fn what_stands_around_the_rows_of_a_literal_is_no_row() {
    let cases = [
        ("c", "char *m[] = {\"WWW\", \"W.W\", \"WWW\", NULL};"),
        ("js", "m = ['WWW', 'W' + '.W', 'WWW', 40, -1]"),
        ("py", "m = \"\"\"WWW\n    W.W\n    WWW\"\"\""),
        ("py", "m = \"\"\"\nLevel 2\nby Ann\nWWW\nW.W\nWWW\n\"\"\""),
        ("yaml", "m: !!str &first |  # level 1\n    WWW\n    W.W\n    WWW\n  # the end"),
        ("yaml", "m:\n- 'WWW'\n- \"W.W\"\n- 'WWW'\nother.key: 1"),
    ];
    cases.into_iter().for_each(|(extension, text)| check(extension, text, &["m WWW/W.W/WWW"]));
    check("yaml", "m:\n- ': :'\n- ':::'\n- ':::'", &["m : :/:::/:::"]);
}

#[test]
fn a_line_of_spaces_is_a_row_but_the_indentation_of_the_closing_quotes_is_not() {
    let text = "m = `\n       \n    W W\n    WWW\n       \n       `";
    let document = Document::new(text, host_format("js", Some(&format("tiles = { ' ' = {}, W = {} }"))));
    let rows = Vec::from_iter((0..document.boards[0].height).map(|y| document.boards[0].texts(y).collect::<String>()));
    assert_eq!(rows, ["   ", "W W", "WWW", "   "]);
}

#[test]
fn words_above_a_walled_room_are_no_row_though_a_letter_is_a_tile() {
    check(
        "cpp",
        r######"auto m = "first map\n" "#####\n" "## t#\n" "#p  #\n" "#####\n";"######,
        &["m #####/## t#/#p  #/#####"],
    );
}

#[test]
fn a_title_is_the_path_to_the_board() {
    let rows = "['###', '#.#', '###']";
    check(
        "js",
        &format!("const maps = {{ cave: {rows}, pack: [{{ rows: {rows} }}] }}\nuse({rows}, 1)"),
        &["maps.cave ###/#.#/###", "maps.pack[0].rows ###/#.#/###", "- ###/#.#/###"],
    );
    check(
        "py",
        &format!("class A:\n  def f(self):\n    self.grid = parse({rows})\nALL: list[Map] = [1, {rows}]"),
        &["grid ###/#.#/###", "ALL[1] ###/#.#/###"],
    );
}

#[test]
fn prose_arithmetic_and_unsound_code_hold_no_board() {
    check("py", "d = \"\"\"Reads the file.\n\nIt returns the rows.\nOr nothing at all.\n\"\"\"", &[]);
    check("py", "k = [[0.1, 0.2, 0.1], [0.2, 0.4, 0.2], [0.1, 0.2, 0.1]]\nn = [[1, 2, 3], [4, 5, 6], [7, 8, 9]]", &[]);
    check("js", "m = `###\n#${a}#\n###`", &[]);
    check("js", "s = `unclosed\nm = ['###', '#.#', '###']", &[]);
    check("py", "s = 'unclosed\nf(((\nm = ['###', '#.#', '###']", &["m ###/#.#/###"]);
    check("json", &"[".repeat(100_000), &[]);
}

#[test]
fn what_the_code_declares_is_not_contradicted() {
    let (rows, taller, wider) = (
        "{\"###\", \"#.#\", \"###\"};",
        Edit::InsertRow { y: 1, keep_border: false },
        Edit::InsertColumn { x: 1, keep_border: false },
    );
    let refusal = |text: &str| {
        format!(
            "The code gives this board's size in '{text}', which would then be wrong. Change the two together by hand."
        )
    };
    check_edit("c", &format!("char *m[3] = {rows}"), taller.clone(), Err(&refusal("[3]")));
    check_edit("c", &format!("char *m[3] = {rows}"), wider.clone(), Ok("char *m[3] = {\"#.##\", \"#..#\", \"#.##\"};"));
    check_edit("c", &format!("char m[][W] = {rows}"), wider.clone(), Err(&refusal("[][W]")));
    check_edit("py", "WIDTH = 3\nm = ['###', '#.#', '###']", wider, Err(&refusal("WIDTH = 3")));
    let lists = "{{1,1,1}, {1,0,1}, {1,1,1}};";
    check_edit("cs", &format!("int[,] m = new int[3,3] {lists}"), Edit::DeleteRow { y: 1 }, Err(&refusal("[3,3]")));
    check_edit("c", &format!("typedef int Map[3][3]; Map m = {lists}"), taller, Err(&refusal("[3][3]")));
    let first = Err("Row 0 is not written like the others, so rows cannot be added or removed there. Do that by hand.");
    check_edit("py", "m = '###'\nm += '#.#'\nm += '###'\nm += '###'\n", Edit::DeleteRow { y: 0 }, first);
}

#[test]
fn a_yaml_block_cannot_start_with_a_space() {
    let before = read("yaml", "m: |\n  ####\n  #..#\n  #..#\n   ###\n");
    assert!(
        Edit::FlipX.apply(&before, &before.boards[0]).is_ok() && Edit::FlipY.apply(&before, &before.boards[0]).is_err()
    );
}

#[test]
fn a_value_is_written_as_its_literal_needs() {
    let set = |value: &str| Edit::Set { x: 1, y: 1, value: value.into() };
    check_edit(
        "kt",
        "val m = listOf(\"###\", \"#.a\", \"###\")",
        set("$"),
        Ok("val m = listOf(\"###\", \"#\\$a\", \"###\")"),
    );
    check_edit(
        "py",
        "m = [[1, 1, 1], [1, 0, 'P'], [1, 1, 1]]",
        set("Q"),
        Ok("m = [[1, 1, 1], [1, 'Q', 'P'], [1, 1, 1]]"),
    );
    let refusal = |value: &str| format!("The code around this board has no way to write '{value}' in a cell.");
    check_edit("py", "m = [[1, 1, 1], [1, 0, 1], [1, 1, 1]]", set("Q"), Err(&refusal("Q")));
    check_edit("c", "char m[][3] = {{'#','#','#'}, {'#','.','#'}, {'#','#','#'}};", set("é"), Err(&refusal("é")));
}

#[test]
fn a_bare_cell_is_written_only_where_it_is_sure_to_mean_something() {
    let set = |value: &str| Edit::Set { x: 1, y: 1, value: value.into() };
    let refusal = |value: &str| format!("The code around this board has no way to write '{value}' in a cell.");
    let names = |middle: &str| format!("A, B, C = 0, 1, 2\nm = [[A, A, A], [A, {middle}, A], [A, A, A]]");
    check_edit("py", &names("B"), set("C"), Ok(&names("C")));
    check_edit("py", &names("B"), set("D"), Err(&refusal("D")));
    let numbers = |kind: &str, middle: &str| format!("{kind} m[3][3] = {{{{1,1,1}}, {{1,{middle},1}}, {{1,1,1}}}};");
    check_edit("c", &numbers("int", "0"), set("-300"), Ok(&numbers("int", "-300")));
    for value in ["300", "-1", "1.5", "010"] {
        check_edit("c", &numbers("uint8_t", "0"), set(value), Err(&refusal(value)));
    }
}

#[test]
fn a_row_that_gridls_is_not_sure_of_is_not_rewritten() {
    let before = read("rb", r#"m = ["WWWWWW", "W\M-aW", "WWWWWW"]"#);
    let refusal = Edit::Set { x: 0, y: 1, value: ".".into() }.apply(&before, &before.boards[0]).err().unwrap();
    assert!(refusal.0.contains("an escape that gridls does not know"), "{refusal}");
}

#[test]
fn a_list_of_a_declared_length_can_be_reordered_but_not_shortened() {
    let list = |first: &str, second: &str| format!("const L: [&[&str]; 2] = [\n  &[{first}],\n  &[{second}],\n];");
    let (room, wall) = (r#""WWW", "W.W", "WWW""#, r#""W.W", "WWW", "WWW""#);
    check_edit("rs", &list(room, wall), Edit::MoveBoard { to: 2 }, Ok(&list(wall, room)));
    let refusal =
        "The code gives the length of this list of boards in '[&[&str]; 2]'. Change the two together by hand.";
    check_edit("rs", &list(room, wall), Edit::DeleteBoard, Err(refusal));
}
