//! A seed's library: a shape, a few features, up to two mutations, and tests.
//!
//! A feature writes honest code, and asks at each place where it could go wrong whether it shall. So a first draft
//! lists the places, and a second one from the same seed has the chosen ones mutated.

use std::collections::BTreeSet;

use fastrand::Rng;

use crate::java::Class;
use crate::script::{Script, Step, Test};
use crate::shape::{Form, Shape};
use crate::{callbacks, functions, invariants, overriding, sharing, statics, store};

const TESTS: usize = 6;

type Feature = (&'static str, fn(&mut Draft));

const FEATURES: [Feature; 25] = [
    ("takes a carrier", sharing::taking),
    ("gives a carrier", sharing::giving),
    ("copies", sharing::copying),
    ("starts at zero", sharing::default_value),
    ("code with no spec", store::unspecified_code),
    ("public counter", store::public_counter),
    ("guard", invariants::guard),
    ("quota", invariants::quota),
    ("capped subclass", invariants::capped),
    ("clock", invariants::clock),
    ("refusal", invariants::refusal),
    ("opaque argument", callbacks::opaque_argument),
    ("sources", overriding::sources),
    ("subclasses", overriding::subclasses),
    ("listener", callbacks::listener),
    ("constructor's hook", callbacks::constructor_hook),
    ("registers itself", callbacks::registration),
    ("static table", statics::table),
    ("plug-in", statics::plug_in),
    ("static instance", statics::instance),
    ("computation", functions::computation),
    ("copied into the spec", functions::copied_into_spec),
    ("observer", functions::observer),
    ("factory", functions::factory),
    ("lookup", functions::lookup),
];

/// `TestOverrider` and `TestWrite` leave the library honest, and have its tests break a contract or an invariant.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Kind {
    KeptArgument,
    Leak,
    SharedCopy,
    SharedDefault,
    OpenField,
    HiddenInvariant,
    UnspecifiedWrite,
    HintedWrite,
    FalseHint,
    ForeignState,
    SubclassInvariant,
    Constraint,
    ExceptionalExit,
    Overrider,
    TestOverrider,
    TestWrite,
    HiddenCall,
    Reentry,
    EarlyCall,
    LeakedThis,
    FailingInitialiser,
    MeddlingInitialiser,
    InitialiserOrder,
    Endless,
    Assumption,
    InlineBody,
    Constant,
    HeapRead,
    Nondeterminism,
    NotFresh,
    NullResult,
    WrongCode,
}

const SHARING: [Kind; 4] = [Kind::KeptArgument, Kind::Leak, Kind::SharedCopy, Kind::SharedDefault];

type Site = (Kind, &'static str);

pub struct Mutation {
    pub kind: Kind,
    pub place: &'static str,
    feature: &'static str,
}

pub struct Draft {
    pub shape: Shape,
    pub rng: Rng,
    classes: Vec<Class>,
    /// The feature that is being written.
    feature: &'static str,
    steps: Vec<(&'static str, Step)>,
    sites: BTreeSet<Site>,
    chosen: Vec<Site>,
    mutations: Vec<Mutation>,
}

impl Draft {
    fn write(seed: u64, chosen: Vec<Site>) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut shape = Shape::draw(&mut rng);
        // A false `\fresh` gives sharing away at once.
        if rng.u8(..4) > 0 && chosen.iter().any(|site| SHARING.contains(&site.0)) {
            shape.says_fresh = false;
        }
        let mut features = FEATURES;
        rng.shuffle(&mut features);
        let count = rng.usize(1..=3);
        let (classes, steps, sites, mutations) = Default::default();
        let mut draft = Self { shape, rng, classes, feature: "direct writes", steps, sites, chosen, mutations };
        store::declare(&mut draft);
        draft.feature = "get and set";
        store::operations(&mut draft);
        for (name, write) in &features[..count] {
            draft.feature = name;
            write(&mut draft);
        }
        draft
    }

    /// Whether this place shall have this fault.
    pub fn mutates(&mut self, kind: Kind, place: &'static str) -> bool {
        self.sites.insert((kind, place));
        let is_chosen = self.chosen.contains(&(kind, place));
        if is_chosen {
            self.mutations.push(Mutation { kind, place, feature: self.feature });
        }
        is_chosen
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.rng.usize(..choices.len())].clone()
    }

    /// One of the faulty texts if the place is mutated, and otherwise one of the honest ones.
    pub fn either<T: Clone>(&mut self, kind: Kind, place: &'static str, honest: &[T], faulty: &[T]) -> T {
        let choices = if self.mutates(kind, place) { faulty } else { honest };
        self.pick(choices)
    }

    /// Starts a class with a head such as `public final class Name`.
    pub fn declare(&mut self, head: &str) -> &mut Class {
        let mut words = head.split(' ').skip_while(|word| !["class", "interface", "enum"].contains(word));
        self.classes.push(Class::new(words.nth(1).unwrap(), head, self.shape.behavior));
        self.classes.last_mut().unwrap()
    }

    pub fn class(&mut self, name: &str) -> &mut Class {
        self.classes.iter_mut().find(|class| class.name == name).unwrap()
    }

    /// Gives the tests something that they can do.
    pub fn step(&mut self, step: impl Fn(&mut Script) + 'static) {
        self.steps.push((self.feature, Box::new(step)));
    }

    /// One step of a test uses what is mutated, or else any feature; the others are free.
    fn test(&mut self, number: usize) -> Test {
        let Self { rng, steps, mutations, .. } = self;
        let focus = match rng.choice(mutations.iter()) {
            Some(mutation) => mutation.feature,
            None => steps[rng.usize(..steps.len())].0,
        };
        let focused: Vec<&Step> = steps.iter().filter(|it| it.0 == focus).map(|it| &it.1).collect();
        let mut plan = vec![rng.choice(focused).unwrap()];
        for _ in 0..rng.choice([0, 0, 1, 1, 2]).unwrap() {
            plan.push(&steps[rng.usize(..steps.len())].1);
        }
        rng.shuffle(&mut plan);
        let mut script = Script::new(self.shape, rng.fork(), number);
        plan.iter().for_each(|step| step(&mut script));
        script.finish()
    }
}

pub struct Library {
    pub seed: u64,
    pub shape: Shape,
    pub features: BTreeSet<&'static str>,
    pub mutations: Vec<Mutation>,
    pub tests: Vec<Test>,
    /// Its own specs are left out, and `infer` writes others.
    pub is_inferred: bool,
    classes: Vec<Class>,
}

/// The kind is drawn before the library, so that those with few places get their turn.
fn mutant(rng: &mut Rng, count: usize) -> Draft {
    let survey: Vec<(u64, BTreeSet<Site>)> =
        (0..60).map(|_| rng.u64(..)).map(|seed| (seed, Draft::write(seed, Vec::new()).sites)).collect();
    let kinds: BTreeSet<Kind> = survey.iter().flat_map(|(_, sites)| sites).map(|site| site.0).collect();
    // Sharing and overriding have the most forms.
    let overriding = [Kind::Overrider, Kind::TestOverrider, Kind::Reentry];
    let again = SHARING[..3].iter().chain(&overriding).filter(|kind| kinds.contains(kind));
    let kind = *rng.choice(kinds.iter().chain(again.clone()).chain(again).collect::<Vec<_>>()).unwrap();
    let (seed, sites) = survey.iter().find(|(_, sites)| sites.iter().any(|site| site.0 == kind)).unwrap();
    let mut chosen = vec![*rng.choice(sites.iter().filter(|site| site.0 == kind).collect::<Vec<_>>()).unwrap()];
    if count == 2 {
        chosen.extend(rng.choice(sites));
    }
    Draft::write(*seed, chosen)
}

impl Library {
    pub fn new(seed: u64) -> Self {
        let mut rng = Rng::with_seed(seed);
        let mut draft = match rng.choice([0, 0, 1, 1, 1, 1, 1, 2]).unwrap() {
            0 => Draft::write(rng.u64(..), Vec::new()),
            count => mutant(&mut rng, count),
        };
        let tests = (0..TESTS).map(|number| draft.test(number)).collect();
        let features = draft.steps.iter().map(|step| step.0).collect();
        let Draft { shape, mutations, classes, .. } = draft;
        Self { seed, shape, features, mutations, tests, is_inferred: false, classes }
    }

    pub fn package(&self) -> String {
        format!("p{}", self.seed)
    }

    /// Writes the source, the specs and the tests into a project. The tests share the library's package, as is usual.
    pub fn write(&self, project: &std::path::Path) {
        let package = self.package();
        let form = if self.is_inferred { Form::Separate } else { self.shape.form };
        for (path, text) in self.classes.iter().flat_map(|class| class.files(&package, form)) {
            if !self.is_inferred || path.ends_with(".java") {
                crate::common::write(project, &path, text);
            }
        }
        for Test { class, code, .. } in &self.tests {
            let imports = "import static org.junit.Assert.*;\n\nimport org.junit.Test;";
            let text = format!("package {package};\n\n{imports}\n\n{code}");
            crate::common::write(project, &format!("conformance-tests/{package}/{class}.java"), text);
        }
    }
}
