//! Checks the file that is given as the engine.

use std::fs::File;
use std::io::Read;
use std::path::Path;

use anyhow::{Result, anyhow, bail};

use quinal_table::standalone::{SECTION, VERSION};

const HEADER: &[u8] = b"\0asm\x01\0\0\0";
const CUSTOM_SECTION: u8 = 0;
/// Several times the size of a build without optimisation.
const MAX_BYTES: u64 = 256 << 20;

pub fn read_engine(path: &Path) -> Result<Vec<u8>> {
    let (name, mut bytes) = (path.display(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES).read_to_end(&mut bytes))
        .map_err(|cause| anyhow!("the engine {name} cannot be read: {cause}"))?;
    let fault = match bytes.strip_prefix(HEADER).map(version) {
        Some(Some(version)) if version == VERSION.as_bytes() => return Ok(bytes),
        None => "is not WebAssembly",
        Some(None) => "is cut short, or is not Quinal’s engine",
        Some(Some(_)) => "is the engine of another version of Quinal",
    };
    bail!("{name} {fault}; crates/table/wasm/build makes the right file")
}

/// What the engine's own section says. `None` if there is none, or if any section is incomplete.
fn version(mut sections: &[u8]) -> Option<&[u8]> {
    let mut version = None;
    while let Some(&kind) = sections.split_off_first() {
        let mut section = take_sized(&mut sections)?;
        if kind == CUSTOM_SECTION && take_sized(&mut section)? == SECTION.as_bytes() {
            version = Some(section);
        }
    }
    version
}

/// Takes a length in LEB128, and then so many bytes.
fn take_sized<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let mut length = 0;
    for shift in (0..32).step_by(7) {
        let byte = bytes.split_off_first()?;
        length |= usize::from(byte & 0x7f) << shift;
        if byte & 0x80 == 0 {
            return bytes.split_off(..length);
        }
    }
    None
}
