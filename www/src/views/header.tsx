import { goToStep } from '../learn/tour.js';
import { dialog } from '../state/layout.js';
import { toggleTheme } from '../state/theme.js';
import { Icon, IconButton } from '../ui/icon.js';

const LINKS = [
  ['examples', 'Examples'],
  ['rules', 'Rules'],
  ['explain', 'Explain an error'],
] as const;

export const Header = () => (
  <header class="top">
    <h1>
      <img src="icon.svg" alt="" width="26" height="26" /> toolvet
    </h1>
    <p class="tagline">What will each provider refuse?</p>
    <nav aria-label="Learn">
      <button type="button" class="quiet" onClick={() => goToStep(0)}>
        How to use
      </button>
      {LINKS.map(([name, title]) => (
        <button key={name} type="button" class="quiet" onClick={() => (dialog.value = { name })}>
          {title}
        </button>
      ))}
    </nav>
    <IconButton icon="theme" label="Switch between light and dark" onClick={toggleTheme} />
    <button type="button" onClick={() => (dialog.value = { name: 'share' })}>
      <Icon name="link" /> Share
    </button>
  </header>
);
