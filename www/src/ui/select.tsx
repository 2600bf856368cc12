interface Props<Value> {
  label: string;
  value: Value;
  options: (readonly [value: Value, title: string, group?: string])[];
  onChange(value: Value): void;
  disabled?: boolean;
  isInvalid?: boolean;
  /** Whether the label is only for screen readers. */
  isBare?: boolean;
}

export function Select<Value>({ label, value, options, onChange, disabled, isInvalid, isBare }: Props<Value>) {
  const numbered = options.map(([, title, group], index) => ({ title, group, index }));
  const groups = [...Map.groupBy(numbered, ({ group }) => group)];
  return (
    <label class="labelled">
      <span class={isBare ? 'unseen' : undefined}>{label}</span>
      <select
        aria-label={label}
        disabled={disabled}
        aria-invalid={isInvalid}
        value={options.findIndex(([option]) => option === value)}
        onChange={({ currentTarget }) => onChange(options[Number(currentTarget.value)]?.[0] as Value)}
      >
        {groups.map(([group, members]) => {
          const items = members.map(({ title, index }) => (
            <option key={index} value={index}>
              {title}
            </option>
          ));
          return group ? (
            <optgroup key={group} label={group}>
              {items}
            </optgroup>
          ) : (
            items
          );
        })}
      </select>
    </label>
  );
}
