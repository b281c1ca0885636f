'use strict';
// Gives a request to the program, unless the server answers it by itself.

const { expectsContinue, findField } = require('./fields');

/** @param {any} server @param {any} request @param {any} response @param {string} expectation */
function meetExpectation(server, request, response, expectation) {
  if (!expectsContinue(expectation)) {
    if (!server.emit('checkExpectation', request, response)) response.writeHead(417).end();
    return;
  }
  response._expect_continue = true;
  if (server.emit('checkContinue', request, response)) return;
  response.writeContinue();
  server.emit('request', request, response);
}

/** @param {any} server @param {any} request @param {any} response @param {number} count Its place on its connection, from 1. */
function dispatch(server, request, response, count) {
  if (request.httpVersion !== '1.1') {
    server.emit('request', request, response);
    return;
  }
  const most = server.maxRequestsPerSocket > 0 ? server.maxRequestsPerSocket : Infinity;
  const expectation = findField(request.rawHeaders, 'expect');
  response.maxRequestsOnConnectionReached = count >= most;
  if (server.requireHostHeader && findField(request.rawHeaders, 'host') === undefined) {
    response.writeHead(400, { Connection: 'close' }).end();
  } else if (count > most) {
    server.emit('dropRequest', request, request.socket);
    response.writeHead(503).end();
  } else if (expectation !== undefined) {
    meetExpectation(server, request, response, expectation);
  } else {
    server.emit('request', request, response);
  }
}

module.exports = { dispatch };
