package kiln.semantics.expression;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import kiln.model.entity.ClassEntity;
import kiln.model.entity.Entity;
import kiln.model.entity.Field;
import kiln.model.entity.Function;
import kiln.model.entity.Lazy;
import kiln.model.entity.Specialized;
import kiln.model.entity.Variable;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.Spelling;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.model.value.Referent;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.source.Location;
import kiln.source.Position;
import kiln.syntax.Qualifiers;
import org.jspecify.annotations.Nullable;

/** [dcl.fct.def.general], [support.srcloc] The names and builtins that tell where in the source they stand. */
public final class SourcePlaces extends RuleSet {
    private final Map<List<Object>, Expression> names = new HashMap<>();
    private @Nullable Function lastNameRead;

    public SourcePlaces(Rules rules) {
        super(rules);
    }

    private static @Nullable Function enclosingFunction(Scope start) {
        for (Scope scope = start; scope != null; scope = scope.parent()) {
            if (scope.kind() == Scope.Kind.FUNCTION && scope.entity() instanceof Function function) return function;
        }
        return null;
    }

    /** {@code __func__} and its GNU relatives; null for any other name. */
    @Nullable
    Expression functionName(String identifier, Site site) {
        boolean pretty = identifier.equals("__PRETTY_FUNCTION__");
        if (!pretty && !identifier.equals("__func__") && !identifier.equals("__FUNCTION__")) return null;
        Function function = enclosingFunction(site.scope());
        if (function == null) return rules.literals.string(pretty ? "top level" : "", site.location());
        return pretty
                ? pretty(function, site)
                : names.computeIfAbsent(
                        List.of(function, identifier), _ -> rules.literals.string(plain(function), site.location()));
    }

    private static String plain(Function function) {
        if (function.isConstructor() || function.isDestructor())
            return (function.isDestructor() ? "~" : "") + function.parent().name();
        return function.isConversion() ? "operator " + function.type().result() : function.name();
    }

    /** GCC's {@code __builtin_FUNCTION} adds a template's arguments. */
    private String withArguments(@Nullable Function function) {
        if (function == null) return "";
        return !rules.options.clangHost() && function.specializes() instanceof Specialized origin
                ? plain(function) + Spelling.GCC.arguments(origin.arguments())
                : plain(function);
    }

    private Expression pretty(Function function, Site site) {
        if (names.get(List.of(function)) instanceof Expression known) return known;
        Expression name =
                rules.literals.string(new PrettyFunction(rules, function, site.scope()).spell(), site.location());
        var text = (Referent.StringObject) ((Expression.StaticObject) name).object();
        text.markFunctionName(() -> lastNameRead = function);
        names.put(List.of(function), name);
        return name;
    }

    public @Nullable Function lastNameRead() {
        return lastNameRead;
    }

    /** In a default argument these describe the call; null for any other builtin. */
    @Nullable
    Expression builtin(String name, Site written) {
        Site site = rules.context.defaultArgumentUse() instanceof Site use ? use.at(placeOf(use)) : written;
        Location location = written.location();
        return switch (name) {
            case "LINE" ->
                number(
                        rules.tokens.position(site.location()).line(),
                        rules.options.clangHost() ? BuiltinType.UNSIGNED_INT : BuiltinType.INT,
                        location);
            case "COLUMN" ->
                number(rules.tokens.position(site.location()).column(), BuiltinType.UNSIGNED_INT, location);
            case "FILE" -> fileName(rules.tokens.position(site.location()), location);
            case "FUNCTION" ->
                Trees.decay(rules.literals.string(withArguments(enclosingFunction(site.scope())), location));
            case "source_location" -> sourceLocation(site, location);
            default -> null;
        };
    }

    private Location placeOf(Site use) {
        Entity owner = rules.context.defaultOwner();
        return owner instanceof Field field
                        && enclosingFunction(use.scope()) instanceof Function function
                        && function.isConstructor()
                        && function.parent() == field.parent()
                        && !rules.options.clangHost()
                ? new CallPlaces(rules).ofConstructor(function, use.location())
                : new CallPlaces(rules).of(use.location(), owner);
    }

    private Expression fileName(Position position, Location location) {
        return Trees.decay(rules.literals.string(rules.tokens.sources().mapPrefix(position.file()), location));
    }

    private static Expression number(int value, Type type, Location location) {
        return new Expression.Literal(new Constant.Integer(value), type, location);
    }

    public Expression sourceLocation(Site site, Location location) {
        Found found = rules.library.find("source_location");
        Found record = found.isEmpty() || !(found.first() instanceof ClassEntity outer)
                ? Found.NOTHING
                : rules.members.in(outer, "__impl", Filter.TYPES);
        if (record.isEmpty() || !(record.first() instanceof ClassEntity entity))
            throw Problem.NEEDS_HEADER.at(location, "source_location");
        Position position = rules.tokens.position(site.location());
        Function function = enclosingFunction(site.scope());
        List<Expression> parts = new ArrayList<>();
        for (Field field : entity.fields()) {
            parts.add(
                    switch (field.name()) {
                        case "_M_file_name" -> fileName(position, location);
                        case "_M_function_name" ->
                            Trees.decay(
                                    function == null ? rules.literals.string("", location) : pretty(function, site));
                        default ->
                            number(
                                    field.name().equals("_M_line") ? position.line() : position.column(),
                                    field.type().unqualified(),
                                    location);
                    });
        }
        Variable variable = new Variable(
                "source location",
                rules.global,
                Variable.Storage.STATIC,
                Lazy.of(entity.type().with(Qualifiers.CONST)),
                location);
        variable.add(Variable.Trait.CONSTEXPR);
        variable.add(Variable.Trait.DEFINED);
        variable.setInitializer(new Expression.InitializeAggregate(parts, entity.type(), location));
        return Trees.addressOf(Trees.use(variable, location));
    }
}
