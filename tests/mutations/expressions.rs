//! Translates JML expressions into Java that runs inside a subclass of `Check`.
//!
//! `None` means that the text is outside the little JML that the subjects use, and costs only that mutant.

use crate::tokens;

/// The binary operators, loosest first.
const LEVELS: [&[&str]; 12] = [
    &["<==>"],
    &["==>"],
    &["||"],
    &["&&"],
    &["|"],
    &["^"],
    &["&"],
    &["==", "!="],
    &["<", "<=", ">", ">="],
    &["<<", ">>", ">>>"],
    &["+", "-"],
    &["*", "/", "%"],
];
/// The level of what stands on either side of a comparison.
const OPERAND: usize = 9;

pub struct Translator<'a> {
    tokens: &'a [&'a str],
    parameters: &'a [&'a str],
    is_old: bool,
}

impl<'a> Translator<'a> {
    pub fn predicate(tokens: &'a [&'a str], parameters: &'a [&'a str]) -> Option<String> {
        let mut translator = Self { tokens, parameters, is_old: false };
        translator.expression().filter(|_| translator.tokens == [";"])
    }

    /// The locations of an `assignable` clause, in the copy of the heap from before the call.
    pub fn frame(tokens: &'a [&'a str], parameters: &'a [&'a str]) -> Option<String> {
        let mut translator = Self { tokens, parameters, is_old: true };
        let mut locations = Vec::new();
        while !translator.eat("\\nothing") && (locations.is_empty() || translator.eat(",")) {
            locations.push(translator.location()?);
        }
        (translator.tokens == [";"]).then(|| locations.join(", "))
    }

    fn next(&mut self) -> Option<&'a str> {
        self.tokens.split_off_first().copied()
    }

    fn one_of(&mut self, choices: &[&str]) -> Option<&'a str> {
        self.tokens.first().filter(|token| choices.contains(token))?;
        self.next()
    }

    fn eat(&mut self, token: &str) -> bool {
        self.one_of(&[token]).is_some()
    }

    fn until(&mut self, end: &str) -> Option<String> {
        self.expression().filter(|_| self.eat(end))
    }

    fn variable(&self, name: &str) -> String {
        let prefix = if self.is_old && (name == "this" || self.parameters.contains(&name)) { "old_" } else { "" };
        format!("{prefix}{}", if name == "this" { "self" } else { name })
    }

    fn location(&mut self) -> Option<String> {
        let name = self.next()?;
        let mut owner = self.variable(name);
        while self.eat(".") {
            let field = self.next()?;
            if !matches!(self.tokens.first(), Some(&("." | "["))) {
                return Some(format!("field({owner}, \"{field}\")"));
            }
            owner = format!("{owner}.{field}");
        }
        self.one_of(&["["])?;
        let (from, last) = if self.eat("*") {
            ("0".to_owned(), "Integer.MAX_VALUE".to_owned())
        } else {
            let from = self.expression()?;
            (from.clone(), if self.eat("..") { self.expression()? } else { from })
        };
        self.eat("]").then(|| format!("elements({owner}, {from}, {last})"))
    }

    fn expression(&mut self) -> Option<String> {
        let test = self.binary(0)?;
        Some(if self.eat("?") { format!("({test} ? {} : {})", self.until(":")?, self.expression()?) } else { test })
    }

    fn binary(&mut self, level: usize) -> Option<String> {
        let Some(operators) = LEVELS.get(level) else { return self.unary() };
        let mut left = self.binary(level + 1)?;
        while let Some(operator) = self.one_of(operators) {
            let right = self.binary(if operator == "==>" { level } else { level + 1 })?;
            left = match operator {
                "==>" => format!("(!{left} || {right})"),
                "<==>" | "==" => format!("same({left}, {right})"),
                "!=" => format!("!same({left}, {right})"),
                "+" => format!("plus({left}, {right})"),
                "-" => format!("minus({left}, {right})"),
                "*" => format!("times({left}, {right})"),
                "/" => format!("quotient({left}, {right})"),
                _ => format!("({left} {operator} {right})"),
            };
        }
        Some(left)
    }

    fn unary(&mut self) -> Option<String> {
        let mut value = match self.next()? {
            "-" => return Some(format!("minus(0, {})", self.unary()?)),
            operator @ ("!" | "~") => return Some(format!("({operator}{})", self.unary()?)),
            "(" => match self.one_of(&["\\forall", "\\exists", "\\sum", "\\num_of"]) {
                Some(quantifier) => self.quantified(&quantifier[1..].replace("_o", "O"))?,
                None => self.until(")")?,
            },
            "\\result" => "result".to_owned(),
            "\\fresh" => self.one_of(&["("]).and_then(|_| Some(format!("fresh({})", self.until(")")?)))?,
            "\\old" => {
                self.one_of(&["("])?;
                let was_old = std::mem::replace(&mut self.is_old, true);
                let value = self.until(")")?;
                self.is_old = was_old;
                value
            }
            name if tokens::is_name(name) => self.variable(name),
            number => number.starts_with(|c: char| c.is_ascii_digit()).then(|| number.to_owned())?,
        };
        while let Some(selector) = self.one_of(&[".", "["]) {
            value +=
                &if selector == "." { format!(".{}", self.next()?) } else { format!("[index({})]", self.until("]")?) };
        }
        Some(value)
    }

    /// The range must read `from <= k < to`, with either comparison on either side.
    fn quantified(&mut self, function: &str) -> Option<String> {
        self.one_of(&["int"])?;
        let name = self.next()?;
        self.one_of(&[";"])?;
        let from = self.binary(OPERAND)?;
        let skipped = u8::from(self.one_of(&["<", "<="])? == "<");
        self.one_of(&[name])?;
        let added = u8::from(self.one_of(&["<", "<="])? == "<=");
        let to = self.binary(OPERAND)?;
        self.one_of(&[";"])?;
        Some(format!("{function}(plus({from}, {skipped}), plus({to}, {added}), {name} -> {})", self.until(")")?))
    }
}
