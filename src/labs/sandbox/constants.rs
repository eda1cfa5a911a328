use glam::dvec2;

use super::defaults::{BALL_MASS, BALL_RADIUS};
use crate::{
    physics::{Arena, StepSettings},
    schema::{DT, Ink, choice, constants, field, number},
};

choice!(
    pub enum SolverKind {
        Rigid = "rigid",
        Stable = "stable",
        Simple = "simple",
    }
);

choice!(
    pub enum SandboxViewpoint {
        Flat = "flat",
        Tilted = "tilted",
    }
);

choice!(
    /// How a ball's mass is spread.
    pub enum BallKind {
        Sphere = "sphere",
        Shell = "shell",
        Disc = "disc",
        Hoop = "hoop",
    }
);

choice!(
    pub enum PotentialZero {
        Floor = "floor",
        Resting = "resting",
    }
);

choice!(
    pub enum TorquePoint {
        Auto = "auto",
        Centre = "centre",
        Contact = "contact",
        Point = "point",
    }
);

impl BallKind {
    const ALL: [Self; 4] = [Self::Sphere, Self::Shell, Self::Disc, Self::Hoop];

    /// I / m r².
    pub fn inertia(self) -> f64 {
        [0.4, 2.0 / 3.0, 0.5, 1.0][self as usize]
    }

    pub fn with_inertia(inertia: f64) -> Self {
        Self::ALL.into_iter().find(|kind| kind.inertia() == inertia).expect("every ball is made from a kind")
    }
}

/// The solvers that obey the textbook.
pub const TEXTBOOK: &[&str] = &["rigid", "stable"];
pub const SIMPLE: &[&str] = &["simple"];
const PLANETS: &[(&str, f64)] = &[("Earth", 9.81), ("Moon", 1.62), ("Zero-G", 0.0)];

constants!(pub struct SandboxConstants {
    "" {
        /// The downward acceleration of every free body.
        gravity: f64 = 9.81, number("Gravity", "g", "m/s²", 0.0..=100.0).ink(Ink::Green).chips(PLANETS);
        /// The share of the closing speed that an impact gives back.
        restitution: f64 = 0.22, number("Restitution", "e", "", 0.0..=1.0).ink(Ink::Orange);
        /// The most sideways impulse that a contact gives for each unit of normal impulse.
        friction: f64 = 0.55, number("Friction", r"\mu", "", 0.0..=2.0).ink(Ink::Purple);
        /// Sub-steps in each step, or for `simple` sweeps over the contacts. More of them make a pile stiffer.
        solver_iterations: u32 = 10, number("Solver iterations", "N", "", 1.0..=100.0).ink(Ink::Olive);
        /// `rigid` solves small groups of bodies exactly, and leaves piles to `stable`, whose contacts are a little soft.
/// `simple` is the short algorithm that can be followed by hand.
solver: SolverKind = SolverKind::Rigid, field("Solver").setup().compared();
        /// Lets bricks topple and balls roll.
        rotation: bool = false, field("Rotation").setup().when("solver", TEXTBOOK);
        /// Straight on, or turned into 3D. The physics stays in its plane.
        view: SandboxViewpoint = SandboxViewpoint::Flat, field("View").display();
        /// The restitution of a brick on the floor, walls and ceiling.
        floor_bounce_brick: f64 = 0.18, number("Brick on floor", "e_B", "", 0.0..=1.0).when("solver", SIMPLE);
        /// The restitution of a ball on the floor, walls and ceiling.
        floor_bounce_ball: f64 = 0.35, number("Ball on floor", "e_O", "", 0.0..=1.0).when("solver", SIMPLE);
        /// The share of its sideways speed that a body on the floor keeps at each step.
        floor_slip: f64 = 0.97, number("Floor slip", "s", "", 0.0..=1.0).when("solver", SIMPLE);
    }
    "More laws" {
        /// The friction that holds a contact at rest. The larger of this and `friction` counts, so 0 means the same.
        static_friction: f64 = 0.0, number("Static friction", r"\mu_s", "", 0.0..=2.0).ink(Ink::Purple).when("solver", TEXTBOOK);
        /// The constant of gravitation, between every two bodies. A fixed body attracts too.
        attraction: f64 = 0.0, number("Attraction", "G", "N·m²/kg²", 0.0..=1000.0).usually(0.0, 10.0).ink(Ink::Green).when("solver", TEXTBOOK);
        /// Of every ball that has no `inertia` of its own.
        ball_inertia: BallKind = BallKind::Sphere, field("Balls are").setup().when("solver", TEXTBOOK);
    }
    "Measuring" {
        /// A body has no potential energy with its centre at `zero_height` (`floor`), or when it rests upright at that height (`resting`).
        potential_zero: PotentialZero = PotentialZero::Floor, field("Zero of energy");
        /// The level that potential energy is measured from.
        zero_height: f64 = 0.0, number("Zero height", "h_0", "m", -2000.0..=2000.0).usually(0.0, 4.0).ink(Ink::Green);
        /// `auto` is the selected contact, or else the body's pin, or else its centre. `contact` is where it is pressed hardest.
        torques_about: TorquePoint = TorquePoint::Auto, field("Torques about").display();
        /// Of the point that torques are taken about.
        pivot_x: f64 = 0.0, number("Point x", "", "m", -2000.0..=2000.0).usually(0.0, 6.0).display().when("torques_about", &["point"]);
        /// Of the point that torques are taken about.
        pivot_y: f64 = 0.0, number("Point y", "", "m", -2000.0..=2000.0).usually(0.0, 4.0).display().when("torques_about", &["point"]);
    }
    "Simple solver" {
        /// Slower impacts between bodies do not bounce.
        bounce_threshold: f64 = 1.3, number("Bounce threshold", "v_e", "m/s", 0.0..=10.0).when("solver", SIMPLE);
        /// Slower impacts on the floor, walls and ceiling do not bounce.
        floor_threshold: f64 = 1.6, number("Floor threshold", "v_f", "m/s", 0.0..=10.0).when("solver", SIMPLE);
        /// The share of an overlap that one sweep removes.
        correction: f64 = 0.8, number("Correction", r"\beta", "", 0.0..=1.0).when("solver", SIMPLE);
        /// The overlap that is left alone, so that resting bodies stay in touch.
        slop: f64 = 0.0015, number("Slop", "d_0", "m", 0.0..=0.02).when("solver", SIMPLE);
        /// No body moves faster.
        max_speed: f64 = 13.0, number("Speed limit", r"v_{\max}", "m/s", 1.0..=100.0).when("solver", SIMPLE);
        /// The share of its velocity that a body keeps at each step when gravity is zero.
        zero_g_damping: f64 = 0.999, number("Zero-G damping", "k_0", "", 0.9..=1.0).when("solver", SIMPLE);
    }
    "Ball and hand" {
        /// Of a launched ball.
        ball_mass: f64 = BALL_MASS, number("Ball mass", "m", "kg", 0.01..=1000.0).logarithmic();
        /// Of a launched ball.
        ball_radius: f64 = BALL_RADIUS, number("Ball radius", "r", "m", 0.02..=0.5);
        /// Of a launched ball.
        launch_speed: f64 = 9.0, number("Launch speed", "v_0", "m/s", 0.0..=100.0);
        /// A held body moves at this times its distance from the pointer.
        grab_rate: f64 = 16.0, number("Grab rate", "k_h", "s⁻¹", 1.0..=100.0);
    }
    "World" {
        /// Of the box.
        width: f64 = 6.0, number("Width", "", "m", 1.0..=2000.0).logarithmic().setup();
        /// Of the box.
        height: f64 = 3.6, number("Height", "", "m", 1.0..=2000.0).logarithmic().setup();
        /// Without walls there is only an endless floor.
        walls: bool = true, field("Walls and ceiling").setup();
/// With no floor and no walls, the world is empty space.
floor: bool = true, field("Floor").setup();
    }
});

impl SandboxConstants {
    pub fn turns(&self) -> bool {
        self.rotation && self.solver != SolverKind::Simple
    }

    pub fn settings(&self) -> StepSettings {
        let Self { gravity, restitution, friction, solver_iterations: iterations, solver, .. } = *self;
        let (attraction, static_friction) =
            if solver == SolverKind::Simple { (0.0, 0.0) } else { (self.attraction, self.static_friction) };
        StepSettings {
            dt: DT,
            gravity,
            attraction,
            restitution,
            friction,
            static_friction,
            rigid: solver == SolverKind::Rigid,
            iterations,
            rotation: self.turns(),
            arena: self.arena(),
        }
    }

    pub fn arena(&self) -> Arena {
        Arena { size: dvec2(self.width, self.height), walls: self.walls, floor: self.floor }
    }
}
