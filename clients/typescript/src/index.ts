// The package's whole public surface.

export { Client } from "./client.js";
export { ApiError, ThumbtallyError, Unreachable } from "./errors.js";

export type { ClientOptions, Fetch } from "./configuration.js";
export type * from "./options.js";
export type {
  BodyOf,
  CallOptions,
  OptionsOf,
  PagedRoute,
  PathOf,
  QueryOf,
  RaterOptions,
  RequestOptions,
  ResponseOf,
  Route,
} from "./routes.js";
export type { TicketOptions } from "./tickets.js";
export type * from "./types.js";
