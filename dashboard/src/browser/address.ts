// The only module that touches the address and the history.
//
// Two parameters belong to the whole dashboard: `page` names the page, and `tenant` says whose data the link is for.
// All others belong to the page. A page can also keep "history state" beside an address. That survives a reload and
// Back, and does not travel in a link.

import { signal } from "@preact/signals";
import { allValues, encodeParameters, type Address, type AddressValues } from "./parameters";

export interface NavigationOptions {
  state?: object;
  /** Takes the place of the current step in the history, so that Back skips that step. */
  replace?: boolean;
}

export function currentAddress(): Address {
  const given = Array.from(new URLSearchParams(location.search));
  const notEmpty = given.filter(([, value]) => value !== "");
  return { parameters: new URLSearchParams(notEmpty), state: (history.state as object | null) ?? {} };
}

/** The address as it was after the latest navigation. A component that reads it is drawn again at the next one. */
export const lastNavigation = signal(currentAddress());

addEventListener("popstate", () => {
  lastNavigation.value = currentAddress();
});

/** The address that the dashboard and the API share. */
export function baseUrl(): string {
  return new URL(".", location.href).href;
}

/** The current tenant is kept unless `values` has that name. */
function hrefFor({ page, ...values }: AddressValues): string {
  const currentTenant = currentAddress().parameters.get("tenant") ?? undefined;
  const { tenant, ...ofThePage } = values;
  const query = encodeParameters({ page, ...ofThePage, tenant: "tenant" in values ? tenant : currentTenant });
  return query.size ? `${location.pathname}?${query.toString()}` : location.pathname;
}

/** Opens the address that has exactly these parameters. */
export function navigate(values: AddressValues, { state = {}, replace = false }: NavigationOptions = {}): void {
  const href = hrefFor(values);
  if (replace || href === location.pathname + location.search) history.replaceState(state, "", href);
  else history.pushState(state, "", href);
  lastNavigation.value = currentAddress();
}

/** Changes some parameters, and keeps the rest. */
export function changeAddress(changes: AddressValues, options: NavigationOptions = {}): void {
  const { parameters, state } = currentAddress();
  navigate({ ...allValues(parameters), ...changes }, { state, ...options });
}

/** Drops the parameters that belong to the page. */
export function resetPage(): void {
  navigate({ page: currentAddress().parameters.get("page") ?? undefined });
}

/** Writes what the page already shows into the address. This is no navigation, so nothing is drawn again. */
export function rewriteAddress(values: AddressValues, state: object = {}): void {
  const page = currentAddress().parameters.get("page") ?? undefined;
  history.replaceState(state, "", hrefFor({ page, ...values }));
}

/** The attributes of a link. A plain click stays in this document, and any other is left to the browser. */
export function linkTo(values: AddressValues): { href: string; onClick: (event: MouseEvent) => void } {
  function onClick(event: MouseEvent) {
    if (event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    navigate(values);
  }
  return { href: hrefFor(values), onClick };
}
