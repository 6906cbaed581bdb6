//! Schemas of call sequences, such as `new({0, 8}); (push({1, -1}) | pop()){1, 3}`.

use super::ast::{Constant, ExprKind};
use super::lexer::{Lexer, Token, TokenKind};
use super::literal;

const MAX_SEQUENCES: usize = 100_000;
const MAX_CALLS: usize = 200;
const MAX_DEPTH: usize = 50;

/// `new` is a constructor's name.
#[derive(Clone, Debug, PartialEq)]
pub struct Call {
    pub name: String,
    pub arguments: Vec<Constant>,
}

type Sequences = Vec<Vec<Call>>;

struct Parser<'a> {
    tokens: Vec<Token<'a>>,
    at: usize,
}

/// Every sequence that the schema stands for.
pub fn unfold(text: &str) -> Result<Sequences, String> {
    let mut parser = Parser::new(text);
    parser.choice(0).and_then(|all| parser.end().map(|()| all))
}

/// A literal, or a set of them in braces.
pub fn values(text: &str) -> Result<Vec<Constant>, String> {
    let mut parser = Parser::new(text);
    parser.set().and_then(|all| parser.end().map(|()| all))
}

/// Each of `firsts`, followed by each of `seconds`.
fn product<T: Clone>(firsts: &[Vec<T>], seconds: &[Vec<T>]) -> Result<Vec<Vec<T>>, String> {
    let longest = |all: &[Vec<T>]| all.iter().map(Vec::len).max().unwrap_or(0);
    if firsts.len() * seconds.len() > MAX_SEQUENCES || longest(firsts) + longest(seconds) > MAX_CALLS {
        return Err(too_many());
    }
    Ok(firsts.iter().flat_map(|first| seconds.iter().map(move |second| [&first[..], second].concat())).collect())
}

fn too_many() -> String {
    format!("it unfolds into more than {MAX_SEQUENCES} sequences, or one of more than {MAX_CALLS} calls")
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Parser<'a> {
        Parser { tokens: Lexer::java(text).collect(), at: 0 }
    }

    fn eat(&mut self, text: &str) -> bool {
        let found = self.tokens.get(self.at).is_some_and(|it| it.text == text);
        self.at += usize::from(found);
        found
    }

    fn expected<T>(&self, what: &str) -> Result<T, String> {
        let found = self.tokens.get(self.at).map_or("the end".to_owned(), |it| format!("`{}`", it.text));
        Err(format!("expected {what}, found {found}"))
    }

    fn expect(&mut self, text: &str) -> Result<(), String> {
        if self.eat(text) { Ok(()) } else { self.expected(&format!("`{text}`")) }
    }

    fn end(&self) -> Result<(), String> {
        if self.at == self.tokens.len() { Ok(()) } else { self.expected("the end") }
    }

    fn choice(&mut self, depth: usize) -> Result<Sequences, String> {
        if depth > MAX_DEPTH {
            return Err(format!("it is nested more than {MAX_DEPTH} deep"));
        }
        let mut all = self.sequence(depth)?;
        while self.eat("|") {
            all.extend(self.sequence(depth)?);
            if all.len() > MAX_SEQUENCES {
                return Err(too_many());
            }
        }
        Ok(all)
    }

    fn sequence(&mut self, depth: usize) -> Result<Sequences, String> {
        let mut all = self.repetition(depth)?;
        while self.eat(";") && self.at < self.tokens.len() {
            all = product(&all, &self.repetition(depth)?)?;
        }
        Ok(all)
    }

    fn repetition(&mut self, depth: usize) -> Result<Sequences, String> {
        let once = if self.eat("(") {
            self.choice(depth + 1).and_then(|it| self.expect(")").map(|()| it))?
        } else {
            self.call()?
        };
        if !self.eat("{") {
            return Ok(once);
        }
        let least = self.count()?;
        let most = if self.eat(",") { self.count()? } else { least };
        self.expect("}")?;
        if most < least {
            return Err(format!("{least} repetitions are more than {most}"));
        }
        let (mut all, mut repeated) = (Vec::new(), vec![Vec::new()]);
        for count in 0..=most {
            repeated = if count == 0 { repeated } else { product(&repeated, &once)? };
            all.extend(repeated.iter().filter(|_| count >= least).cloned());
            if all.len() > MAX_SEQUENCES {
                return Err(too_many());
            }
        }
        Ok(all)
    }

    fn count(&mut self) -> Result<usize, String> {
        let count = self.tokens.get(self.at).and_then(|it| it.text.parse().ok()).filter(|&it| it <= MAX_CALLS);
        count.inspect(|_| self.at += 1).map_or_else(|| self.expected(&format!("a count up to {MAX_CALLS}")), Ok)
    }

    fn call(&mut self) -> Result<Sequences, String> {
        let Some(name) = self.tokens.get(self.at).filter(|it| it.kind == TokenKind::Word).map(|it| it.text) else {
            return self.expected("a method's name or `new`");
        };
        self.at += 1;
        self.expect("(")?;
        let mut lists = vec![Vec::new()];
        while !self.eat(")") {
            if !lists[0].is_empty() {
                self.expect(",")?;
            }
            lists = product(&lists, &self.set()?.into_iter().map(|it| vec![it]).collect::<Vec<_>>())?;
        }
        Ok(lists.into_iter().map(|arguments| vec![Call { name: name.to_owned(), arguments }]).collect())
    }

    fn set(&mut self) -> Result<Vec<Constant>, String> {
        if !self.eat("{") {
            return Ok(vec![self.literal()?]);
        }
        let mut all = vec![self.literal()?];
        while self.eat(",") {
            all.push(self.literal()?);
        }
        self.expect("}").map(|()| all)
    }

    fn literal(&mut self) -> Result<Constant, String> {
        let is_negative = self.eat("-");
        let read = match self.tokens.get(self.at).map(|it| (it.kind, it.text)) {
            Some((TokenKind::Number, text)) => literal::number(text, is_negative)?,
            Some((TokenKind::Quoted, text)) if !is_negative => literal::quoted(text)?,
            Some((_, "null")) if !is_negative => ExprKind::Literal(Constant::Null, None),
            Some((_, word @ ("true" | "false"))) if !is_negative => {
                ExprKind::Literal(Constant::Bool(word == "true"), None)
            }
            _ => return self.expected("a literal"),
        };
        let ExprKind::Literal(constant, _) = read else { return self.expected("a literal") };
        self.at += 1;
        Ok(match constant {
            Constant::Float(value) if is_negative => Constant::Float(-value),
            Constant::Double(value) if is_negative => Constant::Double(-value),
            other => other,
        })
    }
}
