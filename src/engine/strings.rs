//! String literals and concatenation (JLS 15.18.1).

use std::sync::Arc;

use super::objects::Unique;
use super::{Engine, Run, prim_sort};
use crate::ir::{Constant, Expr, Prim};
use crate::model::Type;
use crate::snapshot::Span;
use crate::term::{Range, Sort, Term, decimal};

use super::arrays::MAX_LENGTH;

impl Engine<'_> {
    pub fn characters(&mut self, units: impl IntoIterator<Item = u16>) -> Term {
        let units: Vec<Term> = units.into_iter().map(|unit| self.terms.int(unit.into())).collect();
        let sort = self.terms.sort_id(prim_sort(Prim::Char));
        self.terms.list(sort, units)
    }

    pub fn literal(&mut self, units: &Arc<[u16]>) -> Term {
        let (string, is_new) = self.unique(Unique::Literal(units.clone()));
        if is_new {
            let text = self.characters(units.iter().copied());
            self.set_class(string, &self.program.string());
            self.set_attribute(self.objects.text, string, Range::ALL, text);
        }
        string
    }

    pub fn concatenate(&mut self, parts: &[Expr]) -> Run<Term> {
        let mut text = self.characters([]);
        for part in parts {
            let value = self.eval(part)?;
            let piece = self.string_form(value, &part.ty, part.span)?;
            text = self.terms.concat(text, piece);
            let length = self.terms.len(text);
            if self.terms.range(length).lo > MAX_LENGTH {
                return Err(self
                    .limit(part.span, format!("a string of more than {MAX_LENGTH} characters may not fit in memory")));
            }
        }
        // The JLS promises a new string, but `"" + true` is the literal on a real JVM.
        let is_empty = |part: &Expr| matches!(part.constant(), Some(Constant::Text(units)) if units.is_empty());
        let may_be_shared = parts.iter().any(is_empty) || parts.iter().all(|part| part.constant().is_some());
        let ty = self.program.string();
        let string = if may_be_shared { self.maybe_new(&ty) } else { self.allocate(&ty) };
        self.set_attribute(self.objects.text, string, Range::ALL, text);
        Ok(string)
    }

    fn string_form(&mut self, value: Term, ty: &Type, at: Span) -> Run<Term> {
        let shown = match ty {
            Type::Seq(_) => return Ok(value),
            Type::Prim(Prim::Boolean) => {
                let (yes, no) = (self.characters("true".encode_utf16()), self.characters("false".encode_utf16()));
                return Ok(self.terms.ite(value, yes, no));
            }
            Type::Prim(Prim::Char) => {
                let sort = self.terms.sort_id(prim_sort(Prim::Char));
                return Ok(self.terms.list(sort, [value]));
            }
            Type::Prim(Prim::Float) => self.terms.as_float(value).and_then(|it| decimal::of_float(it as f32)),
            Type::Prim(Prim::Double) => self.terms.as_float(value).and_then(decimal::of_double),
            Type::Prim(_) => self.terms.as_int(value).map(|it| it.to_string()),
            _ => return self.object_form(value, ty, at),
        };
        Ok(match shown {
            Some(shown) => self.characters(shown.encode_utf16()),
            None => {
                let sort = self.sort(&Type::text());
                let number = if matches!(self.terms.sort(value), Sort::Int(_)) {
                    prim_sort(Prim::BigInt)
                } else {
                    self.terms.sort(value)
                };
                let func = *self.functions.string_forms.entry(number).or_insert_with(|| self.terms.func(sort));
                self.terms.app(func, &[value], Range::ALL)
            }
        })
    }

    fn object_form(&mut self, object: Term, ty: &Type, at: Span) -> Run<Term> {
        let program = self.program;
        let is_null = self.terms.eq(object, Term::NULL);
        self.branch(
            is_null,
            |engine| Ok(engine.characters("null".encode_utf16())),
            |engine| {
                let known = engine.exact_type(object).unwrap_or(ty).clone();
                if program.is_string(&known) {
                    return Ok(engine.text(object));
                }
                if let Some(prim) = program.unboxed(&known) {
                    let value = engine.unbox(object, &known, at)?;
                    return engine.string_form(value, &Type::Prim(prim), at);
                }
                let class = program.erasure(ty).class().unwrap_or(program.known.object);
                let Some(method) = program.nullary(class, "toString") else {
                    return Err(engine.unsupported(at, "an object with no `toString`"));
                };
                let string = engine.invoke(method, Some(object), Vec::new(), None, at)?;
                engine.object_form(string, &program.string(), at)
            },
        )
    }
}
