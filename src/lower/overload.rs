//! Choosing among overloads (JLS 15.12.2).

use super::inference::{Context, Solver};
use super::lowerer::Lowerer;
use super::operand::{Operand, formal};
use crate::model::{Bounds, MethodId, Type, instantiate};
use crate::problem::{Fallible, Problem};
use crate::snapshot::Span;
use crate::syntax::ast::Flags;

/// The methods or constructors that a call could mean.
#[derive(Clone, Default)]
pub(super) struct Overloads {
    pub methods: Vec<MethodId>,
    /// So many of the first are imported by name. They win over those imported by `*`.
    pub nearer: usize,
    /// The type whose members they are. For a diamond, its arguments are `inferred`.
    pub receiver: Option<Type>,
    pub inferred: Vec<(Type, Vec<Type>)>,
    /// What a constructor makes.
    pub made: Option<Type>,
    pub type_arguments: Vec<Type>,
}

/// A method as a member of the receiver's type, with an unknown for each type argument that is to be inferred.
#[derive(Clone)]
pub(super) struct Candidate {
    pub method: MethodId,
    /// Each with its bounds.
    pub unknowns: Vec<(Type, Vec<Type>)>,
    /// Each type argument that is written out, with one of its bounds.
    given: Vec<(Type, Type)>,
    pub params: Vec<Type>,
    pub result: Type,
    pub throws: Vec<Type>,
    /// The parameters with the method's own variables in place of the unknowns.
    pub plain: Vec<Type>,
    /// An operand is raw, so javac erases the result, once it has inferred it.
    pub is_erased: bool,
}

/// The conversions allowed, and whether the last operands go into an array. Only JML has the last two.
const PHASES: [(Context, bool); 5] = [
    (Context::Strict, false),
    (Context::Loose, false),
    (Context::Loose, true),
    (Context::Lenient, false),
    (Context::Lenient, true),
];

impl<'a> Lowerer<'a> {
    pub fn candidate(&self, method: MethodId, among: &Overloads, span: Span) -> Fallible<Candidate> {
        let program = self.program;
        let (declared, signature) = (program.method(method), program.signature(method, span)?);
        let receiver = among.receiver.as_ref().filter(|_| !declared.is_static());
        let site = receiver.and_then(|ty| program.site(ty, method.class));
        let is_raw = site.as_ref().is_some_and(|site| program.is_raw(site));
        let own = if is_raw { &[][..] } else { &signature.type_vars };
        let is_given = own.len() == among.type_arguments.len();
        let mut values =
            if is_given { among.type_arguments.clone() } else { own.iter().map(|_| program.unknown_type()).collect() };
        values.extend_from_slice(site.as_ref().map_or(&[], Type::arguments));
        let vars = [own, &program.parameters(method.class)].concat();
        let seen = |ty: &Type| if is_raw { program.erasure(ty) } else { instantiate(ty, &vars, &values) };
        let mut unknowns = among.inferred.clone();
        let bounds = own.iter().map(|var| program.upper_bounds(var).iter().map(seen).collect::<Vec<_>>());
        let (bounded, mut given) = (values.iter().cloned().zip(bounds), Vec::new());
        if is_given {
            given.extend(bounded.flat_map(|(value, all)| all.into_iter().map(move |it| (value.clone(), it))));
        } else {
            unknowns.extend(bounded);
        }
        let result = match (&among.made, receiver) {
            (Some(made), _) => made.clone(),
            (_, Some(receiver)) if method.class == program.known.object && &*declared.name == "getClass" => {
                Type::Class(program.known.class, vec![program.extending(program.erasure(receiver))])
            }
            _ => seen(&signature.result),
        };
        let plain = |ty: &Type| match &site {
            Some(site) if among.inferred.is_empty() => program.seen_through(ty, site),
            _ => ty.clone(),
        };
        Ok(Candidate {
            method,
            unknowns,
            given,
            params: signature.params.iter().map(seen).collect(),
            result,
            throws: signature.throws.iter().map(seen).collect(),
            plain: signature.params.iter().map(plain).collect(),
            is_erased: false,
        })
    }

    /// Whether the number of arguments suits the method, or its signature is too damaged to tell.
    pub fn may_take(&self, id: MethodId, count: usize) -> bool {
        let method = self.program.method(id);
        let declared = method.code.as_ref().or(method.spec.as_ref()).filter(|decl| decl.broken.is_none());
        let arity = self.program.known_signature(id).map(|it| it.params.len()).or(declared.map(|it| it.params.len()));
        arity.is_none_or(|arity| arity == count || (method.flags.contains(Flags::VARARGS) && arity <= count + 1))
    }

    fn candidates(&self, among: &Overloads, count: usize, span: Span) -> Fallible<Vec<Candidate>> {
        let program = self.program;
        let takes_type_arguments = |id: MethodId| {
            let declared = program.known_signature(id).map_or(0, |it| it.type_vars.len());
            among.type_arguments.is_empty() || declared == 0 || declared == among.type_arguments.len()
        };
        let may_apply =
            |id: &&MethodId| among.methods.len() == 1 || (self.may_take(**id, count) && takes_type_arguments(**id));
        among.methods.iter().filter(may_apply).map(|&id| self.candidate(id, among, span)).collect()
    }

    /// If the candidate applies, whether that takes a raw type for one with arguments.
    fn applies(
        &mut self,
        (candidate, has_rivals): (&Candidate, bool),
        operands: &[Operand],
        (context, spreads): (Context, bool),
        span: Span,
    ) -> Fallible<Option<bool>> {
        let (program, count) = (self.program, candidate.params.len());
        let is_variable = program.method(candidate.method).flags.contains(Flags::VARARGS);
        if !(if spreads { is_variable && count <= operands.len() + 1 } else { count == operands.len() }) {
            return Ok(None);
        }
        let mut solver = Solver::for_choosing(Bounds::new(program), !candidate.unknowns.is_empty());
        solver.bounds.introduce(&candidate.unknowns);
        let mut holds = context == Context::Lenient
            || (solver.bounds.bound(&candidate.unknowns)
                && candidate.given.iter().all(|it| solver.bounds.is_compatible(&it.0, &it.1)));
        for (at, operand) in operands.iter().enumerate() {
            if !holds {
                break;
            }
            holds = if context == Context::Lenient {
                self.constrain(operand, &program.erasure(formal(&candidate.plain, at, spreads)), context, &mut solver)?
            } else {
                self.constrain(operand, formal(&candidate.params, at, spreads), context, &mut solver)?
            };
        }
        let is_unchecked = solver.bounds.is_unchecked;
        holds = holds && (!has_rivals || solver.bounds.resolve_all(false));
        if solver.bounds.is_exhausted() {
            return Err(self.not_inferred(&program.show_method(candidate.method), span));
        }
        Ok(holds.then_some(is_unchecked))
    }

    /// The overload that the operands select, and whether the last of them go into an array.
    pub fn choose(&mut self, among: &Overloads, operands: &[Operand], span: Span) -> Fallible<(Candidate, bool)> {
        let program = self.program;
        if among.nearer > 0 && among.nearer < among.methods.len() {
            let named = Overloads { methods: among.methods[..among.nearer].to_vec(), ..among.clone() };
            match self.choose(&named, operands, span) {
                Err(problem) if problem.is_error() => {}
                chosen => return chosen,
            }
        }
        let candidates = self.candidates(among, operands.len(), span)?;
        for phase @ (context, spreads) in PHASES {
            let mut applicable = Vec::new();
            for candidate in &candidates {
                let found = self.applies((candidate, candidates.len() > 1), operands, phase, span)?;
                applicable.extend(found.map(|is_unchecked| (candidate, is_unchecked)));
            }
            let rivals: Vec<&Candidate> = applicable.iter().map(|it| it.0).collect();
            let Some(first) = rivals.first() else { continue };
            if context == Context::Lenient && !self.is_lenient() {
                return Err(self.not_inferred(&program.show_method(first.method), span));
            }
            let Some(best) = self.most_specific(&rivals, operands, spreads) else {
                let (first, second) = (program.show_method(first.method), program.show_method(rivals[1].method));
                let is_plain =
                    among.type_arguments.is_empty() && operands.iter().all(|it| matches!(it, Operand::Value(_)));
                return Err(if is_plain {
                    Problem::resolution(span, format!("this call could mean `{first}` or `{second}`"))
                } else {
                    Problem::unsupported(span, format!("choosing between `{first}` and `{second}` by inference"))
                });
            };
            let is_erased = applicable[best].1 && (among.made.is_none() || !among.inferred.is_empty());
            return Ok((Candidate { is_erased, ..rivals[best].clone() }, spreads));
        }
        // Java has been through a compiler, so where only type arguments are amiss, the fault may well lie here.
        let fits_erased = |candidate: &&Candidate| {
            let declared = program.known_signature(candidate.method).map_or(&[][..], |it| &it.params);
            let fits = |(operand, param): (&Operand, &Type)| matches!(operand, Operand::Value(it) if it.ty.is_reference() && program.is_erased_subtype(&it.ty, param));
            declared.len() == operands.len() && operands.iter().zip(declared).all(fits)
        };
        if let Some(candidate) = candidates.iter().find(fits_erased).filter(|_| !self.is_lenient()) {
            return Err(self.not_inferred(&program.show_method(candidate.method), span));
        }
        let given = operands.iter().map(|it| self.show_operand(it)).collect::<Vec<_>>().join(", ");
        if let Some(&id) = among.methods.iter().find(|it| program.is_framework_code(it.class)) {
            let name = program.show_method(id);
            return Err(Problem::unsupported(span, format!("an overload of `{name}` that takes ({given})")));
        }
        Err(Problem::resolution(
            span,
            match &candidates[..] {
                [only] => format!("`{}` does not take ({given})", program.show_method(only.method)),
                _ => format!("no overload takes ({given})"),
            },
        ))
    }

    fn show_operand(&self, operand: &Operand) -> String {
        match operand {
            Operand::Value(value) => self.program.show(&value.ty),
            Operand::Call(call) => self.program.show(&call.callee.result),
            Operand::Choice(choice) => {
                choice.arms.iter().map(|it| self.show_operand(it)).collect::<Vec<_>>().join(" or ")
            }
            Operand::Function(_) => "lambda".to_owned(),
        }
    }
}
