//! Where a Maven or Gradle build keeps its files, and the `fctd.toml` that says so.

use std::path::{Path, PathBuf};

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

/// The folder that an element of a POM names.
fn in_pom(module: &Path, element: &str) -> Option<PathBuf> {
    let text = String::from_utf8_lossy(&std::fs::read(module.join("pom.xml")).ok()?).into_owned();
    let (value, _) = text.split_once(&format!("<{element}>"))?.1.split_once('<')?;
    let relative = value.trim().trim_start_matches("${project.basedir}/").trim_start_matches("${basedir}/");
    Some(module.join(relative)).filter(|it| it.is_dir())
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
        let folders = |element: Option<&str>, usual: &[&str]| {
            let of_module = |module: &PathBuf| match element.and_then(|it| in_pom(module, it)) {
                Some(named) => vec![named],
                None => usual.iter().map(|it| module.join(it)).filter(|it| it.is_dir()).collect(),
            };
            Some(modules.iter().flat_map(of_module).collect::<Vec<_>>()).filter(|it| !it.is_empty())
        };
        let config = Config {
            source: folders(Some("sourceDirectory"), &["src/main/java"]),
            tests: folders(Some("testSourceDirectory"), &["src/test/java"]),
            support: folders(None, &["src/testFixtures/java"]),
            classpath: folders(None, &["lib", "libs", "target/dependency"]),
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
            Some(paths) => {
                let texts: Vec<String> =
                    paths.iter().map(|it| it.to_string_lossy().replace(std::path::MAIN_SEPARATOR, "/")).collect();
                format!("# {comment}\n{key} = {}\n", toml::Value::from(texts))
            }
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
