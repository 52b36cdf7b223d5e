//! Letters as outlines, so that a picture needs no installed font.

use std::fmt::Write;

use ttf_parser::{Face, OutlineBuilder};

/// `font/LICENSE` says what this is, and how it was made.
const FONT: &[u8] = include_bytes!("font/letters.ttf");

/// The units of an outline that make the font's size.
pub const EM: f32 = 2048.0;

/// A letter's path, with its baseline at 0, and how far the next letter begins from it.
pub fn letter(symbol: char) -> Option<(String, f32)> {
    let face = Face::parse(FONT, 0).ok()?;
    let (glyph, mut path) = (face.glyph_index(symbol)?, Path::default());
    face.tables().glyf?.outline(glyph, &mut path);
    Some((path.0, face.glyph_hor_advance(glyph)?.into()))
}

/// In a font y grows upwards, and in a picture downwards. Writing to a string cannot fail.
#[derive(Default)]
struct Path(String);

impl OutlineBuilder for Path {
    fn move_to(&mut self, x: f32, y: f32) {
        let _ = write!(self.0, "M{x} {}", -y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let _ = write!(self.0, "L{x} {}", -y);
    }

    fn quad_to(&mut self, x1: f32, y1: f32, x: f32, y: f32) {
        let _ = write!(self.0, "Q{x1} {} {x} {}", -y1, -y);
    }

    fn curve_to(&mut self, x1: f32, y1: f32, x2: f32, y2: f32, x: f32, y: f32) {
        let _ = write!(self.0, "C{x1} {} {x2} {} {x} {}", -y1, -y2, -y);
    }

    fn close(&mut self) {
        self.0.push('z');
    }
}
