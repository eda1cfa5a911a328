//! Times every lab and feature of the workbench, small and large. `cargo bench --bench workbench [-- TABLE…]`.
#![expect(
    clippy::disallowed_methods,
    clippy::disallowed_types,
    reason = "a benchmark reads the clock and writes files"
)]

use std::{
    io::sink,
    path::Path,
    process::{Command, Stdio},
    time::Instant,
};

use bricklab::{
    app::{Preferences, Workbench},
    export::{
        Progress,
        capture::{PendingPicture, ViewportCapture},
        json, picture,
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
use egui::{Color32, ColorImage, Context, Pos2, RawInput, Rect, vec2};
use glam::dvec3;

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
        ViewportCapture::new(headless.gl.clone(), Viewport::default(), size)
            .unwrap()
            .picture(simulation.state(), &view)
    };
    let png = best(|| picture::write_png(sink(), &shoot([1280, 720])));
    let small = shoot([640, 360]);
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

/// From the program's start to its end. Its settings are kept in `folder` too.
fn program(folder: &Path, line: &str) -> f64 {
    let mut command = Command::new(env!("CARGO_BIN_EXE_bricklab"));
    command.current_dir(folder).env("XDG_CONFIG_HOME", folder).args(line.split(' ')).stdout(Stdio::null());
    best(|| assert!(command.status().unwrap().success(), "{line}"))
}

/// Each command on a small and a large file, which `input` makes from a size.
fn commands() {
    println!("\n| ms | small | large |\n| --- | --- | --- |");
    let folder = tempfile::tempdir().unwrap();
    let time = |name: &str, line: &str, file: &str, sizes: [usize; 2], input: &dyn Fn(usize) -> Vec<u8>| {
        let times = sizes.map(|size| {
            std::fs::write(folder.path().join(file), input(size)).unwrap();
            program(folder.path(), &format!("{line} {file}"))
        });
        row(&format!("{name}: {} and {}", sizes[0], sizes[1]), &times);
    };
    let lines = |head: &str, count: usize, line: &dyn Fn(usize) -> String| {
        (0..count).fold(head.to_owned(), |text, index| text + &line(index) + "\n").into_bytes()
    };
    let ball = "lab = 'sandbox'\nplots = ['Ball.y']\nbodies = [{ name = 'Ball', position = [2, 3] }]\n";

    let fit = "fit sandbox/bouncing-ball --match Ball.height=y --vary restitution=0:1 --data";
    time("a fit to 4 s of film, rows", fit, "film.csv", [120, 500_000], &|rows| {
        let times = |row| 4.0 * row as f64 / rows as f64;
        lines("t (s),y (m)\n", rows, &|row| format!("{},{}", times(row), libm::cos(3.0 * times(row)).abs()))
    });
    time("a run of 10 s, quantities", "run --seconds 10", "typed.toml", [1, 100], &|count| {
        lines(ball, count, &|it| {
            format!("[[quantities]]\nname = 'q{it}'\nformula = 'integral(sin({it} Ball.y) + t^2)'")
        })
    });
    time("a link, slides", "link --site https://school.example/", "link.toml", [1, 30], &|count| {
        lines("", count, &|it| format!("[[slides]]\ntitle = 'Slide {it}'\n{ball}"))
    });
    time("a report, slides", "export --format html", "report.toml", [1, 30], &|count| {
        lines("", count, &|it| format!("[[slides]]\ntitle = 'Slide {it}'\n{ball}"))
    });
    time("a report, questions", "export --format html", "questions.toml", [1, 50], &|count| {
        lines(ball, count, &|it| {
            format!("[[questions]]\nask = 'How high?'\nanswer = 'Ball.y'\nat = {it}\nreply = '3'")
        })
    });
    let is_wall = |x: usize, y: usize| x % 2 == 1 && (x + 3 * y) % 7 > 2;
    time("importing a maze from text, side", "export maze --import", "maze.txt", [40, 2000], &|side| {
        lines("", side, &|y| (0..side).map(|x| if is_wall(x, y) { '#' } else { '.' }).collect())
    });
    time(
        "importing terrain from a picture, side",
        "export cannon --import",
        "hill.png",
        [256, 4096],
        &|side| {
            let shade =
                |at: usize| if 3 * (at / side) > side + at % side { Color32::BLACK } else { Color32::WHITE };
            let mut png = Vec::new();
            picture::write_png(&mut png, &ColorImage::new([side; 2], (0..side * side).map(shade).collect()))
                .unwrap();
            png
        },
    );
    time(
        "importing an OBJ mesh, triangles",
        "export field --import",
        "strip.obj",
        [200, 100_000],
        &|count| {
            lines("v 0 0 0\nv 1 0 0\n", count, &|it| {
                format!("v {} {} {}\nf -3 -2 -1", it % 2, it + 1, it % 5)
            })
        },
    );
    time(
        "12 steps of `simple`, bodies in one place",
        "run --seconds 0.1",
        "heap.toml",
        [100, 8000],
        &|count| {
            lines("lab = 'sandbox'\nconstants.solver = 'simple'\n", count, &|_| {
                "[[bodies]]\nposition = [3, 2]".to_owned()
            })
        },
    );
}

/// A window waits for one strip at a time.
fn strips(name: &str, preset: &Preset, gl: Option<&Headless>, size: [u32; 2]) {
    let state = preset.setup.state_at(STEPS_PER_SECOND);
    let (view, gl) = (preset.view(&state), gl.map(|it| it.gl.clone()));
    let mut capture = ViewportCapture::new(gl, Viewport::default(), size).unwrap();
    // Taking turns also keeps a picture from being copied and not drawn.
    let mut both = || {
        let at_once = milliseconds(|| capture.picture(&state, &view));
        let (mut pending, mut picture) = (PendingPicture::new(state.clone(), None, &view), None);
        let (mut all, mut longest) = (0.0, 0.0_f64);
        while picture.is_none() {
            let time = milliseconds(|| picture = capture.draw_strip(&mut pending, &|_, _| {}));
            (all, longest) = (all + time, longest.max(time));
        }
        dvec3(at_once, all, longest)
    };
    row(name, &both().min(both()).min(both()).to_array());
}

fn pictures(headless: &Headless) {
    println!("\n| ms | at once | in strips | longest strip |\n| --- | --- | --- | --- |");
    for name in
        ["sandbox/wrecking-ball", "sandbox/ten-thousand-bricks", "field/ten-thousand", "maze/first-steps"]
    {
        strips(&format!("{name}, PNG"), &built_in(name), Some(headless), [1920, 1080]);
        strips(&format!("{name}, gallery"), &built_in(name), None, [480, 300]);
    }
}

fn by_lab(headless: &Headless) {
    println!(
        "| ms | frame | step | draw | change lab | load | save | seek | CSV, 1 s | JSON | PNG | GIF frame |\n{}|",
        "| --- ".repeat(12)
    );
    for &lab in labs::ALL {
        features(lab.info().id, &lively(builtin::first(lab).slides.remove(0).preset), headless);
    }
    features("sandbox, 10,000 bodies", &built_in("sandbox/ten-thousand-bricks"), headless);
    features("field, 300 × 300", &preset("lab = 'field'\nconstants.grid_size = 300"), headless);
    features("maze, 1,001 × 1,001", &lively(preset("lab = 'maze'\nconstants.size = 1001")), headless);
}

fn growth() {
    println!("\n| ms | first | second | ratio |\n| --- | --- | --- | --- |");
    let compare = |name: &str, first: f64, second: f64| row(name, &[first, second, second / first]);
    let large = built_in("sandbox/ten-thousand-bricks").setup;
    compare(
        "10,000 bodies for 3 s: bare steps, `run`",
        best(|| large.state_at(360)),
        program(Path::new("."), "run sandbox/ten-thousand-bricks --seconds 3"),
    );

    let text = "lab = 'sandbox'\nconstants = { width = 38, height = 21 }\ngroups = [{ kind = 'rain', at = [0.2, 3], columns = 125, rows = 80 }]";
    let drag = "forces = [{ fx = '-0.02 speed vx', fy = '-0.02 speed vy' }]";
    let [plain, dragged] = [text, &format!("{text}\n{drag}")].map(|text| preset(text).setup);
    compare(
        "the same: with no force, with typed drag",
        best(|| plain.state_at(360)),
        best(|| dragged.state_at(360)),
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

    let dominoes = built_in("sandbox/dominoes").setup;
    compare(
        "dominoes for 3 s: bare steps, with formulas and series",
        best(|| dominoes.state_at(360)),
        best(|| {
            let mut simulation = Simulation::new(dominoes.clone());
            (0..360).for_each(|_| simulation.step());
        }),
    );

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

fn main() {
    let headless = Headless::new().unwrap();
    let words: Vec<String> = std::env::args().skip(1).filter(|word| !word.starts_with('-')).collect();
    let tables: [(&str, &dyn Fn()); 4] = [
        ("labs", &|| by_lab(&headless)),
        ("growth", &growth),
        ("commands", &commands),
        ("pictures", &|| pictures(&headless)),
    ];
    let wanted = tables.iter().filter(|(name, _)| words.is_empty() || words.iter().any(|word| word == name));
    wanted.for_each(|(_, table)| table());
}
