//! Tables, scenes, pictures and films, written from the window without stopping it.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::{Arc, mpsc},
    time::Duration,
};

use anyhow::Result;
use egui::{ColorImage, Context, Rect, Ui};

use crate::{
    app::{
        Workbench,
        chart::Chart,
        job::{Job, progress_row},
        prompt::Prompt,
        style, widgets,
    },
    draw::View,
    export::{
        Cancelled, Progress, json,
        picture::{self, Photographer},
        sweep::Outcome,
        table::{self, RunOptions},
    },
    preset::write_atomically,
    render::{Offscreen, colour},
    simulation::State,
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
    /// Taking a picture holds the window, so the progress bar gets some frames to reach the screen first.
    Announced {
        export: Export,
        frames_left: u8,
    },
    Writing {
        job: Job<()>,
        camera: Option<Box<Camera>>,
    },
}

/// Pictures need the window's OpenGL context, so a film's job has them taken on the window's thread, one a frame.
struct Camera {
    photographer: Photographer,
    view: View,
    states: mpsc::Receiver<State>,
    pictures: mpsc::Sender<Result<ColorImage>>,
}

impl Camera {
    fn serve(&mut self) {
        if let Ok(state) = self.states.try_recv() {
            // A job that has ended tells why by its outcome.
            _ = self.pictures.send(self.photographer.shoot(&state, None, &self.view));
        }
    }
}

fn write_job(
    context: &Context,
    path: &Path,
    write: impl FnOnce(&mut dyn Write, &Progress) -> Result<()> + Send + 'static,
) -> Job<()> {
    let path = path.to_owned();
    Job::start(context, move |progress| {
        write_atomically(&path, |out| {
            write(out, progress)?;
            // The last chance for Cancel to keep the old file.
            Ok(progress.advance(0)?)
        })
    })
}

impl Workbench {
    pub(super) fn start_export(&mut self, context: &Context, path: PathBuf, export: Export) {
        // egui measures a new area in one frame, and shows it in the next.
        self.files.exporting.push(Exporting { path, work: Work::Announced { export, frames_left: 2 } });
        context.request_repaint();
    }

    fn work_for(&self, context: &Context, path: &Path, export: Export) -> Result<Work> {
        const PICTURE_WIDTH: f64 = 1920.0;
        const PLOT_SIZE: [u32; 2] = [1600, 900];
        let (session, decimal_comma) = (&self.session, self.settings.decimal_comma());
        let simulation = &session.simulation;
        let png =
            |picture: ColorImage| write_job(context, path, move |out, _| picture::write_png(out, &picture));
        let job = match export {
            Export::Series => {
                let setup = simulation.recording();
                let options = RunOptions { steps: simulation.end(), every: 1, decimal_comma, timing: false };
                write_job(context, path, move |out, progress| {
                    table::write_run(out, &setup, options, progress)
                })
            }
            Export::Scene => {
                let (preset, state) = (session.preset().clone(), simulation.state().clone());
                write_job(context, path, move |out, _| json::write(out, &preset, &state))
            }
            Export::Sweep(outcome) => {
                write_job(context, path, move |out, _| outcome.write_csv(out, decimal_comma))
            }
            Export::Viewport => {
                let ghost = session.ghost.as_ref().map(|ghost| ghost.simulation.state());
                let view = View { pointer: None, ..session.view.clone() };
                png(self.photographer(PICTURE_WIDTH)?.shoot(simulation.state(), ghost, &view)?)
            }
            Export::Plot(chart) => {
                png(self.poster(&mut Offscreen::new(self.files.gl.clone(), PLOT_SIZE, 2.0)?, &[chart]))
            }
            Export::Film => return self.film(context, path),
        };
        Ok(Work::Writing { job, camera: None })
    }

    /// For pictures of the viewport's shape.
    fn photographer(&self, width: f64) -> Result<Photographer> {
        let height = (width / self.session.view.aspect().max(0.5)).max(1.0);
        Photographer::new(self.files.gl.clone(), self.viewport.clone(), [width as u32, height as u32])
    }

    fn film(&self, context: &Context, path: &Path) -> Result<Work> {
        const WIDTH: f64 = 640.0;
        let ((order, states), (pictures, delivery)) = (mpsc::channel(), mpsc::channel());
        let view = View { pointer: None, paused: false, ..self.session.view.clone() };
        let camera = Camera { photographer: self.photographer(WIDTH)?, view, states, pictures };
        let (setup, last_step) = (self.session.simulation.recording(), self.session.simulation.now());
        let window = context.clone();
        let job = write_job(context, path, move |out, progress| {
            let mut state = setup.start();
            progress.expect(last_step);
            picture::write_gif(out, last_step, |step| {
                progress.play(&setup, &mut state, step)?;
                order.send(state.clone()).map_err(|_| Cancelled)?;
                window.request_repaint();
                delivery.recv()?
            })
        });
        Ok(Work::Writing { job, camera: Some(Box::new(camera)) })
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
        (0..2).for_each(|_| offscreen.lay_out(draw));
        offscreen.capture(draw)
    }

    /// Moves each export on, and shows how far it has come.
    pub(super) fn attend_to_exports(&mut self, ui: &Ui, viewport: Rect) {
        let context = ui.ctx();
        for Exporting { path, work } in std::mem::take(&mut self.files.exporting) {
            match self.advance(context, &path, work) {
                Ok(Some(work)) => self.files.exporting.push(Exporting { path, work }),
                Ok(None) => self.notify(context, format!("Exported {}", path.display())),
                Err(error) => self.prompt = Some(Prompt::Failure { title: "Nothing was exported", error }),
            }
        }
        if self.files.exporting.is_empty() {
            return;
        }
        widgets::float(ui, "export", viewport, 120.0, self.theme, |ui| {
            self.files.exporting.retain(|exporting| {
                let share = if let Work::Writing { job, .. } = &exporting.work { job.share() } else { 0.0 };
                !progress_row(ui, "Exporting", share)
            })
        });
    }

    /// Gives back what is left to do.
    fn advance(&self, context: &Context, path: &Path, work: Work) -> Result<Option<Work>> {
        match work {
            Work::Announced { export, frames_left: 0 } => self.work_for(context, path, export).map(Some),
            Work::Announced { export, frames_left } => {
                context.request_repaint();
                Ok(Some(Work::Announced { export, frames_left: frames_left - 1 }))
            }
            Work::Writing { job, mut camera } => {
                camera.iter_mut().for_each(|camera| camera.serve());
                let outcome = job.outcome(Duration::ZERO).transpose()?;
                Ok(outcome.is_none().then_some(Work::Writing { job, camera }))
            }
        }
    }
}
