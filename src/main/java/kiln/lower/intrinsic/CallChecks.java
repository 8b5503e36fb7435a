package kiln.lower.intrinsic;

import java.util.Arrays;
import kiln.ir.Intrinsic;
import kiln.lower.Unit;
import kiln.lower.data.ProgramShapes;
import kiln.lower.data.Shapes;
import kiln.machine.Machine;
import kiln.machine.Problem;
import kiln.model.entity.Function;
import kiln.model.type.Compatibility;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;

/** [expr.call], C17 6.5.2.2: checks that a function which a program calls through a pointer has the type of the call. */
public final class CallChecks implements Intrinsic.Pure {
    private final Unit unit;
    private final FunctionType called;
    private final boolean isC;
    private final boolean usesResult;

    /** By the number of a function that has passed, that of the version to call. */
    private int[] versions = {};

    /** For a call without a prototype, {@code called} has the types of the promoted arguments. */
    private final boolean lacksPrototype;

    public CallChecks(Unit unit, FunctionType called, boolean isC, boolean lacksPrototype, boolean usesResult) {
        this.usesResult = usesResult;
        this.unit = unit;
        this.called = called;
        this.isC = isC;
        this.lacksPrototype = lacksPrototype;
    }

    /** {@code (function number) -> function number}, of a version that must give a result if the call uses one. */
    @Override
    public void apply(Machine machine, int site) {
        long number = machine.words[0];
        if (number < 0 || number >= versions.length || versions[(int) number] == 0) check(number, site);
        machine.words[0] = versions[(int) number];
    }

    private void check(long number, int site) {
        if (number == 0) throw Problem.NULL_CALL.at(site);
        Function function = unit.program.hasFunction(number)
                ? unit.functions.declaration(unit.program.function(number, site))
                : null;
        if (function == null) throw Problem.NOT_A_FUNCTION.at(site, Long.toHexString(number));
        FunctionType defined = unit.functions.definedType(function);
        if (!matches(defined)) {
            throw Problem.WRONG_FUNCTION_TYPE
                    .with(function, defined, called)
                    .note(function.location(), "it is declared here")
                    .at(site);
        }
        if (number >= versions.length) versions = Arrays.copyOf(versions, 2 * (int) number);
        boolean owesResult = usesResult && unit.functions.hasOptionalResult(function);
        versions[(int) number] =
                owesResult ? unit.functions.of(function, null, false, true).number() : (int) number;
    }

    private boolean matches(FunctionType defined) {
        if (!matches(defined.result().unqualified(), called.result().unqualified())) return false;
        if (defined.isVariadic() != called.isVariadic()
                || defined.parameters().size() != called.parameters().size()) return false;
        for (int i = 0; i < called.parameters().size(); i++) {
            Type parameter = defined.parameters().get(i);
            Type argument = called.parameters().get(i);
            if (!matches(parameter, argument) && !(lacksPrototype && isPassedAlike(parameter, argument))) return false;
        }
        return true;
    }

    private boolean matches(Type first, Type second) {
        return first == second
                || unit.definitions.canonical(first) == unit.definitions.canonical(second)
                || (isC && Compatibility.holds(first, second));
    }

    /** C17 6.5.2.2p6 allows another signedness, and {@code void *} for {@code char *}. Any two pointers to objects are let through. */
    private static boolean isPassedAlike(Type parameter, Type argument) {
        return !Shapes.isAggregate(parameter)
                && !Shapes.isAggregate(argument)
                && ProgramShapes.cellType(parameter) == ProgramShapes.cellType(argument);
    }
}
