'use strict';
// How either end of a connection listens to its socket, which may be any duplex stream.

/**
 * Returns the function that gives the socket back.
 * @param {any} socket
 * @param {(bytes: Uint8Array) => void} read
 * @param {Record<string, (argument: any) => void>} others Listeners by event.
 */
function listenTo(socket, read, others) {
  // A net.Socket hands its reads over without the stream, unless that holds some already.
  const isDirect = socket._consumer === null && socket.readableLength === 0;
  const listeners = Object.entries(isDirect ? others : { ...others, data: read });
  /** @param {Uint8Array} bytes */
  function readHttp(bytes) {
    if (socket._events.data) socket.emit('data', bytes);
    read(bytes);
  }
  if (isDirect) socket._consumer = readHttp;
  for (const [event, listener] of listeners) socket.on(event, listener);

  return function giveBack() {
    for (const [event, listener] of listeners) socket.off(event, listener);
    if (isDirect) socket._consumer = null;
    socket._shownListener = undefined;
    socket._httpMessage = null;
    socket.readableFlowing = null;
  };
}

/** Has the task that reads from a socket shown as the program's function that it will call. @param {any} socket @param {Function | undefined} listener */
function showReadsAs(socket, listener) {
  socket._shownListener = listener;
  socket._handle?.rename?.();
}

module.exports = { listenTo, showReadsAs };
