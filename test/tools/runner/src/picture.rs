//! A buffer as a PNG image: saved, or compared with a reference.

use crate::spec::buffer::Buffer;
use crate::spec::format::Number;
use anyhow::{Context, Result, bail, ensure};
use std::{fs::File, io::BufReader};

/// How far a channel may be off, of 255, before the eye can tell.
const VISIBLE_STEP: u8 = 2;

/// Rasterisers may disagree on a few pixels at the edges of triangles.
const DIFFERENT_PERCENT: f64 = 0.2;

/// Eight-bit RGBA, from the top left.
pub struct Picture {
    width: u32,
    height: u32,
    pixels: Vec<u8>,
}

impl Picture {
    /// From four floats a pixel, or one word with red in its low byte.
    pub fn of(buffer: &Buffer) -> Result<Self> {
        let Buffer { name, format, channels, slots, texture } = buffer;
        let [width, height, _] = texture.with_context(|| format!("{name} has no width"))?.size;
        let byte = |bits: u64| (format.float(bits) * 255.0).round() as u8;
        let mut pixels = match (format.number, format.size, channels) {
            (Number::Float, _, 4) => format.decode(&slots[0]).map(byte).collect(),
            (Number::Unsigned | Number::Hex, 4, 1) => slots[0].clone(),
            _ => bail!("a pixel of {name} is neither four floats nor one word"),
        };
        pixels.resize((width * height) as usize * 4, 0);
        Ok(Self { width, height, pixels })
    }

    pub fn load(path: &str) -> Result<Self> {
        let mut decoder = png::Decoder::new(BufReader::new(File::open(path)?));
        decoder.set_transformations(png::Transformations::STRIP_16 | png::Transformations::ALPHA);
        let mut reader = decoder.read_info()?;
        let mut pixels = vec![0; reader.output_buffer_size().context("the image is too large")?];
        let frame = reader.next_frame(&mut pixels)?;
        ensure!(frame.color_type == png::ColorType::Rgba, "the image is not in colour");
        Ok(Self { width: frame.width, height: frame.height, pixels })
    }

    pub fn save(&self, path: &str) -> Result<()> {
        let mut encoder = png::Encoder::new(File::create(path)?, self.width, self.height);
        encoder.set_color(png::ColorType::Rgba);
        let mut writer = encoder.write_header()?;
        writer.write_image_data(&self.pixels)?;
        Ok(writer.finish()?)
    }

    /// How this differs from a reference, if visibly.
    pub fn mismatch(&self, reference: &Self) -> Option<String> {
        let Self { width, height, .. } = *reference;
        if (self.width, self.height) != (width, height) {
            return Some(format!("the reference has another size, {width} by {height}"));
        }
        let differs = |(ours, theirs): &(&[u8], &[u8])| {
            ours.iter().zip(*theirs).any(|(x, y)| x.abs_diff(*y) > VISIBLE_STEP)
        };
        let count = self.pixels.chunks(4).zip(reference.pixels.chunks(4)).filter(differs).count();
        let percent = 100.0 * count as f64 / f64::from(width * height);
        (percent > DIFFERENT_PERCENT).then(|| format!("{percent:.2}% of the pixels differ"))
    }
}
