//! A lesson's slides as a list: click one to open it, or drag it to another place.

use egui::{Atom, Button, ScrollArea, Sense, Stroke, Ui, vec2};

use crate::{
    app::{command::Command, panel_context::PanelContext, style::GAP, widgets::collapsing_row},
    preset::Preset,
    render::colour,
};

const TALLEST: f32 = 200.0;

#[derive(Default)]
pub struct SlideList {
    is_open: bool,
    /// The open slide's id and place, when the list was last drawn.
    shown: Option<(u64, usize)>,
}

/// The place that a dragged row came from.
struct DraggedSlide(usize);

impl SlideList {
    pub fn ui(&mut self, ui: &mut Ui, cx: &mut PanelContext) {
        let (document, place) = (cx.session.document(), cx.session.slide());
        if cx.presenting || document.lesson.is_none() {
            return;
        }
        let slide = &document.slides[place];
        let has_moved = self.shown.replace((slide.id, place)) != Some((slide.id, place));
        // A slide that has just been added is shown in its place.
        self.is_open |= has_moved && slide.as_set.is_none();
        let (count, was_open) = (document.slides.len().to_string(), self.is_open);
        self.is_open ^= collapsing_row(ui, was_open, "Slides", (&count, colour(cx.theme.muted))).clicked();
        if !self.is_open {
            return;
        }
        ScrollArea::vertical().id_salt("slides").max_height(TALLEST).min_scrolled_height(TALLEST).show(
            ui,
            |ui| {
                ui.spacing_mut().item_spacing.y = 0.0;
                (0..cx.session.document().slides.len())
                    .for_each(|index| row(ui, cx, index, has_moved || !was_open));
            },
        );
        ui.horizontal_wrapped(|ui| {
            ui.spacing_mut().item_spacing.x = GAP / 2.0;
            for (command, glyph) in [
                (Command::AddSlide, "+"),
                (Command::DuplicateSlide, "❐"),
                (Command::EditPreset, "✎"),
                (Command::MoveSlideEarlier, "↑"),
                (Command::MoveSlideLater, "↓"),
                (Command::DeleteSlide, "×"),
            ] {
                cx.command_glyph(ui, command, glyph);
            }
        });
        ui.separator();
    }
}

fn row(ui: &mut Ui, cx: &mut PanelContext, index: usize, scrolls_to_open: bool) {
    let (preset, is_open) = (&cx.session.document().slides[index].preset, index == cx.session.slide());
    let title = Some(preset.presentation.title.as_str()).filter(|title| !title.is_empty());
    let label = format!("{}. {}", index + 1, title.unwrap_or(preset.setup.lab.info().title));
    let button = Button::selectable(is_open, (label.as_str(), Atom::grow(), progress(preset)));
    let button = button.truncate().sense(Sense::click_and_drag()).min_size(vec2(ui.available_width(), 0.0));
    let response = ui.add(button).accessible_name(label);
    if is_open && scrolls_to_open {
        response.scroll_to_me(None);
    }
    response.dnd_set_drag_payload(DraggedSlide(index));
    if let Some(dragged) = response.dnd_hover_payload::<DraggedSlide>().filter(|dragged| dragged.0 != index) {
        let y = if dragged.0 < index { response.rect.bottom() - 1.0 } else { response.rect.top() + 1.0 };
        ui.painter().hline(response.rect.x_range(), y, Stroke::new(2.0, ui.visuals().text_color()));
        if response.dnd_release_payload::<DraggedSlide>().is_some()
            && dragged.0 < cx.session.document().slides.len()
        {
            cx.session.move_slide(dragged.0, index);
        }
    } else if response.clicked() && !is_open {
        cx.session.switch_slide(index);
    }
}

/// How many of a slide's questions have a reply, once any has.
fn progress(preset: &Preset) -> String {
    let questions = &preset.worksheet.questions;
    match questions.iter().filter(|question| question.has_reply()).count() {
        0 => String::new(),
        replied => format!("{replied}/{}", questions.len()),
    }
}
