//! Puts shapes and words on a drawing, and keeps each outline for the next time that it is drawn.

use std::cell::OnceCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::drawing::{Layer, Outline};
use super::font::{self, EM};
use super::style::{self, Paint, Rgb};

/// A letter's outline and its width.
type Letter = (Rc<Outline>, f32);

pub struct Pen {
    pub layers: Vec<Layer>,
    shapes: Rc<BTreeMap<char, Vec<(String, String)>>>,
    /// By the path, and the bits of the scale and of the line's width.
    outlines: FxHashMap<(String, u32, Option<u32>), Rc<Outline>>,
    paints: FxHashMap<String, Rc<[Paint]>>,
    /// By the letter and its size. `None` for one that the font lacks.
    letters: FxHashMap<(char, i32), Option<Letter>>,
}

impl Pen {
    pub fn new() -> Self {
        Self {
            layers: Vec::new(),
            shapes: Rc::new(style::shapes()),
            outlines: FxHashMap::default(),
            paints: FxHashMap::default(),
            letters: FxHashMap::default(),
        }
    }

    /// Draws a path as the style sheet says for these classes, which have spaces between them.
    pub fn path(&mut self, path: &str, classes: &str, at: (i32, i32), scale: i32) {
        let look_up = || style::paints(&Vec::from_iter(classes.split(' '))).into();
        for paint in Rc::clone(self.paints.entry(classes.into()).or_insert_with(look_up)).iter() {
            let outline = self.outline(path.into(), scale as f32, paint.line_width);
            self.layers.push(Layer {
                outline,
                at,
                colour: paint.colour,
                opacity: paint.opacity,
            });
        }
    }

    /// Draws the app's shape for a glyph, if it has one.
    pub fn shape(&mut self, glyph: char, centre: (i32, i32), cell: i32) {
        for (class, path) in Rc::clone(&self.shapes).get(&glyph).into_iter().flatten() {
            self.path(path, class, centre, cell);
        }
    }

    pub fn player(&mut self, digit: char, (x, y): (i32, i32), cell: i32) {
        for (class, path) in Rc::clone(&self.shapes).get(&'p').into_iter().flatten() {
            self.path(path, &format!("{class} player-{digit}"), (x, y), cell);
        }
        self.centred(
            &digit.to_string(),
            (x, y),
            cell * 3 / 5,
            style::theme("--panel"),
        );
    }

    /// Writes from the left end of a baseline. A letter that the font lacks is left out.
    pub fn text(&mut self, text: &str, (left, y): (i32, i32), size: i32, colour: Rgb) {
        let mut x = left as f32;
        for symbol in text.chars() {
            if let Some((outline, width)) = self.letter(symbol, size) {
                if !outline.path.is_empty() {
                    self.layers.push(Layer {
                        outline,
                        at: (x.round() as i32, y),
                        colour,
                        opacity: 100,
                    });
                }
                x += width;
            }
        }
    }

    /// Writes digits around a point.
    pub fn centred(&mut self, digits: &str, (x, y): (i32, i32), size: i32, colour: Rgb) {
        let left = x - self.width(digits, size).unwrap_or_default() / 2;
        self.text(digits, (left, y + size * 3 / 8), size, colour);
    }

    /// `None` if the font lacks one of the letters.
    pub fn width(&mut self, text: &str, size: i32) -> Option<i32> {
        let widths = text
            .chars()
            .map(|symbol| Some(self.letter(symbol, size)?.1));
        Some(widths.sum::<Option<f32>>()?.round() as i32)
    }

    fn letter(&mut self, symbol: char, size: i32) -> Option<Letter> {
        if let Some(known) = self.letters.get(&(symbol, size)) {
            return known.clone();
        }
        let scale = size as f32 / EM;
        let made = font::letter(symbol)
            .map(|(path, width)| (self.outline(path, scale, None), width * scale));
        self.letters.insert((symbol, size), made.clone());
        made
    }

    fn outline(&mut self, path: String, scale: f32, line_width: Option<f32>) -> Rc<Outline> {
        let known = self
            .outlines
            .entry((path, scale.to_bits(), line_width.map(f32::to_bits)));
        Rc::clone(known.or_insert_with_key(|(path, ..)| {
            Rc::new(Outline {
                path: path.clone(),
                scale,
                line_width,
                mask: OnceCell::new(),
            })
        }))
    }
}
