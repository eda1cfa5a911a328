//! The maze as seen at one instant. Everything is one unit cube, scaled.

mod corner;
mod marks;
mod props;
mod scenery;
mod sight;

use glam::{DMat4, DVec2, DVec3, DVec4, IVec2, dvec2, dvec3};

pub use self::{corner::WallCorner, marks::OVERLAYS};
use super::{
    Maze, Pose, brush,
    constants::{LightTerm, MazeConstants, Viewpoint},
    formulas,
};
use crate::{
    draw::{Camera, Drawing, Fog, FogCurve, Gesture, Lighting, Look, Pipeline, Submission, Touch, View},
    formula::{Probe, math::mix},
    labs::projection::{self, Lens},
    schema::{DT, Rgb, seconds},
};

const WALL_HEIGHT: f64 = 1.2;
const NIGHT: DVec3 = dvec3(0.045, 0.08, 0.14);
/// The size that the fog and the far plane are given for.
const USUAL_SIZE: f64 = 15.0;
/// Lays the ground in the plane z = 0, with row 0 at the top.
const FROM_ABOVE: DMat4 = DMat4::from_cols(DVec4::X, DVec4::Z, DVec4::NEG_Y, DVec4::W);

fn above(ground: DVec2, height: f64) -> DVec3 {
    dvec3(ground.x, height, ground.y)
}

fn on_ground(point: DVec3) -> DVec2 {
    dvec2(point.x, point.z)
}

pub struct Picture<'a> {
    maze: &'a Maze,
    k: &'a MazeConstants,
    view: &'a View,
    viewpoint: Viewpoint,
    /// Between the last two steps, like `time`.
    pose: Pose,
    time: f64,
    /// The player's line of sight.
    look: DVec3,
    /// What the overview's planes and fog are multiplied by.
    scale: f64,
    camera: Camera,
}

impl<'a> Picture<'a> {
    pub fn new(maze: &'a Maze, k: &'a MazeConstants, view: &'a View, probe: Probe) -> Self {
        let pose = Pose {
            position: mix(maze.previous.position, maze.pose.position, view.blend),
            yaw: mix(maze.previous.yaw, maze.pose.yaw, view.blend),
        };
        let mut picture = Self {
            maze,
            k,
            view,
            viewpoint: if brush::is_in_hand(view) { Viewpoint::Map } else { k.view },
            pose,
            time: (seconds(maze.steps) - (1.0 - view.blend) * DT).max(0.0),
            look: formulas::look(probe, pose.yaw),
            scale: 1.0,
            camera: Camera { view: DMat4::IDENTITY, projection: DMat4::IDENTITY },
        };
        picture.camera = match picture.viewpoint {
            Viewpoint::FirstPerson => picture.players_camera(probe),
            Viewpoint::Overview => {
                let (size, zoom) = (maze.map.walls.size().as_dvec2(), view.look.zoom);
                let fitting =
                    size.y.max(size.x * (1.3 / view.aspect()).min(1.0)) * (1.0 / view.aspect()).max(1.0);
                // Zooming in closes in on the player.
                let (n, middle) =
                    ((fitting / zoom).max(3.0), mix(pose.position, size / 2.0, (1.3 / zoom).min(1.0)));
                picture.scale = 2.5 * n / USUAL_SIZE;
                let target = above(middle, 0.0);
                picture.lens().camera(probe, target + dvec3(0.0, 0.95 * n, 0.55 * n), target)
            }
            Viewpoint::Map => {
                let flat = picture.flat_camera();
                Camera { view: flat.view * FROM_ABOVE, ..flat }
            }
        };
        picture
    }

    fn players_lens(&self) -> Lens {
        Lens { fov: self.k.fov, aspect: self.view.aspect(), near: self.k.near, far: self.k.far }
    }

    /// The overview has planes of its own, so that it can show the player's being moved.
    fn lens(&self) -> Lens {
        let (players, MazeConstants { near, far, .. }) = (self.players_lens(), MazeConstants::default());
        match self.viewpoint {
            Viewpoint::FirstPerson => players,
            _ => Lens { near: near * self.scale, far: far * self.scale, ..players },
        }
    }

    fn eye(&self) -> DVec3 {
        above(self.pose.position, self.k.eye_height)
    }

    fn players_camera(&self, probe: Probe) -> Camera {
        self.players_lens().camera(probe, self.eye(), self.eye() + self.look)
    }

    fn flat_camera(&self) -> Camera {
        let size = self.maze.map.walls.size().as_dvec2();
        let margin = 0.02 * size.max_element() + 0.3;
        Camera::flat(dvec2(0.0, -size.y) - margin, dvec2(size.x, 0.0) + margin, self.view)
    }

    /// Where a line of sight comes down to a height. One that never does ends far off.
    fn descend(&self, at: DVec2, height: f64) -> DVec2 {
        let ray = self.camera.ray(at);
        on_ground(ray.origin + ray.direction * (ray.origin.y - height) / (-ray.direction.y).max(1e-3))
    }

    pub fn cell_at(&self, at: DVec2) -> IVec2 {
        self.descend(at, 0.0).floor().as_ivec2()
    }

    /// How the viewer looks on once a gesture has panned or zoomed.
    pub fn look_after(&self, gesture: Gesture) -> Look {
        let mut view = self.view.clone();
        match (self.viewpoint, gesture.touch) {
            (Viewpoint::Map, _) => self.flat_camera().navigate(&mut view, gesture),
            (Viewpoint::Overview, Touch::Zoom { factor }) => view.look.zoom_about(DVec2::ZERO, factor),
            _ => {}
        }
        view.look
    }

    pub fn draw(&self, probe: Probe) -> Drawing {
        let (k, theme) = (self.lit_constants(), self.view.theme);
        let mut drawing =
            Drawing::new(self.camera, if theme.dark { Rgb::from_channels(NIGHT) } else { theme.sky });
        let (MazeConstants { ambient, diffuse, .. }, to_light) = (&k, dvec3(0.5, 1.0, 0.3).normalize());
        drawing.lighting = Lighting {
            ambient: *ambient,
            sky: 0.0,
            diffuse: *diffuse,
            specular: 0.0,
            to_light,
            ..Lighting::toy()
        };
        let (start, end) = (k.fog_start * self.scale, k.fog_end * self.scale);
        let fog = Fog { curve: FogCurve::Distance, start, end, strength: k.fog_strength };
        drawing.fog = (self.viewpoint != Viewpoint::Map).then_some(fog);
        drawing.max_pixel_ratio = k.render_scale;
        let depth_range = (0.0, 0.6 * USUAL_SIZE * self.scale);
        drawing.pipeline =
            Pipeline { renderer: k.renderer, surface: k.show, depth_test: k.depth_test, depth_range };

        drawing.world = [self.props(probe)].into_iter().chain(self.scenery()).collect();
        if !k.batching {
            drawing.world.iter_mut().for_each(|batch| batch.submission = Submission::OneByOne);
        }
        self.mark(&mut drawing);

        let ahead = sight::wall_ahead(&self.maze.map, self.pose.position, on_ground(self.look));
        formulas::brightness(probe, &k, above(ahead.normal, 0.0), to_light);
        let distance = above(ahead.point, k.eye_height).distance(self.camera.eye());
        formulas::fog(probe.only_if(drawing.fog.is_some()), &k, distance, self.scale);
        let picked =
            self.view.selection.map(WallCorner::from_id).filter(|it| self.maze.map.shows_wall(it.cell));
        // The top left corner of the face ahead, until another is picked.
        let left_end = ahead.cell.as_dvec2() + 0.5 + 0.5 * (ahead.normal + ahead.normal.perp());
        let corner = picked.unwrap_or(WallCorner::nearest(ahead.cell, above(left_end, WALL_HEIGHT)));
        let mut view = self.view.clone();
        view.overlays.extend(picked.map(|_| "vertex"));
        let (subject, lens) = ([format!("Wall {}", corner.cell)], self.lens());
        projection::follow(probe.about(&subject), &mut drawing, &view, lens, corner.model(), corner.vertex());
        drawing
    }

    /// The constants with the term of the light that is left out made zero, which is how it shows in the formula.
    fn lit_constants(&self) -> MazeConstants {
        let k = self.k;
        MazeConstants {
            ambient: k.ambient * f64::from(k.light_term != LightTerm::Diffuse),
            diffuse: k.diffuse * f64::from(k.light_term != LightTerm::Ambient),
            ..k.clone()
        }
    }
}
