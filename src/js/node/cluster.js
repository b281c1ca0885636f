'use strict';
// cluster

const isWorker = require('../core/settings').kind === 'cluster';

module.exports = isWorker ? require('../cluster/in-worker') : require('../cluster/primary');
