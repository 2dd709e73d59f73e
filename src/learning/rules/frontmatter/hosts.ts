import type { Profile, Subject } from "../../subject";

const SPECIFICATION: Profile = {
  title: "An agent",
  lenient: false,
  name: /^[\p{Ll}\p{Lo}\p{Lm}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{Lm}\p{N}]+)*$/u,
  nameRule: "lower-case letters and digits, with single hyphens between them",
  fields: { license: "text", compatibility: "text", metadata: "map", "allowed-tools": "text or list" },
};

export function profileOf({ profile }: Subject): Profile {
  return { ...SPECIFICATION, ...profile };
}
