import { warn } from "./warn.js";

/** A host's bundle has none, since the npm package takes it out. */
const SCRIPT_URL = import.meta.url as string | undefined;

let hasWarned = false;

/** The API's URL, with no slash at its end: the element's own, else the page's, else the folder of this script. */
export function endpointOf(attribute: string | null): string | undefined {
  const ofPage = document.querySelector<HTMLMetaElement>("meta[name=thumbtally-endpoint]")?.content;
  const ofScript = SCRIPT_URL?.replace(/[^/]*([?#].*)?$/, "");
  const endpoint = attribute || ofPage || ofScript;
  if (!endpoint && !hasWarned) {
    warn('the element needs an endpoint attribute, or the page a <meta name="thumbtally-endpoint">.');
    hasWarned = true;
  }
  return endpoint?.replace(/\/$/, "");
}
