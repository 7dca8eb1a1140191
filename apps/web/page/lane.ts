// A worker that answers one question at a time. Work is stopped by ending the worker.

import { find } from "./dom";
import type { Progress, Reply, Request } from "./questions";
import { decode } from "./text";

/** The build defines them: the worker's source, and the length of the gzipped module. */
declare const WORKER: string;
declare const ENGINE_BYTES: number;

export interface Question extends Omit<Request, "engine"> {
  key: string;
  /** Where it was asked. */
  view?: string;
  position: string;
}

const FAILED: Reply = {
  problem: {
    message: "This browser could not run the solver.",
    advice: "It needs one from 2024 or later, and some free memory.",
  },
  keepMs: 0,
};

const source = URL.createObjectURL(new Blob([WORKER], { type: "text/javascript" }));
const compiled = compile();

async function compile(): Promise<WebAssembly.Module> {
  const packed = new Blob([decode(find("#engine").textContent, ENGINE_BYTES)]);
  const unpacked = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unpacked).arrayBuffer());
}

export class Lane {
  question?: Question;
  progress?: Progress;
  private worker?: Worker;
  private keeping?: number;

  constructor(
    private readonly onreply: (question: Question, reply: Reply) => void,
    private readonly onprogress: () => void,
  ) {}

  async start(question: Question): Promise<void> {
    [this.question, this.progress] = [question, undefined];
    clearTimeout(this.keeping);
    const receive = (message: Progress | Reply) => {
      if (question === this.question) this.receive(question, message);
    };
    try {
      const engine = await compiled;
      if (question !== this.question) return;
      this.worker ??= new Worker(source);
      this.worker.onmessage = (event) => receive(event.data);
      this.worker.onerror = this.worker.onmessageerror = () => receive(FAILED);
      this.worker.postMessage({ engine, name: question.name, fields: question.fields });
    } catch {
      receive(FAILED);
    }
  }

  stop(): void {
    this.worker?.terminate();
    this.worker = this.question = undefined;
  }

  private receive(question: Question, message: Progress | Reply): void {
    if ("share" in message) {
      this.progress = message;
      this.onprogress();
      return;
    }
    this.question = undefined;
    if (message.keepMs === 0) this.stop();
    else if (message.keepMs) this.keeping = window.setTimeout(() => this.stop(), message.keepMs);
    this.onreply(question, message);
  }
}
