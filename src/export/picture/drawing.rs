//! A picture as a list of outlines in colours, which becomes SVG or pixels.

use std::cell::OnceCell;
use std::fmt::Write;
use std::rc::Rc;

use super::style::Rgb;

/// A path in SVG's notation. It is shared by all the places where it is drawn, so that it is turned
/// into pixels only once.
pub struct Outline {
    pub path: String,
    /// Pixels for each unit of the path.
    pub scale: f32,
    /// Without one, the path is filled.
    pub line_width: Option<f32>,
    pub mask: OnceCell<(Vec<u8>, zeno::Placement)>,
}

#[derive(Clone)]
pub struct Layer {
    pub outline: Rc<Outline>,
    /// The pixel at which the path has its origin.
    pub at: (i32, i32),
    pub colour: Rgb,
    /// In hundredths.
    pub opacity: u8,
}

impl Layer {
    /// Equal for two layers that look the same.
    pub fn key(&self) -> (*const Outline, (i32, i32), Rgb, u8) {
        (
            Rc::as_ptr(&self.outline),
            self.at,
            self.colour,
            self.opacity,
        )
    }
}

pub struct Drawing {
    pub size: (i32, i32),
    pub background: Rgb,
    /// From the bottom up.
    pub layers: Vec<Layer>,
    /// What the picture says in words.
    pub description: String,
}

impl Drawing {
    pub fn to_svg(&self) -> String {
        let hex = |[red, green, blue]: Rgb| format!("#{red:02x}{green:02x}{blue:02x}");
        let (width, height) = self.size;
        let title = self
            .description
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;");
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
             viewBox=\"0 0 {width} {height}\" role=\"img\" stroke-linecap=\"round\" stroke-linejoin=\"round\">\n\
             <title>{title}</title>\n<rect width=\"{width}\" height=\"{height}\" fill=\"{}\"/>\n",
            hex(self.background)
        );
        for Layer {
            outline,
            at: (x, y),
            colour,
            opacity,
        } in &self.layers
        {
            let mut paint = match outline.line_width {
                Some(width) => format!(
                    "fill=\"none\" stroke=\"{}\" stroke-width=\"{width}\"",
                    hex(*colour)
                ),
                None => format!("fill=\"{}\"", hex(*colour)),
            };
            // Writing to a string cannot fail.
            if *opacity < 100 {
                let _ = write!(paint, " opacity=\"0.{opacity:02}\"");
            }
            let Outline { path, scale, .. } = &**outline;
            let _ = writeln!(
                svg,
                "<path transform=\"translate({x} {y}) scale({scale})\" {paint} d=\"{path}\"/>"
            );
        }
        svg + "</svg>\n"
    }
}
