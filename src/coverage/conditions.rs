//! The four rewritings of a disjunction.

use serde::Serialize;

use super::{Criterion, Item};
use crate::engine::Survey;
use crate::ir;
use crate::model::Program;
use crate::report::Place;

#[derive(Serialize)]
pub struct Condition {
    pub criterion: Criterion,
    #[serde(flatten)]
    pub item: Item,
}

#[derive(Serialize)]
pub struct Disjunction {
    /// `contract`, `invariant` or `constraint`.
    kind: &'static str,
    text: String,
    #[serde(flatten)]
    pub place: Place,
    /// Those that can be satisfied.
    pub conditions: Vec<Condition>,
}

impl Disjunction {
    pub fn new(program: &Program, written: &ir::Disjunction, kind: &'static str, survey: &Survey) -> Disjunction {
        let (text, parts) =
            (program.plain_text(written.span), written.parts.iter().map(|it| program.plain_text(it.span)));
        let (parts, ways): (Vec<String>, Vec<_>) =
            (parts.collect(), survey.iter().filter(|it| it.0.at == written.span).collect());
        let mut conditions = Vec::new();
        let mut add = |criterion, label: String, fits: &dyn Fn(&[usize]) -> bool| {
            let fitting = ways.iter().filter(|it| fits(&it.0.holding)).map(|it| it.1);
            conditions.extend(fitting.clone().next().map(|_| Condition { criterion, item: Item::new(label, fitting) }));
        };
        let exactly = |holding: &[usize]| {
            let each = parts
                .iter()
                .enumerate()
                .map(|(at, it)| if holding.contains(&at) { it.clone() } else { format!("!({it})") });
            each.collect::<Vec<_>>().join(" && ")
        };
        add(Criterion::Rw1, text.clone(), &|_| true);
        parts.iter().enumerate().for_each(|(at, part)| add(Criterion::Rw2, part.clone(), &|it| it.contains(&at)));
        (0..parts.len()).for_each(|at| add(Criterion::Rw3, exactly(&[at]), &|it| it == [at]));
        ways.iter().for_each(|way| add(Criterion::Rw4, exactly(&way.0.holding), &|it| it == way.0.holding));
        Disjunction { kind, text, place: Place::new(program.snapshot(), written.span), conditions }
    }

    pub fn items(&self) -> impl Iterator<Item = (Criterion, bool)> {
        self.conditions.iter().map(|it| (it.criterion, it.item.covered))
    }
}
