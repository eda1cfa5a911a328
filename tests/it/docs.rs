//! The docs' tables are written from the declarations. `UPDATE_DOCS=1 cargo test docs` writes them again.

use std::{fs, path::Path};

use bricklab::{export::reference, labs};

const MARKER: &str = "<!-- Written from the declarations by `UPDATE_DOCS=1 cargo test docs`. -->\n";

fn keep_current(page: &str, generated: &str) {
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs").join(page);
    let text =
        fs::read_to_string(&path).unwrap_or_else(|_| panic!("docs/{page} is missing")).replace("\r\n", "\n");
    let prose = text.split(MARKER).next().unwrap_or_default().trim_end();
    let current = format!("{prose}\n\n{MARKER}{generated}");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        fs::write(path, current).unwrap();
    } else {
        assert!(text == current, "docs/{page} is out of date; run `UPDATE_DOCS=1 cargo test docs`");
    }
}

#[test]
fn the_reference_is_current() {
    keep_current("presets.md", &reference::common_keys());
    for &lab in labs::ALL {
        keep_current(&format!("labs/{}.md", lab.info().id), &reference::lab(lab));
    }
}
