//! Tests that are programs: what jtreg's tags run, or else a `main` method.

use crate::model::{ClassId, Inputs, MethodId, Program, Type};
use crate::snapshot::Role;
use crate::syntax::ast::Flags;
use crate::syntax::{Tag, test_tags};

/// Options of a JVM that a program cannot tell from their absence.
const QUIET_OPTIONS: [&str; 11] =
    ["-ea", "-esa", "-server", "-client", "-Xm", "-Xss", "-XX:", "-Xbatch", "-Xcomp", "-Xint", "--enable-preview"];

/// Which `main` methods are tests though no tag says so.
#[derive(Clone, Copy, serde::Serialize)]
pub(super) enum Untagged {
    All,
    /// Beside the tests of a framework, the others are tools and benchmarks.
    NamedTest,
    None,
}

impl Untagged {
    pub fn of(inputs: &Inputs) -> Untagged {
        let files = inputs.files(Role::Test);
        let mut texts = files.iter().map(|&it| &inputs.snapshot.file(it).text);
        if texts.clone().any(|it| !test_tags(it).is_empty()) {
            Untagged::None
        } else if texts.any(|it| ["org.junit", "junit.framework", "org.testng"].iter().any(|name| it.contains(name))) {
            Untagged::NamedTest
        } else {
            Untagged::All
        }
    }

    pub fn includes(self, class: &str) -> bool {
        matches!(self, Untagged::All) || (matches!(self, Untagged::NamedTest) && class.contains("Test"))
    }
}

/// One start of a JVM.
#[derive(Clone, Default)]
pub(super) struct Launch {
    pub class: String,
    pub arguments: Vec<String>,
    pub must_fail: bool,
    pub ignored: Option<String>,
    pub unsupported: Option<String>,
    /// A `@requires` may leave it out.
    pub is_conditional: bool,
}

/// Those of one defining comment. `own` is the class that its file is named after.
pub(super) fn launches(tags: &[Tag], own: &str) -> Vec<Launch> {
    let mut shared = Launch { is_conditional: tags.iter().any(|it| it[0] == "requires"), ..Launch::default() };
    let (mut found, mut has_action) = (Vec::new(), false);
    for tag in tags {
        let words = if tag[0] == "run" { &tag[1..] } else { &tag[..] };
        let mut options = words.first().into_iter().flat_map(|it| it.split('/'));
        match (options.next().unwrap_or(""), tag[0] == "run") {
            ("ignore", _) => shared.ignored = Some(format!("@{}", words.join(" "))),
            ("main" | "driver", true) => found.push(launch(shared.clone(), options.collect(), &words[1..])),
            ("build" | "compile" | "clean", _) | ("junit" | "testng", true) => {}
            (action, true) => shared.unsupported = Some(format!("`@run {action}`")),
            (_, false) => continue,
        }
        has_action = true;
    }
    if found.is_empty() {
        let idle = (has_action && shared.unsupported.is_none()).then(|| "its tags do not run it".to_owned());
        found.push(Launch { class: own.to_owned(), ignored: shared.ignored.clone().or(idle), ..shared.clone() });
    }
    // The actions are one test, which an `@ignore` anywhere keeps from passing.
    found.iter_mut().for_each(|it| it.ignored = it.ignored.take().or(shared.ignored.clone()));
    found
}

fn launch(mut launch: Launch, options: Vec<&str>, words: &[&str]) -> Launch {
    for option in options {
        match option.split('=').next() {
            Some("fail") => launch.must_fail = true,
            Some("manual") => launch.ignored = Some("it needs a person".to_owned()),
            Some("othervm" | "timeout") => {}
            _ => launch.unsupported = Some(format!("`/{option}` in `@run`")),
        }
    }
    let (of_jvm, rest) = words.split_at(words.iter().take_while(|it| it.starts_with('-')).count());
    let is_quiet = |word: &&&str| QUIET_OPTIONS.iter().any(|it| word.starts_with(it));
    let odd =
        of_jvm.iter().find(|it| !is_quiet(it)).or(rest.iter().find(|it| it.contains("${") || it.contains(['"', '\''])));
    if let Some(word) = odd {
        launch.unsupported = Some(format!("`{word}` in `@run`"));
    }
    launch.class = rest.first().copied().unwrap_or_default().to_owned();
    launch.arguments = rest.iter().skip(1).map(|&it| it.to_owned()).collect();
    launch
}

/// The one that a JVM starts (JLS 12.1.4).
pub(super) fn main_method(program: &Program, class: ClassId) -> Option<MethodId> {
    let all = program.ancestors(class).flat_map(|it| program.methods_named(it, "main"));
    let all: Vec<MethodId> = all.filter(|&it| !program.method(it).flags.contains(Flags::PRIVATE)).collect();
    let takes = |params: &[Type]| {
        all.iter()
            .copied()
            .find(|&id| program.known_signature(id).is_none_or(|it| it.params == params && it.result == Type::Void))
    };
    takes(&[program.string().array()]).or_else(|| takes(&[]))
}
