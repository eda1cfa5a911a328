//! The rules of `docs/architecture.md` that the compiler does not check.

use std::{collections::BTreeMap, fs, path::Path};

/// From the top down. A module may import only those after it.
const LAYERS: [&str; 16] = [
    "cli",
    "web",
    "app",
    "session",
    "export",
    "render",
    "preset",
    "simulation",
    "labs",
    "physics",
    "geometry",
    "lab",
    "draw",
    "formula",
    "schema",
    "platform",
];

/// Each source file's path from `src`, and its text.
fn sources() -> Vec<(String, String)> {
    files_under("src", &["rs"])
}

fn files_under(folder: &str, extensions: &[&str]) -> Vec<(String, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let (mut paths, mut files) = (vec![root.clone()], Vec::new());
    while let Some(path) = paths.pop() {
        if path.is_dir() {
            paths.extend(fs::read_dir(path).unwrap().map(|entry| entry.unwrap().path()));
        } else if path.extension().is_some_and(|extension| extensions.iter().any(|it| extension == *it)) {
            let name = path.strip_prefix(&root).unwrap().to_string_lossy().replace('\\', "/");
            files.push((name, fs::read_to_string(path).unwrap()));
        }
    }
    files
}

fn first_segments(tree: &syn::UseTree) -> Vec<String> {
    match tree {
        syn::UseTree::Path(syn::UsePath { ident, .. }) | syn::UseTree::Name(syn::UseName { ident }) => {
            vec![ident.to_string()]
        }
        syn::UseTree::Group(group) => group.items.iter().flat_map(first_segments).collect(),
        syn::UseTree::Rename(_) | syn::UseTree::Glob(_) => Vec::new(),
    }
}

#[test]
fn imports_run_down_and_never_up() {
    let depth =
        |module: &str| LAYERS.iter().position(|&it| it == module).unwrap_or_else(|| panic!("{module}?"));
    for (path, text) in sources() {
        let Some((module, _)) = path.split_once('/') else { continue };
        for item in syn::parse_file(&text).unwrap().items {
            if let syn::Item::Use(syn::ItemUse { tree: syn::UseTree::Path(root), .. }) = item
                && root.ident == "crate"
            {
                for imported in first_segments(&root.tree) {
                    assert!(depth(&imported) >= depth(module), "{path} imports {imported}");
                }
            }
        }
    }
}

#[test]
fn no_two_types_share_a_name() {
    let mut homes = BTreeMap::<String, Vec<String>>::new();
    // The two platforms are never built together.
    for (path, text) in sources().into_iter().filter(|(path, _)| !path.starts_with("platform/web/")) {
        // By lines, since many types are declared inside macros.
        for line in text.lines().filter(|line| !line.trim_start().starts_with("//")) {
            let words: Vec<_> = line.split(|c: char| !c.is_alphanumeric() && c != '$').collect();
            for pair in words.windows(2) {
                if matches!(pair[0], "struct" | "enum" | "trait") && pair[1].starts_with(char::is_uppercase) {
                    homes.entry(pair[1].to_owned()).or_default().push(path.clone());
                }
            }
        }
    }
    homes.retain(|_, paths| paths.len() > 1);
    assert!(homes.is_empty(), "{homes:#?}");
}

/// Some drivers refuse anything else, even in a comment.
#[test]
fn shaders_are_ascii() {
    let shaders = files_under("shaders", &["vert", "frag", "glsl"]);
    assert!(!shaders.is_empty());
    for (path, text) in shaders {
        assert!(text.is_ascii(), "{path}");
    }
}
