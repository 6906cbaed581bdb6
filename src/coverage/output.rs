//! Coverage as text and as Markdown.

use clap::ValueEnum;

use super::conditions::Disjunction;
use super::{Class, Coverage, Criterion, Item, Totals};
use crate::report::{Table, counted, printable};

impl Criterion {
    pub fn name(self) -> String {
        self.to_possible_value().map(|it| it.get_name().to_owned()).unwrap_or_default()
    }
}

fn gap(what: &str, item: &Item) -> String {
    let input =
        item.input.as_deref().map_or("Z3 found no input, and ruled none out".to_owned(), |it| format!("try {it}"));
    format!("  {what} {}\n    {input}", item.label)
}

/// Whatever a coarser rewriting lacks, the finest lacks too.
fn gaps(disjunction: &Disjunction) -> impl Iterator<Item = String> {
    let open = disjunction.conditions.iter().filter(|it| it.criterion == Criterion::Rw4 && !it.item.covered);
    open.map(|it| gap(&format!("condition, line {}:", disjunction.place.line), &it.item))
}

impl Class {
    fn blocks(&self) -> Vec<String> {
        let block =
            |title: String, lines: Vec<String>| (!lines.is_empty()).then(|| format!("{title}\n{}", lines.join("\n")));
        let mut blocks = Vec::new();
        for contract in &self.contracts {
            let paths = contract.graph.paths.iter().filter(|it| !it.item.covered).map(|it| gap("path:", &it.item));
            let lines = paths.chain(contract.disjunctions.iter().flat_map(gaps)).collect();
            blocks.extend(block(format!("not covered: {} ({})", contract.name, contract.place), lines));
        }
        let title = format!("not covered: the invariants and constraints of {}", self.class);
        blocks.extend(block(title, self.disjunctions.iter().flat_map(gaps).collect()));
        if let Some(clauses) = &self.unneeded_clauses {
            let lines = clauses.iter().map(|it| format!("  {}: {}", it.place, it.message)).collect();
            let title = format!("no test needs {} of {}", counted(clauses.len(), "clause"), self.class);
            blocks.push(block(title, lines).unwrap_or(format!("some test needs each clause of {}", self.class)));
        }
        blocks
    }
}

impl Coverage {
    pub fn has_errors(&self) -> bool {
        !self.diagnostics.is_empty()
    }

    pub fn table(&self) -> Table {
        let all = Criterion::value_variants();
        let row = |name: &str, totals: &Totals| {
            let cells = all.iter().map(|&it| totals.share(it).to_string());
            [name.to_owned(), totals.share(Criterion::Paths).percent_text()].into_iter().chain(cells).collect()
        };
        let mut rows =
            vec![["class", ""].map(str::to_owned).into_iter().chain(all.iter().map(|it| it.name())).collect()];
        let shown = self.classes.iter().filter(|it| !it.contracts.is_empty() || !it.disjunctions.is_empty());
        rows.extend(shown.map(|it| row(&it.class, &it.coverage)));
        rows.push(row("total", &self.coverage));
        Table { rows, footnote: None }
    }

    pub fn text(&self) -> String {
        let mut blocks: Vec<String> =
            self.diagnostics.iter().map(|it| format!("error: {}: {}", it.label.place, it.label.message)).collect();
        blocks.extend(self.classes.iter().flat_map(Class::blocks));
        if let Some(tests) = &self.reduced {
            let names: String = tests.iter().map(|it| format!("\n  {it}")).collect();
            blocks.push(format!("{} of {} cover as much{names}", tests.len(), counted(self.tests, "test")));
        }
        blocks.push(self.table().text());
        blocks.join("\n\n").lines().map(|it| printable(it) + "\n").collect()
    }
}
