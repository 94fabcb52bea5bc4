//! How a call shares its time with Python's other threads and with Ctrl-C.

use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use minegrid::Size;
use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;

use crate::error::Result;

/// How often a long call looks for a signal.
const WATCH: Duration = Duration::from_millis(50);
/// The main thread usually has this much, and some floods and searches recurse.
const STACK_BYTES: usize = 8 << 20;

/// How long a call can take at worst.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Pace {
    /// It keeps the GIL, since releasing that would cost more than the work.
    Quick,
    /// It releases the GIL, and ends within about a second.
    Bounded,
    /// It runs on a thread of its own, while the caller's thread watches for Ctrl-C. The library
    /// cannot be stopped from outside, so an interrupted call ends unseen, and its result is
    /// dropped. Such work must therefore change nothing that the caller keeps.
    Long,
}

impl Pace {
    /// The pace of work that is linear in so many cells, bytes or events.
    pub fn linear(count: u64) -> Self {
        if count <= 1 << 14 {
            Self::Quick
        } else if count <= 1 << 22 {
            Self::Bounded
        } else {
            Self::Long
        }
    }

    pub fn of_board(size: Size) -> Self {
        Self::linear(size.area())
    }

    /// The pace of placing mines, perhaps with a search for a board that needs no guess, or for
    /// one within a range of 3BV.
    pub fn of_placing(size: Size, is_no_guess: bool, is_ranged: bool) -> Self {
        if size.area() > 1 << 19 || is_no_guess && (is_ranged || size.area() > 1 << 10) {
            Self::Long
        } else if is_no_guess || is_ranged {
            Self::Bounded
        } else {
            Self::of_board(size)
        }
    }

    /// A byte of a file can stand for many cells, or for a move that floods them.
    pub fn of_file(file: &[u8]) -> Self {
        if file.len() <= 1 << 16 { Self::Bounded } else { Self::Long }
    }

    #[inline]
    pub fn run<T: Send + 'static>(
        self,
        py: Python<'_>,
        work: impl FnOnce() -> Result<T> + Send + 'static,
    ) -> Result<T> {
        match self {
            Self::Quick => work(),
            Self::Bounded => py.detach(work),
            Self::Long => watch(py, work),
        }
    }
}

fn watch<T: Send + 'static>(
    py: Python<'_>,
    work: impl FnOnce() -> Result<T> + Send + 'static,
) -> Result<T> {
    let (sender, mut receiver) = mpsc::channel();
    let worker = thread::Builder::new().name("minegrid".into()).stack_size(STACK_BYTES);
    worker.spawn(move || drop(sender.send(work()))).map_err(PyErr::from)?;
    loop {
        let receiver = &mut receiver;
        match py.detach(move || receiver.recv_timeout(WATCH)) {
            Ok(result) => return result,
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the call ended without a result").into());
            }
        }
    }
}
