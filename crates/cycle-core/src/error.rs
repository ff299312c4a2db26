use std::fmt;

/// Why there is no exact answer. Each prints as a sentence that says what to change.
#[derive(Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum Error {
    /// Nothing repeated within the search's limit, or not often enough for a polynomial's degree.
    LimitReached {
        /// The limit, in steps.
        limit: u64,
    },
    /// Two steps have the same key, but the keys that follow them differ, and no later cycle held
    /// within the limit.
    WeakKey {
        /// The two steps.
        steps: [u64; 2],
        /// How many steps after them the keys first differ.
        later: u64,
    },
    /// A value that was taken to repeat with the key does not.
    ValueChanges {
        /// Two steps, a period apart, with the same key and different values.
        steps: [u64; 2],
    },
    /// A value does not grow from lap to lap as the question assumed.
    UnevenGrowth {
        /// The first step whose value does not follow from the laps before it.
        step: u64,
        /// The degree that was assumed: 1 for a steady drift.
        degree: u8,
    },
    /// A confirmation was added to an orbit that had already been asked something.
    LateConfirm,
    /// An iterator ran out of states before the answer was known.
    Ended {
        /// How many states it gave.
        states: u64,
    },
    /// [`line_up`](crate::line_up) spent its budget.
    TooManyCandidates,
    /// The result does not fit its integer type.
    Overflow,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const WEAK: &str = "the key leaves out part of the state";
        match *self {
            Self::LimitReached { limit } => write!(
                f,
                "no cycle within the limit of {limit} steps: look for a counter, labels or an \
                 order in the state that keeps it from repeating, or raise the limit. A \
                 `polynomial` needs a lap within it for each degree"
            ),
            Self::WeakKey { steps: [a, b], later } => {
                let unit = if later == 1 { "step" } else { "steps" };
                write!(
                    f,
                    "steps {a} and {b} have the same key, but {later} {unit} later they differ: \
                     {WEAK}. No later cycle held, so add to the key, or raise the limit"
                )
            }
            Self::ValueChanges { steps: [a, b] } => write!(
                f,
                "steps {a} and {b} have the same key but different values: {WEAK}, or the value \
                 needs `extrapolate` if it drifts, or a `lead_in` to settle"
            ),
            Self::UnevenGrowth { step, degree } => write!(
                f,
                "the value at step {step} does not follow from the laps before it: {WEAK}, or the \
                 value needs a `polynomial` of degree over {degree}, or a `lead_in` to settle"
            ),
            Self::LateConfirm => {
                f.write_str("`confirm` came after a question: add it when the orbit is made")
            }
            Self::Ended { states } => {
                write!(
                    f,
                    "the iterator ended after {states} states, before the answer was known: for a \
                     list that cannot go on, there is `Cycle::guess`"
                )
            }
            Self::TooManyCandidates => {
                f.write_str("the goals combine in too many ways to find the first shared step")
            }
            Self::Overflow => f.write_str("the result is too large for its integer type"),
        }
    }
}

/// The same sentence, because this is what `unwrap` and a `?` in `main` print.
impl fmt::Debug for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl std::error::Error for Error {}
