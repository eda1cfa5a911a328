//! The one mesh, and where its copies stand.

use std::{
    f64::consts::TAU,
    sync::{Arc, LazyLock, Mutex, PoisonError},
};

use glam::{BVec2, DVec2, DVec3, UVec2, Vec3, dvec2, dvec3, uvec2, vec3};

use super::constants::Layout;
use crate::{
    draw::Mesh,
    lab::{Random, Stream},
    schema::toy,
};

const SPIRAL_ARMS: u32 = 5;
pub const PITCH: f64 = 2.0;
/// The size of a brick without its studs. The mesh's origin is the middle of its underside.
pub const BODY: DVec3 = dvec3(1.96, 1.15, 1.96);

/// A box without its bottom, and four 12-sided studs: 154 triangles.
pub fn mesh() -> Arc<Mesh> {
    static MESH: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
        let size = BODY.as_vec3();
        let body = Mesh::default().with_box(vec3(0.0, size.y / 2.0, 0.0), size, &Mesh::FACES[..5]);
        let studs = [(-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (0.5, 0.5)];
        Arc::new(
            studs.into_iter().fold(body, |mesh, (x, z)| mesh.with_stud(vec3(x, size.y, z), 0.3, 0.2, 12)),
        )
    });
    MESH.clone()
}

pub type InstanceData = Arc<Vec<[f32; 8]>>;

/// One instance, as the shader gets it.
#[derive(Clone, Copy, Debug)]
pub struct Brick {
    /// On the ground.
    pub place: DVec3,
    pub layer: f64,
    pub yaw: f64,
    pub albedo: DVec3,
    pub random: f64,
}

impl From<[f32; 8]> for Brick {
    fn from(instance: [f32; 8]) -> Self {
        let [x, z, layer, yaw, red, green, blue, random] = instance.map(f64::from);
        Self { place: dvec3(x, 0.0, z), layer, yaw, albedo: dvec3(red, green, blue), random }
    }
}

/// A rectangle of the wave, in columns and rows.
#[derive(Clone, Copy, PartialEq)]
pub struct BrickRegion {
    pub first: UVec2,
    pub end: UVec2,
    /// Along which axes it is listed backwards, so that the nearest come first and hide the rest.
    pub reversed: BVec2,
    /// If set, each instance stands for a square of this many bricks a side, and its layer and yaw hold its half size.
    pub merged: Option<u32>,
}

impl BrickRegion {
    /// Where a brick of the wave comes in the region's list, if it is in it.
    pub fn position(self, brick: usize, grid_size: u32) -> Option<usize> {
        let (at, size) = (uvec2(brick as u32 % grid_size, brick as u32 / grid_size), self.end - self.first);
        let inside = at.checked_sub(self.first).filter(|inside| inside.cmplt(size).all())?;
        let listed = UVec2::select(self.reversed, size - 1 - inside, inside);
        Some((listed.y * size.x + listed.x) as usize)
    }
}

/// Bricks that touch in a straight line, by their places among the instances.
#[derive(Clone, Copy)]
pub struct BrickRow {
    pub first: u32,
    pub stride: u32,
    pub count: u32,
}

pub struct Bricks {
    pub instances: InstanceData,
    /// Of a pyramid or a spiral, from the bottom up.
    pub rows: Vec<BrickRow>,
    /// The last region that was asked for. It stays the same `Arc`, and so is uploaded once.
    region: Mutex<Option<(BrickRegion, InstanceData)>>,
    pub grid_size: u32,
    pub shade_seed: u32,
    /// From the centre to the side of a square that holds them all.
    pub half_width: f64,
    /// The distance from the centre to the furthest brick, on the ground.
    pub radius: f64,
    pub height: f64,
    /// The brick that the formulas follow until another is picked.
    pub default_brick: usize,
}

impl Bricks {
    pub fn new(layout: Layout, grid_size: u32, seed: u64) -> Self {
        let mut random = Random::new(seed, Stream::Decoration);
        let (mut instances, mut furthest, mut half_width, mut top) = (Vec::new(), 0.0_f64, 0.0_f64, 0);
        let shade_seed = random.below(1 << 22) as u32;
        let colours = toy::RAINBOW.map(|colour| colour.channels());
        let mut add = |at: DVec2, layer: u32, yaw: f64, hue: f64| {
            let shade = shade(instances.len() as u32 + shade_seed);
            let DVec3 { x: red, y: green, z: blue } = blend(&colours, hue) * shade;
            let (x, z, layer_number, random) = (at.x as f32, at.y as f32, layer as f32, random.unit() as f32);
            instances.push([x, z, layer_number, yaw as f32, red as f32, green as f32, blue as f32, random]);
            furthest = furthest.max(at.length_squared());
            half_width = half_width.max(at.x.abs()).max(at.y.abs());
            top = top.max(layer);
        };
        let (mut rows, mut first) = (Vec::new(), 0);
        match layout {
            Layout::Wave => {
                square(grid_size).for_each(|at| add(at, 0, 0.0, at.length() / hue_radius(grid_size)));
            }
            Layout::Single => add(DVec2::ZERO, 0, 0.0, 0.25),
            Layout::Pyramid => {
                let layers = grid_size.div_ceil(2);
                for layer in 0..layers {
                    // Only the shell: what is inside could never be seen.
                    let hue = f64::from(layer) / f64::from(layers);
                    rim(layers - layer).for_each(|at| add(at, layer, 0.0, hue));
                    rows.extend(rim_rows(layers - layer, first));
                    first += 4 * (layers - layer - 1);
                }
            }
            Layout::Spiral => {
                let (layers, reach) = (grid_size, grid_size.div_ceil(6));
                for (layer, arm) in
                    (0..layers).flat_map(|layer| (0..SPIRAL_ARMS).map(move |arm| (layer, arm)))
                {
                    let yaw = TAU * f64::from(arm) / f64::from(SPIRAL_ARMS)
                        + 0.6 * f64::from(layer) / f64::from(reach + 1);
                    for step in 0..reach {
                        let at = DVec2::from_angle(yaw) * (f64::from(step) + 1.5) * PITCH;
                        add(at, layer, yaw, f64::from(layer) / f64::from(layers));
                    }
                    rows.push(BrickRow { first, stride: 1, count: reach });
                    first += reach;
                }
            }
        }
        let default_brick = match layout {
            Layout::Wave => (grid_size * 2 / 3 * (grid_size + 1)) as usize,
            // The tip of an arm, half way up.
            Layout::Spiral => ((grid_size / 2 * SPIRAL_ARMS + 1) * grid_size.div_ceil(6) - 1) as usize,
            Layout::Pyramid | Layout::Single => instances.len() - 1,
        };
        Self {
            instances: Arc::new(instances),
            rows,
            region: Mutex::default(),
            grid_size,
            shade_seed,
            half_width: half_width + PITCH / 2.0,
            radius: furthest.sqrt() + PITCH,
            height: f64::from(top + 1) * BODY.y,
            default_brick,
        }
    }

    /// The instances in a region of the wave. No other layout has regions.
    pub fn region(&self, region: BrickRegion) -> InstanceData {
        let mut kept = self.region.lock().unwrap_or_else(PoisonError::into_inner);
        kept.take_if(|(known, _)| *known != region);
        kept.get_or_insert_with(|| (region, Arc::new(self.list(region)))).1.clone()
    }

    fn list(&self, BrickRegion { first, end, reversed, merged }: BrickRegion) -> Vec<[f32; 8]> {
        let side = merged.unwrap_or(1);
        let [columns, rows] = [0, 1].map(|axis| {
            let places = (first[axis]..end[axis]).step_by(side as usize);
            if reversed.test(axis) { places.rev().collect() } else { places.collect::<Vec<u32>>() }
        });
        let at = |column: u32, row: u32| &self.instances[(row * self.grid_size + column) as usize];
        let square = |from: UVec2| {
            let (to, mut sum) = ((from + side).min(end), Vec3::ZERO);
            for row in from.y..to.y {
                for column in from.x..to.x {
                    sum += Vec3::from_slice(&at(column, row)[4..]);
                }
            }
            let (count, [x, z, ..]) = ((to - from).as_vec2(), *at(from.x, from.y));
            let (half, albedo) = (count * PITCH as f32 / 2.0, sum / count.element_product());
            let to_centre = half - PITCH as f32 / 2.0;
            [x + to_centre.x, z + to_centre.y, half.x, half.y, albedo.x, albedo.y, albedo.z, 0.0]
        };
        let places = rows.iter().flat_map(|&row| columns.iter().map(move |&column| uvec2(column, row)));
        places.map(|place| if merged.is_some() { square(place) } else { *at(place.x, place.y) }).collect()
    }

    pub fn get(&self, index: usize) -> Option<Brick> {
        self.instances.get(index).map(|&instance| instance.into())
    }
}

/// The centre of a brick in a square of them about the origin.
fn in_square(side: u32, column: u32, row: u32) -> DVec2 {
    let along = |index: u32| (f64::from(index) - f64::from(side - 1) / 2.0) * PITCH;
    dvec2(along(column), along(row))
}

fn square(side: u32) -> impl Iterator<Item = DVec2> {
    (0..side).flat_map(move |row| (0..side).map(move |column| in_square(side, column, row)))
}

/// The outermost bricks of a square.
fn rim(side: u32) -> impl Iterator<Item = DVec2> {
    (0..side).flat_map(move |row| {
        let step = if row == 0 || row == side - 1 { 1 } else { side as usize - 1 };
        (0..side).step_by(step).map(move |column| in_square(side, column, row))
    })
}

/// The same bricks as rows, if they are listed from `first` on. The two sides between the ends alternate in the list.
fn rim_rows(side: u32, first: u32) -> impl Iterator<Item = BrickRow> {
    let between = side.saturating_sub(2);
    let far_end = if side > 1 { side } else { 0 };
    [(0, 1, side), (side, 2, between), (side + 1, 2, between), (side + 2 * between, 1, far_end)]
        .into_iter()
        .map(move |(offset, stride, count)| BrickRow { first: first + offset, stride, count })
        .filter(|row| row.count > 0)
}

/// Where the wave's rainbow ends.
pub fn hue_radius(grid_size: u32) -> f64 {
    f64::from(grid_size) * PITCH * 0.68
}

/// From 0.9 to 1, as if at random. It is a hash, so that `shaders/field/colours.glsl` needs no list of bricks.
fn shade(number: u32) -> f64 {
    let bits = number.wrapping_mul(0x9e37_79b1);
    let bits = (bits ^ bits >> 15).wrapping_mul(0x85eb_ca6b);
    0.9 + 0.1 * f64::from(bits >> 16) / 65536.0
}

fn blend(colours: &[DVec3], share: f64) -> DVec3 {
    let last = colours.len() - 1;
    let along = share.min(1.0) * last as f64;
    let from = (along as usize).min(last - 1);
    colours[from].lerp(colours[from + 1], along - from as f64)
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_mesh_has_462_corners() {
        assert_eq!(super::mesh().indices.len(), 30 + 4 * 108);
    }
}
