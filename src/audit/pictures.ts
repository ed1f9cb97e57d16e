export * from "../comparing/pictures";
