'use strict';
// The first task of a loop that spawn.js started.

const { Kind, Queue } = require('../core/journal');
const { kind, mailbox: mailboxId } = require('../core/settings');
const { runNewTask } = require('../core/tasks');
const { Endpoint } = require('./endpoint');
const { unpackJson } = require('./parcels');

function readMailbox() {
  const mailbox = new Endpoint({ id: Number(mailboxId), peer: 0 });
  const welcome = unpackJson(/** @type {import('./parcels').Parcel} */ (mailbox.receive()));
  const cargo = mailbox.receive();
  mailbox.close();
  if (kind === 'thread') require('./in-thread').setUp(welcome, cargo);
  else require('./in-child').setUp(welcome);
}

function startUp() {
  runNewTask(Queue.main, Kind.child, 0, readMailbox);
}

module.exports = { startUp };
