//! The shaders cannot call the formulas, so their pixels are held against the formulas' evaluations.

use bricklab::{
    formula::{Probe, ProbeLog},
    labs,
};
use glam::{DVec2, DVec3, dvec2};

use super::{FIELD, Fixture, MAZE, Moment, Picture};
use crate::support::extremes;

const REBUILT: &str = "lab = 'field'\n[[events]]\nat = 0\naction = 'rebuild'";

fn result(probe_log: &ProbeLog, key: &str) -> Vec<f64> {
    probe_log.get(key).unwrap_or_else(|| panic!("`{key}` did not fire")).result.parts().to_vec()
}

fn following(fixture: &Fixture, moment: &Moment, brick: usize, vertex: usize) -> Option<ProbeLog> {
    let mut moment = moment.clone();
    moment.view.selection = Some(moment.state.run.find(&format!("{brick},{vertex}"))?);
    Some(fixture.evaluations(&moment))
}

/// The top left and bottom right of all that is not sky.
fn bounds(picture: &Picture) -> [DVec2; 2] {
    let covered = (0..picture.pixels.len()).filter(|&index| picture.pixels[index] != picture.pixels[0]);
    let places = covered.map(|index| dvec2((index % picture.width) as f64, (index / picture.width) as f64));
    places.fold([DVec2::MAX, DVec2::MIN], |[min, max], at| [min.min(at), max.max(at + 1.0)])
}

#[test]
#[ignore = "needs OpenGL"]
fn the_wave_the_bump_and_the_drop_put_bricks_where_the_formulas_say() {
    let mut fixture = Fixture::new([400, 400]);
    for (text, changes, seconds, pointer, moving) in [
        (FIELD, "grid_size=2 wave_number=1.1", 0.3, None, "wave"),
        (FIELD, "grid_size=3 wave_number=0.7 reduced_motion=true", 2.9, None, "wave"),
        (FIELD, "grid_size=1 wave_height=0", 0.0, Some(dvec2(0.15, -0.1)), "bump"),
        (REBUILT, "grid_size=1 wave_height=0 drop_height=4 drop_scatter=0.2", 0.3, None, "fall"),
        (FIELD, "scene=pyramid grid_size=3 drop_scatter=0.05 bounce_height=3", 0.98, None, "bounce"),
        (FIELD, "scene=spiral grid_size=2 drop_height=3 drop_scatter=0.3", 0.45, None, "fall"),
    ] {
        let mut moment = Moment::new(text, &format!("detail=full {changes}"), seconds);
        (moment.view.pointer, moment.view.look.zoom) = (pointer, 0.7);
        let (mut expected, mut motion) = ([DVec2::MAX, DVec2::MIN], 0.0_f64);
        for brick in (0..).take_while(|brick| moment.state.run.find(&brick.to_string()).is_some()) {
            for probe_log in (0..).map_while(|vertex| following(&fixture, &moment, brick, vertex)) {
                let pixel = DVec2::from_slice(&result(&probe_log, "on_screen"));
                expected = [expected[0].min(pixel), expected[1].max(pixel)];
                motion = motion.max(result(&probe_log, moving)[0]);
            }
        }
        assert!(motion > 0.3, "{changes}: `{moving}` is only {motion}");
        let seen = bounds(&fixture.still(&moment));
        // A unit is about 30 pixels.
        assert!(
            (0..2).all(|at| seen[at].abs_diff_eq(expected[at], 1.3)),
            "{changes}: {seen:?}, not {expected:?}"
        );
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn each_face_of_a_brick_has_the_colour_that_the_light_and_fog_formulas_give() {
    /// The first vertices of the +x face, the +z face and the top.
    const FACES: [usize; 3] = [0, 8, 16];
    let mut fixture = Fixture::new([400, 400]);
    for changes in [
        "",
        "detail=full fog_start=0.3 fog_length=4",
        "shininess=3 specular=0.6 light_x=-0.2 light_z=0.9 diffuse=0.3",
        "highlight_follows_eye=true shininess=4 specular=0.5 diffuse=0.2",
        "screen_gamma=2.2 ambient=0.05",
        "light_term=ambient",
        "light_term=sky",
        "light_term=diffuse",
        "light_term=highlight shininess=2",
    ] {
        let mut moment = Moment::new(FIELD, &format!("grid_size=1 wave_height=0 {changes}"), 0.0);
        moment.view.look.pitch = Some(50.0);
        let picture = fixture.still(&moment);
        for face in FACES {
            let corners = [0, 1, 2, 3].map(|corner| following(&fixture, &moment, 0, face + corner).unwrap());
            let pixels = corners.each_ref().map(|it| DVec2::from_slice(&result(it, "on_screen")));
            let lowest = (0..4).max_by(|&a, &b| pixels[a].y.total_cmp(&pixels[b].y)).unwrap();
            let inside = pixels[lowest].lerp(pixels.iter().sum::<DVec2>() / 4.0, 0.12);
            let expected = DVec3::from_slice(&result(&corners[lowest], "pixel")).min(DVec3::ONE) * 255.0;
            let seen = picture.at(inside);
            assert!(seen.abs_diff_eq(expected, 2.5), "{changes}, face {face}: {seen}, not {expected}");
        }
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn the_wall_ahead_has_the_brightness_and_the_fog_that_the_formulas_give() {
    let mut fixture = Fixture::new([801, 451]);
    let centre = fixture.size / 2.0;
    let rows = ["'............'"; 12].join(",");
    for (heading, changes) in
        [(1.5, ""), (91.5, "ambient=0.6"), (271.0, "fog_start=0 fog_end=10"), (182.0, "")]
    {
        let room = format!("{MAZE}\nmap = [{rows}]\nstart = [4, 8]\ngate = [0, 0]\nheading = {heading}");
        // At half the light, so that no channel is cut off at white.
        let albedo =
            2.0 * fixture.still(&Moment::new(&room, "ambient=0.5 diffuse=0 fog_strength=0", 0.0)).at(centre);
        let moment = Moment::new(&room, changes, 0.0);
        let (probe_log, sky) =
            (fixture.evaluations(&moment), fixture.drawing(&moment, Probe::OFF).sky.channels() * 255.0);
        let expected = (albedo * result(&probe_log, "brightness")[0]).lerp(sky, result(&probe_log, "fog")[0]);
        let seen = fixture.still(&moment).at(centre);
        assert!(seen.abs_diff_eq(expected, 2.0), "heading {heading}: {seen}, not {expected}");
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn every_constant_of_the_field_changes_the_pixels() {
    let mut fixture = Fixture::new([96, 64]);
    let situations = [
        ("grid_size=5", 1.0),
        ("grid_size=5 scene=pyramid drop_height=5 drop_scatter=0.6", 0.9),
        ("grid_size=5 reduced_motion=true", 1.0),
        ("scene=single scale_x=2", 0.0),
        ("scene=single side_view=triangle texture_filter=nearest", 1.0),
        ("grid_size=24", 0.0),
    ];
    for field in labs::find("field").unwrap().constants() {
        let changes_pixels = situations.iter().any(|&(situation, seconds)| {
            let mut capture = |change: String| {
                let mut moment = Moment::new(FIELD, &format!("{situation} {change}"), seconds);
                moment.view.pointer = Some(dvec2(0.1, 0.1));
                fixture.draft(&moment)
            };
            let usual = capture(String::new());
            extremes(field)
                .into_iter()
                .any(|value| capture(format!("{}={}", field.key(), field.spell(value))) != usual)
        });
        assert!(changes_pixels, "`{}` changes no pixel", field.key());
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_near_plane_that_is_too_near_makes_surfaces_fight() {
    let mut fixture = Fixture::new([320, 180]);
    let [usual, sound, fighting] = [0.5, 0.05, 0.0001].map(|near| {
        let moment = Moment::new(FIELD, &format!("grid_size=12 detail=full near={near}"), 0.0);
        (fixture.draft(&moment), result(&fixture.evaluations(&moment), "depth_step")[0])
    });
    // A stud is 0.2 high.
    assert!(sound.1 < 0.01 && sound.0.share_further_than(&usual.0, 10.0) < 0.005);
    assert!(fighting.1 > 0.2 && fighting.0.share_further_than(&usual.0, 10.0) > 0.1);
}
