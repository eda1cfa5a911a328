//! TeX as inline SVG, alone or in notes. RaTeX sets it, as in the window, so that it does not depend on the reader's math fonts.

use std::collections::BTreeSet;

use base64::{Engine, prelude::BASE64_STANDARD};
use pulldown_cmark::{Event, Tag, TagEnd};
use ratex_types::{
    display_item::{DisplayItem, DisplayList},
    path_command::PathCommand,
};

use crate::{
    app::widgets::typeset::Typesetter,
    export::html::{element, escape},
    preset::notes::note_events,
    render::{MATH_FACES, math_font},
};

/// SVG units. Browsers enlarge type that is only a few units high.
const EM: f64 = 100.0;

/// Sets a page's formulas, and remembers the faces that they use.
#[derive(Default)]
pub struct SvgMath {
    typesetter: Typesetter,
    faces: BTreeSet<&'static str>,
}

impl SvgMath {
    /// Notes or a question. A link is only text, with its address.
    pub fn markdown(&mut self, source: &str) -> String {
        let events = note_events(source).into_iter().filter_map(|event| match event {
            Event::Start(Tag::Link { .. }) | Event::End(TagEnd::Link) => None,
            Event::InlineMath(tex) => Some(Event::InlineHtml(self.typed(r"\textstyle", &tex).into())),
            Event::DisplayMath(tex) => Some(Event::InlineHtml(
                element("span", "display", &self.typed(r"\displaystyle", &tex)).into(),
            )),
            event => Some(event),
        });
        let mut html = String::new();
        pulldown_cmark::html::push_html(&mut html, events);
        html.replace("<p>", "<p dir=\"auto\">").replace("<li>", "<li dir=\"auto\">")
    }

    /// What the window would not set is shown as it was typed.
    fn typed(&mut self, style: &str, tex: &str) -> String {
        match self.typesetter.layout_typed(&format!("{style} {tex}")) {
            Some(typeset) => self.svg(tex, typeset.display_list()),
            None => format!("<code>${}$</code>", escape(tex)),
        }
    }

    /// TeX that this program made.
    pub fn formula(&mut self, tex: &str) -> String {
        let typeset = self.typesetter.layout(tex);
        self.svg(tex, typeset.display_list())
    }

    fn svg(&mut self, tex: &str, list: &DisplayList) -> String {
        let (width, height) = (list.width, list.total_height());
        format!(
            "<svg class=\"math\" role=\"img\" aria-label=\"{}\" viewBox=\"0 0 {:.1} {:.1}\" \
             style=\"width:{width:.3}em;height:{height:.3}em;vertical-align:{:.3}em\">{}</svg>",
            escape(tex),
            width * EM,
            height * EM,
            -list.depth,
            list.items.iter().map(|item| self.item(item)).collect::<String>()
        )
    }

    fn item(&mut self, item: &DisplayItem) -> String {
        let rect = |x: f64, y: f64, width: f64, height: f64| {
            let [x, y, width, height] = [x, y, width, height].map(|length| length * EM);
            format!("<rect x=\"{x:.1}\" y=\"{y:.1}\" width=\"{width:.1}\" height=\"{height:.1}\"/>")
        };
        match *item {
            DisplayItem::GlyphPath { x, y, scale, ref font, char_code, .. } => {
                let face = MATH_FACES.iter().copied().find(|face| face == font);
                self.faces.extend(face);
                let letter = match face.and_then(ratex_font::FontId::parse) {
                    Some(face) => ratex_font::katex_ttf_glyph_char(face, char_code),
                    None => char::from_u32(char_code).unwrap_or('?'),
                };
                let ([x, y, size], face) = ([x, y, scale].map(|length| length * EM), face.unwrap_or("serif"));
                let letter = escape(&letter.to_string()).into_owned();
                format!(
                    "<text x=\"{x:.1}\" y=\"{y:.1}\" font-size=\"{size:.0}\" font-family=\"{face},serif\">{letter}</text>"
                )
            }
            DisplayItem::Line { x, y, width, thickness, .. } => {
                rect(x, y - thickness / 2.0, width, thickness)
            }
            DisplayItem::Rect { x, y, width, height, .. } => rect(x, y, width, height),
            DisplayItem::Path { x, y, ref commands, fill, .. } => {
                let at = |dx: f64, dy: f64| format!("{:.1} {:.1} ", (x + dx) * EM, (y + dy) * EM);
                let command = |command: &PathCommand| match *command {
                    PathCommand::MoveTo { x, y } => format!("M{}", at(x, y)),
                    PathCommand::LineTo { x, y } => format!("L{}", at(x, y)),
                    PathCommand::QuadTo { x1, y1, x, y } => format!("Q{}{}", at(x1, y1), at(x, y)),
                    PathCommand::CubicTo { x1, y1, x2, y2, x, y } => {
                        format!("C{}{}{}", at(x1, y1), at(x2, y2), at(x, y))
                    }
                    PathCommand::Close => "Z".to_owned(),
                };
                let stroke =
                    if fill { "" } else { " fill=\"none\" stroke=\"currentColor\" stroke-width=\"4\"" };
                format!("<path d=\"{}\"{stroke}/>", commands.iter().map(command).collect::<String>())
            }
        }
    }

    /// The style sheet that the formulas so far need, with their fonts in it.
    pub fn style(&self) -> String {
        let font = |face: &&str| {
            let data = BASE64_STANDARD.encode(math_font(face));
            format!("@font-face {{ font-family: {face}; src: url(data:font/ttf;base64,{data}); }}\n")
        };
        let svg = ".math { overflow: visible; fill: currentColor; direction: ltr; max-width: 100%; font-size: 1.15em; }\n";
        self.faces.iter().map(font).chain([svg.to_owned()]).collect()
    }
}
