//! Ways to write a board in each language, and the awkward cells that each can hold.

/// A board's variable or key is `L`.
pub struct Literal {
    pub extension: &'static str,
    /// The text before the rows, a row's opening and closing, what is between rows, and the text after.
    pub frame: [&'static str; 5],
    /// What is between cells. Empty where they are the characters of a string.
    pub between: &'static str,
    /// Runs of cells, with spaces between the runs and `¦` between the cells of one. `␠` is a space.
    ///
    /// Any run may follow any other. So a cell that could join its neighbour has a `.` after it, until an edit moves it.
    pub cells: &'static str,
}

const fn strings(extension: &'static str, frame: [&'static str; 5], cells: &'static str) -> Literal {
    Literal { extension, frame, between: "", cells }
}

const fn lists(extension: &'static str, frame: [&'static str; 5], cells: &'static str) -> Literal {
    Literal { extension, frame, between: ", ", cells }
}

const DOUBLE: [&str; 5] = ["L = [\n  ", "\"", "\"", ",\n  ", ",\n]\n"];
const SINGLE: [&str; 5] = ["L = [", "'", "'", ", ", "]\n"];
const NESTED: [&str; 5] = ["L = [\n  ", "[", "]", ",\n  ", "\n]\n"];

const fn lines(before: &'static str, after: &'static str) -> [&'static str; 5] {
    [before, "", "", "\n", after]
}

pub const LITERALS: &[Literal] = &[
    strings("py", DOUBLE, r#"# b n x 1 7 { ' ␠ \" \\ \¦. \¦/ \0¦. \17¦. \x41 é \xdb \u2588 \N{FULL␠BLOCK}"#),
    strings("py", SINGLE, r#"# u N 0 " \' \\ \¦# \1¦. \101"#),
    strings("py", ["L = [", "b'", "'", ", ", "]\n"], r#"# u x 4 \\ \¦. \xb0 \xdb \3¦."#),
    strings("py", ["L = [", "r'", "'", ", ", "]\n"], r#"# n " \¦. \¦\ \¦'"#),
    strings("py", ["L = [", "f'", "'", ", ", "]\n"], r"# a $ \\"),
    strings("py", lines("L = \"\"\"\n", "\n\"\"\"\n"), r#"# t "¦. "¦"¦. \" \\ \¦. ␠¦#"#),
    strings("py", ["L = (\n", "'", "\\n'", "  # a row\n", ")\n"], r"# n 2 \\ \¦. \1¦."),
    lists("py", NESTED, r#"0 1 -1 '1' "a" '\\' '\'' None 1.5"#),
    lists("py", NESTED, r#"'#' '"' '\'' '\\' '\x41' '␠'"#),
    strings("js", DOUBLE, r#"# x u 1 $ { ` \" \\ \# \0¦. \x41 \u2588 \u{1F30D} é"#),
    strings("js", lines("L = `\n", "`;\n"), r#"# $¦. { } " \` \$ \\ \0¦. 8"#),
    strings("js", lines("L = String.raw`\n", "\n`;\n"), r#"# u $¦. { \¦. \¦\"#),
    lists("js", NESTED, r#"0 1 '1' "0" `a` null '\\' true"#),
    strings(
        "c",
        ["const char *L[] = {\n  ", "\"", "\"", ",\n  ", "\n};\n"],
        r#"# E 1 8 / = ( ?¦. \? \" \\ \x23¦. \xdb¦. \1¦. \260"#,
    ),
    strings("c", ["const char *L[] = {", "\"", "\"", ", ", "};\n"], r"?¦. ?¦?¦. ?¦\? / = ! <"),
    strings("json", ["{\"L\": [", "\"", "\"", ", ", "]}\n"], r#"# u ' \" \\ \/ \u2588 \ud83c\udf0d é ␠"#),
    lists("json", ["{\"L\": [", "[", "]", ",\n", "]}\n"], r#"0 1 "1" null true "\\" -2"#),
    lists("json", ["{\"L\": [", "[", "]", ",\n", "]}\n"], "0 1 null false"),
    strings("toml", DOUBLE, r#"# u ' \" \\ \u2588 é"#),
    strings("toml", SINGLE, r#"# u " \"#),
    strings("toml", lines("L = \"\"\"\\\n", "\"\"\"\n"), r#"# #¦␠ "¦. \" \\"#),
    strings("toml", lines("L = '''\n", "'''\n"), r#"# '¦. '¦'¦. " \"#),
    lists("toml", NESTED, r#"0 1 "1" 'a' true"#),
    strings("yaml", ["L:\n  ", "- \"", "\"", "\n  ", "\n"], r#"# : ␠ ' \" \\ \x41 \u2588"#),
    strings("yaml", ["L:\n", "- '", "'", "\n", "\n"], r#"# : ␠ " \ ''"#),
    strings("yaml", ["L:\n", "- ", "", "\n", "\n"], "W W¦# W¦1 W¦:¦W W¦& W¦␠¦W W¦' W¦- W¦0"),
    strings("yaml", ["L: |\n  ", "", "", "\n  ", "\nn: 1\n"], r#"# : " \ #¦␠ -"#),
    lists("yaml", ["L:\n  ", "- [", "]", "\n  ", "\n"], r#"0 1 '1' a W "b" null"#),
    strings("rb", DOUBLE, r#"#¦. $ @ { a 1 \" \\ \# \s \1¦. \x4¦. \u2588"#),
    strings("rb", SINGLE, r#"# { " \' \\ \¦."#),
    strings("rb", ["L = <<~MAP\n  ", "", "", "\n  ", "\nMAP\n"], r#"#¦. $ @ { a " \\ \#"#),
    strings("rb", ["L = [", "%q{", "}", ", ", "]\n"], r"# {¦} \{ \} \\ \¦."),
    strings("rb", ["L = %w[\n  ", "", "", "\n  ", "\n]\n"], r#"# { $ " [¦]"#),
    strings(
        "php",
        ["<?php\n$L = [\n  ", "\"", "\"", ",\n  ", "\n];\n"],
        r#"# a x 1 $¦. {¦. ?¦> \$ \" \\ \¦. \xdb \4¦. \x4¦."#,
    ),
    strings("php", ["<?php\n$L = [", "'", "'", ", ", "];\n"], r#"# a $ { " \' \\ \¦."#),
    strings("php", lines("<?php\n$L = <<<MAP\n", "\nMAP;\n"), r#"# a n $¦. {¦. " \$ \\ \¦. \¦""#),
    strings("lua", ["L = {\n  ", "\"", "\"", ",\n  ", "\n}\n"], r#"# z 1 9 ␠ ' \" \\ \64¦. \7¦. \219 \xb0"#),
    strings("lua", ["L = {\n  ", "\"\\z\n    ", "\"", ",\n  ", "\n}\n"], r"# #¦␠ \\"),
    strings("lua", lines("L = [[\n", "]]\n"), r#"# [ ]¦. " \"#),
    lists("lua", ["L = {\n  ", "{", "}", ",\n  ", "\n}\n"], r#"0 1 '1' "a" true '\\'"#),
];

/// What `set` and `set-row` write.
pub const NEW_VALUES: [&str; 30] = [
    "\\", "\"", "'", "`", "$", "{", "}", "#", "@", "?", "/", "=", "]", "&", ":", " ", "0", "1", "7", "9", "E", "a",
    "b", "n", "x", "u", "é", "█", "-3", "true",
];
