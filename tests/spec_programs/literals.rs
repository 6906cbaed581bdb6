//! Primitive values and strings: drawing them, and writing them for the recorder and as Java.

use fastrand::Rng;

pub const STRING: &str = "java.lang.String";

/// Each primitive type, and its box.
pub const BOXES: [(&str, &str); 8] = [
    ("boolean", "java.lang.Boolean"),
    ("byte", "java.lang.Byte"),
    ("short", "java.lang.Short"),
    ("char", "java.lang.Character"),
    ("int", "java.lang.Integer"),
    ("long", "java.lang.Long"),
    ("float", "java.lang.Float"),
    ("double", "java.lang.Double"),
];

/// Strings are put together from the pieces of one of these: words, numerals, formats, two of patterns, and odd letters.
const PIECES: [&[&str]; 6] = [
    &["a", "b", "ab", "A", " ", ",", "\n", "\t", "\r\n"],
    &["0", "1", "7", "-", "+", ".", "e", "0x", "f", "128", "2147483648", "NaN", "true"],
    &["%s", "%d", "%x", "%c", "%b", "%n", "%%", "%", "%3s", "%-4d", "%05d", "%.1f", "%2$s", "a"],
    &["a", "b", ".", "*", "+", "?", "|", "^", "$", "[ab]", "\\s", "\\d", "\\", "(", ")", "$0"],
    &["a", "b", "(a)", "(b*)", "(?:a|b)", "(?i)", "(?=a)", "(?<!b)", "+?", "*+", "{2}", "\\1", "\\b", "[^a]", "$1"],
    &["ß", "İ", "ı", "Σ", "ǅ", "é", "\u{a0}", "\u{2003}", "\u{10400}", "\u{661}", "\0", "i", "UTF-8"],
];

const REALS: [f64; 12] =
    [0.0, -0.0, 0.5, 1.0, -1.0, 2.5, 1e7, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, f64::MAX, f64::MIN_POSITIVE];

#[derive(Clone)]
pub struct Literal {
    /// A primitive type, or `String`.
    pub kind: String,
    /// The value, the bits of a floating-point value, or the characters of a string.
    units: Vec<i64>,
}

/// Mostly one that makes a good index.
fn integer(rng: &mut Rng) -> i64 {
    match rng.u8(..20) {
        0 => -1,
        1 => rng.i64(-200..200),
        2 => {
            let power = 1i64 << rng.choice([5, 6, 7, 8, 15, 16, 31, 32, 63]).unwrap();
            power.wrapping_mul(rng.choice([1, -1]).unwrap()).wrapping_sub(rng.i64(0..2))
        }
        _ => rng.i64(0..4),
    }
}

fn real(rng: &mut Rng) -> f64 {
    match rng.u8(..4) {
        0 => f64::from(rng.i16(-999..999)) / 8.0,
        1 => (rng.f64() - 0.5) * 10f64.powi(rng.i32(-20..20)),
        _ => rng.choice(REALS).unwrap(),
    }
}

impl Literal {
    pub fn text(text: &str) -> Literal {
        Literal { kind: "String".to_owned(), units: text.encode_utf16().map(i64::from).collect() }
    }

    pub fn any_text(rng: &mut Rng) -> Literal {
        let pieces = rng.choice(PIECES).unwrap();
        Literal::text(&(0..rng.usize(..5)).map(|_| *rng.choice(pieces).unwrap()).collect::<String>())
    }

    /// `is_wide` is for a number that is no index or size.
    pub fn primitive(kind: &str, is_wide: bool, rng: &mut Rng) -> Literal {
        let number = if is_wide && rng.bool() { rng.i64(..) >> rng.u32(..64) } else { integer(rng) };
        let unit = match kind {
            "boolean" => number & 1,
            "byte" => (number as i8).into(),
            "short" => (number as i16).into(),
            "char" if is_wide => (number as u16).into(),
            "char" => rng.choice(Literal::any_text(&mut rng.clone()).units).unwrap_or('a' as i64),
            "int" => (number as i32).into(),
            "long" => number,
            "float" => ((real(rng) as f32).to_bits() as i32).into(),
            _ => real(rng).to_bits() as i64,
        };
        Literal { kind: kind.to_owned(), units: vec![unit] }
    }

    pub fn decode(kind: &str, units: &str) -> Literal {
        Literal { kind: kind.to_owned(), units: units.split_terminator(',').map(|it| it.parse().unwrap()).collect() }
    }

    pub fn encode(&self) -> String {
        format!("{}:{}", self.kind, self.units.iter().map(i64::to_string).collect::<Vec<_>>().join(","))
    }

    fn as_real(&self) -> Option<f64> {
        match &*self.kind {
            "float" => Some(f32::from_bits(self.units[0] as u32).into()),
            "double" => Some(f64::from_bits(self.units[0] as u64)),
            _ => None,
        }
    }

    pub fn java(&self) -> String {
        let Literal { kind, units } = self;
        match (&**kind, self.as_real()) {
            ("String", _) => format!("\"{}\"", units.iter().map(|&it| escaped(it as u16)).collect::<String>()),
            ("boolean", _) => (units[0] != 0).to_string(),
            ("int", _) => format!("({})", units[0]),
            ("long", _) => format!("({}L)", units[0]),
            (_, Some(real)) if real.is_nan() => format!("(({kind}) (0.0 / 0))"),
            (_, Some(real)) if real.is_infinite() => format!("(({kind}) ({:?} / 0))", real.signum()),
            (_, Some(real)) => format!("(({kind}) {real:e})"),
            _ => format!("(({kind}) {})", units[0]),
        }
    }

    /// The condition that an expression of a primitive type has this value.
    pub fn is_value_of(&self, expression: &str) -> String {
        match self.as_real() {
            Some(real) if real.is_nan() => format!("{expression} != {expression}"),
            Some(0.0) => format!("{expression} == 0 && 1 / {expression} == 1 / {}", self.java()),
            _ => format!("{expression} == {}", self.java()),
        }
    }

    /// The condition that an expression of type `Object` is a string or a box with this value.
    pub fn is_content_of(&self, expression: &str) -> String {
        let Some((kind, class)) = BOXES.into_iter().find(|it| it.0 == self.kind) else {
            return format!("{}.equals({expression})", self.java());
        };
        format!("{expression} instanceof {class} && {}", self.is_value_of(&format!("({kind}) ({class}) {expression}")))
    }
}

/// A Unicode escape of a line break or a quote would end the literal, so ASCII gets octal ones.
fn escaped(unit: u16) -> String {
    match u8::try_from(unit) {
        Ok(byte) if (byte.is_ascii_graphic() || byte == b' ') && !b"\"\\".contains(&byte) => char::from(byte).into(),
        Ok(byte) => format!("\\{byte:03o}"),
        Err(_) => format!("\\u{unit:04x}"),
    }
}
