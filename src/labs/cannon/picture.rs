//! The match: sky, hills, cannons, and the numbers of the last hit.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::{
    CannonConstants,
    battle::{Battle, Explosion, NAMES, RADIUS},
    brush,
    scene::{FIELD, PIXEL},
    series::{damage, health, wind_x, wind_y},
    shell::{Shell, Shot},
    sprites,
};
use crate::{
    draw::{Anchor, Drawing, View},
    formula::{Probe, math::clamp},
    lab::{Random, Stream},
    labs::arcade::{Shard, Stage, pixels::PixelTest},
    schema::{Ink, Reading, Rgb, seconds, toy},
};

const COLOURS: [Rgb; 4] = [toy::RED, toy::BLUE, toy::YELLOW, toy::PURPLE];
/// The length of a velocity's arrow, in metres for each m/s. Dragging aims by the same scale.
pub const VELOCITY_SCALE: f64 = 0.6;
pub const BOUNDS: (DVec2, DVec2) = (DVec2::ZERO, FIELD);

pub fn draw(
    battle: &Battle,
    k: &CannonConstants,
    shot: Option<&Shot>,
    steps: u64,
    view: &View,
    probe: Probe,
) -> Drawing {
    let mut stage = Stage::new(BOUNDS, 2.0, steps, view);
    backdrop(&mut stage);
    for (player, colour) in battle.players.iter().zip(COLOURS) {
        let colour = if player.is_alive() { colour } else { toy::GREY.towards(toy::BLACK, 0.4) };
        sprites::cannon(&mut stage, player.body().centre, RADIUS, player.aim.angle, colour);
    }
    if let Some(explosion) = &battle.explosion {
        blast(&mut stage, k, explosion);
    }
    stage.cover_sides(0.0, FIELD.x);
    let (low, high) = stage.visible_bounds();
    stage.cover(low, high.with_y(0.0));
    let mut drawing = stage.finish();
    drawing.world.splice(0..0, battle.terrain.batches(-10.0));

    let is_flying = shot.is_some_and(Shot::is_flying);
    for index in battle.survivors() {
        name_plate(battle, k, index, view, &mut drawing);
    }
    if let Some(shot) = shot {
        sprites::flight(k, shot, battle.wind, VELOCITY_SCALE, view, &mut drawing);
    }
    if !is_flying && battle.is_undecided() {
        let player = &battle.players[battle.turn];
        if let Some(last) = &battle.last_shots[battle.turn] {
            sprites::trail(last, view, &mut drawing).colour(COLOURS[battle.turn]).width(1.5).dashed();
        }
        let subject = [NAMES[battle.turn].to_owned()];
        let velocity = player.aim.velocity(probe.about(&subject));
        Shell { position: player.foot, velocity }.acceleration(k, battle.wind, probe);
        sprites::launch(player.body().centre, player.aim, VELOCITY_SCALE, view, &mut drawing);
    }
    if view.shows("vectors") {
        let vane = dvec2(0.08, 0.9) * FIELD;
        sprites::forces(k, vane, battle.wind, DVec2::ZERO, view, &mut drawing);
        drawing.dot(vane).ink(Ink::Muted).width(2.5);
    }
    if let Some(explosion) = battle.explosion.as_ref().filter(|_| view.shows("damage") && !is_flying) {
        damage_labels(battle, explosion, &mut drawing);
    }
    // In flight the labels would hop as the shell went by.
    if !is_flying {
        drawing.spread_labels(view);
    }
    let pointer = view.pointer.map(|at| drawing.camera.on_plane(at));
    if let Some(at) = pointer.filter(|_| brush::TOOLS.contains(&view.tool)) {
        drawing.circle(at, brush::radius(view)).width(1.5).dashed();
    }
    // Between shots, the pixel that is tested at every step is the one that holds the cannon up.
    let under_foot = battle.players[battle.turn].foot - DVec2::Y * PIXEL / 2.0;
    let at = shot.filter(|_| is_flying).map(|shot| shot.shell.position).or(pointer).unwrap_or(under_foot);
    let rgba = &|pixel| battle.terrain.rgba(pixel);
    PixelTest { at, pixel_size: PIXEL, rgba, names: ["sky", "ground"] }.show(view, probe, &mut drawing);
    drawing.readout(wind_x::QUANTITY, battle.wind.x);
    drawing.readout(wind_y::QUANTITY, battle.wind.y);
    drawing
}

fn backdrop(stage: &mut Stage) {
    let [horizon, zenith, cloud, mountain] = stage
        .by_theme([0xfff1dc, 0xa5d4ff, 0xffffff, 0xcfdcf0], [0x3a3a72, 0x0b1228, 0x263258, 0x232b56])
        .map(Rgb::hex);
    stage.sky(|y| horizon.towards(zenith, clamp(y / FIELD.y, 0.0, 1.0)));
    for (x, mut random) in
        Stage::scatter((0.0, FIELD.x), 6.0, 0.0, 0).into_iter().filter(|_| stage.view.theme.dark)
    {
        stage.star(dvec2(x, random.between(0.5, 1.1) * FIELD.y), 0.6, Rgb::hex(0xc9d6ff), &mut random);
    }
    for (x, mut random) in Stage::scatter((0.0, FIELD.x), 42.0, 0.4 * stage.now, 1) {
        stage.brick_pile(
            dvec2(x, random.between(0.62, 0.85) * FIELD.y),
            6 + random.below(4),
            1.8,
            cloud,
            &mut random,
        );
    }
    for (x, mut random) in Stage::scatter((-40.0, FIELD.x), 50.0, 0.0, 2) {
        stage.brick_pile(dvec2(x, 0.0), 28 + random.below(12), 3.0, mountain, &mut random);
    }
}

/// A flash, and bricks that fly.
fn blast(stage: &mut Stage, k: &CannonConstants, explosion: &Explosion) {
    const PIECES: u32 = 22;
    let (born, centre, radius) = (seconds(explosion.step), explosion.circle.centre, explosion.circle.radius);
    if let Some(share) = stage.progress(born, 0.45) {
        for (colour, size) in [(toy::ORANGE, 1.0), (toy::YELLOW, 0.6)] {
            let flash = stage.drawing.circle(centre, radius * size * (0.5 + 0.5 * share.sqrt()));
            flash.colour(colour).width(0.0).fill(1.0).opacity(1.0 - share as f32);
        }
    }
    let mut random = Random::new(explosion.step, Stream::Decoration);
    for _ in 0..PIECES {
        let direction = DVec2::from_angle(random.between(0.04, 0.46) * TAU);
        let shard = Shard {
            born,
            centre: centre + direction * 0.3 * radius,
            size: dvec2(1.6, 0.9) * random.between(0.6, 1.2),
            velocity: direction * random.between(6.0, 17.0),
            spin: random.between(-8.0, 8.0),
            colour: random.pick(&[toy::BROWN, toy::BROWN, toy::GREEN, toy::ORANGE]),
        };
        shard.fade(stage, Probe::OFF, k.gravity, 1.4);
    }
}

/// A cannon's name and health, under it.
fn name_plate(battle: &Battle, k: &CannonConstants, index: usize, view: &View, drawing: &mut Drawing) {
    let (player, point) = (&battle.players[index], 1.0 / drawing.camera.points_per_unit(view));
    let (bar, half) =
        (player.foot.with_y((player.foot.y - 9.0 * point).max(26.0 * point)), dvec2(20.0, 2.5) * point);
    let share = (player.health / k.full_health).min(1.0);
    drawing.rectangle(bar, half, 0.0).colour(toy::BLACK).fill(1.0);
    drawing
        .rectangle(bar - DVec2::X * half.x * (1.0 - share), half * dvec2(share, 1.0), 0.0)
        .colour(COLOURS[index])
        .width(0.0)
        .fill(1.0);
    let turn = if index == battle.turn && battle.is_undecided() { "▶ " } else { "" };
    let name =
        format!("{turn}{}{}", NAMES[index], if battle.is_automatic(k, index) { " (auto)" } else { "" });
    let left = Reading::new(health::QUANTITY.of(NAMES[index]), player.health.ceil()).text(&view.hidden);
    let place = bar.with_x(clamp(bar.x, 56.0 * point, FIELD.x - 56.0 * point));
    drawing.label(place, Anchor::Below, format!("{name} {left}")).width(11.0).fill(0.9);
}

/// The blast's reach, and the distance and damage to each cannon in it.
fn damage_labels(battle: &Battle, explosion: &Explosion, drawing: &mut Drawing) {
    drawing.circle(explosion.circle.centre, explosion.circle.radius).ink(Ink::Orange).width(1.3).dashed();
    drawing.dot(explosion.circle.centre).ink(Ink::Orange).width(2.5);
    for (player, &taken) in battle.players.iter().zip(&explosion.damage).filter(|&(_, &taken)| taken > 0.0) {
        let above = player.body().centre.with_y(explosion.circle.centre.y + explosion.circle.radius);
        drawing.measure(above, Anchor::Above, "damage", Reading::new(damage::QUANTITY, taken));
    }
}
