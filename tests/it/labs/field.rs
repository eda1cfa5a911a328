//! The brick field's picking, transforms and levels of detail. `pixels` has what needs OpenGL.

use bricklab::{
    draw::{Gesture, Touch, View},
    formula::{Probe, ProbeLog},
};
use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::support::parse;

/// The result of a formula, for a preset at its start.
fn worked_out(preset: &str, key: &str) -> Vec<f64> {
    let (preset, probe_log) = (parse(&format!("lab = 'field'\n{preset}")), ProbeLog::default());
    let state = preset.setup.start();
    let view = preset.view(&state);
    state.run.draw(&view, probe_log.probe(0, view.selection));
    probe_log.get(key).unwrap().result.parts().to_vec()
}

#[test]
fn the_last_matrix_of_the_order_acts_first() {
    // The followed corner is (0.98, 1.15, 0.98). A quarter turn about y takes x to −z, and z to x.
    for (order, expected) in [
        ("trs", dvec3(3.98, 1.15, -1.96)),
        ("tsr", dvec3(4.96, 1.15, -0.98)),
        ("rts", dvec3(0.98, 1.15, -4.96)),
        ("rst", dvec3(0.98, 1.15, -7.96)),
        ("str", dvec3(7.96, 1.15, -0.98)),
        ("srt", dvec3(1.96, 1.15, -3.98)),
    ] {
        let preset =
            format!("[constants]\nscene = 'single'\nmove_x = 3\nturn_y = 90\nscale_x = 2\norder = '{order}'");
        let seen = DVec3::from_slice(&worked_out(&preset, "in_world"));
        assert!(seen.abs_diff_eq(expected, 1e-9), "{order}: {seen}");
    }
}

#[test]
fn only_the_normal_matrix_keeps_a_stretched_studs_normal_square() {
    let lean = |scale: f64, true_normals: bool| {
        let constants = format!("scene = 'single'\nscale_x = {scale}\ntrue_normals = {true_normals}");
        worked_out(&format!("select = '0,33'\n[constants]\n{constants}"), "squareness")[0].abs()
    };
    assert!(lean(3.0, true) < 1e-6 && lean(1.0, false) < 1e-6);
    assert!(lean(3.0, false) > 0.5);
}

#[test]
fn an_orthographic_projection_divides_by_one() {
    assert_eq!(worked_out("[constants]\nscene = 'single'\nprojection = 'orthographic'", "in_clip")[3], 1.0);
}

#[test]
fn a_click_follows_a_vertex_that_is_near_it_on_screen() {
    for scene in ["wave", "spiral", "single"] {
        let preset = parse(&format!("lab = 'field'\n[constants]\nscene = '{scene}'"));
        let (state, probe_log) = (preset.setup.state_at(1200), ProbeLog::default());
        let (mut view, at) = (preset.view(&state), dvec2(0.06, -0.04));
        state.run.gesture(&mut view, Gesture { touch: Touch::Release { tap: true }, at });
        assert!(view.selection.is_some(), "{scene}");
        state.run.draw(&view, probe_log.probe(state.step, view.selection));
        let vertex = DVec2::from_slice(probe_log.get("divided").unwrap().result.parts());
        assert!(((vertex - at) * view.size / 2.0).length() < 40.0, "{scene}: {vertex}");
    }
}

#[test]
fn auto_detail_is_one_batch_that_shrinks_with_the_view() {
    let preset = parse("lab = 'field'\n[constants]\ngrid_size = 300");
    let state = preset.setup.start();
    let triangles = |zoom: f64| {
        let mut view: View = preset.view(&state);
        view.look.zoom = zoom;
        let [batch] = &state.run.draw(&view, Probe::OFF).world[..] else { panic!("one draw call") };
        batch.count() * batch.mesh.triangles()
    };
    for zoom in [0.1, 1.0, 5.0, 30.0, 1000.0] {
        assert!((1..=300 * 300 * 154 / 20).contains(&triangles(zoom)), "{zoom}: {}", triangles(zoom));
    }
}

#[test]
fn the_eye_stays_above_a_wide_field_at_the_lowest_pitch() {
    for size in [24, 300, 1000] {
        let preset =
            parse(&format!("lab = 'field'\nconstants = {{ grid_size = {size} }}\ncamera = {{ pitch = 0 }}"));
        let state = preset.setup.start();
        let eye = state.run.draw(&preset.view(&state), Probe::OFF).camera.eye();
        assert!(eye.y > 1.15 + 2.8, "{size}: {eye}");
    }
}
