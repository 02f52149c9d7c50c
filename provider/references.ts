import { CharterError } from "../api/errors";

/** Something that an input names does not exist. A kind throws it before its first write, so that a plan can tell. */
export class MissingReferenceError extends CharterError {}
