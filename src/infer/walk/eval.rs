//! Expressions, of the source and of its callees' specs alike.

use super::{Closure, Key, Walk, Walker};
use crate::infer::sym::{Op, Sym};
use crate::ir::{Arithmetic, BinaryOp, Constant, Expr, ExprKind, Prim, Quantified, ValueOp};
use crate::model::Type;

/// The sequence, if the expression is `sequence[*]`.
pub(super) fn as_whole(expr: &Expr) -> Option<&Expr> {
    let ExprKind::Value(ValueOp::Slice, operands) = &expr.kind else { return None };
    let is_length = matches!(&operands[2].kind, ExprKind::Value(ValueOp::Length, of) if of[0].span == operands[0].span);
    (is_length && operands[1].constant() == Some(&Constant::Int(0))).then(|| &operands[0])
}

impl<'a> Walker<'a> {
    pub(super) fn eval_all(&mut self, all: &'a [Expr]) -> Walk<Vec<Sym>> {
        all.iter().map(|it| self.eval(it)).collect()
    }

    pub(super) fn object_of(&mut self, object: Option<&'a Expr>) -> Walk<Sym> {
        object.map_or(Ok(self.build.null()), |it| self.eval(it))
    }

    pub(super) fn eval(&mut self, expr: &'a Expr) -> Walk<Sym> {
        self.spend(expr.span)?;
        let (build, ty) = (self.build, self.program.erasure(&expr.ty));
        Ok(match &expr.kind {
            ExprKind::Const(value) => build.constant(value.clone(), &ty),
            ExprKind::Local(slot) => match self.state.locals.get(*slot as usize).cloned().flatten() {
                Some(value) => self.recalled(value),
                None => build.unknown(&ty, false),
            },
            ExprKind::This => self.this().unwrap_or_else(|| build.unknown(&ty, true)),
            ExprKind::Field(object, field) => {
                let target = self.object_of(object.as_deref())?;
                if object.is_some() {
                    self.non_null(&target)?;
                }
                self.read_field(&target, *field)?
            }
            ExprKind::Element(array, index) => {
                let (array, index) = (self.eval(array)?, self.eval(index)?);
                self.check_index(&array, &index, &ty)?;
                build.at(&self.read(&array, &self.contents_key(&ty)), &index)
            }
            ExprKind::Length(array) => {
                let (value, element) = (self.eval(array)?, self.element_of(&array.ty));
                self.non_null(&value)?;
                self.length(&value, &element)
            }
            ExprKind::SetLocal(slot, value) => {
                let value = self.eval(value)?;
                if let Some(name) = self.frame.own.and_then(|it| it.name_of(*slot)) {
                    self.names.entry(value.clone()).or_insert_with(|| name.clone());
                }
                self.state.locals[*slot as usize] = Some(value.clone());
                value
            }
            ExprKind::SetField(object, field, value) => {
                let (target, value) = (self.object_of(object.as_deref())?, self.eval(value)?);
                if object.is_some() {
                    self.non_null(&target)?;
                }
                self.write_field(&target, *field, &value).map(|()| value)?
            }
            ExprKind::SetElement(array, index, value) => self.set_element(array, index, value)?,
            ExprKind::After(first, value) => self.exec(first).and_then(|()| self.eval(value))?,
            ExprKind::Not(value) => build.not(&self.eval(value)?),
            ExprKind::Negate(value, arithmetic) => build.negate(&self.eval(value)?, *arithmetic),
            ExprKind::Binary(op, a, b, arithmetic) => {
                let (a, b) = (self.eval(a)?, self.eval(b)?);
                self.binary(*op, &a, &b, &ty, *arithmetic)?
            }
            ExprKind::Conditional(test, then, otherwise) => {
                let test = self.eval(test)?;
                self.branch(&test, |it| it.eval(then), |it| it.eval(otherwise))?
            }
            // JML's integers are unbounded anyway.
            ExprKind::Convert(value) if ty == Type::BIGINT && value.ty.prim().is_some_and(Prim::is_integral) => {
                self.eval(value)?
            }
            ExprKind::Convert(value) if ty.prim().is_none() => match self.eval(value)? {
                letter if letter.ty.prim().is_some() => build.list(vec![letter], &Type::Prim(Prim::Char)),
                text if self.program.is_string(&ty) && text.ty.is_value() => build.string_of(&text),
                other => other,
            },
            ExprKind::Convert(value) => build.convert(&self.eval(value)?, ty.prim().unwrap_or(Prim::Int)),
            ExprKind::Fit(value) => build.fitted(&self.eval(value)?),
            ExprKind::Box(value) => build.boxed(&self.eval(value)?),
            ExprKind::Unbox(value) => {
                let value = self.eval(value)?;
                self.non_null(&value)?;
                build.unboxed(&value, ty.prim().unwrap_or(Prim::Int))
            }
            ExprKind::Cast(value, to) | ExprKind::ErasureCast(value, to) => {
                let value = self.eval(value)?;
                let fits = build.or(&build.not(&build.exists(&value)), &self.instance_of(&value, to));
                self.check(&fits, "ClassCastException").map(|()| value)?
            }
            ExprKind::NonNull(value) | ExprKind::EnumKey(value) => {
                let value = self.eval(value)?;
                self.non_null(&value).map(|()| value)?
            }
            ExprKind::InstanceOf(value, class) => {
                let value = self.eval(value)?;
                self.instance_of(&value, class)
            }
            ExprKind::Concat(parts) => {
                let mut text = build.list(Vec::new(), &Type::Prim(Prim::Char));
                for part in parts {
                    let value = self.eval(part)?;
                    text = build.concat(&text, &self.string_form(&value, &self.program.erasure(&part.ty))?);
                }
                build.string_of(&text)
            }
            ExprKind::Call(call) => self.call(call)?,
            ExprKind::New(class, construction) => self.create(*class, construction)?,
            ExprKind::Construct(construction) => {
                let (arguments, this) = (self.eval_all(&construction.arguments)?, self.this().ok_or(super::Ended)?);
                self.construct(construction.constructor, &this, arguments).map(|()| self.void())?
            }
            ExprKind::NewArray(array, lengths) if lengths.len() == 1 => {
                let length = self.eval(&lengths[0])?;
                self.zeros(array, &length)?
            }
            ExprKind::ArrayOf(array, elements) => {
                let elements = self.eval_all(elements)?;
                let (length, contents) =
                    (build.int(elements.len() as i64), build.list(elements.clone(), &self.element_of(array)));
                let made = self.new_array(array, &length, contents);
                let elements = elements.iter().map(|it| self.as_operand(it)).collect();
                self.state.heap.set(&made, Key::Origin, build.node(Op::ArrayOf, elements, array.clone()));
                made
            }
            ExprKind::CloneArray(original) => {
                let (array, element) = (self.eval(original)?, self.element_of(&original.ty));
                self.non_null(&array)?;
                let (length, contents) =
                    (self.length(&array, &element), self.read(&array, &self.contents_key(&element)));
                let (copy, class) = (self.new_array(&original.ty, &length, contents), self.type_of(&array));
                self.state.heap.set(&copy, Key::Class, class);
                copy
            }
            ExprKind::Lambda(lambda) => {
                let object = build.unknown(&ty, true);
                self.closures
                    .insert(object.clone(), Closure { lambda, locals: self.state.locals.clone(), this: self.this() });
                object
            }
            ExprKind::ClassLiteral(class) => build.class(class),
            ExprKind::Old(value) => self.earlier(value)?,
            ExprKind::TypeOf(value) => {
                let value = self.eval(value)?;
                self.type_of(&value)
            }
            ExprKind::Defined(value) => {
                let value = self.eval(value)?;
                self.defined(&value)
            }
            ExprKind::Subtype(a, b) => {
                let (a, b) = (self.eval(a)?, self.eval(b)?);
                self.subtype(&a, &b)
            }
            ExprKind::Identical(a, b) => build.holds(&self.eval(a)?, &self.eval(b)?),
            ExprKind::Quantified(it) => self.quantified(it, &ty)?,
            ExprKind::Value(..) if let Some(whole) = as_whole(expr) => self.eval(whole)?,
            ExprKind::Value(ValueOp::Text, operands) => build.text(&self.eval(&operands[0])?),
            ExprKind::Value(ValueOp::Contents, operands) => {
                let array = self.eval(&operands[0])?;
                self.read(&array, &self.contents_key(&self.element_of(&operands[0].ty)))
            }
            ExprKind::Value(op, operands) => build.value(*op, self.eval_all(operands)?, &ty),
            ExprKind::Captured(..) | ExprKind::Outer(..) => {
                build.unknown(&ty, matches!(expr.kind, ExprKind::Outer(..)))
            }
            ExprKind::NewArray(..) => self.unknown_or_lose(&ty, "it makes an array of arrays")?,
            ExprKind::Moment(_)
            | ExprKind::Earlier(..)
            | ExprKind::Fresh(_)
            | ExprKind::InvariantFor(_)
            | ExprKind::Locations(_)
            | ExprKind::Unassigned(_)
            | ExprKind::Unknown => build.unknown(&ty, false),
        })
    }

    pub(super) fn zeros(&mut self, array: &Type, length: &Sym) -> Walk<Sym> {
        let (build, element) = (self.build, self.element_of(array));
        self.check(&build.le(&build.int(0), length), "NegativeArraySizeException")?;
        Ok(self.new_array(array, length, build.repeat(&build.zero(&element), &element, length)))
    }

    pub(super) fn element_of(&self, array: &Type) -> Type {
        self.program.erasure(array).element().cloned().unwrap_or(self.program.object())
    }

    pub fn type_of(&mut self, value: &Sym) -> Sym {
        let (build, class) = (self.build, Type::from(self.program.known.class));
        build.through_choice(value, &|it| match (self.exact_type(it), self.state.heap.get(it, &Key::Class)) {
            (Some(exact), _) => build.class(&exact),
            (_, Some(stored)) if stored.is_writable() => stored.clone(),
            _ => build.keyword("\\typeof", vec![it.clone()], &class),
        })
    }

    fn subtype(&self, a: &Sym, b: &Sym) -> Sym {
        match (&a.op, &b.op) {
            (Op::Class(a), Op::Class(b)) => self.build.truth(self.program.is_erased_subtype(a, b)),
            (Op::Keyword("\\typeof"), Op::Class(class)) => self.build.instance_of(&a.args[0], class),
            _ if a == b => self.build.truth(true),
            _ => self.build.compare(BinaryOp::Subtype, a, b),
        }
    }

    fn check_index(&mut self, array: &Sym, index: &Sym, element: &Type) -> Walk<()> {
        self.non_null(array)?;
        let (build, length) = (self.build, self.length(array, element));
        let is_inside = build.and(&build.le(&build.int(0), index), &build.lt(index, &length));
        self.check(&is_inside, "ArrayIndexOutOfBoundsException")
    }

    fn set_element(&mut self, array: &'a Expr, index: &'a Expr, value: &'a Expr) -> Walk<Sym> {
        let (build, element) = (self.build, self.element_of(&array.ty));
        let (array, index, value) = (self.eval(array)?, self.eval(index)?, self.eval(value)?);
        self.check_index(&array, &index, &element)?;
        let class = self.type_of(&array);
        let allowed = build.value(ValueOp::ElementType, vec![class.clone()], &class.ty);
        let (key, root) = (self.contents_key(&element), Sym::before_updates);
        let present = self.read(&array, &key);
        let is_of_its_kind = value.op == Op::Value(ValueOp::At) && root(&value.args[0]) == root(&present);
        if element.is_reference() && !is_of_its_kind {
            let actual = self.type_of(&value);
            let fits = build.or(&build.not(&build.exists(&value)), &self.subtype(&actual, &allowed));
            self.check(&fits, "ArrayStoreException")?;
        }
        let contents = build.update(&self.read(&array, &key), &index, &value);
        self.write(&array, key, &contents).map(|()| value)
    }

    fn binary(&mut self, op: BinaryOp, a: &Sym, b: &Sym, ty: &Type, arithmetic: Arithmetic) -> Walk<Sym> {
        let build = self.build;
        if *ty == Type::BOOLEAN {
            return Ok(match op {
                BinaryOp::BitAnd => build.and(a, b),
                BinaryOp::BitOr => build.or(a, b),
                BinaryOp::BitXor => build.compare(BinaryOp::Ne, a, b),
                _ => build.compare(op, a, b),
            });
        }
        let is_quotient = matches!(op, BinaryOp::Div | BinaryOp::Rem) && a.is_integral();
        if is_quotient {
            self.check(&build.compare(BinaryOp::Ne, b, &build.zero(&b.ty)), "ArithmeticException")?;
        }
        let value = build.arithmetic(op, a, b, ty, arithmetic);
        if value.op != Op::Binary(op, Arithmetic::Wrapping) || value.size > 40 || self.is_tired() {
            return Ok(value);
        }
        // Where it cannot overflow, the plain operator says the same.
        let exact = build.arithmetic(op, a, b, ty, Arithmetic::Mathematical);
        let fits = if is_quotient { build.lt(&build.int(0), b) } else { build.fits_its_type(&exact) };
        Ok(if self.is_so(&fits) { build.fitted(&exact) } else { value })
    }

    fn string_form(&mut self, value: &Sym, ty: &Type) -> Walk<Sym> {
        let (program, build) = (self.program, self.build);
        let literal = |text: &str| build.text(&build.constant(Constant::text(text), ty));
        match ty.prim() {
            _ if ty.is_value() => return Ok(value.clone()),
            Some(Prim::Boolean) => return Ok(build.choice(value, &literal("true"), &literal("false"))),
            Some(Prim::Char) => return Ok(build.list(vec![value.clone()], ty)),
            Some(_) => return Ok(build.node(Op::Form, vec![value.clone()], Type::text())),
            None => {}
        }
        let shown = |walker: &mut Self| {
            let ty = if program.is_erased_subtype(&value.ty, ty) { &value.ty } else { ty };
            if program.is_string(ty) {
                Ok(build.text(value))
            } else if let Some(prim) = program.unboxed(ty) {
                let shown = if matches!(prim, Prim::Byte | Prim::Short) { Prim::Int } else { prim };
                walker.string_form(&build.convert(&build.unboxed(value, prim), shown), &Type::Prim(shown))
            } else {
                let class = ty.class().unwrap_or(program.known.object);
                let Some(method) = program.string_form_method(class) else {
                    return Ok(build.unknown(&Type::text(), false));
                };
                let string = walker.invoke(method, Some(value), Vec::new(), None)?;
                walker.string_form(&string, &program.string())
            }
        };
        self.branch(&build.exists(value), shown, |_| Ok(literal("null")))
    }

    fn earlier(&mut self, value: &'a Expr) -> Walk<Sym> {
        let Some(old) = self.frame.old.take() else { return self.eval(value) };
        let now = std::mem::replace(&mut self.state.heap, (*old).clone());
        let found = self.eval(value);
        (self.state.heap, self.frame.old) = (now, Some(old));
        found
    }

    /// Equal quantifiers get equal variables, so that one is seen to deny the other.
    pub(super) fn bound_variable(&self, ty: &Type) -> Sym {
        self.build.var("k", (1 << 32) + self.binders, ty)
    }

    fn quantified(&mut self, it: &'a Quantified, ty: &Type) -> Walk<Sym> {
        let [binder] = &it.variables[..] else { return Ok(self.build.unknown(ty, false)) };
        let (variable, start) = (self.bound_variable(&binder.ty), self.state.clone());
        self.state.locals[binder.slot as usize] = Some(variable.clone());
        self.binders += 1;
        // Its bounds have to stay, even where the path implies them.
        let guard = std::mem::take(&mut self.state.guard);
        let parts = self.eval(&it.range).and_then(|range| {
            self.state.guard = [guard, vec![range.clone()]].concat();
            Ok((range, self.eval(&it.body)?))
        });
        self.binders -= 1;
        self.state = start;
        Ok(parts.map_or(self.build.unknown(ty, false), |(range, body)| {
            self.build.quantified(it.quantifier, &variable, &range, &body, ty)
        }))
    }
}
