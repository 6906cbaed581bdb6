//! Positions that survive a change of comments or layout.

use serde::{Deserialize, Serialize};

use crate::engine::Reason;
use crate::model::Inputs;
use crate::problem::Problem;
use crate::snapshot::{FileId, Role, Span};

/// A value with spans in it, all of which it must visit.
pub trait Located {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span));
}

impl Located for Span {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        visit(self);
    }
}

impl<T: Located> Located for Vec<T> {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        self.iter_mut().for_each(|it| it.spans(visit));
    }
}

impl<T: Located> Located for Option<T> {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        self.iter_mut().for_each(|it| it.spans(visit));
    }
}

impl<A: Located, B: Located> Located for (A, B) {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        self.0.spans(visit);
        self.1.spans(visit);
    }
}

impl Located for Problem {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        visit(&mut self.span);
    }
}

impl Located for Reason {
    fn spans(&mut self, visit: &mut dyn FnMut(&mut Span)) {
        let blamed = self.blame.iter_mut().flat_map(|it| [&mut it.call].into_iter().chain(&mut it.clause));
        let related = self.related.iter_mut().map(|it| &mut it.0);
        [&mut self.span]
            .into_iter()
            .chain(&mut self.inside)
            .chain(related)
            .chain(&mut self.trace)
            .chain(blamed)
            .for_each(visit);
    }
}

/// `None` is the start of the file.
type Anchor = Option<(u32, u32)>;

/// The spans taken out of a value, in the order that it visits them.
#[derive(Default, Serialize, Deserialize)]
pub struct Places {
    files: Vec<(String, Role)>,
    spans: Vec<(usize, Anchor, Anchor)>,
}

impl Places {
    pub fn take(value: &mut impl Located, inputs: &Inputs) -> Places {
        let (mut places, mut ids) = (Places::default(), Vec::new());
        value.spans(&mut |span| {
            let file = ids.iter().position(|&it| it == span.file).unwrap_or_else(|| {
                let file = inputs.snapshot.file(span.file);
                ids.push(span.file);
                places.files.push((file.path.clone(), file.role));
                ids.len() - 1
            });
            let anchor = |offset, is_end| inputs.fingerprint(span.file).anchor(offset, is_end).filter(|_| span.end > 0);
            places.spans.push((file, anchor(span.start, false), anchor(span.end, span.end > span.start)));
            *span = Span::start_of(FileId::NONE);
        });
        places
    }

    pub fn restore(&self, value: &mut impl Located, inputs: &Inputs) -> Option<()> {
        let files: Vec<FileId> =
            self.files.iter().map(|(path, role)| inputs.snapshot.find(path, *role)).collect::<Option<_>>()?;
        let span = |&(file, start, end): &(usize, Anchor, Anchor)| {
            let file = *files.get(file)?;
            let offset = |anchor: Anchor| anchor.map_or(Some(0), |it| inputs.fingerprint(file).offset(it));
            Some(Span { file, start: offset(start)?, end: offset(end)? })
        };
        let mut spans = self.spans.iter().map(span).collect::<Option<Vec<_>>>()?.into_iter();
        value.spans(&mut |span| *span = spans.next().unwrap_or(*span));
        Some(())
    }
}
