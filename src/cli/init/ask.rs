//! `gridls init --ask`. Each answer is saved at once, so the questions can be left at any time.

use std::io::Write;

use super::config_file::ConfigFile;
use crate::cli::Failure;
use crate::cli::prompt::{Prompt, Stop, ended};
use crate::edit::Refusal;
use crate::format::config::amend::Amended;
use crate::format::config::place_of_tile;
use crate::setup::questions::{self, Choice, Question};
use crate::text::wording::{printable, quoted};

pub fn ask(out: &mut dyn Write) -> Result<(), Failure> {
    let file = ConfigFile::open()?;
    let names = Vec::from_iter(file.config()?.formats_with_files().map(|format| format.name.clone()));
    let mut dialogue = Dialogue { prompt: Prompt { out }, listed: Vec::new() };
    ended(names.iter().try_for_each(|name| dialogue.about(name)))?;
    let news = if dialogue.listed.is_empty() { "There is nothing to ask. " } else { "" };
    Ok(writeln!(out, "{news}Next, run `gridls report` for each level's verdict.")?)
}

struct Dialogue<'a> {
    prompt: Prompt<'a>,
    /// The choices that were printed last.
    listed: Vec<String>,
}

impl Dialogue<'_> {
    fn about(&mut self, name: &str) -> Result<(), Stop> {
        let mut asked = Vec::new();
        loop {
            let file = ConfigFile::open()?;
            let (text, format) = (&file.project.text, file.config()?.format(name)?);
            let Some(question) = questions::next(format, &asked) else { return Ok(()) };
            asked.push(question.text.clone());
            let rest =
                question.value.as_ref().and_then(|value| text[place_of_tile(text, name, value)?.end..].lines().next());
            let lead = rest.and_then(|rest| rest.split_once("; see ")).map(|(_, place)| format!(" (see {place})"));
            let words = format!("{name}: {}{}", question.text, lead.unwrap_or_default());
            if let Some(choice) = self.choose(&question, &printable(&words))? {
                let mut amended = Amended::parse(text).map_err(Refusal)?;
                amended.answer(format, &choice.answer).map_err(Refusal)?;
                file.save(&amended.text())?;
            }
        }
    }

    /// By its number, its name, or the start of that. `None` if the question is passed over.
    fn choose<'q>(&mut self, question: &'q Question, words: &str) -> Result<Option<&'q Choice>, Stop> {
        let names = Vec::from_iter(question.choices.iter().map(|choice| choice.name.clone()));
        if names != self.listed {
            writeln!(self.prompt.out, "\nType a number or a name. Enter alone leaves it open.")?;
            for (number, choice) in (1..).zip(&question.choices) {
                writeln!(self.prompt.out, "{number:>4}  {:<14} {}", choice.name, choice.meaning)?;
            }
            self.listed = names;
        }
        loop {
            let typed = self.prompt.text(words)?.to_lowercase();
            let by_number = typed.parse::<usize>().ok().and_then(|number| question.choices.get(number.checked_sub(1)?));
            let by_name = question.choices.iter().find(|choice| choice.name == typed);
            let begun = Vec::from_iter(question.choices.iter().filter(|choice| choice.name.starts_with(&typed)));
            match (by_number.or(by_name), &begun[..]) {
                _ if typed.is_empty() => return Ok(None),
                (Some(choice), _) | (None, &[choice]) => return Ok(Some(choice)),
                _ => writeln!(self.prompt.out, "{} is not one of the choices.", quoted(&typed))?,
            }
        }
    }
}
