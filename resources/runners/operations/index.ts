import type { Call } from "../../../provider/call";
import * as images from "./images";
import * as labels from "./labels";
import { addRunnerGroupRunner, removeRunnerGroupRunner, selectionOperations } from "./members";
import * as registration from "./registration";

export const runners: Call[] = [
  ...[registration, labels, images].flatMap((file) => Object.values<Call>(file)),
  addRunnerGroupRunner,
  removeRunnerGroupRunner,
  ...selectionOperations,
];
