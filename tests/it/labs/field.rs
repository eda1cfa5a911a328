//! The brick field's picking, transforms and levels of detail. `pixels` has what needs OpenGL.

use std::collections::{BTreeMap, BTreeSet};

use bricklab::{
    draw::{Gesture, Graphics, Instances, Look, ShadingMode, Touch, View},
    formula::{Probe, ProbeLog},
    preset::builtin,
    render::Viewport,
    session::Session,
};
use glam::{DVec2, DVec3, dvec2, dvec3};

use crate::support::{built_in, parse, series, set};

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

#[test]
fn a_gpu_gets_an_instance_for_each_brick_in_view_and_the_count_of_bricks_stays() {
    for (side, triangles) in [(24, 154), (100, 154), (400, 6)] {
        let preset = parse(&format!("lab = 'field'\nconstants = {{ grid_size = {side} }}"));
        let state = preset.setup.start();
        let drawn = |zoom| {
            let view = View {
                graphics: Graphics::Gpu,
                look: Look { zoom, ..Look::default() },
                ..preset.view(&state)
            };
            let drawing = state.run.draw(&view, Probe::OFF);
            let readouts: Vec<f64> = drawing.readouts.iter().map(|reading| reading.value).collect();
            assert_eq!(readouts, [f64::from(side * side), drawing.world[0].count() as f64]);
            (drawing.world[0].count(), drawing.world[0].mesh.triangles())
        };
        assert_eq!(drawn(1.0), ((side * side) as usize, triangles));
        assert!(drawn(30.0).0 < drawn(1.0).0);
    }
}

#[test]
fn the_instancing_cards_point_at_the_bricks_own_numbers_in_the_buffer() {
    for (yaw, detail) in [(30, "auto"), (120, "auto"), (210, "auto"), (30, "full")] {
        let preset = parse(&format!(
            "lab = 'field'\nselect = '777'\ncamera = {{ yaw = {yaw}, zoom = 2 }}\nconstants = {{ grid_size = 40, detail = '{detail}' }}"
        ));
        let (state, log) = (preset.setup.start(), ProbeLog::default());
        let drawing =
            state.run.draw(&View { graphics: Graphics::Gpu, ..preset.view(&state) }, log.probe(0, None));
        let Instances::Shaded { data, .. } = &drawing.world[0].instances else { panic!("no instances") };
        let result = |key| log.get(key).unwrap().result.parts().to_vec();
        let record = data[result("instance_offset")[0] as usize / 32].map(f64::from);
        assert_eq!([result("instance_place"), result("instance_paint")].concat(), record);
        assert_eq!(result("instance_bytes"), [size_of_val(data.as_slice()) as f64]);
    }
}

#[test]
fn the_whole_plot_follows_the_selected_brick() {
    let mut session = Session::new(built_in("field/wave").into());
    session.pause();
    session.simulation.seek(200);
    session.simulation.seek(150);
    let plot = |session: &Session, key: &str| {
        let column = session.simulation.columns().iter().find(|it| it.key() == key).unwrap();
        session.simulation.trace(column, 0..=200, 1000)
    };
    assert_ne!(plot(&session, "marked_height"), plot(&session, "first_height"));
    session.view.selection = session.simulation.state().run.find("0");
    session.tick(0.0);
    assert_eq!(plot(&session, "marked_height"), plot(&session, "first_height"));
    assert_eq!((session.simulation.now(), session.simulation.end(), session.is_dirty()), (150, 200, false));
    // An export replays the recording, and the command line reads the file.
    for setup in [session.simulation.recording(), parse("lab = 'field'\nselect = '0'").setup] {
        let state = setup.state_at(70);
        assert_eq!(series(&state, "marked_height"), series(&state, "first_height"));
    }
}

#[test]
fn another_scene_gets_a_fresh_camera_and_another_size_does_not() {
    let mut session = Session::new(built_in("field/wave").into());
    for (key, value, zoom) in [("grid_size", 10.0, 8.0), ("scene", 3.0, 1.0)] {
        session.view.look.zoom = 8.0;
        session.set_parameter(&session.preset().parameter(key).unwrap(), value).unwrap();
        assert_eq!(session.view.look.zoom, zoom, "{key}");
    }
}

#[test]
fn the_sun_follows_a_drag_that_is_undone_at_once() {
    let mut session = Session::new(built_in("field/shading").into());
    let sun = |session: &Session| {
        let drawing = session.simulation.state().run.draw(&session.view, Probe::OFF);
        drawing.camera.on_screen(dvec3(0.6, 1.3, 0.0) + 2.2 * drawing.lighting.to_light).unwrap()
    };
    let (from, to) = (sun(&session), dvec2(0.15, 0.1));
    let drag = Touch::Drag { by: (to - from) / 2.0 };
    for (touch, at) in
        [(Touch::Press, from), (drag, from.midpoint(to)), (drag, to), (Touch::Release { tap: false }, to)]
    {
        session.gesture(Gesture { touch, at }).unwrap();
    }
    assert!(sun(&session).distance(to) < 0.01 && session.view.look == Look::default());
    session.undo();
    assert_eq!(sun(&session), from);
}

#[test]
fn one_by_one_the_matrices_act_from_the_right() {
    let mut preset = parse(
        "lab = 'field'\n[constants]\nscene = 'single'\none_by_one = true\nmove_x = 3\nturn_y = 90\nscale_x = 2",
    );
    for (order, stops) in [
        ("trs", [dvec2(0.98, 0.98), dvec2(1.96, 0.98), dvec2(0.98, -1.96), dvec2(3.98, -1.96)]),
        ("srt", [dvec2(0.98, 0.98), dvec2(3.98, 0.98), dvec2(0.98, -3.98), dvec2(1.96, -3.98)]),
    ] {
        set(&mut preset, "order", order);
        for (turn, expected) in (0..).zip(stops) {
            let (state, log) = (preset.setup.state_at(240 * turn), ProbeLog::default());
            state.run.draw(&preset.view(&state), log.probe(0, None));
            let seen = DVec3::from_slice(log.get("in_world").unwrap().result.parts());
            assert!(dvec2(seen.x, seen.z).abs_diff_eq(expected, 1e-9), "{order}, {turn}: {seen}");
            let symbols: String =
                log.get("product").unwrap().formula.arguments.iter().map(|it| it.symbol).collect();
            assert_eq!(symbols, order.to_uppercase());
        }
    }
}

/// A formula's GLSL in the vertex and the fragment shader, on a GPU.
fn glsl(constants: &str, key: &str) -> [String; 2] {
    let preset = parse(&format!("lab = 'field'\n[constants]\n{constants}"));
    let state = preset.setup.start();
    let view = View { graphics: Graphics::Gpu, ..preset.view(&state) };
    let source = Viewport::shader_source(&view, &state.run.draw(&view, Probe::OFF));
    source.map(|it| it.lines_of(key).map(|lines| lines.join("\n"))).unwrap_or_default()
}

#[test]
fn each_formula_shows_the_glsl_that_runs_in_the_stage_that_runs_it() {
    let stages = |constants, key| glsl(constants, key).map(|lines| !lines.is_empty());
    for key in [
        "wave",
        "radius",
        "bump",
        "drop_clock",
        "fall",
        "bounce",
        "height",
        "placing",
        "in_clip",
        "instance_place",
    ] {
        assert_eq!(stages("", key), [true, false], "{key}");
    }
    for key in ["brightness", "halfway", "highlight", "decoded", "colour", "encoded", "fog", "pixel"] {
        assert_eq!(stages("screen_gamma = 2", key), [false, true], "{key}");
    }
    assert_eq!(stages("scene = 'single'\nshading_mode = 'per_vertex'", "brightness"), [true, false]);
    for (constants, key) in [("", "decoded"), ("", "view_matrix"), ("renderer = 'cpu'", "wave")] {
        assert_eq!(stages(constants, key), [false, false], "{key}");
    }
    assert!(glsl("", "wave")[0].contains("sin(wave_phase(ground))"));
    let [typed, _] = glsl(
        "wave_formula = 'cos(x) wave_height + µ'\n[[sliders]]\nname = 'µ'\nvalue = 1\nrange = [0, 2]",
        "wave",
    );
    assert!(
        typed.contains("(cos(x) * uw_wave_height)") && typed.is_ascii() && !typed.contains("sin("),
        "{typed}"
    );
}

#[test]
fn w_s_and_n_have_one_meaning_each_in_the_lesson() {
    let mut meanings = BTreeMap::<String, BTreeSet<&str>>::new();
    for slide in builtin::find("lessons/vertex-to-pixel").unwrap().document().slides {
        let lab = slide.preset.setup.lab;
        let terms = lab.info().all_formulas().flat_map(|it| it.arguments.iter().chain([&it.result]));
        for quantity in terms.chain(lab.constants().iter().map(|field| &field.quantity)) {
            meanings.entry(quantity.symbol.replace(r"\mathbf ", "")).or_default().insert(quantity.key);
        }
    }
    let keys = |symbol: &str| Vec::from_iter(meanings[symbol].iter().copied());
    assert_eq!(
        [keys("w"), keys("S"), keys("N")],
        [&["clip_w", "pixel_w"][..], &["scaling"], &["normal_matrix"]]
    );
}

#[test]
fn a_file_that_leaves_the_newer_constants_out_keeps_the_plain_light() {
    for format in [1, 2] {
        let preset = parse(&format!("format = {format}\nlab = 'field'\nconstants = {{ scene = 'single' }}"));
        let state = preset.setup.start();
        let drawing = state.run.draw(&preset.view(&state), Probe::OFF);
        let (light, model) = (drawing.lighting, drawing.world[1].model().unwrap());
        assert!(light.halfway.abs_diff_eq((light.to_light + dvec3(0.0, 0.5, 0.85)).normalize(), 1e-12));
        assert!(!light.local_viewer && light.gamma == 1.0 && drawing.beside.is_none());
        assert!(
            model.shading == ShadingMode::PerPixel && model.sampler.is_none() && model.perspective_correct
        );
    }
}
