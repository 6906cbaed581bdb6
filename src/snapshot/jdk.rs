//! Finding a JDK.

use std::env;
use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};

#[derive(Clone)]
pub struct Jdk {
    pub home: PathBuf,
}

impl Jdk {
    pub fn at(home: &Path) -> Result<Jdk> {
        let jdk = Jdk { home: home.to_owned() };
        ensure!(jdk.image().is_file(), "{} is not a JDK 9 or later: it has no lib/modules", home.display());
        Ok(jdk)
    }

    /// `JAVA_HOME`, then the JDK that holds the `javac` on `PATH`.
    pub fn find() -> Option<Jdk> {
        let on_path = || {
            let compiler = format!("javac{}", env::consts::EXE_SUFFIX);
            env::split_paths(&env::var_os("PATH")?).find_map(|folder| {
                let real = folder.join(&compiler).canonicalize().ok()?;
                Jdk::at(real.parent()?.parent()?).ok()
            })
        };
        env::var_os("JAVA_HOME").and_then(|home| Jdk::at(Path::new(&home)).ok()).or_else(on_path)
    }

    pub fn sources(&self) -> PathBuf {
        self.home.join("lib/src.zip")
    }

    pub(super) fn image(&self) -> PathBuf {
        self.home.join("lib/modules")
    }

    /// The module names in the `release` file, `java.base` first.
    pub(super) fn modules(&self) -> Vec<String> {
        let release = std::fs::read_to_string(self.home.join("release")).unwrap_or_default();
        let listed = release.lines().find_map(|line| line.strip_prefix("MODULES=")).unwrap_or("");
        let others = listed.trim_matches('"').split_whitespace().filter(|&module| module != "java.base");
        std::iter::once("java.base").chain(others).map(str::to_owned).collect()
    }
}
