//! `detail = "auto"` against `"full"`. With `--nocapture` these print the figures that the docs give.
//!
//! Most pictures are a quarter of 1280 × 720 each way, and so are the grids: a brick has the same size in pixels.

use std::collections::BTreeSet;

use bricklab::{
    draw::{Graphics, Instances},
    formula::Probe,
    render::{DrawStats, Quality},
};
use glam::dvec2;

use super::{FIELD, Fixture, Moment};

const SIZE: [u32; 2] = [320, 180];
/// Averaging squares of this many pixels leaves shapes and shades, and takes out how studs are drawn.
const COARSE: usize = 4;

#[test]
#[ignore = "needs OpenGL"]
fn auto_detail_looks_like_full_detail_and_has_less_moire() {
    /// With multisampling, the true picture has 36 samples a pixel.
    const FINER: u32 = 3;
    /// Averaging squares of this many pixels removes noise, and leaves the broad bands of moiré.
    const BANDS: usize = 2;
    let scenes = [
        "grid_size=7",
        "grid_size=24",
        "grid_size=75",
        "grid_size=250",
        "grid_size=120 scene=pyramid",
        "grid_size=75 scene=spiral",
    ];
    let moment = |scene: &str, detail: &str| Moment::new(FIELD, &format!("{scene} detail={detail}"), 10.0);
    let mut fixture = Fixture::new(SIZE.map(|side| side * FINER));
    let truths = scenes.map(|scene| fixture.still(&moment(scene, "full")).shrunk(FINER as usize));
    drop(fixture);
    let mut fixture = Fixture::new(SIZE);
    for (scene, truth) in scenes.into_iter().zip(truths) {
        let [auto, full] = ["auto", "full"].map(|detail| moment(scene, detail));
        let [auto_still, full_still] = [&auto, &full].map(|moment| fixture.still(moment).mean_gap(&truth));
        let [auto_moire, full_moire] =
            [&auto, &full].map(|moment| fixture.draft(moment).shrunk(BANDS).mean_gap(&truth.shrunk(BANDS)));
        println!(
            "{scene}: off by {auto_still:.1} (full {full_still:.1}); moiré {auto_moire:.1} (full {full_moire:.1})"
        );
        // Within 1% of white of what full detail itself achieves.
        assert!(auto_still < full_still + 2.55, "{scene}: {auto_still}, and full has {full_still}");
        assert!(auto_moire < 3.0_f64.max(full_moire), "{scene}: {auto_moire}, and full has {full_moire}");
        assert_eq!(fixture.viewport.stats().unwrap().draw_calls, 1);
    }
}

fn level(fixture: &Fixture, moment: &Moment) -> &'static str {
    match &fixture.drawing(moment, Probe::OFF).world[0].instances {
        Instances::Shaded { shader, .. } => shader.name,
        _ => unreachable!("OpenGL draws the field with its own shaders"),
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_traced_wave_is_the_wave_of_meshes_from_any_side_and_at_any_setting() {
    let mut fixture = Fixture::new(SIZE);
    for (changes, yaw, pitch, zoom, pointer, most) in [
        ("grid_size=20", 200.0, 36.0, 1.0, None, 4.5),
        ("grid_size=20", 90.0, 77.0, 1.0, None, 4.5),
        ("grid_size=20", -50.0, 36.0, 1.0, Some(dvec2(0.1, 0.1)), 4.5),
        // With no steps to draw, only the bricks' shades can differ.
        ("grid_size=20 wave_height=0 sky_light=0", 10.0, 77.0, 1.2, None, 1.5),
        ("grid_size=20 wave_height=6 wave_number=0.15 reduced_motion=true", 130.0, 25.0, 1.0, None, 4.5),
        (
            "grid_size=20 highlight_follows_eye=true specular=0.5 screen_gamma=2.2",
            230.0,
            45.0,
            1.0,
            None,
            4.5,
        ),
        ("grid_size=20 far=60", 30.0, 36.0, 1.0, None, 4.5),
        // A traced brick is solid where the near plane cuts it, and a mesh is hollow.
        ("grid_size=20 near=45", 30.0, 36.0, 1.0, None, 10.0),
        ("grid_size=120", 30.0, 9.0, 1.0, None, 4.5),
        ("grid_size=160", 0.0, 12.0, 6.0, Some(dvec2(-0.3, -0.2)), 4.5),
        ("grid_size=120 show=depth", 30.0, 36.0, 1.0, None, 4.5),
        ("grid_size=120 show=z_buffer near=50", 30.0, 36.0, 1.0, None, 4.5),
    ] {
        let [auto, full] = ["auto", "full"].map(|detail| {
            let mut moment = Moment::new(FIELD, &format!("{changes} detail={detail}"), 1.0);
            let look = &mut moment.view.look;
            (look.yaw, look.pitch, look.zoom, moment.view.pointer) = (Some(yaw), Some(pitch), zoom, pointer);
            moment
        });
        assert_eq!(level(&fixture, &auto), "traced wave", "{changes}");
        let gap = fixture.still(&auto).shrunk(COARSE).mean_gap(&fixture.still(&full).shrunk(COARSE));
        println!("{changes}, pitch {pitch}: {gap:.1}");
        assert!(gap < most, "{changes}: {gap}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn runs_are_the_pyramid_and_the_spiral_of_meshes_from_any_side_and_while_they_drop() {
    let mut fixture = Fixture::new(SIZE);
    for (changes, seconds, yaw, zoom, pointer, expected) in [
        ("scene=pyramid grid_size=40", 10.0, 200.0, 1.0, None, "plain run"),
        ("scene=pyramid grid_size=40", 1.5, 100.0, 1.0, None, "plain run"),
        ("scene=pyramid grid_size=41", 10.0, -50.0, 2.0, Some(dvec2(0.1, 0.1)), "painted run"),
        ("scene=pyramid grid_size=250", 20.0, 30.0, 1.0, None, "plain run"),
        ("scene=spiral grid_size=30", 10.0, 130.0, 4.0, None, "painted run"),
        ("scene=spiral grid_size=60", 4.0, 30.0, 1.0, None, "plain run"),
        ("scene=spiral grid_size=200", 30.0, 250.0, 1.0, None, "plain run"),
        ("scene=spiral grid_size=200 show=depth", 30.0, 30.0, 1.0, None, "plain run"),
    ] {
        let [auto, full] = ["auto", "full"].map(|detail| {
            let mut moment = Moment::new(FIELD, &format!("{changes} detail={detail}"), seconds);
            (moment.view.look.yaw, moment.view.look.zoom, moment.view.pointer) = (Some(yaw), zoom, pointer);
            moment
        });
        let gap = fixture.still(&auto).shrunk(COARSE).mean_gap(&fixture.still(&full).shrunk(COARSE));
        println!("{changes} at {seconds} s: {gap:.1}");
        assert_eq!(level(&fixture, &auto), expected, "{changes}");
        assert!(gap < 4.5, "{changes}: {gap}");
    }
}

#[test]
fn the_largest_pyramid_and_spiral_take_few_boxes_without_a_gpu() {
    for scene in ["pyramid", "spiral"] {
        for (renderer, seconds) in [("opengl", 20.0), ("opengl", 120.0), ("cpu", 120.0)] {
            let mut moment =
                Moment::new(FIELD, &format!("scene={scene} grid_size=1000 renderer={renderer}"), seconds);
            (moment.view.size, moment.view.graphics) = (dvec2(1280.0, 720.0), Graphics::SoftwareGl);
            for zoom in [0.2, 1.0, 2.0, 6.0, 100.0] {
                moment.view.look.zoom = zoom;
                let batch = &moment.state.run.draw(&moment.view, Probe::OFF).world[0];
                assert!(
                    batch.count() < 20_000 && batch.mesh.triangles() <= 12,
                    "{scene} at {seconds} s, zoom {zoom}"
                );
            }
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_change_of_detail_shows_less_than_a_slight_zoom() {
    /// A notch of the wheel zooms by 14%, spread over several frames.
    const SLIGHT: f64 = 1.02;
    let mut reached = BTreeSet::new();
    for (scene, size) in [
        ("grid_size=1000", [1280, 720]),
        ("grid_size=50", [1280, 720]),
        ("grid_size=6", SIZE),
        ("grid_size=120 scene=pyramid", SIZE),
    ] {
        let mut fixture = Fixture::new(size);
        let field = Moment::new(FIELD, scene, 10.0);
        let zoomed = |zoom: f64| {
            let mut moment = field.clone();
            moment.view.look.zoom = zoom;
            moment
        };
        for step in -12..28 {
            let (mut before, mut after) = (1.2_f64.powi(step), 1.2_f64.powi(step + 1));
            let (from, to) = (level(&fixture, &zoomed(before)), level(&fixture, &zoomed(after)));
            if from == to {
                continue;
            }
            while after / before > 1.00001 {
                let between = (before + after) / 2.0;
                *if level(&fixture, &zoomed(between)) == from { &mut before } else { &mut after } = between;
            }
            let [coarse, fine, moved] =
                [before, after, before / SLIGHT].map(|zoom| fixture.draft(&zoomed(zoom)));
            let (pop, slight) = (coarse.mean_gap(&fine), coarse.mean_gap(&moved));
            println!("{scene}: {from} to {to} at zoom {after:.1}: {pop:.1}; a slight zoom: {slight:.1}");
            assert!(pop < slight, "{scene}, {from} to {to}: {pop}, and a slight zoom {slight}");
            reached.extend([from, to]);
        }
    }
    assert_eq!(
        reached,
        ["traced wave", "plain brick", "plain run", "painted run", "painted brick", "brick"].into()
    );
}

#[test]
#[ignore = "needs OpenGL"]
fn a_gpu_draws_an_instance_a_brick_and_they_look_like_full_detail() {
    let mut fixture = Fixture::new(SIZE);
    for (side, expected) in [(24, "brick"), (120, "plain brick")] {
        let [auto, full] = ["auto", "full"].map(|detail| {
            let changes = format!("grid_size={side} detail={detail} highlight_follows_eye=true light_z=-0.6");
            Moment::new(FIELD, &changes, 1.0).on_a_gpu()
        });
        assert_eq!(level(&fixture, &auto), expected);
        let gap = fixture.still(&full).shrunk(4).mean_gap(&fixture.still(&auto).shrunk(4));
        assert!(gap < 4.5, "{side}: {gap}");
        let (stats, triangles) = (fixture.viewport.stats().unwrap(), if side == 24 { 154 } else { 6 });
        assert_eq!((stats.draw_calls, stats.triangles), (1, side * side * triangles));
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_meters_count_neither_the_axes_nor_a_ghost() {
    let mut fixture = Fixture::new(SIZE);
    for (own, earlier, triangles) in [
        ("scene=single", "scene=single move_x=-2", 156),
        ("grid_size=3 detail=full", "grid_size=3 detail=full wave_height=9", 9 * 154),
    ] {
        let moment = Moment::new(FIELD, own, 0.0);
        let [own, ghost] =
            [&moment, &Moment::new(FIELD, earlier, 0.0)].map(|it| fixture.drawing(it, Probe::OFF));
        let alone = fixture.paint(&own, &moment.view);
        assert!(fixture.paint_with(&own, Some(&ghost), &moment.view, Quality::Draft) != alone);
        assert_eq!(fixture.viewport.stats(), Some(DrawStats { draw_calls: 1, triangles }));
    }
}
