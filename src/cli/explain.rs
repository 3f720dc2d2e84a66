//! `gridls explain`: the pages of `docs/rules.md`.

use std::io::Write;

use super::{Failure, Outcome, Status};
use crate::format::Code;
use crate::text::wording::{quoted, suggestion};

const MANUAL: &str = include_str!("../../docs/rules.md");

fn page(code: Code) -> Option<&'static str> {
    MANUAL.split("## ").find(|page| page.lines().next() == Some(code.name())).map(str::trim_end)
}

pub fn run(name: Option<&str>, out: &mut dyn Write) -> Outcome {
    let names = Code::ALL.iter().map(|code| code.name());
    match name {
        None => names.into_iter().try_for_each(|name| writeln!(out, "{name}"))?,
        Some(name) => {
            let page = Code::ALL.iter().find(|code| code.name() == name).and_then(|&code| page(code));
            let unknown =
                || Failure::Trouble(format!("there is no code {}. {}", quoted(name), suggestion(name, names)));
            writeln!(out, "{}", page.ok_or_else(unknown)?)?;
        }
    }
    Ok(Status::Fine)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::diagnose_once;
    use crate::rules::testing::{DUNGEON, document};

    /// An example's fence names its format.
    #[test]
    fn every_code_has_a_page_whose_example_gives_it() {
        for &code in Code::ALL {
            let page = page(code).unwrap_or_else(|| panic!("{} has no page", code.name()));
            let (format, text) = page.split("```").nth(1).and_then(|example| example.split_once('\n')).unwrap();
            let found: Vec<Code> = match format.trim() {
                "toml" => match crate::format::config::Config::parse(text) {
                    Ok(config) => {
                        let missing =
                            crate::project::art::Art::load(std::path::Path::new("."), &config).faults(&config);
                        [vec![Code::UnusedRole; config.unused_roles.len()], vec![Code::MissingImage; missing.len()]]
                            .concat()
                    }
                    Err(_) => vec![Code::BadConfig],
                },
                "python" => {
                    let format = crate::invariants::host_format("py", crate::format::builtin::named("maze"));
                    let report = diagnose_once(&crate::board::Document::new(text, format), 9, None);
                    report.diagnostics.iter().map(|found| found.code).collect()
                }
                format => {
                    // `text KEY = VALUE` stands for a project's own format.
                    let format = format.trim_start_matches("text ");
                    let format = &match format {
                        "dungeon" => DUNGEON.into(),
                        _ if format.starts_with("physics") => {
                            format!("{format}\nfalling-loses = true\n{}", DUNGEON.replace("4-way", "jump"))
                        }
                        _ if format.starts_with("rules") || format.starts_with("header") => {
                            format!("{format}\n{DUNGEON}")
                        }
                        _ => format.to_string(),
                    };
                    diagnose_once(&document(format, text), 9, None).diagnostics.iter().map(|found| found.code).collect()
                }
            };
            assert_eq!(found, [code]);
        }
    }
}
