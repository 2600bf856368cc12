const CIRCLE = 'M8 1.75a6.25 6.25 0 1 0 0 12.5 6.25 6.25 0 0 0 0-12.5';

const PATHS = {
  error: `${CIRCLE}M5.9 5.9l4.2 4.2m0-4.2-4.2 4.2`,
  warning: 'M8 2 1.5 13.5h13zM8 6.5v3m0 2v.01',
  advice: `${CIRCLE}M8 7.5V11m0-6v.01`,
  ok: 'm3.25 8.5 3.25 3.25 6.25-7.5',
  unknown: 'M4.5 8h7',
  close: 'm4 4 8 8m0-8-8 8',
  add: 'M8 3v10M3 8h10',
  copy: 'M5.5 5.5h8v8h-8zM10.5 3.5v-1h-8v8h1',
  download: 'M8 2v8M4.75 7 8 10.25 11.25 7M2.5 13.5h11',
  open: 'M1.75 3h4.5l1.5 2h6.5v8H1.75z',
  format: 'M2.5 3h8m-5 3.33h8m-8 3.34h6M2.5 13h8',
  undo: 'M5.5 3 2.5 6l3 3m-3-3h7.25a3.5 3.5 0 0 1 0 7H7',
  redo: 'm10.5 3 3 3-3 3m3-3H6.25a3.5 3.5 0 0 0 0 7H9',
  previous: 'M10 3.5 5.5 8l4.5 4.5',
  next: 'M6 3.5 10.5 8 6 12.5',
  link: 'm6.5 9.5 3-3M7.25 4.25l1-1a3.18 3.18 0 0 1 4.5 4.5l-1 1m-3 3-1 1a3.18 3.18 0 0 1-4.5-4.5l1-1',
  theme: `${CIRCLE}v12.5M8 5.5l2.9-2.9M8 9l5-5m-5 8.5 6.1-6.1`,
  fix: 'M9 1.5 3 9h4.5L7 14.5 13 7H8.5z',
  lock: 'M3.5 7h9v6.5h-9zm2 0V5a2.5 2.5 0 0 1 5 0v2',
};

export type IconName = keyof typeof PATHS;

/** A picture beside words. With a `label`, it stands for them. */
export function Icon({ name, label }: { name: IconName; label?: string }) {
  return (
    <svg class={`icon icon-${name}`} viewBox="0 0 16 16" role="img" aria-label={label} aria-hidden={!label}>
      <path d={PATHS[name]} />
    </svg>
  );
}

interface ButtonProps {
  icon: IconName;
  label: string;
  onClick(): void;
  /** Whether each of several quick clicks counts. */
  repeats?: boolean;
}

export function IconButton({ icon, label, onClick, repeats }: ButtonProps) {
  return (
    <button
      type="button"
      class="quiet square"
      aria-label={label}
      title={label}
      data-repeats={repeats}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}
