import type { Profile, Subject } from "../../subject";
import { t } from "../../../text/l10n";

const SPECIFICATION: Omit<Profile, "title"> = {
  lenient: false,
  name: /^[\p{Ll}\p{Lo}\p{Lm}\p{N}]+(?:-[\p{Ll}\p{Lo}\p{Lm}\p{N}]+)*$/u,
  nameRule: (agent) =>
    t("{agent} expects a name of lower-case letters and digits, with single hyphens between them.", { agent }),
  fields: { license: "text", compatibility: "text", metadata: "map", "allowed-tools": "text or list" },
};

export function profileOf({ profile }: Subject): Profile {
  return { ...SPECIFICATION, ...profile, title: profile?.title ?? t("An agent") };
}
