//! The maze's rules, and what the shaders do to the point at the centre of the view.

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::constants::{MazeConstants, PLAY};
use crate::{
    formula::{
        Listing, formula,
        math::{cos, sin, smoothstep},
    },
    geometry::contact::{circle_depth, closest_point},
    lab::Section,
    labs::projection,
    schema::{DT, Ink, quantities},
};

pub const GENERATION: Listing = &[
    "push the first room on the stack",
    "look round the room on top:",
    "  any unseen: carve to one, push it",
    "  none unseen: pop the room",
    "the deepest room gets the gate",
];
pub const SEARCH: Listing = &[
    "queue the gate, at distance 0",
    "take the nearest cell in the queue",
    "  shorter way to a neighbour: queue",
    "from the start, walk downhill",
];

pub const SECTIONS: &[Section] = &[
    Section::new("Depth-first generation", &[chosen_room::FORMULA])
        .listing(GENERATION)
        .when("mode", &["generation"]),
    Section::new("Dijkstra's search", &[way_through::FORMULA])
        .listing(SEARCH)
        .reading("Dijkstra, A note on two problems in connexion with graphs (1959)")
        .when("mode", &["search"]),
    Section::new(
        "Walking",
        &[stride::FORMULA, wish::FORMULA, next_yaw::FORMULA, in_reach::FORMULA, caught::FORMULA],
    )
    .when("mode", PLAY),
    Section::new("The wall ahead", &[brightness::FORMULA, fog::FORMULA])
        .reading("Lambert's cosine law")
        .when("mode", PLAY),
    Section::new("Sliding along a wall", &[closest_point::FORMULA, circle_depth::FORMULA])
        .reading("Ericson, Real-Time Collision Detection (2004)")
        .when("mode", PLAY),
    projection::VERTEX_TO_PIXEL.when("mode", PLAY),
    projection::LENS.when("mode", PLAY),
    Section::new("Camera and gems", &[look::FORMULA, gem_height::FORMULA]).when("mode", PLAY),
];

quantities! {
    yaw: "Heading", r"\theta", "°", ink(Ink::Orange);
    forward: "Forward key: 1, 0 or −1", "f", "";
    strafe: "Sideways key: 1, 0 or −1", "s", "";
    turning: "Turning key: 1, 0 or −1", "u", "";
    to_goal: "From the player to the nearest gem, or the gate", r"\mathbf g", "cells";
    to_animal: "From the player to the nearest animal", r"\mathbf a", "cells";
    animal_radius: "An animal's radius", "r_a", "cells";
    normal: "The wall's normal", r"\mathbf n", "";
    to_light: "The direction to the sun", r"\mathbf l", "";
    distance: "From the eye to the wall", "d", "cells";
    fog_scale: "Growth of the fog in the overview", "m", "";
    time: "Time", "t", "s";
    chance: "A random number from 0 to 1", r"\xi", "";
    choices: "Unseen rooms next to it", "m", "";
    taken_distance: "From the gate to the cell that was taken", "d", "cells", ink(Ink::Blue);
    move_length: "The move to its neighbour: 1 or √2", "c", "cells";
}

formula!(
    /// Each unseen room has the same chance. They count from 0, clockwise from the right.
    #[is("The room last chosen", "i", "", ink(Ink::Orange))]
    fn chosen_room(chance: f64, choices: f64) -> f64 {
        (chance * choices).floor()
    }

    /// A neighbour joins the queue only if this is shorter than the best way known to it.
    #[is("The way through the cell", "d'", "cells", ink(Ink::Orange))]
    fn way_through(taken_distance: f64, move_length: f64) -> f64 {
        taken_distance + move_length
    }

    /// The turning keys change the heading a little at every step.
    #[is("Heading after the step", r"\theta'", "°", ink(Ink::Orange))]
    fn next_yaw(k: &MazeConstants, yaw: f64, turning: f64) -> f64 {
        yaw + turning * k.turn_rate * DT
    }

    /// The keys, turned by the heading, give a direction (x, z) on the ground.
    #[is("Direction asked for", r"\mathbf w", "")]
    fn wish(yaw: f64, forward: f64, strafe: f64) -> DVec2 {
        forward * dvec2(sin(yaw.to_radians()), -cos(yaw.to_radians()))
            + strafe * dvec2(cos(yaw.to_radians()), sin(yaw.to_radians()))
    }

    /// Dividing by the length keeps a diagonal walk from being √2 times faster.
    #[is("Stride in one step", r"\Delta\mathbf p", "cells", ink(Ink::Blue))]
    fn stride(k: &MazeConstants, wish: DVec2) -> DVec2 {
        k.speed * DT / wish.length().max(1.0) * wish
    }

    /// Only distance along the ground counts; a gem's bobbing is for show.
    #[is("Within reach", r"\text{hit}", "", ink(Ink::Purple))]
    fn in_reach(k: &MazeConstants, to_goal: DVec2) -> bool {
        to_goal.length() < k.reach
    }

    /// The player and an animal are circles. They touch when their centres are closer than their radii together.
    #[is("Caught", r"\text{caught}", "", ink(Ink::Red))]
    fn caught(k: &MazeConstants, to_animal: DVec2, animal_radius: f64) -> bool {
        to_animal.length() < k.player_radius + animal_radius
    }

    /// The heading as a unit vector: where the view matrix points the camera.
    #[is("Line of sight", r"\mathbf f", "")]
    fn look(yaw: f64) -> DVec3 {
        dvec3(sin(yaw.to_radians()), 0.0, -cos(yaw.to_radians()))
    }

    /// A wall is brighter the more squarely it faces the sun.
    #[is("Brightness", "I", "")]
    fn brightness(k: &MazeConstants, normal: DVec3, to_light: DVec3) -> f64 {
        k.ambient + k.diffuse * normal.dot(to_light).max(0.0)
    }

    /// The share of the fog's colour in the wall's pixel.
    #[is("Fog", "q", "", ink(Ink::Red))]
    fn fog(k: &MazeConstants, distance: f64, fog_scale: f64) -> f64 {
        k.fog_strength * smoothstep(k.fog_start, k.fog_end, distance / fog_scale)
    }

    /// Gems bob on a sine. The rules never look at it.
    #[is("Height of a gem", "y", "cells")]
    fn gem_height(time: f64) -> f64 {
        0.39 + 0.06 * sin(2.0 * time)
    }
);
