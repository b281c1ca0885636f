'use strict';
// There is no TLS. Packages load this module, and make agents, whether or not they use it.

const { Agent: PlainAgent } = require('../http/agent');
const { defineUnsupported } = require('../support/errors');

class Agent extends PlainAgent {
  defaultPort = 443;
  protocol = 'https:';
}

module.exports = { Agent, globalAgent: new Agent({ keepAlive: true }) };
defineUnsupported(Agent.prototype, 'https.Agent', ['createConnection']);
defineUnsupported(module.exports, 'https', ['Server', 'createServer', 'get', 'request']);
