// Measures the built package beside its peers. `npm run bench -- WORD` runs only the rows that have that word.
console.log('| Work | toolvet | Peer | Its time | Speed-up | Goal |\n|---|--:|---|--:|--:|---|');
for (const rows of ['api', 'calls', 'partial', 'interfaces', 'page', 'sizes']) await import(`./${rows}.mjs`);
