// tsc must refuse each marked line, and no other. The program is never run.

import { Client } from "thumbtally";

const client = new Client();

new Client("http://127.0.0.1:8080"); // wrong: the options are one object
await client.rate("c", "a1"); // wrong: no value
await client.rate("c", "a1", true); // wrong: a value is a number or a string
await client.rate("c", "a1", 1, { user: "ann" }); // wrong: it is `rater`
await client.registerMessages("c", [{ role: "robot" }]); // wrong: no such role
await client.registerMessages("c", [{ role: "user", model_id: "small" }]); // wrong: Python's spelling
await client.analytics({ modelID: "small" }); // wrong: no such filter
await client.analytics({ interval: "2d" }); // wrong: no such interval
await client.decide("modelId", "small"); // wrong: one side
await client.review("fb_1"); // wrong: not a list
await client.defineType("tone", "colour"); // wrong: no such kind
await client.createKey(["root"]); // wrong: no such scope
await client.saveSettings({ textDays: "30" }); // wrong: a period in a string
await client.importFeedback([{ feedbackType: "thumbs", value: 1 }]); // wrong: no timestamp
await client.request("GET /v1/nothing"); // wrong: no such route
await client.request("GET /v1/types", { query: { page: 2 } }); // wrong: no such parameter
client.iterPages("GET /v1/settings"); // wrong: not a list
console.log((await client.rate("c", "a1", 1)).stars); // wrong: no such field
console.log((await client.decide({ split: "2026-08-01" })).difference.toFixed()); // wrong: it can be null
