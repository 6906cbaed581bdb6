//! The classes whose specs are being inferred, and how far each method has got.

use std::collections::BTreeMap;

use super::draft::Draft;
use super::effort::Effort;
use super::fields::{ModelField, model_fields};
use super::invariants::Candidate;
use super::sym::type_text;
use crate::flow::Flow;
use crate::ir::{Part, Stmt};
use crate::measure::Selection;
use crate::model::{ClassId, MethodId, Program};
use crate::skeleton::Writer;
use crate::syntax::ast::Flags;

/// A private method that is no larger, and has no loop, needs no contract. Its callers' proofs run it.
const MAX_INLINED: usize = 250;

/// A file as it was found, or as it starts out.
#[derive(Clone, Default)]
pub struct Original {
    pub path: String,
    pub text: String,
    pub is_new: bool,
}

/// A top-level class.
pub struct Subject {
    pub name: String,
    pub spec: Original,
    pub hints: Original,
    /// It, and those inside it that its spec declares.
    pub classes: Vec<Class>,
}

pub struct Class {
    pub name: String,
    pub fields: Vec<ModelField>,
    pub clauses: Vec<Candidate>,
    /// What has no declaration to bear a TODO, and is not proved.
    pub open: Option<String>,
    /// Those that have no contract yet, by their numbers in the class.
    pub methods: BTreeMap<u32, Method>,
}

#[derive(Default)]
pub struct Method {
    /// The lines that `fctd new` writes for it.
    pub todo: Vec<String>,
    /// For one that the spec lacks.
    pub declaration: Option<Vec<String>>,
    pub is_overridden: bool,
    /// A precondition of the author's, for each of its cases.
    pub given: Option<String>,
    pub effort: Effort,
    /// The draft that is before the prover, and the best that has been proved.
    pub trial: Option<Draft>,
    pub best: Draft,
    pub is_settled: bool,
    /// The callee that it waits for.
    pub waits_for: Option<Key>,
    /// Those that it does not wait for, since they wait for it.
    pub passed_over: Vec<Key>,
}

/// A method: the numbers of its subject, of its class there, and of itself in that.
pub type Key = (usize, usize, u32);

impl Method {
    pub fn shown(&self) -> &Draft {
        self.trial.as_ref().unwrap_or(&self.best)
    }
}

impl Class {
    /// Leaves out the methods that are not chosen. In a new spec they get their TODOs.
    pub fn narrow(&mut self, program: &Program, selection: &Selection, is_new: bool) {
        let class = self.id(program);
        self.methods.retain(|&index, method| {
            let id = MethodId { class, index };
            // A private one may be needed by those that are chosen.
            if !selection.has_method(&program.method_name(id)) && !program.method(id).flags.contains(Flags::PRIVATE) {
                (method.is_settled, method.best.gap) = (true, Some("it was not asked for".to_owned()));
            }
            is_new || !method.is_settled
        });
    }

    pub fn id(&self, program: &Program) -> ClassId {
        program.qualified_class(&self.name).unwrap_or(program.known.object)
    }
}

fn needs_contract(flow: Flow, id: MethodId) -> bool {
    let (code, program, method) = (flow.code, flow.code.program, flow.code.program.method(id));
    let has_one =
        code.contract(id).is_some_and(|it| !it.is_ok_and(|it| it.cases.is_empty())) || code.body(id).is_some();
    let is_enum = program.class(id.class).kind == crate::syntax::ast::ClassKind::Enum;
    if method.code.is_none() || has_one || (is_enum && method.is_constructor()) || program.known_signature(id).is_none()
    {
        return false;
    }
    let (mut parts, mut has_loop, mut throws) = (0, false, false);
    if let Some(Ok(body)) = code.source(id) {
        body.code.walk(&mut |it| {
            parts += 1;
            has_loop |= matches!(it, Part::Stmt(Stmt::Loop(_)));
            throws |= matches!(it, Part::Stmt(Stmt::Throw(_)));
        });
    }
    // The caller of a constructor that throws need not show the invariants of what it has begun to build.
    let is_due = has_loop || parts > MAX_INLINED || (method.is_constructor() && throws);
    !method.flags.contains(Flags::PRIVATE) || (is_due && method.loop_hints.is_none())
}

/// `overridden` has the methods that some class of the source overrides.
pub fn classes_of(flow: Flow, top: ClassId, overridden: &[MethodId]) -> Vec<Class> {
    let program = flow.code.program;
    let mut writer = Writer::naming(program, top, |program, class| type_text(program, &class.into()));
    let mut class = |class: ClassId| {
        let mut methods = BTreeMap::new();
        for (id, method) in program.methods(class).filter(|it| needs_contract(flow, it.0)) {
            let is_lacking = method.spec.is_none() && !method.flags.contains(Flags::PRIVATE);
            let declaration = is_lacking.then(|| writer.declaration(id));
            let is_overridden = overridden.contains(&id);
            methods.insert(
                id.index,
                Method { todo: writer.open_cases(id), declaration, is_overridden, ..Method::default() },
            );
        }
        Class {
            name: program.class(class).name.clone(),
            fields: model_fields(flow, class),
            clauses: Vec::new(),
            open: None,
            methods,
        }
    };
    program
        .with_specified_members(top)
        .into_iter()
        .filter(|&it| program.class(it).code.is_some())
        .map(&mut class)
        .collect()
}
