// The state as the fragment of an address. Links are kept, so docs/web.md describes the format.

import type { Fields } from "./questions";

export const VERSION = "2";
const FIRST_SCREEN: Fields = { game: "1,3,7,8", heaps: "25" };
/** A link leaves out the first value of each. That never changes. */
const CHOICES: Record<string, string[]> = {
  misere: ["", "1"],
  view: ["solve", "table", "rule", "play"],
  of: ["outcomes", "nimbers"],
  lang: ["c", "rust", "python", "arduino", "lean"],
  first: ["you", "computer"],
  opponent: ["perfect", "fallible"],
};
const TEXTS = /^((game|heaps)[2-8]?|last|part|to|upto|budget|claim|where|moves)$/;

const defaultOf = (name: string) => (Object.hasOwn(CHOICES, name) ? CHOICES[name]?.[0] : "");

function isKnown([name, value]: [string, string]): boolean {
  return TEXTS.test(name) || (Object.hasOwn(CHOICES, name) && !!CHOICES[name]?.includes(value));
}

export function toFragment(fields: Fields): string {
  const given = Object.entries(fields)
    .filter(isKnown)
    .filter(([name, value]) => name.startsWith("game") || value !== defaultOf(name));
  return `#${new URLSearchParams([["v", VERSION], ...given])}`.replaceAll("%2C", ",");
}

/** `notice` tells of what could not be read. `old` marks text in the notation of format 1. */
export function fromFragment(fragment: string): Fields {
  const { v = "1", ...given } = Object.fromEntries(new URLSearchParams(fragment.slice(1)));
  const known = Object.entries(given).filter(isKnown);
  const unknown = Object.entries(given).filter((pair) => !isKnown(pair));
  const left = unknown.map((pair) => pair.join("=").slice(0, 40)).join(", ");
  const notice = !["1", VERSION].includes(v)
    ? "This link is from a later release of the page, so some of it may be missing here."
    : left && `The page does not know this part of the link, and has left it out: ${left}`;
  return {
    ...FIRST_SCREEN,
    ...("game" in given && { heaps: "" }),
    ...Object.fromEntries(Object.keys(CHOICES).map((name) => [name, defaultOf(name) ?? ""])),
    ...Object.fromEntries(known),
    old: v === "1" && known.length > 0 ? "1" : "",
    notice,
  };
}
