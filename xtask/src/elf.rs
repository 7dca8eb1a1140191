//! What a linked program puts in flash and in RAM.

use anyhow::{Context, Result};
use object::elf::{PT_LOAD, SHF_ALLOC, SHF_WRITE};
use object::read::elf::{ElfFile32, ProgramHeader, SectionHeader};
use object::{LittleEndian as Le, Object, ObjectSection, ObjectSymbol};
use std::fs;
use std::path::Path;

pub(crate) struct Program {
    /// The address of the first byte of `flash`.
    pub(crate) origin: u32,
    pub(crate) flash: Vec<u8>,
    /// The bytes of `flash` that are instructions.
    pub(crate) code: u64,
    pub(crate) static_ram: u64,
    pub(crate) symbols: Vec<String>,
}

impl Program {
    pub(crate) fn read(path: &Path) -> Result<Self> {
        let parse = || Self::parse(&fs::read(path)?);
        parse().with_context(|| format!("cannot read {}", path.display()))
    }

    fn parse(file: &[u8]) -> Result<Self> {
        let elf = ElfFile32::<Le>::parse(file)?;
        let mut loaded = Vec::from_iter(elf.elf_program_headers());
        loaded.retain(|segment| segment.p_type(Le) == PT_LOAD && segment.p_filesz(Le) > 0);
        loaded.sort_by_key(|segment| segment.p_paddr(Le));
        let origin = loaded.first().context("nothing to load")?.p_paddr(Le);
        let mut flash = Vec::new();
        for segment in loaded {
            flash.resize((segment.p_paddr(Le) - origin) as usize, 0xFF);
            let bytes = segment.data(Le, file).ok();
            flash.extend(bytes.context("a segment is cut short")?);
        }

        let sections = elf.elf_section_table().iter();
        let in_ram =
            sections.filter(|section| section.sh_flags(Le).contains(SHF_ALLOC | SHF_WRITE));
        let names = elf.symbols().flat_map(|symbol| symbol.name());
        Ok(Self {
            origin,
            flash,
            code: elf.section_by_name(".text").context("no code")?.size(),
            static_ram: in_ram.map(|section| u64::from(section.sh_size(Le))).sum(),
            symbols: names.map(String::from).collect(),
        })
    }
}
