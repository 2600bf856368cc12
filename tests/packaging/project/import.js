import * as toolvet from 'toolvet';
import * as calls from 'toolvet/calls';
import './run.cjs';

console.log(run(toolvet, calls));
