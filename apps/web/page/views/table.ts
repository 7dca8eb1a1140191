// The table: squares to pick, under the command's picture if they are too many to show them all.

import { button, type Child, find, make, present, withArrowKeys } from "../dom";
import { ask } from "../engine";
import { order } from "../files";
import type { Fields, Position, Square, Table } from "../questions";
import { after, show } from "../region";
import { choose, only, POSITION, state } from "../state";
import { glossed, paragraphs, sentence } from "../words";
import { picture } from "./picture";
import { sum } from "./rule";
import { verdict } from "./solve";

const table = () => ask("table", only(`${POSITION}|of|to|part|budget`));

/** A picture or a file is of the game whose heap the table varies, alone. */
function range({ field }: Table): Fields {
  const name = field.replace("heaps", "game");
  return { ...only(`${sum() ? "" : "last|"}misere|of|to|budget`), game: only(name)[name] ?? "" };
}

export function draw(): void {
  const part = Number(state.fields.part) || 1;
  show("#varied", () => ({ sum: sum(), part }), varied);
  const shown = show("#table", table, (table) => [
    table.names.length > 2 ? losers(table) : grid(table),
  ]);
  show(
    "#legend",
    () => after(table, (table) => legend(table, sum() !== null)),
    (words) => [words],
  );
  show("#picked", verdict, (lines) => lines.slice(0, 2).map(sentence));
  const svg = (table: Table) =>
    table.isWhole || table.names.length > 2 ? null : ask("svg", range(table));
  show(
    "#picture",
    () => after(table, svg),
    (svg) => [svg && picture(svg, (heaps) => pick(table(), heaps))],
  );
  show(
    "#saves",
    () => after(table, (table) => ({ fields: range(table), hasPicture: table.names.length <= 2 })),
    (files) => [
      files && button({ onclick: () => order("csv", files.fields) }, "Save CSV"),
      files?.hasPicture && button({ onclick: () => order("svg", files.fields) }, "Save SVG"),
    ],
  );
  if (shown) find<HTMLInputElement>("#to").placeholder = shown.last;
  if (shown) keepInSight(find("#table"));
}

let inSight: Element | null = null;

/** Scrolls a wide table sideways to the position's square, unless that was just clicked. */
function keepInSight(region: HTMLElement): void {
  const own = region.querySelector("[aria-current=true]");
  if (!own || own === inSight) return;
  inSight = own;
  const [square, box] = [own.getBoundingClientRect(), region.getBoundingClientRect()];
  if (square.right < box.left || square.left > box.right) {
    region.scrollLeft += square.left - box.left - box.width / 2;
  }
}

function pick({ field, names, around: [before, own, after] }: Table, heaps: string[]): void {
  const numbers = names.map((_, place) => heaps[place] ?? own[place] ?? "0");
  choose({ [field]: [...before, ...numbers, ...after].join(" ") });
}

/** A sum's table varies one of its parts. */
function varied({ sum, part }: { sum: Position | null; part: number }): Child[] {
  if (!sum) return [];
  const choices = sum.parts.map((name, at) => {
    const isChosen = at + 1 === Math.min(part, sum.parts.length);
    const onclick = () => choose({ part: String(at + 1) });
    return button({ id: `part-${at}`, ariaPressed: String(isChosen), onclick }, name);
  });
  const label = make("span", { className: "label" }, "Vary");
  const row = make("div", { className: "row start" }, label, ...choices);
  return [...glossed(paragraphs(sum.rule)), row];
}

/** A pair has the picture's axes: its first number across, and its second up. */
function grid(table: Table): HTMLElement {
  const { names } = table;
  const [squares, columns] = names.length === 2 ? trimmed(table) : [table.squares, table.columns];
  const heading = (scope: string, text?: string) => make("th", { scope }, text);
  const rows = Array.from({ length: Math.ceil(squares.length / columns) }, (_, row) => {
    const own = squares.slice(row * columns, (row + 1) * columns);
    const cells = own.map((each) => make("td", {}, square(table, each)));
    return make("tr", {}, heading("row", own[0]?.heaps.at(-1)), ...cells);
  });
  const isPair = names.length === 2;
  const across = squares
    .slice(0, columns)
    .map(({ heaps }, column) => heading("col", isPair ? heaps[0] : `+${column}`));
  const axis = make("tr", {}, heading("col", names.toReversed().join("/")), ...across);
  const body = make("tbody", {}, ...(isPair ? [...rows, axis] : [axis, ...rows]));
  const element = make("table", { ariaLabel: "Positions" }, body);
  element.style.setProperty("--columns", String(columns));
  return withArrowKeys(element, columns);
}

/** The pairs without the rows and columns in which the game has no position, and their width. */
function trimmed({ squares }: Table): [Square[], number] {
  const real = squares.filter(({ loses }) => loses !== null);
  const used = (axis: number) => new Set(real.map(({ heaps }) => heaps[axis]));
  const [across, up] = [used(0), used(1)];
  return [squares.filter(({ heaps }) => across.has(heaps[0]) && up.has(heaps[1])), across.size];
}

/** More than two numbers have no grid. */
function losers(table: Table): HTMLElement {
  const each = table.squares.filter(({ loses }) => loses).map((each) => square(table, each));
  return withArrowKeys(make("div", { className: "losers" }, ...each));
}

function square(table: Table, { heaps, loses, nimber }: Square): HTMLElement {
  const value = heaps.join(" ");
  const worth = nimber === null ? "" : `, nim-value ${nimber}`;
  const outcome = loses === null ? "no such position" : loses ? "loses" : "wins";
  const title = `${heaps.join(", ")}: ${outcome}${worth}`;
  const fits = heaps.length === 1 && value.length <= 4;
  return button(
    {
      id: `square-${heaps.join("-")}`,
      className: `square ${loses === null ? "absent" : outcome}`,
      title,
      ariaLabel: title,
      ariaCurrent: String(value === table.around[1].join(" ")),
      onclick: () => loses === null || pick(table, heaps),
    },
    loses !== null && (heaps.length > 2 ? value : (nimber ?? (fits ? value : loses && "L"))),
  );
}

function legend({ names, squares, isWhole, around: [, own] }: Table, isSum: boolean): string {
  const isShown = squares.some(({ heaps }) => String(heaps) === String(own));
  const words = [
    own.length > 0 && !isShown && "Your position is past the end of this table.",
    isShown && !isWhole && "These are the positions near yours.",
    names.length === 2 && `${names[0]} runs across, and ${names[1]} up.`,
    isSum && "The rest of the position stays as it is.",
    names.length > 2
      ? "Only those that lose for the player to move are shown."
      : "Round ones lose for the player to move.",
    names.length <= 2 &&
      squares.some(({ nimber }) => nimber !== null) &&
      `Each shows ${isSum ? "the nim-value of that part alone" : "its nim-value"}.`,
    "Pick one to solve it.",
    isSum && "A picture or a file is of that part's game alone.",
  ];
  return present(words).join(" ");
}
