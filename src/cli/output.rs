//! Standard output, files, messages and the progress bar.

use std::{
    io::{self, Write},
    path::Path,
    time::Duration,
};

use anyhow::{Result, bail};
use indicatif::{ProgressBar, ProgressStyle};

use super::OutputArgs;
use crate::{
    export::{Progress, table::with_bom},
    platform::{
        files::{is_same_file, write_atomically},
        tasks::with_ticker,
    },
};

impl OutputArgs {
    pub fn write(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        match &self.out {
            Some(path) => write_atomically(path, write),
            None => write(&mut io::stdout().lock()),
        }
    }

    /// Only a file gets a byte-order mark: a program that reads a pipe would take it for part of the first heading.
    pub fn write_csv(&self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        self.write(|out| write(if self.out.is_some() { with_bom(out)? } else { out }))
    }
}

/// Refuses to write over a file that the command reads.
pub fn protect_input(input: &Path, out: Option<&Path>) -> Result<()> {
    if let Some(out) = out.filter(|out| is_same_file(input, out)) {
        bail!("--out {} would replace the input, {}; choose another name", out.display(), input.display());
    }
    Ok(())
}

/// To standard error. Unlike `eprintln!`, it does not panic when that is closed.
pub fn say(message: &str) {
    _ = writeln!(io::stderr(), "{message}");
}

pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    /// Windows has this third code for it, which the standard library does not count as a broken pipe.
    const ERROR_PIPE_NOT_CONNECTED: i32 = 233;
    let is_closed = |error: &io::Error| {
        error.kind() == io::ErrorKind::BrokenPipe
            || cfg!(windows) && error.raw_os_error() == Some(ERROR_PIPE_NOT_CONNECTED)
    };
    error.chain().any(|cause| {
        let through_csv = cause.downcast_ref::<csv::Error>().and_then(|error| match error.kind() {
            csv::ErrorKind::Io(error) => Some(error),
            _ => None,
        });
        through_csv.or(cause.downcast_ref()).is_some_and(is_closed)
    })
}

/// Shows a bar on standard error, if that is a terminal and the work takes a while.
pub fn with_progress<T>(work: impl FnOnce(&Progress) -> T) -> T {
    const TICKS: u64 = 1000;
    let style =
        ProgressStyle::with_template("{wide_bar} {percent}%, {eta} left").expect("the template is valid");
    let (progress, bar) = (Progress::default(), ProgressBar::new(TICKS).with_style(style));
    let show = || bar.set_position((progress.fraction() * TICKS as f32) as u64);
    let result = with_ticker(Duration::from_millis(300), show, || work(&progress));
    bar.finish_and_clear();
    result
}
