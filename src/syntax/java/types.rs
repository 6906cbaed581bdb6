//! Types and modifiers.

use tree_sitter::Node;

use super::{Reader, child_of_kind, children};
use crate::problem::Fallible;
use crate::syntax::ast::{Annotation, Flags, Modifiers, Prim, TypeKind, TypeParam, TypeRef};
use crate::syntax::jml::flags_of_annotation;

/// The named children that are not Java annotations.
fn unannotated(node: Node<'_>) -> Vec<Node<'_>> {
    children(node).into_iter().filter(|child| !child.kind().ends_with("annotation")).collect()
}

pub(super) fn count_dimensions(node: Node) -> usize {
    node.children(&mut node.walk()).filter(|child| child.kind() == "[").count().min(256)
}

impl Reader<'_> {
    pub(super) fn ty(&mut self, node: Node) -> Fallible<TypeRef> {
        let span = self.span(node);
        let kind = self.nested(node, |reader| {
            Ok(match (node.kind(), &unannotated(node)[..]) {
                ("void_type", _) => TypeKind::Void,
                ("integral_type" | "floating_point_type" | "boolean_type", _) => {
                    TypeKind::Prim(Prim::named(reader.text(node)).ok_or_else(|| reader.unexpected(node))?)
                }
                ("type_identifier" | "identifier", _) => TypeRef::named(reader.name(node), span).kind,
                ("scoped_type_identifier" | "field_access", &[qualifier, name]) => {
                    let qualifier = Some(Box::new(reader.ty(qualifier)?));
                    TypeKind::Named { qualifier, name: reader.name(name), arguments: None }
                }
                ("generic_type", &[base, list]) => match reader.ty(base)?.kind {
                    TypeKind::Named { qualifier, name, .. } => {
                        TypeKind::Named { qualifier, name, arguments: Some(reader.types(list)?) }
                    }
                    _ => return Err(reader.unexpected(node)),
                },
                ("array_type", &[element, dimensions]) => {
                    reader.ty(element)?.with_dimensions(count_dimensions(dimensions)).kind
                }
                ("annotated_type", &[ty]) => reader.ty(ty)?.kind,
                ("wildcard", &[]) => TypeKind::Wildcard { upper: None, lower: None },
                ("wildcard", &[bound]) => TypeKind::Wildcard { upper: Some(Box::new(reader.ty(bound)?)), lower: None },
                ("wildcard", &[_, bound]) => {
                    TypeKind::Wildcard { upper: None, lower: Some(Box::new(reader.ty(bound)?)) }
                }
                _ => return Err(reader.unexpected(node)),
            })
        })?;
        Ok(TypeRef { kind, span })
    }

    /// The types that are the children of `list`.
    pub(super) fn types(&mut self, list: Node) -> Fallible<Vec<TypeRef>> {
        let list = child_of_kind(list, "type_list").unwrap_or(list);
        children(list).into_iter().map(|node| self.ty(node)).collect()
    }

    pub(super) fn optional_types(&mut self, list: Option<Node>) -> Fallible<Vec<TypeRef>> {
        list.map_or(Ok(Vec::new()), |list| self.types(list))
    }

    /// `ty` with the brackets that follow a declared name.
    pub(super) fn with_trailing_dimensions(ty: TypeRef, declarator: Node) -> TypeRef {
        ty.with_dimensions(declarator.child_by_field_name("dimensions").map_or(0, count_dimensions))
    }

    pub(super) fn type_params(&mut self, declaration: Node) -> Fallible<Vec<TypeParam>> {
        let params = declaration.child_by_field_name("type_parameters").map(children).unwrap_or_default();
        let read = |param: Node| {
            let name = child_of_kind(param, "type_identifier").ok_or_else(|| self.unexpected(param))?;
            Ok(TypeParam { name: self.name(name), bounds: self.optional_types(child_of_kind(param, "type_bound"))? })
        };
        params.into_iter().map(read).collect()
    }

    pub(super) fn modifiers(&mut self, declaration: Node, from_jml: Flags) -> Fallible<Modifiers> {
        let mut modifiers = Modifiers::from(from_jml);
        let Some(list) = child_of_kind(declaration, "modifiers") else { return Ok(modifiers) };
        for node in list.children(&mut list.walk()) {
            if node.kind().ends_with("annotation") {
                let annotation = self.annotation(node)?;
                modifiers.flags |= flags_of_annotation(&annotation.name);
                modifiers.annotations.push(annotation);
            } else {
                modifiers.flags |= Flags::of_java(self.text(node)).unwrap_or_default();
            }
        }
        Ok(modifiers)
    }

    /// Takes the modifiers inside a declaration's type, and gives those that stand before an array's first `[`.
    /// The others speak of elements or of type arguments, and not of what is declared.
    pub(super) fn array_modifiers(&mut self, declaration: Node) -> Fallible<Flags> {
        let dots = child_of_kind(declaration, "...");
        let Some(ty) = declaration.child_by_field_name("type") else { return Ok(Flags::empty()) };
        let declarator = declaration.child_by_field_name("declarator").unwrap_or(declaration);
        let trailing = declarator.child_by_field_name("dimensions");
        let brackets = trailing.or(ty.child_by_field_name("dimensions"));
        let mut flags = Flags::empty();
        if let Some(first) = brackets.and_then(|it| child_of_kind(it, "[")).or(dots) {
            let before = |node| std::iter::successors(Node::prev_sibling(&node), Node::prev_sibling);
            let leading: Vec<Node> = before(first).chain(brackets.into_iter().flat_map(before)).collect();
            let is_modifier = |it: &Node| it.is_extra() || it.kind().ends_with("annotation");
            let start = leading.iter().find(|it| !is_modifier(it)).map_or(first.start_byte(), Node::end_byte);
            if let Some(parser) = self.take_annotations(start..first.start_byte()) {
                flags |= parser.only_modifiers()?;
            }
            for &node in leading.iter().take_while(|it| is_modifier(it)).filter(|it| !it.is_extra()) {
                flags |= flags_of_annotation(&self.annotation(node)?.name);
            }
        }
        for part in [Some(ty), trailing].into_iter().flatten() {
            self.reject_stray_annotations(part.byte_range())?;
        }
        Ok(flags)
    }

    fn annotation(&mut self, node: Node) -> Fallible<Annotation> {
        let name = self.text(self.field(node, "name")?).split_whitespace().collect();
        let mut arguments = Vec::new();
        for argument in node.child_by_field_name("arguments").map(children).unwrap_or_default() {
            arguments.push(match argument.child_by_field_name("key") {
                Some(key) => (self.name(key), self.expr_field(argument, "value")?),
                None => ("value".into(), self.expr(argument)),
            });
        }
        Ok(Annotation { name, span: self.span(node), arguments })
    }
}
