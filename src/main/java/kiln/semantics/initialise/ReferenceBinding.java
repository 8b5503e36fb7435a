package kiln.semantics.initialise;

import kiln.model.entity.Field;
import kiln.model.layout.ClassLayout;
import kiln.model.layout.Sizes;
import kiln.model.problem.Problem;
import kiln.model.tree.Expression;
import kiln.model.type.ReferenceType;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Trees;
import kiln.semantics.overload.ImplicitConversions;

/** [dcl.init.ref] Builds the glvalue that a reference binds to, once it is known that it can. */
public final class ReferenceBinding extends RuleSet {
    public ReferenceBinding(Rules rules) {
        super(rules);
    }

    Expression bind(Expression source, ReferenceType reference, Site site) {
        Type referent = reference.referent();
        Expression object = source;
        if (Trees.isBitField(source)) {
            if (!ImplicitConversions.acceptsRvalues(reference)) throw Problem.BIT_FIELD_ADDRESS.at(source.location());
            object = Trees.load(source);
        } else if (isCopiedForAlignment(source, reference)) {
            object = Trees.load(source);
        }
        if (object.isPrvalue()) {
            boolean sameType = object.type().unqualified() == referent.unqualified();
            object = rules.values.materialize(object, sameType ? referent : object.type(), site);
        }
        if (referent.isClass()) object = rules.hierarchy.toBase(object, referent.asClass(), true, site);
        return object.type().unqualified() == referent.unqualified() ? object : Trees.retype(object, referent);
    }

    /** GCC binds a copy of a packed member, since the reference would promise an alignment that the member lacks. Clang does not. */
    private boolean isCopiedForAlignment(Expression source, ReferenceType reference) {
        return isPacked(source)
                && !rules.options.clangHost()
                && ImplicitConversions.acceptsRvalues(reference)
                && !source.type().isArray()
                && rules.properties.isTriviallyCopyable(source.type());
    }

    private static boolean isPacked(Expression place) {
        if (place instanceof Expression.Dereference(Expression.PointerOffset element, var _, var _, var _)
                && element.pointer() instanceof Expression.Convert decay
                && decay.kind() == Expression.ConversionKind.ARRAY_TO_POINTER) return isPacked(decay.operand());
        if (!(place instanceof Expression.Member member)
                || member.field().type().isReference()) return false;
        Field field = member.field();
        boolean isDeclaredPacked = ClassLayout.isPacked(field);
        return (isDeclaredPacked && Sizes.alignmentOf(field.type()) > 1) || isPacked(member.object());
    }
}
