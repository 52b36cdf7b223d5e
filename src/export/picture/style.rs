//! The shapes and colours of the app's board, read from the files that the app is built from.

use std::collections::BTreeMap;

const SHAPES: &str = include_str!("../page/shapes.json");
const CSS: &str = include_str!("../page/base.css");

pub type Rgb = [u8; 3];

/// How an outline is drawn: filled, or as a line of some width.
#[derive(Clone, Copy)]
pub struct Paint {
    pub colour: Rgb,
    pub line_width: Option<f32>,
    /// In hundredths.
    pub opacity: u8,
}

/// For each glyph its outlines, each with its CSS class. A cell is one unit around the origin.
pub fn shapes() -> BTreeMap<char, Vec<(String, String)>> {
    serde_json::from_str(SHAPES).unwrap_or_default()
}

/// The fill and then the line of an element with these classes, in the light theme.
pub fn paints(classes: &[&str]) -> Vec<Paint> {
    let number = |name| property(classes, name)?.parse::<f32>().ok();
    let paint = |name, line_width| {
        Some(Paint {
            colour: colour(classes, &property(classes, name)?)?,
            line_width,
            opacity: (100.0 * number("opacity").unwrap_or(1.0)).round() as u8,
        })
    };
    let (fill, line) = (paint("fill", None), paint("stroke", number("stroke-width")));
    fill.into_iter().chain(line).collect()
}

/// A colour of the theme, such as `--ink`.
pub fn theme(name: &str) -> Rgb {
    property(&[], name)
        .and_then(|value| colour(&[], &value))
        .unwrap_or_default()
}

/// The value for the last of the classes that has one, or else for the root.
fn property(classes: &[&str], name: &str) -> Option<String> {
    let selectors = classes.iter().rev().map(|class| format!(".{class}"));
    let mut value = selectors
        .chain([":root".into()])
        .find_map(|selector| declared(&selector, name))?
        .to_owned();
    while let Some((before, rest)) = value.split_once("var(") {
        let (variable, after) = rest.split_once(')')?;
        value = format!("{before}{}{after}", property(classes, variable)?);
    }
    Some(value)
}

/// The first declaration for a selector. The dark theme's come later.
fn declared(selector: &str, name: &str) -> Option<&'static str> {
    let rules = CSS.split('}').filter_map(|rule| rule.split_once('{'));
    rules
        .filter(|(selectors, _)| {
            selectors
                .split(',')
                .any(|one| one.trim_end().ends_with(selector))
        })
        .flat_map(|(_, block)| block.split(';'))
        .find_map(|declaration| declaration.trim().strip_prefix(name)?.strip_prefix(": "))
}

fn colour(classes: &[&str], value: &str) -> Option<Rgb> {
    if value == "currentColor" {
        return colour(classes, &property(classes, "color")?);
    }
    let [_, red, green, blue] = u32::from_str_radix(value.strip_prefix('#')?, 16)
        .ok()?
        .to_be_bytes();
    Some([red, green, blue])
}

#[test]
fn every_shape_has_a_paint_in_the_style_sheet() {
    assert!(shapes().len() > 10);
    for (class, _) in shapes().values().flatten() {
        assert!(!paints(&["player-1", class]).is_empty(), "{class}");
    }
    let trail = paints(&["player-2", "trail"]);
    assert_eq!(
        (trail[0].colour, trail[0].opacity),
        (theme("--player-2"), 60)
    );
    assert_eq!(paints(&["ship"])[0].colour, [0x0b, 0x66, 0xd0]);
}
