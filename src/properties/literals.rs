//! Boards written as literals, for the property tests.

/// An extension, the text before the rows, a row's opening, what is between its cells, its closing, what is between rows, and the text after.
pub type Template = [&'static str; 7];

pub const TEMPLATES: [Template; 18] = [
    ["py", "# before\nm = [\n    ", "\"", "", "\"", ",  # a row\n    ", ",\n]\nprint(m)\n"],
    ["py", "m = (", "list('", "", "')", ", ", ")  # after\n"],
    ["py", "def f():\r\n    m = \"\"\"\r\n    ", "", "", "", "\r\n    ", "\r\n    \"\"\"\r\n"],
    ["py", "m = []\n", "m.append('", "", "')", "\n", "\nprint(m)\n"],
    ["py", "m = [", "['", "', '", "']", ",\n     # between\n     ", "]\n"],
    ["py", "m = []\n", "m.append(['", "', '", "'])", "  # a row\n", "\nprint(m)\n"],
    ["js", "const m = [];\n", "m.push([\"", "\", \"", "\"]);", "\n", "\n"],
    ["js", "const m = `\n", "", "", "", "\n", "`; // after\n"],
    ["js", "const m =\n  ", "'", "", "\\n'", " + // a row\n  ", ";\n"],
    ["js", "use({ m: [\n\t", "'", "", "'.split('')", ",\n\t", " // last\n] });\n"],
    ["json", "{\"m\":[", "\"", "", "\"", ",", "],\"n\":1}"],
    ["json", "{\"m\": \"", "", "", "", "\\n", "\"}\n"],
    ["json", "[\n  ", "[\"", "\", \"", "\"]", ",\n  ", "\n]\n"],
    ["c", "/* before */\nconst char *m[] = {\n  ", "\"", "", "\"", ", /* a row */\n  ", "\n};\n"],
    ["c", "const char *m =\n  ", "\"", "", "\\n\"", "\n  ", ";\n"],
    ["c", "char m[] = {\n  ", "'", "','", "'", ",\n  ", ",\n};\n"],
    ["yaml", "# before\nm:\n  ", "- \"", "", "\"", "\n  ", "\nn: 1\n"],
    ["lua", "m = [[\n", "", "", "", "\n", "\n]] -- after\n"],
];

/// `rows` have only characters that need no escape.
pub fn written([_, before, open, between, close, joint, after]: Template, rows: &[Vec<char>]) -> String {
    let row =
        |row: &Vec<char>| format!("{open}{}{close}", Vec::from_iter(row.iter().map(char::to_string)).join(between));
    format!("{before}{}{after}", Vec::from_iter(rows.iter().map(row)).join(joint))
}

/// The last three need escapes in most strings.
pub const LEGEND: &str =
    "empty = '.'\ntiles = { '.' = {}, '#' = { role = 'wall' }, o = {}, '\"' = {}, \"'\" = {}, '\\' = {} }";
pub const VALUES: [&str; 6] = [".", "#", "o", "\"", "'", "\\"];
