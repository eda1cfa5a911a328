//! The camera, the level and its scrolling background.

use glam::{DVec2, IVec2, dvec2, ivec2};

use super::{
    PlatformerConstants, animation,
    camera::{FollowCamera, TILES_IN_VIEW},
    formulas,
    level::cell_at,
    overlay,
    palette::LandscapePalette,
    sprites,
    state::{Platformer, SHARD_LIFE},
    world::LevelOutcome,
};
use crate::{
    draw::{Anchor, Drawing, Look, View},
    formula::{
        Probe,
        math::{clamp, mix},
    },
    geometry::cells_between,
    labs::arcade::Stage,
    schema::{Ink, Reading, Rgb, seconds},
};

pub fn draw(lab: &Platformer, k: &PlatformerConstants, view: &View, probe: Probe) -> Drawing {
    let (camera, level) = (FollowCamera::new(lab, k, view), &lab.world.level);
    let (min, max) = (camera.on_plane(DVec2::NEG_ONE), camera.on_plane(DVec2::ONE));
    let steady = View { look: Look::default(), headroom: 0.0, ..view.clone() };
    let mut stage = Stage::new((min, max), k.cell / 2.0, lab.steps, &steady);
    background(&mut stage, k, &LandscapePalette::of(level.landscape, view.theme), probe);

    let [low, high] =
        [min, max].map(|corner| cell_at(k, corner, Probe::OFF).clamp(IVec2::ZERO, level.size() - 1));
    for cell in cells_between(low, high) {
        sprites::tile(&mut stage, k, level, cell);
    }
    let last = level.size().x - 1;
    if high.x >= last - 2 {
        let foot = level.standing_cell(last).unwrap_or(ivec2(last, 0));
        sprites::flag(&mut stage, (foot.as_dvec2() + dvec2(0.6, 0.0)) * k.cell, k.cell);
    }
    lab.world.monsters.iter().for_each(|monster| sprites::monster(&mut stage, monster));
    let frame = animation::frame(lab, k, probe);
    sprites::player(&mut stage, &lab.world.player, animation::SHEET[frame]);
    lab.shards.iter().for_each(|shard| shard.fade(&mut stage, probe, k.gravity, SHARD_LIFE));
    if view.shows("frames") {
        animation::draw_sheet(&mut stage, view.headroom, frame);
    }
    if lab.interlude > 0 {
        interlude(&mut stage, lab);
    }

    let mut drawing = stage.finish();
    overlay::draw(lab, k, view, (low, high), probe, &mut drawing);
    drawing
}

/// Dims the level that has ended, and says what comes next.
fn interlude(stage: &mut Stage, lab: &Platformer) {
    let (min, max) = stage.visible_bounds();
    let dimness = (1.6 * seconds(lab.interlude) / Platformer::INTERLUDE).min(0.85);
    stage.foreground_rect(min.midpoint(max), max - min, 0.0, stage.view.theme.sky, dimness);
    let words = match (lab.world.outcome, lab.lives_left()) {
        (Some(LevelOutcome::Won), _) => format!("On to level {} of {}", lab.level + 2, lab.levels.len()),
        (_, 1) => "Your last life".to_owned(),
        (_, lives) => format!("{lives} lives left"),
    };
    stage.drawing.label(min.midpoint(max), Anchor::Centre, words).width(28.0).fill(0.0);
}

fn background(stage: &mut Stage, k: &PlatformerConstants, palette: &LandscapePalette, probe: Probe) {
    let (min, max) = stage.visible_bounds();
    let &LandscapePalette { horizon, zenith, cloud, mountain, hill, liquid, .. } = palette;
    stage.sky(|y| horizon.towards(zenith, clamp(y / (TILES_IN_VIEW.y * k.cell), 0.0, 1.0)));
    let (far, near) = (formulas::far_scroll(probe, k, min.x), formulas::near_scroll(probe, k, min.x));
    // A layer that has scrolled by less than the camera is carried along by the difference.
    let row = |spacing: f64, scroll: f64, row: u64| {
        Stage::scatter((min.x - 12.0 * k.cell, max.x), spacing * k.cell, scroll - min.x, row)
    };
    for (x, mut random) in row(1.7, 0.0, 0).into_iter().filter(|_| stage.view.theme.dark) {
        stage.star(
            dvec2(x, random.between(5.0, 14.0) * k.cell),
            0.1 * k.cell,
            Rgb::hex(0xc9d6ff),
            &mut random,
        );
    }
    for (x, mut random) in row(6.5, far, 1) {
        let base = dvec2(x + random.between(0.0, 2.0) * k.cell, random.between(7.5, 10.5) * k.cell);
        stage.brick_pile(base, 5 + random.below(4), 0.36 * k.cell, cloud, &mut random);
    }
    for (spacing, scroll, pitch, least, colour) in [(9.0, far, 0.5, 24, mountain), (7.0, near, 0.5, 15, hill)]
    {
        for (x, mut random) in row(spacing, scroll, least as u64) {
            stage.brick_pile(dvec2(x, 0.0), least + random.below(9), pitch * k.cell, colour, &mut random);
        }
    }
    // Water or lava at the bottom of every pit, so that the hills behind it are not taken for ground.
    for (x, _) in Stage::scatter((min.x, max.x), 4.0 * k.cell, 0.4 * k.cell * stage.now, 0) {
        stage.silhouette(dvec2(x, 0.0), dvec2(x + 4.01 * k.cell, 0.9 * k.cell), 0.5 * k.cell, liquid);
    }
    let layers = [
        (formulas::far_scroll::QUANTITY, far, "far layer", 8.2),
        (formulas::near_scroll::QUANTITY, near, "near layer", 7.2),
        (formulas::camera_x::QUANTITY, min.x, "ground", 6.2),
    ];
    for (quantity, scroll, name, height) in layers.into_iter().filter(|_| stage.view.shows("parallax")) {
        let (y, width) = (mix(min.y, max.y, height / 10.0), max.x - min.x);
        // Each marker is fixed to its layer, and comes round again when it leaves.
        let marker = dvec2(min.x + (0.8 * width - scroll).rem_euclid(width), y);
        stage.drawing.line([min.with_y(y), max.with_y(y)]).ink(Ink::Muted).width(1.0).dashed();
        stage.drawing.dot(marker).width(5.0);
        stage.drawing.measure(
            min.with_y(y + 0.35 * k.cell),
            Anchor::Right,
            name,
            Reading::new(quantity, scroll),
        );
    }
}
