//! A picture as a PNG, and a run as a GIF.

use std::io::{BufWriter, Write};

use anyhow::Result;
use egui::ColorImage;

use crate::schema::STEPS_PER_SECOND;

pub const LARGEST_SIDE: u32 = 8192;

fn rgb(picture: &ColorImage) -> Vec<u8> {
    picture.pixels().iter().flat_map(|pixel| [pixel.r(), pixel.g(), pixel.b()]).collect()
}

pub fn write_png(out: impl Write, picture: &ColorImage) -> Result<()> {
    let mut encoder = png::Encoder::new(out, picture.width() as u32, picture.height() as u32);
    encoder.set_color(png::ColorType::Rgb);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgb(picture))?;
    Ok(writer.finish()?)
}

/// A film from step 0 to `last_step`. `picture_at` is asked for the picture at each step that it shows, in order.
pub async fn write_gif(
    out: impl Write,
    last_step: u64,
    mut picture_at: impl AsyncFnMut(u64) -> Result<ColorImage>,
) -> Result<()> {
    /// A whole number of steps and of GIF's hundredths of a second, so the film runs in real time.
    const FRAMES_PER_SECOND: u64 = 20;
    /// Of the palette search, from 1 (best) to 30.
    const QUANTIZER_SPEED: i32 = 12;
    let mut frame_at = async |step| {
        let picture = picture_at(step).await?;
        let (width, height) = (picture.width() as u16, picture.height() as u16);
        let frame = gif::Frame::from_rgb_speed(width, height, &rgb(&picture), QUANTIZER_SPEED);
        anyhow::Ok(gif::Frame { delay: (100 / FRAMES_PER_SECOND) as u16, ..frame })
    };
    let first = frame_at(0).await?;
    let mut encoder = gif::Encoder::new(BufWriter::new(out), first.width, first.height, &[])?;
    encoder.set_repeat(gif::Repeat::Infinite)?;
    encoder.write_frame(&first)?;
    let stride = STEPS_PER_SECOND / FRAMES_PER_SECOND;
    for index in 1..=last_step.div_ceil(stride) {
        encoder.write_frame(&frame_at((index * stride).min(last_step)).await?)?;
    }
    Ok(encoder.into_inner()?.flush()?)
}
