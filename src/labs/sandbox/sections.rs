//! The sandbox's math panel, from top to bottom.

use super::{
    constants::{SIMPLE, TEXTBOOK},
    force_formulas, formulas,
    laws::{collisions, newton, orbits, oscillations, pulleys, surfaces},
};
use crate::{
    geometry::contact::{circle_depth, circles_depth, closest_point, overlap_x, overlap_y},
    lab::Section,
};

const CATTO: &str = "Catto, “Iterative Dynamics with Temporal Coherence” (2005)";

pub const SECTIONS: &[Section] = &[
    Section::new(
        "Your force laws",
        &[force_formulas::force_law_x::FORMULA, force_formulas::force_law_y::FORMULA],
    )
    .textbook()
    .when("solver", TEXTBOOK),
    Section::new(
        "Collision",
        &[
            collisions::momentum_balance::FORMULA,
            collisions::restitution_law::FORMULA,
            formulas::impulse::FORMULA,
            formulas::impact_loss::FORMULA,
        ],
    )
    .textbook()
    .when("solver", TEXTBOOK),
    Section::new("Pulley", &[pulleys::atwood_acceleration::FORMULA, pulleys::atwood_tension::FORMULA])
        .textbook()
        .when("solver", TEXTBOOK),
    Section::new(
        "Spring",
        &[
            oscillations::hooke::FORMULA,
            oscillations::spring_period::FORMULA,
            oscillations::elastic_energy::FORMULA,
        ],
    )
    .textbook()
    .when("solver", TEXTBOOK),
    Section::new("Pendulum", &[oscillations::pendulum_period::FORMULA, oscillations::swing_period::FORMULA])
        .textbook()
        .when("solver", TEXTBOOK),
    Section::new(
        "Orbit",
        &[
            orbits::gravitation::FORMULA,
            orbits::orbit_speed::FORMULA,
            orbits::escape_speed::FORMULA,
            orbits::orbit_period::FORMULA,
        ],
    )
    .textbook()
    .when("solver", TEXTBOOK),
    Section::new(
        "Forces and motion",
        &[
            newton::second_law::FORMULA,
            formulas::weight::FORMULA,
            newton::centripetal::FORMULA,
            newton::torque_law::FORMULA,
            newton::spin_momentum::FORMULA,
            newton::power::FORMULA,
            formulas::flight_top::FORMULA,
        ],
    )
    .textbook()
    .when("solver", TEXTBOOK),
    Section::new(
        "On a surface",
        &[
            surfaces::rolling_acceleration::FORMULA,
            surfaces::ramp_acceleration::FORMULA,
            formulas::stopping_distance::FORMULA,
            surfaces::slope_pull::FORMULA,
            formulas::normal_force::FORMULA,
            formulas::friction_limit::FORMULA,
            formulas::friction_force::FORMULA,
        ],
    )
    .textbook()
    .when("solver", TEXTBOOK),
    Section::new(
        "Falling",
        &[
            formulas::fall::FORMULA,
            formulas::next_position::FORMULA,
            formulas::capped::FORMULA,
            formulas::damped::FORMULA,
        ],
    )
    .when("solver", SIMPLE)
    .reading("Fiedler, “Fix Your Timestep!” (2004)"),
    Section::new(
        "Impact",
        &[
            formulas::impulse::FORMULA,
            formulas::friction_impulse::FORMULA,
            formulas::normal_speed::FORMULA,
            formulas::inverse_mass::FORMULA,
            formulas::bounce::FORMULA,
            formulas::velocity_after::FORMULA,
            formulas::push::FORMULA,
        ],
    )
    .when("solver", SIMPLE)
    .reading(CATTO),
    Section::new(
        "Finding the contact",
        &[
            overlap_x::FORMULA,
            overlap_y::FORMULA,
            closest_point::FORMULA,
            circle_depth::FORMULA,
            circles_depth::FORMULA,
        ],
    )
    .when("solver", SIMPLE)
    .reading("Ericson, Real-Time Collision Detection (2004)"),
    Section::new("Floor and walls", &[formulas::rebound::FORMULA, formulas::floor_drag::FORMULA])
        .when("solver", SIMPLE),
    Section::new(
        "Momentum and energy",
        &[
            formulas::momentum::FORMULA,
            formulas::kinetic::FORMULA,
            formulas::spin_energy::FORMULA,
            formulas::potential::FORMULA,
        ],
    )
    .textbook(),
    Section::new("A step of free flight", &[formulas::fall::FORMULA, formulas::fall_gap::FORMULA])
        .engine()
        .when("solver", TEXTBOOK),
    Section::new(
        "Solving the impact",
        &[
            formulas::normal_speed::FORMULA,
            formulas::inverse_mass::FORMULA,
            formulas::impulse_gap::FORMULA,
            formulas::velocity_after::FORMULA,
            formulas::friction_impulse::FORMULA,
        ],
    )
    .engine()
    .when("solver", TEXTBOOK),
    Section::new("Iterations", &[formulas::sub_step::FORMULA])
        .engine()
        .when("solver", TEXTBOOK)
        .reading(CATTO),
    Section::new("The hand", &[formulas::hand_velocity::FORMULA]).engine(),
];
