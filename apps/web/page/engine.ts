// The running work. It is whatever the last drawing of the screen asked for and did not get.

import { find } from "./dom";
import { Lane, type Question } from "./lane";
import type { Answers, Fields, Problem, Reply } from "./questions";
import { only, POSITION, state } from "./state";

/** Answers that are kept after the screen has left them. */
const KEPT = 40;
export const STOPPED: Problem = { message: "Stopped." };
const TASKS: Partial<Record<keyof Answers, string>> = {
  solve: "Solving",
  explain: "Explaining",
  table: "Making the table of",
  svg: "Drawing",
  csv: "Writing the table of",
  prove: "Proving",
  period: "Finding the period of",
  quotient: "Finding the quotient of",
  export: "Writing the code of",
};

/** With no problem, the answer is still to come. */
export class Unanswered {
  constructor(readonly problem?: Problem) {}
}

const lane = () => new Lane(receive, showWork);
/**
 * Neither the reading of a field, nor a claim or a file, waits for the main work. That goes on
 * `parked` while another view of the same position is shown.
 */
const lanes = { main: lane(), side: lane(), reading: lane(), parked: lane() };
const replies = new Map<string, Reply>();
const wanted = new Map<string, { question: Question; lane: keyof typeof lanes }>();
let position = "";

/** The answer, if it is known. If not it throws `Unanswered`, and the work is begun. */
export function ask<Name extends keyof Answers>(
  name: Name,
  fields: Fields,
  lane: keyof typeof lanes = "main",
): Answers[Name] {
  const key = JSON.stringify([name, fields]);
  wanted.set(key, { question: { name, fields, key, view: state.fields.view, position }, lane });
  const reply = replies.get(key);
  if (!reply || reply.problem) throw new Unanswered(reply?.problem);
  return reply.answer as Answers[Name];
}

/** Runs `draw`, and then works on what it asked for. */
export function workFor(draw: () => void): void {
  wanted.clear();
  position = JSON.stringify(only(POSITION));
  draw();
  const unwanted = [...replies].filter(([key]) => !wanted.has(key));
  unwanted.reverse().forEach(([key, { problem }], age) => {
    if (problem || age >= KEPT || key.startsWith('["csv"')) replies.delete(key);
  });
  const open = [...wanted.values()].filter(({ question }) => !replies.has(question.key));
  const next = (name: string) => open.find(({ lane }) => lane === name)?.question;
  // A reading ends sooner than a new worker starts. Until it has, it is not known what is needed.
  if (!state.isTyping) stopUnless(lanes.reading, isWanted);
  start(lanes.reading, next("reading"));
  if (!next("reading")) {
    for (const lane of [lanes.main, lanes.parked]) stopUnless(lane, mayGoOn);
    stopUnless(lanes.side, next("side") ? isWanted : mayGoOn);
    if (next("main") && lanes.main.question && !isWanted(lanes.main.question)) park();
    for (const name of ["main", "side"] as const) start(lanes[name], next(name));
  }
  showWork();
}

const isWanted = ({ key }: Question) => wanted.has(key);
const mayGoOn = (question: Question) =>
  isWanted(question) || (question.view !== state.fields.view && question.position === position);

function stopUnless(lane: Lane, isKept: (question: Question) => boolean): void {
  if (lane.question && !isKept(lane.question)) lane.stop();
}

function park(): void {
  stopUnless(lanes.parked, isWanted);
  [lanes.main, lanes.parked] = [lanes.parked, lanes.main];
}

function start(lane: Lane, question?: Question): void {
  const isBegun = Object.values(lanes).some((lane) => lane.question?.key === question?.key);
  if (question && !lane.question && !isBegun) lane.start(question);
}

function receive({ key }: Question, reply: Reply): void {
  replies.set(key, reply);
  state.onchange();
}

export function stop(): void {
  for (const key of wanted.keys()) if (!replies.has(key)) replies.set(key, { problem: STOPPED });
  for (const lane of Object.values(lanes)) if (lane.question) lane.stop();
  state.onchange();
}

export function startAgain(): void {
  for (const [key, { problem }] of replies) if (problem === STOPPED) replies.delete(key);
  state.onchange();
}

function showWork(): void {
  const { question, progress } = Object.values(lanes).find((lane) => lane.question) ?? {};
  find("#working").hidden = !question;
  if (!question) return;
  const { game = "", heaps, claim } = question.fields;
  const subject = claim ? `${claim} for ${game}` : heaps ? `${game} at ${heaps}` : game;
  const task = `${TASKS[question.name] ?? "Working on"} ${subject.slice(0, 100)}`;
  if (find("#task").textContent !== task) find("#task").textContent = task;
  const bar = find<HTMLProgressElement>("#progress");
  if (progress) bar.value = progress.share;
  else bar.removeAttribute("value");
  find("#stage").textContent = progress?.label ?? "";
}
