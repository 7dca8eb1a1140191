// The form shows the fields, and points at the slips in them.

import { find, make, present } from "./dom";
import type { Fields, Problem } from "./questions";

type Control = HTMLInputElement | HTMLTextAreaElement;

const MAX_GAMES = 8;
export const form = find<HTMLFormElement>("form");
/** Those that this drawing of the screen has met. */
export const slips: Problem[] = [];

export function gamesIn(fields: Fields): number {
  let games = MAX_GAMES;
  while (games > 1 && !(`game${games}` in fields || `heaps${games}` in fields)) games -= 1;
  return games;
}

export function write(fields: Fields): void {
  const [parts, games] = [find("#parts"), gamesIn(fields)];
  if (parts.children.length >= games) parts.replaceChildren();
  while (parts.children.length < games - 1) parts.append(part(parts.children.length + 2));
  find("#add").hidden = games === MAX_GAMES;
  find("#sum").hidden = games === 1;

  for (const control of form.querySelectorAll<Control>("[name]")) {
    const value = fields[control.name] ?? "";
    if (control instanceof HTMLInputElement && ["radio", "checkbox"].includes(control.type)) {
      control.checked = control.value === value;
    } else if (control.value !== value) {
      control.value = value;
    }
  }
}

function part(number: number): Node {
  const copy = document.importNode(find<HTMLTemplateElement>("#part").content, true);
  for (const field of copy.querySelectorAll<HTMLElement>(".field")) {
    const [label, control] = [find<HTMLLabelElement>("label", field), controlOf(field)];
    label.htmlFor = control.id = control.name = `${field.dataset.name}${number}`;
    label.append(make("span", { className: "unseen" }, ` ${number}`));
  }
  find("button", copy).dataset.part = String(number);
  return copy;
}

/** The changes that take the game `number` out of a sum. */
export function withoutPart(fields: Fields, number: number): Partial<Fields> {
  const later = Array.from({ length: gamesIn(fields) - number + 1 }, (_, at) => number + at);
  const moved = (part: number) =>
    ["game", "heaps"].map((name) => [`${name}${part}`, fields[`${name}${part + 1}`]]);
  return Object.fromEntries(later.flatMap(moved));
}

function controlOf(field: Element): Control {
  return find<Control>("input, textarea", field);
}

/** The field that is at fault, if it can be seen. */
export function fieldOf({ field: name }: Problem): Element | undefined {
  const field = name ? document.getElementById(name)?.closest(".field") : null;
  return field && !field.closest("[hidden]") ? field : undefined;
}

export function pointAt(problems: Problem[]): void {
  for (const field of form.querySelectorAll(".field")) {
    const problem = problems.find((problem) => fieldOf(problem) === field);
    const [control, old] = [controlOf(field), field.querySelector(".slip")];
    const [id, words] = [`${control.id}-slip`, present([problem?.message, problem?.advice])];
    reflect(field, problem?.place);
    if ((old?.textContent ?? "") === words.join(" ")) continue;
    old?.remove();
    control.ariaInvalid = problem ? "true" : null;
    control.removeAttribute("aria-describedby");
    if (!problem) continue;
    field.append(make("p", { id, className: "slip", role: "alert" }, words.join(" ")));
    control.setAttribute("aria-describedby", id);
  }
}

/** A mirror lies behind a text area. It gives it its height, and carries the mark of a slip. */
function reflect(field: Element, place?: Problem["place"]): void {
  // It is no taller than this many letters need.
  const letters = [...controlOf(field).value.slice(0, 4000), " "];
  const text = (start?: number, end?: number) => letters.slice(start, end).join("");
  const end = place ? Math.max(place.end, place.start + 1) : 0;
  const marked = place && [text(0, place.start), make("mark", {}, text(place.start, end))];
  field.querySelector(".mirror")?.replaceChildren(...(marked ?? []), text(end));
}
