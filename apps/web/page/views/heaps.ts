// Heaps as stones and pins to click. What is taken leaves its place empty, so that nothing moves.

import { button, make, present, withArrowKeys } from "../dom";
import type { Board, Heap, Move, Row } from "../questions";

/** A move is made at once, or is picked piece by piece. Either is a move's code. */
export interface Hand {
  picked: string;
  pick(code: string): void;
  play(code: string): void;
}

export function drawRows({ rows, moves }: Board, hand: Hand): HTMLElement[] {
  const movesAt = (index: number | undefined, shape: Move["shape"]) =>
    moves.filter((move) => move.index === index && move.shape === shape);
  return rows.flatMap((row, at) => {
    const { title, places, heaps } = row;
    const [heap, before] = [heaps[0], rows[at - 1]];
    if (!places) return [titled(title)];
    if (row.arePins || !heap) return [titled(title, pins(row, moves, hand))];
    if (row.together && moves.length > 0) return [titled(title, pileToPick(row, heap, hand))];
    const drawn = [titled(title, pile(places, heap.stones, movesAt(heap.index, "take"), hand))];
    // A take from both heaps of a pair has the index of the first.
    if (row.endsPair && before?.places) {
      const stones = Math.min(heap.stones, before.heaps[0]?.stones ?? 0);
      const both = movesAt(heap.index - 1, "both");
      drawn.push(
        titled("From both heaps", pile(Math.min(places, before.places), stones, both, hand)),
      );
    }
    return drawn;
  });
}

export function howToPick({ rows }: Board): string {
  const ways = rows.map(({ places, arePins, hasGaps, together }) => {
    if (places === null) return "Type a move, or pick one from the list.";
    if (places === 0) return "";
    if (together) return "Pick what to take from each heap, and then make the move.";
    if (!arePins) return "Pick a numbered stone to take that many.";
    return hasGaps ? "Pick a gap to split the row there." : "Pick pins that stand together.";
  });
  return [...new Set(ways)].join(" ");
}

function titled(title: string, drawing?: HTMLElement): HTMLElement {
  const heading = make("p", {}, title);
  return make("div", { className: "heap", role: "group", ariaLabel: title }, heading, drawing);
}

/** A stone that bears a number is taken with those after it. */
function stones(places: number, count: number, draw: (take: number) => HTMLElement | undefined) {
  const all = Array.from({ length: places }, (_, place) =>
    place < count
      ? (draw(count - place) ?? make("span", { className: "stone" }))
      : make("span", { className: "stone gone" }),
  );
  return withArrowKeys(make("div", { className: "stones" }, ...all));
}

function pile(places: number, count: number, moves: Move[], { play }: Hand): HTMLElement {
  return stones(places, count, (take) => {
    const move = moves.find((move) => move.take === take);
    if (!move) return undefined;
    // Its name must hold the number that it shows, and a written move says only what it leaves.
    const title = move.words.startsWith("Leave") ? `Take ${take}. ${move.words}` : move.words;
    const properties = { className: "stone", ariaLabel: title, title };
    return button({ ...properties, onclick: () => play(move.code) }, String(take));
  });
}

function pileToPick({ places, together }: Row, heap: Heap, { picked, pick }: Hand): HTMLElement {
  const { index = 0, stones: all = [] } = together ?? {};
  const [prefix, own] = [`${index + 1}-to-`, heap.index - index];
  const left = picked.startsWith(prefix) ? picked.slice(prefix.length).split(".") : all;
  const taken = heap.stones - Number(left[own]);
  return stones(places ?? 0, heap.stones, (take) => {
    const next = left.with(own, String(heap.stones - (take === taken ? 0 : take)));
    const properties = {
      id: `stone-${heap.index}-${take}`,
      className: "stone",
      ariaLabel: `Take ${take}`,
      ariaPressed: String(take <= taken),
      onclick: () => pick(String(next) === String(all) ? "" : prefix + next.join(".")),
    };
    return button(properties, String(take));
  });
}

/** Pins that stand together are picked, and then knocked down. A gap splits the row there. */
function pins({ places, heaps, hasGaps }: Row, moves: Move[], hand: Hand): HTMLElement {
  const heapAt = (place: number) =>
    heaps.find(({ start, stones }) => start <= place && place < start + stones);
  const gap = (place: number) => {
    const heap = heapAt(place);
    if (!heap) return make("span", { className: "gap" });
    const [left, right] = [place - heap.start, heap.start + heap.stones - place];
    const move = moves.find(
      ({ index, take, smaller }) =>
        index === heap.index && take === 0 && left > 0 && smaller === Math.min(left, right),
    );
    if (!move) return make("span", { className: left === 0 ? "gap cut" : "gap" });
    const onclick = () => hand.play(`${heap.index + 1}-0-at-${left}`);
    return button({ className: "gap", ariaLabel: move.words, title: move.words, onclick });
  };
  const line = Array.from({ length: places ?? 0 }, (_, place) => {
    const heap = heapAt(place);
    const canFall = moves.some(({ index, take }) => index === heap?.index && take > 0);
    const number = heap && heaps.length > 1 && String(heap.index + 1);
    return [
      hasGaps && place > 0 && gap(place),
      heap && canFall
        ? pin(heap, place, hand, number)
        : make("span", { className: heap ? "pin" : "pin gone" }, number),
    ];
  });
  return withArrowKeys(make("div", { className: "pins" }, ...present(line.flat())));
}

function pin(heap: Heap, place: number, { picked, pick }: Hand, number?: string | false) {
  const [, take = 0, first = 0] =
    new RegExp(`^${heap.index + 1}-(\\d+)-at-(\\d+)$`).exec(picked)?.map(Number) ?? [];
  const [own, end] = [place - heap.start, first + take];
  let [from, to] = [own, own + 1];
  if (take > 0 && own === first) [from, to] = [first + 1, end];
  else if (take > 0 && own === end - 1) [from, to] = [first, end - 1];
  else if (take > 0 && own === first - 1) [from, to] = [own, end];
  else if (take > 0 && own === end) [from, to] = [first, end + 1];
  const properties = {
    id: `pin-${heap.index}-${place}`,
    className: "pin",
    ariaLabel: `Pin ${place + 1}${number ? `, of heap ${number}` : ""}`,
    ariaPressed: String(first <= own && own < end),
    onclick: () => pick(from < to ? `${heap.index + 1}-${to - from}-at-${from}` : ""),
  };
  return button(properties, number);
}
