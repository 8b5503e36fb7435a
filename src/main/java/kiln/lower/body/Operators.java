package kiln.lower.body;

import kiln.machine.Operator;
import kiln.machine.Relation;
import kiln.model.tree.Computation;
import kiln.model.type.Type;
import kiln.options.LanguageOptions;
import kiln.options.Standard;
import org.jspecify.annotations.Nullable;

/** The machine's operators and relations for the front end's computations. */
public final class Operators {
    private Operators() {}

    /** The relation, if the computation is a comparison. */
    public static @Nullable Relation relation(Computation computation) {
        return switch (computation) {
            case EQUAL -> Relation.EQUAL;
            case NOT_EQUAL -> Relation.NOT_EQUAL;
            case LESS -> Relation.LESS;
            case GREATER -> Relation.GREATER;
            case LESS_EQUAL -> Relation.LESS_EQUAL;
            case GREATER_EQUAL -> Relation.GREATER_EQUAL;
            default -> null;
        };
    }

    /** The operator for a binary computation that is not a comparison. */
    public static Operator operator(Computation computation, Type type, LanguageOptions options, boolean inLibrary) {
        return switch (computation) {
            case ADD -> Operator.ADD;
            case SUBTRACT -> Operator.SUBTRACT;
            case MULTIPLY -> Operator.MULTIPLY;
            case DIVIDE -> Operator.DIVIDE;
            case REMAINDER -> Operator.REMAINDER;
            case AND -> Operator.AND;
            case OR -> Operator.OR;
            case XOR -> Operator.XOR;
            case SHIFT_RIGHT -> Operator.SHIFT_RIGHT;
            case SHIFT_LEFT -> {
                boolean strict =
                        options.atLeast(Standard.CXX11) && !options.atLeast(Standard.CXX20) && !options.wrapv();
                yield strict && !inLibrary && type.fundamental().isSigned()
                        ? Operator.SHIFT_LEFT_STRICT
                        : Operator.SHIFT_LEFT;
            }
            default -> throw new IllegalArgumentException(computation.name());
        };
    }
}
