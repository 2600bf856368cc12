//! JSON Pointers (RFC 6901) to the values of a document.

use super::{Json, Kind};

impl<'a> Json<'a> {
    pub fn pointer(self) -> String {
        let mut pointer = String::with_capacity(64);
        self.write_pointer(&mut pointer, &|item| item.index());
        pointer
    }

    /// The pointer, found by walking down from the root. Unlike [`Self::pointer`] it needs no index of the whole
    /// document, so it is the quicker way to a few pointers and the slower way to many.
    pub fn pointer_from_root(self) -> String {
        let mut pointer = String::new();
        let mut container = self.document.root();
        loop {
            if let Some((index, item)) = container.items().enumerate().find(|(_, item)| item.contains(self)) {
                push_pointer_token(&mut pointer, &index.to_string());
                container = item;
            } else if let Some((key, value)) = container.written_entries().find(|(_, value)| value.contains(self)) {
                push_pointer_token(&mut pointer, key);
                container = value;
            } else {
                return pointer;
            }
        }
    }

    /// About how many bytes the pointer has, without building it.
    pub fn pointer_size(self) -> usize {
        let mut size = 2;
        let mut value = self;
        while let Some(parent) = value.parent() {
            size += 1 + value.key_in(parent).map_or(1, str::len);
            value = parent;
        }
        size
    }

    /// Writes the pointer, taking each array index from `index_of`.
    pub(super) fn write_pointer(self, pointer: &mut String, index_of: &dyn Fn(Json) -> usize) {
        let Some(parent) = self.parent() else { return };
        parent.write_pointer(pointer, index_of);
        match self.key_in(parent) {
            Some(key) => push_pointer_token(pointer, key),
            None => push_pointer_token(pointer, itoa::Buffer::new().format(index_of(self))),
        }
    }

    #[inline]
    fn key_in(self, parent: Json) -> Option<&'a str> {
        if parent.is(Kind::Object) { self.written_key() } else { None }
    }
}

/// Adds one token to a JSON Pointer.
pub(crate) fn push_pointer_token(pointer: &mut String, token: &str) {
    pointer.push('/');
    if token.bytes().any(|byte| matches!(byte, b'~' | b'/')) {
        pointer.push_str(&token.replace('~', "~0").replace('/', "~1"));
    } else {
        pointer.push_str(token);
    }
}
