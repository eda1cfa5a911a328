//! A picture whose pixels are the ground or the road: how a preset keeps it, the test of a pixel, and a magnifier.

use std::io::Cursor;

use base64::{Engine, prelude::BASE64_STANDARD};
use glam::{DVec2, IVec2, dvec2, ivec2};
use image::{
    ColorType, ImageDecoder, ImageEncoder,
    codecs::png::{CompressionType, FilterType, PngDecoder, PngEncoder},
};

use crate::{
    draw::{Anchor, Camera, Drawing, View},
    formula::{Probe, formula},
    geometry::{Grid, Mask, cells_between},
    lab::{Fault, ImportedMap, MapSource, Overlay},
    schema::{Ink, Quantity, Reading, Rgb, quantities, toy},
};

pub const MAGNIFIER: Overlay = Overlay { key: "pixel", label: "The pixel under test", on_at_start: false };
pub const CLEAR: [u8; 4] = [0; 4];

quantities! {
    red: "Red", "R", "", ink(Ink::Red);
    green: "Green", "G", "", ink(Ink::Green);
    blue: "Blue", "B", "", ink(Ink::Blue);
    opacity: "Alpha of the pixel, from 0 to 255", "A", "";
}

formula!(
    /// A pixel is four bytes: red, green, blue and alpha. Only alpha, its opacity, says whether it counts.
    #[is("The pixel is solid", r"\text{solid}", "")]
    fn is_solid(opacity: f64) -> bool {
        opacity >= 128.0
    }
);

pub fn opaque(Rgb([r, g, b]): Rgb) -> [u8; 4] {
    [r, g, b, 255]
}

pub fn colour_of([r, g, b, _]: [u8; 4]) -> Rgb {
    Rgb([r, g, b])
}

/// A pixel laid over a background.
pub fn over(pixel: [u8; 4], background: Rgb) -> Rgb {
    background.towards(colour_of(pixel), f64::from(pixel[3]) / 255.0)
}

/// An imported picture as the lines of a preset. Cells with the letter `solid` become opaque, and `fade` changes the rest.
pub fn stored(
    map: &ImportedMap,
    solid: u8,
    fade: impl Fn([u8; 4]) -> [u8; 4],
) -> Result<Vec<String>, String> {
    const LINE: usize = 100;
    let MapSource::Picture(pixels) = &map.source else { return Err("this is not a picture".to_owned()) };
    let pixel = |(&pixel, &letter): (&[u8; 4], &u8)| {
        if letter == solid { opaque(colour_of(pixel)) } else { fade(pixel) }
    };
    let bytes: Vec<u8> = pixels.values().iter().zip(map.cells.values()).flat_map(pixel).collect();
    let (size, mut png) = (pixels.size().as_uvec2(), Vec::new());
    PngEncoder::new_with_quality(&mut png, CompressionType::Best, FilterType::Adaptive)
        .write_image(&bytes, size.x, size.y, ColorType::Rgba8.into())
        .map_err(|cause| cause.to_string())?;
    Ok(png.chunks(LINE / 4 * 3).map(|line| BASE64_STANDARD.encode(line)).collect())
}

/// A preset's picture, enlarged to fit a field of pixels.
pub struct FieldPicture {
    /// With the bottom row first.
    pixels: Grid<[u8; 4]>,
    field: IVec2,
    /// Of the picture's bottom left corner, in the field.
    origin: DVec2,
    scale: f64,
}

impl FieldPicture {
    /// It stands in the middle, and as far up the spare height as `lift` says. No lines give no picture.
    pub fn read(lines: &[String], field: IVec2, lift: f64) -> Result<Option<Self>, Fault> {
        if lines.is_empty() {
            return Ok(None);
        }
        let damaged =
            || Fault::new("picture", "`picture` is not an RGBA PNG in base64; import the picture again");
        let png = BASE64_STANDARD.decode(lines.concat()).map_err(|_| damaged())?;
        let decoder = PngDecoder::new(Cursor::new(png)).map_err(|_| damaged())?;
        let ((width, height), IVec2 { x, y }) = (decoder.dimensions(), field);
        if width > x as u32 || height > y as u32 {
            return Err(Fault::new(
                "picture",
                format!("`picture` is {width} × {height}; the limit is {x} × {y}"),
            ));
        } else if decoder.color_type() != ColorType::Rgba8 {
            return Err(damaged());
        }
        let size = ivec2(width as i32, height as i32);
        let mut pixels = vec![CLEAR; size.element_product() as usize];
        decoder.read_image(pixels.as_flattened_mut()).map_err(|_| damaged())?;
        let scale = (field.as_dvec2() / size.as_dvec2()).min_element();
        let origin = ((field.as_dvec2() - size.as_dvec2() * scale) * dvec2(0.5, lift)).round();
        Ok(Some(Self { pixels: Grid::from_rows(size, pixels).upside_down(), field, origin, scale }))
    }

    /// Of a pixel of the field.
    pub fn at(&self, pixel: IVec2) -> [u8; 4] {
        let inside = (pixel.as_dvec2() + 0.5 - self.origin) / self.scale;
        self.pixels.get(inside.floor().as_ivec2()).unwrap_or(CLEAR)
    }

    pub fn solid(&self) -> Mask {
        self.mask(|alpha| is_solid(Probe::OFF, alpha.into()))
    }

    /// The pixels of the field whose alpha passes a test.
    pub fn mask(&self, test: impl Fn(u8) -> bool) -> Mask {
        let mut mask = Mask::empty(self.field);
        for y in 0..self.field.y {
            let (row, mut x): (Vec<bool>, _) =
                ((0..self.field.x).map(|x| test(self.at(ivec2(x, y))[3])).collect(), 0);
            for run in row.chunk_by(|a, b| a == b) {
                mask.fill_run(x..x + run.len() as i32, y, run[0]);
                x += run.len() as i32;
            }
        }
        mask
    }
}

/// The pixel at a point that a lab tests.
pub struct PixelTest<'a> {
    pub at: DVec2,
    pub pixel_size: f64,
    pub rgba: &'a dyn Fn(IVec2) -> [u8; 4],
    /// What a pixel is called if it is not solid, and if it is.
    pub names: [&'static str; 2],
}

impl PixelTest<'_> {
    /// Runs the test for the math panel, and magnifies its pixels if that overlay is on.
    pub fn show(&self, view: &View, probe: Probe, drawing: &mut Drawing) {
        /// Pixels to each side of the middle one, and the side of each in points.
        const REACH: i32 = 4;
        const CELL: f64 = 10.0;
        const TEXT_WIDTH: f64 = 72.0;
        const GAP: f64 = 7.0;
        let middle = self.pixel_at(self.at);
        let rgba = (self.rgba)(middle);
        let name = self.names[usize::from(is_solid(probe, rgba[3].into()))];
        if !view.shows(MAGNIFIER.key) {
            return;
        }
        let half = (f64::from(REACH) + 0.5) * CELL;
        let seen =
            DVec2::splat((half / CELL * self.pixel_size).max(5.0 / drawing.camera.points_per_unit(view)));
        let place = (middle.as_dvec2() + 0.5) * self.pixel_size;
        drawing.rectangle(place, seen, 0.0).colour(toy::BLACK).width(3.0);
        drawing.rectangle(place, seen, 0.0).colour(toy::YELLOW).width(1.5);

        // In points from the middle of the viewport.
        let mut card = Drawing::new(Camera::with_scale(view, 1.0, DVec2::ZERO), drawing.sky);
        let half_card = dvec2(half + GAP + TEXT_WIDTH / 2.0, half + GAP);
        let centre = self.clearest_place(half_card + GAP, view, &drawing.camera);
        card.rectangle(centre, half_card, 0.0).colour(view.theme.backdrop).width(0.0).fill(0.92);
        let lens = centre - DVec2::X * TEXT_WIDTH / 2.0;
        for offset in cells_between(IVec2::splat(-REACH), IVec2::splat(REACH)) {
            // The chequers of a painting program show through what is transparent.
            let chequer =
                Rgb::hex(if (middle + offset).element_sum() % 2 == 0 { 0xc4c4c4 } else { 0xefefef });
            let square = card.rectangle(lens + offset.as_dvec2() * CELL, DVec2::splat(CELL / 2.0 - 0.3), 0.0);
            square.colour(over((self.rgba)(middle + offset), chequer)).width(0.0).fill(1.0);
        }
        card.rectangle(lens, DVec2::splat(CELL / 2.0), 0.0).colour(toy::BLACK).width(4.0);
        card.rectangle(lens, DVec2::splat(CELL / 2.0), 0.0).colour(toy::YELLOW).width(2.0);
        let line = |row: f64| lens + dvec2(half + 1.0, (2.0 - row) * 18.0);
        let channels: [Quantity; 4] = [red::QUANTITY, green::QUANTITY, blue::QUANTITY, opacity::QUANTITY];
        for ((row, channel), level) in (0..4).zip(channels).zip(rgba) {
            let reading = Reading::new(channel, level.into());
            card.measure(line(row.into()), Anchor::Right, channel.symbol, reading).width(12.0).fill(0.0);
        }
        card.label(line(4.0), Anchor::Right, name).width(12.0).fill(0.0);
        // It must not hide what it magnifies.
        let tested = drawing.camera.on_screen(place.extend(0.0)).map(|at| at * view.size / 2.0);
        if tested.is_some_and(|at| (at - centre).abs().cmplt(half_card + GAP).all()) {
            card.overlay.iter_mut().for_each(|mark| mark.opacity = 0.35);
        }
        drawing.add_inset(card);
    }

    /// Where a card hides the least ground or road, in points from the middle of the viewport.
    fn clearest_place(&self, half_size: DVec2, view: &View, camera: &Camera) -> DVec2 {
        let headroom = DVec2::Y * view.headroom / 2.0;
        let reach = (view.size / 2.0 - headroom - half_size).max(DVec2::ZERO);
        let places =
            [1.0, 0.5, 0.0, -0.5].into_iter().flat_map(|y| [0.0, 0.5, -0.5, 1.0].map(|x| dvec2(x, y)));
        let hidden = |place: &DVec2| {
            let samples = cells_between(ivec2(-4, -3), ivec2(4, 3)).map(|at| at.as_dvec2() / dvec2(4.0, 3.0));
            let points = samples.map(|at| camera.on_plane((place + at * half_size) * 2.0 / view.size));
            points.filter(|&point| is_solid(Probe::OFF, (self.rgba)(self.pixel_at(point))[3].into())).count()
        };
        places.map(|place| (place * reach - headroom).round()).min_by_key(hidden).unwrap_or_default()
    }

    fn pixel_at(&self, point: DVec2) -> IVec2 {
        const FAR: DVec2 = DVec2::splat(1e6);
        (point / self.pixel_size).floor().max(-FAR).min(FAR).as_ivec2()
    }
}
