//! OBJ meshes in the field, through the command line and the window.

use std::sync::Arc;

use bricklab::{
    draw::{Gesture, Mesh, Touch},
    formula::{Probe, ProbeLog},
    preset::{Document, Preset},
};
use glam::{DVec2, Vec2, Vec3, vec3};

use crate::{
    importing::import,
    support::{parse, set},
    ui::files::drop_file,
    window::{all_text, click, open_built_in, session, settle, wait_until},
};

const CUBE: &str = "# A cube of squares, with indices from the end
mtllib absent.mtl
o Cube
v 10 10 10\nv 14 10 10\nv 14 14 10\nv 10 14 10\nv 10 10 14\nv 14 10 14\nv 14 14 14\nv 10 14 14
usemtl none
f 1 4 3 2 # the back\nf -4 -3 -2 -1
g rest
f 1 2 6 5\nf 4 8 7 3\nf 1 5 8 4\nf 2 3 7 6\n";

fn drawn(preset: &Preset) -> Arc<Mesh> {
    let state = preset.setup.start();
    state.run.draw(&preset.view(&state), Probe::OFF).world.pop().unwrap().mesh
}

#[test]
fn a_mesh_is_fitted_keeps_its_sharp_edges_and_is_saved_in_the_preset() {
    let preset = import("field", CUBE, &[]).unwrap();
    let mesh = drawn(&preset);
    assert_eq!(mesh.triangles(), 12);
    for vertex in &mesh.vertices {
        let from_centre = vertex.position - vec3(0.0, 1.3, 0.0);
        assert!(from_centre.abs().abs_diff_eq(Vec3::splat(1.3), 1e-5), "{vertex:?}");
        assert!((vertex.normal.dot(from_centre) - 1.3).abs() < 1e-5, "{vertex:?}");
    }
    assert_eq!(drawn(&parse(&Document::from(preset).to_toml())), mesh);
}

#[test]
fn a_files_own_normals_and_places_in_the_texture_are_used_and_missing_normals_are_smooth() {
    let roof = "v 0 0 0\nv 0 0 9\nv 5 1 0\nv 5 1 9\nv 10 0 0\nv 10 0 9\n";
    let smooth = drawn(&import("field", format!("{roof}f 1 2 4 3\nf 3 4 6 5"), &[]).unwrap());
    let mut ridge = smooth.vertices.iter().filter(|it| it.position.y > 0.1).peekable();
    assert!(ridge.peek().is_some() && ridge.all(|it| it.normal.abs_diff_eq(Vec3::Y, 1e-5)));
    for (more, is_used) in [("", true), ("f 3 4 6", false)] {
        let text = format!("{roof}vn 0 0 2\nvt 0.25 0.75\nf 1/1/1 2/1/1 4/1/1\n{more}");
        let mesh = drawn(&import("field", text, &[]).unwrap());
        assert_eq!([mesh.vertices[0].normal == Vec3::Z, mesh.uvs[0] == Vec2::new(0.25, 0.75)], [is_used; 2]);
    }
}

#[test]
fn a_bad_or_huge_mesh_is_refused_with_its_cause() {
    let points = "v 0 0 0\nv 1 0 0\nv 0 1 0\n";
    for (text, cause) in [
        ("Dear Ann,".to_owned(), "it has no faces"),
        (format!("{points}f 1 2 9"), "has an index that no line"),
        (format!("{points}f 1 2 -9"), "has an index that no line"),
        (format!("{points}f 0 1 2"), "has an index that no line"),
        (format!("{points}vn 0 0 1\nf 1//1 2//1 3//7"), "has an index that no line"),
        (format!("{points}vt 0 0\nf 1/1 2/1 3/-9"), "has an index that no line"),
        ("v 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3".to_owned(), "cannot be read"),
        (format!("{points}v nan 0 0\nf 1 2 4"), "not finite"),
        (format!("{points}f 1 1 1"), "no size"),
        (format!("{points}{}", "f 1 2 3 1\n".repeat(50_001)), "100002 triangles, and the limit is 100000"),
        (format!("{points}f 1 2 3\n#{}", " ".repeat(16 << 20)), "at most 16 MB"),
    ] {
        let error = import("field", &text, &[]).unwrap_err();
        assert!(error.contains(cause), "{}: {error}", &text[..text.len().min(60)]);
    }
    let error = Document::parse("test", "lab = 'field'\nmesh = ['f 1 2 3']").unwrap_err();
    assert!(error.to_string().contains("cannot be read"), "{error}");
}

#[test]
fn a_click_passes_over_a_vertex_that_is_hidden() {
    let near = "v -2 0 1\nv 2 0 1\nv 0 4 1\nf 1 2 3\n";
    let mut preset =
        import("field", format!("{near}v -0.1 1 0\nv 0.1 1 0\nv 0 1.2 0\nf 4 5 6"), &[]).unwrap();
    set(&mut preset, "turn_y", "30");
    let (state, log) = (preset.setup.start(), ProbeLog::default());
    let mut view = preset.view(&state);
    view.selection = state.run.find("0,4");
    state.run.draw(&view, log.probe(0, None));
    let at = DVec2::from_slice(log.get("divided").unwrap().result.parts());
    state.run.gesture(&mut view, Gesture { touch: Touch::Release { tap: true }, at });
    assert!((3..6).all(|vertex| view.selection != state.run.find(&format!("0,{vertex}"))));
}

#[test]
fn a_dropped_mesh_opens_in_the_field_and_its_cards_open_their_glsl() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("cube.OBJ");
    let mut window = open_built_in("maze/first-steps");
    drop_file(&mut window, &file, CUBE);
    wait_until(&mut window, |window| session(window).info().id == "field");
    assert_eq!(drawn(session(&window).preset()).triangles(), 12);
    settle(&mut window);
    assert!(!all_text(&window).contains("float brightness(vec3 n)"));
    click(&mut window, "GLSL of Brightness");
    assert!(all_text(&window).contains("float brightness(vec3 n)"));
}
