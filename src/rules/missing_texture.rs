//! `missing-texture`: a scene names a texture that the game will not load.

use super::Findings;
use crate::board::Fact;
use crate::format::Code;
use crate::text::wording::{count, quoted};

pub fn check(findings: &mut Findings) {
    let disk = findings.context.disk;
    let is_image = |path: &str| path.ends_with(".xpm") || path.ends_with(".png");
    let textures = findings
        .board
        .facts
        .iter()
        .filter_map(|fact| if let Fact::Texture { span, path } = fact { Some((span, path)) } else { None });
    // Spaces in a path that names no image and no file are more likely a stray word after it.
    let is_malformed =
        |path: &str| path.contains(char::is_whitespace) && !is_image(path) && !disk.is_some_and(|disk| disk.has(path));
    for (span, path) in textures.clone().filter(|(_, path)| is_malformed(path)) {
        let message = || {
            format!("A texture line has one path, but {} is no file, and ends in neither .xpm nor .png.", quoted(path))
        };
        findings.add(Code::BadHeader, || (span.clone(), None, message()));
    }
    let is_reported = findings.wants(Code::BadHeader);
    let textures = textures.filter(|(_, path)| !(is_reported && is_malformed(path)));
    let faulty: Vec<_> =
        textures.clone().filter(|(_, path)| !is_image(path) || disk.is_some_and(|disk| !disk.has(path))).collect();
    let is_only_cause = faulty.len() > 1
        && faulty.len() == textures.count()
        && disk.is_some_and(|disk| faulty.iter().all(|(_, path)| !disk.has(path)));
    for &(span, path) in faulty.iter().take(if is_only_cause { 1 } else { faulty.len() }) {
        let message = match is_image(path) {
            _ if is_only_cause => format!(
                "None of the {} is found beside the map, or from any folder above it.",
                count(faulty.len(), "texture")
            ),
            true => format!("{} is not found beside the map, or from any folder above it.", quoted(path)),
            false => format!("{} is no .xpm or .png file.", quoted(path)),
        };
        findings.add(Code::MissingTexture, || (span.clone(), None, message));
    }
}

#[cfg(test)]
mod tests {
    use crate::rules::diagnose_once;
    use crate::rules::testing::{CUB, Files, check, document};

    #[test]
    fn a_word_after_a_path_that_is_no_file_is_a_bad_header() {
        check("cub3d", &format!("{}111\n1N1\n111\n", CUB.replace("n.xpm", "«north extra»")), &["bad-header"]);
    }

    #[test]
    fn each_is_reported_unless_none_is_found() {
        let messages = |text: &str, exists: fn(&str) -> bool| -> Vec<String> {
            let report = diagnose_once(&document("cub3d", &format!("{text}111\n1N1\n111\n")), 9, Some(&Files(exists)));
            report.diagnostics.into_iter().map(|diagnostic| diagnostic.message).collect()
        };
        assert_eq!(
            messages(CUB, |path| path != "s.xpm"),
            ["'s.xpm' is not found beside the map, or from any folder above it."]
        );
        assert_eq!(
            messages(CUB, |_| false),
            ["None of the 4 textures is found beside the map, or from any folder above it."]
        );
        assert_eq!(messages(&CUB.replace("e.xpm", "e.jpg"), |_| true), ["'e.jpg' is no .xpm or .png file."]);
    }
}
