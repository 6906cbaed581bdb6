//! What the library's source may do, read off its code without running it.
//!
//! A proof sees one method and the objects that it names. These analyses answer what lies beyond: what else a call
//! may reach, which code hides inside a class, and who else can get at an object's state.

mod aliases;
mod bodies;
mod caches;
mod constants;
mod footprint;
mod heap_free;
mod hints;
mod library;
mod made;
mod nest;
mod ownership;
mod reach;
mod startup;

use crate::ir::{Body, ClassClauseKind, Expr, ExprKind};
use crate::lower::{Code, is_non_null};
use crate::memo::Memo;
use crate::model::{ClassId, FieldId, MethodId, Program, Type};
use crate::problem::Problem;
use crate::snapshot::Role;
use crate::syntax::ast::{ClassKind, Flags};
pub use footprint::Footprint;
pub use nest::{Nest, NestedLambda};
pub use ownership::Ownership;
pub use reach::Reach;

/// A piece of the library's code that is run as a whole.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Unit {
    Method(MethodId),
    Statics(ClassId),
    /// The initialisers of a class's instance fields.
    Fields(ClassId),
}

/// The answers so far.
#[derive(Default)]
pub struct Analyses {
    nests: Memo<ClassId, Nest>,
    reaches: Memo<Unit, Reach>,
    cachers: Memo<FieldId, Option<MethodId>>,
    made: Memo<FieldId, Option<ClassId>>,
    footprints: Memo<ClassId, Footprint>,
    ownerships: Memo<ClassId, Ownership>,
    subclasses: Memo<ClassId, Vec<ClassId>>,
    involved: Memo<MethodId, bool>,
}

#[derive(Clone, Copy)]
pub struct Flow<'a> {
    pub code: &'a Code<'a>,
    pub known: &'a Analyses,
}

/// Whether the class is the JDK's or a test framework's, and so can name no class of the project.
pub fn is_platform(program: &Program, class: ClassId) -> bool {
    let class = program.class(class);
    let is_bundled = class.spec.as_ref().is_some_and(|it| program.role(it.unit.file) == Role::Bundled);
    let has_own_source = class.code.as_ref().is_some_and(|it| !program.snapshot().is_jdk_source(it.unit.file));
    let is_jdk = crate::model::is_jdk_name(&class.package);
    is_bundled || crate::model::is_model_package(&class.package) || (is_jdk && !has_own_source)
}

/// Whether a value of the type never changes and runs no code but the JDK's.
pub fn is_value(program: &Program, ty: &Type) -> bool {
    let is_collection = matches!(ty, Type::Seq(it) | Type::Set(it) if !is_value(program, it))
        || matches!(ty, Type::Map(key, value) if !is_value(program, key) || !is_value(program, value));
    (!ty.is_reference() && !is_collection)
        || *ty == Type::Null
        || program.is_string(ty)
        || program.unboxed(ty).is_some()
        || ty.class() == Some(program.known.class)
}

/// Whether every object of the type equals only what has its class and its value, or itself.
pub fn is_plain(program: &Program, ty: &Type) -> bool {
    let is_enum = ty.class().is_some_and(|it| program.class(it).kind == ClassKind::Enum);
    program.is_string(ty) || program.unboxed(ty).is_some() || is_enum
}

/// Whether a value of the type leads to no object of the project's or the caller's.
pub fn is_inert(program: &Program, ty: &Type) -> bool {
    let is_builder = |it| matches!(&*program.class(it).name, "java.lang.StringBuilder" | "java.lang.StringBuffer");
    is_value(program, ty) || ty.class().is_some_and(is_builder) || ty.element().is_some_and(|it| is_inert(program, it))
}

impl Unit {
    pub fn class(self) -> ClassId {
        match self {
            Unit::Method(method) => method.class,
            Unit::Statics(class) | Unit::Fields(class) => class,
        }
    }
}

impl<'a> Flow<'a> {
    pub fn source(self, unit: Unit) -> Option<Result<&'a Body, &'a Problem>> {
        match unit {
            Unit::Method(method) => self.code.source(method),
            Unit::Statics(class) => Some(self.code.initializer(class, true)),
            Unit::Fields(class) => Some(self.code.initializer(class, false)),
        }
    }

    pub fn top(self, class: ClassId) -> ClassId {
        self.code.program.lexical_chain(class).last().unwrap_or(class)
    }

    /// Whether a call of the method on a `class` may run some other method.
    pub fn is_open(self, method: MethodId, class: ClassId) -> bool {
        let (program, declared) = (self.code.program, self.code.program.method(method));
        declared.is_virtual() && !declared.flags.contains(Flags::FINAL) && !program.class(class).is_final()
    }

    /// Whether that other method may be the caller's. No class of a caller lies in a package of the JDK.
    pub fn is_open_to_callers(self, method: MethodId, class: ClassId) -> bool {
        let program = self.code.program;
        let is_visible = program.method(method).flags.intersects(Flags::PUBLIC | Flags::PROTECTED)
            || program.class(method.class).is_interface();
        self.is_open(method, class) && (is_visible || !program.class(method.class).package.starts_with("java."))
    }

    /// Whether only the code of its own top-level class can name the member.
    pub fn is_private(self, class: ClassId, flags: Flags) -> bool {
        flags.intersects(Flags::PRIVATE | Flags::GHOST) || self.is_sealed_off(class)
    }

    /// Whether code outside its top-level class can neither name nor extend the class, even through a subclass.
    fn is_sealed_off(self, class: ClassId) -> bool {
        let program = self.code.program;
        let is_hidden = |it: ClassId| program.class(it).flags.contains(Flags::PRIVATE);
        is_hidden(class) && {
            let mut below =
                self.nest(class).classes.iter().map(|it| it.class).filter(|&it| program.is_subclass(it, class));
            below.all(|it| is_hidden(it) || program.class(it).local.is_some())
        }
    }

    /// Whether the method's spec says that it runs no code of the caller's.
    pub fn calls_nothing(self, method: MethodId) -> bool {
        let says_so = |cases: &[crate::ir::Case]| !cases.is_empty() && cases.iter().all(|it| it.calls_nothing);
        self.code.has_modifier(method, Flags::STRICTLY_PURE)
            || self.code.contract(method).is_some_and(|it| it.is_ok_and(|it| says_so(&it.cases)))
    }

    /// The project's classes that have a spec and extend this one.
    pub fn subclasses(self, class: ClassId) -> &'a [ClassId] {
        let program = self.code.program;
        self.known.subclasses.get(class, || {
            let (mut found, mut next) = (vec![class], 0);
            while let Some(&above) = found.get(next) {
                next += 1;
                if program.class(above).is_final() || is_platform(program, above) {
                    continue;
                }
                for other in program.own_specs_naming(&program.class(above).simple) {
                    if program.is_subclass(other, class) && !found.contains(&other) {
                        found.push(other);
                    }
                }
            }
            found.split_off(1)
        })
    }

    /// The project's classes that a `class` may have as its very own, if they are few. Of one of the JDK's types, only
    /// those below `home` are looked for.
    pub fn known_receivers(self, class: ClassId, home: ClassId) -> Vec<ClassId> {
        const MAX_RECEIVERS: usize = 8;
        let (program, top) = (self.code.program, if is_platform(self.code.program, class) { home } else { class });
        let mut found: Vec<ClassId> = [top].into_iter().chain(self.subclasses(top).iter().copied()).collect();
        found.retain(|&it| !program.class(it).is_abstract() && program.is_subclass(it, class));
        found.sort_by_key(|&it| &program.class(it).name);
        if found.len() <= MAX_RECEIVERS { found } else { found.into_iter().filter(|&it| it == class).collect() }
    }

    /// Whether the class has a clause that speaks of more than constants.
    pub fn can_be_broken(self, class: ClassId) -> bool {
        let (program, code) = (self.code.program, self.code);
        let is_variable =
            |it: &Expr| matches!(it.kind, ExprKind::Field(_, id) if !program.field(id).flags.contains(Flags::FINAL));
        let clauses = program.ancestors(class).flat_map(|it| &code.class_spec(it).clauses);
        clauses.filter(|it| it.kind != ClassClauseKind::Axiom).any(|clause| {
            let reads_variable =
                clause.statement.iter().flat_map(|it| it.formula.expressions()).any(|it| it.any(is_variable));
            !clause.is_static || !clause.is_own || reads_variable
        })
    }

    /// Whether a spec says that the real field is never null.
    pub fn is_non_null(self, id: FieldId) -> bool {
        let (program, field) = (self.code.program, self.code.program.field(id));
        let is_declared = field.spec.is_some() && field.code.is_some() && !field.is_model();
        is_declared && program.known_field_type(id).is_some_and(|ty| is_non_null(program, id.class, field.flags, ty))
    }

    /// Whether the field is final, and is only ever given a parameter of its constructor. What it holds is then older
    /// than its own object, so following such fields comes to an end.
    pub fn holds_elder(self, id: FieldId) -> bool {
        let program = self.code.program;
        let constructors = program.methods(id.class).filter(|it| it.1.is_constructor()).map(|it| Unit::Method(it.0));
        let only_passes_on = |unit: Unit| {
            let Some(Ok(body)) = self.source(unit) else { return false };
            let all = body.code.expressions();
            let count = match unit {
                Unit::Method(method) => program.known_signature(method).map_or(0, |it| it.params.len()),
                _ => 0,
            };
            let is_parameter = |value: &Expr| match value.kind {
                ExprKind::Local(slot) => {
                    (slot as usize) < count
                        && !all.iter().any(|it| matches!(it.kind, ExprKind::SetLocal(to, _) if to == slot))
                }
                _ => value.ty == Type::Null,
            };
            all.iter().all(|it| match &it.kind {
                ExprKind::SetField(_, field, value) if *field == id => is_parameter(value),
                _ => true,
            })
        };
        let field = program.field(id);
        field.flags & (Flags::FINAL | Flags::STATIC | Flags::MODEL) == Flags::FINAL
            && field.code.is_some()
            && constructors.chain([Unit::Fields(id.class)]).all(only_passes_on)
    }
}
