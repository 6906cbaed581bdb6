//! The reflection that runners are written over: the methods of `fctd.runners.Mirror`, each as an expression for the
//! class, member or name that it is given. That class says what each does.

use super::Code;
use super::marks::{Mark, Value};
use crate::ir::{BinaryOp, Call, Catch, Constant, Construction, Expr, ExprKind, Prim, Stmt, Takes, ValueOp};
use crate::model::{ClassId, Element, FieldId, MethodId, Type};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::{CONSTRUCTOR, Flags};

/// What is known of an operand.
pub enum Known {
    Class(Type),
    Classes(Vec<Type>),
    Int(i64),
    Text(Vec<u16>),
    Nothing,
}

/// Makes expressions that all stand at one place.
#[derive(Clone, Copy)]
pub struct Builder<'c> {
    pub code: &'c Code<'c>,
    pub at: Span,
}

impl Builder<'_> {
    pub fn text(self, text: &str) -> Expr {
        self.constant(Constant::text(text), None)
    }

    pub fn null(self) -> Expr {
        ExprKind::Const(Constant::Null).typed(Type::Null, self.at)
    }

    fn constant(self, constant: Constant, prim: Option<Prim>) -> Expr {
        ExprKind::Const(constant).typed(prim.map_or(self.code.program.string(), Type::Prim), self.at)
    }

    pub fn class(self, ty: Type) -> Expr {
        ExprKind::ClassLiteral(ty).typed(self.code.program.known.class.into(), self.at)
    }

    pub fn array(self, component: Type, elements: Vec<Expr>) -> Expr {
        ExprKind::ArrayOf(component.clone().array(), elements).typed(component.array(), self.at)
    }

    pub fn classes(self, types: impl Iterator<Item = Type>) -> Expr {
        self.array(self.code.program.known.class.into(), types.map(|it| self.class(it)).collect())
    }

    /// With the first constructor that takes so many arguments.
    pub fn create(self, class: ClassId, arguments: Vec<Expr>) -> Fallible<Expr> {
        let constructor = self.method(class, CONSTRUCTOR, arguments.len())?;
        let construction = Construction { constructor, arguments, outers: Vec::new(), constant: Vec::new() };
        Ok(ExprKind::New(class, Box::new(construction)).typed(class.into(), self.at))
    }

    pub fn method(self, class: ClassId, name: &str, count: usize) -> Fallible<MethodId> {
        let program = self.code.program;
        let mut named = program.methods_named(class, name);
        named.find(|&it| program.known_signature(it).is_some_and(|it| it.params.len() == count)).ok_or_else(|| {
            Problem::resolution(self.at, format!("`{}` needs a `{name}` that takes {count}", program.class(class).name))
        })
    }

    pub fn call(self, method: MethodId, receiver: Option<Expr>, arguments: Vec<Expr>) -> Fallible<Expr> {
        let result = self.code.program.erasure(&self.code.program.signature(method, self.at)?.result);
        Ok(ExprKind::Call(Box::new(Call { method, receiver, arguments, fixed_class: None })).typed(result, self.at))
    }

    pub fn member(self, element: Element) -> Fallible<Expr> {
        let number = match element {
            Element::Method(it) => i64::from(it.index) * 2,
            Element::Field(it) => i64::from(it.index) * 2 + 1,
            _ => -1,
        };
        self.create(self.member_class(), vec![self.class(element.class().into()), Expr::int(number, self.at)])
    }

    fn member_class(self) -> ClassId {
        self.code.program.language_class("fctd.runners.Member")
    }

    pub fn members(self, all: impl Iterator<Item = Element>) -> Fallible<Expr> {
        Ok(self.array(self.member_class().into(), all.map(|it| self.member(it)).collect::<Fallible<_>>()?))
    }

    fn operand(self, position: u32, ty: Type) -> Expr {
        ExprKind::Local(position).typed(ty, self.at)
    }

    fn boxed(self, value: Expr) -> Expr {
        match &value.ty {
            Type::Void => self.null().after(vec![Stmt::Expr(value)]),
            Type::Prim(_) => value.clone().wrap(self.code.program.boxed(&value.ty), ExprKind::Box),
            _ => value,
        }
    }

    /// The runner has seen to it that the argument has this type, or its box.
    fn argument(self, position: usize, ty: &Type) -> Expr {
        let (program, ty) = (self.code.program, self.code.program.erasure(ty));
        let (all, index) = (self.operand(3, program.object().array()), Expr::int(position as i64, self.at));
        let element = ExprKind::Element(Box::new(all), Box::new(index)).typed(program.boxed(&ty), self.at);
        if ty.is_reference() { element } else { element.wrap(ty, ExprKind::Unbox) }
    }

    fn invocation(self, element: Element) -> Fallible<Expr> {
        let (program, class) = (self.code.program, element.class());
        let receiver = |is_static: bool| (!is_static).then(|| self.operand(2, class.into()));
        let Element::Method(method) = element else {
            let Element::Field(field) = element else { return Err(self.unknown()) };
            let ty = program.erasure(program.field_type(field, self.at)?);
            return Ok(
                ExprKind::Field(receiver(program.field(field).is_static()).map(Box::new), field).typed(ty, self.at)
            );
        };
        let params = &program.signature(method, self.at)?.params;
        let arguments = params.iter().enumerate().map(|(at, ty)| self.argument(at, ty)).collect();
        if !program.method(method).is_constructor() {
            return self.call(method, receiver(program.method(method).is_static()), arguments);
        }
        let outers =
            program.class(class).enclosing().map(|it| (class, self.operand(2, it.into()))).into_iter().collect();
        let construction = Construction { constructor: method, arguments, outers, constant: Vec::new() };
        Ok(ExprKind::New(class, Box::new(construction)).typed(class.into(), self.at))
    }

    fn unknown(self) -> Problem {
        Problem::unsupported(self.at, "a test framework's look-up of a class or a name that is not known")
    }

    fn value(self, value: Value) -> Fallible<Expr> {
        Ok(match value {
            Value::Constant(constant, Some(prim)) => self.boxed(self.constant(constant, Some(prim))),
            // It is read from a class file at run time, so it need not be the literal's object.
            Value::Constant(text, None) => {
                ExprKind::Concat(vec![self.constant(text, None)]).typed(self.code.program.string(), self.at)
            }
            Value::Name(name) => self.text(&name),
            Value::Class(named) => self.class(named.ty.clone().ok_or_else(|| named.missing(self.at))?),
        })
    }

    fn about_mark(self, name: &str, mark: &Mark, rest: &[Known]) -> Fallible<Expr> {
        let (program, here) = (self.code.program, Builder { at: mark.span.unwrap_or(self.at), ..self });
        Ok(match (name, rest) {
            ("markIs", [Known::Text(other)]) => {
                Expr::boolean(mark.name.is_among(&[String::from_utf16_lossy(other)]), self.at)
            }
            ("isBorne", []) => Expr::boolean(mark.is_borne, self.at),
            ("keys", []) => self.array(program.string(), mark.keys().into_iter().map(|it| self.text(it)).collect()),
            ("word", [Known::Text(key)]) => {
                self.code.name_in(mark, &String::from_utf16_lossy(key)).map_or(self.null(), |it| self.text(&it))
            }
            ("namesTestClass", [Known::Text(key)]) => {
                let named = self.code.classes_in(mark, &String::from_utf16_lossy(key));
                let mut classes = named.iter().filter_map(|it| it.ty.as_ref()?.class());
                Expr::boolean(classes.any(|it| program.class(it).is_test_code), self.at)
            }
            ("values", [Known::Text(key)]) => {
                let all = self.code.values(mark, &String::from_utf16_lossy(key), self.at)?;
                self.array(program.object(), all.into_iter().map(|it| here.value(it)).collect::<Fallible<_>>()?)
            }
            _ => return Err(self.unknown()),
        })
    }

    fn about_member(self, name: &str, element: Element, rest: &[Known]) -> Fallible<Expr> {
        let (program, at) = (self.code.program, self.at);
        let (simple, flags) = match element {
            Element::Method(it) => (&program.method(it).name, program.method(it).flags),
            Element::Field(it) => (&program.field(it).name, program.field(it).flags),
            _ => (&program.class(element.class()).simple, program.class(element.class()).flags),
        };
        Ok(match (name, element, rest) {
            ("name", ..) => self.text(simple),
            ("has", _, [Known::Text(modifier)]) => Expr::boolean(
                Flags::of_java(&String::from_utf16_lossy(modifier)).is_some_and(|it| flags.contains(it)),
                at,
            ),
            ("parameters", Element::Method(it), _) => {
                self.classes(program.signature(it, at)?.params.iter().map(|it| program.erasure(it)))
            }
            ("type", Element::Method(it), _) => self.class(program.erasure(&program.signature(it, at)?.result)),
            ("type", Element::Field(it), _) => self.class(program.erasure(program.field_type(it, at)?)),
            ("invoke", ..) => self.boxed(self.invocation(element)?),
            ("assign", Element::Field(field), _) => {
                let (object, ty) = (self.operand(2, field.class.into()), program.field_type(field, at)?);
                let object = (!program.field(field).is_static()).then(|| Box::new(object));
                ExprKind::SetField(object, field, Box::new(self.argument(0, ty))).typed(Type::Void, at)
            }
            ("markCount", ..) => Expr::int(self.code.marks(element).len() as i64, at),
            (_, _, [Known::Int(which), rest @ ..]) => self.about_mark(
                name,
                self.code.marks(element).get(*which as usize).ok_or_else(|| self.unknown())?,
                rest,
            )?,
            _ => return Err(self.unknown()),
        })
    }

    /// Those that the class declares or inherits, its own first. `*` stands for every name.
    fn named_members(self, class: ClassId, name: &str) -> Fallible<Expr> {
        let (program, mut found) = (self.code.program, Vec::new());
        program.require_complete(class, self.at)?;
        let fits = |own: &str| own == name || (name == "*" && own != CONSTRUCTOR);
        for owner in program.ancestors(class).filter(|&it| it == class || name != CONSTRUCTOR) {
            let runs = |id: MethodId| program.declarations(id, class)[0] == id;
            let methods = program
                .methods(owner)
                .filter(|it| fits(&it.1.name) && !it.1.flags.contains(Flags::MODEL) && runs(it.0));
            found.extend(methods.map(|it| Element::Method(it.0)));
            found.extend(
                program.fields(owner).filter(|it| !it.1.is_model() && fits(&it.1.name)).map(|it| Element::Field(it.0)),
            );
        }
        self.members(found.into_iter())
    }

    fn about_class(self, name: &str, ty: &Type, rest: &[Known]) -> Fallible<Expr> {
        let (program, at, class) = (self.code.program, self.at, ty.class().ok_or_else(|| self.unknown()));
        Ok(match (name, rest) {
            ("isInstance", _) if !ty.is_reference() => Expr::boolean(false, at),
            ("isInstance", _) => {
                self.operand(1, program.object()).wrap(Type::BOOLEAN, |it| ExprKind::InstanceOf(it, ty.clone()))
            }
            ("isPrimitive", _) => Expr::boolean(!ty.is_reference(), at),
            ("isSubclass", [Known::Class(other)]) => Expr::boolean(program.is_erased_subtype(ty, other), at),
            ("boxed", _) => self.class(program.boxed(ty)),
            ("simpleName", _) => self.text(&program.show(ty)),
            ("className", _) => self.text(&program.class(class?).binary_name),
            ("constants", _) => {
                let all = program.fields(class?).filter(|it| it.1.flags.contains(Flags::ENUM_CONSTANT));
                self.members(all.map(|it| Element::Field(it.0)))?
            }
            ("emptyArray", _) => ty.element().map_or(self.null(), |it| self.array(it.clone(), Vec::new())),
            ("members", [Known::Text(name)]) => self.named_members(class?, &String::from_utf16_lossy(name))?,
            ("parse", [Known::Text(text)]) => {
                let prim = program.unboxed(ty);
                let parsed = prim.and_then(|it| parse(&String::from_utf16_lossy(text), it));
                parsed.map_or(self.null(), |it| self.boxed(self.constant(it, prim)))
            }
            ("caught", _) => {
                let action = program.language_class("fctd.runners.Action");
                let run =
                    self.call(self.method(action, "run", 0)?, Some(self.operand(1, action.into())), Vec::new())?;
                let catch = Catch { types: vec![ty.clone()], slot: 2, body: Stmt::EMPTY, takes: self.code.expects(ty) };
                let attempt = Stmt::Try(Box::new(Stmt::Expr(run)), vec![catch]);
                self.operand(2, ty.clone()).after(vec![self.null().store(2), attempt])
            }
            (_, [Known::Int(number), rest @ ..]) => {
                let (class, index) = (class?, (number / 2) as u32);
                let element = match number {
                    ..0 => Element::Class(class),
                    _ if number % 2 == 0 => Element::Method(MethodId { class, index }),
                    _ => Element::Field(FieldId { class, index }),
                };
                self.about_member(name, element, rest)?
            }
            _ => return Err(self.unknown()),
        })
    }

    /// The operands are the first variables, and there is one more.
    pub fn mirror(self, name: &str, operands: &[Known]) -> Fallible<Expr> {
        let (program, at) = (self.code.program, self.at);
        let text = |position| {
            ExprKind::Value(ValueOp::Text, vec![self.operand(position, program.string())]).typed(Type::text(), at)
        };
        Ok(match (name, operands) {
            ("classOf", _) => self.operand(0, program.object()).wrap(program.known.class.into(), ExprKind::TypeOf),
            ("isSame", _) => text(0).compare(BinaryOp::Eq, text(1)),
            ("anyText", _) => ExprKind::Unknown.typed(program.string(), at),
            ("either", _) => ExprKind::Unknown.typed(Type::BOOLEAN, at),
            ("chars", [Known::Text(units)]) => {
                let each = units.iter().map(|&it| self.constant(Constant::Int(it.into()), Some(Prim::Char)));
                self.array(Type::Prim(Prim::Char), each.collect())
            }
            ("part", [Known::Text(units), Known::Int(from), Known::Int(to)]) => {
                let part = units.get(*from as usize..*to as usize).ok_or_else(|| self.unknown())?;
                self.value(Value::Constant(Constant::Text(part.into()), None))?
            }
            (_, [Known::Text(text)]) => {
                let text = String::from_utf16_lossy(text);
                match name {
                    "load" => program.by_binary_name(&text).map_or(self.null(), |it| self.class(it.into())),
                    "isOnClassPath" => Expr::boolean(program.is_on_class_path(&text), at),
                    "refuse" => return Err(Problem::resolution(at, text)),
                    "fail" => self.null().after(vec![Stmt::Fail(at, text)]),
                    _ => return Err(Problem::unsupported(at, text)),
                }
            }
            (_, [Known::Class(ty), rest @ ..]) => self.about_class(name, ty, rest)?,
            _ => return Err(self.unknown()),
        })
    }
}

impl Code<'_> {
    /// What it means for assertions that a test expects this exception.
    pub fn expects(&self, ty: &Type) -> Takes {
        let (program, failure) = (self.program, self.program.assertion_error());
        let may_be_failure = program.is_erased_subtype(ty, &failure) || program.is_erased_subtype(&failure, ty);
        if may_be_failure { Takes::Failures } else { Takes::Exceptions }
    }
}

/// Only the spellings that every version of JUnit reads alike.
fn parse(text: &str, prim: Prim) -> Option<Constant> {
    let unsigned = text.strip_prefix(['-', '+']).unwrap_or(text);
    let is_decimal = matches!(unsigned, "NaN" | "Infinity")
        || unsigned.bytes().all(|byte| byte.is_ascii_digit() || b".eE+-".contains(&byte));
    Some(match prim {
        Prim::Boolean => Constant::Bool(text.to_ascii_lowercase().parse().ok()?),
        Prim::Char => Constant::Int(<[u16; 1]>::try_from(text.encode_utf16().collect::<Vec<_>>()).ok()?[0].into()),
        Prim::Float if is_decimal => Constant::Float(text.parse().ok()?),
        Prim::Double if is_decimal => Constant::Double(text.parse().ok()?),
        Prim::Float | Prim::Double => return None,
        _ => {
            // As `Long.decode` has it, once the underscores are gone.
            let digits = unsigned.replace('_', "");
            let (digits, radix) = match ["0x", "0X", "#"].iter().find_map(|it| digits.strip_prefix(it)) {
                Some(hex) => (hex, 16),
                None => (&*digits, if digits.starts_with('0') { 8 } else { 10 }),
            };
            let size = i128::from_str_radix(digits, radix).ok().filter(|_| !digits.starts_with(['-', '+']))?;
            let value = i64::try_from(if text.starts_with('-') { -size } else { size }).ok()?;
            Constant::Int(Some(value).filter(|&it| super::wrap(it.into(), prim) == it)?)
        }
    })
}
