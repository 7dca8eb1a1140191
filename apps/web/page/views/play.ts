// A game against the computer. Its moves so far are a field, so Back takes one back.

import { button, type Child, find, make, note, withArrowKeys } from "../dom";
import { ask, Unanswered } from "../engine";
import type { Board, Line, Move } from "../questions";
import { after, attempt, show } from "../region";
import { amend, choose, only, POSITION, state } from "../state";
import { glossed, paragraphs, sentence } from "../words";
import { drawRows, howToPick } from "./heaps";

/** Long enough to see one's own move. */
const REPLY_MS = 600;
const TURN = `${POSITION}|first|moves|budget`;

const input = find<HTMLInputElement>("#typed");
const newSeed = () => String(Math.floor(Math.random() * 2 ** 32));
let seed = newSeed();
let moving: number | undefined;

const board = () => ask("play", { ...only(`${TURN}|opponent`), seed });
const movesSoFar = (): string[] => state.fields.moves?.match(/\S+/g) ?? [];
const movesWith = (code: string) => ({ moves: [...movesSoFar(), code].join(" ") });
const play = (code: string) => choose(movesWith(code));
const pick = (picked: string) => choose({ picked, advice: "" });

/** A move that is about to be made belongs to one drawing of the screen. */
export const cancelMove = () => clearTimeout(moving);

export function draw(): void {
  const { picked = "", advice, typed } = state.fields;
  const shown = show(
    "#board",
    () => ({ board: board(), picked }),
    ({ board }) => drawRows(board, { picked, pick, play }),
  )?.board;
  const isYours = shown !== undefined && shown.moves.length > 0;
  show("#past", () => after(board, (board) => board.told.slice(-2).concat(opening(board))), past);
  show("#next", () => after(board, next), prompt);
  show("#examples", () => after(board, ({ examples }) => examples), examples);
  show("#choices", board, choices);
  const why = () => after(board, () => (advice === "why" ? ask("why", only(TURN)) : null));
  show("#advice", why, (lines) => (lines ? glossed(paragraphs(lines)) : []));

  find("#why").ariaExpanded = String(advice === "why");
  for (const selector of ["#hint", "#why", "#send"]) allow(selector, isYours);
  allow("#undo", lastOwnMove() >= 0);

  const reply = !state.isTyping && shown?.reply;
  if (reply) moving = window.setTimeout(() => amend(movesWith(reply)), REPLY_MS);
  const move = isYours && typed && attempt(() => ask("move", only(`${TURN}|typed`)));
  if (!move || move instanceof Unanswered) return;
  moving = window.setTimeout(() => {
    input.value = "";
    play(move.code);
  });
}

function opening(board: Board): Line[] {
  return board.told.length > 0 ? [] : [{ parts: [howToPick(board), "", ""], tone: "plain" }];
}

const past = (lines: Line[] | null) => [make("div", {}, ...(lines ?? []).map(sentence))];

interface Next {
  result?: Line;
  words?: string;
  offer?: Pick<Move, "code" | "words">;
}

function next({ result, reply }: Board): Next {
  const { picked, advice } = state.fields;
  if (result) return { result };
  if (reply) return { words: "The computer is to move." };
  if (advice === "hint") {
    const { words, code } = ask("hint", only(TURN));
    return { words, offer: code ? { code, words: "Make this move" } : undefined };
  }
  if (!picked) return { words: "Your move." };
  const offer = after(
    () => ask("move", only(`${TURN}|picked`)),
    (move) => move,
  );
  return offer ? { offer } : { words: "No move takes just these." };
}

function prompt(next: Next | null): Child[] {
  const { result, words, offer } = next ?? {};
  return [
    result && sentence(result),
    words && make("p", {}, words),
    offer && button({ className: "primary", onclick: () => play(offer.code) }, offer.words),
  ];
}

function examples(moves: string[] | null): Child[] {
  const quoted = moves?.map((move) => `‘${move}’`).join(" or ");
  return [quoted && `Such as ${quoted}.`];
}

/** The moves, if some of them have no stone or pin to click. */
function choices({ rows, moves, hasEveryMove }: Board): Child[] {
  const isDrawn = rows.every(({ places }) => places !== null);
  if (moves.every(({ shape }) => isDrawn && shape !== "other")) return [];
  const listed = moves.map(({ code, words }) => button({ onclick: () => play(code) }, words));
  return [
    note(hasEveryMove ? "Every move:" : "The first moves. Any other can be typed."),
    withArrowKeys(make("div", { className: "moves" }, ...listed)),
  ];
}

function lastOwnMove(): number {
  const parity = state.fields.first === "computer" ? 1 : 0;
  return movesSoFar().findLastIndex((_, place) => place % 2 === parity);
}

/** A button that is truly disabled would drop the focus. */
function allow(selector: string, isAllowed: boolean): void {
  find(selector).ariaDisabled = String(!isAllowed);
}

function onClick(selector: string, act: () => void): void {
  const control = find(selector);
  control.onclick = () => control.ariaDisabled === "true" || act();
}

onClick("#hint", () => choose({ advice: "hint", picked: "" }));
onClick("#why", () => choose({ advice: state.fields.advice === "why" ? "" : "why" }));
onClick("#undo", () => choose({ moves: movesSoFar().slice(0, lastOwnMove()).join(" ") }));
onClick("#restart", () => {
  seed = newSeed();
  choose({ moves: "" });
});
onClick("#send", () => choose({ typed: input.value }));
input.onkeydown = ({ key, isComposing }) => {
  if (key === "Enter" && !isComposing) find("#send").click();
};
