import { type Control, Pool } from "./pool";
import type { Look, Problem, Project, Tasks } from "./protocol";

/** The library's answer to a request that it cannot meet. */
export class Refusal extends Error {
  constructor(readonly problems: Problem[]) {
    super(problems[0]?.message);
  }
}

export function problemsOf(error: unknown): Problem[] {
  if (error instanceof Refusal) return error.problems;
  return [{ severity: "error", message: error instanceof Error ? error.message : String(error) }];
}

/** What a request is about, and how it is stopped. */
export interface Context extends Control {
  project: Project;
  look?: Look;
}

export class Engine {
  /** For what a person waits on, so that it never queues behind fights. */
  readonly quick: Pool;
  /** A worker for each core. */
  readonly bulk: Pool;

  private constructor(
    readonly gzipped: Blob,
    module: WebAssembly.Module,
  ) {
    this.quick = new Pool(module, 1);
    this.bulk = new Pool(module, navigator.hardwareConcurrency);
  }

  static async start(gzipped: Blob): Promise<Engine> {
    const stream = gzipped.stream().pipeThrough(new DecompressionStream("gzip"));
    const response = new Response(stream, { headers: { "Content-Type": "application/wasm" } });
    return new Engine(gzipped, await WebAssembly.compileStreaming(response));
  }

  async ask<T extends keyof Tasks>(
    pool: "quick" | "bulk",
    task: T,
    given: Tasks[T][0],
    { project, look, ...control }: Context,
  ): Promise<Tasks[T][1]> {
    const text = await this[pool].run({ request: JSON.stringify({ task, project, look, ...given }) }, control);
    const reply = JSON.parse(text) as { answer: Tasks[T][1] } | { problems: Problem[] };
    if ("problems" in reply) throw new Refusal(reply.problems);
    return reply.answer;
  }

  /** In whatever encoding it was saved, and with the line ends that the editor counts by. */
  async read(file: File): Promise<string> {
    const text = await this.quick.run({ decode: await file.arrayBuffer() }, {});
    return text.replace(/\r\n?/g, "\n");
  }
}
