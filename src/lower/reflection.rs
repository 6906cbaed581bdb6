//! The JDK's answers about a class that is known. The language fixes them, and no contract can list them.

use super::mirror::{Builder, Known};
use crate::ir::{Constant, Construction, Expr, ExprKind, Stmt};
use crate::model::{ClassId, MethodId, Signature, Type};
use crate::syntax::ast::{CONSTRUCTOR, ClassKind, Flags};

impl Builder<'_> {
    /// A string that need not be the literal's object.
    fn name(self, name: Option<String>) -> Option<Expr> {
        let parts = vec![ExprKind::Const(Constant::text(&name?)).typed(self.code.program.string(), self.at)];
        Some(ExprKind::Concat(parts).typed(self.code.program.string(), self.at))
    }

    fn class_or_null(self, class: Option<ClassId>) -> Expr {
        class.map_or(self.null(), |it| self.class(it.into()))
    }

    fn constants(self, class: ClassId) -> Vec<Expr> {
        let all = self.code.program.fields(class).filter(|it| it.1.flags.contains(Flags::ENUM_CONSTANT));
        all.map(|it| ExprKind::Field(None, it.0).typed(class.into(), self.at)).collect()
    }

    /// The test's own `values` fails while the enum is still being initialised.
    fn values_of(self, class: ClassId) -> Option<Expr> {
        let program = self.code.program;
        if program.class(class).is_test_code || program.is_project_class(class) {
            return self.call(self.method(class, "values", 0).ok()?, None, Vec::new()).ok();
        }
        Some(self.array(class.into(), self.constants(class)))
    }

    /// `None` if it has no constant of that name, which is left to the contract.
    fn constant_named(self, class: ClassId, name: &[u16]) -> Option<Expr> {
        let (program, name) = (self.code.program, String::from_utf16_lossy(name));
        if program.class(class).is_test_code || program.is_project_class(class) {
            return self.call(self.method(class, "valueOf", 1).ok()?, None, vec![self.text(&name)]).ok();
        }
        let found = program.fields(class).find(|it| it.1.flags.contains(Flags::ENUM_CONSTANT) && *it.1.name == *name);
        found.map(|it| ExprKind::Field(None, it.0).typed(class.into(), self.at))
    }

    fn about_declared(self, query: &str, id: ClassId) -> Option<Expr> {
        let (program, class) = (self.code.program, self.code.program.class(id));
        let truth = |it| Some(Expr::boolean(it, self.at));
        if !class.has_real_signatures() || program.require_complete(id, self.at).is_err() {
            return None;
        }
        let (is_local, is_anonymous) = (class.local.is_some(), class.simple.is_empty());
        let is_real = |it: &ClassId| program.is_real(*it);
        match query {
            "toString" => {
                let kind = if class.is_interface() { "interface" } else { "class" };
                self.name(program.type_name(&id.into()).map(|it| format!("{kind} {it}")))
            }
            "isInterface" => truth(class.is_interface()),
            "isAnnotation" if !program.may_be_annotation(id) => truth(false),
            "isEnum" => truth(class.kind == ClassKind::Enum),
            "isRecord" => truth(class.kind == ClassKind::Record),
            "isSynthetic" | "isHidden" => truth(false),
            "isAnonymousClass" => truth(is_anonymous),
            "isLocalClass" => truth(is_local && !is_anonymous),
            "isMemberClass" => truth(!is_local && class.outer.is_some()),
            "getModifiers" => program.modifier_bits(id).map(|it| Expr::int(it, self.at)),
            "getEnclosingClass" => Some(self.class_or_null(class.outer)),
            "getDeclaringClass" => Some(self.class_or_null(class.outer.filter(|_| !is_local))),
            "getSuperclass" if class.is_interface() => Some(self.null()),
            "getSuperclass" => Some(self.class_or_null(program.supertypes(id).next())),
            "getInterfaces" if program.supertypes(id).all(|it| is_real(&it)) => {
                Some(self.classes(program.supertypes(id).skip(1).map(Type::from)))
            }
            "getEnumConstants" if class.kind == ClassKind::Enum => self.values_of(id),
            "getEnumConstants" => Some(self.null()),
            "getClassLoader" if class.is_test_code || program.is_project_class(id) => {
                Some(ExprKind::Unknown.typed(program.qualified_class("java.lang.ClassLoader")?.into(), self.at))
            }
            _ => None,
        }
    }

    fn about_type(self, query: &str, ty: &Type) -> Option<Expr> {
        let program = self.code.program;
        let innermost = std::iter::successors(Some(ty), |it| it.element()).last()?.class();
        if innermost.is_some_and(|it| !program.is_real(it)) {
            return None;
        }
        match (query, ty.class()) {
            ("getSimpleName", _) => self.name(program.simple_name(ty)),
            ("getTypeName", _) => self.name(program.type_name(ty)),
            ("descriptorString", _) => self.name(program.descriptor(ty)),
            ("getCanonicalName", _) => Some(self.name(program.canonical_name(ty)).unwrap_or(self.null())),
            ("getPackageName", _) => {
                self.name(Some(innermost.map_or("java.lang", |it| &program.class(it).package).to_owned()))
            }
            ("arrayType", _) if *ty != Type::Void => Some(self.class(ty.clone().array())),
            (_, Some(class)) => self.about_declared(query, class),
            ("toString", _) if ty.is_reference() => self.name(program.runtime_name(ty).map(|it| format!("class {it}"))),
            ("toString", _) => self.name(program.type_name(ty)),
            ("getInterfaces", _) if !ty.is_reference() => Some(self.classes(std::iter::empty())),
            ("getEnclosingClass" | "getDeclaringClass" | "getEnumConstants", _) => Some(self.null()),
            ("isInterface" | "isAnnotation" | "isEnum" | "isRecord" | "isSynthetic" | "isHidden", _)
            | ("isAnonymousClass" | "isLocalClass" | "isMemberClass", _) => Some(Expr::boolean(false, self.at)),
            _ => None,
        }
    }

    /// The exception of a search for a method or a constructor that the class is sure to lack.
    fn missing(self, id: ClassId, name: &str, params: &[Type]) -> Option<Expr> {
        let program = self.code.program;
        // The compiler adds members, or parameters, to the other kinds of class.
        let is_plain = |it: ClassId| {
            let class = program.class(it);
            matches!(class.kind, ClassKind::Class | ClassKind::Interface)
                && class.has_real_signatures()
                && program.is_real(it)
                && class.local.is_none()
                && class.enclosing().is_none()
        };
        if !is_plain(id) || program.require_complete(id, self.at).is_err() || name.contains('$') {
            return None;
        }
        let is_lacking = if name == CONSTRUCTOR {
            // A constructor that only gives access to a private one takes one more parameter, of a hidden class.
            let differs = |it: &Signature| !it.params.iter().map(|it| program.erasure(it)).eq(params.iter().cloned());
            params.iter().all(|it| it.class().is_none_or(is_plain))
                && program.methods_named(id, name).all(|it| program.known_signature(it).is_some_and(differs))
        } else {
            // A bridge has the name of the method that it leads to, and other parameters.
            program.ancestors(id).all(|owner| is_plain(owner) && program.methods_named(owner, name).next().is_none())
        };
        let class = program.qualified_class("java.lang.NoSuchMethodException").filter(|_| is_lacking)?;
        let takes_text = |it: &MethodId| program.known_signature(*it).is_some_and(|it| it.params == [program.string()]);
        let constructor = program.methods_named(class, CONSTRUCTOR).find(takes_text)?;
        let arguments = vec![ExprKind::Unknown.typed(program.string(), self.at)];
        let construction = Construction { constructor, arguments, outers: Vec::new(), constant: Vec::new() };
        let exception = ExprKind::New(class, Box::new(construction)).typed(class.into(), self.at);
        Some(self.null().after(vec![Stmt::Throw(exception)]))
    }

    /// The operands, with the receiver first, are the first variables.
    pub fn reflect(self, method: MethodId, operands: &[Known]) -> Option<Expr> {
        let (program, owner) = (self.code.program, self.code.program.class(method.class));
        let is_enum =
            |it: &ClassId| program.class(*it).kind == ClassKind::Enum && program.class(*it).has_real_signatures();
        match (&*owner.name, &*program.method(method).name, operands) {
            ("java.lang.Class", query, [Known::Class(ty)]) => self.about_type(query, ty),
            (
                "java.lang.Class",
                "getConstructor" | "getDeclaredConstructor",
                [Known::Class(ty), Known::Classes(params)],
            ) => self.missing(ty.class()?, CONSTRUCTOR, params),
            (
                "java.lang.Class",
                "getMethod" | "getDeclaredMethod",
                [Known::Class(ty), Known::Text(name), Known::Classes(_)],
            ) => {
                let name = String::from_utf16_lossy(name);
                self.missing(ty.class().filter(|_| name != CONSTRUCTOR)?, &name, &[])
            }
            ("java.lang.Enum", "valueOf", [Known::Class(ty), Known::Text(name)]) => {
                self.constant_named(ty.class().filter(is_enum)?, name)
            }
            ("java.lang.reflect.Array", "newInstance", [Known::Class(ty), _]) if *ty != Type::Void => {
                let length = program.known_signature(method)?.params[1].clone();
                let lengths = vec![ExprKind::Local(1).typed(Type::Prim(length.prim()?), self.at)];
                Some(ExprKind::NewArray(ty.clone().array(), lengths).typed(ty.clone().array(), self.at))
            }
            (_, "values", []) if is_enum(&method.class) => self.values_of(method.class),
            (_, "valueOf", [Known::Text(name)]) if is_enum(&method.class) => self.constant_named(method.class, name),
            _ => None,
        }
    }
}
