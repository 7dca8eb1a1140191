// The game and its position: the examples, the rule in words, and the games of a sum.

import { find } from "../dom";
import { ask } from "../engine";
import { form, gamesIn, withoutPart } from "../form";
import { fromFragment } from "../link";
import { show } from "../region";
import { choose, only, state, type } from "../state";

const examples = [...form.querySelectorAll<HTMLAnchorElement>(".examples a")];
const k = find<HTMLInputElement>("#k");

export function draw(): void {
  const { game = "", misere } = state.fields;
  const multiplier = /^\s*k\s*=(.*)$/.exec(game)?.[1];
  find("#multiplier").hidden = multiplier === undefined;
  if (k.value !== multiplier) k.value = multiplier ?? "";

  const example = examples.find(({ hash }) => {
    const own = fromFragment(hash).game;
    return own === game || (own?.startsWith("k=") && multiplier !== undefined);
  });
  for (const each of examples) each.ariaCurrent = String(each === example);

  const ending = `Whoever cannot move ${misere ? "wins" : "loses"}.`;
  const { reading } =
    show(
      "#reading",
      () => ({ reading: ask("read", only("game"), "reading"), title: example?.title, ending }),
      ({ reading, title }) => [`Two players take turns. ${title || reading.rules} ${ending}`],
    ) ?? {};
  if (find("#reading").ariaBusy === "true") return;
  const { names = [], hasPins, hasLastTake } = reading ?? {};
  find("#last-take").hidden = !hasLastTake;
  find("#heaps-kind").textContent = names.length > 1 ? "Position" : hasPins ? "Pins" : "Stones";
  find("#names").textContent =
    names.length > 1 ? names.join(" ") : `a number for each ${hasPins ? "row" : "heap"}`;
}

k.oninput = () => type({ game: `k=${k.value}` });

// An example changes the first game, with what was written for that game alone.
form.onclick = (event) => {
  const link = (event.target as Element).closest("a");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  const { game, heaps } = fromFragment(link.hash);
  choose(game === state.fields.game ? { heaps } : { game, heaps, last: "", claim: "", where: "" });
  if (link.closest("#notation")) find("#game").scrollIntoView({ block: "center" });
};

find("#help").onclick = () => {
  find<HTMLDetailsElement>("#notation").open = true;
  find("#notation summary").focus();
  find("#notation summary").scrollIntoView();
};

find("#add").onclick = () => {
  const name = `game${gamesIn(state.fields) + 1}`;
  choose({ [name]: "" });
  find(`#${name}`).focus();
};

find("#parts").onclick = ({ target }) => {
  const { part } = (target as HTMLElement).dataset;
  if (!part) return;
  choose(withoutPart(state.fields, Number(part)));
  find("#add").focus();
};
