//! Results, each stored under a hash of all that it read.
//!
//! What a piece of work reads is known only once it is done. So its subject leads to the sets of names
//! that it has looked up before, and the files that now declare those names lead to the result.

mod disk;
mod places;

use std::path::PathBuf;
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};

use blake3::{Hash, Hasher};
use rustc_hash::FxHashMap;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use crate::model::{Depth, Inputs, Program};
use crate::snapshot::{FileId, Role};
use disk::Folder;
pub use places::Located;
use places::Places;

/// The sets of look-ups that are kept for one subject.
const MAX_VARIANTS: usize = 12;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct LookUps {
    classes: Vec<String>,
    words: Vec<String>,
    has_hints: bool,
}

/// The last result for a subject, which the next commit most likely shares.
struct Recent {
    look_ups: LookUps,
    key: Hash,
    content: Vec<u8>,
}

#[derive(Default)]
pub struct Cache {
    folder: Option<Folder>,
    recent: Mutex<FxHashMap<Hash, Arc<Recent>>>,
    pub hits: AtomicU64,
    pub misses: AtomicU64,
}

/// A hash of the parts, for this build and this version of Z3.
pub fn key(parts: &impl Serialize) -> Hash {
    let mut hasher = Hasher::new();
    hasher.update(env!("FCTD_BUILD").as_bytes()).update(crate::solver::version().as_bytes());
    hasher.update(&serde_json::to_vec(parts).unwrap_or_default()).finalize()
}

/// Adds all that a verdict can depend on in the file.
pub fn add_file(hasher: &mut Hasher, inputs: &Inputs, id: FileId) {
    let file = inputs.snapshot.file(id);
    // The bundled specs are part of the build.
    if !matches!(file.role, Role::Bundled | Role::BundledHint) {
        let marks = [0xFF, file.role as u8, file.has_strays.into(), file.unreadable.is_some().into()];
        hasher.update(file.path.as_bytes()).update(&marks).update(inputs.fingerprint(id).hash.as_bytes());
    }
}

impl LookUps {
    fn key(&self, subject: &Hash, inputs: &Inputs) -> Hash {
        let is_read = |file: &&FileId| self.has_hints || inputs.role(**file) != Role::Hint;
        let mut hasher = Hasher::new_keyed(subject.as_bytes());
        for name in &self.classes {
            hasher.update(name.as_bytes()).update(&[0xFE]);
            inputs.declaring(name).iter().filter(is_read).for_each(|&file| add_file(&mut hasher, inputs, file));
        }
        for word in &self.words {
            hasher
                .update(&[0xFD])
                .update(word.as_bytes())
                .update(&[0xFD])
                .update(inputs.naming(word).join(" ").as_bytes());
        }
        hasher.finalize()
    }
}

impl Cache {
    /// `None` if a link in the folder could lead its writes elsewhere.
    pub fn in_folder(path: PathBuf, max_bytes: u64) -> Option<Cache> {
        (!Folder::has_link(&path)).then(|| Cache { folder: Some(Folder::new(path, max_bytes)), ..Cache::default() })
    }

    /// For a long run: keeps the folder within its size, and frees the memory.
    pub fn tidy(&self) {
        self.folder.iter().for_each(Folder::trim);
        self.recent.lock().unwrap_or_else(PoisonError::into_inner).clear();
    }

    /// A path in the cache's folder, for something that may be lost at any time.
    pub fn side_file(&self, name: &str) -> Option<PathBuf> {
        self.folder.as_ref()?.side_file(name)
    }

    /// A value whose key says all that it depends on.
    pub fn read<T: DeserializeOwned>(&self, key: &Hash) -> Option<T> {
        serde_json::from_slice(&self.folder.as_ref()?.read(key)?).ok()
    }

    pub fn write(&self, key: &Hash, value: &impl Serialize) {
        if let Some((folder, content)) =
            self.folder.as_ref().and_then(|folder| Some((folder, serde_json::to_vec(value).ok()?)))
        {
            folder.write(key, &content);
        }
    }

    /// The result of `work`, which reads the inputs only through the program that it is given, and says whether
    /// its result would be the same next time. `subject` holds all else that the result depends on.
    pub fn get<T>(
        &self,
        inputs: &Arc<Inputs>,
        depth: Depth,
        subject: &impl Serialize,
        work: impl FnOnce(&Program) -> (T, bool),
    ) -> T
    where
        T: Located + Clone + Serialize + DeserializeOwned,
    {
        let subject = key(&(inputs.libraries.as_bytes(), inputs.bundled_specs, depth, subject));
        let decode = |recent: Arc<Recent>| {
            let (places, mut value): (Places, T) = serde_json::from_slice(&recent.content).ok()?;
            places.restore(&mut value, inputs)?;
            self.recent.lock().unwrap_or_else(PoisonError::into_inner).insert(subject, recent);
            self.hits.fetch_add(1, Ordering::Relaxed);
            Some(value)
        };
        let recent = self.recent.lock().unwrap_or_else(PoisonError::into_inner).get(&subject).cloned();
        if let Some(value) = recent.filter(|it| it.look_ups.key(&subject, inputs) == it.key).and_then(decode) {
            return value;
        }
        let mut variants: Vec<LookUps> = self.read(&subject).unwrap_or_default();
        let stored = |look_ups: &LookUps| {
            let key = look_ups.key(&subject, inputs);
            decode(Arc::new(Recent { content: self.folder.as_ref()?.read(&key)?, look_ups: look_ups.clone(), key }))
        };
        if let Some(value) = variants.iter().find_map(stored) {
            return value;
        }
        self.misses.fetch_add(1, Ordering::Relaxed);
        let program = Program::new(inputs, depth);
        let (value, is_stable) = work(&program);
        let ((classes, words), mut portable) = (program.look_ups(), value.clone());
        let (look_ups, places) =
            (LookUps { classes, words, has_hints: program.has_source() }, Places::take(&mut portable, inputs));
        let (Ok(content), true) = (serde_json::to_vec(&(places, portable)), is_stable) else { return value };
        let key = look_ups.key(&subject, inputs);
        self.folder.iter().for_each(|folder| folder.write(&key, &content));
        if !variants.contains(&look_ups) {
            variants.insert(0, look_ups.clone());
            variants.truncate(MAX_VARIANTS);
            self.write(&subject, &variants);
        }
        self.recent
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(subject, Arc::new(Recent { look_ups, key, content }));
        value
    }
}
