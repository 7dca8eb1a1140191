// A 128x64 OLED module, after the command tables of the SSD1306 and SH1106 datasheets.
// A controller ignores a command that it does not have, and takes its argument for the next one.

interface Controller {
  columns: number;
  /** Whether I2C can read the display RAM. Otherwise every read gives the status. */
  isReadable: boolean;
  /** The two-byte commands, with their values at the start. */
  settings: [number, number][];
  /** The setting and the value that power the panel. */
  pump: [number, number];
}

/** What differs between modules that are sold as the same. */
export interface Module {
  controller: string;
  address: number;
  /** Either controller is reported with the other's status. `undefined` refuses every read. */
  status: number | undefined;
  /** The column of the RAM that is wired to the panel's first. */
  offset: number;
}

const ADDRESSING = 0x20;
const MULTIPLEX = 0xa8;
const OFFSET = 0xd3;
const COM_PINS = 0xda;

// biome-ignore format: a table reads better in rows
const SHARED: [number, number][] = [[0x81, 0x80], [MULTIPLEX, 63], [OFFSET, 0], [0xd5, 0x80],
  [0xd9, 0x22], [COM_PINS, 0x12], [0xdb, 0x20]];
/** The commands that flip one switch, each beside its opposite. */
const SWITCHES = [0xa0, 0xa1, 0xa4, 0xa5, 0xa6, 0xa7, 0xae, 0xaf, 0xc0, 0xc8];

const CONTROLLERS: Record<string, Controller> = {
  ssd1306: {
    columns: 128,
    isReadable: false,
    // The firmware flashed before ours may have left it in horizontal addressing.
    settings: [...SHARED, [ADDRESSING, 0], [0x8d, 0x10]],
    pump: [0x8d, 0x14],
  },
  sh1106: {
    columns: 132,
    isReadable: true,
    settings: [...SHARED, [0xad, 0x8b]],
    pump: [0xad, 0x8b],
  },
};

export class Oled {
  private readonly controller: Controller;
  private readonly ram: Uint8Array;
  private readonly settings: Map<number, number>;
  /** Of each pair of commands that flips one switch, those now in force. */
  private readonly switches = new Set([0xa0, 0xa4, 0xa6, 0xae, 0xc0]);
  private awaitedSetting: number | undefined;
  private control: number | undefined;
  /** The last control byte decides whether a read is of the RAM or of the status. */
  private readsRam = false;
  /** A read of the RAM gives what the read before it fetched. */
  private fetched = 0;
  private page = 0;
  private column = 0;
  private startLine = 0;

  constructor(private readonly module: Module) {
    const controller = CONTROLLERS[module.controller];
    if (!controller) throw new Error(`no controller is called ${module.controller}`);
    this.controller = controller;
    this.settings = new Map(controller.settings);
    // Display RAM comes up as noise.
    this.ram = Uint8Array.from({ length: 8 * controller.columns }, (_, at) => at * 157 + 83);
  }

  /** A transfer begins. Returns whether the module acknowledges it. */
  start(address: number, isRead: boolean): boolean {
    this.control = undefined;
    return address === this.module.address && !(isRead && this.module.status === undefined);
  }

  read(): number {
    if (!this.readsRam) return (this.module.status ?? 0) | (this.switches.has(0xae) ? 0x40 : 0);
    const byte = this.fetched;
    this.fetched = this.ram[this.page * this.controller.columns + this.column++] ?? 0;
    return byte;
  }

  write(byte: number): void {
    const control = this.control;
    if (control === undefined) {
      if (byte & 0x3f) throw new Error(`${byte.toString(16)}h is not a control byte`);
      this.control = byte;
      this.readsRam = this.controller.isReadable && (byte & 0x40) !== 0;
      return;
    }
    if (control & 0x40) this.store(byte);
    else this.command(byte);
    if (control & 0x80) this.control = undefined;
  }

  /** The panel, row by row, `#` where it is lit. Modules are built upright for A1h and C8h. */
  picture(): string {
    const { columns, pump } = this.controller;
    const on = (command: number): boolean => this.switches.has(command);
    if (on(0xae) || this.settings.get(pump[0]) !== pump[1]) return ".".repeat(128 * 64);
    if (this.settings.get(MULTIPLEX) !== 63 || this.settings.get(COM_PINS) !== 0x12) {
      throw new Error("the rows are not set up for a 128x64 panel");
    }
    let picture = "";
    for (let y = 0; y < 64; y++) {
      const row =
        ((on(0xc8) ? y : 63 - y) + this.startLine + (this.settings.get(OFFSET) ?? 0)) % 64;
      for (let x = 0; x < 128; x++) {
        const column = this.module.offset + (on(0xa1) ? x : 127 - x);
        const bit = ((this.ram[(row >> 3) * columns + column] ?? 0) >> (row & 7)) & 1;
        picture += on(0xa5) || (bit === 1) !== on(0xa7) ? "#" : ".";
      }
    }
    return picture;
  }

  private store(byte: number): void {
    if ((this.settings.get(ADDRESSING) ?? 2) !== 2) throw new Error("not in page addressing");
    const { columns } = this.controller;
    // An SSD1306 wraps round to the first column, and an SH1106 stops at the last.
    if (columns === 128) this.column %= columns;
    if (this.column < columns) this.ram[this.page * columns + this.column++] = byte;
  }

  private command(byte: number): void {
    if (this.awaitedSetting !== undefined) {
      this.settings.set(this.awaitedSetting, byte);
      this.awaitedSetting = undefined;
    } else if (this.settings.has(byte)) this.awaitedSetting = byte;
    else if (byte < 0x10) this.column = (this.column & 0xf0) | byte;
    else if (byte < 0x20) this.column = (this.column & 0x0f) | ((byte & 0x0f) << 4);
    else if (byte >> 6 === 1) this.startLine = byte & 0x3f;
    else if (byte >> 3 === 0xb0 >> 3) this.page = byte & 7;
    else if (SWITCHES.includes(byte)) {
      this.switches.delete(byte ^ (byte >> 4 === 0xc ? 8 : 1));
      this.switches.add(byte);
    }
  }
}
