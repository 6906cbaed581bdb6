//! Fields and methods: the real ones, each joined with its declaration in the spec.

use std::sync::{Arc, OnceLock};

use super::binary::SignatureReader;
use super::hierarchy::Fault;
use super::{ClassId, Decl, Program, Scope, Side, Type, TypeVar};
use crate::memo::{lazily, unless_cyclic};
use crate::problem::{Fallible, Problem, Warning};
use crate::snapshot::{Role, Span};
use crate::syntax::ast::{CONSTRUCTOR, Constant, FieldDecl, Flags, MethodDecl, Name, StmtKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct MethodId {
    pub class: ClassId,
    pub index: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct FieldId {
    pub class: ClassId,
    pub index: u32,
}

#[derive(Default)]
pub(super) struct Members {
    fields: Vec<Field>,
    methods: Vec<Method>,
    /// Declarations in the spec that fit nothing in the real class.
    problems: Vec<Problem>,
}

pub struct Field {
    pub name: Name,
    pub flags: Flags,
    pub code: Option<Arc<FieldDecl>>,
    pub spec: Option<Arc<FieldDecl>>,
    pub compiled_constant: Option<Constant>,
    compiled: Option<String>,
    ty: OnceLock<Result<Type, Fault>>,
}

pub struct Method {
    pub name: Name,
    pub flags: Flags,
    pub code: Option<Arc<MethodDecl>>,
    pub spec: Option<Arc<MethodDecl>>,
    /// The spec declares an overload of this name that does not resolve, and it could be this one.
    pub lost_spec: Option<Problem>,
    /// From a file of hints: a body whose loops have the annotations for those of the real one.
    pub loop_hints: Option<Arc<MethodDecl>>,
    compiled: Option<String>,
    signature: OnceLock<Result<Signature, Fault>>,
}

#[derive(Clone)]
pub struct Signature {
    pub type_vars: Vec<Arc<TypeVar>>,
    pub params: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
}

impl Field {
    fn new(name: Name, flags: Flags) -> Field {
        Field { name, flags, code: None, spec: None, compiled_constant: None, compiled: None, ty: OnceLock::new() }
    }

    pub fn is_static(&self) -> bool {
        self.flags.contains(Flags::STATIC)
    }

    pub fn is_model(&self) -> bool {
        self.flags.contains(Flags::MODEL)
    }
}

impl Method {
    fn new(name: Name, flags: Flags) -> Method {
        Method {
            name,
            flags,
            code: None,
            spec: None,
            lost_spec: None,
            loop_hints: None,
            compiled: None,
            signature: OnceLock::new(),
        }
    }

    pub fn is_static(&self) -> bool {
        self.flags.contains(Flags::STATIC)
    }

    pub fn is_constructor(&self) -> bool {
        &*self.name == CONSTRUCTOR
    }

    pub fn is_virtual(&self) -> bool {
        !self.flags.intersects(Flags::STATIC | Flags::PRIVATE) && !self.is_constructor()
    }
}

/// What a spec may add to the real declaration's flags.
const SPEC_FLAGS: Flags = Flags::from_bits_truncate(!(Flags::PURE.bits() - 1));

fn field_flags(decl: &FieldDecl, in_interface: bool) -> Flags {
    let flags = decl.modifiers.flags;
    match flags.intersects(Flags::MODEL | Flags::GHOST) {
        _ if !in_interface => flags,
        true if flags.contains(Flags::INSTANCE) => flags | Flags::PUBLIC,
        true => flags | Flags::PUBLIC | Flags::STATIC,
        false => flags | Flags::PUBLIC | Flags::STATIC | Flags::FINAL,
    }
}

fn method_flags(decl: &MethodDecl, in_interface: bool) -> Flags {
    let mut flags = decl.modifiers.flags;
    if in_interface && !flags.contains(Flags::PRIVATE) {
        flags |= Flags::PUBLIC;
        flags.set(Flags::ABSTRACT, !flags.intersects(Flags::DEFAULT | Flags::STATIC | Flags::MODEL));
    }
    flags
}

impl Program {
    fn members(&self, id: ClassId) -> &Members {
        static NONE: Members = Members { fields: Vec::new(), methods: Vec::new(), problems: Vec::new() };
        let cell = &self.class(id).members;
        cell.get().or_else(|| unless_cyclic(cell, || lazily(cell, || self.read_members(id)))).unwrap_or(&NONE)
    }

    fn read_members(&self, id: ClassId) -> Members {
        let class = self.class(id);
        let mut members = Members::default();
        if let Some(code) = &class.code {
            for decl in &code.ast.fields {
                let field = Field::new(decl.name.clone(), field_flags(decl, class.is_interface()));
                members.fields.push(Field { code: Some(decl.clone()), ..field });
            }
            for decl in &code.ast.methods {
                let method = Method::new(decl.name.clone(), method_flags(decl, class.is_interface()));
                members.methods.push(Method { code: Some(decl.clone()), ..method });
            }
        } else if let Some(Ok(binary)) = &class.binary {
            for it in &binary.fields {
                let (compiled, compiled_constant) = (Some(it.signature.clone()), it.constant.clone());
                members.fields.push(Field { compiled, compiled_constant, ..Field::new(it.name.clone(), it.flags) });
            }
            for it in &binary.methods {
                members
                    .methods
                    .push(Method { compiled: Some(it.signature.clone()), ..Method::new(it.name.clone(), it.flags) });
            }
        }
        let declared =
            class.primary().map(|(_, decl)| decl).filter(|decl| !class.is_interface() && !decl.ast.name.is_empty());
        if let Some(decl) = declared.filter(|decl| !self.declares_constructor(id, decl)) {
            let mut implicit = MethodDecl::new(CONSTRUCTOR.into(), decl.ast.span, Flags::PUBLIC.into());
            implicit.body = Some(Ok(StmtKind::Block(Vec::new()).at(decl.ast.span)));
            let mut method = Method::new(CONSTRUCTOR.into(), Flags::PUBLIC);
            method.signature =
                Ok(Signature { type_vars: vec![], params: vec![], result: Type::Void, throws: vec![] }).into();
            method.code = class.code.is_some().then(|| Arc::new(implicit));
            members.methods.push(method);
        }
        if let Some(spec) = &class.spec {
            self.join_fields(id, spec, &mut members);
            self.join_methods(id, spec, &mut members);
        }
        members
    }

    fn join_fields(&self, id: ClassId, spec: &Decl, members: &mut Members) {
        for decl in &spec.ast.fields {
            let flags = field_flags(decl, self.class(id).is_interface());
            // A model field may share its name with a private field of the real class.
            let is_real = !flags.intersects(Flags::MODEL | Flags::GHOST);
            let is_same = |field: &Field| match &field.code {
                Some(code) if Arc::ptr_eq(code, decl) => true,
                _ => is_real && field.name == decl.name && !field.flags.intersects(Flags::MODEL | Flags::GHOST),
            };
            let at = members.fields.iter().position(is_same).unwrap_or_else(|| {
                members.fields.push(Field::new(decl.name.clone(), flags));
                members.fields.len() - 1
            });
            members.fields[at].flags |= flags & SPEC_FLAGS;
            let earlier = members.fields[at].spec.take();
            members.fields[at].spec =
                Some(earlier.map_or_else(|| decl.clone(), |earlier| super::hints::join_field(&earlier, decl)));
        }
    }

    fn join_methods(&self, id: ClassId, spec: &Decl, members: &mut Members) {
        let class = self.class(id);
        let is_primary = matches!(class.primary(), Some((Side::Spec, _)));
        let mut lost = Vec::new();
        for decl in &spec.ast.methods {
            let flags = method_flags(decl, class.is_interface());
            let mut found =
                members.methods.iter().position(|it| it.code.as_ref().is_some_and(|code| Arc::ptr_eq(code, decl)));
            if found.is_none()
                && self.role(decl.span.file) == Role::Bundled
                && !flags.intersects(Flags::MODEL | Flags::PRIVATE)
            {
                found = self.only_fit(id, decl, &members.methods);
            }
            if found.is_none() && !is_primary {
                let params = match self.declared_signature(id, Side::Spec, decl) {
                    Ok(signature) => signature.params,
                    Err(problem) => {
                        lost.push((decl, problem));
                        continue;
                    }
                };
                let fits = |owner: ClassId, method: &Method| {
                    method.name == decl.name
                        && self
                            .signature_in(owner, method)
                            .as_ref()
                            .is_ok_and(|real| self.same_params(&params, id, &real.params, owner))
                };
                found = members.methods.iter().position(|method| fits(id, method));
                let inherits = |it: ClassId| {
                    self.members(it).methods.iter().any(|method| !method.is_constructor() && fits(it, method))
                };
                if found.is_none()
                    && !flags.contains(Flags::MODEL)
                    && !flags.contains(Flags::PRIVATE | Flags::INLINE)
                    && !self.ancestors(id).skip(1).any(inherits)
                {
                    let message = format!("`{}` has no such method, so this contract is never used", class.name);
                    let only_hides_default =
                        flags.contains(Flags::PRIVATE) && &*decl.name == CONSTRUCTOR && decl.params.is_empty();
                    // One spec may serve several releases of its library.
                    let is_newer = decl.modifiers.annotations.iter().any(|it| &*it.name == "Since");
                    if !only_hides_default && !is_newer {
                        members.problems.push(Problem::warning(Warning::UnusedContract, decl.span, message));
                    }
                    continue;
                }
            }
            let at = found.unwrap_or_else(|| {
                members.methods.push(Method::new(decl.name.clone(), flags));
                members.methods.len() - 1
            });
            let method = &mut members.methods[at];
            if self.is_hint(decl.span) {
                method.loop_hints = Some(decl.clone()).filter(|it| it.body.is_some());
                method.flags |= flags & Flags::SKIP_PROOF;
                if decl.spec.as_ref().is_ok_and(|it| it.cases.is_empty())
                    && !flags.intersects(SPEC_FLAGS - Flags::SKIP_PROOF)
                {
                    continue;
                }
            }
            if method.spec.replace(decl.clone()).is_some() {
                let problem = Problem::resolution(decl.span, "this method is declared twice in the spec");
                members.problems.push(problem.clone());
                method.lost_spec = Some(problem);
            }
            method.flags |= flags & (SPEC_FLAGS - Flags::MODEL);
        }
        for (decl, problem) in lost {
            let unspecified =
                members.methods.iter_mut().filter(|method| method.name == decl.name && method.spec.is_none());
            unspecified.for_each(|method| method.lost_spec = Some(problem.clone()));
            members.problems.push(problem);
        }
    }

    /// The one compiled method whose name and whose parameters' simple names are those that `decl` shows. Resolving
    /// the types instead would parse the spec of each class that a signature names.
    fn only_fit(&self, class: ClassId, decl: &MethodDecl, methods: &[Method]) -> Option<usize> {
        let written: Vec<String> = decl.params.iter().map(|it| it.ty.simple_erasure()).collect::<Option<_>>()?;
        let fits = |method: &Method| {
            let reader = method.compiled.as_deref().map(|it| SignatureReader::new(self, class, it));
            method.name == decl.name && reader.and_then(|it| it.simple_params()).is_some_and(|it| it == written)
        };
        let mut fitting = (0..methods.len()).filter(|&at| fits(&methods[at]));
        fitting.next().filter(|_| decl.broken.is_none() && fitting.next().is_none())
    }

    /// Whether a method of `class` with `params` overrides, or is, one of `owner` with `others`.
    fn same_params(&self, params: &[Type], class: ClassId, others: &[Type], owner: ClassId) -> bool {
        let all_match = |view: &dyn Fn(&Type) -> Type| {
            params.iter().zip(others).all(|(a, b)| self.erasure(a) == self.erasure(&view(b)))
        };
        params.len() == others.len()
            && (all_match(&Type::clone)
                || self
                    .as_super(&self.own_type(class), owner)
                    .is_some_and(|site| all_match(&|ty| self.seen_through(ty, &site))))
    }

    pub fn spec_problems(&self, class: ClassId) -> &[Problem] {
        &self.members(class).problems
    }

    pub fn method(&self, id: MethodId) -> &Method {
        &self.members(id.class).methods[id.index as usize]
    }

    pub fn field(&self, id: FieldId) -> &Field {
        &self.members(id.class).fields[id.index as usize]
    }

    pub fn methods(&self, class: ClassId) -> impl Iterator<Item = (MethodId, &Method)> {
        (0..).map(move |index| MethodId { class, index }).zip(&self.members(class).methods)
    }

    pub fn fields(&self, class: ClassId) -> impl Iterator<Item = (FieldId, &Field)> {
        (0..).map(move |index| FieldId { class, index }).zip(&self.members(class).fields)
    }

    pub fn methods_named(&self, class: ClassId, name: &str) -> impl Iterator<Item = MethodId> {
        self.methods(class).filter(move |(_, method)| &*method.name == name).map(|(id, _)| id)
    }

    /// The method of that name with no parameters that `class` declares or inherits.
    pub fn nullary(&self, class: ClassId, name: &str) -> Option<MethodId> {
        let mut named = self.ancestors(class).flat_map(|owner| self.methods_named(owner, name));
        named.find(|&id| self.known_signature(id).is_some_and(|signature| signature.params.is_empty()))
    }

    pub fn declared_signature(&self, class: ClassId, side: Side, decl: &MethodDecl) -> Fallible<Signature> {
        if let Some(problem) = &decl.broken {
            return Err(problem.clone());
        }
        let scope = self
            .member_scope(class, side, decl.modifiers.flags)
            .ok_or_else(|| Problem::resolution(decl.span, "this method has no class"))?;
        let scope = Scope { type_vars: self.declare_type_params(&scope, &decl.type_params, true)?, ..scope };
        Ok(Signature {
            params: decl.params.iter().map(|param| self.resolve_type(&scope, &param.ty)).collect::<Fallible<_>>()?,
            result: self.resolve_type(&scope, &decl.result)?,
            throws: decl.throws.iter().map(|ty| self.resolve_type(&scope, ty)).collect::<Fallible<_>>()?,
            type_vars: scope.type_vars,
        })
    }

    fn signature_in<'m>(&self, class: ClassId, method: &'m Method) -> &'m Result<Signature, Fault> {
        lazily(&method.signature, || match (&method.code, &method.compiled, &method.spec) {
            (Some(decl), ..) => self.declared_signature(class, Side::Code, decl).map_err(Fault::At),
            (None, None, Some(decl)) => self.declared_signature(class, Side::Spec, decl).map_err(Fault::At),
            (None, compiled, _) => {
                SignatureReader::new(self, class, compiled.as_deref().unwrap_or("")).method().map_err(Fault::Compiled)
            }
        })
    }

    pub fn signature(&self, id: MethodId, used_at: Span) -> Fallible<&Signature> {
        self.signature_in(id.class, self.method(id)).as_ref().map_err(|fault| fault.seen_from(used_at))
    }

    pub fn known_signature(&self, id: MethodId) -> Option<&Signature> {
        self.signature_in(id.class, self.method(id)).as_ref().ok()
    }

    pub fn field_type(&self, id: FieldId, used_at: Span) -> Fallible<&Type> {
        let field = self.field(id);
        let declared = |side, decl: &Option<Arc<FieldDecl>>| {
            Some(self.resolve_type(&self.member_scope(id.class, side, field.flags)?, &decl.as_ref()?.ty))
        };
        let ty = lazily(&field.ty, || match &field.compiled {
            Some(signature) => SignatureReader::new(self, id.class, signature).ty().map_err(Fault::Compiled),
            None => declared(Side::Code, &field.code)
                .or_else(|| declared(Side::Spec, &field.spec))
                .unwrap_or(Ok(Type::Void))
                .map_err(Fault::At),
        });
        ty.as_ref().map_err(|fault| fault.seen_from(used_at))
    }

    pub fn known_field_type(&self, id: FieldId) -> Option<&Type> {
        self.field_type(id, Span::start_of(crate::snapshot::FileId::NONE)).ok()
    }

    /// Whether `method` overrides `other`, when both are members of `class`.
    pub fn overrides(&self, method: MethodId, other: MethodId, class: ClassId) -> bool {
        let (ours, theirs) = (self.method(method), self.method(other));
        if ours.name != theirs.name
            || ours.is_constructor()
            || !self.is_inherited(theirs.flags, other.class, method.class)
        {
            return false;
        }
        // A method whose header is broken could override anything of its name.
        let (Some(ours), Some(theirs)) = (self.known_signature(method), self.known_signature(other)) else {
            return ours.code.as_ref().is_some_and(|decl| decl.broken.is_some());
        };
        let seen_from_class = || {
            let site = self.as_super(&self.own_type(class), method.class)?;
            Some(ours.params.iter().map(|param| self.seen_through(param, &site)).collect::<Vec<_>>())
        };
        self.same_params(&ours.params, method.class, &theirs.params, other.class)
            || seen_from_class().is_some_and(|params| self.same_params(&params, class, &theirs.params, other.class))
    }

    /// Every declaration of `method` that `class` has or inherits, the one that runs first.
    pub fn declarations(&self, method: MethodId, class: ClassId) -> Vec<MethodId> {
        let declared = self.method(method);
        if !declared.is_virtual() {
            return vec![method];
        }
        let mut named: Vec<MethodId> =
            self.ancestors(class).flat_map(|owner| self.methods_named(owner, &declared.name)).collect();
        // A model method in the source is a comment, so it overrides no real one.
        let is_comment = |it: &Method| it.code.is_some() && it.flags.contains(Flags::MODEL);
        if !declared.flags.contains(Flags::MODEL) {
            named.retain(|&it| !is_comment(self.method(it)) || self.class(it.class).is_model());
        }
        // Overriding is transitive, and a bridge can join declarations that do not match directly.
        let mut family = vec![method];
        let mut others: Vec<MethodId> =
            named.iter().copied().filter(|&it| it != method && self.method(it).is_virtual()).collect();
        let mut at = 0;
        while let Some(&known) = family.get(at) {
            let is_related = |other: &mut MethodId| match self.is_subclass(known.class, other.class) {
                _ if other.class == known.class => false,
                true => self.overrides(known, *other, class),
                false => self.overrides(*other, known, class),
            };
            family.extend(others.extract_if(.., is_related));
            at += 1;
        }
        let members: rustc_hash::FxHashSet<MethodId> = family.iter().copied().collect();
        let mut ordered: Vec<MethodId> = named.into_iter().filter(|it| members.contains(it)).collect();
        // A class's method wins. Among interfaces, the most specific default does.
        let is_hidden =
            |id: &MethodId| family.iter().any(|it| it.class != id.class && self.is_subclass(it.class, id.class));
        if ordered.first().is_some_and(|first| self.class(first.class).is_interface()) {
            ordered.sort_by_cached_key(|id| (is_hidden(id), self.method(*id).flags.contains(Flags::ABSTRACT)));
        }
        if ordered.is_empty() { family } else { ordered }
    }

    /// The constructor that the language gives a class in whose source there is none.
    pub fn is_default_constructor(&self, id: MethodId) -> bool {
        let declares_one = |code: &Decl| self.declares_constructor(id.class, code);
        self.method(id).is_constructor() && self.class(id.class).code.as_ref().is_some_and(|it| !declares_one(it))
    }

    /// A model constructor does not keep a real class from getting the default one.
    fn declares_constructor(&self, class: ClassId, decl: &Decl) -> bool {
        let is_real = self.class(class).code.is_some() && !self.class(class).is_model();
        let mut constructors = decl.ast.methods.iter().filter(|it| &*it.name == CONSTRUCTOR);
        constructors.any(|it| !is_real || !it.modifiers.flags.contains(Flags::MODEL))
    }

    /// The one abstract method of a functional interface.
    pub fn functional_method(&self, class: ClassId) -> Option<MethodId> {
        let object = self.known.object;
        let is_abstract = |id: MethodId| self.method(id).flags & (Flags::ABSTRACT | Flags::MODEL) == Flags::ABSTRACT;
        let of_object = |it: &MethodId| it.class == object && self.method(*it).flags.contains(Flags::PUBLIC);
        let all = self.ancestors(class).flat_map(|owner| self.methods(owner)).map(|(id, _)| id);
        let mut open = all.filter(|&id| is_abstract(id)).filter(|&id| {
            let family = self.declarations(id, class);
            family[0] == id && !family.iter().any(of_object)
        });
        open.next().filter(|_| self.class(class).is_interface() && open.next().is_none())
    }

    /// `java.lang.Byte#compare(byte,byte)`.
    pub fn method_name(&self, id: MethodId) -> String {
        let params = self.known_signature(id).map_or(&[][..], |signature| &signature.params);
        let params: Vec<String> = params.iter().map(|param| self.show_qualified(param)).collect();
        format!("{}#{}({})", self.class(id.class).name, self.method(id).name, params.join(","))
    }

    /// `Byte.compare(byte, byte)`, or `new Byte(byte)`.
    pub fn show_method(&self, id: MethodId) -> String {
        let params = self.known_signature(id).map_or(&[][..], |signature| &signature.params);
        let params = params.iter().map(|param| self.show(&self.erasure(param))).collect::<Vec<_>>().join(", ");
        let (class, method) = (self.show(&id.class.into()), self.method(id));
        if method.is_constructor() {
            format!("new {class}({params})")
        } else {
            format!("{class}.{}({params})", method.name)
        }
    }
}
