package kiln.semantics.initialise;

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
        }
        if (object.isPrvalue()) {
            boolean sameType = object.type().unqualified() == referent.unqualified();
            object = rules.values.materialize(object, sameType ? referent : object.type(), site);
        }
        if (referent.isClass()) object = rules.hierarchy.toBase(object, referent.asClass(), true, site);
        return object.type().unqualified() == referent.unqualified() ? object : Trees.retype(object, referent);
    }
}
