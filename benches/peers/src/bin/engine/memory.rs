//! How much memory a game holds, as the allocator sees it.

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;

use minegrid::{Minefield, Mines};

thread_local! {
    /// The bytes that this thread holds, and the most that it has held.
    static HELD: Cell<(isize, isize)> = const { Cell::new((0, 0)) };
}

struct Counting;

fn count(change: isize) {
    let (held, most) = HELD.get();
    HELD.set((held + change, most.max(held + change)));
}

// SAFETY: every request goes to the system allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc(layout) }
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        count(layout.size() as isize);
        unsafe { System.alloc_zeroed(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        count(size as isize - layout.size() as isize);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        count(-(layout.size() as isize));
        unsafe { System.dealloc(block, layout) }
    }
}

#[global_allocator]
static ALLOCATOR: Counting = Counting;

pub fn after_a_flood() {
    HELD.set((0, 0));
    let mut game = Minefield::builder(8192, 8192)
        .mines(Mines::Count(0))
        .seed(1)
        .build()
        .expect("a legal board");
    let opened = game.reveal((4096, 4096)).expect("a covered cell").opened();
    let (held, most) = HELD.get();
    assert!(game.undo());
    let [held, most] = [held, most].map(|bytes| bytes as f64 * 8.0 / opened as f64);
    println!(
        "\n### Memory\n\nAfter flooding an empty 8192×8192 board, history included: {held:.2} bits a cell."
    );
    println!("The peak during the flood is {most:.2}.");
}
