//! Leading the car with the pointer, and editing the track.

use glam::DVec2;

use super::{
    picture,
    selection::TrackPart,
    state::{Racer, RacerAction},
    track::{FIELD, MOST_POINTS, RacerScene, Rock},
};
use crate::{
    draw::{Gesture, Touch, View},
    formula::Probe,
    geometry::Segment,
    lab::{Intent, Tool},
};

pub const TOOLS: &[Tool] = &[
    Tool { key: "drive", label: "Drive", hint: "Hold the pointer where the car should go" },
    Tool { key: "road", label: "Road", hint: "Drag a point, or press elsewhere to add one" },
    Tool { key: "rocks", label: "Rocks", hint: "Drag a rock, or press elsewhere to add one" },
    Tool { key: "erase", label: "Erase", hint: "Click a point or a rock" },
];

/// How far from a point of the centre line a press may be, in points of the screen.
const REACH: f64 = 14.0;

fn edit(change: impl FnOnce(&mut RacerScene) + 'static) -> Intent<Racer> {
    Intent::Edit(Box::new(change))
}

pub fn handle_gesture(lab: &Racer, view: &mut View, gesture: Gesture) -> Intent<Racer> {
    let (camera, scene) = (picture::camera(view), &lab.track.scene);
    let at = camera.on_plane(gesture.at).clamp(DVec2::ZERO, FIELD).round();
    let reach = REACH / camera.points_per_unit(view);
    let point = scene.centre_line.iter().position(|point| point.distance(at) < reach).map(TrackPart::Point);
    let rock = scene
        .rocks
        .iter()
        .rposition(|rock| rock.position.distance(at) < rock.radius.max(reach))
        .map(TrackPart::Rock);
    match (view.tool, gesture.touch) {
        ("drive", Touch::Press | Touch::Drag { .. }) => Intent::Act(RacerAction::Lead { x: at.x, y: at.y }),
        ("drive", Touch::Release { .. }) => Intent::Act(RacerAction::LetGo),
        ("road", Touch::Press) if point.is_none() => {
            let line = &scene.centre_line;
            let gap = |&index: &usize| {
                Segment::new(line[index - 1], line[index % line.len()]).nearest(Probe::OFF, at).1
            };
            let index = (1..=line.len()).min_by(|a, b| gap(a).total_cmp(&gap(b))).unwrap_or(0);
            view.selection = (line.len() < MOST_POINTS).then(|| TrackPart::Point(index).id());
            edit(move |scene| scene.centre_line.insert(index, at))
        }
        ("rocks", Touch::Press) if rock.is_none() => {
            view.selection = Some(TrackPart::Rock(scene.rocks.len()).id());
            edit(move |scene| scene.rocks.push(Rock { position: at, ..Rock::default() }))
        }
        ("road" | "rocks", Touch::Press) => {
            view.selection = if view.tool == "road" { point } else { rock }.map(TrackPart::id);
            Intent::Nothing
        }
        ("road" | "rocks", Touch::Drag { .. }) => match TrackPart::selected(scene, view) {
            Some(TrackPart::Point(index)) => edit(move |scene| scene.centre_line[index] = at),
            Some(TrackPart::Rock(index)) => edit(move |scene| scene.rocks[index].position = at),
            None => Intent::Nothing,
        },
        ("erase", Touch::Press) => {
            view.selection = None;
            match rock.or(point) {
                Some(TrackPart::Point(index)) => edit(move |scene| _ = scene.centre_line.remove(index)),
                Some(TrackPart::Rock(index)) => edit(move |scene| _ = scene.rocks.remove(index)),
                None => Intent::Nothing,
            }
        }
        _ => {
            camera.navigate(view, gesture);
            Intent::Nothing
        }
    }
}
