//! The Markdown of notes and questions, as the window and a report both show it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

/// CommonMark with `$…$` and tables, made safe and fit for math:
///
/// - HTML is text, and a picture is a link to it.
/// - A link stays only if it is http or https, and its address follows it in brackets.
/// - `2*10*3` and `$5-$10` read as typed.
pub fn note_events(text: &str) -> Vec<Event<'_>> {
    let mut events = Vec::new();
    // What stands in for the end of each open tag.
    let mut endings: Vec<Vec<Event>> = Vec::new();
    for (event, span) in parser(text).into_offset_iter() {
        let (before, source, after) = (&text[..span.start], &text[span.clone()], &text[span.end..]);
        match event {
            Event::Start(tag) => {
                let (opening, ending) = rewritten(tag, before, source);
                events.extend(opening);
                endings.push(ending);
            }
            Event::End(_) => events.extend(endings.pop().into_iter().flatten()),
            Event::Html(html) | Event::InlineHtml(html) => events.push(Event::Text(html)),
            // Pandoc's rule for telling prices from math.
            Event::InlineMath(_) if after.starts_with(|next: char| next.is_ascii_digit()) => {
                events.push(Event::Text(source.into()));
            }
            event => events.push(event),
        }
    }
    events
}

fn parser(text: &str) -> Parser<'_> {
    Parser::new_ext(text, Options::ENABLE_MATH | Options::ENABLE_TABLES)
}

/// The events that open and that end a tag, which was written as `source`.
fn rewritten<'a>(tag: Tag<'a>, before: &str, source: &'a str) -> (Option<Event<'a>>, Vec<Event<'a>>) {
    match tag {
        Tag::Emphasis | Tag::Strong if source.starts_with('*') && before.ends_with(ends_an_operand) => {
            let stars = Event::Text(if tag == Tag::Strong { "**" } else { "*" }.into());
            (Some(stars.clone()), vec![stars])
        }
        Tag::Link { link_type, dest_url, title, id } | Tag::Image { link_type, dest_url, title, id } => {
            if !is_web_address(&dest_url) {
                return (None, Vec::new());
            }
            let address = (!source.starts_with('<')).then(|| Event::Text(format!(" ({dest_url})").into()));
            let ending = [Event::End(TagEnd::Link)].into_iter().chain(address).collect();
            (Some(Event::Start(Tag::Link { link_type, dest_url, title, id })), ending)
        }
        Tag::HtmlBlock => (Some(Event::Start(Tag::Paragraph)), vec![Event::End(TagEnd::Paragraph)]),
        tag => {
            let ending = vec![Event::End(tag.to_end())];
            (Some(Event::Start(tag)), ending)
        }
    }
}

/// After one of these, a star multiplies.
fn ends_an_operand(last: char) -> bool {
    last.is_ascii_alphanumeric() || ('Α'..='ω').contains(&last) || ")]²³°%".contains(last)
}

/// With no space or invisible sign that could make it read as another.
fn is_web_address(address: &str) -> bool {
    let scheme = address.split_once("://").map_or("", |(scheme, _)| scheme);
    ["http", "https"].iter().any(|known| known.eq_ignore_ascii_case(scheme))
        && address.chars().all(|letter| letter.is_ascii_graphic() || letter.is_alphanumeric())
}

/// The first paragraph, with no markup.
pub fn first_paragraph(text: &str) -> String {
    let first = note_events(text).into_iter().take_while(|event| *event != Event::End(TagEnd::Paragraph));
    first
        .filter_map(|event| match event {
            Event::Text(words) | Event::Code(words) | Event::InlineMath(words) => Some(words.into_string()),
            Event::SoftBreak => Some(" ".to_owned()),
            _ => None,
        })
        .collect()
}

/// The keys that the notes link to, as in `[launch speed](#launch_speed)`.
pub fn linked_keys(text: &str) -> Vec<String> {
    let key = |event| match event {
        Event::Start(Tag::Link { dest_url, .. }) => dest_url.strip_prefix('#').map(str::to_owned),
        _ => None,
    };
    parser(text).filter_map(key).collect()
}
