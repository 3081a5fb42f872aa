// Looks up what a route takes and returns in the generated types. A route is named by its method and path, as in
// "GET /v1/me", so nothing in this package depends on the names of the server's own models.

import type { paths } from "./generated/openapi.js";

type Method = "get" | "post" | "put" | "patch" | "delete";

type RoutesOfPath<P extends keyof paths> = {
  [M in Method]: paths[P][M] extends { responses: unknown } ? `${Uppercase<M>} ${P}` : never;
}[Method];

/** A method and a path, as in "GET /v1/feedback". */
export type Route = { [P in keyof paths]: RoutesOfPath<P> }[keyof paths];

type Operation<R extends Route> = R extends `${infer M} ${infer P extends keyof paths}`
  ? paths[P][Lowercase<M> & Method]
  : never;

type JsonOf<T> = T extends { content: { "application/json": infer Json } } ? Json : never;
type ObjectOrNothing<T> = [NonNullable<T>] extends [never] ? unknown : NonNullable<T>;

/** The values in a route's path. */
export type PathOf<R extends Route> =
  Operation<R> extends { parameters: { path?: infer Path } } ? ObjectOrNothing<Path> : never;

/** A route's query, spelled as in a URL. */
export type QueryOf<R extends Route> =
  Operation<R> extends { parameters: { query?: infer Query } } ? ObjectOrNothing<Query> : never;

/** A route's JSON body. */
export type BodyOf<R extends Route> =
  Operation<R> extends { requestBody?: infer Body } ? ObjectOrNothing<JsonOf<Body>> : never;

/** The JSON of a route's successful response. */
export type ResponseOf<R extends Route> =
  Operation<R> extends { responses: infer Responses } ? JsonOf<Responses[keyof Responses & (200 | 201 | 202)]> : never;

type TimeField = "from" | "to" | "split" | "timestamp" | `${string}At`;
type DateIfTime<Name> = Name extends TimeField ? Date : never;
type ReadonlyIfList<T> = T extends (infer Item)[] ? readonly (Item extends object ? Fields<Item> : Item)[] : T;

/** A body's fields as a caller gives them: a time can be a Date, and a list can be read-only. */
export type Fields<Body> = {
  [Name in keyof Body]: ReadonlyIfList<Body[Name]> | DateIfTime<Name>;
};

type QueryValue<Name, T> = Name extends "value"
  ? number | string
  : Name extends "groupBy" | "include"
    ? T | readonly T[]
    : T extends (infer Item)[]
      ? Item | readonly Item[]
      : T extends "true" | "false"
        ? T | boolean
        : T | DateIfTime<Name> | (Name extends `${string}Number` ? number : never);

/** A query's fields as a caller gives them: with numbers, booleans, Dates, and one item in place of a list. */
export type QueryFields<Query> = {
  [Name in keyof Query]: QueryValue<Name, NonNullable<Query[Name]>>;
};

/** What every method takes in its last object. */
export interface CallOptions {
  /** Aborting it ends the request and its retries. The method then rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
}

export interface RaterOptions extends CallOptions {
  /** The user for whom a secret key acts. A user token needs none. */
  rater?: string | undefined;
}

/** The last object of a route's method: the fields of its query and of its body, side by side. */
export type OptionsOf<R extends Route> = QueryFields<QueryOf<R>> & Fields<BodyOf<R>> & RaterOptions;

/** What `Client.request` takes, spelled as the HTTP API spells it. */
export interface RequestOptions<R extends Route> extends RaterOptions {
  path?: PathOf<R>;
  query?: QueryOf<R>;
  body?: Fields<BodyOf<R>>;
}

/** The routes whose response is one page of a list. */
export type PagedRoute = { [R in Route]: "nextCursor" extends keyof ResponseOf<R> ? R : never }[Route];
