require('./run.cjs');

console.log(run(require('toolvet'), require('toolvet/calls')));
