//! What each command does.

use std::{path::PathBuf, sync::Arc};

use anyhow::{Result, anyhow, bail, ensure};
use egui::ColorImage;

use super::{
    Changes, Export, Format, Output, Render, Run, Shade, Sweep,
    output::{say, with_progress},
    source::{self, Opened},
};
use crate::{
    app::{self, Session, Settings, Workbench},
    export::{
        Progress, json,
        picture::{self, Photographer},
        sweep,
        table::{self, RunOptions},
    },
    kit::{Theme, step_at},
    labs,
    preset::{self, Document, Preset, builtin, write_atomically},
    render::{Headless, Offscreen, Viewport},
    simulation::{Setup, State},
};

pub fn window(source: Option<PathBuf>, changes: &Changes) -> Result<()> {
    let lab = source.as_ref().map_or(Some(labs::ALL[0]), |source| labs::find(&source.to_string_lossy()));
    let Opened { document: saved, path } = match lab {
        Some(lab) => Opened { document: builtin::first(lab), path: None },
        None => source::open(&source.unwrap_or_default())?,
    };
    let mut document = saved.clone();
    let slide = changes.apply(&mut document)?;
    app::open_window(Session::changed(saved, document, slide), path)
}

pub fn list(output: &Output) -> Result<()> {
    let presets = builtin::all();
    let width = presets.iter().map(|preset| preset.name().len()).max().unwrap_or(0);
    output.write(|out| {
        presets
            .iter()
            .try_for_each(|preset| Ok(writeln!(out, "{:width$}  {}", preset.name(), preset.blurb().0)?))
    })
}

pub fn run(Run { source, table, every, timing }: &Run) -> Result<()> {
    let setup = source.preset()?.setup;
    let options = RunOptions {
        steps: step_at(table.seconds),
        every: every.get(),
        decimal_comma: table.decimal_comma,
        timing: *timing,
    };
    with_progress(|progress| table.output.write(|out| table::write_run(out, &setup, options, progress)))
}

pub fn sweep(Sweep { source, vary, table }: &Sweep) -> Result<()> {
    let preset = source.preset()?;
    let knob = preset.knob(&vary.key).map_err(|cause| anyhow!("--vary: {cause}"))?;
    let end = |text: &str| knob.field.parse(text).map_err(|cause| anyhow!("--vary {}: {cause}", vary.key));
    let sweep = sweep::Sweep {
        from: end(&vary.from)?,
        to: end(&vary.to)?,
        count: vary.count,
        steps: step_at(table.seconds),
        knob,
    };
    let outcome = with_progress(|progress| sweep.run(&preset.setup, progress))?;
    table.output.write(|out| outcome.write_csv(out, table.decimal_comma))
}

fn play(setup: &Setup, seconds: f64) -> Result<State> {
    with_progress(|progress| {
        let (mut state, steps) = (setup.start(), step_at(seconds));
        progress.expect(steps);
        progress.play(setup, &mut state, steps)?;
        Ok(state)
    })
}

pub fn export(Export { source, import, seconds, format, output }: &Export) -> Result<()> {
    let (mut document, mut slide) = source.document()?;
    if let Some(path) = import {
        (document, slide) = (document.slides[slide].preset.importing(path)?.into(), 0);
    }
    let preset = &document.slides[slide].preset;
    let document = match (format, seconds) {
        (Format::Json, _) => {
            let state = play(&preset.setup, seconds.unwrap_or(0.0))?;
            return output.write(|out| json::write(out, preset, &state));
        }
        (Format::Latex, _) => {
            let mut session = Session::new(preset.clone().into());
            session.pause();
            session.tick(0.0);
            session.simulation.seek(step_at(seconds.unwrap_or(0.0)));
            return output.write(|out| Ok(out.write_all(session.latex().as_bytes())?));
        }
        (Format::Toml, Some(seconds)) => {
            let state = play(&preset.setup, *seconds)?;
            preset.resumed(preset.setup.resumed(&state, state.step), state.step).into()
        }
        (Format::Toml, None) if source.changes.slide.is_some() => preset.clone().into(),
        (Format::Toml, None) => document,
    };
    output.write(|out| Ok(out.write_all(document.to_toml().as_bytes())?))
}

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

pub fn check(files: &[PathBuf]) -> Result<()> {
    let check = |file: &PathBuf| preset::load(file).map(|_| say(&format!("{}: ok", file.display())));
    match files.iter().filter_map(|file| check(file).err()).map(|error| say(&format!("{error:#}"))).count() {
        0 => Ok(()),
        failed => bail!("{failed} of {} with problems", files.len()),
    }
}
