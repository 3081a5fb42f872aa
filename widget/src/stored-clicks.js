// Clicks that must outlive the page. Each is an item of its own, so that two tabs never overwrite each other's.
// Storage can be blocked or full. A click then lives only as long as the page, and is still sent.

const PREFIX = "thumbtally-click:";

function withStorage(action) {
  try {
    return action(localStorage);
  } catch {
    return undefined;
  }
}

export const newKey = () => crypto.getRandomValues(new Uint32Array(4)).join("-");

export function store(click) {
  if (click.owner) withStorage((storage) => storage.setItem(PREFIX + click.key, JSON.stringify(click)));
}

export const discard = (click) => withStorage((storage) => storage.removeItem(PREFIX + click.key));

/** The click as it is stored now, which another tab may have changed or removed. */
export const storedCopy = (click) => withStorage((storage) => JSON.parse(storage.getItem(PREFIX + click.key)));

/** Everyone's clicks, oldest first. Whatever has expired or cannot be read is removed on the way. */
export function storedClicks() {
  const clicks = [];
  for (const name of withStorage(Object.keys) ?? []) {
    if (!name.startsWith(PREFIX)) continue;
    const click = withStorage((storage) => JSON.parse(storage.getItem(name)));
    if (!(click?.expires > Date.now() && click.place && click.rating)) localStorage.removeItem(name);
    else clicks.push(click);
  }
  return clicks.sort((a, b) => a.at - b.at);
}
