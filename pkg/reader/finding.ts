import type { Finding } from '../generated/types.js';
import type { Fault } from './types.js';

/** @param hide `hideSecrets`, which the command has in its own bundle, and the library takes from the package. */
export const faultFinding = ({ message, help }: Fault, hide: (text: string) => string): Finding => ({
  rule: 'invalid-json',
  severity: 'error',
  message: hide(message),
  help,
  pointer: '',
  providers: [],
});
