//! What a target needs of a tool, gathered from the rows of its table. `convert` knows a provider only through this.

use enumset::{EnumSet, EnumSetType};

use super::schema::strict_budget::Budget;
use super::schema::unsupported_literal::Literal;
use super::setting::{Listed, Strings};
use crate::schema::Keywords;
use crate::schema::pattern::Features;
use crate::text::names::Alphabet;

/// A demand that has no settings.
#[derive(EnumSetType)]
pub(crate) enum Need {
    Schema,
    NonEmptyDescription,
    NoStrictFlag,

    NoEmptyRequired,
    RootType,
    RootProperties,
    Items,
    NoTupleItems,
    Types,
    /// Even a node with `enum` or `const` has a type.
    TypedLiterals,
    NoTypeLists,
    NoTypeListBesideEnum,
    NoBooleanSchemas,
    Closed,
    AllRequired,
    DeclaredRequired,
    NoRecursion,
    NoEndlessRecursion,

    SmallMinItems,
    /// Each pattern can be turned into a GBNF grammar.
    GrammarPatterns,
}

/// The demands of one target, for strict tools or for the others.
#[derive(Default, PartialEq)]
pub(crate) struct Needs {
    pub flags: EnumSet<Need>,
    pub alphabet: Option<Alphabet>,
    pub max_name: Option<usize>,
    pub reserved_names: Vec<String>,
    pub tool_types: Vec<Listed>,
    pub max_tools: Option<usize>,
    /// The alphabet and length of the root's property names.
    pub property_names: Option<(Alphabet, usize)>,
    pub banned: Keywords,
    pub banned_at_root: Keywords,
    pub banned_beside_ref: Keywords,
    pub banned_beside_union: Keywords,
    pub banned_in_patterns: Features,
    pub banned_literals: Vec<Literal>,
    /// Each budget, its size, and whether that is for each tool alone.
    pub budgets: Vec<(Budget, usize, bool)>,
    /// The formats that a string may have, if not all.
    pub formats: Option<Strings>,
    /// The prefixes that a `$ref` may have, if not all.
    pub reference_prefixes: Option<Strings>,
    pub max_depth: Option<usize>,
    /// The most rules of a grammar that a bound on a length may take.
    pub max_repetition: Option<usize>,
}

impl Needs {
    pub fn has(&self, need: Need) -> bool {
        self.flags.contains(need)
    }

    /// Whether the target takes only values of a stated shape, so that some have to be sent in another.
    pub fn reshapes(&self) -> bool {
        !self.flags.is_disjoint(Need::Closed | Need::AllRequired | Need::Types)
    }
}

/// Lowers a limit to `max`, if it is higher or unset.
pub(super) fn tighten(limit: &mut Option<usize>, max: usize) {
    *limit = Some(limit.map_or(max, |earlier| earlier.min(max)));
}
