// A module imports its stylesheet, and the build gathers all of them into one file.
declare module "*.css";
