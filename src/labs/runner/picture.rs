//! A desert of bricks, by day and by night.

use std::f64::consts::TAU;

use glam::{DVec2, dvec2};

use super::{
    RunnerConstants,
    collider::Hitbox,
    course::ObstacleKind,
    formulas::{self, FRAMES_PER_SECOND, FRAMES_PER_STEP},
    overlay, player,
    sprites::{self, Eye},
    state::{RunPhase, Runner},
    tween::Tween,
};
use crate::{
    draw::{Anchor, Drawing, View},
    formula::{
        Probe,
        math::{cos, mix, sin, smoothstep},
    },
    lab::{Random, Stream},
    labs::arcade::Stage,
    schema::{Reading, Rgb, toy},
};

const HEIGHT: f64 = 150.0;
/// The sky at the horizon and overhead. The dark theme has a later hour of the day.
const LIGHT_SKY: [Rgb; 2] = [Rgb::hex(0xf2f6ff), Rgb::hex(0xa9d6ff)];
const DARK_SKY: [Rgb; 2] = [Rgb::hex(0xffdcc2), Rgb::hex(0x8fa9ec)];
const SAND: Rgb = Rgb::hex(0xf3c476);
const ROCK: Rgb = Rgb::hex(0xdd8b62);

pub fn stage<'a>(runner: &Runner, k: &RunnerConstants, view: &'a View) -> Stage<'a> {
    Stage::new((dvec2(0.0, -80.0), dvec2(k.field_width, HEIGHT + 50.0)), 10.0, runner.steps, view)
}

pub fn draw(runner: &Runner, k: &RunnerConstants, view: &View, probe: Probe) -> Drawing {
    let mut stage = stage(runner, k, view);
    let height = mix(runner.previous_height, runner.player.height, view.blend);
    let since_nightfall = runner.night.map_or(f64::INFINITY, |(fell, _)| stage.now - fell);
    let tween = Tween {
        pace: runner.pace(Probe::OFF, k),
        lag: if runner.phase == RunPhase::Running { (1.0 - view.blend) * FRAMES_PER_STEP } else { 0.0 },
        player: Hitbox { at: dvec2(player::X, height), ..runner.player.collider() },
        night: smoothstep(0.0, 0.4, since_nightfall) - smoothstep(0.0, 0.4, since_nightfall - k.night_length),
    };
    let distance = runner.distance - tween.pace * tween.lag;
    sky(runner, k, &tween, distance, &mut stage);
    land(&tween, distance, &mut stage);
    let time_run = (runner.frames_run - tween.lag) / FRAMES_PER_SECOND;
    for obstacle in runner.course.obstacles.iter().filter(|obstacle| obstacle.x < k.field_width + 20.0) {
        match obstacle.kind {
            ObstacleKind::Bird => {
                sprites::bird(&mut stage, tween.collider_of(obstacle), sin(3.0 * TAU * time_run));
            }
            _ => sprites::cactus(&mut stage, tween.collider_of(obstacle)),
        }
    }
    let is_running = runner.phase == RunPhase::Running && runner.player.rise.is_none();
    if is_running {
        dust(&tween, distance, &mut stage);
    }
    let stride = if is_running { sin(distance / 11.0) } else { 0.0 };
    let eye = eye(runner, k, stage.now);
    sprites::duck(&mut stage, tween.player, runner.player.is_ducking, stride, eye);
    score(runner, k, &tween, &mut stage, probe);
    if runner.may_restart(k) && !k.autoplay {
        stage.drawing.label(dvec2(k.field_width - 4.0, -72.0), Anchor::Left, "Jump to run again").width(15.0);
    }
    overlay::draw(runner, k, &tween, &mut stage, probe);
    stage.cover_sides(0.0, k.field_width);
    stage.finish()
}

fn eye(runner: &Runner, k: &RunnerConstants, now: f64) -> Eye {
    let mut random = Random::new(runner.origin.seed, Stream::Decoration);
    let mut blinks = (0..k.blinks).scan(0.0, |time, _| {
        *time += random.between(0.8, 5.0);
        Some(*time)
    });
    match runner.phase {
        RunPhase::Crashed(_) => Eye::Startled,
        RunPhase::Waiting if blinks.any(|time| (time..time + 0.15).contains(&now)) => Eye::Shut,
        _ => Eye::Open,
    }
}

fn sky(runner: &Runner, k: &RunnerConstants, tween: &Tween, distance: f64, stage: &mut Stage) {
    let [horizon, overhead] = stage.by_theme(LIGHT_SKY, DARK_SKY);
    let midnight = Rgb::hex(0x1c2652);
    let sky = |y: f64| {
        tween.tone(horizon.towards(overhead, smoothstep(0.0, 210.0, y))).towards(midnight, 0.85 * tween.night)
    };
    stage.sky(sky);
    let (across, top) = ((0.0, k.field_width), stage.visible_bounds().1.y.min(400.0));
    let orb = dvec2(0.68 * k.field_width, 150.0);
    match runner.night.filter(|_| tween.night > 0.5) {
        Some((_, nights_before)) => {
            let shine = |y: f64| sky(y).towards(toy::WHITE, 2.0 * tween.night - 1.0);
            for (x, mut random) in Stage::scatter(across, 22.0, k.star_drift * runner.frames_run, 1) {
                let y = random.between(70.0, top);
                stage.star(dvec2(x, y), 2.6, shine(y), &mut random);
            }
            let phase =
                ((nights_before % u64::from(k.moon_phases)) + 1) as f64 / f64::from(k.moon_phases + 1);
            sun_or_moon(stage, orb, phase, shine(orb.y));
        }
        None => sun_or_moon(stage, orb, 0.5, sky(orb.y).towards(Rgb::hex(0xffe47a), 1.0 - 2.0 * tween.night)),
    }
    for (x, mut random) in Stage::scatter(across, 170.0, k.cloud_parallax * distance, 2) {
        let base = dvec2(x + random.between(0.0, 90.0), random.between(95.0, 0.85 * top.max(150.0)));
        let white = sky(base.y).towards(Rgb::hex(0xffffff), mix(0.8, 0.1, tween.night));
        stage.brick_pile(base, 6 + random.below(4), 7.0, white, &mut random);
    }
    for (spacing, parallax, pitch, haze, row) in [(150.0, 0.06, 12.0, 0.2, 3), (230.0, 0.16, 9.0, 0.36, 4)] {
        for (x, mut random) in Stage::scatter(across, spacing, parallax * distance, row) {
            let colour = sky(20.0).towards(ROCK, haze * (1.0 - 0.55 * tween.night));
            stage.brick_pile(
                dvec2(x + random.between(0.0, 30.0), 0.0),
                8 + random.below(7),
                pitch,
                colour,
                &mut random,
            );
        }
    }
}

/// A disc in courses of bricks, lit as the moon is at `phase`: new at 0 and 1, and full at ½.
fn sun_or_moon(stage: &mut Stage, centre: DVec2, phase: f64, colour: Rgb) {
    const RADIUS: f64 = 18.0;
    const COURSE: f64 = 4.0;
    for course in -4..=4 {
        let y = f64::from(course) * COURSE;
        let (half, shadow) = ((RADIUS * RADIUS - y * y).sqrt(), cos(TAU * phase));
        let (from, to) = if phase <= 0.5 { (shadow, 1.0) } else { (-1.0, -shadow) };
        stage.flat_rect(
            centre + dvec2(from * half, y - COURSE / 2.0),
            centre + dvec2(to * half, y + COURSE / 2.0),
            colour,
        );
    }
}

/// A course of sand bricks, over strata with pebbles in them.
fn land(tween: &Tween, distance: f64, stage: &mut Stage) {
    const BRICK: DVec2 = dvec2(40.0, 11.0);
    let (low, high) = stage.visible_bounds();
    let earth = |depth: f64| {
        let deep = stage.by_theme(ROCK, Rgb::hex(0x6b3f45));
        tween
            .tone(SAND.towards(deep, smoothstep(-10.0, 90.0, depth)))
            .towards(Rgb::hex(0x2a2440), 0.75 * tween.night)
    };
    let strata = [0.0, 1.0, 2.0, 3.0, 4.0, 5.0].map(|stratum| (11.0 + 17.0 * stratum, earth(17.0 * stratum)));
    for (depth, colour) in strata {
        stage.flat_rect(low, high.with_y(-depth), colour);
    }
    let across = (low.x.max(0.0), high.x);
    for (x, mut random) in Stage::scatter(across, BRICK.x, distance, 5) {
        let (depth, colour) = random.pick(&strata);
        let pebble = dvec2(x + random.between(0.0, 30.0), -depth - random.between(7.0, 14.0));
        stage.flat_rect(
            pebble,
            pebble + dvec2(random.between(4.0, 12.0), 3.0),
            colour.towards(toy::BLACK, 0.1),
        );
        let sand = tween.tone(SAND.towards(ROCK, random.between(0.0, 0.3)));
        stage.silhouette(dvec2(x, -1.0), dvec2(x + BRICK.x, 0.0), 10.0, sand.towards(toy::BLACK, 0.1));
        stage.bevelled_rect(dvec2(x, -BRICK.y), dvec2(x + BRICK.x, 0.0), 1.4, sand);
    }
}

fn dust(tween: &Tween, distance: f64, stage: &mut Stage) {
    for puff in [0.0, 1.0, 2.0] {
        let age = (distance / 110.0 + puff / 3.0).fract();
        let (centre, half) = (dvec2(player::X + 8.0 - 34.0 * age, 3.0 + 7.0 * age), 2.6 * (1.0 - age));
        stage.flat_rect(centre - half, centre + half, tween.tone(SAND));
    }
}

/// At each round number it stops there and flashes three times.
fn score(runner: &Runner, k: &RunnerConstants, tween: &Tween, stage: &mut Stage, probe: Probe) {
    const FLASHES: f64 = 3.0;
    let flash = runner.flash.filter(|_| !runner.has_crashed());
    let flash = flash.and_then(|(time, score)| Some((stage.progress(time, FLASHES / k.flash_rate)?, score)));
    let shown = formulas::shown_score(probe, flash.map_or(runner.score(Probe::OFF, k), |(_, score)| score));
    let is_lit = flash.is_some_and(|(done, _)| stage.view.reduced_motion || (done * FLASHES).fract() < 0.5);
    let colour = if is_lit { toy::RED } else { tween.tone(Rgb::hex(0x39445c)) };
    let reading = Reading::new(formulas::shown_score::QUANTITY, shown);
    stage.brick_digits(reading, 5, dvec2(k.field_width - 56.0, HEIGHT + 30.0), 4.4, colour);
}
