// The decoder of the program's file. The build replaces this script with the library itself.

export { XzReadableStream } from "xz-decompress";
