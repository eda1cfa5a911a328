use crate::{
    draw::{Renderer, Surface},
    schema::{Ink, choice, constants, field, number},
};

choice!(
    pub enum MazeViewpoint {
        FirstPerson = "first_person",
        Overview = "overview",
        Map = "map",
    }
);

choice!(
    pub enum MazeLightTerm {
        All = "all",
        Ambient = "ambient",
        Diffuse = "diffuse",
    }
);

choice!(
    pub enum MazeMode {
        Play = "play",
        Generation = "generation",
        Search = "search",
    }
);

pub const PLAY: &[&str] = &["play"];
pub const STEPPED: &[&str] = &["generation", "search"];

constants!(pub struct MazeConstants {
    "" {
        /// Plays the maze, or steps through how the seed makes one, or through the search for the way to its gate.
        mode: MazeMode = MazeMode::Play, field("Mode").setup();
        /// How fast the algorithm goes while the run plays.
        pace: f64 = 8.0, number("Pace", "", "steps/s", 0.5..=2000.0).logarithmic().when("mode", STEPPED);
        /// Where the maze is seen from. The rules are the same in every view.
        view: MazeViewpoint = MazeViewpoint::FirstPerson, field("View").display().when("mode", PLAY);
        /// Cells along each side of a generated maze. A preset with a map ignores it.
        size: u32 = 15, number("Size", "n", "cells", 5.0..=1001.0).logarithmic().setup();
        /// Gems in a generated maze, as far as it has room.
        gems: u32 = 5, number("Gems", "", "", 0.0..=100.0).setup().when("mode", PLAY);
        /// How fast the player walks, in any direction.
        speed: f64 = 2.6, number("Walking speed", "v", "cells/s", 0.1..=50.0).logarithmic().ink(Ink::Blue).when("mode", PLAY);
        /// From the bottom of the picture to the top. The default is π/2.6.
        fov: f64 = 69.23, number("Field of view", r"\varphi", "°", 20.0..=140.0).ink(Ink::Green).display().when("mode", PLAY);
        /// The maze plays itself, always making for the nearest gem. It pays the animals no heed.
        autoplay: bool = false, field("Autoplay").when("mode", PLAY);
    }
    "Pipeline" {
        /// What turns triangles into pixels. While the picture moves, the CPU draws it at a lower resolution.
        renderer: Renderer = Renderer::OpenGl, field("Renderer").display().when("mode", PLAY);
        /// On, only the boxes in sight are drawn, in four calls. Off, every box has a draw call of its own.
        batching: bool = true, field("Batching").display().when("mode", PLAY);
        /// What a pixel shows: the lit surface, its distance, its z-buffer value, its normal, or only triangles' edges.
        show: Surface = Surface::Lit, field("Show").display().when("mode", PLAY);
        /// Off, whatever is drawn last covers the rest, near or not.
        depth_test: bool = true, field("Depth test").display().when("mode", PLAY);
        /// One term of the light by itself.
        light_term: MazeLightTerm = MazeLightTerm::All, field("Light term").display().when("mode", PLAY);
    }
    "Rules" {
        /// They roam from the first move on, and a touch ends the run.
        animals: u32 = 0, number("Animals", "", "", 0.0..=50.0).setup().when("mode", PLAY);
        /// How fast the animals walk.
        animal_speed: f64 = 1.3, number("Animal speed", "v_a", "cells/s", 0.1..=10.0).when("mode", PLAY);
        /// How fast the keys turn the player.
        turn_rate: f64 = 130.0, number("Turning speed", r"\omega", "°/s", 10.0..=720.0).ink(Ink::Orange).when("mode", PLAY);
        /// The player is a circle of this radius.
        player_radius: f64 = 0.22, number("Player radius", "r", "cells", 0.1..=0.45).when("mode", PLAY);
        /// How near a gem or the gate must be, along the ground.
        reach: f64 = 0.45, number("Reach", "R", "cells", 0.1..=1.0).ink(Ink::Purple).when("mode", PLAY);
    }
    "Camera" {
        /// Above the floor. Walls are 1.2 high.
        eye_height: f64 = 0.66, number("Eye height", "h", "cells", 0.1..=3.0).display().when("mode", PLAY);
        /// The player sees nothing nearer than this.
        near: f64 = 0.05, number("Near plane", "z_n", "cells", 0.00001..=2.0).logarithmic().display().when("mode", PLAY);
        /// The player sees nothing further than this.
        far: f64 = 60.0, number("Far plane", "z_f", "cells", 3.0..=200.0).display().when("mode", PLAY);
        /// The most pixels that the picture takes for each point of the screen.
        render_scale: f64 = 1.7, number("Pixel ratio cap", "", "", 0.1..=4.0).display().when("mode", PLAY);
    }
    "Light and fog" {
        /// Light that reaches every surface alike.
        ambient: f64 = 0.4, number("Ambient", "k_a", "", 0.0..=1.0).display().when("mode", PLAY);
        /// Light on a surface that faces the sun squarely.
        diffuse: f64 = 0.6, number("Diffuse", "k_d", "", 0.0..=1.0).ink(Ink::Orange).display().when("mode", PLAY);
        /// Where fog begins.
        fog_start: f64 = 5.0, number("Fog start", "d_0", "cells", 0.0..=9.0).display().when("mode", PLAY);
        /// Where it is thickest.
        fog_end: f64 = 18.0, number("Fog end", "d_1", "cells", 10.0..=60.0).display().when("mode", PLAY);
        /// How much of the fog's colour the thickest fog has.
        fog_strength: f64 = 0.7, number("Fog strength", "k_f", "", 0.0..=1.0).ink(Ink::Red).display().when("mode", PLAY);
    }
});
