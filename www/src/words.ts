import { type Api, apis, type Provider, providers } from 'toolvet';

export const providerTitle = (name: Provider): string => providers.find((entry) => entry.name === name)?.title ?? name;

export const apiTitle = (name: Api): string => apis.find((entry) => entry.name === name)?.title ?? name;

export const providerList = (names: readonly Provider[]): string =>
  names.length === providers.length ? 'Every provider' : names.map(providerTitle).join(', ');

/** `toLocaleString` would make a new one for each of the hundreds of figures in a view. */
const FIGURES = new Intl.NumberFormat('en');

export const figure = (number: number): string => FIGURES.format(number);

/** "1 error", "2 errors". */
export const count = (number: number, noun: string, plural = `${noun}s`): string =>
  `${figure(number)} ${number === 1 ? noun : plural}`;

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));
