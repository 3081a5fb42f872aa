// The masthead above every page, and the place for the page.

import type { ComponentChildren } from "preact";

/** The logo is written into `index.html` as its icon, so it needs no request. */
const logoUrl = document.querySelector<HTMLLinkElement>("link[rel=icon]")?.href;

export function Layout({ controls, children }: { controls?: ComponentChildren; children: ComponentChildren }) {
  return (
    <>
      <header class="masthead">
        <a class="brand" href="./">
          <img src={logoUrl} alt="" width={26} height={26} />
          Thumbtally
        </a>
        {controls}
      </header>
      <main>{children}</main>
    </>
  );
}
