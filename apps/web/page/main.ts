// Draws the screen from the state, again whenever that changes or an answer comes.

import { find } from "./dom";
import { ask, stop, Unanswered, workFor } from "./engine";
import { saveThoseReady } from "./files";
import { form, pointAt, slips, write } from "./form";
import { attempt, refusal, show } from "./region";
import { amend, choose, endStep, load, only, state, type } from "./state";
import * as play from "./views/play";
import * as rule from "./views/rule";
import * as setup from "./views/setup";
import * as solve from "./views/solve";
import * as table from "./views/table";

const VIEWS: Record<string, { draw(): void }> = { solve, table, rule, play };
const ADDRESS_IS_OLD =
  "The browser has refused to put this question in the address, so a link will not share it.";

/** Whether the person has asked for the answer, so that it must come into view. */
let reveals = false;

function draw(): void {
  const { fields } = state;
  // A page that grew shorter would slide under the finger.
  document.body.style.minHeight = `${scrollY + document.documentElement.clientHeight}px`;
  document.title = `${fields.game?.slice(0, 60)} · laststone`;
  write(fields);
  for (const part of form.querySelectorAll<HTMLElement>("[data-views]")) {
    part.hidden = !part.dataset.views?.includes(fields.view ?? "");
  }
  for (const left of form.querySelectorAll(":is([hidden], details:not([open])) [aria-busy]")) {
    left.ariaBusy = null;
  }
  find("#values").hidden = fields.misere === "1";
  show(
    "#notice",
    () => fields.notice,
    (message) => [message && refusal({ message })],
  );
  find("#address").textContent = state.isAddressOld ? ADDRESS_IS_OLD : "";

  slips.length = 0;
  play.cancelMove();
  form.ariaBusy = String(Boolean(fields.old));
  if (fields.old) return void respell();
  setup.draw();
  VIEWS[fields.view ?? ""]?.draw();
  saveThoseReady();
  state.hasSlip = slips.length > 0;
  pointAt(state.isTyping ? [] : slips);
  if (reveals) reveal();
}

/** A link of format 1 may hold text that today's notation spells another way. */
function respell(): void {
  const texts = only("(game|heaps)\\d?|last|to|upto|budget|claim|where");
  const respelt = attempt(() => ask("respell", texts, "reading"));
  if (respelt instanceof Unanswered && !respelt.problem) return;
  // All that depends on the text stays, since its meaning does.
  const fields = { ...state.fields, ...(respelt instanceof Unanswered ? {} : respelt), old: "" };
  queueMicrotask(() => state.fields.old && amend(fields));
}

function reveal(): void {
  const lead = find(`[data-lead=${state.fields.view}]`);
  if (lead.ariaBusy === "true") return;
  reveals = false;
  (form.querySelector(".slip") ?? lead).scrollIntoView({ block: "nearest" });
}

form.oninput = ({ target }) => {
  const { name, value, type: kind, checked } = target as HTMLInputElement;
  reveals = name === "view";
  if (!name) return;
  if (["radio", "checkbox"].includes(kind)) choose({ [name]: checked ? value : "" });
  else if (value !== (state.fields[name] ?? "")) type({ [name]: value });
};

form.onkeydown = (event) => {
  const target = event.target as Element;
  if (event.key !== "Enter" || event.isComposing || event.shiftKey) return;
  if (!target.matches(".field :is(input, textarea)")) return;
  event.preventDefault();
  reveals = target.matches("#setup *");
  choose({});
};

form.onsubmit = (event) => event.preventDefault();
form.addEventListener("focusout", endStep);
form.addEventListener("toggle", () => state.onchange(), true);
// An answer that comes late must not pull the page away from someone who has gone on.
for (const sign of ["wheel", "pointerdown"]) {
  window.addEventListener(sign, () => {
    reveals = false;
  });
}

find("#stop").onclick = () => {
  stop();
  find("[name=view]:checked").focus({ preventScroll: true });
};

state.onchange = () => workFor(draw);
window.onpopstate = load;
reveals = location.hash !== "";
load();
