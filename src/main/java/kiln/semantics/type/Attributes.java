package kiln.semantics.type;

import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.model.entity.Alias;
import kiln.model.layout.Sizes;
import kiln.model.problem.Problem;
import kiln.model.scope.Declared;
import kiln.model.scope.Scope;
import kiln.model.type.BuiltinType;
import kiln.model.type.ComplexType;
import kiln.model.type.Type;
import kiln.model.type.VectorType;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.lookup.Filter;
import kiln.semantics.lookup.Found;
import kiln.semantics.template.WrittenArgument;
import kiln.syntax.ArgumentSyntax;
import kiln.syntax.Attribute;
import kiln.syntax.Declarator;
import kiln.syntax.Fundamental;
import kiln.syntax.Name;
import kiln.syntax.TypeId;
import kiln.syntax.TypeSpecifier;

/** [dcl.align] The attributes that change a type or an alignment. */
public final class Attributes extends RuleSet {
    private static final int LARGEST_ALIGNMENT = 16;

    private boolean anyRequested;

    public Attributes(Rules rules) {
        super(rules);
    }

    public Type applyToType(Type type, List<Attribute> attributes, Scope scope) {
        Type result = type;
        for (Attribute attribute : attributes) {
            switch (attribute.name()) {
                case "complex" -> result = ComplexType.of(result);
                case "mode" -> result = withMode(result, attribute);
                case "vector_size" -> result = vector(result, attribute, scope);
                default -> {}
            }
        }
        return result;
    }

    private Type vector(Type element, Attribute attribute, Scope scope) {
        if (attribute.arguments().size() != 1
                || !(attribute.arguments().getFirst() instanceof ArgumentSyntax.OfValue size))
            throw Problem.INVALID_ATTRIBUTE.at(attribute.location(), attribute.name());
        if (element.isDependent() || rules.dependence.isDependent(size.value(), scope))
            return rules.dependentTypes.opaque(List.of(element, rules.dependence.key(size.value(), scope)));
        long bytes = rules.constants.integral(size.value().expression(), scope).longValue();
        if (!element.isArithmetic() && !element.isEnum())
            throw Problem.INVALID_TYPE.at(attribute.location(), "a vector of", element);
        return VectorType.of(element.unqualified(), (int) (bytes / Sizes.sizeOf(element)))
                .with(element.qualifiers());
    }

    private Type withMode(Type type, Attribute attribute) {
        String mode = rules.tokens.text(attribute.location().index()).replace("_", "");
        boolean signed = !type.isIntegralOrEnum() || type.fundamental().isSigned();
        return switch (mode) {
            case "QI", "byte" -> TypeTransforms.integerOfSize(1, signed);
            case "HI" -> TypeTransforms.integerOfSize(2, signed);
            case "SI" -> TypeTransforms.integerOfSize(4, signed);
            case "DI", "word", "pointer", "unwindword" -> TypeTransforms.integerOfSize(8, signed);
            case "TI" -> TypeTransforms.integerOfSize(16, signed);
            case "SF" -> BuiltinType.of(Fundamental.FLOAT);
            case "DF" -> BuiltinType.DOUBLE;
            case "XF" -> BuiltinType.of(Fundamental.LONG_DOUBLE);
            case "TF" -> BuiltinType.of(Fundamental.GNU_FLOAT128);
            case "TC" -> ComplexType.of(BuiltinType.of(Fundamental.GNU_FLOAT128));
            default -> throw new Unsupported(attribute.location(), "the machine mode " + mode);
        };
    }

    /** The alignment that a declaration asks for, itself or through an aligned typedef; 0 if none. */
    public int alignment(TypeId declared, Scope scope) {
        int strictest = Math.max(
                alignment(declared.specifiers().attributes(), scope),
                alignment(declared.declarator().attributes(), scope));
        anyRequested |= strictest > 0;
        if (!anyRequested
                || !(declared.specifiers().type() instanceof TypeSpecifier.Named(Name.Simple name))
                || name.arguments() != null) return strictest;
        for (Declarator.Part part : declared.declarator().parts()) {
            if (!(part instanceof Declarator.ArrayPart)) return strictest;
        }
        Found found =
                name.qualifier() == null || scope.isInstantiated() || !rules.tokens.isInSystemHeader(name.location())
                        ? rules.names.resolve(name, scope, Filter.TYPES)
                        : Found.NOTHING;
        for (Declared each : found.declarations()) {
            if (each.entity() instanceof Alias alias) strictest = Math.max(strictest, alias.alignment());
        }
        return strictest;
    }

    /** The strictest alignment that the attributes ask for, or 0. */
    public int alignment(List<Attribute> attributes, Scope scope) {
        int strictest = 0;
        for (Attribute attribute : attributes) {
            if (!attribute.name().equals("aligned")) continue;
            if (attribute.arguments().isEmpty()) strictest = Math.max(strictest, LARGEST_ALIGNMENT);
            for (WrittenArgument argument : rules.packs.arguments(attribute.arguments(), scope)) {
                strictest = Math.max(strictest, alignment(argument, new Site(scope, attribute.location())));
            }
        }
        return strictest;
    }

    private int alignment(WrittenArgument argument, Site site) {
        if (argument.isType()) {
            Type type = rules.templateArguments.type(argument, site).nonReference();
            rules.classes.requireComplete(type.innermostElement(), site.location());
            return Sizes.alignmentOf(type);
        }
        long value = rules.valueArguments.size(argument, site);
        if (Long.bitCount(value) > 1 || value > 1 << 28) throw Problem.INVALID_ATTRIBUTE.at(site.location(), "aligned");
        return (int) value;
    }
}
