//! Expressions.

use tree_sitter::Node;

use super::types::count_dimensions;
use super::{Reader, child_of_kind, children, fields};
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::{BinaryOp, Constant, Expr, ExprKind, LambdaBody, Prim, TypeKind, TypeRef, UnaryOp};
use crate::syntax::literal;

impl Reader<'_> {
    pub(super) fn expr(&mut self, node: Node) -> Expr {
        self.nested(node, |reader| reader.expr_kind(node)).unwrap_or_else(ExprKind::Invalid).at(self.span(node))
    }

    pub(super) fn expr_field(&mut self, node: Node, name: &str) -> Fallible<Expr> {
        Ok(self.expr(self.field(node, name)?))
    }

    fn operand(&mut self, node: Node, name: &str) -> Fallible<Box<Expr>> {
        self.expr_field(node, name).map(Box::new)
    }

    fn exprs(&mut self, list: Node) -> Vec<Expr> {
        children(list).into_iter().map(|node| self.expr(node)).collect()
    }

    pub(super) fn arguments(&mut self, node: Node) -> Vec<Expr> {
        node.child_by_field_name("arguments").map(|list| self.exprs(list)).unwrap_or_default()
    }

    fn expr_kind(&mut self, node: Node) -> Fallible<ExprKind> {
        let (span, text) = (self.span(node), self.text(node));
        let invalid = |message| Problem::syntax(span, message);
        let operator = node.child_by_field_name("operator").map_or("", |operator| operator.kind());
        Ok(match node.kind() {
            "identifier" if text == "this" => ExprKind::This(None),
            "identifier" => ExprKind::Name(text.into()),
            "string_literal" | "character_literal" => {
                if self.source.has_strays && text.contains(char::REPLACEMENT_CHARACTER) {
                    return Err(invalid(crate::syntax::MISREAD.into()));
                }
                literal::quoted(text).map_err(invalid)?
            }
            "true" | "false" => ExprKind::Literal(Constant::Bool(text == "true"), Some(Prim::Boolean)),
            "null_literal" => ExprKind::Literal(Constant::Null, None),
            "class_literal" => ExprKind::ClassLiteral(self.ty(self.only_child(node)?)?),
            kind if kind.ends_with("_literal") => literal::number(text, false).map_err(invalid)?,
            "this" => ExprKind::This(None),
            "super" => ExprKind::Super(None),
            "parenthesized_expression" => self.expr(self.only_child(node)?).kind,
            "field_access" => match self.field(node, "field")? {
                this if this.kind() == "this" => ExprKind::This(Some(self.ty(self.field(node, "object")?)?)),
                name if name.kind() == "super" || self.text(name) == "super" => {
                    ExprKind::Super(Some(self.ty(self.field(node, "object")?)?))
                }
                name => ExprKind::Field(self.target(node)?, self.name(name)),
            },
            "array_access" => ExprKind::Index(self.operand(node, "array")?, self.operand(node, "index")?),
            "method_invocation" => ExprKind::Call {
                target: node.child_by_field_name("object").map(|_| self.target(node)).transpose()?,
                name: self.name(self.field(node, "name")?),
                type_arguments: self.optional_types(node.child_by_field_name("type_arguments"))?,
                arguments: self.arguments(node),
            },
            "object_creation_expression" if child_of_kind(node, "type_arguments").is_some() => {
                return Err(Problem::unsupported(span, "giving type arguments to a constructor"));
            }
            "object_creation_expression" => ExprKind::New {
                outer: node.child(0).filter(|first| first.kind() != "new").map(|outer| Box::new(self.expr(outer))),
                ty: self.ty(self.field(node, "type")?)?,
                arguments: self.arguments(node),
                body: self.anonymous_class(node)?,
            },
            "array_creation_expression" => self.array_creation(node)?,
            "array_initializer" | "element_value_array_initializer" => ExprKind::ArrayInit(self.exprs(node)),
            "unary_expression" => match self.field(node, "operand")? {
                digits if operator == "-" && digits.kind() == "decimal_integer_literal" => {
                    literal::number(self.text(digits), true).map_err(invalid)?
                }
                operand => {
                    let op = UnaryOp::named(operator).ok_or_else(|| self.unexpected(node))?;
                    ExprKind::Unary(op, Box::new(self.expr(operand)))
                }
            },
            "binary_expression" => {
                let (op, _) = BinaryOp::named(operator).ok_or_else(|| self.unexpected(node))?;
                ExprKind::Binary(op, self.operand(node, "left")?, self.operand(node, "right")?)
            }
            "assignment_expression" => {
                let op = operator.strip_suffix('=').and_then(BinaryOp::named).map(|(op, _)| op);
                ExprKind::Assign(op, self.operand(node, "left")?, self.operand(node, "right")?)
            }
            "update_expression" => ExprKind::Step {
                op: if child_of_kind(node, "++").is_some() { BinaryOp::Add } else { BinaryOp::Sub },
                prefix: node.child(0).is_some_and(|first| !first.is_named()),
                target: Box::new(self.expr(self.only_child(node)?)),
            },
            "ternary_expression" => ExprKind::Conditional(
                self.operand(node, "condition")?,
                self.operand(node, "consequence")?,
                self.operand(node, "alternative")?,
            ),
            "cast_expression" => {
                let written = fields(node, "type");
                // In `(@A int)`, the grammar calls both the annotation and the keyword a type.
                let types = match written.last().and_then(|&it| Some((it, Prim::named(self.text(it))?))) {
                    Some((last, prim)) => vec![TypeRef { kind: TypeKind::Prim(prim), span: self.span(last) }],
                    None => written.into_iter().map(|ty| self.ty(ty)).collect::<Fallible<_>>()?,
                };
                ExprKind::Cast(types, self.operand(node, "value")?)
            }
            "instanceof_expression" => {
                let Some(ty) = node.child_by_field_name("right") else {
                    let pattern = self.pattern(self.field(node, "pattern")?)?;
                    return Ok(ExprKind::Matches(self.operand(node, "left")?, Box::new(pattern)));
                };
                let binding = node.child_by_field_name("name").map(|name| self.name(name));
                ExprKind::InstanceOf(self.operand(node, "left")?, self.ty(ty)?, binding)
            }
            "lambda_expression" => self.lambda(node)?,
            "method_reference" => {
                let target = children(node).first().copied().unwrap_or(node);
                let target = match target.kind() {
                    "generic_type" | "array_type" | "type_identifier" | "scoped_type_identifier" => {
                        let ty = self.ty(target)?;
                        match ty.kind {
                            TypeKind::Named { qualifier, name, .. } if &*name == "super" => {
                                ExprKind::Super(qualifier.map(|it| *it))
                            }
                            _ => ExprKind::Type(ty),
                        }
                        .at(self.span(target))
                    }
                    _ => self.expr(target),
                };
                let name = node.children(&mut node.walk()).last().unwrap_or(node);
                let type_arguments = self.optional_types(child_of_kind(node, "type_arguments"))?;
                ExprKind::MethodRef(Box::new(target), type_arguments, self.name(name))
            }
            "switch_expression" => ExprKind::Switch(self.operand(node, "condition")?, self.switch_arms(node)?),
            _ => return Err(self.unexpected(node)),
        })
    }

    /// What stands before the dot, where `Outer.super` is two children.
    fn target(&mut self, node: Node) -> Fallible<Box<Expr>> {
        let object = self.field(node, "object")?;
        if object.kind() != "super" && child_of_kind(node, "super").is_some() {
            let qualifier: TypeRef = self.ty(object)?;
            return Ok(Box::new(ExprKind::Super(Some(qualifier)).at(self.span(object))));
        }
        Ok(Box::new(self.expr(object)))
    }

    fn array_creation(&mut self, node: Node) -> Fallible<ExprKind> {
        let mut ty = self.ty(self.field(node, "type")?)?;
        let mut lengths = Vec::new();
        for dimension in fields(node, "dimensions").into_iter().take(256) {
            ty = ty.with_dimensions(count_dimensions(dimension));
            if dimension.kind() == "dimensions_expr" {
                lengths.push(self.expr(self.only_child(dimension)?));
            }
        }
        Ok(ExprKind::NewArray { ty, lengths, elements: self.operand(node, "value").ok() })
    }

    fn lambda(&mut self, node: Node) -> Fallible<ExprKind> {
        let list = self.field(node, "parameters")?;
        let params = match list.kind() {
            "formal_parameters" => {
                self.parameters(list)?.into_iter().map(|it| (it.name, Some(it.ty).filter(|ty| !ty.is_var()))).collect()
            }
            "inferred_parameters" => children(list).into_iter().map(|name| (self.name(name), None)).collect(),
            _ => vec![(self.name(list), None)],
        };
        let body = match self.field(node, "body")? {
            block if block.kind() == "block" => LambdaBody::Block(Box::new(self.stmt(block))),
            expr => LambdaBody::Expr(Box::new(self.expr(expr))),
        };
        Ok(ExprKind::Lambda(params, body))
    }
}
