package kiln.diagnostic;

import kiln.source.Location;

/** A further place that helps to explain a diagnostic. */
public record Note(Location location, String message) {}
