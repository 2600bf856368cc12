export type Members = Record<PropertyKey, unknown>;

export const isObject = (value: unknown): value is Members => typeof value === 'object' && value !== null;

/** An object in JSON's sense, which a list is not. */
export const isRecord = (value: unknown): value is Members => isObject(value) && !Array.isArray(value);
