package kiln.lower.body;

import java.util.ArrayList;
import java.util.List;
import kiln.ir.Intrinsic;
import kiln.machine.Failure;
import kiln.machine.Pointer;
import kiln.machine.Pointers;
import kiln.machine.Problem;
import kiln.machine.program.Addresses;
import kiln.model.entity.Function;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.type.Type;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;

/** Checks what a program's own declarations promise about pointers, which an optimiser takes for granted. */
public final class Promises extends Part {
    public Promises(Frame frame) {
        super(frame);
    }

    /** GNU's {@code nonnull} names parameters by position, counting {@code this}, or else means every pointer. */
    void checkArguments(Function callee, int[] arguments, Location location) {
        List<Type> parameters = callee.type().parameters();
        for (Attribute attribute : attributes(callee, "nonnull")) {
            for (int index = 0; index < parameters.size(); index++) {
                if (parameters.get(index).isPointer() && covers(attribute, index + (callee.hasThis() ? 2 : 1)))
                    requireNotNull(
                            arguments[index],
                            parameters.get(index),
                            "argument " + (index + 1) + " of '" + callee + "'",
                            attribute,
                            location);
            }
        }
    }

    private boolean covers(Attribute attribute, int position) {
        for (ArgumentSyntax named : attribute.arguments()) {
            if (unit.tokens.text(named.location().index()).equals(Integer.toString(position))) return true;
        }
        return attribute.arguments().isEmpty();
    }

    void checkResult(Function function, int value, Location location) {
        Type type = function.type().result();
        for (Attribute attribute : attributes(function, "returns_nonnull")) {
            if (type.isPointer()) requireNotNull(value, type, "the result of '" + function + "'", attribute, location);
        }
    }

    private static List<Attribute> attributes(Function function, String name) {
        List<Attribute> found = new ArrayList<>(0);
        for (Written<Declaration.Simple> declaration : function.declarations()) {
            for (Attribute attribute : declaration.syntax().attributes()) {
                if (attribute.name().equals(name)) found.add(attribute);
            }
        }
        return found;
    }

    private void requireNotNull(int pointer, Type type, String what, Attribute promise, Location location) {
        Failure failure = Problem.PROMISED_NOT_NULL.with(what).note(promise.location(), "it is promised here");
        code.when(
                frame.arithmetic.not(frame.arithmetic.toBool(pointer, type, location)),
                () -> code.fail(failure, location));
    }

    /** [ptr.align] {@code (pointer, alignment, offset)}, of which the last may be absent. */
    public int assumeAligned(int[] operands, Location location) {
        boolean hasOffset = operands.length > 2;
        Intrinsic.Reading check = (machine, site) -> {
            long address = Addresses.toInteger(machine.words[0], (int) machine.words[1]);
            long alignment = machine.words[Pointers.WORDS];
            long excess = (address - (hasOffset ? machine.words[Pointers.WORDS + 1] : 0)) & (alignment - 1);
            if (excess != 0) throw Problem.PROMISED_ALIGNED.at(site, alignment, excess);
        };
        code.invoke(check, null, location, operands);
        return operands[0];
    }

    /** C17 6.7.6.3p7: a parameter that is declared as {@code T p[static count]}. */
    public void checkElements(Expression pointer, Expression count) {
        int size = shapes.of(pointer.type().pointee()).size();
        Intrinsic.Reading check = (machine, site) -> {
            Pointer array = Pointer.read(machine.words, 0);
            long promised = machine.words[Pointers.WORDS];
            long given = size == 0 ? promised : (array.high() - array.address()) / size;
            if (given < promised) throw Problem.PROMISED_ELEMENTS.at(site, promised, given);
        };
        code.invoke(check, null, count.location(), frame.values.of(pointer), frame.values.of(count));
    }
}
