// Asks for a secret key.

import { useLayoutEffect } from "preact/hooks";
import { signInProblem, startSession } from "../api/session";
import { useInitialFocus } from "../ui/hooks";

export function SignIn() {
  const input = useInitialFocus<HTMLInputElement>();

  useLayoutEffect(() => {
    document.title = "Thumbtally";
  }, []);

  function onSubmit(event: Event) {
    event.preventDefault();
    if (input.current) startSession(input.current.value.trim());
  }

  return (
    <form class="card door" onSubmit={onSubmit}>
      <h1>See what your users think</h1>
      <p>Sign in with a secret key. It stays in this tab, and is forgotten when you close it.</p>
      <label for="key">API key</label>
      <input
        ref={input}
        id="key"
        type="password"
        placeholder="sk_…"
        required
        autocomplete="off"
        // These are the characters that a header can carry.
        pattern="\s*[!-~]+\s*"
        title="A key has no spaces or accented letters."
      />
      {signInProblem.value && (
        <p class="problem" role="alert">
          {signInProblem.value}
        </p>
      )}
      <button class="primary">Sign in</button>
      <p class="hint">
        <code>thumbtally serve</code> prints a key when it starts; with <code>--demo</code>, its demo key opens the
        sample votes. For a deployed stack, run <code>thumbtally keys create</code>.
      </p>
    </form>
  );
}
