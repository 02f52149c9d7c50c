import * as pulumi from "@pulumi/pulumi";

/** Whether a unit test has called `setMocks`. A real run has an engine as well as a resource monitor. */
export function isMocked(): boolean {
  return pulumi.runtime.hasMonitor() && pulumi.runtime.getEngine() === undefined;
}
