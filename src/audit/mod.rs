//! A judge of `lower`: the calls, casts, arrays and fields that it chose, against those that javac compiled.

mod bytecode;
mod lowered;

use std::collections::HashMap;
use std::fmt;
use std::ops::RangeInclusive;
use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result, ensure};

use crate::lower::Code;
use crate::model::{ClassId, Depth, Inputs, Program, qualify};
use crate::snapshot::{FileId, Role, Span};
use crate::syntax::ast::Flags;
use bytecode::Compiled;
use lowered::{Collector, Lowered};

/// javac gives some instructions the line of their statement, which may start above the expression.
const SLACK: u32 = 2;

/// Types are erased, and named as in class files.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Act {
    Call(String, Vec<String>),
    Cast(String),
    Array(String),
    Read(String),
    Write(String),
}

#[derive(Default)]
pub struct Audit {
    pub differences: Vec<String>,
    remarks: Vec<String>,
    bodies: usize,
    left_out: usize,
    agreements: usize,
}

impl fmt::Display for Act {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Act::Call(name, params) => write!(f, "calls {name}({})", params.join(", ")),
            Act::Cast(ty) => write!(f, "casts to {ty}"),
            Act::Array(ty) => write!(f, "makes a {ty}"),
            Act::Read(name) => write!(f, "reads {name}"),
            Act::Write(name) => write!(f, "writes {name}"),
        }
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.remarks.iter().chain(&self.differences).try_for_each(|line| writeln!(f, "{line}"))?;
        let (differences, refused) = (self.differences.len(), self.left_out);
        writeln!(f, "{} agree, {differences} differ; {refused} of {} bodies not compared", self.agreements, self.bodies)
    }
}

/// Calls that either side makes on its own for some construct. Were one chosen wrongly, its rival would still show.
fn is_plumbing(act: &Act, owner: &str) -> bool {
    let Act::Call(name, params) = act else { return false };
    let takes_object = params.len() == 1 && params[0] == "java.lang.Object";
    match &**name {
        "<init>" => matches!(
            owner,
            "java.lang.Object"
                | "java.lang.Enum"
                | "java.lang.Record"
                | "java.lang.MatchException"
                | "java.lang.IncompatibleClassChangeError"
        ),
        "valueOf" | "equals" => takes_object && owner == "java.lang.String",
        "requireNonNull" => takes_object,
        "hashCode" | "ordinal" | "close" | "desiredAssertionStatus" => params.is_empty(),
        "addSuppressed" => true,
        _ => false,
    }
}

/// Compares all test code with the class files below `folder`.
pub fn compare(inputs: &Arc<Inputs>, folder: &Path) -> Result<Audit> {
    let mut files = Vec::new();
    for entry in walkdir::WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        if path.extension().is_some_and(|it| it == "class") {
            files.push(std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()))?);
        }
    }
    ensure!(!files.is_empty(), "{} holds no class files", folder.display());
    let (compiled, program) = (bytecode::read(&files)?, Program::new(inputs, Depth::Specs));
    let (code, mut audit, mut known) = (Code::new(&program), Audit::default(), 0);
    for file in inputs.files(Role::Test) {
        let (unit, mut collector) = (inputs.unit(file), Collector::new(&code));
        let classes = unit.classes.iter().filter_map(|it| program.top_level(&qualify(&unit.package, &it.name)));
        classes.for_each(|class| collector.class(class));
        let first = known;
        while let Some(&local) = program.local_classes().get(known) {
            collector.class(local);
            known += 1;
        }
        let source = inputs.snapshot.file(file);
        let Some(theirs) = compiled.get(&(unit.package.clone(), format!("{}.java", source.stem()))) else {
            if collector.bodies > 0 {
                audit.remarks.push(format!("{}: not compared: it has no class file", source.path));
            }
            (audit.bodies, audit.left_out) = (audit.bodies + collector.bodies, audit.left_out + collector.bodies);
            continue;
        };
        Comparison { program: &program, code: &code, file, locals: &program.local_classes()[first..] }
            .add(&collector, theirs, &mut audit);
    }
    Ok(audit)
}

/// That of one file.
struct Comparison<'a> {
    program: &'a Program,
    code: &'a Code<'a>,
    file: FileId,
    locals: &'a [ClassId],
}

impl Comparison<'_> {
    fn lines(&self, span: Span, slack: u32) -> RangeInclusive<u32> {
        let file = self.program.snapshot().file(self.file);
        file.position(span.start).0.saturating_sub(slack)..=file.position(span.end).0 + slack
    }

    /// Local classes may share a name.
    fn classes(&self, name: &str) -> Vec<ClassId> {
        let program = self.program;
        let mut found: Vec<ClassId> = program.by_binary_name(name).into_iter().collect();
        found.extend(self.locals.iter().filter(|&&it| program.class(it).binary_name == name));
        if let (true, Some((outer, simple))) = (found.is_empty(), name.rsplit_once('$')) {
            found.extend(self.classes(outer).into_iter().filter_map(|it| program.declared_member_class(it, simple)));
        }
        found
    }

    /// A class from the class path does not tell which parameter of its constructor is the enclosing instance.
    fn act(&self, theirs: &Compiled) -> Act {
        let is_inner = |name: &String| {
            let class = self.program.by_binary_name(name).map(|it| self.program.class(it));
            class.is_some_and(|it| it.code.is_none() && it.enclosing().is_some())
        };
        match &theirs.act {
            Act::Call(name, params) if name == "<init>" && theirs.qualifier.as_ref().is_some_and(is_inner) => {
                Act::Call(name.clone(), params.iter().skip(1).cloned().collect())
            }
            act => act.clone(),
        }
    }

    /// A framework's spec may list a method that it does not support with `Object` for the types that it lacks.
    fn is_stand_in(&self, act: &Act, class: &str) -> bool {
        let (Act::Call(name, _), Some(class)) = (act, self.program.by_binary_name(class)) else { return false };
        let mut named = self.program.ancestors(class).flat_map(|it| self.program.methods_named(it, name)).peekable();
        !self.program.class(class).has_real_signatures()
            && named.peek().is_some()
            && named.all(|id| self.code.contract(id).is_some_and(|it| it.is_err()))
    }

    /// Whether the JVM, looking in the class that javac names, finds the member that `lower` chose.
    fn finds(&self, theirs: &Compiled, ours: &Lowered) -> bool {
        let program = self.program;
        let (Some(qualifier), Some(owner)) = (&theirs.qualifier, ours.owner) else { return true };
        // An interface may repeat a method of `Object`.
        if qualifier == "java.lang.Object" && program.class(owner).is_interface() {
            return true;
        }
        // For a loop over an intersection, javac names the interface that all its parts have.
        if qualifier == "java.lang.Iterable" && program.is_subclass(owner, program.known.iterable) {
            return true;
        }
        let hides = |class: ClassId| match &ours.act {
            Act::Call(name, _) if name == "<init>" => true,
            Act::Call(name, params) => program.methods_named(class, name).any(|id| {
                let erased = program.known_signature(id).into_iter().flat_map(|it| &it.params);
                let names = erased.map(|it| program.show_qualified(it));
                !program.method(id).flags.contains(Flags::MODEL)
                    && names.eq(params.iter().map(|it| it.replace('$', ".")))
            }),
            Act::Read(name) | Act::Write(name) => program
                .fields(class)
                .any(|it| *it.1.name == **name && !it.1.flags.intersects(Flags::MODEL | Flags::GHOST)),
            _ => false,
        };
        self.classes(qualifier).into_iter().any(|class| {
            let mut between = program.ancestors(class).filter(|&it| it != owner && program.is_subclass(it, owner));
            program.is_subclass(class, owner) && !between.any(hides)
        })
    }

    fn add(&self, collector: &Collector, theirs: &[Compiled], audit: &mut Audit) {
        let (program, path) = (self.program, &self.program.snapshot().file(self.file).path);
        let owner = |it: &Lowered| it.owner.map_or("", |class| &program.class(class).binary_name);
        let refused: Vec<_> = collector.refused.iter().flat_map(|it| &it.0).map(|&span| self.lines(span, 0)).collect();
        let counts = |act: &Act, class: &str| !is_plumbing(act, class) && !self.is_stand_in(act, class);
        let mut groups: HashMap<Act, (Vec<&Lowered>, Vec<&Compiled>)> = HashMap::new();
        for ours in collector.found.iter().filter(|it| counts(&it.act, owner(it))) {
            groups.entry(ours.act.clone()).or_default().0.push(ours);
        }
        for theirs in theirs.iter().filter(|it| counts(&it.act, it.qualifier.as_deref().unwrap_or(""))) {
            groups.entry(self.act(theirs)).or_default().1.push(theirs);
        }
        let mut differences = Vec::new();
        for (act, (ours, theirs)) in groups {
            let (only_ours, only_theirs) = self.pair(&ours, theirs);
            audit.agreements += ours.iter().filter(|it| !it.place.is_optional).count() - only_ours.len();
            for it in only_ours {
                differences.push((*self.lines(it.span, 0).start(), "fctd", act.to_string(), owner(it)));
            }
            for it in only_theirs
                .into_iter()
                .filter(|it| it.is_required && !refused.iter().any(|lines| lines.contains(&it.line)))
            {
                differences.push((it.line, "javac", act.to_string(), it.qualifier.as_deref().unwrap_or("")));
            }
        }
        differences.sort();
        for (line, who, act, class) in differences {
            let of = if class.is_empty() { "" } else { " of " };
            audit.differences.push(format!("{path}:{line}: only {who} {act}{of}{class}"));
        }
        audit.bodies += collector.bodies;
        audit.left_out += collector.refused.len();
        for (_, problem) in &collector.refused {
            audit.remarks.push(format!(
                "{}: not compared: {}",
                program.snapshot().place(problem.span),
                problem.message
            ));
        }
    }

    /// Pairs equal choices by their lines, the closest first, and gives those that are left.
    fn pair<'o, 't>(
        &self,
        ours: &[&'o Lowered],
        mut theirs: Vec<&'t Compiled>,
    ) -> (Vec<&'o Lowered>, Vec<&'t Compiled>) {
        let mut open: Vec<&Lowered> = ours.iter().copied().filter(|it| !it.place.is_optional).collect();
        theirs.sort_by_key(|it| (it.line, !it.is_required));
        for slack in [None, Some(0), Some(SLACK)] {
            let lines = |it: &Lowered| {
                slack.map_or_else(
                    || self.lines(it.span, 0),
                    |slack| self.lines(it.place.whole.unwrap_or(it.span), slack),
                )
            };
            let mut take = |it: &Lowered, most: usize| {
                let lines = lines(it);
                let near = theirs.partition_point(|it| it.line < *lines.start())
                    ..theirs.partition_point(|it| it.line <= *lines.end());
                theirs.extract_if(near, |theirs| self.finds(theirs, it)).take(most).count()
            };
            open.sort_by_cached_key(|it| *lines(it).end());
            open.retain(|it| take(it, 1) == 0);
            for it in ours.iter().filter(|it| it.place.is_copied || it.place.is_optional) {
                take(it, if it.place.is_copied { usize::MAX } else { 1 });
            }
        }
        (open, theirs)
    }
}
