//! Knowing a test or a method again after it has been renamed or moved.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;

type Key<'a, T> = &'a dyn Fn(&T) -> Option<String>;

/// For each item of `base`, its position in `head`. Each key in turn pairs up what is still alone.
pub fn pair<T>(base: &[T], head: &[T], keys: &[Key<'_, T>]) -> Vec<Option<usize>> {
    let (mut partners, mut is_taken) = (vec![None; base.len()], vec![false; head.len()]);
    for key in keys {
        let mut free: FxHashMap<String, VecDeque<usize>> = FxHashMap::default();
        for (at, key) in
            head.iter().enumerate().filter(|it| !is_taken[it.0]).filter_map(|(at, item)| Some((at, key(item)?)))
        {
            free.entry(key).or_default().push_back(at);
        }
        for (item, partner) in base.iter().zip(&mut partners).filter(|it| it.1.is_none()) {
            *partner = key(item).and_then(|key| free.get_mut(&key)?.pop_front()).inspect(|&at| is_taken[at] = true);
        }
    }
    partners
}

/// What follows the class in `pkg.Class#member`.
pub fn member(name: &str) -> &str {
    name.split_once('#').map_or(name, |it| it.1)
}

pub fn owner(name: &str) -> &str {
    name.split_once('#').map_or(name, |it| it.0)
}
