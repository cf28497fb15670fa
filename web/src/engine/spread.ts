// Studies that are played in pieces, on all workers.

import type { Context, Engine } from "./engine";
import type { Inspection, Odds, OddsQuestion, Tally, TableQuestion } from "./protocol";

const FIRST_FIGHTS = 500;
/** Batches grow until one takes about this long. Figures come after each. */
const BATCH_MS = 250;
const MOST_GROWTH = 8;
/** More than one, so that a slow core holds no other up. */
const PIECES_PER_WORKER = 2;
const MOST_TABLE_PARTS = 200;

/** Fails as the earliest piece does, so that a fault is the one that the command would name. */
async function inOrder<T>(pieces: Promise<T>[]): Promise<T[]> {
  void Promise.allSettled(pieces);
  const results: T[] = [];
  for (const piece of pieces) results.push(await piece);
  return results;
}

interface Batch {
  tallies: Tally[];
  end: number;
  nextSize: number;
}

async function playBatch(engine: Engine, context: Context, from: number, end: number): Promise<Batch> {
  const began = performance.now();
  const step = Math.ceil((end - from) / (engine.bulk.size * PIECES_PER_WORKER));
  const pieces: Promise<Tally>[] = [];
  for (let start = from; start < end; start += step) {
    pieces.push(engine.ask("bulk", "play", { from: start, to: Math.min(end, start + step) }, context));
  }
  const tallies = await inOrder(pieces);
  const growth = Math.min(MOST_GROWTH, BATCH_MS / (performance.now() - began));
  return { tallies, end, nextSize: Math.max(FIRST_FIGHTS, Math.ceil((end - from) * growth)) };
}

/** Ever tighter odds, until the scenario's own number of fights or precision is reached. */
export async function* tighteningOdds(
  engine: Engine,
  context: Context,
  inspection: Inspection,
  question: () => OddsQuestion,
): AsyncGenerator<Odds> {
  if (inspection.is_exact) {
    yield await engine.ask("bulk", "odds", { tallies: [], goal: 0, ...question() }, context);
    return;
  }

  let goal = inspection.first_goal;
  const end = Math.min(FIRST_FIGHTS, goal);
  // The quick worker has just compiled the scenario, so it has the first figures soonest.
  const first = await engine.ask("quick", "play", { from: 0, to: end }, context);
  let batch: Batch = { tallies: [first], end, nextSize: end * MOST_GROWTH };
  let earlier: Tally[] = [];
  const playNext = (): Promise<Batch> | undefined =>
    batch.end < goal ? playBatch(engine, context, batch.end, Math.min(goal, batch.end + batch.nextSize)) : undefined;

  for (;;) {
    const ahead = earlier.length > 0 ? playNext() : undefined;
    // It is awaited below, unless the run ends first.
    ahead?.catch(() => undefined);
    const odds = await engine.ask(
      "quick",
      "odds",
      { tallies: [...earlier, ...batch.tallies], goal, ...question() },
      context,
    );
    yield odds;
    [earlier, goal] = [[odds.tally], odds.goal];
    const next = ahead ?? playNext();
    if (!next) return;
    batch = await next;
  }
}

export async function playCells(
  engine: Engine,
  { onProgress, ...context }: Context,
  table: TableQuestion,
): Promise<string[]> {
  const parts = Math.min(MOST_TABLE_PARTS, await engine.ask("quick", "size", { table }, context));
  let done = 0;
  const play = async (part: number): Promise<string> => {
    const cells = await engine.ask("bulk", "cells", { table, part, parts }, context);
    onProgress?.(++done / parts);
    return cells;
  };
  return inOrder(Array.from({ length: parts }, (_, part) => play(part)));
}
