// A host as React 19 apps are written: it renders again at every vote, and makes a new `getToken` each time.

import { StrictMode, createElement, useState } from "react";
import { flushSync } from "react-dom";
import { createRoot } from "react-dom/client";

function Answer({ attributes, user }) {
  const [changes, setChanges] = useState(0);
  return createElement("thumbtally-rating", {
    ...attributes,
    "data-changes": changes,
    getToken: user && (() => window.fetchToken(user)),
    "onthumbtally-change": () => setChanges(changes + 1),
  });
}

const root = createRoot(document.getElementById("chat"));

window.render = ({ widgets, user, mount }) => {
  const answers = widgets.map((attributes, index) =>
    createElement(Answer, { key: `${mount} ${index}`, attributes, user }),
  );
  flushSync(() => root.render(createElement(StrictMode, {}, answers)));
};
