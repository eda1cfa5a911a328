//! The CPU against OpenGL, the maze's fast path against its slow one, and what happens when OpenGL fails.

use std::{process::Command, sync::Arc};

use bricklab::{
    draw::{Batch, Camera, Drawing, Instances, Mesh, Pipeline, Renderer, Shader, Solid},
    formula::Probe,
    schema::toy,
};
use glam::{DQuat, DVec3, dvec2, dvec3};

use super::{FIELD, Fixture, MAZE, Moment};
use crate::support::{built_in, set};

const OPEN_MESH: &str = "mesh = ['v 0 0 0', 'v 1 0 0', 'v 0 1 0', 'f 1 2 3']";

#[test]
#[ignore = "needs OpenGL"]
fn the_cpu_draws_what_opengl_draws() {
    let mut fixture = Fixture::new([480, 270]);
    let maze = |changes: &str| {
        (changes.to_owned(), Moment::new(MAZE, &format!("autoplay=true animals=3 {changes}"), 1.3))
    };
    let changes = [
        "",
        "view=overview",
        "view=map",
        "eye_height=2.5",
        "near=0.9 far=4",
        "show=depth",
        "show=z_buffer near=0.3",
        "show=normals",
        "depth_test=false",
    ];
    let mut tilted_sandbox = built_in("sandbox/wrecking-ball");
    set(&mut tilted_sandbox, "view", "tilted");
    let others = [
        ("single brick", Moment::new(FIELD, "scene=single turn_x=40 scale_z=2", 0.0)),
        (
            "clipped sphere",
            Moment::new(FIELD, "scene=single mesh_shape=sphere near=7.2 shading_mode=flat", 0.0),
        ),
        (
            "clipped texture",
            Moment::new(FIELD, "scene=single near=7 texture_filter=bilinear perspective_correct=false", 0.0),
        ),
        (
            "open mesh from behind",
            Moment::new(
                &format!("{FIELD}\n{OPEN_MESH}"),
                "scene=single mesh_shape=imported turn_y=-160",
                0.0,
            ),
        ),
        ("hall", Moment::of(&built_in("maze/hall-of-pillars"), 0.0)),
        ("sandbox", Moment::of(&tilted_sandbox, 0.0)),
    ];
    for (name, moment) in
        changes.map(maze).into_iter().chain(others.map(|(name, moment)| (name.to_owned(), moment)))
    {
        let mut drawing = fixture.drawing(&moment, Probe::OFF);
        let by_gl = fixture.paint(&drawing, &moment.view);
        drawing.pipeline.renderer = Renderer::Cpu;
        let by_cpu = fixture.paint(&drawing, &moment.view);
        let (mean, far_off) = (by_cpu.mean_gap(&by_gl), by_cpu.share_further_than(&by_gl, 8.0));
        println!("{name}: mean {mean:.2} of 255; {:.2}% off by over 8", 100.0 * far_off);
        assert!(mean < 1.0 && far_off < 0.01, "{name}: {mean}, {far_off}");
    }
    assert_eq!(fixture.viewport.fallback(), None);
}

#[test]
#[ignore = "needs OpenGL"]
fn the_cpu_places_the_fields_bricks_as_the_shader_does() {
    let mut fixture = Fixture::new([480, 270]);
    for scene in ["wave", "pyramid", "spiral"] {
        let [by_gl, by_cpu] = ["opengl", "cpu"].map(|renderer| {
            let changes = format!("scene={scene} grid_size=8 detail=full drop_height=8 renderer={renderer}");
            fixture.draft(&Moment::new(FIELD, &changes, 1.6))
        });
        assert!(by_cpu.mean_gap(&by_gl) < 1.0, "{scene}: {}", by_cpu.mean_gap(&by_gl));
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn soft_edges_follow_the_true_outline_without_multisampling() {
    let view = Moment::new(FIELD, "grid_size=1", 0.0).view;
    let mut drawing = Drawing::new(Camera::flat(dvec2(0.0, 0.0), dvec2(16.0, 9.0), &view), toy::BLACK);
    let shape = |x: f64, size: DVec3| Solid::new(dvec3(x, 4.4, 0.0), size, toy::WHITE).glowing(1.0);
    drawing.world = vec![
        Batch::solids(
            Mesh::cube_front(),
            vec![shape(4.0, dvec3(6.0, 2.0, 1.0)).turned(DQuat::from_rotation_z(0.3))],
        ),
        Batch::solids(Mesh::ball(), vec![shape(12.0, DVec3::splat(5.0))]),
    ];
    // The CPU takes one sample a pixel, and softens nothing.
    let on_cpu =
        Drawing { pipeline: Pipeline { renderer: Renderer::Cpu, ..drawing.pipeline }, ..drawing.clone() };
    let truth = Fixture::new([576, 324]).paint(&on_cpu, &view).shrunk(6);
    let mut fixture = Fixture::new([96, 54]);
    let [soft, hard] = [&drawing, &on_cpu].map(|drawing| fixture.paint(drawing, &view).mean_gap(&truth));
    assert!(soft < 0.3 * hard, "off by {soft}, and by {hard} with hard edges");
}

#[test]
#[ignore = "needs OpenGL"]
fn batching_changes_the_draw_calls_and_not_the_picture() {
    let mut fixture = Fixture::new([320, 180]);
    let open_hall = "lab = 'maze'\nmap = ['......#..', '.#..#...*', '...*..#..', '.#.......', '*...#.#..']";
    for (text, changes) in [
        (MAZE, "size=21"),
        (MAZE, "fov=140 speed=5"),
        (MAZE, "eye_height=2"),
        (MAZE, "near=0.6"),
        (MAZE, "view=overview"),
        (open_hall, ""),
    ] {
        for seconds in [0.0, 0.7, 1.9, 3.1, 4.6, 6.3] {
            let [fast, slow] = [true, false].map(|batching| {
                let moment =
                    Moment::new(text, &format!("autoplay=true batching={batching} {changes}"), seconds);
                (fixture.draft(&moment), fixture.viewport.stats().unwrap().draw_calls)
            });
            assert!(fast.1 <= 4 && slow.1 > 40, "{} and {} calls", fast.1, slow.1);
            let differing = fast.0.share_further_than(&slow.0, 8.0);
            assert!(differing < 0.002, "{changes} at {seconds} s: {differing}");
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_cpu_takes_over_from_a_shader_that_does_not_build() {
    static BROKEN: Shader =
        Shader { name: "broken", vertex: "nonsense", fragment: "nonsense", blends: false, fills: false };
    let (mut fixture, moment) = (Fixture::new([160, 90]), Moment::new(FIELD, "grid_size=4 detail=full", 0.0));
    let by_gl = fixture.draft(&moment);
    let mut drawing = fixture.drawing(&moment, Probe::OFF);
    let instances =
        Instances::Shaded { shader: &BROKEN, data: Arc::new(vec![[0.0; 8]]), uniforms: Vec::new() };
    drawing.world = vec![Batch::new(Mesh::cube(), instances)];
    fixture.paint(&drawing, &moment.view);
    let message = fixture.viewport.fallback().unwrap();
    assert!(message.starts_with("Drawing on the CPU. The broken shader does not build"), "{message}");
    let by_cpu = fixture.capture.picture(&moment.state, &moment.view);
    assert!(super::Picture::from(&by_cpu).mean_gap(&by_gl) < 1.0);
}

#[test]
#[cfg(target_os = "linux")]
fn render_draws_on_the_cpu_where_there_is_no_opengl_and_says_so() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("maze.png");
    let output = Command::new(env!("CARGO_BIN_EXE_bricklab"))
        .args(["render", "maze/first-steps", "--size", "160x90", "--out"])
        .arg(&file)
        // EGL then finds no driver.
        .env("__EGL_VENDOR_LIBRARY_FILENAMES", folder.path().join("none.json"))
        .output()
        .unwrap();
    let message = String::from_utf8_lossy(&output.stderr);
    assert!(
        output.status.success() && message.starts_with("Drawing on the CPU. There is no OpenGL"),
        "{message}"
    );
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(std::fs::read(file).unwrap())).read_info().unwrap();
    let mut bytes = vec![0; 160 * 90 * 3];
    reader.next_frame(&mut bytes).unwrap();
    let share = |is_it: fn(&[u8; 3]) -> bool| {
        bytes.as_chunks().0.iter().filter(|it| is_it(it)).count() as f64 / 14400.0
    };
    assert!(share(|&[red, _, blue]| blue > 120 && red < blue - 40) > 0.4, "walls");
    assert!(share(|&[_, green, blue]| green > 180 && blue < green - 30) > 0.001, "a gem");
}
