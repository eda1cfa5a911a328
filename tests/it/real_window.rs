//! The real window, under Xvfb, driven by xdotool.

use std::{
    fs,
    io::{BufRead, BufReader},
    path::Path,
    process::{Child, Command, Stdio},
    thread::sleep,
    time::{Duration, Instant},
};

use bricklab::preset;

use crate::cli::bricklab;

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
        let arguments = ["-displayfd", "1", "-screen", "0", "1400x900x24", "-nolisten", "tcp", "-noreset"];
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

    fn drag_gravity(&self, window: &str, to: u32) {
        for line in [
            format!("mousemove --window {window} 40 100"),
            "mousedown 1".into(),
            format!("mousemove --window {window} {to} 100"),
            "mouseup 1".into(),
        ] {
            self.xdotool(&line);
        }
    }

    fn type_path(&self, first_key: &str, path: &Path) {
        self.xdotool(&format!("key {first_key}"));
        self.xdotool(&format!("type --delay 30 {}", path.display()));
        self.xdotool("key Return");
    }
}

fn saved_gravity(path: &Path) -> Option<f64> {
    let preset = preset::load(path).ok()?.slides.remove(0).preset;
    preset.parameter("gravity").ok()?.get(&preset.setup.constants, &*preset.setup.scene)
}

#[test]
#[ignore = "needs a display, a file dialog and OpenGL"]
fn a_slider_is_saved_through_the_dialog_and_found_again() {
    let desktop = Desktop::new();
    let [first, second] = ["first.toml", "second.toml"].map(|name| desktop.home.path().join(name));
    let program = desktop.start(&mut bricklab());
    let window = desktop.front("Wrecking ball");
    desktop.xdotool("key p");
    desktop.drag_gravity(&window, 120);
    desktop.front("• Wrecking ball");
    desktop.xdotool("key ctrl+s");
    desktop.front("zenity");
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
