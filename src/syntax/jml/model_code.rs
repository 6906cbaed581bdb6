//! The statements in the bodies of model methods.

use super::Parser;
use super::stmt::starts_annotation;
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::spec::LoopSpec;
use crate::syntax::ast::{Expr, Flags, Name, Stmt, StmtKind, SwitchArm, TypeRef};

impl Parser<'_> {
    pub(super) fn stmt(&mut self) -> Fallible<Stmt> {
        let (start, mut spec, mut all) = (self.span(), LoopSpec::default(), Vec::new());
        // `set.add(x)` and `check(x)` are Java.
        while all.is_empty() && starts_annotation(self.peek()) && (self.is_assertion() || self.starts_operand(1)) {
            all.extend(self.annotation(&mut spec)?);
        }
        let kind = match all.pop() {
            Some(kind) => kind,
            None => self.nested(|parser| parser.stmt_kind(spec))?,
        };
        Ok(kind.at(self.since(start)))
    }

    fn is_assertion(&self) -> bool {
        matches!(self.peek(), "assert" | "assume" | "loop_invariant" | "maintaining" | "decreases" | "decreasing")
    }

    fn starts_operand(&self, ahead: usize) -> bool {
        self.token(ahead).kind != crate::syntax::lexer::TokenKind::Symbol || self.token(ahead).text == "!"
    }

    fn parenthesized(&mut self) -> Fallible<Expr> {
        self.expect("(")?;
        let expr = self.expr()?;
        self.expect(")")?;
        Ok(expr)
    }

    /// What follows `break` or `continue`.
    fn jump_target(&mut self) -> Fallible<Option<Name>> {
        let name = if self.peek() == ";" { None } else { Some(self.name()?) };
        self.expect(";").map(|()| name)
    }

    fn stmt_kind(&mut self, spec: LoopSpec) -> Fallible<StmtKind> {
        let start = self.span();
        if self.is_name(0) && self.token(1).text == ":" {
            let name = self.name()?;
            self.bump();
            return Ok(StmtKind::Labeled(name, Box::new(self.stmt()?)));
        }
        let word = self.bump();
        Ok(match word {
            ";" => StmtKind::Block(Vec::new()),
            "{" => {
                let mut body = Vec::new();
                while !self.eat("}") {
                    body.push(self.stmt()?);
                }
                StmtKind::Block(body)
            }
            "if" => {
                let (condition, then) = (self.parenthesized()?, Box::new(self.stmt()?));
                StmtKind::If(condition, then, if self.eat("else") { Some(Box::new(self.stmt()?)) } else { None })
            }
            "while" => {
                let (condition, body) = (Some(self.parenthesized()?), Box::new(self.stmt()?));
                StmtKind::Loop { init: vec![], condition, update: vec![], body, test_first: true, spec }
            }
            "do" => {
                let body = Box::new(self.stmt()?);
                self.expect("while")?;
                let condition = Some(self.parenthesized()?);
                self.expect(";")?;
                StmtKind::Loop { init: vec![], condition, update: vec![], body, test_first: false, spec }
            }
            "for" => self.for_loop(spec)?,
            "switch" => StmtKind::Switch(self.parenthesized()?, self.switch_arms()?),
            "synchronized" => StmtKind::Synchronized(self.parenthesized()?, Box::new(self.stmt()?)),
            "return" if self.eat(";") => StmtKind::Return(None),
            "return" => StmtKind::Return(Some(self.terminated()?)),
            "throw" => StmtKind::Throw(self.terminated()?),
            "break" => StmtKind::Break(self.jump_target()?),
            "continue" => StmtKind::Continue(self.jump_target()?),
            // What would throw is undefined, so there is nothing to catch.
            "try" => return Err(Problem::unsupported(start, "`try` in a model method")),
            _ => {
                self.at -= usize::from(!word.is_empty());
                let Some((flags, ty)) = self.attempt(Self::declared_type) else {
                    return self.terminated().map(StmtKind::Expr);
                };
                let variables = self.declarators(flags, ty)?;
                self.expect(";")?;
                StmtKind::Declare(variables)
            }
        })
    }

    fn declared_type(&mut self) -> Option<(Flags, TypeRef)> {
        Some((self.modifiers(), self.ty().ok()?)).filter(|_| self.is_name(0))
    }

    fn switch_arms(&mut self) -> Fallible<Vec<SwitchArm>> {
        self.expect("{")?;
        let mut arms = Vec::new();
        while !self.eat("}") {
            let mut arm = SwitchArm { is_default: self.eat("default"), ..SwitchArm::default() };
            if !arm.is_default {
                self.expect("case")?;
                arm.labels = self.separated(",", Self::case_label)?;
            }
            arm.is_rule = self.eat("->");
            if !arm.is_rule {
                self.expect(":")?;
            }
            while !matches!(self.peek(), "case" | "default" | "}") {
                arm.body.push(self.stmt()?);
            }
            arms.push(arm);
        }
        Ok(arms)
    }

    /// `RED -> …` is no lambda.
    fn case_label(&mut self) -> Fallible<Expr> {
        let span = self.span();
        if self.is_name(0) && self.token(1).text == "->" {
            return Ok(crate::syntax::ast::ExprKind::Name(self.name()?).at(span));
        }
        self.expr()
    }

    fn for_loop(&mut self, spec: LoopSpec) -> Fallible<StmtKind> {
        self.expect("(")?;
        if let Some(mut variables) = self.attempt(|parser| parser.variables().ok().filter(|_| parser.eat(":"))) {
            let source = self.expr()?;
            self.expect(")")?;
            return Ok(StmtKind::ForEach { variable: variables.remove(0), source, body: Box::new(self.stmt()?), spec });
        }
        let init = vec![self.stmt()?];
        let condition = if self.eat(";") { None } else { Some(self.terminated()?) };
        let update = self.list(")", Self::expr)?;
        Ok(StmtKind::Loop { init, condition, update, body: Box::new(self.stmt()?), test_first: true, spec })
    }
}
