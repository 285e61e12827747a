//! One call's arguments, and its answer.

use bladetrace::Error;
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_path_to_error::Path;

use crate::objects::Handle;

#[derive(Clone, Copy)]
pub struct Call<'a> {
    /// The object whose method it is.
    pub subject: Handle,
    pub name: &'a str,
    pub json: &'a [u8],
    pub bytes: &'a [u8],
}

/// The message of the error that JavaScript gets.
pub struct Fault(pub String);

pub type Answer = Result<Vec<u8>, Fault>;

impl Call<'_> {
    pub fn arguments<T: DeserializeOwned>(&self) -> Result<T, Fault> {
        let mut json = serde_json::Deserializer::from_slice(self.json);
        serde_path_to_error::deserialize(&mut json).map_err(|own| misread(own.path(), own.inner()))
    }

    pub fn unknown(&self) -> Answer {
        Err(Fault(format!("there is no call named {}", self.name)))
    }
}

/// A flat list of numbers, in groups of `N`.
pub fn groups<'a, T, const N: usize>(what: &str, flat: &'a [T]) -> Result<&'a [[T; N]], Fault> {
    match flat.as_chunks() {
        (groups, []) => Ok(groups),
        _ => Err(Fault(format!("{what} have {} numbers, but need {N} each", flat.len()))),
    }
}

pub fn answer(value: impl Serialize) -> Answer {
    Ok(serde_json::to_vec(&value)?)
}

impl From<Error> for Fault {
    /// The core's words, but where those name Rust's own calls.
    fn from(error: Error) -> Self {
        Self(match error {
            Error::Unarmed { weapon } => format!(
                "the clip has a window for {weapon:?}, which the body does not carry; \
                 `windows: false` plays it anyway"
            ),
            Error::WrongSkeleton => "the clip is for another skeleton".into(),
            Error::StepUnderWay { .. } => "this must wait until the step is over".into(),
            Error::NothingToReject => {
                "only the contact that a step has just handed to its callback can be rejected"
                    .into()
            }
            _ => error.to_string(),
        })
    }
}

impl From<serde_json::Error> for Fault {
    fn from(error: serde_json::Error) -> Self {
        Self(error.to_string())
    }
}

/// What is wrong with an argument. The caller never saw the JSON or Rust's types, so neither is named.
fn misread(path: &Path, error: &serde_json::Error) -> Fault {
    const WORDS: [(&str, &str); 13] = [
        ("expected i64", "expected a whole number"),
        ("expected f64", "expected a number"),
        ("expected i32", "expected a whole number of 32 bits"),
        ("expected u32", "expected a whole number from 0, of 32 bits"),
        ("expected u64", "expected a whole number from 0"),
        ("expected usize", "expected a whole number from 0"),
        ("expected a sequence", "expected an array"),
        ("type: sequence", "type: array"),
        ("type: map", "type: object"),
        ("type: null", "type: null or undefined"),
        ("unknown variant", "unknown value"),
        ("trailing characters", "too many elements"),
        ("recursion limit exceeded", "it is nested too deeply"),
    ];
    let (path, text) = (path.to_string(), error.to_string());
    let cause = text.rsplit_once(" at line ").map_or(&*text, |(cause, _)| cause);
    let cause = WORDS.iter().fold(cause.to_owned(), |cause, (old, new)| cause.replace(old, new));
    // A path begins with its argument's place in the call, which need not be that in the method.
    match path.split_once(']').map(|(_, field)| field.trim_start_matches('.')) {
        None | Some("") => Fault(cause),
        Some(field) => Fault(format!("in `{field}`, {cause}")),
    }
}
