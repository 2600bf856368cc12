import type { Change } from 'toolvet';
import { reveal } from '../editor/source.js';
import { RuleLink } from '../ui/buttons.js';
import { PlaceName } from '../ui/issue-text.js';
import { usePaged } from '../ui/paged.js';
import { Sentence } from '../ui/prose.js';

/** What a conversion or a repair does, and the rule that calls for each part of it. */
export function Changes({ changes, unsafeNote }: { changes: Change[]; unsafeNote: string }) {
  const [shown, more] = usePaged(changes, 5);
  return (
    <div class="changes">
      <ul aria-label="Changes">
        {shown.map(({ message, pointer, rule, tool, safe }, i) => (
          <li key={i}>
            <button type="button" class="issue-jump" onClick={() => reveal(pointer)}>
              <span>
                <Sentence text={message} />
              </span>
            </button>
            <p>
              <PlaceName tool={tool} pointer={pointer} />
              <RuleLink rule={rule} />
              {!safe && <span class="warning"> · {unsafeNote}</span>}
            </p>
          </li>
        ))}
      </ul>
      {more}
    </div>
  );
}
