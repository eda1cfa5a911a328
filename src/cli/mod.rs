//! The command line.

mod commands;
mod fit;
mod output;
mod render;
mod source;

use std::{
    num::{NonZeroU8, NonZeroU64},
    path::PathBuf,
    process::ExitCode,
};

use clap::{Args, Parser, Subcommand, ValueEnum};

use crate::{
    export::picture::LARGEST_SIDE,
    formula::read_number,
    platform::files,
    preset::{MAX_SECONDS, link::Site},
    simulation::Setup,
};

/// A workbench in which the math of graphics, physics and games runs live.
///
/// With no command, it opens the window.
#[derive(Parser)]
#[command(version, args_conflicts_with_subcommands = true)]
struct Cli {
    #[command(subcommand)]
    command: Option<CliCommand>,
    /// A lab (`sandbox`), a built-in preset (`sandbox/wrecking-ball`), a file or a link
    source: Option<PathBuf>,
    #[command(flatten)]
    overrides: OverrideArgs,
}

#[derive(Subcommand)]
enum CliCommand {
    /// Print the built-in presets
    List(OutputArgs),
    /// Simulate with no window, and print the series as CSV
    Run(RunArgs),
    /// Run once for each value of a constant, and print the series at the end of each run
    Sweep(SweepArgs),
    /// Find the value of a constant that fits measured data best
    Fit(FitArgs),
    /// Print a complete preset
    Export(ExportArgs),
    /// Draw a PNG or a GIF, with no display
    Render(RenderArgs),
    /// Print a link that holds the whole preset or lesson
    Link(LinkArgs),
    /// Report every problem in each file
    Check {
        #[arg(required = true, value_name = "FILE")]
        files: Vec<PathBuf>,
    },
}

#[derive(Args)]
struct SourceArgs {
    /// A lab (`sandbox`), a built-in preset (`sandbox/wrecking-ball`), a file or a link
    source: PathBuf,
    #[command(flatten)]
    overrides: OverrideArgs,
}

#[derive(Args)]
struct OverrideArgs {
    /// Change a constant, or a named body's starting value such as A.mass
    #[arg(long, value_name = "KEY=VALUE", value_parser = assignment)]
    set: Vec<(String, String)>,
    /// Replace the preset's seed
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(..=Setup::MAX_SEED))]
    seed: Option<u64>,
    /// The slide of a lesson, from 1
    #[arg(long, value_name = "N")]
    slide: Option<usize>,
}

#[derive(Args)]
struct OutputArgs {
    /// Write to this file instead of standard output
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Args)]
struct TableArgs {
    /// How long to simulate
    #[arg(long, value_name = "S", value_parser = duration)]
    seconds: f64,
    /// Stop at the first step where this holds, as in "Ball.vy > 0"; --seconds is the most
    #[arg(long, value_name = "CONDITION", allow_hyphen_values = true)]
    until: Option<String>,
    /// Only these columns, after the first
    #[arg(long, value_name = "A,B", value_delimiter = ',')]
    series: Vec<String>,
    /// Write 0,5 and put ; between columns
    #[arg(long)]
    decimal_comma: bool,
    /// Use at most so many threads, not all cores. The numbers stay the same
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroU8>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Args)]
struct RunArgs {
    #[command(flatten)]
    source: SourceArgs,
    #[command(flatten)]
    table: TableArgs,
    /// A row every N steps, and one for the last
    #[arg(long, value_name = "N", default_value = "1")]
    every: NonZeroU64,
    /// Add the time that each step took
    #[arg(long)]
    timing: bool,
}

#[derive(Args)]
struct SweepArgs {
    #[command(flatten)]
    source: SourceArgs,
    /// The constant, its first and last values, and how many runs
    #[arg(long, value_name = "KEY=FROM:TO:COUNT", value_parser = variation)]
    vary: Variation,
    #[command(flatten)]
    table: TableArgs,
}

#[derive(Clone)]
struct Variation {
    range: VariedRange,
    count: u32,
}

#[derive(Clone)]
struct VariedRange {
    key: String,
    from: String,
    to: String,
}

#[derive(Args)]
struct FitArgs {
    #[command(flatten)]
    source: SourceArgs,
    /// A table from Tracker, phyphox, Logger Pro or a spreadsheet
    #[arg(long, value_name = "FILE")]
    data: PathBuf,
    /// The series, and the column that measures it. Add time=COLUMN if the times are not found
    #[arg(long = "match", value_name = "SERIES=COLUMN", required = true, value_parser = assignment)]
    matches: Vec<(String, String)>,
    /// The constant, and the range to search
    #[arg(long, value_name = "KEY=FROM:TO", value_parser = varied_range)]
    vary: VariedRange,
    /// Write 0,5 and put ; between columns
    #[arg(long)]
    decimal_comma: bool,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Args)]
struct ExportArgs {
    #[command(flatten)]
    source: SourceArgs,
    /// Take the scene from a file in another format, such as a text map, a picture or a Tiled map
    #[arg(long, value_name = "FILE")]
    import: Option<PathBuf>,
    /// What an imported map's symbols or colours stand for, as in wall=X or wall=#000000
    #[arg(long, value_name = "ROLE=SYMBOLS", requires = "import", value_parser = role_of_symbols)]
    legend: Vec<(String, String)>,
    /// The scene as it stands at this time
    #[arg(long, value_name = "S", value_parser = duration)]
    seconds: Option<f64>,
    /// `json` spells out everything that is generated, for other programs; `latex` works out the preset's formulas;
    /// `html` is a report, or a worksheet if there are no replies
    #[arg(long, value_enum, ignore_case = true, default_value = "toml")]
    format: Format,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Format {
    Toml,
    Json,
    Latex,
    Html,
}

#[derive(Args)]
struct LinkArgs {
    #[command(flatten)]
    source: SourceArgs,
    /// The address of Bricklab's browser version. It is remembered, for the window too
    #[arg(long, value_name = "URL")]
    site: Option<Site>,
    #[command(flatten)]
    output: OutputArgs,
}

#[derive(Args)]
struct RenderArgs {
    #[command(flatten)]
    source: SourceArgs,
    /// A .png or a .gif
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The time of a PNG [default: 0], or the length of a GIF [default: 4]
    #[arg(long, value_name = "S", value_parser = duration)]
    seconds: Option<f64>,
    /// In pixels [default: 1280x720, or 640x360 for a GIF of the viewport]
    #[arg(long, value_name = "WxH", value_parser = size)]
    size: Option<[u32; 2]>,
    /// Draw the whole workbench
    #[arg(long)]
    ui: bool,
    /// Draw the preset's plots, with their titles, axes and legends
    #[arg(long, conflicts_with = "ui")]
    plots: bool,
    #[arg(long, value_enum, ignore_case = true, default_value = "dark")]
    theme: ThemeArg,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum ThemeArg {
    Dark,
    Light,
    /// Light, on a white background, for printing
    White,
}

fn assignment(text: &str) -> Result<(String, String), String> {
    let (key, value) = text.rsplit_once('=').ok_or("write KEY=VALUE, as in gravity=1.62")?;
    Ok((key.to_owned(), value.to_owned()))
}

/// A symbol may itself be `=`.
fn role_of_symbols(text: &str) -> Result<(String, String), String> {
    let (role, symbols) = text.split_once('=').ok_or("write ROLE=SYMBOLS, as in wall=X")?;
    Ok((role.to_owned(), symbols.to_owned()))
}

fn varied_range(text: &str) -> Result<VariedRange, String> {
    const FORM: &str = "write KEY=FROM:TO, as in restitution=0:1";
    let (key, range) = text.rsplit_once('=').ok_or(FORM)?;
    let [from, to] = range.split(':').collect::<Vec<_>>()[..] else { return Err(FORM.to_owned()) };
    Ok(VariedRange { key: key.to_owned(), from: from.to_owned(), to: to.to_owned() })
}

fn variation(text: &str) -> Result<Variation, String> {
    let parsed = text.rsplit_once(':').and_then(|(range, count)| {
        Some(Variation { range: varied_range(range).ok()?, count: count.parse().ok()? })
    });
    parsed.ok_or_else(|| "write KEY=FROM:TO:COUNT, as in restitution=0:1:11".to_owned())
}

fn duration(text: &str) -> Result<f64, String> {
    let seconds = read_number(text, "s")?;
    if (0.0..=MAX_SECONDS).contains(&seconds) {
        Ok(seconds)
    } else {
        Err(format!("use 0 to {MAX_SECONDS} seconds"))
    }
}

fn size(text: &str) -> Result<[u32; 2], String> {
    let side = |text: &str| text.trim().parse().ok().filter(|side| (1..=LARGEST_SIDE).contains(side));
    let sides =
        text.split_once(['x', 'X', '×']).and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or_else(|| format!("write WxH, as in 1280x720, each from 1 to {LARGEST_SIDE}"))
}

/// 0 done, 1 bad input or failure, 2 wrong usage.
pub fn main() -> ExitCode {
    let cli = Cli::parse();
    if cli.command.is_some() {
        files::clean_up_on_interrupt();
    }
    let outcome = match cli.command {
        None => commands::window(cli.source, &cli.overrides),
        Some(CliCommand::List(output)) => commands::list(&output),
        Some(CliCommand::Run(run)) => commands::run(&run),
        Some(CliCommand::Sweep(sweep)) => commands::sweep(&sweep),
        Some(CliCommand::Fit(options)) => fit::fit(&options),
        Some(CliCommand::Export(export)) => commands::export(&export),
        Some(CliCommand::Render(options)) => render::render(&options),
        Some(CliCommand::Link(options)) => commands::link(&options),
        Some(CliCommand::Check { files }) => commands::check(&files),
    };
    match outcome {
        Err(error) if !output::is_closed_pipe(&error) => {
            output::say(&format!("{error:#}"));
            ExitCode::FAILURE
        }
        _ => ExitCode::SUCCESS,
    }
}
