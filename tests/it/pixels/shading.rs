//! The single mesh's pixels, from both renderers, against the formulas that the magnified triangle runs for them.

use bricklab::formula::{Probe, ProbeLog};
use glam::{DVec2, DVec3, dvec2};

use super::{FIELD, Fixture, Moment, Picture};

const SIZE: [u32; 2] = [480, 240];
const SHINY_SPHERE: &str = "mesh_shape=sphere move_x=0.6 ambient=0.1 sky_light=0.1 diffuse=0.4 specular=0.5 \
    shininess=60 light_x=0.7 light_y=0.4 light_z=0.5";
const NEAR_BRICK: &str = "move_x=0.6 turn_y=75 fov=80 diffuse=0.3";

fn moment(changes: &str) -> Moment {
    // The brick's studs would hide part of its top, so a side is followed.
    let view =
        if changes.contains("sphere") { "camera.zoom = 1.8" } else { "camera.zoom = 3\nselect = '0,10'" };
    Moment::new(&format!("{FIELD}\n{view}"), &format!("scene=single side_view=triangle {changes}"), 0.0)
}

/// The formulas' runs for some of the triangle's pixels, found by moving the pointer over the magnifier.
fn pixels_inside(fixture: &Fixture, moment: &Moment) -> Vec<(DVec2, ProbeLog)> {
    let pointers = (0..36).map(|at| dvec2(0.1 + 0.1 * f64::from(at % 6), -0.5 + 0.2 * f64::from(at / 6)));
    let runs = pointers.filter_map(|pointer| {
        let mut moment = moment.clone();
        moment.view.pointer = Some(pointer);
        let log = fixture.evaluations(&moment);
        // On an edge, rounding decides between this triangle and the next.
        let is_inside = ["weight_0", "weight_1", "weight_2"]
            .iter()
            .all(|key| log.get(key).unwrap().result.number() > 0.03);
        let argument = |key, index: usize| DVec2::from_slice(log.get(key).unwrap().arguments[index].parts());
        let centre = argument("double_area", 0) - argument("weight_1", 0);
        is_inside.then_some((centre, log))
    });
    runs.collect()
}

/// Returns OpenGL's picture.
fn assert_both_renderers_follow_the_formulas(fixture: &mut Fixture, changes: &str) -> Picture {
    let pixels = pixels_inside(fixture, &moment(changes));
    assert!(pixels.len() >= 3, "{changes}: only {} pixels", pixels.len());
    let [_, by_gl] = ["cpu", "opengl"].map(|renderer| {
        let moment = moment(&format!("{changes} renderer={renderer}"));
        let mut drawing = fixture.drawing(&moment, Probe::OFF);
        (drawing.overlay, drawing.inset) = Default::default();
        drawing.beside.as_mut().unwrap().overlay.clear();
        let picture = fixture.paint(&drawing, &moment.view);
        assert_eq!(fixture.viewport.fallback(), None);
        for (at, log) in &pixels {
            let expected = DVec3::from_slice(log.get("pixel").unwrap().result.parts()) * 255.0;
            // A driver may filter a texture with 8-bit weights.
            assert!(
                picture.at(*at).abs_diff_eq(expected, 2.0),
                "{changes}, {renderer}, {at}: {}, not {expected}",
                picture.at(*at)
            );
        }
        picture
    });
    by_gl
}

fn assert_all_differ(pictures: &[Picture]) {
    for (index, picture) in pictures.iter().enumerate() {
        for (other, earlier) in pictures[..index].iter().enumerate() {
            assert!(picture.share_further_than(earlier, 8.0) > 0.002, "{other} and {index} look alike");
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn each_way_of_shading_gives_the_pixels_that_its_formulas_give() {
    let (mut fixture, mut pictures) = (Fixture::new(SIZE), Vec::new());
    for light in [
        "",
        "highlight_follows_eye=true",
        "highlight_follows_eye=true screen_gamma=2.2",
        "highlight_follows_eye=true projection=orthographic",
    ] {
        for mode in ["flat", "per_vertex", "per_pixel"] {
            let changes = format!("{SHINY_SPHERE} shading_mode={mode} {light}");
            pictures.push(assert_both_renderers_follow_the_formulas(&mut fixture, &changes));
        }
    }
    assert_all_differ(&pictures);
}

#[test]
#[ignore = "needs OpenGL"]
fn each_way_of_texturing_gives_the_pixels_that_its_formulas_give() {
    let (mut fixture, mut pictures) = (Fixture::new(SIZE), Vec::new());
    for filter in ["nearest", "bilinear"] {
        for corrected in [true, false] {
            let changes = format!("{NEAR_BRICK} texture_filter={filter} perspective_correct={corrected}");
            pictures.push(assert_both_renderers_follow_the_formulas(&mut fixture, &changes));
        }
    }
    assert_all_differ(&pictures);
}

#[test]
#[ignore = "needs OpenGL"]
fn a_highlight_moves_over_the_sphere_with_the_eye_only_if_it_follows_it() {
    let mut fixture = Fixture::new([240, 240]);
    // The normal at the brightest pixel, which is read from the picture of the normals.
    let mut glinting = |follows: bool, yaw: f64| {
        let [lit, normals] = ["lit", "normals"].map(|show| {
            let changes = format!("scene=single {SHINY_SPHERE} light_term=highlight specular=1 highlight_follows_eye={follows} show={show}");
            let mut moment = Moment::new(FIELD, &changes, 0.0);
            moment.view.look.yaw = Some(yaw);
            let mut drawing = fixture.drawing(&moment, Probe::OFF);
            drawing.world.retain(|batch| batch.is_counted);
            drawing.overlay.clear();
            fixture.paint(&drawing, &moment.view)
        });
        let brightest = (0..lit.pixels.len()).max_by(|&a, &b| lit.pixels[a].x.total_cmp(&lit.pixels[b].x));
        normals.pixels[brightest.unwrap()] / 127.5 - 1.0
    };
    let [fixed, following] = [false, true]
        .map(|follows| glinting(follows, 10.0).angle_between(glinting(follows, 70.0)).to_degrees());
    // A mirror turns half as far as the ray does.
    assert!(fixed < 5.0 && (22.0..36.0).contains(&following), "{fixed}° and {following}°");
}
