package kiln.model.scope;

/** Syntax with the scope that gives its names their meaning. */
public record Written<T>(T syntax, Scope scope) {}
