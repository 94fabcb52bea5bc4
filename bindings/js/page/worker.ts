// Runs the searches, away from the page. Its first message is the engine, and each later one a job.
import { initSync, MinegridError } from "minegrid/slim";
import { JOBS, type Reply, type Request } from "./search/jobs.js";

function answer({ name, values }: Request): Reply {
  try {
    return { result: (JOBS[name] as (...values: unknown[]) => unknown)(...values) };
  } catch (error) {
    if (!(error instanceof MinegridError)) throw error;
    return { refusal: { name: error.name, code: error.code, message: error.message, cell: error.cell } };
  }
}

addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) initSync(data);
  else postMessage(answer(data));
});
