package kiln.semantics.template;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.Lazy;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.PlaceholderType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.options.Standard;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.semantics.initialise.Initializer;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Qualifiers;
import kiln.syntax.Spanned;
import kiln.syntax.TemplateParameterSyntax;
import org.jspecify.annotations.Nullable;

/** [temp.arg.nontype] The arguments of non-type template parameters. */
public final class ValueArguments extends RuleSet {
    private final Map<TemplateArgument, Variable> parameterObjects = new HashMap<>();

    public ValueArguments(Rules rules) {
        super(rules);
    }

    /** The type of a parameter, or of one element of a pack of them, in a scope that binds the earlier parameters. */
    Type parameterType(TemplateParameterSyntax.OfValue parameter, Scope bound, int packIndex) {
        List<Packs.Element> elements = rules.packs.expand(parameter.packs(), bound);
        if (packIndex >= elements.size() && !parameter.packs().isEmpty() && !bound.isDependent())
            throw Problem.PACK_LENGTHS_DIFFER.at(parameter.location());
        if (elements.isEmpty()) return rules.dependentTypes.opaque(List.of(parameter.name()));
        Scope scope = elements.get(Math.min(packIndex, elements.size() - 1)).scope();
        Type type =
                rules.errors.substituting(rules.global, Location.NONE, () -> rules.types.of(parameter.type(), scope));
        return type.isReference() ? type : type.decayed();
    }

    TemplateArgument convert(
            WrittenArgument argument,
            TemplateParameterSyntax.OfValue parameter,
            Type declared,
            Scope bound,
            Site outer) {
        Site site = new Site(
                argument.written == null ? outer.scope() : argument.written.scope(), argument.locationOr(outer));
        if (argument.isType() || argument.known instanceof TemplateArgument.OfTemplate)
            throw Problem.WRONG_TEMPLATE_ARGUMENT.at(site.location(), "a value");
        TemplateArgument dependent = dependent(argument);
        if (dependent != null) return dependent;
        if (argument.known instanceof TemplateArgument.OfValue known && known.type() == declared) return known;
        Type type = declared;
        if (PlaceholderType.within(declared) != null) {
            ExpressionSyntax syntax =
                    argument.written == null ? null : spanOf(argument).expression();
            type = rules.placeholders.deduce(declared, Initializer.copy(operand(argument, site), syntax), site);
            if (!bound.isDependent())
                rules.constraints.checkPlaceholder(
                        parameter.type().specifiers(), declared, type, new Site(bound, site.location()));
            type = type.isReference() ? type : type.decayed();
        }
        if (type.isDependent())
            return new TemplateArgument.Opaque(
                    argument.written == null
                            ? List.of(requireNonNull(argument.known))
                            : rules.dependence.key(spanOf(argument), site.scope()));
        if (!type.isIntegralOrEnum()) requireStructural(type, site.location());
        boolean isZero = (type.isPointer() || type.isNullptr())
                && operand(argument, site) instanceof Operand.Value(var given)
                && given.type().isIntegral();
        if (isZero && since(Standard.CXX11)) throw Problem.CANNOT_CONVERT.at(site.location(), BuiltinType.INT, type);
        // [expr.const] A converted constant expression has no conversion to a base.
        if (type.isReference()
                && operand(argument, site) instanceof Operand.Value(var given)
                && rules.hierarchy.isDerived(given.type(), type.nonReference(), site.location()))
            throw Problem.CANNOT_BIND.at(site.location(), given.type(), type);
        Written<Spanned> written = argument.written == null ? null : new Written<>(spanOf(argument), site.scope());
        Constant value =
                rules.constants.require(rules.constants.convertedOperand(operand(argument, site), type, site), written);
        if (!isPermitted(value)) throw Problem.WRONG_TEMPLATE_ARGUMENT.at(site.location(), "the address of a variable");
        if (type.isClass() && !isPermitted(value))
            throw Problem.WRONG_TEMPLATE_ARGUMENT.at(
                    site.location(), "a value that points to no string literal or temporary");
        return new TemplateArgument.OfValue(value, type);
    }

    public void checkParameter(TemplateParameterSyntax.OfValue parameter, Scope head) {
        // Its type may name a pack that an enclosing template template parameter has yet to expand.
        if (rules.dependence.isDependent(
                parameter.location().index(),
                parameter.type().declarator().end().index(),
                head)) return;
        Type type = parameterType(parameter, head, 0);
        if (!type.isDependent()) requireStructural(type, parameter.location());
    }

    /** [temp.param] */
    private void requireStructural(Type type, Location location) {
        if (type.isClass()) rules.classes.requireComplete(type, location);
        if (!rules.properties.isStructural(type)) throw Problem.NOT_STRUCTURAL.at(location, type);
    }

    private @Nullable TemplateArgument dependent(WrittenArgument argument) {
        if (argument.written == null)
            return argument.known != null && argument.known.isDependent() ? argument.known : null;
        Spanned span = spanOf(argument);
        return rules.dependence.isDependent(span, argument.written.scope())
                ? rules.dependence.argument(span, argument.written.scope())
                : null;
    }

    private static Spanned spanOf(WrittenArgument argument) {
        return ((ArgumentSyntax.OfValue) requireNonNull(argument.written).syntax()).value();
    }

    private Operand operand(WrittenArgument argument, Site site) {
        if (argument.operand == null) {
            Written<ArgumentSyntax> written = argument.written;
            argument.operand = written == null
                    ? new Operand.Value(
                            expression((TemplateArgument.OfValue) requireNonNull(argument.known), site.location()))
                    : rules.constants.manifestly(
                            () -> rules.expressions.operand(spanOf(argument).expression(), written.scope()));
        }
        return argument.operand;
    }

    TemplateArgument unconverted(WrittenArgument argument, Site site) {
        TemplateArgument dependent = dependent(argument);
        if (dependent != null) return dependent;
        if (operand(argument, site) instanceof Operand.Value(var value)
                && value.type().isIntegralOrEnum()) {
            Type type = value.type().unqualified();
            return new TemplateArgument.OfValue(rules.constants.converted(operand(argument, site), type, site), type);
        }
        return new TemplateArgument.Opaque(rules.dependence.key(
                spanOf(argument), requireNonNull(argument.written).scope()));
    }

    /** An argument of an intrinsic or attribute, converted to {@code size_t}. */
    public long size(WrittenArgument argument, Site site) {
        if (argument.isType()) throw Problem.WRONG_TEMPLATE_ARGUMENT.at(argument.locationOr(site), "a value");
        return ((Constant.Integer) rules.constants.converted(operand(argument, site), BuiltinType.SIZE, site)).bits();
    }

    /** [temp.param] What the name of a parameter with this argument denotes. */
    public Expression expression(TemplateArgument.OfValue argument, Location location) {
        Type type = argument.type();
        if (type.isReference())
            return Trees.dereference(
                    new Expression.Literal(argument.value(), type.nonReference().pointer(), location), location);
        if (!type.isClass()) return new Expression.Literal(argument.value(), type, location);
        return Trees.use(parameterObject(argument, location), location);
    }

    /** [temp.param] The one object with this value of class or array type. */
    public Variable parameterObject(TemplateArgument.OfValue argument, Location location) {
        Type type = argument.type();
        Variable object = parameterObjects.get(argument);
        if (object == null) {
            object = new Variable(
                    "template parameter object",
                    rules.global,
                    Variable.Storage.STATIC,
                    Lazy.of(type.with(Qualifiers.CONST)),
                    location);
            object.add(Variable.Trait.TEMPLATE_PARAMETER_OBJECT);
            object.add(Variable.Trait.CONSTEXPR);
            object.add(Variable.Trait.DEFINED);
            object.setInitializer(new Expression.Literal(argument.value(), type, location));
            parameterObjects.put(argument, object);
        }
        return object;
    }

    /** [temp.arg.nontype] Whether every pointer in the value points into a variable with static storage. */
    public static boolean isPermitted(Constant value) {
        return switch (value) {
            case Constant.Pointer pointer ->
                pointer.object() instanceof Variable variable && variable.storage() == Variable.Storage.STATIC;
            case Constant.Aggregate(var parts) -> arePermitted(parts);
            case Constant.Array(var elements, var filler) -> isPermitted(filler) && arePermitted(elements);
            case Constant.Union union -> isPermitted(union.value());
            default -> true;
        };
    }

    private static boolean arePermitted(List<Constant> values) {
        for (Constant value : values) {
            if (!isPermitted(value)) return false;
        }
        return true;
    }
}
