package kiln.semantics.type;

import java.util.ArrayList;
import java.util.List;
import kiln.diagnostic.Unsupported;
import kiln.model.problem.Problem;
import kiln.model.scope.Scope;
import kiln.model.type.ArrayType;
import kiln.model.type.BuiltinType;
import kiln.model.type.FunctionType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.semantics.RuleSet;
import kiln.semantics.Rules;
import kiln.semantics.Site;
import kiln.semantics.template.Packs;
import kiln.semantics.template.WrittenArgument;
import kiln.source.Location;
import kiln.syntax.Fundamental;
import kiln.syntax.Intrinsics;
import kiln.syntax.Qualifiers;
import kiln.syntax.TypeSpecifier;

/** The intrinsics that yield a type, with which libraries implement [meta.trans]. */
public final class TypeTransforms extends RuleSet {
    public TypeTransforms(Rules rules) {
        super(rules);
    }

    Type apply(TypeSpecifier.Intrinsic intrinsic, Scope scope) {
        Site site = new Site(scope, intrinsic.location());
        List<WrittenArgument> written = rules.packs.arguments(intrinsic.arguments(), scope);
        if (written.isEmpty()) throw Problem.WRONG_ARGUMENT_COUNT.at(site.location(), intrinsic.name());
        if (scope.isDependent()) {
            List<TemplateArgument> arguments = rules.templateArguments.unconverted(written, site);
            if (TemplateArgument.anyDependent(arguments))
                return rules.dependentTypes.opaque(List.of(intrinsic.name(), arguments));
        }
        if (intrinsic.name().equals(Intrinsics.DISTINCT_TYPES))
            throw new Unsupported(site.location(), intrinsic.name() + " inside a larger pattern");
        if (intrinsic.name().equals("__make_integer_seq")) return integerSequence(written, site);
        if (intrinsic.name().equals("__type_pack_element")) {
            long index = rules.valueArguments.size(written.getFirst(), site);
            if (index < 0 || index >= written.size() - 1)
                throw Problem.WRONG_ARGUMENT_COUNT.at(site.location(), intrinsic.name());
            return rules.templateArguments.type(written.get((int) index + 1), site);
        }
        return transform(intrinsic.name(), rules.templateArguments.type(written.getFirst(), site), site.location());
    }

    private Type integerSequence(List<WrittenArgument> written, Site site) {
        if (written.size() != 3) throw Problem.WRONG_ARGUMENT_COUNT.at(site.location(), "__make_integer_seq");
        Type element = rules.templateArguments.type(written.get(1), site);
        List<TemplateArgument> arguments = new ArrayList<>(List.of(new TemplateArgument.OfType(element)));
        arguments.addAll(Packs.integers(rules.valueArguments.size(written.get(2), site), element, site.location()));
        return rules.specializations.type(
                rules.templateArguments.template(written.getFirst(), site), WrittenArgument.known(arguments), site);
    }

    private static Type transform(String name, Type type, Location location) {
        return switch (name) {
            case "__underlying_type" -> {
                if (!type.isEnum()) throw Problem.INVALID_TYPE.at(location, "the underlying type of", type);
                yield BuiltinType.of(type.fundamental());
            }
            case "__remove_cv" -> type.unqualified();
            case "__remove_const" -> type.withExactly(type.qualifiers() & ~Qualifiers.CONST);
            case "__remove_volatile" -> type.withExactly(type.qualifiers() & ~Qualifiers.VOLATILE);
            case "__remove_reference", "__remove_reference_t" -> type.nonReference();
            case "__remove_cvref" -> type.nonReference().unqualified();
            case "__remove_pointer" -> type.isPointer() ? type.pointee() : type;
            case "__remove_extent" -> type instanceof ArrayType array ? array.element() : type;
            case "__remove_all_extents" -> type.innermostElement();
            case "__add_pointer" ->
                TypeElaborator.isReferenceable(type) || type.isVoid()
                        ? type.nonReference().pointer()
                        : type;
            case "__add_lvalue_reference" -> TypeElaborator.isReferenceable(type) ? type.reference(false) : type;
            case "__add_rvalue_reference" -> TypeElaborator.isReferenceable(type) ? type.reference(true) : type;
            case "__decay" ->
                type instanceof FunctionType function && function.isQualified()
                        ? type
                        : type.nonReference().decayed();
            case "__make_signed", "__make_unsigned" -> {
                if (!type.isIntegralOrEnum() || type.isBool())
                    throw Problem.INVALID_TYPE.at(location, "a signed or unsigned", type);
                yield withSign(type, name.equals("__make_signed")).with(type.qualifiers());
            }
            default -> throw new Unsupported(location, "the intrinsic " + name);
        };
    }

    /** [meta.trans.sign] */
    public static Type withSign(Type type, boolean signed) {
        if (type.is(Fundamental.LONG_LONG) || type.is(Fundamental.UNSIGNED_LONG_LONG))
            return BuiltinType.of(signed ? Fundamental.LONG_LONG : Fundamental.UNSIGNED_LONG_LONG);
        return integerOfSize(type.fundamental().size(), signed);
    }

    public static BuiltinType integerOfSize(int size, boolean signed) {
        return BuiltinType.of(
                switch (size) {
                    case 1 -> signed ? Fundamental.SIGNED_CHAR : Fundamental.UNSIGNED_CHAR;
                    case 2 -> signed ? Fundamental.SHORT : Fundamental.UNSIGNED_SHORT;
                    case 4 -> signed ? Fundamental.INT : Fundamental.UNSIGNED_INT;
                    case 8 -> signed ? Fundamental.LONG : Fundamental.UNSIGNED_LONG;
                    default -> signed ? Fundamental.INT128 : Fundamental.UNSIGNED_INT128;
                });
    }
}
