//! From syntax trees to the IR: name resolution, type checking and desugaring, on demand.

mod assign;
mod bodies;
mod calls;
mod choice;
mod class_spec;
mod contract;
mod convert;
mod creation;
mod expectations;
mod expr;
mod fold;
mod function;
mod inference;
mod lambda;
mod legality;
mod locations;
mod loops;
mod lowerer;
mod marks;
mod matching;
mod mirror;
mod moments;
mod operand;
mod operators;
mod overload;
mod patterns;
mod prompt;
mod quantifier;
mod reference;
mod reflection;
mod spec_expr;
mod specific;
mod stmt;
mod switch;
mod values;
mod variables;

use std::sync::atomic::{AtomicU32, Ordering};

use crate::ir::{Body, Case, ClassSpec, Constant, Contract};
use crate::memo::{Memo, unless_cyclic};
use crate::model::{BodyId, ClassId, Element, FieldId, MethodId, Program, Side};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;
pub use contract::is_non_null;
pub use fold::{convert_constant, wrap};
use lowerer::Lowerer;
pub use marks::Mark;
pub use mirror::{Builder, Known};
pub use prompt::Prompt;

/// The lowered form of whatever has been asked for so far.
pub struct Code<'p> {
    pub program: &'p Program,
    bodies: Memo<MethodId, Option<Fallible<Body>>>,
    sources: Memo<MethodId, Option<Fallible<Body>>>,
    initializers: Memo<(ClassId, bool), Fallible<Body>>,
    contracts: Memo<MethodId, Option<Fallible<Contract>>>,
    class_specs: Memo<ClassId, ClassSpec>,
    constants: Memo<FieldId, Option<Constant>>,
    marks: Memo<Element, Vec<Mark>>,
    next_body: AtomicU32,
    /// A clause that the specs are read without, to see what needs it.
    left_out: Option<Span>,
}

impl<'p> Code<'p> {
    pub fn new(program: &'p Program) -> Code<'p> {
        Code {
            program,
            bodies: Memo::default(),
            sources: Memo::default(),
            initializers: Memo::default(),
            contracts: Memo::default(),
            class_specs: Memo::default(),
            constants: Memo::default(),
            marks: Memo::default(),
            next_body: AtomicU32::new(0),
            left_out: None,
        }
    }

    pub fn without(program: &'p Program, clause: Span) -> Code<'p> {
        Code { left_out: Some(clause), ..Code::new(program) }
    }

    pub fn new_body_id(&self) -> BodyId {
        BodyId(self.next_body.fetch_add(1, Ordering::Relaxed))
    }

    /// The body that stands for a call: test code, a model method, or an `inline` method of a spec.
    pub fn body(&self, id: MethodId) -> Option<Result<&Body, &Problem>> {
        let lower = || {
            let (class, method) = (self.program.class(id.class), self.program.method(id));
            let has_model_body = (method.flags | class.flags).intersects(Flags::MODEL | Flags::INLINE);
            match (&method.code, &method.spec) {
                (Some(decl), _) if class.is_test_code => bodies::method(self, id, Side::Code, decl),
                (_, Some(decl)) if has_model_body && !class.spec_is_muted => {
                    // A contract can stand in for a body that is not modelled.
                    let has_cases = decl.spec.as_ref().is_ok_and(|it| !it.cases.is_empty());
                    bodies::method(self, id, Side::Spec, decl).filter(|it| {
                        !has_cases || !it.as_ref().is_err_and(|it| it.kind == crate::problem::ProblemKind::Unsupported)
                    })
                }
                _ => None,
            }
        };
        self.bodies.get(id, lower).as_ref().map(Result::as_ref)
    }

    /// The library's own body, which only a proof may read.
    pub fn source(&self, id: MethodId) -> Option<Result<&Body, &Problem>> {
        let decl = self.program.method(id).code.as_ref().filter(|_| self.program.has_source())?;
        self.sources.get(id, || bodies::method(self, id, Side::Code, decl)).as_ref().map(Result::as_ref)
    }

    /// The declaration whose body runs for a method of `class`, which may only inherit it.
    pub fn implementation(&self, method: MethodId, class: ClassId) -> Option<MethodId> {
        self.program.declarations(method, class).into_iter().find(|&it| self.program.method(it).code.is_some())
    }

    /// Every case that a method of `class` answers to, its own first.
    pub fn cases(&self, method: MethodId, class: ClassId) -> Result<Vec<(&Contract, &Case)>, &Problem> {
        let family = self.program.declarations(method, class);
        let mut cases = Vec::new();
        for contract in family.iter().filter_map(|&it| self.contract(it)) {
            let contract = contract?;
            cases.extend(
                contract
                    .cases
                    .iter()
                    .filter(|it| !it.is_code || contract.method == family[0])
                    .map(|case| (contract, case)),
            );
        }
        if cases.iter().any(|it| self.needs_model(it.1)) && self.lacks_model(class) {
            cases.retain(|it| !self.needs_model(it.1));
        }
        Ok(cases)
    }

    /// The initialisers of a class's fields, static or not, and its blocks, in the order written.
    pub fn initializer(&self, class: ClassId, is_static: bool) -> Result<&Body, &Problem> {
        self.initializers.get((class, is_static), || bodies::initializer(self, class, is_static)).as_ref()
    }

    /// The cases that this very declaration adds. Inherited ones belong to the overridden methods.
    pub fn contract(&self, id: MethodId) -> Option<Result<&Contract, &Problem>> {
        self.contracts.get(id, || contract::lower(self, id)).as_ref().map(Result::as_ref)
    }

    /// Whether it is a model method that has a body, and promises more than that it runs, or overrides one that does.
    pub fn is_lemma(&self, id: MethodId) -> bool {
        let promises = |it: &Contract| it.cases.iter().any(|it| !it.ensures.parts.is_empty());
        self.program.method(id).flags.contains(Flags::MODEL)
            && self.body(id).is_some()
            && self
                .program
                .declarations(id, id.class)
                .into_iter()
                .any(|it| self.contract(it).is_some_and(|it| it.is_ok_and(promises)))
    }

    /// Whether the method, or one that it overrides, is declared pure.
    pub fn is_pure(&self, id: MethodId) -> bool {
        self.has_modifier(id, Flags::PURE)
    }

    /// Whether a modifier that overriding methods inherit applies to the method.
    pub fn has_modifier(&self, id: MethodId, flag: Flags) -> bool {
        let program = self.program;
        program.declarations(id, id.class).into_iter().any(|it| {
            let (class, method) = (program.class(it.class), program.method(it));
            // As in the Reference Manual, a pure class makes no promise for its static methods.
            let from_class = if method.is_static() { Flags::empty() } else { class.flags };
            !class.spec_is_muted && (method.flags | from_class).contains(flag)
        })
    }

    pub fn class_spec(&self, class: ClassId) -> &ClassSpec {
        self.class_specs.get(class, || class_spec::lower(self, class))
    }

    /// The value of a constant variable (JLS 4.12.4).
    pub fn constant(&self, id: FieldId) -> Option<&Constant> {
        let field = self.program.field(id);
        if field.compiled_constant.is_some() || !field.flags.contains(Flags::FINAL) {
            return field.compiled_constant.as_ref();
        }
        let compute = || {
            let (side, decl) =
                field.code.as_ref().map(|it| (Side::Code, it)).or(field.spec.as_ref().map(|it| (Side::Spec, it)))?;
            let value = decl.value.as_ref().filter(|value| fold::may_be_constant(value))?;
            let ty = self
                .program
                .field_type(id, decl.span)
                .ok()
                .filter(|ty| ty.prim().is_some() || self.program.is_string(ty))?;
            Lowerer::new(self, self.program.scope(id.class, side)?, true).assigned(value, ty).ok()?.constant().cloned()
        };
        unless_cyclic(field, || self.constants.get(id, compute).as_ref()).flatten()
    }
}
