//! Getting the library ready for a JVM.

use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use serde::Serialize;

use super::Job;
use crate::jvm::{Order, Source, Workshop};
use crate::model::{MethodId, Program};
use crate::runtime::Settings;
use crate::snapshot::Role;

/// What a JVM is used for, and what it is given.
#[derive(Clone, Default, Serialize)]
pub struct Execution {
    pub searches: bool,
    pub runs_tests: bool,
    /// The counterexamples of proofs.
    pub replays: bool,
    /// The sequences that meet the spec become tests too.
    pub generates: bool,
    pub settings: Settings,
    #[serde(skip)]
    pub classpath: Vec<PathBuf>,
    #[serde(skip)]
    pub source_archives: Vec<PathBuf>,
}

impl Job<'_> {
    pub(super) fn workshop(&self) -> Result<&Workshop> {
        self.workshop.get_or_init(|| self.compile()).as_ref().map_err(|error| anyhow!("{error:#}"))
    }

    fn compile(&self) -> Result<Workshop> {
        let (inputs, snapshot, execution) = (self.inputs, &self.inputs.snapshot, &self.options.execution);
        let jdk = snapshot.jdk.as_ref().context(
            "running the library needs a JDK: set JAVA_HOME or pass --jdk; Debian's package is openjdk-17-jdk-headless",
        )?;
        let mut sources = Vec::new();
        for name in
            inputs.class_names(|_| true).into_iter().filter(|it| !it.starts_with("java.") && !it.starts_with("fctd."))
        {
            let with_role = |role| inputs.declaring(name).iter().copied().find(|&it| inputs.role(it) == role);
            let archived = || {
                with_role(Role::Spec).and_then(|_| snapshot.unpack_source(&format!("{}.java", name.replace('.', "/"))))
            };
            let Some(id) = [Role::Test, Role::Source, Role::Support].into_iter().find_map(with_role).or_else(archived)
            else {
                continue;
            };
            let file = snapshot.file(id);
            // A file with several classes goes by its own name.
            let package = name.rsplit_once('.').map_or("", |it| it.0);
            let is_wanted = file.role == Role::Source || (file.role == Role::Test && execution.runs_tests);
            sources.push(Source {
                path: &file.path,
                class: crate::model::qualify(package, file.stem()),
                text: &file.text,
                is_wanted,
            });
        }
        Workshop::new(&Order {
            jdk: &jdk.home,
            sources,
            classpath: execution.classpath.clone(),
            source_archives: execution.source_archives.clone(),
            with_frameworks: execution.runs_tests,
            seconds: execution.settings.timeout.get(),
        })
    }

    /// Why the method must not be called.
    pub(super) fn exclusion(&self, program: &Program, method: MethodId) -> Option<String> {
        self.exclusions.find(&program.method_name(method)).map(str::to_owned)
    }
}
