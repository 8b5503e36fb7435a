package kiln.semantics.declare;

import java.util.HashMap;
import java.util.Map;
import java.util.function.Supplier;
import kiln.model.Evaluation;
import kiln.model.TranslationUnit;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.type.ArrayType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.Type;
import kiln.semantics.Constants;
import kiln.semantics.Context;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.initialise.Initializer;
import kiln.semantics.initialise.Lifetimes;
import kiln.source.Location;
import kiln.syntax.Declaration;
import kiln.syntax.Deferred;
import kiln.syntax.InitializerSyntax;
import kiln.syntax.Qualifiers;
import kiln.syntax.Specifier;
import org.jspecify.annotations.Nullable;

/** [dcl.init], [basic.start.static] Gives variables their initialisers, and evaluates those that are, or may be, constant. */
public final class VariableDefinitions extends RuleSet {
    private final Map<Variable, Type> declaredTypes = new HashMap<>();

    public VariableDefinitions(Rules rules) {
        super(rules);
    }

    /** [temp.inst] Leaves the initialiser until its value, or the type that it decides, is needed. */
    void postpone(Variable variable, Written<Declaration.Simple> declaration, Type declared) {
        variable.setPending(declaration);
        if (PlaceholderType.within(declared) == null && !isUnbounded(declared)) return;
        declaredTypes.put(variable, declared);
        variable.setType(Lazy.by(() -> {
            variable.setType(declared);
            initializer(variable, Location.NONE);
            return variable.type();
        }));
    }

    /** A static member of a class template may be defined, and made constexpr, outside the class. */
    public void findDefinition(Variable variable) {
        if (!variable.is(Variable.Trait.INSTANTIATED)
                || variable.is(Variable.Trait.DEFINED)
                || variable.specializes() != null) return;
        Written<Declaration.Simple> definition = rules.outOfLine.member(variable.declarator(), variable);
        if (definition == null) return;
        if (definition.syntax().has(Specifier.CONSTEXPR)) variable.add(Variable.Trait.CONSTEXPR);
        variable.add(Variable.Trait.DEFINED);
        variable.setPending(definition);
    }

    public @Nullable Expression initializer(Variable variable, Location neededAt) {
        if (variable.initializer() != null) return variable.initializer();
        findDefinition(variable);
        Written<Declaration.Simple> pending = variable.pending();
        if (pending == null || variable.isInvalid()) return null;
        Written<Declaration.Simple> definition = pending;
        variable.setPending(null);
        variable.add(Variable.Trait.DEFINED);
        Type declared = declaredTypes.remove(variable);
        if (declared != null) variable.setType(declared);
        rules.errors.within(variable, neededAt, new Context(Context.Mode.EVALUATED, null), () -> {
            Runnable define = () -> define(
                    variable,
                    definition,
                    isUnbounded(variable.type())
                            ? rules.variables.declaredType(definition.syntax(), definition.scope())
                            : variable.type());
            return variable.is(Variable.Trait.SKETCH) ? isValid(define) : rules.errors.reporting(define);
        });
        return variable.initializer();
    }

    void define(Variable variable, Written<Declaration.Simple> declaration, Type declared) {
        Deferred<InitializerSyntax> written = declaration.syntax().initializer();
        Scope scope = declaration.scope();
        define(
                variable,
                declaration.syntax(),
                declared,
                () -> written == null ? Initializer.DEFAULT : rules.initialization.elaborate(written.get(), scope),
                scope);
    }

    void define(
            Variable variable,
            Declaration.Simple declaration,
            Type declared,
            Supplier<Initializer> initializer,
            Scope scope) {
        boolean mustBeConstant = variable.is(Variable.Trait.CONSTEXPR)
                || variable.is(Variable.Trait.CONSTINIT)
                || (scope.kind() == Scope.Kind.CLASS
                        && declaration.has(Specifier.STATIC)
                        && !declaration.has(Specifier.INLINE));
        boolean wasInvalid = variable.isInvalid();
        try {
            Supplier<Expression> elaborate =
                    () -> initialize(variable, declaration, declared, initializer.get(), scope);
            Expression value =
                    mustBeConstant && rules.context.odrUses() ? rules.constants.manifestly(elaborate) : elaborate.get();
            if (rules.transcript != null) rules.transcript.defined(variable, declaration, scope);
            if (!wasInvalid) evaluate(variable, declaration, value, mustBeConstant, scope);
        } catch (IllFormed error) {
            variable.invalidate();
            throw error;
        }
    }

    private Expression initialize(
            Variable variable, Declaration.Simple declaration, Type declared, Initializer initializer, Scope scope) {
        Site site = new Site(scope, declaration.location());
        Type type =
                PlaceholderType.within(declared) == null ? declared : deduce(declaration, declared, initializer, scope);
        variable.setType(type);
        if (!type.isReference())
            rules.classes.requireInstantiable(
                    type instanceof ArrayType array ? array.element() : type, site.location());
        if (variable.is(Variable.Trait.CONSTEXPR) && !rules.properties.isLiteral(type))
            throw Problem.NOT_LITERAL.at(site.location(), type);
        if (initializer.isDefault()
                && type.isConst()
                && !rules.options.permissive()
                && !rules.properties.isConstDefaultConstructible(type, site)) {
            throw Problem.UNINITIALIZED_CONSTANT.at(site.location(), variable.name());
        }
        Expression value = rules.initialization.of(initializer, type, site);
        if (isUnbounded(type)) {
            variable.setType(value.type().with(type.qualifiers()));
            rules.classes.requireComplete(variable.type(), site.location());
        }
        rules.specialMembers.useDestructor(type, site);
        Lifetimes.extend(value, variable);
        variable.setInitializer(value);
        return value;
    }

    public Type deduce(Declaration.Simple declaration, Type declared, Initializer initializer, Scope scope) {
        Site site = new Site(scope, declaration.location());
        Type type = rules.placeholders.deduce(declared, initializer, site);
        rules.constraints.checkPlaceholder(declaration.specifiers(), declared, type, site);
        if (!scope.isSketch() && !rules.isTrusted(site.location()))
            rules.placeholders.requireConsistent(declaration, declared, type, scope);
        return declaration.has(Specifier.CONSTEXPR) ? type.with(Qualifiers.CONST) : type;
    }

    private void evaluate(
            Variable variable, Declaration.Simple declaration, Expression value, boolean mustBeConstant, Scope scope) {
        Deferred<InitializerSyntax> written = declaration.initializer();
        boolean trusted = rules.tokens.isInSystemHeader(declaration.location());
        // A default-initialised object is left to the compiler, since it can be huge and has no initialiser to bake.
        boolean worthTrying = written != null && !variable.isAutomatic() && !trusted && rules.context.odrUses();
        if (!variable.is(Variable.Trait.CONSTEXPR) && !variable.isAutomatic() && rules.context.odrUses())
            rules.immediates.requireRunTime(variable.type(), variable.location());
        if (mustBeConstant && trusted && !rules.options.forceBodies()) return;
        Evaluation result = mustBeConstant
                ? Constants.require(rules.constants.initialize(variable))
                : worthTrying ? rules.constants.initialize(variable) : null;
        if (!(result instanceof Evaluation.Success success)) {
            if (!rules.immediates.arePossible() || !rules.constants.isUsable(variable))
                rules.immediates.check(value, scope);
            else rules.immediates.remember(value);
        } else if (!variable.is(Variable.Trait.SKETCH)) {
            int start = written == null
                    ? declaration.declarator().end().index()
                    : written.get().start();
            rules.constants.record(new TranslationUnit.Initialized(
                    variable,
                    declaration,
                    start,
                    written == null ? start : written.get().end(),
                    scope,
                    success));
        }
    }

    private static boolean isUnbounded(Type type) {
        return type instanceof ArrayType array && array.length() == ArrayType.UNKNOWN;
    }
}
