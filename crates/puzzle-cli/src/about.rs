//! A day's names, and the questions that it asks.

/// A day's names, its example and its two parts. [`about!`](crate::about!) makes one.
#[derive(Clone, Copy, Debug)]
pub struct About {
    /// The command's and the crate's name.
    pub name: &'static str,
    /// The crate's version.
    pub version: &'static str,
    /// One line for `--help`.
    pub summary: &'static str,
    /// The input used when there is no other.
    pub example: &'static str,
    /// What one step is called.
    pub step: &'static str,
    /// The plural of `step`. With hyphens for its spaces, it names the option for a count.
    pub steps: &'static str,
    /// What an answer measures.
    pub value: &'static str,
    /// Parts 1 and 2.
    pub parts: [Question; 2],
}

/// An [`About`] from the fields given, with the name, version and summary from `Cargo.toml`.
#[macro_export]
macro_rules! about {
    ($($field:ident: $value:expr),* $(,)?) => {
        $crate::About {
            name: env!("CARGO_PKG_NAME"),
            version: env!("CARGO_PKG_VERSION"),
            summary: env!("CARGO_PKG_DESCRIPTION"),
            $($field: $value),*
        }
    };
}

impl About {
    /// `1 rock`, `2 rocks`.
    pub fn count(&self, n: u64) -> String {
        format!("{n} {}", if n == 1 { self.step } else { self.steps })
    }

    /// The name of the option for a count, without its dashes.
    pub fn count_option(&self) -> String {
        self.steps.replace(' ', "-")
    }
}

/// What a user can ask.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Question {
    /// The state after this many steps.
    After(u64),
    /// A part that is not a number of steps. The day knows what it means.
    Other,
}

impl Question {
    /// The number of steps, if it is one.
    pub fn steps(self) -> Option<u64> {
        match self {
            Self::After(steps) => Some(steps),
            Self::Other => None,
        }
    }
}
