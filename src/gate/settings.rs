//! How a change has edited the rules that it is judged by.

use std::collections::{BTreeMap, BTreeSet};

use serde::Serialize;

use crate::project::Config;

#[derive(Serialize)]
pub struct ChangedSetting {
    /// As in `fctd.toml`, such as `gate.floors."shop.*"`.
    key: String,
    base: Option<String>,
    head: Option<String>,
}

impl std::fmt::Display for ChangedSetting {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let [base, head] = [&self.base, &self.head].map(|it| it.as_deref().unwrap_or("not set"));
        write!(f, "fctd.toml has changed: {} was {base}, and is now {head}", self.key)
    }
}

fn flat(config: &Config) -> BTreeMap<String, String> {
    let mut all = BTreeMap::new();
    for (table, entries) in [("gate.waive", &config.gate.waive), ("subjects", &config.subjects), ("skip", &config.skip)]
    {
        all.extend(entries.iter().map(|(key, value)| (format!("{table}.{key:?}"), format!("{value:?}"))));
    }
    all.extend(config.gate.floors.iter().map(|(key, floor)| (format!("gate.floors.{key:?}"), floor.to_string())));
    for framework in &config.framework {
        all.insert(format!("framework.{:?}", framework.name), serde_json::json!(framework).to_string());
    }
    let paths = [
        ("specs", &config.specs),
        ("tests", &config.tests),
        ("support", &config.support),
        ("source", &config.source),
        ("classpath", &config.classpath),
    ];
    all.extend(paths.into_iter().filter_map(|(key, value)| Some((key.to_owned(), format!("{:?}", value.as_ref()?)))));
    let single = [
        ("fail-under", config.fail_under.map(|it| it.to_string())),
        ("output", config.output.as_ref().map(|it| format!("{it:?}"))),
        ("gate.allow-new-unverified", config.gate.allow_new_unverified.then(|| "true".to_owned())),
        ("no-bundled-specs", config.no_bundled_specs.then(|| "true".to_owned())),
        ("test-files", config.test_files.as_ref().map(|it| format!("{it:?}"))),
        ("classes", (!config.classes.is_empty()).then(|| format!("{:?}", config.classes))),
        ("assumed", (!config.assumed.is_empty()).then(|| format!("{:?}", config.assumed))),
    ];
    all.extend(single.into_iter().filter_map(|(key, value)| Some((key.to_owned(), value?))));
    all
}

pub fn changed(base: &Config, head: &Config) -> Vec<ChangedSetting> {
    let (base, head) = (flat(base), flat(head));
    let keys: BTreeSet<&String> = base.keys().chain(head.keys()).filter(|&it| base.get(it) != head.get(it)).collect();
    let change =
        |key: &String| ChangedSetting { key: key.clone(), base: base.get(key).cloned(), head: head.get(key).cloned() };
    keys.into_iter().map(change).collect()
}
