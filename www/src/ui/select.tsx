interface Props<Value> {
  label: string;
  value: Value;
  options: (readonly [value: Value, title: string])[];
  onChange(value: Value): void;
  disabled?: boolean;
  /** Whether the label is only for screen readers. */
  isBare?: boolean;
}

export function Select<Value>({ label, value, options, onChange, disabled, isBare }: Props<Value>) {
  return (
    <label class="labelled">
      <span class={isBare ? 'unseen' : undefined}>{label}</span>
      <select
        aria-label={label}
        disabled={disabled}
        value={options.findIndex(([option]) => option === value)}
        onChange={({ currentTarget }) => onChange(options[currentTarget.selectedIndex]?.[0] as Value)}
      >
        {options.map(([, title], i) => (
          <option key={i} value={i}>
            {title}
          </option>
        ))}
      </select>
    </label>
  );
}
