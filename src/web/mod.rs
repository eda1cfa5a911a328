//! The workbench in a browser: the functions that `web/start.js` calls.

mod app;

use anyhow::Result;
use eframe::{WebOptions, WebRunner};
use wasm_bindgen::prelude::*;

use self::app::{BrowserApp, WORKBENCH, with_workbench};
use crate::{
    app::{Preferences, Workbench},
    export::{
        Progress,
        table::{self, RunOptions},
    },
    labs,
    preset::{Document, builtin},
    schema::step_at,
    session::Session,
};

thread_local! {
    static RUNNER: WebRunner = WebRunner::new();
}

/// Opens the address's `fragment`, from its `#` on, or else the document that the page holds. After `stop`, it carries on instead.
#[wasm_bindgen]
pub async fn start(
    canvas: web_sys::HtmlCanvasElement,
    document: String,
    fragment: String,
) -> Result<(), JsValue> {
    let document = match document.as_str() {
        "" => builtin::first(labs::ALL[0]),
        text => Document::parse("This page", text).map_err(|error| error.to_string())?,
    };
    let create = move |creation: &eframe::CreationContext| -> Result<Box<dyn eframe::App>, _> {
        let context = &creation.egui_ctx;
        let workbench = match WORKBENCH.take() {
            Some((lost, _)) => Workbench::reopened(context, lost),
            None => {
                let mut workbench = Workbench::new(context, Session::new(document), Preferences::load());
                if !fragment.is_empty() {
                    workbench.open_link(context, fragment);
                }
                workbench.start_recovery();
                workbench
            }
        };
        WORKBENCH.set(Some((workbench, context.clone())));
        Ok(Box::new(BrowserApp::default()))
    };
    let options = WebOptions { dithering: false, ..WebOptions::default() };
    RUNNER.with(Clone::clone).start(canvas, options, Box::new(create)).await
}

/// Lets go of the canvas, and keeps the workbench.
#[wasm_bindgen]
pub fn stop() {
    keep_unsaved_work();
    RUNNER.with(WebRunner::destroy);
}

#[wasm_bindgen]
pub fn open_link(fragment: String) {
    with_workbench(|workbench, context| {
        workbench.open_link(context, fragment);
        context.request_repaint();
    });
}

/// For when the tab may be about to go.
#[wasm_bindgen]
pub fn keep_unsaved_work() {
    with_workbench(|workbench, _| workbench.keep_unsaved_work());
}

/// From now on, each frame puts its widgets in `page.widgets`, where a test finds what to click.
#[wasm_bindgen]
pub fn list_widgets() {
    with_workbench(|_, context| {
        context.enable_accesskit();
        context.request_repaint();
    });
}

/// What `bricklab run` prints for a slide, with a row `every` so many steps. The tests and the benchmark compare the two.
#[wasm_bindgen]
pub async fn run(preset: String, slide: usize, seconds: f64, every: u32) -> Result<String, String> {
    let document = Document::parse("The preset", &preset).map_err(|error| error.to_string())?;
    let setup = &document.slides.get(slide).ok_or("there is no such slide")?.preset.setup;
    let options = RunOptions {
        series: Vec::new(),
        steps: step_at(seconds),
        until: None,
        every: every.into(),
        decimal_comma: false,
        timing: false,
    };
    let mut csv = Vec::new();
    table::write_run(&mut csv, setup, &options, &Progress::default())
        .await
        .map_err(|error| format!("{error:#}"))?;
    Ok(String::from_utf8_lossy(&csv).into_owned())
}
