//! What a row needs in order to find anything. A request has little of all that a table knows about, so it is
//! [surveyed](super::Survey) once, and then only the rows that it triggers are run.

use enumset::{EnumSet, EnumSetType};

use super::{Classes, Subject};
use crate::json::{NameFilter, split_path};
use crate::schema::Keywords;

/// Something that a request may have. Some come with names, which a trigger can ask for.
#[derive(EnumSetType, strum::EnumCount)]
pub(crate) enum Has {
    Anything,
    /// The caller asks for advice, or gives rules other severities.
    Advice,
    /// Something that is malformed, repeated, broken, or in the shape of another API or of none.
    Damage,
    /// A body or a conversation in the shape of another API than the target's.
    OtherApi,
    /// The powers of two up to the size of the input.
    Size,
    /// A whole body, with its keys.
    Body,
    /// The keys of the body's members.
    InnerKeys,
    /// A choice among tools, or a flag for parallel calls.
    Choice,
    /// A choice that names tools or their types.
    ChosenTools,
    Output,
    /// Tools, with their keys.
    Tools,
    SeveralTools,
    /// Tools that are not in the target's shape.
    ForeignTools,
    /// Tools that are more than a plain function, with their keys.
    SpecialTools,
    /// A schema, or a request for JSON output.
    Schemas,
    /// The classes of the schemas.
    Classes,
    /// The keywords in the schemas.
    Keywords,
    /// A keyword with a value of the wrong shape.
    SchemaDefects,
    History,
    /// Messages in a framework's format.
    Framework,
    /// Turns, with their keys.
    Turns,
    /// The names of the turns' roles.
    Roles,
    /// The names of the items' types.
    ItemTypes,
    ItemIds,
    /// A turn whose content is missing or empty.
    EmptyTurns,
    /// Parts, with their keys.
    Parts,
    /// The names of the parts' types.
    PartTypes,
    Calls,
    Results,
    /// Calls or results.
    ToolUse,
    /// Names of tools in a search result or a system message.
    References,
    /// A call or a result that has no partner, repeats an id or is out of place.
    Mispairing,
    Thinking,
    Media,
    HostedCalls,
    CacheMarkers,
}

impl Has {
    /// The feature with any of these names.
    pub fn named(self, NameFilter(marks): NameFilter) -> Sign {
        Sign { feature: self, marks }
    }
}

/// A feature, with any of some names, classes or keywords.
#[derive(Clone, Copy)]
pub(crate) struct Sign {
    pub(super) feature: Has,
    pub(super) marks: u64,
}

impl Sign {
    /// An input of more than so many bytes.
    pub fn larger_than(bytes: usize) -> Self {
        Self { feature: Has::Size, marks: 1 << bytes.max(1).ilog2() }
    }
}

impl From<Has> for Sign {
    fn from(feature: Has) -> Self {
        feature.named(NameFilter::ANY)
    }
}

impl From<Keywords> for Sign {
    fn from(keywords: Keywords) -> Self {
        Self { feature: Has::Keywords, marks: keywords.as_u64() }
    }
}

impl From<Classes> for Sign {
    fn from(classes: Classes) -> Self {
        Self { feature: Has::Classes, marks: classes.as_u64() }
    }
}

impl From<Subject> for Sign {
    fn from(subject: Subject) -> Self {
        Self::from(match subject {
            Subject::Anything => Has::Anything,
            Subject::Schemas => Has::Schemas,
            Subject::History => Has::History,
        })
    }
}

/// Signs that a request has to show, all of them. The default has none, so that every request triggers it.
pub(crate) struct Trigger {
    pub(super) features: EnumSet<Has>,
    /// Of the signs that ask for more than a feature, the one that is likely to rule out the most requests.
    pub(super) rarest: Sign,
    pub(super) others: Vec<Sign>,
    /// The keys of which a turn or a part has to have one.
    pub keys: NameFilter,
}

impl Default for Trigger {
    fn default() -> Self {
        Self { features: EnumSet::empty(), rarest: Has::Anything.into(), others: Vec::new(), keys: NameFilter::ANY }
    }
}

impl Trigger {
    pub fn on(sign: impl Into<Sign>) -> Self {
        Self::default().and(sign)
    }

    pub fn and(self, sign: impl Into<Sign>) -> Self {
        self.with(sign.into())
    }

    /// Also needs a body with something at a dotted path, in which `*` stands for any key.
    pub fn and_body_path(self, path: &str) -> Self {
        let (first, rest) = split_path(path);
        let (second, _) = split_path(rest.unwrap_or(""));
        let is_key = |step| !matches!(step, "" | "*");
        if !is_key(first) {
            return self.and(Has::Body);
        }
        let inner =
            if is_key(second) { Has::InnerKeys.named(NameFilter::of_proto_path(second)) } else { Has::Anything.into() };
        self.and(inner).and(Has::Body.named(NameFilter::of_proto_path(first)))
    }

    #[inline(never)]
    fn with(mut self, mut sign: Sign) -> Self {
        self.features |= sign.feature;
        if matches!(sign.feature, Has::Turns | Has::Parts) {
            self.keys = NameFilter(sign.marks);
        }
        if sign.marks.count_ones() < self.rarest.marks.count_ones() {
            std::mem::swap(&mut sign, &mut self.rarest);
        }
        if sign.marks != u64::MAX {
            self.others.push(sign);
        }
        self
    }
}
