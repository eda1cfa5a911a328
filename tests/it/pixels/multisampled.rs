//! A window whose driver forces antialiasing on it.
#![expect(unsafe_code, reason = "nothing in the program makes such a framebuffer")]

use bricklab::{
    formula::Probe,
    render::{Headless, Quality, Viewport, install_fonts},
};
use egui::{RawInput, Rect, pos2, vec2};
use glow::HasContext;

use super::Moment;

const SIDE: i32 = 128;

/// The RGBA bytes of a window with so many samples, whose viewport is a part of it.
fn painted(moment: &Moment, samples: i32) -> Vec<u8> {
    let (headless, context, viewport) =
        (Headless::new().unwrap(), egui::Context::default(), Viewport::default());
    let (gl, drawing) = (&headless.gl, moment.state.run.draw(&moment.view, Probe::OFF));
    install_fonts(&context);
    let screen_rect = Some(Rect::from_min_size(pos2(0.0, 0.0), vec2(SIDE as f32, SIDE as f32)));
    let mut output = context.run_ui(RawInput { screen_rect, ..RawInput::default() }, |ui| {
        let place = Rect::from_min_size(pos2(8.0, 24.0), vec2(112.0, 96.0));
        viewport.paint(ui.painter(), place, &moment.view, &drawing, None, Quality::Full);
    });
    let mut painter = egui_glow::Painter::new(gl.clone(), "", None, false).unwrap();
    // SAFETY: the context is current, and made every object that is named.
    unsafe {
        let [resolved, _window] = [0, samples].map(|samples| {
            let (framebuffer, colour) = (gl.create_framebuffer().ok(), gl.create_renderbuffer().ok());
            gl.bind_framebuffer(glow::FRAMEBUFFER, framebuffer);
            gl.bind_renderbuffer(glow::RENDERBUFFER, colour);
            gl.renderbuffer_storage_multisample(glow::RENDERBUFFER, samples, glow::RGBA8, SIDE, SIDE);
            gl.framebuffer_renderbuffer(
                glow::FRAMEBUFFER,
                glow::COLOR_ATTACHMENT0,
                glow::RENDERBUFFER,
                colour,
            );
            gl.clear(glow::COLOR_BUFFER_BIT);
            framebuffer
        });
        let mut primitives = context.tessellate(output.shapes, 1.0);
        primitives.retain(|it| matches!(it.primitive, egui::epaint::Primitive::Callback(_)));
        painter.paint_and_update_textures([SIDE as u32; 2], 1.0, &primitives, &mut output.textures_delta);
        gl.bind_framebuffer(glow::DRAW_FRAMEBUFFER, resolved);
        gl.blit_framebuffer(0, 0, SIDE, SIDE, 0, 0, SIDE, SIDE, glow::COLOR_BUFFER_BIT, glow::NEAREST);
        gl.bind_framebuffer(glow::FRAMEBUFFER, resolved);
    }
    let picture = painter.read_screen_rgba([SIDE as u32; 2]);
    painter.destroy();
    assert_eq!(viewport.fallback(), None);
    picture.pixels().iter().flat_map(|pixel| pixel.to_array()).collect()
}

#[test]
#[ignore = "needs OpenGL"]
fn a_multisampled_window_shows_what_a_plain_one_does() {
    for scale in ["1", "0.5"] {
        let moment = Moment::new("lab = 'maze'", &format!("render_scale={scale}"), 0.0);
        let [plain, multisampled] = [0, 4].map(|samples| painted(&moment, samples));
        assert!(plain.iter().filter(|&&byte| byte > 0).count() > plain.len() / 2);
        let worst = plain.iter().zip(&multisampled).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(worst <= Some(2), "at a scale of {scale}, a channel is off by {worst:?}");
    }
}
