// The usual sets of scopes.

import { ALL_SCOPES, missingScopes, READ, REVIEW, type Scope } from "../../../api/scopes";
import type { Key } from "../../../api/types";

export interface Role {
  name: string;
  scopes: Scope[];
  hint: string;
}

export const ROLES: Role[] = [
  { name: "Viewer", scopes: [READ], hint: "Reads figures, feedback and conversations." },
  { name: "Reviewer", scopes: [READ, REVIEW], hint: "Also scores answers, and marks complaints reviewed." },
  { name: "Admin", scopes: ALL_SCOPES, hint: "Does everything, from making keys to erasing people." },
];

export const CUSTOM_ROLE: Role = { name: "Custom", scopes: [], hint: "Choose scopes, as for your app’s server." };

export function roleOf(key: Key): Role {
  const role = ROLES.find(
    ({ scopes }) => scopes.length === key.scopes.length && missingScopes(key, scopes).length === 0,
  );
  return role ?? CUSTOM_ROLE;
}
