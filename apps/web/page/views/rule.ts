// The position's rule with its proof, a verdict on a claim, and the game as code.

import { button, type Child, find, make, note } from "../dom";
import { ask, Unanswered } from "../engine";
import { save } from "../files";
import type { Answers, Fields, Finding, Line, Position } from "../questions";
import { attempt, refusal, show } from "../region";
import { only, POSITION, state } from "../state";
import { glossed, paragraphs, preformatted, sentence } from "../words";

const GAME = "game|misere|of|budget";

/** The position, if it has several independent parts. Its game has a rule even if it has a slip. */
export function sum(): Position | null {
  const found = attempt(() => ask("position", only(POSITION), "reading"));
  if (found instanceof Unanswered && !found.problem) throw found;
  return found instanceof Unanswered || found.parts.length < 2 ? null : found;
}

/** The stones make no difference to the rule of one position. */
const subject = (more: string) => only(`${GAME}|${more}${sum() ? `|${POSITION}` : ""}`);

export function draw(): void {
  const { claim, misere } = state.fields;
  show("#finding", rule, ({ adding, findings }) =>
    glossed([
      adding.length > 0 && make("div", { className: "statement" }, ...paragraphs(adding)),
      ...findings.flatMap(({ title, found }) => [
        title && make("p", { className: "label" }, title),
        ...told(found),
      ]),
    ]),
  );
  const judged = () => (claim?.trim() ? ask("prove", subject("where|claim"), "side") : null);
  show("#judged", judged, (found) => (found ? told(found) : []));
  show("#claim-kind", claimKind, (words) => [words]);
  show("#alone", sum, (sum) => [
    sum &&
      note(`What follows is for ${sum.games[0]?.title} alone, and not for the whole position.`),
  ]);

  const reading = attempt(() => ask("read", only("game"), "reading"));
  if (!(reading instanceof Unanswered)) find("#period").hidden = reading.names.length === 0;
  if (!(reading instanceof Unanswered)) find("#quotient").hidden = reading.names.length > 1;
  if (!misere) find("#quotient").hidden = true;
  for (const name of ["period", "quotient"] as const) {
    const { open, hidden } = find<HTMLDetailsElement>(`#${name}`);
    const question = only(name === "period" ? `${GAME}|where` : GAME);
    if (open && !hidden) show(`#${name} > div`, () => ask(name, question), told);
  }

  // A proof has no table.
  const question = only(`${GAME}|lang${state.fields.lang === "lean" ? "" : "|upto"}`);
  show("#code", () => ({ question, ...ask("export", question) }), code);
}

/** That of a sum is made of the nim-values of its games, unless play is misère or restricted. */
function rule(): { adding: string[]; findings: { title?: string; found: Finding }[] } {
  const position = sum();
  if (!position || Object.keys(only("misere|where")).length > 0) {
    return { adding: [], findings: [{ found: ask("prove", subject("where")) }] };
  }
  const findings = position.games.map(({ field, title }) => {
    const game = only(field)[field] ?? "";
    const own = ask("prove", { ...only("budget"), game, of: "nimbers" });
    const isNew = ({ parts }: Line) => !position.rule.includes(parts.join(""));
    const found = { ...own, sentences: own.sentences.filter(isNew) };
    return { title: `The nim-value of ${title}`, found };
  });
  return { adding: position.rule, findings };
}

function claimKind(): string {
  const { of, misere } = state.fields;
  const names = sum()?.names ?? ask("read", only("game"), "reading").names;
  const value = names.length > 1 ? names.join(" ^ ") : `${names[0] ?? "n"} % 4`;
  const [kind, example] =
    of === "nimbers" && !misere ? ["the nim-value", value] : ["when it loses", `${value} == 0`];
  return `${kind}, such as ${example}`;
}

function told({ sentences, table, proof, obstacle }: Finding): Child[] {
  // The lines above a machine's first bar say how to read it.
  const top = Math.max(
    table.findIndex((line) => line.includes("|")),
    0,
  );
  return [
    make("div", { className: "statement" }, ...sentences.map(sentence)),
    obstacle && refusal(obstacle),
    ...paragraphs(table.slice(0, top)),
    table.length > 0 && preformatted(table.slice(top).join("\n")),
    proof.length > 0 && make("details", {}, make("summary", {}, "Why"), ...paragraphs(proof)),
  ];
}

function code({ question, text, extension }: Answers["export"] & { question: Fields }): Child[] {
  const [listing, told] = [preformatted(text), make("span", { className: "note", role: "status" })];
  const copy = async () => {
    try {
      await navigator.clipboard.writeText(text);
      told.textContent = "Copied.";
    } catch {
      // A page that is served without TLS has no clipboard.
      getSelection()?.selectAllChildren(listing);
      told.textContent = "It is selected, for you to copy.";
    }
  };
  const buttons = [
    button({ onclick: copy }, "Copy"),
    button({ onclick: () => save(question, extension, text) }, "Save"),
  ];
  return [make("div", { className: "row start" }, ...buttons, told), listing];
}
