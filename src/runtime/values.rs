//! Numbers and strings to try: the usual edges, the spec's own constants, and what earlier calls have used.

use std::sync::Arc;

use fastrand::Rng;

use crate::engine::{Datum, Input};
use crate::ir::{Constant, Prim};
use crate::lower::{convert_constant, wrap};
use crate::model::{Program, Type};

const MAX_RECENT: usize = 12;
const CHARACTERS: &str = "abAB01zZ9fF \t\n-+.,:_xX#\0\u{7f}\u{a0}\u{df}\u{e9}\u{130}\u{3a3}\u{660}\u{2003}\u{ff21}";
const TEXTS: [&str; 22] = [
    "",
    "a",
    "ab",
    "abab",
    "A",
    " a b ",
    "a,b,,c",
    "0",
    "-1",
    "+7",
    "-",
    "007",
    "0x1F",
    "#a",
    "-0X80",
    "128",
    "2147483648",
    "-9223372036854775808",
    "TRUE",
    "1.5e3",
    "NaN",
    "\u{1F600}",
];
const FRACTIONS: [f64; 14] =
    [0.0, -0.0, 1.0, -1.0, 0.1, 0.5, -2.5, 3.0, 1e7, 1e30, f64::NAN, f64::INFINITY, f64::NEG_INFINITY, 16_777_217.0];

pub(super) struct Values {
    pub rng: Rng,
    /// Those of the contracts.
    pub constants: Vec<Constant>,
    /// Those in the fields of the latest objects.
    pub fields: Vec<i64>,
    /// This sequence is mostly after overflow.
    is_extreme: bool,
    recent: Vec<i64>,
    recent_texts: Vec<Arc<[u16]>>,
}

pub(super) fn text(text: &str) -> Input {
    Input::Text(text.encode_utf16().collect())
}

fn whole(prim: Prim, value: i64) -> Datum {
    Datum::Int(prim, wrap(value.into(), prim))
}

fn fraction(prim: Prim, value: f64) -> Datum {
    if prim == Prim::Float { Datum::Float(value as f32) } else { Datum::Double(value) }
}

fn bits(prim: Prim) -> u32 {
    match prim {
        Prim::Byte => 8,
        Prim::Short | Prim::Char => 16,
        Prim::Int => 32,
        _ => 64,
    }
}

/// The values that every combination tries.
pub(super) fn edges(prim: Prim) -> Vec<Datum> {
    let most = i64::MAX >> (64 - bits(prim));
    match prim {
        Prim::Boolean => vec![Datum::Bool(false), Datum::Bool(true)],
        Prim::Float => {
            FRACTIONS.map(|it| it as f32).into_iter().chain([f32::MAX, f32::from_bits(1)]).map(Datum::Float).collect()
        }
        Prim::Double => FRACTIONS.into_iter().chain([f64::MAX, f64::from_bits(1)]).map(Datum::Double).collect(),
        Prim::Char => [97, 65, 48, 32, 0, 0x80, 0xD800, 0xDFFF, 0xFFFF].map(|it| whole(prim, it)).to_vec(),
        _ => [0, 1, -1, 2, 10, most, !most].map(|it| whole(prim, it)).to_vec(),
    }
}

pub(super) fn edge_texts() -> impl Iterator<Item = Input> {
    TEXTS.into_iter().map(text)
}

/// A literal of a schema as an argument of this erased type.
pub(super) fn from_constant(program: &Program, constant: &Constant, ty: &Type) -> Option<Input> {
    let own = match constant {
        Constant::Null => return ty.is_reference().then_some(Input::NULL),
        Constant::Text(units) => {
            return program.is_erased_subtype(&program.string(), ty).then(|| Input::Text(units.clone()));
        }
        Constant::Bool(_) => Prim::Boolean,
        Constant::Int(value) => {
            if i32::try_from(*value).is_ok() {
                Prim::Int
            } else {
                Prim::Long
            }
        }
        Constant::Float(_) => Prim::Float,
        Constant::Double(_) => Prim::Double,
    };
    let prim =
        program.unboxed(ty).or(program.is_erased_subtype(&program.boxed(&Type::Prim(own)), ty).then_some(own))?;
    let datum = match (constant, prim == Prim::Boolean) {
        (Constant::Bool(value), true) => Datum::Bool(*value),
        (Constant::Bool(_), false) | (_, true) => return None,
        _ => match convert_constant(constant, prim)? {
            Constant::Int(value) if Constant::Int(value) == *constant => Datum::Int(prim, value),
            Constant::Float(value) => Datum::Float(value),
            Constant::Double(value) => Datum::Double(value),
            _ => return None,
        },
    };
    Some(if ty.is_reference() { Input::Boxed(datum) } else { Input::Plain(datum) })
}

impl Values {
    pub fn new(seed: u64) -> Values {
        Values {
            rng: Rng::with_seed(seed),
            constants: Vec::new(),
            fields: Vec::new(),
            is_extreme: false,
            recent: Vec::new(),
            recent_texts: Vec::new(),
        }
    }

    pub fn one_in(&mut self, count: u32) -> bool {
        self.rng.u32(..count) == 0
    }

    pub fn pick<'t, T>(&mut self, all: &'t [T]) -> Option<&'t T> {
        self.rng.choice(all)
    }

    pub fn forget(&mut self) {
        (self.recent, self.recent_texts, self.fields) = Default::default();
        self.is_extreme = self.one_in(4);
    }

    /// A result may be a hash or a time, which would make one run differ from the next, so only small ones count.
    pub fn note(&mut self, input: &Input, is_result: bool) {
        match input {
            Input::Plain(Datum::Int(_, value)) | Input::Boxed(Datum::Int(_, value))
                if !is_result || value.unsigned_abs() < 1000 =>
            {
                self.recent.push(*value)
            }
            Input::Text(units) if units.len() < 40 => {
                self.recent.push(units.len() as i64);
                self.recent_texts.push(units.clone());
            }
            Input::Array(_, elements) => self.recent.push(elements.len() as i64),
            _ => {}
        }
        self.recent.drain(..self.recent.len().saturating_sub(MAX_RECENT));
        self.recent_texts.drain(..self.recent_texts.len().saturating_sub(MAX_RECENT));
    }

    /// With `is_wide`, also of middling size, which as a capacity would cost much memory.
    pub fn primitive(&mut self, prim: Prim, is_wide: bool) -> Datum {
        let (constant, nudge) = (self.rng.choice(&self.constants).cloned(), [0, 0, 1, -1][self.rng.usize(..4)]);
        let number = match (self.rng.u32(..20), constant) {
            _ if prim == Prim::Boolean => return Datum::Bool(self.rng.bool()),
            (0, _) => return self.rng.choice(edges(prim)).unwrap_or_default(),
            (1..=12, _) if self.is_extreme && prim.is_integral() => (i64::MAX >> (64 - bits(prim))).wrapping_add(nudge),
            (6..=9, _) if !self.fields.is_empty() => {
                self.fields[self.rng.usize(..self.fields.len())].wrapping_add(nudge)
            }
            (1..=3, Some(Constant::Int(value))) => value.wrapping_add(nudge),
            (1..=3, Some(Constant::Double(value))) if prim.is_floating() => return fraction(prim, value),
            (1..=3, Some(Constant::Float(value))) if prim.is_floating() => return fraction(prim, value.into()),
            (4..=7, _) if !self.recent.is_empty() => {
                self.recent[self.rng.usize(..self.recent.len())].wrapping_add(nudge)
            }
            (8..=16, _) if prim.is_floating() => return self.random_fraction(prim),
            (8..=14, _) if prim == Prim::Char => self.character().into(),
            (8..=14, _) if is_wide => {
                let width = self.rng.u32(1..=bits(prim));
                if self.one_in(4) {
                    (1i64 << (width - 1)).wrapping_add(nudge)
                } else {
                    self.rng.i64(..) >> (64 - width)
                }
            }
            (15, _) => self.rng.i64(-3..130),
            _ if prim == Prim::Char => self.rng.i64(..),
            _ => [0, 0, 0, 1, 1, 1, 2, 2, 3, 4, 5, 8, 10, 16, -1][self.rng.usize(..15)],
        };
        if prim.is_floating() { fraction(prim, number as f64) } else { whole(prim, number) }
    }

    fn random_fraction(&mut self, prim: Prim) -> Datum {
        match self.rng.u32(..5) {
            0 => self.rng.choice(edges(prim)).unwrap_or_default(),
            1 if prim == Prim::Float => Datum::Float(f32::from_bits(self.rng.u32(..))),
            1 => Datum::Double(f64::from_bits(self.rng.u64(..))),
            _ => fraction(prim, self.rng.i64(-2000..100_000) as f64 / [2.0, 10.0, 100.0][self.rng.usize(..3)]),
        }
    }

    fn character(&mut self) -> u16 {
        let all: Vec<u16> = CHARACTERS.encode_utf16().chain([0xD83D, 0xDE00]).collect();
        let reach = if self.rng.bool() { 4 } else { all.len() };
        all[self.rng.usize(..reach)]
    }

    pub fn string(&mut self) -> Input {
        let (constant, earlier) =
            (self.rng.choice(&self.constants).cloned(), self.rng.choice(&self.recent_texts).cloned());
        match (self.rng.u32(..10), constant, earlier) {
            (0, Some(Constant::Text(units)), _) => Input::Text(units),
            (1, _, Some(units)) => Input::Text(units),
            (2, _, Some(units)) => {
                let from = self.rng.usize(..=units.len());
                Input::Text(units[from..self.rng.usize(from..=units.len())].into())
            }
            (3, ..) => text(TEXTS[self.rng.usize(..TEXTS.len())]),
            (4 | 5, ..) => {
                let prim = [Prim::Byte, Prim::Short, Prim::Int, Prim::Long, Prim::Double][self.rng.usize(..5)];
                text(&match (self.primitive(prim, true), self.rng.u32(..6)) {
                    (Datum::Int(_, value), 0) => format!("0x{value:x}"),
                    (Datum::Int(_, value), 1) => format!("{value:o}"),
                    (Datum::Int(_, value), 2) => format!("{}", i128::from(value) * 2),
                    (Datum::Int(_, value), _) => value.to_string(),
                    (other, _) => other.literal(),
                })
            }
            _ => Input::Text((0..self.rng.usize(..7)).map(|_| self.character()).collect()),
        }
    }
}
