//! The variables that lambdas and local classes capture.

use std::rc::Rc;
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::control::{Frame, Locals};
use crate::engine::core::Engine;
use crate::engine::core::mode::Mode;
use crate::ir::Lambda;
use crate::model::{BodyId, ClassId};
use crate::term::Term;

/// The variables of a body, as they were when an object of a local class was made in it.
pub struct Captured {
    body: BodyId,
    pub locals: Locals,
    around: Option<Rc<Captured>>,
}

pub struct Closure {
    pub lambda: Arc<Lambda>,
    pub frame: Frame,
    /// A test framework has made it, so what happens in it is reported at its call.
    pub is_frameworks: bool,
    pub locals: Locals,
}

#[derive(Clone, Default)]
pub struct Closures {
    pub lambdas: FxHashMap<Term, Rc<Closure>>,
    /// For an object, and each local class that it is an instance of.
    pub captured: FxHashMap<(Term, ClassId), Rc<Captured>>,
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    pub(super) fn closure(&mut self, lambda: &Arc<Lambda>) -> Term {
        let object = self.memory.new_lambda(&mut self.prover, lambda);
        let frame = Frame { site: None, ..self.control.frame.clone() };
        let is_frameworks = self.control.frame.site.as_ref().is_some_and(|it| it.is_assertion);
        self.closures.lambdas.insert(
            object,
            Rc::new(Closure { lambda: lambda.clone(), frame, is_frameworks, locals: self.control.locals.clone() }),
        );
        object
    }

    /// The variables of `body`, seen from inside a class that is local to it.
    pub(super) fn captured_from(&self, body: BodyId) -> Option<Rc<Captured>> {
        std::iter::successors(self.control.frame.captured.clone(), |it| it.around.clone()).find(|it| it.body == body)
    }

    /// Gives an object of a local class, or of a class inside one, the variables around it.
    pub(super) fn capture(&mut self, object: Term, class: ClassId, outer: Option<Term>) {
        let program = self.program;
        let Some(scope) = program.lexical_chain(class).find_map(|class| program.class(class).local.as_ref()) else {
            return;
        };
        let of_outer = || {
            let enclosing = program.class(class).outer.filter(|_| program.class(class).local.is_none())?;
            self.closures.captured.get(&(outer?, enclosing)).cloned()
        };
        let captured = of_outer().or_else(|| match self.control.frame.body == Some(scope.body) {
            true => Some(Rc::new(Captured {
                body: scope.body,
                locals: self.control.locals.clone(),
                around: self.control.frame.captured.clone(),
            })),
            false => self.captured_from(scope.body),
        });
        if let Some(captured) = captured {
            self.closures.captured.entry((object, class)).or_insert(captured);
        }
    }
}
