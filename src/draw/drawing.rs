//! What a lab asks to have drawn: a world of instanced meshes, and an overlay.

use std::{f64::consts::TAU, sync::Arc};

use glam::{DMat4, DVec2, DVec3, dvec2, dvec3};

use super::{Anchor, Camera, Figure, Mark, Mesh, Model, Paint, Point, Solid, Text};
use crate::{
    formula::TypedFunction,
    schema::{Ink, Reading, Rgb, Series, choice},
};

/// The width of `Drawing::bars`, and the height of each, in points.
pub const BARS_WIDTH: f64 = 190.0;
pub const BARS_ROW: f64 = 25.0;

#[derive(Clone, Debug, PartialEq)]
pub struct Drawing {
    pub camera: Camera,
    pub sky: Rgb,
    pub lighting: Lighting,
    /// Replaces the bracket of `Lighting`'s formula. It is called `typed_light`, and takes n's three parts and n·l.
    pub brightness: Option<TypedFunction>,
    pub fog: Option<Fog>,
    pub pipeline: Pipeline,
    pub world: Vec<Batch>,
    pub overlay: Vec<Mark>,
    /// Marks that ignore the camera: they lie from −1 to 1 across and up the viewport.
    pub inset: Vec<Mark>,
    /// Shown in a corner.
    pub readouts: Vec<Reading>,
    /// Parts of a whole, in one unit, shown as bars in another corner.
    pub bars: Vec<Reading>,
    /// The most pixels that a point of the world layer may take, along each axis.
    pub max_pixel_ratio: f64,
    /// Drawn in `Pane::Second`. This drawing then keeps to `Pane::First`.
    pub beside: Option<Box<Self>>,
}

choice!(
    /// What turns triangles into pixels.
    pub enum Renderer {
        OpenGl = "opengl",
        /// It cannot draw `Instances::Shaded`.
        Cpu = "cpu",
    }
);

choice!(
    /// What a pixel shows of the surface that covers it.
    pub enum Surface {
        Lit = "lit",
        /// From white to black over `Pipeline::depth_range`.
        Depth = "depth",
        /// The value that is stored: black at the near plane, white at the far one.
        ZBuffer = "z_buffer",
        Normals = "normals",
        Wireframe = "wireframe",
    }
);

/// The stages of drawing that a student may change.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pipeline {
    pub renderer: Renderer,
    pub surface: Surface,
    pub depth_test: bool,
    /// Distances along the line of sight.
    pub depth_range: (f64, f64),
}

impl Pipeline {
    pub const USUAL: Self =
        Self { renderer: Renderer::OpenGl, surface: Surface::Lit, depth_test: true, depth_range: (0.0, 1.0) };
}

/// colour = albedo · (ambient + sky · (½ + ½ n_y) + diffuse · max(n·l, 0)) + specular · max(n·h, 0)^shininess
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Lighting {
    pub ambient: f64,
    pub sky: f64,
    pub diffuse: f64,
    pub specular: f64,
    pub shininess: f64,
    pub to_light: DVec3,
    pub halfway: DVec3,
    /// Whether each point has its own halfway vector, from its direction to the eye, in place of `halfway`.
    pub local_viewer: bool,
    /// The albedo is raised to this power before it is lit, and the colour to its inverse afterwards.
    pub gamma: f64,
}

impl Lighting {
    /// Bright from the front, for bricks seen straight on.
    pub fn toy() -> Self {
        let to_light = dvec3(-0.35, 0.65, 0.68).normalize();
        let halfway = (to_light + DVec3::Z).normalize();
        Self {
            ambient: 0.42,
            sky: 0.26,
            diffuse: 0.56,
            specular: 0.3,
            shininess: 60.0,
            to_light,
            halfway,
            local_viewer: false,
            gamma: 1.0,
        }
    }
}

/// Blends towards the sky's colour.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Fog {
    pub curve: FogCurve,
    pub start: f64,
    pub end: f64,
    pub strength: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum FogCurve {
    /// Linear in the depth along the line of sight.
    Depth,
    /// A smoothstep of the distance to the eye.
    Distance,
}

/// Meshes and instances are uploaded again only when their `Arc` is a new one.
#[derive(Clone, Debug, PartialEq)]
pub struct Batch {
    pub mesh: Arc<Mesh>,
    pub instances: Instances,
    pub brickwork: Brickwork,
    pub submission: Submission,
    /// For its shader to call.
    pub function: Option<TypedFunction>,
    /// False for what is no part of the scene, such as axes. The meters leave it out.
    pub is_counted: bool,
}

/// Detail that is painted on unturned boxes. It is fixed in the world, so it runs on from box to box.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Brickwork {
    /// On the sides: bricks 0.5 long and 0.3 high, in two shades.
    pub courses: bool,
    /// On the top, 0.25 apart.
    pub studs: bool,
}

/// How a batch reaches OpenGL. The slow ways are there to be measured against.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Submission {
    /// One call, with shared vertices and no back faces.
    Indexed,
    /// One call, with three vertices for each triangle and no face left out.
    Plain,
    /// One call for each instance.
    OneByOne,
}

#[derive(Clone, Debug)]
pub enum Instances {
    Solids(Arc<Vec<Solid>>),
    Model(Box<Model>),
    /// Eight numbers each, which the lab's own shader places.
    Shaded {
        shader: &'static Shader,
        data: Arc<Vec<[f32; 8]>>,
        uniforms: Vec<(&'static str, Uniform)>,
    },
}

/// Shared instances are equal without a look at them: there may be a million.
impl PartialEq for Instances {
    fn eq(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Solids(a), Self::Solids(b)) => Arc::ptr_eq(a, b) || a == b,
            (Self::Model(a), Self::Model(b)) => a == b,
            (
                Self::Shaded { shader: our_shader, data: a, uniforms: ours },
                Self::Shaded { shader: their_shader, data: b, uniforms: theirs },
            ) => our_shader.name == their_shader.name && ours == theirs && (Arc::ptr_eq(a, b) || a == b),
            _ => false,
        }
    }
}

/// GLSL sources with no version line. Both stages start with `shaders/uniforms.glsl` and `shaders/light.glsl`,
/// and the fragment shader with `shaders/pixel.glsl` too.
#[derive(Debug, PartialEq)]
pub struct Shader {
    pub name: &'static str,
    pub vertex: &'static str,
    pub fragment: &'static str,
    /// Whether any pixel may be partly transparent.
    pub blends: bool,
    /// Whether its triangles are few and large, so that work is better done for each vertex than for each pixel.
    /// If so, its vertex stage must `FORWARD` its uniforms.
    pub fills: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Uniform {
    Float(f64),
    Vec2(DVec2),
    Vec3(DVec3),
    Mat4(DMat4),
}

impl Batch {
    pub fn solids(mesh: Arc<Mesh>, solids: impl Into<Arc<Vec<Solid>>>) -> Self {
        Self::new(mesh, Instances::Solids(solids.into()))
    }

    pub fn new(mesh: Arc<Mesh>, instances: Instances) -> Self {
        Self {
            mesh,
            instances,
            brickwork: Brickwork::default(),
            submission: Submission::Indexed,
            function: None,
            is_counted: true,
        }
    }

    pub fn count(&self) -> usize {
        match &self.instances {
            Instances::Solids(solids) => solids.len(),
            Instances::Model(_) => 1,
            Instances::Shaded { data, .. } => data.len(),
        }
    }

    pub fn model(&self) -> Option<&Model> {
        if let Instances::Model(model) = &self.instances { Some(model) } else { None }
    }
}

impl Drawing {
    pub fn new(camera: Camera, sky: Rgb) -> Self {
        Self {
            camera,
            sky,
            lighting: Lighting::toy(),
            brightness: None,
            fog: None,
            pipeline: Pipeline::USUAL,
            world: Vec::new(),
            overlay: Vec::new(),
            inset: Vec::new(),
            readouts: Vec::new(),
            bars: Vec::new(),
            max_pixel_ratio: f64::INFINITY,
            beside: None,
        }
    }

    pub fn readout(&mut self, series: impl Into<Series>, value: impl Into<f64>) {
        self.readouts.push(Reading::new(series, value.into()));
    }

    /// The marks that `draw` makes go to the inset.
    pub fn in_inset(&mut self, draw: impl FnOnce(&mut Self)) {
        let first = self.overlay.len();
        draw(self);
        self.inset.extend(self.overlay.drain(first..));
    }

    /// Adds another drawing's marks to the inset, as its own camera sees them.
    pub fn add_inset(&mut self, other: Self) {
        let matrix = other.camera.matrix();
        for mut mark in other.overlay {
            let points = match &mut mark.figure {
                Figure::Line(points) | Figure::Polygon(points) => points.iter_mut().collect(),
                Figure::Arrow { from, to } => vec![from, to],
                Figure::Dot(at) | Figure::Label { at, .. } => vec![at],
            };
            points.into_iter().for_each(|at| *at = matrix.project_point3(*at).with_z(0.0));
            self.inset.push(mark);
        }
    }

    pub fn line<P: Point>(&mut self, points: impl IntoIterator<Item = P>) -> &mut Mark {
        self.mark(Figure::Line(points.into_iter().map(P::place).collect()))
    }

    pub fn polygon<P: Point>(&mut self, corners: impl IntoIterator<Item = P>) -> &mut Mark {
        self.mark(Figure::Polygon(corners.into_iter().map(P::place).collect()))
    }

    /// In the plane z = 0, turned anticlockwise about its centre.
    pub fn rectangle(&mut self, centre: DVec2, half_size: DVec2, angle: f64) -> &mut Mark {
        let corners = [dvec2(-1.0, -1.0), dvec2(1.0, -1.0), dvec2(1.0, 1.0), dvec2(-1.0, 1.0)];
        self.polygon(corners.map(|corner| centre + DVec2::from_angle(angle).rotate(corner * half_size)))
    }

    /// In the plane z = 0.
    pub fn circle(&mut self, centre: DVec2, radius: f64) -> &mut Mark {
        const SIDES: u32 = 64;
        self.polygon(
            (0..SIDES)
                .map(|side| centre + DVec2::from_angle(TAU * f64::from(side) / f64::from(SIDES)) * radius),
        )
    }

    pub fn arrow<P: Point>(&mut self, from: P, to: P) -> &mut Mark {
        self.mark(Figure::Arrow { from: from.place(), to: to.place() }).width(2.5)
    }

    pub fn dot(&mut self, at: impl Point) -> &mut Mark {
        self.mark(Figure::Dot(at.place())).width(4.0)
    }

    /// Words only: a number goes through `measure`.
    pub fn label(&mut self, at: impl Point, anchor: Anchor, words: impl Into<String>) -> &mut Mark {
        self.text(at, anchor, Text::Words(words.into()))
    }

    /// A label that reads "name = value unit" in the quantity's colour, and hides with it.
    pub fn measure(&mut self, at: impl Point, anchor: Anchor, name: &str, reading: Reading) -> &mut Mark {
        let ink = reading.series.quantity.ink;
        self.text(at, anchor, Text::Reading(name.to_owned(), reading)).ink(ink)
    }

    fn text(&mut self, at: impl Point, anchor: Anchor, text: Text) -> &mut Mark {
        self.mark(Figure::Label { at: at.place(), text, anchor }).width(13.0).fill(0.8)
    }

    fn mark(&mut self, figure: Figure) -> &mut Mark {
        let paint = Paint::Ink(Ink::Plain);
        self.overlay.push_mut(Mark {
            figure,
            paint,
            width: 2.0,
            opacity: 1.0,
            fill: 0.0,
            dashed: false,
            shown_in_ghost: false,
        })
    }
}
