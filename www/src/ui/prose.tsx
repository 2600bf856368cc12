/** Text with `code` in backticks. Nothing else in it is markup, and a backtick in a quoted value stays one. */
export function Prose({ text }: { text: string }) {
  const parts = text.split(/("(?:[^"\\]|\\.)*"|`[^`]+`)/);
  const shown = parts.map((part, i) => {
    if (i % 2 && part.startsWith('`')) return <code key={i}>{part.slice(1, -1)}</code>;
    // A quoted space must not become the end of a line.
    return part === '" "' ? (
      <span key={i} class="unbroken">
        {part}
      </span>
    ) : (
      part
    );
  });
  return <>{shown}</>;
}

/** One of the package's messages, which start in lower case, as a sentence. */
export const Sentence = ({ text }: { text: string }) => (
  <Prose text={text.replace(/^[a-z]+\b/, (word) => word.charAt(0).toUpperCase() + word.slice(1))} />
);
