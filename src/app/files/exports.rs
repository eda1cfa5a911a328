//! Tables, scenes, pictures, GIFs and reports, written from the window without stopping it.

use std::{
    io::Write,
    path::{Path, PathBuf},
    sync::Arc,
    time::Duration,
};

use anyhow::Result;
use egui::{Context, Rect, Ui};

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
        Progress,
        capture::{PendingPicture, ViewportCapture},
        json, picture,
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
    Queued(ExportKind),
    Writing(Job<()>),
    /// The job asks for pictures of its own.
    Filming(Job<()>, Box<FrameServer>),
    /// The job waits for one picture of what is on screen.
    Drawing(Job<()>, Box<FrameServer>),
}

impl ExportPhase {
    fn fraction(&self) -> f32 {
        match self {
            Self::Queued(_) => 0.0,
            Self::Writing(job) | Self::Filming(job, _) => job.fraction(),
            Self::Drawing(job, frame_server) => frame_server.fraction().unwrap_or(job.fraction()),
        }
    }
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
        self.0.push(RunningExport { path, phase: ExportPhase::Queued(export) });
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
            self.0.retain(|export| !progress_row(ui, "Exporting", export.phase.fraction()));
        });
    }
}

impl ExportSource<'_> {
    fn start_writing(&self, context: &Context, path: &Path, export: ExportKind) -> Result<ExportPhase> {
        const PLOT_SIZE: [u32; 2] = [1600, 900];
        let (session, decimal_comma) = (self.session, self.decimal_comma);
        let simulation = &session.simulation;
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
            ExportKind::Viewport => return self.start_png(context, path),
            ExportKind::Plot(chart) => {
                let mut offscreen = Offscreen::new(self.gl.clone(), PLOT_SIZE, 2.0)?;
                // Its lines took their colours from the window's theme, which need not be the picture's.
                let again = Chart::all(session).into_iter().find(|it| it.title() == chart.title());
                let picture =
                    charts_picture(&mut offscreen, &[again.unwrap_or(chart)], session, session.view.theme);
                write_job(context, path, async move |out, _| picture::write_png(out, &picture))
            }
            ExportKind::Report => return self.start_report(context, path),
            ExportKind::WebPage => {
                let text = session.document_as_seen().to_checked_toml(path)?;
                write_job(context, path, async move |out, _| Ok(out.write_all(web_page(&text)?.as_bytes())?))
            }
            ExportKind::Gif => return self.start_gif(context, path),
        };
        Ok(ExportPhase::Writing(job))
    }

    /// For pictures of the viewport's shape.
    fn capture(&self, width: f64) -> Result<ViewportCapture> {
        let height = (width / self.session.view.aspect().max(0.5)).max(1.0);
        ViewportCapture::new(self.gl.clone(), self.viewport.for_export(), [width as u32, height as u32])
    }

    fn start_png(&self, context: &Context, path: &Path) -> Result<ExportPhase> {
        const WIDTH: f64 = 1920.0;
        let (frame_server, client) = FrameServer::new(context, self.capture(WIDTH)?);
        let ghost = self.session.ghost.as_ref().map(|ghost| ghost.simulation.state().clone());
        let view = View { pointer: None, ..self.session.view.clone() };
        let pending = PendingPicture::new(self.session.simulation.state().clone(), ghost, &view);
        let job = write_job(context, path, async move |out, progress| {
            let picture = client.picture(pending).await?;
            progress.advance(1).await?;
            picture::write_png(out, &picture)
        });
        Ok(ExportPhase::Drawing(job, Box::new(frame_server)))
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
                client.picture(PendingPicture::new(state.clone(), None, &view)).await
            })
            .await
        });
        Ok(ExportPhase::Filming(job, Box::new(frame_server)))
    }

    fn start_report(&self, context: &Context, path: &Path) -> Result<ExportPhase> {
        let (frame_server, client) =
            FrameServer::new(context, scene_capture(self.gl.clone(), self.viewport.for_export())?);
        let report = HtmlReport::of_session(self.session);
        let job = write_job(context, path, async move |out, progress| {
            report
                .write(out, progress, async |state, view| {
                    client.picture(PendingPicture::new(state.clone(), None, view)).await
                })
                .await
        });
        Ok(ExportPhase::Filming(job, Box::new(frame_server)))
    }

    /// Gives back what is left to do.
    fn advance(&self, context: &Context, path: &Path, mut phase: ExportPhase) -> Result<Option<ExportPhase>> {
        let ruler = |drawing: &mut Drawing, view: &View| self.ruler.clone().draw(drawing, view, self.session);
        let job = match phase {
            ExportPhase::Queued(export) => return self.start_writing(context, path, export).map(Some),
            ExportPhase::Writing(ref job) => job,
            ExportPhase::Filming(ref job, ref mut frame_server) => {
                frame_server.serve(context, &|_, _| {});
                job
            }
            ExportPhase::Drawing(ref job, ref mut frame_server) => {
                frame_server.serve(context, &ruler);
                job
            }
        };
        Ok(job.poll(Duration::ZERO).transpose()?.is_none().then_some(phase))
    }
}
