//! Values as JML, with the casts that its types need.

use super::build::fits;
use super::{Build, Op, Sym};
use crate::ir::{Arithmetic, BinaryOp, Constant, Prim, Quantifier, ValueOp};
use crate::model::{ClassId, FieldId, MethodId, Program, Type};

/// Around the full name of a class, which is shortened once the file and its imports are known.
pub const CLASS_START: char = '\u{1}';
pub const CLASS_END: char = '\u{2}';

const CHOICE: u8 = 0;
const UNARY: u8 = 13;
const PRIMARY: u8 = 14;

/// With how tightly it binds.
type Text = (String, u8);

pub struct Printer<'a> {
    build: Build<'a>,
    /// The class whose spec it goes into.
    home: ClassId,
    /// The names of parameters and variables, which hide members.
    taken: Vec<String>,
    bound: Vec<(Sym, String)>,
    wraps: bool,
}

pub fn type_text(program: &Program, ty: &Type) -> String {
    match program.erasure(ty) {
        Type::Class(class, _) => format!("{CLASS_START}{}{CLASS_END}", program.class(class).name),
        Type::Array(element) => type_text(program, &element) + "[]",
        Type::Null => type_text(program, &program.object()),
        Type::Seq(element) if element.is_reference() => format!("\\seq<{}>", type_text(program, &element)),
        Type::Set(element) => format!("\\set<{}>", type_text(program, &element)),
        Type::Map(key, value) => format!("\\map<{}, {}>", type_text(program, &key), type_text(program, &value)),
        other => program.show(&other),
    }
}

/// `*`, `@` and `/` could end the annotation.
fn quoted(units: &[u16], quote: char) -> String {
    let shown = units.iter().enumerate().map(|(at, &unit)| match u8::try_from(unit).map(char::from) {
        Ok('\n') => "\\n".to_owned(),
        Ok('\r') => "\\r".to_owned(),
        Ok('\t') => "\\t".to_owned(),
        Ok('/') if at > 0 && units[at - 1] == u16::from(b'*') => "\\057".to_owned(),
        Ok(plain) if plain == quote || plain == '\\' => format!("\\{plain}"),
        Ok(plain @ ' '..='~') => plain.to_string(),
        _ => format!("\\u{unit:04X}"),
    });
    format!("{quote}{}{quote}", shown.collect::<String>())
}

fn floating(value: f64, shown: String, class: &str) -> String {
    let name = match value {
        _ if value.is_nan() => "NaN",
        f64::INFINITY => "POSITIVE_INFINITY",
        f64::NEG_INFINITY => "NEGATIVE_INFINITY",
        _ => return shown,
    };
    format!("{CLASS_START}java.lang.{class}{CLASS_END}.{name}")
}

fn integer(value: i64, prim: Prim, is_mask: bool) -> String {
    let limit = |class: &str, name: &str| format!("{CLASS_START}java.lang.{class}{CLASS_END}.{name}_VALUE");
    let suffix = if prim == Prim::Long || i32::try_from(value).is_err() { "L" } else { "" };
    match value {
        _ if prim == Prim::Char => quoted(&[value as u16], '\''),
        i64::MIN => limit("Long", "MIN"),
        i64::MAX => limit("Long", "MAX"),
        -0x8000_0000 if suffix.is_empty() => limit("Integer", "MIN"),
        0x7FFF_FFFF if suffix.is_empty() => limit("Integer", "MAX"),
        _ if is_mask && value > 9 => format!("0x{value:X}{suffix}"),
        _ => format!("{value}{suffix}"),
    }
}

fn level(op: BinaryOp) -> u8 {
    BinaryOp::named(op.symbol()).map_or(CHOICE, |it| it.1)
}

impl<'a> Printer<'a> {
    pub fn new(build: Build<'a>, home: ClassId, taken: Vec<String>) -> Printer<'a> {
        Printer { build, home, taken, bound: Vec::new(), wraps: false }
    }

    pub fn print(&mut self, value: &Sym) -> String {
        self.at_least(value, CHOICE)
    }

    fn ty(&self, ty: &Type) -> String {
        type_text(self.build.program(), ty)
    }

    fn at_least(&mut self, value: &Sym, needed: u8) -> String {
        let (text, level) = self.text(value);
        if level < needed { format!("({text})") } else { text }
    }

    /// Without a widening that its place brings about anyway.
    fn loose(&mut self, value: &Sym, needed: u8) -> String {
        let is_implied = self.build.is_widening(value) && value.args[0].ty.prim() < value.ty.prim();
        match value.as_int() {
            Some(known) if matches!(value.ty.prim(), Some(Prim::Byte | Prim::Short)) => known.to_string(),
            _ => self.at_least(if is_implied { &value.args[0] } else { value }, needed),
        }
    }

    /// With a cast, unless its type is that or, if `is_exact` is false, a subtype.
    fn as_type(&mut self, value: &Sym, ty: &Type, is_exact: bool, needed: u8) -> String {
        let is_fine = value.ty == *ty || (!is_exact && self.build.program().is_erased_subtype(&value.ty, ty));
        if is_fine || ty.is_value() || (ty.prim() == Some(Prim::BigInt) && !is_exact) {
            return self.at_least(value, needed);
        }
        let cast = self.cast(ty, value).0;
        if needed > UNARY { format!("({cast})") } else { cast }
    }

    fn cast(&mut self, ty: &Type, value: &Sym) -> Text {
        let is_signed = value.is_const() && ty.is_reference() && !value.ty.is_reference();
        (format!("({}) {}", self.ty(ty), self.at_least(value, if is_signed { PRIMARY } else { UNARY })), UNARY)
    }

    fn list(&mut self, values: &[Sym]) -> String {
        values.iter().map(|it| self.print(it)).collect::<Vec<_>>().join(", ")
    }

    /// Gives the variable a name that hides no other.
    pub fn bind(&mut self, variable: &Sym) -> String {
        let stem = if let Op::Var(name, _) = &variable.op { &**name } else { "self" };
        let is_free = |name: &String| !self.taken.contains(name) && !self.bound.iter().any(|it| it.1 == *name);
        let numbered = (2..).map(|it| format!("{stem}{it}"));
        let name = std::iter::once(stem.to_owned()).chain(numbered).find(is_free).unwrap_or_default();
        self.bound.push((variable.clone(), name.clone()));
        format!("{} {name}", self.ty(&variable.ty))
    }

    /// What stands before the name of a member.
    fn qualifier(&mut self, object: Option<&Sym>, class: ClassId, name: &str) -> String {
        let is_hidden = self.taken.iter().chain(self.bound.iter().map(|it| &it.1)).any(|it| it == name);
        match object {
            Some(this)
                if this.op == Op::This
                    && !is_hidden
                    && !self.bound.iter().any(|it| it.0 == *this)
                    && self.build.program().is_subclass(self.home, class) =>
            {
                String::new()
            }
            Some(object) => self.as_type(object, &class.into(), false, PRIMARY) + ".",
            None if class == self.home && !is_hidden => String::new(),
            None => self.ty(&class.into()) + ".",
        }
    }

    fn field(&mut self, field: FieldId, object: Option<&Sym>) -> String {
        let shown = crate::infer::fields::public_face(self.build.flow.code, field).unwrap_or(field);
        let name = &self.build.program().field(shown).name;
        self.qualifier(object, field.class, name) + name
    }

    /// An argument of a method with overloads gets the very type of its parameter.
    fn arguments(&mut self, id: MethodId, arguments: &[Sym]) -> String {
        let (program, name) = (self.build.program(), &self.build.program().method(id).name);
        let params = program.known_signature(id).map_or(&[][..], |it| &it.params);
        let family = program.ancestors(id.class).flat_map(|it| program.methods_named(it, name));
        let rivals: Vec<&[Type]> = family.filter_map(|it| Some(&program.known_signature(it)?.params[..])).collect();
        let mut shown = Vec::new();
        for (at, (argument, param)) in arguments.iter().zip(params).enumerate() {
            let param = program.erasure(param);
            let could_take = |other: &&[Type]| {
                let rival = other.get(at).filter(|_| other.len() == params.len()).map(|it| program.erasure(it));
                rival.is_some_and(|it| {
                    it != param && (!param.is_reference() || program.is_erased_subtype(&argument.ty, &it))
                })
            };
            let is_spread = argument.is_null() && param.element().is_some();
            shown.push(self.as_type(argument, &param, is_spread || rivals.iter().any(could_take), CHOICE));
        }
        shown.join(", ")
    }

    fn constant(&self, value: &Constant, ty: &Type, is_mask: bool) -> Text {
        let text = match (value, ty.prim()) {
            (Constant::Null, _) => "null".to_owned(),
            (Constant::Bool(value), _) => value.to_string(),
            (Constant::Text(units), _) => quoted(units, '"'),
            (Constant::Float(value), _) => floating((*value).into(), format!("{value:?}f"), "Float"),
            (Constant::Double(value), _) => floating(*value, format!("{value:?}"), "Double"),
            (Constant::Int(value), Some(prim @ (Prim::Byte | Prim::Short))) => format!("({}) {value}", prim.name()),
            (Constant::Int(value), prim) => integer(*value, prim.unwrap_or(Prim::Int), is_mask),
        };
        let level = if text.starts_with(['-', '(']) { UNARY } else { PRIMARY };
        (text, level)
    }

    fn operand(&mut self, op: BinaryOp, value: &Sym, other: &Sym, needed: u8) -> String {
        let is_widened = |it: &Sym| it.op == Op::Convert && it.args[0].ty.prim() < it.ty.prim();
        let is_character = is_widened(other) && other.args[0].ty.prim() == Some(Prim::Char) && !op.is_bitwise();
        // Few readers know how these bind.
        let is_obscure = |op: BinaryOp| op.is_shift() || op.is_bitwise();
        let needed = match value.op {
            Op::Binary(inner, _) if inner != op && (is_obscure(op) || is_obscure(inner)) => UNARY,
            _ => needed,
        };
        match &value.op {
            Op::Const(Constant::Int(unit @ 32..=126)) if is_character && !op.is_shift() => {
                quoted(&[*unit as u16], '\'')
            }
            Op::Const(constant @ Constant::Int(_)) if op.is_bitwise() => self.constant(constant, &value.ty, true).0,
            Op::Convert if value.ty == Type::INT || value.ty == Type::BIGINT => self.loose(value, needed),
            Op::Convert if is_widened(value) && !is_widened(other) && !op.is_shift() && other.ty == value.ty => {
                self.at_least(&value.args[0], needed)
            }
            _ => self.at_least(value, needed),
        }
    }

    fn binary(&mut self, op: BinaryOp, a: &Sym, b: &Sym) -> Text {
        let own = level(op);
        if op == BinaryOp::BitXor && b.as_int() == Some(-1) {
            return (format!("~{}", self.at_least(a, PRIMARY)), UNARY);
        }
        // `a == b == c` would be read as a chain.
        let (left, right) = if a.ty == Type::BOOLEAN { (UNARY, UNARY) } else { (own, own + 1) };
        let is_comparable = !a.ty.is_reference() || b.is_null() || !self.build.program().are_disjoint(&a.ty, &b.ty);
        let first =
            if is_comparable { self.operand(op, a, b, left) } else { self.cast(&self.build.program().object(), a).0 };
        (format!("{first} {} {}", op.symbol(), self.operand(op, b, a, right)), own)
    }

    fn junction(&mut self, value: &Sym) -> Text {
        let (symbol, own) =
            if value.op == Op::And { (" && ", level(BinaryOp::And)) } else { (" || ", level(BinaryOp::Or)) };
        let rising = |it: &Sym| match it.op {
            Op::Binary(op @ (BinaryOp::Lt | BinaryOp::Le), _) if it.args[0].ty == Type::INT => Some(op),
            _ => None,
        };
        let mut text = String::new();
        for (at, operand) in value.args.iter().enumerate() {
            let previous = at.checked_sub(1).map(|it| &value.args[it]).filter(|it| rising(it).is_some());
            match rising(operand) {
                Some(op) if value.op == Op::And && previous.is_some_and(|it| it.args[1] == operand.args[0]) => {
                    text += &format!(
                        " {} {}",
                        op.symbol(),
                        self.operand(op, &operand.args[1], &operand.args[0], level(op) + 1)
                    )
                }
                _ => {
                    text += &format!(
                        "{}{}",
                        if at > 0 { symbol } else { "" },
                        self.at_least(operand, level(BinaryOp::And) + 1)
                    )
                }
            }
        }
        (text, own)
    }

    fn sequence(&mut self, op: ValueOp, value: &Sym) -> Text {
        let (args, element) = (&value.args, value.element_type());
        let name = match (op, &args[..]) {
            (ValueOp::List, _) => {
                let elements = args.iter().map(|it| self.loose(it, CHOICE)).collect::<Vec<_>>().join(", ");
                let name = if args.is_empty() { "empty" } else { "of" };
                return (format!("{}.{name}({elements})", self.ty(&Type::Seq(Box::new(element)))), PRIMARY);
            }
            (ValueOp::EmptyMap, _) => return (format!("{}.empty()", self.ty(&value.ty)), PRIMARY),
            (ValueOp::ElementType, _) => return (format!("\\elemtype({})", self.list(args)), PRIMARY),
            (ValueOp::ByIdentity, _) => return (format!("\\by_identity({})", self.list(args)), PRIMARY),
            (ValueOp::Length, [text]) if text.op == Op::Text => return (self.on_string(text) + ".length()", PRIMARY),
            (ValueOp::Length, [sequence]) => return (self.at_least(sequence, PRIMARY) + ".length", PRIMARY),
            (ValueOp::At, [sequence, index]) => {
                let index = self.loose(index, CHOICE);
                let text = match sequence.op {
                    Op::Text => format!("{}.charAt({index})", self.on_string(sequence)),
                    Op::Contents => format!("{}[{index}]", self.on_array(&sequence.args[0], &sequence.element_type())),
                    _ => format!("{}[{index}]", self.at_least(sequence, PRIMARY)),
                };
                return (text, PRIMARY);
            }
            (ValueOp::Concat, [a, b]) if value.ty == Type::text() => {
                let (own, is_plain) = (level(BinaryOp::Add), matches!(b.op, Op::Text | Op::Value(ValueOp::List)));
                let last = if is_plain
                    && b.args.len() == 1
                    && b.args[0].ty != self.build.program().object()
                    && (b.op != Op::Text || b.args[0].ty == self.build.program().string())
                {
                    &b.args[0]
                } else {
                    b
                };
                return (format!("{} + {}", self.at_least(a, own), self.at_least(last, own + 1)), own);
            }
            (ValueOp::Put, [set, member, _]) if matches!(value.ty, Type::Set(_)) => {
                return (format!("{}.add({})", self.at_least(set, PRIMARY), self.print(member)), PRIMARY);
            }
            (ValueOp::Slice, _) => "sub",
            (ValueOp::Concat, _) => "concat",
            (ValueOp::Update | ValueOp::Put, _) => "put",
            (ValueOp::InsertAt, _) => "insert",
            (ValueOp::RemoveAt | ValueOp::Remove, _) => "remove",
            (ValueOp::Contains, _) => "contains",
            (ValueOp::IndexOf, _) => "indexOf",
            (ValueOp::IndexOfValue, _) => "indexOfValue",
            (ValueOp::Repeat, _) => "repeat",
            (ValueOp::Reversed, _) => "reversed",
            (ValueOp::Sorted, _) => "sorted",
            (ValueOp::Shuffled, _) => "shuffled",
            (ValueOp::SortedByValue, _) => "sortedByValue",
            (ValueOp::Has, _) => "has",
            (ValueOp::Get, _) => "get",
            (ValueOp::Union, _) if matches!(value.ty, Type::Map(..)) => "putAll",
            (ValueOp::Union, _) => "union",
            (ValueOp::Intersect, _) => "intersect",
            (ValueOp::Subtract, _) => "subtract",
            _ => "size",
        };
        let rest: Vec<String> = args[1..].iter().map(|it| self.loose(it, CHOICE)).collect();
        (format!("{}.{name}({})", self.at_least(&args[0], PRIMARY), rest.join(", ")), PRIMARY)
    }

    fn on_string(&mut self, text: &Sym) -> String {
        self.as_type(&text.args[0], &self.build.program().string(), true, PRIMARY)
    }

    fn on_array(&mut self, array: &Sym, element: &Type) -> String {
        self.as_type(array, &element.clone().array(), false, PRIMARY)
    }

    fn with_binder(&mut self, value: &Sym) -> Text {
        let args = &value.args;
        let first = if value.op == Op::Let { self.print(&args[1]) } else { String::new() };
        let declared = self.bind(&args[0]);
        let head = match value.op {
            Op::Quantified(quantifier) => {
                let word = if quantifier == Quantifier::NumOf {
                    "num_of".to_owned()
                } else {
                    format!("{quantifier:?}").to_lowercase()
                };
                format!("\\{word} {declared}; {}", self.print(&args[1]))
            }
            _ => format!("\\let {declared} = {first}"),
        };
        let body = self.loose(&args[2], CHOICE);
        self.bound.pop();
        (format!("({head}; {body})"), PRIMARY)
    }

    fn text(&mut self, value: &Sym) -> Text {
        let (program, args) = (self.build.program(), &value.args);
        if let Op::Binary(_, arithmetic) | Op::Negate(arithmetic) = value.op
            && (arithmetic == Arithmetic::Wrapping) != self.wraps
            && (!self.wraps || (value.is_integral() && !fits(value.range, &value.ty)))
        {
            self.wraps = !self.wraps;
            let text = format!("\\{}_math({})", if self.wraps { "java" } else { "bigint" }, self.print(value));
            self.wraps = !self.wraps;
            return (text, PRIMARY);
        }
        let primary = match &value.op {
            _ if let Some(known) = self.bound.iter().rfind(|it| it.0 == *value) => known.1.clone(),
            Op::Const(constant) => return self.constant(constant, &value.ty, false),
            Op::Var(name, _) => name.to_string(),
            Op::This => "this".to_owned(),
            Op::Field(field) => self.field(*field, args.first()),
            Op::Contents => self.on_array(&args[0], &value.element_type()) + "[*]",
            Op::Length(element) => self.on_array(&args[0], element) + ".length",
            Op::Text => {
                return (format!("(\\string) {}", self.as_type(&args[0], &program.string(), true, UNARY)), UNARY);
            }
            Op::Form => return (format!("(\\string) (\"\" + {})", self.at_least(&args[0], UNARY)), UNARY),
            Op::Unbox => {
                let (shown, boxed) = (self.ty(&value.ty), program.boxed(&value.ty));
                return (format!("({shown}) {}", self.as_type(&args[0], &boxed, true, UNARY)), UNARY);
            }
            Op::StringOf | Op::Convert => return self.cast(&value.ty, &args[0]),
            Op::Box => format!("{}.valueOf({})", self.ty(&value.ty), self.print(&args[0])),
            Op::Not => return (format!("!{}", self.at_least(&args[0], UNARY)), UNARY),
            Op::Negate(_) => return (format!("-{}", self.loose(&args[0], PRIMARY)), UNARY),
            Op::And | Op::Or => return self.junction(value),
            Op::Implies => {
                let own = level(BinaryOp::Implies);
                return (format!("{} ==> {}", self.at_least(&args[0], own + 1), self.at_least(&args[1], own + 1)), own);
            }
            Op::Choice => {
                let (test, then) = (self.at_least(&args[0], level(BinaryOp::Or)), self.at_least(&args[1], CHOICE + 1));
                return (format!("{test} ? {then} : {}", self.print(&args[2])), CHOICE);
            }
            Op::Binary(op, _) => return self.binary(*op, &args[0], &args[1]),
            Op::InstanceOf(ty) => {
                return (format!("{} instanceof {}", self.at_least(&args[0], UNARY), self.ty(ty)), level(BinaryOp::Lt));
            }
            Op::Class(ty @ Type::Array(_)) => format!("\\type({})", self.ty(ty)),
            Op::Class(ty) => self.ty(ty) + ".class",
            Op::Keyword(word) => format!("{word}({})", self.list(args)),
            Op::Own(name, _) => format!("{name}({})", self.list(args)),
            Op::Call(id) => {
                let (method, skipped) = (program.method(*id), usize::from(!program.method(*id).is_static()));
                let qualifier = self.qualifier(args.first().filter(|_| skipped > 0), id.class, "");
                format!("{qualifier}{}({})", method.name, self.arguments(*id, &args[skipped..]))
            }
            Op::New(id) => format!("new {}({})", self.ty(&value.ty), self.arguments(*id, args)),
            Op::ArrayOf => return (format!("new {} {{{}}}", self.ty(&value.ty), self.list(args)), UNARY),
            Op::Value(op) => return self.sequence(*op, value),
            Op::Quantified(_) | Op::Let => return self.with_binder(value),
            Op::Mapped | Op::Object(_) | Op::Unknown { .. } => "(* unknown *)".to_owned(),
        };
        (primary, PRIMARY)
    }

    /// The lines of a model method that returns the value.
    pub fn statements(&mut self, value: &Sym) -> Vec<String> {
        let (build, args) = (self.build, &value.args);
        let is_compound = |it: &Sym| matches!(it.op, Op::Let | Op::Choice);
        match value.op {
            Op::Let => {
                let first = self.print(&args[1]);
                let lines = [vec![format!("{} = {first};", self.bind(&args[0]))], self.statements(&args[2])].concat();
                self.bound.pop();
                lines
            }
            Op::And | Op::Or if let Some((last, first)) = args.split_last().filter(|it| is_compound(it.0)) => {
                let (before, is_or) = (build.rebuild(value, first.to_vec()), value.op == Op::Or);
                let ends = if is_or { before } else { build.not(&before) };
                [vec![format!("if ({}) return {is_or};", self.print(&ends))], self.statements(last)].concat()
            }
            Op::Choice => {
                let (test, early, late) = match args[1].size > args[2].size && !is_compound(&args[2]) {
                    true => (build.not(&args[0]), &args[2], &args[1]),
                    false => (args[0].clone(), &args[1], &args[2]),
                };
                let (test, inner) = (self.print(&test), self.statements(early));
                let first = match &inner[..] {
                    [only] => vec![format!("if ({test}) {only}")],
                    _ => {
                        let inner = inner.iter().map(|it| format!("    {it}"));
                        [format!("if ({test}) {{")].into_iter().chain(inner).chain(["}".to_owned()]).collect()
                    }
                };
                [first, self.statements(late)].concat()
            }
            _ => vec![format!("return {};", self.loose(value, CHOICE))],
        }
    }
}
