//! The time a game has taken.

use std::fmt;
use std::time::{Duration, Instant};

/// A stopwatch.
#[derive(Default)]
pub struct Clock {
    earlier: Duration,
    running_since: Option<Instant>,
}

impl Clock {
    pub fn set_running(&mut self, running: bool) {
        self.earlier = self.elapsed();
        self.running_since = running.then(Instant::now);
    }

    /// How long until it shows another second, if it runs.
    pub fn next_tick(&self) -> Option<Duration> {
        let past = Duration::from_nanos(self.elapsed().subsec_nanos().into());
        self.running_since.map(|_| Duration::from_secs(1) - past)
    }

    fn elapsed(&self) -> Duration {
        self.earlier + self.running_since.map_or(Duration::ZERO, |start| start.elapsed())
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let seconds = self.elapsed().as_secs();
        write!(f, "{}:{:02}", seconds / 60, seconds % 60)
    }
}
