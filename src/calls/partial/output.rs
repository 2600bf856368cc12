//! Where the handler's value goes, token by token: past the watch, and on to the caller.

use super::watch::{Flaw, Watch};
use super::{Step, Token};
use crate::calls::binding::Binding;
use crate::calls::packing::Packings;
use crate::calls::validator::Demands;

pub(super) struct Output<'o> {
    pub binding: &'o Binding,
    pub packings: &'o Packings,
    pub demands: &'o Demands,
    pub watch: &'o mut Watch,
    pub show: &'o mut dyn FnMut(Token<&str>),
}

impl Output<'_> {
    #[inline(always)]
    pub fn send(&mut self, token: Token<&str>) -> Step {
        self.watch.take(token, self.demands)?;
        (self.show)(token);
        Ok(())
    }

    pub fn take_flaw(&mut self) -> Option<Flaw> {
        self.watch.flaw.take()
    }
}
