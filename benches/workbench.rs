//! Times every lab and feature of the workbench, small and large. `cargo bench --bench workbench`.
#![expect(clippy::disallowed_types, reason = "a benchmark reads the clock")]

use std::{
    io::sink,
    process::{Command, Stdio},
    time::Instant,
};

use bricklab::{
    app::{Preferences, Workbench},
    export::{
        Progress, json,
        picture::{self, ViewportCapture},
        sweep::ParameterSweep,
        table::{self, RunOptions},
    },
    formula::Probe,
    labs,
    platform::tasks::block_on,
    preset::{Document, Preset, builtin},
    render::{Headless, Viewport},
    schema::STEPS_PER_SECOND,
    session::Session,
    simulation::Simulation,
};
use egui::{Context, Pos2, RawInput, Rect, vec2};

fn milliseconds<T>(work: impl FnOnce() -> T) -> f64 {
    let began = Instant::now();
    std::hint::black_box(work());
    began.elapsed().as_secs_f64() * 1e3
}

/// The least of a few tries, which is the one that other programs disturbed least.
fn best<T>(mut work: impl FnMut() -> T) -> f64 {
    (0..3).map(|_| milliseconds(&mut work)).fold(f64::INFINITY, f64::min)
}

fn median(mut times: Vec<f64>) -> f64 {
    times.sort_by(f64::total_cmp);
    times[times.len() / 2]
}

fn row(name: &str, times: &[f64]) {
    let cells: Vec<String> = times
        .iter()
        .map(|time| if *time < 10.0 { format!("{time:.2}") } else { format!("{time:.0}") })
        .collect();
    println!("| {name} | {} |", cells.join(" | "));
}

/// The whole window at 1280 × 720 and 60 frames a second, up to where OpenGL would take over.
struct Window {
    context: Context,
    workbench: Workbench,
    frames: u32,
}

impl Window {
    fn new(session: Session) -> Self {
        let context = Context::default();
        Self { workbench: Workbench::new(&context, session, Preferences::unstored(true)), context, frames: 0 }
    }

    fn frame(&mut self) {
        self.frames += 1;
        let screen_rect = Some(Rect::from_min_size(Pos2::ZERO, vec2(1280.0, 720.0)));
        let input =
            RawInput { screen_rect, time: Some(f64::from(self.frames) / 60.0), ..RawInput::default() };
        let mut output = self.context.run_ui(input, |ui| self.workbench.ui(ui));
        output.textures_delta.clear();
        self.context.tessellate(output.shapes, 1.0);
    }

    fn usual_frame(&mut self) -> f64 {
        self.workbench.session.play();
        median((0..120).map(|_| milliseconds(|| self.frame())).collect())
    }
}

/// Playing itself, if it is a game.
fn lively(mut preset: Preset) -> Preset {
    preset.parameter("autoplay").into_iter().for_each(|parameter| parameter.set(&mut preset.setup, 1.0));
    preset.presentation.pause_at = None;
    preset
}

fn features(name: &str, preset: &Preset, headless: &Headless) {
    let (document, setup, progress) = (Document::from(preset.clone()), &preset.setup, Progress::default());
    let text = document.to_toml();
    let mut window = Window::new(Session::new(document.clone()));
    window.frame();
    let change = milliseconds(|| {
        window.workbench.session = Session::new(document.clone());
        window.frame();
    });
    let frame = window.usual_frame();

    let mut simulation = Simulation::new(setup.clone());
    let step = median((0..5 * STEPS_PER_SECOND).map(|_| milliseconds(|| simulation.step())).collect());
    let view = preset.view(simulation.state());
    let draw = best(|| simulation.state().run.draw(&view, Probe::OFF));
    let seek = (1..=8).map(|eighth| milliseconds(|| simulation.seek(599 - 71 * eighth))).fold(0.0, f64::max);
    let (load, save) = (best(|| Document::parse(name, &text)), best(|| document.to_toml()));
    let options = RunOptions {
        until: None,
        series: Vec::new(),
        steps: STEPS_PER_SECOND,
        every: 1,
        decimal_comma: false,
        timing: false,
    };
    let csv = best(|| block_on(table::write_run(sink(), setup, &options, &progress)));
    let json = best(|| json::write(sink(), preset, simulation.state(), &Default::default()));
    let shoot = |size| {
        ViewportCapture::new(headless.gl.clone(), Viewport::default(), size)?.picture(
            simulation.state(),
            None,
            &view,
        )
    };
    let png = best(|| picture::write_png(sink(), &shoot([1280, 720])?));
    let small = shoot([640, 360]).unwrap();
    let gif = best(|| block_on(picture::write_gif(sink(), 0, async |_| Ok(small.clone()))));
    row(name, &[frame, step, draw, change, load, save, seek, csv, json, png, gif]);
}

fn preset(text: &str) -> Preset {
    Document::parse("bench", text).unwrap().slides.remove(0).preset
}

fn built_in(name: &str) -> Preset {
    builtin::find(name).unwrap().document().slides.remove(0).preset
}

fn pile(columns: u32) -> Preset {
    preset(&format!(
        "lab = 'sandbox'\nconstants = {{ width = 1000, height = 30 }}\ngroups = [{{ kind = 'rain', at = [1, 1], columns = {columns}, rows = 100 }}]"
    ))
}

fn main() {
    let headless = Headless::new().unwrap();
    println!(
        "| ms | frame | step | draw | change lab | load | save | seek | CSV, 1 s | JSON | PNG | GIF frame |\n{}|",
        "| --- ".repeat(12)
    );
    for &lab in labs::ALL {
        features(lab.info().id, &lively(builtin::first(lab).slides.remove(0).preset), &headless);
    }
    features("sandbox, 10,000 bodies", &built_in("sandbox/ten-thousand-bricks"), &headless);
    features("field, 300 × 300", &preset("lab = 'field'\nconstants.grid_size = 300"), &headless);
    features("maze, 1,001 × 1,001", &lively(preset("lab = 'maze'\nconstants.size = 1001")), &headless);

    println!("\n| ms | first | second | ratio |\n| --- | --- | --- | --- |");
    let compare = |name: &str, first: f64, second: f64| row(name, &[first, second, second / first]);
    let program = |line: &str| {
        best(|| {
            Command::new(env!("CARGO_BIN_EXE_bricklab")).args(line.split(' ')).stdout(Stdio::null()).status()
        })
    };
    let large = built_in("sandbox/ten-thousand-bricks").setup;
    compare(
        "10,000 bodies for 3 s: bare steps, `run`",
        best(|| large.state_at(360)),
        program("run sandbox/ten-thousand-bricks --seconds 3"),
    );

    let ball = built_in("sandbox/wrecking-ball");
    let sweep = ParameterSweep {
        until: None,
        series: Vec::new(),
        parameter: ball.parameter("restitution").unwrap(),
        from: 0.0,
        to: 0.6,
        count: 32,
        steps: 360,
    };
    let on = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        best(|| pool.install(|| block_on(sweep.run(&ball.setup, &Progress::default()))))
    };
    compare("a sweep of 32 runs: two threads, one", on(2), on(1));

    let files = [200, 2000].map(|columns| {
        let start = pile(columns);
        Document::from(start.resumed(start.setup.resumed(&start.setup.start(), 0), 0))
    });
    let [small, large] = files.each_ref().map(|file| best(|| file.to_toml()));
    compare("writing 20,000 and 200,000 bodies, one by one", small, large);
    let loading = |name: &str, texts: [String; 2]| {
        let [small, large] = texts.map(|text| best(|| Document::parse("bench", &text).unwrap()));
        compare(name, small, large);
    };
    loading("loading them", files.map(|file| file.to_toml()));
    let event = "[[events]]\nat = 1.5\nset = { gravity = 1.62 }\n";
    loading(
        "loading 25,000 and 250,000 events",
        [25_000, 250_000].map(|count| format!("lab = 'sandbox'\n{}", event.repeat(count))),
    );
    let slide =
        "[[slides]]\nlab = 'sandbox'\ngroups = [{ kind = 'wall', at = [1, 0], columns = 5, rows = 9 }]\n";
    loading("loading 50 and 500 slides", [50, 500].map(|count| slide.repeat(count)));
    let map =
        |side: usize| format!("lab = 'maze'\nmap = [{}]", format!("'{}',", ".".repeat(side)).repeat(side));
    loading("loading a maze map of 648² and 2,048² cells", [648, 2048].map(map));

    let frame_of_map = |columns: usize| {
        let [sky, ground] = ["..o..", "#####"].map(|tiles| tiles.repeat(columns / 5));
        let level =
            preset(&format!("lab = 'platformer'\nmap = ['{sky}', '{sky}', '{sky}', 'S{sky}', '#{ground}']"));
        Window::new(Session::new(lively(level).into())).usual_frame()
    };
    compare("a platformer frame: 100 columns, 10,000", frame_of_map(100), frame_of_map(10_000));

    let mut window = Window::new(Session::new(ball.into()));
    let mut frame_at = |seconds: u64| {
        window.workbench.session.simulation.seek(seconds * STEPS_PER_SECOND);
        window.usual_frame()
    };
    compare("a frame of the wrecking ball after 20 s, after an hour", frame_at(20), frame_at(3600));
    let simulation = &mut window.workbench.session.simulation;
    let seek =
        (1..=8).map(|eighth| milliseconds(|| simulation.seek(432_000 - 50_001 * eighth))).fold(0.0, f64::max);
    println!(
        "\nAfter that hour: {} MB of keyframes and series; the slowest of 8 seeks takes {seek:.0} ms.",
        simulation.bytes() >> 20
    );
    println!(
        "From a new window to its first frame: {:.0} ms.",
        best(|| Window::new(Session::new(builtin::first(labs::ALL[0]))).frame())
    );
}
