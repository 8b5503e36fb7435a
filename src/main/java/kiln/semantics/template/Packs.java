package kiln.semantics.template;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.stream.IntStream;
import kiln.model.entity.BoundParameter;
import kiln.model.entity.Entity;
import kiln.model.entity.EntityPack;
import kiln.model.entity.UnresolvedName;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.scope.Written;
import kiln.model.tree.Expression;
import kiln.model.type.BuiltinType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.model.value.Constant;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.expression.Operand;
import kiln.semantics.expression.Trees;
import kiln.source.Location;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.ExpressionSyntax;
import kiln.syntax.Intrinsics;
import kiln.syntax.Name;
import kiln.syntax.Spanned;
import kiln.syntax.TemplateParameterSyntax;
import kiln.syntax.TypeSpecifier;
import org.jspecify.annotations.Nullable;

/** [temp.variadic] Pack expansion: a pattern is read once for each element, in a scope that binds its packs to that element. */
public final class Packs extends RuleSet {
    private static final int LONGEST_INTEGER_PACK = 1 << 20;

    /** An {@code open} element stands for all those of a pack whose length is not known. */
    public record Element(Scope scope, boolean open) {}

    public Packs(Rules rules) {
        super(rules);
    }

    /** The whole pack, even inside an expansion of it. */
    private Entity pack(Name.Simple name, Scope start) {
        for (Scope scope = start; scope != null; scope = scope.parent()) {
            if (scope.kind() == Scope.Kind.PACK_ELEMENT) continue;
            for (Declared declared :
                    scope.names().visible(name.identifier(), name.location().index())) {
                Entity entity = declared.entity();
                if (entity instanceof EntityPack
                        || (entity instanceof BoundParameter bound
                                && bound.argument() instanceof TemplateArgument.Pack)) return entity;
            }
        }
        throw Problem.NOT_A_PACK.at(name.location(), name.identifier());
    }

    private static List<TemplateArgument> elementsOf(BoundParameter pack) {
        return ((TemplateArgument.Pack) pack.argument()).elements();
    }

    private static int lengthOf(Entity pack) {
        return pack instanceof BoundParameter bound
                ? elementsOf(bound).size()
                : ((EntityPack) pack).elements().size();
    }

    private static boolean isOpenAt(Entity pack, int index) {
        if (pack instanceof BoundParameter bound)
            return elementsOf(bound).get(index) instanceof TemplateArgument.Expansion;
        return ((EntityPack) pack).isOpen() && index == lengthOf(pack) - 1;
    }

    /** [expr.sizeof] */
    public int length(Name.Simple name, Scope scope) {
        Entity pack = pack(name, scope);
        rules.constraints.partial.requireValid(pack);
        return lengthOf(pack);
    }

    /** The elements of an expansion; a single one, the scope itself, for a construct that is no expansion. */
    public List<Element> expand(List<Name.Simple> names, Scope scope) {
        if (names.isEmpty()) return List.of(new Element(scope, false));
        List<Entity> packs = new ArrayList<>(names.size());
        for (Name.Simple name : names) {
            Entity pack = pack(name, scope);
            if (!packs.contains(pack)) packs.add(pack);
        }
        Entity first = packs.getFirst();
        if (!haveOneShape(packs)) {
            if (!scope.isDependent())
                throw Problem.PACK_LENGTHS_DIFFER.at(names.getFirst().location());
            return List.of(unaligned(packs, scope));
        }
        int length = lengthOf(first);
        List<Element> elements = new ArrayList<>(length);
        for (int index = 0; index < length; index++) {
            Scope inner = scope.enter(Scope.Kind.PACK_ELEMENT);
            for (Entity pack : packs) bind(pack, elementAt(pack, index), inner);
            elements.add(new Element(inner, isOpenAt(first, index)));
        }
        if (rules.transcript != null)
            rules.transcript.expanded(
                    names, scope, elements.stream().map(Element::scope).toList());
        return elements;
    }

    private static boolean haveOneShape(List<Entity> packs) {
        Entity first = packs.getFirst();
        for (Entity pack : packs.subList(1, packs.size())) {
            if (lengthOf(pack) != lengthOf(first)) return false;
            for (int index = 0; index < lengthOf(first); index++) {
                if (isOpenAt(pack, index) != isOpenAt(first, index)) return false;
            }
        }
        return true;
    }

    /** [temp.variadic] What a pack-index-specifier or pack-index-expression selects. */
    public Entity element(Name.Simple name, Spanned index, Scope scope) {
        Entity pack = pack(name, scope);
        int length = lengthOf(pack);
        boolean isOpen = scope.isDependent() && IntStream.range(0, length).anyMatch(each -> isOpenAt(pack, each));
        if (isOpen || rules.dependence.isDependent(index, scope))
            return unknownElement(pack, List.of(Name.PackIndex.class, rules.dependence.key(index, scope)), scope);
        Site site = new Site(scope, index.location());
        Constant value = rules.constants.manifestly(() -> rules.constants.converted(
                new Operand.Value(rules.expressions.value(index.expression(), scope)), BuiltinType.SIZE, site));
        long position = ((Constant.Integer) value).bits();
        if (position < 0 || position >= length)
            throw Problem.PACK_INDEX.at(site.location(), Long.toUnsignedString(position), name.identifier(), length);
        return elementAt(pack, (int) position);
    }

    private static Entity elementAt(Entity pack, int index) {
        if (!(pack instanceof BoundParameter bound))
            return ((EntityPack) pack).elements().get(index);
        TemplateArgument argument = elementsOf(bound).get(index);
        return new BoundParameter(
                bound.syntax(),
                argument instanceof TemplateArgument.Expansion expansion ? expansion.pattern() : argument);
    }

    /** A dependent element that is never deduced. Two are equivalent if their packs and {@code which} are. */
    private Entity unknownElement(Entity pack, List<Object> which, Scope scope) {
        if (!(pack instanceof BoundParameter bound))
            return new UnresolvedName(pack.name(), scope.entity(), UnresolvedName.Use.VALUE, pack.location());
        List<Object> key = new ArrayList<>(which);
        key.add(bound.argument());
        return new BoundParameter(
                bound.syntax(),
                bound.syntax() instanceof TemplateParameterSyntax.OfType
                        ? new TemplateArgument.OfType(rules.dependentTypes.opaque(key))
                        : new TemplateArgument.Opaque(key));
    }

    /** When some packs have their arguments and others do not, the former become non-deduced parts of one open element. */
    private Element unaligned(List<Entity> packs, Scope scope) {
        Scope inner = scope.enter(Scope.Kind.PACK_ELEMENT);
        for (Entity pack : packs) {
            boolean isOpen = lengthOf(pack) == 1 && isOpenAt(pack, 0);
            bind(pack, isOpen ? elementAt(pack, 0) : unknownElement(pack, List.of(), scope), inner);
        }
        return new Element(inner, true);
    }

    private static void bind(Entity pack, Entity element, Scope scope) {
        scope.names().add(pack.name(), Declared.everywhere(element));
    }

    public List<WrittenArgument> arguments(List<ArgumentSyntax> written, Scope scope) {
        List<WrittenArgument> arguments = new ArrayList<>(written.size());
        for (ArgumentSyntax syntax : written) {
            if (!(syntax instanceof ArgumentSyntax.Expanded(var pattern, var names))) {
                arguments.add(new WrittenArgument(new Written<>(syntax, scope), null, false));
            } else if (pattern instanceof ArgumentSyntax.OfValue(var value)
                    && integerPackBound(value.expression()) instanceof ExpressionSyntax bound) {
                if (rules.dependence.isDependent(value, scope))
                    arguments.add(new WrittenArgument(null, rules.dependence.argument(value, scope), true));
                else arguments.addAll(WrittenArgument.known(integers(bound, scope)));
            } else if (pattern instanceof ArgumentSyntax.OfType(var type)
                    && type.specifiers().type() instanceof TypeSpecifier.Intrinsic intrinsic
                    && intrinsic.name().equals(Intrinsics.DISTINCT_TYPES)
                    && type.declarator().parts().isEmpty()) {
                arguments.addAll(distinctTypes(intrinsic, scope));
            } else if (isBare(pattern, names) && pack(names.getFirst(), scope) instanceof BoundParameter bound) {
                arguments.addAll(WrittenArgument.known(elementsOf(bound)));
            } else {
                for (Element element : expand(names, scope))
                    arguments.add(new WrittenArgument(new Written<>(pattern, element.scope()), null, element.open()));
            }
        }
        return arguments;
    }

    private List<WrittenArgument> distinctTypes(TypeSpecifier.Intrinsic intrinsic, Scope scope) {
        List<TemplateArgument> types = rules.templateArguments.unconverted(
                arguments(intrinsic.arguments(), scope), new Site(scope, intrinsic.location()));
        if (!TemplateArgument.anyDependent(types))
            return WrittenArgument.known(List.copyOf(new LinkedHashSet<>(types)));
        Type unknown = rules.dependentTypes.opaque(List.of(intrinsic.name(), types));
        return List.of(new WrittenArgument(null, new TemplateArgument.OfType(unknown), true));
    }

    private static boolean isBare(ArgumentSyntax pattern, List<Name.Simple> names) {
        Name name = pattern instanceof ArgumentSyntax.OfType(var type)
                ? type.asName()
                : pattern instanceof ArgumentSyntax.OfValue(var value)
                                && value.expression() instanceof ExpressionSyntax.Id id
                        ? id.name()
                        : null;
        return name instanceof Name.Simple simple
                && simple.qualifier() == null
                && simple.arguments() == null
                && names.size() == 1;
    }

    /** The {@code n} of GCC's {@code __integer_pack(n)}, which expands to 0, 1, ..., n - 1. */
    public static @Nullable ExpressionSyntax integerPackBound(ExpressionSyntax pattern) {
        return pattern instanceof ExpressionSyntax.Call call
                        && call.arguments().size() == 1
                        && call.callee() instanceof ExpressionSyntax.Id id
                        && id.name() instanceof Name.Simple name
                        && name.identifier().equals("__integer_pack")
                ? call.arguments().getFirst()
                : null;
    }

    public List<TemplateArgument> integers(ExpressionSyntax bound, Scope scope) {
        Expression operand = rules.constants.integralOperand(bound, scope);
        return integers(
                rules.constants.require(operand).toInteger(operand.type()).longValue(),
                operand.type(),
                bound.location());
    }

    public static List<TemplateArgument> integers(long count, Type type, Location location) {
        if (count < 0 || count > LONGEST_INTEGER_PACK) throw Problem.INVALID_BOUND.at(location, count);
        List<TemplateArgument> values = new ArrayList<>((int) count);
        for (long value = 0; value < count; value++)
            values.add(new TemplateArgument.OfValue(Trees.integerConstant(value, type), type));
        return values;
    }
}
