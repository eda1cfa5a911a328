//! Dragging points and shapes, nudging them, and painting masks.

use glam::DVec2;

use super::{
    GeometryConstants,
    constants::Topic,
    diagram::{self, PICK_RADIUS},
    masks,
    scene::{GeometryScene, HANDLES, PIXELS},
    state::Geometry,
};
use crate::{
    draw::{Gesture, Touch, View},
    geometry::Segment,
    lab::Intent,
    schema::ObjectId,
};

/// What the last press took hold of. It is kept as the view's selection.
#[derive(Clone, Copy, PartialEq)]
pub struct GrabbedHandle {
    /// A place in `HANDLES`.
    pub handle: usize,
    by: DragMode,
}

#[derive(Clone, Copy, PartialEq)]
enum DragMode {
    Point,
    /// The inside of the shape whose centre the handle is.
    Shape,
    /// A pixel of the mask whose corner the handle is.
    Paint,
    Erase,
}

const DRAG_MODES: [DragMode; 4] = [DragMode::Point, DragMode::Shape, DragMode::Paint, DragMode::Erase];

impl GrabbedHandle {
    pub fn on(handle: usize) -> Self {
        Self { handle, by: DragMode::Point }
    }

    /// The view's selection, unless that is a handle of another topic.
    pub fn of(view: &View, topic: Topic) -> Option<Self> {
        let id = view.selection?.0 as usize;
        let grabbed = Self { handle: id / DRAG_MODES.len(), by: DRAG_MODES[id % DRAG_MODES.len()] };
        topic.handles().any(|handle| handle == grabbed.handle).then_some(grabbed)
    }

    pub fn id(self) -> ObjectId {
        ObjectId((self.handle * DRAG_MODES.len() + self.by as usize) as u64)
    }
}

pub fn handle_gesture(
    lab: &Geometry,
    k: &GeometryConstants,
    view: &mut View,
    gesture: Gesture,
) -> Intent<Geometry> {
    let camera = diagram::camera(k.topic, view);
    let point = camera.on_plane(gesture.at);
    if gesture.touch == Touch::Press {
        view.selection = pick(lab, k.topic, view, point, PICK_RADIUS / camera.points_per_unit(view))
            .map(GrabbedHandle::id);
    }
    let Some(grabbed) = GrabbedHandle::of(view, k.topic) else {
        let touch = if let Touch::Drag { by } = gesture.touch { Touch::Pan { by } } else { gesture.touch };
        camera.navigate(view, Gesture { touch, ..gesture });
        return Intent::Nothing;
    };
    let now = lab.scene.point(HANDLES[grabbed.handle].name);
    let spacing = if k.topic == Topic::Masks { 1.0 } else { k.snap.max(0.01) };
    let snapped = |point: DVec2| (point / spacing).round() * spacing;
    let position = match (gesture.touch, grabbed.by) {
        (Touch::Press, DragMode::Paint | DragMode::Erase) => {
            return paint(lab, grabbed, Segment::new(point, point));
        }
        (Touch::Drag { by }, DragMode::Paint | DragMode::Erase) => {
            return paint(lab, grabbed, Segment::new(camera.on_plane(gesture.at - by), point));
        }
        // This lists the point in the scene, so that its coordinates can be typed.
        (Touch::Press, _) => now,
        (Touch::Drag { .. }, DragMode::Point) => snapped(point),
        (Touch::Drag { by }, DragMode::Shape) => now + point - camera.on_plane(gesture.at - by),
        (Touch::Release { tap: false }, DragMode::Shape) => snapped(now),
        (Touch::Nudge { by }, _) => snapped(now + by * spacing.max(0.1)),
        _ => {
            camera.navigate(view, gesture);
            return Intent::Nothing;
        }
    };
    Intent::Edit(Box::new(move |scene: &mut GeometryScene| scene.place(&HANDLES[grabbed.handle], position)))
}

fn pick(lab: &Geometry, topic: Topic, view: &View, point: DVec2, reach: f64) -> Option<GrabbedHandle> {
    let scene = &lab.scene;
    let gap = |handle: &usize| scene.point(HANDLES[*handle].name).distance(point);
    let by_gap = |a: &usize, b: &usize| gap(a).total_cmp(&gap(b));
    if let Some(handle) = topic.handles().filter(|handle| gap(handle) < reach).min_by(by_gap) {
        return Some(GrabbedHandle::on(handle));
    }
    if topic == Topic::Masks {
        let frames = topic.handles().zip(lab.masks.iter()).zip(masks::corners(scene));
        let candidates = frames.filter_map(|((handle, mask), corner)| {
            let local = point - corner;
            let is_inside = (local.cmpge(DVec2::ZERO) & local.cmplt(mask.size().as_dvec2())).all();
            is_inside.then(|| GrabbedHandle {
                handle,
                by: if mask.covers(local) { DragMode::Erase } else { DragMode::Paint },
            })
        });
        // Where the frames overlap, the mask that was last touched is painted.
        return candidates.max_by_key(|grabbed| {
            GrabbedHandle::of(view, topic).is_some_and(|last| last.handle == grabbed.handle)
        });
    }
    let is_inside = |handle: &usize| match (HANDLES[*handle].name, HANDLES[*handle].child) {
        (centre @ ("E" | "G"), Some(corner)) => scene.rect(centre, corner).contains(point),
        (centre @ ("K" | "M"), Some(rim)) => gap(handle) < scene.circle(centre, rim).radius,
        _ => false,
    };
    topic
        .handles()
        .filter(is_inside)
        .min_by(by_gap)
        .map(|handle| GrabbedHandle { handle, by: DragMode::Shape })
}

fn paint(lab: &Geometry, grabbed: GrabbedHandle, stroke: Segment) -> Intent<Geometry> {
    let which = usize::from(HANDLES[grabbed.handle].name == masks::CORNERS[1]);
    let (mut mask, corner) = (lab.masks[which].clone(), masks::corners(&lab.scene)[which]);
    for (pixel, _) in Segment::new(stroke.start - corner, stroke.end - corner).cells() {
        mask.set(pixel, grabbed.by == DragMode::Paint);
    }
    let rows = PIXELS.write(mask.size(), |pixel| mask.get(pixel));
    Intent::Edit(Box::new(move |scene: &mut GeometryScene| {
        *[&mut scene.first_mask, &mut scene.second_mask][which] = rows;
    }))
}
