//! Keeping the library's code out of a result, for authors who must not see it.

use super::MethodResult;
use crate::engine::Reason;
use crate::model::Inputs;
use crate::snapshot::{Role, Span};
use crate::syntax::{annotations_only, plain_text};

/// Whether the place is code, or a hint that describes code. Inline JML is the author's own.
pub(super) fn is_hidden(inputs: &Inputs, span: Span) -> bool {
    let file = inputs.snapshot.file(span.file);
    match file.role {
        Role::Source => {
            annotations_only(&file.text).as_bytes().get(span.start as usize).is_none_or(u8::is_ascii_whitespace)
        }
        role => matches!(role, Role::Hint | Role::BundledHint),
    }
}

/// The message, without what it quotes of `code`.
fn unquoted(message: &str, code: &str) -> String {
    let part = |(at, part): (usize, &str)| match at % 2 {
        0 => part.to_owned(),
        _ if code.contains(part.trim_end_matches("...")) => "something in the code".to_owned(),
        _ => format!("`{part}`"),
    };
    message.split('`').enumerate().map(part).collect()
}

/// What pointed into the code points at the clause that it breaks, or else at `fallback`.
pub(super) fn conceal_reason(inputs: &Inputs, reason: &mut Reason, fallback: Span) {
    let hides = |span: &Span| is_hidden(inputs, *span);
    reason.related.retain(|it| !hides(&it.0));
    (reason.inside, reason.story) = (reason.inside.filter(|it| !hides(it)), None);
    reason.trace.retain(|it| !hides(it));
    if hides(&reason.span) {
        reason.message = unquoted(&reason.message, &plain_text(inputs.snapshot.text(reason.span), usize::MAX));
        reason.span = reason.inside.take().or(reason.related.first().map(|it| it.0)).unwrap_or(fallback);
    }
    if let Some(blame) = &mut reason.blame {
        blame.clause = blame.clause.filter(|it| !hides(it));
        blame.call = if hides(&blame.call) { reason.span } else { blame.call };
    }
}

pub(super) fn conceal(inputs: &Inputs, method: &mut MethodResult) {
    method.reason.iter_mut().for_each(|reason| conceal_reason(inputs, reason, method.span));
}
