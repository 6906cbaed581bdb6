//! Finding a JDK, and reading its classes and its source.

use std::env;
use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use anyhow::{Result, anyhow, ensure};
use ristretto_jimage::Image;

use super::archive::Archive;
use super::tree::Version;

/// Stands for the path of `src.zip`, so that results are alike on every machine.
pub(super) const SOURCES: &str = "<jdk>/src.zip";
const PACKAGES: [&str; 9] =
    ["java/", "javax/", "jdk/", "sun/", "com/sun/", "org/ietf/", "org/w3c/", "org/xml/", "netscape/"];

pub struct Jdk {
    pub home: PathBuf,
}

pub struct OpenJdk {
    pub home: PathBuf,
    /// Tells this JDK from others: its `release` file, and the sizes of its image and its source.
    pub(super) identity: String,
    /// The 17 of 17.0.2.
    pub(super) feature: u32,
    image: Image,
    /// `java.base` first.
    pub(super) modules: Vec<String>,
    sources: OnceLock<Option<Archive>>,
}

impl Jdk {
    pub fn at(home: &Path) -> Result<Jdk> {
        ensure!(
            home.join("lib/modules").is_file(),
            "{} is not a JDK 9 or later: it has no lib/modules",
            home.display()
        );
        Ok(Jdk { home: home.to_owned() })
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

    pub fn version(&self) -> Option<String> {
        let release = std::fs::read_to_string(self.home.join("release")).ok()?;
        release.lines().find_map(|it| it.strip_prefix("JAVA_VERSION=")).map(|it| it.trim_matches('"').to_owned())
    }

    pub(super) fn open(self) -> Result<OpenJdk> {
        let path = self.home.join("lib/modules");
        let image = Image::from_file(&path).map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
        // The crate that reads the image panics at a compressed class.
        let hook = std::panic::take_hook();
        std::panic::set_hook(Box::new(|_| {}));
        let probe = std::panic::catch_unwind(std::panic::AssertUnwindSafe(|| {
            image.get_resource("/java.base/java/lang/Object.class").is_ok()
        }));
        std::panic::set_hook(hook);
        ensure!(probe.is_ok(), "{} is compressed; name a full JDK with --jdk", path.display());
        let release = std::fs::read_to_string(self.home.join("release")).unwrap_or_default();
        let listed = release.lines().find_map(|line| line.strip_prefix("MODULES=")).unwrap_or("");
        let others = listed.trim_matches('"').split_whitespace().filter(|&module| module != "java.base");
        let modules = std::iter::once("java.base").chain(others).map(str::to_owned).collect();
        let sizes =
            ["lib/modules", "lib/src.zip"].map(|it| self.home.join(it).metadata().map_or(0, |found| found.len()));
        Ok(OpenJdk {
            identity: format!("{release}{sizes:?}"),
            feature: self.version().and_then(|it| it.split(['.', '-', '+']).next()?.parse().ok()).unwrap_or(17),
            home: self.home,
            image,
            modules,
            sources: OnceLock::new(),
        })
    }
}

impl OpenJdk {
    /// Most names that are tried are not the JDK's, and need not be asked of every module.
    pub(super) fn may_have(relative: &str) -> bool {
        PACKAGES.iter().any(|prefix| relative.starts_with(prefix))
    }

    pub(super) fn class_file(&self, relative: &str) -> Option<Vec<u8>> {
        let read = |module| self.image.get_resource(&format!("/{module}/{relative}")).ok().map(|it| it.data().to_vec());
        self.modules.iter().filter(|_| OpenJdk::may_have(relative)).find_map(read)
    }

    pub(super) fn module_file(&self, module: &str) -> Option<Vec<u8>> {
        self.image.get_resource(&format!("/{module}/module-info.class")).ok().map(|it| it.data().to_vec())
    }

    pub(super) fn sources(&self) -> Option<&Archive> {
        let path = self.home.join("lib/src.zip");
        let open =
            || Archive::open(&path, SOURCES, Version::Disk { modified: None, size: path.metadata().ok()?.len() }).ok();
        self.sources.get_or_init(open).as_ref()
    }
}
