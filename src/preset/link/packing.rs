//! Text as the characters of a link, and back.
//!
//! They are the base64url of the end of a zlib stream, and of a zero byte. The stream begins with a dictionary of the
//! words that presets are made of, which both sides have and so leave out. Its checksum tells of any damage.

use anyhow::{Context, Result, anyhow};
use base64::{
    Engine, alphabet,
    engine::{GeneralPurpose, general_purpose::NO_PAD},
};
use miniz_oxide::{
    DataFormat,
    deflate::core::{CompressionStrategy, CompressorOxide, TDEFLFlush, compress_to_output},
    inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit},
};

/// The most that a link may unpack to.
pub const MAX_TEXT_BYTES: usize = 1 << 20;

/// Never edit it: every link of version 1 is made of references into it.
const DICTIONARY: &[u8] = include_bytes!("dictionary-1.txt");

/// Lenient at the end, since the stream itself says where it stops.
const BASE64: GeneralPurpose =
    GeneralPurpose::new(&alphabet::URL_SAFE, NO_PAD.with_decode_allow_trailing_bits(true));

const DAMAGED: &str =
    "this link has been changed on its way, or has lost a part; ask for it again, or for the file";

pub fn pack(text: &str) -> String {
    // A short text does better without a table of codes of its own.
    let [fixed, own] = [CompressionStrategy::Fixed, CompressionStrategy::Default].map(|it| deflate(text, it));
    let mut bytes = std::cmp::min_by_key(fixed, own, Vec::len);
    // The last character is then `A`. Chat programs take a last `-` or `_` for punctuation.
    bytes.push(0);
    BASE64.encode(bytes)
}

fn deflate(text: &str, strategy: CompressionStrategy) -> Vec<u8> {
    const BEST_LEVEL: u8 = 10;
    const WINDOW_BITS: u8 = 15;
    let mut compressor = CompressorOxide::with_params(DataFormat::Zlib, BEST_LEVEL, strategy, WINDOW_BITS);
    let mut bytes = Vec::new();
    // This flush ends on a whole byte, and lets later matches reach back past it.
    compress_to_output(&mut compressor, DICTIONARY, TDEFLFlush::Sync, |_| true);
    compress_to_output(&mut compressor, text.as_bytes(), TDEFLFlush::Finish, |part| {
        bytes.extend(part);
        true
    });
    bytes
}

/// Passes over what cannot be part of a link, such as the `\` of Markdown, and over all that follows its end.
pub fn unpack(packed: &str) -> Result<String> {
    /// zlib's header, and that of a block which is stored as it is and is not the last.
    const HEADERS: [u8; 3] = [0x78, 0x01, 0x00];
    let mut digits: Vec<u8> =
        packed.bytes().filter(|byte| byte.is_ascii_alphanumeric() || b"-_".contains(byte)).collect();
    // One digit by itself makes no byte.
    digits.truncate(digits.len() - usize::from(digits.len() % 4 == 1));
    let (length, bytes) = (DICTIONARY.len() as u16, BASE64.decode(digits).context(DAMAGED)?);
    let stream = [&HEADERS[..], &length.to_le_bytes(), &(!length).to_le_bytes(), DICTIONARY, &bytes].concat();
    let mut text =
        decompress_to_vec_zlib_with_limit(&stream, DICTIONARY.len() + MAX_TEXT_BYTES).map_err(|error| {
            match error.status {
                TINFLStatus::FailedCannotMakeProgress => {
                    anyhow!("this link is cut short; copy all of it, or ask for the file")
                }
                TINFLStatus::HasMoreOutput => {
                    anyhow!("this link unpacks to more than the limit of {} MB", MAX_TEXT_BYTES >> 20)
                }
                _ => anyhow!(DAMAGED),
            }
        })?;
    String::from_utf8(text.split_off(DICTIONARY.len())).ok().context(DAMAGED)
}
