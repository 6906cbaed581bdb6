//! Statements, with the JML that stands between them.

use std::sync::Arc;

use tree_sitter::Node;

use super::decl::class_kind;
use super::{Reader, child_of_kind, children, fields};
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::spec::LoopSpec;
use crate::syntax::ast::{Catch, Flags, Stmt, StmtKind, TypeRef, Variable};

/// For clauses that no loop follows.
fn misplaced(spec: &LoopSpec) -> Option<Stmt> {
    let span = spec.invariants.iter().chain(&spec.decreases).next()?.span;
    Some(StmtKind::Invalid(Problem::syntax(span, "a loop's clauses must stand just before the loop")).at(span))
}

impl Reader<'_> {
    pub(super) fn stmt(&mut self, node: Node) -> Stmt {
        self.specified_stmt(node, LoopSpec::default())
    }

    fn specified_stmt(&mut self, node: Node, spec: LoopSpec) -> Stmt {
        let takes_spec =
            ["while_statement", "do_statement", "for_statement", "enhanced_for_statement", "labeled_statement"];
        if !takes_spec.contains(&node.kind())
            && let Some(mistake) = misplaced(&spec)
        {
            return mistake;
        }
        self.nested(node, |reader| reader.stmt_kind(node, spec)).unwrap_or_else(StmtKind::Invalid).at(self.span(node))
    }

    /// The statements `nodes`, with the annotations that lie in `range` around them.
    pub(super) fn sequence(&mut self, nodes: &[Node], range: std::ops::Range<usize>) -> Vec<Stmt> {
        let mut statements = Vec::new();
        let mut previous = range.start;
        for node in nodes.iter().map(Some).chain([None]) {
            let mut spec = LoopSpec::default();
            if let Some(parser) = self.take_annotations(previous..node.map_or(range.end, Node::start_byte)) {
                statements.extend(parser.statements(&mut spec));
            }
            let Some(&node) = node else {
                statements.extend(misplaced(&spec));
                break;
            };
            statements.push(self.specified_stmt(node, spec));
            previous = node.end_byte();
        }
        statements
    }

    /// The body of an `if` or a loop, which may follow annotations without braces.
    fn branch(&mut self, node: Node, spec: LoopSpec) -> Box<Stmt> {
        let mut before = node.prev_sibling();
        while let Some(comment) = before.filter(Node::is_extra) {
            before = comment.prev_sibling();
        }
        let start = before.map_or(node.start_byte(), |before| before.end_byte());
        let mut spec = spec;
        let annotations = self.take_annotations(start..node.start_byte()).map(|parser| parser.statements(&mut spec));
        let mut statements = annotations.unwrap_or_default();
        let body = self.specified_stmt(node, spec);
        if statements.is_empty() {
            return Box::new(body);
        }
        statements.push(body);
        Box::new(StmtKind::Block(statements).at(self.span(node)))
    }

    fn branch_field(&mut self, node: Node, name: &str) -> Fallible<Box<Stmt>> {
        Ok(self.branch(self.field(node, name)?, LoopSpec::default()))
    }

    fn stmt_kind(&mut self, node: Node, spec: LoopSpec) -> Fallible<StmtKind> {
        let parts = children(node);
        let first = parts.first().copied();
        Ok(match node.kind() {
            "block" | "constructor_body" => StmtKind::Block(self.sequence(&parts, node.byte_range())),
            ";" => StmtKind::Block(Vec::new()),
            "local_variable_declaration" => StmtKind::Declare(self.variables(node)?),
            "expression_statement" => match self.only_child(node)? {
                switch if switch.kind() == "switch_expression" => self.stmt_kind(switch, spec)?,
                expr => StmtKind::Expr(self.expr(expr)),
            },
            "if_statement" => StmtKind::If(
                self.expr_field(node, "condition")?,
                self.branch_field(node, "consequence")?,
                self.branch_field(node, "alternative").ok(),
            ),
            "while_statement" | "do_statement" | "for_statement" => {
                let init = fields(node, "init").into_iter().map(|init| match init.kind() {
                    "local_variable_declaration" => self.stmt(init),
                    _ => StmtKind::Expr(self.expr(init)).at(self.span(init)),
                });
                StmtKind::Loop {
                    init: init.collect(),
                    condition: self.expr_field(node, "condition").ok(),
                    update: fields(node, "update").into_iter().map(|update| self.expr(update)).collect(),
                    body: self.branch_field(node, "body")?,
                    test_first: node.kind() != "do_statement",
                    spec,
                }
            }
            "enhanced_for_statement" => {
                let ty = self.ty(self.field(node, "type")?)?;
                let mut variable = self.variable(node, Flags::empty(), ty)?;
                let source = variable.value.take().ok_or_else(|| self.unexpected(node))?;
                StmtKind::ForEach { variable, source, body: self.branch_field(node, "body")?, spec }
            }
            "labeled_statement" => {
                let label = self.name(first.unwrap_or(node));
                let empty = || Box::new(StmtKind::Block(Vec::new()).at(self.span(node)));
                let empty = empty();
                StmtKind::Labeled(label, parts.get(1).map_or(empty, |&body| self.branch(body, spec)))
            }
            "break_statement" => StmtKind::Break(first.map(|label| self.name(label))),
            "continue_statement" => StmtKind::Continue(first.map(|label| self.name(label))),
            "return_statement" => StmtKind::Return(first.map(|value| self.expr(value))),
            "yield_statement" => StmtKind::Yield(self.expr(self.only_child(node)?)),
            "throw_statement" => StmtKind::Throw(self.expr(self.only_child(node)?)),
            "assert_statement" => StmtKind::Assert(self.expr(first.unwrap_or(node))),
            "switch_expression" => StmtKind::Switch(self.expr_field(node, "condition")?, self.switch_arms(node)?),
            "synchronized_statement" => {
                StmtKind::Synchronized(self.expr(first.unwrap_or(node)), self.branch_field(node, "body")?)
            }
            "try_statement" | "try_with_resources_statement" => self.try_stmt(node)?,
            "explicit_constructor_invocation" if child_of_kind(node, "type_arguments").is_some() => {
                return Err(Problem::unsupported(self.span(node), "giving type arguments to a constructor"));
            }
            "explicit_constructor_invocation" => StmtKind::Construct {
                is_super: self.field(node, "constructor")?.kind() == "super",
                outer: self.expr_field(node, "object").ok(),
                arguments: self.arguments(node),
            },
            kind if class_kind(kind).is_some() => StmtKind::Class(Arc::new(self.class(node, Flags::empty())?)),
            _ => return Err(self.unexpected(node)),
        })
    }

    fn try_stmt(&mut self, node: Node) -> Fallible<StmtKind> {
        let mut resources = Vec::new();
        for resource in node.child_by_field_name("resources").map(children).unwrap_or_default() {
            resources.push(match resource.child_by_field_name("type") {
                Some(ty) => {
                    let ty = self.ty(ty)?;
                    self.variable(resource, Flags::FINAL, ty)?
                }
                None => {
                    let span = self.span(resource);
                    let value = Some(self.expr(self.only_child(resource)?));
                    Variable {
                        name: "".into(),
                        span,
                        flags: Flags::FINAL,
                        ty: TypeRef::named("var".into(), span),
                        value,
                    }
                }
            });
        }
        let body = self.branch_field(node, "body")?;
        let mut catches = Vec::new();
        for clause in children(node).into_iter().filter(|child| child.kind() == "catch_clause") {
            let parameter = child_of_kind(clause, "catch_formal_parameter").unwrap_or(clause);
            let types = self.optional_types(child_of_kind(parameter, "catch_type"))?;
            let name = self.name(self.field(parameter, "name")?);
            catches.push(Catch { types, name, body: *self.branch_field(clause, "body")? });
        }
        let finally = child_of_kind(node, "finally_clause").map(|clause| self.only_child(clause)).transpose()?;
        Ok(StmtKind::Try { resources, body, catches, finally: finally.map(|block| Box::new(self.stmt(block))) })
    }
}
