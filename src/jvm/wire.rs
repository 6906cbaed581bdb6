//! Values and replies as text. `Store.java` describes the form.

use std::fmt::{self, Display};

use crate::engine::{Content, Datum, Mishap, Reply, Seen, Update};
use crate::ir::Prim;

const LETTERS: [(char, Prim); 5] =
    [('B', Prim::Byte), ('S', Prim::Short), ('C', Prim::Char), ('I', Prim::Int), ('J', Prim::Long)];

pub(super) struct Word<'a, T>(pub &'a T);

impl Display for Word<'_, Datum> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match *self.0 {
            Datum::Null => write!(f, "n"),
            Datum::Bool(value) => write!(f, "Z{}", u8::from(value)),
            Datum::Int(prim, value) => {
                write!(f, "{}{value}", LETTERS.iter().find(|it| it.1 == prim).map_or('J', |it| it.0))
            }
            Datum::Float(value) => write!(f, "F{}", value.to_bits() as i32),
            Datum::Double(value) => write!(f, "D{}", value.to_bits() as i64),
            Datum::Object(number) => write!(f, "#{number}"),
        }
    }
}

impl Display for Word<'_, Content> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self.0 {
            Content::Plain => write!(f, "plain"),
            Content::Text { units, is_literal } => {
                write!(f, "text t")?;
                units.iter().try_for_each(|unit| write!(f, "{unit:04x}"))?;
                write!(f, " {}", u8::from(*is_literal))
            }
            Content::Boxed { value, .. } => write!(f, "box {}", Word(value)),
            Content::Array(length) => write!(f, "array {length}"),
            Content::Class(name) => write!(f, "class {name}"),
            Content::Constant(class, name) => write!(f, "constant {class} {name}"),
        }
    }
}

fn datum(word: &str) -> Option<Datum> {
    let (letter, number) = (word.chars().next()?, || word.get(1..)?.parse::<i64>().ok());
    Some(match letter {
        'n' => Datum::Null,
        'Z' => Datum::Bool(number()? != 0),
        'F' => Datum::Float(f32::from_bits(number()? as u32)),
        'D' => Datum::Double(f64::from_bits(number()? as u64)),
        '#' => Datum::Object(number()?.try_into().ok()?),
        _ => Datum::Int(LETTERS.iter().find(|it| it.0 == letter)?.1, number()?),
    })
}

fn units(word: &str) -> Option<Vec<u16>> {
    (1..word.len()).step_by(4).map(|at| u16::from_str_radix(word.get(at..at + 4)?, 16).ok()).collect()
}

fn content(words: &[&str]) -> Option<Content> {
    Some(match *words {
        ["plain"] => Content::Plain,
        ["text", text, flag] => Content::Text { units: units(text)?.into(), is_literal: flag == "1" },
        ["box", value, flag] => Content::Boxed { value: datum(value)?, is_shared: flag == "1" },
        ["array", length] => Content::Array(length.parse().ok()?),
        ["class", name] => Content::Class(name.to_owned()),
        ["constant", class, name] => Content::Constant(class.to_owned(), name.to_owned()),
        _ => return None,
    })
}

/// Adds one line to the reply, and says whether that was the last. `None` if it is no line of a reply.
pub(super) fn read(line: &str, reply: &mut Reply) -> Option<Result<bool, Mishap>> {
    let words: Vec<&str> = line.trim_end().split(' ').collect();
    match words[..] {
        ["seen", id, class, ref rest @ ..] => {
            reply.seen.push(Seen { id: id.parse().ok()?, class: class.to_owned(), content: content(rest)? })
        }
        ["elements", id, ref rest @ ..] => reply
            .updates
            .push(Update::Elements(id.parse().ok()?, rest.iter().map(|it| datum(it)).collect::<Option<_>>()?)),
        ["field", cell, value] => reply.updates.push(Update::Field(cell.parse().ok()?, datum(value)?)),
        [ending @ ("returned" | "threw"), value] => {
            (reply.threw, reply.result) = (ending == "threw", datum(value)?);
            return Some(Ok(true));
        }
        ["mishap", kind, text] => {
            return Some(Err(match kind {
                "memory" => Mishap::OutOfMemory,
                "stack" => Mishap::StackOverflow,
                "size" => Mishap::TooLarge,
                _ => Mishap::Failed(String::from_utf16_lossy(&units(text)?)),
            }));
        }
        _ => return None,
    }
    Some(Ok(false))
}
