//! Tables, scenes, pictures and films, written from the window without stopping it.

use std::{io::Write, path::PathBuf, sync::Arc, time::Duration};

use anyhow::{Context as _, Result};
use egui::{ColorImage, Context, Rect, Ui};

use crate::{
    app::{
        Workbench,
        chart::Chart,
        job::{Job, progress_row},
        prompt::Prompt,
        style,
        widgets::{self, Notice},
    },
    export::{
        Progress, json,
        picture::{self, Film, Photographer},
        sweep::Outcome,
        table::{self, RunOptions},
    },
    kit::View,
    preset::write_atomically,
    render::{Offscreen, colour},
    simulation::{Setup, State},
};

pub enum Export {
    Series,
    Scene,
    Viewport,
    Plot(Chart),
    Film,
    Sweep(Arc<Outcome>),
}

impl Export {
    /// A word for the file's name, and its extension.
    pub fn naming(&self) -> (&'static str, &'static str) {
        match self {
            Self::Series => ("series", "csv"),
            Self::Scene => ("scene", "json"),
            Self::Viewport => ("picture", "png"),
            Self::Plot(_) => ("plot", "png"),
            Self::Film => ("run", "gif"),
            Self::Sweep(_) => ("sweep", "csv"),
        }
    }
}

pub struct Exporting {
    path: PathBuf,
    work: Work,
}

enum Work {
    Writing(Job<()>),
    /// Pictures need the window's OpenGL context, so a film is shot on its thread, a frame at a time.
    Filming(Box<Shoot>),
}

struct Shoot {
    photographer: Photographer,
    film: Film<Vec<u8>>,
    setup: Setup,
    state: State,
    view: View,
}

impl Shoot {
    /// Returns whether the film is complete.
    fn advance(&mut self) -> Result<bool> {
        let Some(step) = self.film.next_step() else { return Ok(true) };
        Progress::default().play(&self.setup, &mut self.state, step)?;
        self.film.add(&self.photographer.shoot(&self.state, None, &self.view)?)?;
        Ok(false)
    }
}

fn writing(
    context: &Context,
    path: &std::path::Path,
    write: impl FnOnce(&mut dyn Write, &Progress) -> Result<()> + Send + 'static,
) -> Work {
    let path = path.to_owned();
    Work::Writing(Job::start(context, move |progress| write_atomically(&path, |out| write(out, progress))))
}

impl Workbench {
    pub(super) fn start_export(&mut self, context: &Context, path: PathBuf, export: Export) {
        match self.work_for(context, &path, export) {
            Ok(work) => self.files.exporting.push(Exporting { path, work }),
            Err(error) => self.prompt = Some(Prompt::Failure { title: "Nothing was exported", error }),
        }
    }

    fn work_for(&self, context: &Context, path: &std::path::Path, export: Export) -> Result<Work> {
        const PICTURE_WIDTH: f64 = 1920.0;
        const FILM_WIDTH: f64 = 640.0;
        const PLOT_SIZE: [u32; 2] = [1600, 900];
        let (session, decimal_comma) = (&self.session, self.settings.decimal_comma());
        let simulation = &session.simulation;
        let gl = || self.files.gl.clone().context("pictures need OpenGL");
        let size = |width: f64| [width as u32, (width / session.view.aspect().max(0.5)).max(1.0) as u32];
        let png =
            |picture: ColorImage| writing(context, path, move |out, _| picture::write_png(out, &picture));
        let view = View { pointer: None, ..session.view.clone() };
        Ok(match export {
            Export::Series => {
                let (setup, options) = (
                    simulation.recording(),
                    RunOptions { steps: simulation.end(), every: 1, decimal_comma, timing: false },
                );
                writing(context, path, move |out, progress| table::write_run(out, &setup, options, progress))
            }
            Export::Scene => {
                let (preset, state) = (session.preset().clone(), simulation.state().clone());
                writing(context, path, move |out, _| json::write(out, &preset, &state))
            }
            Export::Sweep(outcome) => {
                writing(context, path, move |out, _| outcome.write_csv(out, decimal_comma))
            }
            Export::Viewport => {
                let mut photographer = Photographer::new(gl()?, self.viewport.clone(), size(PICTURE_WIDTH))?;
                png(photographer.shoot(
                    simulation.state(),
                    session.ghost.as_ref().map(|ghost| ghost.simulation.state()),
                    &view,
                )?)
            }
            Export::Plot(chart) => png(self.poster(&mut Offscreen::new(gl()?, PLOT_SIZE, 2.0)?, &[chart])),
            Export::Film => {
                let (setup, size) = (simulation.recording(), size(FILM_WIDTH));
                let (photographer, film) = (
                    Photographer::new(gl()?, self.viewport.clone(), size)?,
                    Film::new(Vec::new(), size, simulation.now())?,
                );
                Work::Filming(Box::new(Shoot {
                    photographer,
                    film,
                    state: setup.start(),
                    setup,
                    view: View { paused: false, ..view },
                }))
            }
        })
    }

    /// A picture of all the plots that are in view, over the whole run.
    pub fn plots_portrait(&self, offscreen: &mut Offscreen) -> ColorImage {
        self.poster(offscreen, &Chart::all(&self.session))
    }

    fn poster(&self, offscreen: &mut Offscreen, charts: &[Chart]) -> ColorImage {
        style::install(&offscreen.context);
        let draw = |ui: &mut Ui| {
            style::choose(ui, self.theme);
            let whole = ui.max_rect();
            ui.painter().rect_filled(whole, 0.0, colour(self.theme.card));
            let size = whole.size() / egui::vec2(1.0, charts.len() as f32);
            for (index, chart) in charts.iter().enumerate() {
                let band = Rect::from_min_size(whole.min + egui::vec2(0.0, size.y * index as f32), size);
                chart.poster(&mut widgets::region(ui, &chart.title(), band.shrink(14.0)), &self.session);
            }
        };
        // Axes take their width from the labels of the pass before.
        (0..2).for_each(|_| offscreen.rehearse(draw));
        offscreen.shoot(draw)
    }

    /// Moves the oldest export on, and shows how far it has come.
    pub(super) fn attend_to_exports(&mut self, ui: &Ui, viewport: Rect) {
        if self.files.exporting.is_empty() {
            return;
        }
        let (context, Exporting { path, work }) = (ui.ctx(), self.files.exporting.remove(0));
        let (outcome, share, work) = match work {
            Work::Writing(job) => (job.outcome(Duration::ZERO), job.share(), Some(Work::Writing(job))),
            Work::Filming(mut shoot) => {
                context.request_repaint();
                match shoot.advance() {
                    Ok(false) => (
                        None,
                        shoot.state.step as f32 / shoot.film.last_step.max(1) as f32,
                        Some(Work::Filming(shoot)),
                    ),
                    Ok(true) => {
                        let film = shoot.film;
                        (
                            None,
                            1.0,
                            Some(writing(context, &path, move |out, _| Ok(out.write_all(&film.finish()?)?))),
                        )
                    }
                    Err(error) => (Some(Err(error)), 1.0, None),
                }
            }
        };
        match outcome {
            Some(Ok(())) => self.notice = Some(Notice::new(context, format!("Exported {}", path.display()))),
            Some(Err(error)) => self.prompt = Some(Prompt::Failure { title: "Nothing was exported", error }),
            None => {
                let mut cancelled = false;
                widgets::float(ui, "export", viewport, 120.0, self.theme, |ui| {
                    cancelled = progress_row(ui, "Exporting", share)
                });
                self.files
                    .exporting
                    .splice(..0, work.filter(|_| !cancelled).map(|work| Exporting { path, work }));
            }
        }
    }
}
