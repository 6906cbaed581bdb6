//! Saying what went wrong, in Java's terms.

use super::Engine;
use super::contract::Entered;
use super::java::Invocation;
use super::mode::Mode;
use super::obligations::Complaint;
use crate::engine::reason::{Conclusion, Flaw, Reason, ReasonKind};
use crate::ir::Prim;
use crate::model::{MethodId, Type};
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::solver::Value;
use crate::term::{Op, Sort, Term};

const MAX_SHOWN: usize = 60;

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub fn is_under_check(&self, span: Span) -> bool {
        (self.policy.is_subject)(self.program.role(span.file))
    }

    /// The place in the test that `span` stands for. Inside the library, that is the test's call.
    pub fn location(&self, span: Span) -> Span {
        let in_test = |it: &Span| self.is_under_check(*it);
        if in_test(&span) && (self.log.current_call.is_none() || !self.policy.blames_call_site) {
            return span;
        }
        let of_origin = || self.log.origin.as_ref().map(|it| it.at).filter(in_test);
        self.control
            .frame
            .site
            .as_ref()
            .map(|site| site.at)
            .filter(|it| !self.program.is_framework_file(it.file))
            .or(self.log.current_call)
            .or_else(of_origin)
            .or_else(|| self.control.stack.iter().copied().rfind(in_test))
            .unwrap_or(span)
    }

    pub fn reason(&self, kind: ReasonKind, at: Span, message: String) -> Reason {
        let mut reason = Reason::new(kind, self.location(at), message);
        reason.inside = (reason.span != at).then_some(at);
        let callers = self.control.stack.iter().rev().filter(|it| self.is_under_check(**it) && **it != reason.span);
        // The outermost call is the framework's, which has no place of its own.
        reason.trace = callers.take(16).copied().filter(|it| *it != self.log.start).collect();
        reason.trace.dedup();
        reason.trace.truncate(4);
        reason
    }

    pub(super) fn explain_problem(&self, problem: &Problem, used_at: Span) -> (Conclusion, Reason) {
        let (conclusion, mut reason) = Reason::of_problem(problem);
        let used_at = self.location(used_at);
        if !problem.is_warning() && used_at != problem.span && used_at != self.log.start {
            reason.related.push((used_at, "needed here".to_owned()));
        }
        (conclusion, reason)
    }

    /// The source text at `span`, on one line and cut short.
    pub fn excerpt(&self, span: Span) -> String {
        let text = self.program.plain_text(span);
        if text.chars().count() > MAX_SHOWN {
            text.chars().take(MAX_SHOWN).chain("...".chars()).collect()
        } else {
            text
        }
    }

    pub fn class_name_of(&self, object: Term, declared: &Type) -> String {
        self.program.show(self.known_type(object).unwrap_or(declared))
    }

    pub(super) fn failed_assertion(&mut self, holds: Term, at: Span) -> Complaint {
        let verb = if holds == Term::FALSE { "fails" } else { "may fail" };
        match self.control.frame.site.clone() {
            Some(site) => {
                let kind = if site.is_assertion { ReasonKind::Assertion } else { ReasonKind::Precondition };
                let message = format!("`{}` {verb}", self.program.method(site.method).name);
                Complaint {
                    reason: Reason { inside: None, ..self.reason(kind, at, message) },
                    call: Some((site.method, site.arguments.clone())),
                }
            }
            None => {
                let mut reason =
                    self.reason(ReasonKind::Assertion, at, format!("the assertion `{}` {verb}", self.excerpt(at)));
                reason.related.extend(self.spec.undefined.take().filter(|it| at.contains(it.0)));
                reason.into()
            }
        }
    }

    pub fn failed_precondition(&mut self, call: &Invocation, cases: &[Entered], holds: Term) -> Complaint {
        if call.callee.is_assertion && self.control.frame.site.is_some() {
            return self.failed_assertion(holds, call.at);
        }
        let (method, is_certain) = (call.callee.method, holds == Term::FALSE);
        let name = &self.program.method(method).name;
        let mut reason = if call.callee.is_assertion {
            let always_fails =
                cases.iter().all(|it| it.obstacle.is_some_and(|it| self.program.snapshot().text(it) == "false"));
            let what = match (always_fails, is_certain, self.prover.guard() == Term::TRUE) {
                (true, _, true) => "is reached",
                (true, _, false) => "may be reached",
                (false, true, true) => "fails",
                _ => "may fail",
            };
            self.reason(ReasonKind::Assertion, call.at, format!("`{name}` {what}"))
        } else {
            let message = format!(
                "the precondition of `{}` {}",
                self.program.show_method(method),
                if is_certain { "does not hold" } else { "may not hold" }
            );
            self.reason(ReasonKind::Precondition, call.at, message)
        };
        for entered in if call.callee.is_assertion { &[] } else { cases } {
            let label = if entered.applies == Term::FALSE { "this does not hold" } else { "this may not hold" };
            reason.related.extend(
                entered.obstacle.map(|obstacle| (obstacle, label.to_owned())).filter(|it| !reason.related.contains(it)),
            );
        }
        reason.blame = self.blame_on(method, Flaw::NoCase, call.at, cases.first().map(|it| it.case.span));
        Complaint { reason, call: Some((method, call.arguments.clone())) }
    }

    /// The part of an argument whose value is worth asking the solver for.
    pub fn shown_part(&mut self, argument: Term) -> Term {
        let leaf = std::iter::successors(Some(argument), |&it| self.prover.terms.as_op(it, Op::Ite).map(|it| it[1]))
            .last()
            .unwrap_or(argument);
        match self.exact_type(leaf).and_then(|ty| self.program.unboxed(ty)) {
            Some(prim) if self.prover.terms.range(argument).lo > 0 => {
                self.memory.boxed_value(&mut self.prover, argument, prim)
            }
            _ => argument,
        }
    }

    /// Each argument under its parameter's name. `model` has the solver's values, if there are any.
    pub fn show_arguments(
        &mut self,
        method: MethodId,
        arguments: &[Term],
        model: &[Option<Value>],
    ) -> Vec<(String, String)> {
        let program = self.program;
        let declared = program.method(method).spec.as_ref().or(program
            .method(method)
            .code
            .as_ref()
            .filter(|_| program.is_framework_code(method.class)));
        let declared = declared.map_or(&[][..], |decl| &decl.params);
        let types = program.known_signature(method).map_or(&[][..], |signature| &signature.params);
        let show = |(at, (&argument, ty)): (usize, (&Term, &Type))| {
            let name = declared.get(at).map_or_else(|| format!("argument {}", at + 1), |param| param.name.to_string());
            (name, self.show_value(argument, ty, model.get(at).copied().flatten()))
        };
        arguments.iter().zip(types).enumerate().map(show).collect()
    }

    pub fn show_value(&mut self, value: Term, declared: &Type, found: Option<Value>) -> String {
        let value = self.prover.terms.resolve(value, 0);
        let ty = self.known_type(value).unwrap_or(declared).clone();
        let (part, is_char) = (self.shown_part(value), self.program.unboxed(&ty) == Some(Prim::Char));
        let known = match (part, self.prover.terms.as_int(part), self.prover.terms.as_float(part)) {
            (Term::TRUE | Term::FALSE, ..) => Some(Value::Bool(part == Term::TRUE)),
            (_, whole, fraction) => whole.map(Value::Int).or(fraction.map(Value::Float)),
        };
        let is_object = self.prover.terms.sort(part) == Sort::Ref;
        let shown = match known.or(found) {
            _ if value == Term::NULL => return "null".to_owned(),
            Some(Value::Int(0)) if is_object => "null".to_owned(),
            _ if is_object => return self.show_object(value, &ty),
            Some(Value::Int(unit)) if is_char => format!("'{}'", escape(&[unit as u16])),
            Some(Value::Int(whole)) => whole.to_string(),
            Some(Value::Float(it)) if self.prover.terms.sort(part) == Sort::Float => format!("{:?}", it as f32),
            Some(Value::Float(it)) => format!("{it:?}"),
            Some(Value::Bool(truth)) => truth.to_string(),
            None => return "unknown".to_owned(),
        };
        if known.is_some() { shown } else { format!("possibly {shown}") }
    }

    fn show_object(&mut self, object: Term, ty: &Type) -> String {
        let name = self.program.show(ty);
        if self.program.is_string(ty) {
            let text = self.memory.text(&mut self.prover, object);
            let units = self.prover.terms.elements(text, 4096).and_then(|all| {
                all.into_iter().map(|it| Some(self.prover.terms.as_int(it)? as u16)).collect::<Option<Vec<_>>>()
            });
            return units.map_or_else(
                || "an unknown string".to_owned(),
                |units| {
                    format!(
                        "\"{}\"{}",
                        escape(&units[..units.len().min(4 * MAX_SHOWN)]),
                        if units.len() > 4 * MAX_SHOWN { "..." } else { "" }
                    )
                },
            );
        }
        if let Some(component) =
            ty.element().filter(|it| it.element().is_none() && self.prover.terms.is_concrete(object))
        {
            let contents = self.contents(object, ty);
            if let Some(elements) = self.prover.terms.elements(contents, 20).filter(|it| it.len() <= 20) {
                let shallow = if component.is_reference() { self.program.object() } else { component.clone() };
                let show = |it| {
                    if self.known_type(it).is_some_and(|ty| ty.element().is_some()) {
                        "an array".to_owned()
                    } else {
                        self.show_value(it, &shallow, None)
                    }
                };
                return format!("{{{}}}", elements.into_iter().map(show).collect::<Vec<_>>().join(", "));
            }
        }
        match self.memory.type_of(object) {
            Some(class) => format!("{}.class", self.program.show(class)),
            None => format!("an instance of {name}"),
        }
    }
}

/// The inside of a Java string literal.
pub fn escape(units: &[u16]) -> String {
    let escaped = |&unit: &u16| match char::from_u32(unit.into()) {
        Some(c @ ('"' | '\\' | '\n' | '\t' | '\r')) => c.escape_default().to_string(),
        Some(c @ ' '..='~') => c.to_string(),
        _ => format!("\\u{unit:04x}"),
    };
    units.iter().map(escaped).collect()
}
