import "../support/parameter-types";
import "../support/world";
import "../support/hooks";
import "./setting-up";
import "./moving";
import "./acting";
import "./hearing";
