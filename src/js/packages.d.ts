// Types for the embedded packages that bring none.

declare module '@pkgjs/parseargs' {
  export { parseArgs } from 'node:util';
}

declare module 'readable-stream/lib/*';
