// Text that people or models wrote: shown as written, in its own direction, and shortened where it is long.

import { createContext } from "preact";
import { useContext, useState } from "preact/hooks";
import { directionOf, openingOf, passagesOf, withoutBlankEnds } from "../text/prose";

/** A name or a few words inside a line. They cannot reorder what stands beside them. */
export function Phrase({ text }: { text: string }) {
  return <bdi dir={directionOf(text)}>{text}</bdi>;
}

export function Prose({ text }: { text: string }) {
  return (
    <>
      {passagesOf(withoutBlankEnds(text)).map((passage, index) => (
        <div key={index} class="prose" dir={passage.direction}>
          {passage.text}
        </div>
      ))}
    </>
  );
}

/** While this is true, the excerpts inside it show their whole text and have no button. */
export const ShowWholeText = createContext(false);

/** The opening of a long text, and a button for the rest. */
export function Excerpt({ text }: { text: string }) {
  const showsWholeText = useContext(ShowWholeText);
  const [isExpanded, setIsExpanded] = useState(false);
  const wholeText = withoutBlankEnds(text);
  const opening = openingOf(wholeText);
  if (showsWholeText || opening === wholeText) return <Prose text={wholeText} />;
  return (
    <>
      <Prose text={isExpanded ? wholeText : `${opening}…`} />{" "}
      <button class="link accent" aria-expanded={isExpanded} onClick={() => setIsExpanded(!isExpanded)}>
        {isExpanded ? "Show less" : "Show all"}
      </button>
    </>
  );
}
