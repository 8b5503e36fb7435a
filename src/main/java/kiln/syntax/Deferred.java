package kiln.syntax;

import static java.util.Objects.requireNonNull;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Syntax that is parsed once, when first needed: the complete-class contexts [class.mem], and the function bodies of system
 * headers, most of which never are.
 */
public final class Deferred<T> {
    private @Nullable Supplier<T> parser;
    private @Nullable T syntax;

    private Deferred(@Nullable Supplier<T> parser, @Nullable T syntax) {
        this.parser = parser;
        this.syntax = syntax;
    }

    public static <T> Deferred<T> by(Supplier<T> parser) {
        return new Deferred<>(parser, null);
    }

    public static <T> Deferred<T> of(T syntax) {
        return new Deferred<>(null, syntax);
    }

    public T get() {
        if (parser != null) {
            syntax = parser.get();
            parser = null;
        }
        return requireNonNull(syntax);
    }
}
