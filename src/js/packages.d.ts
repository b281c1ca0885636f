// Types for the embedded packages that bring none.

declare module '@pkgjs/parseargs' {
  export { parseArgs } from 'node:util';
}

declare module 'body-parser';
declare module 'express';
declare module 'readable-stream/lib/*';
