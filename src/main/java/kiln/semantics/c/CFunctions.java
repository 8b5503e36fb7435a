package kiln.semantics.c;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.Compatibility;
import kiln.model.type.FunctionType;
import kiln.model.type.Type;
import kiln.options.Feature;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.declare.FunctionDeclarations;
import kiln.semantics.expression.Arithmetic;
import kiln.semantics.expression.Trees;
import kiln.source.Location;
import kiln.syntax.Attribute;
import kiln.syntax.Declaration;
import kiln.syntax.Declarator;
import kiln.syntax.Fundamental;
import kiln.syntax.Name;
import kiln.syntax.ParameterSyntax;
import kiln.syntax.Specifier;
import org.jspecify.annotations.Nullable;

/** C17 6.7.6.3, 6.9.1: declarations and definitions of functions, in the old style too. */
public final class CFunctions extends RuleSet {
    private final CRules c;

    CFunctions(Rules rules, CRules c) {
        super(rules);
        this.c = c;
    }

    void declare(Declaration.Simple declaration, Scope scope) {
        Location location = declaration.location();
        boolean defines = declaration.body() != null;
        if (defines && scope.isLocal()) throw new Unsupported(location, "nested functions");
        Function declared = (Function) rules.functions.create(declaration, scope, rules.global, null);
        if (!rules.isTrusted(location) && declared.type().isUnprototyped())
            completeOldStyle(declared, declaration, scope);
        Function function = switch (c.linked.putIfAbsent(declared.name(), declared)) {
            case null -> declared;
            case Function earlier -> merge(earlier, declared, declaration, scope);
            default -> throw Problem.REDECLARED.at(location, declared.name());
        };
        if (function == declared && !declaration.has(Specifier.STATIC)) function.add(Function.Trait.C_LINKAGE);
        CRules.show(function, scope, declaration.declarator().end());
        if (defines) define(function, declaration, scope);
        if (givesExternalDefinition(function)) function.remove(Function.Trait.INLINE);
        rules.instantiations.publish(function);
        if (defines && !rules.isTrusted(location)) rules.bodies.of(function, Location.NONE);
    }

    /** A definition receives promoted arguments. A mere declaration of a library function gets its real type, as in GCC. */
    private void completeOldStyle(Function function, Declaration.Simple declaration, Scope scope) {
        Type result = function.type().result();
        FunctionType known = rules.builtins.libraryType(function.name());
        if (declaration.body() == null
                && known != null
                && known.result() == result
                && !c.linked.containsKey(function.name())) {
            function.setType(known);
            return;
        }
        function.add(Function.Trait.NO_PROTOTYPE);
        if (declaration.body() == null) return;
        List<Type> parameters = new ArrayList<>();
        for (Type type : rules.signatures.parameterTypes(
                requireNonNull(declaration.declarator().function()), scope.enter(Scope.Kind.PARAMETERS)))
            parameters.add(type.is(Fundamental.FLOAT) ? BuiltinType.DOUBLE : Arithmetic.promoted(type));
        function.setType(FunctionType.of(result, parameters));
    }

    private Function merge(Function function, Function later, Declaration.Simple declaration, Scope scope) {
        boolean wasGuessed = function.is(Function.Trait.IMPLICIT);
        if (wasGuessed || !rules.isTrusted(declaration.location()) || function.is(Function.Trait.NO_PROTOTYPE)) {
            FunctionType type = composite(function, later, declaration);
            // GCC only warns where a declaration contradicts what it had assumed.
            boolean wasAssumed = wasGuessed
                    || (function.definition() == null
                            && rules.builtins.libraryType(function.name()) == function.type());
            if (type == null && !wasAssumed) throw Problem.REDECLARED.at(declaration.location(), function.name());
            function.setType(type != null ? type : later.type());
            if (!later.is(Function.Trait.NO_PROTOTYPE)) function.remove(Function.Trait.NO_PROTOTYPE);
        }
        function.remove(Function.Trait.IMPLICIT);
        FunctionDeclarations.addSpecifiers(function, declaration);
        if (declaration.has(Specifier.STATIC)) function.remove(Function.Trait.C_LINKAGE);
        function.declarations().add(new Written<>(declaration, scope));
        return function;
    }

    /** GNU C lets a prototype override the promotions of a later old-style definition. */
    private static @Nullable FunctionType composite(Function earlier, Function later, Declaration.Simple declaration) {
        FunctionType first = earlier.type();
        FunctionType second = later.type();
        boolean overrides = later.is(Function.Trait.NO_PROTOTYPE)
                && declaration.body() != null
                && !first.isUnprototyped()
                && first.parameters().size() == second.parameters().size()
                && Compatibility.holds(
                        first.result().unqualified(), second.result().unqualified());
        return overrides ? first : (FunctionType) Compatibility.composite(first, second);
    }

    private void define(Function function, Declaration.Simple declaration, Scope scope) {
        Written<Declaration.Simple> earlier = function.definition();
        if (earlier != null) {
            Declaration.Simple first = earlier.syntax();
            if (!first.has(Specifier.INLINE) || !first.has(Specifier.EXTERN))
                throw Problem.REDEFINED.at(declaration.location(), function.name());
            rules.bodies.forget(function);
        }
        function.setDefinition(new Written<>(declaration, scope));
    }

    /** C17 6.7.4. Before C99, and with {@code gnu_inline}, {@code extern} has the opposite effect. */
    private boolean givesExternalDefinition(Function function) {
        Written<Declaration.Simple> definition = function.definition();
        if (definition == null || !function.is(Function.Trait.INLINE)) return false;
        Declaration.Simple syntax = definition.syntax();
        if (!rules.options.has(Feature.C99) || Attribute.find(syntax.attributes(), "gnu_inline") != null)
            return !syntax.has(Specifier.INLINE) || !syntax.has(Specifier.EXTERN);
        return function.declarations().stream()
                .anyMatch(each -> !each.scope().isLocal()
                        && (!each.syntax().has(Specifier.INLINE)
                                || each.syntax().has(Specifier.EXTERN)));
    }

    /** C90 6.3.2.2, which the compilers still follow: a name that is called without a declaration is an {@code int ()}. */
    Function declareImplicitly(Name.Simple name, Scope scope) {
        if (!c.linked.containsKey(name.identifier())) {
            FunctionType known = rules.builtins.libraryType(name.identifier());
            Function function = new Function(
                    name.identifier(),
                    rules.global,
                    Lazy.of(known != null ? known : FunctionType.unprototyped(BuiltinType.INT)),
                    name.location());
            function.add(Function.Trait.IMPLICIT);
            function.add(Function.Trait.C_LINKAGE);
            if (known == null) function.add(Function.Trait.NO_PROTOTYPE);
            c.linked.put(name.identifier(), function);
            rules.instantiations.publish(function);
        }
        if (!(c.linked.get(name.identifier()) instanceof Function function))
            throw Problem.REDECLARED.at(name.location(), name.identifier());
        CRules.show(function, scope, name.location());
        return function;
    }

    /** C17 6.7.6.3: an array parameter is a pointer, with the qualifiers in its brackets. Its bound is evaluated only for its effects. */
    public Type parameterType(ParameterSyntax parameter, Scope scope) {
        Declarator written = parameter.declarator();
        if (written.parts().isEmpty() || !(written.parts().getLast() instanceof Declarator.ArrayPart array))
            return rules.types.of(parameter.specifiers(), written, scope);
        List<Declarator.Part> parts = new ArrayList<>(written.parts());
        parts.set(parts.size() - 1, new Declarator.PointerPart(array.qualifiers()));
        if (array.bound() != null && rules.variableLengths.areEvaluatedIn(scope)) {
            Expression bound = rules.expressions.value(array.bound().expression(), scope);
            if (CRules.hasSideEffects(bound))
                requireNonNull(rules.context.body()).bounds.add(bound);
        }
        return rules.types.of(
                parameter.specifiers(),
                new Declarator(written.name(), parts, false, written.attributes(), written.location(), written.end()),
                scope);
    }

    /** Replaces each parameter that arrives in another type than it is declared with, and gives the declarations that convert them. */
    public List<Statement> receive(List<Variable> parameters, FunctionType type, Site site) {
        List<Statement> conversions = new ArrayList<>(0);
        for (int index = 0; index < parameters.size(); index++) {
            Variable declared = parameters.get(index);
            if (Compatibility.holds(
                    declared.type().unqualified(), type.parameters().get(index))) continue;
            Variable passed = Trees.hiddenVariable("", type.parameters().get(index), null, site);
            passed.add(Variable.Trait.PARAMETER);
            parameters.set(index, passed);
            declared.remove(Variable.Trait.PARAMETER);
            declared.setInitializer(
                    c.conversions.asIfByAssignment(Trees.use(passed, declared.location()), declared.type(), site));
            conversions.add(new Statement.Declare(declared, declared.location()));
        }
        return conversions;
    }

    /** C17 6.7.6.3p7: the checks of the parameters that are declared as {@code T p[static count]}. */
    public List<Statement> checkLengths(Declaration.Simple definition, List<Variable> parameters, Scope scope) {
        List<Statement> checks = new ArrayList<>(0);
        List<ParameterSyntax> written =
                requireNonNull(definition.declarator().function()).parameters();
        for (int index = 0; index < Math.min(written.size(), parameters.size()); index++) {
            List<Declarator.Part> parts = written.get(index).declarator().parts();
            if (parts.isEmpty()
                    || !(parts.getLast() instanceof Declarator.ArrayPart array)
                    || !array.isStatic()
                    || array.bound() == null) continue;
            Expression count = rules.expressions.value(array.bound().expression(), scope);
            Location location = count.location();
            Expression pointer = Trees.load(Trees.use(parameters.get(index), location));
            if (CRules.hasSideEffects(count)
                    || ArrayType.hasVariableLength(pointer.type().pointee())) continue;
            List<Expression> operands = List.of(
                    pointer, c.conversions.asIfByAssignment(count, BuiltinType.SIZE, new Site(scope, location)));
            checks.add(new Statement.Evaluate(
                    new Expression.BuiltinCall("at_least_elements", operands, BuiltinType.VOID, location), location));
        }
        return checks;
    }
}
