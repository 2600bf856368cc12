// Where a URL leads.
import { type Api, type Provider, providers } from 'toolvet';

/** The provider, API and model that a URL names. */
export interface Route {
  provider: Provider;
  api: Api;
  /** Only for the APIs that carry the model in the URL. */
  model?: string;
}

const HOSTS: [RegExp, Provider][] = [
  [/^api\.meta\.ai$/, 'meta'],
  [/^(\w+\.)?api\.openai\.com$/, 'openai'],
  [/\.(openai|cognitiveservices)\.azure\.com$/, 'azure'],
  [/^api\.anthropic\.com$/, 'anthropic'],
  [/^generativelanguage\.googleapis\.com$/, 'gemini'],
  [/^([\w-]+-)?aiplatform\.(\w+\.rep\.)?googleapis\.com$/, 'vertex'],
  [/^bedrock-runtime(-fips)?\.[\w-]+\.amazonaws\.com$/, 'bedrock'],
  [/^(api|codestral)\.mistral\.ai$/, 'mistral'],
  [/^api\.deepseek\.com$/, 'deepseek'],
  [/^([\w-]+\.)?api\.x\.ai$/, 'xai'],
  [/^api\.groq\.com$/, 'groq'],
  [/^api\.moonshot\.(ai|cn)$/, 'moonshot'],
];

const PATHS: [RegExp, Api][] = [
  [/\/chat\/completions$/, 'chat'],
  [/\/responses$/, 'responses'],
  [/\/v1\/messages$/, 'messages'],
  [/(?:\/models\/(?<model>[^/:]+))?:(?:streamG|g)enerateContent$/, 'generate-content'],
  [/\/model\/(?<model>.+)\/converse(?:-stream)?$/, 'converse'],
];

/** The route of a URL, unless toolvet has no rules for that API of that host. */
export function routeOf(url: URL, hosts: Record<string, Provider>): Route | undefined {
  const provider = Object.hasOwn(hosts, url.host)
    ? hosts[url.host]
    : HOSTS.find(([host]) => host.test(url.hostname))?.[1];
  const spoken = providers.find(({ name }) => name === provider)?.apis;
  if (!provider || !spoken) return undefined;
  for (const [path, api] of PATHS) {
    const match = spoken.includes(api) ? path.exec(url.pathname) : null;
    const model = match?.groups?.model;
    if (match) return model ? { provider, api, model: decodeURIComponent(model) } : { provider, api };
  }
  return undefined;
}
