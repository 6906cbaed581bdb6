//! The files on a class's page, with verdicts in the margin.

use serde_json::{Value, json};

use super::Site;
use crate::report::{Class, Place, Reason};
use crate::snapshot::{Role, SourceFile};
use crate::syntax::annotations_only;

impl Site<'_> {
    /// The spec, then the test files. The library's source is left out, unless the spec is written in it.
    pub(super) fn sources(&self, class: &Class) -> Vec<Value> {
        let (inputs, snapshot) = (self.inputs, &self.inputs.snapshot);
        let outer = std::iter::successors(Some(&*class.class), |name| Some(name.rsplit_once('.')?.0));
        let declaring: Vec<_> = outer.flat_map(|name| inputs.declaring(name)).copied().collect();
        let bundled = || declaring.iter().find(|&&it| inputs.bundled_specs && inputs.role(it) == Role::Bundled);
        let mut files: Vec<_> = declaring
            .iter()
            .find(|&&it| inputs.is_own_spec(it))
            .or_else(bundled)
            .map(|&it| (it, "spec"))
            .into_iter()
            .collect();
        for file in class.tests.iter().filter_map(|it| {
            snapshot.find(&it.place.file, Role::Test).or_else(|| snapshot.find(&it.place.file, Role::Support))
        }) {
            files.extend((!files.contains(&(file, "test"))).then_some((file, "test")));
        }
        files.into_iter().map(|(file, kind)| listing(snapshot.file(file), kind, class, self.is_blind)).collect()
    }
}

fn listing(file: &SourceFile, kind: &str, class: &Class, is_blind: bool) -> Value {
    let text = if is_blind && file.role == Role::Source { annotations_only(&file.text) } else { file.text.clone() };
    let mut lines: Vec<Value> = (1..)
        .zip(text.lines())
        .map(|(number, text)| json!({ "number": number, "text": text, "verdicts": [], "messages": [] }))
        .collect();
    let mut add = |place: &Place, key: &str, value: Value| {
        let line = lines.get_mut((place.line as usize).wrapping_sub(1)).filter(|_| place.file == file.path);
        line.and_then(|line| line[key].as_array_mut()).into_iter().for_each(|list| list.push(value.clone()));
    };
    let tests = class.tests.iter().map(|it| (&it.name, it.verdict.name(), &it.place, &it.reason));
    let methods = class.methods.iter().map(|it| (&it.name, it.verdict.name(), &it.place, &it.reason));
    for (name, verdict, place, reason) in tests.chain(methods) {
        add(place, "verdicts", json!({ "name": name, "verdict": verdict }));
        if let Some(Reason { label, .. }) = reason {
            add(&label.place, "messages", json!({ "name": name, "verdict": verdict, "message": label.message }));
        }
    }
    json!({ "path": file.path, "kind": kind, "lines": lines })
}
