package kiln.backport;

import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import kiln.model.Definitions;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Function;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.tree.FunctionBody;
import kiln.model.type.Type;
import kiln.source.TokenKind;
import kiln.syntax.Declaration;
import kiln.syntax.Specifier;

/**
 * Makes merely inline the constexpr functions that an older host refuses because of a class that is literal only to Kiln, such as
 * the constructor of a class derived from {@code std::exception}. The constants that lead to them are baked.
 */
final class Demotions extends Part {
    private final Definitions definitions;
    private final Map<Function, Boolean> lacking = new HashMap<>();

    Demotions(Backport backport) {
        super(backport);
        definitions = backport.limits.definitions;
    }

    /** Hosts tolerate a template that turns out not to be constexpr. */
    void register() {
        Set<Integer> keywords = new HashSet<>();
        for (Recording.DefinedFunction each : List.copyOf(recording.functions)) {
            Function function = each.function();
            if (function.is(Function.Trait.INSTANTIATED)
                    || function.is(Function.Trait.IMPLICITLY_CONSTEXPR)
                    || !lacksConstexpr(function)) continue;
            for (Written<Declaration.Simple> declaration : function.declarations()) {
                if (declaration.syntax().specifiers().has(Specifier.CONSTEXPR)) demote(declaration.syntax(), keywords);
            }
        }
    }

    private void demote(Declaration.Simple declaration, Set<Integer> keywords) {
        int token = declaration.specifiers().location().index();
        while (!is(token, TokenKind.CONSTEXPR)) token++;
        if (keywords.add(token)) replace(token, token + 1, declaration.has(Specifier.INLINE) ? "" : "inline");
    }

    private boolean lacksConstexpr(Function function) {
        if (function.is(Function.Trait.IMPLICITLY_CONSTEXPR)) return !backport.limits.isPromotable(function);
        if (!function.is(Function.Trait.CONSTEXPR) || function.isLambda()) return false;
        if (lacking.putIfAbsent(function, false) instanceof Boolean known) return known;
        boolean lacks = isNotLiteral(function.type().result())
                || function.type().parameters().stream().anyMatch(this::isNotLiteral)
                || (function.isConstructor() && constructsSomethingLacking(function))
                || (function.isDestructor() && hasPartThatIsNotLiteral(function.parent()));
        lacking.put(function, lacks);
        return lacks;
    }

    private boolean constructsSomethingLacking(Function constructor) {
        FunctionBody body = definitions.body(constructor);
        return body != null
                && body.initializers().stream()
                        .anyMatch(each -> each.value() instanceof Expression.Construct part
                                && lacksConstexpr(part.constructor()));
    }

    private boolean hasPartThatIsNotLiteral(ClassEntity entity) {
        return entity.bases().stream()
                        .anyMatch(base -> isNotLiteral(base.entity().type()))
                || (!entity.isUnion() && entity.fields().stream().anyMatch(field -> isNotLiteral(field.type())));
    }

    private boolean isNotLiteral(Type type) {
        Type element = type.innermostElement();
        return element.isClass()
                && element.asClass().isComplete()
                && definitions.destructor(element.asClass()) instanceof Function destructor
                && lacksConstexpr(destructor);
    }
}
