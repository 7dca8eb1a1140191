// Usage: node main.js pico|pico2 IMAGE.uf2
//
// Reads one of the commands below from each line of standard input, and answers each with one line.
// Time passes only in `run`, so a scenario repeats exactly.

import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
import { Board } from "./board.js";
import { Oled } from "./oled.js";
import { rp2040 } from "./rp2040.js";
import { rp2350 } from "./rp2350.js";

const [name = "", image = ""] = process.argv.slice(2);
let board = new Board(() => (name === "pico2" ? rp2350 : rp2040)(readFileSync(image)));

const commands: Record<string, (...words: string[]) => unknown> = {
  run: (milliseconds) => {
    for (let left = Number(milliseconds); left > 0; left--) board = board.afterMillisecond();
  },
  ground: (pin) => board.grounded.add(Number(pin)),
  open: (pin) => board.grounded.delete(Number(pin)),
  read: (address, length) =>
    Buffer.from(
      Array.from({ length: Number(length) }, (_, at) => board.chip.readUint8(Number(address) + at)),
    ).toString("hex"),
  writel: (address, word) => board.chip.writeUint32(Number(address), Number(word)),
  crash: () => board.crash(),
  plug: (controller, address, offset, status) => {
    board.wire.display = new Oled({
      controller,
      address: Number(address),
      offset: Number(offset),
      status: status ? Number(status) : undefined,
    });
  },
  fail: (kind, bytes) => board.wire.failAfter(kind, Number(bytes)),
  "release-clock": () => board.wire.releaseClock(),
  "byte-nanos": (nanos) => {
    board.wire.byteNanos = Number(nanos);
  },
  picture: () => board.wire.display?.picture(),
  "led-flashes": () => board.ledFlashes,
  "led-is-on": () => board.ledIsOn,
};

for await (const line of createInterface({ input: process.stdin })) {
  const [word = "", ...words] = line.split(" ");
  try {
    const command = commands[word];
    if (!command) throw new Error(`no command is called ${word}`);
    console.log(`OK ${command(...words) ?? ""}`);
  } catch (error) {
    console.log(`FAIL ${error}`);
  }
}
