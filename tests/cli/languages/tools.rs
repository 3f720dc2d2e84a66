//! Each language's own tool, reading every file of its kind in a folder.
//!
//! It prints a line for each file: its name, a space, and the rows with `/` between them and `,` between their cells.
//! A string is `s` and its code points or bytes, each after a dot. Any other cell is `v` and its value as JSON.

const PYTHON: &str = r#"
import glob, json, runpy, tomllib, warnings, yaml
warnings.simplefilter("ignore")
readers = {"py": runpy.run_path, "json": lambda f: json.load(open(f, "rb")),
           "toml": lambda f: tomllib.load(open(f, "rb")), "yaml": lambda f: yaml.safe_load(open(f, "rb"))}
def cell(value):
    return "s" + "".join(f".{ord(c)}" for c in value) if isinstance(value, str) else "v" + json.dumps(value)
def row(cells):
    return ",".join(map(cell, cells.decode("latin1") if isinstance(cells, bytes) else cells))
for extension, read in readers.items():
    for name in glob.glob("a*." + extension):
        try:
            rows = read(name)["L"]
            print(name, "/".join(map(row, rows.strip("\n").split("\n") if isinstance(rows, str) else rows)))
        except Exception as error:
            print(name, repr(error))
"#;

const JAVASCRIPT: &str = r#"
const cell = (value) => typeof value === "string" ? "s" + [...value].map((c) => "." + c.codePointAt(0)).join("") : "v" + value;
for (const name of fs.readdirSync(".").filter((name) => name.endsWith(".js"))) {
  try {
    const rows = new Function("'use strict'; let L;" + fs.readFileSync(name, "utf8") + "; return L")();
    const lines = typeof rows === "string" ? rows.split("\n").filter(Boolean) : rows;
    console.log(name, lines.map((row) => [...row].map(cell).join()).join("/"));
  } catch (error) {
    console.log(name, String(error));
  }
}
"#;

const RUBY: &str = r#"
Dir["*.rb"].each do |name|
  rows = Module.new.module_eval(File.read(name, encoding: "UTF-8"))
  rows = rows.split("\n") if rows.is_a?(String)
  puts name + " " + rows.map { |row| row.codepoints.map { |code| "s.#{code}" }.join(",") }.join("/")
rescue Exception => error
  puts name + " " + error.class.name
end
"#;

const PHP: &str = r#"
set_error_handler(fn($_, $message) => throw new Error($message));
foreach (glob("*.php") as $name) {
    try {
        include $name;
        $row = fn($row) => implode(",", array_map(fn($byte) => "s." . ord($byte), str_split($row)));
        echo $name, " ", implode("/", array_map($row, is_string($L) ? explode("\n", $L) : $L)), "\n";
    } catch (Throwable $error) {
        echo $name, " ", $error->getMessage(), "\n";
    }
}
"#;

const LUA: &str = r#"
local function map(list, change)
  local changed = {}
  for at, item in ipairs(list) do changed[at] = change(item) end
  return changed
end
local function parts(text, pattern)
  if type(text) ~= "string" then return text end
  local found = {}
  for part in text:gmatch(pattern) do found[#found + 1] = part end
  return found
end
local function cell(value)
  if type(value) ~= "string" then return "v" .. tostring(value) end
  return "s" .. value:gsub(".", function(byte) return "." .. byte:byte() end)
end
local function row(cells) return table.concat(map(parts(cells, "."), cell), ",") end
for name in io.lines() do
  local is_read, why = pcall(dofile, name)
  print(name .. " " .. (is_read and table.concat(map(parts(L, "[^\n]+"), row), "/") or why))
end
"#;

/// One program that includes every file. Standard C has trigraphs.
const C: &str = r#"
{
  echo '#include <stdio.h>'
  echo 'static void show(const char *name, const char **rows, int count) { printf("%s ", name);
    for (int y = 0; y < count; y++) for (const char *at = rows[y]; *at; at++)
      printf("%ss.%d", at > rows[y] ? "," : y ? "/" : "", (unsigned char) *at);
    puts(""); }'
  echo 'int main(void) {'
  for name in *.c; do printf '{\n#include "%s"\nshow("%s", L, sizeof L / sizeof *L); }\n' "$name" "$name"; done
  echo '}'
} | cc -std=c11 -pedantic-errors -Wno-trigraphs -I. -x c -o program - && ./program
"#;

/// Shell scripts.
pub fn readers() -> [String; 6] {
    let quoted = |script: &str| format!("'{}'", script.replace('\'', r"'\''"));
    [
        format!("python3 -c {}", quoted(PYTHON)),
        format!("node -e {}", quoted(JAVASCRIPT)),
        format!("ruby -e {}", quoted(RUBY)),
        format!("php -r {}", quoted(PHP)),
        format!("printf '%s\\n' *.lua | lua5.4 -e {}", quoted(LUA)),
        C.into(),
    ]
}
