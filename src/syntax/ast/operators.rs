//! Operators, with their symbols and precedence.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum UnaryOp {
    Plus,
    Minus,
    Not,
    Complement,
}

impl UnaryOp {
    pub fn named(symbol: &str) -> Option<UnaryOp> {
        Some(match symbol {
            "+" => UnaryOp::Plus,
            "-" => UnaryOp::Minus,
            "!" => UnaryOp::Not,
            "~" => UnaryOp::Complement,
            _ => return None,
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum BinaryOp {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
    Shl,
    Shr,
    Ushr,
    BitAnd,
    BitOr,
    BitXor,
    Lt,
    Le,
    Gt,
    Ge,
    Eq,
    Ne,
    And,
    Or,
    Implies,
    FollowsFrom,
    Iff,
    Differs,
    Subtype,
}

impl BinaryOp {
    /// Each operator with its symbol and its precedence, where higher binds tighter.
    pub const ALL: [(BinaryOp, &'static str, u8); 24] = [
        (BinaryOp::Iff, "<==>", 1),
        (BinaryOp::Differs, "<=!=>", 1),
        (BinaryOp::Implies, "==>", 2),
        (BinaryOp::FollowsFrom, "<==", 2),
        (BinaryOp::Or, "||", 3),
        (BinaryOp::And, "&&", 4),
        (BinaryOp::BitOr, "|", 5),
        (BinaryOp::BitXor, "^", 6),
        (BinaryOp::BitAnd, "&", 7),
        (BinaryOp::Eq, "==", 8),
        (BinaryOp::Ne, "!=", 8),
        (BinaryOp::Lt, "<", 9),
        (BinaryOp::Le, "<=", 9),
        (BinaryOp::Gt, ">", 9),
        (BinaryOp::Ge, ">=", 9),
        (BinaryOp::Subtype, "<:", 9),
        (BinaryOp::Shl, "<<", 10),
        (BinaryOp::Shr, ">>", 10),
        (BinaryOp::Ushr, ">>>", 10),
        (BinaryOp::Add, "+", 11),
        (BinaryOp::Sub, "-", 11),
        (BinaryOp::Mul, "*", 12),
        (BinaryOp::Div, "/", 12),
        (BinaryOp::Rem, "%", 12),
    ];

    pub fn named(symbol: &str) -> Option<(BinaryOp, u8)> {
        BinaryOp::ALL.iter().find(|entry| entry.1 == symbol).map(|entry| (entry.0, entry.2))
    }

    pub fn symbol(self) -> &'static str {
        BinaryOp::ALL.iter().find(|entry| entry.0 == self).map_or("?", |entry| entry.1)
    }

    pub fn is_order(self) -> bool {
        matches!(self, BinaryOp::Lt | BinaryOp::Le | BinaryOp::Gt | BinaryOp::Ge)
    }

    pub fn is_shift(self) -> bool {
        matches!(self, BinaryOp::Shl | BinaryOp::Shr | BinaryOp::Ushr)
    }

    pub fn is_bitwise(self) -> bool {
        matches!(self, BinaryOp::BitAnd | BinaryOp::BitOr | BinaryOp::BitXor)
    }
}
