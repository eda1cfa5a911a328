//! Tall brackets, roots and arrows come as outlines, and epaint fills only convex ones.
//!
//! They are rasterised here because tessellated triangles have no anti-aliasing, and would lose a thin shaft.

use egui::{Color32, Painter, Pos2, Rect, Vec2, pos2};
use ratex_types::path_command::PathCommand;

/// Paints a path pixel by pixel. `place` takes its coordinates to points.
pub fn fill(painter: &Painter, commands: &[PathCommand], place: impl Fn(f64, f64) -> Pos2, ink: Color32) {
    let (scale, mut mesh) = (painter.pixels_per_point(), egui::Mesh::default());
    for (pixel, cover) in coverage(commands, |x, y| place(x, y) * scale) {
        mesh.add_colored_rect(
            Rect::from_min_size(pixel, Vec2::splat(1.0)) / scale,
            ink.gamma_multiply(cover.sqrt()),
        );
    }
    painter.add(mesh);
}

/// Each pixel that a path touches, with the share of it that is inside. `place` takes its coordinates to pixels.
fn coverage(commands: &[PathCommand], place: impl Fn(f64, f64) -> Pos2) -> Vec<(Pos2, f32)> {
    /// An arrow's shaft is thinner than a pixel, so one line through each row could miss it.
    const LINES: [f32; 4] = [0.125, 0.375, 0.625, 0.875];
    let outlines = outlines(commands, place);
    let edges: Vec<[Pos2; 2]> =
        outlines.iter().flat_map(|points| points.windows(2)).map(|edge| [edge[0], edge[1]]).collect();
    let (bounds, mut pixels) = (Rect::from_points(edges.as_flattened()), Vec::new());
    for row in (bounds.top().floor() as i32..bounds.bottom().ceil() as i32).map(|row| row as f32) {
        let inside: Vec<[f32; 2]> = LINES.iter().flat_map(|line| spans(&edges, row + line)).collect();
        for x in (bounds.left().floor() as i32..bounds.right().ceil() as i32).map(|column| column as f32) {
            let covered: f32 = inside.iter().map(|[from, to]| (to.min(x + 1.0) - from.max(x)).max(0.0)).sum();
            pixels.extend((covered > 0.0).then_some((pos2(x, row), covered / LINES.len() as f32)));
        }
    }
    pixels
}

/// The stretches of a row that are inside, by the non-zero rule: a tall bar is made of pieces that overlap.
fn spans(edges: &[[Pos2; 2]], y: f32) -> Vec<[f32; 2]> {
    let crossing = |&[a, b]: &[Pos2; 2]| {
        ((a.y < y) != (b.y < y))
            .then(|| (a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y), if a.y < y { 1 } else { -1 }))
    };
    let mut crossings: Vec<(f32, i32)> = edges.iter().filter_map(crossing).collect();
    crossings.sort_by(|a, b| a.0.total_cmp(&b.0));
    let mut winding = 0;
    let inside = crossings.windows(2).filter(|pair| {
        winding += pair[0].1;
        winding != 0
    });
    inside.map(|pair| [pair[0].0, pair[1].0]).collect()
}

fn outlines(commands: &[PathCommand], place: impl Fn(f64, f64) -> Pos2) -> Vec<Vec<Pos2>> {
    const PIECES: u8 = 8;
    let mut outlines: Vec<Vec<Pos2>> = Vec::new();
    for command in commands {
        if matches!(command, PathCommand::MoveTo { .. }) {
            outlines.push(Vec::new());
        }
        let Some(points) = outlines.last_mut() else { continue };
        let from = points.last().copied().unwrap_or(pos2(0.0, 0.0));
        let controls = match *command {
            PathCommand::MoveTo { x, y } | PathCommand::LineTo { x, y } => {
                points.push(place(x, y));
                continue;
            }
            PathCommand::Close => continue,
            PathCommand::QuadTo { x1, y1, x, y } => vec![from, place(x1, y1), place(x, y)],
            PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                vec![from, place(x1, y1), place(x2, y2), place(x, y)]
            }
        };
        points.extend((1..=PIECES).map(|piece| on_curve(&controls, f32::from(piece) / f32::from(PIECES))));
    }
    // An arrow's outlines come with no `Close`, and filling needs every one closed.
    outlines.iter_mut().for_each(|points| points.push(points[0]));
    outlines
}

/// De Casteljau's construction.
fn on_curve(controls: &[Pos2], t: f32) -> Pos2 {
    match controls {
        [point] => *point,
        _ => on_curve(&controls.windows(2).map(|pair| pair[0].lerp(pair[1], t)).collect::<Vec<_>>(), t),
    }
}

#[cfg(test)]
mod tests {
    use ratex_types::display_item::DisplayItem;

    use super::*;

    /// The pixels of the first path in `tex`, in type of 16 pixels that lies `lowered` off the grid.
    fn pixels(tex: &str, lowered: f32) -> Vec<(Pos2, f32)> {
        let layout = ratex_layout::layout(&ratex_parser::parse(tex).unwrap(), &Default::default());
        let path = |item| if let DisplayItem::Path { commands, .. } = item { Some(commands) } else { None };
        let commands = ratex_layout::to_display_list(&layout).items.into_iter().find_map(path).unwrap();
        coverage(&commands, |x, y| pos2(16.0 * x as f32, 16.0 * y as f32 + lowered))
    }

    /// How much is covered along the line of pixels through the middle of the shape, across `axis`.
    fn thickness(pixels: &[(Pos2, f32)], axis: usize) -> f32 {
        let places: Vec<Pos2> = pixels.iter().map(|&(pixel, _)| pixel).collect();
        let middle = Rect::from_points(&places).center()[axis].floor();
        pixels.iter().filter(|(pixel, _)| pixel[axis] == middle).map(|(_, cover)| cover).sum()
    }

    #[test]
    fn a_tall_bar_is_solid() {
        let width = thickness(&pixels(r"\left|\begin{pmatrix}1\\2\end{pmatrix}\right.", 0.0), 1);
        assert!(width > 0.035 * 16.0, "{width} pixels");
    }

    #[test]
    fn an_arrow_keeps_its_shaft_wherever_it_lies() {
        for tenths in 0..10 {
            let height = thickness(&pixels(r"\overrightarrow{AB}", tenths as f32 / 10.0), 0);
            assert!((0.45..1.0).contains(&height), "{height} pixels");
        }
    }
}
