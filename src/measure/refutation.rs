//! The verdicts that a search on a JVM gives a class's methods.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::panic::{AssertUnwindSafe, catch_unwind};

use anyhow::{Result, anyhow};
use rayon::prelude::*;

use super::{Job, MethodResult, MethodVerdict, Patterns, Sampling};
use crate::engine::{Bench, Mishap, Reason, ReasonKind, Standing};
use crate::ir::{Expr, ExprKind};
use crate::jvm::Jvm;
use crate::lower::Code;
use crate::memo::Memo;
use crate::model::{ClassId, Depth, MethodId, Program};
use crate::runtime::{self, Catalog, Record, Request, TestClass};
use crate::snapshot::{Role, Span};
use crate::syntax::ast::Flags;

type Judged = Vec<(String, Vec<MethodResult>)>;
/// JUnit tests: the text of each, by its path.
type Files = BTreeMap<String, String>;

/// A proof stands unless a JVM refutes it. Any lesser verdict gives way to a test.
pub(super) fn combine(proved: &mut Judged, tested: Judged) {
    for (class, methods) in tested {
        let Some((_, known)) = proved.iter_mut().find(|it| it.0 == class) else {
            proved.push((class, methods));
            continue;
        };
        for method in methods {
            let Some(old) = known.iter_mut().find(|it| it.name == method.name) else {
                known.extend((method.verdict == MethodVerdict::Refuted).then_some(method));
                continue;
            };
            let is_weak = old.verdict != MethodVerdict::Proved && !old.verdict.is_fault();
            match method.verdict {
                MethodVerdict::Refuted if old.verdict != MethodVerdict::Refuted => *old = method,
                MethodVerdict::Tested if is_weak => *old = method,
                _ => old.runtime = method.runtime,
            }
        }
    }
}

fn result(
    program: &Program,
    method: MethodId,
    class: ClassId,
    at: Span,
    verdict: MethodVerdict,
    reason: Option<Reason>,
) -> MethodResult {
    let own = program.method(method);
    MethodResult {
        is_private: false,
        name: program.method_name(method).replacen(&program.class(method.class).name, &program.class(class).name, 1),
        span: own.spec.as_ref().or(own.code.as_ref()).filter(|_| method.class == class).map_or(at, |it| it.span),
        verdict,
        bound: None,
        reason,
        rests_on: Vec::new(),
        uses: Vec::new(),
        runtime: None,
        is_unstable: false,
        steps: 0,
    }
}

/// The clauses that no run can decide, and those that this search did not.
fn unevaluated(code: &Code, record: &Record, class: ClassId) -> Vec<(Span, String)> {
    let cases = code.cases(record.method, class).unwrap_or_default();
    let formulas = || cases.iter().flat_map(|it| [&it.1.ensures, &it.1.signals]);
    let mut found: BTreeMap<Span, String> =
        record.open.iter().map(|&it| (it, "the calls have not shown whether this holds".to_owned())).collect();
    let informal = formulas()
        .flat_map(|it| it.expressions())
        .filter(|it| it.any(|it: &Expr| matches!(it.kind, ExprKind::Unknown)));
    found.extend(informal.map(|it| (it.span, "this is informal".to_owned())));
    found.extend(formulas().flat_map(|it| &it.dropped).map(|it| (it.span, it.message.clone())));
    let mut found: Vec<_> = found.into_iter().collect();
    found.sort_by_key(|it| (&code.program.snapshot().file(it.0.file).path, it.0.start));
    found
}

fn unrepeated(reason: Reason) -> Reason {
    Reason { notes: vec!["this was seen once, and not again when the calls were replayed".to_owned()], ..reason }
}

fn judge(code: &Code, record: &Record, class: ClassId, at: Span) -> MethodResult {
    let mut judged = result(code.program, record.method, class, at, MethodVerdict::Tested, None);
    let told = |kind, message: String| Some(Reason::new(kind, judged.span, message));
    let fatal = record.mishaps.iter().find(|it| matches!(it.0, Mishap::Hung(_) | Mishap::Exited(_)));
    (judged.verdict, judged.reason) = match (&record.refutation, fatal.or(record.mishaps.first().filter(|_| record.calls == 0)), &record.trouble) {
        (Some(refutation), ..) => (MethodVerdict::Refuted, Some(refutation.reason.clone())),
        (_, Some((Mishap::Failed(why), _)), _) if why.contains("ClassNotFound") => (MethodVerdict::NoSource, told(ReasonKind::Resolution, format!("neither --source nor --classpath has it: {why}"))),
        (_, Some((mishap, call)), _) => (MethodVerdict::Limit, told(ReasonKind::Steps, format!("{mishap}, in `{call}`"))),
        _ if record.unrepeated.is_some() => (MethodVerdict::Unproved, record.unrepeated.clone().map(unrepeated)),
        _ if record.calls > 0 => (MethodVerdict::Tested, None),
        (.., Some((conclusion, reason))) => (Standing::from(*conclusion).into(), Some(reason.clone())),
        _ => (MethodVerdict::Unproved, told(ReasonKind::Precondition, "never reached: no sequence of calls with contracts has led to a receiver and arguments that meet a case".to_owned())),
    };
    judged.is_unstable = matches!(fatal, Some((Mishap::Hung(_), _)));
    judged.runtime = Some(Sampling {
        calls: record.calls,
        cases_hit: record.hit.len(),
        cases: record.cases.iter().collect::<std::collections::BTreeSet<_>>().len(),
        unevaluated: unevaluated(code, record, class),
        mishaps: record.mishaps.iter().map(|(mishap, call)| format!("{mishap}, in `{call}`")).collect(),
        test_file: None,
    });
    judged
}

impl Job<'_> {
    pub(super) fn refute(&self, names: &[String], files: &mut Files) -> Result<Judged> {
        let (inputs, program) = (self.inputs, Program::new(self.inputs, Depth::Specs));
        let (code, known) = (Code::new(&program), Memo::<MethodId, Option<String>>::default());
        let exclusion = |method| known.get(method, || self.exclusion(&program, method)).clone();
        let with_members =
            |name: &str| program.qualified_class(name).into_iter().flat_map(|it| program.with_specified_members(it));
        let has_spec = |file| inputs.is_own_spec(file) || (inputs.bundled_specs && inputs.role(file) == Role::Bundled);
        let specified = inputs.class_names(has_spec).into_iter().filter(|it| !self.assertion_classes.contains(*it));
        let catalog = Catalog::new(&code, &specified.flat_map(with_members).collect::<Vec<_>>(), &exclusion);
        let mut classes: Vec<ClassId> = names.iter().flat_map(|it| with_members(it)).collect();
        classes.sort_by_key(|&it| &program.class(it).name);
        classes.dedup();
        self.progress.expect(classes.len());
        let search = |&class: &ClassId| {
            let name = program.class(class).name.clone();
            let found = catch_unwind(AssertUnwindSafe(|| self.search_class(&catalog, class)));
            self.progress.advance();
            Ok((name.clone(), found.map_err(|_| anyhow!("fctd has an internal fault in its search of {name}"))??))
        };
        let mut judged = Vec::new();
        for (name, (methods, own)) in classes.par_iter().with_max_len(1).map(search).collect::<Result<Vec<_>>>()? {
            files.extend(own);
            judged.extend(
                (names.contains(&name) || methods.iter().any(|it| it.runtime.is_some())).then_some((name, methods)),
            );
        }
        files.extend(files.values().any(|it| it.contains("fctd.samples.")).then(runtime::samples_file));
        Ok(judged)
    }

    /// The verdict of a method that is not to be called, if it is listed at all. `None` for one that is.
    fn without_calls(
        &self,
        catalog: &Catalog,
        id: MethodId,
        at: Span,
    ) -> Option<Option<(MethodVerdict, Option<Reason>)>> {
        let (program, class) = (catalog.code.program, catalog.code.program.class(id.class));
        let flags = program.method(id).flags;
        let place = program.method(id).spec.as_ref().map_or(at, |it| it.span);
        let excused = |verdict, kind, message: String| Some(Some((verdict, Some(Reason::new(kind, place, message)))));
        let compiled = class.code.as_ref().map(|it| &program.snapshot().file(it.unit.file).path);
        match catalog.code.cases(id, id.class) {
            _ if flags.contains(Flags::MODEL) => Some(None),
            Err(problem) => {
                let (conclusion, reason) = Reason::of_problem(problem);
                Some(Some((Standing::from(conclusion).into(), Some(reason))))
            }
            _ if !catalog.has_contract(id, id.class) => {
                Some(flags.contains(Flags::PUBLIC).then_some((MethodVerdict::Unspecified, None)))
            }
            _ if !class.has_real_signatures() => Some(Some((MethodVerdict::NoSource, None))),
            _ if !catalog.is_callable(id) => Some(None),
            _ => match (
                (catalog.exclusion)(id),
                compiled.and_then(|path| Some((path, self.workshop().ok()?.errors.get(path)?))),
            ) {
                (Some(why), _) => excused(MethodVerdict::NoSource, ReasonKind::Unsupported, format!("excluded: {why}")),
                (_, Some((path, (line, why)))) => excused(
                    MethodVerdict::Error,
                    ReasonKind::Resolution,
                    format!("{path}:{line} does not compile: {why}"),
                ),
                _ => None,
            },
        }
    }

    fn search_class(&self, catalog: &Catalog, class: ClassId) -> Result<(Vec<MethodResult>, Files)> {
        let (code, program, execution) = (catalog.code, catalog.code.program, &self.options.execution);
        let Some(at) = program.class(class).active_spec().map(|it| it.ast.span) else { return Ok(Default::default()) };
        let (mut results, mut methods) = (Vec::new(), Vec::new());
        for (id, _) in program.methods(class) {
            match self.without_calls(catalog, id, at) {
                Some(listed) => {
                    results.extend(listed.map(|(verdict, reason)| result(program, id, class, at, verdict, reason)))
                }
                None => methods.push(id),
            }
        }
        let (settings, verifier) = (&execution.settings, self.services.verifier(code, self.options.limits));
        let weights: BTreeMap<String, String> =
            settings.weights.iter().map(|(glob, it)| (glob.clone(), it.to_string())).collect();
        let weights = Patterns::new(&weights, "runtime.weights")?;
        let mut schemas = Vec::new();
        for (glob, texts) in &settings.schemas {
            let is_meant = Patterns::any_match(glob, [&*program.class(class).name].into_iter())?;
            schemas.extend(texts.iter().filter(|_| is_meant).map(String::as_str));
        }
        let machine = RefCell::new(Jvm::new(self.workshop()?));
        let bench = Bench { machine: &machine, exclusion: catalog.exclusion };
        let weight = |id| weights.find(&program.method_name(id)).and_then(|it| it.parse().ok()).unwrap_or(1.0);
        let found = runtime::search(Request {
            verifier: &verifier,
            bench,
            catalog,
            settings,
            class,
            at,
            methods,
            weight: &weight,
            schemas,
        })?;
        let (mut failing, mut passing) =
            (TestClass::new(program, class, "RefutedTest"), TestClass::new(program, class, "GeneratedTest"));
        for record in found.records.iter().filter(|it| !it.is_inherited || it.refutation.is_some()) {
            let mut judged = judge(code, record, class, at);
            for (refutation, sampling) in record.refutation.iter().zip(&mut judged.runtime) {
                failing.add_failing(record.method, refutation);
                sampling.test_file = Some(failing.path());
            }
            results.push(judged);
        }
        found.kept.iter().filter(|_| execution.generates).for_each(|steps| passing.add_passing(&verifier, steps, at));
        results.sort_by_key(|it| (&program.snapshot().file(it.span.file).path, it.span.start));
        Ok((results, [failing, passing].iter().filter_map(|it| Some((it.path(), it.text()?))).collect()))
    }
}
