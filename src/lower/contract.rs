//! Method contracts: flattening `also` and `{| |}`, and filling in JML's defaults.

use super::Code;
use super::bodies::enter;
use super::lowerer::Lowerer;
use crate::ir::{BinaryOp, Case, Contract, Entry, Expr, ExprKind, Formula, Location, Quantifier, Slot, Stmt};
use crate::model::{ClassId, LocalVariable, MethodId, Program, Side, Sight, Signature, Type};
use crate::problem::{Fallible, Problem, ProblemKind};
use crate::snapshot::Span;
use crate::syntax::ast::spec::{Behavior, Clause, ClauseKind, SpecCase};
use crate::syntax::ast::{self, ExprKind as Ast, Flags, MethodDecl, Variable};

const MAX_CASES: usize = 4096;

/// Whether a declaration in the spec of `class`, with these flags, excludes `null`.
pub fn is_non_null(program: &Program, class: ClassId, flags: Flags, ty: &Type) -> bool {
    let by_default = !program.class(class).flags.contains(Flags::NULLABLE_BY_DEFAULT);
    ty.is_reference() && !flags.contains(Flags::NULLABLE) && (by_default || flags.contains(Flags::NON_NULL))
}

pub(super) fn lower(code: &Code, id: MethodId) -> Option<Fallible<Contract>> {
    let (class, method) = (code.program.class(id.class), code.program.method(id));
    class.active_spec()?;
    method.lost_spec.clone().map(Err).or_else(|| Some(contract(code, id, method.spec.as_ref()?)))
}

fn contract(code: &Code, id: MethodId, decl: &MethodDecl) -> Fallible<Contract> {
    let spec = decl.spec.as_ref().map_err(Problem::clone)?;
    let (mut lowerer, signature) = enter(code, id, Side::Spec, decl)?;
    lowerer.enter_spec(decl.modifiers.flags);
    let header = Header { decl, signature: &signature, outcome: lowerer.slot(), is_pure: code.is_pure(id) };
    let mut cases = Vec::new();
    for case in &spec.cases {
        for clauses in flatten(&case.clauses)? {
            cases.push(lowerer.scoped(|lowerer| lowerer.case(&header, case, &clauses))?);
        }
    }
    let non_null_result = is_non_null(code.program, id.class, decl.modifiers.flags, &signature.result);
    Ok(Contract {
        method: id,
        slots: lowerer.slots,
        outcome: header.outcome,
        non_null_result,
        cases,
        coverage: spec.coverage.clone(),
    })
}

/// One list of clauses for each way through the nested cases.
pub(super) fn flatten(clauses: &[Clause]) -> Fallible<Vec<Vec<&Clause>>> {
    let mut ways = vec![Vec::new()];
    for clause in clauses {
        let ClauseKind::Nested(cases) = &clause.kind else {
            ways.iter_mut().for_each(|way| way.push(clause));
            continue;
        };
        let inner = cases.iter().map(|case| flatten(case)).collect::<Fallible<Vec<_>>>()?.concat();
        if ways.len() * inner.len() > MAX_CASES {
            return Err(Problem::unsupported(clause.span, format!("a contract of more than {MAX_CASES} cases")));
        }
        ways = ways.iter().flat_map(|way| inner.iter().map(move |rest| [&way[..], rest].concat())).collect();
    }
    Ok(ways)
}

struct Header<'a> {
    decl: &'a MethodDecl,
    signature: &'a Signature,
    outcome: Slot,
    is_pure: bool,
}

/// The clauses after a `forall` declaration, which hold for each value that meets their preconditions.
#[derive(Default)]
struct Universal {
    variables: Vec<Variable>,
    olds: Vec<Variable>,
    requires: Vec<ast::Expr>,
}

impl Universal {
    fn quantify(&self, quantifier: Quantifier, conclusion: Option<&ast::Expr>, span: Span) -> ast::Expr {
        let old = |value: ast::Expr| Ast::Keyword("\\old".into(), vec![value]).at(span);
        let premise = self.requires.iter().cloned().reduce(|a, b| ast::Expr::binary(BinaryOp::And, a, b));
        let premise = premise.unwrap_or_else(|| ast::Expr::boolean(true, span));
        let olds: Vec<Variable> =
            self.olds.iter().map(|it| Variable { value: it.value.clone().map(old), ..it.clone() }).collect();
        let with_olds = |body: ast::Expr| {
            Box::new(if olds.is_empty() { body } else { Ast::Let(olds.clone(), Box::new(body)).at(span) })
        };
        let body = conclusion.cloned().unwrap_or_else(|| ast::Expr::boolean(true, span));
        Ast::Quantified(quantifier, self.variables.clone(), Some(with_olds(old(premise))), with_olds(body)).at(span)
    }

    fn cover(&self, conclusion: &ast::Expr) -> ast::Expr {
        if self.variables.is_empty() {
            conclusion.clone()
        } else {
            self.quantify(Quantifier::Forall, Some(conclusion), conclusion.span)
        }
    }
}

impl Lowerer<'_> {
    fn case(&mut self, header: &Header, written: &SpecCase, clauses: &[&Clause]) -> Fallible<Case> {
        let (program, behavior, span) = (self.program, written.behavior, written.span);
        let params = header.decl.params.iter().zip(&header.signature.params).zip(0..);
        let non_null = params.filter(|((param, ty), _)| is_non_null(program, self.scope.class, param.flags, ty));
        let mut case = Case {
            span,
            whole: written.clauses.iter().fold(span, |whole, it| whole.to(it.span)),
            is_code: written.is_code,
            entry: non_null.map(|((param, _), slot)| Entry::NonNull(slot, param.ty.span.to(param.span))).collect(),
            frame: Vec::new(),
            may_return: behavior != Behavior::Exceptional,
            ensures: Formula::default(),
            may_throw: Vec::new(),
            signals: Formula::default(),
            measure: Vec::new(),
            calls_nothing: false,
            is_public: if written.flags.is_empty() { header.decl.modifiers.flags } else { written.flags }
                .contains(Flags::PUBLIC),
        };
        let (mut has_frame, mut only, mut signalled) = (false, None::<Vec<Type>>, Vec::new());
        let mut universal = Universal::default();
        for clause in clauses.iter().filter(|it| Some(it.span) != self.code.left_out) {
            let is_universal = !universal.variables.is_empty();
            match &clause.kind {
                ClauseKind::Forall(variables) => universal.variables.extend(variables.iter().cloned()),
                ClauseKind::Old(variables) if is_universal => universal.olds.extend(variables.iter().cloned()),
                ClauseKind::Requires(condition) if is_universal => universal.requires.push(condition.clone()),
                ClauseKind::Old(variables) => {
                    for declaration in self.declarations(variables)? {
                        if let Stmt::Expr(Expr { kind: ExprKind::SetLocal(slot, value), .. }) = declaration {
                            case.entry.push(Entry::Let(slot, *value));
                        }
                    }
                }
                ClauseKind::Requires(condition) => {
                    case.entry.extend(self.condition(condition)?.conjuncts().into_iter().cloned().map(Entry::Require));
                }
                ClauseKind::Diverges(condition) => {
                    case.entry.push(Entry::Terminates(self.condition(condition)?.negated()))
                }
                ClauseKind::MeasuredBy(parts) => case.measure = self.measure(parts).unwrap_or_default(),
                ClauseKind::Ensures(condition) => {
                    self.outcome =
                        Some(ExprKind::Local(header.outcome).typed(header.signature.result.clone(), clause.span));
                    let added = self.add_to(&mut case.ensures, &universal.cover(condition), None);
                    self.outcome = None;
                    added?;
                }
                ClauseKind::Signals(ty, name, condition) => {
                    let ty = self.exception_type(ty)?;
                    let thrown = ExprKind::Local(header.outcome).typed(program.object(), clause.span);
                    let applies = thrown.wrap(Type::BOOLEAN, |thrown| ExprKind::InstanceOf(thrown, ty.clone()));
                    self.scoped(|lowerer| {
                        lowerer.variables.extend(name.clone().map(|name| LocalVariable {
                            name,
                            slot: header.outcome,
                            ty: ty.clone(),
                            constant: None,
                            sight: Sight::Jml,
                        }));
                        lowerer.add_to(&mut case.signals, &universal.cover(condition), Some(applies))
                    })?;
                    signalled.push((ty, matches!(condition.kind, Ast::Literal(ast::Constant::Bool(false), _))));
                }
                ClauseKind::SignalsOnly(types) => {
                    let types = types.iter().map(|ty| self.exception_type(ty)).collect::<Fallible<Vec<_>>>()?;
                    only = Some(only.map_or(types.clone(), |earlier| program.meet(&earlier, &types)));
                }
                ClauseKind::Assignable(locations) => {
                    has_frame = true;
                    case.frame.extend(self.locations(locations)?);
                }
                ClauseKind::Unsupported(construct) => return Err(Problem::unsupported(clause.span, *construct)),
                ClauseKind::CallsNothing => case.calls_nothing = true,
                ClauseKind::Nested(_) | ClauseKind::Ignored => {}
            }
        }
        if !universal.requires.is_empty() {
            case.entry.push(Entry::Require(self.condition(&universal.quantify(Quantifier::Exists, None, span))?));
        }
        if !has_frame && !header.is_pure {
            case.frame.push(Location::Everything);
        }
        if behavior != Behavior::Normal {
            case.may_throw = only.unwrap_or_else(|| self.default_exceptions(header, behavior, signalled));
        }
        Ok(case)
    }

    /// Without `signals_only`, the `throws` clause decides. A case that plainly expects an
    /// exception would then often allow none, so it also allows unchecked ones and those it names.
    fn default_exceptions(&self, header: &Header, behavior: Behavior, signalled: Vec<(Type, bool)>) -> Vec<Type> {
        let program = self.program;
        let mut types: Vec<Type> = header.signature.throws.iter().map(|ty| program.erasure(ty)).collect();
        let expected: Vec<Type> =
            signalled.into_iter().filter(|(_, is_excluded)| !is_excluded).map(|(ty, _)| ty).collect();
        if behavior == Behavior::Exceptional || !expected.is_empty() {
            types.push(program.known.runtime_exception.into());
            types.extend(expected);
        }
        program.meet(&types, &[program.known.throwable.into()])
    }

    fn exception_type(&self, written: &ast::TypeRef) -> Fallible<Type> {
        let ty = self.program.erasure(&self.ty(written)?);
        match self.program.is_erased_subtype(&ty, &self.program.known.throwable.into()) {
            true => Ok(ty),
            false => Err(Problem::resolution(written.span, format!("`{}` is not an exception", written.dotted()))),
        }
    }

    /// Adds what can be modelled of `condition`, conjunct by conjunct.
    pub fn add_to(&mut self, formula: &mut Formula, condition: &ast::Expr, guard: Option<Expr>) -> Fallible<()> {
        match (self.condition(condition), &condition.kind) {
            (Ok(lowered), _) => formula.add(guard.into_iter().fold(lowered, |lowered, guard| guard.implies(lowered))),
            (Err(problem), _) if problem.kind != ProblemKind::Unsupported => return Err(problem),
            (Err(_), Ast::Binary(BinaryOp::And, left, right)) => {
                self.add_to(formula, left, guard.clone())?;
                self.given(left, true, |lowerer| lowerer.add_to(formula, right, guard))?;
            }
            (Err(problem), _) => formula.dropped.push(problem),
        }
        Ok(())
    }
}
