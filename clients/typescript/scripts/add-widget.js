// Writes dist/widget.js from the script that the API serves, so that the widget has one source.

import { readFileSync, writeFileSync } from "node:fs";

const SERVED = new URL("../../../functions/thumbtally_functions/web/static/widget.js", import.meta.url);

// In an app's bundle this address is not the API's, and some bundlers put the path of the build in its place.
const script = readFileSync(SERVED, "utf8").replaceAll("import.meta.url", "undefined");
// A server that renders the page imports this too, and has no DOM.
const source = `if (globalThis.customElements) {\n${script}}\nexport {};\n`;
writeFileSync(new URL("../dist/widget.js", import.meta.url), source);
