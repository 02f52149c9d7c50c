import type { Call } from "../../../provider/call";
import { listNetworkEvents, listOrgEvents, listPublicEvents, listRepoEvents } from "./events";
import { getNotificationThread, listNotifications } from "./notifications";
import { searchCode, searchIssues } from "./search";

export const activity: Call[] = [
  searchCode,
  searchIssues,
  listNotifications,
  getNotificationThread,
  listPublicEvents,
  listNetworkEvents,
  listOrgEvents,
  listRepoEvents,
];
