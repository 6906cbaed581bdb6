//! Something in the input that stops one declaration from being understood.

use serde::{Deserialize, Serialize};

use crate::snapshot::Span;

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Problem {
    pub kind: ProblemKind,
    pub message: String,
    pub span: Span,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum ProblemKind {
    /// The text does not parse.
    Syntax,
    /// A name or a type does not resolve.
    Resolution,
    /// The input is valid, but the verifier does not model it.
    Unsupported,
    /// Probably a mistake, but no verdict depends on it.
    Warning(Warning),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Warning {
    UnusedContract,
    Visibility,
    NoJdkSource,
}

pub type Fallible<T> = Result<T, Problem>;

impl Problem {
    pub fn syntax(span: Span, message: impl Into<String>) -> Problem {
        Problem { kind: ProblemKind::Syntax, message: message.into(), span }
    }

    pub fn resolution(span: Span, message: impl Into<String>) -> Problem {
        Problem { kind: ProblemKind::Resolution, message: message.into(), span }
    }

    pub fn unsupported(span: Span, construct: impl Into<String>) -> Problem {
        Problem { kind: ProblemKind::Unsupported, message: format!("{} is not supported", construct.into()), span }
    }

    pub fn is_error(&self) -> bool {
        matches!(self.kind, ProblemKind::Syntax | ProblemKind::Resolution)
    }

    pub fn is_warning(&self) -> bool {
        matches!(self.kind, ProblemKind::Warning(_))
    }

    pub fn warning(code: Warning, span: Span, message: impl Into<String>) -> Problem {
        Problem { kind: ProblemKind::Warning(code), message: message.into(), span }
    }
}

/// "; did you mean `x`?" when a candidate is close to `name`, and otherwise nothing.
pub fn suggestion<'a>(name: &str, candidates: impl IntoIterator<Item = &'a str>) -> String {
    candidates
        .into_iter()
        .map(|candidate| (strsim::osa_distance(name, candidate), candidate))
        .filter(|&(distance, _)| distance > 0 && distance <= name.len() / 3)
        .min()
        .map_or_else(String::new, |(_, candidate)| format!("; did you mean `{candidate}`?"))
}
