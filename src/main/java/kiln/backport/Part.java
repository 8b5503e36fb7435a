package kiln.backport;

import static java.util.Objects.requireNonNull;

import kiln.bake.Prelude;
import kiln.bake.TokenEditor;
import kiln.model.Transcript;
import kiln.model.entity.Entity;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.source.TokenKind;
import kiln.source.Tokens;
import kiln.syntax.ExpressionSyntax;
import org.jspecify.annotations.Nullable;

/** One part of a backport. The parts need one another, so each reaches the others through {@link Backport}. */
abstract class Part {
    static final String SUPPORT = Prelude.NAMESPACE;

    final Backport backport;
    final Tokens tokens;
    final Recording recording;
    final Rewriter rewriter;

    Part(Backport backport) {
        this.backport = backport;
        tokens = backport.tokens;
        recording = backport.recording;
        rewriter = backport.rewriter;
    }

    static String hexadecimal(long number) {
        return "0x" + Long.toHexString(number) + "ul";
    }

    final boolean is(int token, TokenKind kind) {
        return token >= 0 && token < tokens.size() && tokens.kind(token) == kind;
    }

    /** Has some tokens replaced by the same text in every instance. */
    final void replace(int start, int end, String text) {
        rewriter.add(start, end, Rewriter.Rank.NAME, (_, changes) -> {
            changes.replace(start, end, text);
            return true;
        });
    }

    final boolean holds(int start, int end, TokenKind kind) {
        return backport.editor.holds(start, end, kind);
    }

    /** The token after the bracket that closes the one given. */
    final int afterBalanced(int opening) {
        int token = opening;
        int depth = 0;
        do depth += TokenEditor.nesting(tokens.kind(token++));
        while (depth > 0);
        return token;
    }

    final Transcript.Span spanOf(Object syntax) {
        return requireNonNull(recording.spans.get(syntax));
    }

    final <T> Facts<T> newFacts() {
        return new Facts<>(backport.instances);
    }

    /** What an expression was elaborated to in each instance. */
    final Facts<Expression> meaningsOf(ExpressionSyntax syntax) {
        Facts<Expression> facts = newFacts();
        for (Recording.Elaborated each : recording.elaborationsOf(syntax)) facts.add(each.scope(), each.expression());
        return facts;
    }

    /** The innermost scope that declares a name before a token, leaving out what bases and using-directives bring in. */
    static @Nullable Scope declaring(String name, int token, Scope innermost) {
        Scope scope = innermost;
        while (scope != null && scope.names().visible(name, token).isEmpty()) scope = scope.parent();
        return scope;
    }

    static @Nullable Entity lookUp(String name, int token, Scope innermost) {
        Scope scope = declaring(name, token, innermost);
        return scope == null
                ? null
                : scope.names().visible(name, token).getFirst().entity();
    }
}
