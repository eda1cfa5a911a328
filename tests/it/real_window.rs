//! The real window, under Xvfb, driven by xdotool.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::{Path, PathBuf},
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use bricklab::preset::{self, Preset};

use crate::{cli::bricklab, support::series};

/// How far down the window the gravity slider is. A lesson has its list of slides above.
const IN_A_PRESET: u32 = 123;
const IN_A_LESSON: u32 = 147;

/// A process that ends with the test.
struct Running(Child);

impl Drop for Running {
    fn drop(&mut self) {
        _ = (self.0.kill(), self.0.wait());
    }
}

struct Desktop {
    display: String,
    home: tempfile::TempDir,
    _processes: Vec<Running>,
}

fn wait_for<T>(what: &str, mut attempt: impl FnMut() -> Option<T>) -> T {
    let began = Instant::now();
    loop {
        if let Some(found) = attempt() {
            return found;
        }
        assert!(began.elapsed() < Duration::from_secs(60), "waited in vain for {what}");
        sleep(Duration::from_millis(100));
    }
}

impl Desktop {
    fn new() -> Self {
        Self::with_screen("1400x900x24")
    }

    fn with_screen(screen: &str) -> Self {
        let arguments = ["-displayfd", "1", "-screen", "0", screen, "-nolisten", "tcp", "-noreset"];
        let mut server = Running(
            Command::new("Xvfb")
                .args(arguments)
                .stdout(Stdio::piped())
                .stderr(Stdio::null())
                .spawn()
                .unwrap(),
        );
        let number = BufReader::new(server.0.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let mut desktop = Self {
            display: format!(":{number}"),
            home: tempfile::tempdir().unwrap(),
            _processes: vec![server],
        };
        desktop._processes.push(desktop.start(&mut Command::new("openbox")));
        wait_for("the window manager", || desktop.try_xdotool(&["get_num_desktops"]));
        desktop
    }

    fn start(&self, command: &mut Command) -> Running {
        command.env("DISPLAY", &self.display).env("HOME", self.home.path()).current_dir(self.home.path());
        // With no session bus there is no portal, so the dialog is zenity's.
        command
            .env_remove("XDG_CONFIG_HOME")
            .env("DBUS_SESSION_BUS_ADDRESS", "disabled:")
            .env("NO_AT_BRIDGE", "1");
        Running(command.stderr(Stdio::null()).spawn().unwrap())
    }

    fn try_xdotool(&self, arguments: &[&str]) -> Option<String> {
        let output = Command::new("xdotool").env("DISPLAY", &self.display).args(arguments).output().unwrap();
        output.status.success().then(|| String::from_utf8_lossy(&output.stdout).trim().to_owned())
    }

    fn xdotool(&self, line: &str) {
        self.try_xdotool(&line.split(' ').collect::<Vec<_>>()).unwrap_or_else(|| panic!("xdotool {line}"));
        sleep(Duration::from_millis(500));
    }

    /// Waits for the window in front to have a title that starts so, and returns its id.
    fn front(&self, title: &str) -> String {
        wait_for(title, || {
            self.try_xdotool(&["getactivewindow", "getwindowname"]).filter(|name| name.starts_with(title))
        });
        sleep(Duration::from_secs(1));
        self.try_xdotool(&["getactivewindow"]).unwrap()
    }

    fn drag_gravity(&self, window: &str, row: u32, to: u32) {
        for line in [
            format!("mousemove --window {window} 40 {row}"),
            "mousedown 1".into(),
            format!("mousemove --window {window} {to} {row}"),
            "mouseup 1".into(),
        ] {
            self.xdotool(&line);
        }
    }

    /// Starts on a paused file of two empty slides. Returns the program, its window and the file.
    fn open_lesson(&self) -> (Running, String, PathBuf) {
        let path = self.home.path().join("lesson.toml");
        fs::write(&path, "[[slides]]\nlab = 'sandbox'\npaused = true\n".repeat(2)).unwrap();
        (self.start(bricklab().arg(&path)), self.front("lesson.toml"), path)
    }

    fn drop_brick(&self, window: &str) {
        self.xdotool(&format!("mousemove --window {window} 600 300"));
        self.xdotool("click 1");
    }

    /// Presses the main button of the window's own dialog.
    fn accept(&self) {
        sleep(Duration::from_secs(1));
        self.xdotool("key Tab");
        self.xdotool("key Return");
    }

    /// Saves to the open file, and returns its slides.
    fn save(&self, path: &Path) -> Vec<Preset> {
        self.front("• lesson.toml");
        self.xdotool("key ctrl+s");
        self.front("lesson.toml");
        preset::load(path).unwrap().presets().cloned().collect()
    }

    fn type_path(&self, first_key: &str, path: &Path) {
        self.xdotool(&format!("key {first_key}"));
        self.xdotool(&format!("type --delay 30 {}", path.display()));
        self.xdotool("key Return");
    }
}

fn saved_gravity(path: &Path) -> Option<f64> {
    Some(gravity(&preset::load(path).ok()?.slides[0].preset))
}

fn gravity(preset: &Preset) -> f64 {
    preset.parameter("gravity").unwrap().get(&preset.setup.constants, &*preset.setup.scene).unwrap()
}

#[test]
#[ignore = "needs a display, a file dialog and OpenGL"]
fn a_slider_is_saved_through_the_dialog_and_found_again() {
    let desktop = Desktop::new();
    let [first, second] = ["first.toml", "second.toml"].map(|name| desktop.home.path().join(name));
    let program = desktop.start(&mut bricklab());
    let window = desktop.front("Wrecking ball");
    desktop.xdotool("key p");
    desktop.drag_gravity(&window, IN_A_PRESET, 120);
    desktop.front("• Wrecking ball");
    desktop.xdotool("key ctrl+s");
    desktop.front("zenity");
    // Asking again opens no second dialog, and the first still saves.
    desktop.xdotool(&format!("windowactivate --sync {window} key ctrl+s"));
    sleep(Duration::from_secs(3));
    let dialogs = desktop.try_xdotool(&["search", "--onlyvisible", "--name", "zenity"]).unwrap();
    assert_eq!(dialogs.lines().count(), 1);
    desktop.xdotool(&format!("windowactivate --sync {dialogs}"));
    desktop.type_path("ctrl+a", &first);
    desktop.front("first.toml");
    let gravity = saved_gravity(&first).unwrap();
    assert!((40.0..60.0).contains(&gravity), "{gravity}");
    drop(program);

    let _program = desktop.start(bricklab().arg("maze"));
    desktop.front("Find the gems");
    desktop.xdotool("key ctrl+o");
    desktop.front("zenity");
    desktop.type_path("ctrl+l", &first);
    desktop.front("first.toml");
    // What the window now holds is what it saves.
    desktop.xdotool("key ctrl+shift+s");
    desktop.front("zenity");
    desktop.type_path("ctrl+a", &second);
    desktop.front("second.toml");
    assert_eq!(fs::read(&second).unwrap(), fs::read(&first).unwrap());
}

#[test]
#[ignore = "needs a display and OpenGL"]
fn with_no_dialog_a_path_is_typed_and_a_paused_window_rests() {
    let desktop = Desktop::new();
    let program = desktop.start(bricklab().arg("sandbox/by-hand").env("PATH", ""));
    desktop.front("One impact");
    desktop.xdotool("key ctrl+s");
    sleep(Duration::from_secs(2));
    desktop.type_path("ctrl+a", Path::new("typed"));
    desktop.front("typed.toml");
    assert_eq!(saved_gravity(&desktop.home.path().join("typed.toml")), Some(0.0));

    // The times that the main thread has been given the processor.
    let wakes = || fs::read_to_string(format!("/proc/{}/schedstat", program.0.id())).unwrap();
    wait_for("two seconds with no frame", || {
        let before = wakes();
        sleep(Duration::from_secs(2));
        (wakes() == before).then_some(())
    });
}

#[test]
#[ignore = "needs a display and Mesa's OpenGL"]
fn on_an_opengl_too_old_for_the_shaders_the_window_still_works() {
    let desktop = Desktop::new();
    let old = [("MESA_GL_VERSION_OVERRIDE", "2.1"), ("MESA_GLSL_VERSION_OVERRIDE", "120")];
    let _program = desktop.start(bricklab().arg("maze").envs(old).env("PATH", ""));
    desktop.front("Find the gems");
    desktop.xdotool("key ctrl+s");
    sleep(Duration::from_secs(2));
    desktop.type_path("ctrl+a", Path::new("old"));
    desktop.front("old.toml");
}

#[test]
#[ignore = "needs a display and OpenGL"]
fn slides_keep_what_was_saved_rewound_over_and_built() {
    let desktop = Desktop::new();
    let (_program, window, path) = desktop.open_lesson();
    // Adding a slide unfolds their list.
    let under_the_list = |slides: u32| IN_A_LESSON + 42 + 24 * slides;
    desktop.xdotool("key ctrl+m");
    desktop.drag_gravity(&window, under_the_list(3), 120);
    let changed = gravity(&desktop.save(&path)[1]);
    desktop.xdotool("key ctrl+m");
    assert_eq!(Vec::from_iter(desktop.save(&path).iter().map(gravity)), [9.81, changed, changed, 9.81]);

    desktop.xdotool("key --delay 200 period period");
    desktop.drag_gravity(&window, under_the_list(4), 160);
    desktop.xdotool("key --delay 200 comma comma Next");
    assert!(gravity(&desktop.save(&path)[2]) > changed && changed > 9.81);

    desktop.drop_brick(&window);
    desktop.front("• lesson.toml");
    desktop.xdotool("key ctrl+s");
    desktop.accept();
    desktop.front("lesson.toml");
    assert_eq!(series(&preset::load(&path).unwrap().slides[3].preset.setup.start(), "bodies"), 1.0);
}

#[test]
#[ignore = "needs a display and OpenGL"]
fn closing_a_minimised_window_asks_first() {
    let desktop = Desktop::new();
    let (mut program, window, path) = desktop.open_lesson();
    desktop.drag_gravity(&window, IN_A_LESSON, 120);
    desktop.front("• lesson.toml");
    desktop.xdotool(&format!("windowminimize --sync {window}"));
    assert!(desktop.start(Command::new("wmctrl").args(["-ic", &window])).0.wait().unwrap().success());
    desktop.front("• lesson.toml");
    desktop.accept();
    assert!(wait_for("the end", || program.0.try_wait().unwrap()).success());
    assert!(saved_gravity(&path).unwrap() > 9.81);
}

#[test]
#[ignore = "needs a display and OpenGL"]
fn the_first_window_fits_a_scaled_screen_and_prefers_x11() {
    for scale in ["1.5", "2.25"] {
        let desktop = Desktop::with_screen("1920x1080x24");
        let settings = [("WINIT_X11_SCALE_FACTOR", scale), ("WAYLAND_DISPLAY", "absent")];
        let _program = desktop.start(
            bricklab().arg("sandbox/by-hand").envs(settings).env("XDG_RUNTIME_DIR", desktop.home.path()),
        );
        let window = desktop.front("One impact");
        wait_for("a window with room for its title bar", || {
            let geometry = desktop.try_xdotool(&["getwindowgeometry", "--shell", &window])?;
            let side = |name| geometry.lines().find_map(|line| line.strip_prefix(name)?.parse::<u32>().ok());
            (side("WIDTH=")? == 1920 && side("HEIGHT=")? < 1070).then_some(())
        });
    }
}
