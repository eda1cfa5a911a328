//! A tower that climbs from a town, through the clouds, to the stars.

use glam::{DVec2, dvec2};

use super::{
    StackConstants,
    cut::{Cut, Span},
    formulas,
    state::{Landing, Stack},
};
use crate::{
    draw::{Anchor, Drawing, View},
    formula::{
        Probe,
        math::{clamp, mix, smoothstep},
    },
    lab::Overlay,
    labs::arcade::{Shard, Stage},
    schema::{Ink, Reading, Rgb, toy},
};

pub const OVERLAYS: &[Overlay] = &[
    Overlay { key: "overlap", label: "Overlap and cut", on_at_start: true },
    Overlay { key: "window", label: "Perfect window", on_at_start: true },
];

const PITCH: f64 = 24.0;
/// The sliding brick clears the studs below it by hanging this high.
const HOVER: f64 = 9.0;
/// The height at which the sky is all stars.
const SPACE: f64 = 1500.0;
/// The sky at the horizon, above the town and in space.
const LIGHT_SKY: [Rgb; 3] = [Rgb::hex(0xfff1d9), Rgb::hex(0xb4dcff), Rgb::hex(0xcfc2f7)];
const DARK_SKY: [Rgb; 3] = [Rgb::hex(0x5b3a6e), Rgb::hex(0x1b2a5a), Rgb::hex(0x090d20)];

/// The top of the bottom brick is at y = 0.
pub fn stage<'a>(stack: &Stack, k: &StackConstants, view: &'a View) -> Stage<'a> {
    let bottom = mix(stack.previous_camera, stack.camera, view.blend) - 2.2 * k.brick_height;
    let margin = 0.1 * k.field_width;
    let field = (dvec2(-margin, bottom), dvec2(k.field_width + margin, bottom + k.field_height));
    Stage::new(field, PITCH, stack.steps, view)
}

/// Three bricks from each colour of the rainbow to the next.
fn colour(level: usize) -> Rgb {
    let [from, to] = [0, 1].map(|next| toy::RAINBOW[(level / 3 + next) % toy::RAINBOW.len()]);
    from.towards(to, (level % 3) as f64 / 3.0)
}

/// The centre and size of a brick at a level of the tower.
fn place(k: &StackConstants, span: Span, level: usize, lift: f64) -> (DVec2, DVec2) {
    (dvec2(span.middle(), (level as f64 - 0.5) * k.brick_height + lift), dvec2(span.width, k.brick_height))
}

pub fn draw(stack: &Stack, k: &StackConstants, view: &View, probe: Probe) -> Drawing {
    let mut stage = stage(stack, k, view);
    scenery(stack, k, &mut stage);
    let (low, high) = stage.visible_bounds();
    let settling =
        stack.landings.last().and_then(|last| Some((last.level, stage.progress(last.time(), 0.07)?)));
    for (level, &span) in stack.tower.iter().enumerate() {
        let lift =
            settling.filter(|&(last, _)| last == level).map_or(0.0, |(_, done)| HOVER * (1.0 - done * done));
        let (centre, size) = place(k, span, level, lift);
        if centre.y + size.y > low.y && centre.y - size.y < high.y {
            stage.toys.brick(centre, size, 0.0, colour(level));
        }
    }
    for landing in &stack.landings {
        match landing.cut.fallen {
            Some(scrap) => falling_scrap(landing, scrap, k, &mut stage, probe),
            None => perfect_effect(stack, landing, k, &mut stage),
        }
    }
    let brick = Span { left: mix(stack.previous_x, stack.x, view.blend), ..stack.top() };
    let (centre, size) = place(k, brick, stack.tower.len(), HOVER);
    if stack.has_missed() {
        stage.drawing.rectangle(centre, size / 2.0, 0.0).ink(Ink::Red).dashed();
    } else {
        stage.toys.brick(centre, size, 0.0, colour(stack.tower.len()));
    }
    if view.shows("overlap") {
        overlap(stack, brick, k, &mut stage.drawing);
    }
    if view.shows("window") {
        window(stack, brick, k, &mut stage.drawing);
    }
    stage.finish()
}

fn scenery(stack: &Stack, k: &StackConstants, stage: &mut Stage) {
    let [horizon, day, space] = stage.by_theme(LIGHT_SKY, DARK_SKY);
    let sky = |y: f64| {
        horizon.towards(day, smoothstep(-80.0, 260.0, y)).towards(space, smoothstep(300.0, SPACE, y))
    };
    stage.sky(sky);
    let (low, high) = stage.visible_bounds();
    let (ground, climbed) = (-k.brick_height, mix(stack.previous_camera, stack.camera, stage.view.blend));
    // Far things follow the camera part of the way, so they seem to pass slowly.
    for (row, mut random) in Stage::scatter((low.y, high.y), 16.0, -0.8 * climbed, 1) {
        let at = dvec2(mix(low.x, high.x, random.unit()), row);
        let shine = smoothstep(stage.by_theme(700.0, 0.0), stage.by_theme(SPACE, 500.0), at.y);
        stage.star(at, 4.0, sky(at.y).towards(toy::WHITE, shine), &mut random);
    }
    for (row, mut random) in Stage::scatter((low.y, high.y), 75.0, -0.4 * climbed, 2) {
        let across = high.x - low.x + 200.0;
        let x = low.x - 160.0 + (random.unit() * across + random.between(3.0, 9.0) * stage.now) % across;
        if (140.0..SPACE).contains(&(row - 0.4 * climbed)) {
            let white = sky(row).towards(Rgb::hex(0xffffff), stage.by_theme(0.75, 0.12));
            stage.brick_pile(dvec2(x, row), 6 + random.below(3), 12.0, white, &mut random);
        }
    }
    if low.y < 400.0 {
        town(stage, ground + 0.3 * climbed, horizon.towards(stage.by_theme(day, space), 0.55), 130.0, 3);
        town(stage, ground, stage.by_theme(Rgb::hex(0xb5c6e6), Rgb::hex(0x1c2044)), 75.0, 4);
        let turf = ground - 14.0;
        stage.flat_rect(low, high.with_y(turf), stage.by_theme(Rgb::hex(0x2f9455), Rgb::hex(0x17492f)));
        for (x, _) in Stage::scatter((low.x, high.x), 6.0 * PITCH, 0.0, 0) {
            let green = toy::GREEN.towards(space, stage.by_theme(0.0, 0.35));
            stage.toys.brick(dvec2(x + 3.0 * PITCH, ground - 7.0), dvec2(6.0 * PITCH, 14.0), 0.0, green);
        }
    }
    let at = dvec2(0.0, climbed + 0.9 * k.field_height - 2.2 * k.brick_height);
    let faint = sky(at.y).towards(stage.view.theme.text, stage.by_theme(0.3, 0.55));
    if !stack.landings.is_empty() {
        stage.brick_digits(Reading::new(formulas::height::QUANTITY, stack.height()), 1, at, 12.0, faint);
    }
}

fn town(stage: &mut Stage, ground: f64, wall: Rgb, tallest: f64, row: u64) {
    const STOREY: f64 = 15.0;
    let (low, high) = stage.visible_bounds();
    let lamp = wall.towards(stage.by_theme(Rgb::hex(0xffffff), toy::YELLOW), 0.5);
    for (x, mut random) in Stage::scatter((low.x, high.x), 62.0, 23.0 * row as f64, row) {
        let (rooms, storeys) = (3 + random.below(2), 2 + random.below((tallest / STOREY) as usize));
        let roof = dvec2(x + rooms as f64 * 14.0, ground + storeys as f64 * STOREY);
        stage.silhouette(dvec2(x, low.y), roof, 14.0, wall);
        for room in (0..rooms * storeys).filter(|_| random.below(3) == 0) {
            let corner =
                dvec2(x + (room % rooms) as f64 * 14.0, ground + (room / rooms) as f64 * STOREY) + 4.0;
            stage.flat_rect(corner, corner + 6.0, lamp);
        }
    }
}

fn falling_scrap(landing: &Landing, scrap: Span, k: &StackConstants, stage: &mut Stage, probe: Probe) {
    let (centre, size) = place(k, scrap, landing.level, HOVER);
    let shard = Shard {
        born: landing.time(),
        centre,
        size,
        velocity: DVec2::X * 90.0 * landing.side,
        spin: -landing.side * k.scrap_spin.to_radians(),
        colour: colour(landing.level),
    };
    let (centre, angle) = shard.pose(Probe::OFF, k.scrap_gravity, stage.now);
    if centre.y + size.x > stage.visible_bounds().0.y {
        shard.pose(probe, k.scrap_gravity, stage.now);
        stage.toys.brick(centre, size, angle, shard.colour);
    }
}

/// A flash, and a ring for each drop of the combo.
fn perfect_effect(stack: &Stack, landing: &Landing, k: &StackConstants, stage: &mut Stage) {
    let Some(done) = stage.progress(landing.time(), 0.6) else { return };
    let (centre, size) = place(k, stack.tower[landing.level], landing.level, 0.0);
    stage.foreground_rect(centre, size, 0.0, toy::WHITE, 0.8 * (1.0 - done).powi(3));
    for ring in 1..=stack.combo.clamp(1, 3) {
        let spread = (1.0 - (1.0 - done).powi(3)) * 6.0 * f64::from(ring);
        stage
            .drawing
            .rectangle(centre, size / 2.0 + spread, 0.0)
            .ink(Ink::Orange)
            .opacity((1.0 - done) as f32);
    }
    let grew = stack.tower[landing.level].width > stack.tower[landing.level - 1].width;
    let at = centre + dvec2(size.x / 2.0 + 30.0, 24.0 * done - 12.0);
    let words = if grew { "Perfect, and wider!" } else { "Perfect!" };
    stage
        .drawing
        .label(at, Anchor::Right, words)
        .ink(Ink::Orange)
        .width(17.0)
        .opacity((2.0 - 2.0 * done).min(1.0) as f32);
}

/// What a drop at this moment would keep and lose.
fn overlap(stack: &Stack, brick: Span, k: &StackConstants, drawing: &mut Drawing) {
    let (top, level) = (stack.top(), stack.tower.len());
    let cut = Cut::of(Probe::OFF, k, brick, top);
    let bar = level as f64 * k.brick_height + HOVER + 14.0;
    for (span, ink) in [(cut.kept, Ink::Green), (cut.fallen, Ink::Red)] {
        let Some(span) = span else { continue };
        drawing.line([dvec2(span.left, bar), dvec2(span.right(), bar)]).ink(ink).width(4.0);
    }
    for edge in [top.left, top.right()] {
        let foot = dvec2(edge, stack.height() * k.brick_height);
        drawing.line([foot, foot.with_y(bar + 5.0)]).width(1.2).dashed().opacity(0.7);
    }
    let kept = cut.kept.map_or_else(|| top.width - (brick.left - top.left).abs(), |span| span.width);
    drawing.measure(
        dvec2(top.middle(), bar),
        Anchor::Above,
        "overlap",
        Reading::new(formulas::kept::QUANTITY, kept),
    );
    if let Some(scrap) = cut.fallen {
        let (edge, anchor) =
            if brick.left < top.left { (scrap.left, Anchor::Left) } else { (scrap.right(), Anchor::Right) };
        let at = dvec2(clamp(edge, 0.0, k.field_width), bar);
        let lost = Reading::new(formulas::fallen::QUANTITY, scrap.width);
        let at = if at.x == edge { at } else { at + DVec2::Y * 14.0 };
        drawing.measure(at, anchor, "cut", lost);
    }
}

/// The brick's middle must be in this band.
fn window(stack: &Stack, brick: Span, k: &StackConstants, drawing: &mut Drawing) {
    let (top, level) = (stack.top(), stack.tower.len());
    let (centre, size) = place(k, top, level - 1, 0.0);
    let half = dvec2(k.tolerance, size.y / 2.0);
    drawing.rectangle(centre, half, 0.0).colour(toy::WHITE).width(1.5).fill(0.55);
    let tip = dvec2(brick.middle(), centre.y + half.y + 1.0);
    drawing.polygon([tip, tip + dvec2(6.0, 13.0), tip + dvec2(-6.0, 13.0)]).fill(1.0).width(0.5);
    let time = formulas::window(Probe::OFF, k, formulas::speed(Probe::OFF, k, stack.height()));
    let reading = Reading::new(formulas::window::QUANTITY, time);
    drawing.measure(centre - DVec2::Y * half.y, Anchor::Below, "window", reading).fill(0.9);
}
