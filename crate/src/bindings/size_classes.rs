//! The main binary's allocator: a list of freed blocks for each power of two. That binary holds
//! only one call's arguments and three tables, so it need not split or join blocks as dlmalloc
//! does, with much more code.

use super::runtime::Global;
use core::alloc::{GlobalAlloc, Layout};
use core::arch::wasm32::memory_grow;
use core::cell::Cell;
use core::ptr::{null_mut, with_exposed_provenance_mut};

const PAGE: usize = 1 << 16;
/// Every block's size is a multiple of this, and so its address is too.
const ALIGNMENT: usize = 16;

/// A freed block starts with the address of the next one of its size.
static FREED: Global<[Cell<*mut u8>; 32]> = Global([const { Cell::new(null_mut()) }; 32]);
/// Where the unused end of the last new pages starts, and its size.
static UNUSED: Global<Cell<(usize, usize)>> = Global(Cell::new((0, 0)));

pub struct SizeClasses;

/// A layout's size is below 2^31, so this does not overflow.
fn block_size(layout: Layout) -> usize {
    layout.size().max(ALIGNMENT).next_power_of_two()
}

fn freed(size: usize) -> &'static Cell<*mut u8> {
    &FREED.0[size.trailing_zeros() as usize % 32]
}

fn new_block(size: usize) -> Option<usize> {
    let (mut start, mut room) = UNUSED.get();
    if room < size {
        room = size.max(PAGE);
        // A refusal is usize::MAX.
        start = memory_grow(0, room / PAGE).checked_mul(PAGE)?;
    }
    UNUSED.set((start.wrapping_add(size), room - size));
    Some(start)
}

// SAFETY: a block is in pages that only this allocator has asked for, is at least as large and as
// aligned as its layout asks, and is on a list only between `dealloc` and the next `alloc`.
unsafe impl GlobalAlloc for SizeClasses {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        if layout.align() > ALIGNMENT {
            return null_mut();
        }
        let size = block_size(layout);
        let block = freed(size).get();
        if block.is_null() {
            return with_exposed_provenance_mut(new_block(size).unwrap_or(0));
        }
        // SAFETY: `dealloc` wrote an address there.
        freed(size).set(unsafe { block.cast::<*mut u8>().read() });
        block
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller gives the block up, and it is large and aligned enough for an address.
        unsafe { block.cast::<*mut u8>().write(freed(block_size(layout)).replace(block)) };
    }
}
