//! Buffer views with `EXT_meshopt_compression` or `KHR_meshopt_compression`.

use gltf::json::buffer::View;
use serde::Deserialize;

use crate::error::{Error, ErrorKind};

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub(super) struct Compressed {
    pub buffer: usize,
    #[serde(default)]
    pub byte_offset: usize,
    pub byte_length: usize,
    byte_stride: usize,
    count: usize,
    mode: String,
    filter: Option<String>,
}

impl Compressed {
    pub(super) fn of(view: &View) -> Result<Option<Self>, Error> {
        let names = ["EXT_meshopt_compression", "KHR_meshopt_compression"];
        let found = names.iter().find_map(|&name| view.extensions.as_ref()?.others.get(name));
        let broken = |error| Error::invalid(format!("its meshopt extension is broken: {error}"));
        found.map(Self::deserialize).transpose().map_err(broken)
    }

    pub(super) fn decoded_bytes(&self) -> usize {
        self.count.saturating_mul(self.byte_stride)
    }

    pub(super) fn decode(&self, source: &[u8]) -> Result<Vec<u8>, Error> {
        let filter = self.filter.as_deref().unwrap_or("NONE");
        let decoded = match (self.mode.as_str(), self.byte_stride) {
            ("ATTRIBUTES", _) => self.attributes(source)?,
            ("INDICES", width @ (2 | 4)) => {
                let indices = meshopt::decode_index_sequence::<u32>(source, self.count);
                let bytes = indices.map_err(damaged)?.into_iter().map(u32::to_le_bytes);
                bytes.flat_map(|index| index.into_iter().take(width)).collect()
            }
            _ => return Err(self.unsupported("mode", &self.mode)),
        };
        Ok(match (filter, self.byte_stride) {
            ("NONE", _) => decoded,
            ("EXPONENTIAL", stride) if stride % 4 == 0 => unfilter(
                &decoded,
                u32::from_le_bytes,
                meshopt::decode_filter_exp::<1>,
                u32::to_le_bytes,
            ),
            ("QUATERNION", 8) => unfilter(
                &decoded,
                i16::from_le_bytes,
                meshopt::decode_filter_quat,
                i16::to_le_bytes,
            ),
            ("OCTAHEDRAL", 8) => {
                unfilter(&decoded, i16::from_le_bytes, meshopt::decode_filter_oct, i16::to_le_bytes)
            }
            ("OCTAHEDRAL", 4) => {
                unfilter(&decoded, i8::from_le_bytes, meshopt::decode_filter_oct, i8::to_le_bytes)
            }
            _ => return Err(self.unsupported("filter", filter)),
        })
    }

    /// The library's safe decoder takes the stride as a type, so each legal stride has a case.
    fn attributes(&self, source: &[u8]) -> Result<Vec<u8>, Error> {
        macro_rules! by_stride {
            ($($stride:literal)*) => {
                match self.byte_stride {
                    $($stride => decode_elements::<$stride>(source, self.count),)*
                    _ => Err(self.unsupported("mode", &self.mode)),
                }
            };
        }
        by_stride!(
            4 8 12 16 20 24 28 32 36 40 44 48 52 56 60 64 68 72 76 80 84 88 92 96 100 104 108 112
            116 120 124 128 132 136 140 144 148 152 156 160 164 168 172 176 180 184 188 192 196 200
            204 208 212 216 220 224 228 232 236 240 244 248 252 256
        )
    }

    fn unsupported(&self, field: &str, value: &str) -> Error {
        let stride = self.byte_stride;
        let cause = format!("meshopt {field} {value:?} with a stride of {stride} is not read");
        Error::new(ErrorKind::Unsupported, cause)
    }
}

fn decode_elements<const STRIDE: usize>(source: &[u8], count: usize) -> Result<Vec<u8>, Error> {
    /// Long arrays have no `Default`.
    #[derive(Clone)]
    #[repr(transparent)]
    struct Element<const N: usize>([u8; N]);
    impl<const N: usize> Default for Element<N> {
        fn default() -> Self {
            Self([0; N])
        }
    }
    let elements = meshopt::decode_vertex_buffer::<Element<STRIDE>>(source, count);
    Ok(elements.map_err(damaged)?.into_iter().flat_map(|element| element.0).collect())
}

/// Runs a filter over groups of `N` numbers of `BYTES` bytes each.
fn unfilter<T: Copy, const BYTES: usize, const N: usize>(
    bytes: &[u8],
    from_bytes: fn([u8; BYTES]) -> T,
    filter: fn(&mut [[T; N]]),
    to_bytes: fn(T) -> [u8; BYTES],
) -> Vec<u8> {
    let mut numbers: Vec<T> = bytes.as_chunks().0.iter().copied().map(from_bytes).collect();
    filter(numbers.as_chunks_mut().0);
    numbers.into_iter().flat_map(to_bytes).collect()
}

fn damaged(_: meshopt::Error) -> Error {
    Error::invalid("its meshopt data is damaged or cut short")
}
