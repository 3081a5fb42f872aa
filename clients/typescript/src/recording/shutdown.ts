// Closes the recorders that still have work when a Node process ends. Other runtimes have no such event.

interface NodeProcess {
  pid: number;
  env?: Record<string, string | undefined>;
  on: (event: string, listener: () => void) => void;
  prependOnceListener?: (event: string, listener: () => void) => void;
  listenerCount: (event: string) => number;
  kill: (pid: number, signal: string) => void;
  exit: (code: number) => void;
  release?: { name: string };
}

interface Closable {
  close: () => Promise<unknown>;
  flush: () => Promise<unknown>;
}

const EXIT_CODE_AFTER_SIGTERM = 143;

const nodeProcess = (globalThis as { process?: NodeProcess }).process;
/** An idle recorder is not here, so one that is made for a single request can be collected. */
export const busyRecorders = new Set<Closable>();
let isWatching = false;

export function watchForShutdown(): void {
  // Next.js gives its edge runtime a `process` whose other functions throw when they are called.
  if (isWatching || nodeProcess?.release?.name !== "node") return;
  isWatching = true;
  nodeProcess.on("beforeExit", () => void closeAll());
  // This listener is gone before the others run, so one that ends the process only when it is alone still does.
  nodeProcess.prependOnceListener?.("SIGTERM", () => void onSigterm(nodeProcess));
}

/** Lambda freezes a process once its handler has returned, and requests that are under way with it. */
export function mayBeFrozen(): boolean {
  return Boolean(nodeProcess?.env?.AWS_LAMBDA_FUNCTION_NAME);
}

function closeAll(): Promise<unknown> {
  return Promise.all([...busyRecorders].map((recorder) => recorder.close()));
}

async function onSigterm(process: NodeProcess): Promise<void> {
  if (process.listenerCount("SIGTERM") > 0) {
    // The host decides when to exit, and may let its answers finish first.
    for (const recorder of busyRecorders) void recorder.flush();
    return;
  }
  await closeAll();
  process.kill(process.pid, "SIGTERM");
  // A container's first process is not ended by a signal for which it has no handler.
  if (process.pid === 1) process.exit(EXIT_CODE_AFTER_SIGTERM);
}
