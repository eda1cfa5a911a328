//! A lab's tables, for a LaTeX document.

use crate::{
    formula::{Line, Table, TableSpec},
    lab::Info,
    schema::Hidden,
};

/// A `tabular` with a row for each line: its label, its values and their unit.
pub fn table(spec: &TableSpec, table: &Table, info: &Info, hidden: &Hidden) -> String {
    let width = table.lines.iter().map(|line| line.values.len()).fold(spec.columns.len(), usize::max);
    // A short row's values stand at the right, as in the window.
    let row = |label: &str, cells: Vec<String>, unit: &str| {
        let cells = vec![String::new(); width - cells.len()].into_iter().chain(cells);
        let all = [label.to_owned()].into_iter().chain(cells).chain([unit.to_owned()]);
        // The braces keep a leading `[` or `*` from being read as part of the `\\` before it.
        format!("{{}}{} \\\\\n", all.map(|cell| escape(&cell)).collect::<Vec<_>>().join(" & "))
    };
    let line = |line: &Line| row(&line.label, table.cells(line, hidden), info.unit(&line.quantity));
    format!(
        "% {}\n\\begin{{center}}\n\\begin{{tabular}}{{l{}l}}\n{}\\hline\n{}\\end{{tabular}}\n\\end{{center}}\n",
        spec.title,
        "r".repeat(width),
        row(spec.title, spec.columns.iter().map(|&heading| heading.to_owned()).collect(), ""),
        table.lines.iter().map(line).collect::<String>()
    )
}

/// Plain text as LaTeX, with the signs that pdfLaTeX lacks written as math.
fn escape(text: &str) -> String {
    const RAISED: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻";
    let sign = |c: char| match c {
        '#' | '$' | '%' | '&' | '_' | '{' | '}' => format!("\\{c}"),
        '\\' => r"\textbackslash{}".to_owned(),
        '~' | '^' => format!("\\{c}{{}}"),
        '<' | '>' | '|' => format!("${c}$"),
        '−' => "$-$".to_owned(),
        '∞' => r"$\infty$".to_owned(),
        'Δ' => r"$\Delta$".to_owned(),
        _ => match RAISED.chars().zip("0123456789-".chars()).find(|&(raised, _)| raised == c) {
            Some((_, plain)) => format!("$^{{{plain}}}$"),
            None => c.to_string(),
        },
    };
    text.chars().map(sign).collect()
}
