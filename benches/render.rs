//! Frame times of the 3D labs beside their baselines, in one run. `docs/performance-graphics.md` has the method.
//!
//! `cargo bench --bench render [-- WORD…]` runs the comparisons whose names hold one of the words.
#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "a benchmark reads the clock and its arguments"
)]

use std::time::{Duration, Instant};

use anyhow::{Result, anyhow};
use bricklab::{
    draw::{Look, View},
    formula::Probe,
    preset::{Preset, builtin},
    render::{Headless, Offscreen, Quality, Viewport},
    schema::step_at,
    simulation::State,
};
use glam::dvec2;

const SIZE: [u32; 2] = [1280, 720];
/// Of each case, unless its frames are so slow that `MAX_TIME` is up first.
const FRAMES: usize = 15;
const MAX_TIME: Duration = Duration::from_secs(2);
/// Between frames. A maze that plays itself has turned a corner or two by the end.
const STEPS: u32 = 30;

/// A built-in preset, and changes to its constants, to its camera's zoom and pitch, or to the seconds that it starts at.
type SceneSpec = (&'static str, &'static [(&'static str, &'static str)]);

const WAVE: &str = "field/wave";
const TYPED: (&str, &str) =
    ("wave_formula", "wave_height (1/2 + 1/2 sin(wave_number r - angular_frequency t))");
const PYRAMID: (&str, &str) = ("scene", "pyramid");
const SPIRAL: (&str, &str) = ("scene", "spiral");
/// By then the last brick has landed.
const BUILT: (&str, &str) = ("seconds", "120");
const MAZE: &str = "maze/batching";

/// Each has a baseline, and then what is measured against it.
#[rustfmt::skip]
const COMPARISONS: &[(&str, SceneSpec, SceneSpec)] = &[
    ("field 24, full : auto", (WAVE, &[("detail", "full")]), (WAVE, &[])),
    ("field 100, full : auto", (WAVE, &[("grid_size", "100"), ("detail", "full")]), (WAVE, &[("grid_size", "100")])),
    ("field 300, full : auto", (WAVE, &[("grid_size", "300"), ("detail", "full")]), (WAVE, &[("grid_size", "300")])),
    ("field 1000, full : auto", (WAVE, &[("grid_size", "1000"), ("detail", "full")]), (WAVE, &[("grid_size", "1000")])),
    ("field 24, typed : built in", (WAVE, &[TYPED]), (WAVE, &[])),
    ("field 24 in full, typed : built in", (WAVE, &[("detail", "full"), TYPED]), (WAVE, &[("detail", "full")])),
    ("field 1000, typed : built in", (WAVE, &[("grid_size", "1000"), TYPED]), (WAVE, &[("grid_size", "1000")])),
    ("the million, close and low : from afar", (WAVE, &[("grid_size", "1000"), ("zoom", "30"), ("pitch", "9")]), (WAVE, &[("grid_size", "1000")])),
    ("pyramid 100, full : auto", (WAVE, &[PYRAMID, BUILT, ("grid_size", "100"), ("detail", "full")]), (WAVE, &[PYRAMID, BUILT, ("grid_size", "100")])),
    ("pyramid 300 : 1000", (WAVE, &[PYRAMID, BUILT, ("grid_size", "300")]), (WAVE, &[PYRAMID, BUILT, ("grid_size", "1000")])),
    ("pyramid 1000, dropping : close", (WAVE, &[PYRAMID, ("grid_size", "1000"), ("seconds", "20")]), (WAVE, &[PYRAMID, BUILT, ("grid_size", "1000"), ("zoom", "2.2")])),
    ("spiral 100, full : auto", (WAVE, &[SPIRAL, BUILT, ("grid_size", "100"), ("detail", "full")]), (WAVE, &[SPIRAL, BUILT, ("grid_size", "100")])),
    ("spiral 300 : 1000", (WAVE, &[SPIRAL, BUILT, ("grid_size", "300")]), (WAVE, &[SPIRAL, BUILT, ("grid_size", "1000")])),
    ("spiral 1000, dropping : close", (WAVE, &[SPIRAL, ("grid_size", "1000"), ("seconds", "60")]), (WAVE, &[SPIRAL, BUILT, ("grid_size", "1000"), ("zoom", "6")])),
    ("maze 101, a call a box : batched", (MAZE, &[("batching", "false")]), (MAZE, &[])),
    ("the same, showing only depth", (MAZE, &[("batching", "false"), ("show", "depth")]), (MAZE, &[("show", "depth")])),
    ("maze 1001 : maze 101", (MAZE, &[("size", "1001")]), (MAZE, &[])),
    ("maze 101, CPU : OpenGL", (MAZE, &[("renderer", "cpu")]), (MAZE, &[])),
    ("sandbox, tilted : flat", ("sandbox/wrecking-ball", &[("view", "tilted")]), ("sandbox/wrecking-ball", &[])),
];

struct Case {
    preset: Preset,
    look: Look,
    state: State,
    viewport: Viewport,
    quality: Quality,
    times: Vec<Duration>,
    processor_times: Vec<Duration>,
}

/// Of all this program's threads together, so other programs do not add to it. It is zero except on Linux.
fn processor_time() -> Duration {
    let threads = std::fs::read_dir("/proc/self/task").into_iter().flatten().flatten();
    let nanoseconds = threads.filter_map(|thread| {
        std::fs::read_to_string(thread.path().join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
    });
    Duration::from_nanos(nanoseconds.sum())
}

/// In milliseconds. The first frame builds shaders and uploads, so it counts only if there was time for no other.
fn median(times: &[Duration]) -> f64 {
    let mut times = times[usize::from(times.len() > 1)..].to_vec();
    times.sort();
    1e3 * times[(times.len() - 1) / 2].as_secs_f64()
}

impl Case {
    fn new((name, changes): SceneSpec, quality: Quality) -> Result<Self> {
        let mut preset =
            builtin::find(name).ok_or(anyhow!("no preset {name}"))?.document().slides.remove(0).preset;
        if name == WAVE {
            // The lab's own light, and not the preset's.
            preset = Preset::new(preset.setup.lab);
        }
        let (mut look, mut seconds) = (Look::default(), 0.0);
        for &(key, text) in changes {
            match key {
                "zoom" => look.zoom = text.parse()?,
                "seconds" => seconds = text.parse()?,
                "pitch" => look.pitch = Some(text.parse()?),
                _ if let Some(formula) = preset.setup.lab.info().editable_formula(key) => {
                    preset.setup.set_formula(formula, text);
                }
                _ => {
                    let parameter = preset.parameter(key).map_err(|cause| anyhow!(cause))?;
                    parameter
                        .set(&mut preset.setup, parameter.field.parse(text).map_err(|cause| anyhow!(cause))?);
                }
            }
        }
        Ok(Self {
            state: preset.setup.state_at(step_at(seconds)),
            preset,
            look,
            viewport: Viewport::default(),
            quality,
            times: Vec::new(),
            processor_times: Vec::new(),
        })
    }

    /// From asking the lab for its drawing until the last pixel is drawn.
    fn frame(&mut self, offscreen: &mut Offscreen) {
        (0..STEPS).for_each(|_| self.preset.setup.advance(&mut self.state).unwrap());
        let size = dvec2(SIZE[0].into(), SIZE[1].into());
        let mut view =
            View { size, look: self.look.clone(), overlays: Vec::new(), ..self.preset.view(&self.state) };
        let (used, began) = (processor_time(), Instant::now());
        offscreen.paint(|ui| {
            self.viewport.report_capabilities(ui.ctx(), &mut view);
            let drawing = self.state.run.draw(&view, Probe::OFF);
            self.viewport.paint(ui.painter(), ui.max_rect(), &view, &drawing, None, self.quality);
        });
        self.times.push(began.elapsed());
        self.processor_times.push(processor_time().saturating_sub(used));
    }

    fn wants_more(&self) -> bool {
        let is_very_slow = self.times.first().is_some_and(|&first| first > 3 * MAX_TIME);
        !is_very_slow && self.times.iter().skip(1).sum::<Duration>() < MAX_TIME
    }
}

/// How long the window waits when a large scene is opened: for its start, a step, and its first drawing.
fn time_starts() -> Result<()> {
    println!("\n| start | milliseconds |\n| --- | --- |");
    for (name, source) in [
        ("maze 1001, with autoplay's first search", (MAZE, &[("size", "1001")][..])),
        ("maze 1001, overview", (MAZE, &[("size", "1001"), ("view", "overview"), ("autoplay", "false")])),
        ("field 1000", (WAVE, &[("grid_size", "1000")])),
    ] {
        let (used, began) = (processor_time(), Instant::now());
        let Case { preset, mut state, .. } = Case::new(source, Quality::Draft)?;
        preset.setup.advance(&mut state).unwrap();
        state.run.draw(&preset.view(&state), Probe::OFF);
        println!("| {name} | {} ({}) |", began.elapsed().as_millis(), (processor_time() - used).as_millis());
    }
    Ok(())
}

fn main() -> Result<()> {
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let headless = Headless::new()?;
    let mut offscreen = Offscreen::new(headless.gl, SIZE, 1.0)?;
    println!("Milliseconds a frame by the clock, and in brackets of processor time.\n");
    println!("| first : second | first | second | ratio | second, multisampled |\n|{}", " --- |".repeat(5));
    for &(name, first, second) in COMPARISONS {
        if !words.is_empty() && !words.iter().any(|word| name.contains(word)) {
            continue;
        }
        let mut cases = [
            Case::new(first, Quality::Draft)?,
            Case::new(second, Quality::Draft)?,
            Case::new(second, Quality::Full)?,
        ];
        // Interleaved, so that other load on the machine affects all alike.
        for _ in 0..=FRAMES {
            cases.iter_mut().filter(|it| it.wants_more()).for_each(|it| it.frame(&mut offscreen));
        }
        if let Some(fallback) = cases.iter().find_map(|it| it.viewport.fallback()) {
            return Err(anyhow!(fallback));
        }
        let [first, second, smooth] = cases.map(|it| dvec2(median(&it.times), median(&it.processor_times)));
        let cells = [first, second, first / second, smooth].map(|it| format!("{:.1} ({:.1})", it.x, it.y));
        println!("| {name} | {} |", cells.join(" | "));
    }
    time_starts()
}
