package kiln.link;

import java.util.List;
import kiln.diagnostic.Diagnostic;
import kiln.diagnostic.Kind;
import kiln.diagnostic.Note;
import kiln.diagnostic.Report;
import kiln.model.entity.Entity;
import kiln.model.problem.IllFormed;
import kiln.source.Location;

/** Each way in which translation units can disagree. */
enum LinkProblem {
    DEFINED_TWICE(
            Kind.ILL_FORMED, "basic.def.odr", "'{}' is defined in two translation units", "it is also defined here"),
    DEFINED_DIFFERENTLY(
            Kind.ILL_FORMED,
            "basic.def.odr",
            "'{}' has different members in two translation units",
            "this is the other definition; a linker keeps one copy of each inline function, built for either"),
    BODIES_DIFFER(
            Kind.ILL_FORMED,
            "basic.def.odr",
            "'{}' has different definitions in two translation units",
            "this is where the other differs; a linker keeps only one of them"),
    VARIABLE_MISMATCH(
            Kind.ILL_FORMED,
            "basic.link",
            "'{}' is declared as '{}', but another translation unit defines it as '{}'",
            "it is defined here; an optimiser may assume that the two never name the same memory"),
    FUNCTION_MISMATCH(
            Kind.BAD_CALL,
            "basic.link",
            "'{}' is declared as '{}', but another translation unit defines it as '{}'",
            "it is defined here; an optimiser that sees both units may treat each call as unreachable");

    private final Kind kind;
    private final String rule;
    private final String pattern;
    private final String note;

    LinkProblem(Kind kind, String rule, String pattern, String note) {
        this.kind = kind;
        this.rule = rule;
        this.pattern = pattern;
        this.note = note;
    }

    /** The error at one entity, with a note at the other. */
    IllFormed between(Entity entity, Entity other, Object... values) {
        return between(entity.location(), other.location(), values);
    }

    IllFormed between(Location place, Location otherPlace, Object... values) {
        String message = Diagnostic.fill(pattern, List.of(values));
        return new IllFormed(new Report(place, new Conflict(kind, rule, message, List.of(new Note(otherPlace, note)))));
    }

    private record Conflict(Kind kind, String rule, String message, List<Note> notes) implements Diagnostic {}
}
