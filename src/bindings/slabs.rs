//! Memory for small values. A call makes and frees thousands, and a general heap spends its time merging the gaps.

#![allow(unsafe_code)]

use std::alloc::Layout;
use std::cell::{Cell, UnsafeCell};
use std::ptr::NonNull;

/// The blocks of the first slab. Those of each later one are twice as large.
const SMALLEST_BLOCK: usize = 16;
const SLABS: usize = 10;
/// Decoded tables take a part of each for good. Pages that are never used cost nothing.
const SLAB_BYTES: usize = 512 << 10;

/// A fixed area, with a slab of equal blocks for each size. As it never grows, it cannot splinter the heap.
#[repr(C, align(16))]
pub(super) struct Slabs {
    bytes: UnsafeCell<[[u8; SLAB_BYTES]; SLABS]>,
    /// For each slab, the block that was freed last. A free block holds the address of the next.
    free: [Cell<Link>; SLABS],
    /// For each slab, how many of its bytes have ever been handed out.
    used: [Cell<usize>; SLABS],
}

type Link = Option<NonNull<u8>>;

// SAFETY: without atomics, a module has only one thread.
#[cfg(not(target_feature = "atomics"))]
unsafe impl Sync for Slabs {}

impl Slabs {
    pub const fn new() -> Self {
        Self {
            bytes: UnsafeCell::new([[0; SLAB_BYTES]; SLABS]),
            free: [const { Cell::new(None) }; SLABS],
            used: [const { Cell::new(0) }; SLABS],
        }
    }

    /// A block for `layout`, unless that is too large or its slab is full.
    #[inline]
    pub fn take(&self, layout: Layout) -> Link {
        let slab = (usize::BITS - (layout.size().wrapping_sub(1) / SMALLEST_BLOCK).leading_zeros()) as usize;
        if slab >= SLABS || layout.align() > SMALLEST_BLOCK {
            return None;
        }
        if let Some(block) = self.free[slab].get() {
            // SAFETY: `give_back` wrote a link there, and nobody has had the block since.
            self.free[slab].set(unsafe { block.cast().read() });
            return Some(block);
        }
        let offset = self.used[slab].get();
        if offset == SLAB_BYTES {
            return None;
        }
        self.used[slab].set(offset + (SMALLEST_BLOCK << slab));
        NonNull::new(self.bytes.get().cast::<u8>().wrapping_add(slab * SLAB_BYTES + offset))
    }

    /// Frees `block`, and returns whether it is one of these.
    ///
    /// # Safety
    ///
    /// `block` has to be the start of an allocation that is not used again.
    #[inline]
    pub unsafe fn give_back(&self, block: *mut u8) -> bool {
        let Some(slab) = self.slab_of(block) else { return false };
        // SAFETY: every block has the size and the alignment for a link.
        unsafe { block.cast::<Link>().write(self.free[slab].replace(NonNull::new(block))) };
        true
    }

    /// How many bytes `block` has room for, if it is one of these.
    #[inline]
    pub fn room_in(&self, block: *mut u8) -> Option<usize> {
        Some(SMALLEST_BLOCK << self.slab_of(block)?)
    }

    #[inline]
    fn slab_of(&self, block: *mut u8) -> Option<usize> {
        Some(block.addr().wrapping_sub(self.bytes.get().addr()) / SLAB_BYTES).filter(|&slab| slab < SLABS)
    }
}
