//! Draws the maze. Everything but the gems is one unit cube, scaled.

mod algorithm;
mod corner;
mod districts;
mod frame;
mod gate;
mod gems;
mod mosaics;
mod overlay;
mod props;
mod scenery;
mod towers;
mod visibility;

use glam::{DVec3, dvec3};

use self::frame::{USUAL_SIZE, WALL_HEIGHT, above, on_ground};
pub use self::{
    corner::WallCorner,
    frame::MazeFrame,
    overlay::{OVERLAYS, PLAY_CONTROLS},
};
use super::{
    constants::{MazeConstants, MazeLightTerm, MazeViewpoint},
    formulas,
};
use crate::{
    draw::{Drawing, Fog, FogCurve, Lighting, Pipeline, Submission},
    formula::Probe,
    labs::projection,
    schema::Rgb,
};

const NIGHT: DVec3 = dvec3(0.045, 0.08, 0.14);

impl MazeFrame<'_> {
    pub fn draw(&self, probe: Probe) -> Drawing {
        if let Some((walkthrough, steps)) = self.maze.stepping() {
            return self.draw_algorithm(walkthrough, steps, probe);
        }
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
        drawing.fog = (self.viewpoint != MazeViewpoint::Map).then_some(fog);
        drawing.max_pixel_ratio = k.render_scale;
        let depth_range = (0.0, 0.6 * USUAL_SIZE * self.scale);
        drawing.pipeline =
            Pipeline { renderer: k.renderer, surface: k.show, depth_test: k.depth_test, depth_range };

        drawing.world = [self.props(), self.gems(probe)].into_iter().chain(self.scenery()).collect();
        if !k.batching {
            drawing.world.iter_mut().for_each(|batch| batch.submission = Submission::OneByOne);
        }
        self.draw_overlay(&mut drawing);

        let ahead = visibility::cast_ray(&self.maze.map, self.pose.position, on_ground(self.look));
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
            ambient: k.ambient * f64::from(k.light_term != MazeLightTerm::Diffuse),
            diffuse: k.diffuse * f64::from(k.light_term != MazeLightTerm::Ambient),
            ..k.clone()
        }
    }
}
