import { writeSync } from 'node:fs';

const DESCRIPTORS = { stdout: 1, stderr: 2 };

/**
 * Creates a function that writes to a standard stream. Node's stream object takes milliseconds to
 * load, so it is used only from the first write that a system call does not complete, and on
 * Windows, whose console needs it to convert from UTF-8.
 */
export function createWriter(
  name: keyof typeof DESCRIPTORS,
  onError: (error: NodeJS.ErrnoException) => void,
): (text: string) => void {
  let stream: NodeJS.WriteStream | undefined;
  return (text) => {
    const bytes = Buffer.from(text);
    let writtenCount = 0;
    if (!stream && process.platform !== 'win32') {
      try {
        writtenCount = writeSync(DESCRIPTORS[name], bytes);
      } catch {
        // The stream waits for a full pipe, and reports any other error.
      }
    }
    if (writtenCount === bytes.length) return;
    stream ??= process[name].on('error', onError);
    stream.write(bytes.subarray(writtenCount));
  };
}
