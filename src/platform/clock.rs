//! Time, which a test can step.

use std::sync::LazyLock;
#[cfg(test)]
use std::sync::{Arc, atomic::AtomicU64, atomic::Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

#[derive(Clone, Debug)]
pub enum Clock {
    System,
    /// In microseconds. It moves when it is stepped, and by `tick` whenever it is read.
    #[cfg(test)]
    Stepped {
        now: Arc<AtomicU64>,
        tick: u64,
    },
}

impl Clock {
    /// Since some moment in the past. It never runs back.
    pub fn now(&self) -> Duration {
        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        match self {
            Self::System => FIRST_READING.elapsed(),
            #[cfg(test)]
            Self::Stepped { now, tick } => Duration::from_micros(now.fetch_add(*tick, Relaxed)),
        }
    }

    /// In the user's time zone. A stepped clock starts at noon of 21 June 2027.
    #[cfg(feature = "game")]
    pub fn date_and_time(&self) -> jiff::ZonedDateTime {
        match self {
            #[cfg(desktop)]
            Self::System => jiff::ZonedDateTime::now(),
            #[cfg(web)]
            Self::System => super::browser::date_and_time(),
            #[cfg(test)]
            Self::Stepped { .. } => {
                let start = jiff::civil::datetime(2027, 6, 21, 12, 0, 0, 77_000);
                (start + self.now()).to_zoned_datetime(jiff::tz::TimeZone::UTC).unwrap()
            }
        }
    }
}
