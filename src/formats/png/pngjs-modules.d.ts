// The modules of pngjs that @types/pngjs does not declare.
declare module 'pngjs/*';
declare module '#png-packer';
