//! From bytes to text.

use encoding_rs::{UTF_8, UTF_16BE, UTF_16LE};
use serde::Deserialize;

/// What files without a byte-order mark are written in.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub enum Encoding {
    /// Java's ISO-8859-1. On the web that name means windows-1252, which differs from 0x80 to 0x9F.
    Latin1,
    Other(&'static encoding_rs::Encoding),
}

pub struct Decoded {
    pub text: String,
    /// No encoding was named, and the bytes are not UTF-8, so they were read as Latin-1.
    pub is_guessed: bool,
}

impl Encoding {
    pub fn name(self) -> &'static str {
        if let Encoding::Other(it) = self { it.name() } else { "ISO-8859-1" }
    }
}

impl TryFrom<String> for Encoding {
    type Error = String;

    fn try_from(name: String) -> Result<Encoding, String> {
        if ["iso88591", "latin1"].contains(&&*name.to_lowercase().replace(['-', '_'], "")) {
            return Ok(Encoding::Latin1);
        }
        let found = encoding_rs::Encoding::for_label_no_replacement(name.as_bytes()).map(Encoding::Other);
        found.ok_or(format!("unknown encoding `{name}`; examples are UTF-8, ISO-8859-1, windows-1252 and Shift_JIS"))
    }
}

/// Fails with the reason if the bytes do not fit the encoding that was named.
pub fn decode(bytes: &[u8], named: Option<Encoding>) -> Result<Decoded, String> {
    let (marked, skipped) = encoding_rs::Encoding::for_bom(bytes).unzip();
    let unmarked = match bytes {
        [1..=255, 0, 1..=255, 0, ..] => Some(UTF_16LE),
        [0, 1..=255, 0, 1..=255, ..] => Some(UTF_16BE),
        _ => None,
    };
    let bytes = &bytes[skipped.unwrap_or(0)..];
    let latin1 = |is_guessed| Decoded { text: encoding_rs::mem::decode_latin1(bytes).into_owned(), is_guessed };
    let encoding = match marked.or(unmarked).map(Encoding::Other).or(named) {
        Some(Encoding::Latin1) => return Ok(latin1(false)),
        Some(Encoding::Other(it)) => it,
        None => UTF_8,
    };
    match encoding.decode_without_bom_handling(bytes) {
        (_, true) if named.is_none() && encoding == UTF_8 => Ok(latin1(true)),
        (text, true) if named.is_some() => {
            let line = text.split('\u{fffd}').next().unwrap_or("").matches('\n').count() + 1;
            Err(format!("line {line} is not valid {}", encoding.name()))
        }
        (text, _) => Ok(Decoded { text: text.into_owned(), is_guessed: false }),
    }
}
