export * from "../comparing/baselines";
