//! All the code inside a top-level class: its member, local and anonymous classes, and its lambdas.

use std::sync::Arc;

use super::{Flow, Unit};
use crate::ir::{ExprKind, Lambda};
use crate::model::ClassId;
use crate::problem::Problem;
use crate::snapshot::Span;

#[derive(Default)]
pub struct Nest {
    pub classes: Vec<NestedClass>,
    pub lambdas: Vec<NestedLambda>,
    /// The code that cannot be read, and so may hide more of both.
    pub unread: Vec<(Unit, Problem)>,
}

pub struct NestedClass {
    pub class: ClassId,
    /// The same in every run. A class inside a body has a number, in the order written.
    pub name: String,
    /// The body that a local or anonymous class is written in.
    pub around: Option<Unit>,
}

pub struct NestedLambda {
    pub lambda: Arc<Lambda>,
    pub name: String,
    pub span: Span,
    pub around: Unit,
}

impl Nest {
    pub fn class(&self, class: ClassId) -> Option<&NestedClass> {
        self.classes.iter().find(|it| it.class == class)
    }

    pub fn lambda(&self, span: Span) -> Option<&NestedLambda> {
        self.lambdas.iter().find(|it| it.span == span)
    }
}

impl<'a> Flow<'a> {
    pub fn units(self, class: ClassId) -> impl Iterator<Item = Unit> {
        let methods = self.code.program.methods(class).map(|it| Unit::Method(it.0));
        methods.chain([Unit::Statics(class), Unit::Fields(class)])
    }

    /// Of the top-level class around `class`.
    pub fn nest(self, class: ClassId) -> &'a Nest {
        let top = self.top(class);
        self.known.nests.get(top, || {
            let program = self.code.program;
            let mut nest = Nest::default();
            nest.classes.push(NestedClass { class: top, name: program.class(top).name.clone(), around: None });
            let mut next = 0;
            while let Some((class, name)) = nest.classes.get(next).map(|it| (it.class, it.name.clone())) {
                next += 1;
                for member in program.member_classes(class) {
                    let name = format!("{name}.{}", program.class(member).simple);
                    nest.classes.push(NestedClass { class: member, name, around: None });
                }
                self.add_bodies(class, &name, &mut nest);
            }
            nest
        })
    }

    fn add_bodies(self, class: ClassId, name: &str, nest: &mut Nest) {
        let program = self.code.program;
        let (mut classes, mut lambdas) = (0, 0);
        for unit in self.units(class) {
            let body = match self.source(unit) {
                Some(Ok(body)) => body,
                Some(Err(problem)) => {
                    nest.unread.push((unit, problem.clone()));
                    continue;
                }
                None => continue,
            };
            let mut add = |local: ClassId, nest: &mut Nest| {
                let scope = program.class(local).local.as_ref();
                if scope.is_some() && nest.class(local).is_none() {
                    classes += 1;
                    let name = format!("{name}${classes}{}", program.class(local).simple);
                    let around = scope.is_some_and(|it| it.body == body.id).then_some(unit);
                    nest.classes.push(NestedClass { class: local, name, around });
                }
            };
            for expr in body.code.expressions() {
                let named = match &expr.kind {
                    ExprKind::Lambda(lambda) => {
                        lambdas += 1;
                        let name = format!("{name}#lambda${lambdas}()");
                        nest.lambdas.push(NestedLambda { lambda: lambda.clone(), name, span: expr.span, around: unit });
                        continue;
                    }
                    ExprKind::New(made, _) => *made,
                    ExprKind::Call(call) => call.method.class,
                    ExprKind::Field(_, field) => field.class,
                    _ => continue,
                };
                program.ancestors(named).flat_map(|it| program.lexical_chain(it)).for_each(|it| add(it, nest));
            }
            // A class's code can also run through a lambda, a class literal or an assignment to its static field.
            let place = |class: ClassId| program.class(class).code.as_ref().map(|it| it.ast.span);
            for &local in body.classes.iter().rev() {
                if nest.classes.iter().all(|it| place(it.class) != place(local)) {
                    add(local, nest);
                }
            }
        }
    }
}
