//! A picture as a map: each pixel is a cell, and its colour is a symbol.

use std::{cmp::Reverse, collections::BTreeSet, io::Cursor, sync::Arc};

use glam::{IVec2, ivec2};
use image::{DynamicImage, ImageDecoder, ImageFormat, ImageReader, ImageResult};

use super::symbols::{MapSymbol, SymbolMap, TRANSPARENT};
use crate::{
    lab::{MapFormat, MapSource},
    schema::{Grid, Rgb},
};

const MOST_PIXELS: u64 = 4096 * 4096;
/// A picture with more has its shades grouped.
const MOST_COLOURS: usize = 16;
/// Shades nearer than this, in levels of 255, may be one colour.
pub const SAME_COLOUR: f64 = 56.0;

pub fn is_picture(bytes: &[u8]) -> bool {
    match image::guess_format(bytes) {
        // A row of text may begin with BM too.
        Ok(ImageFormat::Bmp) => bytes.contains(&0),
        format => format.is_ok_and(|format| format.reading_enabled()),
    }
}

pub fn distance(a: Rgb, b: Rgb) -> f64 {
    255.0 * a.channels().distance(b.channels())
}

pub fn read(bytes: &[u8], format: &MapFormat) -> Result<SymbolMap, String> {
    let damaged = |cause: image::ImageError| format!("the picture cannot be read: {cause}");
    let reader = ImageReader::with_format(Cursor::new(bytes), image::guess_format(bytes).map_err(damaged)?);
    let decoder = reader.into_decoder().map_err(damaged)?;
    let (width, height) = decoder.dimensions();
    if !(1..=MOST_PIXELS).contains(&(u64::from(width) * u64::from(height))) {
        return Err(format!("the picture is {width} × {height}; the limit is as many pixels as 4096 × 4096"));
    }
    let pixels = decode(decoder).map_err(damaged)?;
    let size = if format.keeps_picture {
        let scale = (format.largest.as_dvec2() / pixels.size().as_dvec2()).min_element().min(1.0);
        (pixels.size().as_dvec2() * scale).round().as_ivec2().max(IVec2::ONE)
    } else {
        pixels.size() / block_size(&pixels)
    };
    let pixels = if size == pixels.size() { pixels } else { pixels.resized(size) };
    Ok(SymbolMap {
        size,
        symbols: colours(&pixels),
        source: MapSource::Picture(Arc::new(pixels)),
        has_layers: false,
    })
}

/// The right way up, though a camera may have been held sideways.
fn decode(mut decoder: impl ImageDecoder) -> ImageResult<Grid<[u8; 4]>> {
    let orientation = decoder.orientation()?;
    let mut picture = DynamicImage::from_decoder(decoder)?;
    picture.apply_orientation(orientation);
    let picture = picture.into_rgba8();
    let size = ivec2(picture.width() as i32, picture.height() as i32);
    Ok(Grid::from_rows(size, picture.as_chunks().0.to_vec()))
}

/// The side of the squares of one colour that an enlarged picture is made of.
fn block_size(pixels: &Grid<[u8; 4]>) -> i32 {
    let size = pixels.size();
    let fits = |&side: &i32| {
        size % side == IVec2::ZERO
            && pixels.cells().all(|(at, pixel)| pixels.get(at / side * side) == Some(pixel))
    };
    (2..=size.min_element() / 2).rev().find(fits).unwrap_or(1)
}

/// The commonest first.
fn colours(pixels: &Grid<[u8; 4]>) -> Vec<MapSymbol> {
    let opaque = |&[r, g, b, alpha]: &[u8; 4]| (alpha >= 128).then_some([r, g, b]);
    let runs = || pixels.values().chunk_by(|a, b| a == b);
    // Like shades are counted in one bin, and one of them stands for it.
    let (mut exact, mut bins) = (BTreeSet::new(), vec![(0, [0; 3]); 1 << 15]);
    let bin = |colour: [u8; 3]| colour.iter().fold(0, |bin, &level| bin << 5 | usize::from(level >> 3));
    for run in runs() {
        let Some(colour) = opaque(&run[0]) else { continue };
        if exact.len() <= MOST_COLOURS {
            exact.insert(colour);
        }
        let (count, shade) = &mut bins[bin(colour)];
        // A long run is a truer sample than a blurred edge.
        if *count == 0 || run.len() > 8 {
            *shade = colour;
        }
        *count += run.len();
    }
    let is_exact = exact.len() <= MOST_COLOURS;
    let palette: Vec<Rgb> = if is_exact { exact.into_iter().map(Rgb).collect() } else { palette(&bins) };
    let nearest = |colour: [u8; 3]| {
        let gap = |index: &usize| distance(palette[*index], Rgb(colour));
        (0..palette.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0)
    };
    let of_bin: Vec<usize> =
        bins.iter().map(|&(count, shade)| if count > 0 { nearest(shade) } else { 0 }).collect();
    let symbol = |&colour: &Rgb| {
        let [r, g, b] = colour.0;
        MapSymbol { name: format!("#{r:02x}{g:02x}{b:02x}"), colour: Some(colour), cells: Vec::new() }
    };
    let mut symbols: Vec<MapSymbol> = palette.iter().map(symbol).collect();
    symbols.push(MapSymbol { name: TRANSPARENT.to_owned(), colour: None, cells: Vec::new() });
    let mut first = 0;
    for run in runs() {
        let index = match opaque(&run[0]) {
            Some(colour) if is_exact => palette.partition_point(|it| it.0 < colour),
            Some(colour) => of_bin[bin(colour)],
            None => palette.len(),
        };
        symbols[index].cells.extend(first..first + run.len() as u32);
        first += run.len() as u32;
    }
    symbols.retain(|symbol| !symbol.cells.is_empty());
    symbols.sort_by_key(|symbol| Reverse(symbol.cells.len()));
    symbols
}

/// The popularity algorithm: the commonest shades that are unlike each other.
fn palette(bins: &[(usize, [u8; 3])]) -> Vec<Rgb> {
    let mut shades: Vec<_> = bins.iter().filter(|(count, _)| *count > 0).collect();
    shades.sort_by_key(|(count, _)| Reverse(*count));
    let mut palette: Vec<Rgb> = Vec::new();
    for &(_, shade) in shades {
        if palette.len() < MOST_COLOURS && palette.iter().all(|&it| distance(it, Rgb(shade)) > SAME_COLOUR) {
            palette.push(Rgb(shade));
        }
    }
    palette
}
