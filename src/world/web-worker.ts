import type { Port } from '../workers/pool.ts';
import { serveWorld } from './remote.ts';

declare const self: Port;

serveWorld(self);
