//! Annotations among statements.

use super::Parser;
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::spec::LoopSpec;
use crate::syntax::ast::{Expr, Stmt, StmtKind};

const INVARIANT: [&str; 3] = ["loop_invariant", "maintaining", "maintains"];
const DECREASES: [&str; 4] = ["decreases", "decreasing", "loop_variant", "loop_decreases"];
/// What a loop writes is inferred, so these add nothing.
const LOOP_FRAME: [&str; 6] =
    ["loop_modifies", "loop_writes", "loop_assigns", "loop_assignable", "assignable", "modifies"];

/// These steer another tool's proof or its output. The whole method is checked all the same.
const STEERING: [&str; 4] = ["halt", "split", "reachable", "inline_loop"];

pub(super) fn starts_annotation(word: &str) -> bool {
    let word = word.trim_end_matches("_redundantly");
    matches!(word, "assert" | "assume" | "set" | "use" | "unreachable" | "check")
        || INVARIANT.iter().chain(&DECREASES).chain(&LOOP_FRAME).any(|keyword| *keyword == word)
}

impl Parser<'_> {
    /// The annotations before a Java statement. Loop clauses go to `spec`.
    pub fn statements(mut self, spec: &mut LoopSpec) -> Vec<Stmt> {
        let mut statements = Vec::new();
        while !self.at_end() {
            let start = self.span();
            match self.annotation(spec) {
                Ok(kind) => statements.extend(kind.map(|kind| kind.at(self.since(start)))),
                Err(problem) => {
                    statements.push(StmtKind::Invalid(problem).at(start));
                    break;
                }
            }
        }
        statements
    }

    pub(super) fn terminated(&mut self) -> Fallible<Expr> {
        let expr = self.expr()?;
        self.expect(";")?;
        Ok(expr)
    }

    fn statement_contract(&mut self) -> Fallible<StmtKind> {
        let (mut cases, mut redundant) = (Vec::new(), false);
        self.eat("refining");
        loop {
            let flags = self.modifiers();
            self.spec_case(flags, &mut cases, &mut redundant)?;
            if !self.eat("also") {
                return Ok(StmtKind::Contract(cases));
            }
        }
    }

    pub(super) fn annotation(&mut self, spec: &mut LoopSpec) -> Fallible<Option<StmtKind>> {
        let start = self.span();
        let word = self.peek().trim_end_matches("_redundantly");
        if self.is_name(0) && self.token(1).text == ":" {
            let name = self.name()?;
            self.bump();
            self.eat(";");
            return Ok(Some(StmtKind::Labeled(name, Box::new(StmtKind::Block(Vec::new()).at(start)))));
        }
        if matches!(word, "refining" | "requires" | "ensures") || super::contract::behavior(word).is_some() {
            return self.statement_contract().map(Some);
        }
        if matches!(word, "begin" | "end") || STEERING.contains(&word) {
            self.bump();
            if word == "split" && self.token(0).text != ";" && !self.at_end() && !self.starts_clause(0) {
                self.expr()?;
            }
            self.eat(";");
            return Ok((!STEERING.contains(&word)).then_some(StmtKind::Bracket { opens: word == "begin" }));
        }
        if !starts_annotation(word) && !matches!(word, "nowarn" | "show" | "debug" | "hence_by" | "comment") {
            let before = self.at;
            let flags = self.modifiers();
            // A modifier alone speaks of the local variable that follows, and promises nothing we use.
            if self.at_end() {
                return Ok(None);
            }
            if !flags.contains(crate::syntax::ast::Flags::GHOST) {
                self.at = before;
                return match word {
                    "havoc" | "choose" => Err(Problem::unsupported(start, format!("the statement `{word}`"))),
                    _ => self.expected("a JML statement"),
                };
            }
            return Ok(Some(StmtKind::Ghost(Box::new(self.stmt()?))));
        }
        self.bump();
        match word {
            "assert" | "assume" | "check" => {
                let condition = self.expr()?;
                if self.eat(":") {
                    self.expr()?;
                }
                self.expect(";")?;
                return Ok(Some(if word == "assume" {
                    StmtKind::SpecAssume(condition)
                } else {
                    StmtKind::SpecAssert(condition)
                }));
            }
            "unreachable" => {
                self.eat(";");
                return Ok(Some(StmtKind::SpecAssert(Expr::boolean(false, start))));
            }
            "set" | "use" => return Ok(Some(StmtKind::Ghost(Box::new(self.stmt()?)))),
            _ if INVARIANT.contains(&word) => spec.invariants.push(self.terminated()?),
            _ if DECREASES.contains(&word) => {
                spec.decreases.extend(self.separated(",", Self::expr)?);
                self.expect(";")?;
            }
            _ => self.skip_clause(),
        }
        Ok(None)
    }
}
