//! What a `no_std` binary must bring itself: an allocator, a panic handler and global state.

#[cfg(feature = "secp256k1")]
use super::size_classes::SizeClasses as Heap;
use core::alloc::{GlobalAlloc, Layout};
use core::ops::Deref;
#[cfg(not(feature = "secp256k1"))]
use dlmalloc::GlobalDlmalloc as Heap;

/// Traps with no message, which keeps paths and line numbers out of the binary. Only a failed
/// allocation may get here.
#[panic_handler]
fn trap(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}

/// Zeroes what is freed, arguments and results included. `realloc` keeps its default, which frees
/// the old block through `dealloc`.
struct WipingAllocator;

#[global_allocator]
static ALLOCATOR: WipingAllocator = WipingAllocator;

// SAFETY: both methods hand their caller's guarantees on to the heap.
unsafe impl GlobalAlloc for WipingAllocator {
    #[inline(never)]
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        unsafe { Heap.alloc(layout) }
    }

    #[inline(never)]
    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        // SAFETY: the caller owns `layout.size()` bytes at `block` until they are freed.
        unsafe {
            block.write_bytes(0, layout.size());
            Heap.dealloc(block, layout);
        }
    }
}

/// Lets a `static` hold a `LazyCell` or a `RefCell`.
pub struct Global<T>(pub T);

const _: () = assert!(!cfg!(target_feature = "atomics"));

// SAFETY: without atomics an instance's memory cannot be shared, so there is only one thread.
unsafe impl<T> Sync for Global<T> {}

impl<T> Deref for Global<T> {
    type Target = T;

    fn deref(&self) -> &T {
        &self.0
    }
}
