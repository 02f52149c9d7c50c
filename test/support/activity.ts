import type { Sandbox } from "../../sandbox";
import { notify } from "../../sandbox/routes/activity/notifications";

/** Notifies the administrator of `count` issues, a second apart. Their titles are their numbers. */
export function addNotifications(sandbox: Sandbox, count: number, from = 100) {
  for (let number = from; number < from + count; number++) {
    sandbox.clock.advance(1000);
    const subject = { repositoryId: sandbox.repository("web").id, number, title: String(number), isPull: false };
    notify(sandbox.world, "sandbox-admin", subject, "subscribed");
  }
}
