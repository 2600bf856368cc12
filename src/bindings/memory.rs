//! The module's allocator.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout};
use std::arch::wasm32::{memory_grow, memory_size};
use std::ptr::NonNull;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use talc::base::Talc;
use talc::base::binning::Binning;
use talc::cell::TalcSyncCell;
use talc::wasm::WasmBinning;

use super::slabs::Slabs;

const PAGE: usize = 1 << 16;

static SMALL: Slabs = Slabs::new();

#[global_allocator]
static ALLOCATOR: Counting =
    Counting { heap: TalcSyncCell::new_wasm(Growth { end: None }), in_use: AtomicUsize::new(0) };

/// The bytes that are allocated and not yet freed.
pub(super) fn in_use() -> usize {
    ALLOCATOR.in_use.load(Relaxed)
}

/// A heap that counts what it has handed out. `TalcSyncCell` does not show its own counters.
struct Counting {
    heap: TalcSyncCell<Growth, WasmBinning>,
    in_use: AtomicUsize,
}

// SAFETY: each method passes its arguments, and with them its caller's promises, on to the slabs or the heap. A failed
// allocation is counted too, but it ends the instance.
unsafe impl GlobalAlloc for Counting {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        self.in_use.fetch_add(layout.size(), Relaxed);
        SMALL.take(layout).map_or_else(|| unsafe { self.heap.alloc(layout) }, NonNull::as_ptr)
    }

    #[inline(never)]
    unsafe fn dealloc(&self, start: *mut u8, layout: Layout) {
        self.in_use.fetch_sub(layout.size(), Relaxed);
        if !unsafe { SMALL.give_back(start) } {
            unsafe { self.heap.dealloc(start, layout) }
        }
    }

    unsafe fn realloc(&self, start: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        let room = SMALL.room_in(start);
        if room.is_some_and(|room| room < new_size) {
            return unsafe { self.relocate(start, layout, new_size) };
        }
        self.in_use.fetch_sub(layout.size(), Relaxed);
        self.in_use.fetch_add(new_size, Relaxed);
        if room.is_some() { start } else { unsafe { self.heap.realloc(start, layout, new_size) } }
    }
}

impl Counting {
    /// Moves an allocation to a larger one. The caller's promises are those of [`GlobalAlloc::realloc`].
    unsafe fn relocate(&self, start: *mut u8, layout: Layout, new_size: usize) -> *mut u8 {
        unsafe {
            let moved = self.alloc(Layout::from_size_align_unchecked(new_size, layout.align()));
            if !moved.is_null() {
                moved.copy_from_nonoverlapping(start, layout.size());
                self.dealloc(start, layout);
            }
            moved
        }
    }
}

/// Grows memory by a quarter at a time. The stock sources grow it page by page, and as each step can set off the
/// host's garbage collector, a large input then takes quadratic time.
#[derive(Debug)]
struct Growth {
    end: Option<NonNull<u8>>,
}

// SAFETY: `acquire` allocates nothing, and gives the allocator only memory that has just been added.
unsafe impl talc::source::Source for Growth {
    fn acquire<B: Binning>(talc: &mut Talc<Self, B>, layout: Layout) -> Result<(), ()> {
        let pages = (layout.size() / PAGE + 2).max(memory_size(0) / 4);
        let start = (memory_grow(0, pages).checked_mul(PAGE).ok_or(())?) as *mut u8;
        // SAFETY: nothing else grows the memory, so the new pages follow the heap's end.
        talc.source.end = unsafe {
            match talc.source.end {
                Some(end) => Some(talc.extend(end, start.wrapping_add(pages * PAGE))),
                None => talc.claim(start, pages * PAGE),
            }
        };
        Ok(())
    }
}
