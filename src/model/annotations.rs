//! The annotations that a class file keeps for run time.

use cafebabe::attributes::{Annotation, AnnotationElementValue as Raw, AttributeData, AttributeInfo};

use super::binary::SignatureReader;
use super::{ClassId, FieldId, MethodId, Program, Type};
use crate::syntax::ast::{Constant, Prim};

/// What can be annotated.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Element {
    Class(ClassId),
    Method(MethodId),
    Field(FieldId),
    /// All those of a method.
    Parameters(MethodId),
}

impl Element {
    pub fn class(self) -> ClassId {
        match self {
            Element::Class(class) => class,
            Element::Method(method) | Element::Parameters(method) => method.class,
            Element::Field(field) => field.class,
        }
    }
}

#[derive(Clone)]
pub struct Compiled {
    /// As class files have it, with `$`.
    pub name: String,
    pub is_on_parameter: bool,
    pub arguments: Vec<(String, Vec<Held>)>,
}

#[derive(Clone)]
pub enum Held {
    Constant(Constant, Option<Prim>),
    /// The name of an enum's constant.
    Name(String),
    /// A descriptor.
    Class(String),
    Annotation,
}

fn values(value: &Raw) -> Vec<Held> {
    let int = |value: &i32, prim| Held::Constant(Constant::Int((*value).into()), Some(prim));
    vec![match value {
        Raw::ByteConstant(it) => int(it, Prim::Byte),
        Raw::CharConstant(it) => int(it, Prim::Char),
        Raw::ShortConstant(it) => int(it, Prim::Short),
        Raw::IntConstant(it) => int(it, Prim::Int),
        Raw::LongConstant(it) => Held::Constant(Constant::Int(*it), Some(Prim::Long)),
        Raw::FloatConstant(it) => Held::Constant(Constant::Float(*it), Some(Prim::Float)),
        Raw::DoubleConstant(it) => Held::Constant(Constant::Double(*it), Some(Prim::Double)),
        Raw::BooleanConstant(it) => Held::Constant(Constant::Bool(*it != 0), Some(Prim::Boolean)),
        Raw::StringConstant(it) => Held::Constant(Constant::text(it), None),
        Raw::EnumConstant { const_name, .. } => Held::Name(const_name.to_string()),
        Raw::ClassLiteral { class_name } => Held::Class(class_name.to_string()),
        Raw::AnnotationValue(_) => Held::Annotation,
        Raw::ArrayValue(all) => return all.iter().flat_map(values).collect(),
    }]
}

pub(super) fn read(attributes: &[AttributeInfo]) -> Vec<Compiled> {
    let compiled = |it: &Annotation, is_on_parameter| Compiled {
        name: it.type_descriptor.to_string()[1..].trim_end_matches(';').replace('/', "."),
        is_on_parameter,
        arguments: it.elements.iter().map(|it| (it.name.to_string(), values(&it.value))).collect(),
    };
    let mut found = Vec::new();
    for attribute in attributes {
        match &attribute.data {
            AttributeData::RuntimeVisibleAnnotations(all) => found.extend(all.iter().map(|it| compiled(it, false))),
            AttributeData::RuntimeVisibleParameterAnnotations(all) => {
                found.extend(all.iter().flat_map(|it| &it.annotations).map(|it| compiled(it, true)))
            }
            _ => {}
        }
    }
    found
}

impl Program {
    /// None for a class whose source has been read.
    pub fn compiled_annotations(&self, element: Element) -> impl Iterator<Item = &Compiled> {
        let class = self.class(element.class());
        let binary = class.binary.iter().flatten().find(|_| class.code.is_none());
        let all = binary.and_then(|binary| match element {
            Element::Class(_) => Some(&binary.annotations),
            Element::Method(it) | Element::Parameters(it) => Some(&binary.methods.get(it.index as usize)?.annotations),
            Element::Field(it) => Some(&binary.fields.get(it.index as usize)?.annotations),
        });
        all.into_iter().flatten().filter(move |it| it.is_on_parameter == matches!(element, Element::Parameters(_)))
    }

    /// The type that a descriptor in the file of `class` names, if it is on the class path.
    pub fn described_type(&self, class: ClassId, descriptor: &str) -> Option<Type> {
        SignatureReader::new(self, class, descriptor).ty().ok()
    }
}
