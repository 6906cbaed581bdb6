//! Method specifications: cases and their clauses.

use super::Parser;
use crate::problem::Fallible;
use crate::syntax::ast::spec::{Behavior, Clause, ClauseKind, Coverage, SpecCase};
use crate::syntax::ast::{Expr, ExprKind, Flags};
use crate::syntax::lexer::{Token, TokenKind, closing};

#[derive(Clone, Copy, PartialEq)]
enum Keyword {
    Requires,
    Recommends,
    Ensures,
    Signals,
    SignalsOnly,
    Assignable,
    Diverges,
    When,
    Old,
    Forall,
    MeasuredBy,
    Ignored,
}

fn clause_keyword(word: &str) -> Option<Keyword> {
    let base = word.strip_suffix("_redundantly").unwrap_or(word);
    Some(match base {
        "requires" | "pre" => Keyword::Requires,
        "recommends" | "requires_free" => Keyword::Recommends,
        "ensures" | "post" | "ensures_free" => Keyword::Ensures,
        "signals" | "exsures" => Keyword::Signals,
        "signals_only" => Keyword::SignalsOnly,
        "assignable" | "modifies" | "modifiable" | "assigns" | "assigning" | "modifying" | "writes" => {
            Keyword::Assignable
        }
        "diverges" => Keyword::Diverges,
        "when" => Keyword::When,
        "old" => Keyword::Old,
        "forall" => Keyword::Forall,
        "measured_by" | "decreases" => Keyword::MeasuredBy,
        "accessible" | "reads" | "callable" | "captures" | "duration" | "working_space" | "determines" => {
            Keyword::Ignored
        }
        _ => return None,
    })
}

pub(super) fn behavior(word: &str) -> Option<Behavior> {
    Some(match word {
        "behavior" | "behaviour" | "example" | "model_behavior" | "model_behaviour" => Behavior::Any,
        "normal_behavior" | "normal_behaviour" | "normal_example" => Behavior::Normal,
        "exceptional_behavior" | "exceptional_behaviour" | "exceptional_example" => Behavior::Exceptional,
        _ => return None,
    })
}

pub(super) fn starts_contract(word: &str) -> bool {
    clause_keyword(word).is_some()
        || behavior(word).is_some()
        || matches!(word, "also" | "{|" | "implies_that" | "for_example" | "model_program" | "code")
}

impl Parser<'_> {
    /// Whether the token `ahead` begins a clause or a declaration rather than an expression.
    pub(super) fn starts_clause(&self, ahead: usize) -> bool {
        let (word, next) = (self.token(ahead).text, self.token(ahead + 1));
        let is_keyword = super::is_keyword(word);
        let used_as_name = next.kind == TokenKind::Symbol && !matches!(next.text, "(" | "!" | "-" | "~" | "{|" | "{");
        matches!(word, "|}" | "}" | "{" | "return") || (is_keyword && !used_as_name)
    }

    /// Reads one case into `cases`, unless it only restates or illustrates the others, or is still to be written.
    pub(super) fn spec_case(&mut self, flags: Flags, cases: &mut Vec<SpecCase>, redundant: &mut bool) -> Fallible<()> {
        let (first, start) = (self.at, self.span());
        if self.eat("also") {
            return Ok(());
        }
        if self.eat("implies_that") || self.eat("for_example") {
            *redundant = true;
            return Ok(());
        }
        let is_code = self.eat("code");
        let case = if self.eat("model_program") {
            SpecCase { span: start, behavior: Behavior::Any, is_code, flags, clauses: vec![self.model_program()?] }
        } else {
            let heavyweight = behavior(self.peek()).inspect(|_| self.at += 1);
            let clauses = self.clauses()?;
            if heavyweight.is_none() && clauses.is_empty() {
                return self.expected("a clause");
            }
            SpecCase { span: start, behavior: heavyweight.unwrap_or(Behavior::Any), is_code, flags, clauses }
        };
        if !*redundant && !self.has_todo_since(first) {
            cases.push(case);
        }
        Ok(())
    }

    pub(super) fn has_todo_since(&self, first: usize) -> bool {
        let is_open = |it: &Token| it.kind == TokenKind::Informal && it.text[2..].trim_start().starts_with("TODO");
        self.tokens[first..self.at].iter().any(is_open)
    }

    pub(super) fn coverage(&mut self) -> Fallible<Coverage> {
        let start = self.span();
        self.bump();
        let kind = self.peek().trim_start_matches("local_");
        if !matches!(kind, "complete" | "disjoint") {
            return self.expected("`complete` or `disjoint`");
        }
        let is_local = self.bump() != kind;
        self.expect(";").map(|()| Coverage { is_disjoint: kind == "disjoint", is_local, span: self.since(start) })
    }

    fn model_program(&mut self) -> Fallible<Clause> {
        let span = self.span();
        let Some(close) = closing(&self.tokens, self.at).filter(|_| self.peek() == "{") else {
            return self.expected("a block");
        };
        self.at = close + 1;
        Ok(Clause { kind: ClauseKind::Unsupported("a model program"), span })
    }

    /// Where the brackets end, if they hold only a type, as in OpenJML's `/*@{ ArrayList<T> }*/ List<T>`.
    pub(super) fn narrower_type(&self) -> Option<usize> {
        let close = closing(&self.tokens, self.at).filter(|_| matches!(self.peek(), "{" | "["))?;
        self.tokens[self.at..close].iter().all(|it| it.text != ";").then_some(close)
    }

    fn clauses(&mut self) -> Fallible<Vec<Clause>> {
        let mut clauses = Vec::new();
        loop {
            let start = self.span();
            let kind = if self.eat("{|") {
                let cases = self.nested(|parser| parser.separated("also", Self::clauses))?;
                self.expect("|}")?;
                ClauseKind::Nested(cases)
            } else if self.peek() == "{" && self.narrower_type().is_none() {
                self.model_program()?.kind
            } else if self.peek() == "callable" && self.token(1).text == "\\nothing" && self.token(2).text == ";" {
                self.at += 3;
                ClauseKind::CallsNothing
            } else if let Some(keyword) = clause_keyword(self.peek()) {
                // A redundant clause follows from the others, so nothing is lost with it.
                let redundant = self.bump().ends_with("_redundantly");
                // KeY's `assignable<permissions>` speaks of a heap that Java does not have.
                let heap = (self.peek() == "<" && self.token(2).text == ">").then(|| self.token(1).text);
                self.at += if heap.is_some() { 3 } else { 0 };
                let kind = self.clause(if heap.is_some_and(|it| it != "heap") { Keyword::Ignored } else { keyword })?;
                if redundant { ClauseKind::Ignored } else { kind }
            } else {
                return Ok(clauses);
            };
            clauses.push(Clause { kind, span: self.since(start) });
        }
    }

    fn clause(&mut self, keyword: Keyword) -> Fallible<ClauseKind> {
        let kind = match keyword {
            Keyword::Ignored => {
                self.skip_clause();
                return Ok(ClauseKind::Ignored);
            }
            // A caller that would block has not met the contract.
            Keyword::Requires | Keyword::When | Keyword::Recommends => {
                let condition = self.predicate()?;
                if self.eat("else") {
                    self.ty()?;
                }
                ClauseKind::Requires(condition)
            }
            Keyword::Ensures => ClauseKind::Ensures(self.predicate()?),
            Keyword::Diverges if self.peek() == "\\not_specified" => self.predicate().map(|_| ClauseKind::Ignored)?,
            Keyword::Diverges => ClauseKind::Diverges(self.predicate()?),
            Keyword::Signals => {
                self.expect("(")?;
                let ty = self.ty()?;
                let name = if self.peek() == ")" { None } else { Some(self.name()?) };
                self.expect(")")?;
                let condition = if self.peek() == ";" { Expr::boolean(true, ty.span) } else { self.predicate()? };
                ClauseKind::Signals(ty, name, condition)
            }
            Keyword::SignalsOnly if self.eat("\\nothing") => ClauseKind::SignalsOnly(Vec::new()),
            Keyword::SignalsOnly => ClauseKind::SignalsOnly(self.separated(",", Self::ty)?),
            Keyword::Assignable => ClauseKind::Assignable(self.separated(",", Self::expr)?),
            Keyword::MeasuredBy => {
                // It only helps a proof along, so a form that cannot be read is passed over.
                let read = |parser: &mut Self| parser.separated(",", Self::expr).ok().filter(|_| parser.peek() == ";");
                let Some(measure) = self.attempt(read) else { return self.clause(Keyword::Ignored) };
                ClauseKind::MeasuredBy(measure)
            }
            Keyword::Old => ClauseKind::Old(self.variables()?),
            Keyword::Forall => ClauseKind::Forall(self.variables()?),
        };
        self.expect(";")?;
        Ok(kind)
    }

    fn predicate(&mut self) -> Fallible<Expr> {
        let expr = self.expr()?;
        let unspecified = matches!(&expr.kind, ExprKind::Keyword(name, _) if &**name == "\\not_specified");
        Ok(if unspecified { Expr::boolean(true, expr.span) } else { expr })
    }
}
