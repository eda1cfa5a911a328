//! The `render` command: pictures and films with no display.

use std::sync::Arc;

use anyhow::{Result, ensure};
use egui::ColorImage;

use super::{
    Render, Shade,
    output::{say, with_progress},
};
use crate::{
    app::{Settings, Workbench},
    draw::Theme,
    export::{
        Progress,
        picture::{self, Photographer},
    },
    preset::{Document, Preset, write_atomically},
    render::{Headless, Offscreen, Viewport},
    schema::step_at,
    session::Session,
};

pub fn render(render: &Render) -> Result<()> {
    const GIF_SECONDS: f64 = 4.0;
    let extension = render.out.extension().unwrap_or_default().to_ascii_lowercase();
    ensure!(extension == "png" || extension == "gif", "{} must end in .png or .gif", render.out.display());
    let (document, slide) = render.source.document()?;
    let (is_gif, theme) = (extension == "gif", Theme::of(render.theme == Shade::Dark));
    let size = render.size.unwrap_or(if is_gif && !render.ui { [640, 360] } else { [1280, 720] });
    let last_step = step_at(render.seconds.unwrap_or(if is_gif { GIF_SECONDS } else { 0.0 }));
    let headless =
        Headless::new().inspect_err(|cause| say(&format!("Drawing on the CPU, because {cause:#}")));
    let (gl, viewport) = (headless.as_ref().ok().map(|it| it.gl.clone()), Viewport::default());
    let mut camera = if render.ui || render.plots {
        workbench_camera(gl, document, slide, size, theme, render.plots)?
    } else {
        viewport_camera(gl, viewport.clone(), &document.slides[slide].preset, size, theme)?
    };
    with_progress(|progress| {
        progress.expect(last_step);
        write_atomically(&render.out, |out| {
            if is_gif {
                picture::write_gif(out, last_step, |step| camera(step, progress))
            } else {
                picture::write_png(out, &camera(last_step, progress)?)
            }
        })
    })?;
    viewport.fallback().inspect(|message| say(message));
    Ok(())
}

/// Plays on to a step and takes a picture there.
type Camera = Box<dyn FnMut(u64, &Progress) -> Result<ColorImage>>;

fn viewport_camera(
    gl: Option<Arc<glow::Context>>,
    viewport: Viewport,
    preset: &Preset,
    size: [u32; 2],
    theme: &'static Theme,
) -> Result<Camera> {
    let mut photographer = Photographer::new(gl, viewport, size)?;
    let (setup, mut state) = (preset.setup.clone(), preset.setup.start());
    let mut view = preset.view(&state);
    view.theme = theme;
    Ok(Box::new(move |step, progress| {
        progress.play(&setup, &mut state, step)?;
        photographer.shoot(&state, None, &view)
    }))
}

fn workbench_camera(
    gl: Option<Arc<glow::Context>>,
    document: Document,
    slide: usize,
    size: [u32; 2],
    theme: &'static Theme,
    plots_alone: bool,
) -> Result<Camera> {
    let mut offscreen =
        Offscreen::new(gl, size, if plots_alone { (size[0] as f32 / 800.0).max(1.0) } else { 1.0 })?;
    let mut session = Session::changed(document.clone(), document, slide);
    session.seek(0);
    session.tick(0.0);
    session.view.theme = theme;
    let mut workbench = Workbench::new(&offscreen.context, session, Settings::unstored(theme.dark));
    Ok(Box::new(move |step, progress| {
        while workbench.session.simulation.now() < step {
            workbench.session.simulation.step();
            progress.advance(1)?;
        }
        if plots_alone {
            Ok(workbench.plots_portrait(&mut offscreen))
        } else {
            workbench.portrait(&mut offscreen)
        }
    }))
}
