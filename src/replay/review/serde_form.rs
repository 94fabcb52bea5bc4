//! The serde form of a verdict.
//!
//! In a format for people, such as JSON, `survival` is a field that may be missing. A binary format
//! cannot leave a field out, so there a survival other than `1 − risk` is stored in the judgement.

use core::time::Duration;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::verdict::{Judgement, Verdict};
use crate::minefield::Move;
use crate::rules::is_probability;
use crate::solver::Suggestion;

#[derive(Serialize, Deserialize)]
#[serde(rename = "Verdict")]
struct Form<S: Default + PartialEq> {
    made: Move,
    index: usize,
    time: Option<Duration>,
    judgement: Judged,
    risk: f64,
    best: Suggestion,
    #[serde(default, skip_serializing_if = "is_missing")]
    survival: S,
}

fn is_missing<S: Default + PartialEq>(survival: &S) -> bool {
    *survival == S::default()
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Judgement")]
enum Judged {
    Certain,
    ForcedGuess,
    NeedlessGuess,
    WithSurvival(Judgement, f64),
}

impl Serialize for Verdict {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self { made, index, time, judgement, risk, best, survival } = *self;
        let is_readable = serializer.is_human_readable();
        let judgement = match judgement {
            _ if !is_readable && survival != 1.0 - risk => {
                Judged::WithSurvival(judgement, survival)
            }
            Judgement::Certain => Judged::Certain,
            Judgement::ForcedGuess => Judged::ForcedGuess,
            Judgement::NeedlessGuess => Judged::NeedlessGuess,
        };
        let survival = is_readable.then_some(survival);
        Form { made, index, time, judgement, risk, best, survival }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Verdict {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Form { made, index, time, judgement, risk, best, survival } =
            if deserializer.is_human_readable() {
                Form::deserialize(deserializer)?
            } else {
                let Form { made, index, time, judgement, risk, best, survival: () } =
                    Form::deserialize(deserializer)?;
                Form { made, index, time, judgement, risk, best, survival: None }
            };
        let usual = survival.unwrap_or(1.0 - risk);
        let (judgement, survival) = match judgement {
            Judged::Certain => (Judgement::Certain, usual),
            Judged::ForcedGuess => (Judgement::ForcedGuess, usual),
            Judged::NeedlessGuess => (Judgement::NeedlessGuess, usual),
            Judged::WithSurvival(judgement, survival) => (judgement, survival),
        };
        if !is_probability(risk) || !is_probability(survival) {
            return Err(D::Error::custom("a probability is from 0 to 1"));
        }
        Ok(Self { made, index, time, judgement, risk, best, survival })
    }
}
