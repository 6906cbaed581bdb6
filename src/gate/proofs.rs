//! The rules about proofs, and about what they take on trust.

use std::collections::BTreeSet;

use super::matching::{Member, aligned, member, pair};
use super::{Comparison, Side};
use crate::measure::{Correctness, MethodResult, MethodVerdict, Premise};
use crate::report::{Place, Reason, UNTRUSTED};
use crate::snapshot::{Role, Span};

type Broken = Option<(&'static str, String)>;

fn verdict_rule(before: Option<&MethodResult>, after: Option<&MethodResult>) -> Broken {
    Some(match (before.map(|it| it.verdict), after.map(|it| it.verdict)) {
        // Only the proofs of its callers can miss it.
        (_, None | Some(MethodVerdict::Unspecified)) if before.is_some_and(|it| it.is_private) => return None,
        (Some(MethodVerdict::Proved), None) => ("proof-lost", "it was proved, and its contract is gone".to_owned()),
        (Some(MethodVerdict::Proved), Some(is)) if is != MethodVerdict::Proved => {
            let warning = if is == MethodVerdict::Refuted { format!("; {UNTRUSTED}") } else { String::new() };
            ("proof-lost", format!("it was proved, and is now {}{warning}", is.name()))
        }
        (was, Some(is @ MethodVerdict::Refuted)) if was != Some(is) => ("new-fault", UNTRUSTED.to_owned()),
        (was, Some(is)) if is.is_fault() && was != Some(is) => ("new-fault", format!("it is now {}", is.name())),
        _ => return None,
    })
}

fn doubts(method: Option<&MethodResult>) -> impl Iterator<Item = &Premise> {
    method.into_iter().flat_map(|it| &it.rests_on).filter(|it| !it.is_accepted)
}

/// `told` are the methods whose own loss has been reported.
fn premise_rule<'a>(
    before: Option<&MethodResult>,
    after: &'a MethodResult,
    told: &BTreeSet<String>,
) -> Option<(&'static str, &'a Premise)> {
    let mut untold = doubts(Some(after)).filter(|it| it.contract.as_ref().is_none_or(|it| !told.contains(it)));
    let grown = |is_kind: fn(&Premise) -> bool| {
        let found = doubts(Some(after)).filter(|it| is_kind(it)).nth(doubts(before).filter(|it| is_kind(it)).count());
        found.filter(|it| it.contract.as_ref().is_none_or(|it| !told.contains(it)))
    };
    if let Some(premise) = grown(Premise::is_assume) {
        return Some(("new-assume", premise));
    }
    if let Some(premise) = grown(|it| it.is_refuted).filter(|_| before.is_some()) {
        return Some(("new-fault", premise));
    }
    let was_whole = before.is_some_and(|it| it.verdict == MethodVerdict::Proved) && doubts(before).next().is_none();
    untold.next().filter(|_| was_whole).map(|it| ("proof-lost", it))
}

impl<'a> Side<'a> {
    fn methods(&self) -> Vec<Member<'a, MethodResult>> {
        self.measurement.classes.iter().flat_map(|class| class.methods.iter().map(|it| (&*class.name, it))).collect()
    }
}

impl Comparison<'_> {
    fn add_method(&mut self, rule: (&'static str, String), class: &str, both: [Option<&MethodResult>; 2], at: Span) {
        let (Some(method), snapshot) = (both[1].or(both[0]), &self.head.inputs.snapshot) else { return };
        let reason = both[1].and_then(|it| it.reason.as_ref()).map(|it| Reason::new(snapshot, it));
        let used = both.iter().flatten().flat_map(|it| it.uses.iter().chain([&it.name]));
        let uses = used.filter_map(|it| it.split('(').next()).collect();
        self.add(rule, (class, &method.name), Place::new(snapshot, at), reason, &uses);
    }

    pub(super) fn proofs(&mut self) {
        let (base, head) = (self.base.methods(), self.head.methods());
        // Only the methods of a class that has come or gone can have moved with it.
        let is_in = |side: &Side, class: &str| {
            side.measurement.classes.iter().any(|it| it.name == class && !it.methods.is_empty())
        };
        let moved = |it: &Member<MethodResult>| {
            (!is_in(&self.base, it.0) || !is_in(&self.head, it.0)).then(|| member(&it.1.name).replace(it.0, ""))
        };
        let renamed = |it: &Member<MethodResult>| Some(self.renames.in_name(&it.1.name));
        let pairs = aligned(&base, &head, pair(&base, &head, &[&|it| Some(it.1.name.clone()), &renamed, &moved]));
        let mut told = BTreeSet::new();
        for &(before, after) in &pairs {
            let Some((class, method)) = after.or(before) else { continue };
            let both = [before, after].map(|it| it.map(|it| it.1));
            let may_be_lost = both[0].is_some_and(|it| it.verdict == MethodVerdict::Proved || it.is_unstable)
                && both[1].is_none_or(|it| it.verdict != MethodVerdict::Proved);
            if may_be_lost
                && both.iter().flatten().any(|it| it.is_unstable)
                && self.waivers.find(&method.name).is_none()
            {
                self.undecided.push(method.name.clone());
            } else if let Some(rule) = verdict_rule(both[0], both[1]) {
                self.add_method(rule, class, both, method.span);
            } else {
                continue;
            }
            told.insert(method.name.clone());
        }
        for (before, after) in pairs {
            let Some((class, method)) = after.filter(|it| !told.contains(&it.1.name)) else { continue };
            let both = [before.map(|it| it.1), Some(method)];
            if let Some((rule, premise)) = premise_rule(both[0], method, &told) {
                let message = format!("it now rests on {}", premise.message);
                self.add_method(
                    (rule, message),
                    class,
                    both,
                    if premise.is_assume() { premise.span } else { method.span },
                );
                told.insert(method.name.clone());
            }
        }
        self.correctness(&told);
    }

    /// What has become of whole classes, where no loss that is `told` says so already.
    fn correctness(&mut self, told: &BTreeSet<String>) {
        let (base, head) = (self.base.measurement, self.head.measurement);
        for class in &head.classes {
            let Some(before) = base.classes.iter().find(|it| self.renames.class(&it.name) == class.name) else {
                continue;
            };
            let is_new = |it: &&String| !told.contains(*it) && !before.refuted_uses.contains(it);
            if let Some((name, test)) = class.refuted_uses.iter().find(is_new).zip(class.tests.first())
                && !class.methods.iter().any(|it| told.contains(&it.name))
            {
                let rule = ("new-fault", format!("its tests rest on {name}, which is now refuted"));
                let place = Place::new(&self.head.inputs.snapshot, test.span);
                self.add(rule, (&class.name, &class.name), place, None, &name.split('(').take(1).collect());
            }
            if before.correctness() == Correctness::Correct && !class.is_whole {
                let left_out = |it: &&MethodResult| class.methods.iter().all(|now| now.name != it.name);
                let rule = ("correctness-lost", "it was correct, and now `classes` leaves a part of it out".to_owned());
                // A method that has gone is a loss already.
                if let Some(method) = class.methods.first().filter(|_| !before.methods.iter().any(|it| left_out(&it))) {
                    let place = Place::new(&self.head.inputs.snapshot, method.span);
                    self.add(rule, (&class.name, &class.name), place, None, &BTreeSet::new());
                }
            }
            if before.correctness() != Correctness::Correct || class.correctness() != Correctness::Partial {
                continue;
            }
            for method in class.methods.iter().filter(|it| !told.contains(&it.name)) {
                let is_untold = |it: &&Premise| it.contract.as_ref().is_none_or(|it| !told.contains(it));
                let why = match doubts(Some(method)).find(is_untold) {
                    _ if !matches!(method.verdict, MethodVerdict::Proved | MethodVerdict::Unspecified) => {
                        format!("is {}", method.verdict.name())
                    }
                    Some(premise) => format!("rests on {}", premise.message),
                    None => continue,
                };
                let rule = ("correctness-lost", format!("its class was correct, and is now partial, since it {why}"));
                self.add_method(rule, &class.name, [None, Some(method)], method.span);
            }
        }
    }

    /// A spec that is taken on trust can make anything verify.
    pub(super) fn trust(&mut self) {
        let (base, head) = (self.base, self.head);
        let hash = |side: Side, at: Span| side.inputs.fingerprint(at.file).hash;
        let mut found: Vec<(&str, Span, &str)> = Vec::new();
        for (class, at) in &head.measurement.assumed {
            match base.measurement.assumed.iter().find(|it| self.renames.class(&it.0) == class) {
                None => found.push((class, *at, "its spec is newly taken on trust")),
                Some(old) if hash(base, old.1) == hash(head, *at) => {}
                Some(_) if head.measurement.assertion_classes.contains(class) => {
                    found.push((class, *at, "the tests' assertions mean what this spec says, and it has changed"))
                }
                Some(_) => self.notes.push(format!("the spec of {class} has changed, and is taken on trust")),
            }
        }
        for class in head.measurement.classes.iter().filter(|it| it.correctness() != Correctness::Correct) {
            let with = |side: Side, is_wanted: &dyn Fn(_) -> bool| {
                side.inputs.declaring(&class.name).iter().copied().find(|&it| is_wanted(it)).map(Span::start_of)
            };
            let own = |side: Side| with(side, &|it| side.inputs.is_own_spec(it));
            let bundled = with(head, &|it| head.inputs.bundled_specs && head.inputs.role(it) == Role::Bundled);
            if let (None, Some(at), Some(_)) = (own(base), own(head), bundled)
                && !head.inputs.copies_bundled(&class.name)
                && !found.iter().any(|it| it.0 == class.name)
            {
                found.push((&class.name, at, "a spec that is not proved has taken the place of the bundled one"));
            }
        }
        for (class, at, message) in found {
            let place = Place::new(&head.inputs.snapshot, at);
            self.add(("new-assumed", message.to_owned()), (class, class), place, None, &BTreeSet::new());
        }
    }
}
