//! Tables, scenes, pictures, GIFs and reports, written from the window without stopping it.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use egui::{ColorImage, Context, Rect, Ui};

use super::{frame_server::FrameServer, request::ExportKind};
use crate::{
    app::{
        job::Job,
        panels::viewport::Ruler,
        plots::{chart::Chart, picture::charts_picture},
        report::{HtmlReport, scene_capture},
        widgets::{self, progress_row},
    },
    draw::{Drawing, Theme, View},
    export::{
        Progress, json,
        picture::{self, ViewportCapture},
        table::{self, RunOptions},
    },
    platform::{desktop::web_page, files::write_atomically_async},
    render::{Offscreen, Viewport},
    session::Session,
};

/// The exports that are under way.
#[derive(Default)]
pub struct Exports(Vec<RunningExport>);

/// What an export is made from.
pub struct ExportSource<'a> {
    pub session: &'a Session,
    pub viewport: &'a Viewport,
    pub ruler: &'a Ruler,
    pub gl: Option<Arc<glow::Context>>,
    pub decimal_comma: bool,
}

struct RunningExport {
    path: PathBuf,
    phase: ExportPhase,
}

enum ExportPhase {
    /// Taking a picture blocks the window, so the progress bar gets some frames to reach the screen first.
    Queued {
        export: ExportKind,
        frames_left: u8,
    },
    Writing {
        job: Job<()>,
        frame_server: Option<Box<FrameServer>>,
    },
}

fn write_job(
    context: &Context,
    path: &Path,
    write: impl AsyncFnOnce(&mut dyn Write, &Progress) -> Result<()> + Send + 'static,
) -> Job<()> {
    let path = path.to_owned();
    Job::start(context, async move |progress| {
        write_unless_cancelled(&path, progress, async |out| write(out, progress).await).await
    })
}

pub async fn write_unless_cancelled(
    path: &Path,
    progress: &Progress,
    write: impl AsyncFnOnce(&mut dyn Write) -> Result<()>,
) -> Result<()> {
    write_atomically_async(path, async |out| {
        write(out).await?;

        // The last chance for Cancel to keep the old file.
        Ok(progress.advance(0).await?)
    })
    .await
}

impl Exports {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn start(&mut self, context: &Context, path: PathBuf, export: ExportKind) {
        // egui measures a new area in one frame, and shows it in the next.
        self.0.push(RunningExport { path, phase: ExportPhase::Queued { export, frames_left: 2 } });
        context.request_repaint();
    }

    /// Moves each export on. Returns those that have ended: the file that was written, or why none was.
    pub fn poll(&mut self, context: &Context, source: &ExportSource) -> Vec<Result<PathBuf>> {
        let mut ended = Vec::new();
        for RunningExport { path, phase } in std::mem::take(&mut self.0) {
            match source.advance(context, &path, phase) {
                Ok(Some(phase)) => self.0.push(RunningExport { path, phase }),
                Ok(None) => ended.push(Ok(path)),
                Err(error) => ended.push(Err(error)),
            }
        }
        ended
    }

    /// A progress bar for each.
    pub fn ui(&mut self, ui: &Ui, viewport: Rect, theme: &Theme) {
        if self.is_empty() {
            return;
        }
        widgets::floating_card(ui, "export", viewport, 120.0, theme, |ui| {
            self.0.retain(|export| {
                let fraction =
                    if let ExportPhase::Writing { job, .. } = &export.phase { job.fraction() } else { 0.0 };
                !progress_row(ui, "Exporting", fraction)
            });
        });
    }
}

impl ExportSource<'_> {
    fn start_writing(&self, context: &Context, path: &Path, export: ExportKind) -> Result<ExportPhase> {
        const PICTURE_WIDTH: f64 = 1920.0;
        const PLOT_SIZE: [u32; 2] = [1600, 900];
        let (session, decimal_comma) = (self.session, self.decimal_comma);
        let simulation = &session.simulation;
        let png = |picture: ColorImage| {
            write_job(context, path, async move |out, _| picture::write_png(out, &picture))
        };
        let job = match export {
            ExportKind::Series(series) => {
                let setup = simulation.recording();
                let options = RunOptions {
                    until: None,
                    series: session.unhidden_series(&series).map_err(anyhow::Error::msg)?,
                    steps: simulation.end(),
                    every: 1,
                    decimal_comma,
                    timing: false,
                };
                write_job(context, path, async move |out, progress| {
                    table::write_run(table::with_bom(out)?, &setup, &options, progress).await
                })
            }
            ExportKind::Scene => {
                let (preset, state) = (session.preset().clone(), simulation.state().clone());
                let hidden = session.view.hidden.clone();
                write_job(context, path, async move |out, _| json::write(out, &preset, &state, &hidden))
            }
            ExportKind::Sweep(outcome) => {
                let shown = outcome.without(&session.view.hidden);
                write_job(context, path, async move |out, _| {
                    shown.write_csv(table::with_bom(out)?, decimal_comma)
                })
            }
            ExportKind::Viewport => {
                let ghost = session.ghost.as_ref().map(|ghost| ghost.simulation.state());
                let view = View { pointer: None, ..session.view.clone() };
                let ruler =
                    |drawing: &mut Drawing, view: &View| self.ruler.clone().draw(drawing, view, session);
                png(self.capture(PICTURE_WIDTH)?.annotated_picture(
                    simulation.state(),
                    ghost,
                    &view,
                    &ruler,
                )?)
            }
            ExportKind::Plot(chart) => {
                let mut offscreen = Offscreen::new(self.gl.clone(), PLOT_SIZE, 2.0)?;
                // Its lines took their colours from the window's theme, which need not be the picture's.
                let again = Chart::all(session).into_iter().find(|it| it.title() == chart.title());
                png(charts_picture(&mut offscreen, &[again.unwrap_or(chart)], session, session.view.theme))
            }
            ExportKind::Report => return self.start_report(context, path),
            ExportKind::WebPage => {
                let text = session.document_as_seen().to_checked_toml(path)?;
                write_job(context, path, async move |out, _| Ok(out.write_all(web_page(&text)?.as_bytes())?))
            }
            ExportKind::Gif => return self.start_gif(context, path),
        };
        Ok(ExportPhase::Writing { job, frame_server: None })
    }

    /// For pictures of the viewport's shape.
    fn capture(&self, width: f64) -> Result<ViewportCapture> {
        let height = (width / self.session.view.aspect().max(0.5)).max(1.0);
        ViewportCapture::new(self.gl.clone(), self.viewport.clone(), [width as u32, height as u32])
    }

    fn start_gif(&self, context: &Context, path: &Path) -> Result<ExportPhase> {
        const WIDTH: f64 = 640.0;
        let (frame_server, client) = FrameServer::new(context, self.capture(WIDTH)?);
        let view = View { pointer: None, paused: false, ..self.session.view.clone() };
        let (setup, last_step) = (self.session.simulation.recording(), self.session.simulation.now());
        let job = write_job(context, path, async move |out, progress| {
            let mut state = setup.start();
            progress.set_total(last_step);
            picture::write_gif(out, last_step, async |step| {
                progress.play(&setup, &mut state, step).await?;
                client.picture(&state, &view).await
            })
            .await
        });
        Ok(ExportPhase::Writing { job, frame_server: Some(Box::new(frame_server)) })
    }

    fn start_report(&self, context: &Context, path: &Path) -> Result<ExportPhase> {
        let (frame_server, client) =
            FrameServer::new(context, scene_capture(self.gl.clone(), self.viewport.clone())?);
        let report = HtmlReport::of_session(self.session);
        let job = write_job(context, path, async move |out, progress| {
            report.write(out, progress, async |state, view| client.picture(state, view).await).await
        });
        Ok(ExportPhase::Writing { job, frame_server: Some(Box::new(frame_server)) })
    }

    /// Gives back what is left to do.
    fn advance(&self, context: &Context, path: &Path, phase: ExportPhase) -> Result<Option<ExportPhase>> {
        match phase {
            ExportPhase::Queued { export, frames_left: 0 } => {
                self.start_writing(context, path, export).map(Some)
            }
            ExportPhase::Queued { export, frames_left } => {
                context.request_repaint();
                Ok(Some(ExportPhase::Queued { export, frames_left: frames_left - 1 }))
            }
            ExportPhase::Writing { job, mut frame_server } => {
                frame_server.iter_mut().for_each(|frame_server| frame_server.serve());
                let outcome = job.poll(Duration::ZERO).transpose()?;
                Ok(outcome.is_none().then_some(ExportPhase::Writing { job, frame_server }))
            }
        }
    }
}
