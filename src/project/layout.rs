//! Where a Maven or Gradle build usually keeps its files, and the `fctd.toml` that says so.

use std::path::{Path, PathBuf};

use anyhow::Result;
use toml_edit::{Array, DocumentMut, Value};
use walkdir::WalkDir;

use super::Config;

const BUILD_FILES: [(&str, &str); 5] = [
    ("pom.xml", "Maven"),
    ("build.gradle", "Gradle"),
    ("build.gradle.kts", "Gradle"),
    ("settings.gradle", "Gradle"),
    ("settings.gradle.kts", "Gradle"),
];
const NOT_MODULES: [&str; 5] = ["src", "target", "build", "buildSrc", "node_modules"];
const MAX_MODULE_DEPTH: usize = 3;

#[derive(Default)]
pub struct Layout {
    pub build_tool: Option<&'static str>,
    pub config: Config,
}

fn texts(paths: &[PathBuf]) -> Vec<String> {
    paths.iter().map(|it| it.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")).collect()
}

/// The text of a `fctd.toml` with what the flags say of the project's files. Its other keys and its comments stay.
pub fn updated(toml: &str, flags: &Config) -> Result<String> {
    let mut document: DocumentMut = toml.parse()?;
    let paths =
        [("specs", &flags.specs), ("tests", &flags.tests), ("source", &flags.source), ("support", &flags.support)];
    let paths = paths.into_iter().chain([("classpath", &flags.classpath)]).map(|it| (it.0, it.1.as_deref().map(texts)));
    for (key, list) in paths.chain([("test-files", flags.test_files.clone())]) {
        let Some(mut list) = list.map(Array::from_iter) else { continue };
        if list.len() > 1 {
            list.iter_mut().for_each(|it| it.decor_mut().set_prefix("\n    "));
            list.set_trailing_comma(true);
            list.set_trailing("\n");
        }
        set(&mut document, key, list.into());
    }
    if let Some(encoding) = flags.encoding {
        set(&mut document, "encoding", encoding.name().into());
    }
    Ok(document.to_string())
}

/// A comment after the old value stays.
fn set(document: &mut DocumentMut, key: &str, mut value: Value) {
    if let Some(old) = document.get(key).and_then(|it| it.as_value()) {
        *value.decor_mut() = old.decor().clone();
    }
    document[key] = value.into();
}

impl Layout {
    /// That of the current folder, under the flags.
    pub fn find(flags: &Config) -> Layout {
        let is_module = |it: &walkdir::DirEntry| {
            let name = it.file_name().to_string_lossy();
            it.file_type().is_dir() && (it.depth() == 0 || !(name.starts_with('.') || NOT_MODULES.contains(&&*name)))
        };
        let build_tool = BUILD_FILES.iter().find(|it| Path::new(it.0).is_file()).map(|it| it.1);
        let walk =
            WalkDir::new(".").max_depth(if build_tool.is_some() { MAX_MODULE_DEPTH } else { 0 }).sort_by_file_name();
        let modules: Vec<PathBuf> = walk
            .into_iter()
            .filter_entry(is_module)
            .flatten()
            .map(|it| it.path().components().skip(1).collect())
            .collect();
        let folders = |usual: &[&str]| {
            let found =
                modules.iter().flat_map(|module| usual.iter().map(|it| module.join(it))).filter(|it| it.is_dir());
            Some(found.collect::<Vec<_>>()).filter(|it| !it.is_empty())
        };
        let config = Config {
            source: folders(&["src/main/java"]),
            tests: folders(&["src/test/java"]),
            support: folders(&["src/testFixtures/java"]),
            classpath: folders(&["lib", "libs", "target/dependency"]),
            ..Config::default()
        };
        Layout { build_tool, config: config.overridden_by(flags) }
    }

    pub fn toml(&self) -> String {
        let config = &self.config;
        let keys = [
            ("specs", &config.specs, "library-specs", "The specs."),
            ("tests", &config.tests, "conformance-tests", "The tests that make up utility."),
            ("source", &config.source, "library-src", "What the specs are proved against."),
            ("support", &config.support, "test-support", "Base classes and helpers of the tests."),
            ("classpath", &config.classpath, "lib", "Jars that the library or its tests need."),
        ];
        let entry = |(key, paths, example, comment): (&str, &Option<Vec<PathBuf>>, &str, &str)| match paths {
            Some(paths) => format!("# {comment}\n{key} = {}\n", Array::from_iter(texts(paths))),
            None => format!("# {comment}\n# {key} = [\"{example}\"]\n"),
        };
        let mut entries: Vec<String> = keys.map(entry).to_vec();
        entries.push(format!(
            "# Show no line of the library's source.\n{}blind = true\n",
            if config.blind { "" } else { "# " }
        ));
        entries.extend(config.no_bundled_specs.then(|| "no-bundled-specs = true\n".to_owned()));
        entries.join("\n")
    }
}
