//! Small pieces that several panels use.

pub mod bidi;
pub mod formula_editor;
pub mod formula_layout;
pub mod markdown;
mod outline;
mod paragraph;
pub mod parameter_control;
pub mod text_table;
pub mod toast;
pub mod typeset;
pub mod value_field;

use std::time::Duration;

use egui::{
    Align, Align2, Button, Color32, FontId, Layout, ProgressBar, Rect, Response, RichText, ScrollArea, Sense,
    Shape, Ui, UiBuilder, Vec2, WidgetInfo,
    accesskit::{Live, Role},
    menu::{MenuButton, MenuConfig},
    vec2,
};

use super::style::{self, CONTROL_HEIGHT, GAP};
use crate::{
    draw::Theme,
    render::{BOLD, colour},
};

pub fn bold(text: impl Into<String>) -> RichText {
    RichText::new(text).family(BOLD.clone())
}

/// The small capitals over a part of a panel.
pub fn caption(ui: &mut Ui, text: &str) -> Response {
    ui.add(egui::Label::new(bold(text.to_uppercase()).size(11.0).extra_letter_spacing(0.6).weak()).truncate())
}

/// A `Ui` whose content cannot push the panel around it wider or taller.
pub fn clipped_ui(ui: &mut Ui, name: &str, rect: Rect) -> Ui {
    let mut inner =
        ui.new_child(UiBuilder::new().id_salt(name).max_rect(rect).layout(Layout::top_down(Align::Min)));
    inner.set_clip_rect(rect.expand(GAP / 2.0).intersect(ui.clip_rect()));
    inner
}

/// A text field's background that shows on a card too.
pub fn field_colour(ui: &Ui) -> Color32 {
    ui.visuals().widgets.inactive.bg_fill
}

pub fn right_to_left<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    ui.with_layout(Layout::right_to_left(Align::Center), content).inner
}

/// A button that shows a glyph, and has words for those who cannot see it.
pub fn glyph_button(ui: &mut Ui, glyph: &str, name: &str) -> Response {
    let padding = std::mem::take(&mut ui.spacing_mut().button_padding);
    let response = ui.add(Button::new(glyph).small().frame_when_inactive(false).min_size(Vec2::splat(20.0)));
    ui.spacing_mut().button_padding = padding;
    response.accessible_name(name).on_hover_text(name)
}

/// Has a screen reader say a label when it appears or changes.
pub fn announce(label: &Response) {
    label.ctx.accesskit_node_builder(label.id, |node| node.set_live(Live::Polite));
}

/// A label for screen readers alone, for text that is painted at `place`.
pub fn spoken_label(ui: &Ui, name: &str, place: egui::Pos2, text: impl Fn() -> String) -> Response {
    let response =
        ui.interact(Rect::from_min_size(place, Vec2::splat(1.0)), ui.scope_id().with(name), Sense::hover());
    response.widget_info(|| WidgetInfo::labeled(Role::Label, true, text()));
    response
}

/// One of several options, or a shortcut to a value.
pub fn chip(ui: &mut Ui, selected: bool, text: &str) -> Response {
    ui.add(Button::new(RichText::new(text).size(12.5)).selected(selected).small().min_size(vec2(0.0, 22.0)))
}

/// A menu that scrolls where the window is too low for it.
pub fn menu(ui: &mut Ui, button: Button, content: impl FnOnce(&mut Ui)) -> Response {
    MenuButton::from_button(button).ui(ui, |ui| within_screen(ui, content)).0
}

/// A menu that stays open while things are ticked in it.
pub fn sticky_menu(ui: &mut Ui, label: &str, content: impl FnOnce(&mut Ui)) -> Response {
    let config = MenuConfig::new().close_behavior(egui::PopupCloseBehavior::CloseOnClickOutside);
    MenuButton::new(label).config(config).ui(ui, |ui| within_screen(ui, content)).0
}

/// The most that a menu or a dialog can hold, inside its frame.
pub fn screen_room(context: &egui::Context) -> Vec2 {
    (context.content_rect().size() - vec2(44.0, 84.0)).max(Vec2::splat(60.0))
}

/// The content of a menu or a dialog. On a small screen it scrolls, so that none of it is out of reach.
pub fn within_screen<R>(ui: &mut Ui, content: impl FnOnce(&mut Ui) -> R) -> R {
    if !style::is_compact(ui.ctx()) {
        return content(ui);
    }
    let room = screen_room(ui.ctx());
    let area = ScrollArea::both().max_width(room.x).max_height(room.y).min_scrolled_height(room.y);
    // The scroll bar must not take any of the width.
    ui.spacing_mut().scroll.floating_allocated_width = 0.0;
    area.show(ui, content).inner
}

/// Sets a dialog's width, as far as the window allows.
pub fn set_dialog_width(ui: &mut Ui, wanted: f32) {
    ui.set_width(wanted.min(screen_room(ui.ctx()).x));
}

/// `first_person` as "First person". A word with no vowel, such as `trs`, is an abbreviation.
pub fn sentence_case(key: &str) -> String {
    const PROPER: [&str; 3] = ["CPU", "OpenGL", "Euler"];
    let spelled = |word: &str| match PROPER.iter().find(|name| name.eq_ignore_ascii_case(word)) {
        Some(name) => (*name).to_owned(),
        // Initials, such as TRS.
        None if !word.contains(['a', 'e', 'i', 'o', 'u', 'y']) => word.to_uppercase(),
        None => word.to_owned(),
    };
    let words = key.split('_').map(spelled).collect::<Vec<_>>().join(" ").replace("semi ", "semi-");
    let mut letters = words.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// A row that folds what is under it, with a note at its right end. Returns it, to be asked for clicks.
pub fn collapsing_row(ui: &mut Ui, open: bool, title: &str, note: (&str, Color32)) -> Response {
    const INDENT: f32 = 16.0;
    const SECOND_LINE: f32 = 16.0;
    let font = if open { FontId::new(14.0, BOLD.clone()) } else { FontId::proportional(14.0) };
    let (width, note) = (
        ui.available_width(),
        ui.painter().layout_no_wrap(note.0.to_owned(), FontId::proportional(12.5), note.1),
    );
    let title_width =
        ui.painter().layout_no_wrap(title.to_owned(), font.clone(), Color32::PLACEHOLDER).size().x;
    // A note that once needed a line of its own keeps it, so that changing digits move nothing.
    let has_second_line = ui.data_mut(|data| {
        let needed = data.get_temp_mut_or_default::<bool>(ui.scope_id().with((title, open, width as u32)));
        *needed |= !note.is_empty() && INDENT + title_width + GAP + note.size().x > width;
        *needed
    });
    let height = CONTROL_HEIGHT + if has_second_line { SECOND_LINE } else { 0.0 };
    let (rect, response) = ui.allocate_exact_size(vec2(width, height), Sense::click());
    response.widget_info(|| WidgetInfo::selected(Role::Button, true, open, title));
    let (painter, visuals) = (ui.painter_at(rect.expand(GAP / 2.0)), ui.visuals());
    if response.hovered() || response.has_focus() {
        painter.rect_filled(
            rect.expand2(vec2(GAP / 2.0, 0.0)),
            style::ROUNDING,
            visuals.widgets.inactive.bg_fill,
        );
    }
    let first_line = rect.with_max_y(rect.top() + CONTROL_HEIGHT);
    let centre = first_line.left_center() + vec2(5.0, 0.0);
    let turn = |corner: Vec2| centre + if open { vec2(-corner.y, corner.x) } else { corner };
    let triangle = [vec2(-2.5, -4.0), vec2(3.5, 0.0), vec2(-2.5, 4.0)].map(turn);
    painter.add(Shape::convex_polygon(triangle.into(), visuals.weak_text_color(), egui::Stroke::NONE));
    let end = rect.right_bottom() - vec2(0.0, CONTROL_HEIGHT / 2.0);
    painter.galley(Align2::RIGHT_CENTER.anchor_size(end, note.size()).min, note, Color32::PLACEHOLDER);
    paint_truncated(ui, first_line.with_min_x(rect.left() + INDENT), title, font);
    response
}

/// One line from the left of `room`, cut short where that ends.
pub fn paint_truncated(ui: &Ui, room: Rect, text: &str, font: FontId) {
    let ink = ui.visuals().text_color();
    let mut job = egui::text::LayoutJob::simple_singleline(text.to_owned(), font, ink);
    job.wrap = egui::text::TextWrapping::truncate_at_width(room.width());
    let galley = ui.painter().layout_job(job);
    ui.painter().galley(room.left_center() - vec2(0.0, galley.size().y / 2.0), galley, ink);
}

pub fn set_listed<T: PartialEq>(list: &mut Vec<T>, item: T, listed: bool) {
    list.retain(|other| *other != item);
    list.extend(listed.then_some(item));
}

/// A checkbox for whether `item` is in `list`.
pub fn list_checkbox<T: PartialEq>(ui: &mut Ui, label: &str, list: &mut Vec<T>, item: T) -> Response {
    let mut listed = list.contains(&item);
    let response = ui.checkbox(&mut listed, label);
    if response.changed() {
        set_listed(list, item, listed);
    }
    response
}

/// A card at the top of the viewport, where there is seldom anything to see, `lowered` points further down.
pub fn floating_card(
    ui: &Ui,
    name: &str,
    viewport: Rect,
    lowered: f32,
    theme: &Theme,
    content: impl FnOnce(&mut Ui),
) {
    let area = egui::Area::new(egui::Id::unique(name)).pivot(Align2::CENTER_TOP).fade_in(false);
    area.fixed_pos(viewport.center_top() + vec2(0.0, crate::render::READOUTS_HEIGHT + GAP + lowered)).show(
        ui.ctx(),
        |ui| {
            ui.set_max_width((viewport.width() - 6.0 * GAP).max(100.0));
            style::card(theme).stroke((1.0, colour(theme.accent))).show(ui, content);
        },
    );
}

/// A bar with a Cancel button. Returns whether that was clicked.
pub fn progress_row(ui: &mut Ui, label: &str, fraction: f32) -> bool {
    ui.ctx().request_repaint_after(Duration::from_millis(100));
    ui.horizontal(|ui| {
        // The default colour suits only the filled part of the bar.
        let text = RichText::new(label).color(ui.visuals().strong_text_color());
        ui.add(
            ProgressBar::new(fraction)
                .desired_width(240.0_f32.min(screen_room(ui.ctx()).x - 110.0))
                .text(text),
        )
        .accessible_name(label);
        ui.button("Cancel").clicked()
    })
    .inner
}
