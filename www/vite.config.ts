import { defineConfig } from 'vite';

const POLICY = [
  "default-src 'none'",
  "script-src 'self' 'wasm-unsafe-eval'",
  "style-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
].join('; ');

export default defineConfig({
  base: './',
  // The worker imports `toolvet/calls` on demand, which only a module can do.
  worker: { format: 'es' },
  build: { modulePreload: false, assetsInlineLimit: 0, chunkSizeWarningLimit: 5000 },
  // A worker takes its policy from its own response, and not from the page.
  preview: { headers: { 'Content-Security-Policy': POLICY } },
  plugins: [
    {
      name: 'content-security-policy',
      // The development server needs inline styles and a socket.
      apply: 'build',
      transformIndexHtml: () => [{ tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY } }],
    },
  ],
});
