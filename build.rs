fn main() {
    // The presets are compiled in as a folder, so a new file there must trigger a build.
    println!("cargo::rerun-if-changed=presets");
}
