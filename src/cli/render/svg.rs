//! A scene as SVG.

use super::marks::Shape;
use super::scene::{ROUTE, ROUTE_WIDTH, Scene};
use super::sheet::Sheet;
use crate::text::wording::clipped;

pub fn draw(scene: &Scene) -> Option<Vec<u8>> {
    let Scene { board, width, height, scale, .. } = *scene;
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{}" height="{}" viewBox="0 0 {width} {height}">"#,
        width * scale,
        height * scale
    );
    let mut add = |element: String| svg.extend(["\n", &element]);
    board.title.iter().for_each(|title| add(format!("<title>{}</title>", escaped(title))));
    add(format!(r#"<rect width="{width}" height="{height}" fill="{}"/>"#, scene.background()));
    scene.shapes(|shape, fill| match shape {
        Shape::Rectangle { x, y, width, height } => add(format!(
            r#"<rect x="{x}" y="{y}" width="{width}" height="{height}" fill="{fill}" shape-rendering="crispEdges"/>"#
        )),
        Shape::Triangle(corners) => add(format!(
            r#"<polygon points="{}" fill="{fill}"/>"#,
            corners.map(|(x, y)| format!("{x:.2},{y:.2}")).join(" ")
        )),
        Shape::Disc { x, y, radius } => add(format!(r#"<circle cx="{x}" cy="{y}" r="{radius}" fill="{fill}"/>"#)),
    });
    for (cell, text) in scene.labels() {
        let size = (1.4 / clipped(text).chars().count() as f32).min(0.55);
        let style = r#"font-family="monospace" text-anchor="middle" dominant-baseline="central""#;
        add(format!(
            r#"<text x="{}.5" y="{}.5" font-size="{size:.2}" {style}>{}</text>"#,
            cell.x,
            cell.y,
            escaped(text)
        ));
    }
    for leg in scene.route() {
        let points: Vec<String> = leg.iter().map(|(x, y)| format!("{x},{y}")).collect();
        let style = r#"fill="none" stroke-linecap="round" stroke-linejoin="round""#;
        add(format!(
            r#"<polyline points="{}" stroke="{ROUTE}" stroke-width="{ROUTE_WIDTH}" {style}/>"#,
            points.join(" ")
        ));
    }
    add("</svg>\n".into());
    Some(svg.into_bytes())
}

pub fn draw_sheet(Sheet { boards, width, height }: &Sheet) -> Option<Vec<u8>> {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="monospace">"#
    );
    svg += "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n";
    for placed in boards {
        let (left, board) = (placed.left, String::from_utf8(draw(&placed.scene)?).ok()?);
        svg += &format!("<g transform=\"translate({left} {})\">{board}</g>\n", placed.top);
        for (text, top) in placed.lines() {
            svg += &format!("<text x=\"{left}\" y=\"{}\" font-size=\"12\">{}</text>\n", top + 10, escaped(text));
        }
    }
    Some((svg + "</svg>\n").into_bytes())
}

fn escaped(text: &str) -> String {
    clipped(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(['\u{fffe}', '\u{ffff}'], "\u{fffd}")
}
