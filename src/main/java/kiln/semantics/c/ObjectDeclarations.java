package kiln.semantics.c;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.problem.IllFormed;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.tree.Statement;
import kiln.model.type.ArrayType;
import kiln.model.type.Compatibility;
import kiln.model.type.Type;
import kiln.options.Feature;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.declare.Declarations;
import kiln.semantics.declare.VariableDeclarations;
import kiln.semantics.type.TypeElaborator;
import kiln.source.Location;
import kiln.syntax.Declaration;
import kiln.syntax.InitializerSyntax;
import kiln.syntax.Specifier;
import kiln.syntax.TypeId;

/** C17 6.2.2, 6.7, 6.9.2: declarations of objects, with their linkage and tentative definitions. */
public final class ObjectDeclarations extends RuleSet {
    private final CRules c;
    private final List<Variable> tentative = new ArrayList<>();

    /** The declared types of objects that were made larger to hold the elements of a flexible array member. */
    private final Map<Variable, Type> enlarged = new HashMap<>();

    ObjectDeclarations(Rules rules, CRules c) {
        super(rules);
        this.c = c;
    }

    public Expression use(Variable variable, Location location) {
        return new Expression.VariableUse(variable, enlarged.getOrDefault(variable, variable.type()), location);
    }

    public void declare(Declaration.Simple declaration, Scope scope, List<Statement> statements) {
        Type type =
                declaration.declarator().function() != null ? null : rules.variables.declaredType(declaration, scope);
        if (type == null || type.isFunction()) {
            c.functions.declare(declaration, scope);
            return;
        }
        Variable variable = scope.isLocal() && !declaration.has(Specifier.EXTERN)
                ? declareLocal(declaration, type, scope)
                : declareLinked(declaration, type, scope);
        variable.requestAlignment(
                rules.attributes.alignment(new TypeId(declaration.specifiers(), declaration.declarator()), scope));
        if (declaration.initializer() == null && declaration.has(Specifier.EXTERN)) return;
        boolean isFirst = !variable.is(Variable.Trait.DEFINED);
        variable.add(Variable.Trait.DEFINED);
        if (declaration.initializer() == null && !scope.isLocal()) {
            if (isFirst) tentative.add(variable);
            if (isFirst && rules.options.has(Feature.COMMON)) variable.add(Variable.Trait.COMMON);
            return;
        }
        try {
            define(variable, declaration, new Site(scope, declaration.location()));
        } catch (IllFormed error) {
            variable.invalidate();
            throw error;
        }
        if (variable.isAutomatic()) statements.add(new Statement.Declare(variable, declaration.location()));
        else if (scope.isLocal()) requireNonNull(rules.context.body()).declareOnEntry(variable);
    }

    private Variable declareLocal(Declaration.Simple declaration, Type type, Scope scope) {
        Declarations.requireUnique(declaration.declarator().identifier(), scope, declaration.location());
        Variable variable = rules.variables.create(declaration, scope, Lazy.of(type));
        rules.declarations.add(variable, scope, declaration.declarator().end());
        return variable;
    }

    private Variable declareLinked(Declaration.Simple declaration, Type type, Scope scope) {
        Location location = declaration.location();
        String name = declaration.declarator().identifier();
        Variable variable = switch (c.linked.get(name)) {
            case null -> rules.variables.create(declaration, Scope.of(rules.global), Lazy.of(type));
            case Variable earlier -> earlier;
            default -> throw Problem.REDECLARED.at(location, name);
        };
        if (c.linked.put(name, variable) == null) {
            if (!declaration.has(Specifier.STATIC)) variable.add(Variable.Trait.C_LINKAGE);
        } else if (!variable.isInvalid() && !enlarged.containsKey(variable)) {
            Type composite = Compatibility.composite(variable.type(), type);
            if (composite == null) throw Problem.REDECLARED.at(location, name);
            variable.setType(composite);
            VariableDeclarations.addSpecifiers(variable, declaration);
        }
        CRules.show(variable, scope, declaration.declarator().end());
        rules.instantiations.publish(variable);
        return variable;
    }

    private void define(Variable variable, Declaration.Simple declaration, Site site) {
        if (variable.initializer() != null) throw Problem.REDEFINED.at(site.location(), variable);
        Type type = variable.type();
        if (ArrayType.hasVariableLength(type) && (!variable.isAutomatic() || declaration.initializer() != null))
            throw Problem.NOT_ALLOWED_HERE.at(site.location(), "a variable-length array that is static or initialised");
        if (declaration.initializer() == null) {
            defineWithoutInitializer(variable);
            return;
        }
        variable.remove(Variable.Trait.COMMON);
        InitializerSyntax written = declaration.initializer().get();
        Expression value = c.initializers.of(variable, written.clauses().getFirst(), site);
        if (type.isClass() && value.type().unqualified() != type.unqualified()) enlarged.put(variable, type);
        variable.setType(value.type().with(type.qualifiers()));
        variable.setInitializer(value);
    }

    private void defineWithoutInitializer(Variable variable) {
        Location location = variable.location();
        Type type = TypeElaborator.requireConcrete(variable.type(), location);
        rules.classes.requireComplete(type, location);
        variable.setInitializer(
                variable.isAutomatic()
                        ? new Expression.Uninitialized(type.unqualified(), location)
                        : new Expression.Zero(type.unqualified(), location));
    }

    /** At the end of the unit, what is still only tentatively defined is zero, and an array of unknown length has one element. */
    public void finish() {
        for (Variable variable : tentative) {
            if (variable.initializer() != null || variable.isInvalid()) continue;
            if (variable.type() instanceof ArrayType array && array.length() == ArrayType.UNKNOWN)
                variable.setType(ArrayType.of(array.element(), 1));
            if (!rules.errors.reporting(() -> defineWithoutInitializer(variable))) variable.invalidate();
        }
    }
}
