//! Annotations between the members of a class.

use std::sync::Arc;

use super::Parser;
use super::contract::starts_contract;
use crate::problem::{Fallible, Problem, suggestion};
use crate::syntax::ast::spec::{ClassClause, ClassClauseKind, Coverage, DataGroup, MethodSpec, SpecCase};
use crate::syntax::ast::{
    CONSTRUCTOR, ClassDecl, ClassKind, ExprKind, FieldDecl, Flags, Import, MethodDecl, TypeParam, TypeRef, Variable,
};
use crate::syntax::lexer::closing;
use crate::syntax::recover;

/// What the annotations say about the declaration that follows them.
#[derive(Default)]
pub struct Pending {
    pub flags: Flags,
    pub imports: Vec<Import>,
    cases: Vec<SpecCase>,
    coverage: Vec<Coverage>,
    redundant: bool,
    pub broken: Option<Problem>,
}

impl Pending {
    pub fn take_spec(&mut self) -> Fallible<MethodSpec> {
        self.redundant = false;
        let (cases, coverage) = (std::mem::take(&mut self.cases), std::mem::take(&mut self.coverage));
        self.broken.take().map_or(Ok(MethodSpec { cases, coverage }), Err)
    }

    /// Where no method follows, a contract has no owner and an unreadable clause could be an invariant.
    pub fn reject_spec(&mut self, class: &mut ClassDecl, problems: &mut Vec<Problem>) {
        let problem = match self.take_spec() {
            Err(problem) => problem,
            Ok(spec) => {
                let Some(case) = spec.cases.first() else { return };
                problems.push(Problem::syntax(case.span, "this contract is not followed by a method"));
                problems[problems.len() - 1].clone()
            }
        };
        class.clauses.push(invalid_clause(problem, Flags::empty()));
    }
}

fn invalid_clause(problem: Problem, flags: Flags) -> ClassClause {
    ClassClause { span: problem.span, flags, kind: ClassClauseKind::Invalid(problem) }
}

const CLASS_CLAUSES: [&str; 8] =
    ["invariant", "constraint", "initially", "axiom", "represents", "readable", "writable", "monitors_for"];

pub(super) fn starts_class_clause(word: &str) -> bool {
    CLASS_CLAUSES.contains(&word.strip_suffix("_redundantly").unwrap_or(word))
}

impl Parser<'_> {
    /// Adds the declarations in these annotations to `class`.
    pub fn members(&mut self, class: &mut ClassDecl, problems: &mut Vec<Problem>) -> Pending {
        let mut pending = Pending::default();
        while !self.at_end() && (self.peek() != "}" || self.depth == 0) {
            pending.flags |= self.modifiers();
            if self.at_end() {
                break;
            }
            let start = self.at;
            let flags = std::mem::take(&mut pending.flags);
            let word = self.peek();
            let is_class_clause =
                starts_class_clause(word) || matches!(word.trim_end_matches("_redundantly"), "in" | "maps");
            let declares = flags.intersects(Flags::MODEL | Flags::GHOST) || self.depth > 0;
            let parsed = if is_class_clause {
                self.class_clause(flags, class)
            } else if let Some(close) = self.narrower_type() {
                (self.at, pending.flags) = (close + 1, flags);
                Ok(())
            } else if starts_contract(word) || (word == "{" && !declares) {
                // Only visibility belongs to the case. `pure` and the like belong to the method.
                pending.flags = flags - (Flags::PUBLIC | Flags::PROTECTED | Flags::PRIVATE);
                let read = self.spec_case(flags - pending.flags, &mut pending.cases, &mut pending.redundant);
                if self.has_todo_since(start) {
                    pending.flags |= Flags::DRAFT;
                }
                read
            } else if matches!(word, "behaviors" | "behaviours") {
                pending.flags = flags;
                self.coverage().map(|it| pending.coverage.push(it))
            } else if self.eat("import") {
                pending.imports.push(Import { is_model: true, ..recover::import(&self.tokens[self.at..]) });
                self.skip_clause();
                Ok(())
            } else if self.eat("initializer") || self.eat("static_initializer") {
                pending.take_spec().map(drop)
            } else if self.eat(";") {
                // The JDK's source ends some modifiers so.
                pending.flags = flags;
                Ok(())
            } else if word == "nowarn" {
                self.skip_clause();
                Ok(())
            } else if declares {
                self.declaration(flags, class, &mut pending, problems)
            } else {
                let hint = suggestion(word, super::marks::USUAL_WORDS.into_iter().chain(CLASS_CLAUSES));
                Err(Problem::syntax(
                    self.span(),
                    format!("`{}` is not a JML keyword{hint}", word.replace('\u{a0}', "\\u00a0")),
                ))
            };
            let Err(problem) = parsed else { continue };
            // What follows a first error in a contract is usually its echo.
            if pending.broken.is_none() || is_class_clause {
                problems.push(problem.clone());
            }
            if is_class_clause {
                class.clauses.push(invalid_clause(problem, flags));
            } else if declares && !starts_contract(word) {
                let _ = pending.take_spec();
            } else {
                pending.broken.get_or_insert(problem);
            }
            self.resume(start);
        }
        pending
    }

    /// Moves to the next token that can begin a clause or a declaration.
    fn resume(&mut self, failed_at: usize) {
        self.at = self.at.max(failed_at + 1).min(self.tokens.len() - 1);
        while !(self.at_end() || matches!(self.tokens[self.at - 1].text, ";" | "}") && self.starts_clause(0)) {
            self.bump();
        }
    }

    fn class_clause(&mut self, flags: Flags, class: &mut ClassDecl) -> Fallible<()> {
        let (first, start) = (self.at, self.span());
        let kind = match self.bump() {
            "invariant" => ClassClauseKind::Invariant(self.expr()?),
            "initially" => ClassClauseKind::Initially(self.expr()?),
            "axiom" => ClassClauseKind::Axiom(self.expr()?),
            "constraint" => self.constraint()?,
            "represents" => self.represents()?,
            keyword @ ("in" | "maps") => return self.data_group(keyword == "maps", class),
            _ => {
                self.skip_clause();
                return Ok(());
            }
        };
        self.expect(";")?;
        if self.has_todo_since(first) {
            class.modifiers.flags |= Flags::DRAFT;
        } else {
            class.clauses.push(ClassClause { kind, flags, span: self.since(start) });
        }
        Ok(())
    }

    fn constraint(&mut self) -> Fallible<ClassClauseKind> {
        let condition = self.expr()?;
        let mut methods = Vec::new();
        if self.eat("for") && !self.eat("\\everything") {
            methods = self.separated(",", |parser| {
                let name = parser.name()?;
                if parser.eat("(") {
                    parser.list(")", Self::ty)?;
                }
                Ok(name)
            })?;
        }
        Ok(ClassClauseKind::Constraint(condition, methods))
    }

    fn represents(&mut self) -> Fallible<ClassClauseKind> {
        let field = self.separated(".", Self::name)?.pop().unwrap_or_default();
        let such_that = self.eat("\\such_that");
        if !(such_that || self.eat("=") || self.eat("<") && self.eat("-")) {
            return self.expected("`=`, `<-` or `\\such_that`");
        }
        Ok(ClassClauseKind::Represents { field, value: self.expr()?, such_that })
    }

    fn data_group(&mut self, maps: bool, class: &mut ClassDecl) -> Fallible<()> {
        let start = self.span();
        let mut mapped = vec![None];
        if maps {
            mapped = self.separated(",", |parser| parser.expr().map(Some))?;
            self.expect("\\into")?;
        }
        let groups = self.separated(",", |parser| {
            let group = parser.expr()?;
            match group.kind {
                ExprKind::Name(name) | ExprKind::Field(_, name) => Ok((name, group.span)),
                _ => Err(Problem::syntax(group.span, "expected the name of a data group")),
            }
        })?;
        self.expect(";")?;
        let Some(declaration) = class.fields.last().map(|field| field.ty.span) else {
            return Err(Problem::syntax(start, "`in` and `maps` follow a field"));
        };
        // The fields of `int a, b;` share their type's position, and their groups.
        for field in class.fields.iter_mut().rev().take_while(|field| field.ty.span == declaration) {
            let clauses = mapped.iter().map(|mapped| DataGroup { mapped: mapped.clone(), groups: groups.clone() });
            Arc::make_mut(field).groups.extend(clauses);
        }
        Ok(())
    }

    fn declaration(
        &mut self,
        flags: Flags,
        class: &mut ClassDecl,
        pending: &mut Pending,
        problems: &mut Vec<Problem>,
    ) -> Fallible<()> {
        if matches!(self.peek(), "class" | "interface") {
            let nested = self.nested(|parser| parser.model_class(flags, problems))?;
            class.classes.push(Arc::new(nested));
            return Ok(());
        }
        let type_params = self.type_params()?;
        let flags = flags | self.modifiers();
        let result = if self.token(1).text == "(" { None } else { Some(self.ty()?) };
        let flags = self.with_inner_modifiers(flags);
        match result {
            Some(ty) if self.token(1).text != "(" => {
                let variables = self.declarators(flags, ty)?;
                self.expect(";")?;
                class.fields.extend(variables.into_iter().map(|Variable { name, span, ty, value, .. }| {
                    Arc::new(FieldDecl { name, span, modifiers: flags.into(), ty, value, groups: Vec::new() })
                }));
            }
            result => {
                let method = self.method(flags | Flags::MODEL, type_params, result)?;
                problems.extend(method.body.clone().and_then(Result::err));
                class.methods.push(Arc::new(MethodDecl { spec: pending.take_spec(), ..method }));
            }
        }
        Ok(())
    }

    fn model_class(&mut self, flags: Flags, problems: &mut Vec<Problem>) -> Fallible<ClassDecl> {
        let kind = if self.bump() == "class" { ClassKind::Class } else { ClassKind::Interface };
        let span = self.span();
        let mut class = ClassDecl::new(self.name()?, span, kind, (flags | Flags::MODEL).into());
        class.type_params = self.type_params()?;
        if kind == ClassKind::Class && self.eat("extends") {
            class.superclass = Some(self.ty()?);
        }
        if self.eat("implements") || self.eat("extends") {
            class.interfaces = self.separated(",", Self::ty)?;
        }
        self.expect("{")?;
        self.members(&mut class, problems).reject_spec(&mut class, problems);
        self.expect("}")?;
        Ok(class)
    }

    fn type_params(&mut self) -> Fallible<Vec<TypeParam>> {
        if !self.eat("<") {
            return Ok(Vec::new());
        }
        self.list(">", |parser| {
            let name = parser.name()?;
            let bounds = if parser.eat("extends") { parser.separated("&", Self::ty)? } else { Vec::new() };
            Ok(TypeParam { name, bounds })
        })
    }

    /// A method from its name on. A constructor has no `result`.
    pub(super) fn method(
        &mut self,
        flags: Flags,
        type_params: Vec<TypeParam>,
        result: Option<TypeRef>,
    ) -> Fallible<MethodDecl> {
        let span = self.span();
        let name = self.name()?;
        let mut method = MethodDecl::new(if result.is_some() { name } else { CONSTRUCTOR.into() }, span, flags.into());
        method.type_params = type_params;
        method.result = result.unwrap_or(method.result);
        self.expect("(")?;
        method.params = self.list(")", |parser| {
            let mut flags = parser.modifiers();
            let ty = parser.ty()?;
            flags = parser.with_inner_modifiers(flags);
            flags.set(Flags::VARARGS, parser.eat("..."));
            let span = parser.span();
            let name = parser.name()?;
            let ty = ty.with_dimensions(parser.dimensions() + usize::from(flags.contains(Flags::VARARGS)));
            Ok(Variable { name, span, flags, ty, value: None })
        })?;
        method.modifiers.flags |= method.params.last().map_or(Flags::empty(), |last| last.flags & Flags::VARARGS);
        if self.eat("throws") {
            method.throws = self.separated(",", Self::ty)?;
        }
        if !self.eat(";") {
            let Some(close) = closing(&self.tokens, self.at).filter(|_| self.peek() == "{") else {
                return self.expected("`;` or a body");
            };
            method.body = Some(self.stmt());
            self.at = close + 1;
        }
        Ok(method)
    }
}
