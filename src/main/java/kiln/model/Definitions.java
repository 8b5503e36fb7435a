package kiln.model;

import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import org.jspecify.annotations.Nullable;

/** What evaluation asks of the front end. Any call may instantiate templates, and so start other evaluations. */
public interface Definitions {
    /** The function's body; null if it has none yet, or had errors, in which case the function is invalid. */
    @Nullable
    FunctionBody body(Function function);

    /** The variable's initialiser; null if it has none yet, or had errors, in which case the variable is invalid. */
    @Nullable
    Expression initializer(Variable variable);

    /** The destructor of a complete class; null if it is trivial. */
    @Nullable
    Function destructor(ClassEntity entity);
}
