//! Finds the lines of a shader that work a formula out.
//!
//! A comment such as `// [wave] [radius]` marks the lines after it, up to a blank one or the end of their block.

use std::collections::BTreeSet;

/// The text of both stages, as it is compiled.
#[derive(Clone, Debug)]
pub struct ShaderSource {
    pub vertex: String,
    pub fragment: String,
}

impl ShaderSource {
    /// For the vertex stage and the fragment stage: those of the formula's lines that run there.
    pub fn lines_of(&self, key: &str) -> [Vec<&str>; 2] {
        let mark = format!("[{key}]");
        [&self.vertex, &self.fragment].map(|source| {
            if source.contains(&mark) { marked(&reachable(&preprocessed(source)), &mark) } else { Vec::new() }
        })
    }
}

fn words(line: &str) -> impl Iterator<Item = &str> {
    line.split(|letter: char| !letter.is_alphanumeric() && letter != '_').filter(|word| !word.is_empty())
}

/// The lines that the preprocessor keeps. A condition is one or more `defined(NAME)` joined by `||`.
fn preprocessed(source: &str) -> Vec<&str> {
    // For each `#if` that is open: whether this branch is taken, and whether any has been.
    let (mut branches, mut defined, mut kept) = (Vec::<(bool, bool)>::new(), BTreeSet::new(), Vec::new());
    for line in source.lines() {
        let is_live = branches.iter().all(|&(is_taken, _)| is_taken);
        let Some(directive) = line.strip_prefix('#') else {
            kept.extend(is_live.then_some(line));
            continue;
        };
        let holds = words(directive).any(|name| defined.contains(name)) != directive.contains('!');
        match (words(directive).next(), branches.last_mut()) {
            (Some("define"), _) if is_live => defined.extend(words(directive).nth(1)),
            (Some("if" | "ifdef"), _) => branches.push((holds, holds)),
            (Some("ifndef"), _) => branches.push((!holds, !holds)),
            (Some("elif"), Some(branch)) => *branch = (holds && !branch.1, holds || branch.1),
            (Some("else"), Some(branch)) => *branch = (!branch.1, true),
            (Some("endif"), _) => _ = branches.pop(),
            _ => {}
        }
    }
    kept
}

/// Without the functions that `main` never comes to call.
fn reachable<'a>(lines: &[&'a str]) -> Vec<&'a str> {
    let (mut called, mut kept) = (BTreeSet::from(["main"]), Vec::new());
    // GLSL defines a function before its callers, so one pass from the end finds them all.
    for block in
        lines.chunk_by(|line, next| !line.is_empty() || next.is_empty() || next.starts_with(' ')).rev()
    {
        let head = block.iter().find(|line| !line.starts_with(['/', ' ']) && line.ends_with(") {"));
        if head.and_then(|head| words(head).nth(1)).is_none_or(|name| called.contains(name)) {
            let code = block.iter().filter_map(|line| line.split("//").next());
            called.extend(
                code.flat_map(|line| line.split_inclusive('('))
                    .filter_map(|call| words(call.strip_suffix('(')?).last()),
            );
            kept.push(block);
        }
    }
    kept.into_iter().rev().flatten().copied().collect()
}

fn marked<'a>(lines: &[&'a str], mark: &str) -> Vec<&'a str> {
    let is_mark = |line: &str| line.trim_start().starts_with("// [");
    let mut found = Vec::new();
    for (index, line) in lines.iter().enumerate().filter(|(_, line)| is_mark(line) && line.contains(mark)) {
        let indent = &line[..line.len() - line.trim_start().len()];
        let paragraph = lines[index + 1..].iter().map_while(|line| line.strip_prefix(indent));
        found.extend((!found.is_empty()).then_some(""));
        found.extend(paragraph.take_while(|line| !line.is_empty()).filter(|line| !is_mark(line)));
    }
    found
}
