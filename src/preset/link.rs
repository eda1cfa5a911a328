//! Links: a whole document in the part of an address after `#`, which a browser sends to no server.
//!
//! That part is a built-in's name, or else `v1-` and the document's text in full, packed. Links are a stored format.

mod in_full;
mod packing;

use std::{fmt, str::FromStr};

use anyhow::{Context, Result, anyhow, bail, ensure};
use percent_encoding::percent_decode;

use super::{Document, builtin};
use crate::labs;

/// The version that this release writes, and the newest that it reads.
const VERSION: u32 = 1;
/// The longest link that is made. A command line on Windows takes 8,191 characters.
pub const MAX_LINK_LENGTH: usize = 8000;

/// The address of a copy of the browser version.
#[derive(Clone, Debug, PartialEq)]
pub struct Site(String);

impl FromStr for Site {
    type Err = &'static str;

    /// A whole link names its site too.
    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let address = text.split_once('#').map_or(text, |(address, _)| address).trim();
        let is_web = address.split_once("://").is_some_and(|(scheme, rest)| {
            ["https", "http", "file"].iter().any(|it| it.eq_ignore_ascii_case(scheme)) && !rest.is_empty()
        });
        if !is_web {
            Err("a site is a whole web address, which begins with https://")
        } else if address.contains(|letter: char| letter.is_whitespace() || letter.is_control()) {
            Err("a web address has no spaces; write %20 for one")
        } else {
            Ok(Self(address.to_owned()))
        }
    }
}

impl fmt::Display for Site {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

/// Refuses a link that is too long to send, or that would not open again.
pub fn make(site: &Site, document: &Document) -> Result<String> {
    let too_long =
        || anyhow!("this is too large for a link of at most {MAX_LINK_LENGTH} characters; send it as a file");
    let text = in_full::text(document, packing::MAX_TEXT_BYTES).ok_or_else(too_long)?;
    let link = format!("{site}#v{VERSION}-{}", packing::pack(&text));
    ensure!(link.len() <= MAX_LINK_LENGTH, too_long());
    Document::parse("the link", &text).context("the link would not open again")?;
    Ok(link)
}

/// Whether the text is meant as a link, sound or not.
pub fn is_link(text: &str) -> bool {
    let text = untangled(text);
    text.starts_with('#') || text.contains("://") || packed_part(&text).is_some()
}

/// Takes a whole link or its end from `#` on, even among other words. Nothing is fetched.
pub fn open(link: &str) -> Result<Document> {
    let link = untangled(link);
    let Some((version, packed)) = packed_part(&link) else {
        return open_builtin(link.split('#').nth(1).unwrap_or_default());
    };
    ensure!(
        version <= VERSION,
        "this link has version {version}, and this release reads up to version {VERSION}; update Bricklab to open it"
    );
    let document = Document::parse("the link", &packing::unpack(packed)?)?;
    // Without that text as its source, it is saved as any new file is.
    let slides = document.slides.into_iter().map(|slide| slide.preset.into()).collect();
    Ok(Document { lesson: document.lesson, slides, source: Default::default() })
}

/// Undoes the line breaks, the `>` of quoting and the percent-encoding of mail and chat programs.
fn untangled(text: &str) -> String {
    let is_kept = |byte: &u8| byte.is_ascii_graphic() && *byte != b'>';
    let joined: Vec<u8> = text.bytes().filter(is_kept).collect();
    percent_decode(&joined).filter(is_kept).map(char::from).collect()
}

/// The version, and all that follows it.
fn packed_part(link: &str) -> Option<(u32, &str)> {
    link.split("#v").skip(1).find_map(|part| {
        let (version, packed) = part.split_once('-').unwrap_or((part, ""));
        Some((version.parse().ok()?, packed))
    })
}

/// A lab's id means its first preset.
fn open_builtin(name: &str) -> Result<Document> {
    let name = name.trim_matches(|letter: char| !letter.is_alphanumeric());
    ensure!(
        !name.is_empty(),
        "this address holds no preset: a link has one after its `#`, and nothing is ever fetched"
    );
    match (labs::find(name), builtin::find(name)) {
        (Some(lab), _) => Ok(builtin::first(lab)),
        (_, Some(preset)) => Ok(preset.document()),
        _ => bail!(builtin::unknown_name(name)),
    }
}
