//! The static library for one CPU.

use super::large_avr;
use crate::paths::root;
use crate::shell::Run;
use crate::tools::targets;
use anyhow::{Context, Result};
use ar_archive_writer::{ArchiveKind, DEFAULT_OBJECT_READER, NewArchiveMember};
use object::read::archive::ArchiveFile;
use std::{fs, io::Cursor};

const NO_FLOATS: u8 = 0;
const IEEE_754: u8 = 3;

/// Only the crate's own object goes in. Rust's archive also has a `memcpy` and arithmetic routines,
/// which would silently replace those of the C program.
pub(super) fn build(target: &str) -> Result<Vec<u8>> {
    let mut object = own_object(target)?;
    if target.starts_with("thumb") {
        // GCC for bare-metal ARM writes no such section, and its linker warns if only some objects have one.
        patch(&mut object, b".note.GNU-stack", b".comment.unused");
    }
    if target == targets::CORTEX_M0 {
        // It has no floating point. Told so, the linker takes it for hard-float programs too.
        patch(&mut object, &float_model(IEEE_754), &float_model(NO_FLOATS));
    }
    let member = NewArchiveMember::new(object, &DEFAULT_OBJECT_READER, "laststone.o".into());
    let kind = if target.contains("apple") {
        ArchiveKind::Darwin
    } else {
        ArchiveKind::Gnu
    };
    let mut archive = Cursor::new(Vec::new());
    ar_archive_writer::write_archive_to_stream(&mut archive, &[member], kind, false, None)?;
    Ok(archive.into_inner())
}

/// ARM's build attribute `Tag_ABI_FP_number_model`, between the two that Rust writes beside it.
fn float_model(model: u8) -> [u8; 6] {
    [21, 1, 23, model, 24, 1]
}

fn patch(object: &mut [u8], old: &[u8], new: &[u8]) {
    if let Some(at) = object.windows(old.len()).position(|bytes| bytes == old) {
        object[at..][..old.len()].copy_from_slice(new);
    }
}

pub(super) fn own_object(target: &str) -> Result<Vec<u8>> {
    let (rust_target, chip) = targets::split(target);
    // The AVRs would overwrite each other.
    let folder = root("target/c").join(chip.unwrap_or_default());
    let mut build = targets::cargo("rustc -p laststone-c --profile=c", target)?;
    build.env("CARGO_TARGET_DIR", &folder);
    if chip.is_some_and(large_avr::is_affected) {
        let code = folder.join("laststone.ll");
        let emit = format!("--emit=llvm-ir={}", code.display());
        build.args(["--", &emit]).run()?;
        large_avr::check(&fs::read_to_string(code)?)?;
    } else {
        build.run()?;
    }

    let name = if target.contains("msvc") {
        "laststone_c.lib"
    } else {
        "liblaststone_c.a"
    };
    let archive = fs::read(folder.join(rust_target).join("c").join(name))?;
    let mut members = ArchiveFile::parse(&*archive)?.members().flatten();
    let own = members.find(|member| member.name().starts_with(b"laststone_c"));
    let own = own.context("the crate's object is not in its archive")?;
    Ok(own.data(&*archive)?.to_vec())
}
