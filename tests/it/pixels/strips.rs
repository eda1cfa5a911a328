//! A picture that is drawn in strips, as the window exports it, against the same one drawn at once.

use bricklab::{
    export::capture::{PendingPicture, ViewportCapture},
    render::{Headless, Viewport},
};

use super::{Moment, Picture};
use crate::support::built_in;

fn strips_make_the_same_picture(headless: Option<&Headless>, size: [u32; 2]) {
    for name in
        ["sandbox/wrecking-ball", "field/ten-thousand", "field/frustum", "field/texture", "maze/first-steps"]
    {
        let preset = built_in(name);
        let Moment { state, .. } = Moment::of(&preset, 1.0);
        let (view, gl) = (preset.view(&state), headless.map(|it| it.gl.clone()));
        let mut capture = ViewportCapture::new(gl, Viewport::default(), size).unwrap();
        let (mut pending, mut strips) = (PendingPicture::new(state.clone(), None, &view), 0);
        let picture = loop {
            strips += 1;
            if let Some(picture) = capture.draw_strip(&mut pending, &|_, _| {}) {
                break Picture::from(&picture);
            }
        };
        let differing = picture.share_further_than(&Picture::from(&capture.picture(&state, &view)), 8.0);
        println!("{name}: {strips} strips, and {differing} differ");
        // One seam would be more than this.
        assert!(
            strips > 3 && differing < 1.0 / f64::from(size[1]),
            "{name}: {strips} strips, and {differing} differ"
        );
    }
}

#[test]
fn on_the_cpu() {
    strips_make_the_same_picture(None, [480, 301]);
}

#[test]
#[ignore = "needs OpenGL"]
fn through_opengl() {
    strips_make_the_same_picture(Some(&Headless::new().unwrap()), [1100, 803]);
}
