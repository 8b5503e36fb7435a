package kiln.semantics.overload;

import java.util.Collections;
import java.util.List;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.scope.Declared;
import kiln.model.type.BuiltinType;
import kiln.semantics.expression.Operand;
import org.jspecify.annotations.Nullable;

/**
 * [over.match.funcs] A viable function. The conversions begin with the object's if the function is a member other than a
 * constructor. {@code after} converts the result of a user-defined conversion to its target.
 */
public record Candidate(
        Function function,
        Declared declared,
        @Nullable ClassEntity namingClass,
        List<ConversionSequence> conversions,
        Role role,
        @Nullable ConversionSequence after) {
    public enum Role {
        ORDINARY,
        /** [over.built] The function only carries the operand types. */
        BUILTIN,
        /** [over.call.object] The function converts the object to a function pointer. */
        SURROGATE,
        REWRITTEN,
        REVERSED
    }

    /** A notional function that every argument matches exactly. */
    public static Candidate exact(Function function, List<Operand> arguments) {
        return new Candidate(
                function,
                Declared.everywhere(function),
                null,
                Collections.nCopies(arguments.size(), ConversionSequence.identity(BuiltinType.VOID)),
                Role.ORDINARY,
                null);
    }

    /** A reversed candidate lists its conversions in the order of the operands. */
    Candidate as(Role other) {
        return new Candidate(
                function,
                declared,
                namingClass,
                other == Role.REVERSED ? conversions.reversed() : conversions,
                other,
                after);
    }

    /** The conversions in the order of the function's own parameters. */
    public List<ConversionSequence> parameterConversions() {
        return role == Role.REVERSED ? conversions.reversed() : conversions;
    }
}
