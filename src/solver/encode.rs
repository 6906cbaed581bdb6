//! Terms as SMT-LIB text.
//!
//! Sequences and maps become uninterpreted sorts with functions that read them. Whatever the
//! encoding cannot say is left unknown, so `unsat` can always be trusted.

use std::fmt::Write;

use rustc_hash::{FxHashMap, FxHashSet};

use super::{Precision, coarse};
use crate::term::{Node, Op, Range, Sort, Term, Terms, Width};

/// A read of a list at an unknown index is a tree of choices, over which Z3 spends long before it counts any work.
const EXTRA_PER_CHOICE: u64 = 2;
/// From about this many terms on, each unit of `rlimit` takes ever longer.
const LARGE: u64 = 11_000;
const SHORT_TABLE: usize = 8;
const MAX_SHIFTS: usize = 2;
/// Over more divisions than this, Z3's usual arithmetic may make cuts for minutes, and count none of that work.
const MAX_QUOTIENTS: usize = 4;
/// Measured on the proofs of `Math`: between floats and reals, a unit of `rlimit` takes at least this many times as long.
const REAL_WEIGHT: u64 = 10;
/// Room for any object's number, and for a sum of a few `long`s.
const ARGUMENT_BITS: u32 = 72;

pub struct Query {
    pub script: String,
    pub command: String,
    pub shown: Vec<Option<String>>,
    /// No operation was left unknown for the sake of speed.
    pub is_exact: bool,
    /// How much slower than usual Z3 goes through its `rlimit` here.
    pub weight: u64,
    pub size: u64,
}

#[derive(Debug)]
pub enum Refusal {
    TooLarge,
    Other(String),
}

impl From<String> for Refusal {
    fn from(reason: String) -> Refusal {
        Refusal::Other(reason)
    }
}

pub(super) struct Encoder<'t> {
    pub terms: &'t mut Terms,
    /// Integers are bit-vectors, each as wide as its range needs. Otherwise they are unbounded.
    pub uses_bits: bool,
    pub precision: Precision,
    is_exact: bool,
    script: String,
    /// The `let`s around the one assertion, and how many there are. Z3 takes quadratic time over `define-fun`.
    lets: (String, usize),
    conjuncts: String,
    declared: FxHashSet<String>,
    names: FxHashMap<Term, String>,
    /// Terms that are encoded as another, and what else is known of them.
    expansions: FxHashMap<Term, Term>,
    /// For each quantifier being written, the `let`s of its body and the terms they name.
    scopes: Vec<(String, FxHashMap<Term, String>)>,
}

/// Gives up on a query of more than `room` terms.
pub fn encode(
    terms: &mut Terms,
    assertions: &[Term],
    shown: &[Term],
    precision: Precision,
    room: u64,
) -> Result<Query, Refusal> {
    let is_scalar =
        |terms: &Terms, term| !matches!(terms.sort(term), Sort::Seq(_) | Sort::Map(..)) && !terms.is_open(term);
    let mut encoder = Encoder {
        terms,
        uses_bits: false,
        precision,
        is_exact: !precision.is_coarse(),
        script: String::new(),
        lets: Default::default(),
        conjuncts: String::new(),
        declared: FxHashSet::default(),
        names: FxHashMap::default(),
        expansions: FxHashMap::default(),
        scopes: Vec::new(),
    };
    let links = if precision == Precision::Congruent { coarse::links(encoder.terms, assertions) } else { Vec::new() };
    let scalars = shown.iter().copied().filter(|&term| is_scalar(encoder.terms, term));
    let scalars = scalars.chain(links.iter().flat_map(|it| [it.sufficient, it.necessary]));
    let survey = encoder.survey(assertions.iter().copied().chain(scalars.collect::<Vec<_>>()).collect(), room)?;
    // A few shifts are easy divisions, and many are a job for bits, unless there are products too.
    let prefers_bits = survey.shifts > MAX_SHIFTS && !survey.is_nonlinear && !survey.has_quantifier;
    let needs_integers = survey.needs_integers || precision.is_linear() || precision == Precision::Nonlinear;
    encoder.uses_bits = (survey.wants_bits || prefers_bits) && !needs_integers;
    for &assertion in assertions {
        let text = encoder.text(assertion)?;
        encoder.assert(&text);
    }
    for coarse::Link { values: [a, b], sufficient, necessary } in links {
        let [sufficient, necessary, a, b] = [sufficient, necessary, a, b].map(|it| encoder.text(it));
        let lemma = format!("(ite (= {} {}) {} (not {}))", a?, b?, necessary?, sufficient?);
        encoder.assert(&lemma);
    }
    let shown = shown.iter().map(|&term| is_scalar(encoder.terms, term).then(|| encoder.export(term)).transpose());
    let shown = shown.collect::<Result<_, String>>()?;
    let (lets, count) = &encoder.lets;
    let size = *count as u64;
    let _ = writeln!(encoder.script, "(assert\n{lets}(and true{}){})", encoder.conjuncts, ")".repeat(*count));
    let divides_often = survey.quotients > MAX_QUOTIENTS;
    let command = match encoder.uses_bits || survey.wants_bits || survey.is_nonlinear || divides_often {
        _ if precision.is_coarse() => "(check-sat-using (using-params smt :arith.solver 2))".to_owned(),
        _ if precision == Precision::Nonlinear || (precision.is_linear() && !divides_often) => "(check-sat)".to_owned(),
        true => format!(
            "(check-sat-using (then simplify propagate-values solve-eqs (if is-qfbv qfbv (if is-qffp qffp (using-params smt :arith.solver 2 :relevancy {})))))",
            if survey.has_quantifier { 2 } else { 0 }
        ),
        false => "(check-sat)".to_owned(),
    };
    Ok(Query {
        script: encoder.script,
        command,
        shown,
        is_exact: encoder.is_exact,
        weight: if survey.crosses_reals && !precision.is_coarse() { REAL_WEIGHT.max(size / 4) } else { 1 }
            + survey.float_products
            + if encoder.uses_bits { (survey.shifts / (MAX_SHIFTS + 1)).min(3) as u64 } else { 0 }
            + (size / LARGE).pow(2),
        size,
    })
}

#[derive(Default)]
struct Survey {
    wants_bits: bool,
    needs_integers: bool,
    is_nonlinear: bool,
    has_quantifier: bool,
    shifts: usize,
    quotients: usize,
    crosses_reals: bool,
    /// Each becomes a large circuit, which Z3 builds without counting the work.
    float_products: u64,
}

/// Whether Z3 may take long over the operation, whatever else the query holds.
fn is_hard(terms: &Terms, op: Op, a: Term, b: Term) -> bool {
    match op {
        Op::Mul => terms.as_int(a).is_none() && terms.as_int(b).is_none(),
        Op::Div | Op::Rem => terms.as_int(b).is_none(),
        _ => matches!(op, Op::FloatMul | Op::FloatDiv | Op::RealDiv),
    }
}

impl Encoder<'_> {
    /// Finds which theories the query needs, and spells out what only the term layer understands.
    fn survey(&mut self, mut pending: Vec<Term>, room: u64) -> Result<Survey, Refusal> {
        let (mut survey, mut seen, mut size) = (Survey::default(), FxHashSet::default(), 0);
        let is_coarse = self.precision.is_coarse();
        while let Some(term) = pending.pop() {
            if !seen.insert(term) {
                continue;
            }
            let terms = &mut *self.terms;
            survey.needs_integers |= match terms.sort(term) {
                Sort::Int(_) => !terms.range(term).is_bounded(),
                sort => sort == Sort::Real,
            };
            let Some((op, [a, b, _])) = terms.op(term) else {
                pending.extend(if terms.as_list(term).is_some() { Vec::new() } else { terms.children(term) });
                continue;
            };
            if is_coarse && op == Op::Forall {
                continue;
            }
            let choices = terms.as_list(a).filter(|_| op == Op::At).map_or(0, |it| it.changes(terms.range(b)) as u64);
            size += 1 + choices * EXTRA_PER_CHOICE;
            if size > room {
                return Err(Refusal::TooLarge);
            }
            survey.wants_bits |= match op {
                Op::Shl | Op::Shr => terms.as_int(b).is_none(),
                Op::ToFloat | Op::ToDouble => matches!(terms.sort(a), Sort::Int(_)),
                _ => matches!(
                    op,
                    Op::BitAnd | Op::BitOr | Op::BitXor | Op::Truncate(_) | Op::FloatLt | Op::FloatLe | Op::FloatEq
                ),
            };
            survey.is_nonlinear |= !self.precision.is_relaxed() && is_hard(terms, op, a, b);
            survey.has_quantifier |= op == Op::Forall;
            survey.crosses_reals |= match op {
                Op::ToReal => matches!(terms.sort(a), Sort::Float | Sort::Double),
                Op::ToFloat | Op::ToDouble | Op::Truncate(_) => terms.sort(a) == Sort::Real,
                _ => false,
            };

            survey.float_products +=
                u64::from(!self.precision.is_relaxed() && matches!(op, Op::FloatMul | Op::FloatDiv));
            survey.shifts += usize::from(op == Op::Shr);
            survey.quotients += usize::from(matches!(op, Op::Div | Op::Rem) && terms.as_int(b).is_some());
            let expansion = match (op, terms.sort(a)) {
                (Op::Eq, Sort::Seq(_) | Sort::Map(..)) if is_coarse => None,
                (Op::Eq, Sort::Seq(_)) => Some(terms.seq_eq_by_elements(a, b)),
                (Op::Eq, Sort::Map(..)) => Some(terms.map_eq_by_entries(a, b)),
                (Op::At, _) if terms.as_list(a).is_some_and(|list| !list.is_empty()) => Some(terms.select(a, b)),
                _ => None,
            };
            self.expansions.extend(expansion.map(|expansion| (term, expansion)));
            pending.extend(expansion);
            pending.extend(self.terms.children(term));
        }
        Ok(survey)
    }

    pub fn assert(&mut self, text: &str) {
        let _ = write!(self.conjuncts, "\n {text}");
    }

    /// A name for the term's value that lasts beyond the assertion.
    fn export(&mut self, term: Term) -> Result<String, String> {
        let (name, sort, text) = (format!("s{}", term.number()), self.own_sort(term), self.text(term)?);
        self.declare(&name, || format!("(declare-const {name} {sort})"));
        self.assert(&format!("(= {name} {text})"));
        Ok(name)
    }

    fn declare(&mut self, name: &str, declaration: impl FnOnce() -> String) {
        if self.declared.insert(name.to_owned()) {
            let _ = writeln!(self.script, "{}", declaration());
        }
    }

    /// The sort of an unknown that holds any value of `sort`.
    fn sort_name(&mut self, sort: Sort, range: Range) -> String {
        let name = match sort {
            Sort::Bool => return "Bool".to_owned(),
            Sort::Int(_) | Sort::Ref if self.uses_bits => return format!("(_ BitVec {})", range.bits()),
            Sort::Int(_) | Sort::Ref => return "Int".to_owned(),
            Sort::Float | Sort::Double if self.precision.is_coarse() => return "Int".to_owned(),
            Sort::Float => return "Float32".to_owned(),
            Sort::Double => return "Float64".to_owned(),
            Sort::Real => return "Real".to_owned(),
            Sort::Seq(element) => format!("Seq{}", element.0),
            Sort::Map(key, value) => format!("Map{}_{}", key.0, value.0),
        };
        self.declare(&name, || format!("(declare-sort {name} 0)"));
        name
    }

    fn own_sort(&mut self, term: Term) -> String {
        self.sort_name(self.terms.sort(term), self.terms.range(term))
    }

    pub fn text(&mut self, term: Term) -> Result<String, String> {
        let is_open = self.terms.is_open(term);
        let known =
            if is_open { self.scopes.last().and_then(|scope| scope.1.get(&term)) } else { self.names.get(&term) };
        if let Some(name) = known {
            return Ok(name.clone());
        }
        let name = format!("t{}", term.number());
        let definition = match self.terms.node(term) {
            Node::Bool(value) => return Ok(value.to_string()),
            Node::Bound(level, ..) => return Ok(format!("b{level}")),
            Node::Int(_) | Node::Big(_) | Node::Real(_) | Node::Ref(_) | Node::Float(..) => {
                return Ok(self.literal(term));
            }
            Node::App(func, arguments) => Some(self.uninterpreted(term, &format!("f{}", func.0), &arguments)?),
            Node::Op(op, operands) => self.operation(term, op, operands)?,
            Node::Var(_) | Node::List(_) | Node::EmptyMap(_) => None,
        };
        match (definition, self.scopes.last_mut().filter(|_| is_open)) {
            (Some(definition), Some((lets, names))) => {
                let _ = write!(lets, "(let (({name} {definition})) ");
                names.insert(term, name.clone());
                return Ok(name);
            }
            _ if is_open => return Err("a quantifier ranges over a sequence that Z3 cannot be given".to_owned()),
            (definition, _) => {
                let sort = self.own_sort(term);
                self.lets.1 += usize::from(definition.is_some());
                let _ = match &definition {
                    Some(definition) => writeln!(self.lets.0, "(let (({name} {definition}))"),
                    None => writeln!(self.script, "(declare-const {name} {sort})"),
                };
                if let Some(bounds) = self.within(&name, term, self.terms.range(term)).filter(|_| definition.is_none())
                {
                    self.assert(&bounds);
                }
            }
        }
        self.names.insert(term, name.clone());
        Ok(name)
    }

    /// `None` leaves the value unknown.
    fn operation(&mut self, term: Term, op: Op, [a, b, c]: [Term; 3]) -> Result<Option<String>, String> {
        if let Some(&expansion) = self.expansions.get(&term) {
            // Most goals need only that a table gives equal entries at equal places.
            if op == Op::At
                && self.precision.is_linear()
                && self.terms.as_list(a).is_some_and(|it| it.len() > SHORT_TABLE)
            {
                self.is_exact = false;
                return self.uninterpreted(term, &format!("table{}", a.number()), &[b]).map(Some);
            }
            let text = self.like(expansion, term)?;
            // Equal values must also be equal as arguments of a function.
            let is_unknown = |it| {
                matches!(
                    self.terms.node(it),
                    Node::Var(_) | Node::App(..) | Node::List(_) | Node::Op(Op::At | Op::Get, _)
                )
            };
            if op == Op::Eq && !self.terms.is_open(term) && is_unknown(a) && is_unknown(b) {
                let same = format!("(=> {text} (= {} {}))", self.text(a)?, self.text(b)?);
                self.assert(&same);
            }
            return Ok(Some(text));
        }
        let reader = |name: &str, sort| match sort {
            Sort::Seq(element) => format!("{name}{}", element.0),
            Sort::Map(key, value) => format!("{name}{}_{}", key.0, value.0),
            other => format!("{name}{other:?}"),
        };
        if self.precision.is_coarse()
            && let Some(text) = self.coarse(term, op, a, b)?
        {
            return Ok(Some(text));
        }
        let is_bitwise = matches!(op, Op::BitAnd | Op::BitOr | Op::BitXor) && !self.uses_bits;
        if self.precision.is_relaxed()
            && (is_bitwise || is_hard(self.terms, op, a, b))
            && let Some(text) = self.relaxed(term, op, a, b)?
        {
            return Ok(Some(text));
        }
        let sort = self.terms.sort(a);
        Ok(Some(match op {
            Op::Not => format!("(not {})", self.text(a)?),
            Op::And => format!("(and {} {})", self.text(a)?, self.text(b)?),
            Op::Or => format!("(or {} {})", self.text(a)?, self.text(b)?),
            Op::Ite => format!("(ite {} {} {})", self.text(a)?, self.like(b, term)?, self.like(c, term)?),
            Op::Forall if self.precision.is_coarse() => return Ok(None),
            Op::Forall => self.quantifier(a, b)?,
            Op::Len | Op::Size => self.uninterpreted(term, &reader("size", sort), &[a])?,
            Op::At | Op::Get => self.uninterpreted(term, &reader("get", sort), &[a, b])?,
            Op::Has => self.uninterpreted(term, &reader("has", sort), &[a, b])?,
            // SMT-LIB's remainder rounds to nearest, and Java's toward zero.
            Op::FloatRem => self.uninterpreted(term, &reader("rem", sort), &[a, b])?,
            Op::Slice
            | Op::Concat
            | Op::Update
            | Op::Fill(_)
            | Op::Put
            | Op::Remove
            | Op::Union
            | Op::Intersect
            | Op::Subtract => return Ok(None),
            _ => self.arithmetic(term, op, a, b)?,
        }))
    }

    /// The operation as a function of which next to nothing is known. `None` if its result is too wide for one.
    fn relaxed(&mut self, term: Term, op: Op, a: Term, b: Term) -> Result<Option<String>, String> {
        let sort = self.terms.sort(term);
        let is_number = matches!(sort, Sort::Int(_));
        self.is_exact = false;
        if self.uses_bits && is_number && [term, a, b].iter().any(|&it| self.terms.range(it).bits() > ARGUMENT_BITS) {
            return Ok((!self.terms.is_open(term)).then(|| {
                let (name, sort) = (format!("u{}", term.number()), self.own_sort(term));
                self.declare(&name, || format!("(declare-const {name} {sort})"));
                name
            }));
        }
        let text = self.uninterpreted(
            term,
            &format!("{op:?}{}", if is_number { String::new() } else { format!("{sort:?}") }),
            &[a, b],
        )?;
        if matches!(op, Op::Div | Op::Rem) && !self.uses_bits && !self.terms.is_open(term) {
            let (x, y) = (self.text(a)?, self.text(b)?);
            self.assert(&match op {
                Op::Div => format!("(=> (> {y} 1) (ite (>= {x} 0) (<= 0 (* 2 {text}) {x}) (<= {x} (* 2 {text}) 0)))"),
                _ => format!("(=> (> {y} 0) (ite (>= {x} 0) (<= 0 {text} (- {y} 1)) (<= (- 1 {y}) {text} 0)))"),
            });
        }
        Ok(Some(text))
    }

    fn quantifier(&mut self, variable: Term, body: Term) -> Result<String, String> {
        let (name, sort) = (self.text(variable)?, self.own_sort(variable));
        self.scopes.push(Default::default());
        let body = self.text(body);
        let (lets, names) = self.scopes.pop().unwrap_or_default();
        let body = format!("{lets}{}{}", body?, ")".repeat(names.len()));
        Ok(match self.within(&name, variable, self.terms.range(variable)) {
            Some(bounds) => format!("(forall (({name} {sort})) (=> {bounds} {body}))"),
            None => format!("(forall (({name} {sort})) {body})"),
        })
    }

    /// An application of a function about which only the range of each result is known.
    pub fn uninterpreted(&mut self, term: Term, function: &str, arguments: &[Term]) -> Result<String, String> {
        let (sort, range) = (self.terms.sort(term), self.terms.range(term));
        let widest = |sort| match sort {
            Sort::Int(width) if width.range().is_bounded() => width.range(),
            _ => Width::Signed(ARGUMENT_BITS as u8).range(),
        };
        let any = widest(Sort::Ref);
        let (mut sorts, mut texts) = (Vec::new(), Vec::new());
        for &argument in arguments {
            if self.uses_bits
                && matches!(self.terms.sort(argument), Sort::Int(_))
                && !self.terms.range(argument).within(any)
            {
                return Err("an argument is too wide for a query about bits".to_owned());
            }
            sorts.push(self.sort_name(self.terms.sort(argument), any));
            texts.push(self.resized(argument, any.bits())?);
        }
        let result = self.sort_name(sort, widest(sort));
        self.declare(function, || format!("(declare-fun {function} ({}) {result})", sorts.join(" ")));
        let raw = if texts.is_empty() { function.to_owned() } else { format!("({function} {})", texts.join(" ")) };
        let Some(bounds) = self.within_at(&raw, sort, widest(sort).bits(), range) else { return Ok(raw) };
        let value = self.resize(&raw, widest(sort).bits(), range.bits());
        if !self.terms.is_open(term) {
            self.assert(&bounds);
            return Ok(value);
        }
        // Under a quantifier, forcing the value into its range saves an axiom that Z3 would have to model.
        let fallback = self.number(0.clamp(range.lo, range.hi), range.bits());
        Ok(format!("(ite {bounds} {value} {fallback})"))
    }
}
