//! The values of a character file. Each is checked as it is read, while its line is known.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use bladetrace::{Compound, Shape};
use serde::Deserialize;
use serde::de::value::{SeqAccessDeserializer, StrDeserializer};
use serde::de::{Deserializer, Error, MapAccess, SeqAccess, Visitor};

use crate::character::names::number;
use crate::scene::{ShapeSchema, read_shape};

fn within<'de, D: Deserializer<'de>>(
    from: D,
    range: RangeInclusive<f64>,
) -> Result<Option<f64>, D::Error> {
    let value = f64::deserialize(from)?;
    let [least, most, found] = [*range.start(), *range.end(), value].map(number);
    range
        .contains(&value)
        .then_some(Some(value))
        .ok_or_else(|| Error::custom(format!("it must be from {least} to {most}, not {found}")))
}

pub(super) fn factor<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    within(from, 1e-6..=1e6)
}

pub(super) fn length<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    within(from, 0.0..=1e6)
}

pub(super) fn interval<'de, D: Deserializer<'de>>(from: D) -> Result<Option<f64>, D::Error> {
    within(from, 0.001..=1e6)
}

fn numbers<'de, D: Deserializer<'de>, const N: usize>(from: D) -> Result<[f64; N], D::Error> {
    let numbers = <[f64; N]>::try_from(Vec::deserialize(from)?).ok();
    let numbers = numbers.filter(|numbers| numbers.iter().all(|x| x.abs() <= 1e9));
    numbers.ok_or_else(|| Error::custom(format!("it needs {N} numbers of at most 1e9")))
}

pub(super) fn point<'de, D: Deserializer<'de>>(from: D) -> Result<Option<[f64; 3]>, D::Error> {
    numbers(from).map(Some)
}

pub(super) fn rotation<'de, D: Deserializer<'de>>(from: D) -> Result<Option<[f64; 4]>, D::Error> {
    let turn = Some(numbers(from)?).filter(|turn| turn.iter().any(|x| x.abs() > 1e-9));
    turn.map(Some)
        .ok_or_else(|| Error::custom("a rotation is a quaternion, and this has no length"))
}

/// One text, or a list of them.
pub(super) fn names<'de, D: Deserializer<'de>>(from: D) -> Result<Vec<String>, D::Error> {
    #[derive(Deserialize)]
    #[serde(untagged, expecting = "expected a name in quotes, or a list of them")]
    enum Names {
        One(String),
        Many(Vec<String>),
    }
    Ok(match Names::deserialize(from)? {
        Names::One(name) => vec![name],
        Names::Many(names) => names,
    })
}

pub(super) fn some_names<'de, D: Deserializer<'de>>(
    from: D,
) -> Result<Option<Vec<String>>, D::Error> {
    names(from).map(Some)
}

/// At least one shape, written as in a scene, and such that they make a compound.
#[derive(Deserialize)]
#[serde(try_from = "Vec<ShapeSchema>")]
pub(crate) struct Shapes(pub Vec<Shape>);

impl TryFrom<Vec<ShapeSchema>> for Shapes {
    type Error = bladetrace::Error;

    fn try_from(written: Vec<ShapeSchema>) -> Result<Self, Self::Error> {
        let shapes = written.iter().map(read_shape).collect::<Result<Vec<_>, _>>()?;
        Compound::new(shapes).map(|whole| Self(whole.shapes().to_vec()))
    }
}

/// A window such as `0.4..0.6` in seconds, or `12f..18f` in frames.
#[derive(Deserialize)]
#[serde(try_from = "String", expecting = "a window in quotes, such as \"0.4..0.6\"")]
pub(crate) struct Span {
    edges: Range<f64>,
    is_in_frames: bool,
}

impl TryFrom<String> for Span {
    type Error = String;

    fn try_from(text: String) -> Result<Self, String> {
        let shown: String = text.chars().take(40).collect();
        let form = || {
            format!(
                "{shown:?} is no window; write seconds as \"0.4..0.6\", or frames as \"12f..18f\""
            )
        };
        let edges = text
            .split_once("..")
            .filter(|_| !text.contains("..."))
            .and_then(|(start, end)| edge(start).zip(edge(end)));
        match edges.ok_or_else(form)? {
            ((_, a), (_, b)) if a != b => Err(form()),
            ((start, _), (end, _)) if start >= end => {
                Err(format!("{shown:?} must end after it starts"))
            }
            ((start, is_in_frames), (end, _)) => Ok(Self { edges: start..end, is_in_frames }),
        }
    }
}

/// A time, and whether it is in frames.
pub(crate) fn edge(text: &str) -> Option<(f64, bool)> {
    let text = text.trim().to_ascii_lowercase();
    let digits = text.strip_suffix(['f', 's']).unwrap_or(&text).trim_end();
    Some((digits.parse::<f64>().ok().filter(|x| (0.0..=1e9).contains(x))?, text.ends_with('f')))
}

impl Span {
    pub fn seconds(&self, fps: Option<f64>) -> Result<Range<f64>, &'static str> {
        let rate = if self.is_in_frames {
            fps.ok_or("frames need an `fps`, at the top of the file or in the clip")?
        } else {
            1.0
        };
        Ok(self.edges.start / rate..self.edges.end / rate)
    }
}

/// One window or a list of them; or a table of those, by collider.
pub(crate) struct Windows(pub Vec<(Option<String>, Vec<Span>)>);

impl<'de> Deserialize<'de> for Windows {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Windows {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a window such as \"0.4..0.6\", a list of them, or a table of those by name")
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        Ok(Self(vec![(None, vec![Span::deserialize(StrDeserializer::new(text))?])]))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, list: A) -> Result<Self, A::Error> {
        Ok(Self(vec![(None, Vec::deserialize(SeqAccessDeserializer::new(list))?)]))
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut table: A) -> Result<Self, A::Error> {
        while let Some((name, Self(mut own))) = table.next_entry::<String, Self>()? {
            match own.pop() {
                Some((None, spans)) => self.0.push((Some(name), spans)),
                _ => {
                    return Err(Error::custom(format!(
                        "{name:?} needs windows; a name with a dot in it needs quotes"
                    )));
                }
            }
        }
        Ok(self)
    }
}

/// The instants and spans of one notify: one of them, or a list.
pub(crate) struct Times(pub Vec<Span>);

impl<'de> Deserialize<'de> for Times {
    fn deserialize<D: Deserializer<'de>>(from: D) -> Result<Self, D::Error> {
        from.deserialize_any(Self(Vec::new()))
    }
}

impl<'de> Visitor<'de> for Times {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a time such as 0.4 or \"12f\", a span such as \"0.4..0.6\", or a list of them")
    }

    fn visit_i64<E: Error>(self, seconds: i64) -> Result<Self, E> {
        self.visit_f64(seconds as f64)
    }

    fn visit_f64<E: Error>(self, seconds: f64) -> Result<Self, E> {
        self.visit_str(&format!("{seconds:?}"))
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Self, E> {
        let span = match edge(text) {
            Some((time, is_in_frames)) => Span { edges: time..time, is_in_frames },
            None if text.contains("..") => Span::deserialize(StrDeserializer::new(text))?,
            None => {
                let shown: String = text.chars().take(40).collect();
                return Err(Error::custom(format!(
                    "{shown:?} is no time; write seconds from 0 as 0.4, or a frame as \"12f\""
                )));
            }
        };
        Ok(Self(vec![span]))
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Self, A::Error> {
        while let Some(Self(spans)) = list.next_element()? {
            self.0.extend(spans);
        }
        Ok(self)
    }
}

#[derive(Deserialize)]
#[serde(untagged, expecting = "expected `true`, `false`, or a bone's name in quotes")]
pub(crate) enum RootMotion {
    /// Whether the bone is looked for.
    Found(bool),
    Bone(String),
}
