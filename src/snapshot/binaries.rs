//! The bytes of compiled classes: the JDK's image first, then the class path in order.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use ristretto_jimage::Image;

use super::archive::{Archive, is_archive};
use super::jdk::Jdk;

const JDK_PACKAGES: [&str; 9] =
    ["java/", "javax/", "jdk/", "sun/", "com/sun/", "org/ietf/", "org/w3c/", "org/xml/", "netscape/"];

#[derive(Default)]
pub struct Binaries {
    /// The image, with the names of its modules.
    jdk: Option<(Image, Vec<String>)>,
    entries: Vec<Entry>,
}

enum Entry {
    Folder(PathBuf),
    Jar(Archive),
}

impl Binaries {
    pub fn add_jdk(&mut self, jdk: &Jdk) -> Result<()> {
        let path = jdk.image();
        let image = Image::from_file(&path).map_err(|error| anyhow!("cannot read {}: {error}", path.display()))?;
        self.jdk = Some((image, jdk.modules()));
        Ok(())
    }

    /// Adds a jar, or a folder of classes together with the jars directly in it.
    pub fn add_path(&mut self, path: &Path) -> Result<()> {
        if !path.is_dir() {
            self.entries.push(Entry::Jar(Archive::open(path)?));
            return Ok(());
        }
        self.entries.push(Entry::Folder(path.to_owned()));
        let listing = path.read_dir().with_context(|| format!("cannot read {}", path.display()))?;
        let mut jars: Vec<_> = listing.flatten().map(|entry| entry.path()).filter(|jar| is_archive(jar)).collect();
        jars.sort();
        jars.iter().filter(|jar| jar.is_file()).try_for_each(|jar| self.add_path(jar))
    }

    /// The bytes at a path such as `java/util/Map$Entry.class`.
    pub fn read(&self, relative: &str) -> Option<Result<Vec<u8>>> {
        self.read_from_jdk(relative).map(Ok).or_else(|| {
            self.entries.iter().find_map(|entry| match entry {
                Entry::Jar(jar) => jar.read(relative),
                Entry::Folder(folder) => {
                    let path = folder.join(relative);
                    let read = || std::fs::read(&path).with_context(|| format!("cannot read {}", path.display()));
                    path.is_file().then(read)
                }
            })
        })
    }

    fn read_from_jdk(&self, relative: &str) -> Option<Vec<u8>> {
        let (image, modules) = self.jdk.as_ref()?;
        // Most names that are tried are not the JDK's, and need not be asked of every module.
        JDK_PACKAGES.iter().find(|prefix| relative.starts_with(**prefix))?;
        let read = |module| image.get_resource(&format!("/{module}/{relative}")).ok().map(|it| it.data().to_vec());
        modules.iter().find_map(read)
    }
}
