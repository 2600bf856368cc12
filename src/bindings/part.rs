//! Moves exports out of the checker's module, into parts that a program downloads only if it uses them.
//!
//! The crate is compiled once. `scripts/bindgen` then gives a part the functions and the data that only its exports
//! reach. A part is a module of its own, which shares the checker's memory and function table.

use std::pin::pin;
use std::task::{Context, Poll, Waker};

pub(super) use macro_rules_attribute::apply;

/// With `#[apply(split_off!)]` and `#[part(name)]` on an export, its body goes into that part.
macro_rules! split_off {
    (
        $(#[doc = $doc:literal])*
        #[part($part:ident)]
        #[$binding:meta]
        pub fn $name:ident($($(#[$typing:meta])* $argument:ident: $kind:ty),* $(,)?) -> $returned:ty $body:block
    ) => {
        $(#[doc = $doc])*
        #[$binding]
        pub fn $name($($(#[$typing])* $argument: $kind),*) -> $returned {
            #[wasm_split_helpers::wasm_split($part)]
            fn $name($($argument: $kind),*) -> $returned $body

            $crate::bindings::part::finish($name($($argument),*))
        }
    };
}
pub(super) use split_off;

/// The splitter makes a call wait for its part. `pkg/core/engine.ts` links the part beforehand, so this never waits.
pub(super) fn finish<T>(call: impl Future<Output = T>) -> T {
    let mut call = pin!(call);
    loop {
        if let Poll::Ready(returned) = call.as_mut().poll(&mut Context::from_waker(Waker::noop())) {
            return returned;
        }
    }
}
