//! Which formulas and tables the math panel lists, and in what order.

use crate::{
    formula::{Formula, ProbeLog, TableSpec},
    lab::{Section, SectionKind},
    schema::STEPS_PER_SECOND,
    session::Session,
};

/// A formula that runs now and then, as on a hit, applies for this many steps after.
const RECENT: u64 = 5 * STEPS_PER_SECOND;

#[derive(Clone, Copy)]
pub enum MathItem {
    Formula(&'static Section, &'static Formula),
    /// A section that is only a listing.
    Listing(&'static Section),
    Table(&'static TableSpec),
}

impl MathItem {
    /// All that the lab has under the present constants, each once, in the lab's order.
    pub fn all(session: &Session) -> Vec<Self> {
        let (mut items, info): (Vec<Self>, _) = (Vec::new(), session.info());
        for section in info.sections.iter().filter(|section| session.applies(section.condition)) {
            items.extend(section.formulas.is_empty().then_some(Self::Listing(section)));
            for formula in section.formulas {
                if items.iter().all(|item| item.key() != formula.key()) {
                    items.push(Self::Formula(section, formula));
                }
            }
        }
        items.extend(info.tables.iter().map(Self::Table));
        items
    }

    pub fn key(self) -> &'static str {
        match self {
            Self::Formula(_, formula) => formula.key(),
            Self::Listing(section) => section.title,
            Self::Table(spec) => spec.key,
        }
    }

    pub fn section(self) -> Option<&'static Section> {
        match self {
            Self::Formula(section, _) | Self::Listing(section) => Some(section),
            Self::Table(_) => None,
        }
    }

    pub fn is_open(self, session: &Session) -> bool {
        matches!(self, Self::Listing(_)) || session.is_unfolded(self.key())
    }

    /// Whether the preset opens with it. These stand first, open or folded, so that no click moves anything.
    pub fn is_featured(self, session: &Session) -> bool {
        let is_named = match &session.presentation().formulas {
            Some(keys) => keys.iter().any(|key| key == self.key()),
            None => session.info().formulas.contains(&self.key()),
        };
        is_named || matches!(self, Self::Listing(_))
    }

    pub fn applies(self, probe_log: &ProbeLog, now: u64) -> bool {
        match self {
            Self::Formula(section, formula) => {
                probe_log.get(formula.key()).is_some_and(|it| match section.kind {
                    SectionKind::Plain => it.step + RECENT >= now,
                    SectionKind::Textbook => true,
                    SectionKind::Engine => false,
                })
            }
            Self::Listing(_) => true,
            Self::Table(spec) => probe_log.table(spec.key).is_some_and(|table| !table.lines.is_empty()),
        }
    }

    /// Whether each word of `search` is in its title, its meaning or its heading.
    pub fn matches(self, search: &str) -> bool {
        let text = match self {
            Self::Formula(section, formula) => {
                [formula.result.label, formula.meaning, section.title].join(" ")
            }
            Self::Listing(section) => section.title.to_owned(),
            Self::Table(spec) => [spec.title, spec.meaning].join(" "),
        };
        let text = text.to_lowercase();
        search.to_lowercase().split_whitespace().all(|word| text.contains(word))
    }
}
