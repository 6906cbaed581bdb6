//! Patterns, and the arms of a `switch`.

use tree_sitter::Node;

use super::{Reader, child_of_kind, children};
use crate::problem::Fallible;
use crate::syntax::ast::{Pattern, PatternKind, StmtKind, SwitchArm};

impl Reader<'_> {
    pub(super) fn pattern(&mut self, node: Node) -> Fallible<Pattern> {
        let parts: Vec<Node> = children(node).into_iter().filter(|it| it.kind() != "modifiers").collect();
        let kind = self.nested(node, |reader| {
            Ok(match (node.kind(), &parts[..]) {
                ("pattern", &[inner]) => reader.pattern(inner)?.kind,
                ("record_pattern", &[ty, body]) => {
                    let components =
                        children(body).into_iter().map(|it| reader.pattern(it)).collect::<Fallible<_>>()?;
                    PatternKind::Record(reader.ty(ty)?, components)
                }
                (_, &[_]) => PatternKind::Any,
                (_, &[ty, name]) => PatternKind::Type(reader.ty(ty)?, reader.name(name)),
                _ => return Err(reader.unexpected(node)),
            })
        })?;
        Ok(Pattern { kind, span: self.span(node) })
    }

    pub(super) fn switch_arms(&mut self, switch: Node) -> Fallible<Vec<SwitchArm>> {
        let block = self.field(switch, "body")?;
        let groups = children(block);
        let mut arms = Vec::new();
        for (at, &group) in groups.iter().enumerate() {
            let (labels, body): (Vec<_>, Vec<_>) =
                children(group).into_iter().partition(|it| it.kind() == "switch_label");
            let mut arm = SwitchArm { is_rule: group.kind() == "switch_rule", ..SwitchArm::default() };
            for label in labels {
                arm.is_default |= child_of_kind(label, "default").is_some();
                for value in children(label) {
                    match value.kind() {
                        "pattern" => arm.patterns.push(self.pattern(value)?),
                        "guard" => arm.guard = Some(self.expr(self.only_child(value)?)),
                        _ => arm.labels.push(self.expr(value)),
                    }
                }
            }
            let end = groups.get(at + 1).map_or(block.end_byte(), Node::start_byte);
            arm.body = match body[..] {
                // After `->` a switch is an expression, not a statement.
                [only] if arm.is_rule && only.kind() == "expression_statement" => {
                    vec![StmtKind::Expr(self.expr(self.only_child(only)?)).at(self.span(only))]
                }
                [only] if arm.is_rule => vec![self.stmt(only)],
                _ => self.sequence(&body, group.start_byte()..end),
            };
            arms.push(arm);
        }
        Ok(arms)
    }
}
