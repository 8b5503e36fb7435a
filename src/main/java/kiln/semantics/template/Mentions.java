package kiln.semantics.template;

import java.util.List;
import java.util.function.Consumer;
import kiln.model.type.ArrayType;
import kiln.model.type.DependentType;
import kiln.model.type.FunctionType;
import kiln.model.type.MemberPointerType;
import kiln.model.type.ParameterPosition;
import kiln.model.type.PointerType;
import kiln.model.type.QualifiedType;
import kiln.model.type.ReferenceType;
import kiln.model.type.TemplateArgument;
import kiln.model.type.Type;
import kiln.model.type.VectorType;

/** Finds the template parameters that dependent types and arguments mention. */
final class Mentions {
    private final Consumer<ParameterPosition> visitor;
    private final boolean inExpansions;
    private final boolean everywhere;

    private Mentions(Consumer<ParameterPosition> visitor, boolean inExpansions, boolean everywhere) {
        this.visitor = visitor;
        this.inExpansions = inExpansions;
        this.everywhere = everywhere;
    }

    /** Whether any parameter stands in a deduced context. */
    static boolean anyDeducible(Type type) {
        boolean[] found = {false};
        new Mentions(_ -> found[0] = true, true, false).visit(type);
        return found[0];
    }

    /** The packs in deduced contexts that the pattern does not itself expand. */
    static void deduciblePacks(TemplateArgument pattern, Consumer<ParameterPosition> visitor) {
        new Mentions(
                        position -> {
                            if (position.isPack()) visitor.accept(position);
                        },
                        false,
                        false)
                .visit(pattern);
    }

    static void deducible(List<TemplateArgument> arguments, Consumer<ParameterPosition> visitor) {
        new Mentions(visitor, true, false).visit(arguments);
    }

    static void all(List<Type> types, Consumer<ParameterPosition> visitor) {
        new Mentions(visitor, true, true).visit(types);
    }

    private void visit(Object part) {
        if (part instanceof Type type && !type.isDependent()) return;
        switch (part) {
            case List<?> parts -> parts.forEach(this::visit);
            case TemplateArgument.OfType argument -> visit(argument.type());
            case TemplateArgument.Parameter argument -> visitor.accept(argument.position());
            case TemplateArgument.Pack argument -> visit(argument.elements());
            case TemplateArgument.Opaque argument when everywhere -> visit(argument.key());
            case TemplateArgument.Expansion argument when inExpansions -> visit(argument.pattern());
            case DependentType.Opaque type when everywhere -> visit(type.key());
            case DependentType.Expansion type when inExpansions -> visit(type.pattern());
            case DependentType.Parameter type -> visitor.accept(type.position());
            case DependentType.Specialization type -> visit(List.of(type.template(), type.arguments()));
            case DependentType.Array type -> visit(List.of(type.element(), type.bound()));
            case QualifiedType type -> visit(type.unqualified());
            case PointerType type -> visit(type.target());
            case ReferenceType type -> visit(type.referent());
            case ArrayType type -> visit(type.element());
            case VectorType type -> visit(type.element());
            case MemberPointerType type -> visit(List.of(type.owner(), type.member()));
            case FunctionType type -> visit(List.of(type.result(), type.parameters(), type.exceptions()));
            default -> {}
        }
    }
}
