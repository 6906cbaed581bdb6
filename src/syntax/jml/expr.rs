//! JML expressions.

use super::{Parser, is_value_type};
use crate::problem::{Fallible, Problem};
use crate::syntax::ast::spec::Quantifier;
use crate::syntax::ast::{BinaryOp, Constant, Expr, ExprKind, Prim, TypeKind, UnaryOp};
use crate::syntax::lexer::TokenKind;
use crate::syntax::literal;

const RELATIONAL: u8 = 9;

impl Parser<'_> {
    pub(super) fn expr(&mut self) -> Fallible<Expr> {
        self.nested(|parser| {
            let start = parser.span();
            let left = parser.binary(1)?;
            if parser.eat("?") {
                let then = parser.expr()?;
                parser.expect(":")?;
                let otherwise = parser.expr()?;
                let kind = ExprKind::Conditional(Box::new(left), Box::new(then), Box::new(otherwise));
                return Ok(kind.at(parser.since(start)));
            }
            let (symbol, length) = parser.operator();
            let op = match symbol.strip_suffix('=').map(|rest| (rest, BinaryOp::named(rest))) {
                Some(("", _)) => None,
                Some((_, Some((op, _)))) => Some(op),
                _ => return Ok(left),
            };
            parser.at += length;
            let value = parser.expr()?;
            Ok(ExprKind::Assign(op, Box::new(left), Box::new(value)).at(parser.since(start)))
        })
    }

    /// The next operator and how many tokens spell it.
    fn operator(&self) -> (&str, usize) {
        let joined = |ahead: usize| {
            let (token, before) = (self.token(ahead), self.token(ahead - 1));
            if before.text == ">" && token.start == before.end() { token.text } else { "" }
        };
        match (self.peek(), joined(1), joined(2)) {
            (">", ">", ">") => (">>>", 3),
            (">", ">", ">=") => (">>>=", 3),
            (">", ">", _) => (">>", 2),
            (">", ">=", _) => (">>=", 2),
            ("<:=", ..) => ("<:", 1),
            (symbol, ..) => (symbol, 1),
        }
    }

    fn binary(&mut self, weakest: u8) -> Fallible<Expr> {
        let start = self.span();
        let mut left = self.unary()?;
        // In `a <= i < b` the middle operand belongs to both comparisons.
        let mut middle: Option<Expr> = None;
        let depth = self.depth;
        loop {
            self.deepen()?;
            if weakest <= RELATIONAL && self.eat("instanceof") {
                let ty = self.ty()?;
                let binding = if self.is_name(0) { Some(self.name()?) } else { None };
                left = ExprKind::InstanceOf(Box::new(left), ty, binding).at(self.since(start));
                middle = None;
                continue;
            }
            let (symbol, length) = self.operator();
            let Some((op, precedence)) = BinaryOp::named(symbol).filter(|found| found.1 >= weakest) else {
                self.depth = depth;
                return Ok(left);
            };
            self.at += length;
            let right = self.binary(precedence + u8::from(op != BinaryOp::Implies))?;
            left = match std::mem::replace(&mut middle, op.is_order().then(|| right.clone())) {
                Some(shared) if op.is_order() => Expr::binary(BinaryOp::And, left, Expr::binary(op, shared, right)),
                _ => Expr::binary(op, left, right),
            };
            left.span = self.since(start);
        }
    }

    fn unary(&mut self) -> Fallible<Expr> {
        self.nested(|parser| {
            let start = parser.span();
            let kind = if parser.peek() == "-" && literal::is_integer(parser.token(1).text) {
                parser.bump();
                parser.number(true)?
            } else if let Some(op) = UnaryOp::named(parser.peek()) {
                parser.bump();
                ExprKind::Unary(op, Box::new(parser.unary()?))
            } else if let Some(op) = parser.step() {
                ExprKind::Step { op, prefix: true, target: Box::new(parser.unary()?) }
            } else if let Some(ty) = parser.attempt(Self::cast_type) {
                ExprKind::Cast(vec![ty], Box::new(parser.unary()?))
            } else {
                return parser.postfix();
            };
            Ok(kind.at(parser.since(start)))
        })
    }

    fn step(&mut self) -> Option<BinaryOp> {
        self.eat("++").then_some(BinaryOp::Add).or_else(|| self.eat("--").then_some(BinaryOp::Sub))
    }

    fn cast_type(&mut self) -> Option<crate::syntax::ast::TypeRef> {
        self.eat("(").then_some(())?;
        self.modifiers();
        let ty = self.ty().ok()?;
        self.eat(")").then_some(())?;
        let next = self.token(0);
        let starts_operand = match next.kind {
            TokenKind::Symbol => matches!(next.text, "(" | "!" | "~") || matches!(ty.kind, TypeKind::Prim(_)),
            TokenKind::End => false,
            _ => !matches!(next.text, "instanceof" | "for" | "if" | "\\into"),
        };
        starts_operand.then_some(ty)
    }

    fn postfix(&mut self) -> Fallible<Expr> {
        let start = self.span();
        let mut expr = self.primary()?;
        loop {
            self.deepen()?;
            let kind = if self.eat(".") {
                self.selector(expr)?
            } else if self.eat("[") {
                self.subscript(Box::new(expr))?
            } else if let Some(op) = self.step() {
                ExprKind::Step { op, prefix: false, target: Box::new(expr) }
            } else {
                return Ok(expr);
            };
            expr = kind.at(self.since(start));
        }
    }

    fn selector(&mut self, target: Expr) -> Fallible<ExprKind> {
        if self.eat("*") {
            return Ok(ExprKind::AllFields(Box::new(target)));
        }
        let type_arguments = self.type_arguments()?.unwrap_or_default();
        let name = self.name()?;
        Ok(match (&*name, target.as_type()) {
            ("class", Some(ty)) => ExprKind::ClassLiteral(ty),
            ("this", ty @ Some(_)) => ExprKind::This(ty),
            ("super", ty @ Some(_)) => ExprKind::Super(ty),
            _ if self.eat("(") => ExprKind::Call {
                target: Some(Box::new(target)),
                name,
                type_arguments,
                arguments: self.list(")", Self::expr)?,
            },
            _ => ExprKind::Field(Box::new(target), name),
        })
    }

    fn subscript(&mut self, array: Box<Expr>) -> Fallible<ExprKind> {
        let kind = if self.eat("*") {
            ExprKind::Range(array, None, None)
        } else {
            let index = Box::new(self.expr()?);
            if !self.eat("..") {
                ExprKind::Index(array, index)
            } else if self.eat("*") || self.peek() == "]" {
                ExprKind::Range(array, Some(index), None)
            } else {
                ExprKind::Range(array, Some(index), Some(Box::new(self.expr()?)))
            }
        };
        self.expect("]")?;
        Ok(kind)
    }

    fn number(&mut self, negated: bool) -> Fallible<ExprKind> {
        let span = self.span();
        literal::number(self.bump(), negated).map_err(|message| Problem::syntax(span, message))
    }

    fn primary(&mut self) -> Fallible<Expr> {
        let start = self.span();
        let token = self.token(0);
        let names_type = Prim::named(token.text).is_some() || is_value_type(token.text) || token.text == "void";
        let kind = match token.kind {
            TokenKind::Number => self.number(false)?,
            TokenKind::Quoted if self.has_strays && token.text.contains(char::REPLACEMENT_CHARACTER) => {
                return Err(Problem::syntax(start, crate::syntax::MISREAD));
            }
            TokenKind::Quoted => literal::quoted(self.bump()).map_err(|message| Problem::syntax(start, message))?,
            TokenKind::Informal => {
                self.bump();
                ExprKind::Informal
            }
            TokenKind::Word if token.text == "\\locset" && self.token(1).text == "(" => self.keyword()?,
            TokenKind::Word if is_value_type(token.text) => {
                // Not `ty`, which would take the `.empty` of `\seq.empty()` for a nested class.
                let name = self.bump().into();
                let kind = TypeKind::Named { qualifier: None, name, arguments: self.type_arguments()? };
                ExprKind::Type(crate::syntax::ast::TypeRef { kind, span: self.since(start) })
            }
            TokenKind::Word if names_type || (self.token(1).text == "[" && self.token(2).text == "]") => {
                ExprKind::Type(self.ty()?)
            }
            TokenKind::Word if token.text.starts_with('\\') => self.keyword()?,
            TokenKind::Word => self.word()?,
            _ if self.eat("(") => {
                let inner = self.expr()?;
                self.expect(")")?;
                inner.kind
            }
            _ => return self.expected("an expression"),
        };
        Ok(kind.at(self.since(start)))
    }

    fn word(&mut self) -> Fallible<ExprKind> {
        Ok(match self.bump() {
            word @ ("true" | "false") => ExprKind::Literal(Constant::Bool(word == "true"), Some(Prim::Boolean)),
            "null" => ExprKind::Literal(Constant::Null, None),
            "this" => ExprKind::This(None),
            "super" => ExprKind::Super(None),
            "new" => self.creation()?,
            name if self.eat("(") => {
                let arguments = self.list(")", Self::expr)?;
                ExprKind::Call { target: None, name: name.into(), type_arguments: Vec::new(), arguments }
            }
            name => ExprKind::Name(name.into()),
        })
    }

    fn creation(&mut self) -> Fallible<ExprKind> {
        let ty = self.element_type()?;
        if self.eat("(") {
            return Ok(ExprKind::New { outer: None, ty, arguments: self.list(")", Self::expr)?, body: None });
        }
        if self.peek() == "{" {
            let start = self.span();
            self.skip_clause();
            return Ok(ExprKind::Invalid(Problem::unsupported(self.since(start), "a set comprehension")));
        }
        let mut lengths = Vec::new();
        while self.token(1).text != "]" && self.eat("[") {
            self.deepen()?;
            lengths.push(self.expr()?);
            self.expect("]")?;
        }
        let ty = ty.with_dimensions(lengths.len() + self.dimensions());
        let elements = if lengths.is_empty() { Some(Box::new(self.initializer()?)) } else { None };
        Ok(ExprKind::NewArray { ty, lengths, elements })
    }

    pub(super) fn initializer(&mut self) -> Fallible<Expr> {
        let start = self.span();
        if !self.eat("{") {
            return self.expr();
        }
        let elements = self.nested(|parser| parser.list("}", Self::initializer))?;
        Ok(ExprKind::ArrayInit(elements).at(self.since(start)))
    }

    fn keyword(&mut self) -> Fallible<ExprKind> {
        let start = self.span();
        let keyword = self.bump();
        if let Some(quantifier) = Quantifier::named(keyword).filter(|_| self.peek() != "(") {
            return self.quantified(quantifier);
        }
        Ok(match keyword {
            "\\let" => {
                let variables = self.variables()?;
                self.expect(";")?;
                ExprKind::Let(variables, Box::new(self.expr()?))
            }
            "\\bsum" | "\\bSum" => self.bounded(Quantifier::Sum)?,
            "\\bproduct" | "\\bProduct" => self.bounded(Quantifier::Product)?,
            "\\lbl" | "\\lblpos" | "\\lblneg" if self.peek() != "(" => {
                self.name()?;
                self.expr()?.kind
            }
            "\\seq_def" | "\\infinite_union" | "\\choose" if self.peek() != "(" => {
                self.variables()?;
                while self.eat(";") {
                    self.expr()?;
                }
                ExprKind::Invalid(Problem::unsupported(start, format!("`{keyword}`")))
            }
            "\\type" => {
                self.expect("(")?;
                let ty = self.ty()?;
                self.expect(")")?;
                ExprKind::ClassLiteral(ty)
            }
            "\\key" if self.eat("(") => {
                let keys = self.list(")", |parser| Ok(parser.bump().trim_matches('"')))?;
                Expr::boolean(keys.iter().all(|key| super::marks::KEYS.contains(key)), start).kind
            }
            _ => {
                ExprKind::Keyword(keyword.into(), if self.eat("(") { self.list(")", Self::expr)? } else { Vec::new() })
            }
        })
    }

    fn quantified(&mut self, quantifier: Quantifier) -> Fallible<ExprKind> {
        let variables = self.variables()?;
        self.expect(";")?;
        let range_is_empty = self.eat(";");
        let first = Box::new(self.expr()?);
        // Without parentheses the next `;` may end the clause instead of the range.
        let next = self.token(1);
        let has_body = self.peek() == ";" && !range_is_empty && next.kind != TokenKind::End && !self.starts_clause(1);
        let (range, body) =
            if has_body && self.eat(";") { (Some(first), Box::new(self.expr()?)) } else { (None, first) };
        if self.peek() == ":" && self.token(1).text == ")" {
            self.bump();
        }
        Ok(ExprKind::Quantified(quantifier, variables, range, body))
    }

    /// KeY's `\bsum int i; from; to; body`, where `to` is excluded.
    fn bounded(&mut self, quantifier: Quantifier) -> Fallible<ExprKind> {
        let variables = self.variables()?;
        let mut part = || self.expect(";").and_then(|()| self.expr());
        let (from, to, body) = (part()?, part()?, part()?);
        let index = ExprKind::Name(variables[0].name.clone()).at(variables[0].span);
        let (lower, upper) = (Expr::binary(BinaryOp::Le, from, index.clone()), Expr::binary(BinaryOp::Lt, index, to));
        let range = Expr::binary(BinaryOp::And, lower, upper);
        Ok(ExprKind::Quantified(quantifier, variables, Some(Box::new(range)), Box::new(body)))
    }
}
