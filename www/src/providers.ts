// How the page groups the providers.
import { type Api, apis, type Provider, providers } from 'toolvet';

const GROUPS = ['Makers', 'Clouds', 'Gateways', 'Hosted', 'Local', 'Protocols and platforms'] as const;

type Group = (typeof GROUPS)[number];

/** The tables do not say what sort of business a provider is. */
const MEMBERS: Partial<Record<Group, Provider[]>> = {
  Makers: ['mistral', 'deepseek', 'xai', 'moonshot', 'qwen', 'minimax', 'zai'],
  Clouds: ['azure', 'vertex', 'bedrock'],
  Gateways: ['openrouter', 'vercel'],
  Local: ['ollama', 'llamacpp', 'vllm', 'compatible'],
};

/** Whether it is the API of a model, and not a protocol or a platform's own list of tools. */
export const takesRequests = (api: Api): boolean =>
  api !== 'mcp' && !apis.some(({ name, isPlatform }) => name === api && isPlatform);

/** A new provider needs no entry above: its table places it, or it counts as a host of other people's models. */
function groupOf({ name, apis, isDefault }: (typeof providers)[number]): Group {
  if (!apis.some(takesRequests)) return 'Protocols and platforms';
  return isDefault ? 'Makers' : (GROUPS.find((group) => MEMBERS[group]?.includes(name)) ?? 'Hosted');
}

/** Every provider with its group, in the order of the groups. */
export const groupedProviders = GROUPS.flatMap((group) =>
  providers.filter((provider) => groupOf(provider) === group).map((provider) => ({ ...provider, group })),
);

/** Whether it serves other people's models, so that its verdict matters only to those who use it. */
export const isHost = (provider: Provider): boolean =>
  groupedProviders.some(({ name, group }) => name === provider && ['Gateways', 'Hosted', 'Local'].includes(group));

/** The options of a `Select`. */
export const providerOptions = groupedProviders.map(({ name, title, group }) => [name, title, group] as const);
