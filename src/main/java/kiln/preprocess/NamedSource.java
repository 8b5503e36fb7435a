package kiln.preprocess;

import kiln.source.SourceFile;

/** A text to preprocess, and the path that messages and relative includes take it to have. */
public record NamedSource(String path, SourceFile file) {}
