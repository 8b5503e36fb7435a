package kiln.semantics.statement;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import kiln.model.entity.Function;
import kiln.model.entity.Variable;
import kiln.model.tree.Statement;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Specifiers;
import org.jspecify.annotations.Nullable;

/** What is known part-way through the elaboration of one function body. */
public final class BodyState {
    /** A switch statement whose body is being elaborated. */
    record OpenSwitch(Type type, List<Statement.Case> labels, Set<Constant> values, Jumps.@Nullable Barrier barrier) {}

    private final Function function;
    private final List<Variable> parameters = new ArrayList<>();
    /** The return type as declared, which may hold a placeholder. */
    final Type declaredResult;

    final Specifiers resultSpecifiers;
    int loopDepth;
    final Jumps jumps = new Jumps();

    final List<OpenSwitch> switches = new ArrayList<>();

    BodyState(Function function, Declaration.Simple definition) {
        this.function = function;
        this.declaredResult = function.type().result();
        Declarator.FunctionPart part = definition.declarator().function();
        this.resultSpecifiers = part != null && part.trailingReturn() != null
                ? part.trailingReturn().specifiers()
                : definition.specifiers();
    }

    public Function function() {
        return function;
    }

    public List<Variable> parameters() {
        return parameters;
    }
}
