//! Random Java expressions that javac accepts.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::variables::{BOXES, ELEMENTS, FLOATING, INTEGRAL, literal, pick};

pub struct Generator {
    pub rng: Rng,
    /// Whether the inputs are known to the solver alone.
    pub is_pinned: bool,
    pub used: BTreeSet<String>,
    /// The labels of the loops around the statement being made.
    pub loops: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Integral,
    /// Integral or floating.
    Numeric,
}

impl Generator {
    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        pick(&mut self.rng, choices)
    }

    pub fn variable(&mut self, ty: &str, suffix: &str) -> String {
        let name = format!("{ty}{suffix}");
        self.used.insert(name.clone());
        name
    }

    fn ty(&mut self, kind: Kind) -> &'static str {
        let is_floating = kind == Kind::Numeric && self.rng.u8(..3) == 0;
        self.pick(if is_floating { FLOATING } else { INTEGRAL })
    }

    /// Z3's floating remainder is not Java's, so the engine models `%` on floats only for known values.
    fn arithmetic(&mut self, kind: Kind) -> &'static str {
        let operators = ["+", "-", "*", "/", "%"];
        self.pick(&operators[..if self.is_pinned && kind == Kind::Numeric { 4 } else { 5 }])
    }

    /// A variable or an array element, and its type.
    fn place(&mut self, kind: Kind, depth: u8) -> (String, &'static str) {
        if depth > 0 && self.rng.u8(..5) == 0 {
            let ty = self.pick(ELEMENTS);
            return (format!("{}[{}]", self.variable(ty, "Array"), self.small(depth - 1)), ty);
        }
        let (ty, suffix) = (self.ty(kind), self.pick(&["1", "2"]));
        (self.variable(ty, suffix), ty)
    }

    fn boxed(&mut self, kind: Kind) -> (String, &'static str) {
        let (ty, _) = self.pick(&BOXES[..if kind == Kind::Numeric { 6 } else { 5 }]);
        (self.variable(ty, "Box"), ty)
    }

    /// An index, a length or a switch's selector: an `int` near zero.
    pub fn small(&mut self, depth: u8) -> String {
        let reduce = self.pick(&["& 1", "& 2", "& 3", "% 3"]);
        format!("(int) {} {reduce}", self.number(Kind::Integral, depth))
    }

    /// Like `number`, but it may be a box, which not every cast takes.
    fn operand(&mut self, kind: Kind, depth: u8) -> String {
        if self.rng.u8(..8) == 0 { self.boxed(kind).0 } else { self.number(kind, depth) }
    }

    /// An expression of a primitive type.
    pub fn number(&mut self, kind: Kind, depth: u8) -> String {
        let Some(less) = depth.checked_sub(1) else {
            let ty = self.ty(kind);
            return if self.rng.u8(..3) == 0 { literal(&mut self.rng, ty) } else { self.place(kind, 0).0 };
        };
        let whole = Kind::Integral;
        let inner = match self.rng.u8(..16) {
            0..=3 => {
                let operator = self.arithmetic(kind);
                format!("{} {operator} {}", self.operand(kind, less), self.operand(kind, less))
            }
            4..=6 => {
                let operator = self.pick(&["&", "|", "^", "<<", ">>", ">>>"]);
                format!("{} {operator} {}", self.operand(whole, less), self.operand(whole, less))
            }
            7 => format!("{}{}", self.pick(&["-", "-", "+"]), self.operand(kind, less)),
            8 => format!("~{}", self.operand(whole, less)),
            9 | 10 => format!("({}) {}", self.ty(kind), self.number(Kind::Numeric, less)),
            11 => format!("{} ? {} : {}", self.condition(less), self.operand(kind, less), self.number(kind, less)),
            12 => self.update(kind, less),
            13 if self.rng.u8(..4) == 0 => {
                let (selector, first, other) = (self.small(less), self.number(kind, less), self.number(kind, less));
                format!("switch ({selector}) {{ case 0 -> {first}; default -> {{ yield {other}; }} }}")
            }
            _ => return self.place(kind, depth).0,
        };
        format!("({inner})")
    }

    /// An assignment, a compound assignment, `++` or `--`, of a primitive.
    pub fn update(&mut self, kind: Kind, depth: u8) -> String {
        let (place, ty) = self.place(kind, depth);
        match self.rng.u8(..8) {
            0 => self.step(&place),
            1 | 2 if INTEGRAL.contains(&ty) => {
                let operator = self.pick(&["&", "|", "^", "<<", ">>", ">>>"]);
                format!("{place} {operator}= {}", self.operand(Kind::Integral, depth))
            }
            3 | 4 => format!("{place} {}= {}", self.arithmetic(kind), self.operand(kind, depth)),
            _ => format!("{place} = ({ty}) {}", self.number(kind, depth)),
        }
    }

    fn step(&mut self, place: &str) -> String {
        let operator = self.pick(&["++", "--"]);
        if self.rng.bool() { format!("{place}{operator}") } else { format!("{operator}{place}") }
    }

    pub fn box_update(&mut self, depth: u8) -> String {
        let (name, ty) = self.boxed(Kind::Numeric);
        let value = format!("({ty}) {}", self.number(Kind::Integral, depth));
        match self.rng.u8(..4) {
            0 => self.step(&name),
            1 if matches!(ty, "int" | "long" | "double") => format!("{name} {}= {value}", self.pick(&["+", "-", "/"])),
            2 => format!("{name} = {} ? null : {value}", self.condition(depth)),
            _ => format!("{name} = {value}"),
        }
    }

    pub fn condition(&mut self, depth: u8) -> String {
        let less = depth.saturating_sub(1);
        let inner = match self.rng.u8(..if depth == 0 { 6 } else { 11 }) {
            0 => {
                let suffix = self.pick(&["1", "1", "2", "Box"]);
                return self.variable("boolean", suffix);
            }
            // One side is primitive, since whether two boxes are the same object is left open by the language.
            1..=5 => {
                let (kind, operator) = (self.kind(), self.pick(&["<", "<=", ">", ">=", "==", "!="]));
                format!("{} {operator} {}", self.operand(kind, less), self.number(kind, less))
            }
            6 => format!("!{}", self.condition(less)),
            7 => format!("{} == null", self.boxed(Kind::Numeric).0),
            _ => {
                let operator = self.pick(&["&&", "||", "&", "|", "^"]);
                format!("{} {operator} {}", self.condition(less), self.condition(less))
            }
        };
        format!("({inner})")
    }

    pub fn kind(&mut self) -> Kind {
        if self.rng.u8(..3) == 0 { Kind::Numeric } else { Kind::Integral }
    }

    /// An operand of string concatenation. The digits of a number are modelled only where its value is known.
    pub fn piece(&mut self, depth: u8) -> String {
        match self.rng.u8(..if self.is_pinned { 4 } else { 9 }) {
            0 => self.pick(&["\"\"", "\"a\\n\"", "\"\\u00e9\""]).to_owned(),
            1 => self.variable("text", ""),
            2 => self.condition(depth),
            3 => format!("(char) {}", self.number(Kind::Integral, depth)),
            4 => format!("(byte) {} / 4{}", self.number(Kind::Integral, depth), self.pick(FLOATING).split_at(1).0),
            _ => self.operand(Kind::Integral, depth),
        }
    }
}
