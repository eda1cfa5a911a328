//! `--out`, which must lose nothing and leave nothing behind.

use std::{fs, path::Path};

use bricklab::preset;

use crate::{
    cli::{printed_in, refused_in},
    support::set,
};

const LESSON: &str = "# Mine\n[[slides]]\nlab = 'maze'\n\n# Faster\n[[slides]]\ninherit = true\n";

fn file_count(folder: &Path) -> usize {
    fs::read_dir(folder).unwrap().count()
}

#[test]
fn an_input_is_never_replaced_under_any_name() {
    let temporary = tempfile::tempdir().unwrap();
    let folder = temporary.path();
    fs::create_dir(folder.join("sub")).unwrap();
    for (input, text, commands) in [
        (
            "in.png",
            LESSON,
            &[
                "run in.png --seconds 0",
                "sweep in.png --seconds 0 --vary speed=1:2:2",
                "export in.png --seconds 0",
                "export in.png --format json",
                "export in.png --format latex",
                "render in.png",
            ][..],
        ),
        ("map.png", "S.G", &["export maze --import map.png"]),
    ] {
        fs::write(folder.join(input), text).unwrap();
        let mut names = vec![input.to_owned(), format!("sub/../{input}"), format!("hard-{input}")];
        fs::hard_link(folder.join(input), folder.join(&names[2])).unwrap();
        #[cfg(unix)]
        {
            names.push(format!("soft-{input}"));
            std::os::unix::fs::symlink(input, folder.join(&names[3])).unwrap();
        }
        for (command, name) in
            commands.iter().flat_map(|command| names.iter().map(move |name| (command, name)))
        {
            assert!(
                refused_in(folder, &format!("{command} --out {name}"), 1).contains("would replace the input")
            );
            assert_eq!(fs::read_to_string(folder.join(input)).unwrap(), text);
        }
    }
}

#[test]
fn an_export_onto_its_source_changes_one_slide_and_keeps_the_rest() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.toml");
    fs::write(&path, LESSON).unwrap();
    let mut expected = preset::load(&path).unwrap();
    set(&mut expected.slides[1].preset, "speed", "4");
    let alone = printed_in(folder.path(), "export lesson.toml --slide 2 --set speed=4");
    assert!(
        alone.contains("# Faster") && crate::support::parse(&alone) == expected.slides[1].preset,
        "{alone}"
    );
    printed_in(folder.path(), "export lesson.toml --slide 2 --set speed=4 --out ./lesson.toml");
    assert!(preset::load(&path).unwrap() == expected);
    assert!(fs::read_to_string(&path).unwrap().contains("# Mine"));
    assert_eq!(file_count(folder.path()), 1);
}

#[test]
fn a_csv_file_has_a_byte_order_mark_and_standard_output_has_none() {
    let folder = tempfile::tempdir().unwrap();
    for command in ["run sandbox --seconds 0", "sweep sandbox --seconds 0 --vary gravity=1:2:2"] {
        let printed = printed_in(folder.path(), command);
        printed_in(folder.path(), &format!("{command} --out a.csv"));
        assert!(printed.starts_with(char::is_alphabetic));
        assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), format!("\u{feff}{printed}"));
    }
}

#[cfg(unix)]
mod unix {
    use std::{
        os::unix::fs::{PermissionsExt, symlink},
        process::Command,
    };

    use super::*;
    use crate::cli::bricklab;

    #[test]
    fn a_dangling_link_gets_an_ordinary_file_and_an_old_file_keeps_its_mode() {
        let folder = tempfile::tempdir().unwrap();
        let path = |name: &str| folder.path().join(name);
        let mode = |name: &str| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
        fs::write(path("usual"), "").unwrap();
        for (target, link) in [("new", "near"), ("near", "far"), ("loop", "loop")] {
            symlink(target, path(link)).unwrap();
        }
        printed_in(folder.path(), "list --out far");
        assert!(path("far").is_symlink() && path("near").is_symlink());
        assert_eq!(mode("new"), mode("usual"));
        fs::set_permissions(path("new"), fs::Permissions::from_mode(0o640)).unwrap();
        printed_in(folder.path(), "list --out far");
        assert_eq!(mode("new"), 0o640);
        assert!(refused_in(folder.path(), "list --out loop", 1).contains("cannot write loop"));
    }

    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fn an_interrupt_leaves_the_old_file_and_no_other() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("a.csv"), "earlier").unwrap();
        for signal in ["INT", "TERM"] {
            // A script's background job would otherwise inherit an ignored Ctrl-C.
            let mut run = Command::new("env");
            run.current_dir(folder.path()).args(["--default-signal", env!("CARGO_BIN_EXE_bricklab")]);
            run.args("run maze --seconds 1000000 --every 9999 --out a.csv".split(' '));
            let mut child = run.spawn().unwrap();
            while file_count(folder.path()) < 2 {
                assert!(child.try_wait().unwrap().is_none());
                std::thread::sleep(std::time::Duration::from_millis(5));
            }
            Command::new("sh").arg("-c").arg(format!("kill -s {signal} {}", child.id())).status().unwrap();
            assert!(!child.wait().unwrap().success());
            assert_eq!(file_count(folder.path()), 1);
            assert_eq!(fs::read_to_string(folder.path().join("a.csv")).unwrap(), "earlier");
        }
    }

    /// A preloaded library makes the calls fail, as a network folder does.
    #[test]
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    fn a_save_does_without_unsupported_calls_but_heeds_a_disk_error() {
        let (tools, folder) = (tempfile::tempdir().unwrap(), tempfile::tempdir().unwrap());
        let calls = ["fsync", "fchmod", "fchown"]
            .map(|name| format!("int {name}() {{ errno = CODE; return -1; }}\n"));
        fs::write(tools.path().join("fail.c"), format!("#include <errno.h>\n{}", calls.concat())).unwrap();
        for (code, is_saved) in [("ENOTSUP", true), ("ENOTTY", true), ("EIO", false)] {
            let mut compile = Command::new("cc");
            compile.args(["-shared", "-fPIC", "fail.c", "-o", "fail.so", &format!("-DCODE={code}")]);
            assert!(compile.current_dir(tools.path()).status().unwrap().success());
            let path = folder.path().join("a.toml");
            fs::write(&path, "earlier").unwrap();
            let mut export = bricklab();
            export
                .env("LD_PRELOAD", tools.path().join("fail.so"))
                .args(["export", "maze", "--out"])
                .arg(&path);
            assert_eq!(export.output().unwrap().status.success(), is_saved, "{code}");
            assert_eq!(fs::read_to_string(&path).unwrap() != "earlier", is_saved, "{code}");
            assert_eq!(file_count(folder.path()), 1);
        }
    }
}
