//! What a level offers to choose among, for the viewer's chooser.

use crate::{Role, SolidRule};

/// The layers, classes and values of a level, each as the rule that takes it.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Menu {
    /// Each rule once, with what it would take in words. Layers come first.
    pub offers: Vec<(SolidRule, String)>,
    /// For a level that was refused, the rules most likely to be right.
    pub suggested: Vec<(Role, SolidRule)>,
    /// The names of an LDtk project's levels.
    pub levels: Vec<String>,
}
