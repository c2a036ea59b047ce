import { expose } from 'comlink';
import { registerErrorTransfer } from './error-transfer.ts';
import { Session } from './session.ts';

registerErrorTransfer();
expose(new Session());
