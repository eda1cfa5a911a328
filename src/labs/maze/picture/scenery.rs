//! The walls and the floor, in as few boxes as the view allows.

use std::ops::RangeInclusive;

use glam::{DVec2, IVec2, dvec2, dvec3, ivec2};

use super::{Picture, WALL_HEIGHT, above, on_ground, sight::Wedge};
use crate::{
    kit::{Batch, Brickwork, Mesh, Rgb, Solid, Surface, math::tan},
    labs::maze::{constants::Viewpoint, map::Map},
};

pub const WALL: Rgb = Rgb::hex(0x7499ee);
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

    /// Walls that stand side by side in a row, as one region each. The nearest row to the overview comes first.
    pub fn wall_runs(self, map: &Map) -> Vec<Self> {
        let mut runs = Vec::new();
        for z in (self.min.y..=self.max.y).rev() {
            let mut first = None;
            for x in self.min.x..=self.max.x + 1 {
                if x <= self.max.x && map.shows_wall(ivec2(x, z)) {
                    first.get_or_insert(x);
                } else if let Some(first) = first.take() {
                    runs.push(Self { min: ivec2(first, z), max: ivec2(x - 1, z) });
                }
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

impl Picture<'_> {
    /// The slab's colour, and its tiles'.
    pub(super) fn floor_colours(&self) -> [Rgb; 2] {
        if self.view.theme.dark { [0x34456e, 0x40558a] } else { [0xe9dcbb, 0xf8eed3] }.map(Rgb::hex)
    }

    fn wall(&self, region: Region) -> Solid {
        let solid = region.solid(0.0..=WALL_HEIGHT, WALL);
        let is_inside = self.viewpoint == Viewpoint::FirstPerson;
        Solid { colour: solid.colour * if is_inside { WALL_BRIGHTNESS } else { 1.0 }, ..solid }
    }

    /// The walls, then the ground.
    pub(super) fn scenery(&self) -> [Batch; 2] {
        let (map, [floor, tile]) = (&self.maze.map, self.floor_colours());
        let wall = |region| self.wall(region);
        let one_each = |cells: &[IVec2]| {
            cells.iter().filter(|&&cell| map.shows_wall(cell)).map(|&cell| wall(cell.into())).collect()
        };
        let (walls, cells): (Vec<Solid>, Vec<IVec2>) = if self.viewpoint == Viewpoint::FirstPerson {
            let cells = if self.k.batching { self.cells_in_sight() } else { self.cells_within_reach() };
            (one_each(&cells), cells)
        } else {
            let (region, pixels) = (self.region_in_view(), self.pixels_per_cell());
            let tiled = if pixels < SMALLEST_TILE { Vec::new() } else { region.cells().collect() };
            let walls = match self.k.batching {
                _ if pixels < SMALLEST_WALL => {
                    self.blurred_walls(region, (2.0 * SMALLEST_WALL / pixels) as i32)
                }
                true => region.wall_runs(map).into_iter().map(wall).collect(),
                false => one_each(&region.cells().collect::<Vec<_>>()),
            };
            (walls, tiled)
        };
        let tiles = cells.into_iter().filter(|&cell| (cell.x + cell.y) & 1 == 0 && !map.walls.is_wall(cell));
        let mut ground: Vec<Solid> =
            tiles.map(|cell| Region::from(cell).solid(0.0..=TILE_HEIGHT, tile)).collect();
        ground.push(Solid::between(dvec3(0.0, -0.3, 0.0), above(map.walls.size().as_dvec2(), 0.0), floor));

        let is_map = self.viewpoint == Viewpoint::Map;
        let mesh = if is_map && self.k.batching { Mesh::cube_top() } else { Mesh::cube() };
        let sees_tops = self.viewpoint != Viewpoint::FirstPerson || self.k.eye_height > WALL_HEIGHT;
        let painted = |solids, brickwork| Batch { brickwork, ..Batch::solids(mesh.clone(), solids) };
        [
            painted(walls, Brickwork { courses: !is_map, studs: sees_tops }),
            painted(ground, Brickwork { courses: false, studs: true }),
        ]
    }

    /// What the player's camera must draw.
    pub(super) fn cells_in_sight(&self) -> Vec<IVec2> {
        let k = self.k;
        let upwards = tan(k.fov.to_radians() / 2.0);
        let slope = upwards * self.view.aspect();
        let near_plane_cuts_walls = k.near * dvec3(slope, upwards, 1.0).length() > 0.8 * k.player_radius;
        let walls_hide = k.eye_height <= WALL_HEIGHT
            && !near_plane_cuts_walls
            && k.depth_test
            && k.show != Surface::Wireframe;
        let wedge = Wedge { eye: self.pose.position, look: on_ground(self.look), slope, depth: k.far };
        wedge.cells(&self.maze.map, walls_hide)
    }

    /// The whole map, unless it is so large that a call for every box would hang the window.
    fn cells_within_reach(&self) -> Vec<IVec2> {
        const REACH: i32 = 200;
        let here = self.maze.cell();
        Region::within(&self.maze.map, here - REACH, here + REACH).cells().collect()
    }

    fn region_in_view(&self) -> Region {
        let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
        let reached =
            corners.into_iter().flat_map(|at| [0.0, WALL_HEIGHT].map(|height| self.descend(at, height)));
        let (min, max) = reached.fold((DVec2::MAX, DVec2::MIN), |(min, max), at| (min.min(at), max.max(at)));
        Region::within(&self.maze.map, min.floor().as_ivec2(), max.floor().as_ivec2())
    }

    /// At the centre of a view from above.
    pub(super) fn pixels_per_cell(&self) -> f64 {
        const NUDGE: f64 = 0.01;
        let cells = self.descend(DVec2::X * NUDGE, 0.0).distance(self.descend(DVec2::ZERO, 0.0));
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
            let (floor, solid) = (self.floor_colours()[0].channels().as_vec3(), self.wall(block));
            (walls > 0)
                .then(|| Solid { colour: floor.lerp(solid.colour, walls as f32 / area as f32), ..solid })
        };
        Region { min: region.min / side, max: region.max / side }.cells().filter_map(block).collect()
    }
}
