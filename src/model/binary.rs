//! Signatures and constants from class files.

use std::sync::Arc;

use cafebabe::attributes::{AttributeData, AttributeInfo, ModuleRequiresFlags};
use cafebabe::constant_pool::LiteralConstant;
use cafebabe::{ParseOptions, parse_class_with_options};

use super::annotations::{self, Compiled};
use super::{ClassId, Program, Signature, Type, TypeVar};
use crate::syntax::ast::{ClassKind, Constant, Flags, Name, Prim};

const SYNTHETIC: u16 = 0x1000;

pub struct BinaryClass {
    pub kind: ClassKind,
    pub flags: Flags,
    /// In the grammar of JVMS 4.7.9.1, as are those of members.
    pub signature: String,
    pub member_classes: Vec<String>,
    pub fields: Vec<BinaryMember>,
    pub methods: Vec<BinaryMember>,
    pub annotations: Vec<Compiled>,
}

pub struct BinaryMember {
    pub name: Name,
    pub flags: Flags,
    pub signature: String,
    pub constant: Option<Constant>,
    pub annotations: Vec<Compiled>,
}

fn flags(access: u16, extra: &[(u16, Flags)]) -> Flags {
    let common = [
        (1, Flags::PUBLIC),
        (2, Flags::PRIVATE),
        (4, Flags::PROTECTED),
        (8, Flags::STATIC),
        (16, Flags::FINAL),
        (0x400, Flags::ABSTRACT),
    ];
    common.iter().chain(extra).filter(|(bit, _)| access & bit != 0).map(|(_, flag)| *flag).collect()
}

fn generic_signature(attributes: &[AttributeInfo]) -> Option<String> {
    attributes
        .iter()
        .find_map(|it| if let AttributeData::Signature(text) = &it.data { Some(text.to_string()) } else { None })
}

fn constant(attribute: &AttributeInfo, descriptor: &str) -> Option<Constant> {
    let AttributeData::ConstantValue(value) = &attribute.data else { return None };
    Some(match value {
        LiteralConstant::Integer(value) if descriptor == "Z" => Constant::Bool(*value != 0),
        LiteralConstant::Integer(value) => Constant::Int((*value).into()),
        LiteralConstant::Long(value) => Constant::Int(*value),
        LiteralConstant::Float(value) => Constant::Float(*value),
        LiteralConstant::Double(value) => Constant::Double(*value),
        LiteralConstant::String(text) => Constant::text(text),
        LiteralConstant::StringBytes(_) => return None,
    })
}

fn read_class(bytes: &[u8]) -> Result<BinaryClass, cafebabe::ParseError> {
    let file = parse_class_with_options(bytes, ParseOptions::default().parse_bytecode(false))?;
    let mut access = file.access_flags.bits();
    let mut is_inner = false;
    let mut member_classes = Vec::new();
    for attribute in &file.attributes {
        let AttributeData::InnerClasses(entries) = &attribute.data else { continue };
        for entry in entries {
            if entry.inner_class_info == *file.this_class {
                access = entry.access_flags.bits();
                is_inner = access & 8 == 0;
            } else if entry.outer_class_info.as_deref() == Some(&*file.this_class) {
                member_classes.extend(entry.inner_name.as_deref().map(str::to_owned));
            }
        }
    }
    let fields = file.fields.iter().filter(|field| field.access_flags.bits() & SYNTHETIC == 0).map(|field| {
        let descriptor = field.descriptor.to_string();
        BinaryMember {
            name: field.name.as_ref().into(),
            flags: flags(field.access_flags.bits(), &[(0x4000, Flags::ENUM_CONSTANT)]),
            constant: field.attributes.iter().find_map(|attribute| constant(attribute, &descriptor)),
            signature: generic_signature(&field.attributes).unwrap_or(descriptor),
            annotations: annotations::read(&field.attributes),
        }
    });
    let visible = file.methods.iter().filter(|it| it.access_flags.bits() & SYNTHETIC == 0 && it.name != "<clinit>");
    let methods = visible.map(|method| {
        // The descriptor of an inner class's constructor starts with the enclosing instance.
        let hidden = usize::from(is_inner && method.name == "<init>");
        let params: String = method.descriptor.parameters.iter().skip(hidden).map(ToString::to_string).collect();
        let mut signature = generic_signature(&method.attributes)
            .unwrap_or_else(|| format!("({params}){}", method.descriptor.return_type));
        for attribute in &method.attributes {
            if let (AttributeData::Exceptions(names), false) = (&attribute.data, signature.contains('^')) {
                signature.extend(names.iter().map(|name| format!("^L{name};")));
            }
        }
        let flags = flags(method.access_flags.bits(), &[(0x80, Flags::VARARGS), (0x100, Flags::NATIVE)]);
        BinaryMember {
            name: method.name.as_ref().into(),
            flags,
            signature,
            constant: None,
            annotations: annotations::read(&method.attributes),
        }
    });
    let supertypes = || file.super_class.iter().chain(&file.interfaces).map(|name| format!("L{name};")).collect();
    let kind = match file.super_class.as_deref() {
        _ if access & 0x200 != 0 => ClassKind::Interface,
        Some("java/lang/Enum") => ClassKind::Enum,
        Some("java/lang/Record") => ClassKind::Record,
        _ => ClassKind::Class,
    };
    Ok(BinaryClass {
        kind,
        flags: flags(access, &[]),
        signature: generic_signature(&file.attributes).unwrap_or_else(supertypes),
        member_classes,
        fields: fields.collect(),
        methods: methods.collect(),
        annotations: annotations::read(&file.attributes),
    })
}

impl Program {
    /// The packages that `import module` brings. Only the JDK's modules are known.
    pub(super) fn exported_packages(&self, module: &str) -> &[String] {
        self.exports.get(module.to_owned(), || {
            let bytes = self.snapshot().module_file(module).unwrap_or_default();
            let mut packages = Vec::new();
            for attribute in cafebabe::parse_class(&bytes).iter().flat_map(|it| &it.attributes) {
                let AttributeData::Module(module) = &attribute.data else { continue };
                let open = module.exports.iter().filter(|it| it.exports_to.is_empty());
                packages.extend(open.map(|it| it.package_name.replace('/', ".")));
                for other in module.requires.iter().filter(|it| it.flags.contains(ModuleRequiresFlags::TRANSITIVE)) {
                    packages.extend_from_slice(self.exported_packages(&other.name));
                }
            }
            packages
        })
    }

    /// For a class, or `Class#method`. Also true of a class whose place a bundled one takes.
    pub fn is_on_class_path(&self, name: &str) -> bool {
        let Some((class, method)) = name.split_once('#') else { return self.read_binary(name).is_some() };
        self.read_binary(class).iter().flatten().flat_map(|it| &it.methods).any(|it| &*it.name == method)
    }

    pub(super) fn read_binary(&self, name: &str) -> Option<Result<Arc<BinaryClass>, String>> {
        let parse = |bytes: Vec<u8>| {
            read_class(&bytes).map(Arc::new).map_err(|error| format!("the class file of `{name}` is damaged: {error}"))
        };
        let read = || {
            Some(
                self.snapshot()
                    .class_file(&format!("{}.class", name.replace('.', "/")))?
                    .map_err(|error| format!("{error:#}"))
                    .and_then(parse),
            )
        };
        self.inputs.workspace.binaries.get((self.inputs.libraries, name.to_owned()), read).clone()
    }
}

/// Reads one signature of a member of `class`, or of the class itself.
#[derive(Clone)]
pub(super) struct SignatureReader<'a> {
    program: &'a Program,
    class: ClassId,
    rest: &'a str,
    vars: Vec<Arc<TypeVar>>,
}

type Read<T> = Result<T, String>;

impl<'a> SignatureReader<'a> {
    pub fn new(program: &'a Program, class: ClassId, signature: &'a str) -> SignatureReader<'a> {
        SignatureReader { program, class, rest: signature, vars: Vec::new() }
    }

    fn eat(&mut self, c: char) -> bool {
        self.rest.strip_prefix(c).inspect(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, ends: &[char]) -> Read<&'a str> {
        let (word, rest) = self.rest.split_at(self.rest.find(ends).ok_or_else(|| self.damaged())?);
        self.rest = rest;
        Ok(word)
    }

    fn damaged(&self) -> String {
        format!("the class file of `{}` has a damaged signature", self.program.class(self.class).name)
    }

    fn skip_type(&mut self) {
        let mut depth = 0;
        let end = self.rest.find(|c| {
            depth += i32::from(c == '<') - i32::from(c == '>');
            c == ';' && depth == 0
        });
        self.rest = end.map_or("", |end| &self.rest[end + 1..]);
    }

    pub fn type_vars(&mut self, of_method: bool) -> Read<Vec<Arc<TypeVar>>> {
        let (mut names, mut bounds) = (Vec::new(), Vec::new());
        let is_generic = self.eat('<');
        while is_generic && !self.eat('>') {
            names.push(Name::from(self.until(&[':'])?));
            let mut starts = Vec::new();
            while self.eat(':') {
                if !self.rest.starts_with(':') {
                    starts.push(self.rest);
                    self.skip_type();
                }
            }
            bounds.push(starts);
        }
        self.vars = self.program.declare_type_vars(&names, self.class, of_method, |index, vars| {
            bounds[index].iter().map(|&rest| SignatureReader { rest, vars: vars.to_vec(), ..*self }.ty()).collect()
        })?;
        Ok(self.vars.clone())
    }

    /// Every remaining type, or each that cannot be found.
    pub fn supertypes(mut self) -> Vec<Read<Type>> {
        let mut found = Vec::new();
        while !self.rest.is_empty() {
            found.push(self.clone().ty());
            self.skip_type();
        }
        found
    }

    pub fn method(mut self) -> Read<Signature> {
        let type_vars = self.type_vars(true)?;
        let (mut params, mut throws) = (Vec::new(), Vec::new());
        self.eat('(');
        while !self.eat(')') {
            params.push(self.ty()?);
        }
        let result = self.ty()?;
        while self.eat('^') {
            throws.push(self.ty()?);
        }
        Ok(Signature { type_vars, params, result, throws })
    }

    /// The parameters of a method as source would show them with no package and no type argument, such as `Entry[]`.
    pub fn simple_params(mut self) -> Option<Vec<String>> {
        self.rest = self.rest.split_once('(')?.1;
        let mut params = Vec::new();
        while !self.eat(')') {
            let ty = self.rest.trim_start_matches('[');
            let brackets = "[]".repeat(self.rest.len() - ty.len());
            let (tag, name) = ty.split_at_checked(1)?;
            self.rest = name;
            if let "L" | "T" = tag {
                params.push(name.split(['<', ';']).next()?.rsplit(['/', '$']).next()?.to_owned() + &brackets);
                self.skip_type();
            } else {
                params.push(Prim::JAVA["ZBSCIJFD".find(tag)?].name().to_owned() + &brackets);
            }
        }
        Some(params)
    }

    pub fn ty(&mut self) -> Read<Type> {
        let tag = self.rest.chars().next().ok_or_else(|| self.damaged())?;
        self.eat(tag);
        Ok(match tag {
            'V' => Type::Void,
            '[' => self.ty()?.array(),
            '*' => Type::Wildcard { upper: None, lower: None },
            '+' => Type::Wildcard { upper: Some(Box::new(self.ty()?)), lower: None },
            '-' => Type::Wildcard { upper: None, lower: Some(Box::new(self.ty()?)) },
            'T' => {
                let name = self.until(&[';'])?;
                self.eat(';');
                let named = |vars: &[Arc<TypeVar>]| vars.iter().find(|var| &*var.name == name).cloned();
                let outer =
                    || self.program.lexical_chain(self.class).find_map(|class| named(self.program.type_vars(class)));
                named(&self.vars).or_else(outer).map_or_else(|| self.program.object(), Type::Var)
            }
            'L' => self.class_type()?,
            _ => Type::Prim(Prim::JAVA["ZBSCIJFD".find(tag).ok_or_else(|| self.damaged())?]),
        })
    }

    fn class_type(&mut self) -> Read<Type> {
        let (mut name, mut outer) = (String::new(), Vec::new());
        loop {
            name += &self.until(&['<', '.', ';'])?.replace('/', ".");
            let mut arguments = Vec::new();
            let is_generic = self.eat('<');
            while is_generic && !self.eat('>') {
                arguments.push(self.ty()?);
            }
            arguments.append(&mut outer);
            if self.eat(';') {
                let class =
                    self.program.by_binary_name(&name).ok_or_else(|| format!("`{name}` is not on the class path"))?;
                return Ok(Type::Class(class, arguments));
            }
            self.eat('.');
            name.push('$');
            outer = arguments;
        }
    }
}
