// What the two emulated chips have in common.

import type { RP2040, Simulator } from "rp2040js";
import type { RP2350 } from "rp2350js";

export type Chip = RP2040 | RP2350;
type Peripheral = Chip["peripherals"][number];

/** A chip that is fresh from reset, with an image in its flash. */
export interface Machine {
  chip: Chip;
  core: { PC: number; waiting: boolean; interruptsUpdated: boolean; executeInstruction(): number };
  clock: Pick<Simulator["clock"], "nanos" | "nanosToNextAlarm" | "tick">;
  timer: Peripheral;
  watchdog: Peripheral;
}

const DBGPAUSE = 0x2c;

export function fail(part: string, message: string): never {
  throw new Error(`${part}: ${message}`);
}

/** A debugger has halted the idle core, which stops the timer until the firmware says otherwise. */
export function pauseUnderDebugger(timer: Peripheral): void {
  const read = timer.readUint32.bind(timer);
  timer.readUint32 = () => 0;
  watchWrites(timer, (offset, value) => {
    if (offset === DBGPAUSE && (value & 0b100) === 0) timer.readUint32 = read;
  });
}

export function watchWrites(
  part: Peripheral,
  watch: (offset: number, value: number) => void,
): void {
  const write = part.writeUint32.bind(part);
  part.writeUint32 = (offset, value) => {
    watch(offset, value);
    write(offset, value);
  };
}

export function peripheral(chip: Chip, page: number): Peripheral {
  const part = chip.peripherals[page];
  if (!part) throw new Error(`the chip has nothing at ${page.toString(16)}000h`);
  return part;
}
