//! The maze as seen at one instant: the interpolated pose, and the camera.

use glam::{DMat4, DVec2, DVec3, DVec4, IVec2, dvec2, dvec3};

use crate::{
    draw::{Camera, Gesture, Look, Touch, View},
    formula::{
        Probe,
        math::{mix, smoothstep},
    },
    labs::{
        maze::{
            brush,
            constants::{MazeConstants, MazeViewpoint},
            formulas,
            state::{Maze, PlayerPose},
        },
        projection::Lens,
    },
    schema::{DT, seconds},
};

pub const WALL_HEIGHT: f64 = 1.2;

/// The size that the fog and the far plane are given for.
pub const USUAL_SIZE: f64 = 15.0;

/// Lays the ground in the plane z = 0, with row 0 at the top.
const FROM_ABOVE: DMat4 = DMat4::from_cols(DVec4::X, DVec4::Z, DVec4::NEG_Y, DVec4::W);

pub fn above(ground: DVec2, height: f64) -> DVec3 {
    dvec3(ground.x, height, ground.y)
}

pub fn on_ground(point: DVec3) -> DVec2 {
    dvec2(point.x, point.z)
}

pub struct MazeFrame<'a> {
    pub(super) maze: &'a Maze,
    pub(super) k: &'a MazeConstants,
    pub(super) view: &'a View,
    pub(super) viewpoint: MazeViewpoint,
    /// Between the last two steps, like `time`.
    pub(super) pose: PlayerPose,
    pub(super) time: f64,
    pub(super) since_win: Option<f64>,
    /// The player's line of sight.
    pub(super) look: DVec3,
    /// What the overview's planes and fog are multiplied by.
    pub(super) scale: f64,
    pub(super) camera: Camera,
}

impl<'a> MazeFrame<'a> {
    pub fn new(maze: &'a Maze, k: &'a MazeConstants, view: &'a View, probe: Probe) -> Self {
        let pose = PlayerPose {
            position: mix(maze.previous.position, maze.pose.position, view.blend),
            yaw: mix(maze.previous.yaw, maze.pose.yaw, view.blend),
        };
        let time = (seconds(maze.steps) - (1.0 - view.blend) * DT).max(0.0);
        let since_win = maze.won().then(|| (time - seconds(maze.won_at)).max(0.0));
        let viewpoint = match k.view {
            _ if brush::is_painting(view) || maze.walkthrough.is_some() => MazeViewpoint::Map,
            MazeViewpoint::FirstPerson if maze.won() => MazeViewpoint::Overview,
            chosen => chosen,
        };
        let mut picture = Self {
            maze,
            k,
            view,
            viewpoint,
            pose,
            time,
            since_win,
            look: formulas::look(probe, pose.yaw),
            scale: 1.0,
            camera: Camera { view: DMat4::IDENTITY, projection: DMat4::IDENTITY },
        };
        picture.camera = match picture.viewpoint {
            MazeViewpoint::FirstPerson => picture.players_camera(probe),
            MazeViewpoint::Overview => {
                let size = maze.map.walls.size().as_dvec2();
                let fitting =
                    size.y.max(size.x * (1.3 / view.aspect()).min(1.0)) * (1.0 / view.aspect()).max(1.0);
                // A win lifts the camera out of the maze, to look back on the way.
                let lift = since_win
                    .filter(|_| k.view == MazeViewpoint::FirstPerson)
                    .map(|it| smoothstep(0.7, 2.8, it));
                let zoom = view.look.zoom
                    * lift.map_or(1.0, |lift| fitting / mix(5.0, 0.85 * fitting.min(40.0), lift));
                // Zooming in closes in on the player.
                let (n, middle) =
                    ((fitting / zoom).max(3.0), mix(pose.position, size / 2.0, (1.3 / zoom).min(1.0)));
                picture.scale = 2.5 * n / USUAL_SIZE;
                let target = above(middle, 0.0);
                picture.lens().camera(probe, target + dvec3(0.0, 0.95 * n, 0.55 * n), target)
            }
            MazeViewpoint::Map => {
                let flat = picture.flat_camera();
                Camera { view: flat.view * FROM_ABOVE, ..flat }
            }
        };
        picture
    }

    pub(super) fn players_lens(&self) -> Lens {
        Lens { fov: self.k.fov, aspect: self.view.aspect(), near: self.k.near, far: self.k.far }
    }

    /// The overview has planes of its own, so that it is not clipped when the player's are changed.
    pub(super) fn lens(&self) -> Lens {
        let (players, MazeConstants { near, far, .. }) = (self.players_lens(), MazeConstants::default());
        match self.viewpoint {
            MazeViewpoint::FirstPerson => players,
            _ => Lens { near: near * self.scale, far: far * self.scale, ..players },
        }
    }

    pub(super) fn eye(&self) -> DVec3 {
        above(self.pose.position, self.k.eye_height)
    }

    pub(super) fn players_camera(&self, probe: Probe) -> Camera {
        self.players_lens().camera(probe, self.eye(), self.eye() + self.look)
    }

    pub(super) fn flat_camera(&self) -> Camera {
        let size = self.maze.map.walls.size().as_dvec2();
        let margin = 0.02 * size.max_element() + 0.3;
        Camera::flat(dvec2(0.0, -size.y) - margin, dvec2(size.x, 0.0) + margin, self.view)
    }

    /// Where a line of sight comes down to a height. One that never does ends far off.
    pub(super) fn ray_at_height(&self, at: DVec2, height: f64) -> DVec2 {
        let ray = self.camera.ray(at);
        on_ground(ray.origin + ray.direction * (ray.origin.y - height) / (-ray.direction.y).max(1e-3))
    }

    pub fn cell_at(&self, at: DVec2) -> IVec2 {
        self.ray_at_height(at, 0.0).floor().as_ivec2()
    }

    /// The pan and zoom after a gesture.
    pub fn look_after(&self, gesture: Gesture) -> Look {
        let mut view = self.view.clone();
        match (self.viewpoint, gesture.touch) {
            (MazeViewpoint::Map, _) => self.flat_camera().navigate(&mut view, gesture),
            (MazeViewpoint::Overview, Touch::Zoom { factor }) => view.look.zoom_about(DVec2::ZERO, factor),
            _ => {}
        }
        view.look
    }
}
