//! What each command but `render` and `fit` does.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};

use super::{
    ExportArgs, Format, LinkArgs, OutputArgs, OverrideArgs, RunArgs, SweepArgs,
    output::{protect_input, say, with_progress},
    source::{self, LoadedSource},
};
use crate::{
    app::{self, HtmlReport, Preferences, scene_capture},
    export::{
        json,
        sweep::ParameterSweep,
        table::{self, RunOptions},
    },
    labs,
    platform::{
        files::is_same_file,
        tasks::{block_on, limit_threads},
    },
    preset::{self, builtin, link},
    render::Viewport,
    schema::step_at,
    session::Session,
    simulation::{Setup, State},
};

pub fn window(source: Option<PathBuf>, overrides: &OverrideArgs) -> Result<()> {
    let lab = source.as_ref().map_or(Some(labs::ALL[0]), |source| labs::find(&source.to_string_lossy()));
    let LoadedSource { document: saved, path } = match lab {
        Some(lab) => LoadedSource { document: builtin::first(lab), path: None },
        None => source::open(&source.unwrap_or_default())?,
    };
    let mut document = saved.clone();
    let slide = overrides.apply(&mut document)?;
    app::open_window(Session::with_changes(saved, document, slide), path)
}

pub fn list(output: &OutputArgs) -> Result<()> {
    let presets = builtin::all();
    let width = presets.iter().map(|preset| preset.name().len()).max().unwrap_or(0);
    output.write(|out| {
        presets
            .iter()
            .try_for_each(|preset| Ok(writeln!(out, "{:width$}  {}", preset.name(), preset.summary().title)?))
    })
}

pub fn run(RunArgs { source, table, every, timing }: &RunArgs) -> Result<()> {
    protect_input(&source.source, table.output.out.as_deref())?;
    table.threads.map(limit_threads).transpose()?;
    let setup = source.preset()?.setup;
    let options = RunOptions {
        until: table.until.clone(),
        series: table.series.clone(),
        steps: step_at(table.seconds),
        every: every.get(),
        decimal_comma: table.decimal_comma,
        timing: *timing,
    };
    with_progress(|progress| {
        table.output.write_csv(|out| block_on(table::write_run(out, &setup, &options, progress)))
    })
}

pub fn sweep(SweepArgs { source, vary, table }: &SweepArgs) -> Result<()> {
    protect_input(&source.source, table.output.out.as_deref())?;
    table.threads.map(limit_threads).transpose()?;
    let preset = source.preset()?;
    let (parameter, from, to) = vary.range.resolve(&preset)?;
    let sweep = ParameterSweep {
        until: table.until.clone(),
        from,
        to,
        count: vary.count,
        steps: step_at(table.seconds),
        series: table.series.clone(),
        parameter,
    };
    let outcome = with_progress(|progress| block_on(sweep.run(&preset.setup, progress)))?;
    table.output.write_csv(|out| outcome.write_csv(out, table.decimal_comma))
}

fn play(setup: &Setup, seconds: f64) -> Result<State> {
    with_progress(|progress| {
        let (mut state, steps) = (setup.start(), step_at(seconds));
        progress.set_total(steps);
        block_on(progress.play(setup, &mut state, steps))?;
        Ok(state)
    })
}

pub fn export(ExportArgs { source, import, legend, seconds, format, output }: &ExportArgs) -> Result<()> {
    let out = output.out.as_deref();
    // Written back whole, with every slide, a file loses nothing.
    if let (Format::Toml, None, None, Some(out)) = (format, seconds, import, out)
        && is_same_file(&source.source, out)
    {
        return source.document()?.0.save(out);
    }
    protect_input(&source.source, out)?;
    let (mut document, mut slide) = source.document()?;
    if let Some(path) = import {
        protect_input(path, out)?;
        (document, slide) = (document.slides[slide].preset.importing(path, legend)?.into(), 0);
    }
    let preset = &document.slides[slide].preset;
    let document = match (format, seconds) {
        (Format::Json, _) => {
            let state = play(&preset.setup, seconds.unwrap_or(0.0))?;
            return output.write(|out| json::write(out, preset, &state, &Default::default()));
        }
        (Format::Latex, _) => {
            let mut session = Session::new(preset.clone().into());
            session.pause();
            session.tick(0.0);
            session.simulation.seek(step_at(seconds.unwrap_or(0.0)));
            return output.write(|out| Ok(out.write_all(session.latex().as_bytes())?));
        }
        (Format::Html, _) => {
            let document =
                if source.overrides.slide.is_some() { document.only_slide(slide) } else { document };
            return report(&HtmlReport::new(document, *seconds), output);
        }
        (Format::Toml, Some(seconds)) => {
            let state = play(&preset.setup, *seconds)?;
            preset.resumed(preset.setup.resumed(&state, state.step), state.step).into()
        }
        (Format::Toml, None) if source.overrides.slide.is_some() => document.only_slide(slide),
        (Format::Toml, None) => document,
    };
    output.write(|out| Ok(out.write_all(document.to_toml().as_bytes())?))
}

fn report(report: &HtmlReport, output: &OutputArgs) -> Result<()> {
    let headless = super::render::headless();
    let mut capture = scene_capture(headless.as_ref().map(|it| it.gl.clone()), Viewport::default())?;
    with_progress(|progress| {
        output.write(|out| {
            block_on(report.write(out, progress, async |state, view| Ok(capture.picture(state, view))))
        })
    })
}

pub fn link(LinkArgs { source, site, output }: &LinkArgs) -> Result<()> {
    protect_input(&source.source, output.out.as_deref())?;
    let (document, slide) = source.document()?;
    let document = if source.overrides.slide.is_some() { document.only_slide(slide) } else { document };
    let mut preferences = Preferences::load();
    if let Some(site) = site {
        preferences.set_site(site);
    }
    let site = preferences
        .site()
        .context("a link needs the address of Bricklab's browser version; name it once, with --site URL")?;
    let link = link::make(&site, &document)?;
    output.write(|out| Ok(writeln!(out, "{link}")?))
}

pub fn check(files: &[PathBuf]) -> Result<()> {
    let check = |file: &PathBuf| -> Result<()> {
        let (document, name) = if source::is_link(file) {
            (link::open(&file.to_string_lossy())?, "the link".to_owned())
        } else {
            (preset::load(file)?, file.display().to_string())
        };
        for (number, slide) in (1..).zip(&document.slides) {
            let setup = &slide.preset.setup;
            for remark in setup.remarks() {
                say(&if document.lesson.is_some() {
                    format!("{name}: slide {number}: {remark}")
                } else {
                    format!("{name}: {remark}")
                });
            }
        }
        say(&format!("{name}: ok"));
        Ok(())
    };
    match files.iter().filter_map(|file| check(file).err()).map(|error| say(&format!("{error:#}"))).count() {
        0 => Ok(()),
        failed => bail!("{failed} of {} with problems", files.len()),
    }
}
