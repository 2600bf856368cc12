import type { ComponentChildren } from 'preact';
import { Icon, type IconName } from './icon.js';

/** What a panel says when it has nothing to list. */
export function Empty({ icon, title, children }: { icon?: IconName; title: string; children?: ComponentChildren }) {
  return (
    <div class="empty">
      {icon && <Icon name={icon} />}
      <h3>{title}</h3>
      {children}
    </div>
  );
}
