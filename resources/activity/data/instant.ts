import { z } from "zod";

export const instant = z.iso.datetime({ offset: true, error: "must be a time such as 2026-01-31T09:00:00Z" });
