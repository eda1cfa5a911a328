//! What each symbol in a formula stands for.

use egui::{Color32, FontId, Sense, Ui, WidgetInfo, accesskit::Role, vec2};

use super::terms::CardTerm;
use crate::{
    app::panel_context::PanelContext,
    formula::{Tree, name_tex},
    render::colour,
    schema::STEPS_PER_SECOND,
};

/// Puts the names of a formula's subjects in the place of `{1}`, `{2}` and `{3}`.
pub fn with_names(label: &str, subjects: &[String]) -> String {
    const UNNAMED: [&str; 3] = ["the body", "the other body", "the third body"];
    let first = (0..3).filter_map(|index| Some((label.find(["{1}", "{2}", "{3}"][index])?, index))).min();
    let Some((at, index)) = first else { return label.to_owned() };
    let name = subjects.get(index).map_or(UNNAMED[index], String::as_str);
    format!("{}{name}{}", &label[..at], with_names(&label[at + 3..], subjects))
}

pub fn legend_ui(ui: &mut Ui, cx: &mut PanelContext, tree: &Tree, terms: &[CardTerm]) {
    ui.spacing_mut().interact_size.y = 16.0;
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing = vec2(12.0, 1.0);
        for (index, term) in terms.iter().enumerate() {
            // The user's own slider is its own label.
            let needs_words = !term.symbol.is_empty() && term.symbol != name_tex(&term.label);
            if needs_words && terms[..index].iter().all(|earlier| earlier.term != term.term) {
                let ink = colour(cx.theme.ink(term.ink));
                entry_ui(ui, cx, term.symbol, ink, &term.label);
            }
        }
        if uses_step(tree) {
            let (ink, label) = (colour(cx.theme.text), format!("One step, 1/{STEPS_PER_SECOND} s"));
            entry_ui(ui, cx, r"\Delta t", ink, &label);
        }
    });
}

fn uses_step(tree: &Tree) -> bool {
    match tree {
        Tree::Apply(_, operands) => operands.iter().any(uses_step),
        _ => *tree == Tree::Step,
    }
}

/// A symbol and its meaning, which stay together when the line breaks.
fn entry_ui(ui: &mut Ui, cx: &mut PanelContext, tex: &str, ink: Color32, label: &str) {
    const SYMBOL_SIZE: f32 = 15.0;
    let (symbol, weak) = (cx.typesetter.layout(tex), ui.visuals().weak_text_color());
    let indent = symbol.width() * SYMBOL_SIZE + 5.0;
    let text = ui.painter().layout(
        label.to_owned(),
        FontId::proportional(12.0),
        weak,
        ui.max_rect().width() - indent,
    );
    let (rect, response) = ui.allocate_exact_size(text.size() + vec2(indent, 3.0), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("{tex} is {label}")));
    symbol.paint(ui.painter(), rect.min + vec2(0.0, 12.5), SYMBOL_SIZE, |_| ink);
    ui.painter().galley(rect.min + vec2(indent, 1.5), text, weak);
}

#[test]
fn other_braces_in_a_label_stay_text() {
    assert_eq!(with_names("{a} {2} on {1} {", &["{2}".to_owned()]), "{a} the other body on {2} {");
}
