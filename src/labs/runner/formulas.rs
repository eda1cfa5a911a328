//! Every rule of the game. Its figures are in frames of 1/60 s, and a step is half a frame.

use super::RunnerConstants;
use crate::{
    formula::{Listing, formula},
    geometry::{
        READING,
        contact::{overlap_x, overlap_y},
    },
    lab::Section,
    schema::{DT, Ink, ValueRef::Computed, quantities},
};

pub const FRAMES_PER_SECOND: f64 = 60.0;
pub const FRAMES_PER_STEP: f64 = FRAMES_PER_SECOND * DT;

pub const TWO_PHASES: Listing = &[
    "outer boxes apart: run on",
    "else test box against box:",
    "  none overlap: run on",
    "  two overlap: crash",
];

pub const SECTIONS: &[Section] = &[
    Section::new(
        "The jump",
        &[
            apex::FORMULA,
            apex_time::FORMULA,
            next_height::FORMULA,
            next_rise::FORMULA,
            capped::FORMULA,
            frames::FORMULA,
        ],
    ),
    Section::new(
        "When to take off",
        &[window::FORMULA, earliest::FORMULA, latest::FORMULA, half_hang::FORMULA],
    ),
    Section::new("Collision in two phases", &[overlap_x::FORMULA, overlap_y::FORMULA])
        .listing(TWO_PHASES)
        .reading(READING),
    Section::new("Fair gaps", &[least_gap::FORMULA, gap::FORMULA]),
    Section::new(
        "Speed and score",
        &[pace::FORMULA, narrowing::FORMULA, score::FORMULA, shown_score::FORMULA],
    ),
    Section::new("Per second", &[speed::FORMULA, take_off_speed::FORMULA, pull::FORMULA]),
];

quantities! {
    height: "Height", "y", "px", ink(Ink::Orange);
    rise: "Upward speed", "v_y", "px/frame";
    haste: "1, or the dive factor", "m", "";
    frames_run: "Frames since the run began", "n", "frames";
    distance: "Distance", "d", "px";
    obstacle_width: "Width of the obstacle", "W", "px";
    base_gap: "Base gap of its kind", "B", "px";
    chance: "A random number from 0 to 1", r"\xi", "";
    clearance: "Height needed", "h", "px", ink(Ink::Red);
    arrival: "Until the deciding boxes meet", "t_1", "frames";
    departure: "Until the deciding boxes part", "t_2", "frames";
}

formula!(
    /// A held jump rises until gravity has used up its speed.
    #[is("Apex", "H", "px", ink(Ink::Orange))]
    fn apex(k: &RunnerConstants) -> f64 {
        k.take_off.powi(2) / (2.0 * k.gravity)
    }

    /// The way down takes as long again.
    #[is("Time to the apex", "t_H", "frames")]
    fn apex_time(k: &RunnerConstants) -> f64 {
        k.take_off / k.gravity
    }

    /// A step is half a frame, and a dive runs the jump's clock faster.
    #[is("Frames in a step", r"\Delta n", "frames")]
    fn frames(haste: f64) -> f64 {
        60.0 * DT * haste
    }

    /// With the ½ g term, the steps lie exactly on the parabola.
    #[is("Height after the step", "y'", "px", ink(Ink::Orange))]
    fn next_height(k: &RunnerConstants, height: f64, rise: f64, frames: f64) -> f64 {
        height + rise * frames - 0.5 * k.gravity * frames.powi(2)
    }

    /// Gravity takes the same amount from the upward speed in every frame.
    #[is("Upward speed after the step", "v_y'", "px/frame")]
    fn next_rise(k: &RunnerConstants, rise: f64, frames: f64) -> f64 {
        rise - k.gravity * frames
    }

    /// Letting go cuts a jump short, but never below the least height.
    #[is("Upward speed on release", "v_y'", "px/frame")]
    fn capped(k: &RunnerConstants, height: f64, rise: f64) -> f64 {
        if height >= k.least_jump { rise.min(k.release_cap) } else { rise }
    }

    /// A jump is above the needed height for this long on each side of its apex.
    #[is("Half the time above", r"\tau", "frames")]
    fn half_hang(k: &RunnerConstants, apex: f64, clearance: f64) -> f64 {
        (2.0 * (apex - clearance) / k.gravity).sqrt()
    }

    /// Jump any sooner and you come down on the obstacle.
    #[is("Earliest take-off", r"t_{\min}", "frames")]
    fn earliest(departure: f64, apex_time: f64, half_hang: f64) -> f64 {
        departure - (apex_time + half_hang)
    }

    /// Jump any later and you are still too low when it arrives.
    #[is("Latest take-off", r"t_{\max}", "frames")]
    fn latest(arrival: f64, apex_time: f64, half_hang: f64) -> f64 {
        arrival - (apex_time - half_hang)
    }

    /// The time you have to press the key. If it is negative, no jump clears the obstacle.
    #[is("Take-off window", "T", "ms", ink(Ink::Green))]
    fn window(earliest: f64, latest: f64) -> f64 {
        1000.0 * ((latest - earliest) / 60.0)
    }

    /// A narrow field shows obstacles later, so it runs more slowly.
    #[is("Narrow-field factor", "f", "")]
    fn narrowing(k: &RunnerConstants) -> f64 {
        f64::min(1.0, 1.2 * k.field_width / 600.0)
    }

    /// The ground speeds up a little in every frame, up to a limit.
    #[is("Speed in a frame", "v", "px/frame", ink(Ink::Blue))]
    fn pace(k: &RunnerConstants, narrowing: f64, frames_run: f64) -> f64 {
        narrowing * f64::min(k.top_speed, k.start_speed + k.acceleration * frames_run)
    }

    /// Wider obstacles and higher speeds get more room behind them.
    #[is("Least gap", "G", "px")]
    fn least_gap(k: &RunnerConstants, obstacle_width: f64, pace: f64, base_gap: f64) -> f64 {
        obstacle_width * pace + k.gap_share * base_gap
    }

    /// The gap is drawn evenly between its least and a multiple of that.
    #[is("Gap", r"\Gamma", "px")]
    fn gap(k: &RunnerConstants, least_gap: f64, chance: f64) -> f64 {
        least_gap * (1.0 + (k.gap_spread - 1.0) * chance)
    }

    /// The score is the distance, scaled.
    #[is("Score", "S", "")]
    fn score(k: &RunnerConstants, distance: f64) -> f64 {
        (k.score_rate * distance).floor()
    }

    /// Five digits wrap round, while the true count goes on.
    #[is("Score as shown", "S'", "", reveals(&[Computed("score")]))]
    fn shown_score(score: f64) -> f64 {
        score - 100000.0 * (score / 100000.0).floor()
    }

    /// There are 60 frames in a second.
    #[is("Speed", "V", "px/s", ink(Ink::Blue))]
    fn speed(pace: f64) -> f64 {
        60.0 * pace
    }

    /// Any speed converts in the same way.
    #[is("Take-off", "U", "px/s", ink(Ink::Orange))]
    fn take_off_speed(k: &RunnerConstants) -> f64 {
        60.0 * k.take_off
    }

    /// An acceleration has time in it twice, so it is multiplied by 60 twice.
    #[is("Gravity", "g_s", "px/s²", ink(Ink::Purple))]
    fn pull(k: &RunnerConstants) -> f64 {
        f64::powi(60.0, 2) * k.gravity
    }
);
