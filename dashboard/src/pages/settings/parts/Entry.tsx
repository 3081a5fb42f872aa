// One row of a list in Settings, and the line that says what a key may not do.

import { toChildArray, type ComponentChildren } from "preact";
import { hasScope, type Scope } from "../../../api/scopes";
import type { Identity } from "../../../api/types";
import { Phrase } from "../../../ui/prose";

interface EntryProps {
  name: string;
  badges?: ComponentChildren;
  actions?: ComponentChildren;
  /** Each child is a line under the name. */
  children?: ComponentChildren;
}

export function Entry({ name, badges, actions, children }: EntryProps) {
  const lines = toChildArray(children).filter((line) => line !== "");
  return (
    <li>
      <div class="about">
        <div class="row">
          <b>
            <Phrase text={name} />
          </b>
          {badges}
        </div>
        {lines.map((line, index) => (
          <div key={index} class="hint">
            {line}
          </div>
        ))}
      </div>
      <div class="row">{actions}</div>
    </li>
  );
}

export function MissingScope({ identity, scope, purpose }: { identity: Identity; scope: Scope; purpose: string }) {
  if (hasScope(identity, scope)) return null;
  return (
    <p class="hint why-not">
      To {purpose}, sign in with a key that also has <code>{scope}</code>.
    </p>
  );
}
