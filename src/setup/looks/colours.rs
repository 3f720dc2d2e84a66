//! Colours as code writes them.

use regex::Regex;

use crate::format::Colour;
use crate::setup::code::{Code, Sense, Spot, arguments};

/// By name: the colour in Java's AWT, and in CSS.
const NAMED: [(&str, u32, u32); 15] = [
    ("black", 0x000000, 0x000000),
    ("white", 0xffffff, 0xffffff),
    ("red", 0xff0000, 0xff0000),
    ("green", 0x00ff00, 0x008000),
    ("blue", 0x0000ff, 0x0000ff),
    ("yellow", 0xffff00, 0xffff00),
    ("cyan", 0x00ffff, 0x00ffff),
    ("magenta", 0xff00ff, 0xff00ff),
    ("gray", 0x808080, 0x808080),
    ("grey", 0x808080, 0x808080),
    ("orange", 0xffc800, 0xffa500),
    ("purple", 0x800080, 0x800080),
    ("pink", 0xffafaf, 0xffc0cb),
    ("lightgray", 0xc0c0c0, 0xd3d3d3),
    ("darkgray", 0x404040, 0xa9a9a9),
];

/// The background that a style sheet gives to a class.
pub fn of_class(sheet: &str, class: &str) -> Option<Colour> {
    let rule =
        format!(r"(?i)(?:^|[}}>;/])\s*\.{}\s*\{{[^}}]*?background(?:-color)?\s*:\s*([^;}}]+)", regex::escape(class));
    let text = Regex::new(&rule).ok()?.captures(sheet)?.get(1)?.as_str().trim().to_lowercase();
    if let Some(channels) = text.strip_prefix("rgb(").and_then(|rest| rest.strip_suffix(')')) {
        let channels: Option<Vec<u8>> = channels.split(',').map(|channel| channel.trim().parse::<u8>().ok()).collect();
        let [red, green, blue] = channels?.try_into().ok()?;
        return Some(Colour(u32::from_be_bytes([0, red, green, blue])));
    }
    Colour::parse(&text).or_else(|| NAMED.iter().find(|(name, ..)| *name == text).map(|&(.., css)| Colour(css)))
}

/// The colour that is written at this token, if one is.
pub fn at<'a>(code: &Code<'a>, spot: Spot<'a>) -> Option<Colour> {
    let named = |name: &str| NAMED.iter().find(|(known, ..)| name.replace('_', "").eq_ignore_ascii_case(known));
    if let Some(text) = spot.string() {
        let is_for_browser = spot.source.is_in("js") || spot.source.is_in("ts") || spot.source.is_in("html");
        return match named(text) {
            Some(&(.., css)) if is_for_browser => Some(Colour(css)),
            _ => Colour::parse(text),
        };
    }
    if spot.is_name() {
        let is_awt = spot.source.is_in("java") && spot.follows(".") && spot.shifted(-2).is("Color");
        return if is_awt { named(spot.text()).map(|&(_, awt, _)| Colour(awt)) } else { None };
    }
    let is_tuple = !spot.previous().is_name() || spot.previous().senses().has(Sense::Colour);
    let items =
        Some(spot).filter(|open| open.is_open() && is_tuple).map(arguments).filter(|it| (3..=4).contains(&it.len()))?;
    let channel = |nth: usize| {
        if items[nth].len != 1 || !items[nth].start.is_number() {
            return None;
        }
        let number = code.number(items[nth])?;
        (number.value.fract() == 0.0 && number.value <= 255.0).then_some(number.value as u32)
    };
    let is_opaque = items.len() == 3 || (channel(3) == Some(255));
    let colour = channel(0)? << 16 | channel(1)? << 8 | channel(2)?;
    // Channels of 0 and 1 alone are shares, or no colour at all.
    (is_opaque && (colour == 0 || colour & 0xfefefe != 0)).then_some(Colour(colour))
}
