//! `detail = "auto"` against `"full"`. With `--nocapture` these print the figures that the docs give.
//!
//! The pictures are a quarter of 1280 × 720 each way, and so are the grids: a brick has the same size in pixels.

use bricklab::kit::{Instances, Probe};

use super::{FIELD, Shot, Studio};

const SIZE: [u32; 2] = [320, 180];

#[test]
#[ignore = "needs OpenGL"]
fn auto_detail_looks_like_full_detail_and_has_less_moire() {
    /// With multisampling, the true picture has 36 samples a pixel.
    const FINER: u32 = 3;
    /// Averaging squares of this many pixels removes noise, and leaves the broad bands of moiré.
    const BANDS: usize = 2;
    let scenes =
        ["grid_size=7", "grid_size=24", "grid_size=75", "grid_size=250", "grid_size=120 scene=pyramid"];
    let shot = |scene: &str, detail: &str| Shot::new(FIELD, &format!("{scene} detail={detail}"), 10.0);
    let mut studio = Studio::new(SIZE.map(|side| side * FINER));
    let truths = scenes.map(|scene| studio.still(&shot(scene, "full")).shrunk(FINER as usize));
    drop(studio);
    let mut studio = Studio::new(SIZE);
    for (scene, truth) in scenes.into_iter().zip(truths) {
        let [auto, full] = ["auto", "full"].map(|detail| shot(scene, detail));
        let [auto_still, full_still] = [&auto, &full].map(|shot| studio.still(shot).mean_gap(&truth));
        let [auto_moire, full_moire] =
            [&auto, &full].map(|shot| studio.hurried(shot).shrunk(BANDS).mean_gap(&truth.shrunk(BANDS)));
        println!(
            "{scene}: off by {auto_still:.1} (full {full_still:.1}); moiré {auto_moire:.1} (full {full_moire:.1})"
        );
        // Within 1% of white of what full detail itself achieves.
        assert!(auto_still < full_still + 2.55, "{scene}: {auto_still}, and full has {full_still}");
        assert!(auto_moire < 3.0_f64.max(full_moire), "{scene}: {auto_moire}, and full has {full_moire}");
        assert_eq!(studio.viewport.submitted().unwrap().draw_calls, 1);
    }
}

#[test]
#[ignore = "needs OpenGL"]
fn a_change_of_detail_shows_less_than_a_slight_zoom() {
    /// A notch of the wheel zooms by 14%, spread over several frames.
    const SLIGHT: f64 = 1.02;
    let mut studio = Studio::new(SIZE);
    let field = Shot::new(FIELD, "grid_size=250", 1.0);
    let zoomed = |zoom: f64| {
        let mut shot = field.clone();
        shot.view.look.zoom = zoom;
        shot
    };
    let level =
        |studio: &Studio, zoom: f64| match &studio.drawing(&zoomed(zoom), Probe::OFF).world[0].instances {
            Instances::Shaded { shader, uniforms, .. } => {
                (shader.name, uniforms.iter().find(|(name, _)| *name == "tile_size").unwrap().1)
            }
            Instances::Solids(_) => unreachable!("OpenGL draws the field with its own shaders"),
        };
    let mut levels = vec![level(&studio, 1.0).0];
    for step in 0..24 {
        let (mut before, mut after) = (1.2_f64.powi(step), 1.2_f64.powi(step + 1));
        let (from, to) = (level(&studio, before), level(&studio, after));
        if from == to {
            continue;
        }
        while after / before > 1.00001 {
            let between = (before + after) / 2.0;
            *if level(&studio, between) == from { &mut before } else { &mut after } = between;
        }
        let [coarse, fine, moved] =
            [before, after, before / SLIGHT].map(|zoom| studio.hurried(&zoomed(zoom)));
        let (pop, slight) = (coarse.mean_gap(&fine), coarse.mean_gap(&moved));
        println!("{} to {} at zoom {after:.1}: {pop:.1}; a slight zoom: {slight:.1}", from.0, to.0);
        assert!(pop < slight, "{} to {}: {pop}, and a slight zoom {slight}", from.0, to.0);
        levels.push(to.0);
    }
    levels.dedup();
    assert_eq!(levels, ["tile", "plain brick", "painted brick", "brick"]);
}
