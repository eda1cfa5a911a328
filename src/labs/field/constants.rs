use crate::{
    draw::{Renderer, ShadingMode, Surface},
    schema::{Ink, choice, constants, field, number},
};

choice!(
    pub enum Layout {
        Wave = "wave",
        Pyramid = "pyramid",
        Spiral = "spiral",
        Single = "single",
    }
);

choice!(
    pub enum Detail {
        Auto = "auto",
        Full = "full",
    }
);

choice!(
    pub enum FieldLightTerm {
        All = "all",
        Ambient = "ambient",
        Sky = "sky",
        Diffuse = "diffuse",
        Highlight = "highlight",
    }
);

choice!(
    /// Translation, rotation and scale, as they are written in a product.
    pub enum Order {
        Trs = "trs",
        Tsr = "tsr",
        Rts = "rts",
        Rst = "rst",
        Str = "str",
        Srt = "srt",
    }
);

choice!(
    pub enum Projection {
        Perspective = "perspective",
        Orthographic = "orthographic",
    }
);

choice!(
    pub enum MeshChoice {
        Brick = "brick",
        Sphere = "sphere",
        Imported = "imported",
    }
);

choice!(
    /// What is shown beside the camera's picture.
    pub enum SideView {
        Nothing = "nothing",
        Frustum = "frustum",
        Triangle = "triangle",
    }
);

choice!(
    pub enum TextureFilter {
        Off = "off",
        Nearest = "nearest",
        Bilinear = "bilinear",
    }
);

pub const WAVE: &[&str] = &["wave"];
pub const SINGLE: &[&str] = &["single"];
pub const MANY: &[&str] = &["wave", "pyramid", "spiral"];

constants!(pub struct FieldConstants {
    "" {
        /// How the bricks are laid out. Only `wave` waves; `pyramid` and `spiral` drop into place; `single` is one mesh to transform and to light.
        scene: Layout = Layout::Wave, field("Scene").setup().reframes();
        /// The one mesh. `imported` is the preset's `mesh`, from an OBJ file.
        mesh_shape: MeshChoice = MeshChoice::Brick, field("Mesh").setup().reframes().when("scene", SINGLE);
        /// Beside the camera's picture: its frustum from outside, or the followed vertex's triangle, magnified as it is filled.
        side_view: SideView = SideView::Nothing, field("Beside it").display().when("scene", SINGLE);
        /// Bricks along each side of the wave. The pyramid and the spiral grow with it too.
        grid_size: u32 = 24, number("Grid size", "n", "", 1.0..=1000.0).logarithmic().setup().when("scene", MANY);
        /// From trough to crest.
        wave_height: f64 = 2.8, number("Wave height", "H", "", 0.0..=10.0).ink(Ink::Blue).when("scene", WAVE);
        /// Radians of phase for each unit of distance. The wavelength is 2π divided by this.
        wave_number: f64 = 0.3, number("Wave number", "k", "rad/unit", 0.0..=2.0).ink(Ink::Orange).when("scene", WAVE);
        /// Radians of phase each second. A negative one runs the wave inwards.
        angular_frequency: f64 = 1.8, number("Angular frequency", r"\omega", "rad/s", -10.0..=10.0).ink(Ink::Green).when("scene", WAVE);
        /// Calms the wave and the bump, and stops the camera from circling.
        reduced_motion: bool = false, field("Reduced motion").when("scene", MANY);
        /// The order of the product, from left to right: translation, rotation and scale. The last acts first.
        order: Order = Order::Trs, field("Order").display().when("scene", SINGLE);
        /// As time runs, the three matrices act one after another, again and again.
        one_by_one: bool = false, field("Play T, R and S one by one").display().when("scene", SINGLE);
        /// An orthographic projection has w = 1, so distance shrinks nothing.
        projection: Projection = Projection::Perspective, field("Projection").display().when("scene", SINGLE);
        /// Off, normals go through the model matrix itself, which is wrong under an uneven scale.
        true_normals: bool = true, field("Use the normal matrix").display().when("scene", SINGLE);
    }
    "Translation" {
        /// How far the mesh is moved along x.
        move_x: f64 = 1.5, number("Move x", "t_x", "", -6.0..=6.0).ink(Ink::Red).display().when("scene", SINGLE);
        /// How far the mesh is moved along y.
        move_y: f64 = 0.0, number("Move y", "t_y", "", -6.0..=6.0).ink(Ink::Green).display().when("scene", SINGLE);
        /// How far the mesh is moved along z.
        move_z: f64 = 0.0, number("Move z", "t_z", "", -6.0..=6.0).ink(Ink::Blue).display().when("scene", SINGLE);
    }
    "Rotation" {
        /// The turn about x, anticlockwise as seen from its tip.
        turn_x: f64 = 0.0, number("Turn about x", r"\theta_x", "°", -180.0..=180.0).ink(Ink::Red).display().when("scene", SINGLE);
        /// The turn about y, anticlockwise as seen from its tip.
        turn_y: f64 = 60.0, number("Turn about y", r"\theta_y", "°", -180.0..=180.0).ink(Ink::Green).display().when("scene", SINGLE);
        /// The turn about z, anticlockwise as seen from its tip.
        turn_z: f64 = 0.0, number("Turn about z", r"\theta_z", "°", -180.0..=180.0).ink(Ink::Blue).display().when("scene", SINGLE);
    }
    "Scale" {
        /// How much the mesh is stretched along x.
        scale_x: f64 = 1.0, number("Scale x", "k_x", "", 0.1..=4.0).ink(Ink::Red).display().when("scene", SINGLE);
        /// How much the mesh is stretched along y.
        scale_y: f64 = 1.0, number("Scale y", "k_y", "", 0.1..=4.0).ink(Ink::Green).display().when("scene", SINGLE);
        /// How much the mesh is stretched along z.
        scale_z: f64 = 1.0, number("Scale z", "k_z", "", 0.1..=4.0).ink(Ink::Blue).display().when("scene", SINGLE);
    }
    "Shading and texture" {
        /// Where the light is worked out: once for each triangle, at each vertex (Gouraud), or at each pixel (Phong).
        shading_mode: ShadingMode = ShadingMode::PerPixel, field("Shading").display().when("scene", SINGLE);
        /// Wraps the mesh in a picture of 8 × 8 texels. A pixel takes the nearest texel, or a blend of four.
        texture_filter: TextureFilter = TextureFilter::Off, field("Texture").display().when("scene", SINGLE);
        /// Off, the corners' values are blended evenly across the screen, as if every w were 1.
        perspective_correct: bool = true, field("Perspective correction").display().when("scene", SINGLE);
        /// How many of the magnified triangle's pixels are filled each second.
        fill_rate: f64 = 12.0, number("Fill rate", "", "px/s", 1.0..=120.0).logarithmic().display().when("side_view", &["triangle"]);
    }
    "Pipeline" {
        /// `full` is the plain draw of 462 vertices a brick. `auto` leaves out what is too small or out of sight, and more of it without a GPU.
        detail: Detail = Detail::Auto, field("Detail").display().when("scene", MANY);
        /// What turns triangles into pixels. The CPU draws a large field with plain boxes.
        renderer: Renderer = Renderer::OpenGl, field("Renderer").display();
        /// What a pixel shows: the lit surface, its distance, its z-buffer value, its normal, or only triangles' edges.
        show: Surface = Surface::Lit, field("Show").display();
        /// Off, whatever is drawn last covers the rest, near or not.
        depth_test: bool = true, field("Depth test").display();
        /// One term of the light by itself.
        light_term: FieldLightTerm = FieldLightTerm::All, field("Light term").display();
    }
    "Pointer bump" {
        /// How far the brick under the pointer rises.
        bump_height: f64 = 4.0, number("Bump height", "B", "", 0.0..=12.0).ink(Ink::Purple).display().when("scene", MANY);
        /// The larger, the narrower the bump.
        bump_sharpness: f64 = 14.0, number("Bump sharpness", "s", "", 1.0..=100.0).display().when("scene", MANY);
        /// What is left of the wave and the bump with reduced motion on.
        reduced_amplitude: f64 = 0.35, number("Reduced amplitude", "a_r", "", 0.0..=1.0).when("reduced_motion", &["true"]);
    }
    "Drop" {
        /// How fast each brick's own clock runs.
        drop_rate: f64 = 1.4, number("Drop rate", r"\rho", "s⁻¹", 0.1..=5.0).when("scene", MANY);
        /// The longest random wait before a brick starts to fall, on its own clock.
        drop_scatter: f64 = 1.4, number("Scatter", r"\sigma", "", 0.0..=5.0).when("scene", MANY);
        /// The extra wait for each layer up, on a brick's own clock.
        layer_delay: f64 = 0.16, number("Layer delay", r"\delta", "", 0.0..=1.0).when("scene", MANY);
        /// Where a brick appears.
        drop_height: f64 = 36.0, number("Drop height", "D", "", 0.0..=100.0).ink(Ink::Red).when("scene", MANY);
        /// The size of the bounce after landing.
        bounce_height: f64 = 0.9, number("Bounce height", "B_0", "", 0.0..=5.0).when("scene", MANY);
        /// How quickly one bounce follows another.
        bounce_rate: f64 = 9.0, number("Bounce rate", r"\beta", "", 0.0..=30.0).when("scene", MANY);
        /// How quickly the bounces die away.
        bounce_damping: f64 = 6.0, number("Bounce damping", r"\zeta", "", 0.5..=20.0).when("scene", MANY);
    }
    "Light" {
        /// Switches the ambient term.
        ambient_on: bool = true, field("Ambient light on").display();
        /// Light that reaches every surface alike.
        ambient: f64 = 0.34, number("Ambient", "k_a", "", 0.0..=1.0).display();
        /// Switches the sky term.
        sky_on: bool = true, field("Sky light on").display();
        /// Light from above: all of it for a top, half for a side.
        sky_light: f64 = 0.24, number("Sky", "k_u", "", 0.0..=1.0).ink(Ink::Blue).display();
        /// Switches the diffuse term.
        diffuse_on: bool = true, field("Diffuse light on").display();
        /// Sunlight on a surface that faces the sun squarely.
        diffuse: f64 = 0.6, number("Diffuse", "k_d", "", 0.0..=1.0).ink(Ink::Orange).display();
        /// Switches the highlight.
        specular_on: bool = true, field("Highlight on").display();
        /// The brightness of the highlight.
        specular: f64 = 0.22, number("Highlight", "k_s", "", 0.0..=1.0).ink(Ink::Purple).display();
        /// The larger, the smaller the highlight.
        shininess: f64 = 36.0, number("Shininess", "p", "", 1.0..=200.0).display();
        /// Off, the viewer is taken to be in one fixed direction, and the highlight stays put as the camera moves.
        highlight_follows_eye: bool = false, field("Highlight follows the eye").display();
        /// Colours are raised to this power, lit, and then raised to its inverse. With 1 they are lit as they are stored; screens have about 2.2.
        screen_gamma: f64 = 1.0, number("Gamma", r"\gamma", "", 1.0..=3.0).chips(&[("None", 1.0), ("Screen", 2.2)]).display();
        /// The direction to the sun, before it is made one unit long.
        light_x: f64 = 0.45, number("Sun x", "L_x", "", -1.0..=1.0).display();
        /// The direction to the sun, upwards.
        light_y: f64 = 0.85, number("Sun y", "L_y", "", -1.0..=1.0).display();
        /// The direction to the sun, towards the front.
        light_z: f64 = 0.32, number("Sun z", "L_z", "", -1.0..=1.0).display();
    }
    "Camera and fog" {
        /// From the bottom of the picture to the top. The default is 0.75 rad.
        fov: f64 = 42.97, number("Field of view", r"\varphi", "°", 10.0..=120.0).ink(Ink::Green).display();
        /// Nothing nearer than this is drawn.
        near: f64 = 0.5, number("Near plane", "z_n", "", 0.00001..=50.0).logarithmic().display();
        /// Nothing further than this is drawn. It moves out with a grid of over 24 and with a zoom below 1, and stays beyond the near plane.
        far: f64 = 600.0, number("Far plane", "z_f", "", 1.0..=5000.0).logarithmic().display();
        /// How fast the camera circles until it is dragged.
        orbit_rate: f64 = 0.07, number("Orbit rate", r"\Omega", "rad/s", -1.0..=1.0).display().when("scene", MANY);
        /// Where fog begins, as a share of the camera's distance.
        fog_start: f64 = 0.95, number("Fog start", "q_0", "", 0.1..=2.0).display();
        /// How deep the fog is, as a share of where it begins.
        fog_length: f64 = 1.4, number("Fog length", "q_1", "", 0.1..=4.0).display();
        /// How much of the sky's colour the deepest fog has.
        fog_strength: f64 = 0.8, number("Fog strength", "k_f", "", 0.0..=1.0).display();
    }
});
