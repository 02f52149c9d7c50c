import { isForeign } from "./foreign";

const SERVICE = "/pulumirpc.ResourceMonitor/";
/** A gRPC message starts with a flag for compression and a length. */
const FRAME_HEADER = 5;
/** The engine answers these itself. */
const OWN_FUNCTION = "pulumi:pulumi:getResource";
const OWN_METHODS = [
  "GetDeploymentInfo",
  "SupportsFeature",
  "RegisterResourceOutputs",
  "RegisterStackTransform",
  "RegisterStackInvokeTransform",
  "RegisterResourceHook",
  "RegisterErrorHook",
  "RegisterPackage",
  "SignalAndWaitForShutdown",
];

/**
 * Names what a gRPC request to the resource monitor wants of another provider, if anything. What is not understood
 * counts as foreign. The fields' numbers are those of Pulumi's `resource.proto`.
 */
export function foreignIn(path: string, frame: Buffer): string | undefined {
  const method = path.replace(SERVICE, "");
  if (OWN_METHODS.includes(method)) return undefined;
  const unknown = `the request ${method}`;
  const fields = frame[0] === 0 ? fieldsIn(frame.subarray(FRAME_HEADER)) : undefined;
  if (!fields) return unknown;
  const text = (field: number): string => String(fields.get(field) ?? "");
  const resource = (type: string, name: string): string | undefined =>
    isForeign(type) ? `${type} "${name}"` : undefined;
  switch (method) {
    case "RegisterResource": {
      const [custom, remote] = [fields.get(4), fields.get(20)];
      return custom || remote ? resource(text(1), text(2)) : undefined;
    }
    case "ReadResource":
      return resource(text(2), text(3));
    case "Invoke":
      return text(1) === OWN_FUNCTION ? undefined : `the function ${text(1)}`;
    case "Call":
      return `the method ${text(1)}`;
    default:
      return unknown;
  }
}

/** The top level of a Protocol Buffers message, by field number. Nothing if it is damaged. */
function fieldsIn(message: Buffer): Map<number, number | Buffer> | undefined {
  const fields = new Map<number, number | Buffer>();
  let position = 0;
  const varint = (): number => {
    for (let value = 0, weight = 1; ; weight *= 128) {
      const byte = message[position++] ?? 0;
      value += (byte % 128) * weight;
      if (byte < 128) return value;
    }
  };
  while (position < message.length) {
    const tag = varint();
    const [field, wireType] = [Math.floor(tag / 8), tag % 8];
    if (wireType === 0) {
      fields.set(field, varint());
      continue;
    }
    const length = wireType === 2 ? varint() : { 1: 8, 5: 4 }[wireType];
    if (length === undefined) return undefined;
    fields.set(field, message.subarray(position, (position += length)));
  }
  return position === message.length ? fields : undefined;
}
