export * from "../comparing/claims";
