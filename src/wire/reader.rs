//! What the readers of all shapes share.

use crate::json::{Json, Kind};
use crate::model::{Apis, Malformed, Request};
use crate::{Api, InputKind};

/// What a reader does with schemas. A caller that only wants the tools' names and texts saves the time of the walk.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Schemas {
    Walked,
    Skipped,
}

/// Fills a [`Request`].
pub(crate) struct Reader<'a> {
    pub request: Request<'a>,
    pub schemas: Schemas,
    /// The APIs that the input may be going to, if anything says.
    pub hinted: Apis,
}

impl<'a> Reader<'a> {
    /// Whether the input is known to be in this API's shape, so that a tool needs no distinctive field.
    pub fn expects(&self, api: Api) -> bool {
        self.request.api == Some(api)
    }

    /// `value` if it is of the expected kind. If not, notes that.
    #[inline(always)]
    pub fn expect(&mut self, value: Option<Json<'a>>, expected: Kind) -> Option<Json<'a>> {
        let value = value?;
        if value.is(expected) {
            return Some(value);
        }
        self.wrong_kind(value, expected);
        None
    }

    #[cold]
    #[inline(never)]
    fn wrong_kind(&mut self, value: Json<'a>, expected: Kind) {
        self.request.malformed.push(Malformed::WrongKind { value, expected });
    }

    /// `value`, which is the member `key` of `object`. If it is missing, notes that.
    #[inline]
    pub fn present(&mut self, object: Json<'a>, key: &'static str, value: Option<Json<'a>>) -> Option<Json<'a>> {
        if value.is_none() {
            self.request.malformed.push(Malformed::Missing { object, key });
        }
        value
    }

    /// A member that has to be there, and of this kind.
    pub fn require(&mut self, object: Json<'a>, key: &'static str, kind: Kind) -> Option<Json<'a>> {
        let value = self.present(object, key, object.field(key));
        self.expect(value, kind)
    }

    /// A required string member that the caller has already looked up.
    #[inline]
    pub fn string(&mut self, object: Json<'a>, key: &'static str, value: Option<Json<'a>>) -> Option<Json<'a>> {
        let value = self.present(object, key, value);
        self.expect(value, Kind::String)
    }

    pub fn new(root: Json<'a>, kind: InputKind, api: Option<Api>, schemas: Schemas) -> Self {
        Self { request: Request::new(root, kind, api), schemas, hinted: Apis::empty() }
    }
}
