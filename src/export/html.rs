//! The pieces of an HTML page that refers to no other file.

use anyhow::Result;
use base64::{Engine, prelude::BASE64_STANDARD};
use egui::ColorImage;
pub use html_escape::encode_quoted_attribute as escape;

use super::picture::write_png;

/// The browser refuses anything that the page does not hold, and any script.
const POLICY: &str = "default-src 'none'; img-src data:; font-src data:; style-src 'unsafe-inline'";

/// All that comes before the body's content.
pub fn head(title: &str, style: &str) -> String {
    format!(
        "<!DOCTYPE html>\n<html>\n<head>\n<meta charset=\"utf-8\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>{}</title>\n<style>\n{style}</style>\n</head>\n<body>\n",
        escape(title)
    )
}

pub const FOOT: &str = "</body>\n</html>\n";

/// An element around `content`, which is HTML already. It is left out if that is empty.
pub fn element(tag: &str, class: &str, content: &str) -> String {
    match (content, class) {
        ("", _) => String::new(),
        (_, "") => format!("<{tag}>{content}</{tag}>\n"),
        _ => format!("<{tag} class=\"{class}\">{content}</{tag}>\n"),
    }
}

/// An element around plain text, which may run from right to left.
pub fn text(tag: &str, class: &str, text: &str) -> String {
    element(tag, class, element("bdi", "", &escape(text)).trim_end())
}

pub fn image(picture: &ColorImage, description: &str) -> Result<String> {
    let mut png = Vec::new();
    write_png(&mut png, picture)?;
    let (description, data) = (escape(description), BASE64_STANDARD.encode(png));
    Ok(format!("<img alt=\"{description}\" src=\"data:image/png;base64,{data}\">\n"))
}

/// Its cells are plain text.
pub fn table(class: &str, headings: &[String], rows: impl IntoIterator<Item = Vec<String>>) -> String {
    let row = |tag: &str, cells: &[String]| {
        element(
            "tr",
            "",
            &cells.iter().map(|cell| format!("<{tag}>{}</{tag}>", escape(cell))).collect::<String>(),
        )
    };
    let rows: String = rows.into_iter().map(|cells| row("td", &cells)).collect();
    element("table", class, &(element("thead", "", &row("th", headings)) + &rows))
}
