//! How the values of a rewritten schema relate to those of the original: a tree with a node for each rewrite.

// Without the `calls` feature, codecs are built and never run.
#![cfg_attr(not(feature = "calls"), allow(dead_code))]

use crate::schema::Types;

/// Turns one value into what the model writes, and back.
#[derive(Default, PartialEq, Hash)]
pub(crate) enum Codec {
    #[default]
    Same,
    /// A string of JSON.
    Text,
    /// The only property of an object.
    Boxed(String, Box<Codec>),
    List(Box<Codec>),
    /// A list of `{ key, value }` entries.
    Map(Box<Codec>),
    Object(Fields),
    /// An object with a property for each position.
    Tuple(Fields),
    Union(Vec<Branch>),
    /// As the definition at this position.
    Defined(usize),
    /// As the whole schema.
    Root,
}

#[derive(Default, PartialEq, Hash)]
pub(crate) struct Fields {
    pub fields: Vec<Field>,
    pub rest: Option<Rest>,
}

/// The property that holds the keys or items that are not listed.
#[derive(PartialEq, Hash)]
pub(crate) struct Rest {
    pub wire_name: String,
    /// The codec of each value in it.
    pub codec: Box<Codec>,
}

#[derive(PartialEq, Hash)]
pub(crate) struct Field {
    pub name: String,
    pub wire_name: String,
    pub codec: Codec,
    pub null_is_absent: bool,
    /// Whether null means the same as absent to the handler too.
    pub null_is_default: bool,
}

impl Field {
    pub fn changes_values(&self) -> bool {
        self.null_is_absent || self.name != self.wire_name || !self.codec.is_same()
    }
}

#[derive(PartialEq, Hash)]
pub(crate) struct Branch {
    /// The types that the model's value may have.
    pub types: Types,
    /// The position of its schema in [`Codecs::branches`], if its type may not be enough to know it by.
    pub schema: Option<usize>,
    pub codec: Codec,
}

/// The codecs of one tool.
#[derive(Default, PartialEq, Hash)]
pub(crate) struct Codecs {
    pub root: Codec,
    pub definitions: Vec<Codec>,
    /// The JSON of union branches, as they were sent.
    pub branches: Vec<String>,
}

impl Codec {
    pub fn boxed(key: &str, inner: Self) -> Self {
        Self::Boxed(key.into(), Box::new(inner))
    }

    pub fn is_same(&self) -> bool {
        matches!(self, Self::Same)
    }

    /// Whether it changes no value, if the definitions change none.
    fn is_inert(&self) -> bool {
        match self {
            Self::Same | Self::Defined(_) | Self::Root => true,
            Self::List(items) => items.is_inert(),
            Self::Union(branches) => branches.iter().all(|branch| branch.codec.is_inert()),
            Self::Object(Fields { fields, rest: None }) => fields
                .iter()
                .all(|field| !field.null_is_absent && field.name == field.wire_name && field.codec.is_inert()),
            _ => false,
        }
    }
}

impl Codecs {
    /// Keeps the JSON of a union's branch, and returns its position.
    pub fn add_branch(&mut self, schema: String) -> usize {
        self.branches.push(schema);
        self.branches.len() - 1
    }

    /// The codec that does the work, past any references. A cycle of references changes no value.
    pub fn resolve<'a>(&'a self, mut codec: &'a Codec) -> &'a Codec {
        let longest_chain = self.definitions.len() + 1;
        for _ in 0..=longest_chain {
            codec = match codec {
                Codec::Defined(position) => self.definitions.get(*position).unwrap_or(&Codec::Same),
                Codec::Root => &self.root,
                other => return other,
            };
        }
        &Codec::Same
    }

    /// Drops codecs that only lead through references to others that do nothing.
    pub fn simplify(&mut self) {
        if self.root.is_inert() && self.definitions.iter().all(Codec::is_inert) {
            *self = Self::default();
        }
    }
}
