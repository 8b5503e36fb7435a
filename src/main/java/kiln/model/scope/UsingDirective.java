package kiln.model.scope;

import kiln.model.entity.Namespace;
import kiln.source.Location;

/** [namespace.udir] */
public record UsingDirective(Namespace nominated, Location location) {}
