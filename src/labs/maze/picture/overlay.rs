//! What is drawn over the maze: the minimap, the hint, pins, and the player's frustum.

use glam::{DVec2, DVec3, IVec2, dvec2};

use super::{
    districts::District,
    frame::{MazeFrame, WALL_HEIGHT, above, on_ground},
    gate::{DAYLIGHT, GATE_LIT},
    gems::GEM,
    props::{ANIMAL, PLAYER},
    scenery::Region,
};
use crate::{
    draw::{Anchor, Drawing, Point},
    formula::Probe,
    lab::{ControlId, Overlay},
    labs::maze::{brush, constants::MazeViewpoint, map::centre},
    schema::{Ink, Rgb, seconds, toy},
};

pub const OVERLAYS: &[Overlay] = &[
    Overlay { key: "minimap", label: "Minimap, in first person", on_at_start: true },
    Overlay { key: "hint", label: "Shortest way", on_at_start: false },
    Overlay { key: "frustum", label: "The player's frustum, from above", on_at_start: true },
    Overlay { key: "vertex", label: "The followed vertex and its pixel", on_at_start: false },
];

/// What only a maze that is being played has.
pub const PLAY_CONTROLS: &[ControlId] = &[
    ControlId::Tool("play"),
    ControlId::Tool("gem"),
    ControlId::Overlay("minimap"),
    ControlId::Overlay("hint"),
    ControlId::Overlay("frustum"),
    ControlId::Overlay("vertex"),
];

/// Cells along each side of the minimap. A larger maze scrolls through it.
const MINIMAP_CELLS: i32 = 21;
/// A longer hint ends early.
const LONGEST_HINT: usize = 5000;

pub fn square(min: DVec2, max: DVec2) -> [DVec2; 4] {
    [min, min.with_x(max.x), max, min.with_y(max.y)]
}

pub fn pin(drawing: &mut Drawing, at: impl Point, radius: f32, colour: Rgb) {
    drawing.dot(at).colour(toy::BLACK).width(radius + 1.3);
    drawing.dot(at).colour(colour).width(radius);
}

impl MazeFrame<'_> {
    pub(super) fn draw_overlay(&self, drawing: &mut Drawing) {
        if self.viewpoint == MazeViewpoint::FirstPerson {
            if self.view.shows("minimap") {
                drawing.in_inset(|inset| self.minimap(inset));
            }
            return drawing.in_inset(|inset| self.gem_flash(inset));
        }
        if self.maze.won() {
            let trail = self.maze.trail.iter().map(|&cell| above(centre(cell), WALL_HEIGHT));
            drawing.line(trail).colour(DAYLIGHT).width(3.0);
        } else if self.view.shows("frustum") && !brush::is_painting(self.view) {
            self.frustum(drawing);
        }
        drawing.line(self.hint().map(|ground| above(ground, 0.0))).colour(toy::ORANGE).width(2.5);
        // From the side, near walls hide the floor behind them; from far above, things are too small to see.
        let (top, is_small) = (above(self.pose.position, WALL_HEIGHT), self.pixels_per_cell() < 40.0);
        if self.viewpoint == MazeViewpoint::Overview || is_small {
            for (ground, colour) in self.markers() {
                drawing.line([above(ground, 0.55), above(ground, WALL_HEIGHT)]).colour(colour).width(1.5);
                pin(drawing, above(ground, WALL_HEIGHT), 5.0, colour);
            }
        }
        drawing.arrow(top, top + self.look).colour(PLAYER);
        self.brush_outline(drawing);
    }

    /// A gem is taken below the line of sight, so the edges of the picture say so.
    fn gem_flash(&self, inset: &mut Drawing) {
        let Some(age) = self.maze.gem_taken_at.map(|step| self.time - seconds(step)) else { return };
        let fading = |life: f64| (1.0 - age / life).min(1.0) as f32;
        if fading(0.5) > 0.0 {
            inset
                .polygon(square(DVec2::NEG_ONE, DVec2::ONE))
                .colour(GEM)
                .width(28.0)
                .opacity(0.7 * fading(0.5));
        }
        if self.maze.gems.is_empty() && fading(3.5) > 0.0 {
            let label = inset.label(dvec2(0.0, 0.45), Anchor::Centre, "The gate is open. Follow the light");
            label.ink(Ink::Orange).width(20.0).opacity((4.0 * fading(3.5)).min(1.0));
        }
    }

    pub(super) fn brush_outline(&self, drawing: &mut Drawing) {
        if let Some(pointer) = self.view.pointer.filter(|_| brush::is_painting(self.view)) {
            let cell = self.cell_at(pointer).as_dvec2();
            drawing.polygon(square(cell, cell + 1.0).map(|corner| above(corner, 0.0))).fill(0.2);
        }
    }

    fn markers(&self) -> impl Iterator<Item = (DVec2, Rgb)> {
        let gems = self.maze.gems.iter().map(|&gem| (centre(gem), GEM));
        let animals = self.maze.herd.animals.iter().map(|animal| (self.place_of(animal), ANIMAL));
        gems.chain([(centre(self.maze.map.gate), GATE_LIT)])
            .chain(animals)
            .chain([(self.pose.position, PLAYER)])
    }

    /// From the player to the nearest gem, or the gate; nothing while the hint is off.
    fn hint(&self) -> impl Iterator<Item = DVec2> {
        let route = self.view.shows("hint").then(|| {
            let cells = self.maze.map.route(self.maze.cell(), &self.maze.gems).take(LONGEST_HINT);
            std::iter::once(self.pose.position).chain(cells.map(centre))
        });
        route.into_iter().flatten()
    }

    fn minimap(&self, inset: &mut Drawing) {
        const MARGIN: f64 = 10.0;
        let (map, viewport) = (&self.maze.map, self.view.size);
        let cells = map.walls.size().min(IVec2::splat(MINIMAP_CELLS));
        let first = (self.maze.cell() - cells / 2).clamp(IVec2::ZERO, map.walls.size() - cells);
        let (min, max) = (first.as_dvec2(), (first + cells).as_dvec2());
        let points_per_cell =
            (0.3 * viewport.min_element() / f64::from(cells.max_element())).floor().max(2.0);
        let place = |ground: DVec2| {
            let from_top_left = viewport - MARGIN + (ground - max) * points_per_cell;
            (2.0 * from_top_left / viewport - 1.0) * dvec2(1.0, -1.0)
        };
        let is_on_it = |ground: &DVec2| ground.clamp(min, max) == *ground;

        let (floor, rim) = (self.floor_colours()[0], 3.0 / points_per_cell);
        let plate = if self.view.theme.dark { self.view.theme.panel } else { floor };
        inset.polygon(square(min - rim, max + rim).map(place)).colour(plate).fill(1.0).width(1.0);
        for run in (Region { min: first, max: first + cells - 1 }).wall_runs(map) {
            let corners = square(run.min.as_dvec2(), run.max.as_dvec2() + 1.0);
            inset
                .polygon(corners.map(place))
                .colour(District::of(map, run.min).colour())
                .fill(1.0)
                .width(0.5);
        }
        inset.line(self.hint().take_while(is_on_it).map(place)).colour(toy::ORANGE);
        let reach = 14.0 / points_per_cell;
        let [left, right] =
            [-0.55, 0.55].map(|angle| DVec2::from_angle(angle).rotate(on_ground(self.look)) * reach);
        let sight = [DVec2::ZERO, left, right].map(|offset| place(self.pose.position + offset));
        inset.polygon(sight).colour(PLAYER).fill(0.55).width(0.0);
        for (ground, colour) in self.markers() {
            // A marker beyond the minimap is clamped to its edge, and drawn smaller.
            pin(inset, place(ground.clamp(min, max)), if is_on_it(&ground) { 3.0 } else { 1.8 }, colour);
        }
    }

    /// The volume that the player's camera takes in, and the floor that is in sight.
    fn frustum(&self, drawing: &mut Drawing) {
        /// A far plane beyond this would not fit in the picture.
        const LONGEST: f64 = 4.0;
        const MOST_LIT_CELLS: usize = 500;
        let lit = self.cells_in_sight().into_iter().filter(|&cell| !self.maze.map.walls.is_wall(cell));
        for cell in lit.take(MOST_LIT_CELLS).map(|cell| cell.as_dvec2()) {
            let corners = square(cell, cell + 1.0).map(|corner| above(corner, 0.0));
            drawing.polygon(corners).colour(toy::YELLOW).fill(0.3).width(0.0);
        }
        let (k, camera) = (self.k, self.players_camera(Probe::OFF));
        let edges = square(DVec2::NEG_ONE, DVec2::ONE).map(|at| camera.ray(at).direction);
        let plane = |depth: f64| edges.map(|edge| self.eye() + edge * depth / edge.dot(self.look));
        let is_whole = k.far <= LONGEST;
        let (near, far): ([DVec3; 4], _) =
            (plane(k.near), plane(if is_whole { k.far } else { 1.5 + k.near }));
        for (from, to) in near.into_iter().zip(far) {
            drawing.line([from, to]).ink(Ink::Plain).width(1.3);
        }
        drawing.polygon(near).ink(Ink::Plain).width(1.3).fill(0.2);
        drawing.polygon(far).ink(Ink::Plain).width(1.3).fill(0.08).dashed = !is_whole;
        if is_whole {
            drawing.label(far[2].midpoint(far[3]), Anchor::Above, "far plane");
        }
    }
}
