// The rules' documentation is several times the size of the command, so the build gives it a file of its own.
export { rules } from '../generated/catalog.js';
