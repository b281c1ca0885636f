// Imports are rewritten, and messages still quote them as written.
import path, { sep } from 'node:path';
import * as os from 'node:os';
function attempt(work) {
  try {
    work();
  } catch (error) {
    console.log(error.stack.split('\n', 2).join('\n').replaceAll(import.meta.url, 'URL'));
  }
}
attempt(() => sep());
attempt(() => path.nothing());
attempt(() => os.nothing.x);
attempt(() => new sep());
attempt(() => { sep = 1; });
attempt(() => [path.sep, later]);
const later = 1;
