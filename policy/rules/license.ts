import { z } from "zod";
import { defineRule } from "../rule";

export const licenseRules = [
  defineRule({
    id: "license-ending",
    title: "License about to expire",
    severity: "medium",
    area: "License",
    reason: "When its license expires, a server locks its users out.",
    fix: "Renew the license and upload it.",
    kinds: ["License"],
    options: { minDays: z.int().positive().default(30).describe("The fewest days that may be left.") },
    check(license, { options: { minDays }, known }) {
      const days = known(license.daysUntilExpiration);
      return days < minDays && (days < 0 ? "It has ended." : `Days left: ${days}.`);
    },
  }),
  defineRule({
    id: "license-nearly-full",
    title: "License almost out of seats",
    severity: "low",
    area: "License",
    reason: "With no seat left nobody can join, which tempts people to share accounts.",
    fix: "Suspend dormant users, or buy more seats.",
    kinds: ["License"],
    options: { maxPercent: z.number().min(0).max(100).default(90).describe("The most that may be in use.") },
    check(license, { options: { maxPercent }, known }) {
      const seats = known(license.seats);
      // An unlimited license has a word here.
      if (typeof seats !== "number") return false;
      const used = known(license.seatsUsed);
      return used * 100 > seats * maxPercent && `${used} of ${seats} seats are in use.`;
    },
  }),
];
