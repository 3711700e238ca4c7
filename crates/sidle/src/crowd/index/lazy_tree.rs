//! A tree that the first query to need it builds, in the memory of the last one.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::tree::Tree;

#[derive(Default)]
pub struct LazyTree {
    built: OnceLock<Tree>,
    spare: Mutex<Tree>,
}

impl LazyTree {
    pub fn forget(&mut self) {
        if let Some(tree) = self.built.take() {
            self.spare = Mutex::new(tree);
        }
    }

    #[inline]
    pub fn get(&self, build: impl FnOnce(&mut Tree)) -> &Tree {
        self.built.get_or_init(|| {
            let mut tree =
                std::mem::take(&mut *self.spare.lock().unwrap_or_else(PoisonError::into_inner));
            build(&mut tree);
            tree
        })
    }
}

impl Clone for LazyTree {
    fn clone(&self) -> Self {
        Self { built: self.built.clone(), spare: Mutex::default() }
    }
}
