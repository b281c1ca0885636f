'use strict';
// spawn and execFile: another program, running beside the loop.

const { nextTick } = require('../core/callbacks');
const { ChildProcess, limitLife } = require('../loops/child-process');
const { Topic } = require('../loops/endpoint');
const { followListeners } = require('../loops/listeners');
const { numberOf } = require('../loops/signals');
const { Buffer } = require('../node/buffer');
const { Readable, Writable } = require('../node/stream');
const { codedError } = require('../support/errors');
const {
  USUAL_MAX_BUFFER,
  commandFailed,
  joinOutput,
  launch,
  passOn,
  readNews,
  startError,
} = require('./launch');

const native = binding('programs');

/** @param {object} program */
function inputOf(program) {
  /** @param {Uint8Array | null} chunk @param {() => void} done */
  function send(chunk, done) {
    native.write(program, chunk);
    done();
  }
  return new Writable({
    write: (/** @type {any} */ chunk, /** @type {any} */ _, /** @type {any} */ done) =>
      send(chunk, done),
    final: (/** @type {any} */ done) => send(null, done),
  });
}

class Program extends ChildProcess {
  #program;
  #endpoint;
  /** The exit, and the end of each output that is not ignored. */
  #newsToCome;
  /** 'close' waits for all the news, and for each stream of output. */
  #partsOpen = 1;

  /** @param {string} file @param {unknown[]} args @param {any} options */
  constructor(file, args, options) {
    super();
    const { program, pid, argv, modes, endpoint } = launch(file, args, options, false);
    this.#program = program;
    this.#endpoint = endpoint;
    this.#newsToCome = 1 + modes.slice(1).filter((mode) => mode !== 'ignore').length;
    this.spawnfile = argv[0];
    this.spawnargs = argv;
    this.stdio = modes.map((mode, fd) => (mode === 'pipe' ? this.#open(fd) : null));
    [this.stdin, this.stdout, this.stderr] = this.stdio;
    if (pid < 0) {
      nextTick(() => this.#failToStart(pid));
      return;
    }
    this.pid = pid;
    endpoint.keepsAlive = true;
    followListeners(this, ['exit', 'close'], ({ exit, close }) => {
      const look = { waitsFor: `the program ${file}`, callback: exit ?? close };
      endpoint.listen(Topic.program, { kind: 'child', ...look }, (news) => this.#hear(news));
    });
    nextTick(() => this.emit('spawn'));
  }

  /** @param {number} fd @returns {any} */
  #open(fd) {
    if (fd === 0) return inputOf(this.#program);
    this.#partsOpen++;
    return new Readable({ read() {} }).on('close', () => this.#closePart());
  }

  /** @param {number} errno */
  #failToStart(errno) {
    this.exitCode = errno;
    for (const stream of this.stdio.slice(1)) stream?.push(null);
    this.#finish();
    this.emit('error', startError('spawn', this.spawnargs, errno));
  }

  /** @param {import('../loops/parcels').Parcel} parcel */
  #hear(parcel) {
    const { fd, chunk, code = null, signal = null } = readNews(parcel);
    if (!fd) {
      this.exitCode = code;
      this.signalCode = signal;
      this.stdin?.destroy();
      this.emit('exit', code, signal);
    } else if (this.stdio[fd]) this.stdio[fd].push(chunk);
    else if (chunk) passOn(fd, chunk);
    if (!chunk && --this.#newsToCome === 0) this.#finish();
  }

  #finish() {
    this.#endpoint.close();
    // Output that nobody reads is dropped, so that the streams can close.
    for (const stream of this.stdio.slice(1)) if (stream?.readableFlowing === null) stream.resume();
    nextTick(() => this.#closePart());
  }

  #closePart() {
    if (--this.#partsOpen === 0) this.emit('close', this.exitCode, this.signalCode);
  }

  /** @param {unknown} [signal] */
  kill(signal) {
    const isSent = native.kill(this.#program, numberOf(signal));
    this.killed ||= isSent;
    return isSent;
  }

  ref() {
    this.#endpoint.keepsAlive = true;
  }
  unref() {
    this.#endpoint.keepsAlive = false;
  }
}

/** @param {string} file @param {unknown[]} args @param {any} options */
const spawn = (file, args, options) => limitLife(options, () => new Program(file, args, options));

/** @param {string} file @param {unknown[]} args @param {any} options @param {Function} [callback] */
function execFile(file, args, options, callback) {
  const { encoding = 'utf8', maxBuffer = USUAL_MAX_BUFFER, killSignal } = options;
  const child = spawn(file, args, { ...options, stdio: 'pipe' });
  /** @type {any} */
  let failure = null;

  const outputs = /** @type {const} */ (['stdout', 'stderr']).map((name) => {
    /** @type {Uint8Array[]} */
    const chunks = [];
    let room = maxBuffer;
    child[name].on('data', (/** @type {any} */ data) => {
      const chunk = Buffer.from(data, encoding);
      if (room > 0) chunks.push(chunk.subarray(0, room));
      room -= chunk.length;
      if (room >= 0 || failure) return;
      const message = `${name} maxBuffer length exceeded`;
      failure = codedError(RangeError, 'ERR_CHILD_PROCESS_STDIO_MAXBUFFER', message);
      child.kill(killSignal);
    });
    if (encoding && encoding !== 'buffer') child[name].setEncoding(encoding);
    return chunks;
  });
  child.on('error', (/** @type {Error} */ error) => (failure ??= error));
  child.on('close', (/** @type {number} */ code, /** @type {string} */ signal) => {
    const [stdout, stderr] = outputs.map((chunks) => joinOutput(chunks, encoding));
    const cmd = [file, ...args].join(' ');
    if (code !== 0) {
      failure ??= Object.assign(commandFailed(cmd, stderr), { code, killed: child.killed, signal });
    }
    callback?.(failure && Object.assign(failure, { cmd }), stdout, stderr);
  });
  return child;
}

module.exports = { spawn, execFile };
