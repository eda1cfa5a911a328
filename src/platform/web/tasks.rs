//! Background work without threads: it runs in slices, between which the browser draws.

use std::{
    cell::Cell,
    rc::Rc,
    task::{Context, Waker},
    time::Duration,
};

use anyhow::Result;

use super::page;
use crate::platform::clock::Stopwatch;

/// Long enough that drawing does not take most of the time, and short enough for Cancel to answer.
const SLICE: Duration = Duration::from_millis(40);

thread_local! {
    static SLICE_START: Cell<Stopwatch> = Cell::new(Stopwatch::start());
}

/// Work in the background. Dropping it only discards the result.
pub struct Task<T>(Rc<Cell<Option<T>>>);

impl<T: 'static> Task<T> {
    /// Repaints the window once the work is done.
    pub fn spawn(context: &egui::Context, work: impl AsyncFnOnce() -> T + 'static) -> Self {
        let (result, context) = (Rc::new(Cell::new(None)), context.clone());
        let task = Self(result.clone());
        let mut future = Box::pin(async move {
            result.set(Some(work().await));
            context.request_repaint();
        });
        // The first slice runs at once: quick work then needs no dialog, and a file picker opens only during a click.
        SLICE_START.set(Stopwatch::start());
        if future.as_mut().poll(&mut Context::from_waker(Waker::noop())).is_pending() {
            wasm_bindgen_futures::spawn_local(future);
        }
        task
    }

    /// The result, if it has come. Waiting would stop the work itself.
    pub fn poll(&self, _timeout: Duration) -> Option<Result<T>> {
        self.0.take().map(Ok)
    }
}

/// One after another. It stops at an error.
pub async fn parallel_map<T, U>(items: &[T], work: impl AsyncFn(&T) -> Result<U>) -> Result<Vec<U>> {
    let mut results = Vec::with_capacity(items.len());
    for item in items {
        results.push(work(item).await?);
    }
    Ok(results)
}

/// Lets the browser draw and take input, once the slice is used up.
pub async fn yield_if_due() {
    if SLICE_START.get().elapsed() > SLICE {
        page::next_task().await;
        SLICE_START.set(Stopwatch::start());
    }
}
