//! A scene that is presented, or asked about, is safe to point at: until a tool is chosen, a tap changes nothing.

use super::Session;

impl Session {
    pub fn set_presenting(&mut self, presenting: bool) {
        if std::mem::replace(&mut self.presenting, presenting) != presenting {
            self.view.shows_engine = self.preset().shows_engine(presenting);
            self.chose_pointing = None;
            self.view.tool = self.preset().first_tool();
        }
    }

    pub fn offers_pointing(&self) -> bool {
        self.presenting || self.questions().iter().any(|question| question.answer.is_some())
    }

    /// Whether the pointer only moves the camera.
    pub fn is_pointing(&self) -> bool {
        self.offers_pointing() && self.chose_pointing.unwrap_or(self.presentation().tool.is_none())
    }

    pub fn start_pointing(&mut self) {
        self.chose_pointing = Some(true);
        self.view.tool = self.preset().first_tool();
    }
}
