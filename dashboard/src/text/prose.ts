// Prepares text that people or models wrote for the screen: its writing direction, and its opening if it is long.

export type Direction = "ltr" | "rtl";

export interface Passage {
  direction: Direction;
  text: string;
}

const RIGHT_TO_LEFT_LETTER = /[\p{sc=Hebrew}\p{sc=Arabic}\p{sc=Syriac}\p{sc=Thaana}\p{sc=Nko}\p{sc=Adlam}]/u;
const WORD = /\p{L}[\p{L}\p{M}]*/gu;

/**
 * The direction of most of the words. A browser goes by the first letter alone, which is wrong for a Hebrew sentence
 * that starts with a name such as "GPT". A tie is right to left, since such text borrows Latin words far more often
 * than the reverse.
 */
export function directionOf(text: string): Direction {
  if (!RIGHT_TO_LEFT_LETTER.test(text)) return "ltr";
  const words = text.match(WORD) ?? [];
  const rightToLeftWords = words.filter((word) => RIGHT_TO_LEFT_LETTER.test(word));
  return 2 * rightToLeftWords.length >= words.length ? "rtl" : "ltr";
}

/** Cuts text wherever its lines change direction. A line with no letters stays with the line before it. */
export function passagesOf(text: string): Passage[] {
  const passages: Passage[] = [];
  for (const line of text.split("\n")) {
    const previous = passages.at(-1);
    const direction = directionOf(line);
    const hasLetters = /\p{L}/u.test(line);
    if (previous && (previous.direction === direction || !hasLetters)) previous.text += `\n${line}`;
    else passages.push({ direction, text: line });
  }
  return passages;
}

/** Removes blank lines from both ends. The first line keeps its indent. */
export function withoutBlankEnds(text: string): string {
  return text.trimEnd().replace(/^\s*\n/, "");
}

/** At most five lines. If even those are long, they are cut, at the end of a word where there are spaces. */
export function openingOf(text: string): string {
  const firstLines = text.split("\n", 5).join("\n").trimEnd();
  const characters = Array.from(firstLines.slice(0, 1000));
  if (characters.length <= 400) return firstLines;
  const cut = characters.slice(0, 300).join("");
  return cut.replace(/\s+\S{0,20}$/, "");
}
