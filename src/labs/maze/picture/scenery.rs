//! The walls and the floor, in as few boxes as the view allows.

use std::ops::RangeInclusive;

use glam::{DVec2, IVec2, dvec2, dvec3, ivec2};

use super::{
    districts::{District, WALL_COLOURS},
    frame::{MazeFrame, WALL_HEIGHT, above, on_ground},
    visibility::ViewCone,
};
use crate::{
    draw::{Batch, Brickwork, Mesh, Solid, Surface},
    formula::math::tan,
    labs::maze::{constants::MazeViewpoint, map::Map, walls::SIDES},
    schema::Rgb,
};

/// The sun is high, so sides get 0.4 to 0.66 of the light. Seen from inside, walls are this much brighter.
const WALL_BRIGHTNESS: f32 = 1.35;
const TILE_HEIGHT: f64 = 0.008;
/// With fewer pixels than this to a cell, the floor's tiles are left out.
const SMALLEST_TILE: f64 = 6.0;
/// With fewer than this, single walls would only make moiré.
const SMALLEST_WALL: f64 = 2.5;

/// A rectangle of cells, with both corners in it.
#[derive(Clone, Copy)]
pub struct Region {
    pub min: IVec2,
    pub max: IVec2,
}

impl Region {
    /// As much of it as lies on the map or in the ring of wall around it.
    pub fn within(map: &Map, min: IVec2, max: IVec2) -> Self {
        Self { min: min.max(IVec2::NEG_ONE), max: max.min(map.walls.size()) }
    }

    fn cells(self) -> impl Iterator<Item = IVec2> {
        (self.min.y..=self.max.y).flat_map(move |z| (self.min.x..=self.max.x).map(move |x| ivec2(x, z)))
    }

    /// Walls that stand side by side in a row of one district, as one region each. The nearest row to the overview comes first.
    pub fn wall_runs(self, map: &Map) -> Vec<Self> {
        let mut runs = Vec::new();
        for z in (self.min.y..=self.max.y).rev() {
            let mut first: Option<(i32, District)> = None;
            for x in self.min.x..=self.max.x + 1 {
                let is_wall = x <= self.max.x && map.shows_wall(ivec2(x, z));
                let district = is_wall.then(|| District::of(map, ivec2(x, z)));
                if let Some((from, _)) = first.take_if(|(_, own)| Some(*own) != district) {
                    runs.push(Self { min: ivec2(from, z), max: ivec2(x - 1, z) });
                }
                first = first.or(district.map(|district| (x, district)));
            }
        }
        runs
    }

    fn solid(self, heights: RangeInclusive<f64>, colour: Rgb) -> Solid {
        let (min, max) = (self.min.as_dvec2(), self.max.as_dvec2() + 1.0);
        Solid::between(above(min, *heights.start()), above(max, *heights.end()), colour)
    }
}

impl From<IVec2> for Region {
    fn from(cell: IVec2) -> Self {
        Self { min: cell, max: cell }
    }
}

impl MazeFrame<'_> {
    /// The slab's colour, and its tiles'.
    pub(super) fn floor_colours(&self) -> [Rgb; 2] {
        if self.view.theme.dark { [0x34456e, 0x40558a] } else { [0xe9dcbb, 0xf8eed3] }.map(Rgb::hex)
    }

    fn wall(&self, region: Region) -> Solid {
        let solid = region.solid(0.0..=WALL_HEIGHT, District::of(&self.maze.map, region.min).colour());
        let is_inside = self.viewpoint == MazeViewpoint::FirstPerson;
        Solid { colour: solid.colour * if is_inside { WALL_BRIGHTNESS } else { 1.0 }, ..solid }
    }

    /// The walls, then the ground.
    pub(super) fn scenery(&self) -> [Batch; 2] {
        let map = &self.maze.map;
        let (walls, ground) = match (self.viewpoint, self.k.batching) {
            (MazeViewpoint::FirstPerson, true) if self.walls_occlude() => self.faces_in_sight(),
            (MazeViewpoint::FirstPerson, batching) => {
                let cells = if batching { self.cells_in_sight() } else { self.cells_within_reach() };
                (self.wall_per_cell(&cells), self.ground(&cells))
            }
            (_, batching) => {
                let (region, pixels) = (self.region_in_view(), self.pixels_per_cell());
                let walls = match batching {
                    _ if pixels < SMALLEST_WALL => {
                        self.blurred_walls(region, (2.0 * SMALLEST_WALL / pixels) as i32)
                    }
                    true => region.wall_runs(map).into_iter().map(|run| self.wall(run)).collect(),
                    false => self.wall_per_cell(&region.cells().collect::<Vec<_>>()),
                };
                let tiled = if pixels < SMALLEST_TILE { Vec::new() } else { region.cells().collect() };
                (walls, self.ground(&tiled))
            }
        };

        let is_map = self.viewpoint == MazeViewpoint::Map;
        let mesh = if is_map && self.k.batching { Mesh::cube_top() } else { Mesh::cube() };
        let sees_tops = self.viewpoint != MazeViewpoint::FirstPerson || self.k.eye_height > WALL_HEIGHT;
        let painted = |solids, brickwork| Batch { brickwork, ..Batch::solids(mesh.clone(), solids) };
        [
            painted(walls, Brickwork { courses: !is_map, studs: sees_tops }),
            painted(ground, Brickwork { courses: false, studs: true }),
        ]
    }

    fn wall_per_cell(&self, cells: &[IVec2]) -> Vec<Solid> {
        let walls = cells.iter().filter(|&&cell| self.maze.map.shows_wall(cell));
        walls.map(|&cell| self.wall(cell.into())).collect()
    }

    /// The floor's tile on a cell. Every second cell has one.
    fn tile(&self, cell: IVec2) -> Option<Solid> {
        let is_tiled = (cell.x + cell.y) & 1 == 0 && !self.maze.map.walls.is_wall(cell);
        is_tiled.then(|| Region::from(cell).solid(0.0..=TILE_HEIGHT, self.floor_colours()[1]))
    }

    /// The slab, and the tiles of these cells.
    fn ground(&self, cells: &[IVec2]) -> Vec<Solid> {
        let far_corner = above(self.maze.map.walls.size().as_dvec2(), 0.0);
        let slab = Solid::between(dvec3(0.0, -0.3, 0.0), far_corner, self.floor_colours()[0]);
        cells.iter().filter_map(|&cell| self.tile(cell)).chain([slab]).collect()
    }

    /// The walls and the ground as boxes with no thickness, only where they face the player across an open cell.
    /// Even a pixel that fails the depth test is costly on a software renderer.
    fn faces_in_sight(&self) -> (Vec<Solid>, Vec<Solid>) {
        let (map, mut walls, mut ground) = (&self.maze.map, Vec::new(), Vec::new());
        for cell in self.cells_in_sight().into_iter().filter(|&cell| !map.walls.is_wall(cell)) {
            let bare = || Region::from(cell).solid(0.0..=0.0, self.floor_colours()[0]);
            ground.push(self.tile(cell).unwrap_or_else(bare));
            for side in SIDES.into_iter().filter(|&side| map.walls.is_wall(cell + side)) {
                let (wall, outwards) =
                    (self.wall((cell + side).into()), above(side.as_dvec2(), 0.0).as_vec3());
                walls.push(Solid {
                    centre: wall.centre - outwards / 2.0,
                    size: wall.size - outwards.abs(),
                    ..wall
                });
            }
        }
        (walls, ground)
    }

    /// Whether nothing behind a wall can be seen.
    fn walls_occlude(&self) -> bool {
        let (k, upwards) = (self.k, tan(self.k.fov.to_radians() / 2.0));
        let to_corner = k.near * dvec3(upwards * self.view.aspect(), upwards, 1.0).length();
        let near_plane_cuts_walls = to_corner > 0.8 * k.player_radius;
        k.eye_height <= WALL_HEIGHT && !near_plane_cuts_walls && k.depth_test && k.show != Surface::Wireframe
    }

    /// What the player's camera must draw.
    pub(super) fn cells_in_sight(&self) -> Vec<IVec2> {
        let slope = tan(self.k.fov.to_radians() / 2.0) * self.view.aspect();
        let cone = ViewCone { eye: self.pose.position, look: on_ground(self.look), slope, depth: self.k.far };
        cone.cells(&self.maze.map, self.walls_occlude())
    }

    /// The whole map, unless it is so large that a call for every box would hang the window.
    fn cells_within_reach(&self) -> Vec<IVec2> {
        const REACH: i32 = 200;
        let here = self.maze.cell();
        Region::within(&self.maze.map, here - REACH, here + REACH).cells().collect()
    }

    pub(super) fn region_in_view(&self) -> Region {
        let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
        let reached = corners
            .into_iter()
            .flat_map(|at| [0.0, WALL_HEIGHT].map(|height| self.ray_at_height(at, height)));
        let (min, max) = reached.fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        Region::within(&self.maze.map, min.floor().as_ivec2(), max.floor().as_ivec2())
    }

    /// At the centre of a view from above.
    pub(super) fn pixels_per_cell(&self) -> f64 {
        const NUDGE: f64 = 0.01;
        let cells = self.ray_at_height(DVec2::X * NUDGE, 0.0).distance(self.ray_at_height(DVec2::ZERO, 0.0));
        NUDGE * self.view.size.x * self.view.pixel_ratio / 2.0 / cells
    }

    /// Squares of about `side` cells, each with the mean colour of its walls and floor.
    fn blurred_walls(&self, region: Region, side: i32) -> Vec<Solid> {
        // A maze repeats every second cell, so squares of an odd side would alternate in colour.
        let (map, side) = (&self.maze.map, (side + side % 2).clamp(2, 256));
        let block = |place: IVec2| {
            let block = Region { min: place * side, max: (place * side + side).min(map.walls.size()) - 1 };
            let area = (block.max - block.min + 1).max(IVec2::ZERO).element_product();
            let walls = block.cells().filter(|&cell| map.walls.is_wall(cell)).count();
            // Districts would only make a plaid.
            let (floor, solid) = (
                self.floor_colours()[0].channels().as_vec3(),
                block.solid(0.0..=WALL_HEIGHT, WALL_COLOURS[3]),
            );
            (walls > 0)
                .then(|| Solid { colour: floor.lerp(solid.colour, walls as f32 / area as f32), ..solid })
        };
        Region { min: region.min / side, max: region.max / side }.cells().filter_map(block).collect()
    }
}
