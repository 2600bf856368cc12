import type { Measure } from 'toolvet';
import { reveal } from '../editor/source.js';
import { usePaged } from '../ui/paged.js';
import { Sentence } from '../ui/prose.js';
import { figure, providerList } from '../words.js';

/** The limits that are nearly used, or passed. */
export function Meters({ meters }: { meters: Measure[] }) {
  const [shown, more] = usePaged(meters, 4);
  if (meters.length === 0) return null;
  return (
    <section class="meters" aria-label="Limits">
      {shown.map(({ label, used, limit, severity, pointer, providers }, i) => (
        <button
          key={i}
          type="button"
          class={`meter meter-${used > limit ? severity : 'near'}`}
          onClick={() => reveal(pointer)}
        >
          <span>
            <Sentence text={label} />
          </span>
          <b>
            {figure(used)} / {figure(limit)}
          </b>
          <meter value={used} max={limit} aria-hidden="true" />
          <small title={providerList(providers)}>{providerList(providers)}</small>
        </button>
      ))}
      {more}
    </section>
  );
}
