//! Dragging points and shapes, nudging them, and painting masks.

use glam::DVec2;

use super::{
    Geometry, GeometryConstants, GeometryScene, Topic, board, masks,
    scene::{HANDLES, PIXELS},
};
use crate::{
    draw::{Gesture, Touch, View},
    geometry::Segment,
    lab::Intent,
    schema::ObjectId,
};

/// How far from a handle a press may be, in points.
pub const REACH: f64 = 14.0;

/// What the last press took hold of. It is kept as the view's selection.
#[derive(Clone, Copy, PartialEq)]
pub struct Grip {
    /// A place in `HANDLES`.
    pub handle: usize,
    by: Hold,
}

#[derive(Clone, Copy, PartialEq)]
enum Hold {
    Point,
    /// The inside of the shape whose centre the handle is.
    Shape,
    /// A pixel of the mask whose corner the handle is.
    Paint,
    Erase,
}

const HOLDS: [Hold; 4] = [Hold::Point, Hold::Shape, Hold::Paint, Hold::Erase];

impl Grip {
    pub fn on(handle: usize) -> Self {
        Self { handle, by: Hold::Point }
    }

    /// A handle of another topic is not held.
    pub fn of(view: &View, topic: Topic) -> Option<Self> {
        let id = view.selection?.0 as usize;
        let grip = Self { handle: id / HOLDS.len(), by: HOLDS[id % HOLDS.len()] };
        topic.handles().any(|handle| handle == grip.handle).then_some(grip)
    }

    pub fn id(self) -> ObjectId {
        ObjectId((self.handle * HOLDS.len() + self.by as usize) as u64)
    }
}

pub fn answer(lab: &Geometry, k: &GeometryConstants, view: &mut View, gesture: Gesture) -> Intent<Geometry> {
    let camera = board::camera(k.topic, view);
    let point = camera.on_plane(gesture.at);
    if gesture.touch == Touch::Press {
        view.selection = pick(lab, k.topic, view, point, REACH / camera.points_per_unit(view)).map(Grip::id);
    }
    let Some(grip) = Grip::of(view, k.topic) else {
        let touch = if let Touch::Drag { by } = gesture.touch { Touch::Pan { by } } else { gesture.touch };
        camera.navigate(view, Gesture { touch, ..gesture });
        return Intent::Nothing;
    };
    let now = lab.scene.point(HANDLES[grip.handle].name);
    let spacing = if k.topic == Topic::Masks { 1.0 } else { k.snap.max(0.01) };
    let snapped = |point: DVec2| (point / spacing).round() * spacing;
    let position = match (gesture.touch, grip.by) {
        (Touch::Press, Hold::Paint | Hold::Erase) => return paint(lab, grip, Segment::new(point, point)),
        (Touch::Drag { by }, Hold::Paint | Hold::Erase) => {
            return paint(lab, grip, Segment::new(camera.on_plane(gesture.at - by), point));
        }
        // This lists the point in the scene, so that its coordinates can be typed.
        (Touch::Press, _) => now,
        (Touch::Drag { .. }, Hold::Point) => snapped(point),
        (Touch::Drag { by }, Hold::Shape) => now + point - camera.on_plane(gesture.at - by),
        (Touch::Release { tap: false }, Hold::Shape) => snapped(now),
        (Touch::Nudge { by }, _) => snapped(now + by * spacing.max(0.1)),
        _ => {
            camera.navigate(view, gesture);
            return Intent::Nothing;
        }
    };
    Intent::Edit(Box::new(move |scene: &mut GeometryScene| scene.place(&HANDLES[grip.handle], position)))
}

fn pick(lab: &Geometry, topic: Topic, view: &View, point: DVec2, reach: f64) -> Option<Grip> {
    let scene = &lab.scene;
    let gap = |handle: &usize| scene.point(HANDLES[*handle].name).distance(point);
    let by_gap = |a: &usize, b: &usize| gap(a).total_cmp(&gap(b));
    if let Some(handle) = topic.handles().filter(|handle| gap(handle) < reach).min_by(by_gap) {
        return Some(Grip::on(handle));
    }
    if topic == Topic::Masks {
        let frames = topic.handles().zip(lab.masks.iter()).zip(masks::corners(scene));
        let grips = frames.filter_map(|((handle, mask), corner)| {
            let local = point - corner;
            let is_inside = (local.cmpge(DVec2::ZERO) & local.cmplt(mask.size().as_dvec2())).all();
            is_inside.then(|| Grip { handle, by: if mask.covers(local) { Hold::Erase } else { Hold::Paint } })
        });
        // Where the frames overlap, the mask that was last touched is painted.
        return grips.max_by_key(|grip| Grip::of(view, topic).is_some_and(|last| last.handle == grip.handle));
    }
    let is_inside = |handle: &usize| match (HANDLES[*handle].name, HANDLES[*handle].follower) {
        (centre @ ("E" | "G"), Some(corner)) => scene.rect(centre, corner).contains(point),
        (centre @ ("K" | "M"), Some(rim)) => gap(handle) < scene.circle(centre, rim).radius,
        _ => false,
    };
    topic.handles().filter(is_inside).min_by(by_gap).map(|handle| Grip { handle, by: Hold::Shape })
}

fn paint(lab: &Geometry, grip: Grip, stroke: Segment) -> Intent<Geometry> {
    let which = usize::from(HANDLES[grip.handle].name == masks::CORNERS[1]);
    let (mut mask, corner) = (lab.masks[which].clone(), masks::corners(&lab.scene)[which]);
    for (pixel, _) in Segment::new(stroke.start - corner, stroke.end - corner).cells() {
        mask.set(pixel, grip.by == Hold::Paint);
    }
    let rows = PIXELS.write(mask.size(), |pixel| mask.get(pixel));
    Intent::Edit(Box::new(move |scene: &mut GeometryScene| {
        *[&mut scene.first_mask, &mut scene.second_mask][which] = rows
    }))
}
