import { answer, decode, initSync } from "../../generated/engine.js";
import type { FromWorker, ToWorker } from "./protocol";

function send(message: FromWorker): void {
  postMessage(message);
}

Object.assign(globalThis, { tellProgress: (progress: number) => send({ progress }) });

onmessage = ({ data }: MessageEvent<ToWorker>) => {
  try {
    if ("engine" in data) initSync({ module: data.engine });
    else send({ text: "request" in data ? answer(data.request) : decode(new Uint8Array(data.decode)) });
  } catch (error) {
    send({ crash: String(error) });
  }
};
