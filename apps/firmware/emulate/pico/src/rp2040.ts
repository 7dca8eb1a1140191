// The Pico's chip. rp2040js ships no boot ROM, so this checks and starts the second-stage loader.

import { Simulator } from "rp2040js";
import { fail, type Machine, peripheral, watchWrites } from "./machine.js";
import { copyToFlash } from "./uf2.js";

const BOOT2_SIZE = 256;
const BOOT2_IN_RAM = 0x20041f00;

export function rp2040(uf2: Buffer): Machine {
  const { rp2040: chip, clock } = new Simulator();
  copyToFlash(uf2, 0xe48bff56, chip.flash);
  const boot2 = Buffer.from(chip.flash.subarray(0, BOOT2_SIZE));
  if (crc32Mpeg2(boot2.subarray(0, -4)) !== boot2.readUInt32LE(BOOT2_SIZE - 4)) {
    fail("boot ROM", "the second-stage loader's checksum is wrong");
  }
  chip.sram.fill(0xa5);
  chip.sram.set(boot2, BOOT2_IN_RAM - 0x20000000);
  Object.assign(chip.core, { PC: BOOT2_IN_RAM, SP: BOOT2_IN_RAM, LR: 0 });
  // A call into the missing ROM meets an undefined instruction.
  chip.bootrom.fill(0xde00de00);
  chip.onBreak = (code) => fail("core", `breakpoint or undefined instruction ${code}`);

  // Clones have other flash chips, and only plain SPI is common to all.
  watchWrites(peripheral(chip, 0x18000), (offset, value) => {
    if (offset === 0 && (value >> 21) & 3) fail("flash", "it has no dual or quad mode");
  });
  const [timer, watchdog] = [peripheral(chip, 0x40054), peripheral(chip, 0x40058)];
  return { chip, core: chip.core, clock, timer, watchdog };
}

function crc32Mpeg2(bytes: Uint8Array): number {
  let crc = ~0;
  for (const byte of bytes) {
    crc ^= byte << 24;
    for (let bit = 0; bit < 8; bit++) {
      crc = (crc << 1) ^ (crc < 0 ? 0x04c11db7 : 0);
    }
  }
  return crc >>> 0;
}
