//! The followed triangle, magnified, as a rasteriser fills it.

use glam::{DVec2, DVec3, dvec2};

use super::{
    interpolation::{weight_0, weight_1, weight_2},
    triangle::FollowedTriangle,
};
use crate::{
    draw::{Anchor, Camera, Drawing, Texture, View},
    formula::Probe,
    schema::{Ink, Quantity, Reading, Rgb, toy},
};

/// The most squares along the triangle. A larger one shows only every third pixel, or fifth, and so on.
const MOST_SQUARES: f64 = 18.0;
const WEIGHTS: [(&str, Quantity); 3] =
    [("b₀", weight_0::QUANTITY), ("b₁", weight_1::QUANTITY), ("b₂", weight_2::QUANTITY)];

/// Maps one rectangle into another, as large as fits.
#[derive(Clone, Copy)]
struct Magnification {
    from: DVec2,
    to: DVec2,
    /// Negative along an axis that is turned over.
    scale: DVec2,
}

impl Magnification {
    fn new([min, max]: [DVec2; 2], [low, high]: [DVec2; 2], flip: DVec2) -> Self {
        let scale = ((high - low) / (max - min)).min_element().max(1e-9) * flip;
        Self { from: min.midpoint(max), to: low.midpoint(high), scale }
    }

    fn of(self, at: DVec2) -> DVec2 {
        self.to + (at - self.from) * self.scale
    }
}

/// Squares around the triangle, each of which stands for the pixel at its centre.
struct PixelGrid {
    bounds: [DVec2; 2],
    /// Odd, so that a square's centre is a pixel's.
    stride: f64,
}

impl PixelGrid {
    fn around([a, b, c]: [DVec2; 3]) -> Self {
        let (min, max) = (a.min(b).min(c), a.max(b).max(c));
        let stride = (((max - min).max_element() / MOST_SQUARES - 1.0) / 2.0).ceil() * 2.0 + 1.0;
        Self {
            bounds: [(min / stride).floor() - 1.0, (max / stride).ceil() + 1.0].map(|at| at * stride),
            stride,
        }
    }

    /// Row by row from the top, as they are filled.
    fn centres(&self) -> impl Iterator<Item = DVec2> {
        let count = ((self.bounds[1] - self.bounds[0]) / self.stride).round().as_uvec2();
        let places = (0..count.y)
            .flat_map(move |row| (0..count.x).map(move |column| dvec2(column.into(), row.into())));
        places.map(|place| self.bounds[0] + (place + 0.5) * self.stride)
    }
}

/// Runs the formulas for the pixel that is being filled, or is under the pointer, and marks it in `picture` too.
pub fn draw(triangle: &FollowedTriangle, picture: &mut Drawing, view: &View, probe: Probe) -> Drawing {
    let mut drawing = Drawing::new(Camera::with_scale(view, 1.0, view.size / 2.0), view.theme.backdrop);
    let caption = dvec2(view.size.x / 2.0, view.size.y - view.headroom - 18.0);
    let area = triangle.double_area(Probe::OFF);
    let remark = if triangle.corners.iter().any(|corner| corner.clip.z < -corner.clip.w) {
        Some("The near plane cuts this triangle.")
    } else {
        (area == 0.0 || area < 0.0 && !triangle.model.two_sided)
            .then_some("This triangle faces away, so it is culled.")
    };
    if let Some(remark) = remark {
        drawing.label(view.size / 2.0, Anchor::Centre, remark);
        return drawing;
    }

    let (mut room, margin) = ([DVec2::ZERO, view.size.with_y(caption.y)], dvec2(18.0, 22.0));
    let texture_room = triangle.model.sampler.map(|_| split_off(&mut room));
    let inside = |[low, high]: [DVec2; 2]| [low + margin + 3.0, high - margin - 3.0];
    let corners = triangle.corners.map(|corner| corner.pixel);
    let grid = PixelGrid::around(corners);
    let magnified = Magnification::new(grid.bounds, inside(room), dvec2(1.0, -1.0));
    let half_square = DVec2::splat(grid.stride * magnified.scale.x / 2.0);
    let is_covered = |&at: &DVec2| triangle.weights(Probe::OFF, at).min_element() >= 0.0;
    let covered: Vec<DVec2> = grid.centres().filter(is_covered).collect();

    // The finished triangle stands for two seconds.
    let (rate, count) = (triangle.frame.k.fill_rate, covered.len());
    let filled = ((triangle.frame.time * rate) % (count as f64 + 2.0 * rate)) as usize + 1;
    let pointer = view.pointer.map(|at| (at + 1.0) * view.size / 2.0);
    let pointed = pointer.and_then(|pointer| {
        grid.centres().find(|&at| (magnified.of(at) - pointer).abs().cmple(half_square).all())
    });
    for at in grid.centres() {
        let square =
            drawing.rectangle(magnified.of(at), (half_square - 0.6).max(DVec2::ZERO), 0.0).width(0.0);
        match covered.iter().position(|&it| it == at) {
            Some(turn) => {
                let (weights, w) = triangle.corrected(Probe::OFF, at);
                let colour = Rgb::from_channels(triangle.shade(Probe::OFF, weights, w));
                square.colour(colour).fill(if turn < filled || pointed.is_some() { 1.0 } else { 0.25 })
            }
            None => square.ink(Ink::Muted).fill(0.1),
        };
    }
    draw_corners(&mut drawing, corners.map(|at| magnified.of(at)));
    let words = match grid.stride {
        1.0 => "Each square is one pixel".to_owned(),
        stride => format!("Each square is the middle pixel of {stride} × {stride}"),
    };
    drawing.label(caption, Anchor::Centre, words).ink(Ink::Muted);

    let Some(at) = pointed.or(covered[..filled.min(count)].last().copied()) else { return drawing };
    let subject = [format!("Pixel ({}, {})", at.x.floor(), at.y.floor())];
    let probe = probe.about(&subject);
    let row = [room[0].x, room[1].x].map(|x| dvec2(x, magnified.of(grid.bounds[1]).y - 14.0));
    let weights = triangle.weights(probe, at);
    draw_weights(&mut drawing, corners.map(|at| magnified.of(at)), magnified.of(at), weights, row);
    ring(&mut drawing, magnified.of(at), half_square);
    let size = triangle.frame.view.size;
    let in_picture = (2.0 * at / (size * triangle.frame.view.pixel_ratio).round() - 1.0) * dvec2(1.0, -1.0);
    picture.in_inset(|inset| ring(inset, in_picture, 7.0 / size));
    let place = is_covered(&at).then(|| {
        let (weights, w) = triangle.corrected(probe, at);
        triangle.shade(probe, weights, w);
        triangle.uv(Probe::OFF, weights)
    });
    if let Some((sampler, room)) = triangle.model.sampler.zip(texture_room) {
        draw_texture(&mut drawing, sampler.texture, triangle.corners.map(|it| it.uv), place, inside(room));
    }
    drawing
}

/// Takes the lower end of a tall room, or the right end of a wide one.
fn split_off([low, high]: &mut [DVec2; 2]) -> [DVec2; 2] {
    const SHARE: f64 = 0.38;
    let (whole, size) = ([*low, *high], *high - *low);
    if size.y > size.x {
        low.y += SHARE * size.y;
        [whole[0], high.with_y(low.y)]
    } else {
        high.x -= SHARE * size.x;
        [low.with_x(high.x), whole[1]]
    }
}

fn ring(drawing: &mut Drawing, centre: DVec2, half_size: DVec2) {
    drawing.rectangle(centre, half_size, 0.0).colour(toy::BLACK).width(4.0);
    drawing.rectangle(centre, half_size, 0.0).colour(toy::WHITE).width(2.0);
}

fn draw_corners(drawing: &mut Drawing, corners: [DVec2; 3]) {
    let middle = corners.iter().sum::<DVec2>() / 3.0;
    for (index, (corner, (_, weight))) in corners.into_iter().zip(WEIGHTS).enumerate() {
        drawing.line([corner, corners[(index + 1) % 3]]).colour(toy::BLACK).width(3.0);
        drawing.line([corner, corners[(index + 1) % 3]]).colour(toy::WHITE).width(1.2);
        let beyond = corner + 16.0 * (corner - middle).normalize_or(DVec2::Y);
        drawing.label(beyond, Anchor::Centre, ["0", "1", "2"][index]).ink(weight.ink).width(15.0);
    }
    corners
        .into_iter()
        .zip(WEIGHTS)
        .for_each(|(corner, (_, weight))| _ = drawing.dot(corner).ink(weight.ink).width(5.0));
}

/// The lines from the pixel to the corners cut the triangle into the three areas. The numbers stand in a row.
fn draw_weights(
    drawing: &mut Drawing,
    corners: [DVec2; 3],
    pixel: DVec2,
    weights: DVec3,
    [left, right]: [DVec2; 2],
) {
    for (index, (name, weight)) in WEIGHTS.into_iter().enumerate() {
        drawing.line([pixel, corners[index]]).colour(toy::BLACK).width(3.5);
        drawing.line([pixel, corners[index]]).ink(weight.ink);
        let at = left.lerp(right, (index as f64 + 0.5) / 3.0);
        drawing.measure(at, Anchor::Centre, name, Reading::new(weight, weights[index])).width(14.0);
    }
}

/// The texture, the triangle's corners in it, and the place that is sampled.
fn draw_texture(
    drawing: &mut Drawing,
    texture: &Texture,
    corners: [DVec2; 3],
    place: Option<DVec2>,
    room: [DVec2; 2],
) {
    let (side, first) = (texture.side as f64, (corners.iter().sum::<DVec2>() / 3.0).floor());
    // The copy of the texture that the triangle lies in, and as much around it as its corners need.
    let bounds = corners.iter().fold([first, first + 1.0], |[min, max], &at| [min.min(at), max.max(at)]);
    let magnified = Magnification::new(bounds, room, DVec2::ONE);
    for (index, &texel) in texture.texels.iter().enumerate() {
        let at = dvec2((index % texture.side) as f64, (index / texture.side) as f64);
        let half = magnified.scale / (2.0 * side);
        drawing
            .rectangle(magnified.of(first + (at + 0.5) / side), half, 0.0)
            .colour(texel)
            .fill(1.0)
            .width(0.0);
    }
    drawing.label(magnified.of(first + dvec2(0.5, 0.0)), Anchor::Below, "u").ink(Ink::Muted);
    drawing.label(magnified.of(first + dvec2(0.0, 0.5)), Anchor::Left, "v").ink(Ink::Muted);
    draw_corners(drawing, corners.map(|at| magnified.of(at)));
    place.into_iter().for_each(|place| ring(drawing, magnified.of(place), DVec2::splat(3.5)));
}
