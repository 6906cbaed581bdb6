//! Java annotations, from source and from class files alike. They are known by name, so that no framework has to be on
//! the class path.

use super::Code;
use super::lowerer::Lowerer;
use crate::ir::{Constant, ExprKind, Prim};
use crate::model::{ClassId, Compiled, Element, Held, Side, Type, qualify, test_library};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{self, Annotation, ExprKind as Ast, TypeRef, Unit};

/// The name of a class that need not be on the class path.
#[derive(Clone)]
pub struct Named {
    /// If the class is missing, each on-demand import gives one.
    pub candidates: Vec<String>,
    pub ty: Option<Type>,
}

impl Named {
    pub fn is(&self, qualified: &str) -> bool {
        self.candidates.iter().any(|it| it == qualified)
    }

    /// A name that ends in `.*` stands for all that start so.
    pub fn is_among(&self, names: &[String]) -> bool {
        let fits = |name: &str, own: &str| name.strip_suffix('*').map_or(name == own, |start| own.starts_with(start));
        names.iter().any(|name| self.candidates.iter().any(|own| fits(name, own)))
    }

    /// For where the class itself is needed, and is missing.
    pub fn missing(&self, at: Span) -> Problem {
        match self.candidates.iter().find_map(|it| test_library(it)).filter(|_| self.candidates.len() == 1) {
            Some(library) => Problem::unsupported(at, library),
            None => Problem::resolution(
                at,
                format!("cannot find the class `{}`; if it is in a jar, add that with --classpath", self.simple()),
            ),
        }
    }

    pub fn simple(&self) -> &str {
        self.candidates.first().and_then(|it| it.rsplit('.').next()).unwrap_or("")
    }
}

#[derive(Clone)]
enum Form {
    Written(Annotation),
    Compiled(Compiled),
}

#[derive(Clone)]
pub struct Mark {
    pub name: Named,
    /// Where it stands or, for one that another annotation bears, where that does. A class file has no place.
    pub span: Option<Span>,
    /// Another annotation bears it.
    pub is_borne: bool,
    /// The class in whose declaration it stands.
    home: ClassId,
    form: Form,
}

pub enum Value {
    Constant(Constant, Option<Prim>),
    /// The name of an enum's constant.
    Name(String),
    Class(Named),
}

impl Mark {
    pub fn keys(&self) -> Vec<&str> {
        match &self.form {
            Form::Written(it) => it.arguments.iter().map(|it| &*it.0).collect(),
            Form::Compiled(it) => it.arguments.iter().map(|it| &*it.0).collect(),
        }
    }
}

/// What a dotted name may stand for, going by the imports alone.
fn spellings(unit: &Unit, name: &str) -> Vec<String> {
    let first = name.split('.').next().unwrap_or(name);
    match unit.imports.iter().find(|it| !it.on_demand && it.path.rsplit('.').next() == Some(first)) {
        Some(import) => vec![format!("{}{}", import.path, &name[first.len()..])],
        None if first != name && first.starts_with(char::is_lowercase) => vec![name.to_owned()],
        None => {
            let packages = unit.imports.iter().filter(|it| it.on_demand).map(|it| &it.path);
            packages.chain([&unit.package]).map(|it| qualify(it, name)).collect()
        }
    }
}

impl Code<'_> {
    fn known(&self, ty: Type) -> Named {
        Named {
            candidates: ty.class().map(|it| self.program.class(it).name.clone()).into_iter().collect(),
            ty: Some(ty),
        }
    }

    fn named(&self, home: ClassId, ty: &TypeRef) -> Named {
        let program = self.program;
        let Some(scope) = program.scope(home, Side::Code) else { return Named { candidates: Vec::new(), ty: None } };
        match program.resolve_type(&scope, ty) {
            Ok(ty) => self.known(program.erasure(&ty)),
            Err(_) => Named { candidates: spellings(&scope.unit, &ty.dotted()), ty: None },
        }
    }

    fn own_marks(&self, element: Element) -> Vec<Mark> {
        let (program, home) = (self.program, element.class());
        let written = match element {
            Element::Class(it) => program.class(it).code.as_ref().map(|it| &it.ast.modifiers.annotations),
            Element::Method(it) => program.method(it).code.as_ref().map(|it| &it.modifiers.annotations),
            Element::Parameters(it) => program.method(it).code.as_ref().map(|it| &it.parameter_annotations),
            Element::Field(it) => program.field(it).code.as_ref().map(|it| &it.modifiers.annotations),
        };
        let written = written.into_iter().flatten().map(|it| {
            let name = self.named(home, &TypeRef::from_dotted(&it.name, it.span));
            Mark { name, span: Some(it.span), is_borne: false, home, form: Form::Written(it.clone()) }
        });
        let compiled = program.compiled_annotations(element).map(|it| {
            let ty = program.by_binary_name(&it.name).map(Type::from);
            let name = Named { candidates: vec![it.name.replace('$', ".")], ty };
            Mark { name, span: None, is_borne: false, home, form: Form::Compiled(it.clone()) }
        });
        written.chain(compiled).collect()
    }

    /// Those that are there at run time, as far as is known. After each come those that it bears, at any depth.
    pub fn marks(&self, element: Element) -> &[Mark] {
        self.marks.get(element, || {
            let mut found = Vec::new();
            self.own_marks(element).into_iter().for_each(|it| self.add_mark(it, &mut Vec::new(), &mut found));
            found
        })
    }

    fn add_mark(&self, mark: Mark, seen: &mut Vec<ClassId>, found: &mut Vec<Mark>) {
        let Some(class) = mark.name.ty.as_ref().and_then(Type::class) else { return found.push(mark) };
        if self.program.class(class).package.starts_with("java.") || seen.contains(&class) {
            return;
        }
        seen.push(class);
        let (borne, span) = (self.own_marks(Element::Class(class)), mark.span);
        let retention = borne.iter().find(|it| it.name.is("java.lang.annotation.Retention"));
        if retention.is_some_and(|it| self.name_in(it, "value").as_deref() == Some("RUNTIME")) {
            found.push(mark);
            // A framework's own annotations mean what its description says, with or without its jar.
            if self.program.unmodelled(class).is_none() {
                borne.into_iter().for_each(|it| self.add_mark(Mark { span, is_borne: true, ..it }, seen, found));
            }
        }
    }

    /// Those of one argument: none, one, or an array's. `at` stands in for a place in a class file.
    pub fn values(&self, mark: &Mark, key: &str, at: Span) -> Fallible<Vec<Value>> {
        let compiled = |held: &Held| match held {
            Held::Constant(constant, prim) => Ok(Value::Constant(constant.clone(), *prim)),
            Held::Name(name) => Ok(Value::Name(name.clone())),
            Held::Class(descriptor) => Ok(Value::Class(match self.program.described_type(mark.home, descriptor) {
                Some(ty) => self.known(ty),
                None => {
                    Named { candidates: vec![descriptor[1..].trim_end_matches(';').replace(['/', '$'], ".")], ty: None }
                }
            })),
            Held::Annotation => Err(Problem::unsupported(mark.span.unwrap_or(at), "an annotation inside another")),
        };
        match &mark.form {
            Form::Written(it) => it.elements(key).iter().map(|it| self.written_value(mark.home, it)).collect(),
            Form::Compiled(it) => {
                it.arguments.iter().filter(|it| it.0 == key).flat_map(|it| &it.1).map(compiled).collect()
            }
        }
    }

    fn written_value(&self, home: ClassId, value: &ast::Expr) -> Fallible<Value> {
        if let Ast::ClassLiteral(ty) = &value.kind {
            return Ok(Value::Class(self.named(home, ty)));
        }
        let not_constant = || Problem::resolution(value.span, "expected a constant");
        let scope = self.program.scope(home, Side::Code).ok_or_else(not_constant)?;
        let (unit, dotted) = (scope.unit.clone(), value.as_type().map(|it| it.dotted()).unwrap_or_default());
        let lowered = Lowerer::new(self, scope, false).expr(value);
        let last = Value::Name(dotted.rsplit('.').next().unwrap_or("").to_owned());
        match lowered.map(|it| (it.kind, it.ty)) {
            Ok((ExprKind::Const(constant), ty)) => Ok(Value::Constant(constant, ty.prim())),
            Ok((ExprKind::Field(None, _), _)) => Ok(last),
            Ok(_) => Err(not_constant()),
            // A framework's enums are not bundled.
            Err(_)
                if !dotted.is_empty()
                    && !self.program.missing(&unit, &dotted, value.span, String::new()).is_error() =>
            {
                Ok(last)
            }
            Err(problem) => Err(problem),
        }
    }

    pub fn constant_in(&self, mark: &Mark, key: &str) -> Option<Constant> {
        if let Value::Constant(constant, _) = self.values(mark, key, Span::default()).ok()?.pop()? {
            Some(constant)
        } else {
            None
        }
    }

    pub fn text_in(&self, mark: &Mark, key: &str) -> Option<String> {
        if let Constant::Text(units) = self.constant_in(mark, key)? {
            Some(String::from_utf16_lossy(&units))
        } else {
            None
        }
    }

    /// The enum constant that is the argument. It is taken as it is written, since its class may be missing.
    pub fn name_in(&self, mark: &Mark, key: &str) -> Option<String> {
        match &mark.form {
            Form::Written(it) => Some(it.elements(key).first()?.as_type()?.dotted().rsplit('.').next()?.to_owned()),
            Form::Compiled(_) => match self.values(mark, key, Span::default()).ok()?.pop()? {
                Value::Name(name) => Some(name),
                _ => None,
            },
        }
    }

    pub fn classes_in(&self, mark: &Mark, key: &str) -> Vec<Named> {
        let all = self.values(mark, key, Span::default()).unwrap_or_default().into_iter();
        all.filter_map(|it| if let Value::Class(class) = it { Some(class) } else { None }).collect()
    }
}
