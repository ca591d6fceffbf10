// What the generated types must let a program say, and must not. It is only compiled.

import createClient from "openapi-fetch";
import type { components, paths } from "./scuffle.js";

type Schemas = components["schemas"];

const api = createClient<paths>();
const params = { path: { id: "ford" } };

export async function aStatusNarrowsBySystem(): Promise<(number | null | undefined)[]> {
  const status = (await api.GET("/fights/{id}", { params })).data satisfies Schemas["Status"] | undefined;
  switch (status?.system) {
    case "sword-and-axe":
      // @ts-expect-error: that is Car Wars'
      status.fighters[0].sheet.dp;
      return [status.fighters[0].sheet.weapons?.[0].vs[2], status.fighters[0].details.amr_left];
    case "spells-and-swords":
      return [status.fighters[0].sheet.wound_level, status.fighters[0].details.initiative];
    case "car-wars":
      return [status.fighters[0].sheet.dp, status.fighters[0].details.tyres];
    case undefined:
      return [];
  }
}

export function aFieldThatTheLogLeavesOutIsOptional(entry: Schemas["Entry"]): string[] {
  if (entry.sealed) return entry.text;
  return entry.events.map((event) => {
    if (event.type !== "undone") return event.type;
    // @ts-expect-error: it is left out when empty
    event.why satisfies string;
    return `${event.to}`;
  });
}

export async function aRequestNeedsOnlyWhatItMustHave(action: Schemas["Action"]) {
  for (const body of [{ kind: "go" }, { line: "go" }, { verb: "punch", target: "bo", at: "neck" }, action] as const) {
    await api.POST("/fights/{id}/inputs", { params, body });
  }
  await api.POST("/fights/{id}/forks", { params, body: {} });
  const ada = { name: "Ada", st: 14, armour: "chain", weapons: [{ name: "axe", damage: "1d8", vs: [0, -1, -2] }] };
  await api.POST("/fights", { body: { scenario: { system: "sword-and-axe", fighters: [ada, { name: "Bo" }] } } });
  // @ts-expect-error: Car Wars has no such field
  await api.POST("/fights", { body: { scenario: { system: "car-wars", fighters: [{ name: "Ada", st: 14 }] } } });
}

export async function survivorsStartTheNextFight() {
  const { data: scenario } = await api.GET("/fights/{id}/sheets", { params });
  await api.POST("/fights", { body: { scenario } });
}
