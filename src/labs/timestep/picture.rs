//! Three lanes, one above the other, and the accumulator below them. Lengths here are points of the screen.

use glam::{DVec2, dvec2};

use super::{
    TimestepConstants,
    ball::DroppedBall,
    constants::Integrator,
    formulas::{owed, steps_due},
    series::{clock, error, last_frame},
    state::{LOOPS, Timestep},
};
use crate::{
    draw::{Anchor, Camera, Drawing, Solid, Toys, View},
    formula::Probe,
    schema::{Ink, Quantity, Reading, Rgb, toy},
};

const TITLES: [&str; 3] =
    ["1  The same amount each frame", "2  Scaled by the frame's time", "3  Fixed steps from an accumulator"];
const COLOURS: [Rgb; 3] = [toy::ORANGE, toy::PURPLE, toy::GREEN];
const MARGIN: f64 = 10.0;
const FLOOR: f64 = 9.0;
const RADIUS: f64 = 8.0;
const TITLE_HEIGHT: f64 = 20.0;
const GAUGE_HEIGHT: f64 = 30.0;
/// More dots than this would run together.
const MOST_DOTS: usize = 400;

/// Where a lane lies in the picture.
struct Lane {
    min: DVec2,
    max: DVec2,
    /// The place of a ball on the floor at the start.
    origin: DVec2,
    scale: DVec2,
}

impl Lane {
    fn new(k: &TimestepConstants, min: DVec2, max: DVec2) -> Self {
        let origin = min + dvec2(2.0 * RADIUS, FLOOR + RADIUS);
        let room = max - origin - dvec2(2.0 * RADIUS, TITLE_HEIGHT + RADIUS);
        // Explicit Euler needs room to gain height in.
        let highest = k.drop_height * if k.integrator == Integrator::ExplicitEuler { 1.35 } else { 1.0 };
        Self { min, max, origin, scale: room.max(DVec2::ONE) / dvec2(k.speed * k.race_time, highest) }
    }

    /// A ball that has left the lane is held at its edge.
    fn place(&self, position: DVec2) -> DVec2 {
        (self.origin + position * self.scale).min(self.max - RADIUS)
    }
}

pub fn draw(lab: &Timestep, k: &TimestepConstants, view: &View) -> Drawing {
    let room = (view.size - DVec2::Y * view.headroom).max(DVec2::ONE);
    // The length of a point. A low picture shrinks, but its type does not.
    let point = (270.0 / room.y).max(1.0);
    let size = room * point;
    let camera = Camera::flat(DVec2::ZERO, size, &View { look: Default::default(), ..view.clone() });
    let (mut drawing, mut toys) = (Drawing::new(camera, view.theme.sky), Toys::new(12.0, &camera, view));
    let pitch = (size.y - GAUGE_HEIGHT) / 3.0;
    for (index, colour) in COLOURS.into_iter().enumerate() {
        let top = size.y - pitch * index as f64;
        let lane = Lane::new(k, dvec2(MARGIN, top - pitch), dvec2(size.x - MARGIN, top - 6.0));
        toys.boxes.push(
            Solid::between(lane.min.extend(-31.0), lane.max.extend(-30.0), view.theme.backdrop).glowing(1.0),
        );
        let bricks = ((lane.max.x - lane.min.x) / 48.0).floor();
        let brick = dvec2((lane.max.x - lane.min.x) / bricks, FLOOR - 2.0);
        for place in 0..bricks as u32 {
            toys.brick(lane.min + brick * dvec2(f64::from(place) + 0.5, 0.5), brick, 0.0, view.theme.ground);
        }
        toys.ball(lane.place(lab.frame().drawn[index]), RADIUS, colour);
        paths(lab, k, view, index, &lane, &mut drawing);
        captions(lab, k, index, &lane, point, &mut drawing);
    }
    gauge(lab, k, size.x, point, &mut drawing);
    drawing.world = toys.into_batches();
    drawing.readout(Quantity { key: "real_time", label: "Real time", ..clock::QUANTITY }, lab.time(k));
    drawing.readout(last_frame::QUANTITY, lab.last_frame_length());
    drawing.readout(steps_due::QUANTITY, lab.steps_taken);
    drawing
}

fn paths(
    lab: &Timestep,
    k: &TimestepConstants,
    view: &View,
    index: usize,
    lane: &Lane,
    drawing: &mut Drawing,
) {
    let (ink, exact) = (LOOPS[index].1, |time: f64| lane.place(DroppedBall::exact(k, time).position(k)));
    for frame in lab.frames.iter().filter(|frame| frame.is_long) {
        let [from, to] = [frame.time - frame.length, frame.time].map(|time| exact(time).x);
        let (low, high) = (dvec2(from, lane.min.y + FLOOR), dvec2(to, lane.max.y - TITLE_HEIGHT));
        drawing.rectangle((low + high) / 2.0, (high - low) / 2.0, 0.0).ink(Ink::Red).width(0.0).fill(0.1);
    }
    let finish = k.speed * k.race_time;
    let trail: Vec<DVec2> = lab
        .frames
        .iter()
        .map(|it| it.drawn[index])
        .filter(|at| at.x <= finish)
        .map(|at| lane.place(at))
        .collect();
    if view.shows("exact") {
        drawing
            .curve(360, |share| exact(k.race_time * share))
            .ink(Ink::Muted)
            .width(1.2)
            .opacity(0.8)
            .dashed();
        let (ring, ball) = (exact(lab.time(k)), lane.place(lab.frame().drawn[index]));
        drawing.circle(ring, RADIUS + 2.0).width(1.5);
        if ring.distance(ball) > 4.0 * RADIUS {
            let clear = (ring - ball).normalize() * (RADIUS + 3.0);
            drawing.arrow(ball + clear, ring - clear).ink(Ink::Red).width(1.5);
        }
    }
    if view.shows("frames") && trail.len() <= MOST_DOTS {
        trail.iter().for_each(|&at| _ = drawing.dot(at).ink(ink).width(1.9));
    }
    drawing.line(trail).ink(ink).width(1.4).shown_in_ghost();
}

/// The loop's name, what is wrong with it just now, and its error.
fn captions(
    lab: &Timestep,
    k: &TimestepConstants,
    index: usize,
    lane: &Lane,
    point: f64,
    drawing: &mut Drawing,
) {
    let ((name, ink), ball, y) = (LOOPS[index], lab.balls[index], lane.max.y - TITLE_HEIGHT / 2.0 - 1.0);
    let pace = (ball.clock + 0.2) / (lab.frame().time + 0.2);
    let energy = ball.energy(k, Probe::OFF) / (k.gravity * k.drop_height);
    let fault = match (index, pace, energy) {
        (0, ..0.9, _) => ": runs slow",
        (0, 1.1.., _) => ": runs fast",
        (_, _, ..0.85) => ": loses height",
        (_, _, 1.15..) => ": gains height",
        _ => "",
    };
    drawing
        .label(dvec2(lane.min.x, y), Anchor::Right, [TITLES[index], fault].concat())
        .ink(ink)
        .width(14.0)
        .fill(0.0);
    // To the micrometre, so that mere rounding reads as no error.
    let reading = Reading::new(error::QUANTITY.ink(ink).of(name), (1e6 * lab.error(index)).round() / 1e6);
    let is_beside_the_title = lane.max.x - lane.min.x > 480.0 * point;
    let (below, fill) = if is_beside_the_title { (0.0, 0.0) } else { (TITLE_HEIGHT * point, 0.8) };
    drawing
        .measure(dvec2(lane.max.x - 160.0 * point, y - below), Anchor::Right, "RMS error", reading)
        .fill(fill);
}

/// It fills with real time, and each frame drains it of whole steps.
fn gauge(lab: &Timestep, k: &TimestepConstants, width: f64, point: f64, drawing: &mut Drawing) {
    let (left, right, y) = (MARGIN + 96.0 * point, width - MARGIN - 130.0 * point, GAUGE_HEIGHT / 2.0);
    let (step, held) = (1.0 / k.step_rate, lab.owed(k));
    let full = (step + (1.0 + k.jitter) / k.fps).max(held);
    let mut bar = |from: f64, to: f64, fill: f32| {
        let [from, to] = [from, to].map(|time| left + (right - left) * time / full);
        let half_size = dvec2(((to - from) / 2.0 - 0.7).max(0.3), 7.0);
        drawing.rectangle(dvec2((from + to) / 2.0, y), half_size, 0.0).ink(Ink::Green).width(0.0).fill(fill);
    };
    bar(0.0, full, 0.12);
    let whole = (held / step).floor();
    (0..whole as u32).map(f64::from).for_each(|index| bar(index * step, (index + 1.0) * step, 0.9));
    bar(whole * step, held, 0.4);
    drawing.label(dvec2(MARGIN - 4.0, y), Anchor::Right, "Accumulator").ink(Ink::Green).fill(0.0);
    let in_milliseconds = Quantity { unit: "ms", ..owed::QUANTITY };
    drawing
        .measure(dvec2(right, y), Anchor::Right, "owed", Reading::new(in_milliseconds, 1e3 * held))
        .fill(0.0);
}
