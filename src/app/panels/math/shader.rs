//! A formula's own lines of the shader that draws the picture, coloured.

use egui::{FontId, Label, RichText, TextFormat, Ui, text::LayoutJob};

use crate::{
    app::{panel_context::PanelContext, widgets::chip},
    draw::Theme,
    formula::{Formula, ProbeLog},
    lab::Overlay,
    render::colour,
    schema::Ink,
};

const KEYWORDS: [&str; 10] =
    ["return", "if", "else", "in", "out", "flat", "layout", "location", "uniform", "const"];
const TYPES: [&str; 9] = ["void", "bool", "float", "vec2", "vec3", "vec4", "mat2", "mat3", "mat4"];

/// Nothing, unless the formula runs in a shader.
pub fn shader_ui(ui: &mut Ui, cx: &PanelContext, formula: &Formula, probe_log: &ProbeLog) {
    let (Some(shader), view) = (&probe_log.shader, &cx.session.view) else { return };
    let stages = shader.lines_of(formula.key());
    // A typed formula's line would give a hidden one away.
    if stages.iter().all(Vec::is_empty) || view.hidden.covers(&formula.result.into()) {
        return;
    }
    let starts_open = view.shows(Overlay::SHADER.key);
    let id = ui.scope_id().with(("GLSL", starts_open));
    let mut is_open = ui.data(|data| data.get_temp(id)).unwrap_or(starts_open);
    let button = chip(ui, is_open, "GLSL").accessible_name(format!("GLSL of {}", formula.result.label));
    is_open ^= button.on_hover_text("The lines of the shader that work this out").clicked();
    ui.data_mut(|data| data.insert_temp(id, is_open));
    for (stage, lines) in ["Vertex shader", "Fragment shader"].into_iter().zip(stages) {
        if is_open && !lines.is_empty() {
            ui.label(RichText::new(stage).small().weak());
            let frame = egui::Frame::new().fill(colour(cx.theme.panel)).corner_radius(4).inner_margin(6);
            frame.show(ui, |ui| listing_ui(ui, cx.theme, &lines));
        }
    }
}

/// A line that is too long goes on under its own start.
fn listing_ui(ui: &mut Ui, theme: &Theme, lines: &[&str]) {
    ui.set_width(ui.available_width());
    let font = FontId::monospace((ui.available_width() / 27.0).clamp(11.0, 16.0).round());
    ui.spacing_mut().item_spacing.y = 1.0;
    for line in lines {
        let code = line.trim_start();
        ui.horizontal_top(|ui| {
            ui.add_space((line.len() - code.len()) as f32 * 0.3 * font.size);
            ui.add(Label::new(coloured(code, theme, &font)).wrap().selectable(true));
        });
    }
}

fn coloured(line: &str, theme: &Theme, font: &FontId) -> LayoutJob {
    let (mut rest, comment) = line.split_at(line.find("//").unwrap_or(line.len()));
    let mut job = LayoutJob::default();
    let mut append =
        |text, ink| job.append(text, 0.0, TextFormat::simple(font.clone(), colour(theme.ink(ink))));
    while let Some(first) = rest.chars().next() {
        let goes_on = |it: char| it.is_alphanumeric() || it == '_' || it == '.' && first.is_ascii_digit();
        let length = rest.find(|it| !goes_on(it)).unwrap_or(rest.len()).max(first.len_utf8());
        let (word, after) = rest.split_at(length);
        let ink = match word {
            _ if KEYWORDS.contains(&word) => Ink::Purple,
            _ if TYPES.contains(&word) => Ink::Green,
            _ if first.is_ascii_digit() => Ink::Orange,
            _ if first.is_alphabetic() && after.starts_with('(') => Ink::Blue,
            _ => Ink::Plain,
        };
        append(word, ink);
        rest = after;
    }
    append(comment, Ink::Muted);
    job
}
