package kiln.bake;

import java.lang.reflect.RecordComponent;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import kiln.model.Definitions;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Function;
import kiln.model.entity.Namespace;
import kiln.model.entity.Variable;
import kiln.model.tree.Expression;
import kiln.model.tree.Operands;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.source.Tokens;
import org.jspecify.annotations.Nullable;

/** Searches what an evaluation may touch: its typed tree, its functions, and the variables that could hold a pointer. */
final class Reach {
    private final Definitions definitions;
    private final Tokens tokens;
    private final Predicate<Object> isWanted;
    private final Set<Entity> cleared = new HashSet<>();

    Reach(Definitions definitions, Tokens tokens, Predicate<Object> isWanted) {
        this.definitions = definitions;
        this.tokens = tokens;
        this.isWanted = isWanted;
    }

    /** The first wanted node or entity that the evaluation may touch. */
    @Nullable
    Object find(EvaluationLog.Entry evaluation) {
        Object root = evaluation.subject() instanceof Variable variable ? variable.initializer() : evaluation.subject();
        if (!(root instanceof Expression expression) || !Operands.anyMatch(expression, Reach::mayRead)) return null;
        Set<Entity> met = new HashSet<>();
        Deque<Object> waiting = new ArrayDeque<>(List.of(expression));
        while (!waiting.isEmpty()) {
            Object next = waiting.pop();
            if (isWanted.test(next)) return next;
            if (next instanceof Entity entity && (cleared.contains(entity) || !met.add(entity))) continue;
            for (Object part : partsOf(next)) {
                if (part != null) waiting.push(part);
            }
        }
        cleared.addAll(met);
        return null;
    }

    private static boolean mayRead(Expression expression) {
        return expression instanceof Expression.Load
                || expression instanceof Expression.IndirectCall
                || expression instanceof Expression.BuiltinCall
                || expression instanceof Expression.DefaultMember
                || expression instanceof Expression.Statements
                || Operands.callee(expression) != null;
    }

    private List<@Nullable Object> partsOf(Object node) {
        List<@Nullable Object> parts = new ArrayList<>();
        switch (node) {
            case List<?> list -> parts.addAll(list);
            case Variable variable -> {
                if (!variable.isPotentiallyConstant() || !isSelfContained(variable.type()))
                    parts.add(variable.initializer());
            }
            case Function function -> addParts(function, parts);
            case Type _ -> {}
            case Record record -> addComponents(record, parts);
            default -> {}
        }
        return parts;
    }

    private void addParts(Function function, List<@Nullable Object> parts) {
        boolean cannotNameIt =
                tokens.isInSystemHeader(function.location()) && !function.is(Function.Trait.INSTANTIATED);
        boolean isEvaluable =
                function.is(Function.Trait.CONSTEXPR) || function.is(Function.Trait.CONSTEVAL) || function.isLambda();
        if (cannotNameIt || !isEvaluable) return;
        parts.add(definitions.body(function));
        if (!function.isConstructor()) return;
        parts.add(function.parent().virtualFunctions());
        parts.add(definitions.destructor(function.parent()));
    }

    private static void addComponents(Record record, List<@Nullable Object> parts) {
        try {
            for (RecordComponent component : record.getClass().getRecordComponents())
                parts.add(component.getAccessor().invoke(record));
        } catch (ReflectiveOperationException failure) {
            throw new IllegalStateException(failure);
        }
    }

    /** Whether a value of the type is all numbers, so that nothing can be reached through it. */
    static boolean isSelfContained(Type type) {
        return isSelfContained(type, new HashSet<>());
    }

    private static boolean isSelfContained(Type type, Set<ClassEntity> met) {
        Type element = type.innermostElement();
        if (!element.isClass()) return element.isArithmetic() || element.isEnum();
        ClassEntity entity = element.asClass();
        if (!met.add(entity)) return true;
        // The code of a closure may name whatever its maker did, and that of a specialisation whatever its arguments
        // do.
        return !entity.is(ClassEntity.Trait.CLOSURE)
                && entity.owner() instanceof Namespace
                && (entity.specializes() == null
                        || areSelfContained(entity.specializes().arguments(), met))
                && entity.bases().stream()
                        .allMatch(base -> isSelfContained(base.entity().type(), met))
                && entity.fields().stream().allMatch(field -> isSelfContained(field.type(), met));
    }

    private static boolean areSelfContained(List<TemplateArgument> arguments, Set<ClassEntity> met) {
        return arguments.stream().allMatch(argument -> switch (argument) {
            case TemplateArgument.OfType(var type) -> isSelfContained(type, met);
            case TemplateArgument.OfValue(var _, var type) -> isSelfContained(type, met);
            case TemplateArgument.Pack pack -> areSelfContained(pack.elements(), met);
            default -> false;
        });
    }
}
