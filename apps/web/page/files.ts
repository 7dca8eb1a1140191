// Files to save. One that is asked for is made and saved, whatever the screen goes on to.

import { make } from "./dom";
import { ask, STOPPED, Unanswered } from "./engine";
import type { Fields, Problem } from "./questions";
import { attempt, refusal, show } from "./region";
import { state } from "./state";

type Kind = "csv" | "svg";

const TYPES: Record<string, string> = { csv: "text/csv", svg: "image/svg+xml" };
let ordered: [Kind, Fields][] = [];
/** Why the last file was not made, and for which game. */
let failure: { problem: Problem; game?: string } | undefined;

export function order(kind: Kind, fields: Fields): void {
  if (!ordered.some((each) => each[0] === kind && isSame(each[1], fields))) {
    ordered.push([kind, fields]);
  }
  failure = undefined;
  state.onchange();
}

const isSame = (one: Fields, other: Fields) => JSON.stringify(one) === JSON.stringify(other);

export function saveThoseReady(): void {
  ordered = ordered.filter(([kind, fields]) => {
    const text = attempt(() => ask(kind, fields, "side"));
    if (!(text instanceof Unanswered)) save(fields, kind, text);
    else if (!text.problem) return true;
    else if (text.problem !== STOPPED) failure = { problem: text.problem, game: fields.game };
    return false;
  });
  if (failure?.game !== state.fields.game?.trimEnd()) failure = undefined;
  show(
    "#unsaved",
    () => failure?.problem,
    (problem) => [problem && refusal({ ...problem, field: null })],
  );
}

/** Its name tells what it holds, as in `kayles-nimbers-5000.csv`. */
export function save(fields: Fields, extension: string, text: string): void {
  const { game = "", misere, of, to, upto } = fields;
  const words = [game.slice(0, 40), misere && "misere", of === "nimbers" && of, to ?? upto];
  const name = words.filter(Boolean).join(" ").match(/\w+/g)?.join("-");
  const href = URL.createObjectURL(new Blob([text], { type: TYPES[extension] }));
  make("a", { href, download: `${name}.${extension}` }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
