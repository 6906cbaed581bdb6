//! Which method a call runs, and what its declarations promise.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use crate::engine::core::Engine;
use crate::engine::core::mode::Mode;
use crate::engine::core::obligations::is_assertion;
use crate::engine::reason::Run;
use crate::ir::{Body, Case, Contract};
use crate::model::{ClassId, FieldId, MethodId, Type};
use crate::problem::Problem;
use crate::snapshot::Span;
use crate::syntax::ast::Flags;

/// The method that a call runs, with all that its declarations promise.
pub struct Callee<'a> {
    pub method: MethodId,
    /// The topmost declaration, which names the method in every class.
    pub root: MethodId,
    /// The receiver's class, as far as it is known.
    pub class: ClassId,
    pub body: Option<&'a Body>,
    /// The library's own body, where it is sure to be the one that runs.
    pub source: Option<Result<&'a Body, &'a Problem>>,
    pub cases: Vec<(&'a Contract, &'a Case)>,
    /// Erased, as is `result`.
    pub params: Vec<Type>,
    pub result: Type,
    pub non_null_result: bool,
    /// Of the modifiers that callers care about, those that it has or inherits.
    pub flags: Flags,
    pub is_assertion: bool,
    pub is_constructor: bool,
    pub is_framework_code: bool,
    /// The parameters that must be modelled collections, each with the field that says so.
    pub(in crate::engine::core) modelled: Vec<(usize, FieldId)>,
    /// The language may fix its result.
    pub(super) is_reflective: bool,
    /// The parameters whose types are narrower than the caller's view of them.
    pub(in crate::engine::core) bridged: Vec<usize>,
}

impl Callee<'_> {
    /// Nothing says what it does, not even a model method's declaration.
    pub fn is_lawless(&self) -> bool {
        self.cases.is_empty() && self.body.is_none() && !self.flags.contains(Flags::MODEL)
    }

    pub fn writes_nothing(&self) -> bool {
        self.flags.contains(Flags::PURE)
            || (!self.cases.is_empty() && self.cases.iter().all(|it| it.1.frame.is_empty()))
    }
}

#[derive(Clone, Default)]
pub struct Callees<'a>(FxHashMap<(MethodId, ClassId, bool), Rc<Callee<'a>>>);

impl Callees<'_> {
    /// The method whose contract has this clause.
    pub fn owner_of(&self, clause: Span) -> Option<MethodId> {
        let mut cases = self.0.values().flat_map(|it| &it.cases);
        cases.find(|it| it.1.whole.contains(clause)).map(|it| it.0.method)
    }

    pub fn bodies(&self) -> impl Iterator<Item = (MethodId, &Body)> {
        self.0.values().filter_map(|it| Some((it.method, it.body?)))
    }

    pub fn methods(&self) -> Vec<MethodId> {
        self.0.values().flat_map(|it| it.cases.iter().map(|case| case.0.method).chain([it.method])).collect()
    }
}

impl<'a, M: Mode<'a>> Engine<'a, M> {
    /// `is_exact` says that `class` is the receiver's own class, not just a superclass of it.
    pub fn callee(&mut self, called: MethodId, class: ClassId, is_exact: bool, at: Span) -> Run<Rc<Callee<'a>>> {
        if let Some(known) = self.callees.0.get(&(called, class, is_exact)) {
            return Ok(known.clone());
        }
        let callee =
            Rc::new(self.find_callee(called, class, is_exact, at).map_err(|problem| self.problem(&problem, at))?);
        self.callees.0.insert((called, class, is_exact), callee.clone());
        Ok(callee)
    }

    fn find_callee(&self, called: MethodId, class: ClassId, is_exact: bool, at: Span) -> Result<Callee<'a>, Problem> {
        let (program, code) = (self.program, self.code);
        program.require_complete(class, at)?;
        let declarations = program.declarations(called, class);
        let (id, method) = (declarations[0], program.method(declarations[0]));
        let is_settled =
            is_exact || !method.is_virtual() || method.flags.contains(Flags::FINAL) || program.class(class).is_final();
        // A spec may leave out a method that its class overrides.
        let below = program.ancestors(class).take_while(|&it| it != id.class);
        let surely_runs = is_settled && below.into_iter().all(|it| program.class(it).has_real_signatures());
        let body = code
            .body(id)
            .transpose()
            .map_err(Problem::clone)?
            .filter(|_| is_settled || !(program.class(id.class).is_test_code || self.is_overridden(id)));
        // Nothing has proved an inherited method against an interface that only the test's class implements.
        let is_adopted = |it: &MethodId| {
            program.class(class).is_test_code
                && self.program.is_project_class(it.class)
                && !method.flags.contains(Flags::ABSTRACT)
                && !program.is_subclass(id.class, it.class)
        };
        let is_inlined = body.is_some() && program.class(id.class).is_test_code;
        let contracts = declarations.iter().filter(|it| !is_inlined && !is_adopted(it));
        let contracts =
            contracts.filter_map(|&it| code.contract(it)).collect::<Result<Vec<_>, _>>().map_err(Problem::clone)?;
        // On an abstract method of the JDK, a `code` case is for an object of which only the interface is known.
        let has_code_cases =
            surely_runs || (method.flags.contains(Flags::ABSTRACT) && !program.is_project_class(id.class));
        let applies =
            |(contract, case): &(&Contract, &Case)| !case.is_code || (contract.method == id && has_code_cases);
        let signature = program.signature(id, at)?;
        let params: Vec<Type> = signature.params.iter().map(|param| program.erasure(param)).collect();
        let seen = &program.signature(called, at)?.params;
        let inherited = [Flags::PURE, Flags::STRICTLY_PURE, Flags::VOLATILE]
            .into_iter()
            .filter(|&flag| code.has_modifier(id, flag))
            .chain(self.verifier.flow().is_heap_free(id).then_some(Flags::HEAP_FREE));
        Ok(Callee {
            method: id,
            root: declarations[declarations.len() - 1],
            class,
            body,
            source: (surely_runs && body.is_none()).then(|| code.source(id)).flatten(),
            cases: contracts
                .iter()
                .flat_map(|&it| it.cases.iter().map(move |case| (it, case)))
                .filter(applies)
                .collect(),
            bridged: (0..params.len().min(seen.len())).filter(|&at| params[at] != program.erasure(&seen[at])).collect(),
            params,
            result: program.erasure(&signature.result),
            non_null_result: contracts.iter().any(|contract| contract.non_null_result),
            flags: inherited.collect::<Flags>() | (method.flags & (Flags::HELPER | Flags::MODEL)),
            is_assertion: self.verifier.asserts(id.class) && is_assertion(code, id),
            is_constructor: method.is_constructor(),
            modelled: if program.is_project_class(id.class) { code.modelled_parameters(id, class) } else { Vec::new() },
            is_reflective: program.asks_the_language(id),
            is_framework_code: program.is_framework_code(id.class),
        })
    }

    /// Whether some class with a spec gives a model method another body.
    fn is_overridden(&self, method: MethodId) -> bool {
        let program = self.program;
        let (owner, declared) = (program.class(method.class), program.method(method));
        let is_below = |&class: &ClassId| class != method.class && program.is_subclass(class, method.class);
        let overrides =
            |class| program.methods_named(class, &declared.name).any(|it| program.overrides(it, method, class));
        // A framework's inline methods are called on its own objects, or on the test's, whose classes are known.
        (declared.flags | owner.flags).contains(Flags::MODEL)
            && program.specs_naming(&declared.name).iter().copied().filter(is_below).any(overrides)
    }
}
