package kiln.preprocess;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** [cpp.replace] A macro's definition. */
final class Macro {
    /** Computes the one token that a macro such as {@code __LINE__} stands for. */
    interface Builtin {
        Symbol evaluate(Token name);
    }

    /**
     * One item of a replacement list: a token, a parameter (when {@code parameter} is not negative) or a
     * {@code __VA_OPT__} group, which may follow {@code #} and may be pasted to the item before it.
     */
    record Part(Token token, int parameter, @Nullable List<Part> optional, boolean isStringised, boolean isPasted) {}

    final List<Symbol> parameters;
    final boolean isFunctionLike;
    final boolean isVariadic;
    final List<Part> parts;

    /** The replacement list as written, which a redefinition must repeat. */
    private final List<Token> body;

    final @Nullable Builtin builtin;

    /** [cpp.rescan] True while the macro's own replacement is being rescanned. */
    boolean isExpanding;

    Macro(List<Symbol> parameters, boolean isFunctionLike, boolean isVariadic, List<Token> body, List<Part> parts) {
        this.parameters = parameters;
        this.isFunctionLike = isFunctionLike;
        this.isVariadic = isVariadic;
        this.body = body;
        this.parts = parts;
        this.builtin = null;
    }

    Macro(Builtin builtin) {
        this.parameters = List.of();
        this.isFunctionLike = false;
        this.isVariadic = false;
        this.body = List.of();
        this.parts = List.of();
        this.builtin = builtin;
    }

    boolean isSameDefinition(Macro other) {
        return builtin == null
                && other.builtin == null
                && isFunctionLike == other.isFunctionLike
                && isVariadic == other.isVariadic
                && parameters.equals(other.parameters)
                && Token.spell(body).equals(Token.spell(other.body));
    }
}
