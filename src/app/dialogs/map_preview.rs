//! Shows what an imported map will be, and asks what each of its symbols stands for.

use egui::{
    Color32, ColorImage, ComboBox, Label, Rect, RichText, ScrollArea, Sense, StrokeKind, TextureHandle,
    TextureOptions, Ui, Vec2, pos2, vec2,
};
use glam::{IVec2, ivec2};

use super::layout::{answer_buttons, large_dialog};
use crate::{
    app::{
        files::request::PendingOpen,
        request::Request,
        style::GAP,
        widgets::{announce, caption, chip, clipped_ui, right_to_left, sentence_case},
    },
    lab::{ImportFormat, MapFormat, MapSource},
    labs,
    preset::{MapImport, Meaning},
    render,
    schema::{Grid, Rgb},
    session::Session,
};

const ROW: f32 = 26.0;
const LEGEND_WIDTH: f32 = 300.0;

pub struct MapPreviewDialog {
    import: MapImport,
    refusal: Option<String>,
    /// With the symbol that it picks out, if any. It is dropped when the legend changes.
    preview: Option<(Option<usize>, TextureHandle)>,
}

impl MapPreviewDialog {
    pub fn new(import: MapImport, refusal: Option<String>) -> Self {
        Self { import, refusal, preview: None }
    }

    pub fn ui(mut self: Box<Self>, ui: &mut Ui, requests: &mut Vec<Request>) -> Option<Box<Self>> {
        let name = self.import.path.file_name().unwrap_or_default().to_string_lossy();
        let name: String = name.chars().take(40).collect();
        let area = large_dialog(ui, &format!("Import {name}"), vec2(860.0, 440.0));
        let (left, right) = area.split_left_right_at_x(area.right() - LEGEND_WIDTH.min(0.65 * area.width()));
        let pointed = self.legend_ui(&mut clipped_ui(ui, "legend", right));
        let mut side = clipped_ui(ui, "preview", left.with_max_x(left.right() - 2.0 * GAP));
        self.labs_ui(&mut side, requests);
        self.preview_ui(&mut side, pointed);
        let label = match &self.refusal {
            Some(cause) => {
                RichText::new(format!("Not imported: {cause}.")).color(ui.visuals().error_fg_color)
            }
            None => RichText::new("Check what each symbol stands for. A question mark shows a guess."),
        };
        announce(&ui.add(Label::new(label).wrap()));
        match answer_buttons(ui, &[(true, "Import"), (false, "Cancel")]) {
            None => {}
            Some(false) => return None,
            Some(true) => match self.import.preset() {
                Ok(preset) => {
                    requests
                        .push(Request::Open(PendingOpen::Import(Box::new(Session::unsaved(preset.into())))));
                    return None;
                }
                Err(cause) => self.refusal = Some(cause),
            },
        }
        Some(self)
    }

    /// The labs that could take the same file.
    fn labs_ui(&self, ui: &mut Ui, requests: &mut Vec<Request>) {
        let is_picture = matches!(self.import.map.source, MapSource::Picture(_));
        ui.horizontal_wrapped(|ui| {
            for &lab in labs::ALL {
                let is_chosen = lab == self.import.base().setup.lab;
                if let Some(ImportFormat::Map(format)) = lab.import_format()
                    && (is_picture || !format.keeps_picture)
                    && chip(ui, is_chosen, lab.info().title).clicked()
                    && !is_chosen
                {
                    requests.push(Request::PreviewMap(self.import.path.clone(), lab));
                }
            }
            let IVec2 { x, y } = self.import.map.size;
            ui.weak(format!("{x} × {y}"));
        });
    }

    /// Returns the symbol that the pointer is over.
    fn legend_ui(&mut self, ui: &mut Ui) -> Option<usize> {
        ui.horizontal(|ui| {
            caption(ui, "Symbol");
            right_to_left(ui, |ui| caption(ui, "Stands for"));
        });
        let mut pointed = None;
        ui.spacing_mut().item_spacing.y = 2.0;
        ScrollArea::vertical().auto_shrink(false).show_rows(ui, ROW, self.import.legend.len(), |ui, rows| {
            for index in rows {
                let size = vec2(ui.available_width() - GAP, ROW);
                let row = ui.allocate_ui(size, |ui| right_to_left(ui, |ui| self.symbol_ui(ui, index)));
                pointed = pointed.or(ui.rect_contains_pointer(row.response.rect).then_some(index));
            }
        });
        pointed
    }

    /// From right to left.
    fn symbol_ui(&mut self, ui: &mut Ui, index: usize) {
        let (symbol, roles) = (&self.import.map.symbols[index], self.import.format.roles);
        let Meaning { role, is_clear } = self.import.legend[index];
        let mut chosen = None;
        let text = sentence_case(roles[role].key) + if is_clear { "" } else { " ?" };
        let list = ComboBox::from_id_salt(index).width(92.0).selected_text(text).show_ui(ui, |ui| {
            for (option, it) in roles.iter().enumerate() {
                if ui.selectable_label(option == role, sentence_case(it.key)).clicked() {
                    chosen = Some(option);
                }
            }
        });
        list.response.accessible_name(format!("What {} stands for", symbol.name));
        swatch(ui, roles[role].colour);
        ui.weak(format!("× {}", symbol.cells.len()));
        ui.with_layout(egui::Layout::left_to_right(egui::Align::Center), |ui| {
            symbol.colour.into_iter().for_each(|colour| swatch(ui, colour));
            ui.add(Label::new(RichText::new(&symbol.name).monospace()).truncate());
        });
        if let Some(role) = chosen {
            self.choose(index, role);
        }
    }

    fn choose(&mut self, symbol: usize, role: usize) {
        if self.import.format.roles[role].is_unique {
            let others = self.import.legend.iter_mut().filter(|other| other.role == role);
            others.for_each(|other| other.role = MapFormat::OPEN);
        }
        self.import.legend[symbol] = Meaning { role, is_clear: true };
        (self.preview, self.refusal) = (None, None);
    }

    /// A click on a cell gives its symbol the other of the two main roles.
    fn preview_ui(&mut self, ui: &mut Ui, pointed: Option<usize>) {
        ui.weak("Click in the preview to change what a symbol stands for.");
        let (room, size) = (ui.available_rect_before_wrap(), self.import.map.size);
        let scale = (room.size() / vec2(size.x as f32, size.y as f32)).min_elem().max(0.0);
        let rect = Rect::from_center_size(room.center(), vec2(size.x as f32, size.y as f32) * scale);
        let response = ui.allocate_rect(rect, Sense::click()).accessible_name("Preview of the map");
        if let Some(at) = response.interact_pointer_pos().filter(|_| response.clicked()) {
            let at = (at - rect.min) / scale;
            let cell = ivec2(at.x as i32, at.y as i32).clamp(IVec2::ZERO, size - 1);
            let cell = (cell.x + cell.y * size.x) as u32;
            if let Some(index) =
                self.import.map.symbols.iter().rposition(|symbol| symbol.cells.contains(&cell))
            {
                let is_open = self.import.legend[index].role == MapFormat::OPEN;
                self.choose(index, if is_open { MapFormat::SOLID } else { MapFormat::OPEN });
            }
        }
        let (_, texture) = match self.preview.take().filter(|(shown, _)| *shown == pointed) {
            Some(preview) => self.preview.insert(preview),
            None => {
                let options =
                    TextureOptions { minification: egui::TextureFilter::Linear, ..TextureOptions::NEAREST };
                let texture = ui.ctx().load_texture("map preview", self.picture(pointed), options);
                self.preview.insert((pointed, texture))
            }
        };
        ui.painter().image(
            texture.id(),
            rect,
            Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)),
            Color32::WHITE,
        );
        ui.painter().rect_stroke(rect, 0.0, ui.visuals().window_stroke, StrokeKind::Outside);
    }

    /// Each cell in its role's colour, or in its own if the lab keeps that.
    fn picture(&self, pointed: Option<usize>) -> ColorImage {
        const LARGEST: f64 = 1024.0;
        const PICKED_OUT: Color32 = Color32::from_rgb(0xff, 0x2f, 0xb4);
        let (format, imported) = (self.import.format, self.import.cells());
        let mut by_letter = [Color32::BLACK; 256];
        format
            .roles
            .iter()
            .for_each(|role| by_letter[usize::from(role.letter)] = render::colour(role.colour));
        let mut colours: Vec<Color32> =
            imported.cells.values().iter().map(|&it| by_letter[usize::from(it)]).collect();
        if let MapSource::Picture(pixels) = &imported.source
            && format.keeps_picture
        {
            for ((colour, &[r, g, b, _]), &letter) in
                colours.iter_mut().zip(pixels.values()).zip(imported.cells.values())
            {
                if letter == format.roles[MapFormat::SOLID].letter {
                    *colour = Color32::from_rgb(r, g, b);
                }
            }
        }
        for &cell in pointed.iter().flat_map(|&index| &self.import.map.symbols[index].cells) {
            colours[cell as usize] = colours[cell as usize].lerp_to_gamma(PICKED_OUT, 0.6);
        }
        let size = imported.cells.size();
        let shrunk = (size.as_dvec2() * (LARGEST / f64::from(size.max_element())).min(1.0)).ceil().as_ivec2();
        let picture = Grid::from_rows(size, colours).resized(shrunk);
        ColorImage::new([shrunk.x as usize, shrunk.y as usize], picture.values().to_vec())
    }
}

fn swatch(ui: &mut Ui, colour: Rgb) {
    let (rect, _) = ui.allocate_exact_size(Vec2::splat(14.0), Sense::hover());
    ui.painter().rect(
        rect,
        3.0,
        render::colour(colour),
        (1.0, ui.visuals().weak_text_color()),
        StrokeKind::Outside,
    );
}
