//! The digits that reach the screen are the textbook's, and not the solver's.

use bricklab::{
    preset::builtin,
    schema::numbers::{DIGITS, fixed, show},
};

use crate::support::{built_in, parse, series};

#[test]
fn a_tension_reads_as_the_weight_that_it_holds() {
    let tension = series(&built_in("sandbox/movable-pulley").setup.start(), "Hook.force");
    assert_eq!([tension, 5.0 * 9.81].map(|force| show(force, DIGITS)), ["49.1"; 2]);
    assert_eq!(fixed(-tension, 1), "−49.1");
}

#[test]
fn what_is_truly_under_a_half_rounds_down() {
    for (value, text) in [(49.0499, "49.0"), (1_234_567.499, "1234567"), (6.674_99e-11, "6.67×10⁻¹¹")] {
        assert_eq!(show(value, DIGITS), text);
    }
    assert_eq!(show(0.123_456_789_012_4, 12), "0.123456789012");
    assert_eq!([0.0, -0.0, 0.004_999].map(|value| fixed(value, 2)), ["0.00"; 3]);
}

#[test]
fn a_ball_leaves_an_arc_along_its_last_tangent() {
    let lesson = builtin::find("lessons/circles-and-orbits").unwrap().document();
    assert_eq!(series(&lesson.slides[2].preset.setup.state_at(300), "Ball.vy"), 0.0);
    // Either way round, sliding and rolling, to an end where the track is upright.
    for (speed, friction) in [(4.0, 0.0), (-5.3, 0.0), (6.1, 0.8), (-4.7, 0.8)] {
        let preset = parse(&format!(
            "lab = 'sandbox'
            constants = {{ gravity = 0, rotation = true, friction = {friction} }}
            bodies = [
                {{ shape = 'arc', radius = 0.6, position = [3, 1] }},
                {{ name = 'Ball', radius = 0.1, position = [3, 0.5], velocity = [{speed}, 0] }},
            ]"
        ));
        let state = preset.setup.state_at(40);
        assert!(series(&state, "Ball.y") > 1.0, "{speed}");
        assert_eq!(series(&state, "Ball.vx"), 0.0, "{speed}");
    }
}

#[test]
fn a_block_that_slides_down_a_ramp_has_no_spin() {
    let lesson = builtin::find("lessons/friction-and-ramps").unwrap().document();
    assert_eq!(series(&lesson.slides[6].preset.setup.state_at(120), "Block.spin"), 0.0);
}
