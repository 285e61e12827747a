//! What the targets for stored files share.

/// The file with its length and checksum mended, so that mutations reach the body. It keeps the
/// signature and the version that it states.
pub fn mended(bytes: &[u8]) -> Option<Vec<u8>> {
    let (header, body) = bytes.split_at_checked(20)?;
    let numbers = [body.len() as u32, crc32fast::hash(body)].map(u32::to_le_bytes);
    Some([&header[..12], numbers.as_flattened(), body].concat())
}
