//! A Tiled map. Each layer that is kept as CSV is a board, and so is each chunk of an endless one.

use quick_xml::Reader;
use quick_xml::events::{BytesStart, Event};

use super::Syntax;
use crate::board::fact::Number;
use crate::board::fault::{Obstacle, Unread};
use crate::board::read::source::{Source, TooLarge, check_declared, row};
use crate::board::read::width;
use crate::board::{Board, Document, Spelling};
use crate::text::wording::clipped;
use crate::text::{Lines, Span, span_within};

pub struct Tiled;

impl Syntax for Tiled {
    fn could_be(&self, sample: &Document, is_cut: bool) -> bool {
        let text = sample.text.to_string();
        text.contains("<map")
            && (text.contains("\"csv\"") || text.contains("'csv'") || (is_cut && !text.contains("<data")))
    }

    fn read(&self, source: &mut Source) -> Result<Vec<Board>, TooLarge> {
        source.scanner.reset();
        let xml = String::from(source.text);
        let mut boards = Vec::new();
        for layer in layers(&xml, &mut source.unread) {
            boards.extend(board(source, &xml, layer)?);
        }
        Ok(if boards.is_empty() { vec![source.board()] } else { boards })
    }

    fn size_is_kept_by(&self) -> Option<&'static str> {
        Some("A layer has the size of its map. Resize the map in Tiled.")
    }
}

#[derive(Clone, Default)]
struct Layer {
    title: Option<String>,
    size: [Option<usize>; 2],
    /// Where its tag starts.
    start: usize,
    values: Span,
}

fn attribute(tag: &BytesStart, name: &str) -> Option<String> {
    let raw = tag.try_get_attribute(name).ok()??.value;
    Some(quick_xml::escape::unescape(&raw).ok()?.into())
}

fn size(tag: &BytesStart) -> [Option<usize>; 2] {
    ["width", "height"].map(|name| attribute(tag, name)?.parse().ok().filter(|&size| size > 0))
}

/// The layers up to the first mistake in the XML.
fn layers(xml: &str, unread: &mut Vec<Unread>) -> Vec<Layer> {
    // The reader does not count a byte order mark.
    let body = xml.trim_start_matches('\u{feff}');
    let (mut reader, mark) = (Reader::from_str(body), xml.len() - body.len());
    let (mut layers, mut layer, mut part) = (Vec::new(), None::<Layer>, None::<Layer>);
    let mut depth = 0usize;
    loop {
        let start = mark + reader.buffer_position() as usize;
        let event = reader.read_event();
        let span = start..mark + reader.buffer_position() as usize;
        depth += usize::from(matches!(event, Ok(Event::Start(_))));
        match event {
            Ok(Event::Start(tag)) => match (tag.name().as_ref(), &layer) {
                ("layer", _) => {
                    let title = attribute(&tag, "name").map(|name| clipped(&name));
                    layer = Some(Layer { title, size: size(&tag), start, values: 0..0 });
                }
                ("data", Some(whole)) if attribute(&tag, "encoding").as_deref() == Some("csv") => {
                    part = Some(whole.clone())
                }
                ("data", Some(whole)) => {
                    unread.push(Unread { obstacle: Obstacle::NotCsv, span, title: whole.title.clone() });
                    layer = None;
                }
                ("chunk", Some(whole)) => {
                    let [x, y] = ["x", "y"].map(|name| attribute(&tag, name).unwrap_or_default());
                    let title = clipped(&format!("{} at {x}, {y}", whole.title.as_deref().unwrap_or("Chunk")));
                    part = Some(Layer { title: Some(title), size: size(&tag), start, values: 0..0 });
                }
                _ => {}
            },
            Ok(Event::Text(_)) if xml.get(span.clone()).is_some_and(|text| !text.trim().is_empty()) => {
                layers.extend(part.take().map(|part| Layer { values: span, ..part }));
            }
            Ok(Event::End(tag)) => {
                (depth, part) = (depth.saturating_sub(1), None);
                layer.take_if(|_| tag.name().as_ref() == "layer");
            }
            Ok(Event::Eof) if depth == 0 => return layers,
            Ok(Event::Eof) | Err(_) => {
                let at = (0..=start.min(xml.len())).rfind(|&at| xml.is_char_boundary(at)).unwrap_or(0);
                unread.push(Unread { obstacle: Obstacle::BrokenXml, span: at..at, title: None });
                return layers;
            }
            Ok(_) => {}
        }
    }
}

/// A row a line, unless one line holds them all.
fn rows(values: &str, [width, height]: [Option<usize>; 2]) -> Vec<&str> {
    let lines = Vec::from_iter(values.split(['\n', '\r']).map(str::trim).filter(|line| !line.is_empty()));
    let (&[line], Some(width), Some(2..)) = (&lines[..], width, height) else { return lines };
    let ends = line.match_indices(',').skip(width - 1).step_by(width).map(|(at, _)| at + 1).chain([line.len()]);
    let mut start = 0;
    ends.map(|end| &line[std::mem::replace(&mut start, end)..end]).filter(|row| !row.is_empty()).collect()
}

/// What would keep Tiled from reading these rows.
fn mistake<'a>(rows: &[&'a str]) -> Option<(Obstacle, &'a str)> {
    let unjoined = rows[..rows.len() - 1].iter().find(|row| !row.ends_with(','));
    let no_number =
        rows.iter().flat_map(|row| row.split_terminator(',')).find(|value| value.trim().parse::<u32>().is_err());
    no_number.map(|value| (Obstacle::NoTileNumber, value)).or(unjoined.map(|&row| (Obstacle::MissingComma, row)))
}

/// `None` for a layer that cannot be read.
fn board(source: &mut Source, xml: &str, layer: Layer) -> Result<Option<Board>, TooLarge> {
    let (text, texts) = (source.text, rows(&xml[layer.values.clone()], layer.size));
    if let Some((obstacle, place)) = mistake(&texts) {
        source.unread.push(Unread { obstacle, span: span_within(xml, place), title: layer.title });
        return Ok(None);
    }
    let read_row = |&written: &&str| {
        let span = span_within(xml, written);
        let line = text.byte_to_line(span.start);
        row(line, span.start - text.line_start(line), source.scanner.scan(written, Spelling::csv()))
    };
    let rows = texts.iter().map(read_row).collect();
    let lines = text.byte_to_line(layer.start)..text.byte_to_line(layer.values.end) + 1;
    let mut board = Board { rows, lines, title: layer.title, ..source.board() };
    [board.header.width, board.header.height] = layer.size.map(|size| Some(Number { value: size?, span: None }));
    check_declared(&board.header)?;
    width::settle(&mut board, None);
    Ok(Some(board))
}
