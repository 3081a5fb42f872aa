// For the benchmark: prints the ms that the recorder adds to each answer, and the CPU ms of one with its sending.

import { setTimeout as sleep } from "node:timers/promises";

import { Recorder } from "thumbtally";

const [ANSWERS, WORDS, TURNS, PAUSE_MS] = [300, 200, 10, 20];
const recorder = new Recorder();
const spent = [];
const cpuBefore = process.cpuUsage();
let history;
for (let at = 0; at < ANSWERS; at += 1) {
  if (at % TURNS === 0) history = [{ role: "system", content: "Be brief. ".repeat(100) }];
  history.push({ role: "user", content: `Question ${at}. `.repeat(20) });
  let began = performance.now();
  const answer = recorder.answer(`c${Math.floor(at / TURNS)}`, "ann", history, { modelId: "small" });
  await answer.ticket;
  const starting = performance.now() - began;
  await sleep(PAUSE_MS);
  began = performance.now();
  for (let word = 0; word < WORDS; word += 1) answer.write("word ");
  answer.set({ traceId: `t${at}` });
  await answer.end();
  spent.push(starting + performance.now() - began);
  history.push({ role: "assistant", content: "word ".repeat(WORDS) });
  await sleep(PAUSE_MS);
}
const stored = await recorder.flush({ timeout: Number(process.argv[2]) });
const { user, system } = process.cpuUsage(cpuBefore);
console.log(JSON.stringify({ spent, stored, cpu: (user + system) / 1000 / ANSWERS }));
