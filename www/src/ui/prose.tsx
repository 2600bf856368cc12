/** Text with `code` in backticks. Nothing else in it is markup, and a backtick in a quoted value stays one. */
export function Prose({ text }: { text: string }) {
  const parts = text.split(/("(?:[^"\\]|\\.)*"|`[^`]+`)/);
  return (
    <>{parts.map((part, i) => (i % 2 && part.startsWith('`') ? <code key={i}>{part.slice(1, -1)}</code> : part))}</>
  );
}

/** One of the package's messages, which start in lower case, as a sentence. */
export const Sentence = ({ text }: { text: string }) => (
  <Prose text={text.replace(/^[a-z]+\b/, (word) => word.charAt(0).toUpperCase() + word.slice(1))} />
);
