// A region of the screen shows the answer to the present question, or is faded and not live.

import { button, type Child, find, make, note, present, refill } from "./dom";
import { STOPPED, startAgain, Unanswered } from "./engine";
import { fieldOf, slips } from "./form";
import type { Problem } from "./questions";
import { choose, state } from "./state";

/** What each region was last drawn from. */
const drawn = new WeakMap<HTMLElement, string>();

/**
 * Draws what `gather` asks of the engine, and gives it back. A region with `data-quiet` leaves
 * it to another to tell of a problem.
 */
export function show<Data>(
  selector: string,
  gather: () => Data,
  draw: (data: Data) => Child[],
): Data | undefined {
  const region = find(selector);
  const fill = (source: unknown, children: () => Child[]) => {
    const text = JSON.stringify([source]);
    if (drawn.get(region) !== text) refill(region, children());
    drawn.set(region, text);
    region.ariaBusy = "false";
  };
  const data = attempt(gather);
  if (!(data instanceof Unanswered)) {
    fill(data, () => draw(data));
    return data;
  }
  const { problem } = data;
  if (!problem && drawn.get(region)?.includes(JSON.stringify(STOPPED)))
    fill(STOPPED.message, () => []);
  if (!problem || state.isTyping) region.ariaBusy = "true";
  else if ("quiet" in region.dataset) fill(problem, () => []);
  else fill([problem, isOffered(problem)], () => [refusal(problem)]);
  return undefined;
}

/** What `gather` gives, or why it cannot. A slip is noted for its field. */
export function attempt<Data>(gather: () => Data): Data | Unanswered {
  try {
    return gather();
  } catch (error) {
    if (!(error instanceof Unanswered)) throw error;
    if (error.problem?.field) slips.push(error.problem);
    return error;
  }
}

/** `then`, once `first` has its answer; or nothing, if it has a problem, which is told elsewhere. */
export function after<First, Then>(first: () => First, then: (first: First) => Then): Then | null {
  const answer = attempt(first);
  if (!(answer instanceof Unanswered)) return then(answer);
  if (answer.problem && !state.isTyping) return null;
  throw new Unanswered();
}

function isOffered({ offer }: Problem): boolean {
  return !!offer && state.fields[offer.field] !== offer.value;
}

export function refusal(problem: Problem): HTMLElement {
  if (fieldOf(problem)) return note("The answer will follow once the marked field is mended.");
  const { message, advice, offer } = problem;
  return make(
    "div",
    { className: "problem" },
    make("p", {}, present([message, advice]).join(" ")),
    problem === STOPPED && button({ onclick: startAgain }, "Start again"),
    offer &&
      isOffered(problem) &&
      button({ onclick: () => choose({ [offer.field]: offer.value }) }, offer.label),
  );
}

let last: { target: EventTarget | null; x: number; y: number } | undefined;

/** The second half of a double click is not meant for what has since taken the first one's place. */
function guard(event: MouseEvent): void {
  const { target, detail, clientX: x, clientY: y } = event;
  const hasMoved = last && document.elementFromPoint(last.x, last.y) !== last.target;
  if ((target as Element).closest("[aria-busy=true]") || (detail > 1 && hasMoved)) {
    event.preventDefault();
    event.stopPropagation();
  } else if (detail === 1) {
    last = { target: document.elementFromPoint(x, y), x, y };
  }
}

document.addEventListener("click", guard, true);
