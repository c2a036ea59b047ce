import { parentPort } from 'node:worker_threads';
import { serveWorld } from '../world/remote.ts';

if (parentPort) serveWorld(parentPort);
