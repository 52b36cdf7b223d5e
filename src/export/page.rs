//! A session as one self-contained web page. Its script only draws what is computed here.

use super::AnnotatedSession;
use super::steps::steps;
use crate::base::budget::Watch;
use crate::base::es_modules::joined_modules;
use crate::base::problem::Problem;

/// The page's JavaScript modules, each listed after those that it imports. The app imports the same
/// files.
const MODULES: [&str; 8] = [
    include_str!("page/dom.js"),
    include_str!("page/pieces.js"),
    include_str!("page/camera.js"),
    include_str!("page/board.js"),
    include_str!("page/spoilers.js"),
    include_str!("page/viewer.js"),
    include_str!("page/sheet.js"),
    include_str!("page/page.js"),
];
const STYLES: [&str; 3] = [
    include_str!("page/base.css"),
    include_str!("page/viewer.css"),
    include_str!("page/sheet.css"),
];

pub fn page(
    annotated: &AnnotatedSession,
    title: &str,
    review: bool,
    watch: Watch,
) -> Result<String, Problem> {
    let script = format!(
        "const SHAPES = {};\n{}",
        include_str!("page/shapes.json"),
        joined_modules(&MODULES)
    );
    let frame = include_str!("page/page.html")
        .replacen("/* style */", &STYLES.concat(), 1)
        .replacen("/* script */", &script, 1);
    let (head, tail) = frame.split_once("{\"data\"}").unwrap_or_default();
    Ok(steps(head.into(), annotated, title, review, watch)? + tail)
}
