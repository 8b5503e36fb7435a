package kiln.semantics.initialise;

import kiln.model.entity.Variable;
import kiln.model.tree.Category;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.tree.Temporary;
import kiln.semantics.Library;
import kiln.semantics.expression.Trees;
import org.jspecify.annotations.Nullable;

/** [class.temporary] Extends the lifetimes of the temporaries that a variable's initialiser binds to references. */
public final class Lifetimes {
    private Lifetimes() {}

    public static void extend(Expression initializer, Variable variable) {
        if (initializer.isPrvalue()) extendWithin(initializer, variable);
        else extendBound(initializer, variable);
    }

    private static void extendBound(Expression glvalue, Variable variable) {
        Expression whole = completeObject(glvalue);
        if (whole instanceof Expression.Conditional conditional) {
            extendBound(conditional.whenTrue(), variable);
            extendBound(conditional.whenFalse(), variable);
        } else if (whole instanceof Expression.Let let) {
            // In GNU's a ?: b, the compilers extend only b.
            extendBound(let.body(), variable);
        } else if (whole instanceof Expression.Materialize temporary) {
            temporary.temporary().extend(variable);
            extendWithin(temporary.value(), variable);
        }
    }

    /** The references of an aggregate, and the array behind an initialiser list, are bound on behalf of the variable. */
    private static void extendWithin(Expression prvalue, Variable variable) {
        switch (prvalue) {
            case Expression.InitializeAggregate aggregate -> {
                if (Library.initializerListElement(aggregate.type()) != null
                        && aggregate.parts().getFirst() instanceof Expression.Convert decay)
                    extendBound(decay.operand(), variable);
                else aggregate.parts().forEach(part -> extend(part, variable));
            }
            case Expression.InitializeArray array -> array.elements().forEach(element -> extend(element, variable));
            case Expression.InitializeUnion union -> extend(union.value(), variable);
            case Expression.DefaultMember member -> extendWithin(member.value(), variable);
            case Expression.Comma comma -> extendWithin(comma.second(), variable);
            case Expression.Convert convert
            when convert.kind() == Expression.ConversionKind.NO_OPERATION -> extendWithin(convert.operand(), variable);
            case Expression.Conditional conditional -> {
                extendWithin(conditional.whenTrue(), variable);
                extendWithin(conditional.whenFalse(), variable);
            }
            default -> {}
        }
    }

    /** The temporary that a glvalue denotes, or is part of. */
    public static @Nullable Temporary boundTemporary(Expression glvalue) {
        return completeObject(glvalue) instanceof Expression.Materialize temporary ? temporary.temporary() : null;
    }

    private static Expression completeObject(Expression glvalue) {
        if (glvalue.isPrvalue()) return glvalue;
        return switch (glvalue) {
            case Expression.Member member when !member.field().type().isReference() -> completeObject(member.object());
            case Expression.MemberPointerAccess access -> completeObject(access.object());
            case Expression.ConvertClass convert -> completeObject(convert.operand());
            case Expression.Convert convert -> completeObject(convert.operand());
            case Expression.Comma comma -> completeObject(comma.second());
            case Expression.Let let -> completeObject(let.body());
            case Expression.DefaultMember member -> completeObject(member.value());
            case Expression.Dereference element
            when element.pointer() instanceof Expression.PointerOffset offset
                    && offset.pointer() instanceof Expression.Convert decay
                    && decay.kind() == Expression.ConversionKind.ARRAY_TO_POINTER
                    && element.category() == Category.XVALUE -> completeObject(decay.operand());
            default -> glvalue;
        };
    }

    /** The same glvalue by way of its address, so that binding a reference to it extends nothing. */
    public static Expression unextended(Expression glvalue) {
        return new Expression.Dereference(
                Trees.addressOf(glvalue), glvalue.type(), glvalue.category(), glvalue.location());
    }

    /** [stmt.ranged] Since C++23, every temporary of a range's initialiser lasts as long as the loop. */
    public static void extendAll(Expression initializer, Variable variable) {
        if (initializer instanceof Expression.Materialize temporary)
            temporary.temporary().extend(variable);
        if (!(initializer instanceof Expression.Statements))
            Operands.of(initializer).forEach(operand -> extendAll(operand, variable));
    }
}
