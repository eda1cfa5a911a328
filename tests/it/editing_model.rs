//! Random editing, held against a plain model of what the person has made. The model drops something only when the
//! session has asked or told about it, so a change that vanishes in silence makes the two differ.

use bricklab::{
    lab::{AnyAction, Random, Stream},
    preset::{Document, Preset},
    session::{Answer, Notice, Session},
    simulation::Input,
};

use crate::support::series;

const LESSON: &str = "slides = [
    { lab = 'sandbox', paused = true, bodies = [{ name = 'A', mass = 1, position = [0.5, 0.5] }] },
    { lab = 'sandbox', paused = true, bodies = [{ name = 'A', mass = 2, position = [0.5, 0.5] }] },
]";

#[derive(Clone, Debug, PartialEq)]
struct SlideModel {
    title: String,
    /// A live constant, and a value that restarts the run.
    gravity: f64,
    mass: f64,
    bodies: f64,
}

#[derive(Clone, Debug, PartialEq)]
struct Work {
    slides: Vec<SlideModel>,
    /// The steps at which bricks were dropped into the open slide's run.
    bricks: Vec<u64>,
}

fn value(preset: &Preset, key: &str) -> f64 {
    preset.parameter(key).unwrap().get(&preset.setup.constants, &*preset.setup.scene).unwrap()
}

fn slides_of(document: &Document) -> Vec<SlideModel> {
    let slide = |preset: &Preset| SlideModel {
        title: preset.presentation.title.clone(),
        gravity: value(preset, "gravity"),
        mass: value(preset, "A.mass"),
        bodies: series(&preset.setup.start(), "bodies"),
    };
    document.presets().map(slide).collect()
}

fn work_of(session: &Session) -> Work {
    let acts = session.simulation.events().iter().filter(|event| matches!(event.input, Input::Act(_)));
    Work { slides: slides_of(session.document()), bricks: acts.map(|event| event.step).collect() }
}

struct Editor {
    session: Session,
    random: Random,
    work: Work,
    slide: usize,
    saved: Work,
    /// Everything that the work has been, which is all that undo may lead to.
    history: Vec<Work>,
    answers: Vec<Answer>,
}

impl Editor {
    fn new(seed: u64) -> Self {
        let session = Session::new(Document::parse("lesson", LESSON).unwrap());
        let work = work_of(&session);
        Self {
            session,
            random: Random::new(seed, Stream::Rules),
            slide: 0,
            saved: work.clone(),
            history: Vec::new(),
            answers: Vec::new(),
            work,
        }
    }

    fn on_screen(&self) -> SlideModel {
        let (session, slide) = (&self.session, &self.work.slides[self.slide]);
        let gravity = session.preset().parameter("gravity").unwrap();
        let dropped = self.work.bricks.iter().filter(|&&step| step <= session.simulation.now()).count();
        SlideModel {
            gravity: session.parameter_value(&gravity, &session.constants()).unwrap(),
            bodies: slide.bodies + dropped as f64,
            ..slide.clone()
        }
    }

    /// Picks one of two answers, or cancels. Returns whether to go on.
    fn answer(&mut self, [first, second]: [Answer; 2]) -> bool {
        let Some(answer) = self.random.pick(&[Some(first), Some(first), Some(second), Some(second), None])
        else {
            return false;
        };
        match answer {
            Answer::KeepBuilt | Answer::ShownConstants => self.work.slides[self.slide] = self.on_screen(),
            Answer::DiscardBuilt | Answer::LatestConstants => {}
        }
        if matches!(answer, Answer::KeepBuilt | Answer::DiscardBuilt) {
            self.work.bricks.clear();
        }
        self.session.answer(answer);
        self.answers.push(answer);
        self.history.push(self.work.clone());
        true
    }

    /// Returns whether the change went through.
    fn attempt(&mut self, change: impl FnOnce(&mut Session)) -> bool {
        change(&mut self.session);
        while let Some((question, retry)) = self.session.take_question() {
            if !self.answer(question.answers()) {
                return false;
            }
            retry(&mut self.session).unwrap();
        }
        true
    }

    fn set(&mut self, key: &str, value: f64) -> bool {
        self.attempt(|session| {
            session.set_parameter(&session.preset().parameter(key).unwrap(), value).unwrap();
        })
    }

    /// If the person is told that bricks have gone, undo must bring them back.
    fn heed_notice(&mut self, bricks_left: usize) {
        if self.session.take_notice() == Some(Notice::BuiltCleared) {
            self.session.undo();
            assert_eq!(work_of(&self.session), self.work);
            self.session.redo();
            self.work.bricks.truncate(bricks_left);
        }
    }

    fn drop_brick(&mut self) {
        let now = self.session.simulation.now();
        let index = self.session.lab().actions().iter().position(|action| action.key == "drop").unwrap();
        let arguments = vec![self.random.between(1.0, 4.0), self.random.between(1.0, 3.0)];
        self.session.input(Input::Act(AnyAction { index, arguments }));
        self.heed_notice(self.work.bricks.partition_point(|&step| step <= now));
        self.work.bricks.push(now);
    }

    fn duplicate_slide(&mut self) {
        if self.attempt(Session::duplicate_slide) {
            assert!(self.work.bricks.is_empty());
            self.work.slides.insert(self.slide, self.work.slides[self.slide].clone());
            self.slide += 1;
        }
    }

    fn undo_or_redo(&mut self, undoes: bool) {
        let [go, back] = if undoes { [Session::undo, Session::redo] } else { [Session::redo, Session::undo] };
        if !if undoes { self.session.can_undo() } else { self.session.can_redo() } {
            return;
        }
        go(&mut self.session);
        back(&mut self.session);
        assert_eq!(work_of(&self.session), self.work, "it cannot be taken back");
        go(&mut self.session);
        self.work = work_of(&self.session);
        // Taking back bricks spares a constant that was changed after them.
        assert!(
            self.history.iter().any(|earlier| earlier.slides == self.work.slides),
            "{:?} is new",
            self.work
        );
        self.slide = self.session.slide();
    }

    fn save(&mut self) {
        while let Some(question) = self.session.question_before_saving() {
            if !self.answer(question.answers()) {
                return;
            }
        }
        let document = self.session.document_as_seen();
        let reopened = slides_of(&Document::parse("saved", &document.to_toml()).unwrap());
        self.session.mark_saved(document);
        assert_eq!((&reopened, &reopened[self.slide]), (&self.work.slides, &self.on_screen()));
        assert!(!self.session.is_dirty());
        self.saved = self.work.clone();
    }

    /// `fresh` is a number that no earlier change has used.
    fn act(&mut self, fresh: f64) {
        let (now, other) = (self.session.simulation.now(), self.random.below(self.work.slides.len()));
        match self.random.below(30) {
            0..2 if self.set("gravity", fresh) => self.work.slides[self.slide].gravity = fresh,
            // A change that is at once rewound over.
            2 | 3 => {
                self.session.simulation.seek(now + 2);
                assert!(self.set("gravity", fresh));
                self.work.slides[self.slide].gravity = fresh;
                self.session.seek(now);
            }
            4 if self.set("A.mass", fresh) => self.work.slides[self.slide].mass = fresh,
            5 => {
                self.session.edit("title", |preset| preset.presentation.title = fresh.to_string()).unwrap();
                self.work.slides[self.slide].title = fresh.to_string();
            }
            6..9 => self.drop_brick(),
            9..13 => self.session.seek(now + 3),
            13..16 => self.session.seek(self.random.below(now as usize + 1) as u64),
            16 => {
                self.session.start_again();
                self.heed_notice(0);
            }
            17 if self.attempt(|session| session.select_tool("build")) => self.session.select_tool("hand"),
            18 | 19 if self.attempt(|session| session.switch_slide(other)) => self.slide = other,
            20 if let from = self.slide
                && self.attempt(|session| session.move_slide(from, other)) =>
            {
                let moved = self.work.slides.remove(from);
                self.work.slides.insert(other, moved);
                self.slide = other;
            }
            21 if self.work.slides.len() > 2 => {
                self.session.delete_slide();
                self.work.slides.remove(self.slide);
                self.work.bricks.clear();
                self.slide = self.slide.min(self.work.slides.len() - 1);
            }
            22 | 23 => self.duplicate_slide(),
            24 | 25 => self.undo_or_redo(true),
            26 => self.undo_or_redo(false),
            27.. => self.save(),
            _ => {}
        }
        self.session.end_gesture();
        self.session.take_notice();
        self.session.tick(0.0);
        while self.session.simulation.is_seeking() {
            self.session.tick(0.0);
        }
    }

    fn check(&self) {
        let session = &self.session;
        assert_eq!((work_of(session), session.slide()), (self.work.clone(), self.slide));
        assert_eq!(series(session.simulation.state(), "bodies"), self.on_screen().bodies);
        if self.work != self.saved {
            assert!(session.is_dirty(), "closing would not ask");
            let copy = session.unsaved_work().unwrap();
            let events = &copy.slides[self.slide].preset.setup.events;
            assert_eq!(
                events.iter().filter(|it| matches!(it.input, Input::Act(_))).count(),
                self.work.bricks.len()
            );
        }
    }
}

#[test]
fn no_change_vanishes_unasked_and_a_saved_file_reopens_as_what_was_on_screen() {
    let mut answers = Vec::new();
    for seed in 0..40 {
        let mut editor = Editor::new(seed);
        for turn in 1..=100 {
            println!("seed {seed}, turn {turn}");
            editor.history.push(editor.work.clone());
            editor.act(10.0 + f64::from(turn) / 4.0);
            editor.check();
        }
        answers.extend(editor.answers);
    }
    answers.sort_by_key(|&answer| answer as u8);
    answers.dedup();
    assert_eq!(answers.len(), 4, "only {answers:?} were ever given");
}
