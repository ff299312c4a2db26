//! What a question assumes of the values: that they repeat, or that they grow as a polynomial.

use crate::cycle::integer;
use crate::growth::take_differences;
use crate::{Cycle, Error};

/// How far above a question's degree to look for one that fits.
const HIGHER_DEGREES: u8 = 2;

/// How the values go from lap to lap. The methods are given a value for each step so far, and a
/// cycle that starts among them.
pub trait Law<V> {
    fn kind(&self) -> Kind;

    /// The first step whose value does not follow from the laps of `cycle` before it.
    fn misfit(&self, values: &[V], cycle: Cycle) -> Result<Option<u64>, Error>;

    /// The shortest cycle that explains the values, once the keys are on theirs. The two cycles
    /// joined have no misfit.
    fn shortest(&self, values: &[V], key_cycle: Cycle) -> Result<Cycle, Error>;

    /// Whether all laps change the value by the same amount, wherever they start.
    fn is_steady(&self, _values: &[V], _cycle: Cycle) -> Result<bool, Error> {
        Ok(true)
    }

    /// Whether the values have settled into a polynomial of too high a degree.
    fn needs_higher_degree(&self, _values: &[V], _key_cycle: Cycle) -> bool {
        false
    }
}

/// Tells one law from another, so that a verdict on it can be kept.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Kind {
    Anything,
    Repeats,
    /// The whole value is a polynomial of this degree.
    Polynomial(u8),
    /// Some part of the value drifts. The next question may be about another part.
    PartDrifts,
}

impl Kind {
    pub fn degree(self) -> u8 {
        match self {
            Self::Anything | Self::Repeats => 0,
            Self::PartDrifts => 1,
            Self::Polynomial(degree) => degree,
        }
    }

    /// The error for a misfit at `step`.
    pub fn error(self, cycle: Cycle, step: u64) -> Error {
        match self {
            Self::Anything | Self::Repeats => {
                Error::ValueChanges { steps: [step - cycle.period, step] }
            }
            _ => Error::UnevenGrowth { step, degree: self.degree() },
        }
    }
}

/// For a question about the keys alone.
pub struct Anything;

impl<V> Law<V> for Anything {
    fn kind(&self) -> Kind {
        Kind::Anything
    }

    fn misfit(&self, _: &[V], _: Cycle) -> Result<Option<u64>, Error> {
        Ok(None)
    }

    fn shortest(&self, _: &[V], key_cycle: Cycle) -> Result<Cycle, Error> {
        Ok(key_cycle)
    }
}

pub struct Repeats;

impl<V: PartialEq> Law<V> for Repeats {
    fn kind(&self) -> Kind {
        Kind::Repeats
    }

    fn misfit(&self, values: &[V], cycle: Cycle) -> Result<Option<u64>, Error> {
        Ok(cycle.first_misfit(values))
    }

    fn shortest(&self, values: &[V], key_cycle: Cycle) -> Result<Cycle, Error> {
        Ok(Cycle::shortest(&values[key_cycle.start as usize..]).delayed(key_cycle.start))
    }
}

/// An integer in each value is a polynomial in the laps, and so its differences repeat.
pub struct Grows<F> {
    pub kind: Kind,
    pub integer_in: F,
}

/// The law of a value that is itself a polynomial of at most `degree`.
pub fn polynomial<V: Copy + TryInto<i128>>(degree: u8) -> impl Law<V> {
    Grows { kind: Kind::Polynomial(degree), integer_in: |&value: &V| integer(value) }
}

impl<F> Grows<F> {
    /// For each step from the cycle's start on: its integer for a `degree` of 0, the change in that
    /// over a lap for 1, the change in that change for 2, and so on.
    fn differences<V>(&self, values: &[V], cycle: Cycle, degree: u8) -> Result<Vec<i128>, Error>
    where
        F: Fn(&V) -> Result<i128, Error>,
    {
        let values = &values[cycle.start as usize..];
        let mut differences = Vec::with_capacity(values.len());
        for value in values {
            differences.push((self.integer_in)(value)?);
        }
        for _ in 0..degree {
            take_differences(&mut differences, cycle.period as usize)?;
        }
        Ok(differences)
    }

    /// Whether the values show two laps of `cycle` as a polynomial of this `degree`, and no misfit.
    fn fits<V>(&self, values: &[V], cycle: Cycle, degree: u8) -> bool
    where
        F: Fn(&V) -> Result<i128, Error>,
    {
        let Ok(differences) = self.differences(values, cycle, degree) else { return false };
        // The differences begin at the cycle's start, so among them it starts at 0.
        let cycle = Cycle { start: 0, ..cycle };
        cycle.is_evident(differences.len() as u64, 2) && cycle.first_misfit(&differences).is_none()
    }
}

impl<V, F: Fn(&V) -> Result<i128, Error>> Law<V> for Grows<F> {
    fn kind(&self) -> Kind {
        self.kind
    }

    fn misfit(&self, values: &[V], cycle: Cycle) -> Result<Option<u64>, Error> {
        let degree = self.kind.degree();
        let differences = self.differences(values, cycle, degree)?;
        // The differences begin at the cycle's start, so among them it starts at 0.
        let misfit = Cycle { start: 0, ..cycle }.first_misfit(&differences);
        // A difference is complete at the last of the steps that it is made from.
        let steps_spanned = u64::from(degree) * cycle.period;
        Ok(misfit.map(|offset| cycle.start + offset + steps_spanned))
    }

    fn shortest(&self, values: &[V], key_cycle: Cycle) -> Result<Cycle, Error> {
        let differences = self.differences(values, key_cycle, self.kind.degree())?;
        Ok(Cycle::shortest(&differences).delayed(key_cycle.start))
    }

    fn is_steady(&self, values: &[V], cycle: Cycle) -> Result<bool, Error> {
        let drifts = self.differences(values, cycle, 1)?;
        Ok(drifts.iter().all(|&drift| drift == drifts[0]))
    }

    fn needs_higher_degree(&self, values: &[V], key_cycle: Cycle) -> bool {
        // Only the later half counts, so that the values have had time to settle.
        let start = key_cycle.start.midpoint(values.len() as u64);
        let fits_later_half = |degree: u8| self.fits(values, Cycle { start, ..key_cycle }, degree);
        let assumed = self.kind.degree();
        // Values of the assumed degree would pass for a higher one too, so it is ruled out first.
        if fits_later_half(assumed) {
            return false;
        }
        // Each degree needs one more lap of values, so the highest alone may fail for lack of them.
        (1..=HIGHER_DEGREES).any(|extra| fits_later_half(assumed.saturating_add(extra)))
    }
}
