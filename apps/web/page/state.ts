// The one state. The screen and the running work follow from it in main.ts, and the address here.

import { fromFragment, toFragment } from "./link";
import type { Fields } from "./questions";

/** A mistake is not shown until typing has paused for this long. */
const PAUSE_MS = 1200;
const RETRY_MS = 3000;

/** The fields that say what is played, and from where. */
export const POSITION = "(game|heaps)\\d?|last|misere";
const TURN = `${POSITION}|first|moves|view`;
/** Each field is emptied when one of those that it depends on changes. */
const DEPENDS: Record<string, string> = {
  moves: `${POSITION}|first`,
  budget: "game|view",
  upto: "game",
  part: "game\\d?",
  notice: `${POSITION}|view`,
  advice: TURN,
  picked: TURN,
  typed: TURN,
};

export const state = {
  fields: {} as Fields,
  isTyping: false,
  /** Whether the question has a mistake in it. Drawing the screen finds that out. */
  hasSlip: false,
  /** Whether the browser refused the last address. */
  isAddressOld: false,
  onchange(): void {},
};

/** The fields before the typing that is under way. Typing them again brings back their game. */
let settled: Fields = {};
/** How the newest step of history was made. */
let step: "being typed" | "typed" | "chosen" = "chosen";
let isStepNew = false;
let pause: number | undefined;
let retry: number | undefined;

/** The fields whose names match, without what makes no difference to a question. */
export function only(names: string, fields = state.fields): Fields {
  const pattern = new RegExp(`^(${names})$`);
  const given = Object.keys(fields).filter((name) => pattern.test(name) && fields[name]?.trim());
  return Object.fromEntries(given.sort().map((name) => [name, fields[name]?.trimEnd() ?? ""]));
}

/** A choice, which Back undoes. A field that is `undefined` is removed. */
export function choose(some: Partial<Fields>): void {
  endStep();
  const before = toFragment(state.fields);
  apply(some);
  if (toFragment(state.fields) !== before) beginStep("chosen");
  show();
}

/** A change that is no step of its own, such as the computer's reply. */
export function amend(some: Fields): void {
  apply(some);
  settled = state.fields;
  writeAddress();
  state.onchange();
}

/** All that is typed until `endStep` is one step. */
export function type(some: Fields): void {
  apply(some);
  if (step !== "being typed") beginStep("being typed");
  state.isTyping = true;
  clearTimeout(pause);
  pause = window.setTimeout(() => {
    writeAddress();
    state.isTyping = false;
    state.onchange();
  }, PAUSE_MS);
  state.onchange();
}

export function endStep(): void {
  if (step !== "being typed") return;
  step = "typed";
  settled = state.fields;
  writeAddress();
}

/** Takes the state from the address. */
export function load(): void {
  clearTimeout(retry);
  state.fields = fromFragment(location.hash);
  [step, isStepNew, state.isAddressOld] = ["chosen", false, false];
  show();
}

function show(): void {
  clearTimeout(pause);
  [settled, state.isTyping] = [state.fields, false];
  state.onchange();
}

function apply(some: Partial<Fields>): void {
  const all = Object.entries({ ...state.fields, ...some });
  const next = Object.fromEntries(all.filter(([, value]) => value !== undefined)) as Fields;
  const outdated = Object.entries(DEPENDS).map(([name, names]) => {
    const isSame = JSON.stringify(only(names, next)) === JSON.stringify(only(names, settled));
    return [name, some[name] ?? (isSame ? (settled[name] ?? "") : "")];
  });
  state.fields = { ...next, ...Object.fromEntries(outdated) };
}

/** A question that was left half typed gives up its place in the history. */
function beginStep(how: typeof step): void {
  isStepNew ||= step === "chosen" || !state.hasSlip;
  step = how;
  writeAddress();
}

/** Browsers refuse an address that is very long, or that changes too often. */
function writeAddress(): void {
  clearTimeout(retry);
  try {
    history[isStepNew ? "pushState" : "replaceState"](null, "", toFragment(state.fields));
    isStepNew = state.isAddressOld = false;
  } catch {
    state.isAddressOld = true;
    retry = window.setTimeout(() => {
      writeAddress();
      if (!state.isAddressOld) state.onchange();
    }, RETRY_MS);
  }
}
