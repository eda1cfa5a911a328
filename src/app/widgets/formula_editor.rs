//! A field for typing a formula. It completes names, marks a slip in place, and passes on only what parses.

use std::ops::Range;

use egui::{
    FontId, Id, Key, Label, Modifiers, RichText, Sense, Stroke, TextEdit, TextFormat, Ui, WidgetInfo,
    accesskit::Role,
    text::{CCursor, CCursorRange, LayoutJob},
    vec2,
};

use super::{chip, field_colour, formula_layout::FormulaLayout, typeset::Typesetter};
use crate::{
    draw::Theme,
    formula::{Expression, FUNCTIONS, FormulaError, MAX_LENGTH, Scope, Worked, is_free_name, is_name_part},
    render::colour,
    schema::{Hidden, Series},
};

const MOST_COMPLETIONS: usize = 6;

pub struct FormulaEditor<'a> {
    /// For screen readers.
    pub name: &'a str,
    /// The formula that is running.
    pub current: &'a str,
    /// Shown while it is empty.
    pub hint: &'a str,
    pub scope: &'a Scope,
    /// What the formula gives.
    pub result: &'a Series,
    /// Whether an unknown name may become a slider.
    pub offers_slider: bool,
}

/// What has been typed, for as long as it may differ from the running formula.
#[derive(Clone, Default)]
struct TypedText {
    text: String,
    /// The running formula as it was last seen. If that changes by other means, such as an undo, the draft goes.
    current: String,
    /// The text that was last passed on, and why it was refused.
    tried: Option<(String, Option<String>)>,
    /// In bytes.
    cursor: usize,
}

pub struct EditorResponse {
    pub id: Id,
    /// The unknown name that the person wants a slider for.
    pub new_slider: Option<String>,
    /// Whether what is typed is not what is running.
    pub has_slip: bool,
    /// Whether Enter was pressed on a good formula.
    pub entered: bool,
}

impl FormulaEditor<'_> {
    /// `commit` is given the text whenever it parses or is empty, and may refuse it.
    pub fn show(&self, ui: &mut Ui, commit: impl FnOnce(&str) -> Result<(), String>) -> EditorResponse {
        let (id, pass) = (ui.scope_id().with(self.name), ui.ctx().cumulative_pass_nr());
        // A draft lasts only while its editor is shown.
        let kept = ui
            .data_mut(|data| data.remove_temp::<(TypedText, u64)>(id))
            .filter(|(_, shown)| shown + 1 >= pass);
        let mut draft = kept.map(|(draft, _)| draft).unwrap_or_default();
        if draft.current != self.current && draft.text != self.current {
            draft = TypedText { text: self.current.to_owned(), ..TypedText::default() };
        }
        draft.current = self.current.to_owned();

        let had_focus = ui.memory(|memory| memory.has_focus(id));
        let first = self.completions(&draft).1.into_iter().next();
        let pressed = |key| had_focus && ui.input_mut(|input| input.consume_key(Modifiers::NONE, key));
        let (mut chosen, enter) = (first.filter(|_| pressed(Key::Tab)), pressed(Key::Enter));
        let is_typing = self.text_field(ui, id, &mut draft);
        let (word, completions) = self.completions(&draft);
        let error = self.error(&draft.text);
        let was_tried = draft.tried.as_ref().is_some_and(|(text, _)| *text == draft.text);
        if error.is_none() && draft.text != self.current && !was_tried {
            draft.tried = Some((draft.text.clone(), commit(&draft.text).err()));
            ui.ctx().request_repaint();
        }

        if is_typing && !completions.is_empty() {
            ui.horizontal_wrapped(|ui| {
                for (index, name) in completions.iter().enumerate() {
                    let button = chip(ui, index == 0, name).accessible_name(format!("Complete {name}"));
                    // On the press, since that takes the focus and with it these buttons.
                    if button.clicked() || button.is_pointer_button_down_on() {
                        chosen = Some(name.clone());
                    }
                }
                ui.label(RichText::new("Tab").small().weak());
            });
        }
        let refusal =
            draft.tried.clone().filter(|(text, _)| *text == draft.text).and_then(|(_, cause)| cause);
        let message = error.as_ref().map(|error| error.message.clone()).or(refusal);
        // Half a name is no slip yet.
        let is_unfinished =
            is_typing && !completions.is_empty() && error.as_ref().is_some_and(|it| it.span == word);
        let unknown =
            error.and_then(|error| error.unknown).filter(|name| self.offers_slider && is_free_name(name));
        if let Some(message) = message.as_ref().filter(|_| !is_unfinished) {
            ui.add(Label::new(RichText::new(message).size(13.0).color(ui.visuals().error_fg_color)).wrap());
        }
        let new_slider = unknown.filter(|name| chip(ui, false, &format!("Make {name} a slider")).clicked());

        if let Some(name) = chosen {
            draft.text.replace_range(word.clone(), &name);
            draft.cursor = word.start + name.len();
            let mut state = TextEdit::load_state(ui.ctx(), id).unwrap_or_default();
            let cursor = CCursor::new(draft.text[..draft.cursor].chars().count());
            state.cursor.set_char_range(Some(CCursorRange::one(cursor)));
            state.store(ui.ctx(), id);
            ui.memory_mut(|memory| memory.request_focus(id));
            ui.ctx().request_repaint();
        }
        ui.data_mut(|data| data.insert_temp(id, (draft, pass)));
        EditorResponse { id, new_slider, has_slip: message.is_some(), entered: enter && message.is_none() }
    }

    /// The running formula, typeset as it was understood.
    pub fn preview(&self, ui: &mut Ui, typesetter: &mut Typesetter, theme: &Theme) {
        const SIZE: f32 = 19.0;
        let Ok(expression) = self.parse(self.current) else { return };
        let worked = Worked::typed(&expression, self.result, None, &Hidden::default(), &|_, tex| tex);
        let layout = FormulaLayout::new(&worked, typesetter, ui.available_width(), SIZE);
        let (rect, response) =
            ui.allocate_exact_size(vec2(ui.available_width(), layout.height), Sense::hover());
        response.widget_info(|| {
            WidgetInfo::labeled(Role::Label, true, format!("Understood as {}", expression.text()))
        });
        for (piece, at) in &layout.pieces {
            piece.paint(ui.painter(), rect.min + *at, layout.size, |_| colour(theme.text));
        }
    }

    fn parse(&self, text: &str) -> Result<Expression, FormulaError> {
        Expression::parse(text, self.scope, self.result.quantity.unit)
    }

    fn error(&self, text: &str) -> Option<FormulaError> {
        self.parse(text).err().filter(|_| !text.trim().is_empty())
    }

    /// Returns whether it has the focus, or had it until now.
    fn text_field(&self, ui: &mut Ui, id: Id, draft: &mut TypedText) -> bool {
        let (font, can_complete) = (FontId::proportional(16.0), !self.completions(draft).1.is_empty());
        let mut layouter = |ui: &Ui, text: &dyn egui::TextBuffer, width: f32| {
            let (text, red) = (text.as_str(), ui.visuals().error_fg_color);
            let span = self.error(text).map_or(0..0, |error| match error.span {
                // Something is missing, so the mark goes on what comes before.
                span if span.is_empty() => {
                    text.floor_char_boundary(text.trim_end().len().saturating_sub(1))..span.end
                }
                span => span,
            });
            let plain = TextFormat::simple(font.clone(), ui.visuals().text_color());
            let marked = TextFormat {
                underline: Stroke::new(2.0, red),
                background: red.gamma_multiply(0.2),
                ..plain.clone()
            };
            let mut job = LayoutJob::default();
            job.wrap.max_width = width;
            for (part, format) in
                [(0..span.start, &plain), (span.clone(), &marked), (span.end..text.len(), &plain)]
            {
                job.append(&text[part], 0.0, format.clone());
            }
            ui.painter().layout_job(job)
        };
        let edit = TextEdit::multiline(&mut draft.text).id(id).font(font.clone()).hint_text(self.hint);
        // One more than the limit, so that a long paste is refused and not cut to another formula.
        let edit =
            edit.char_limit(MAX_LENGTH + 1).desired_rows(1).desired_width(f32::INFINITY).return_key(None);
        let edit = edit.background_color(field_colour(ui));
        let output = edit.lock_focus(can_complete).margin(vec2(6.0, 4.0)).layouter(&mut layouter).show(ui);
        if let Some(cursor) = output.cursor_range {
            draft.cursor =
                egui::TextBuffer::byte_index_from_char_index(&draft.text, cursor.primary.index).into();
        }
        let response = output.response.response.accessible_name(self.name);
        ui.memory(|memory| memory.has_focus(id)) || response.lost_focus()
    }

    /// The word that ends at the cursor, and the names that it begins.
    fn completions(&self, TypedText { text, cursor, .. }: &TypedText) -> (Range<usize>, Vec<String>) {
        let in_word = |letter: char| is_name_part(letter) || letter == '.';
        let (before, after) = text.split_at(text.floor_char_boundary(*cursor));
        let word = before[before.trim_end_matches(in_word).len()..]
            .trim_start_matches(|it: char| !it.is_alphabetic());
        let (span, lower) = (before.len() - word.len()..before.len(), word.to_lowercase());
        if word.is_empty() || after.starts_with(in_word) {
            return (span, Vec::new());
        }
        let functions = FUNCTIONS.iter().filter(|(_, operation, _)| self.scope.allows(*operation));
        let all = self.scope.keys().iter().cloned().chain(functions.map(|(name, ..)| format!("{name}(")));
        let mut names: Vec<(bool, usize, String)> = all
            .filter(|name| name != word && *name != self.result.key())
            .filter_map(|name| {
                let key = name.to_lowercase();
                let begins = key.starts_with(&lower);
                (begins || key.rsplit_once('.')?.1.starts_with(&lower)).then_some((!begins, name.len(), name))
            })
            .collect();
        names.sort();
        names.dedup();
        (span, names.into_iter().take(MOST_COMPLETIONS).map(|(.., name)| name).collect())
    }
}
