// A clock that moves only when the test says so, and only while no real request is under way. So a busy machine never
// looks like a slow API. It is a plain script, which Firefox runs as Chromium does.

const DELAYED = 598; // See network.py.
const real = { fetch: fetch.bind(window), setTimeout: setTimeout.bind(window) };
const timers = new Map();
let now = Number(sessionStorage.now ?? Date.now());
let lastTimer = 0;
const underWay = new Set();

const nextTask = () => new Promise((resume) => real.setTimeout(resume));

function fire(id) {
  const timer = timers.get(id);
  timers.delete(id);
  timer?.action();
}

Date.now = () => now;
window.clearTimeout = (id) => timers.delete(id);
window.setTimeout = (action, delay) => {
  const ms = delay | 0; // A browser wraps the delay to 32 bits.
  const id = ++lastTimer;
  timers.set(id, { action, at: now + Math.max(ms, 0) });
  if (ms <= 0) real.setTimeout(() => fire(id));
  return id;
};

Object.defineProperty(navigator, "onLine", { get: () => !sessionStorage.offline });
window.setOnline = (isOnline) => {
  sessionStorage.offline = isOnline ? "" : "yes";
  dispatchEvent(new Event(isOnline ? "online" : "offline"));
};

window.fetch = async (url, init) => {
  if (!navigator.onLine) throw new TypeError("Failed to fetch");
  const exchange = real.fetch(url, init).then(async (response) => [response.status, await response.text()]);
  underWay.add(exchange);
  let [status, text] = await exchange.finally(() => underWay.delete(exchange));
  if (status === DELAYED) {
    const delayed = JSON.parse(text);
    await new Promise((resume, reject) => {
      if (delayed.ms) setTimeout(resume, delayed.ms);
      init.signal.addEventListener("abort", () => reject(init.signal.reason));
    });
    [status, text] = [delayed.status, JSON.stringify(delayed.body)];
  }
  return { status, ok: status < 300, text: async () => text, json: async () => JSON.parse(text) };
};

/** Lets `ms` pass, and returns when the page has nothing left to do at that time. */
window.pass = async (ms) => {
  const end = now + ms;
  for (;;) {
    // The second turn is for React, which renders in a task of its own.
    do await Promise.allSettled(underWay).then(nextTask).then(nextTask);
    while (underWay.size);
    const [id, timer] = [...timers].sort(([, a], [, b]) => a.at - b.at)[0] ?? [];
    if (!(timer?.at <= end)) break;
    now = Math.max(now, timer.at);
    fire(id);
  }
  sessionStorage.now = now = end;
};
