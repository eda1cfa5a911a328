//! `bundle WASM FOLDER` writes the page and the program beside it.
//!
//! It shares Bricklab's lock file, so its wasm-bindgen is always the version that the program was built with.

use std::{
    hash::{DefaultHasher, Hasher},
    num::NonZero,
    path::PathBuf,
};

use anyhow::{Result, bail};

use wasm_bindgen_cli_support::Bindgen;

#[expect(clippy::disallowed_methods, reason = "this tool never runs in a browser")]
fn main() -> Result<()> {
    let [_, wasm, folder] = &std::env::args_os().map(PathBuf::from).collect::<Vec<_>>()[..] else {
        bail!("usage: bundle WASM FOLDER");
    };
    let mut bindgen = Bindgen::new();
    let mut output =
        bindgen.input_path(wasm).no_modules(true)?.remove_name_section(true).generate_output()?;

    // The page unpacks it, so it is small on a server that compresses nothing.
    let options = zopfli::Options { iteration_count: NonZero::<u64>::MIN, ..Default::default() };
    let mut program = Vec::new();
    zopfli::compress(options, zopfli::Format::Gzip, &*output.wasm_mut().emit_wasm(), &mut program)?;
    // A cache must never pair a new page with an old program. Some servers would unpack a `.gz` on the way.
    let mut hasher = DefaultHasher::new();
    hasher.write(&program);
    let name = format!("bricklab-{:016x}.bin", hasher.finish());

    let page = include_str!("../../index.html")
        .replace("{program}", &name)
        .replace("{size}", &program.len().to_string())
        .replace(
            "{scripts}",
            &[output.js(), include_str!("../../page.js"), include_str!("../../start.js")].join("\n"),
        );
    std::fs::create_dir_all(folder)?;
    std::fs::write(folder.join(name), program)?;
    Ok(std::fs::write(folder.join("index.html"), page)?)
}
