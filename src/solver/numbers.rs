//! Arithmetic as SMT-LIB text, over integers or over bit-vectors.

use super::encode::Encoder;
use crate::term::{Node, Op, Range, Sort, Term, Width};

type Text = Result<String, String>;

fn signed(digits: String) -> String {
    digits.strip_prefix('-').map_or_else(|| digits.clone(), |magnitude| format!("(- {magnitude})"))
}

fn float_format(sort: Sort) -> &'static str {
    if sort == Sort::Float { "(_ to_fp 8 24)" } else { "(_ to_fp 11 53)" }
}

impl Encoder<'_> {
    fn width(&self, term: Term) -> u32 {
        self.terms.range(term).bits()
    }

    fn is_number(&self, term: Term) -> bool {
        matches!(self.terms.sort(term), Sort::Int(_) | Sort::Ref)
    }

    pub fn number(&self, value: i128, width: u32) -> String {
        match self.uses_bits {
            true => format!(
                "(_ bv{} {width})",
                num_integer::Integer::mod_floor(&value.into(), &(num_bigint::BigInt::from(1) << width))
            ),
            false => signed(value.to_string()),
        }
    }

    pub fn literal(&self, term: Term) -> String {
        match self.terms.node(term) {
            Node::Int(value) => self.number(value, self.width(term)),
            Node::Ref(number) => self.number(number.into(), self.width(term)),
            Node::Big(value) => signed(value.to_string()),
            Node::Real(value) => format!("(/ {} {}.0)", signed(format!("{}.0", value.numer())), value.denom()),
            Node::Float(_, bits) if self.precision.is_coarse() => {
                if f64::from_bits(bits).is_nan() {
                    "(- 1)".to_owned()
                } else {
                    bits.to_string()
                }
            }
            Node::Float(Sort::Float, bits) => {
                format!("((_ to_fp 8 24) #x{:08x})", (f64::from_bits(bits) as f32).to_bits())
            }
            Node::Float(_, bits) => format!("((_ to_fp 11 53) #x{bits:016x})"),
            other => unreachable!("{other:?} is not a number"),
        }
    }

    pub fn resize(&self, text: &str, from: u32, to: u32) -> String {
        match from.cmp(&to) {
            std::cmp::Ordering::Less if self.uses_bits => format!("((_ sign_extend {}) {text})", to - from),
            std::cmp::Ordering::Greater if self.uses_bits => format!("((_ extract {} 0) {text})", to - 1),
            _ => text.to_owned(),
        }
    }

    pub fn resized(&mut self, term: Term, width: u32) -> Text {
        let text = self.text(term)?;
        Ok(if self.is_number(term) { self.resize(&text, self.width(term), width) } else { text })
    }

    /// `term`, as wide as `model`.
    pub fn like(&mut self, term: Term, model: Term) -> Text {
        self.resized(term, self.width(model))
    }

    /// That `text`, which has the sort of `term`, lies in `range`. `None` if there is nothing to say.
    pub fn within(&self, text: &str, term: Term, range: Range) -> Option<String> {
        self.within_at(text, self.terms.sort(term), self.width(term), range)
    }

    pub fn within_at(&self, text: &str, sort: Sort, width: u32, range: Range) -> Option<String> {
        let le = if self.uses_bits { "bvsle" } else { "<=" };
        let lower = (range.lo != i128::MIN).then(|| format!("({le} {} {text})", self.number(range.lo, width)));
        let upper = (range.hi != i128::MAX).then(|| format!("({le} {text} {})", self.number(range.hi, width)));
        match (lower, upper) {
            _ if !matches!(sort, Sort::Int(_) | Sort::Ref) => None,
            (Some(lower), Some(upper)) => Some(format!("(and {lower} {upper})")),
            (lower, upper) => lower.or(upper),
        }
    }

    fn binary(&mut self, name: &str, a: Term, b: Term, width: u32) -> Text {
        Ok(format!("({name} {} {})", self.resized(a, width)?, self.resized(b, width)?))
    }

    pub fn arithmetic(&mut self, term: Term, op: Op, a: Term, b: Term) -> Text {
        let plain = match op {
            Op::Eq => return self.binary("=", a, b, self.width(a).max(self.width(b))),
            Op::FloatNeg => return Ok(format!("(fp.neg {})", self.text(a)?)),
            Op::ToFloat | Op::ToDouble => {
                let operand = self.text(a)?;
                let operand =
                    if self.is_number(a) && !self.uses_bits { format!("(to_real {operand})") } else { operand };
                return Ok(format!("({} RNE {operand})", float_format(self.terms.sort(term))));
            }
            Op::ToReal => {
                return Ok(format!("({} {})", if self.is_number(a) { "to_real" } else { "fp.to_real" }, self.text(a)?));
            }
            Op::Truncate(width) => return self.truncation(a, width),
            Op::FloatAdd => "fp.add RNE",
            Op::FloatSub => "fp.sub RNE",
            Op::FloatMul => "fp.mul RNE",
            Op::FloatDiv => "fp.div RNE",
            Op::FloatLt => "fp.lt",
            Op::FloatLe => "fp.leq",
            Op::FloatEq => "fp.eq",
            Op::RealAdd => "+",
            Op::RealMul => "*",
            Op::RealDiv => "/",
            Op::RealLe => "<=",
            _ if self.uses_bits => return self.on_bits(term, op, a, b),
            _ => return self.on_integers(term, op, a, b),
        };
        self.binary(plain, a, b, 0)
    }

    fn truncation(&mut self, operand: Term, width: Width) -> Text {
        let (value, sort, range) = (self.text(operand)?, self.terms.sort(operand), width.range());
        let [zero, lo, hi] = [0, range.lo, range.hi].map(|it| self.number(it, range.bits()));
        let real = if sort == Sort::Real { value.clone() } else { format!("(fp.to_real {value})") };
        let whole = match self.uses_bits {
            true => format!("((_ fp.to_sbv {}) RTZ {value})", range.bits()),
            false => format!("(ite (>= {real} 0.0) (to_int {real}) (- (to_int (- {real}))))"),
        };
        Ok(match (sort, range.is_bounded()) {
            (_, false) => whole,
            (Sort::Real, _) => format!("(ite (< {whole} {lo}) {lo} (ite (> {whole} {hi}) {hi} {whole}))"),
            _ => {
                let limit = format!("({} RNE {}.0)", float_format(sort), range.hi + 1);
                format!(
                    "(ite (fp.isNaN {value}) {zero} (ite (fp.geq {value} {limit}) {hi} (ite (fp.leq {value} (fp.neg {limit})) {lo} {whole})))"
                )
            }
        })
    }

    /// Sums, products and left shifts are right in their low bits, however narrow the operands are cut.
    fn on_bits(&mut self, term: Term, op: Op, a: Term, b: Term) -> Text {
        let own = self.width(term);
        let (name, width) = match op {
            Op::Le => return self.binary("bvsle", a, b, self.width(a).max(self.width(b))),
            Op::Wrap(Width::Unsigned(bits)) => {
                return Ok(format!("((_ zero_extend 1) {})", self.resized(a, bits.into())?));
            }
            Op::Wrap(_) => return self.like(a, term),
            Op::Add => ("bvadd", own),
            Op::Mul => ("bvmul", own),
            Op::BitAnd => ("bvand", own),
            Op::BitOr => ("bvor", own),
            Op::BitXor => ("bvxor", own),
            Op::Shl => ("bvshl", own.max(8)),
            Op::Shr => ("bvashr", self.width(a).max(8)),
            Op::Div => ("bvsdiv", own.max(self.width(a)).max(self.width(b))),
            _ => ("bvsrem", self.width(a).max(self.width(b))),
        };
        let text = self.binary(name, a, b, width)?;
        Ok(self.resize(&text, width, own))
    }

    fn on_integers(&mut self, term: Term, op: Op, a: Term, b: Term) -> Text {
        let (x, range) = (self.text(a)?, self.terms.range(a));
        if let Op::Wrap(width) = op {
            let target = width.range();
            let [lo, hi, size] = [target.lo, target.hi, target.hi - target.lo + 1];
            let is_near = range.within(Range::new(lo - size, hi + size));
            let [lo, hi] = [lo, hi].map(|it| self.number(it, 0));
            return Ok(match is_near {
                true => format!("(ite (> {x} {hi}) (- {x} {size}) (ite (< {x} {lo}) (+ {x} {size}) {x}))"),
                false => format!("(+ (mod (- {x} {lo}) {size}) {lo})"),
            });
        }
        let y = self.text(b)?;
        Ok(match op {
            Op::Le => format!("(<= {x} {y})"),
            Op::Add => format!("(+ {x} {y})"),
            Op::Mul => format!("(* {x} {y})"),
            Op::Div | Op::Rem => {
                let name = if op == Op::Div { "div" } else { "mod" };
                if range.lo >= 0 {
                    format!("({name} {x} {y})")
                } else {
                    format!("(ite (>= {x} 0) ({name} {x} {y}) (- ({name} (- {x}) {y})))")
                }
            }
            Op::Shl | Op::Shr => {
                let distances = self.terms.range(b).meet(Range::new(0, 63));
                let shifted =
                    |by: i128| format!("({} {x} {})", if op == Op::Shl { "*" } else { "div" }, 1u64 << by.clamp(0, 63));
                (distances.lo..distances.hi)
                    .fold(shifted(distances.hi), |rest, by| format!("(ite (= {y} {by}) {} {rest})", shifted(by)))
            }
            _ => {
                let both = range.join(self.terms.range(b)).join(self.terms.range(term));
                if !both.is_bounded() {
                    return Err("a bit operation has an unbounded operand".to_owned());
                }
                let name = if op == Op::BitAnd {
                    "bvand"
                } else if op == Op::BitOr {
                    "bvor"
                } else {
                    "bvxor"
                };
                let (width, half) = (both.bits(), 1u128 << (both.bits() - 1));
                let bits = format!("({name} ((_ int2bv {width}) {x}) ((_ int2bv {width}) {y}))");
                format!("(- (bv2int (bvadd {bits} (_ bv{half} {width}))) {half})")
            }
        })
    }
}
