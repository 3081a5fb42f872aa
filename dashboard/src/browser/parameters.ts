// The query parameters of an address, as plain values.

export interface Address {
  parameters: URLSearchParams;
  /** What the tab keeps beside it in the history. */
  state: object;
}

/** A list repeats its name in the address, and `undefined` leaves the name out. */
export type AddressValues = Record<string, string | number | readonly string[] | undefined>;

export function encodeParameters(values: AddressValues): URLSearchParams {
  const parameters = new URLSearchParams();
  for (const [name, value] of Object.entries(values)) {
    if (value === undefined) continue;
    const items = typeof value === "object" ? value : [String(value)];
    for (const item of items) parameters.append(name, item);
  }
  return parameters;
}

/** The last value of each parameter. */
export function lastValues(parameters: URLSearchParams): Partial<Record<string, string>> {
  return Object.fromEntries(parameters);
}

export function allValues(parameters: URLSearchParams): Record<string, string[]> {
  const names = Array.from(parameters.keys());
  return Object.fromEntries(names.map((name) => [name, parameters.getAll(name)]));
}
