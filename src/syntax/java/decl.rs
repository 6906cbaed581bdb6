//! Classes and their members, with the JML that stands between them.

use std::ops::Range;
use std::sync::Arc;

use tree_sitter::Node;

use super::{Reader, child_of_kind, children, fields};
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::spec::{ClassClause, ClassClauseKind};
use crate::syntax::ast::{
    CONSTRUCTOR, ClassDecl, ClassKind, ExprKind, FieldDecl, Flags, Initializer, MethodDecl, Modifiers, Stmt, TypeRef,
    Variable,
};
use crate::syntax::jml::Pending;
use crate::syntax::recover::Part;
use crate::syntax::synthetic;

pub(super) fn class_kind(node_kind: &str) -> Option<ClassKind> {
    Some(match node_kind {
        "class_declaration" => ClassKind::Class,
        "interface_declaration" | "annotation_type_declaration" => ClassKind::Interface,
        "enum_declaration" => ClassKind::Enum,
        "record_declaration" => ClassKind::Record,
        _ => return None,
    })
}

impl Reader<'_> {
    pub(super) fn class(&mut self, node: Node, from_jml: Flags) -> Fallible<ClassDecl> {
        let kind = class_kind(node.kind()).unwrap_or_default();
        let name = self.field(node, "name")?;
        let mut class = ClassDecl::new(self.name(name), self.span(name), kind, self.modifiers(node, from_jml)?);
        class.type_params = self.type_params(node)?;
        class.superclass = self.optional_types(node.child_by_field_name("superclass"))?.pop();
        class.interfaces =
            self.optional_types(node.child_by_field_name("interfaces").or(child_of_kind(node, "extends_interfaces")))?;
        if node.kind() == "annotation_type_declaration" {
            class.interfaces.push(TypeRef::from_dotted("java.lang.annotation.Annotation", class.span));
        }
        class.permits = self.optional_types(child_of_kind(node, "permits"))?;
        let components = node.child_by_field_name("parameters").map(|list| self.parameters(list)).transpose()?;
        self.class_body(self.field(node, "body")?, &mut class)?;
        if let Some(components) = components {
            synthetic::complete_record(&mut class, components);
        } else if kind == ClassKind::Enum {
            synthetic::complete_enum(&mut class);
        }
        Ok(class)
    }

    pub(super) fn anonymous_class(&mut self, creation: Node) -> Fallible<Option<Arc<ClassDecl>>> {
        let Some(body) = child_of_kind(creation, "class_body") else { return Ok(None) };
        let span = self.source.span(creation.start_byte(), body.start_byte());
        let mut class = ClassDecl::new("".into(), span, ClassKind::Class, Modifiers::default());
        self.class_body(body, &mut class)?;
        Ok(Some(Arc::new(class)))
    }

    fn class_body(&mut self, body: Node, class: &mut ClassDecl) -> Fallible<()> {
        let members = children(body)
            .into_iter()
            .flat_map(|node| if node.kind() == "enum_body_declarations" { children(node) } else { vec![node] });
        self.members(members.collect(), body.byte_range(), class)
    }

    pub(super) fn members(&mut self, members: Vec<Node>, body: Range<usize>, class: &mut ClassDecl) -> Fallible<()> {
        let mut previous = body.start;
        for node in members {
            self.damaged_members(previous..node.start_byte(), class);
            let name = node.child_by_field_name("name").or(node.child_by_field_name("declarator")).unwrap_or(node);
            let of_array = self.array_modifiers(node);
            let mut pending = self.member_annotations(previous..name.start_byte(), class);
            let of_array = of_array.unwrap_or_else(|problem| {
                self.problems.push(problem.clone());
                pending.broken = Some(problem);
                Flags::empty()
            });
            self.nested(node, |reader| reader.member(node, pending, of_array, class))?;
            previous = node.end_byte();
        }
        self.damaged_members(previous..body.end, class);
        self.member_annotations(previous..body.end, class).reject_spec(class, &mut self.problems);
        Ok(())
    }

    /// Adds stand-ins for the members that were blanked in a gap between two others.
    fn damaged_members(&mut self, gap: Range<usize>, class: &mut ClassDecl) {
        let mut found: Vec<_> = self.damage.extract_if(.., |damage| gap.contains(&damage.range.start)).collect();
        found.sort_by_key(|damage| damage.range.start);
        for damage in found {
            // The annotations before it are its own, and must not pass to the next member.
            self.member_annotations(gap.start..damage.range.start, class);
            let problem = damage.problem;
            match damage.part {
                Part::Method(mut method) => {
                    if method.name == class.name {
                        method.name = CONSTRUCTOR.into();
                    }
                    class.methods.push(Arc::new(*method));
                }
                part => {
                    let is_static = matches!(part, Part::Other { is_static: true });
                    let span = problem.span;
                    class.clauses.push(ClassClause {
                        kind: ClassClauseKind::Invalid(problem.clone()),
                        flags: Flags::empty(),
                        span,
                    });
                    class.initializers.push(Initializer { is_static, span, body: Err(problem) });
                }
            }
        }
    }

    fn member(&mut self, node: Node, mut pending: Pending, of_array: Flags, class: &mut ClassDecl) -> Fallible<()> {
        let kind = node.kind();
        if kind == "method_declaration" || kind.ends_with("constructor_declaration") {
            let mut method = self.method(node, pending, class)?;
            method.modifiers.flags = method.modifiers.flags.with_array_nullness(of_array);
            class.methods.push(Arc::new(method));
            return Ok(());
        }
        pending.reject_spec(class, &mut self.problems);
        match kind {
            "field_declaration" | "constant_declaration" | "local_variable_declaration" => {
                let mut modifiers = self.modifiers(node, pending.flags)?;
                modifiers.flags = modifiers.flags.with_array_nullness(of_array);
                for Variable { name, span, ty, value, .. } in self.variables(node)? {
                    let modifiers = modifiers.clone();
                    class.fields.push(Arc::new(FieldDecl { name, span, modifiers, ty, value, groups: Vec::new() }));
                }
            }
            "enum_constant" => {
                let name = self.field(node, "name")?;
                let span = self.span(name);
                let ty = TypeRef::named(class.name.clone(), span);
                let (arguments, body) = (self.arguments(node), self.anonymous_class(node)?);
                class.fields.push(Arc::new(FieldDecl {
                    name: self.name(name),
                    span,
                    modifiers: (Flags::PUBLIC | Flags::STATIC | Flags::FINAL | Flags::ENUM_CONSTANT).into(),
                    value: Some(ExprKind::New { outer: None, ty: ty.clone(), arguments, body }.at(span)),
                    ty,
                    groups: Vec::new(),
                }));
            }
            "block" | "static_initializer" => {
                let block = if kind == "block" { node } else { self.only_child(node)? };
                let body = self.body(block);
                class.initializers.push(Initializer { is_static: kind != "block", span: self.span(node), body });
            }
            "annotation_type_element_declaration" => {
                let name = self.field(node, "name")?;
                let result = Self::with_trailing_dimensions(self.ty(self.field(node, "type")?)?, node);
                let element = MethodDecl::new(self.name(name), self.span(name), Modifiers::default());
                class.methods.push(Arc::new(MethodDecl { result, ..element }));
            }
            _ if class_kind(kind).is_some() => {
                let nested = self.class(node, pending.flags)?;
                class.classes.push(Arc::new(nested));
            }
            _ => return Err(self.unexpected(node)),
        }
        Ok(())
    }

    fn method(&mut self, node: Node, mut pending: Pending, class: &ClassDecl) -> Fallible<MethodDecl> {
        let name = self.field(node, "name")?;
        let mut method = MethodDecl::new(self.name(name), self.span(name), self.modifiers(node, pending.flags)?);
        method.spec = pending.take_spec();
        method.type_params = self.type_params(node)?;
        method.throws = self.optional_types(child_of_kind(node, "throws"))?;
        method.assigns_components = node.kind() == "compact_constructor_declaration";
        match node.child_by_field_name("type") {
            Some(result) => method.result = Self::with_trailing_dimensions(self.ty(result)?, node),
            None if method.name == class.name => method.name = CONSTRUCTOR.into(),
            None => method.broken = Some(Problem::syntax(method.span, "this method has no return type")),
        }
        match node.child_by_field_name("parameters").map(|list| self.parameters(list)) {
            Some(Ok(params)) => method.params = params,
            Some(Err(problem)) => method.broken = Some(problem),
            None => {}
        }
        for param in node.child_by_field_name("parameters").map(children).unwrap_or_default() {
            method.parameter_annotations.extend(self.modifiers(param, Flags::empty())?.annotations);
        }
        method.modifiers.flags |= method.params.last().map_or(Flags::empty(), |last| last.flags & Flags::VARARGS);
        let body =
            node.child_by_field_name("body").filter(|body| !self.source.added_bodies.contains(&body.start_byte()));
        method.body = body.map(|body| self.body(body));
        if let Err(problem) = self.reject_stray_annotations(node.byte_range()) {
            self.problems.push(problem.clone());
            method.spec = Err(problem);
        }
        if let Some(problem) = &method.broken {
            self.problems.push(problem.clone());
            method.body = Some(Err(problem.clone()));
        }
        Ok(method)
    }

    fn body(&mut self, block: Node) -> Fallible<Stmt> {
        let start = block.start_byte() + 1;
        if let Some(at) =
            self.damage.iter().position(|found| found.range.start == start && matches!(found.part, Part::Body))
        {
            return Err(self.damage.remove(at).problem);
        }
        let body = self.stmt(block);
        self.reject_stray_annotations(block.byte_range())?;
        Ok(body)
    }

    pub(super) fn parameters(&mut self, list: Node) -> Fallible<Vec<Variable>> {
        let mut params = Vec::new();
        let mut previous = list.start_byte();
        for node in children(list).into_iter().filter(|node| node.kind() != "receiver_parameter") {
            let of_array = self.array_modifiers(node)?;
            let from_jml = self.take_annotations(previous..node.end_byte()).map(|parser| parser.only_modifiers());
            let mut flags =
                self.modifiers(node, from_jml.transpose()?.unwrap_or_default())?.flags.with_array_nullness(of_array);
            let (ty, declarator) = match child_of_kind(node, "variable_declarator") {
                Some(declarator) => {
                    flags |= Flags::VARARGS;
                    (self.ty(self.field(node, "type")?)?.with_dimensions(1), declarator)
                }
                None => (self.ty(self.field(node, "type")?)?, node),
            };
            params.push(self.variable(declarator, flags, ty)?);
            previous = node.end_byte();
        }
        Ok(params)
    }

    /// The variables of a field or local declaration.
    pub(super) fn variables(&mut self, node: Node) -> Fallible<Vec<Variable>> {
        let flags = self.modifiers(node, Flags::empty())?.flags;
        let ty = self.ty(self.field(node, "type")?)?;
        fields(node, "declarator").into_iter().map(|declarator| self.variable(declarator, flags, ty.clone())).collect()
    }

    pub(super) fn variable(&mut self, declarator: Node, flags: Flags, ty: TypeRef) -> Fallible<Variable> {
        let name = self.field(declarator, "name")?;
        Ok(Variable {
            name: self.name(name),
            span: self.span(name),
            flags,
            ty: Self::with_trailing_dimensions(ty, declarator),
            value: declarator.child_by_field_name("value").map(|value| self.expr(value)),
        })
    }
}
