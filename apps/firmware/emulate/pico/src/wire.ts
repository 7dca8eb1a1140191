// The I2C wire between the chip and the display, and the ways in which it fails.

import { GPIOPinState, I2CMode } from "rp2040js";
import type { Chip } from "./machine.js";
import type { Oled } from "./oled.js";

const SDA = 4;
const SCL = 5;
const I2C_FUNCTION = 3;
const RAW_INTERRUPTS = 0x34;
const TX_ABORTED = 1 << 6;

export class Wire {
  display: Oled | undefined;
  /** 22,500 is true to 400 kHz, but the firmware's waiting is slow to emulate. */
  byteNanos = 200;
  private fault: { kind: string; bytesLeft: number } | undefined;
  private isClockHeld = false;
  private finishHeldByte: (() => void) | undefined;
  private clocksToFreeData = 0;

  constructor(private readonly chip: Chip) {
    const [i2c] = chip.i2c;
    if (!i2c) throw new Error("the chip has no I2C0");
    let finish = (): void => {};
    const alarm = chip.clock.createAlarm(() => finish());
    const afterOneByte = (action: () => void): void => {
      finish = action;
      if (this.isClockHeld) this.finishHeldByte = () => i2c.arbitrationLost();
      else if (this.clocksToFreeData > 0) i2c.arbitrationLost();
      else alarm.schedule(this.byteNanos);
    };

    i2c.onConnect = (address: number, mode: I2CMode) => {
      const isWired = [SDA, SCL].every((pin) => chip.gpio[pin]?.functionSelect === I2C_FUNCTION);
      // The real block sends nothing until an abort is cleared. The emulated one would.
      const isAborted = (i2c.readUint32(RAW_INTERRUPTS) & TX_ABORTED) !== 0;
      const isRead = mode === I2CMode.Read;
      const answers = isWired && !isAborted && this.display?.start(address, isRead) === true;
      afterOneByte(() => i2c.completeConnect(answers));
    };
    i2c.onWriteByte = (byte: number) => {
      const isHeard = !this.strikes() && this.display !== undefined;
      if (isHeard) this.display?.write(byte);
      afterOneByte(() => i2c.completeWrite(isHeard));
    };
    i2c.onReadByte = () => afterOneByte(() => i2c.completeRead(this.display?.read() ?? 0xff));

    chip.gpio[SDA]?.setInputValue(true);
    chip.gpio[SCL]?.addListener((state) => {
      if (state === GPIOPinState.Low && this.clocksToFreeData > 0) {
        chip.gpio[SDA]?.setInputValue(--this.clocksToFreeData === 0);
      }
    });
  }

  /** Has the wire fail in the way named, once `bytes` more have crossed it. */
  failAfter(kind: string, bytes: number): void {
    this.fault = { kind, bytesLeft: bytes };
  }

  releaseClock(): void {
    this.isClockHeld = false;
    this.finishHeldByte?.();
    this.finishHeldByte = undefined;
  }

  private strikes(): boolean {
    if (!this.fault || this.fault.bytesLeft-- > 0) return false;
    const { kind } = this.fault;
    this.fault = undefined;
    if (kind === "unplug") this.display = undefined;
    else if (kind === "hold-clock") this.isClockHeld = true;
    else if (kind === "hold-data") {
      this.clocksToFreeData = 5;
      this.chip.gpio[SDA]?.setInputValue(false);
    } else if (kind !== "nack") throw new Error(`no fault is called ${kind}`);
    return true;
  }
}
