//! The court, with the level and the lives to its left and the last hit, magnified, to its right.

use glam::{DVec2, IVec2, dvec2};

use super::{
    BreakerConstants,
    ball::{self, PADDLE_TOP},
    formulas,
    layout::{PANEL_WIDTH, RIM, brick_colour},
    overlay,
    state::Breaker,
    wall::FIELD,
};
use crate::{
    draw::{Anchor, Drawing, View},
    formula::{Probe, math::mix},
    geometry::cells_between,
    labs::arcade::Stage,
    schema::{Ink, Reading, Rgb, toy},
};

const PITCH: f64 = 18.5;
/// The top of a brick's box is its studs.
const STUD_HEIGHT: DVec2 = dvec2(0.0, 0.18 * PITCH);

pub fn stage<'a>(breaker: &Breaker, view: &'a View) -> Stage<'a> {
    Stage::new((dvec2(-PANEL_WIDTH, -6.0), FIELD + dvec2(PANEL_WIDTH, RIM + 6.0)), PITCH, breaker.steps, view)
}

pub fn draw(breaker: &Breaker, k: &BreakerConstants, view: &View, probe: Probe) -> Drawing {
    let mut stage = stage(breaker, view);
    court(&mut stage);
    scoreboard(breaker, k, &mut stage);
    for (cell, hits) in breaker.wall.bricks() {
        let (rect, colour) = (breaker.wall.rect(cell), brick_colour(breaker.level, cell));
        let (centre, size) = (rect.centre - STUD_HEIGHT / 2.0, 2.0 * rect.half_size - STUD_HEIGHT);
        stage.toys.brick(centre, size, 0.0, if hits > 1 { toy::GREY } else { colour });
        // A tough brick has a rivet for each hit that it can take.
        for rivet in (0..hits).filter(|_| hits > 1) {
            let along = (f64::from(rivet) + 1.0) / (f64::from(hits) + 1.0);
            stage.foreground_rect(
                centre.with_x(mix(rect.min().x, rect.max().x, along)),
                DVec2::splat(5.0),
                0.0,
                toy::WHITE,
                0.9,
            );
        }
    }

    let paddle_x = mix(breaker.previous_paddle, breaker.paddle, view.blend);
    let paddle = ball::paddle(k, paddle_x);
    let flash = breaker
        .last_paddle_hit
        .and_then(|(time, _)| stage.progress(time, 0.25))
        .map_or(0.0, |done| 1.0 - done);
    stage.toys.brick(paddle.centre, 2.0 * paddle.half_size, 0.0, toy::BLUE.towards(toy::WHITE, 0.7 * flash));

    let before =
        breaker.trail.front().copied().unwrap_or(breaker.ball.centre.with_x(breaker.previous_paddle));
    let centre = mix(before, breaker.ball.centre, view.blend);
    for (age, &place) in breaker.trail.iter().enumerate().rev().filter(|(_, place)| place.y > 0.0) {
        let fresh = 1.0 - age as f64 / Breaker::TRAIL_LENGTH as f64;
        stage.disc(
            place,
            k.ball_radius * (0.3 + 0.6 * fresh),
            view.theme.backdrop.towards(toy::ORANGE, 0.7 * fresh),
        );
    }
    if breaker.lives > 0 {
        stage.toys.ball(centre, k.ball_radius, stage.by_theme(Rgb::hex(0x39445c), toy::WHITE));
    }
    for (index, shard) in breaker.shards.iter().enumerate() {
        shard.fade(
            &mut stage,
            probe.only_if(index + 1 == breaker.shards.len()),
            k.shard_gravity,
            k.shard_life,
        );
    }
    if breaker.waiting_since.is_some() && breaker.has_begun && !k.autoplay {
        let at = dvec2(FIELD.x / 2.0, PADDLE_TOP + 120.0);
        stage.drawing.label(at, Anchor::Centre, "Click or press Space to serve").width(15.0);
    }
    if let Some(time) = breaker.cleared_at {
        stage.floating_text("Next level!", dvec2(FIELD.x / 2.0, 200.0), 24.0, time);
    }
    overlay::draw(breaker, k, (centre, paddle_x), &mut stage);
    stage.finish()
}

/// A base plate between walls of bricks, open at the bottom, where it glows red.
fn court(stage: &mut Stage) {
    const SPACING: f64 = 40.0;
    let theme = stage.view.theme;
    stage.flat_rect(DVec2::ZERO, FIELD, theme.backdrop);
    for band in (0..8).map(f64::from) {
        let glow = theme.backdrop.towards(toy::RED, 0.3 * (1.0 - band / 8.0).powi(2));
        stage.flat_rect(dvec2(0.0, 3.0 * band), dvec2(FIELD.x, 3.0 * band + 3.0), glow);
    }
    for stud in cells_between(IVec2::Y, (FIELD / SPACING).as_ivec2() - 1) {
        let centre = (stud.as_dvec2() + 0.5) * SPACING;
        stage.flat_rect(centre - 1.5, centre + 1.5, theme.backdrop.towards(theme.ground, 0.35));
    }
    for left in [-RIM, FIELD.x] {
        stage.masonry(dvec2(left, 0.0), dvec2(left + RIM, FIELD.y), dvec2(RIM, 40.0), theme.ground);
    }
    stage.masonry(dvec2(-RIM, FIELD.y), FIELD + RIM, dvec2(56.0, RIM), theme.ground);
}

fn scoreboard(breaker: &Breaker, k: &BreakerConstants, stage: &mut Stage) {
    let (theme, x) = (stage.view.theme, -(PANEL_WIDTH + RIM) / 2.0);
    stage.drawing.label(dvec2(x, 440.0), Anchor::Centre, "Level").ink(Ink::Muted).fill(0.0);
    let level = Reading::new(formulas::level::QUANTITY, breaker.level.into());
    stage.brick_digits(level, 1, dvec2(x, 375.0), 16.0, toy::ORANGE);
    stage.drawing.label(dvec2(x, 280.0), Anchor::Centre, "Lives").ink(Ink::Muted).fill(0.0);
    for life in 0..k.balls {
        let in_row = (k.balls - life / 3 * 3).min(3);
        let across = f64::from(life % 3) - f64::from(in_row - 1) / 2.0;
        let at = dvec2(x + 34.0 * across, 245.0 - 34.0 * f64::from(life / 3));
        if life < breaker.lives {
            stage.toys.ball(at, 12.0, toy::RED);
        } else {
            stage.disc(at, 12.0, theme.sky.towards(theme.ground, 0.35));
        }
    }
}
