//! What may be called: the operations of each class, and the ways to get an object of one.

use crate::lower::Code;
use crate::memo::Memo;
use crate::model::{ClassId, FieldId, MethodId, Program, Type};
use crate::syntax::ast::{ClassKind, Flags};

#[derive(Clone, Copy)]
pub(super) enum Producer {
    Call(MethodId),
    Static(FieldId),
    /// One of the classes in `Samples.java`.
    Sample(ClassId),
}

pub struct Catalog<'p> {
    pub code: &'p Code<'p>,
    pub exclusion: &'p (dyn Fn(MethodId) -> Option<String> + Sync),
    /// Each after the class that it gives.
    all: Vec<(ClassId, Producer)>,
    producers: Memo<ClassId, Vec<Producer>>,
    operations: Memo<ClassId, Vec<MethodId>>,
}

pub(super) fn is_value(program: &Program, ty: &Type) -> bool {
    program.is_string(ty) || program.unboxed(ty).is_some() || ty.element().is_some()
}

impl<'p> Catalog<'p> {
    /// `classes` are those that have a spec.
    pub fn new(
        code: &'p Code<'p>,
        classes: &[ClassId],
        exclusion: &'p (dyn Fn(MethodId) -> Option<String> + Sync),
    ) -> Catalog<'p> {
        let (program, mut all) = (code.program, Vec::new());
        for &class in classes.iter().filter(|&&it| program.class(it).has_real_signatures()) {
            for (id, method) in
                program.methods(class).filter(|it| it.1.spec.is_some() || program.is_default_constructor(it.0))
            {
                let result = program.known_signature(id).and_then(|it| it.result.class());
                all.extend(
                    if method.is_constructor() { Some(class) } else { result }.map(|it| (it, Producer::Call(id))),
                );
            }
            let constant = Flags::PUBLIC | Flags::STATIC | Flags::FINAL;
            for (id, field) in
                program.fields(class).filter(|it| it.1.flags & (constant | Flags::MODEL | Flags::GHOST) == constant)
            {
                let ty = field.spec.as_ref().and_then(|decl| program.field_type(id, decl.span).ok()?.class());
                all.extend(ty.map(|it| (it, Producer::Static(id))));
            }
        }
        if let Some(outer) = program.top_level("fctd.samples.Samples") {
            let declared = program.class(outer).code.iter().flat_map(|it| &it.ast.classes);
            all.extend(
                declared
                    .filter_map(|it| program.declared_member_class(outer, &it.name))
                    .map(|it| (it, Producer::Sample(it))),
            );
        }
        Catalog { code, exclusion, all, producers: Memo::default(), operations: Memo::default() }
    }

    pub fn has_contract(&self, id: MethodId, class: ClassId) -> bool {
        self.code.cases(id, class).is_ok_and(|it| !it.is_empty()) || self.code.body(id).is_some()
    }

    /// Whether a test in the class's package can make the call. The JDK's packages take no test.
    pub fn is_callable(&self, id: MethodId) -> bool {
        let (program, method, class) =
            (self.code.program, self.code.program.method(id), self.code.program.class(id.class));
        let hidden = |flags: Flags| {
            if class.package.starts_with("java.") {
                !flags.contains(Flags::PUBLIC)
            } else {
                flags.contains(Flags::PRIVATE)
            }
        };
        let can_build = !class.is_abstract() && class.kind != ClassKind::Enum && class.enclosing().is_none();
        !hidden(method.flags)
            && !method.flags.intersects(Flags::MODEL | Flags::HELPER)
            && (method.is_virtual() || !program.lexical_chain(id.class).any(|it| hidden(program.class(it).flags)))
            && (can_build || !method.is_constructor())
            && program.known_signature(id).is_some()
    }

    fn is_usable(&self, id: MethodId, class: ClassId) -> bool {
        let has_contract = self.has_contract(id, class) || self.code.program.is_default_constructor(id);
        self.is_callable(id) && has_contract && (self.exclusion)(id).is_none()
    }

    pub(super) fn producers(&self, class: ClassId) -> &[Producer] {
        let program = self.code.program;
        self.producers.get(class, || {
            // Any enum will do for `Enum` itself.
            let listing = program
                .top_level("java.time.DayOfWeek")
                .filter(|_| class == program.known.enumeration)
                .unwrap_or(class);
            let constants = program.fields(listing).filter(|it| it.1.flags.contains(Flags::ENUM_CONSTANT));
            let fitting =
                self.all.iter().filter(|it| program.is_subclass(it.0, class) && !is_value(program, &it.0.into()));
            let is_usable = |it: &Producer| !matches!(*it, Producer::Call(id) if !self.is_usable(id, id.class));
            constants.map(|it| Producer::Static(it.0)).chain(fitting.map(|it| it.1).filter(is_usable)).collect()
        })
    }

    /// The methods that an object of the class can be asked, apart from those that it has from `Object`.
    pub(super) fn operations(&self, class: ClassId) -> &[MethodId] {
        let program = self.code.program;
        self.operations.get(class, || {
            let owners = program
                .ancestors(class)
                .filter(|&it| it != program.known.object && program.class(it).active_spec().is_some());
            let mut found: Vec<MethodId> = Vec::new();
            for (id, _) in owners.flat_map(|it| program.methods(it)).filter(|it| it.1.is_virtual()) {
                if self.is_usable(id, class) && !found.iter().any(|&it| program.overrides(it, id, class)) {
                    found.push(id);
                }
            }
            found
        })
    }

    pub(super) fn is_mutator(&self, id: MethodId, class: ClassId) -> bool {
        let writes =
            self.code.cases(id, class).is_ok_and(|it| it.is_empty() || it.iter().any(|it| !it.1.frame.is_empty()));
        writes && !self.code.is_pure(id)
    }
}
