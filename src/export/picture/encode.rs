//! Writes drawings as PNG and as GIF.

use rustc_hash::FxHashSet;

use super::canvas::{Area, Canvas, TRANSPARENT};
use super::drawing::{Drawing, Layer};

/// A still picture has twice the pixels each way, to stay sharp on a projector.
const STILL_ZOOM: i32 = 2;
/// In hundredths of a second. Browsers play a shorter frame slowly.
const SHORTEST_DELAY: u16 = 2;
/// Two changes share a frame if that adds no more than this many pixels to it.
const WASTED_PIXELS: usize = 20_000;

pub fn png(drawing: &Drawing) -> Result<Vec<u8>, png::EncodingError> {
    let size = (drawing.size.0 * STILL_ZOOM, drawing.size.1 * STILL_ZOOM);
    let mut canvas = Canvas::new(drawing.background, STILL_ZOOM, 6);
    let pixels = canvas.render(&drawing.layers, &Area::of_size(size));
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, size.0 as u32, size.1 as u32);
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_filter(png::Filter::NoFilter);
    encoder.set_palette(canvas.palette.as_flattened());
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&pixels)?;
    writer.finish()?;
    Ok(bytes)
}

/// A GIF that stores only what changes from one drawing to the next.
pub struct Animation {
    canvas: Canvas,
    /// The size of the largest drawing so far.
    size: (i32, i32),
    shown: Vec<Layer>,
    frames: Vec<gif::Frame<'static>>,
    first: Drawing,
    first_delay: u16,
}

impl Animation {
    pub fn new(first: Drawing, delay: u16) -> Self {
        Self {
            canvas: Canvas::new(first.background, 1, 2),
            size: first.size,
            shown: first.layers.clone(),
            frames: Vec::new(),
            first,
            first_delay: delay,
        }
    }

    /// Shows a drawing for so many hundredths of a second.
    pub fn add(&mut self, drawing: Drawing, delay: u16) {
        self.size = (
            self.size.0.max(drawing.size.0),
            self.size.1.max(drawing.size.1),
        );
        for area in self.changed_areas(&drawing.layers) {
            let old = self.canvas.render(&self.shown, &area);
            let whole = self.canvas.render(&drawing.layers, &area);
            let mut new = whole.clone();
            // Long runs of one value take the least room, so a run goes on wherever it may.
            let mut last = TRANSPARENT;
            for (pixel, old) in new.iter_mut().zip(old) {
                if *pixel == old && *pixel != last {
                    *pixel = TRANSPARENT;
                }
                last = *pixel;
            }
            // Where a piece has left, plain floor takes less room than the piece's silhouette.
            let frames = [new, whole].map(|pixels| frame(&area, pixels, SHORTEST_DELAY));
            self.frames
                .extend(frames.into_iter().min_by_key(|frame| frame.buffer.len()));
        }
        self.hold(delay);
        self.shown = drawing.layers;
    }

    fn hold(&mut self, delay: u16) {
        let last = self
            .frames
            .last_mut()
            .map_or(&mut self.first_delay, |frame| &mut frame.delay);
        *last = last.saturating_add(delay);
    }

    /// One frame for changes that are far apart would be mostly empty, and still take room.
    fn changed_areas(&self, layers: &[Layer]) -> Vec<Area> {
        let keys = |layers: &[Layer]| layers.iter().map(Layer::key).collect::<FxHashSet<_>>();
        let (old, new) = (keys(&self.shown), keys(layers));
        let changed = self
            .shown
            .iter()
            .chain(layers)
            .filter(|layer| old.contains(&layer.key()) != new.contains(&layer.key()));
        let mut areas: Vec<Area> = Vec::new();
        for layer in changed {
            let mut area = self.canvas.mask(layer).1.within(&Area::of_size(self.size));
            let is_near = |one: &Area, other: &Area| {
                one.around(other).pixels() <= one.pixels() + other.pixels() + WASTED_PIXELS
                    || one.within(other).pixels() > 0
            };
            while let Some(index) = areas.iter().position(|other| is_near(&area, other)) {
                area = area.around(&areas.swap_remove(index));
            }
            areas.push(area);
        }
        areas.retain(|area| area.pixels() > 0);
        areas
    }

    /// The last drawing stays for `delay` more, before the animation begins again.
    pub fn finish(mut self, delay: u16) -> Result<Vec<u8>, gif::EncodingError> {
        self.hold(delay);
        let whole = Area::of_size(self.size);
        let first = frame(
            &whole,
            self.canvas.render(&self.first.layers, &whole),
            self.first_delay,
        );
        let (width, height) = (self.size.0 as u16, self.size.1 as u16);
        let mut encoder = gif::Encoder::new(
            Vec::new(),
            width,
            height,
            self.canvas.palette.as_flattened(),
        )?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        for frame in [&first].into_iter().chain(&self.frames) {
            encoder.write_lzw_pre_encoded_frame(frame)?;
        }
        encoder.into_inner()
    }
}

fn frame(area: &Area, pixels: Vec<u8>, delay: u16) -> gif::Frame<'static> {
    let mut frame = gif::Frame {
        left: area.cols.start as u16,
        top: area.rows.start as u16,
        width: area.cols.len() as u16,
        height: area.rows.len() as u16,
        delay,
        transparent: Some(TRANSPARENT),
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels.into(),
        ..gif::Frame::default()
    };
    frame.make_lzw_pre_encoded();
    frame
}
