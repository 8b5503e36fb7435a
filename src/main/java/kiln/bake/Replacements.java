package kiln.bake;

import java.util.List;
import kiln.model.TranslationUnit;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Variable;
import kiln.model.type.ArrayType;
import kiln.model.type.Type;
import kiln.options.LanguageOptions;
import kiln.options.Standard;
import kiln.source.TokenKind;
import kiln.syntax.Name;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/**
 * Chooses the edits that spare the compiler one evaluation. The old expression stays as an operand that is not evaluated
 * wherever the language allows it, so that the compiler still checks it, warns about it and counts its names as used.
 */
final class Replacements {
    private final TokenEditor editor;
    private final LanguageOptions options;

    Replacements(TokenEditor editor, LanguageOptions options) {
        this.editor = editor;
        this.options = options;
    }

    List<Edit> of(TranslationUnit.Evaluated evaluated) {
        return switch (evaluated) {
            case TranslationUnit.Asserted asserted -> ofAssertion(asserted.start(), asserted.end());
            case TranslationUnit.Initialized initialized
            when initialized.start() < initialized.end() -> ofVariable(initialized);
            default -> throw new Unbakeable("only initialisers and static_asserts are baked");
        };
    }

    private List<Edit> ofAssertion(int start, int end) {
        if (!canBeUnevaluated(start, end)) return List.of(editor.replace(start, end, "true"));
        return List.of(editor.insertBefore(start, "sizeof(("), editor.insertBefore(end, ")) > 0"));
    }

    private List<Edit> ofVariable(TranslationUnit.Initialized initialized) {
        Variable variable = initialized.variable();
        if (initialized.instantiated() || variable.is(Variable.Trait.INSTANTIATED)) {
            throw new Unbakeable("each instantiation of its template has its own value");
        }
        if (initialized.start() >= initialized.end()) throw new Unbakeable("it has no initialiser to replace");
        if (variable.type().isVolatile()) throw new Unbakeable("it is volatile");
        String value = ValueWriter.braced(initialized.result().value(), variable.type(), options);
        if (variable.type() instanceof ArrayType array) return ofArray(initialized, array, value);

        return ofObject(initialized, value);
    }

    private List<Edit> ofObject(TranslationUnit.Initialized initialized, String value) {
        int start = initialized.start();
        int end = initialized.end();
        boolean hasEquals = editor.kind(start) == TokenKind.ASSIGN;
        int first = hasEquals ? start + 1 : start;
        boolean isExpression = hasEquals && editor.kind(first) != TokenKind.LEFT_BRACE;
        boolean isAuto = initialized.declaration().specifiers().type() instanceof TypeSpecifier.Placeholder;
        String opening = (hasEquals ? "" : "= ") + "__extension__ ";
        String name = typeName(initialized);
        String type = Prelude.PLAIN + "< " + name + ">";
        if (name != null && isExpression && editor.isCalledLambda(first, end)) {
            return List.of(
                    editor.insertBefore(first, opening + "(static_cast<void>("),
                    editor.replace(end - 2, end, "), " + type + value + ")"));
        }
        if (canBeUnevaluated(first, end) && (name != null || (isAuto && isExpression))) {
            // The compiler deduces an auto variable's type itself, as it would have.
            String before =
                    isAuto && isExpression ? "<decltype(" : "< " + name + ", decltype(" + (isExpression ? "" : type);
            return List.of(
                    editor.insertBefore(first, opening + Prelude.PLAIN + before),
                    editor.insertBefore(end, ")>" + value));
        }
        if (!mayBeDeduced(initialized)) return List.of(editor.replace(start, end, "= " + value));
        if (name == null) throw new Unbakeable("its type cannot be named");
        return List.of(editor.replace(first, end, opening + type + value));
    }

    /** An array cannot be copied, so its braces stand alone, and a bound that was deduced must now be written. */
    private List<Edit> ofArray(TranslationUnit.Initialized initialized, ArrayType type, String value) {
        int start = initialized.start();
        Edit replacement = editor.replace(start, initialized.end(), "= " + value);
        int afterName = initialized.declaration().declarator().location().index() + 1;
        if (editor.kind(afterName) != TokenKind.LEFT_BRACKET)
            throw new Unbakeable("its declarator does not show its bound");
        if (editor.kind(afterName + 1) != TokenKind.RIGHT_BRACKET) return List.of(replacement);
        return List.of(editor.insertBefore(afterName + 1, Long.toString(type.length())), replacement);
    }

    /** In GCC 12 a static data member is not yet in scope in its own initialiser, so its name could mean something else. */
    private static @Nullable String typeName(TranslationUnit.Initialized initialized) {
        Variable variable = initialized.variable();
        boolean canNameItself = !mayBeDeduced(initialized)
                && variable.specializes() == null
                && !(variable.owner() instanceof ClassEntity);
        return canNameItself ? "decltype(" + variable.name() + ")" : TypeNames.of(variable.type());
    }

    /** [dcl.type.class.deduct] A template's name without arguments is a placeholder too. */
    private static boolean mayBeDeduced(TranslationUnit.Initialized initialized) {
        TypeSpecifier specifier = initialized.declaration().specifiers().type();
        Type type = initialized.variable().type();
        return specifier instanceof TypeSpecifier.Placeholder
                || (specifier instanceof TypeSpecifier.Named(Name.Simple name)
                        && name.arguments() == null
                        && type.isClass()
                        && type.asClass().specializes() != null
                        && type.asClass().name().equals(name.identifier()));
    }

    /** [expr.prim.lambda] Lambdas may stand in unevaluated operands only since C++20. */
    private boolean canBeUnevaluated(int start, int end) {
        return options.atLeast(Standard.CXX20) || !editor.mayHoldLambda(start, end);
    }
}
