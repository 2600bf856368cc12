import { figure } from '../words.js';

interface Props<Name extends string> {
  /** The id of the panel that the tabs fill. */
  panel: string;
  label: string;
  tabs: { name: Name; title: string; badge?: number }[];
  selected: Name;
  onSelect(name: Name): void;
}

export function Tabs<Name extends string>({ panel, label, tabs, selected, onSelect }: Props<Name>) {
  function onKeyDown(event: KeyboardEvent & { currentTarget: Element }) {
    const at = tabs.findIndex(({ name }) => name === selected);
    const to = { ArrowLeft: at - 1, ArrowRight: at + 1, Home: 0, End: -1 }[event.key];
    if (to === undefined) return;
    event.preventDefault();
    const next = event.currentTarget.children[(to + tabs.length) % tabs.length] as HTMLElement;
    next.focus();
    next.click();
  }
  return (
    <div class="tabs" role="tablist" aria-label={label} onKeyDown={onKeyDown}>
      {tabs.map(({ name, title, badge }) => (
        <button
          key={name}
          id={`${panel}-${name}`}
          type="button"
          role="tab"
          aria-controls={panel}
          aria-selected={name === selected}
          tabIndex={name === selected ? 0 : -1}
          onClick={() => onSelect(name)}
        >
          {title} {badge ? <span class="badge">{figure(badge)}</span> : null}
        </button>
      ))}
    </div>
  );
}
