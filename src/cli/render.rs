//! The `render` command: pictures and films with no display.

use std::sync::Arc;

use anyhow::{Result, ensure};
use egui::ColorImage;

use super::{
    RenderArgs, ThemeArg,
    output::{protect_input, say, with_progress},
};
use crate::{
    app::{Preferences, Workbench},
    draw::Theme,
    export::{Progress, capture::ViewportCapture, picture},
    platform::{files::write_atomically, tasks::block_on},
    preset::{Document, Preset},
    render::{Headless, Offscreen, Viewport},
    schema::step_at,
    session::Session,
};

pub fn render(render: &RenderArgs) -> Result<()> {
    const GIF_SECONDS: f64 = 4.0;
    let extension = render.out.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(extension == "png" || extension == "gif", "{} must end in .png or .gif", render.out.display());
    protect_input(&render.source.source, Some(&render.out))?;
    let (document, slide) = render.source.document()?;
    let is_gif = extension == "gif";
    let theme = match render.theme {
        ThemeArg::Dark => &Theme::DARK,
        ThemeArg::Light => &Theme::LIGHT,
        ThemeArg::White => &Theme::WHITE,
    };
    let size = render.size.unwrap_or(if is_gif && !render.ui { [640, 360] } else { [1280, 720] });
    let last_step = step_at(render.seconds.unwrap_or(if is_gif { GIF_SECONDS } else { 0.0 }));
    let headless = headless();
    let (gl, viewport) = (headless.as_ref().map(|it| it.gl.clone()), Viewport::default());
    let mut picture_at = if render.ui || render.plots {
        workbench_pictures(gl, document, slide, size, theme, render.plots)?
    } else {
        viewport_pictures(gl, viewport.clone(), &document.slides[slide].preset, size, theme)?
    };
    with_progress(|progress| {
        progress.set_total(last_step);
        write_atomically(&render.out, |out| {
            if is_gif {
                block_on(picture::write_gif(out, last_step, async |step| picture_at(step, progress)))
            } else {
                picture::write_png(out, &picture_at(last_step, progress)?)
            }
        })
    })?;
    viewport.fallback().inspect(|message| say(message));
    Ok(())
}

/// Without one, it says why the CPU draws.
pub fn headless() -> Option<Headless> {
    Headless::new().inspect_err(|cause| say(&format!("Drawing on the CPU. {cause:#}"))).ok()
}

/// Plays on to a step and takes a picture there.
type PictureAtStep = Box<dyn FnMut(u64, &Progress) -> Result<ColorImage>>;

fn viewport_pictures(
    gl: Option<Arc<glow::Context>>,
    viewport: Viewport,
    preset: &Preset,
    size: [u32; 2],
    theme: &'static Theme,
) -> Result<PictureAtStep> {
    let mut capture = ViewportCapture::new(gl, viewport, size)?;
    let (setup, mut state) = (preset.setup.clone(), preset.setup.start());
    let mut view = preset.view(&state);
    view.theme = theme;
    Ok(Box::new(move |step, progress| {
        block_on(progress.play(&setup, &mut state, step))?;
        Ok(capture.picture(&state, &view))
    }))
}

fn workbench_pictures(
    gl: Option<Arc<glow::Context>>,
    document: Document,
    slide: usize,
    size: [u32; 2],
    theme: &'static Theme,
    plots_alone: bool,
) -> Result<PictureAtStep> {
    let mut offscreen =
        Offscreen::new(gl, size, if plots_alone { (size[0] as f32 / 800.0).max(1.0) } else { 1.0 })?;
    let mut session = Session::with_changes(document.clone(), document, slide);
    session.seek(0);
    session.tick(0.0);
    session.view.theme = theme;
    let mut workbench = Workbench::new(&offscreen.context, session, Preferences::unstored(theme.dark));
    Ok(Box::new(move |step, progress| {
        while workbench.session.simulation.now() < step {
            workbench.session.simulation.step();
            workbench.session.simulation.state().check()?;
            block_on(progress.advance(1))?;
        }
        if plots_alone {
            Ok(workbench.plots_screenshot(&mut offscreen))
        } else {
            workbench.screenshot(&mut offscreen)
        }
    }))
}
