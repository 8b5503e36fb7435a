package kiln.link;

import static java.util.Objects.requireNonNull;

import kiln.model.entity.Function;
import kiln.model.tree.FunctionBody;
import kiln.source.Location;
import kiln.source.TokenKind;
import kiln.source.Tokens;

/** [basic.def.odr] Checks that two units define a function with the same tokens. */
record DefinitionMatcher(Tokens tokens) {
    void requireSame(Function function, FunctionBody body, Function other, FunctionBody otherBody) {
        boolean hasInitialisers =
                function.isConstructor() && function.definition() != null && other.definition() != null;
        Location start =
                hasInitialisers ? declaratorEnd(function) : body.statement().location();
        Location otherStart =
                hasInitialisers ? declaratorEnd(other) : otherBody.statement().location();
        if (!start.isKnown() || !otherStart.isKnown()) return;
        for (int at = start.index(), otherAt = otherStart.index();
                at <= body.end().index();
                at++, otherAt++) {
            if (otherAt >= tokens.size() || !areAlike(at, otherAt))
                throw LinkProblem.BODIES_DIFFER.between(
                        new Location(at),
                        new Location(Math.min(otherAt, otherBody.end().index())),
                        function);
        }
    }

    private static Location declaratorEnd(Function function) {
        return requireNonNull(function.definition()).syntax().declarator().end();
    }

    /** Names that macros make from {@code __COUNTER__}, and one header's {@code __FILE__} by two paths, differ to no effect. */
    private boolean areAlike(int first, int second) {
        if (tokens.kind(first) != tokens.kind(second)) return false;
        String text = tokens.text(first);
        String other = tokens.text(second);
        if (text.equals(other)) return true;
        if (tokens.macroBacktrace(new Location(first)).isEmpty()) return false;
        if (tokens.kind(first) == TokenKind.IDENTIFIER)
            return text.replaceAll("[0-9]+", "").equals(other.replaceAll("[0-9]+", ""));
        return text.startsWith("\"") && fileName(text).equals(fileName(other));
    }

    private static String fileName(String literal) {
        return literal.substring(Math.max(literal.lastIndexOf('/'), 0) + 1);
    }
}
