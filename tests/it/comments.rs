//! A save keeps the author's comments, whatever was edited.

use bricklab::{
    lab::{Random, Stream},
    preset::{Document, Presentation, Preset},
    schema::{Data, Field, List},
    simulation::{Input, InputEvent},
};

use crate::support::set;

/// A comment that begins with a body's name is about that body. All are different.
const HEADED: &str = "# head
format = 1 # version
lab = 'sandbox'
# shown
plots = [ # open
  'contacts', # first
] # closed
paused = true # still

[constants]
gravity = 9.81 # Earth
# friction = 0.3

# A above
[[bodies]] # A header
name = 'A'
# A weight
mass = 2 # A weighed
position = [
  1, # A left
  1,
]

# between

# B above
[[bodies]]
name = 'B' # B name
position = [2, 1]
# C above
[[bodies]]
name = 'C'
fixed = true # C stays
position = [3, 1]

# Moon
[[events]]
at = 0 # at once
set = { gravity = 1.62, friction = 0 }
[[events]]
at = 2
[events.set] # later
gravity = 2 # more

[camera] # view
zoom = 2 # near
# end
";

const BRACED: &str = "lab = 'sandbox'
constants = { # inside
  gravity = 3, # Mars
}
# carts
bodies = [
  # A above
  { name = 'A', position = [1, 1] }, # A beside
  { name = 'B', # B inside
    position = [2, 1] },
  { name = 'C', position = [3, 1] },
  # no more
] # closed
events = [{ at = 0, set.gravity = 2 }] # once
";

fn edit_bodies(preset: &mut Preset, edit: impl FnOnce(&mut dyn List)) {
    let list = Field::find(preset.setup.scene.fields(), "bodies").unwrap();
    preset.setup.edit_scene(|scene| edit(scene.slot_mut(list).list_mut().unwrap()));
}

fn comments(text: &str) -> impl Iterator<Item = &str> {
    text.lines().filter_map(|line| Some(line.split_once("# ")?.1))
}

#[test]
fn editing_a_body_changes_only_that_value() {
    let lists = |text: &str| text[text.find("# friction").unwrap()..].to_owned();
    let mut document = Document::parse("test", HEADED).unwrap();
    set(&mut document.slides[0].preset, "A.mass", "3");
    set(&mut document.slides[0].preset, "A.x", "1.5");
    let expected =
        lists(HEADED).replace("mass = 2", "mass = 3.0").replace("1, # A left\n  1,", "1.5, # A left\n  1.0,");
    assert_eq!(lists(&document.to_toml()), expected);
}

#[test]
fn no_edit_loses_a_comment_or_gives_it_to_another_body() {
    let mut random = Random::new(5, Stream::Rules);
    let slide = HEADED.replace("lab =", "[[slides]] # slide\nlab =").replace("\n[", "\n[slides.");
    let slide = slide.replace("[slides.[slides]]", "[[slides]]").replace("[slides.[", "[[slides.");
    let texts = [HEADED, BRACED, &slide, &HEADED.replace('\n', "\r\n")];
    for round in 0..200 {
        let text = texts[round % texts.len()];
        let (mut document, mut names) = (Document::parse("test", text).unwrap(), vec!["A", "B", "C"]);
        for _ in 0..=random.below(5) {
            let (preset, body) = (&mut document.slides[0].preset, random.below(names.len()));
            match random.below(10) {
                0 | 1 if !names.is_empty() => set(preset, &format!("{}.y", names[body]), "2"),
                2 if !names.is_empty() => edit_bodies(preset, |list| {
                    let index = Field::find(list.item(body).fields(), "mass").unwrap();
                    list.item_mut(body).slot_mut(index).unset();
                }),
                3 | 4 if !names.is_empty() => {
                    names.remove(body);
                    edit_bodies(preset, |list| list.delete(body));
                }
                5 if !names.is_empty() && !names.contains(&"D") => {
                    names.push("D");
                    edit_bodies(preset, |list| {
                        list.duplicate(body);
                        let copy = list.item_mut(list.count() - 1);
                        copy.slot_mut(Field::find(copy.fields(), "name").unwrap())
                            .set(Data::Text("D".into()));
                    });
                }
                6 => set(preset, "gravity", "5"),
                7 => {
                    let plots =
                        random.pick(&[Some(1), Some(2), None]).map(|count| vec!["bodies".to_owned(); count]);
                    preset.presentation = Presentation { plots, ..Presentation::default() };
                    preset.camera = Default::default();
                }
                8 => {
                    let input = Input::Set { constant: 0, value: 1.0 };
                    preset.setup.events.push(InputEvent { step: 600, input, by_person: false });
                }
                _ => document.lesson = document.lesson.is_none().then(String::new),
            }
        }
        let saved = document.to_toml();
        let reopened =
            Document::parse("saved", &saved).unwrap_or_else(|problems| panic!("{problems}\n{saved}"));
        assert!(reopened == document, "round {round}: {saved}");
        for comment in comments(text) {
            let owner = ["A", "B", "C"].into_iter().find(|name| comment.starts_with(&format!("{name} ")));
            let is_wanted = owner.is_none_or(|owner| names.contains(&owner));
            let count = comments(&saved).filter(|kept| *kept == comment).count();
            // Deleting one body and adding another is the same as renaming and moving it.
            let is_renamed = !is_wanted && count == 1 && names.contains(&"D");
            assert_eq!(count, usize::from(is_wanted || is_renamed), "round {round}, `{comment}`: {saved}");
        }
    }
}
