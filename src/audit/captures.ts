export * from "../comparing/captures";
