//! What the person is asked before a change that would otherwise drop some of their work, or told after it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The run holds something that was built during it, and the document does not.
    Built,
    /// The run is rewound to before a change of a constant, so the screen and the document differ.
    Rewound,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Answer {
    KeepBuilt,
    DiscardBuilt,
    LatestConstants,
    ShownConstants,
}

impl Question {
    pub fn answers(self) -> [Answer; 2] {
        match self {
            Self::Built => [Answer::KeepBuilt, Answer::DiscardBuilt],
            Self::Rewound => [Answer::LatestConstants, Answer::ShownConstants],
        }
    }
}

/// Something that the person should be told.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notice {
    /// By a restart, or by input in the past. Undo brings it back.
    BuiltCleared,
}
