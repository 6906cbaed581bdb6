//! The state of lowering one body or contract.

use super::Code;
use crate::ir::{Arithmetic, Expr, ExprKind, Label, Slot, Stmt};
use crate::model::{BodyId, ClassId, Decl, LocalScope, LocalVariable, Program, Scope, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{ClassDecl, Flags, Name, TypeRef};
use crate::syntax::spec::LoopSpec;

pub(super) struct Lowerer<'a> {
    pub code: &'a Code<'a>,
    pub program: &'a Program,
    pub scope: Scope,
    pub body: BodyId,
    pub slots: u32,
    labels: u32,
    pub variables: Vec<LocalVariable>,
    /// Variables that patterns have declared, by the position of the pattern.
    pub patterns: Vec<(Span, LocalVariable)>,
    pub has_this: bool,
    /// The code is a constructor or an instance initialiser.
    pub is_initializing: bool,
    /// JML sees model members, and may assign only the variables in `ghosts`.
    pub in_spec: bool,
    pub ghosts: Vec<Slot>,
    pub arithmetic: Arithmetic,
    /// `\result`, where it may be named.
    pub outcome: Option<Expr>,
    pub exits: Exits,
    /// For each loop around the current point, the slot of `\count`, if that has been named.
    pub trip_counts: Vec<Option<Slot>>,
    /// Annotations from a file of hints, by the position of their loop.
    pub loop_hints: Vec<(Span, LoopSpec)>,
}

/// Where control may go. A lambda starts afresh.
pub(super) struct Exits {
    pub result: Type,
    /// The types of the values returned so far, from which a lambda's result is inferred.
    pub returned: Vec<Type>,
    pub targets: Vec<Target>,
}

impl Exits {
    pub fn returning(result: Type) -> Exits {
        Exits { result, returned: Vec::new(), targets: Vec::new() }
    }
}

pub(super) enum Target {
    Named(Name, Label),
    Loop {
        names: Vec<Name>,
        exit: Label,
        next: Label,
    },
    Switch(Label),
    /// A switch expression. Its type is `None` while the arms' types are being gathered.
    Yield {
        exit: Label,
        slot: Slot,
        ty: Option<Type>,
        values: Vec<Expr>,
    },
}

impl<'a> Lowerer<'a> {
    pub fn new(code: &'a Code<'a>, scope: Scope, has_this: bool) -> Lowerer<'a> {
        Lowerer {
            code,
            program: code.program,
            scope,
            body: code.new_body_id(),
            slots: 0,
            labels: 0,
            variables: Vec::new(),
            patterns: Vec::new(),
            has_this,
            is_initializing: false,
            in_spec: false,
            ghosts: Vec::new(),
            arithmetic: Arithmetic::Wrapping,
            outcome: None,
            exits: Exits::returning(Type::Void),
            trip_counts: Vec::new(),
            loop_hints: Vec::new(),
        }
    }

    /// Switches to JML's rules. `flags` are those of the member being specified.
    pub fn enter_spec(&mut self, flags: Flags) {
        self.in_spec = true;
        let wraps = (flags | self.program.class(self.scope.class).flags).contains(Flags::JAVA_MATH);
        self.arithmetic = if wraps { Arithmetic::Wrapping } else { Arithmetic::Mathematical };
    }

    pub fn as_spec<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.in_spec, self.arithmetic);
        self.enter_spec(Flags::empty());
        let lowered = lower(self);
        (self.in_spec, self.arithmetic) = before;
        lowered
    }

    pub fn ty(&self, ty: &TypeRef) -> Fallible<Type> {
        self.program.resolve_type(&self.scope, ty)
    }

    pub fn slot(&mut self) -> Slot {
        self.slots += 1;
        self.slots - 1
    }

    pub fn label(&mut self) -> Label {
        self.labels += 1;
        self.labels
    }

    pub fn declare(&mut self, name: &Name, ty: Type) -> Slot {
        let slot = self.slot();
        self.variables.push(LocalVariable { name: name.clone(), slot, ty, constant: None });
        if self.in_spec {
            self.ghosts.push(slot);
        }
        slot
    }

    /// Evaluates `value` once, in `first`, and gives an expression that reads it.
    pub fn keep(&mut self, value: Expr, first: &mut Vec<Stmt>) -> Expr {
        let slot = self.slot();
        let read = ExprKind::Local(slot).typed(value.ty.clone(), value.span);
        first.push(value.store(slot));
        read
    }

    /// What `lower` declares goes out of scope afterwards.
    pub fn scoped<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let (variables, classes) = (self.variables.len(), self.scope.local_classes.len());
        let lowered = lower(self);
        self.variables.truncate(variables);
        self.scope.local_classes.truncate(classes);
        lowered
    }

    pub fn local_class(&mut self, ast: &std::sync::Arc<ClassDecl>, supertype: Option<Type>) -> ClassId {
        let scope = LocalScope {
            body: self.body,
            variables: self.variables.clone(),
            classes: self.scope.local_classes.clone(),
            type_vars: self.scope.type_vars.clone(),
            supertype,
        };
        let decl = Decl { ast: ast.clone(), unit: self.scope.unit.clone() };
        self.program.add_local_class(self.scope.class, decl, scope, !self.has_this)
    }

    /// `this` of the nearest class around that passes `fits`.
    pub fn instance(&self, span: Span, fits: impl Fn(ClassId) -> bool) -> Fallible<Expr> {
        let mut class = self.scope.class;
        let mut object = self.has_this.then(|| ExprKind::This.typed(self.program.own_type(class), span));
        while let Some(inner) = object.take() {
            if fits(class) {
                return Ok(inner);
            }
            if let Some(outer) = self.program.class(class).enclosing() {
                object = Some(inner.wrap(self.program.own_type(outer), |inner| ExprKind::Outer(inner, class)));
                class = outer;
            }
        }
        Err(Problem::resolution(span, "this needs an instance, and there is none here"))
    }

    /// Whether a member of `owner` with these flags can be named here.
    pub fn can_see(&self, flags: Flags, owner: ClassId) -> bool {
        let program = self.program;
        let mut around = program.lexical_chain(self.scope.class);
        if flags.intersects(Flags::MODEL | Flags::GHOST | Flags::SPEC_PUBLIC) && self.in_spec {
            true
        } else if flags.intersects(Flags::MODEL | Flags::GHOST) {
            false
        } else if flags.contains(Flags::PRIVATE) {
            around.last() == program.lexical_chain(owner).last()
        } else {
            flags.contains(Flags::PUBLIC)
                || program.class(owner).package == program.class(self.scope.class).package
                || (flags.contains(Flags::PROTECTED) && around.any(|class| program.is_subclass(class, owner)))
        }
    }

    pub fn mismatch<T>(&self, found: &Expr, wanted: &str) -> Fallible<T> {
        Err(Problem::resolution(found.span, format!("expected {wanted}, found `{}`", self.program.show(&found.ty))))
    }
}
