//! Time, which a test can step.

use std::sync::LazyLock;
#[cfg(test)]
use std::sync::{Arc, atomic::AtomicU64, atomic::Ordering::Relaxed};
use std::time::Duration;

use web_time::Instant;

#[derive(Clone, Debug)]
pub enum Clock {
    System,
    /// A test's clock, in microseconds. It moves when it is stepped, and by `tick` whenever it is read.
    #[cfg(test)]
    Stepped {
        now: Arc<AtomicU64>,
        tick: u64,
    },
}

impl Clock {
    /// The time since some moment in the past. It never runs back.
    pub fn now(&self) -> Duration {
        static FIRST_READING: LazyLock<Instant> = LazyLock::new(Instant::now);
        match self {
            Self::System => FIRST_READING.elapsed(),
            #[cfg(test)]
            Self::Stepped { now, tick } => Duration::from_micros(now.fetch_add(*tick, Relaxed)),
        }
    }

    /// The date and time in the user's time zone. A stepped clock starts at noon of 21 June 2027.
    #[cfg(feature = "game")]
    pub fn date_and_time(&self) -> jiff::ZonedDateTime {
        match self {
            #[cfg(desktop)]
            Self::System => jiff::ZonedDateTime::now(),
            #[cfg(web)]
            Self::System => date_and_time_of_the_page(),
            #[cfg(test)]
            Self::Stepped { .. } => {
                let start = jiff::civil::datetime(2027, 6, 21, 12, 0, 0, 77_000);
                (start + self.now()).to_zoned_datetime(jiff::tz::TimeZone::UTC).unwrap()
            }
        }
    }
}

#[cfg(web)]
fn date_and_time_of_the_page() -> jiff::ZonedDateTime {
    use jiff::tz::{Offset, TimeZone};

    let [milliseconds, minutes] = super::browser::host::time_and_offset().try_into().unwrap_or_default();
    let zone = TimeZone::fixed(Offset::from_seconds((60.0 * minutes) as i32).unwrap_or(Offset::UTC));
    jiff::Timestamp::from_millisecond(milliseconds as i64).unwrap_or_default().to_zoned_datetime(zone)
}
