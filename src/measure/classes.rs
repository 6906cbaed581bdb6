//! What is known of a class without verifying anything.

use serde::{Deserialize, Serialize};

use super::{Job, Share, SpecOrigin, diagnostics};
use crate::cache::Located;
use crate::lower::Code;
use crate::model::{ClassId, Depth, Program};
use crate::problem::Problem;
use crate::snapshot::{Role, Span};
use crate::syntax::ast::Flags;

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Description {
    pub spec: SpecOrigin,
    /// Public methods that have a contract.
    pub contracts: Share,
    pub problems: Vec<Problem>,
}

impl Located for Description {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        self.problems.spans(visit);
    }
}

impl Job<'_> {
    pub(super) fn describe(&self, name: &str) -> Description {
        let (inputs, files) = (self.inputs, self.inputs.declaring(name));
        // A point in a history needs only what the files themselves show.
        if let Some(&file) = files
            .iter()
            .find(|&&it| self.options.is_brief && inputs.is_own_spec(it))
            .filter(|_| files.iter().all(|&it| inputs.role(it) != Role::Test))
        {
            return Description {
                spec: SpecOrigin::Project,
                contracts: Share::default(),
                problems: inputs.unit(file).problems.clone(),
            };
        }
        self.services.cache.get(inputs, Depth::Specs, &("class", name), |program| {
            let class = program.qualified_class(name).filter(|&class| !program.class(class).is_test_code);
            let spec = match class.and_then(|class| program.class(class).active_spec()) {
                None => SpecOrigin::None,
                Some(spec) if program.role(spec.unit.file) == Role::Bundled => SpecOrigin::Bundled,
                Some(_) => SpecOrigin::Project,
            };
            let problems = class
                .filter(|_| spec == SpecOrigin::Project)
                .map(|class| diagnostics::in_spec(&Code::new(program), class));
            (
                Description {
                    spec,
                    contracts: class.map(|it| count_contracts(program, it)).unwrap_or_default(),
                    problems: problems.unwrap_or_default(),
                },
                true,
            )
        })
    }
}

/// How many of the public methods that a class declares have a contract, their own or inherited.
fn count_contracts(program: &Program, class: ClassId) -> Share {
    let is_specified = |id| {
        let decl = program.method(id).spec.as_ref().filter(|_| program.class(id.class).active_spec().is_some());
        decl.is_some_and(|decl| !decl.spec.as_ref().is_ok_and(|spec| spec.cases.is_empty()))
    };
    let public =
        program.methods(class).filter(|(_, method)| method.flags & (Flags::PUBLIC | Flags::MODEL) == Flags::PUBLIC);
    public.map(|(id, _)| program.declarations(id, class).into_iter().any(is_specified)).collect()
}
