//! The car, and the math drawn over the track.

use glam::{DVec2, dvec2};

use super::{
    RacerConstants,
    car::{CarPose, body},
    scenery::{self, plate, stud},
    selection::TrackPart,
    series::{heading, lap_time},
    state::Racer,
    track::FIELD,
};
use crate::{
    draw::{Anchor, Batch, Camera, Drawing, Mesh, Solid, View},
    formula::Probe,
    geometry::vector::turned,
    lab::Overlay,
    labs::arcade::pixels::{MAGNIFIER, PixelTest},
    schema::{Ink, Reading, Rgb, toy},
};

pub const OVERLAYS: &[Overlay] = &[
    Overlay { key: "corners", label: "Corner samples", on_at_start: true },
    Overlay { key: "frame", label: "The turned frame", on_at_start: true },
    Overlay { key: "checkpoints", label: "Checkpoints", on_at_start: true },
    Overlay { key: "best_lap", label: "The best lap's ghost", on_at_start: true },
    Overlay { key: "aim", label: "Where autoplay aims", on_at_start: false },
    MAGNIFIER,
];

pub fn camera(view: &View) -> Camera {
    Camera::flat(DVec2::splat(-8.0), FIELD + 8.0, view)
}

pub fn draw(lab: &Racer, k: &RacerConstants, view: &View, probe: Probe) -> Drawing {
    let mut drawing = Drawing::new(camera(view), view.theme.sky);
    if view.theme.dark {
        drawing.lighting.ambient -= 0.14;
    }
    let pose = lab.previous.towards(lab.car.pose, view.blend);
    drawing.world = lab.scenery.get_or_init(|| scenery::build(&lab.track, k)).clone();
    drawing.world.extend(car(k, pose, lab.controls.steering, 110.0, toy::YELLOW, 1.0));
    if k.rival {
        let pose = lab.rival.previous.towards(lab.rival.car.pose, view.blend);
        drawing.world.extend(car(k, pose, lab.rival.steering, 105.0, toy::BLUE, 1.0));
    }
    if let Some(ghost) = lab.laps.ghost(view.blend).filter(|_| view.shows("best_lap") && !lab.is_over(k)) {
        drawing.world.extend(car(k, ghost, 0.0, 100.0, toy::WHITE, 0.55));
    }
    if view.shows("checkpoints") {
        checkpoints(lab, &mut drawing);
    }
    let corners = pose.corners(k, probe);
    if view.shows("frame") {
        frame(k, pose, &mut drawing);
    }
    for corner in corners.into_iter().filter(|_| view.shows("corners")) {
        let (colour, radius) =
            if lab.track.road.covers(corner) { (toy::WHITE, 2.2) } else { (toy::RED, 4.0) };
        drawing.dot(corner).colour(toy::BLACK).width(radius + 1.1);
        drawing.dot(corner).colour(colour).width(radius);
    }
    if k.autoplay && view.shows("aim") {
        drawing.line([pose.position, lab.autoplay.target()]).colour(toy::WHITE).width(1.0);
        drawing.circle(lab.autoplay.target(), 5.0).colour(toy::WHITE);
    }
    let rgba = &|pixel| scenery::rgba(&lab.track, pixel);
    PixelTest { at: corners[3], pixel_size: 1.0, rgba, names: ["grass", "road"] }.show(
        view,
        probe,
        &mut drawing,
    );
    lap_times(lab, view, &mut drawing);
    if view.tool != "drive" {
        handles(lab, view, &mut drawing);
    }
    drawing
}

/// The car is drawn in its own frame, from −1 to 1 along and across.
fn car(
    k: &RacerConstants,
    pose: CarPose,
    steering: f64,
    layer: f64,
    colour: Rgb,
    opacity: f32,
) -> [Batch; 2] {
    let (half, forwards) = (body(k).half_size, pose.forwards());
    let place = |x: f64, y: f64| pose.position + forwards.rotate(dvec2(x, y) * half);
    let part = |[x, y, length, width]: [f64; 4], direction: DVec2, height: f64, colour| {
        plate(place(x, y), dvec2(length, width) * half, direction, layer + height, colour).bevelled(1.5)
    };
    let steered = forwards.rotate(DVec2::from_angle(0.4 * steering));
    let mut plates = vec![
        part([-0.85, 0.0, 0.3, 1.9], forwards, 3.0, toy::RED),
        part([0.05, 0.0, 0.36, 1.05], forwards, 3.0, toy::BLUE.towards(toy::BLACK, 0.6)),
        part([0.9, 0.0, 0.2, 1.7], forwards, 2.5, toy::RED),
        part([0.0, 0.0, 1.9, 1.35], forwards, 2.0, colour),
    ];
    for (x, direction) in [(0.5, steered), (-0.45, forwards)] {
        plates.extend(
            [-0.76, 0.76]
                .map(|y| part([x, y, 0.48, 0.5], direction, 1.0, toy::BLACK.towards(Rgb::hex(0), 0.5))),
        );
    }
    let studs = [0.52, -0.42].map(|x| stud(place(x, 0.0), 0.7 * half.y, layer + 4.0, colour)).concat();
    let seen_through =
        |solids: Vec<Solid>| solids.into_iter().map(|solid| Solid { opacity, ..solid }).collect::<Vec<_>>();
    [
        Batch::solids(Mesh::stud(), seen_through(studs)),
        Batch::solids(Mesh::cube_front(), seen_through(plates)),
    ]
}

fn checkpoints(lab: &Racer, drawing: &mut Drawing) {
    for (index, line) in lab.track.checkpoints.into_iter().enumerate() {
        let is_next = index == lab.laps.next;
        let colour = if is_next { toy::YELLOW } else { toy::WHITE };
        drawing.line([line.start, line.end]).colour(colour).width(if is_next { 3.0 } else { 1.3 }).dashed =
            !is_next;
        drawing.dot(line.end).colour(colour).width(3.5);
        drawing.dot(line.start).colour(colour).width(9.0);
        drawing.label(line.start, Anchor::Centre, (index + 1).to_string()).colour(toy::BLACK).fill(0.0);
    }
}

/// The car's axes, the world's x axis, and the angle between them.
fn frame(k: &RacerConstants, pose: CarPose, drawing: &mut Drawing) {
    let (centre, reach) = (pose.position, 1.45 * k.car_length);

    let arc = |share: f64| centre + turned(Probe::OFF, DVec2::X * 0.7 * reach, pose.heading * share);
    drawing.curve(24, arc).colour(toy::ORANGE).width(1.6);
    drawing.line([centre + DVec2::X * 0.45 * reach, centre + DVec2::X * reach]).colour(toy::WHITE).width(1.0);
    for (axis, start, name) in
        [(pose.forwards(), k.car_length, "x′"), (pose.forwards().perp(), k.car_width, "y′")]
    {
        drawing.arrow(centre + axis * start / 2.0, centre + axis * reach).ink(Ink::Purple).width(1.6);
        drawing.label(centre + axis * (reach + 12.0), Anchor::Centre, name).ink(Ink::Purple).width(11.0);
    }
    let behind = centre - pose.forwards().perp() * 0.85 * reach;
    drawing
        .measure(behind, Anchor::Centre, "α", Reading::new(heading::QUANTITY, pose.heading.round()))
        .width(11.0);
}

/// The last few, in a corner of the field.
fn lap_times(lab: &Racer, view: &View, drawing: &mut Drawing) {
    let line = 17.0 / drawing.camera.points_per_unit(view);
    for (row, (lap, &time)) in lab.laps.times.iter().enumerate().rev().take(3).enumerate() {
        let ink = if Some(time) == lab.laps.best_time() { Ink::Purple } else { Ink::Plain };
        let reading = Reading::new(lap_time::QUANTITY.ink(ink), time);
        drawing
            .measure(
                dvec2(2.0, line * (row as f64 + 0.8)),
                Anchor::Right,
                &format!("lap {}", lap + 1),
                reading,
            )
            .width(12.0)
            .fill(0.92);
    }
}

fn handles(lab: &Racer, view: &View, drawing: &mut Drawing) {
    let (track, selected) = (&lab.track, TrackPart::selected(&lab.track.scene, view));
    drawing.line((0..=track.samples.len()).map(|index| track.at(index))).colour(toy::TEAL).width(1.5);
    for (index, &point) in track.scene.centre_line.iter().enumerate() {
        let rim = if selected == Some(TrackPart::Point(index)) { 9.0 } else { 7.0 };
        drawing.dot(point).colour(toy::WHITE).width(rim);
        drawing.dot(point).colour(toy::BLUE).width(5.0);
    }
    if let Some(TrackPart::Rock(index)) = selected {
        drawing.circle(track.rocks[index].centre, track.rocks[index].radius + 3.0).colour(toy::WHITE);
    }
}
