//! What a `Class#member` chooses of a class.

use std::collections::{BTreeMap, BTreeSet};

use anyhow::Result;

use super::{Job, TestResult};
use crate::model::{Depth, Program};

impl Job<'_> {
    /// With those of the classes inside it, and those that it inherits, under its own name.
    fn method_names(&self, class: &str) -> Vec<String> {
        let program = Program::new(self.inputs, Depth::to_prove(class));
        let mut names = Vec::new();
        for own in program.qualified_class(class).into_iter().flat_map(|it| program.with_specified_members(it)) {
            for (id, _) in program.ancestors(own).flat_map(|it| program.methods(it)) {
                let name = program.method_name(id);
                names.extend(name.split_once('#').map(|it| format!("{}#{}", program.class(own).name, it.1)));
            }
        }
        names
    }

    pub(super) fn chosen_methods(&self, class: &str) -> BTreeSet<String> {
        self.method_names(class).into_iter().filter(|it| self.selection.has_method(it)).collect()
    }

    pub(super) fn is_whole(&self, class: &str, tests: &[TestResult]) -> bool {
        let test_classes: Vec<&str> = tests.iter().filter_map(|it| it.name.split(['#', '$']).next()).collect();
        !self.selection.has_members() || self.selection.has_whole(class, &test_classes)
    }

    /// `tests` has every class that is chosen.
    pub(super) fn require_members(&self, tests: &BTreeMap<String, Vec<TestResult>>) -> Result<()> {
        if !self.selection.has_members() || self.options.is_past || self.options.shard.is_some() {
            return Ok(());
        }
        let methods: Vec<String> = tests.keys().flat_map(|it| self.method_names(it)).collect();
        let tests = tests.iter().flat_map(|(class, tests)| tests.iter().map(move |it| (&**class, &*it.name)));
        self.selection.require_members(&tests.chain(methods.iter().map(|it| ("", &**it))).collect::<Vec<_>>())
    }
}
