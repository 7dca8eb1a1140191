// A board on a desk: the chip, its LED, and whatever is wired to its pins.

import { GPIOPinState } from "rp2040js";
import { type Chip, fail, type Machine, pauseUnderDebugger } from "./machine.js";
import { Wire } from "./wire.js";

const CYCLE_NANOS = 8;
const LED = 25;
/** The buttons and the jumpers. */
const INPUTS = [10, 11, 12, 14, 15];
const VTOR = 0xe000ed08;
const HARD_FAULT = 3;
const SYSTICK_CONTROL = 0xe000e010;

const ignore = (): void => {};

export class Board {
  readonly chip: Chip;
  readonly wire: Wire;
  /** The pins that a button or a jumper joins to ground. */
  grounded = new Set<number>();
  ledFlashes = 0;
  private readonly machine: Machine;
  private hasWatchdogFired = false;

  constructor(private readonly powerOn: () => Machine) {
    this.machine = powerOn();
    this.chip = this.machine.chip;
    // The warnings are about registers that are not modelled, such as the crystal's.
    this.chip.logger = { debug: ignore, info: ignore, warn: ignore, error: fail };
    pauseUnderDebugger(this.machine.timer);
    const onWatchdogTrigger = (): void => {
      this.hasWatchdogFired = true;
      // Left running, the emulated watchdog would fire again at once, for ever.
      this.machine.watchdog.writeUint32(0, 0);
    };
    Object.assign(this.machine.watchdog, { onWatchdogTrigger });
    this.wire = new Wire(this.chip);
    this.chip.gpio[LED]?.addListener((state) => {
      if (state === GPIOPinState.High) this.ledFlashes++;
    });
    // An open pin is left to its pull-up, so a firmware without one reads it as grounded.
    for (const pin of this.chip.gpio.filter(({ index }) => INPUTS.includes(index))) {
      const get = (): boolean => pin.pullupEnabled && !this.grounded.has(pin.index);
      Object.defineProperty(pin, "rawInputValue", { get, set: ignore });
    }
  }

  get ledIsOn(): boolean {
    return this.chip.gpio[LED]?.value === GPIOPinState.High;
  }

  /** Returns the board a millisecond later: a fresh one, if the watchdog has restarted it. */
  afterMillisecond(): Board {
    const { clock, core } = this.machine;
    const end = clock.nanos + 1e6;
    while (clock.nanos < end) {
      // Both emulators wake a sleeping core for an interrupt, but not for SysTick.
      if (core.interruptsUpdated) core.waiting = false;
      const before = core.PC;
      const cycles = core.waiting ? 0 : core.executeInstruction();
      // A core that sleeps, or branches to itself, does nothing until the next alarm.
      const nanos = core.PC === before ? clock.nanosToNextAlarm || 1e6 : cycles * CYCLE_NANOS;
      clock.tick(Math.min(nanos, end - clock.nanos));
    }
    if (!this.hasWatchdogFired) return this;
    const restarted = new Board(this.powerOn);
    restarted.grounded = this.grounded;
    restarted.wire.display = this.wire.display;
    return restarted;
  }

  /** Leaves the core where a panic does: in its HardFault handler, deaf to SysTick. */
  crash(): void {
    const handler = this.chip.readUint32(this.chip.readUint32(VTOR) + 4 * HARD_FAULT);
    Object.assign(this.machine.core, { PC: handler & ~1, waiting: false });
    this.chip.writeUint32(SYSTICK_CONTROL, 0);
  }
}
