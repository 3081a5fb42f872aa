// The types of `thumbtally/widget`. Its code is the script that the API serves, which scripts/add-widget.js copies.

/// <reference types="react" />

export type TokenSource = () => string | Promise<string>;

export interface RatingAttributes {
  /** Lets one user rate one answer. With it, no other attribute is needed. */
  ticket?: string | undefined;
  /** The API's URL. By default, that of the page's `<meta name="thumbtally-endpoint">`. */
  endpoint?: string | undefined;
  /** With `message`, and `token` or `getToken`, it takes the place of a ticket. */
  conversation?: string | undefined;
  message?: string | undefined;
  token?: string | undefined;
  /** `scale` gives ten buttons in place of thumbs. */
  kind?: "thumbs" | "scale" | undefined;
  /** The name of a defined feedback type. It wins over `kind`. */
  type?: string | undefined;
  /** `always` offers the comment box after any vote, and not only after a complaint. */
  details?: "always" | undefined;
  /** The reasons that are offered after a complaint, parted by commas. */
  reasons?: string | undefined;
  /** JSON that replaces the widget's texts. */
  texts?: string | undefined;
}

export interface RatingChange {
  conversationId: string;
  messageId: string;
  feedbackType: string;
  /** It is null for a withdrawal. */
  value: number | string | null;
  reasons: string[];
  comment: string | null;
}

export interface RatingFailure extends RatingChange {
  /** It has a `status` if the server answered. */
  error: Error & { status?: number };
}

export interface RatingElement extends HTMLElement {
  getToken: TokenSource | null | undefined;
  /** The value that is shown, saved or not. */
  readonly value: number | string | null;
}

/** React 19 sets `getToken` as a property, and adds the two listeners. */
export interface RatingProps extends RatingAttributes {
  getToken?: TokenSource | null | undefined;
  "onthumbtally-change"?: ((event: CustomEvent<RatingChange>) => void) | undefined;
  "onthumbtally-error"?: ((event: CustomEvent<RatingFailure>) => void) | undefined;
  ref?: ((element: RatingElement | null) => void) | { current: RatingElement | null } | null | undefined;
}

/** What React gives every element, such as `key` and `style`. It is looked up, so that these types need no React. */
type CommonProps<Elements> = Elements extends { span: infer Props } ? Omit<Props, keyof RatingProps> : unknown;

declare global {
  interface HTMLElementTagNameMap {
    "thumbtally-rating": RatingElement;
  }
  interface GlobalEventHandlersEventMap {
    "thumbtally-change": CustomEvent<RatingChange>;
    "thumbtally-error": CustomEvent<RatingFailure>;
  }
}

declare module "react" {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- React declares its elements in a namespace.
  namespace JSX {
    interface IntrinsicElements {
      "thumbtally-rating": RatingProps & CommonProps<this>;
    }
  }
}
