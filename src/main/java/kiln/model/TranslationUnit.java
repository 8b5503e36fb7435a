package kiln.model;

import java.util.List;
import kiln.model.entity.Entity;
import kiln.model.entity.Namespace;
import kiln.model.entity.Variable;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.syntax.Declaration;

/**
 * An analysed file, with what was evaluated outside system headers, in order. {@code symbols} has an entry for each declaration of a
 * function or static variable, up to a variable's definition, and for each instantiation that was used.
 */
public record TranslationUnit(
        Namespace global, List<Evaluated> evaluated, List<Reflective> reflective, List<Entity> symbols) {
    /** One evaluation and the tokens that asked for it, {@code end} excluded. In a template, the same tokens have many scopes. */
    public sealed interface Evaluated {
        int start();

        int end();

        Scope scope();

        Evaluation.Success result();

        default boolean instantiated() {
            return scope().isInstantiated();
        }

        default boolean holds(int token) {
            return start() <= token && token < end();
        }
    }

    /**
     * A constant-initialised variable. The tokens are its whole initialiser, with the {@code =}, parentheses or braces; if it has none,
     * they are the empty range after its declarator.
     */
    public record Initialized(
            Variable variable,
            Declaration.Simple declaration,
            int start,
            int end,
            Scope scope,
            Evaluation.Success result)
            implements Evaluated {}

    /** A {@code static_assert} that held. The tokens are its condition. */
    public record Asserted(int start, int end, Scope scope, Evaluation.Success result) implements Evaluated {}

    /** A template argument, array bound, enumerator, bit-field width or {@code if constexpr} condition, converted to {@code type}. */
    public record Required(int start, int end, Scope scope, Type type, Evaluation.Success result)
            implements Evaluated {}

    /** An immediate invocation. Where no call is written, as in an implicit conversion, the range is empty and lies at the call. */
    public record Invoked(int start, int end, Scope scope, Expression call, Evaluation.Success result)
            implements Evaluated {}
}
