import { relative, resolve } from 'node:path';
import type { Table } from '../../generated/tables.js';
import type { Arguments, Flags } from '../arguments.js';
import { Failure } from '../failure.js';
import { slashed } from '../input/paths.js';
import { type ConfigFile, type Loaded, type Override, readConfig, type Settings } from './file.js';
import { Globs, type Test } from './globs.js';
import { findFault } from './validate.js';

/** The options of the core that the command passes on. */
export type Options = Omit<Settings, 'ignoreTools'> & { tables?: Table[] };

/** How to check one input. */
export interface Plan {
  options: Options;
  /** Present if some tools are treated differently. It gives `options` itself for the others. */
  forTool?: (name: string) => Options | 'ignored';
}

type FromFlags = Settings & Pick<ConfigFile, 'maxWarnings'>;

/** An override with its globs compiled. */
interface Layer {
  coversFile?: Test;
  coversTool?: Test;
  ignoresTool?: Test;
  options: Options;
}

const merged = (layers: Options[]): Options =>
  Object.assign({}, ...layers, { rules: Object.assign({}, ...layers.map(({ rules }) => rules)) });

function settingsOf(flags: Flags, ownProviders: string[]): FromFlags {
  const list = (values?: string[]) => values?.flatMap((value) => value.split(',')).map((item) => item.trim());
  const rules = list(flags.rule)?.map((setting) => {
    const [name, level] = setting.split('=');
    if (!level) throw new Failure(`\`--rule ${setting}\` needs a level, as in --rule ${name}=off`);
    return [name, level];
  });
  const { api, model, url, strict, server, advice, 'gemini-field': geminiField, 'max-warnings': most } = flags;
  if (most !== undefined && !/^\d+$/.test(most)) throw new Failure('`--max-warnings` needs a whole number, 0 or more');
  const all = {
    provider: list(flags.provider),
    api,
    model,
    url,
    strict,
    geminiField,
    server,
    advice,
    rules: rules && Object.fromEntries(rules),
    maxWarnings: most && Number(most),
  };
  const given = Object.entries(all).filter(([, value]) => value !== undefined);
  const settings = Object.fromEntries(given);
  const fault = given.length > 0 ? findFault(settings, ownProviders) : undefined;
  if (fault) throw fault.failure;
  return settings;
}

/** The config file and the flags together. A flag wins over an override, and that over the top of the file. */
export class Config {
  /** The folder that the config's paths start from. */
  readonly folder: string;
  readonly files: string[];
  readonly maxWarnings: number;
  readonly #isIgnored: Test | undefined;
  readonly #layers: Layer[];

  static async load({ flags }: Pick<Arguments, 'flags'>): Promise<Config> {
    const loaded = readConfig(flags.config, flags.table);
    const fromFlags = settingsOf(flags, loaded.providers);
    const { contents } = loaded;
    const hasGlobs = contents.ignoreFiles || contents.ignoreTools || contents.overrides;
    return new Config(loaded, fromFlags, hasGlobs ? await Globs.load() : undefined);
  }

  private constructor({ folder, contents, tables }: Loaded, fromFlags: FromFlags, globs: Globs | undefined) {
    const { $schema: _, tables: __, files = [], ignoreFiles, maxWarnings, overrides = [], ...top } = contents;
    const { maxWarnings: mostByFlag, ...flags } = fromFlags;
    this.folder = folder;
    this.files = files;
    this.maxWarnings = mostByFlag ?? maxWarnings ?? Number.POSITIVE_INFINITY;
    this.#isIgnored = ignoreFiles && globs?.forPaths(ignoreFiles);
    this.#layers = [{ ...top, ...(tables && { tables }) }, ...overrides, flags].map(
      ({ files, tools, ignoreTools, ...options }: Override & Options) => ({
        coversFile: files && globs?.forPaths(files),
        coversTool: tools && globs?.forNames(tools),
        ignoresTool: ignoreTools && globs?.forNames(ignoreTools),
        options,
      }),
    );
  }

  ignores(path: string): boolean {
    return this.#isIgnored?.(this.#relative(path)) ?? false;
  }

  /**
   * @param defaults What the input says of itself, which any setting replaces.
   * @param certain What no setting replaces.
   */
  plan(path: string | undefined, defaults: Options = {}, certain: Options = {}): Plan {
    const layers = this.#layers.filter(({ coversFile }) => !coversFile || (path && coversFile(this.#relative(path))));
    const optionsOf = (chosen: Layer[]) => merged([defaults, ...chosen.map((layer) => layer.options), certain]);
    const options = optionsOf(layers.filter(({ coversTool }) => !coversTool));
    if (!layers.some(({ coversTool, ignoresTool }) => coversTool || ignoresTool)) return { options };

    // Tools with equal options share one object, and so one override in the core.
    const known = new Map([[JSON.stringify(options), options]]);
    const forTool = (name: string) => {
      const chosen = layers.filter(({ coversTool }) => coversTool?.(name) ?? true);
      if (chosen.some(({ ignoresTool }) => ignoresTool?.(name))) return 'ignored';
      const own = optionsOf(chosen);
      const key = JSON.stringify(own);
      const shared = known.get(key) ?? own;
      known.set(key, shared);
      return shared;
    };
    return { options, forTool };
  }

  #relative(path: string): string {
    return slashed(relative(this.folder, resolve(path)));
  }
}
