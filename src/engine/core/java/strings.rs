//! String literals and concatenation (JLS 15.18.1).

use super::arrays::MAX_LENGTH;
use crate::engine::core::Engine;
use crate::engine::core::mode::Mode;
use crate::engine::memory::prim_sort;
use crate::engine::reason::Run;
use crate::ir::{Constant, Expr, Prim};
use crate::model::Type;
use crate::snapshot::Span;
use crate::term::{Term, decimal};

/// No primitive number takes more characters than this.
const MAX_NUMERAL: i128 = 32;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub(super) fn concatenate(&mut self, parts: &[Expr]) -> Run<Term> {
        let mut text = self.memory.characters(&mut self.prover, []);
        for part in parts {
            let value = self.eval(part)?;
            let piece = self.string_form(value, &part.ty, part.span)?;
            text = self.prover.terms.concat(text, piece);
            let length = self.prover.terms.len(text);
            if self.prover.terms.range(length).lo > MAX_LENGTH {
                return Err(self
                    .limit(part.span, format!("a string of more than {MAX_LENGTH} characters may not fit in memory")));
            }
        }
        // The JLS promises a new string, but `"" + true` is the literal on a real JVM.
        let is_empty = |part: &Expr| matches!(part.constant(), Some(Constant::Text(units)) if units.is_empty());
        let may_be_shared = parts.iter().any(is_empty) || parts.iter().all(|part| part.constant().is_some());
        let ty = self.program.string();
        let string = if may_be_shared {
            self.memory.maybe_new(&mut self.prover, &ty)
        } else {
            self.memory.allocate(&mut self.prover, &ty)
        };
        self.memory.set_text(&mut self.prover, string, text);
        Ok(string)
    }

    fn string_form(&mut self, value: Term, ty: &Type, at: Span) -> Run<Term> {
        let shown = match ty {
            Type::Seq(_) => return Ok(value),
            Type::Prim(Prim::Boolean) => {
                let (yes, no) = (
                    self.memory.characters(&mut self.prover, "true".encode_utf16()),
                    self.memory.characters(&mut self.prover, "false".encode_utf16()),
                );
                return Ok(self.prover.terms.ite(value, yes, no));
            }
            Type::Prim(Prim::Char) => {
                let sort = self.prover.terms.sort_id(prim_sort(Prim::Char));
                return Ok(self.prover.terms.list(sort, [value]));
            }
            Type::Prim(Prim::Float) => self.prover.terms.as_float(value).and_then(|it| decimal::of_float(it as f32)),
            Type::Prim(Prim::Double) => self.prover.terms.as_float(value).and_then(decimal::of_double),
            Type::Prim(_) => self.prover.terms.as_int(value).map(|it| it.to_string()),
            _ => return self.object_form(value, ty, at),
        };
        Ok(match shown {
            Some(shown) => self.memory.characters(&mut self.prover, shown.encode_utf16()),
            None => {
                let text = self.theories.number_form(&mut self.prover, value);
                let (length, limit) = (self.prover.terms.len(text), self.prover.terms.int(MAX_NUMERAL + 1));
                let is_short = self.prover.terms.between(Term::ONE, length, limit);
                if self.policy.has_past && *ty != Type::BIGINT {
                    self.prover.add_lemma(is_short, at, false);
                }
                text
            }
        })
    }

    fn object_form(&mut self, object: Term, ty: &Type, at: Span) -> Run<Term> {
        let program = self.program;
        let is_null = self.prover.terms.eq(object, Term::NULL);
        self.branch(
            is_null,
            |engine| Ok(engine.memory.characters(&mut engine.prover, "null".encode_utf16())),
            |engine| {
                let known = engine.exact_type(object).unwrap_or(ty).clone();
                if program.is_string(&known) {
                    return Ok(engine.memory.text(&mut engine.prover, object));
                }
                if let Some(prim) = program.unboxed(&known) {
                    let value = engine.unbox(object, &known, at)?;
                    return engine.string_form(value, &Type::Prim(prim), at);
                }
                let class = program.erasure(ty).class().unwrap_or(program.known.object);
                let Some(method) = program.string_form_method(class) else {
                    return Err(engine.unsupported(at, "an object with no `toString`"));
                };
                let string = engine.invoke(method, Some(object), Vec::new(), None, at)?;
                engine.object_form(string, &program.string(), at)
            },
        )
    }
}
