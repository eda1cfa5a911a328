//! The maze's rules, and what the shaders do to the point at the centre of the view.

use glam::{DVec2, DVec3, dvec2, dvec3};

use super::MazeConstants;
use crate::{
    formula::{
        formula,
        math::{cos, sin, smoothstep},
    },
    geometry::contact::{circle_depth, closest_point},
    lab::Section,
    labs::projection,
    schema::{DT, Ink, quantities},
};

pub const SECTIONS: &[Section] = &[
    Section::new(
        "Walking",
        &[stride::FORMULA, wish::FORMULA, next_yaw::FORMULA, in_reach::FORMULA, caught::FORMULA],
    ),
    Section::new("The wall ahead", &[brightness::FORMULA, fog::FORMULA]).reading("Lambert's cosine law"),
    Section::new("Sliding along a wall", &[closest_point::FORMULA, circle_depth::FORMULA])
        .reading("Ericson, Real-Time Collision Detection (2004)"),
    projection::VERTEX_TO_PIXEL,
    projection::LENS,
    Section::new("Camera and gems", &[look::FORMULA, gem_height::FORMULA]),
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
}

formula!(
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
