//! Every lab, preset and lesson as a card with its picture, by topic and with a search.

mod card;
mod catalogue;
mod thumbnails;

use egui::{ComboBox, Id, Key, Layout, Modifiers, Rect, ScrollArea, TextEdit, Ui, vec2};

use self::{
    catalogue::{Catalogue, GalleryFilter},
    thumbnails::Thumbnails,
};
use super::layout::{close_button, large_dialog};
use crate::{
    app::{
        files::request::PendingOpen,
        request::Request,
        style::GAP,
        widgets::{self, bold},
    },
    draw::Theme,
    lab::AnyLab,
    preset::builtin::{self, Builtin},
    session::Session,
};

const MENU_WIDTH: f32 = 190.0;
/// In a narrower gallery the menu is a drop-down list.
const WIDTH_FOR_MENU: f32 = 640.0;
const ROW_HEIGHT: f32 = 28.0;

pub struct Gallery {
    /// The choice becomes a slide of the open document, and does not replace it.
    adds_a_slide: bool,
    catalogue: Catalogue,
    filters: Vec<GalleryFilter>,
    filter: GalleryFilter,
    query: String,
    thumbnails: Thumbnails,
    has_been_shown: bool,
    /// The card that last had the focus. One that takes it is scrolled into view.
    focused: Option<Id>,
}

impl Gallery {
    /// `lab` is the open one, which gets a place in the menu.
    pub fn new(lab: &'static dyn AnyLab, adds_a_slide: bool) -> Box<Self> {
        let kinds = [GalleryFilter::All, GalleryFilter::Lessons, GalleryFilter::Lab(lab)];
        Box::new(Self {
            adds_a_slide,
            catalogue: Catalogue::new(),
            filters: kinds.into_iter().chain(builtin::topics().map(GalleryFilter::Topic)).collect(),
            filter: GalleryFilter::All,
            query: String::new(),
            thumbnails: Thumbnails::default(),
            has_been_shown: false,
            focused: None,
        })
    }

    pub fn ui(
        mut self: Box<Self>,
        ui: &mut Ui,
        session: &mut Session,
        theme: &'static Theme,
        requests: &mut Vec<Request>,
    ) -> Option<Box<Self>> {
        let heading = if self.adds_a_slide { "Add a slide" } else { "Labs, presets and lessons" };
        let mut room = large_dialog(ui, heading, vec2(1320.0, 820.0));
        if room.width() < WIDTH_FOR_MENU {
            self.drop_down(&mut widgets::clipped_ui(ui, "topics", take_row(&mut room)));
        } else {
            self.menu(&mut widgets::clipped_ui(ui, "topics", room.with_max_x(room.left() + MENU_WIDTH)));
            room.min.x += MENU_WIDTH + 2.0 * GAP;
        }
        let key = self.search_field(&mut widgets::clipped_ui(ui, "search", take_row(&mut room)));
        let chosen = ScrollArea::vertical()
            .id_salt((self.filter.title(), &self.query))
            .auto_shrink(false)
            .show(&mut widgets::clipped_ui(ui, "cards", room), |ui| self.cards(ui, theme, key))
            .inner;
        let closed = close_button(ui, "Close");
        match chosen {
            Some(chosen) if self.adds_a_slide => session.insert_slides(&chosen.document()),
            Some(chosen) => requests.push(Request::Open(PendingOpen::Builtin(chosen.document()))),
            None => return (!closed).then_some(self),
        }
        None
    }

    fn menu(&mut self, ui: &mut Ui) {
        ScrollArea::vertical().show(ui, |ui| {
            ui.with_layout(Layout::top_down_justified(egui::Align::Min), |ui| self.filter_buttons(ui));
        });
    }

    fn drop_down(&mut self, ui: &mut Ui) {
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        let list = ComboBox::from_id_salt("topic").width(ui.available_width()).height(f32::INFINITY);
        list.selected_text(self.filter.title())
            .show_ui(ui, |ui| self.filter_buttons(ui))
            .response
            .accessible_name("Topic");
    }

    fn filter_buttons(&mut self, ui: &mut Ui) {
        ui.spacing_mut().item_spacing.y = 2.0;
        ui.spacing_mut().interact_size.y = ROW_HEIGHT;
        for &filter in &self.filters {
            let button = ui.selectable_label(self.filter == filter, filter.title());
            if button.accessible_name(format!("Show {}", filter.title())).clicked() {
                self.filter = filter;
                self.query.clear();
            }
            if matches!(filter, GalleryFilter::Lab(_)) {
                ui.separator();
            }
        }
    }

    /// Returns Enter or the down arrow, if one was pressed in it.
    fn search_field(&mut self, ui: &mut Ui) -> Option<Key> {
        let field = TextEdit::singleline(&mut self.query)
            .hint_text("Search, such as: pendulum, friction, matrix")
            .return_key(None)
            .margin(vec2(GAP, 6.0))
            .desired_width(f32::INFINITY);
        let field = ui.add(field).accessible_name("Search");
        if field.changed() {
            self.filter = GalleryFilter::All;
        }
        // On a touch screen, the keyboard that comes with the focus would cover the pictures.
        if !ui.is_sizing_pass()
            && !std::mem::replace(&mut self.has_been_shown, true)
            && !ui.input(|input| input.has_touch_screen())
        {
            field.request_focus();
        }
        let has_focus = field.has_focus();
        self.focused.take_if(|_| has_focus);
        let was_pressed =
            |key: &Key| has_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, *key));
        [Key::Enter, Key::ArrowDown].into_iter().find(was_pressed)
    }

    /// `key` comes from the search field, and is for the first card. Returns the preset that was chosen.
    fn cards(&mut self, ui: &mut Ui, theme: &'static Theme, mut key: Option<Key>) -> Option<Builtin> {
        let groups = self.catalogue.groups(self.filter, &self.query);
        if groups.is_empty() {
            widgets::announce(&ui.weak("Nothing has all of these words."));
        }
        let (columns, size) = card::grid(ui.available_width() - GAP / 2.0);
        let (view, mut chosen, mut undrawn) = (ui.clip_rect(), None, Vec::new());
        ui.spacing_mut().item_spacing = egui::Vec2::splat(card::SPACING);
        for (heading, entries) in groups {
            ui.label(bold(heading).size(15.0));
            for row in entries.chunks(columns) {
                ui.horizontal(|ui| {
                    for entry in row {
                        let picture = thumbnails::get(ui.ctx(), &entry.preset, theme);
                        let card = card::show(ui, entry, picture.as_ref(), size, theme);
                        match key.take() {
                            Some(Key::Enter) if !self.query.trim().is_empty() => {
                                chosen = Some(entry.preset.clone())
                            }
                            Some(_) => card.request_focus(),
                            None if card.clicked() => chosen = Some(entry.preset.clone()),
                            None => {}
                        }
                        if card.has_focus() && self.focused.replace(card.id) != Some(card.id) {
                            ui.scroll_to_rect(card.rect.expand(4.0 * GAP), None);
                        }
                        let distance = view.distance_to_pos(card.rect.center());
                        undrawn.extend(
                            (picture.is_none() && distance < view.height())
                                .then_some((distance, &entry.preset)),
                        );
                    }
                });
            }
        }
        let nearest = undrawn.into_iter().min_by(|a, b| a.0.total_cmp(&b.0));
        self.thumbnails.draw_next(ui.ctx(), nearest.map(|(_, preset)| preset), theme);
        chosen
    }
}

/// Cuts a row of controls off the top.
fn take_row(room: &mut Rect) -> Rect {
    let row = room.with_max_y(room.top() + ROW_HEIGHT);
    room.min.y += ROW_HEIGHT + 1.5 * GAP;
    row
}
