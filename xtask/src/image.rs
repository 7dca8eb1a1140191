//! The file formats that the boards' USB drives accept.

use anyhow::Result;
use ihex::Record;

/// The UF2 families. A chip ignores blocks of any other.
pub(crate) const RP2040: u32 = 0xE48B_FF56;
pub(crate) const RP2350_ARM: u32 = 0xE48B_FF59;

/// `flash` as UF2, in the whole 256-byte pages that the boot ROMs take.
pub(crate) fn uf2(family: u32, origin: u32, flash: &[u8]) -> Vec<u8> {
    const PAGE: usize = 256;
    const START: [u32; 2] = [0x0A32_4655, 0x9E5D_5157];
    const END: u32 = 0x0AB1_6F30;
    const HAS_FAMILY: u32 = 0x2000;

    let (size, count) = (PAGE as u32, flash.len().div_ceil(PAGE) as u32);
    let blocks = flash.chunks(PAGE).zip(0..).flat_map(|(page, number)| {
        let address = origin + number * size;
        let header = [
            START[0], START[1], HAS_FAMILY, address, size, number, count, family,
        ];
        let mut block = header.map(u32::to_le_bytes).concat();
        block.extend(page);
        block.resize(508, 0);
        block.extend(END.to_le_bytes());
        block
    });
    blocks.collect()
}

/// `flash` as Intel HEX. `origin` is a multiple of 64 KB.
pub(crate) fn hex(origin: u32, flash: &[u8]) -> Result<String> {
    const ROW: usize = 16;
    let mut records = Vec::new();
    for (row, address) in flash.chunks(ROW).zip((origin..).step_by(ROW)) {
        let offset = address as u16;
        if offset == 0 {
            records.push(Record::ExtendedLinearAddress((address >> 16) as u16));
        }
        records.push(Record::Data {
            offset,
            value: row.to_vec(),
        });
    }
    records.push(Record::EndOfFile);
    Ok(ihex::create_object_file_representation(&records)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn uf2_pads_the_last_page_and_numbers_the_blocks() {
        let image = uf2(RP2040, 0x1000_0000, &[7; 257]);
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
