//! Making sequences, and the characters of strings.

use super::{Build, Op, Sym};
use crate::ir::{Arithmetic, BinaryOp, Constant, Prim, ValueOp};
use crate::model::Type;

/// A longer array of zeros is not spelled out when one of its elements is assigned.
const MAX_LISTED: i128 = 256;

impl Sym {
    pub fn element_type(&self) -> Type {
        if let Type::Seq(element) = &self.ty { (**element).clone() } else { Type::Null }
    }

    pub fn before_updates(&self) -> &Sym {
        if self.is(ValueOp::Update) { self.args[0].before_updates() } else { self }
    }

    fn is(&self, op: ValueOp) -> bool {
        self.op == Op::Value(op)
    }

    fn units(&self) -> Option<&[u16]> {
        match (&self.op, self.args.first().map(|it| &it.op)) {
            (Op::Text, Some(Op::Const(Constant::Text(units)))) => Some(units),
            _ => None,
        }
    }

    /// The element, if the sequence only repeats one.
    fn repeated(&self) -> Option<&Sym> {
        let once = self.args.first().filter(|it| self.is(ValueOp::Repeat) && it.is(ValueOp::List))?;
        if let [element] = &once.args[..] { Some(element) } else { None }
    }
}

/// Whether the index is the variable, give or take what does not depend on that.
fn is_shifted(index: &Sym, variable: &Sym) -> bool {
    match (&index.op, &index.args[..]) {
        (Op::Binary(BinaryOp::Add | BinaryOp::Sub, Arithmetic::Mathematical), [a, b]) if !b.mentions(variable) => {
            is_shifted(a, variable)
        }
        (Op::Binary(BinaryOp::Add, Arithmetic::Mathematical), [a, b]) => {
            !a.mentions(variable) && is_shifted(b, variable)
        }
        _ => index == variable,
    }
}

impl Build<'_> {
    pub fn text(self, string: &Sym) -> Sym {
        self.through_choice(string, &|it| match it.op {
            Op::StringOf => it.args[0].clone(),
            _ => self.node(Op::Text, vec![it.clone()], Type::text()),
        })
    }

    pub fn string_of(self, text: &Sym) -> Sym {
        self.node(Op::StringOf, vec![text.clone()], self.program().string())
    }

    pub fn list(self, elements: Vec<Sym>, element: &Type) -> Sym {
        self.node(Op::Value(ValueOp::List), elements, Type::Seq(Box::new(element.clone())))
    }

    pub fn repeat(self, element: &Sym, ty: &Type, count: &Sym) -> Sym {
        let once = self.list(vec![element.clone()], ty);
        match count.as_int() {
            Some(0) => self.list(Vec::new(), ty),
            _ => self.node(Op::Value(ValueOp::Repeat), vec![once.clone(), count.clone()], once.ty.clone()),
        }
    }

    /// As it is before the call. Arrays of all kinds of objects share one length.
    pub fn array_length(self, array: &Sym, element: &Type) -> Sym {
        let element = if element.is_reference() { self.program().object() } else { element.clone() };
        self.node(Op::Length(element), vec![array.clone()], Type::INT)
    }

    pub fn contents(self, array: &Sym, element: &Type) -> Sym {
        let fallback = if element.is_reference() { self.program().object() } else { element.clone() };
        let element = array.ty.element().cloned().unwrap_or(fallback);
        self.node(Op::Contents, vec![array.clone()], Type::Seq(Box::new(element)))
    }

    pub fn len(self, sequence: &Sym) -> Sym {
        let args = &sequence.args;
        match &sequence.op {
            _ if let Some(units) = sequence.units() => self.int(units.len() as i64),
            Op::Contents => self.array_length(&args[0], &sequence.element_type()),
            Op::Value(ValueOp::List) => self.int(args.len() as i64),
            Op::Value(ValueOp::Concat) if sequence.size < 60 => self.plus(&self.len(&args[0]), &self.len(&args[1])),
            Op::Value(ValueOp::InsertAt) => self.plus(&self.len(&args[0]), &self.int(1)),
            Op::Value(ValueOp::Slice) => self.fitted(&self.minus(&args[2], &args[1])),
            Op::Value(ValueOp::Update | ValueOp::Reversed | ValueOp::Sorted) | Op::Mapped => self.len(&args[0]),
            Op::Value(ValueOp::Repeat) if sequence.repeated().is_some() => args[1].clone(),
            Op::Choice if sequence.size < 60 => self.choice(&args[0], &self.len(&args[1]), &self.len(&args[2])),
            _ => self.node(Op::Value(ValueOp::Length), vec![sequence.clone()], Type::INT),
        }
    }

    pub fn at(self, sequence: &Sym, index: &Sym) -> Sym {
        let (args, position) = (&sequence.args, index.as_int().and_then(|it| usize::try_from(it).ok()));
        match &sequence.op {
            _ if let Some(element) = sequence.repeated() => element.clone(),
            _ if let Some(&unit) = sequence.units().zip(position).and_then(|it| it.0.get(it.1)) => {
                self.constant(Constant::Int(unit.into()), &Type::Prim(Prim::Char))
            }
            Op::Value(ValueOp::List) if let Some(element) = position.and_then(|it| args.get(it)) => element.clone(),
            Op::Value(ValueOp::Update | ValueOp::InsertAt) if args[1] == *index => args[2].clone(),
            Op::Value(ValueOp::Concat) if let Some((_, element)) = self.added(sequence).filter(|it| it.0 == *index) => {
                element
            }
            Op::Value(ValueOp::Update) if self.eq(&args[1], index).is_false() => self.at(&args[0], index),
            Op::Mapped => {
                let [is_changed, value] = [&args[2], &args[3]].map(|it| self.with(it, &args[1], index));
                self.choice(&is_changed, &value, &self.at(&args[0], index))
            }
            Op::Choice if !sequence.is_writable() && sequence.size < super::logic::LARGE => {
                self.choice(&args[0], &self.at(&args[1], index), &self.at(&args[2], index))
            }
            _ => self.node(Op::Value(ValueOp::At), vec![sequence.clone(), index.clone()], sequence.element_type()),
        }
    }

    /// The index and the element, if the sequence is another with one object put into it.
    pub fn added(self, sequence: &Sym) -> Option<(Sym, Sym)> {
        let single = |it: &Sym| it.args.first().filter(|_| it.is(ValueOp::List) && it.args.len() == 1).cloned();
        let found = match (&sequence.op, &sequence.args[..]) {
            (Op::Value(ValueOp::Update | ValueOp::InsertAt), [_, index, element]) => (index.clone(), element.clone()),
            (Op::Value(ValueOp::Concat), [rest, last]) if let Some(element) = single(last) => (self.len(rest), element),
            (Op::Value(ValueOp::Concat), [first, _]) => (self.int(0), single(first)?),
            _ => (self.int(0), single(sequence)?),
        };
        found.1.ty.is_reference().then_some(found)
    }

    /// Such a sequence with another element there, and with `change` made to its other operands.
    pub fn with_added(self, sequence: &Sym, element: &Sym, change: &mut dyn FnMut(&Sym) -> Sym) -> Sym {
        let is_single = |it: &Sym| it.is(ValueOp::List) && it.args.len() == 1;
        let at = match &sequence.args[..] {
            [_, last] if !is_single(last) => 0,
            all => all.len() - 1,
        };
        let operand = |(own, it): (usize, &Sym)| match own == at {
            true if sequence.is(ValueOp::Concat) => self.with_added(it, element, &mut Sym::clone),
            true => element.clone(),
            false => change(it),
        };
        self.node(sequence.op.clone(), sequence.args.iter().enumerate().map(operand).collect(), sequence.ty.clone())
    }

    pub fn update(self, sequence: &Sym, index: &Sym, value: &Sym) -> Sym {
        let listed = match (sequence.repeated(), self.len(sequence).as_int()) {
            (Some(element), Some(count @ 0..=MAX_LISTED)) => Some(vec![element.clone(); count as usize]),
            _ => sequence.is(ValueOp::List).then(|| sequence.args.clone()),
        };
        if let (Some(mut elements), Some(position)) = (listed, index.as_int())
            && let Some(element) = usize::try_from(position).ok().and_then(|it| elements.get_mut(it))
        {
            *element = value.clone();
            return self.list(elements, &sequence.element_type());
        }
        self.node(Op::Value(ValueOp::Update), vec![sequence.clone(), index.clone(), value.clone()], sequence.ty.clone())
    }

    pub fn slice(self, sequence: &Sym, from: &Sym, to: &Sym) -> Sym {
        if from == to {
            self.list(Vec::new(), &sequence.element_type())
        } else if from.as_int() == Some(0) && *to == self.len(sequence) {
            sequence.clone()
        } else if let Some(element) = sequence.repeated() {
            self.repeat(element, &sequence.element_type(), &self.minus(to, from))
        } else {
            self.node(Op::Value(ValueOp::Slice), vec![sequence.clone(), from.clone(), to.clone()], sequence.ty.clone())
        }
    }

    pub fn concat(self, a: &Sym, b: &Sym) -> Sym {
        let is_empty = |it: &Sym| (it.is(ValueOp::List) && it.args.is_empty()) || it.units() == Some(&[]);
        if is_empty(a) || is_empty(b) {
            return if is_empty(b) { a.clone() } else { b.clone() };
        }
        self.node(Op::Value(ValueOp::Concat), vec![a.clone(), b.clone()], a.ty.clone())
    }

    /// The sequence with `part` in place of the elements from one index up to another.
    pub fn splice(self, sequence: &Sym, from: &Sym, to: &Sym, part: &Sym) -> Sym {
        let before = self.slice(sequence, &self.int(0), from);
        self.concat(&self.concat(&before, part), &self.slice(sequence, to, &self.len(sequence)))
    }

    /// The sequence with `value` at each index from `from` up to `to`, for which `variable` stands.
    pub fn mapped(self, sequence: &Sym, variable: &Sym, [from, to]: [&Sym; 2], value: &Sym) -> Sym {
        if !value.mentions(variable) {
            return self.splice(
                sequence,
                from,
                to,
                &self.repeat(value, &sequence.element_type(), &self.minus(to, from)),
            );
        }
        if let (true, [source, index]) = (value.is(ValueOp::At), &value.args[..])
            && is_shifted(index, variable)
            && !source.mentions(variable)
        {
            let [first, end] = [from, to].map(|it| self.with(index, variable, it));
            return self.splice(sequence, from, to, &self.slice(source, &first, &end));
        }
        let range = self.and(&self.le(from, variable), &self.lt(variable, to));
        self.node(Op::Mapped, vec![sequence.clone(), variable.clone(), range, value.clone()], sequence.ty.clone())
    }

    pub fn value(self, op: ValueOp, args: Vec<Sym>, ty: &Type) -> Sym {
        match (op, &args[..]) {
            (ValueOp::Length, [sequence]) => self.len(sequence),
            (ValueOp::At, [sequence, index]) => self.at(sequence, index),
            (ValueOp::Update, [sequence, index, value]) => self.update(sequence, index, value),
            (ValueOp::Slice, [sequence, from, to]) => self.slice(sequence, from, to),
            (ValueOp::Concat, [a, b]) => self.concat(a, b),
            (ValueOp::ElementType, [class]) if let Op::Class(Type::Array(element)) = &class.op => self.class(element),
            _ => self.node(Op::Value(op), args, self.program().erasure(ty)),
        }
    }
}
