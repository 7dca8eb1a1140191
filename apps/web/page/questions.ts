// What the engine can be asked, and its answers. They are made in ../src.

/** The page's whole state: each field by the name that it has in a link. */
export type Fields = Readonly<Record<string, string>>;

export interface Answers {
  respell: Fields;
  read: Reading;
  position: Position;
  solve: Line[];
  explain: string[];
  table: Table;
  svg: string;
  csv: string;
  prove: Finding;
  period: Finding;
  quotient: Finding;
  export: { text: string; extension: string };
  play: Board;
  hint: { words: string; code: string | null };
  why: string[];
  move: Move;
}

export interface Problem {
  message: string;
  advice?: string | null;
  field?: string | null;
  /** In characters, and not in UTF-16 units. */
  place?: { start: number; end: number } | null;
  offer?: { label: string; field: string; value: string } | null;
}

export interface Reading {
  rules: string;
  hasLastTake: boolean;
  hasPins: boolean;
  names: string[];
}

export interface Position {
  /** What each independent part is called. */
  parts: string[];
  /** The games, each once. */
  games: { field: string; title: string }[];
  /** What a claim calls the numbers. */
  names: string[];
  /** How the parts add up, if there are several. */
  rule: string[];
}

export interface Line {
  parts: [before: string, stressed: string, after: string];
  tone: "plain" | "strong" | "good" | "bad";
}

export interface Table {
  last: string;
  names: string[];
  columns: number;
  /** Row by row. Unless the table is whole, they are the block that has the position. */
  squares: Square[];
  isWhole: boolean;
  /** The field that a square goes into, and the numbers there before it, in its place and after it. */
  field: string;
  around: [before: string[], own: string[], after: string[]];
}

export interface Square {
  heaps: string[];
  /** Neither, if the game has no such position. */
  loses: boolean | null;
  nimber: string | null;
}

export interface Finding {
  sentences: Line[];
  table: string[];
  proof: string[];
  obstacle: Problem | null;
}

export interface Board {
  told: Line[];
  rows: Row[];
  moves: Move[];
  reply: string | null;
  result: Line | null;
  hasEveryMove: boolean;
  examples: string[];
}

/** It keeps its length through a game, so that nothing moves. */
export interface Row {
  title: string;
  /** None, if it is too long to draw. */
  places: number | null;
  arePins: boolean;
  hasGaps: boolean;
  /** Whether a move may take as many from this heap and the one before. */
  endsPair: boolean;
  /** A row of pins may have been split into several. */
  heaps: Heap[];
  /** If a move may lower several heaps at once: the first of them, and the stones of each. */
  together: { index: number; stones: string[] } | null;
}

export interface Heap {
  index: number;
  start: number;
  stones: number;
}

export interface Move {
  code: string;
  words: string;
  index: number;
  shape: "take" | "both" | "other";
  take: number;
  smaller: number;
}

export interface Request {
  engine: WebAssembly.Module;
  name: keyof Answers;
  fields: Fields;
}

export interface Progress {
  label: string;
  share: number;
}

export interface Reply {
  answer?: unknown;
  problem?: Problem;
  /** How long the worker may then wait for another question, if not for ever. */
  keepMs?: number;
}
