//! The state of lowering one body or contract.

use super::Code;
use super::operand::Operand;
use crate::ir::{Arithmetic, Expr, ExprKind, Label, Slot, Stmt};
use crate::model::{BodyId, ClassId, Decl, LocalScope, LocalVariable, Program, Scope, Side, Sight, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::spec::LoopSpec;
use crate::syntax::ast::{ClassDecl, Flags, Name, TypeRef};

pub(super) struct Lowerer<'a> {
    pub code: &'a Code<'a>,
    pub program: &'a Program,
    pub scope: Scope,
    pub body: BodyId,
    pub slots: u32,
    labels: u32,
    pub variables: Vec<LocalVariable>,
    /// Of all that have been declared, in scope or not.
    pub names: Vec<(Slot, Name)>,
    pub declared: Vec<ClassId>,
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
    /// In a statement contract, the moment that `\old` means.
    pub statement_start: Option<Slot>,
    /// The variables that are declared with no value, and those that are `final` and have one.
    pub blank: Vec<Slot>,
    pub fixed: Vec<Slot>,
}

/// Where control may go. A lambda starts afresh.
pub(super) struct Exits {
    pub result: Type,
    /// In a lambda, the values returned so far. They meet their type later.
    pub results: Option<Vec<Operand>>,
    pub targets: Vec<Target>,
}

impl Exits {
    pub fn returning(result: Type) -> Exits {
        Exits { result, results: None, targets: Vec::new() }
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
    /// A switch expression. Its values meet their type later.
    Yield {
        exit: Label,
        slot: Slot,
        values: Vec<Operand>,
    },
}

/// The local names at some point, for code that is lowered later.
#[derive(Clone)]
pub(super) struct Surroundings {
    variables: Vec<LocalVariable>,
    classes: Vec<ClassId>,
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
            names: Vec::new(),
            declared: Vec::new(),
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
            statement_start: None,
            blank: Vec::new(),
            fixed: Vec::new(),
        }
    }

    /// Switches to JML's rules. `flags` are those of the member being specified.
    pub fn enter_spec(&mut self, flags: Flags) {
        (self.in_spec, self.scope.in_jml) = (true, true);
        let wraps = (flags | self.program.class(self.scope.class).flags).contains(Flags::JAVA_MATH);
        self.arithmetic = if wraps { Arithmetic::Wrapping } else { Arithmetic::Mathematical };
    }

    pub fn as_spec<T>(&mut self, lower: impl FnOnce(&mut Self) -> T) -> T {
        let before = (self.in_spec, self.scope.in_jml, self.arithmetic);
        self.enter_spec(Flags::empty());
        let lowered = lower(self);
        (self.in_spec, self.scope.in_jml, self.arithmetic) = before;
        lowered
    }

    /// No compiler has checked a spec, and its type arguments need not agree.
    pub fn is_lenient(&self) -> bool {
        self.in_spec || self.scope.side == Side::Spec
    }

    /// The code is a library's source, of which a proof must not accept what javac refuses.
    pub fn is_strict(&self) -> bool {
        !self.is_lenient() && !self.program.class(self.scope.class).is_test_code
    }

    /// Whether any JML can speak of this body.
    pub fn may_have_jml(&self) -> bool {
        self.scope.unit.has_jml || !self.loop_hints.is_empty()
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
        let sight = if self.in_spec { Sight::Jml } else { Sight::All };
        self.variables.push(LocalVariable { name: name.clone(), slot, ty, constant: None, sight });
        self.names.push((slot, name.clone()));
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

    pub fn surroundings(&self) -> Surroundings {
        Surroundings { variables: self.variables.clone(), classes: self.scope.local_classes.clone() }
    }

    pub fn back_in<T>(&mut self, there: Surroundings, lower: impl FnOnce(&mut Self) -> T) -> T {
        let variables = std::mem::replace(&mut self.variables, there.variables);
        let classes = std::mem::replace(&mut self.scope.local_classes, there.classes);
        let lowered = lower(self);
        (self.variables, self.scope.local_classes) = (variables, classes);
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

    /// From another package, a protected member is seen only in objects of the subclass that asks (JLS 6.6.2).
    pub fn can_see_in(&self, object: &Type, flags: Flags, owner: ClassId) -> bool {
        let program = self.program;
        let is_guarded = flags & (Flags::PROTECTED | Flags::STATIC) == Flags::PROTECTED
            && program.class(owner).package != program.class(self.scope.class).package
            && !self.is_lenient();
        let may_ask = |class| program.is_subclass(class, owner) && program.is_erased_subtype(object, &class.into());
        self.can_see(flags, owner) && (!is_guarded || program.lexical_chain(self.scope.class).any(may_ask))
    }

    pub fn mismatch<T>(&self, found: &Expr, wanted: &str) -> Fallible<T> {
        Err(Problem::resolution(found.span, format!("expected {wanted}, found `{}`", self.program.show(&found.ty))))
    }
}
