//! The editor's page for the title, the notes and how the slide starts.

use egui::{ComboBox, TextEdit, Ui};

use crate::{
    app::{
        style::GAP,
        widgets::{
            caption, markdown,
            typeset::Typesetter,
            value_field::{ValueField, error_label},
        },
    },
    preset::Presentation,
    schema::{Declared, Field},
    session::Session,
    simulation::Setup,
};

/// In a narrower dialog the preview goes under the text.
const WIDTH_FOR_COLUMNS: f32 = 560.0;

pub fn notes_page(ui: &mut Ui, session: &mut Session, typesetter: &mut Typesetter) {
    let mut preview = |ui: &mut Ui, session: &Session| {
        caption(ui, "As students see it");
        ui.spacing_mut().item_spacing.y = GAP;
        markdown::show(ui, typesetter, &session.presentation().notes, 15.0);
    };
    if ui.available_width() < WIDTH_FOR_COLUMNS {
        fields(ui, session);
        return preview(ui, session);
    }
    ui.spacing_mut().item_spacing.x *= 2.0;
    ui.columns_const(|[left, right]| {
        left.spacing_mut().item_spacing.x /= 2.0;
        left.vertical(|ui| fields(ui, session));
        right.vertical(|ui| preview(ui, session));
    });
}

fn fields(ui: &mut Ui, session: &mut Session) {
    let mut presentation = session.presentation().clone();
    let line = |ui: &mut Ui, name: &str, text: &mut String| {
        caption(ui, name);
        ui.add(TextEdit::singleline(text).desired_width(f32::INFINITY)).accessible_name(name).changed()
    };
    if let Some(mut title) = session.document().lesson.clone()
        && line(ui, "Lesson title", &mut title)
    {
        session.retitle_lesson(title);
    }
    line(ui, "Title", &mut presentation.title);
    caption(ui, "Notes, in Markdown");
    let notes = TextEdit::multiline(&mut presentation.notes)
        .hint_text(r"**Bold**, lists, tables and $\frac{1}{2}mv^2$");
    ui.add(notes.desired_width(f32::INFINITY).desired_rows(11)).accessible_name("Notes");
    ui.horizontal_wrapped(|ui| tool_choice(ui, session, &mut presentation.tool));
    session.edit("presentation", |preset| preset.presentation = presentation).expect("words break nothing");

    let row = ui.horizontal_wrapped(|ui| {
        let timing = timing_fields(ui, session);
        ui.label("Seed");
        let current = session.preset().setup.seed.to_string();
        let typed = ValueField { name: "Seed".to_owned(), current, hint: "", width: 56.0 }.show(ui);
        let seed = typed.map(|text| Setup::SEED.parse(&text));
        let set = |seed: f64| session.edit("seed", |preset| preset.setup.seed = seed as u64);
        seed.map(|seed| seed.and_then(set)).or(timing)
    });
    error_label(ui, ui.scope_id(), row.inner);
}

fn tool_choice(ui: &mut Ui, session: &Session, chosen: &mut Option<String>) {
    let tools: Vec<_> = session.info().run_tools().collect();
    let label =
        tools.iter().find(|tool| chosen.as_deref() == Some(tool.key)).map_or("None", |tool| tool.label);
    ui.label("Tool in hand in Present");
    let menu = ComboBox::from_id_salt("tool").selected_text(label).show_ui(ui, |ui| {
        ui.selectable_value(chosen, None, "None");
        tools.iter().for_each(|tool| _ = ui.selectable_value(chosen, Some(tool.key.to_owned()), tool.label));
    });
    menu.response.accessible_name("Tool in hand");
}

/// Whether the slide opens paused, and when it stops. Returns the outcome of a change, if there was one.
pub fn timing_fields(ui: &mut Ui, session: &mut Session) -> Option<Result<(), String>> {
    let Presentation { mut paused, pause_at, .. } = *session.presentation();
    let toggled = ui.checkbox(&mut paused, "Open paused").changed();
    ui.label("Stop at (s)");
    match time_field(ui, "Stop at", "never", pause_at) {
        Some(time) => {
            Some(time.and_then(|time| session.edit("stop", |preset| preset.presentation.pause_at = time)))
        }
        None => toggled.then(|| session.edit("paused", |preset| preset.presentation.paused = paused)),
    }
}

/// Returns the time once one is entered. An empty field gives none.
pub fn time_field(
    ui: &mut Ui,
    name: &str,
    hint: &'static str,
    time: Option<f64>,
) -> Option<Result<Option<f64>, String>> {
    let field = &Presentation::FIELDS[Field::find(Presentation::FIELDS, "pause_at").expect("it is declared")];
    let current = time.map_or_else(String::new, |time| time.to_string());
    let text = ValueField { name: name.to_owned(), current, hint, width: 56.0 }.show(ui)?;
    Some((!text.trim().is_empty()).then(|| field.parse(&text)).transpose())
}
