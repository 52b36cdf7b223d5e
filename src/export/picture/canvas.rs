//! Turns a drawing into pixels. Each pixel is an index into a palette, as PNG and GIF store it.

use std::ops::Range;

use rustc_hash::FxHashMap;
use zeno::{Cap, Join, Mask, Stroke, Transform};

use super::drawing::Layer;
use super::style::Rgb;

/// The palette's first entry is no colour. In a GIF it leaves a pixel as it was.
pub const TRANSPARENT: u8 = 0;
const BACKGROUND: u8 = 1;
/// The pixels at the edge of a shape reuse a colour that is at most this far away, as the sum of the
/// squared differences. That keeps the palette within its 256 entries.
const NEAR: u32 = 150;

#[derive(Clone)]
pub struct Area {
    pub cols: Range<i32>,
    pub rows: Range<i32>,
}

impl Area {
    pub fn of_size((width, height): (i32, i32)) -> Self {
        Self {
            cols: 0..width,
            rows: 0..height,
        }
    }

    pub fn within(&self, other: &Self) -> Self {
        let common = |a: &Range<i32>, b: &Range<i32>| a.start.max(b.start)..a.end.min(b.end);
        Self {
            cols: common(&self.cols, &other.cols),
            rows: common(&self.rows, &other.rows),
        }
    }

    pub fn around(&self, other: &Self) -> Self {
        let both = |a: &Range<i32>, b: &Range<i32>| a.start.min(b.start)..a.end.max(b.end);
        Self {
            cols: both(&self.cols, &other.cols),
            rows: both(&self.rows, &other.rows),
        }
    }

    pub fn pixels(&self) -> usize {
        self.cols.len() * self.rows.len()
    }
}

pub struct Canvas {
    pub palette: Vec<Rgb>,
    /// Pixels for each unit of a drawing.
    zoom: i32,
    /// How many steps there are from a pixel that a shape misses to one that it covers.
    levels: u32,
    /// What a colour of some strength gives on an entry of the palette.
    blends: FxHashMap<(u8, Rgb, u8), u8>,
}

impl Canvas {
    pub fn new(background: Rgb, zoom: i32, levels: u32) -> Self {
        Self {
            palette: vec![background; 2],
            zoom,
            levels,
            blends: FxHashMap::default(),
        }
    }

    /// The pixels of an area, row by row.
    pub fn render(&mut self, layers: &[Layer], area: &Area) -> Vec<u8> {
        let mut pixels = vec![BACKGROUND; area.pixels()];
        let index_in = |area: &Area, col: i32, row: i32| {
            (row - area.rows.start) as usize * area.cols.len() + (col - area.cols.start) as usize
        };
        for layer in layers {
            let (mask, covered) = self.mask(layer);
            let common = covered.within(area);
            // Neighbouring pixels are mostly alike, so the last blend is kept at hand.
            let mut last = (TRANSPARENT, 0, TRANSPARENT);
            for row in common.rows.filter(|_| !common.cols.is_empty()) {
                let from = &mask[index_in(&covered, common.cols.start, row)..][..common.cols.len()];
                let to = &mut pixels[index_in(area, common.cols.start, row)..];
                for (pixel, &coverage) in to
                    .iter_mut()
                    .zip(from)
                    .filter(|(_, coverage)| **coverage > 0)
                {
                    if (last.0, last.1) != (*pixel, coverage) {
                        last = (*pixel, coverage, self.blend(*pixel, layer, coverage));
                    }
                    *pixel = last.2;
                }
            }
        }
        pixels
    }

    /// How much of each pixel a layer covers, and where those pixels are.
    pub fn mask<'a>(&self, Layer { outline, at, .. }: &'a Layer) -> (&'a [u8], Area) {
        let (mask, placement) = outline.mask.get_or_init(|| {
            let scale = outline.scale * self.zoom as f32;
            let mut mask = Mask::new(outline.path.as_str());
            if let Some(width) = outline.line_width {
                mask.style(*Stroke::new(width).cap(Cap::Round).join(Join::Round));
            }
            mask.transform(Some(Transform::scale(scale, scale)))
                .render()
        });
        let (left, top) = (
            at.0 * self.zoom + placement.left,
            at.1 * self.zoom + placement.top,
        );
        let area = Area {
            cols: left..left + placement.width as i32,
            rows: top..top + placement.height as i32,
        };
        (mask, area)
    }

    fn blend(&mut self, under: u8, layer: &Layer, coverage: u8) -> u8 {
        let level = (u32::from(coverage) * self.levels + 127) / 255;
        let strength = level * u32::from(layer.opacity) / self.levels;
        let key = (under, layer.colour, strength as u8);
        if let Some(&known) = self.blends.get(&key) {
            return known;
        }
        let old = self.palette[usize::from(under)];
        let mixed = [0, 1, 2].map(|part| {
            ((u32::from(layer.colour[part]) * strength + u32::from(old[part]) * (100 - strength))
                / 100) as u8
        });
        let index = self.index_of(mixed, if level == self.levels { 0 } else { NEAR });
        self.blends.insert(key, index);
        index
    }

    fn index_of(&mut self, colour: Rgb, tolerance: u32) -> u8 {
        let distance = |other: &Rgb| -> u32 {
            colour
                .iter()
                .zip(other)
                .map(|(a, b)| u32::from(a.abs_diff(*b)).pow(2))
                .sum()
        };
        let entries = self
            .palette
            .iter()
            .map(distance)
            .zip(0..=u8::MAX)
            .skip(BACKGROUND.into());
        let (least, nearest) = entries.min().unwrap_or((0, BACKGROUND));
        // The last entries are kept for colours that fill whole areas.
        let room = if tolerance == 0 { 256 } else { 224 };
        if least <= tolerance || self.palette.len() >= room {
            return nearest;
        }
        self.palette.push(colour);
        (self.palette.len() - 1) as u8
    }
}
