//! The field's one draw call: which bricks are in view, and their level of detail.
//!
//! Each level is used only where it looks like the next finer one, so the change from one to another does not show.

use std::{
    f64::consts::{PI, TAU},
    sync::{Arc, LazyLock},
};

use glam::{DQuat, DVec2, DVec3, UVec2, Vec3, dvec2, dvec3, vec3};

use super::{
    constants::{Detail, Layout},
    frame::FieldFrame,
    layout::{self, BODY, Brick, BrickRegion, PITCH},
    runs::BrickRun,
    state::amplitude,
    typed::WaveShape,
};
use crate::{
    draw::{Batch, Graphics, Instances, Mesh, Renderer, Shader, Solid, Submission, Surface, Uniform, Vertex},
    formula::{
        Probe,
        math::{exp, tan},
    },
    schema::{Record, seconds, toy},
};

macro_rules! shader {
    ($name:literal, [$($vertex:literal),+], [$($fragment:literal),+]) => {
        Shader {
            name: $name,
            vertex: concat!($(include_str!(concat!("../../../shaders/field/", $vertex))),+),
            fragment: concat!($(include_str!(concat!("../../../shaders/field/", $fragment))),+),
            blends: false,
            fills: false,
        }
    };
}
static MESH: Shader =
    shader!("brick", ["uniforms.glsl", "wave.glsl", "motion.glsl", "mesh.vert"], ["mesh.frag"]);
static PAINTED: Shader = shader!(
    "painted brick",
    ["uniforms.glsl", "wave.glsl", "motion.glsl", "distant.glsl", "box.vert"],
    ["top.glsl", "painted.frag"]
);
static PLAIN: Shader = shader!(
    "plain brick",
    ["uniforms.glsl", "wave.glsl", "motion.glsl", "distant.glsl", "box.vert"],
    ["plain.frag"]
);
static PAINTED_RUN: Shader = shader!(
    "painted run",
    ["uniforms.glsl", "wave.glsl", "motion.glsl", "distant.glsl", "colours.glsl", "run.glsl", "box.vert"],
    ["uniforms.glsl", "colours.glsl", "run.glsl", "top.glsl", "painted.frag"]
);
static PLAIN_RUN: Shader = shader!(
    "plain run",
    ["uniforms.glsl", "wave.glsl", "motion.glsl", "distant.glsl", "colours.glsl", "run.glsl", "box.vert"],
    ["uniforms.glsl", "colours.glsl", "run.glsl", "plain.frag"]
);
static TRACED: Shader = Shader {
    blends: true,
    fills: true,
    ..shader!(
        "traced wave",
        ["uniforms.glsl", "traced.vert"],
        [
            "uniforms.glsl",
            "wave.glsl",
            "distant.glsl",
            "colours.glsl",
            "top.glsl",
            "traverse.glsl",
            "traced.frag"
        ]
    )
};

/// How many pixels of a stud may be lost because it rises past the far edge of its brick.
const LARGEST_LOST_STUD: f64 = 2.0;
/// The foreshortened size of a brick in pixels, under which `shaders/pixel.glsl` has blurred its studs away.
const SMALLEST_PAINTED: f64 = PITCH / 0.55;
/// Between these sizes, a brick's faces fade to the one colour that it has from afar.
const FADING_SIZES: DVec2 = dvec2(2.5, 5.5);
/// With fewer of the viewport's pixels than this for each brick, tracing or runs are quicker than a box each.
const FEWEST_PIXELS_A_BOX: f64 = 300.0;
/// With more bricks in view than this, meshes are too slow, whatever is lost without them.
const MOST_MESHES: usize = 12_000;
/// In a higher wave, a ray would pass over more bricks than `shaders/field/traverse.glsl` looks at.
const HIGHEST_TRACED: f64 = 12.0;

#[derive(Clone, Copy, PartialEq)]
enum Lod {
    /// With real studs.
    Mesh,
    /// A box of three faces, with its studs painted on.
    Painted,
    /// The same, with one colour for each face.
    Plain,
    /// As `Painted` and `Plain`, with a box for each run of a pyramid or a spiral. Only for a software renderer.
    PaintedRuns,
    PlainRuns,
    /// One box around the wave, in which each pixel finds its own bricks. Only for a software renderer.
    Traced,
    /// Boxes that stand for several bricks each, where there are too many and triangles are what is asked for.
    Merged,
}

/// How a batch stands for the bricks.
pub enum Drawn {
    /// An instance for each, with its eight numbers.
    Instanced,
    /// Instances of another kind, which may each stand for several.
    Boxes,
    Traced {
        bricks: usize,
    },
}

/// See `shaders/field/box.vert`. It fills the gaps between bricks.
static BOX: LazyLock<Arc<Mesh>> = LazyLock::new(|| {
    let corner = |x: f32, y: f32, z: f32, normal| Vertex { position: vec3(x, y * BODY.y as f32, z), normal };
    let top = [(-1.0, -1.0), (1.0, -1.0), (1.0, 1.0), (-1.0, 1.0)].map(|(x, z)| corner(x, 1.0, z, Vec3::Y));
    let foot =
        [corner(1.0, 0.0, -1.0, Vec3::X), corner(1.0, 0.0, 1.0, Vec3::X), corner(-1.0, 0.0, 1.0, Vec3::Z)];
    let indices = vec![3, 2, 0, 2, 1, 0, 2, 5, 4, 1, 2, 4, 2, 3, 6, 5, 2, 6];
    Arc::new(Mesh { vertices: [&top[..], &foot].concat(), indices, uvs: Vec::new() })
});

impl FieldFrame<'_> {
    /// The part of the wave that is drawn, unless all of the field is.
    pub fn region(&self) -> Option<BrickRegion> {
        (self.k.scene == Layout::Wave && self.k.detail == Detail::Auto).then(|| self.region_in_view())
    }

    pub fn batch(&self) -> (Batch, Drawn) {
        let (k, bricks) = (&self.k, &self.field.bricks);
        let region = self.region();
        let count =
            region.map_or(bricks.instances.len(), |it| (it.end - it.first).element_product() as usize);
        if k.renderer == Renderer::Cpu || self.view.graphics == Graphics::Cpu {
            return (self.solids(count), Drawn::Boxes);
        }
        let lod = if k.detail == Detail::Full { Lod::Mesh } else { self.lod(count) };
        let listed = || region.map_or_else(|| bricks.instances.clone(), |region| bricks.region(region));
        let runs = || Arc::new(self.runs().iter().map(|run| run.instance(bricks.shade_seed)).collect());
        let (mesh, shader, data) = match lod {
            Lod::Mesh => (layout::mesh(), &MESH, listed()),
            Lod::Painted => (BOX.clone(), &PAINTED, listed()),
            Lod::Plain => (BOX.clone(), &PLAIN, listed()),
            Lod::PaintedRuns => (BOX.clone(), &PAINTED_RUN, runs()),
            Lod::PlainRuns => (BOX.clone(), &PLAIN_RUN, runs()),
            Lod::Traced => (Mesh::cube(), &TRACED, Arc::new(vec![self.box_around_wave()])),
            Lod::Merged => return (self.solids(count), Drawn::Boxes),
        };
        let drawn = match lod {
            Lod::Mesh | Lod::Painted | Lod::Plain => Drawn::Instanced,
            Lod::PaintedRuns | Lod::PlainRuns | Lod::Merged => Drawn::Boxes,
            Lod::Traced => Drawn::Traced { bricks: count },
        };
        let instances = Instances::Shaded { shader, data, uniforms: self.uniforms() };
        let submission = if k.detail == Detail::Full { Submission::Plain } else { Submission::Indexed };
        (Batch { submission, function: self.typed_wave.clone(), ..Batch::new(mesh, instances) }, drawn)
    }

    /// Pixels across something one unit wide and one unit away.
    pub fn focal_pixels(&self) -> f64 {
        self.view.size.y * self.view.pixel_ratio / 2.0 / tan(self.k.fov.to_radians() / 2.0)
    }

    /// With the amplitude. A wave that has no bounds is taken to be as deep and as high as the field is wide.
    fn wave(&self) -> WaveShape {
        let reach = self.field.bricks.half_width;
        let wave =
            self.wave_shape.unwrap_or(WaveShape { floor: -reach, height: 2.0 * reach, wave_number: 0.0 });
        WaveShape { floor: amplitude(&self.k) * wave.floor, height: amplitude(&self.k) * wave.height, ..wave }
    }

    /// To the eye, of a box around the bricks.
    pub fn nearest_point(&self) -> DVec3 {
        let (k, bricks) = (&self.k, &self.field.bricks);
        let wave = if k.scene == Layout::Wave && self.wave_shape.is_some() {
            (self.wave().floor + self.wave().height).max(0.0)
        } else {
            0.0
        };
        let reach = dvec3(bricks.half_width, bricks.height + wave, bricks.half_width);
        self.camera.eye().clamp((-reach).with_y(0.0), reach)
    }

    fn lod(&self, count: usize) -> Lod {
        let (k, eye, nearest) = (&self.k, self.camera.eye(), self.nearest_point());
        // An eye that is level with the nearest brick of a tower still looks down on those below it.
        let far_side = (-nearest).with_y(if k.scene == Layout::Wave { nearest.y } else { 0.0 });
        // From the nearest brick to the far side: pixels to a unit, and the sine of the angle down to it.
        let across = (0..=8).map(|eighth| {
            let to_eye = eye - nearest.lerp(far_side, f64::from(eighth) / 8.0);
            (self.focal_pixels() / to_eye.length(), to_eye.normalize_or_zero().y.abs())
        });
        let greatest = |measure: fn(f64, f64) -> f64| {
            across
                .clone()
                .map(|(pixels, sine)| pixels * measure(sine, (1.0 - sine * sine).sqrt()))
                .fold(0.0, f64::max)
        };
        // A stud is 0.2 high and stands 0.18 from the edge. The last term is for how far its outline is from round.
        let lost_stud = greatest(|sine, cosine| (0.2 * cosine - 0.18 * sine).max(0.05));
        let pixels = (self.view.size * self.view.pixel_ratio).element_product();
        // A GPU has no need of tracing or runs, which would hide the instancing that the lab is there to show.
        let has_gpu = self.view.graphics == Graphics::Gpu;
        let can_trace =
            self.wave_shape.is_some_and(|wave| wave.height <= HIGHEST_TRACED) && self.has_settled(0.0);
        let is_crowded =
            !has_gpu && pixels < FEWEST_PIXELS_A_BOX * count as f64 && (k.scene != Layout::Wave || can_trace);
        let is_inspected = k.show != Surface::Lit || !k.depth_test;
        let needs_studs = nearest == eye || lost_stud > LARGEST_LOST_STUD;
        let shows_studs = nearest == eye || greatest(|sine, _| PITCH * sine) > SMALLEST_PAINTED;
        if (has_gpu || is_inspected || needs_studs && !is_crowded) && count <= MOST_MESHES {
            Lod::Mesh
        } else if !is_crowded {
            if shows_studs { Lod::Painted } else { Lod::Plain }
        } else if k.scene != Layout::Wave {
            if shows_studs { Lod::PaintedRuns } else { Lod::PlainRuns }
        } else if k.show == Surface::Wireframe || !k.depth_test {
            Lod::Merged
        } else {
            Lod::Traced
        }
    }

    /// The drop clock of the first brick of a layer to appear.
    pub fn earliest_clock(&self, layer: f64) -> f64 {
        self.k.drop_rate * self.since_rebuild() - self.k.layer_delay * layer
    }

    /// Whether all bricks of a layer have dropped, and all but stopped bouncing.
    pub fn has_settled(&self, layer: f64) -> bool {
        let landed = self.earliest_clock(layer) - self.k.drop_scatter - 1.0;
        landed > 0.0 && self.k.bounce_height * exp(-self.k.bounce_damping * landed) < 0.05
    }

    /// Its centre and its size, with a few pixels to spare for smooth edges.
    fn box_around_wave(&self) -> [f32; 8] {
        let (k, bricks) = (&self.k, &self.field.bricks);
        let bump = k.bump_height * f64::from(self.view.pointer.is_some());
        let (height, width) = (BODY.y + self.wave().height + amplitude(k) * bump, 2.0 * bricks.half_width);
        let spare = 3.0 * (self.distance + bricks.radius) / self.focal_pixels();
        [0.0, self.wave().floor + height / 2.0, 0.0, 0.0, width + spare, height + spare, width + spare, 0.0]
            .map(|it| it as f32)
    }

    fn since_rebuild(&self) -> f64 {
        const LONG_AGO: f64 = 1e5;
        self.field.rebuilt.map_or(LONG_AGO, |rebuilt| self.time - seconds(rebuilt))
    }

    /// The rectangle of the wave that lies under the frustum.
    fn region_in_view(&self) -> BrickRegion {
        /// The rectangle moves in steps of so many bricks, so that it is seldom listed and uploaded again.
        const STEP: f64 = 8.0;
        let (bricks, eye) = (&self.field.bricks, self.camera.eye());
        let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
        let landings = corners.map(|corner| {
            let direction = self.camera.ray(corner).direction;
            eye + direction * (eye.y - self.wave().floor.min(0.0)).max(1.0) / (-direction.y).max(1e-6)
        });
        let (min, max) = landings.into_iter().fold((eye, eye), |(min, max), at| (min.min(at), max.max(at)));
        let [min, max] = [min, max].map(|at| (dvec2(at.x, at.z) + bricks.half_width) / (PITCH * STEP));
        let [first, end] =
            [min.floor(), max.ceil()].map(|at| (at * STEP).as_uvec2().min(UVec2::splat(bricks.grid_size)));
        // With no depth test the order shows, and should stay as it is while the camera circles.
        let reversed = (dvec2(eye.x, eye.z) * f64::from(self.k.depth_test)).cmpgt(DVec2::ZERO);
        BrickRegion { first, end, reversed, merged: None }
    }

    fn uniforms(&self) -> Vec<(&'static str, Uniform)> {
        const HUES: [&str; toy::RAINBOW.len()] =
            ["hue_0", "hue_1", "hue_2", "hue_3", "hue_4", "hue_5", "hue_6"];
        let (k, bricks) = (&self.k, &self.field.bricks);
        let constants = k.fields().iter().map(|field| field.key()).zip(k.numbers());
        let derived = [
            ("wave_floor", self.wave().floor),
            ("wave_height", self.wave_shape.map_or(0.0, |wave| wave.height)),
            ("wave_number", self.wave().wave_number),
            ("layer_height", BODY.y),
            ("layer_count", bricks.height / BODY.y),
            ("wave_amplitude", amplitude(k) * f64::from(k.scene == Layout::Wave)),
            ("wave_turn", k.angular_frequency * self.time % TAU),
            ("bump_amplitude", amplitude(k) * f64::from(self.view.pointer.is_some())),
            ("aspect", self.view.aspect()),
            ("since_rebuild", self.since_rebuild()),
            ("focal_pixels", self.focal_pixels()),
            ("pyramid_slope", BODY.y / (PITCH / 2.0) * f64::from(k.scene == Layout::Pyramid)),
            ("in_rows", f64::from(k.scene != Layout::Spiral)),
            ("focal_length", self.camera.projection.y_axis.y),
            ("half_width", bricks.half_width),
            ("hue_radius", layout::hue_radius(bricks.grid_size)),
            ("shade_seed", bricks.shade_seed.into()),
        ];
        let pairs = [
            ("pointer", self.view.pointer.unwrap_or_default()),
            ("fading_sizes", FADING_SIZES),
            ("run_scale", self.run_scale()),
            ("planes", dvec2(self.lens.near, self.lens.far)),
        ];
        let hues = HUES.into_iter().zip(toy::RAINBOW.map(|hue| Uniform::Vec3(hue.channels())));
        let numbers = constants.chain(derived).map(|(name, value)| (name, Uniform::Float(value)));
        numbers.chain(pairs.map(|(name, value)| (name, Uniform::Vec2(value)))).chain(hues).collect()
    }

    /// For the CPU renderer, which has no vertex shader: the formulas place every brick.
    fn solids(&self, count: usize) -> Batch {
        const MOST_STUDDED: usize = 2500;
        const MOST_SOLIDS: f64 = 40_000.0;
        let bricks = &self.field.bricks;
        let is_studded = count <= MOST_STUDDED;
        // `top` is the height of the box's top over the brick's underside.
        let solid = |brick: Brick, size: DVec3, top: f64| {
            let base = brick.place.with_y(BODY.y * brick.layer + self.height(&brick, Probe::OFF)?);
            let centre = base + DVec3::Y * (top - size.y / 2.0);
            let (centre, size) = if is_studded { (base, DVec3::ONE) } else { (centre, size) };
            let solid =
                Solid::new(centre, size, self.view.theme.sky).turned(DQuat::from_rotation_y(-brick.yaw));
            Some(Solid { colour: brick.albedo.as_vec3(), ..solid })
        };
        let single = |&instance: &[f32; 8]| solid(instance.into(), BODY, BODY.y);
        let square = |&instance: &[f32; 8]| {
            let (brick, height) =
                (Brick::from(instance), BODY.y + self.wave().height.min(HIGHEST_TRACED) / PI);
            solid(
                Brick { layer: 0.0, yaw: 0.0, ..brick },
                dvec3(2.0 * brick.layer, height, 2.0 * brick.yaw),
                BODY.y,
            )
        };
        let scale = self.run_scale();
        let run = |run: BrickRun| {
            let size = dvec3(PITCH * f64::from(run.bricks.count), BODY.y * scale.x, PITCH * scale.y);
            solid(run.middle, size, size.y)
        };
        let side = (count as f64 / MOST_SOLIDS).sqrt().ceil() as u32;
        let listed = |merged| bricks.region(BrickRegion { merged, ..self.region_in_view() });
        let solids: Vec<_> = match (self.k.scene, side > 1) {
            (Layout::Wave, true) => listed(Some(side)).iter().filter_map(square).collect(),
            (Layout::Wave, false) => listed(None).iter().filter_map(single).collect(),
            (_, true) => self.runs().into_iter().filter_map(run).collect(),
            (_, false) => bricks.instances.iter().filter_map(single).collect(),
        };
        Batch::solids(if is_studded { layout::mesh() } else { Mesh::cube() }, solids)
    }
}
