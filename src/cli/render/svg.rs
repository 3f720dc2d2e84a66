//! A scene as SVG.

use indexmap::IndexSet;

use super::marks::Shape;
use super::scene::Scene;
use super::sheet::Sheet;
use crate::project::art::encoded;
use crate::text::wording::clipped;

pub fn draw(scene: &Scene) -> Option<Vec<u8>> {
    Some(element(scene, &mut IndexSet::new()).into_bytes())
}

/// `images` has the keys of those that the file holds so far. Each is written once, and then used by its number.
fn element(scene: &Scene, images: &mut IndexSet<u64>) -> String {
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
        Shape::Picture { x, y, width, height, sprite } => {
            let (number, is_new) = images.insert_full(sprite.key);
            if is_new {
                let style = r#"preserveAspectRatio="none" image-rendering="optimizeSpeed" style="image-rendering:pixelated""#;
                let data = encoded(&sprite.pixels);
                add(format!(r#"<defs><image id="t{number}" width="{width}" height="{height}" {style} href="data:image/png;base64,{data}"/></defs>"#));
            }
            add(format!(r##"<use href="#t{number}" x="{x}" y="{y}"/>"##));
        }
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
        for (ink, width) in scene.route_strokes() {
            add(format!(r#"<polyline points="{}" stroke="{ink}" stroke-width="{width}" {style}/>"#, points.join(" ")));
        }
    }
    add("</svg>\n".into());
    svg
}

pub fn draw_sheet(Sheet { boards, width, height }: &Sheet) -> Option<Vec<u8>> {
    let mut svg = format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" font-family="monospace">"#
    );
    svg += "\n<rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n";
    let mut images = IndexSet::new();
    for placed in boards {
        let (left, board) = (placed.left, element(&placed.scene, &mut images));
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
