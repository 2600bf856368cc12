import * as toolvet from 'toolvet/web';
import * as calls from 'toolvet/web/calls';
import './run.cjs';

toolvet.init().then(() => console.log(run(toolvet, calls)));
