package kiln.semantics.expression;

import java.util.List;
import kiln.model.entity.Function;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Deferred;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.ParameterSyntax;
import org.jspecify.annotations.Nullable;

/** [dcl.fct.default] Finds the default arguments of a function among its declarations. */
public final class DefaultArguments {
    private DefaultArguments() {}

    /** Whether every parameter from the index on has a default argument. */
    public static boolean exist(Function function, int index) {
        if (function.isConstructor() && function.delegate() != null) return exist(function.delegate(), index);
        for (Written<Declaration.Simple> declaration : function.declarations()) {
            List<ParameterSyntax> parameters = parametersOf(declaration);
            int position = positionOf(index, parameters, function);
            if (position >= 0
                    && position < parameters.size()
                    && parameters.get(position).defaultArgument() != null) return true;
        }
        return false;
    }

    private static List<ParameterSyntax> parametersOf(Written<Declaration.Simple> declaration) {
        Declarator.FunctionPart part = declaration.syntax().declarator().function();
        return part == null ? List.of() : part.parameters();
    }

    /** The place of a parameter in the list as written, where one pack may have grown or vanished; -1 inside the pack. */
    private static int positionOf(int index, List<ParameterSyntax> parameters, Function function) {
        for (int position = 0; position <= index && position < parameters.size(); position++) {
            if (parameters.get(position).packs().isEmpty()) continue;
            int shifted = index - (function.type().parameters().size() - parameters.size());
            return shifted > position ? shifted : -1;
        }
        return index;
    }

    /** The default argument, with the declaration that gives it. */
    record Given(Deferred<ExpressionSyntax> syntax, Written<Declaration.Simple> declaration) {}

    static @Nullable Given find(Function function, int index, Scope use) {
        Given found = null;
        for (Written<Declaration.Simple> declaration : function.declarations()) {
            List<ParameterSyntax> parameters = parametersOf(declaration);
            int position = positionOf(index, parameters, function);
            Deferred<ExpressionSyntax> syntax = position >= 0 && position < parameters.size()
                    ? parameters.get(position).defaultArgument()
                    : null;
            // A declaration in a block has default arguments of its own.
            if (syntax != null && (found == null || encloses(declaration.scope(), use)))
                found = new Given(syntax, declaration);
        }
        return found;
    }

    private static boolean encloses(Scope block, @Nullable Scope inner) {
        while (inner != null && inner != block) inner = inner.parent();
        return inner != null && block.isLocal();
    }
}
