package kiln.semantics;

import kiln.model.scope.Scope;
import kiln.source.Location;

/** Where a construct stands: its scope decides what it may access, and its location is where its errors are shown. */
public record Site(Scope scope, Location location) {
    public Site at(Location other) {
        return new Site(scope, other);
    }
}
