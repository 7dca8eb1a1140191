//! The file formats that the boards' USB drives accept.

use anyhow::Result;
use ihex::Record;

/// The UF2 families. A chip ignores blocks of any other.
const RP2040: u32 = 0xE48B_FF56;
const RP2350_ABSOLUTE: u32 = 0xE48B_FF57;
const RP2350_ARM: u32 = 0xE48B_FF59;

/// The boot ROMs take whole pages.
const PAGE: u32 = 256;
const HAS_FAMILY: u32 = 0x2000;
const HAS_TAGS: u32 = 0x8000;

pub(crate) fn rp2040(origin: u32, flash: &[u8]) -> Vec<u8> {
    uf2(RP2040, origin, flash)
}

/// By erratum RP2350-E10, an A2 chip with a partition table ignores a file unless an absolute block
/// comes first. As in picotool, that is one of two, so that the chip does not restart after it, and
/// has a tag by which later chips skip it.
pub(crate) fn rp2350(origin: u32, flash: &[u8]) -> Vec<u8> {
    const LAST_PAGE: u32 = 0x10FF_FF00;
    const SKIP_TAG: u32 = 0x9957_E304;
    let flags = HAS_FAMILY | HAS_TAGS;
    let header = [flags, LAST_PAGE, PAGE, 0, 2, RP2350_ABSOLUTE];
    let data = [&[0xEF; PAGE as usize][..], &SKIP_TAG.to_le_bytes()].concat();
    [block(header, &data), uf2(RP2350_ARM, origin, flash)].concat()
}

fn uf2(family: u32, origin: u32, flash: &[u8]) -> Vec<u8> {
    let pages = flash.chunks(PAGE as usize);
    let count = pages.len() as u32;
    let blocks = pages.zip(0..).flat_map(|(page, number)| {
        let address = origin + number * PAGE;
        block([HAS_FAMILY, address, PAGE, number, count, family], page)
    });
    blocks.collect()
}

/// The `header` is the flags, address, size, number, count of blocks and family.
fn block(header: [u32; 6], data: &[u8]) -> Vec<u8> {
    const START: [u32; 2] = [0x0A32_4655, 0x9E5D_5157];
    const END: u32 = 0x0AB1_6F30;
    let words = START.into_iter().chain(header);
    let mut block: Vec<_> = words.flat_map(u32::to_le_bytes).collect();
    block.extend(data);
    block.resize(508, 0);
    block.extend(END.to_le_bytes());
    block
}

/// `flash` as Intel HEX. `origin` is a multiple of 64 KB.
pub(crate) fn hex(origin: u32, flash: &[u8]) -> Result<String> {
    const ROW: usize = 16;
    let mut records = Vec::new();
    for (row, address) in flash.chunks(ROW).zip((origin..).step_by(ROW)) {
        let (offset, value) = (address as u16, row.to_vec());
        if offset == 0 {
            records.push(Record::ExtendedLinearAddress((address >> 16) as u16));
        }
        records.push(Record::Data { offset, value });
    }
    records.push(Record::EndOfFile);
    Ok(ihex::create_object_file_representation(&records)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uf2_pads_the_last_page_and_numbers_the_blocks() {
        let image = rp2040(0x1000_0000, &[7; 257]);
        let (words, _) = image[512..544].as_chunks();
        let header: Vec<_> = words.iter().copied().map(u32::from_le_bytes).collect();
        assert_eq!((image.len(), &image[..4]), (1024, &b"UF2\n"[..]));
        assert_eq!(header[3..], [0x1000_0100, 256, 1, 2, 0xE48B_FF56]);
        assert_eq!(image[544..546], [7, 0]);
    }

    #[test]
    fn hex_names_each_64_kb_bank() -> Result<()> {
        let image = hex(0, &vec![0xAB; 0x1_0001])?;
        assert!(image.starts_with(":020000040000FA\n"));
        assert!(image.ends_with(":020000040001F9\n:01000000AB54\n:00000001FF\n"));
        Ok(())
    }
}
