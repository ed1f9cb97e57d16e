import { When } from "@cucumber/cucumber";
import type { RoleQuery } from "../src/speech/roles";
import { activate, press, type, typeInto, typeSecret, wait } from "../src/visit/acting";
import { choose } from "../src/visit/choosing";
import { UNTIMED, withVisit } from "../support/step";

When(
  "I activate the {quoted} {spokenRole}",
  UNTIMED,
  withVisit((visit, name: string, role: RoleQuery) => activate(visit, { name, role })),
);

When(
  "I activate the current item",
  UNTIMED,
  withVisit((visit) => activate(visit)),
);

When(
  "I press {quoted}",
  UNTIMED,
  withVisit((visit, keys: string) => press(visit, keys)),
);

When(
  "I press {quoted} {int} time(s)",
  UNTIMED,
  withVisit((visit, keys: string, times: number) => press(visit, keys, times)),
);

When(
  "I type {quoted}",
  UNTIMED,
  withVisit((visit, text: string) => type(visit, text)),
);

When(
  "I type {quoted} into the {quoted} field",
  UNTIMED,
  withVisit((visit, text: string, name: string) => typeInto(visit, text, name)),
);

When(
  "I type the secret {quoted}",
  UNTIMED,
  withVisit((visit, variable: string) => typeSecret(visit, variable)),
);

When(
  "I type the secret {quoted} into the {quoted} field",
  UNTIMED,
  withVisit((visit, variable: string, name: string) => typeSecret(visit, variable, name)),
);

When(
  "I choose {quoted} from the {quoted} field",
  UNTIMED,
  withVisit((visit, option: string, name: string) => choose(visit, option, name)),
);

When(
  "I wait {float} second(s)",
  UNTIMED,
  withVisit((visit, seconds: number) => wait(visit, seconds)),
);
