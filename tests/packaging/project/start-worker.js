new Worker(new URL('./import.js', import.meta.url), { type: 'module' });
